"""Smaller steps take more rounds, and any step size overfits in the end."""

from functools import cache

import numpy as np
import pandas as pd

from dtviz.api.boosting import boost
from dtviz.core.measures import Floats
from dtviz.text import say
from dtviz.text.numbers import decimal
from dtviz.views.canvas.palette import COLOURS, INK, SOFT
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.plots.chart import Axes, Chart
from dtviz.views.plots.plane import Plane
from dtviz.views.plots.rounds import Slice
from dtviz.views.web.markup import accent, phrase, titled
from dtviz.widgets.scene import Frame, Scene, choice, slider

RATES = (1, 0.3, 0.1)
STOPS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150)


def noisy_wave(n: int, seed: int) -> pd.DataFrame:
    """sin x, plus noise whose variance is 0.16."""
    dice = np.random.default_rng(seed)
    x = dice.uniform(0, 6, n)
    return pd.DataFrame({"x": x, "y": np.sin(x) + dice.normal(0, 0.4, n)})


def learning_rate() -> Scene:
    """Trees of depth 2 on 100 noisy points, judged on 1,000 more. A rate is fitted when chosen."""
    training, held_out = noisy_wave(100, seed=0), noisy_wave(1000, seed=1)

    @cache
    def fitted(rate: float) -> tuple[Slice, Floats, Chart]:
        model = boost(training, rounds=STOPS[-1], rate=rate, max_depth=2, progress=False)
        plane = Plane(model.training, model.data.columns[0], None, (400, 300))
        losses = np.column_stack([model.losses(), model.losses(held_out)])
        return Slice(model, plane, {}), losses, _curves(losses)

    def draw(rounds: int, rate: float) -> Frame:
        wave, losses, chart = fitted(rate)
        best, (seen, unseen) = int(losses[:, 1].argmin()), losses[rounds]
        least = losses[best, 1]
        case = "best" if rounds == best else "early" if rounds < best else "late"
        told = phrase(
            f"learning_rate.{case}",
            round=accent(say("learning_rate.after", k=rounds)),
            training=decimal(seen),
            held_out=decimal(unseen),
            best=best,
            least=decimal(least),
        )
        marks = [
            chart.rule(rounds),
            *chart.dot(best, least, say("rounds.best", k=best), COLOURS[2]),
            *chart.dot(rounds, seen),
            *chart.dot(rounds, unseen),
            chart.grip("rounds", STOPS),
        ]
        gap = f"{decimal(unseen)} - {decimal(seen)} = {decimal(unseen - seen)}"
        return Frame(
            told,
            main=titled(say("rounds.so_far", n=rounds), wave.so_far(rounds)),
            side=titled(say("learning_rate.curves"), chart.svg(*marks)),
            math=worked([Formula(gap, say("learning_rate.gap"))]),
        )

    controls = [
        slider("rounds", say("learning_rate.rounds"), STOPS),
        choice("rate", say("learning_rate.rate"), RATES),
    ]
    return Scene(controls, draw)


def _curves(losses: Floats) -> Chart:
    def paint(axes: Axes) -> None:
        rounds, ticks = range(1, len(losses)), (1, 3, 10, 30, 100)
        axes.plot(rounds, losses[1:, 0], "--", color=SOFT)
        axes.plot(rounds, losses[1:, 1], color=INK)
        axes.set_xscale("log")
        axes.set_xticks(ticks, map(str, ticks))
        axes.minorticks_off()
        axes.set(ylim=(-0.02, 0.7), xlabel=say("learning_rate.rounds"))

    return Chart(paint, 400, 300)
