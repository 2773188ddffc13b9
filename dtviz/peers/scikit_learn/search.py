"""How scikit-learn asks and scores its questions, so that an imported tree's records are true.

It rounds every value to 32 bits, and sends the rows that lack a value down one branch, whole.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from dtviz.core.measures import NOISE, Floats, Ints, without_noise
from dtviz.core.node import Candidate
from dtviz.core.rows import Rows
from dtviz.core.scan import CELLS_AT_ONCE, Scan
from dtviz.core.search import Found, midpoints, scored
from dtviz.core.splits import LOST, ColumnSplit, Subsets, Threshold
from dtviz.core.table import Column
from dtviz.core.tree import Bud
from dtviz.peers.scikit_learn.dummies import Dummy
from dtviz.text import say
from dtviz.text.cells import written

SMALLEST_GAP = np.float32(1e-7)
"""scikit-learn does not cut between values that are closer than this."""


def in_32_bits(values: Floats | float) -> Floats:
    with np.errstate(over="ignore"):
        return np.asarray(values).astype(np.float32).astype(float)


@dataclass(eq=False, kw_only=True)
class WholeRow(ColumnSplit):
    """A split with a branch of its choice for the rows that lack a value."""

    missing_branch: int
    saw_missing: bool = False  # only then does the branch's label mention them

    places_missing = True

    def route(self, values: Floats, index: Ints) -> Ints:
        branches = super().route(values, index)  # type: ignore[safe-super]
        return np.where(branches == LOST, self.missing_branch, branches)

    def or_missing(self, text: str, branch: int) -> str:
        mention = self.saw_missing and branch == self.missing_branch
        return say("imported.or_missing", answer=text) if mention else text

    def details(self) -> dict[str, Any]:
        return super().details() | {"missing": self.labels[self.missing_branch]}


@dataclass(eq=False)
class Rounded(WholeRow, Threshold):
    """A threshold on rounded values."""

    neighbours: tuple[float, float]  # the node's nearest values, below and above

    def project(self, values: Floats, index: Ints) -> Floats:
        return in_32_bits(super().project(values, index))

    @property
    def is_halfway(self) -> bool:
        return self.threshold == self.neighbours[0] / 2 + self.neighbours[1] / 2

    @cached_property
    def shown(self) -> float:
        """The threshold without the rounding's debris: 2.45 for 2.449999988."""
        ends = self.neighbours if self.is_halfway else (self.threshold, self.threshold)
        low, high = (float(str(np.float32(end))) for end in ends)
        return float(midpoints(np.array(low), np.array(high)))

    @property
    def subject(self) -> str:
        return self.column.says(True) if isinstance(self.column, Dummy) else super().subject

    def condition(self, branch: int) -> str:
        if isinstance(self.column, Dummy):
            return self.column.says(bool(branch))
        return super().condition(branch)

    def answer(self, branch: int) -> str:
        """Rounding may carry the shown value itself over the threshold; the sign then says so."""
        if isinstance(self.column, Dummy):
            return say("imported.it_is" if branch else "imported.it_is_not")
        signs = "<≥" if in_32_bits(self.shown) > self.threshold else "≤>"
        return self.or_missing(f"{signs[branch]} {written(self.shown)}", branch)


@dataclass(eq=False)
class Grouped(WholeRow, Subsets):
    """Two sets of levels, for a column in `categorical_features`."""

    def answer(self, branch: int) -> str:
        return self.or_missing(super().answer(branch), branch)

    def condition(self, branch: int) -> str:
        return self.or_missing(Subsets(self.column, self.sides).condition(branch), branch)


@dataclass(eq=False)
class Presence(ColumnSplit):
    """Is the value known, or missing? scikit-learn writes this as an infinite threshold."""

    places_missing = True

    @property
    def labels(self) -> tuple[str, ...]:
        return ("known", "missing")

    def route(self, values: Floats, index: Ints) -> Ints:
        return np.isnan(values[self.column.position].take(index)).astype(np.intp)

    def answer(self, branch: int) -> str:
        return say("imported.missing" if branch else "imported.known")

    def condition(self, branch: int) -> str:
        return say("imported.is_missing" if branch else "imported.is_known", column=self.subject)


@dataclass(frozen=True)
class WholeRowSearch:
    """The missing rows join the side where they do most good. `min_rows` is no weight."""

    min_rows: int = 1

    def __call__(self, buds: Sequence[Bud]) -> list[list[Candidate]]:
        return [list(self._candidates(bud)) for bud in buds]

    def thresholds(self, bud: Bud, column: Column) -> tuple[Floats, Floats]:
        right, _, savings = self._savings(bud, bud.rows.values([column.position]))
        most, cells = savings.max(axis=0)[0], right.cells[0]
        tried = np.isfinite(most).nonzero()[0]
        gains = without_noise(most[tried] / right.weight, right.impurity)
        return midpoints(cells[tried], cells[tried + 1]), gains

    def _candidates(self, bud: Bud) -> Iterator[Candidate]:
        """Each column's best question: a cut in two, or whether the value is there at all."""
        rows, width = bud.rows, max(1, CELLS_AT_ONCE // len(bud.rows))
        for start in range(0, len(rows.data.columns), width):
            block = rows.data.columns[start : start + width]
            values = rows.values([column.position for column in block])
            cuts = dict(self._cuts(bud, block, values))
            for lane, column in enumerate(block):
                best, presence = cuts.get(lane), self._presence(bud, column, np.isnan(values[lane]))
                if presence and (not best or presence.gain > best.gain + bud.node.noise):
                    best = presence
                yield from [best] if best else []

    def _presence(self, bud: Bud, column: Column, lost: np.ndarray) -> Candidate | None:
        rows, method = bud.rows, bud.tree.method
        if not self._enough(lost.sum(), len(rows)):
            return None
        lighter = min(rows.weights[lost].sum(), rows.weights[~lost].sum())
        is_heavy = lighter >= method.min_leaf * (1 - NOISE)
        return scored(rows, Presence(column), method.criterion) if is_heavy else None

    def _cuts(self, bud: Bud, columns: Sequence[Column], values: Floats) -> Found:
        pairs = zip(columns, values, strict=True)
        keys = np.array([x if c.is_ordered else _level_ranks(x, bud.rows) for c, x in pairs])
        right, left, savings = self._savings(bud, keys)
        lanes, cuts, ties = right.best(savings.max(axis=0))
        lost, every = np.isnan(keys).sum(axis=1), np.arange(len(keys))
        goes_left = savings[1, every, cuts] > savings[0, every, cuts]
        groups = np.where(goes_left[:, None, None], left.sides(cuts + lost), right.sides(cuts))
        for k, gain, rest, iv, rho in zip(
            lanes.tolist(), *right.scores(groups, lanes), strict=True
        ):
            low, high = in_32_bits(right.cells[k, cuts[k] : cuts[k] + 2]).tolist()
            side = not goes_left[k] if lost[k] else 2 * (cuts[k] + 1) <= len(bud.rows)  # the larger
            missing: dict[str, Any] = {"missing_branch": int(side), "saw_missing": bool(lost[k])}
            split: WholeRow
            if columns[k].is_ordered:
                split = Rounded(columns[k], low / 2 + high / 2, (low, high), **missing)
            else:
                a, b = (
                    np.unique(values[k, at]).astype(int) for at in (keys[k] <= low, keys[k] > low)
                )
                split = Grouped(columns[k], (a, b), **missing)
            yield k, Candidate(split, gain, rest, iv, rho, int(ties[k]))

    def _savings(self, bud: Bud, keys: Floats) -> tuple[Scan, Scan, Floats]:
        """Scans with the missing rows last and first, and each cut's saving in the two."""
        method, n, beyond = bud.tree.method, len(bud.rows), np.finfo(float).max
        lost, below = np.isnan(keys).sum(axis=1, keepdims=True), np.arange(1, n)
        right, left = (
            Scan.of(bud.rows, np.nan_to_num(keys, nan=end), method.criterion, method.min_leaf)
            for end in (beyond, -beyond)
        )
        narrow = in_32_bits(right.cells).astype(np.float32)
        apart = (narrow[:, 1:] > narrow[:, :-1] + SMALLEST_GAP) & (below < n - lost)
        savings = np.full((2, *apart.shape), -np.inf)
        savings[0] = right.cut_savings(apart & self._enough(below, n))
        if lost.any():
            shifted = np.take_along_axis(left.cut_savings(), (below + lost - 1).clip(0, n - 2), 1)
            savings[1] = np.where(
                apart & self._enough(below + lost, n) & (lost > 0), shifted, -np.inf
            )
        return right, left, savings

    def _enough(self, on_one_side: Any, n: int) -> Any:
        return np.minimum(on_one_side, n - on_one_side) >= self.min_rows


def _level_ranks(cells: Floats, rows: Rows) -> Floats:
    """Each row's place when the levels are lined up by their mean target, to be cut as numbers."""
    known, ranks = ~np.isnan(cells), cells.copy()
    _, levels = np.unique(cells[known], return_inverse=True)
    weights = rows.weights[known]
    means = np.bincount(levels, weights * rows.y[known]) / np.bincount(levels, weights)
    ranks[known] = means.argsort(kind="stable").argsort()[levels]
    return ranks
