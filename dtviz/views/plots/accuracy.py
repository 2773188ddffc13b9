"""Accuracy, or R² for regression: in words, and on a plot."""

from collections.abc import Iterable, Sequence

import numpy as np

from dtviz.core.measures import NOISE, Floats
from dtviz.core.table import Dataset
from dtviz.text import say
from dtviz.text.numbers import amount, decimal, percent
from dtviz.views.canvas.palette import ACCENT, GRID, INK, SOFT
from dtviz.views.canvas.shapes import Label, Shape
from dtviz.views.plots.chart import Axes, Chart


def score_name(data: Dataset) -> str:
    return say("pruning.r2" if data.is_regression else "pruning.accuracy")


def score_text(data: Dataset, score: float) -> str:
    return decimal(score) if data.is_regression else percent(score)


def score_axis(axes: Axes, data: Dataset, most_ticks: int = 6) -> None:
    """Round ticks on the upright axis, none above a perfect score. Set its limits first."""
    axes.locator_params("y", nbins=most_ticks, steps=[1, 2, 5, 10])
    floor, ceiling = axes.get_ylim()
    axes.set_yticks([y for y in axes.get_yticks() if floor <= y <= min(ceiling, 1 + NOISE)])
    if not data.is_regression:
        percent_axis(axes)


def percent_axis(axes: Axes) -> None:
    axes.yaxis.set_major_formatter(lambda y, _: f"{amount(100 * y)}%")


def paint_both_scores(axes: Axes, xs: Sequence[int], scores: Floats, names_at: float) -> None:
    """The training and validation curves, from `scores` (xs, 2), with the gap between shaded."""
    training, validation = scores.T
    axes.fill_between(xs, training, validation, color=GRID, alpha=0.6, linewidth=0)
    middle, apart = scores[-1].mean(), training[-1] - validation[-1]
    spread = np.copysign(max(abs(apart), 0.09 * (np.ptp(scores) or 0.1)), apart) / 2
    for name, curve, y, colour, dashes in (
        ("training", training, middle + spread, SOFT, "--"),
        ("validation", validation, middle - spread, INK, "-"),
    ):
        axes.plot(xs, curve, dashes, color=colour)
        axes.text(names_at, y, say(f"depth.{name}"), color=colour, va="center")


def mark_both_scores(
    chart: Chart, at: float, scores: Iterable[float], data: Dataset
) -> list[Shape]:
    """The higher score is written above its dot and the lower one below, so they never meet."""
    shapes: list[Shape] = [chart.rule(at)]
    for score, shift in zip(sorted(scores), (17, -15), strict=True):
        x, y = chart.at(at, score)
        label = Label(x, y + shift, score_text(data, score), 13, ACCENT, bold=True, halo=True)
        shapes += [*chart.dot(at, score), label]
    return shapes
