"""A numeric target against one column: the rows, the levels that predict them, and the misses."""

from typing import Any

import numpy as np

from dtviz.core.node import Node
from dtviz.core.rows import Rows
from dtviz.core.tree import Tree
from dtviz.views.canvas.palette import COLOURS, SOFT
from dtviz.views.canvas.shapes import Line, Shape
from dtviz.views.plots.plane import Plane
from dtviz.views.plots.regions import regions

FITTED = COLOURS[4]


class Fit:
    """The rows' first column runs across. What a slider moves is drawn over `chart`."""

    def __init__(self, rows: Rows, size: tuple[int, int]) -> None:
        self.column = rows.data.columns[0]
        self.plane = Plane(rows, self.column, size=size)
        self.chart = self.plane.chart
        self.left, self.right = self.chart.x_limits

    def level(self, low: float, high: float, height: float, **paint: Any) -> Line:
        """One prediction, for every value from `low` to `high`."""
        style = {"stroke": FITTED, "thickness": 3} | paint
        return self.chart.line([low, high], [height, height], **style)

    def misses(self, rows: Rows, height: float) -> list[Shape]:
        """An upright from each row to its prediction."""
        pairs = zip(rows.values([self.column.position])[0], rows.y, strict=True)
        return [self.chart.line([x, x], [y, height], stroke=SOFT, thickness=1.5) for x, y in pairs]

    def spans(self, tree: Tree) -> list[tuple[float, float, Node]]:
        """From left to right, each leaf with the stretch of the axis that it answers for."""
        frame = [(self.left, 0.0), (self.right, 0.0), (self.right, 1.0), (self.left, 1.0)]
        found = regions(tree, (tree.data.columns[0], None), frame, {})
        spans = [(min(patch)[0], max(patch)[0], node) for node, patch in found if node.is_leaf]
        return sorted(spans, key=lambda span: span[0])

    def curve(self, tree: Tree, **paint: Any) -> Line:
        """The tree's predictions, as one stepped line."""
        spans = self.spans(tree)
        xs = [x for low, high, _ in spans for x in (low, high)]
        ys = np.repeat([tree.answer(node) for *_, node in spans], 2)
        return self.chart.line(xs, ys, **({"stroke": FITTED, "thickness": 2.5} | paint))
