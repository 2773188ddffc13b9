"""Entropy, Gini and the error rate on one plot, and what each makes of one split."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dtviz.core import measures
from dtviz.core.measures import Floats
from dtviz.scenes.entropy.uncertainty import MIXES, P
from dtviz.text import say
from dtviz.text.numbers import decimal
from dtviz.views.canvas.marks import mark_rows, one_each, words
from dtviz.views.canvas.palette import COLOURS, LINE, SOFT, look
from dtviz.views.canvas.shapes import Drawing, Line, Shape, beside, stack
from dtviz.views.formulas.latex import fraction, summed, text
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.plots.chart import Axes, Chart
from dtviz.views.web.markup import accent, join, phrase, titled
from dtviz.views.web.tables import table
from dtviz.widgets.scene import Frame, Scene, slider, toggle

BRANCH = 20
"""The rows in each of the two branches."""


class _Curve(NamedTuple):
    name: str
    colour: str
    of: Callable[[Floats], Floats]

    def before_and_after(self, groups: Floats) -> tuple[float, float]:
        return float(self.of(groups.sum(axis=0))), float(self.of(groups).mean())  # equal branches

    def fall(self, groups: Floats) -> float:
        before, after = self.before_and_after(groups)
        return float(measures.without_noise(np.array(before - after), before))


def three_impurities() -> Scene:
    """Change the mix of two equal branches, and watch how far each impurity falls."""
    charts = {halve: _three_curves(_curves(halve)) for halve in (False, True)}

    def draw(left: int, right: int, halve: bool) -> Frame:
        groups = np.array([[left, BRANCH - left], [right, BRANCH - right]], float)
        curves, chart = _curves(halve), charts[halve]
        _, gini, error = curves
        case = "all" if error.fall(groups) else "blind" if gini.fall(groups) else "none"
        header = ["", *(say(f"impurities.{name}") for name in ("before", "after", "fall"))]
        rows = [
            [c.name, *map(decimal, (*c.before_and_after(groups), c.fall(groups)))] for c in curves
        ]
        falls = table(header, rows, lit_columns=[3])
        split = titled(say("impurities.split"), _branches(groups).chart())
        chords = [s for lane, c in enumerate(curves, -1) for s in _chord(chart, c, groups, lane)]
        return Frame(
            say=phrase(f"impurities.{case}", fall=accent(decimal(gini.fall(groups)))),
            main=chart.svg(*chords),
            side=join([split, titled(say("impurities.falls"), falls)]),
            math=worked([_fall_line(curve, groups) for curve in (gini, error)]),
        )

    counts, few = range(BRANCH + 1), range(0, BRANCH + 1, 2)
    controls = [
        slider("left", say("impurities.left"), counts, start=12, few=[*few, 9, 11]),
        slider("right", say("impurities.right"), counts, start=BRANCH, few=few),
        toggle("halve", say("impurities.halve")),
    ]
    return Scene(controls, draw)


def _curves(halve: bool) -> list[_Curve]:
    name = say("impurities.half_entropy" if halve else "impurities.entropy")
    return [
        _Curve(name, COLOURS[2], lambda counts: measures.entropy(counts) / (1 + halve)),
        _Curve(say("impurities.gini"), COLOURS[3], measures.gini),
        _Curve(say("impurities.error"), SOFT, measures.error_rate),
    ]


def _three_curves(curves: list[_Curve]) -> Chart:
    top = float(curves[0].of(np.ones(2)))

    def paint(axes: Axes) -> None:
        for place, curve in zip((0, 0.38, 0.72), curves, strict=True):
            axes.plot(P, curve.of(MIXES), color=curve.colour)
            axes.plot([place, place + 0.05], [1.12 * top] * 2, color=curve.colour, linewidth=3)
            axes.text(place + 0.065, 1.12 * top, curve.name, va="center_baseline")
        axes.set(xlim=(-0.02, 1.02), ylim=(-0.03 * top, 1.17 * top), xlabel=say("impurities.p"))

    return Chart(paint, width=480, height=320, margins=(40, 6, 14, 44))


def _chord(chart: Chart, curve: _Curve, groups: Floats, lane: int) -> list[Shape]:
    """The branches, the straight line between them, and the fall from the parent to that line."""
    ps, ys = measures.shares(groups)[:, 0], curve.of(groups)
    x = ps.mean() + 0.011 * lane  # side by side, or the three bars would merge into one
    fall = chart.line([x, x], curve.before_and_after(groups), stroke=curve.colour, thickness=4)
    ends = [s for p, y in zip(ps, ys, strict=True) for s in chart.dot(p, y, colour=curve.colour)]
    return [chart.line(ps, ys, stroke=curve.colour, thickness=1.3, dashed=True), fall, *ends]


def _branches(groups: Floats) -> Drawing:
    def card(counts: Floats) -> Drawing:
        rows = one_each((look(k), n) for k, n in enumerate(counts))
        shares = words([f"p = {measures.shares(counts)[0]:.3g}"], 13, SOFT)
        return stack([mark_rows(rows, per_line=len(rows) // 2), shares], gap=3)

    fork = Drawing(160, 22, [Line([(0, 22), (80, 0), (160, 22)], stroke=LINE, thickness=3)])
    return stack([card(groups.sum(axis=0)), fork, beside([card(g) for g in groups], gap=50)], gap=6)


def _fall_line(curve: _Curve, groups: Floats) -> Formula:
    weight = fraction(BRANCH, 2 * BRANCH)
    after = summed([rf"{weight} \times {decimal(x)}" for x in curve.of(groups)])
    before, _ = curve.before_and_after(groups)
    name = text(say("impurities.fall_in", name=curve.name))
    return Formula(f"{name} = {decimal(before)} - ({after}) = {decimal(curve.fall(groups))}")
