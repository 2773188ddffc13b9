"""A model's answer at every point of a plane; for a forest, its trees' regions averaged."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import replace
from io import BytesIO

import numpy as np

from dtviz.core.measures import Floats
from dtviz.core.node import majority
from dtviz.core.table import Column, Dataset
from dtviz.core.tree import Tree
from dtviz.views.canvas.palette import COLOURS, looks
from dtviz.views.canvas.shapes import Rendered, Shape
from dtviz.views.plots.plane import Plane
from dtviz.views.web.markup import tag

ACROSS, UP = 128, 88  # the cells of the grid


class Grid:
    """A plane's cells as rows, from the top left. The other columns stay at the `held` codes."""

    def __init__(self, plane: Plane, data: Dataset, held: Mapping[Column, float]) -> None:
        self.plane, self.data = plane, data
        (left, right), (bottom, top) = plane.limits
        self.xs = _middles(left, right, ACROSS)
        ys = _middles(top, bottom, UP if plane.y else 1)
        values = np.zeros((len(self.data.columns), len(ys), ACROSS))
        for column, code in held.items():
            values[column.position] = code
        values[plane.x.position] = self.xs
        if plane.y:
            values[plane.y.position] = ys[:, None]
        unknown = np.full(values[0].size, np.nan)
        self.cells = replace(self.data, values=values.reshape(len(values), -1), y=unknown)

    def painted(self, outputs: Floats) -> Shape:
        """The winner's colour, paler as its lead shrinks; for numbers, the plane's scale."""
        from matplotlib.colors import to_rgba_array

        if not self.data.is_regression:
            colours = to_rgba_array([look.colour for look in looks(self.data.target.levels)])
            second, first = np.sort(np.c_[np.zeros(len(outputs)), outputs])[:, -2:].T
            return self._image(colours[majority(outputs), :3], 0.03 + 0.37 * (first - second))
        if self.plane.scale is None:
            return self.plane.chart.line(self.xs, outputs[:, 0], stroke=COLOURS[4])
        return self._image(self.plane.scale.rgb(outputs[:, 0]) / 255, np.full(len(outputs), 0.4))

    def _image(self, colours: Floats, opacity: Floats) -> Shape:
        from matplotlib.image import imsave

        pixels, file = np.c_[colours, opacity].round(2), BytesIO()
        imsave(file, pixels.reshape(-1, ACROSS, 4), format="png", origin="upper")
        (left, right), (bottom, top) = self.plane.limits
        (x0, y0), (x1, y1) = self.plane.chart.at(left, top), self.plane.chart.at(right, bottom)
        box = {"x": x0, "y": y0, "width": x1 - x0, "height": y1 - y0}
        source = "data:image/png;base64," + b64encode(file.getvalue()).decode()
        return Rendered(tag("image", href=source, **box, preserveAspectRatio="none"))


class Shading(Grid):
    """A forest on a grid. Trees are only asked when they are needed."""

    def __init__(self, plane: Plane, trees: Sequence[Tree], held: Mapping[Column, float]) -> None:
        super().__init__(plane, trees[0].data, held)
        self.trees = trees
        self._totals = {0: np.zeros((len(self.cells), len(trees[0].root.value)))}

    def mean(self, n: int) -> Floats:
        """The mean output of the first n trees in each cell."""
        done = max(k for k in self._totals if k <= n)
        outputs = (tree.outputs(self.cells) for tree in self.trees[done:n])
        self._totals[n] = sum(outputs, self._totals[done])
        return self._totals[n] / n

    def shape(self, n: int) -> Shape:
        return self.painted(self.mean(n))


def _middles(start: float, end: float, n: int) -> Floats:
    return start + (end - start) * (np.arange(n) + 0.5) / n
