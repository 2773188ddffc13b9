"""Sum up and divide the rows of many nodes at once, just as `Rows` does for one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from dtviz.core.criteria import Criterion
from dtviz.core.measures import Floats, Ints, shares
from dtviz.core.node import Node
from dtviz.core.rows import Rows, add_up
from dtviz.core.splits import LOST, Split, Threshold
from dtviz.core.table import Dataset


def leaf(rows: Rows, criterion: Criterion) -> Node:
    """The node that sums up some rows."""
    return Batch.of([rows]).leaves(criterion)[0]


@dataclass(eq=False)
class Batch:
    """The rows of each node, end to end. Those of node k lie from `edges[k]` to `edges[k + 1]`."""

    data: Dataset
    index: Ints
    weights: Floats
    sizes: Ints

    def __post_init__(self) -> None:
        self.edges = _edges(self.sizes)
        self.owner = np.arange(len(self.sizes)).repeat(self.sizes)

    @classmethod
    def of(cls, parts: Sequence[Rows]) -> "Batch":
        index, weights = [rows.index for rows in parts], [rows.weights for rows in parts]
        sizes = np.array(list(map(len, index)))
        return cls(parts[0].data, np.concatenate(index), np.concatenate(weights), sizes)

    def parts(self) -> list[Rows]:
        spans = pairwise(self.edges.tolist())
        return [Rows(self.data, self.index[a:b], self.weights[a:b]) for a, b in spans]

    def per_node(self, amounts: np.ndarray) -> Floats:
        return np.bincount(self.owner, amounts, len(self.sizes)).astype(float, copy=False)

    @cached_property
    def y(self) -> Floats:
        return self.data.y.take(self.index)

    @cached_property
    def means(self) -> Floats:
        first = np.append(self.y, 0)[self.edges[:-1]]
        weight = self.per_node(self.weights)
        offsets = self.per_node(self.weights * (self.y - first[self.owner]))
        return first + offsets / np.where(weight, weight, 1)

    @cached_property
    def targets(self) -> Floats:
        return self.y - self.means[self.owner] if self.data.is_centred else self.y

    def leaves(self, criterion: Criterion) -> list[Node]:
        sums = add_up(self.data, self.targets, self.weights, self.owner, len(self.sizes))
        values = self.means[:, None] if self.data.is_regression else shares(sums)
        pure = self.per_node(self.y != self.y[self.edges[self.owner]]) == 0
        weights, impurities = criterion.weight(sums).tolist(), criterion.impurity(sums).tolist()
        return list(map(Node, weights, sums, values, impurities, pure.tolist()))

    def divide(self, splits: Sequence[Split]) -> tuple["Batch", list[list[float]]]:
        """The rows of every branch of each node's split, and each node's r_v."""
        route, fans = self._route(splits), np.array([len(split.labels) for split in splits])
        edges, lost = _edges(fans), route == LOST
        child = edges[self.owner] + np.where(lost, 0, route)
        known = np.bincount(child, self.weights * ~lost, edges[-1])
        share = known / np.add.reduceat(known, edges[:-1]).repeat(fans)
        index, weights = self.index, self.weights
        if lost.any():  # a copy for each branch that has a share
            takers = np.flatnonzero(share)
            first = takers.searchsorted(edges)
            copies = np.where(lost, np.diff(first)[self.owner], 1)
            source = np.arange(len(lost)).repeat(copies)
            nth = np.arange(len(source)) - (copies.cumsum() - copies)[source]
            child = np.where(lost[source], takers[first[self.owner[source]] + nth], child[source])
            index = index[source]
            weights = weights[source] * np.where(lost[source], share[child], 1)
        order, sizes = child.argsort(kind="stable"), np.bincount(child, minlength=edges[-1])
        listed = share.tolist()
        by_node = [listed[a:b] for a, b in pairwise(edges.tolist())]
        return Batch(self.data, index[order], weights[order], sizes), by_node

    def _route(self, splits: Sequence[Split]) -> Ints:
        plain = [(s.column.position, s.threshold) for s in splits if type(s) is Threshold]
        if len(plain) < len(splits):
            return np.concatenate(list(map(Rows.route, self.parts(), splits)))
        positions, thresholds = (np.repeat(x, self.sizes) for x in zip(*plain, strict=True))
        cells = self.data.values[positions, self.index]
        return np.where(np.isnan(cells), LOST, cells > thresholds)


def _edges(sizes: Ints) -> Ints:
    """Where each of some runs starts, and where the last one ends."""
    return np.array([0, *accumulate(sizes.tolist())])
