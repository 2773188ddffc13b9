"""A short cut to the next round: a tree's questions and answers now, its nodes when first read.

Boosted trees cannot grow side by side, so on a small table most of their time goes on numpy's cost
for each call, and on records that nobody may read. With no weights, gaps or text, a few calls
foresee what CART will ask. The contract is to give exactly what `generate` then grows.
"""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dtviz.core.measures import NOISE, Floats, Ints, without_noise
from dtviz.core.methods import Method, highest
from dtviz.core.node import Node
from dtviz.core.rows import Rows
from dtviz.core.search import midpoints
from dtviz.core.table import Column, Dataset
from dtviz.core.tree import Tree
from dtviz.models.worth import falls

MOST_CELLS, MOST_DEPTH = 200_000, 6  # beyond these, a level of the loop has enough to do


def can_foresee(data: Dataset, method: Method) -> bool:
    is_small = 0 < data.values.size <= MOST_CELLS and (method.max_depth or np.inf) <= MOST_DEPTH
    is_plain = data.weights is None and all(column.is_ordered for column in data.columns)
    return is_small and is_plain and not np.isnan(data.values).any()


class Cut(NamedTuple):
    position: int  # of its column
    low: float  # the cells on its two sides
    high: float
    saving: float  # in squared error


class Foreseen(Tree):
    """A least-squares tree with Σy / Σh at each leaf."""

    def __init__(
        self,
        rows: Rows,
        method: Method,
        order: Ints,
        h: Floats,
        grow: Callable[[], tuple[Tree, Floats]],
    ) -> None:
        """`order` lists the rows by each column. `grow` grows the same tree with its records."""
        self.training, self.method, self._grow = rows, method, grow
        self.cuts: dict[int, Cut] = {}  # by node id; the k-th has the children 2k + 1 and 2k + 2
        data, leaves, queue = rows.data, np.empty(len(rows), np.intp), [(order, 0)]
        for id, (order, depth) in enumerate(queue):
            if depth == method.max_depth or not (cut := _best_cut(data, order)):
                leaves[order[0]] = id
                continue
            self.cuts[id] = cut
            left = (data.values[cut.position] <= cut.low).take(order)
            queue += [(order[side].reshape(len(order), -1), depth + 1) for side in (left, ~left)]
        bottom = np.bincount(leaves, h, len(queue))
        self._values = np.bincount(leaves, data.y, len(queue)) / np.where(bottom, bottom, 1)

    @cached_property
    def nodes(self) -> dict[int, Node]:  # type: ignore[override]
        return self._grow()[0].nodes

    @cached_property
    def used_columns(self) -> set[Column]:
        return {self.data.columns[cut.position] for cut in self.cuts.values()}

    @cached_property
    def _thresholds(self) -> list[float]:
        _, low, high, _ = np.reshape([*self.cuts.values()], (-1, 4)).T
        return list(midpoints(low, high).tolist())

    def outputs(self, asked: Dataset) -> Floats:
        if np.isnan(asked.values[[column.position for column in self.used_columns]]).any():
            return super().outputs(asked)  # only the nodes know how to divide a row
        at = np.zeros(len(asked), np.intp)
        for k, (id, cut) in enumerate(self.cuts.items()):
            here = (at == id).nonzero()[0]
            at[here] = 2 * k + 1 + (asked.values[cut.position].take(here) > self._thresholds[k])
        return self._values[at, None]


@falls.register
def _falls(tree: Foreseen) -> Floats:
    fall = np.zeros(len(tree.data.columns))
    for cut in tree.cuts.values():
        fall[cut.position] += cut.saving
    return fall


def _best_cut(data: Dataset, order: Ints) -> Cut | None:
    """The first of the best; None if the rows agree in their target, or in every column."""
    y, n = data.y.take(order), order.shape[1]
    y -= y[0, 0]
    if not y[0].any():
        return None
    y -= y[0].sum() / n
    cells = data.values.take(order + np.arange(0, data.values.size, len(data))[:, None])
    n_left = np.arange(1.0, n)
    savings = y.cumsum(axis=1)[:, :-1] ** 2 * (n / (n_left * (n - n_left)))
    savings[cells[:, :-1] == cells[:, 1:]] = -np.inf
    cost = float(y[0] @ y[0])  # as in the loop, ties are settled in each column first
    cuts = (savings >= savings.max(axis=1, keepdims=True) - NOISE * cost).argmax(axis=1)
    gains = without_noise(savings[np.arange(len(cuts)), cuts], cost).tolist()
    position = highest(range(len(gains)), gains.__getitem__, NOISE * cost)[0]
    if gains[position] < 0:
        return None
    low, high = cells[position, cuts[position] :][:2].tolist()
    return Cut(position, low, high, gains[position])
