"""The rows at a node. Each has a weight, which a missing value divides among the branches."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from dtviz.core.measures import Floats, Ints, shares
from dtviz.core.splits import LOST, Split
from dtviz.core.table import Column, Dataset


@dataclass(eq=False)
class Rows:
    """Some rows of a dataset, in the table's order: the book's D."""

    data: Dataset
    index: Ints
    weights: Floats

    @classmethod
    def of(cls, data: Dataset, weights: Floats | None = None) -> "Rows":
        """All the rows, weighing 1 each or, given weights, those that weigh anything."""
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

    @property
    def parts(self) -> Floats:
        """How much of each row is here, whatever the whole row weighs."""
        whole = self.data.weights
        return self.weights if whole is None else self.weights / whole[self.index]

    @cached_property
    def mean(self) -> float:
        """The mean target. Measured from the first row, equal values give exactly that value."""
        return float(self.y[0] + (self.y - self.y[0]) @ self.weights / self.weight)

    @property
    def targets(self) -> Floats:
        """The classes, or the numbers less their mean: squaring large ones would lose digits."""
        return self.y - self.mean if self.data.is_centred else self.y

    def sums(self) -> Floats:
        """What a criterion reads."""
        return add_up(self.data, self.targets, self.weights, np.zeros(len(self), int), 1)[0]

    def groups(self, split: Split) -> Floats:
        """The sums of each branch, over the rows that count in its score: (branches, sums)."""
        route = np.where(self.scored(split), self.route(split), LOST)
        return add_up(self.data, self.targets, self.weights, route + 1, len(split.labels) + 1)[1:]

    def values(self, positions: list[int]) -> Floats:
        """The cells of some columns: (columns, rows)."""
        starts = np.array(positions, np.intp)[:, None] * len(self.data)
        return self.data.values.take(starts + self.index)

    def known(self, columns: Sequence[Column]) -> NDArray[np.bool_]:
        """Which rows have a value in every one of these columns: D̃."""
        cells = self.values([column.position for column in columns])
        return np.isnan(cells).sum(axis=0) == 0

    def known_share(self, columns: Sequence[Column]) -> float:
        """Those rows' share of the weight: ρ."""
        return float(self.weights[self.known(columns)].sum() / self.weight)

    def scored(self, split: Split) -> NDArray[np.bool_]:
        """Which rows count in a split's score: in the book, those whose value is known."""
        return self.known(split.columns) | split.places_missing

    def route(self, split: Split) -> Ints:
        return split.route(self.data.values, self.index)

    def branch_shares(self, split: Split) -> list[float]:
        """Each branch's share of the weight whose value is known: r_v."""
        return list(shares(by_branch(self.route(split), self.weights, len(split.labels))).tolist())

    def divide(self, split: Split, branch_shares: Sequence[float]) -> list["Rows"]:
        """The rows of each branch, Dᵛ. A lost row goes down every branch, with weight w · r_v."""
        route = self.route(split)
        lost, *members = _members(route, len(branch_shares))
        pairs = zip(members, branch_shares, strict=True)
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


def add_up(data: Dataset, targets: Floats, weights: Floats, group: Ints, n_groups: int) -> Floats:
    """The sums of each group of rows: (groups, sums)."""
    targets, weights, group = targets.ravel(), weights.ravel(), group.ravel()
    if data.is_regression:
        terms = weights, weights * targets, weights * targets**2
        return np.array([np.bincount(group, term, n_groups) for term in terms], float).T
    n_classes = len(data.target.levels)
    slots = targets.astype(np.intp) * n_groups + group
    return np.bincount(slots, weights, n_classes * n_groups).reshape(n_classes, -1).T.astype(float)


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
