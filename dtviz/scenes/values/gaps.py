"""Blank out more and more of a table, and measure three ways to cope: weigh, fill and drop."""

from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from markupsafe import Markup

from dtviz.api.growing import grow
from dtviz.api.holdout import holdout
from dtviz.core.measures import Floats
from dtviz.data import load
from dtviz.text import say
from dtviz.text.numbers import amount, percent
from dtviz.views.canvas.palette import INK, LINE, SOFT
from dtviz.views.canvas.shapes import Box, Drawing
from dtviz.views.formulas.latex import percentage
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.plots.accuracy import percent_axis
from dtviz.views.plots.chart import Axes, Chart
from dtviz.views.web.markup import accent, join, phrase, titled
from dtviz.views.web.tables import table
from dtviz.widgets.scene import Frame, Scene, slider, toggle

PERCENTS = (0, 10, 20, 30, 40, 50)
REPEATS = 10
DEPTH = 3
WAYS = {"weigh": (INK, "-"), "fill": (SOFT, "--"), "drop": (SOFT, ":")}
_ROWS_SHOWN = 12


class Trials(NamedTuple):
    """What was measured at one share of blank cells."""

    accuracy: Floats  # (repeats, test rows complete or with gaps, ways)
    complete: float  # the mean number of training rows with no gap
    blanks: np.ndarray  # (training rows, columns), in the first repeat


def drop_fill_or_weigh() -> Scene:
    """The test accuracy of depth-3 trees on the penguins, as cells are blanked at random."""
    share = slider("blank", say("gaps.share"), PERCENTS, start=30, text="{}%".format)
    return Scene([share, toggle("in_test", say("gaps.in_test"))], _Comparison().draw)


@cache
def trials(blank: int) -> Trials:
    """Blank each cell with a chance of `blank` percent, in `REPEATS` seeded holdouts."""
    penguins = load("penguins", language="en").dropna()
    accuracy, trains = [], []
    for seed in range(REPEATS):
        chances = np.random.default_rng([seed, 1]).random(penguins.shape)
        chances[:, -1] = 1  # the class is never blanked
        train, test = holdout(penguins.mask(chances < blank / 100), seed=seed)
        accuracy.append(_accuracies(train, [penguins.loc[test.index], test]))
        trains.append(train)
    complete = float(np.mean([len(train.dropna()) for train in trains]))
    return Trials(np.array(accuracy), complete, trains[0].iloc[:, :-1].isna().to_numpy())


def _accuracies(train: pd.DataFrame, tests: list[pd.DataFrame]) -> list[list[float]]:
    """With no complete row to learn from, dropping can only guess the commonest class."""
    usual = {
        name: cells.median() if cells.dtype.kind == "f" else cells.mode()[0]
        for name, cells in train.items()
    }
    weighed, filled = grow(train, max_depth=DEPTH), grow(train.fillna(usual), max_depth=DEPTH)
    complete = train.dropna()
    dropped = grow(complete, max_depth=DEPTH) if len(complete) else weighed.cut([0])
    return [[weighed.score(t), filled.score(t.fillna(usual)), dropped.score(t)] for t in tests]


class _Comparison:
    def draw(self, blank: int, in_test: bool) -> Frame:
        found, chart = trials(blank), self._charts[in_test]
        accuracy = found.accuracy[:, int(in_test)]
        means, (n, columns) = accuracy.mean(axis=0), found.blanks.shape
        dots = [shape for mean in means for shape in chart.dot(blank, mean)]
        lines = [
            [say(f"gaps.{way}"), percent(x.mean()), f"{percent(x.min())} – {percent(x.max())}"]
            for way, x in zip(WAYS, accuracy.T, strict=True)
        ]
        results = table(["", say("gaps.mean"), say("gaps.range")], lines)
        whole = percentage((1 - blank / 100) ** columns)
        return Frame(
            phrase(
                "gaps.some" if blank else "gaps.none",
                share=accent(f"{blank}%"),
                kept=amount(round(found.complete)),
                total=n,
                **{way: percent(mean) for way, mean in zip(WAYS, means, strict=True)},
            ),
            main=titled(say("gaps.title", repeats=REPEATS), chart.svg(chart.rule(blank), *dots)),
            side=join([titled(say("gaps.results"), results), _cells(found.blanks[:_ROWS_SHOWN])]),
            math=worked([Formula(f"(1 - {blank / 100:g})^{columns} = {whole}", say("gaps.whole"))]),
        )

    @cached_property
    def _charts(self) -> list[Chart]:
        """Without and with gaps in the test rows, on the same axes."""
        means = np.array([trials(blank).accuracy.mean(axis=0) for blank in PERCENTS])
        return [_chart(means[:, k], floor=means.min() - 0.04) for k in (0, 1)]


def _chart(means: Floats, floor: float) -> Chart:
    def paint(axes: Axes) -> None:
        height = np.inf
        for k in np.argsort(-means[-1]):
            way, (colour, dashes) = list(WAYS.items())[k]
            height = min(means[-1, k], height - 0.06 * (1 - floor))  # so that names never meet
            axes.plot(PERCENTS, means[:, k], dashes, color=colour)
            axes.text(PERCENTS[-1] + 2, height, say(f"gaps.{way}"), color=colour, va="center")
        axes.set(xlim=(-2, PERCENTS[-1] + 1.5), ylim=(floor, 1), xlabel=say("gaps.share"))
        axes.set_xticks(PERCENTS, [f"{blank}%" for blank in PERCENTS])
        percent_axis(axes)

    return Chart(paint, width=520, height=320, margins=(48, 10, 84, 44))


def _cells(blanks: np.ndarray) -> Markup:
    """Some training rows, cell by cell. Those that dropping would keep stand out."""
    shapes = []
    for (row, column), is_blank in np.ndenumerate(blanks):
        fill = None if is_blank else LINE if blanks[row].any() else INK
        shapes.append(Box(1 + 50 * column, 1 + 15 * row, 46, 11, 2, fill=fill, stroke=fill or LINE))
    grid = Drawing(50 * blanks.shape[1], 15 * len(blanks), shapes)
    return titled(say("gaps.cells", rows=len(blanks)), grid.svg())
