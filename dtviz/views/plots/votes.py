"""What each tree of a forest says about one row."""

import math

import numpy as np
from markupsafe import Markup

from dtviz.core.measures import Floats
from dtviz.core.node import majority
from dtviz.core.table import Dataset
from dtviz.models.forest import Forest
from dtviz.text import say
from dtviz.text.cells import written
from dtviz.text.numbers import amount
from dtviz.views.canvas.marks import mark
from dtviz.views.canvas.palette import ACCENT, COLOURS, GRID, LINE, SOFT, looks
from dtviz.views.canvas.shapes import Box, Disc, Drawing, Label, Line, Shape
from dtviz.views.formulas.latex import addend, fraction, percentage, summed, text
from dtviz.views.web.markup import footnote, tag
from dtviz.views.web.tables import class_name

MOST_MARKS = 200
_PER_LINE, _PITCH = 20, 19
_WIDTH = _PER_LINE * _PITCH


class Ballot:
    """The trees' outputs for one training row, and which of them never saw it."""

    def __init__(self, forest: Forest, row: int) -> None:
        self.data: Dataset = forest.data.take(np.array([row]))
        self.outputs = np.array([tree.outputs(self.data)[0] for tree in forest.trees])
        self.unseen = np.array([row not in tree.training.index for tree in forest.trees])

    def answer(self, outputs: Floats) -> Markup:
        """What some of the trees say together."""
        mean = outputs.mean(axis=0)
        return class_name(self.data, mean[0] if self.data.is_regression else int(majority(mean)))

    def arithmetic(self, outputs: Floats) -> str:
        """The mean of some trees' numbers, or the shares of their three leading classes."""
        n, totals = len(outputs), outputs.sum(axis=0)
        if not n:
            return text(say("voting.no_tree"))
        if self.data.is_regression:
            terms = [addend(y) for y in outputs[:, 0]]
            return rf"{fraction(1, n)}({summed(terms)}) = {amount(totals[0] / n)}"
        leading, names = np.argsort(-totals, kind="stable")[:3], self.data.target.levels
        return r",\quad".join(
            rf"{text(written(names[k]))}\;{fraction(totals[k], n)} = {percentage(totals[k] / n)}"
            for k in leading
        )

    def picture(self, n: int) -> Markup:
        """The first n trees' votes. The places of the others are kept, so that nothing moves."""
        drawing = self._numbers(n) if self.data.is_regression else self._marks(n)
        notes = [say("voting.boxed")]
        if len(self.outputs) > MOST_MARKS:
            notes.append(say("voting.first_marks", n=MOST_MARKS))
        lines = [footnote(note) for note in notes]
        return tag("div", drawing.svg(style="display:block;max-width:100%"), lines)

    def _marks(self, n: int) -> Drawing:
        class_looks, places = looks(self.data.target.levels), min(len(self.outputs), MOST_MARKS)
        shapes: list[Shape] = []
        for k, output in enumerate(self.outputs[:places]):
            x, y = _PITCH * (k % _PER_LINE + 0.5), _PITCH * (k // _PER_LINE + 0.5)
            if k >= n:
                shapes.append(Disc(x, y, 2, fill=GRID))
                continue
            shapes += [_box(x, y, 16)] * int(self.unseen[k])
            shapes += mark(class_looks[majority(output)], x, y, 5, float(output.max()))
        return Drawing(_WIDTH, _PITCH * math.ceil(places / _PER_LINE), shapes)

    def _numbers(self, n: int) -> Drawing:
        """A dot for each tree on a number line, the first at the top, and their mean."""
        numbers, places = self.outputs[:, 0], min(len(self.outputs), MOST_MARKS)
        low, high = numbers.min(), numbers.max()

        def across(number: float) -> float:
            return 8 + (_WIDTH - 16) * float((number - low) / (high - low) if high > low else 0.5)

        shapes: list[Shape] = [Line([(0, 84), (_WIDTH, 84)], stroke=LINE)]
        for k, number in enumerate(numbers[: min(n, places)]):
            x, y = across(number), 6 + 72 * k / places
            shapes += [_box(x, y, 10)] * int(self.unseen[k]) + [Disc(x, y, 2.6, fill=COLOURS[0])]
        mean = across(numbers[:n].mean())
        shapes += [
            Line([(mean, 0), (mean, 88)], stroke=ACCENT, thickness=2),
            Label(0, 96, amount(low), 13, SOFT, anchor="start"),
            Label(_WIDTH, 96, amount(high), 13, SOFT, anchor="end"),
        ]
        return Drawing(_WIDTH, 105, shapes)


def _box(x: float, y: float, size: float) -> Shape:
    return Box(x - size / 2, y - size / 2, size, size, 3, stroke=SOFT)
