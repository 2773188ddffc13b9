"""How scikit-learn asks and scores its questions, so that an imported tree's records are true.

It rounds every value to 32 bits, and sends the rows that lack a value down one branch, whole.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from dtviz.measures import Floats, Ints
from dtviz.text import say
from dtviz.trees.columns import Column, written
from dtviz.trees.criteria import CRITERIA
from dtviz.trees.methods import Method, largest_gain
from dtviz.trees.recipe import Recipe
from dtviz.trees.rows import Rows
from dtviz.trees.scan import Candidate, Cuts, Scan
from dtviz.trees.splits import LOST, ColumnSplit, Subsets, Threshold, midpoint

SMALLEST_GAP = np.float32(1e-7)
"""scikit-learn does not cut between values that are closer than this."""


def single(values: Floats | float) -> Floats:
    """Values rounded to 32 bits."""
    with np.errstate(over="ignore"):
        return np.asarray(values).astype(np.float32).astype(float)


@dataclass(frozen=True, eq=False, kw_only=True)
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


@dataclass(frozen=True, eq=False)
class Rounded(WholeRow, Threshold):
    """A threshold on rounded values."""

    neighbours: tuple[float, float]  # the node's nearest values, below and above

    def project(self, values: Floats, index: Ints) -> Floats:
        return single(super().project(values, index))

    @property
    def is_halfway(self) -> bool:
        return self.threshold == self.neighbours[0] / 2 + self.neighbours[1] / 2

    @cached_property
    def shown(self) -> float:
        """The threshold without the rounding's debris: 2.45 for 2.449999988."""
        ends = self.neighbours if self.is_halfway else (self.threshold, self.threshold)
        low, high = (float(str(np.float32(end))) for end in ends)
        return midpoint(low, high)

    def answer(self, branch: int) -> str:
        """Rounding may carry the shown value itself over the threshold; the sign then says so."""
        signs = "<≥" if single(self.shown) > self.threshold else "≤>"
        return self.or_missing(f"{signs[branch]} {written(self.shown)}", branch)


@dataclass(frozen=True, eq=False)
class Grouped(WholeRow, Subsets):
    """Two sets of levels, for a column in `categorical_features`."""

    def answer(self, branch: int) -> str:
        return self.or_missing(super().answer(branch), branch)

    def condition(self, branch: int) -> str:
        return self.or_missing(Subsets(self.column, self.sides).condition(branch), branch)


@dataclass(frozen=True, eq=False)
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


@dataclass(frozen=True, eq=False)
class WholeRowScan(Scan):
    """A search in which the missing rows join the side where they do most good."""

    min_rows: int = 1

    def sorted_cuts(self, values: Floats) -> tuple[Floats, Cuts]:
        ranked, known = super().sorted_cuts(values)
        narrow = ranked.astype(np.float32)
        apart = narrow[:, 1:] > narrow[:, :-1] + SMALLEST_GAP
        total = np.broadcast_to(self.terms.sum(axis=1), known.known.shape)
        below, lost = np.arange(1, len(self.rows)), np.isnan(ranked).sum(axis=1, keepdims=True)
        right = Cuts(known.left, total, apart & self._enough(below))
        if not lost.any():
            return ranked, right
        joined = (known.left + (total - known.known)[:, None]) * apart[..., None]
        left = Cuts(joined, total, apart & self._enough(below + lost) & (lost > 0))
        better = self.costs(left) < self.costs(right)
        sums = np.where(better[..., None], left.left, right.left)
        return ranked, Cuts(sums, total, better | right.allowed)

    def permitted(self, split: ColumnSplit) -> Candidate | None:
        """The scores of a split, if both of its branches are large enough."""
        right = self.rows.route(split) == 1
        lighter = min(self.rows.weights[right].sum(), self.rows.weights[~right].sum())
        large = self._enough(right.sum()) and self.heavy_enough(lighter, np.array(self.rows.weight))
        return self.candidate(split) if large else None

    def _enough(self, on_one_side: Any) -> Any:
        return np.minimum(on_one_side, len(self.rows) - on_one_side) >= self.min_rows


def whole_row_candidates(scan: Scan, columns: Sequence[Column]) -> list[Candidate]:
    """Each column's best question: a cut in two, or whether the value is there at all."""
    assert isinstance(scan, WholeRowScan)
    best = {candidate.split.columns[0]: candidate for candidate in _cuts(scan, columns)}
    for block, values in scan.blocks(columns):
        for column, cells in zip(block, values, strict=True):
            presence = scan.permitted(Presence(column)) if np.isnan(cells).any() else None
            if presence and (column not in best or presence.gain > best[column].gain + scan.noise):
                best[column] = presence
    return [best[column] for column in columns if column in best]


def _cuts(scan: WholeRowScan, columns: Sequence[Column]) -> Iterator[Candidate]:
    for block, values in scan.blocks(columns):
        keys = [
            cells if column.is_ordered else _level_ranks(cells, scan.rows)
            for column, cells in zip(block, values, strict=True)
        ]
        ranked, cuts = scan.sorted_cuts(np.array(keys))
        for place, cut, (gain, remainder, iv, rho), ties in scan.best_cuts(cuts):
            low, high = single(ranked[place, cut : cut + 2]).tolist()
            larger = int(2 * (cut + 1) <= len(scan.rows))
            column, cells, key = block[place], values[place], keys[place]
            split: WholeRow
            if column.is_ordered:
                split = Rounded(column, low / 2 + high / 2, (low, high), missing_branch=larger)
            else:
                left, right = (np.unique(cells[at]).astype(int) for at in (key <= low, key > low))
                split = Grouped(column, (left, right), missing_branch=larger)
            if np.isnan(ranked[place, -1]):
                sides = [replace(split, missing_branch=side, saw_missing=True) for side in (1, 0)]
                split = max(sides, key=lambda side: getattr(scan.permitted(side), "gain", -1))
            yield Candidate(split, gain, remainder, iv, rho, ties)


def _level_ranks(cells: Floats, rows: Rows) -> Floats:
    """Each row's place when the levels are lined up by their mean target, to be cut as numbers."""
    known, ranks = ~np.isnan(cells), cells.copy()
    _, levels = np.unique(cells[known], return_inverse=True)
    weights = rows.weights[known]
    means = np.bincount(levels, weights * rows.y[known]) / np.bincount(levels, weights)
    ranks[known] = means.argsort(kind="stable").argsort()[levels]
    return ranks


SCIKIT_LEARN = Method("scikit-learn", tuple(CRITERIA.values()), whole_row_candidates, largest_gain)


@dataclass(frozen=True, eq=False)
class Imported(Recipe):
    """The recipe of a scikit-learn tree. `min_leaf` is a weight, and `min_rows` a count."""

    min_rows: int = 1
    draws: bool = False  # it tried only some columns or thresholds, drawn at random

    def scan(self, rows: Rows) -> WholeRowScan:
        return WholeRowScan(**vars(super().scan(rows)), min_rows=self.min_rows)
