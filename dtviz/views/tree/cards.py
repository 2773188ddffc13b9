"""The box of one node: its question or answer, its rows, and their counts."""

import math
from collections.abc import Collection, Mapping
from functools import cached_property

import numpy as np

from dtviz.core.node import Node, majority
from dtviz.core.outline import answer_text
from dtviz.core.rows import Rows
from dtviz.core.splits import Boundary
from dtviz.core.tree import Tree
from dtviz.text import say
from dtviz.text.cells import written
from dtviz.text.numbers import amount, decimal
from dtviz.text.symbols import respelt
from dtviz.views.canvas.lettering import one_line, text_width, wrap
from dtviz.views.canvas.marks import mark_rows, one_mark, share_bar, words
from dtviz.views.canvas.palette import ACCENT, COLOURS, LINE, PAPER, SOFT, display_order, looks
from dtviz.views.canvas.scale import Scale
from dtviz.views.canvas.shapes import Box, Drawing, Group, Shape, beside, stack
from dtviz.views.tree.node_plot import Spread

MOST_MARKS = 40
"""With more rows than this, or with weights, a node shows a bar, not a mark for each row."""

_MOST_DOTS = 24
_PAD_X, _PAD_Y = 8, 5
_TITLE = 420  # the pixels of a question or an answer, over all its lines
_RADIUS = {"ask": 6, "open": 6, "leaf": 16}


class Cards:
    """Draws the nodes of one tree alike.

    A split node shows its "ask" face. A stepper can also give it the faces "open" (not yet
    split) and "leaf" (pruned), all of one size, so that changing face moves nothing.
    What is `hidden` is left out of the markup too, as is whatever shows it in another form.
    """

    def __init__(
        self,
        tree: Tree,
        faces: Collection[str] = (),
        notes: Mapping[int, str] | None = None,
        hidden: Collection[str] = (),
    ) -> None:
        self.tree, self.faces, self.notes, self.hidden = tree, faces, notes or {}, hidden
        self.shows_rows = bool(len(tree.training)) and "counts" not in hidden
        self._rows_of = {tree.root.id: tree.training}
        self.looks, self.order = looks(tree.classes), display_order(tree.classes)
        self.names_fit = len(tree.classes) <= 4 and text_width(self.counts_text(tree.root)) <= 100
        self.shows_marks = len(tree.training) <= MOST_MARKS and tree.data.weights is None
        self.shows_impurity = bool(tree.n_leaves <= 6 and tree.classes and len(tree.training))
        self.shows_impurity &= "impurities" not in hidden

    def card(self, node: Node, folded: int = 0, lit: bool = False) -> Drawing:
        """`folded` is the number of nodes out of sight below it."""
        faces = ["leaf"] if node.is_leaf else ["ask", *self.faces]
        contents = {face: self._content(node, face) for face in faces}
        counts = self._counts(node)
        if note := self.notes.get(node.id):
            counts = stack([counts, words([note], bold=True)], gap=1)
        width = (
            max(counts.width, *(content.width for content in contents.values()), 34) + 2 * _PAD_X
        )
        room = max(content.height for content in contents.values())
        height = room + counts.height + 2 * _PAD_Y + 2
        shapes: list[Shape] = []
        for face, content in contents.items():
            drawn = self._frame(node, face, width, height)
            if lit:
                drawn.append(Box(0, 0, width, height, _RADIUS[face], stroke=ACCENT, thickness=2.5))
            drawn.append(
                content.at((width - content.width) / 2, _PAD_Y + (room - content.height) / 2)
            )
            if folded and face == "ask":
                hint = words([say("tree.folded", n=folded)], colour=SOFT)
                drawn.append(hint.at((width - hint.width) / 2, height + 2))
            role = {} if node.is_leaf else {"class_": f"dt-face-{face}"}
            shapes.append(Group(drawn, attributes=role))
        shapes.append(counts.at((width - counts.width) / 2, _PAD_Y + room + 2))
        return Drawing(width, height, shapes)

    def heading(self, node: Node) -> str:
        if node.is_leaf:
            return self._answer(node)
        return say("tree.question", subject=node.split.subject)

    def _answer(self, node: Node) -> str:
        return "?" if "answers" in self.hidden else answer_text(self.tree, node)

    def share(self, node: Node, top: Node) -> float:
        """A node's part of the weight at the top of its page."""
        return 0.1 if "counts" in self.hidden else node.weight / (top.weight or 1)

    def is_empty(self, node: Node) -> bool:
        return "counts" not in self.hidden and self.tree.root.weight > 0 == node.weight

    def counts_text(self, node: Node) -> str:
        """The counts in words, as in "9 yes · 5 no"; with many classes, the number of rows."""
        if "counts" in self.hidden:
            return ""
        present = self._present(node)
        if not present or len(present) > 4:
            is_known = len(self.tree.training) or self.tree.root.weight  # a typed tree may not say
            return size_text(self.tree, node.weight) if is_known else ""
        classes = self.tree.classes
        counts = ((amount(node.counts[k]), written(classes[k])) for k in present)
        # Two numbers side by side, as in "9 1", would not read as a count and a class.
        return " · ".join(
            f"{n} {'× ' * name.lstrip('+-−')[:1].isdigit()}{name}" for n, name in counts
        )

    def tint(self, node: Node) -> tuple[str, float]:
        """A leaf's colour and its strength: the class's, or its mean's on the scale."""
        if "answers" in self.hidden:
            return LINE, 0.17
        if self.tree.classes:
            return self.looks[majority(node.value)].colour, 0.17
        return self.scale.colour(node.value[0]), 0.3

    @cached_property
    def scale(self) -> Scale:
        """For regression: the range of the target and of the nodes, which may lie beyond it."""
        values = [node.value[0] for node in self.tree.nodes.values()]
        return Scale.of(np.append(values, self.tree.data.y if len(self.tree.training) else []))

    def sample(self, node: Node, share: float) -> list[str]:
        """Where no marks are shown, the colours of the dots that travel in their place.

        `share` is the node's part of all the weight in sight.
        """
        if self.hidden or (self.shows_marks and self.tree.classes):
            return []
        n = math.ceil(share * min(len(self.tree.training), _MOST_DOTS))
        if not (n and self.tree.classes):
            return [self.tint(node)[0]] * n
        evenly = (np.arange(n) + 0.5) / n * node.counts.sum()
        return [self.looks[k].colour for k in node.counts.cumsum().searchsorted(evenly)]

    def _content(self, node: Node, face: str) -> Drawing:
        """A face's words above the node's rows."""
        if face == "open":
            return stack([words([say("tree.open")], colour=SOFT), self._rows(node)], gap=3)
        if face == "leaf":
            text = one_line(self._answer(node), _TITLE, 14, among=self.tree.classes)
        else:
            subject = one_line(node.split.subject, _TITLE, 14, among=self.tree.data.frame.columns)
            text = say("tree.question", subject=subject)
        lines = wrap(text, 150, size=14)
        if face == "ask" and isinstance(node.split, Boundary) and len(node.split.columns) > 1:
            lines = _formula_lines(node.split, self.tree.data.frame.columns)
        title = words(lines, size=14, bold=True)
        if face == "ask" and isinstance(node.split, Boundary) and self.shows_rows:
            return stack([title, self._plot(Spread(self._rows_at(node), node.split))], gap=2)
        return stack([title, self._rows(node)], gap=2)

    def _plot(self, spread: Spread) -> Drawing:
        if self.tree.data.is_regression:
            return spread.scatter()
        return (
            spread.dots(self.looks)
            if self.shows_marks
            else spread.histogram(self.looks, self.order)
        )

    def _frame(self, node: Node, face: str, width: float, height: float) -> list[Shape]:
        radius, dashed = _RADIUS[face], face == "open" or self.is_empty(node)
        box = Box(
            0, 0, width, height, radius, fill=PAPER, stroke=LINE, dashed=dashed, role="dt-box"
        )
        if face != "leaf":
            return [box]
        colour, strength = self.tint(node)
        return [box, Box(0, 0, width, height, radius, fill=colour, opacity=strength)]

    def _rows(self, node: Node) -> Drawing:
        if not self.shows_rows or ("answers" in self.hidden and not self.tree.classes):
            return Drawing(0, 0, [])
        if not node.weight:
            return Drawing(0, 11, [])
        if self.tree.data.is_regression:
            return self._mean_and_spread(node)
        if not self.shows_marks:
            return share_bar([(self.looks[k], node.counts[k]) for k in self.order], width=56)
        rows = self._rows_at(node)
        marks = [(self.looks[int(y)], w) for y, w in zip(rows.y, rows.weights, strict=True)]
        order = sorted(range(len(marks)), key=lambda k: (marks[k][0].rank, -marks[k][1]))
        per_line = 17 if node.parent is None else 10
        return mark_rows([marks[k] for k in order], per_line, rows.index[order].tolist())

    def _mean_and_spread(self, node: Node, width: int = 64) -> Drawing:
        """Along the target's whole range: a band of one standard deviation around the mean."""
        mean, deviation = node.value[0], abs(node.impurity) ** 0.5
        if "value" in self.tree.method.words:  # neither is what the node keeps
            rows = self._rows_at(node)
            mean = rows.mean
            deviation = np.average((rows.y - mean) ** 2, weights=rows.weights) ** 0.5
        low, middle, high = width * self.scale.share([mean - deviation, mean, mean + deviation])
        band = Box(low, 2, high - low, 7, fill=COLOURS[0], opacity=0.6)
        tick = Box(middle - 1, 0, 2, 11, fill=COLOURS[4])
        return Drawing(width, 11, [Box(0, 2, width, 7, fill=LINE, opacity=0.4), band, tick])

    def _counts(self, node: Node) -> Drawing:
        if not self.tree.root.weight:  # a typed tree that gave no counts
            return Drawing(0, 0, [])
        present = self._present(node)
        symbol = one_line(respelt(self.tree.method.criterion.symbol), 110)
        impurity = [f"{symbol} {decimal(node.impurity)}"] * (
            self.shows_impurity and not node.is_leaf
        )
        if self.names_fit or not 0 < len(present) <= 4:
            line = " · ".join(filter(None, [self.counts_text(node), *impurity]))
            return words([line], colour=SOFT) if line else Drawing(0, 0, [])
        parts = [
            beside([one_mark(self.looks[k]), words([amount(node.counts[k])], colour=SOFT)], gap=1)
            for k in present
        ]
        return beside([*parts, *(words([text], colour=SOFT) for text in impurity)], gap=5)

    def _rows_at(self, node: Node) -> Rows:
        """Pages are drawn from the top down, so the parent's rows are usually known already."""
        if node.id not in self._rows_of:
            parent = self.tree.nodes[node.parent or 0]
            above = self._rows_of.get(parent.id) or self.tree.rows_at(parent)
            self._rows_of.update(
                zip(parent.children, above.divide(parent.split, parent.shares), strict=True)
            )
        return self._rows_of[node.id]

    def _present(self, node: Node) -> list[int]:
        return [k for k in self.order if node.counts[k] > 0]


def _formula_lines(split: Boundary, columns: Collection[object]) -> list[str]:
    """A weighted sum in full, broken only between terms. Only a long name is cut."""
    names = [one_line(column.name, 150, 14, among=columns) for column in split.columns]
    *terms, last = split.terms(names)
    lines: list[str] = []
    for term in [*terms, say("tree.question", subject=last)]:
        if lines and text_width(f"{lines[-1]} {term}", 14) <= 160:
            lines[-1] += f" {term}"
        else:
            lines.append(term)
    return lines


def size_text(tree: Tree, weight: float) -> str:
    """A number of rows, as in "5 rows", or else a sum of weights, as in "weight 7.933"."""
    if tree.data.weights is None and amount(weight).isdecimal():
        return say("common.rows", n=amount(weight))
    return say("tree.weight_of", weight=amount(weight))
