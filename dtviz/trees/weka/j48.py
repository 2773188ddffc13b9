"""J48 is C4.5 with Weka's own rules for scoring, choosing and stopping."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from dtviz.measures import Floats, Ints, entropy, without_noise
from dtviz.trees.columns import Column
from dtviz.trees.levels import tallies
from dtviz.trees.methods import C45, Method, by_kind, in_table_order
from dtviz.trees.node import Node, Stop
from dtviz.trees.rows import Rows
from dtviz.trees.scan import Candidate, Scan
from dtviz.trees.splits import MOST_BRANCHES, Crowded, Multiway, Split, midpoint
from dtviz.trees.weka.tolerance import SMALL, TolerantThreshold, first_best

LEAST_BRANCH = 2
"""Weka's -M, unless `min_leaf` is given: two branches must have this much known weight."""

NARROWEST_GAP = 1e-5
SLACK = 1e-3  # under the average gain, and under a leaf's errors in `collapsed`
MANY_LEVELS = 0.3  # of the training rows


def cut_gains(scan: Scan, values: Floats) -> tuple[Floats, Floats, Floats]:
    """The sorted values, every cut's gain (−∞ where J48 does not try it), and its two sides.

    `values` is (columns, rows), and the sides are (columns, cuts, 2, classes).
    """
    ranked, cuts = scan.sorted_cuts(values)
    sides = np.stack([cuts.left, cuts.known[:, None] - cuts.left], axis=2)
    tenth_of_a_class = 0.1 * cuts.known.sum(axis=1) / len(scan.terms)
    least = np.maximum(scan.min_leaf or LEAST_BRANCH, np.minimum(tenth_of_a_class, 25))
    tried = ranked[:, :-1] + NARROWEST_GAP < ranked[:, 1:]
    tried &= sides.sum(axis=-1).min(axis=-1) > least[:, None] - SMALL
    before = scan.criterion.cost(cuts.known)[tried.nonzero()[0]]
    gains = np.full(tried.shape, -np.inf)
    gains[tried] = (before - scan.criterion.cost(sides[tried]).sum(axis=-1)) / scan.rows.weight
    return ranked, gains, sides


def tried_cuts(scan: Scan, column: Column) -> tuple[Floats, Floats]:
    """The midpoint of every cut that J48 tries on one column, and its gain before the penalty."""
    ranked, gains, _ = cut_gains(scan, scan.rows.values([column.position]))
    tried = np.isfinite(gains[0]).nonzero()[0]
    points = [midpoint(ranked.item(0, cut), ranked.item(0, cut + 1)) for cut in tried]
    return np.array(points), without_noise(gains[0, tried], scale=scan.impurity)


def penalty(n_cuts: int, weight: float) -> float:
    """What a numeric column pays for having had its pick of c cuts: log₂(c) / W."""
    return float(np.log2(n_cuts)) / weight


def is_too_light(weight: float, min_leaf: float) -> bool:
    """Whether a node cannot fill two branches."""
    return weight < 2 * (min_leaf or LEAST_BRANCH) - SMALL


class Search:
    """J48's search for a split. Two of its rules look beyond the node, at all the training rows."""

    def __init__(self, training: Rows) -> None:
        self.training = training
        self._seen: dict[Column, tuple[Floats, Ints]] = {}

    def candidates(self, scan: Scan, columns: Sequence[Column]) -> list[Candidate]:
        if is_too_light(scan.rows.weight, scan.min_leaf):
            return []
        numeric, categorical = by_kind(columns)
        return in_table_order([*self._thresholds(scan, numeric), *_multiway(scan, categorical)])

    def cuts(self, scan: Scan, column: Column) -> tuple[Floats, Floats]:
        """`tried_cuts`, with the thresholds that J48 would write in place of the midpoints."""
        ranked, gains, _ = cut_gains(scan, scan.rows.values([column.position]))
        tried = np.isfinite(gains[0]).nonzero()[0]
        return np.array([self._threshold(column, ranked[0], cut) for cut in tried]), gains[0, tried]

    def choose(self, candidates: Sequence[Candidate], noise: float) -> list[Candidate]:
        """The best gain ratio among the eligible, then its ties; nothing if that ratio is 0."""
        good = self.eligible(candidates)
        ratios = np.array([0, *(candidate.gain_ratio for candidate in good)])
        winner = first_best(ratios) - 1
        if winner < 0:
            return []
        return [c for c in good[winner:] if c.gain_ratio >= good[winner].gain_ratio - SMALL]

    def eligible(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Those with about the average gain or more; none if there is nothing to average."""
        gains = [c.gain for c in candidates if c.split.columns[0] not in self.many_valued]
        return [c for c in candidates if gains and c.gain >= sum(gains) / len(gains) - SLACK]

    @cached_property
    def many_valued(self) -> set[Column]:
        """The columns whose gain is left out of the average, unless that is all of them."""
        columns, many = self.training.data.columns, MANY_LEVELS * len(self.training) - SMALL
        found = {c for c in columns if not c.is_ordered and len(c.levels) >= many}
        return found if len(found) < len(columns) else set()

    def _thresholds(self, scan: Scan, columns: Sequence[Column]) -> Iterator[Candidate]:
        for block, values in scan.blocks(columns) if len(scan.rows) > 1 else ():
            for column, ranked, gains, sides in zip(block, *cut_gains(scan, values), strict=True):
                tried = np.isfinite(gains).nonzero()[0]
                if not len(tried):
                    continue
                cut = tried[max(first_best(np.append(0, gains[tried])) - 1, 0)]
                price = penalty(len(tried), scan.rows.weight)
                if gains[cut] - price >= SMALL:
                    split = TolerantThreshold(column, self._threshold(column, ranked, cut))
                    ties = int((gains >= gains[cut] - SMALL).sum())
                    (candidate,) = _scored(scan, [split], sides[cut][None], price)
                    yield candidate._replace(equal_cuts=ties)

    def _threshold(self, column: Column, ranked: Floats, cut: int) -> float:
        """The largest value in the whole training set that is not above the cut's midpoint."""
        if column not in self._seen:
            cells = self.training.values([column.position])[0]
            self._seen[column] = np.unique(cells[~np.isnan(cells)], return_index=True)
        values, first_rows = self._seen[column]
        low, high = ranked.item(cut), ranked.item(cut + 1)
        below_high = int(values.searchsorted(high))
        end = min(int(values.searchsorted(low / 2 + high / 2 + SMALL, "right")), below_high)
        start = end - 1
        while start and values.item(start) - values.item(start - 1) <= SMALL:
            start -= 1
        close = values[start:end][first_rows[start:end].argsort()]  # in the order of the rows
        threshold = close.item(first_best(close))
        # At exactly 1e-6 below every row, it would divide nothing, and growing would never end.
        return threshold if ranked.item(0) - threshold < SMALL else low


def _multiway(scan: Scan, columns: Sequence[Column]) -> Iterator[Candidate]:
    least = (scan.min_leaf or LEAST_BRANCH) - SMALL
    for block, codes, groups in tallies(scan, columns):
        places = ((groups.sum(axis=-1) > max(least, 0)).sum(axis=1) >= 2).nonzero()[0]
        splits = [
            Crowded(column, codes) if len(column.levels) > MOST_BRANCHES else Multiway(column)
            for column in (block[place] for place in places)
        ]
        yield from _scored(scan, splits, groups[places]) if splits else ()


def _scored(
    scan: Scan, splits: Sequence[Split], groups: Floats, price: float = 0
) -> list[Candidate]:
    """The book's scores, but for the penalty, and an IV in which the unknown rows are a branch."""
    sizes = groups.sum(axis=-1)  # (splits, branches)
    unknown = np.maximum(scan.rows.weight - sizes.sum(axis=1, keepdims=True), 0)
    ivs = entropy(np.hstack([sizes, unknown])).tolist()
    return [
        Candidate(split, gain - price if gain * scan.rows.weight >= SMALL else 0.0, left, iv, rho)
        for split, (gain, left, _, rho), iv in zip(splits, scan.scores(groups), ivs, strict=True)
    ]


def collapsed(nodes: dict[int, Node]) -> dict[int, Node]:
    """Make a leaf of each subtree that has no fewer training errors, unless it was forced."""
    errors: dict[int, float] = {}
    for node in reversed(nodes.values()):
        below = sum(errors[child] for child in node.children)
        errors[node.id] = -np.inf if node.forced else below if node.children else node.errors
    kept: dict[int, Node] = {}
    for node in nodes.values():
        if node.parent is None or (node.parent in kept and kept[node.parent].children):
            useless = node.children and errors[node.id] >= node.errors - SLACK
            kept[node.id] = node.as_leaf(Stop.COLLAPSED) if useless else node
    return kept


def _for_training_set(training: Rows) -> Method:
    search = Search(training)
    return replace(J48, candidates=search.candidates, choose=search.choose, cuts=search.cuts)


J48 = replace(C45, name="j48", adapt=_for_training_set, finish=collapsed)
