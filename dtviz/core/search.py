"""Find each column's best split, at many nodes at once.

`best_splits` gives what trying every split with `Criterion.gain`, node by node, would give. The
first split tried wins a tie, and one that leaves a branch under `min_leaf` is not tried.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

import numpy as np

from dtviz.core.batch import Batch
from dtviz.core.criteria import Criterion
from dtviz.core.measures import NOISE, Floats, Ints, shares, without_noise
from dtviz.core.node import Candidate
from dtviz.core.rows import Rows
from dtviz.core.scan import CELLS_AT_ONCE, Mask, Scan, in_order, scores_of
from dtviz.core.splits import (
    MOST_BRANCHES,
    Crowded,
    CrowdedSubsets,
    Multiway,
    Split,
    Subsets,
    Threshold,
)
from dtviz.core.table import Column
from dtviz.core.tree import Bud

FEW_LEVELS = 12
"""Up to here, every level has its own branch, and every division into two sets can be tried."""

Found = Iterable[tuple[int, Candidate]]  # for each lane that can be split
Finder = Callable[[Scan, Sequence[Column]], Found]


def best_splits(
    buds: Sequence[Bud], for_numbers: Finder, for_levels: Finder, positions: Ints | None = None
) -> list[list[Candidate]]:
    """Each bud's candidates, in the order of the table or of that bud's row of `positions`."""
    if not buds:
        return []
    batch, method = Batch.of([bud.rows for bud in buds]), buds[0].tree.method
    data, columns = batch.data, batch.data.columns
    if positions is None:
        positions = np.tile(np.arange(len(columns)), (len(buds), 1))
    each, position = positions.shape[1], positions.ravel()
    nodes = np.array([(bud.node.weight, bud.node.impurity) for bud in buds]).T
    is_ordered = np.array([column.is_ordered for column in columns], bool)[position]
    longest_first = (-batch.sizes).repeat(each).argsort(kind="stable")
    found: list[Candidate | None] = [None] * len(position)
    for find, wanted in ((for_numbers, is_ordered), (for_levels, ~is_ordered)):
        lanes = longest_first[wanted[longest_first]]
        for block in _blocks(lanes, batch.sizes[lanes // each], len(buds[0].node.counts)):
            owners, asked = block // each, position[block]
            weight, impurity = nodes.take(owners, axis=1)
            lines = _gathered(batch, owners, asked)
            scan = Scan(data, method.criterion, method.min_leaf, weight, impurity, *lines)
            places = block.tolist()
            for lane, candidate in find(scan, [columns[k] for k in asked.tolist()]):
                found[places[lane]] = candidate
    return [list(filter(None, found[k * each : (k + 1) * each])) for k in range(len(buds))]


def scored(rows: Rows, split: Split, criterion: Criterion) -> Candidate | None:
    """The scores of one given split; None if it leaves all the known rows together."""
    groups = rows.groups(split)
    if np.count_nonzero(criterion.weight(groups)) < 2:
        return None
    scores = scores_of(criterion, groups[None], rows.weight, criterion.impurity(rows.sums()))
    return Candidate(split, *(score for (score,) in scores))  # type: ignore[arg-type]


def thresholds(scan: Scan, columns: Sequence[Column]) -> Found:
    """The best threshold of each numeric column."""
    lanes, cuts, ties = scan.best(scan.cut_savings())
    points = midpoints(scan.cells[lanes, cuts[lanes]], scan.cells[lanes, cuts[lanes] + 1])
    splits = map(Threshold, [columns[lane] for lane in lanes.tolist()], points.tolist())
    scores = scan.scores(scan.sides(cuts), lanes)
    return zip(lanes.tolist(), map(Candidate, splits, *scores, ties[lanes].tolist()), strict=True)


def threshold_curve(
    rows: Rows, column: Column, criterion: Criterion, min_leaf: float = 0
) -> tuple[Floats, Floats]:
    """Every threshold that is tried on one column, and the gain of each."""
    scan = Scan.of(rows, rows.values([column.position]), criterion, min_leaf)
    cells, savings = scan.cells[0], scan.cut_savings()[0]
    tried = np.isfinite(savings).nonzero()[0]
    gains = savings[tried] / rows.weight
    return midpoints(cells[tried], cells[tried + 1]), without_noise(gains, scan.impurity)


def midpoints(low: Floats, high: Floats) -> Floats:
    """Halfway between neighbours, as one would write it: 0.15, not 0.15000000000000002.

    >>> midpoints(np.array([0.1]), np.array([0.2])).item()
    0.15
    """
    halfway = low / 2 + high / 2
    places = 14 - np.floor(np.log10(np.maximum(abs(halfway), 1e-300)))  # for 15 digits in all
    scale = 10.0 ** places.clip(0, 22)  # the powers that a float holds exactly
    tidy = np.where(places <= 22, np.rint(halfway * scale) / scale, halfway)
    untidy = np.where(halfway < high, halfway, low)  # there may be no float between the two
    return np.where((low < tidy) & (tidy < high), tidy, untidy)


def each_level(scan: Scan, columns: Sequence[Column]) -> Found:
    """A branch for each level. Of many levels, those with less than a row here share one."""
    (codes, groups), weight = scan.levels(), scan.criterion.weight
    named = weight(groups) >= scan.data.lightest * (1 - NOISE)
    n_levels = np.array([len(column.levels) for column in columns])
    crowded = n_levels > (named.sum(axis=1) + 1).clip(FEW_LEVELS, MOST_BRANCHES)
    shared = groups * (crowded[:, None] & ~named)[..., None]
    groups = np.hstack([groups - shared, shared.sum(axis=1, keepdims=True)])
    sizes = weight(groups)
    fit = (sizes == 0) | scan.heavy_enough(sizes, sizes.sum(axis=1, keepdims=True))
    lanes = (((sizes > 0).sum(axis=1) >= 2) & fit.all(axis=1)).nonzero()[0]
    splits = [
        Crowded(columns[k], codes[k, named[k]]) if crowded[k] else Multiway(columns[k])
        for k in lanes.tolist()
    ]
    return zip(lanes.tolist(), map(Candidate, splits, *scan.scores(groups, lanes)), strict=True)


def subsets(scan: Scan, columns: Sequence[Column]) -> Found:
    """The best way to put the levels present into two sets.

    With two classes or a numeric target, it is a cut in the line of levels sorted by their share
    or mean. With more classes, try every division or, if there are too many, each class's line.
    """
    (codes, groups), data = scan.levels(), scan.data
    present = scan.criterion.weight(groups) > 0
    n_present = present.sum(axis=1)

    def best(sent: Callable[[int, int], Mask], left: Floats, known: Floats, allowed: Mask) -> Found:
        """`sent` says which levels a lane's cut sends left, and `left` holds their sums."""
        lanes, cuts, ties = scan.best(scan.savings(left, known, allowed))
        side = left[np.arange(len(cuts)), cuts][:, None]
        scores = scan.scores(np.hstack([side, known - side]), lanes)
        for k, gain, remainder, iv, rho in zip(lanes.tolist(), *scores, strict=True):
            first, crowded = sent(k, cuts[k]), len(columns[k].levels) > MOST_BRANCHES
            sides = codes[k, first & present[k]], codes[k, ~first & present[k]]
            if gain or not crowded:  # or hundreds of levels would be peeled off, one at each depth
                split = (CrowdedSubsets if crowded else Subsets)(columns[k], sides)
                yield k, Candidate(split, gain, remainder, iv, rho, int(ties[k]))

    def in_line(keys: Floats, wanted: Mask) -> Found:
        order = np.where(present, keys.round(12), np.inf).argsort(axis=1, kind="stable")
        running = groups[np.arange(len(order))[:, None], order].cumsum(axis=1)
        allowed = np.arange(1, order.shape[1]) < (n_present * wanted)[:, None]
        ranks = order.argsort(axis=1)
        return best(lambda lane, cut: ranks[lane] <= cut, running[:, :-1], running[:, -1:], allowed)

    if data.is_regression:
        means = groups[..., 1] / np.where(present, groups[..., 0], 1)
        return in_line(
            means / np.where(scan.impurity, scan.impurity**0.5, 1)[:, None], n_present > 1
        )
    if len(data.classes_seen) <= 2:
        return in_line(shares(groups)[..., data.classes_seen[0]], n_present > 1)
    few = n_present <= FEW_LEVELS
    goes_left = _every_subset(n_present[few].max(initial=2), codes.shape[1])
    allowed = np.arange(1, len(goes_left) + 1) < 2.0 ** (n_present * few - 1)[:, None]
    known = groups.sum(axis=1, keepdims=True)
    left = np.minimum(goes_left @ groups, known)
    found = dict(best(lambda _, cut: goes_left[cut], left, known, allowed))
    for keys in () if few.all() else shares(groups).transpose(2, 0, 1):
        for k, rival in in_line(keys, ~few):
            if k not in found or rival.gain > found[k].gain + NOISE * scan.impurity[k]:
                found[k] = rival
    return found.items()


@cache
def _every_subset(n_levels: int, width: int) -> Mask:
    """Which levels go left, in each division: the binary digits of 1, 2, 3, …, lowest first.

    The last level always stays on the right, so that no division comes twice.

    >>> _every_subset(3, 3).astype(int).tolist()
    [[1, 0, 0], [0, 1, 0], [1, 1, 0]]
    """
    return np.arange(1, 2 ** (n_levels - 1))[:, None] >> np.arange(width).clip(0, 62) & 1 == 1


def _gathered(batch: Batch, owners: Ints, positions: Ints) -> list[Floats]:
    """`in_order`, for one column of each of some nodes, of which the first has the most rows."""
    starts, sizes = batch.edges[owners, None], batch.sizes[owners, None]
    along = np.arange(sizes.item(0))
    index = batch.index.take(starts + along, mode="clip")
    index += positions[:, None] * len(batch.data)
    cells = batch.data.values.take(index)
    cells[along >= sizes] = np.nan
    return in_order(cells, starts, batch.targets, batch.weights)


def _blocks(lanes: Ints, sizes: Ints, n_sums: int) -> Iterator[Ints]:
    """Lanes of about one length, so that little of a block is padding. The longest come first."""
    shortness, start = -sizes, 0
    while start < len(lanes):
        longest = sizes.item(start)
        alike = max(int(shortness.searchsorted(-0.7 * longest, "right")), start + 12288 // longest)
        end = min(alike, start + max(1, CELLS_AT_ONCE // (max(longest, 16) * n_sums)))
        yield lanes[start:end]
        start = end
