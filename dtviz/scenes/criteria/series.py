"""Gini as the first term of a series for entropy."""

import numpy as np

from dtviz.core import measures
from dtviz.core.measures import Floats
from dtviz.scenes.entropy.uncertainty import MIXES, P
from dtviz.text import say
from dtviz.text.numbers import decimal
from dtviz.views.canvas.palette import INK, SOFT
from dtviz.views.formulas.latex import summed
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.plots.chart import Axes, Chart
from dtviz.views.web.markup import accent, half, phrase, tag, titled
from dtviz.widgets.scene import Frame, Scene, slider

_GOLF = np.array([9.0, 5.0])


def series_terms(p: Floats, order: int) -> Floats:
    """The first terms of −ln p = (1 − p) + (1 − p)²/2 + (1 − p)³/3 + …, on a new first axis."""
    return np.stack([(1 - p) ** n / n for n in range(1, order + 1)])


def entropy_terms(counts: Floats, order: int) -> Floats:
    """The same terms averaged over the classes. The first is Gini; all add up to nats."""
    p = measures.shares(counts)
    return (p * series_terms(p, order)).sum(axis=-1)


def entropy_series() -> Scene:
    """Add terms to the series for −ln p, and watch Gini become entropy."""
    surprises, entropies = Chart(_paint_surprise, 360, 280), Chart(_paint_entropy, 360, 280)
    nats = decimal(float(measures.entropy(_GOLF) * np.log(2)))

    def draw(order: int) -> Frame:
        surprise = series_terms(P, order).sum(axis=0)
        entropy = entropy_terms(MIXES, order).sum(axis=0)
        terms = entropy_terms(_GOLF, order)
        on_golf = entropies.dot(measures.shares(_GOLF)[0], terms.sum())
        plots = [
            titled(say("series.surprise"), surprises.svg(surprises.line(P, surprise))),
            titled(say("series.average"), entropies.svg(entropies.line(P, entropy), *on_golf)),
        ]
        return Frame(
            say=phrase("series.terms", n=order, total=accent(decimal(terms.sum())), nats=nats),
            main=tag("div", map(half, plots), class_="dt-row"),
            math=tag("div", worked(_sums(terms)), style="display:grid;min-height:100px"),
        )

    return Scene([slider("order", say("series.order"), range(1, 13), start=2)], draw)


def _sums(terms: Floats) -> list[Formula]:
    """The series in symbols, and golf's terms added up."""
    order = len(terms)
    powers = ["(1-p)", *(rf"\frac{{(1-p)^{{{n}}}}}{{{n}}}" for n in range(2, order + 1))]
    added = f"{summed([decimal(term) for term in terms])} = " if order > 1 else ""
    return [
        Formula(rf"-\ln p \approx {summed(powers)}"),
        Formula(rf"\mathrm{{Ent}}(D) \approx {added}{decimal(terms.sum())}"),
    ]


def _paint_surprise(axes: Axes) -> None:
    axes.plot(P[1:], -np.log(P[1:]), color=INK, linewidth=1.6)
    axes.plot(P, 1 - P, color=SOFT, linewidth=1.4, linestyle="--")
    axes.text(0.09, 2.7, "−ln p")
    axes.text(0.06, 0.5, "1 − p", color=SOFT)
    axes.set(xlim=(0, 1), ylim=(0, 3.3), xlabel="p", ylabel=say("series.nats"))


def _paint_entropy(axes: Axes) -> None:
    axes.plot(P, measures.entropy(MIXES) * np.log(2), color=INK, linewidth=1.6)
    axes.plot(P, measures.gini(MIXES), color=SOFT, linewidth=1.4, linestyle="--")
    axes.text(0.5, 0.72, say("impurities.entropy"), ha="center")
    axes.text(0.5, 0.43, say("impurities.gini"), ha="center", color=SOFT)
    axes.set(xlim=(0, 1), ylim=(0, 0.8), xlabel=say("impurities.p"), ylabel=say("series.nats"))
