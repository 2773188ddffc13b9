"""Score every cut of many sorted columns at once, by running totals."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from dtviz.core.criteria import Criterion
from dtviz.core.measures import NOISE, Floats, Ints, entropy, without_noise
from dtviz.core.rows import Rows, add_up
from dtviz.core.table import Dataset

CELLS_AT_ONCE = 3 * 2**14  # few enough to stay in the processor's cache

Mask = NDArray[np.bool_]


@dataclass(eq=False)
class Scan:
    """Each lane holds one column's cells at one node, in ascending order: (lanes, rows).

    Missing cells come last. They are NaN and weigh nothing, as does a short lane's padding.
    """

    data: Dataset
    criterion: Criterion
    min_leaf: float
    weight: Floats  # of each lane's node
    impurity: Floats
    cells: Floats
    targets: Floats
    weights: Floats
    terms: Floats | None = field(default=None, init=False)  # kept by `cut_savings`, if it is small

    @classmethod
    def of(cls, rows: Rows, cells: Floats, criterion: Criterion, min_leaf: float = 0) -> "Scan":
        """One node, with a lane for each row of `cells`."""
        node = [np.full(len(cells), x) for x in (rows.weight, criterion.impurity(rows.sums()))]
        lanes = in_order(cells, np.zeros((len(cells), 1), int), rows.targets, rows.weights)
        return cls(rows.data, criterion, min_leaf, *node, *lanes)

    def sums(self, group: np.ndarray | int = 0, n_groups: int = 1) -> Floats:
        """The sums of each group of each lane's rows: (lanes, groups, sums)."""
        lanes = len(self.cells)
        slots = np.broadcast_to(group + n_groups * np.arange(lanes)[:, None], self.cells.shape)
        sums = add_up(self.data, self.targets, self.weights, slots, lanes * n_groups)
        return sums.reshape(lanes, n_groups, -1)

    def sides(self, cuts: Ints) -> Floats:
        """The sums on the two sides of one cut in each lane."""
        lanes, rows = self.cells.shape
        if self.terms is None:
            return self.sums(np.arange(rows) > cuts[:, None], 2)
        starts = np.arange(0, lanes * rows, rows).repeat(2)
        starts[1::2] += np.minimum(cuts + 1, rows - 1)
        sums = np.add.reduceat(self.terms.reshape(-1, lanes * rows), starts, axis=1)
        return sums.T.reshape(lanes, 2, -1)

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
        share = branch / np.where(known, known, 1)
        return share * self.weight[:, None] >= self.min_leaf * (1 - NOISE)

    def savings(self, left: Floats, known: Floats, allowed: Mask) -> Floats:
        """What every cut takes from Σ N·impurity; −∞ where it is not allowed."""
        right, weight = known - left, self.criterion.weight
        if self.min_leaf:
            lighter = np.minimum(weight(left), weight(right))
            allowed = allowed & self.heavy_enough(lighter, weight(known))
        return np.where(allowed, self.criterion.saving(known, left, right), -np.inf)

    def cut_savings(self, apart: Mask | None = None) -> Floats:
        """The saving of a cut between every two neighbours that are `apart`, or that differ."""
        lanes, rows = self.cells.shape
        allowed = np.zeros((lanes, rows), bool)  # whole lanes are quicker to work on than parts
        allowed[:, :-1] = self.cells[:, :-1] < self.cells[:, 1:] if apart is None else apart
        step = 4 * CELLS_AT_ONCE // ((len(self.data.target.levels) or 3) * lanes) + 1
        if step >= rows:
            self.terms = self._terms(slice(None))
            running = self.terms[self.criterion.cut_sums].cumsum(axis=-1).transpose(1, 2, 0)
            return self.savings(running, running[:, -1:], allowed)[:, :-1]
        savings, known, so_far = [], self.sums(), np.zeros(1)  # many classes would fill the memory
        for start in range(0, rows - 1, step):
            span = slice(start, min(start + step, rows - 1))
            terms = self._terms(span)
            terms[..., 0] += so_far
            so_far = terms.cumsum(axis=-1, out=terms)[..., -1]
            savings.append(self.savings(terms.transpose(1, 2, 0), known, allowed[:, span]))
        return np.hstack(savings)

    def best(self, savings: Floats) -> tuple[Ints, Ints, Ints]:
        """The lanes that can be cut; and for every lane, its first best cut and how many tie."""
        most = savings.max(axis=1)
        tied = savings >= (most - NOISE * abs(self.impurity) * self.weight)[:, None]
        return np.isfinite(most).nonzero()[0], tied.argmax(axis=1), tied.sum(axis=1)

    def scores(self, groups: Floats, lanes: Ints) -> list[list[float]]:
        """`scores_of` some lanes' splits."""
        groups = groups.T.take(lanes, axis=-1).T  # lanes innermost, so that short sums are quick
        return scores_of(self.criterion, groups, self.weight[lanes], self.impurity[lanes])

    def _terms(self, span: slice) -> Floats:
        """What each row adds to the sums: (sums, lanes, rows)."""
        y, w = self.targets[:, span], self.weights[:, span]
        if self.data.is_regression:
            return np.array([w, wy := w * y, wy * y])
        return (y == np.arange(len(self.data.target.levels))[:, None, None]) * w


def scores_of(
    criterion: Criterion, groups: Floats, weight: Floats | float, impurity: Floats
) -> list[list[float]]:
    """For each split, the fields of `Candidate` from `gain` to `known_share`."""
    sizes = criterion.weight(groups)  # (splits, branches)
    rho = sizes.sum(axis=-1) / weight
    rho[rho > 1 - NOISE] = 1
    gain = without_noise(rho * criterion.gain(groups), scale=impurity)
    return [x.tolist() for x in (gain, criterion.remainder(groups), entropy(sizes), rho)]


def in_order(cells: Floats, starts: Ints, targets: Floats, weights: Floats) -> list[Floats]:
    """A `Scan`'s last three fields. Each lane's targets and weights begin at its start."""
    order = np.fmin(cells, np.inf).argsort(axis=1)  # infinity sorts faster than NaN
    cells = cells.take(order + np.arange(0, cells.size, cells.shape[1])[:, None])
    order += starts
    weights = weights.take(order, mode="clip")
    weights[np.isnan(cells)] = 0
    return [cells, targets.take(order, mode="clip"), weights]
