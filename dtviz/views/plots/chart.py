"""Plots. matplotlib draws what stays still, once; what a slider moves is laid over it."""

import re
import warnings
from collections.abc import Callable, Iterable
from dataclasses import replace
from io import StringIO
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from dtviz.core.measures import Floats
from dtviz.core.table import Column
from dtviz.text.cells import written
from dtviz.views.canvas.lettering import one_line, text_width
from dtviz.views.canvas.palette import ACCENT, GRID, INK, LINE, PAPER, SOFT, THEMED
from dtviz.views.canvas.shapes import Box, Disc, Drawing, Group, Label, Line, Point, Rendered, Shape

if TYPE_CHECKING:
    import matplotlib.axes
    from matplotlib.axis import Axis

Axes: TypeAlias = "matplotlib.axes.Axes"  # only named, as matplotlib is slow to import

_STYLE: dict[str, Any] = {
    "svg.fonttype": "none",  # text stays text, so the browser supplies the Chinese font
    "svg.hashsalt": "dtviz",
    "text.parse_math": False,  # "$" is a dollar sign
    "font.size": 13,
    "text.color": INK,
    "axes.edgecolor": LINE,
    "axes.labelcolor": SOFT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": GRID,
    "lines.linewidth": 2.2,
    **{
        f"{axis}tick.{part}": colour
        for axis in "xy"
        for part, colour in (("color", LINE), ("labelcolor", SOFT))
    },
}
_FINGER = 30  # pixels
_PER_INCH = 72  # so that a point in matplotlib is a pixel on the page


class Chart:
    """`paint` draws on the axes, at a cost of about 40 ms; each `svg` after that is nearly free.

    Use colours from `palette`, which follow the theme. Name curves with text beside them:
    matplotlib cannot measure Chinese text for a legend when the server has no font for it.
    """

    def __init__(
        self,
        paint: Callable[[Axes], object],
        width: int = 360,
        height: int = 250,
        margins: tuple[int, int, int, int] = (56, 12, 14, 44),  # left, top, right, bottom
    ) -> None:
        import matplotlib.style
        from matplotlib.figure import Figure

        self.width, self.height = width, height
        left, top, right, bottom = margins
        inner = ((width - left - right) / width, (height - top - bottom) / height)
        file = StringIO()
        with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            figure = Figure((width / _PER_INCH, height / _PER_INCH), dpi=_PER_INCH)
            axes = figure.add_axes((left / width, bottom / height, *inner))
            paint(axes)
            figure.savefig(file, format="svg", transparent=True)
        self.x_limits, self.y_limits = axes.get_xlim(), axes.get_ylim()
        self._to_pixels: Any = axes.transData.frozen()
        self._background = _inline(file.getvalue(), f"{top}px {right}px {bottom}px {left}px")

    def at(self, x: float, y: float) -> Point:
        """The pixel at which a point of the data lies."""
        across, up = self._to_pixels.transform((x, y))
        return float(across), self.height - float(up)

    def line(self, xs: Iterable[float], ys: Iterable[float], **paint: Any) -> Line:
        """A line through points of the data."""
        points = [self.at(x, y) for x, y in zip(xs, ys, strict=True)]
        return replace(Line(points, stroke=ACCENT, thickness=2.2), **paint)

    def rule(self, x: float) -> Line:
        """A dashed upright at the slider's x."""
        return self.line([x, x], self.y_limits, thickness=1.2, dashed=True)

    def dot(self, x: float, y: float, text: str = "", colour: str = ACCENT) -> list[Shape]:
        """A marked point, with its text above it and kept inside the picture."""
        across, down = self.at(x, y)
        disc = Disc(across, down, 5.5, fill=colour, stroke=PAPER, thickness=1.5)
        half = text_width(text, 13, bold=True) / 2
        place = (min(max(across, half), self.width - half), down - 15 if down > 24 else down + 17)
        return [disc, Label(*place, text, 13, colour, bold=True, halo=True)] if text else [disc]

    def knob(self, x: float, y: float) -> Disc:
        """What shows that a line can be dragged."""
        return Disc(*self.at(x, y), 6, fill=PAPER, stroke=ACCENT, thickness=2.5)

    def grip(
        self,
        control: str,
        xs: ArrayLike | None = None,
        ys: ArrayLike | None = None,
        on: Disc | Line | None = None,
    ) -> Group:
        """Dragging on the plot, or only near the shape `on`, moves the control of this name.

        `xs`, `ys` or both say where each of its values lies; it takes the nearest. Draw this last.
        """
        places = [self.x_limits[1] if xs is None else xs, self.y_limits[1] if ys is None else ys]
        across, up = self._to_pixels.transform(np.column_stack(np.broadcast_arrays(*places))).T
        stops = {
            name: None if given is None else " ".join(f"{pixel:.1f}" for pixel in pixels)
            for name, given, pixels in (("data_x", xs, across), ("data_y", ys, self.height - up))
        }
        area = on or Box(0, 0, self.width, self.height)
        unseen = replace(area, fill=None, stroke=None, thickness=_FINGER)
        return Group([unseen], attributes={"class_": "dt-grip", "data_control": control, **stops})

    def svg(self, *overlay: Shape) -> Markup:
        shapes = [Rendered(self._background), *overlay]
        return Drawing(self.width, self.height, shapes).chart()


def padded(values: Floats) -> tuple[float, float]:
    """Limits for an axis, with a little room around the known values."""
    known = values[~np.isnan(values)]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0, 0)
    room = 0.06 * (high - low) or 0.1 * abs(low) or 1
    return low - room, high + room


def label_axis(
    axis: "Axis", column: Column, titled: bool = True, among: Iterable[object] = ()
) -> None:
    """A few ticks in a column's own terms, and its name."""
    from matplotlib.ticker import MaxNLocator

    low, high = axis.get_view_interval()
    is_upright = axis.axis_name == "y"  # type: ignore[attr-defined]

    def tick(code: float, _: object) -> str:
        value = column.decode(code)
        if column.kind == "number":
            text = f"{value:z.{5 if is_upright else 6}g}"
            text = text if abs(float(text) - value) < 1e-6 * (high - low) else f"{value:.13g}"
            return text.replace("e+0", "e").replace("e-0", "e-")
        shown = written(value.floor("D" if high - low > 4 * 86_400 else "s"))
        return shown.replace(" 00:00:00", "")

    usual, few = (MaxNLocator(n, steps=[1, 2, 5, 10]) for n in (6, 3))
    is_wide = max(len(tick(code, 0)) for code in usual.tick_values(low, high)) > 6
    axis.set_major_locator(few if is_wide else usual)
    axis.set_major_formatter(tick)
    if is_wide and is_upright:  # or they would push the title off the picture
        axis.set_tick_params(labelrotation=90)
        for label in axis.get_ticklabels():
            label.set_verticalalignment("center")
    if titled:
        length = axis.axes.bbox.size[int(is_upright)]
        axis.set_label_text(one_line(column.name, min(230, length + 16), 13, among))


def _inline(svg: str, inset: str) -> Markup:
    """The figure alone: no page-wide style, no ids that two plots could share, themed colours."""
    svg = svg[svg.index('<g id="figure_1">') : svg.rindex("</g>") + len("</g>")]
    svg = re.sub(r'clip-path="url\([^)]*\)"', f'clip-path="inset({inset}) view-box"', svg)
    svg = re.sub(r'<g id="[^"]*"', "<g", svg)
    svg = re.sub(r"; font-family: [^;\"]*", "", svg)
    for name, colour in THEMED.items():
        svg = svg.replace(f": {colour}", f": var(--dt-{name})")
    svg = re.sub(r"<[^>]*>", lambda t: re.sub(r"(\.\d\d)\d+", r"\1", " ".join(t[0].split())), svg)
    return Markup(re.sub(r">\s+<", "><", svg))
