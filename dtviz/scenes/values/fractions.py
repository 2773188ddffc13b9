"""Rows with a missing value divide among the branches of a split."""

from collections.abc import Hashable, Sequence

import numpy as np
from markupsafe import Markup

from dtviz.api.scores import Partition, partition, scores
from dtviz.core.rows import Rows
from dtviz.data import load
from dtviz.text import listing, say
from dtviz.text.cells import written
from dtviz.text.numbers import amount
from dtviz.views.canvas.marks import mark
from dtviz.views.canvas.palette import ACCENT, INK, LINE, PAPER, SOFT, display_order, looks
from dtviz.views.canvas.shapes import Box, Drawing, Label, Line, Shape
from dtviz.views.formulas.latex import fraction, text
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.web.markup import accent, phrase, titled
from dtviz.views.web.tables import class_name, table
from dtviz.widgets.scene import Frame, Scene, stepper

_WIDTH, _HEIGHT = 600, 312
_PITCH = 24  # between whole rows
_BRANCH_TOP = 168


def dividing_rows(column: Hashable | None = None) -> Scene:
    """Split watermelon-2.0a on a column, by default the best: the known rows, then each other."""
    melons = load("watermelon-2.0a")
    column = scores(melons)["gain"].idxmax() if column is None else column
    division = _Division(partition(melons, melons.columns[-1], column))
    return Scene([stepper(1 + len(division.lost))], division.draw)


class _Division:
    """Step 0 is the parent alone, step 1 moves the known rows, and each later step divides one."""

    def __init__(self, divided: Partition) -> None:
        assert divided.split
        self.rows, self.split, self.data = divided.rows, divided.split, divided.rows.data
        is_known = self.rows.known(self.split.columns)
        self.known, self.lost = self.rows.index[is_known], self.rows.index[~is_known]
        self.sizes = divided.groups.sum(axis=1)
        self.parts = self.rows.divide(self.split, self.rows.branch_shares(self.split))
        self.shares = [f"{amount(size)}/{len(self.known)}" for size in self.sizes]

    def draw(self, step: int) -> Frame:
        moved = [*self.known, *self.lost[: step - 1]] if step else []
        current = int(self.lost[step - 2]) if step > 1 else None
        parts = [_among(part, moved) for part in self.parts]
        shapes = self._parent(moved, current)
        for v, part in enumerate(parts):
            shapes += self._branch(v, part, step, current)
        return Frame(
            self._sentence(step, current),
            main=Drawing(_WIDTH, _HEIGHT, shapes).chart(),
            side=titled(say("fractions.weights"), self._weights(parts)),
            math=worked(self._arithmetic(step, parts)),
        )

    def _id(self, row: int) -> str:
        return written(self.data.frame.index[row])

    def _sentence(self, step: int, current: int | None) -> Markup:
        key = "start" if step == 0 else "known" if current is None else "divide"
        return phrase(
            f"fractions.{key}",
            column=self.split.subject,
            lost=accent(listing([self._id(row) for row in self.lost])),
            known=len(self.known),
            row="" if current is None else accent(say("fractions.row", id=self._id(current))),
            shares=listing(self.shares),
        )

    def _row(
        self, row: int, x: float, y: float, weight: float = 1, lit: bool = False
    ) -> list[Shape]:
        """A row's mark above its id."""
        look = looks(self.data.target.levels)[int(self.data.y[row])]
        name = Label(x, y + 20, self._id(row), 13, ACCENT if lit else SOFT, bold=lit)
        return [*mark(look, x, y, 9, weight), name]

    def _parent(self, moved: Sequence[int], current: int | None) -> list[Shape]:
        """The known rows, then those with a gap. A row that has gone down leaves its outline."""
        question = say("tree.question", subject=self.split.subject)
        shapes: list[Shape] = [
            Box(50, 2, _WIDTH - 100, 88, 8, fill=PAPER, stroke=LINE),
            Label(_WIDTH / 2, 18, question, 15, bold=True),
        ]
        for k, row in enumerate([*self.known, *self.lost]):
            is_lost, lit = k >= len(self.known), bool(row == current)
            x = 76 + 26 * k + 32 * is_lost
            shapes += self._row(row, x, 52, 0 if row in moved else 1, lit)
            if is_lost:
                shapes.append(Label(x, 31, "?", 15, ACCENT if lit else INK, bold=True))
        return shapes

    def _branch(self, v: int, part: Rows, step: int, current: int | None) -> list[Shape]:
        """An edge, and a box with the whole rows above the parts of rows."""
        x, top = (v + 0.5) * _WIDTH / len(self.parts), _BRANCH_TOP
        room = _WIDTH / len(self.parts) - 12
        curve = [(_WIDTH / 2, 90), (_WIDTH / 2, 118), (x, 100), (x, top - 30)]
        colour = LINE if current is None else ACCENT
        thickness = 1.2 + 12 * part.weight / self.rows.weight
        label = self.split.answer(v) + (f" · {self.shares[v]}" if step else "")
        shapes: list[Shape] = [
            Line(curve, curved=True, stroke=colour, thickness=thickness),
            Label(x, top - 16, label, 14),
            Box(x - room / 2, top, room, _HEIGHT - top - 2, 8, fill=PAPER, stroke=LINE),
        ]
        whole, pieces = _among(part, self.known), _among(part, self.lost)
        for k, row in enumerate(whole.index):
            shapes += self._row(row, x + _PITCH * (k - (len(whole) - 1) / 2), top + 24)
        for k, (row, weight) in enumerate(zip(pieces.index, pieces.weights, strict=True)):
            at, lit = x + 56 * (k - (len(self.lost) - 1) / 2), bool(row == current)
            share = Label(at, top + 122, self.shares[v], 14, ACCENT if lit else INK, bold=lit)
            shapes += [*self._row(row, at, top + 82, weight, lit), share]
        return shapes

    def _weights(self, parts: Sequence[Rows]) -> Markup:
        order = display_order(self.data.target.levels)
        counts = np.array([part.sums()[order] for part in parts])
        names = [*map(self.split.answer, range(len(parts))), say("fractions.all")]
        lines = [
            [name, *map(amount, [*weights, weights.sum()])]
            for name, weights in zip(names, [*counts, counts.sum(axis=0)], strict=True)
        ]
        return table(["", *(class_name(self.data, c) for c in order), say("fractions.all")], lines)

    def _arithmetic(self, step: int, parts: Sequence[Rows]) -> list[Formula]:
        n, lines = len(self.known), []
        if step == 0:
            rho = rf"\rho = {fraction(n, len(self.rows))} = {amount(n / len(self.rows))}"
            return [Formula(rho, say("working.rho"))]
        for v, (size, part) in enumerate(zip(self.sizes, parts, strict=True)):
            share, name = fraction(size, n), text(self.split.answer(v))
            if step == 1:
                lines.append(rf"\tilde{{r}}_{{{name}}} = {share}")
            else:
                lines.append(rf"{amount(size)} + {step - 1} \times {share} = {amount(part.weight)}")
        note = say("fractions.shares" if step == 1 else "fractions.totals")
        return [Formula(r", \qquad ".join(lines), note)]


def _among(rows: Rows, wanted: Sequence[int] | np.ndarray) -> Rows:
    kept = np.isin(rows.index, wanted)
    return Rows(rows.data, rows.index[kept], rows.weights[kept])
