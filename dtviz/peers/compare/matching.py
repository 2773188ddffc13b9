"""Recognise the same rows, columns and questions in two trees, however their tables are coded."""

from collections.abc import Container
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from dtviz.core.measures import Floats, Ints
from dtviz.core.rows import Rows
from dtviz.core.splits import LOST, Split, Threshold
from dtviz.core.table import Column, Dataset
from dtviz.data.columns import spelling
from dtviz.peers.scikit_learn.search import Rounded, in_32_bits
from dtviz.text.cells import written


@dataclass(eq=False)
class Match:
    """What two trees' training rows have in common."""

    first: Rows
    second: Rows
    _judged: dict[tuple[Column, Column], bool] = field(default_factory=dict)

    @cached_property
    def places(self) -> Ints | None:
        """Where each row of the first table is in the second; None if the rows differ."""
        a, b = self.first.data, self.second.data
        if len(a) != len(b) or not len(a):
            return None
        ids, others = a.frame.index, b.frame.index
        orders = []
        if ids.is_unique and others.is_unique and ids.isin(others).all():
            orders.append(others.get_indexer(ids))
        if ids.equals(others) or any(x.equals(pd.RangeIndex(len(a))) for x in (ids, others)):
            orders.append(np.arange(len(a)))  # an array has lost its ids
        return next((order for order in orders if self._agree(order)), None)

    def _agree(self, places: Ints) -> bool:
        """The same targets, perhaps under other names, and the same weights."""
        a, b = self.first, self.second
        weights = [np.bincount(rows.index, rows.weights, len(rows.data)) for rows in (a, b)]
        if not np.allclose(weights[0], weights[1][places], atol=0):
            return False
        x, z = a.data.y, b.data.y[places]
        if a.data.is_regression or b.data.is_regression:
            return np.array_equal(x, z)
        mine, others = (np.array([written(c) for c in r.data.target.levels]) for r in (a, b))
        if set(mine) == set(others):
            return np.array_equal(mine[x.astype(int)], others[z.astype(int)])
        return _recodes(x, z)

    def related(self, a: Column, b: Column) -> bool:
        """Whether a column of the first table is one of the second, or a coding of it."""
        if (a, b) not in self._judged:
            self._judged[a, b] = self._related(a, b)
        return self._judged[a, b]

    def _related(self, a: Column, b: Column) -> bool:
        if a.name == b.name:
            return True
        if self.places is None or (_has(self.first.data, b) and _has(self.second.data, a)):
            return False
        x, z = self._cells(a, b)
        if (a.is_ordered and _flags(x, z)) or (b.is_ordered and _flags(z, x)):
            return True
        return self.alike(a, b) if a.is_ordered and b.is_ordered else _recodes(x, z)

    def alike(self, a: Column, b: Column) -> bool:
        """Whether two related columns allow the same divisions of the rows."""
        if not (a.is_ordered and b.is_ordered):
            return a.is_ordered == b.is_ordered
        cells = in_32_bits(self._cells(a, b))
        known = cells[:, ~np.isnan(cells).any(axis=0)]
        ranks = [np.unique(column, return_inverse=True)[1] for column in known]
        return bool(known.size) and np.array_equal(ranks[0], ranks[1])

    def _cells(self, a: Column, b: Column) -> Floats:
        here, there = self.first.data.values, self.second.data.values
        return np.stack([here[a.position], there[b.position][self.places]])

    def same_columns(self, a: Split, b: Split) -> bool:
        return len(a.columns) == len(b.columns) and all(map(self.related, a.columns, b.columns))

    def branches(self, rows: Rows, a: Split, b: Split) -> dict[int, int] | None:
        """The branch of b that takes each branch of a's rows; None if they divide otherwise."""
        assert self.places is not None
        there = Rows(self.second.data, self.places[rows.index], rows.weights)
        routes = np.stack([rows.route(a), there.route(b)])
        if not _recodes(*routes) or ((routes[0] == LOST) != (routes[1] == LOST)).any():
            return None
        return {mine: other for mine, other in np.unique(routes, axis=1).T.tolist() if mine != LOST}

    def moved_threshold(self, a: Split, b: Split) -> bool:
        """Whether two thresholds on the same numbers differ by more than rounding to 32 bits."""
        if not (isinstance(a, Threshold) and isinstance(b, Threshold)) or self.places is None:
            return False
        x, z = self._cells(a.column, b.column)
        if not np.array_equal(in_32_bits(x), in_32_bits(z), equal_nan=True):
            return False
        is_rounded = isinstance(a, Rounded) or isinstance(b, Rounded)
        return not np.isclose(a.shown, b.shown, rtol=2e-7 if is_rounded else 1e-14, atol=0)


def by_wording(a: Split, b: Split, *spare: Container[int]) -> dict[int, int] | None:
    """The branch of b that has each condition of a; None if they are not the same conditions.

    `spare` holds, for a and for b, the branches that need no match.
    """
    mine, others = ({spelling(s.condition(k)): k for k in range(len(s.labels))} for s in (a, b))
    for own, rival, optional in zip((mine, others), (others, mine), spare or ((), ()), strict=True):
        if any(words not in rival and k not in optional for words, k in own.items()):
            return None
    return {k: others[words] for words, k in mine.items() if words in others}


def _has(data: Dataset, column: Column) -> bool:
    return any(written(own.name) == written(column.name) for own in data.columns)


def _recodes(x: Floats, z: Floats) -> bool:
    """Whether two columns group the rows alike, as a column and its ordinal codes do."""
    one, other = (pd.factorize(cells, use_na_sentinel=False)[0] for cells in (x, z))
    return np.array_equal(one, other)


def _flags(flag: Floats, levels: Floats) -> bool:
    """Whether a column is high for one level and low for all others, as a one-hot column is."""
    high = flag == flag.max()
    return len(np.unique(flag)) == 2 and _recodes(high, levels == levels[high.argmax()])
