"""The tree beside a sketch. Its boxes hold one line each, so that many of them fit."""

from functools import cache

from markupsafe import Markup

from dtviz.core.node import Node
from dtviz.core.rows import Rows
from dtviz.core.tree import Tree
from dtviz.text import say
from dtviz.text.numbers import amount
from dtviz.views.canvas.lettering import wrap
from dtviz.views.canvas.marks import words
from dtviz.views.canvas.palette import LINE, PAPER, SOFT
from dtviz.views.canvas.shapes import Box, Drawing, Group, Shape, beside
from dtviz.views.tree.cards import Cards
from dtviz.views.tree.diagram import Diagram

WIDTH = 440
MOST_NODES = 25


class SmallCards(Cards):
    """A question, or an answer with its number of rows."""

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self.card = cache(self.card)  # type: ignore[method-assign]  # for every try at a fit
        self._table = Rows.of(tree.data)  # with the rows that a forest's tree never drew

    def card(self, node: Node, folded: int = 0, lit: bool = False) -> Drawing:
        text = words(wrap(self.heading(node)[:80], 160, size=13), size=13, bold=True)
        if node.is_leaf:
            text = beside([text, words([f"({amount(node.weight)})"], colour=SOFT)], gap=3)
        width, height, radius = text.width + 14, text.height + 8, 12 if node.is_leaf else 6
        box = Box(0, 0, width, height, radius, fill=PAPER, stroke=LINE, role="dt-box")
        shapes: list[Shape] = [box]
        if node.is_leaf:
            colour, strength = self.tint(node)
            shapes.append(Box(0, 0, width, height, radius, fill=colour, opacity=strength))
        if folded:
            hint = words([say("tree.folded", n=folded)], colour=SOFT)
            shapes.append(hint.at((width - hint.width) / 2, height + 2))
        if folded or node.is_leaf:  # where a row that is pointed at comes to rest
            rows = " ".join(map(str, self.tree.rows_at(node, self._table).index.tolist()))
            shapes = [Group(shapes, attributes={"data_rows": rows})]
        return Drawing(width, height, [*shapes, text.at(7, 4)])

    def sample(self, node: Node, share: float) -> list[str]:
        """No rows travel, since an edit makes a new tree and not the next step of an old one."""
        return []


def small_tree(tree: Tree, focus: Node | None, depth: int) -> Markup:
    """The part that holds `focus`, folded to about `depth` and until it fits across."""
    most = min(MOST_NODES, sum(node.depth <= depth for node in tree.nodes.values()))
    cards = SmallCards(tree)
    while True:
        diagram = Diagram(tree, max_nodes=most)
        diagram.cards, diagram.drawing = cards, cache(diagram.drawing)  # type: ignore[method-assign]
        width = diagram.drawing(diagram.pages.holding(focus)).width
        if width <= WIDTH or most <= 7:
            return diagram.panel(focus)
        most = min(most - 2, round(most * WIDTH / width))
