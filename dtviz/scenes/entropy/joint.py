"""A joint table of outlook and play, and the entropies that the two share."""

import numpy as np
import pandas as pd
from markupsafe import Markup

from dtviz.core import measures
from dtviz.core.measures import NOISE, Floats
from dtviz.data import load
from dtviz.text import say
from dtviz.text.numbers import amount, decimal
from dtviz.views.canvas.marks import icon
from dtviz.views.canvas.palette import ACCENT, INK, LINE, SOFT, look
from dtviz.views.canvas.shapes import Box, Disc, Drawing, Group, Label, Line, Shape
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.plots.venn import Venn
from dtviz.views.web.markup import accent, join, phrase, titled
from dtviz.views.web.tables import Bar, bars, table
from dtviz.widgets.scene import Frame, Scene, slider

OUTLOOKS, ANSWERS = ("sunny", "overcast", "rain"), ("yes", "no")
WIDTH, HEIGHT = 520, 256
AREA_OF_A_BIT = 22_000  # in square pixels, so that the largest pair of circles just fits
_FEW = {  # with golf's own counts, these reach both the pure and the independent table of lesson 2
    "yes": {"sunny": (0, 4), "overcast": (0,), "rain": (0, 6)},
    "no": {"sunny": (1,), "overcast": (2,), "rain": (0, 3)},
}


def joint_table() -> Scene:
    """Change the six counts of golf's outlook against play, and watch a Venn diagram to scale."""
    golf = load("golf", language="en")
    start = pd.crosstab(golf["outlook"], golf["play"])

    def draw(**cells: int) -> Frame:
        groups = np.array([[cells[f"{x}_{y}"] for y in ANSWERS] for x in OUTLOOKS], dtype=float)
        of_x, of_y = float(measures.split_info(groups)), float(measures.entropy(groups.sum(axis=0)))
        left, gain = float(measures.conditional_entropy(groups)), float(measures.gain(groups))
        both = float(measures.entropy(groups.ravel()))
        named = {"H(X, Y)": both, "H(X)": of_x, "H(Y)": of_y, "H(Y | X)": left}
        sizes = [Bar(name, value, decimal(value)) for name, value in named.items()]
        sizes.append(Bar("I(X; Y)", gain, decimal(gain), lit=True))
        return Frame(
            say=_story(groups, of_y, left, gain),
            main=titled(say("joint.venn"), _venn(of_x, of_y, gain)),
            side=join(
                [
                    titled(say("joint.table"), _table(groups)),
                    titled(say("joint.entropies"), bars(sizes, longest=np.log2(groups.size))),
                ]
            ),
            math=worked(
                [
                    _difference(r"H(Y \mid X) = H(X, Y) - H(X)", both, of_x, left, "left"),
                    _difference(r"I(X; Y) = H(Y) - H(Y \mid X)", of_y, left, gain, "removed"),
                ]
            ),
        )

    controls = [
        slider(f"{x}_{y}", _cell_name(x, y), range(7), start[y][x], few=_FEW[y][x])
        for y in ANSWERS
        for x in OUTLOOKS
    ]
    return Scene(controls, draw)


def _cell_name(outlook: str, answer: str) -> str:
    return say(f"joint.{outlook}") + " · " + say(f"uncertainty.{answer}")


def _story(groups: Floats, before: float, left: float, gain: float) -> Markup:
    if not groups.any():
        return phrase("joint.empty")
    if before < NOISE:
        return phrase("joint.certain")
    case = "independent" if not gain else "settled" if left < NOISE else "partly"
    numbers = {"before": decimal(before), "left": decimal(left), "gain": accent(decimal(gain))}
    return phrase(f"joint.{case}", **numbers)


def _difference(rule: str, whole: float, part: float, rest: float, note: str) -> Formula:
    latex = f"{rule} = {decimal(whole)} - {decimal(part)} = {decimal(rest)}"
    return Formula(latex, say(f"joint.{note}"))


def _table(groups: Floats) -> Markup:
    header = [join([icon(look(k)), say(f"uncertainty.{y}")]) for k, y in enumerate(ANSWERS)]
    rows = [
        [
            say(f"joint.{x}"),
            *map(amount, counts),
            f"{amount(counts.sum())}/{amount(groups.sum())}" if groups.any() else "–",
            decimal(float(measures.entropy(counts))) if counts.any() else "–",
        ]
        for x, counts in zip(OUTLOOKS, groups, strict=True)
    ]
    return table(["x", *header, "p(x)", "H(Y | X = x)"], rows)


def _venn(of_x: float, of_y: float, gain: float) -> Markup:
    """The circles, named above, over a key to the three areas."""
    venn = Venn.of(of_x * AREA_OF_A_BIT, of_y * AREA_OF_A_BIT, gain * AREA_OF_A_BIT)
    r, s, d = venn
    circles: list[Shape] = [Disc(d, 0, s, fill=LINE, opacity=0.55)]
    if gain:
        circles.append(Line(venn.lens(), closed=True, fill=ACCENT, opacity=0.8))
    circles += [
        Disc(0, 0, r, stroke=SOFT, thickness=1.6, dashed=True),
        Disc(d, 0, s, stroke=INK, thickness=1.6),
        Label(-r - 8, -8, say("joint.x"), 13, anchor="end"),
        Label(-r - 8, 9, "H(X)", 13, bold=True, anchor="end"),
        Label(d + s + 8, -8, say("joint.y"), 13, anchor="start"),
        Label(d + s + 8, 9, "H(Y)", 13, bold=True, anchor="start"),
    ]
    x, y = (WIDTH + r - d - s) / 2, HEIGHT - 12
    key: list[Shape] = [
        Box(80, y - 7, 14, 14, 3, stroke=SOFT, dashed=True),
        Label(100, y, "H(X | Y)", 13, anchor="start"),
        Box(220, y - 7, 14, 14, 3, fill=ACCENT, opacity=0.8),
        Label(240, y, "I(X; Y)", 13, anchor="start"),
        Box(360, y - 7, 14, 14, 3, fill=LINE, opacity=0.55, stroke=INK),
        Label(380, y, "H(Y | X)", 13, anchor="start"),
    ]
    drawing = Drawing(WIDTH, HEIGHT, [Group(circles, x, 114), *key])
    return drawing.chart()
