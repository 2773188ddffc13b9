"""CART with one further candidate: the best line, or plane, that a search of directions finds.

No quick method is sure to find the best line. This one starts from a least-squares fit and turns
it towards one column at a time while that helps. It works on standardised columns, so that units
cannot matter, and only the finished test is written in the table's own units.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from dtviz.core.measures import NOISE, Floats, Ints
from dtviz.core.methods import CART, Method, binary
from dtviz.core.node import Candidate
from dtviz.core.rows import Rows
from dtviz.core.scan import Scan
from dtviz.core.search import scored
from dtviz.core.table import Column
from dtviz.core.tree import Bud
from dtviz.models.oblique.linear import shortest

MOST_COLUMNS = 20
"""Of more numeric columns than this, those that gain most alone are combined."""

MOST_ROWS = 1000
"""A larger node finds its direction on a fixed sample, and its threshold on all its rows."""

_SWEEPS = (np.pi, np.pi / 6, np.pi / 36)  # how far the line is turned: coarse, then fine
_APART = 1e-5  # sums that are closer than this differ only by rounding
_ROOM = 1e-6  # the worth of a wide gap, which only settles ties


def oblique_candidates(buds: Sequence[Bud], positions: Ints | None = None) -> list[list[Candidate]]:
    """CART's candidates and, last, a linear test if it beats every one of its columns alone."""
    return list(map(_with_linear, buds, binary(buds, positions)))


def _with_linear(bud: Bud, singles: list[Candidate]) -> list[Candidate]:
    node = bud.node
    numeric = [c for c in singles if c.split.columns[0].kind == "number"]
    numeric.sort(key=lambda candidate: -round(candidate.gain / (node.impurity or 1), 9))
    if len(numeric) < 2 or numeric[0].gain >= node.impurity - node.noise:
        return singles
    with np.errstate(all="ignore"):  # a sum that overflows is never chosen
        linear = _linear(bud, [c.split.columns[0] for c in numeric[:MOST_COLUMNS]])
    is_better = linear and linear.gain > numeric[0].gain + node.noise
    return [*singles, linear] if linear and is_better else singles


def _linear(bud: Bud, columns: Sequence[Column]) -> Candidate | None:
    """The best test found on some columns, which come best first."""
    rows, method = bud.rows, bud.tree.method
    cells, units = _standardised(rows.values([column.position for column in columns]))
    whole = _Search(rows, method, cells)
    direction = whole.sample().direction()
    if np.count_nonzero(direction) < 2 or (above := whole.sides(direction)) is None:
        return None
    terms = sorted(direction.nonzero()[0].tolist(), key=lambda k: columns[k].position)
    sign = np.sign(direction[terms[0]])  # so that the formula does not begin with a minus
    weights = {columns[k]: float(sign * direction[k] / units[k]) for k in terms}
    known = rows.known(list(weights))
    split = shortest(weights, rows.data.values, rows.index[known], above[known] == (sign > 0))
    return scored(rows, split, method.criterion) if split else None


def _standardised(values: Floats) -> tuple[Floats, Floats]:
    """Each column's distances from its median, in units of the typical one; and those units."""
    offsets = values - np.array([np.median(v[~np.isnan(v)]) for v in values])[:, None]
    units = np.array([np.median(away[away > 0]) for away in abs(offsets)])
    return offsets / units[:, None], units


@dataclass(frozen=True, eq=False)
class _Search:
    """A direction is a weight for each column, with length 1. A weight of 0 drops its column."""

    rows: Rows
    method: Method
    cells: Floats  # (columns, rows), standardised

    def sample(self) -> "_Search":
        rows = self.rows
        if len(rows) <= MOST_ROWS:
            return self
        some = np.sort(np.random.default_rng(0).permutation(len(rows))[:MOST_ROWS])
        few = Rows(rows.data, rows.index[some], rows.weights[some])
        method = replace(self.method, min_leaf=self.method.min_leaf * few.weight / rows.weight)
        return _Search(few, method, self.cells[:, some]) if np.ptp(few.y) else self

    def direction(self) -> Floats:
        """Climb from the best start, in ever finer turns."""
        direction, worth = self._best(self._starts())
        for sweep in _SWEEPS:
            for _ in range(2 * len(self.cells)):
                before = worth
                direction, worth = self._best(np.vstack([direction, self._turns(direction, sweep)]))
                if not worth > before + _ROOM or len(self.cells) == 2:
                    break
        return direction

    def sides(self, direction: Floats) -> np.ndarray | None:
        """Which rows lie above the best threshold in a direction; None if it has none."""
        sums = self._sums(direction[None])
        ranked, worth = self._cuts(sums)
        return sums[0] > ranked[0, _first_best(worth[0])] if np.isfinite(worth.max()) else None

    def _starts(self) -> Floats:
        """The best column; and least-squares fits, cut down to their 2, 3, … largest terms."""
        rows, size = self.rows, len(self.cells)
        x = np.nan_to_num(self.cells).clip(-6, 6)  # an outlier must not steer the fit
        x -= (x @ rows.weights / rows.weight)[:, None]
        if rows.data.is_regression:
            targets = rows.weights * rows.targets[None]
        else:
            commonest = np.argsort(-rows.sums(), kind="stable")[:4]
            targets = rows.weights * (rows.y == commonest[:, None])
        spread = (x * rows.weights) @ x.T + 1e-4 * rows.weight * np.eye(size)
        fits = np.linalg.solve(spread, x @ targets.T).T
        fits = np.nan_to_num(fits / abs(fits).max(axis=1, keepdims=True)).round(6)
        ranks = np.argsort(-abs(fits), axis=1, kind="stable").argsort(axis=1)
        return np.vstack([np.eye(size)[0], *(fits * (ranks < n) for n in range(2, size + 1))])

    def _turns(self, direction: Floats, sweep: float) -> Floats:
        """The direction with each column in turn dropped, or given more or less of a say."""
        size = len(direction)
        n = max(8, 2 * (48 // size)) if size > 2 else 60
        others = direction * (1 - np.eye(size))  # (columns, columns)
        lengths = np.linalg.norm(others, axis=1)
        steps = sweep * ((np.arange(n) + 0.5) / n - 0.5)
        angles = (np.arctan2(direction, lengths)[:, None] + steps)[..., None]
        rest = (others / lengths[:, None])[:, None]
        turned = np.cos(angles) * rest + np.sin(angles) * np.eye(size)[:, None]
        distinct = turned[lengths > 0][: 1 if size == 2 else size]  # a plane has one way to turn
        return np.vstack([others, *distinct])

    def _best(self, directions: Floats) -> tuple[Floats, float]:
        """The direction that is worth most. Each term after the second must pay for itself."""
        directions = np.where(abs(directions) > _APART, directions, 0)
        directions = directions[directions.any(axis=1)]
        directions /= np.linalg.norm(directions, axis=1, keepdims=True)
        price = max(0.01, 2 / len(self.rows))
        extra_terms = (np.count_nonzero(directions, axis=1) - 2).clip(0)
        worth = self._cuts(self._sums(directions))[1].max(axis=1) - price * extra_terms
        best = _first_best(worth)
        return directions[best], float(worth[best])

    def _sums(self, directions: Floats) -> Floats:
        """(directions, rows); NaN where a row lacks a column that the direction uses."""
        missing = ~np.isfinite(self.cells)
        sums = directions @ np.where(missing, 0, self.cells)
        return np.where(abs(directions) @ missing > 0, np.nan, sums) if missing.any() else sums

    def _cuts(self, sums: Floats) -> tuple[Floats, Floats]:
        """The sums in order, and the share of the impurity that each cut between them removes."""
        scan = Scan.of(self.rows, sums, self.method.criterion, self.method.min_leaf)
        ranked, gaps = scan.cells, np.diff(scan.cells, axis=1)
        saved = scan.cut_savings(gaps > _APART)
        worth = saved / (scan.impurity * scan.weight)[:, None] + _ROOM * gaps / (1 + gaps)
        return ranked, np.where(np.isfinite(worth), worth, -np.inf)


def _first_best(worth: Floats) -> int:
    return int((worth >= worth.max() - NOISE).argmax())


OBLIQUE = replace(
    CART, name="oblique", candidates=oblique_candidates, words={"title": "oblique.method"}
)
