"""Entropy in bits, nats and hartleys: the base of the logarithm changes only the unit."""

import numpy as np

from dtviz.core import measures
from dtviz.core.measures import Floats
from dtviz.data import load
from dtviz.scenes.entropy.uncertainty import MIXES, P
from dtviz.text import say
from dtviz.text.numbers import amount, decimal
from dtviz.views.canvas.palette import LINE, SOFT
from dtviz.views.canvas.shapes import Shape
from dtviz.views.formulas.working import Formula, entropy_sum, worked
from dtviz.views.plots.chart import Axes, Chart
from dtviz.views.web.markup import accent, phrase, titled
from dtviz.views.web.tables import Bar, bars
from dtviz.widgets.scene import Frame, Scene, choice

BASES = {"bits": 2, "nats": np.e, "hartleys": 10}


def bits_or_nats() -> Scene:
    """Measure five groups of golf days in three units. The numbers shrink; their order stays."""
    groups, chart = _golf_groups(), Chart(_paint_curves, 480, 280)

    def draw(unit: str) -> Frame:
        shapes: list[Shape] = [chart.line(P, _entropy(MIXES, unit))]
        ranked = []
        for key, counts in groups.items():
            value, odds = float(_entropy(counts, unit)), "{:g}:{:g}".format(*counts)
            shapes += chart.dot(measures.shares(counts)[0], value, odds)
            name = say(f"units.{key}_days")
            ranked.append(Bar(f"{name} ({odds})", value, decimal(value), lit=key == "all"))
        return Frame(
            say=phrase(f"units.in_{unit}", scale=accent(amount(_one_bit(unit)))),
            main=titled(say("uncertainty.every_p"), chart.svg(*shapes)),
            side=titled(say("units.ranked"), bars(ranked, longest=1)),
            math=worked(_two_ways(groups["all"], unit)),
        )

    units = {unit: say(f"units.base_{unit}") for unit in BASES}
    return Scene([choice("unit", say("units.unit"), units, "nats")], draw)


def _one_bit(unit: str) -> float:
    return float(1 / np.log2(BASES[unit]))


def _entropy(counts: Floats, unit: str) -> Floats:
    return measures.entropy(counts) * _one_bit(unit)


def _two_ways(counts: Floats, unit: str) -> list[Formula]:
    """The entropy from the unit's own logarithm, and again from bits."""
    bits, scale = float(measures.entropy(counts)), _one_bit(unit)
    direct = rf"\mathrm{{Ent}}(D) = {entropy_sum(counts, BASES[unit])}"
    converted = rf"{decimal(bits)} \times {amount(scale)} = {decimal(bits * scale)}"
    return [Formula(direct, say("units.all_days")), Formula(converted, say("units.converted"))]


def _paint_curves(axes: Axes) -> None:
    for unit in BASES:
        axes.plot(P, _entropy(MIXES, unit), color=LINE)
        axes.text(0.5, _one_bit(unit) - 0.12, say(f"units.{unit}"), color=SOFT, ha="center")
    axes.set(xlim=(-0.03, 1.04), ylim=(0, 1.15))
    axes.set(xlabel=say("uncertainty.p"), ylabel=say("units.entropy"))


def _golf_groups() -> dict[str, Floats]:
    """The counts (yes, no) of all the days and of four groups of them, the most mixed first."""
    golf = load("golf", language="en")
    play = golf["play"]
    chosen = {
        "all": play,
        "windy": play[golf["windy"] == "true"],
        "calm": play[golf["windy"] == "false"],
        "normal": play[golf["humidity"] == "normal"],
        "overcast": play[golf["outlook"] == "overcast"],
    }
    groups = {
        key: np.array([(days == "yes").sum(), (days == "no").sum()], dtype=float)
        for key, days in chosen.items()
    }
    return dict(sorted(groups.items(), key=lambda group: -float(measures.entropy(group[1]))))
