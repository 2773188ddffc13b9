"""How large a vote should a tree get? The one that leaves the least exponential loss."""

from functools import cache
from math import exp, log

import numpy as np

from dtviz.text import say
from dtviz.text.numbers import amount, decimal, percent
from dtviz.views.canvas.palette import INK, SOFT
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.plots.chart import Axes, Chart
from dtviz.views.web.markup import accent, phrase, titled
from dtviz.views.web.tables import Bar, bars
from dtviz.widgets.scene import Frame, Scene, choice, slider

ERRORS = (0.1, 0.2, 0.3, 0.5)


def vote_size() -> Scene:
    """The loss Z against the vote α, for trees of four errors e."""
    best = {e: log((1 - e) / e) / 2 for e in ERRORS}
    alphas = sorted({*best.values(), *(k / 8 for k in range(13))})

    @cache
    def chart_of(e: float) -> Chart:
        def paint(axes: Axes) -> None:
            xs = np.linspace(0, alphas[-1], 60)
            wrong, right = e * np.exp(xs), (1 - e) * np.exp(-xs)
            axes.plot(xs, wrong + right, color=INK)
            axes.plot(xs, wrong, "--", xs, right, ":", color=SOFT, linewidth=1.5)
            axes.set(xlim=(-0.05, 1.55), ylim=(0, 1.1 * max(1, wrong[-1] + right[-1])), xlabel="α")

        return Chart(paint, 480, 300)

    def draw(alpha: float, e: float) -> Frame:
        chart, wrong, right = chart_of(e), e * exp(alpha), (1 - e) * exp(-alpha)
        z, shown = wrong + right, amount(alpha)
        case = "best" if alpha == best[e] else "small" if alpha < best[e] else "large"
        told = phrase(f"vote_size.{case}", alpha=accent(f"α = {shown}"), z=decimal(z))
        overlay = [chart.rule(alpha), *chart.dot(alpha, z, decimal(z)), chart.grip("alpha", alphas)]
        shares = [
            Bar(say(key), part / z, percent(part / z))
            for key, part in (("vote_size.wrong", wrong), ("vote_size.right", right))
        ]
        both = rf"{e} \times \exp({shown}) + {amount(1 - e)} \times \exp({amount(-alpha)})"
        return Frame(
            told,
            main=titled(say("vote_size.curves"), chart.svg(*overlay)),
            side=titled(say("vote_size.shares"), bars(shares, longest=1)),
            math=worked([Formula(f"Z = {both} = {decimal(z)}")]),
        )

    controls = [
        slider("alpha", say("vote_size.alpha"), alphas, text=decimal),
        choice("e", say("vote_size.e"), ERRORS, start=0.3),
    ]
    return Scene(controls, draw)
