"""Weka takes numbers within 1e-6 of each other as equal, and its trees depend on that."""

from dataclasses import dataclass

import numpy as np

from dtviz.core.measures import Floats, Ints
from dtviz.core.splits import LOST, Threshold

SMALL = 1e-6


def first_best(values: Floats) -> int:
    """The place of the largest value, where the holder gives way only if beaten by over 1e-6.

    >>> first_best(np.array([0.2, 0.5, 0.5000001]))
    1
    """
    top = int(values.argmax())
    if not top or values[top] - values[:top].max() > SMALL:
        return top
    holder = 0
    for place in np.flatnonzero(values == np.maximum.accumulate(values)).tolist():
        if values[place] - values[holder] > SMALL:
            holder = place
    return holder


@dataclass(eq=False)
class TolerantThreshold(Threshold):
    """A value less than 1e-6 above the threshold counts as on it."""

    def route(self, values: Floats, index: Ints) -> Ints:
        cells = self.project(values, index)
        with np.errstate(over="ignore"):
            return np.where(np.isnan(cells), LOST, cells - self.threshold >= SMALL)
