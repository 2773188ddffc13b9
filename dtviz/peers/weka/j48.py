"""J48 is C4.5 with Weka's own rules for scoring, choosing and stopping."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from weakref import WeakKeyDictionary

import numpy as np

from dtviz.core.measures import Floats, Ints, entropy, without_noise
from dtviz.core.methods import C45, reason_not_to_split
from dtviz.core.node import Candidate
from dtviz.core.rows import Rows
from dtviz.core.scan import Scan
from dtviz.core.search import Found, best_splits
from dtviz.core.splits import MOST_BRANCHES, Crowded, Multiway, Split
from dtviz.core.table import Column, Dataset
from dtviz.core.tree import Bud, Tree
from dtviz.peers.weka.tolerance import SMALL, TolerantThreshold, first_best

LEAST_BRANCH = 2
"""Weka's -M, unless `min_leaf` is given: two branches must have this many known rows."""

NARROWEST_GAP = 1e-5
SLACK = 1e-3  # under the average gain, and under a leaf's errors in `collapsed`
MANY_LEVELS = 0.3  # of the training rows

NO_WINNER, COLLAPSED = "no_winner", "collapsed"  # its own reasons to stop

_SEEN = WeakKeyDictionary[Rows, dict[Column, tuple[Floats, Ints]]]()  # each training set's values


@dataclass(eq=False, slots=True)
class J48Candidate(Candidate):
    """Its IV counts the unknown rows as a branch, and a threshold's gain has paid a penalty."""

    n_cuts: int = 0  # that were tried


def candidates(buds: Sequence[Bud], positions: Ints | None = None) -> list[list[Candidate]]:
    if not buds:
        return []
    return best_splits(buds, partial(_thresholds, buds[0].tree.training), _multiway, positions)


def eligible(bud: Bud) -> Sequence[Candidate]:
    """Those with about the average gain or more; none if there is nothing to average.

    Columns with very many levels are left out of the average, unless that is all of them.
    """
    data, found = bud.rows.data, bud.node.candidates
    many = MANY_LEVELS * bud.tree.root.weight / data.unit - SMALL
    counted = {c for c in data.columns if len(c.levels) < many or c.is_ordered} or data.columns
    gains = [c.gain for c in found if c.split.columns[0] in counted]
    return [c for c in found if gains and c.gain >= sum(gains) / len(gains) - SLACK]


def choose(bud: Bud) -> str | None:
    """The best gain ratio among the eligible, unless that ratio is 0."""
    node, good = bud.node, eligible(bud)
    if not node.candidates:
        least = _least_branch(bud.rows.data, bud.tree.method.min_leaf)
        is_light = node.weight / bud.rows.data.unit < 2 * least - SMALL
        node.note = "weka.stop_too_light" if is_light else "weka.stop_no_candidate"
        return reason_not_to_split(bud)
    winner = first_best(np.array([0, *(candidate.gain_ratio for candidate in good)])) - 1
    if winner < 0:
        node.note = "weka.stop_no_winner" if good else "weka.stop_no_average"
        return NO_WINNER
    node.best = [c for c in good[winner:] if c.gain_ratio >= good[winner].gain_ratio - SMALL]
    node.chosen = node.best[0]
    return reason_not_to_split(bud)


def collapsed(tree: Tree) -> Tree:
    """Make a leaf of each subtree that has no fewer training errors, unless it was forced."""
    errors: dict[int, float] = {}
    for node in reversed(tree.nodes.values()):
        below = sum(errors[child] for child in node.children)
        errors[node.id] = -np.inf if node.forced else below if node.children else node.errors
    splits, slack = (step.node for step in tree.steps), SLACK * tree.data.unit
    useless = [node.id for node in splits if errors[node.id] >= node.errors - slack]
    return tree.cut(useless, COLLAPSED, note="weka.stop_collapsed")


def tried_cuts(bud: Bud, column: Column) -> tuple[Floats, Floats]:
    """The threshold of every cut that J48 tries on one column, and its gain before the penalty."""
    method = bud.tree.method
    scan = Scan.of(bud.rows, bud.rows.values([column.position]), method.criterion, method.min_leaf)
    gains = _cut_gains(scan)[0]
    tried = np.isfinite(gains).nonzero()[0]
    points = [_threshold(bud.tree.training, column, scan.cells[0], cut) for cut in tried]
    return np.array(points), without_noise(gains[tried], scale=scan.impurity)


def _least_branch(data: Dataset, min_leaf: float) -> float:
    """In rows, as are all of Weka's amounts."""
    return min_leaf / data.unit or LEAST_BRANCH


def _cut_gains(scan: Scan) -> Floats:
    """Every cut's gain; −∞ where J48 does not try it."""
    running = scan.weights.cumsum(axis=1) / scan.data.unit
    left, known = running[:, :-1], running[:, -1:]
    tenth_of_a_class = 0.1 * known / len(scan.data.target.levels)
    least = np.maximum(_least_branch(scan.data, scan.min_leaf), np.minimum(tenth_of_a_class, 25))
    tried = scan.cells[:, :-1] + NARROWEST_GAP < scan.cells[:, 1:]
    tried &= np.minimum(left, known - left) > least - SMALL
    return scan.cut_savings(tried) / scan.weight[:, None]


def _thresholds(training: Rows, scan: Scan, columns: Sequence[Column]) -> Found:
    """A numeric column pays log₂(c) / N for having had its pick of c cuts."""
    all_gains, cuts = _cut_gains(scan), np.zeros(len(columns), int)
    kept: dict[int, tuple[Split, float, int, int]] = {}
    for lane, gains in enumerate(all_gains):
        if len(tried := np.isfinite(gains).nonzero()[0]):
            cut = cuts[lane] = tried[max(first_best(np.append(0, gains[tried])) - 1, 0)]
            penalty = float(np.log2(len(tried)) * scan.data.unit / scan.weight[lane])
            if gains[cut] - penalty >= SMALL:
                threshold = _threshold(training, columns[lane], scan.cells[lane], cut)
                ties = int((gains >= gains[cut] - SMALL).sum())
                kept[lane] = TolerantThreshold(columns[lane], threshold), penalty, ties, len(tried)
    return _scored(scan, scan.sides(cuts), kept)


def _threshold(training: Rows, column: Column, ranked: Floats, cut: int) -> float:
    """The largest value in the whole training set that is not above the cut's midpoint."""
    seen = _SEEN.setdefault(training, {})
    if column not in seen:
        cells = training.values([column.position])[0]
        seen[column] = np.unique(cells[~np.isnan(cells)], return_index=True)
    values, first_rows = seen[column]
    low, high = ranked.item(cut), ranked.item(cut + 1)
    below_high = int(values.searchsorted(high))
    end = min(int(values.searchsorted(low / 2 + high / 2 + SMALL, "right")), below_high)
    start = end - 1
    while start and values.item(start) - values.item(start - 1) <= SMALL:
        start -= 1
    close = values[start:end][first_rows[start:end].argsort()]  # in the order of the rows
    threshold = close.item(first_best(close))
    # At exactly 1e-6 below every row, it would divide nothing, and growing would never end.
    return float(threshold if ranked.item(0) - threshold < SMALL else low)


def _multiway(scan: Scan, columns: Sequence[Column]) -> Found:
    """As in Weka, every level has a branch, however few its rows."""
    (codes, groups), least = scan.levels(), _least_branch(scan.data, scan.min_leaf)
    sizes = groups.sum(axis=-1) / scan.data.unit
    kept: dict[int, tuple[Split, float, int, int]] = {}
    for lane in ((sizes > max(least - SMALL, 0)).sum(axis=1) >= 2).nonzero()[0].tolist():
        column, present = columns[lane], codes[lane, sizes[lane] > 0]
        split = Crowded(column, present) if len(column.levels) > MOST_BRANCHES else Multiway(column)
        kept[lane] = split, 0.0, 1, 0
    return _scored(scan, groups, kept)


def _scored(scan: Scan, groups: Floats, kept: dict[int, tuple[Split, float, int, int]]) -> Found:
    """`kept` holds some lanes' split, its penalty, its ties and the number of cuts tried."""
    lanes, sizes = np.array(list(kept), int), groups.sum(axis=-1)
    unknown = np.maximum(scan.weight - sizes.sum(axis=1), 0)
    ivs = entropy(np.column_stack([sizes, unknown])).tolist()
    for lane, gain, left, _, rho in zip(kept, *scan.scores(groups, lanes), strict=True):
        split, penalty, ties, n_cuts = kept[lane]
        gain = gain - penalty if gain * scan.weight[lane] / scan.data.unit >= SMALL else 0.0
        yield lane, J48Candidate(split, gain, left, ivs[lane], rho, ties, n_cuts)


J48 = replace(
    C45,
    name="j48",
    candidates=candidates,
    shortlist=eligible,
    choose=choose,
    thresholds=tried_cuts,
    finish=collapsed,
    words={
        "ranking.by_ratio": "weka.by_ratio",
        "ranking.curve_entropy": "weka.curve",
        "comparing.why_no_candidate": "comparing.why_j48_stops",
        "growing.only": "weka.only",
        "growing.not_listed": "weka.many_levels",
    },
)
