"""A question about several numeric columns at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtviz.core.measures import Floats, Ints
from dtviz.core.splits import Boundary
from dtviz.core.table import Column
from dtviz.text.cells import plain, written
from dtviz.text.numbers import exact

_DIGITS = range(1, 16)  # as many as `exact` writes
_ROUNDING = 2 * np.finfo(float).eps


@dataclass(eq=False)
class Linear(Boundary):
    """Is Σ w_i · a_i at most the threshold, or above it?"""

    coefficients: Mapping[Column, float]
    threshold: float

    @property
    def weights(self) -> Mapping[Column, float]:
        return self.coefficients

    @property
    def columns(self) -> tuple[Column, ...]:
        return tuple(self.weights)

    @property
    def name(self) -> str:
        return "linear"

    @property
    def subject(self) -> str:
        return " ".join(self.terms())

    def terms(self, names: Sequence[str] = ()) -> list[str]:
        """Each term with its sign, as written; `names` stand in for the columns' own."""
        names = names or [written(column.name) for column in self.weights]
        first, *rest = (
            f"{'−' if w < 0 else '+'} {_times(abs(w))}{name}"
            for name, w in zip(names, self.weights.values(), strict=True)
        )
        return [first[2:] if first[0] == "+" else f"−{first[2:]}", *rest]

    def total(self, values: Floats, row: int) -> str:
        """One row's weighted sum, as written."""
        total = float(self.project(values, np.array([row]))[0])
        return signed(total if total == self.threshold else _rounded(total, 12))

    def project(self, values: Floats, index: Ints) -> Floats:
        """The weighted sum for each row; NaN if any of its columns is missing.

        A sum that is the threshold on paper, as 0.1 + 0.2 is 0.3, is the threshold here too.
        """
        terms = _terms(self.weights, values, index)
        sums, rounding = terms.sum(axis=0), abs(_ROUNDING * terms).sum(axis=0)
        return np.where(abs(sums - self.threshold) < rounding, self.threshold, sums)

    def answer(self, branch: int) -> str:
        return f"{'≤>'[branch]} {signed(self.threshold)}"

    def details(self) -> dict[str, Any]:
        weights = {plain(column.name): w for column, w in self.weights.items()}
        return {"weights": weights, "threshold": self.threshold}


def shortest(
    weights: Mapping[Column, float], values: Floats, index: Ints, above: NDArray[np.bool_]
) -> Linear | None:
    """A test near `weights` that sends the rows `above` right and the others left, in few digits.

    One weight is scaled to ±1. The rounded test is the one applied, so it is checked on the rows.
    """
    for digits in _DIGITS:
        tests = []
        for unit in weights.values():
            rounded = {column: _rounded(w / abs(unit), digits) for column, w in weights.items()}
            sums = _terms(rounded, values, index).sum(axis=0)
            low, high = float(sums[~above].max()), float(sums[above].min())
            if low < high and np.isfinite(sums).all():
                tests.append(Linear(rounded, _between(low, high)))
        if faithful := [test for test in tests if (test.route(values, index) == above).all()]:
            return min(faithful, key=lambda test: len(test.condition(0)))
    return None


def _between(low: float, high: float) -> float:
    """The shortest number in the middle half of a gap.

    >>> _between(0.3012, 0.3391)
    0.32
    """
    middle = low / 2 + high / 2
    near = (_rounded(middle, digits) for digits in _DIGITS)
    return next((x for x in near if abs(x - middle) <= high / 4 - low / 4), _rounded(middle, 15))


def _rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def _terms(weights: Mapping[Column, float], values: Floats, index: Ints) -> Floats:
    """w_i · a_i: (terms, rows)."""
    return np.array([w * values[column.position].take(index) for column, w in weights.items()])


def signed(value: float) -> str:
    """A number with the same minus sign as stands between the terms."""
    return f"{'−' * (value < 0)}{exact(abs(value))}"


def _times(weight: float) -> str:
    return "" if weight == 1 else f"{exact(weight)}×"
