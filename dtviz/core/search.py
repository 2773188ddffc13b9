"""Find each column's best split, at many nodes at once.

`best_splits` gives what trying every split with `Criterion.gain`, node by node, would give. The
first split tried wins a tie, and one that leaves a branch under `min_leaf` is not tried.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from numpy.typing import NDArray

from dtviz.core.batch import Batch
from dtviz.core.criteria import Criterion
from dtviz.core.measures import NOISE, Floats, Ints, entropy, shares, without_noise
from dtviz.core.node import Candidate
from dtviz.core.rows import Rows, add_up
from dtviz.core.splits import (
    MOST_BRANCHES,
    Crowded,
    CrowdedSubsets,
    Multiway,
    Split,
    Subsets,
    Threshold,
)
from dtviz.core.table import Column, Dataset
from dtviz.core.tree import Bud

FEW_LEVELS = 12
"""Up to here, every level has its own branch, and every division into two sets can be tried."""

CELLS_AT_ONCE = 3 * 2**14  # few enough to stay in the processor's cache

Mask = NDArray[np.bool_]
Found = Iterable[tuple[int, Candidate]]  # for each lane that can be split
Finder = Callable[["Scan", Sequence[Column]], Found]


@dataclass(eq=False)
class Scan:
    """Each lane holds one column's cells at one node, in ascending order: (lanes, rows).

    Missing cells come last. They are infinite and weigh nothing, as does a short lane's padding.
    """

    data: Dataset
    criterion: Criterion
    min_leaf: float
    weight: Floats  # of each lane's node
    impurity: Floats
    cells: Floats
    targets: Floats
    weights: Floats
    running: Floats | None = field(default=None, init=False)  # kept by `cut_costs`, if it is small

    @classmethod
    def of(cls, rows: Rows, cells: Floats, criterion: Criterion, min_leaf: float = 0) -> "Scan":
        """One node, with a lane for each row of `cells`."""
        node = [np.full(len(cells), x) for x in (rows.weight, criterion.impurity(rows.sums()))]
        lanes = _in_order(cells, np.zeros(len(cells), int), rows.targets, rows.weights)
        return cls(rows.data, criterion, min_leaf, *node, *lanes)

    def sums(self, group: np.ndarray | int = 0, n_groups: int = 1) -> Floats:
        """The sums of each group of each lane's rows: (lanes, groups, sums)."""
        lanes = len(self.cells)
        slots = np.broadcast_to(group + n_groups * np.arange(lanes)[:, None], self.cells.shape)
        sums = add_up(self.data, self.targets, self.weights, slots, lanes * n_groups)
        return sums.reshape(lanes, n_groups, -1)

    def sides(self, cuts: Ints) -> Floats:
        """The sums on the two sides of one cut in each lane."""
        if self.running is None:
            return self.sums(np.arange(self.cells.shape[1]) > cuts[:, None], 2)
        left = self.running[np.arange(len(cuts)), cuts.clip(max=self.cells.shape[1] - 1)]
        return np.array([left.T, (self.running[:, -1] - left).T]).transpose(2, 0, 1)

    def levels(self) -> tuple[Ints, Floats]:
        """The codes of the levels present in each lane, and their sums; then empty padding."""
        known = np.isfinite(self.cells)
        is_new = known & np.insert(self.cells[:, 1:] > self.cells[:, :-1], 0, True, axis=1)
        ranks = (is_new.cumsum(axis=1) - 1).clip(0)
        codes = np.zeros((len(ranks), max(ranks.max() + 1, 2)), np.intp)
        codes[is_new.nonzero()[0], ranks[is_new]] = self.cells[is_new]
        return codes, self.sums(ranks, codes.shape[1])

    def heavy_enough(self, branch: Floats, known: Floats) -> Mask:
        """Whether branches reach `min_leaf`, once they have their share of the missing rows."""
        return branch / np.where(known, known, 1) * self.weight[:, None] >= self.min_leaf * (
            1 - NOISE
        )

    def costs(self, left: Floats, known: Floats, allowed: Mask) -> Floats:
        """Σ N·impurity over the two sides of every cut; infinite where it is not allowed."""
        right, weight = known - left, self.criterion.weight
        if self.min_leaf:
            lighter = np.minimum(weight(left), weight(right))
            allowed = allowed & self.heavy_enough(lighter, weight(known))
        return np.where(allowed, self.criterion.cost(left) + self.criterion.cost(right), np.inf)

    def cut_costs(self, apart: Mask | None = None) -> Floats:
        """The cost of cutting between every two neighbours that are `apart`, or that differ."""
        if apart is None:
            apart = self.cells[:, :-1] < self.cells[:, 1:]
        allowed, n_sums = apart & (self.cells[:, 1:] < np.inf), len(self.data.target.levels) or 3
        step = 4 * CELLS_AT_ONCE // (n_sums * len(self.cells)) + 1
        if step >= self.cells.shape[1]:
            running = self.running = self._running(slice(None), 0)
            return self.costs(running[:, :-1], running[:, -1:], allowed)
        costs, known, so_far = [], self.sums(), np.zeros(1)  # many classes would fill the memory
        for start in range(0, allowed.shape[1], step):
            span = slice(start, min(start + step, allowed.shape[1]))
            running = self._running(span, so_far.T)
            costs.append(self.costs(running, known, allowed[:, span]))
            so_far = running[:, -1]
        return np.hstack(costs)

    def cheapest(self, costs: Floats) -> tuple[Ints, Ints, Ints]:
        """The lanes that can be cut; and for every lane, its first best cut and how many tie."""
        lowest = costs.min(axis=1)
        tied = costs <= (lowest + NOISE * abs(self.impurity) * self.weight)[:, None]
        return np.isfinite(lowest).nonzero()[0], tied.argmax(axis=1), tied.sum(axis=1)

    def scores(self, groups: Floats, lanes: Ints) -> list[list[float]]:
        """For some lanes' splits, the fields of `Candidate` from `gain` to `known_share`."""
        groups = groups.T.take(lanes, axis=-1).T  # lanes innermost, so that short sums are quick
        return _scores(self.criterion, groups, self.weight[lanes], self.impurity[lanes])

    def _running(self, span: slice, start: Floats | float) -> Floats:
        """The sums of each row and those before it: (lanes, rows, sums)."""
        y, w = self.targets[:, span], self.weights[:, span]
        if self.data.is_regression:
            terms = np.array([w, w * y, w * y**2])
        else:
            terms = (y == np.arange(len(self.data.target.levels))[:, None, None]) * w
        terms[..., 0] += start
        return terms.cumsum(axis=-1, out=terms).transpose(1, 2, 0)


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
    owner = np.arange(len(buds)).repeat(each)
    nodes = np.array([(bud.node.weight, bud.node.impurity) for bud in buds]).T
    is_ordered = np.array([column.is_ordered for column in columns], bool)[position]
    found: list[Candidate | None] = [None] * len(position)
    for find, wanted in ((for_numbers, is_ordered), (for_levels, ~is_ordered)):
        for block in _blocks(wanted.nonzero()[0], batch.sizes[owner], len(buds[0].node.counts)):
            starts, sizes = batch.edges[owner[block]], batch.sizes[owner[block], None]
            along = np.arange(sizes.max())
            index = batch.index.take(starts[:, None] + along, mode="clip")
            cells = data.values.take(position[block, None] * len(data) + index)
            cells[along >= sizes] = np.nan
            lanes = _in_order(cells, starts, batch.targets, batch.weights)
            scan = Scan(data, method.criterion, method.min_leaf, *nodes[:, owner[block]], *lanes)
            places = block.tolist()
            for lane, candidate in find(scan, [columns[k] for k in position[block].tolist()]):
                found[places[lane]] = candidate
    return [list(filter(None, found[k * each : (k + 1) * each])) for k in range(len(buds))]


def scored(rows: Rows, split: Split, criterion: Criterion) -> Candidate | None:
    """The scores of one given split; None if it leaves all the known rows together."""
    groups = rows.groups(split)
    if np.count_nonzero(criterion.weight(groups)) < 2:
        return None
    scores = _scores(criterion, groups[None], rows.weight, criterion.impurity(rows.sums()))
    return Candidate(split, *(score for (score,) in scores))  # type: ignore[arg-type]


def thresholds(scan: Scan, columns: Sequence[Column]) -> Found:
    """The best threshold of each numeric column."""
    lanes, cuts, ties = scan.cheapest(scan.cut_costs())
    points = midpoints(scan.cells[lanes, cuts[lanes]], scan.cells[lanes, cuts[lanes] + 1])
    splits = map(Threshold, [columns[lane] for lane in lanes.tolist()], points.tolist())
    scores = scan.scores(scan.sides(cuts), lanes)
    return zip(lanes.tolist(), map(Candidate, splits, *scores, ties[lanes].tolist()), strict=True)


def threshold_curve(
    rows: Rows, column: Column, criterion: Criterion, min_leaf: float = 0
) -> tuple[Floats, Floats]:
    """Every threshold that is tried on one column, and the gain of each."""
    scan = Scan.of(rows, rows.values([column.position]), criterion, min_leaf)
    cells, costs = scan.cells[0], scan.cut_costs()[0]
    tried = np.isfinite(costs).nonzero()[0]
    gains = (criterion.cost(scan.sums()[0]) - costs[tried]) / rows.weight
    return midpoints(cells[tried], cells[tried + 1]), without_noise(gains, scan.impurity)


def midpoints(low: Floats, high: Floats) -> Floats:
    """Halfway between neighbours, as one would write it: 0.15, not 0.15000000000000002.

    >>> midpoints(np.array([0.1]), np.array([0.2])).item()
    0.15
    """
    halfway = low / 2 + high / 2
    places = 14 - np.floor(np.log10(abs(halfway).clip(1e-300)))  # for 15 digits in all
    scale = 10.0 ** places.clip(0, 22)  # the powers that a float holds exactly
    tidy = np.where(places <= 22, np.round(halfway * scale) / scale, halfway)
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
        lanes, cuts, ties = scan.cheapest(scan.costs(left, known, allowed))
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


def _scores(
    criterion: Criterion, groups: Floats, weight: Floats | float, impurity: Floats
) -> list[list[float]]:
    sizes = criterion.weight(groups)  # (splits, branches)
    rho = sizes.sum(axis=-1) / weight
    rho[rho > 1 - NOISE] = 1
    gain = without_noise(rho * criterion.gain(groups), scale=impurity)
    return [x.tolist() for x in (gain, criterion.remainder(groups), entropy(sizes), rho)]


def _in_order(cells: Floats, starts: Ints, targets: Floats, weights: Floats) -> list[Floats]:
    """A `Scan`'s last three fields. Each lane's targets and weights begin at its start."""
    cells = np.fmin(cells, np.inf)  # NaN becomes infinity, which sorts faster
    order = cells.argsort(axis=1)
    cells = cells.take(order + np.arange(0, cells.size, cells.shape[1])[:, None])
    order += starts[:, None]
    known_weights = weights.take(order, mode="clip") * (cells < np.inf)
    return [cells, targets.take(order, mode="clip"), known_weights]


def _blocks(lanes: Ints, sizes: Ints, n_sums: int) -> Iterator[Ints]:
    """Lanes of about one length, so that little of a block is padding."""
    if not len(lanes):
        return
    lanes = lanes[np.argsort(-sizes[lanes], kind="stable")]
    shortness, start = -sizes[lanes], 0
    while start < len(lanes):
        longest = -shortness[start]
        alike = max(shortness.searchsorted(-0.7 * longest, "right"), start + 12288 // longest)
        end = min(alike, start + max(1, CELLS_AT_ONCE // (max(longest, 16) * n_sums)))
        yield lanes[start:end]
        start = end
