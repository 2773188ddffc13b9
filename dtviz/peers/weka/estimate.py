"""The pessimistic estimate: how many errors a leaf is charged, given those that it makes."""

from functools import cache
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from dtviz.peers.weka.tolerance import SMALL


class Tally(NamedTuple):
    """A leaf's training rows."""

    weight: float  # N
    errors: float  # e: the weight outside its majority class

    @classmethod
    def of(cls, counts: list[float]) -> "Tally":
        return cls(sum(counts), max(sum(counts) - max(counts), 0.0))


@cache
def z_score(confidence: float) -> float:
    """The point that a standard normal variable exceeds with this probability."""
    return -NormalDist().inv_cdf(confidence)


def estimated_errors(weight: float, errors: float, confidence: float) -> float:
    """U(N, e): N times the upper confidence limit of the leaf's error rate.

    >>> round(estimated_errors(6, 0, 0.25), 3), round(estimated_errors(14, 5, 0.25), 3)
    (1.238, 6.761)
    """
    n, e = weight, errors
    if n < SMALL:
        return 0.0
    if e < 1:
        none: float = n * (1 - confidence ** (1 / n))
        return none + e * (estimated_errors(n, 1, confidence) - none) if e else none
    if e + 0.5 >= n:
        return max(n, e)
    f, z = (e + 0.5) / n, z_score(confidence)
    spread = z * sqrt(f * (1 - f) / n + z**2 / (4 * n**2))
    return n * (f + z**2 / (2 * n) + spread) / (1 + z**2 / n)
