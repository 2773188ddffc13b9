"""Slide a threshold through a numeric column, along its gain curve."""

from collections.abc import Hashable, Sequence
from functools import cached_property

import numpy as np
import pandas as pd
from markupsafe import Markup

from dtviz.api.scores import Partition, partition, scores
from dtviz.core import measures
from dtviz.core.criteria import ENTROPY
from dtviz.core.rows import Rows
from dtviz.core.search import threshold_curve
from dtviz.core.splits import Threshold
from dtviz.data import load
from dtviz.data.table import target_of
from dtviz.text import error, say
from dtviz.text.cells import legible
from dtviz.text.numbers import amount, decimal
from dtviz.views.canvas.marks import mark_rows, one_each, share_bar
from dtviz.views.canvas.palette import SOFT, by_look, display_order
from dtviz.views.canvas.shapes import Shape
from dtviz.views.formulas.working import Formula, Working, worked
from dtviz.views.plots.chart import Axes, Chart, label_axis
from dtviz.views.plots.plane import Plane
from dtviz.views.web.markup import accent, join, phrase, tag, titled
from dtviz.views.web.tables import class_name, table
from dtviz.widgets.scene import Frame, Scene, slider

MOST_STOPS = 200
MOST_MARKS = 20
_WIDTH = 490


def sliding_threshold(
    table: pd.DataFrame | None = None,
    target: Hashable | None = None,
    column: Hashable | None = None,
) -> Scene:
    """The candidate thresholds of a column: by default the first numeric one, of watermelon-3.0a.

    Of more than 200 candidates, the slider stops at the best and at 200 spread evenly among them.
    """
    table = load("watermelon-3.0a") if table is None else table
    target = target_of(table, target)
    if column is None:
        column = scores(table, target)["threshold"].first_valid_index()
    best = None if column is None else partition(table, target, column)
    if best is None or not isinstance(best.split, Threshold):
        raise error("thresholds.no_numbers")
    sweep = _Sweep(best.rows, best.split)
    stops = sweep.stops
    control = slider("k", say("thresholds.t"), stops, stops[len(stops) // 2], text=sweep.text)
    return Scene([control], sweep.draw)


def _arithmetic(divided: Partition) -> list[Formula]:
    """In the book's notation for a threshold: D_t^-, D_t^+ and Gain(D, a, t)."""
    work = Working(divided, ENTROPY)
    work.subject += ", t"
    sides = [
        Formula(line.equation.replace(f"^{{{v}}})", f"_t^{{{sign}}})", 1), line.note)
        for v, sign, line in zip((1, 2), "-+", work.children(), strict=True)
    ]
    return [*sides, work.gain(spelt_out=True)]


class _Sweep:
    def __init__(self, rows: Rows, best: Threshold) -> None:
        self.rows, self.column = rows, best.column
        self.cuts, self.gains = threshold_curve(rows, best.column, ENTROPY)
        self.best = int(self.cuts.searchsorted(best.threshold))
        spaced = np.linspace(0, len(self.cuts) - 1, MOST_STOPS).round().astype(int)
        self.stops = np.union1d(spaced, [self.best]).tolist()
        self.values = rows.values([best.column.position])[0]

    def text(self, k: int) -> str:
        return legible(self.column.decode(self.cuts[k]))

    def draw(self, k: int) -> Frame:
        divided = Partition.of(self.rows, Threshold(self.column, float(self.cuts[k])))
        return Frame(
            self._sentence(k),
            main=self._picture(k),
            side=titled(say("thresholds.branches"), self._branches(divided)),
            math=worked(_arithmetic(divided)),
        )

    def _sentence(self, k: int) -> Markup:
        cut, top = self.cuts[k], self.gains[self.best]
        is_best = self.gains[k] >= top - measures.NOISE
        return phrase(
            "thresholds.best" if is_best else "thresholds.short",
            t=accent(f"t = {self.text(k)}"),
            below=legible(self.column.decode(self.values[self.values <= cut].max())),
            above=legible(self.column.decode(self.values[self.values > cut].min())),
            gain=decimal(self.gains[k]),
            top=decimal(top),
            total=len(self.cuts),
        )

    def _picture(self, k: int) -> Markup:
        cut, strip, curve = self.cuts[k], self._strip.chart, self._curve
        upright = strip.line([cut, cut], strip.y_limits)
        here = curve.dot(cut, self.gains[k], decimal(self.gains[k]))
        knob, stops = strip.knob(cut, strip.y_limits[1]), self.cuts[self.stops]
        above = strip.svg(upright, *self._points, knob, strip.grip("k", stops))
        return join([above, curve.svg(curve.rule(cut), *here, curve.grip("k", stops))])

    def _branches(self, divided: Partition) -> Markup:
        """A column for each branch: its rows, their classes and their entropy."""
        assert divided.split
        data, groups = self.rows.data, divided.groups
        order = display_order(data.target.levels)

        def pictured(counts: measures.Floats) -> Markup:
            parts = by_look(data.target.levels, counts)
            if len(self.rows) > MOST_MARKS:
                return share_bar(parts).svg()
            return tag("div", mark_rows(one_each(parts)).svg(), style="height:28px;width:110px")

        lines: list[Sequence[object]] = [
            [say("thresholds.rows"), *map(pictured, groups)],
            *([class_name(data, c), *map(amount, groups[:, c])] for c in order),
            [say("thresholds.entropy"), *map(decimal, measures.entropy(groups))],
        ]
        return table(["", divided.split.answer(0), divided.split.answer(1)], lines)

    @cached_property
    def _strip(self) -> Plane:
        return Plane(self.rows, self.column, size=(_WIDTH, 150))

    @cached_property
    def _points(self) -> list[Shape]:
        return self._strip.points()

    @cached_property
    def _curve(self) -> Chart:
        def paint(axes: Axes) -> None:
            dots = "o" if len(self.cuts) <= 60 else ""
            axes.plot(self.cuts, self.gains, marker=dots, ms=5, color=SOFT, lw=1.5, clip_on=False)
            axes.set(xlim=self._strip.limits[0], ylim=(0, 1.25 * self.gains.max() or 1))
            axes.set_ylabel(say("thresholds.gain"))
            axes.locator_params("y", nbins=4, steps=[1, 2, 5, 10])
            label_axis(axes.xaxis, self.column, titled=False)

        return Chart(paint, _WIDTH, 170, margins=(self._strip.left, 4, 10, 24))
