"""A whole tree at a glance, however large: a row for each depth, and a bar for each node."""

from markupsafe import Markup

from dtviz.core.node import Node, majority
from dtviz.core.tree import Tree
from dtviz.text import say
from dtviz.views.canvas.palette import COLOURS, SOFT, looks
from dtviz.views.canvas.shapes import Box, Drawing, Group, Label, Shape
from dtviz.views.web.markup import legend, titled
from dtviz.views.web.tables import class_name

_WIDTH, _GUTTER = 340, 30  # the side panel is never narrower, so the text never shrinks
_THINNEST = 0.4  # pixels; a narrower bar could not be seen
_MOST_NAMED = 8


class Icicle:
    """`panel` never changes; `states` fades what lies outside a subtree."""

    def __init__(self, tree: Tree, height: int = 300, depth: int | None = None) -> None:
        """`depth` leaves room for a deeper tree, so that several trees share one scale."""
        self.tree, self.depth = tree, depth or tree.depth
        self.row = min(height / (self.depth + 1), 44)
        self.scale = (_WIDTH - _GUTTER) / tree.root.weight
        self.nodes = [node for node in tree.walk() if node.weight * self.scale >= _THINNEST]
        self.means = sorted(float(node.value[0]) for node in self.nodes)
        drawing = Drawing(_WIDTH, self.row * (self.depth + 1) + 6, [*self._bars(), *self._depths()])
        self.panel = titled(say("icicle.title"), drawing.chart(), self._legend())

    def states(self, subtree: Tree) -> dict[int, str]:
        return {node.id: "gone" for node in self.nodes if node.id not in subtree.nodes}

    def _bars(self) -> list[Shape]:
        lefts, bars = {self.tree.root.id: float(_GUTTER)}, list[Shape]()
        for node in self.nodes:
            x = lefts[node.id]
            for child in self.tree.children(node):
                lefts[child.id], x = x, x + child.weight * self.scale
            width, (colour, opacity) = node.weight * self.scale, self._paint(node)
            size = (width - min(1, width / 4), self.row - min(1.5, self.row / 4))
            bar = Box(lefts[node.id], node.depth * self.row, *size, fill=colour, opacity=opacity)
            bars.append(Group([bar], attributes={"data_node": node.id}))
        return bars

    def _paint(self, node: Node) -> tuple[str, float]:
        """The colour of a node's class or, for regression, a strength that grows with its mean."""
        if self.tree.classes:
            return looks(self.tree.classes)[int(majority(node.value))].colour, 1
        low, high = self.means[0], self.means[-1]
        return COLOURS[0], 0.3 + 0.7 * (float(node.value[0]) - low) / (high - low or 1)

    def _depths(self) -> list[Shape]:
        depths = range(0, self.depth + 1, 1 + int(20 / self.row))
        return [
            Label(_GUTTER - 6, max((d + 0.5) * self.row, 6), str(d), colour=SOFT, anchor="end")
            for d in depths
        ]

    def _legend(self) -> Markup:
        data, named = self.tree.data, range(min(len(self.tree.classes), _MOST_NAMED))
        meaning = say("icicle.strength" if data.is_regression else "icicle.colour")
        return legend([meaning, *(class_name(data, k) for k in named)])
