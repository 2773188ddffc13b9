"""The small plot inside a numeric split's node: its rows along the axis that it cuts."""

from collections.abc import Sequence

import numpy as np

from dtviz.core.measures import Floats
from dtviz.core.rows import Rows
from dtviz.core.splits import Boundary
from dtviz.views.canvas.marks import row_mark
from dtviz.views.canvas.palette import COLOURS, INK, LINE, Look
from dtviz.views.canvas.shapes import Dots, Drawing, Line, Shape

WIDTH = 108
BINS = 18
MOST_DOTS = 80

_MARK_PITCH = 8


class Spread:
    """A node's known rows, placed from 0 to WIDTH along what its split measures."""

    def __init__(self, rows: Rows, split: Boundary) -> None:
        along = split.project(rows.data.values, rows.index)
        known = ~np.isnan(along)
        along, self.y, self.weights = along[known], rows.y[known], rows.weights[known]
        self.places = rows.index[known].tolist()
        low, high = along.min(initial=split.threshold), along.max(initial=split.threshold)
        scale = (WIDTH - 8) / (high / 2 - low / 2 or 1)  # halved, so that no difference overflows
        self.x = 4 + (along / 2 - low / 2) * scale
        self.cut = float(4 + (split.threshold / 2 - low / 2) * scale)
        self.above = along > split.threshold

    def histogram(self, looks: Sequence[Look], order: Sequence[int], height: int = 24) -> Drawing:
        """The classes stacked in bins, none of which straddles the threshold."""
        bins, edges = self._bins(WIDTH / BINS)
        layers = [np.bincount(bins, self.weights * (self.y == k), len(edges) - 1) for k in order]
        tops = np.cumsum(layers, axis=0)
        tops = height - tops * (height - 4) / (tops.max() or 1)
        xs, shapes = np.repeat(edges.clip(0, WIDTH), 2)[1:-1].tolist(), []
        for k, layer, top in reversed(list(zip(order, layers, tops, strict=True))):
            if layer.any():  # painted from the top of the stack down, each over the last
                steps = list(zip(xs, np.repeat(top, 2).tolist(), strict=True))
                outline = [(xs[0], height), *steps, (xs[-1], height)]
                shapes.append(Line(outline, closed=True, fill=looks[k].colour))
        return self._framed(shapes, height)

    def dots(self, looks: Sequence[Look]) -> Drawing:
        """A mark for each row, piled up where rows are close."""
        bins, edges = self._bins(_MARK_PITCH)
        tallest = np.bincount(bins).max(initial=1)
        rise = min(_MARK_PITCH, 24 / max(tallest - 1, 1))
        height, piled, shapes = 12 + rise * (tallest - 1), np.zeros(len(edges)), list[Shape]()
        for k in np.argsort([looks[int(y)].rank for y in self.y], kind="stable"):
            x, y = edges[bins[k]] + _MARK_PITCH / 2, height - 5 - rise * piled[bins[k]]
            look = looks[int(self.y[k])]
            shapes.append(row_mark(self.places[k], look, x, y, 3.5, self.weights[k]))
            piled[bins[k]] += 1
        return self._framed(shapes, height)

    def scatter(self, height: int = 42) -> Drawing:
        """The target against the axis, with each side's mean."""
        low, high = (self.y.min(), self.y.max()) if len(self.y) else (0, 0)

        def level(y: Floats | float) -> Floats:
            return np.asarray(height - 4 - (y - low) * (height - 7) / (high - low or 1))

        some = slice(None, None, 1 + len(self.x) // MOST_DOTS)
        dots = list(zip(self.x[some].tolist(), level(self.y[some]).tolist(), strict=True))
        shapes: list[Shape] = [
            Dots(dots, 2.5 if len(dots) <= 20 else 1.5, fill=COLOURS[0], opacity=0.7)
        ]
        for side, ends in ((~self.above, (0, self.cut)), (self.above, (self.cut, WIDTH))):
            if side.any():
                mean = float(level(np.average(self.y[side], weights=self.weights[side])))
                shapes.append(Line([(x, mean) for x in ends], stroke=COLOURS[4], thickness=2))
        return self._framed(shapes, height)

    def _bins(self, width: float) -> tuple[np.ndarray, Floats]:
        """Each row's bin, and the bins' edges, counted outwards from the threshold."""
        away = np.maximum(np.ceil(abs(self.x - self.cut) / width), 1).astype(int)
        bins = np.where(self.above, away - 1, -away)
        first, last = bins.min(initial=0), bins.max(initial=0)
        return bins - first, self.cut + width * np.arange(first, last + 2, dtype=float)

    def _framed(self, shapes: Sequence[Shape], height: float) -> Drawing:
        axis = Line([(0, height), (WIDTH, height)], stroke=LINE)
        threshold = Line([(self.cut, 0), (self.cut, height + 2)], stroke=INK, thickness=1.3)
        return Drawing(WIDTH, height + 2, [axis, *shapes, threshold])
