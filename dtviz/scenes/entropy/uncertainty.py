"""Entropy as average surprise: of two classes, and of several."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from dtviz.core import measures
from dtviz.core.measures import Floats
from dtviz.text import say
from dtviz.text.numbers import amount, decimal
from dtviz.text.symbols import in_prose
from dtviz.views.canvas.marks import icon, mark
from dtviz.views.canvas.palette import SOFT, look
from dtviz.views.canvas.shapes import Label, Shape
from dtviz.views.formulas.latex import fraction, summed
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.plots.blocks import block_chart, blocks, level
from dtviz.views.plots.chart import Axes, Chart
from dtviz.views.web.markup import accent, join, phrase, tag, titled
from dtviz.views.web.tables import Bar, bars, table
from dtviz.widgets.scene import Frame, Scene, slider

CLASSES = "ABC"

P = np.linspace(0, 1, 101)
MIXES = np.stack([P, 1 - P], axis=-1)
"""The shares of two classes at each p. An impurity of these is its curve."""


def two_classes() -> Scene:
    """Move p, the share of "yes": each class's surprise, their average, and the entropy curve."""
    surprises, curve = _surprise_chart(), Chart(_paint_curve, 360, 280)
    values = [k / 20 for k in range(21)]
    grip = curve.grip("p", values)
    names = [say("uncertainty.yes"), say("uncertainty.no")]

    def draw(p: float) -> Frame:
        shares = np.array([p, 1 - p])
        entropy = float(measures.entropy(shares))
        case = {0: "certain", 1: "certain", 0.5: "even"}.get(p, "uneven")
        rare, common = (names[k] for k in shares.argsort())
        words = {"rare": rare, "common": common, "surprise": decimal(_surprise(shares).max())}
        average = _average([amount(share) for share in shares], shares)
        return Frame(
            say=phrase(f"uncertainty.{case}", entropy=accent(decimal(entropy)), **words),
            main=_surprise_blocks(surprises, shares, names),
            side=titled(
                say("uncertainty.every_p"),
                curve.svg(curve.rule(p), *curve.dot(p, entropy, decimal(entropy)), grip),
            ),
            math=worked(
                [
                    Formula(_two_surprises(shares), say("uncertainty.surprises")),
                    Formula(average, say("uncertainty.their_average")),
                ]
            ),
        )

    return Scene([slider("p", say("uncertainty.p"), values, 0.8, "{:.2f}".format)], draw)


def many_classes() -> Scene:
    """Set the counts of up to three classes, and compare their entropy with its ceiling, log₂ k."""
    surprises = _surprise_chart()

    def draw(**sliders: int) -> Frame:
        counts = np.array([sliders[name] for name in CLASSES], dtype=float)
        shares, k = measures.shares(counts), int(np.count_nonzero(counts))
        entropy, most = float(measures.entropy(counts)), float(np.log2(max(k, 1)))
        case = {0: "none", 1: "pure"}.get(k, "uniform" if np.isclose(entropy, most) else "mixed")
        gauge = [
            Bar(in_prose("Ent(D)"), entropy, decimal(entropy), lit=True),
            Bar(f"log₂ {max(k, 1)}", most, decimal(most)),
        ]
        average = _average([fraction(count, counts.sum()) for count in counts], shares)
        return Frame(
            say=phrase(
                f"uncertainty.{case}", k=k, entropy=accent(decimal(entropy)), most=decimal(most)
            ),
            main=_surprise_blocks(surprises, shares, CLASSES),
            side=join(
                [
                    titled(say("common.rows", n=amount(counts.sum())), _class_table(counts)),
                    titled(say("uncertainty.ceiling"), bars(gauge, longest=np.log2(len(CLASSES)))),
                ]
            ),
            math=worked([Formula(average if k else "|D| = 0", say("uncertainty.share_times"))]),
        )

    controls = [
        slider(name, say("uncertainty.rows_of", name=name), range(9), start, few=(0, 1, 2, 4, 8))
        for name, start in zip(CLASSES, (8, 4, 4), strict=True)
    ]
    return Scene(controls, draw)


def _surprise(shares: Floats) -> Floats:
    """−log₂ p, and 0 for a class that never comes."""
    return -np.log2(np.where(shares > 0, shares, 1))


def _paint_curve(axes: Axes) -> None:
    axes.plot(P, measures.entropy(MIXES), color=SOFT)
    axes.set(xlim=(-0.03, 1.04), ylim=(0, 1.15))
    axes.set(xlabel=say("uncertainty.p"), ylabel=say("uncertainty.entropy_bits"))


def _surprise_chart() -> Chart:
    return block_chart(say("uncertainty.share_axis"), say("uncertainty.surprise_bits"), 5.2, 470)


def _surprise_blocks(chart: Chart, shares: Floats, names: Sequence[str]) -> Markup:
    """A block for each class, as wide as its share and as high as its surprise."""
    looks = [look(k) for k in range(len(shares))]
    boxes = blocks(chart, shares, _surprise(shares), [one.colour for one in looks])
    entropy = float(measures.entropy(shares))
    shapes: list[Shape] = [*boxes, *level(chart, entropy, [in_prose("Ent(D)"), decimal(entropy)])]
    for k in np.flatnonzero(shares).tolist():
        x, y = boxes[k].x + boxes[k].width / 2, min(boxes[k].y, chart.at(0, entropy)[1]) - 10
        shapes += mark(looks[k], x, y)
        shapes.append(Label(x, y - 14, names[k], 13))
    return titled(say("uncertainty.blocks"), chart.svg(*shapes))


def _two_surprises(shares: Floats) -> str:
    pairs = zip(shares, _surprise(shares), strict=True)
    return r",\quad ".join(rf"{{-\log_2 {amount(p)}}} = {decimal(s)}" for p, s in pairs if p)


def _average(written: Sequence[str], shares: Floats) -> str:
    """Ent(D) as the sum of share × surprise, with the shares as `written`."""
    parts = zip(written, shares, _surprise(shares), strict=True)
    terms = [rf"{share} \times {amount(surprise)}" for share, p, surprise in parts if p]
    return rf"\mathrm{{Ent}}(D) = {summed(terms)} = {decimal(float(measures.entropy(shares)))}"


def _class_table(counts: Floats) -> Markup:
    shares = measures.shares(counts)
    rows = [
        [
            name,
            decimal(shares[k]),
            decimal(_surprise(shares)[k]) if counts[k] else "–",
            tag("div", [icon(look(k))] * int(counts[k]), style="min-width:122px"),
        ]
        for k, name in enumerate(CLASSES)
    ]
    header = [say(f"uncertainty.{key}") for key in ("class", "share", "surprise_bits")]
    return table([*header, ""], rows)
