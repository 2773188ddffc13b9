"""The gain of every threshold of one column, at one node."""

import numpy as np
from markupsafe import Markup

from dtviz.core.measures import Floats
from dtviz.core.rows import Rows
from dtviz.core.table import Column
from dtviz.text import say
from dtviz.text.cells import legible
from dtviz.text.numbers import decimal
from dtviz.views.canvas.palette import ACCENT, SOFT
from dtviz.views.canvas.shapes import Dots, Label, Shape
from dtviz.views.plots.chart import Axes, Chart, label_axis, padded

MOST_POINTS = 300


class GainCurve:
    """Its axis is the whole table's, so it lines up under a `Plane` of the same column."""

    def __init__(self, rows: Rows, column: Column, size: tuple[int, int] = (420, 104)) -> None:
        def paint(axes: Axes) -> None:
            axes.set(xlim=padded(rows.values([column.position])[0]), ylim=(0, 1.5), yticks=[0])
            label_axis(axes.xaxis, column, titled=False)

        self.column, self.chart = column, Chart(paint, *size, margins=(64, 2, 10, 24))

    def view(
        self, rows: Rows, cuts: Floats, gains: Floats, threshold: float | None = None
    ) -> Markup:
        """The curve, scaled to its peak. `threshold` is the cut that was made, if it is on it."""
        chart = self.chart
        if not len(cuts):
            return chart.svg(Label(chart.width / 2 + 27, 45, say("plane.no_cuts"), 13, SOFT))
        heights = gains.clip(0) / (gains.max(initial=0) or 1)
        best = int(gains.argmax())
        if threshold is not None:  # J48's thresholds, and raised ones, are not midpoints
            values = rows.values([self.column.position])
            low = values[values <= threshold].max(initial=-np.inf)
            best = min(int(cuts.searchsorted(low)), len(cuts) - 1)
        some = np.union1d(
            np.arange(0, len(cuts), 1 + len(cuts) // MOST_POINTS), [best, len(cuts) - 1]
        )
        shapes: list[Shape] = [chart.line(cuts[some], heights[some], stroke=SOFT, thickness=1.5)]
        if len(cuts) <= 40:
            shapes.append(
                Dots([chart.at(x, y) for x, y in zip(cuts, heights, strict=True)], 2.5, fill=SOFT)
            )
        colour = SOFT if threshold is None else ACCENT
        cut, height = cuts[best] if threshold is None else threshold, heights[best]
        drop = chart.line([cut, cut], [0, height], stroke=colour, thickness=1.2, dashed=True)
        peak = say("plane.peak", gain=decimal(gains[best]), t=legible(self.column.decode(cut)))
        return chart.svg(*shapes, drop, *chart.dot(cut, height, peak, colour))
