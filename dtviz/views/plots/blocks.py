"""A weighted average as a picture: level the blocks, and they stand as high as their average."""

from collections.abc import Iterable, Sequence

from dtviz.views.canvas.palette import ACCENT, PAPER
from dtviz.views.canvas.shapes import Box, Label, Shape
from dtviz.views.plots.chart import Axes, Chart


def block_chart(across: str, up: str, top: float, width: int) -> Chart:
    """Empty axes one unit wide, with room on the right to name a level."""

    def paint(axes: Axes) -> None:
        axes.set(xlim=(0, 1), ylim=(0, top), xlabel=across, ylabel=up)

    return Chart(paint, width, 280, margins=(52, 10, 96, 44))


def blocks(
    chart: Chart, widths: Iterable[float], heights: Iterable[float], colours: Iterable[str]
) -> list[Box]:
    """A block for each width, side by side."""
    boxes, start = [], 0.0
    for width, height, colour in zip(widths, heights, colours, strict=True):
        (left, top), (right, bottom) = chart.at(start, height), chart.at(start + width, 0)
        size = (right - left, bottom - top)
        boxes.append(Box(left, top, *size, fill=colour, opacity=0.6, stroke=PAPER))
        start += width
    return boxes


def level(
    chart: Chart, height: float, lines: Sequence[str], colour: str = ACCENT, shift: float = 0
) -> list[Shape]:
    """A line across the chart, named on its right, `shift` pixels lower than the line."""
    x, y = chart.at(1, height)
    floor, spread = chart.at(1, 0)[1], 16 * (len(lines) - 1)
    top = min(y + shift - spread / 2, floor - spread)  # clear of the axis's last number
    names = [
        Label(x + 8, top + 16 * k, line, 13, colour, bold=True, anchor="start")
        for k, line in enumerate(lines)
    ]
    rule = chart.line([0, 1], [height, height], stroke=colour, dashed=colour != ACCENT)
    return [rule, *names]
