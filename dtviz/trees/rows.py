"""The rows at a node. Every row carries a weight, which is 1 until a missing value divides it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from dtviz.measures import Floats, Ints, shares
from dtviz.trees.columns import Column
from dtviz.trees.dataset import Dataset
from dtviz.trees.splits import LOST, Split


@dataclass(frozen=True, eq=False)
class Rows:
    """Some rows of a dataset, in the table's order: the book's D."""

    data: Dataset
    index: Ints
    weights: Floats

    @classmethod
    def of(cls, data: Dataset, weights: Floats | None = None) -> "Rows":
        """All the rows or, given weights, those that weigh anything."""
        weights = np.ones(len(data)) if weights is None else np.asarray(weights, dtype=float)
        index = np.flatnonzero(weights)
        return cls(data, index, weights[index])

    def __len__(self) -> int:
        return len(self.index)

    @cached_property
    def y(self) -> Floats:
        return self.data.y.take(self.index)

    @cached_property
    def weight(self) -> float:
        return float(self.weights.sum())

    @cached_property
    def mean(self) -> float:
        """The mean target. Measured from the first row, equal values give exactly that value."""
        return float(self.y[0] + (self.y - self.y[0]) @ self.weights / self.weight)

    @property
    def is_pure(self) -> bool:
        return bool((self.y == self.y[0]).all())

    def terms(self) -> Floats:
        """What each row adds to the sums that a criterion reads: (sums, rows)."""
        if self.data.is_regression:
            error = self.y - self.mean  # centred, or squaring large targets would lose digits
            return np.array([self.weights, self.weights * error, self.weights * error**2])
        classes = np.arange(len(self.data.target.levels))
        return (self.y == classes[:, None]) * self.weights

    def values(self, positions: list[int]) -> Floats:
        """The cells of some columns: (columns, rows)."""
        return self.data.values.take(np.array(positions)[:, None] * len(self.data) + self.index)

    def known(self, columns: Sequence[Column]) -> NDArray[np.bool_]:
        """Which rows have a value in every one of these columns."""
        cells = self.values([column.position for column in columns])
        return np.isnan(cells).sum(axis=0) == 0

    def known_agree(self, split: Split) -> bool:
        """Whether the rows that can answer a question all have one class, or one target value."""
        return not np.ptp(self.y[self.known(split.columns)])

    def known_share(self, columns: Sequence[Column]) -> float:
        """Those rows' share of the weight: ρ."""
        return float(self.weights[self.known(columns)].sum() / self.weight)

    def route(self, split: Split) -> Ints:
        return split.route(self.data.values, self.index)

    def scored(self, split: Split) -> NDArray[np.bool_]:
        """Which rows count in a split's score: in the book, those whose value is known."""
        return self.known(split.columns) | split.places_missing

    def groups(self, split: Split) -> Floats:
        """The sums of each branch, over the rows that are scored: (branches, sums)."""
        route = np.where(self.scored(split), self.route(split), LOST)
        return np.array([by_branch(route, term, len(split.labels)) for term in self.terms()]).T

    def branch_shares(self, split: Split) -> Floats:
        """Each branch's share of the weight whose value is known: r_v."""
        return shares(by_branch(self.route(split), self.weights, len(split.labels)))

    def divide(self, split: Split, branch_shares: Floats) -> list["Rows"]:
        """The rows of each branch. A lost row goes down every branch, with weight w · r_v."""
        route = self.route(split)
        lost, *members = _members(route, len(branch_shares))
        pairs = zip(members, branch_shares.tolist(), strict=True)
        return [self._part(route, own, lost, share) for own, share in pairs]

    def down(self, split: Split, branch: int, share: float) -> "Rows":
        """One branch of `divide`, without the cost of the others."""
        route = self.route(split)
        own, lost = np.flatnonzero(route == branch), np.flatnonzero(route == LOST)
        return self._part(route, own, lost, share)

    def _part(self, route: Ints, own: Ints, lost: Ints, share: float) -> "Rows":
        if len(lost) and share > 0:
            own = np.sort(np.concatenate([own, lost]))
            weights = self.weights[own] * np.where(route[own] == LOST, share, 1)
        else:
            weights = self.weights.take(own)
        return Rows(self.data, self.index.take(own), weights)


def by_branch(route: Ints, amounts: Floats, n_branches: int) -> Floats:
    """The total amount in each branch, without the lost rows.

    >>> print(by_branch(np.array([0, LOST, 1, 0]), np.ones(4), 3))
    [2. 1. 0.]
    """
    return np.bincount(route - LOST, amounts, n_branches + 1)[1:].astype(float)


def _members(route: Ints, n_branches: int) -> list[Ints]:
    """The places of the lost rows, then of each branch's rows."""
    if n_branches <= 8:  # with more, one sort is quicker than a pass for each
        return [(route == branch).nonzero()[0] for branch in range(LOST, n_branches)]
    order = route.argsort(kind="stable")
    return np.split(order, route[order].searchsorted(np.arange(n_branches)))
