"""The questions that a node can ask. Each one routes rows to its own branches."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from dtviz.core.measures import Floats, Ints
from dtviz.core.table import Column
from dtviz.text import say
from dtviz.text.cells import legible, plain, written

LOST = -1
"""The route of a row whose value is missing, or is a level that the split has not seen."""

MOST_BRANCHES = 500
"""Sharing each missing value among more levels than this would never finish."""


class Split(ABC):
    """A question with numbered branches."""

    places_missing = False  # whether a row with no value takes one branch, and counts in the score

    @property
    @abstractmethod
    def columns(self) -> tuple[Column, ...]:
        """The columns that it reads."""

    @property
    def name(self) -> Any:
        """What it asks about: a column's name."""
        return self.columns[0].name

    @property
    def subject(self) -> str:
        """What it asks about, for a reader."""
        return written(self.name)

    @property
    @abstractmethod
    def labels(self) -> tuple[Any, ...]:
        """A name for each branch, as used in paths and in `Tree.to_dict`."""

    @abstractmethod
    def route(self, values: Floats, index: Ints) -> Ints:
        """The branch of each row, or LOST. `values` is (columns, rows)."""

    @abstractmethod
    def answer(self, branch: int) -> str:
        """What is written on a branch: "sunny", "≤ 0.126"."""

    def condition(self, branch: int) -> str:
        """What is true of a branch's rows: "outlook = sunny", "sugar ≤ 0.126"."""
        return f"{self.subject} {self.answer(branch)}"

    def bound(self, branch: int) -> Hashable:
        """What a branch narrows. On a path, the last condition with a bound implies the others."""
        return self

    def details(self) -> dict[str, Any]:
        """What `Tree.to_dict` holds besides the name and the branches."""
        return {}


@dataclass(eq=False)
class ColumnSplit(Split):
    """A question about one column."""

    column: Column

    @property
    def columns(self) -> tuple[Column, ...]:
        return (self.column,)

    def bound(self, branch: int) -> Hashable:
        return self.column


class Boundary(Split):
    """Is a weighted sum of numeric columns at most the threshold, or above it?"""

    threshold: float

    @property
    @abstractmethod
    def weights(self) -> Mapping[Column, float]:
        """Each column's weight in the sum."""

    @abstractmethod
    def project(self, values: Floats, index: Ints) -> Floats:
        """The sum, for each row."""

    def terms(self, names: Sequence[str] = ()) -> list[str]:
        """The sum as written, term by term; `names` stand in for the columns' own."""
        return [*names] or [self.subject]

    def total(self, values: Floats, row: int) -> str:
        """One row's sum as written, if it is more than the row's own cell."""
        return ""

    @property
    def labels(self) -> tuple[str, ...]:
        return ("<=", ">")

    def route(self, values: Floats, index: Ints) -> Ints:
        sums = self.project(values, index)
        return np.where(np.isnan(sums), LOST, sums > self.threshold)


@dataclass(eq=False)
class Threshold(ColumnSplit, Boundary):
    """The usual boundary, on one column: is sugar ≤ 0.126?"""

    threshold: float

    @property
    def shown(self) -> float:
        """The threshold as a reader sees it."""
        return self.threshold

    @property
    def weights(self) -> Mapping[Column, float]:
        return {self.column: 1.0}

    def project(self, values: Floats, index: Ints) -> Floats:
        return values[self.column.position].take(index)

    def answer(self, branch: int) -> str:
        return f"{'≤>'[branch]} {legible(self.column.decode(self.threshold))}"

    def bound(self, branch: int) -> Hashable:
        return self.column, branch

    def details(self) -> dict[str, Any]:
        return {"threshold": plain(self.column.decode(self.threshold))}


@dataclass(eq=False)
class Multiway(ColumnSplit):
    """Which level is it? A branch for every level of the table."""

    @property
    def labels(self) -> tuple[Any, ...]:
        return self.column.levels

    def route(self, values: Floats, index: Ints) -> Ints:
        cells = values[self.column.position].take(index)
        return np.where(np.isnan(cells), LOST, cells).astype(np.intp)

    def answer(self, branch: int) -> str:
        return written(self.labels[branch])

    def condition(self, branch: int) -> str:
        return f"{self.subject} = {self.answer(branch)}"


@dataclass(eq=False)
class Crowded(Multiway):
    """A multiway split whose last branch, "any other", takes the levels with less than a row.

    With over `MOST_BRANCHES` levels, it also takes each row with a missing value, whole.
    """

    codes: Ints  # ascending

    @cached_property
    def labels(self) -> tuple[Any, ...]:
        return (*(self.column.levels[code] for code in self.codes), None)

    def route(self, values: Floats, index: Ints) -> Ints:
        cells = super().route(values, index)
        branches = np.full(len(self.column.levels) + 1, len(self.codes))  # the last is for LOST
        branches[self.codes] = np.arange(len(self.codes))
        if len(self.column.levels) <= MOST_BRANCHES:
            branches[LOST] = LOST
        return branches[cells]

    def answer(self, branch: int) -> str:
        return say("common.other") if branch == len(self.codes) else super().answer(branch)


@dataclass(eq=False)
class Subsets(ColumnSplit):
    """Is the level in the first set, or in the second?"""

    sides: tuple[Ints, Ints]  # the codes of the levels on each side

    def levels(self, branch: int) -> list[Any]:
        return [self.column.levels[code] for code in np.sort(self.sides[branch])]

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Each side's levels joined by "|". A "|" inside a level is escaped: labels must differ."""
        sides = ([written(level) for level in self.levels(branch)] for branch in (0, 1))
        return tuple("|".join(name.replace("|", r"\|") for name in side) for side in sides)

    def route(self, values: Floats, index: Ints) -> Ints:
        branch_of = np.full(len(self.column.levels) + 1, LOST)  # the last is for missing cells
        branch_of[self.sides[0]], branch_of[self.sides[1]] = 0, 1
        cells = values[self.column.position].take(index)
        return branch_of[np.where(np.isnan(cells), -1, cells).astype(np.intp)]

    def answer(self, branch: int) -> str:
        return say("common.comma").join(map(written, self.levels(branch)))

    def condition(self, branch: int) -> str:
        if len(self.sides[branch]) == 1:
            return f"{self.subject} = {self.answer(branch)}"
        return f"{self.subject} ∈ {{{self.answer(branch)}}}"

    def details(self) -> dict[str, Any]:
        sides = ([plain(level) for level in self.levels(branch)] for branch in (0, 1))
        return {"subsets": dict(zip(self.labels, sides, strict=True))}


@dataclass(eq=False)
class CrowdedSubsets(Subsets):
    """Two sets among hundreds of levels. As in `Crowded`, one branch takes all other rows."""

    @property
    def wider(self) -> int:
        """That branch: the one with more levels, or the second."""
        return int(len(self.sides[1]) >= len(self.sides[0]))

    def route(self, values: Floats, index: Ints) -> Ints:
        cells = values[self.column.position].take(index)
        return np.where(np.isin(cells, self.sides[1 - self.wider]), 1 - self.wider, self.wider)

    def answer(self, branch: int) -> str:
        return say("common.other") if branch == self.wider else super().answer(branch)

    def condition(self, branch: int) -> str:
        if branch == self.wider:
            return f"{self.subject} ∉ {{{self.answer(1 - branch)}}}"
        return super().condition(branch)

    def bound(self, branch: int) -> Hashable:
        return self if branch == self.wider else self.column
