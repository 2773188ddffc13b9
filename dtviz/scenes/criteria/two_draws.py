"""Gini as the chance that two draws differ in class."""

from functools import cache

import numpy as np
from markupsafe import Markup

from dtviz.core import measures
from dtviz.core.measures import Floats
from dtviz.text import say
from dtviz.text.numbers import decimal
from dtviz.views.canvas.marks import icon, mark
from dtviz.views.canvas.palette import ACCENT, INK, LINE, SOFT, look
from dtviz.views.canvas.shapes import Box, Disc, Dots, Drawing, Label, Rendered, Shape
from dtviz.views.formulas.latex import fraction, text
from dtviz.views.formulas.working import Formula, gini_sum, worked
from dtviz.views.plots.chart import Axes, Chart
from dtviz.views.web.markup import accent, phrase, titled
from dtviz.widgets.scene import Frame, Scene, slider

ROWS = 14
PAIRS = (*range(1, 20), *range(20, 100, 5), *range(100, 1001, 25))
_CELL, _LEFT, _TOP = 19, 26, 42
_SIDE = ROWS * _CELL


def draws() -> Floats:
    """(pairs, 2): where each draw falls along the line of rows. Its whole part names the row."""
    return np.random.default_rng(1).uniform(0, ROWS, (PAIRS[-1], 2))


def drawing_pairs() -> Scene:
    """Draw up to 1,000 pairs from 14 rows, and watch the share that differ settle at Gini(D)."""
    drawn = draws()
    chart = Chart(_paint_axes, width=360, height=_TOP + _SIDE + 4, margins=(38, 12, 22, 44))

    def draw(pairs: int, yes: int) -> Frame:
        counts = np.array([yes, ROWS - yes], float)
        gini = float(measures.gini(counts))
        is_no = drawn[:pairs] >= yes
        differing = (is_no[:, 0] != is_no[:, 1]).cumsum()
        so_far = np.arange(1, pairs + 1)
        shares, found = differing / so_far, int(differing[-1])
        place = chart.at(1000, gini + 0.07)
        name = Label(*place, f"Gini = {decimal(gini)}", 13, anchor="end", halo=True)
        plot = chart.svg(
            chart.line([1, 1000], [gini, gini], stroke=INK, thickness=1.4, dashed=True),
            chart.line([1, *so_far], [shares[0], *shares], thickness=1.8),
            name,
            *chart.dot(pairs, shares[-1]),
        )
        sentence = phrase(
            "two_draws.found" if gini else "two_draws.pure",
            n=pairs,
            found=found,
            share=accent(decimal(shares[-1])),
            gini=decimal(gini),
            last=Markup().join(icon(look(int(k))) for k in is_no[-1]),
        )
        seen = f"{text(say('two_draws.share'))} = {fraction(found, pairs)} = {decimal(shares[-1])}"
        return Frame(
            say=sentence,
            main=titled(say("two_draws.square"), _square(yes, drawn[:pairs])),
            side=titled(say("two_draws.share"), plot),
            math=worked([Formula(seen), Formula(rf"\mathrm{{Gini}}(D) = {gini_sum(counts)}")]),
        )

    few = (1, 2, 3, 5, 10, 20, 50, 100, 200, 300, 500, 1000)
    controls = [
        slider("pairs", say("two_draws.pairs"), PAIRS, start=50, few=few),
        slider("yes", say("two_draws.yes", n=ROWS), range(ROWS + 1), start=9),
    ]
    return Scene(controls, draw)


def _paint_axes(axes: Axes) -> None:
    axes.set(xscale="log", xlim=(0.9, 1050), ylim=(-0.03, 1.03), xlabel=say("two_draws.pairs"))
    axes.set_xticks([1, 10, 100, 1000], ["1", "10", "100", "1000"])
    axes.minorticks_off()


def _square(yes: int, drawn: Floats) -> Markup:
    """Every possible pair is a cell, and every pair drawn is a dot in its cell."""
    points = [(x, y) for x, y in (drawn[:, ::-1] * _CELL + (_LEFT, _TOP)).tolist()]
    shapes: list[Shape] = [
        Rendered(_board(yes, say("two_draws.first"), say("two_draws.second"))),
        Dots(points, 2.5 if len(drawn) <= 100 else 1.5, fill=INK),
        Disc(*points[-1], 6.5, stroke=ACCENT, thickness=2.5),
    ]
    return Drawing(_LEFT + _SIDE + 8, _TOP + _SIDE + 8, shapes).chart()


@cache
def _board(yes: int, first: str, second: str) -> Markup:
    cut, rest = yes * _CELL, (ROWS - yes) * _CELL
    shapes: list[Shape] = [
        Box(_LEFT + cut, _TOP, rest, cut, fill=LINE, opacity=0.5),
        Box(_LEFT, _TOP + cut, cut, rest, fill=LINE, opacity=0.5),
        Box(_LEFT, _TOP, _SIDE, _SIDE, stroke=LINE),
        Label(6, 10, f"↓ {first}", 13, SOFT, anchor="start"),
        Label(_LEFT + _SIDE, 10, f"{second} →", 13, SOFT, anchor="end"),
    ]
    for row in range(ROWS):
        along, kind = (row + 0.5) * _CELL, look(int(row >= yes))
        shapes += [*mark(kind, _LEFT + along, _TOP - 12, 6), *mark(kind, 13, _TOP + along, 6)]
    return Markup().join(shape.svg() for shape in shapes)
