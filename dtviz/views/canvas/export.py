"""Paint a drawing with matplotlib, for PNG and PDF."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from math import sqrt
from typing import Any

import matplotlib.style
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyBboxPatch, Patch, PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from dtviz.text import error
from dtviz.views.canvas.fonts import families_for
from dtviz.views.canvas.lettering import text_width
from dtviz.views.canvas.shapes import Box, Disc, Dots, Drawing, Group, Label, Line, Rendered, Shape
from dtviz.views.web.markup import printable

_POINTS_PER_INCH = 72  # one of the drawing's pixels becomes one point
_ALIGN: dict[str, Any] = {"start": "left", "middle": "center", "end": "right"}
_LONGEST_SIDE, _MOST_PIXELS = 30_000, 40_000_000  # of a PNG, which is painted at 4 bytes a pixel
_SHARP, _LEGIBLE = 2, 0.6  # a PNG's pixels to one of the drawing's


def rendered(drawing: Drawing, format: str) -> bytes:
    """The bytes of a "png" or "pdf" file."""
    scale = _scale(drawing) if format == "png" else 1
    ruler = RendererAgg(1, 1, _POINTS_PER_INCH)  # or each label makes a raster of the whole figure
    placed = list(_flatten(drawing.shapes, 0, 0))
    text = "".join(printable(shape.text) for shape, _, _ in placed if isinstance(shape, Label))
    families, file = families_for(text), BytesIO()
    with matplotlib.style.context("default"):
        inches = drawing.width / _POINTS_PER_INCH, drawing.height / _POINTS_PER_INCH
        figure = Figure(inches, dpi=_POINTS_PER_INCH)
        to_figure = Affine2D().scale(1 / drawing.width, -1 / drawing.height).translate(0, 1)
        for layer, (shape, x, y) in enumerate(placed):
            artist = _text(shape, families) if isinstance(shape, Label) else _patch(shape)
            artist.set_transform(Affine2D().translate(x, y) + to_figure + figure.transFigure)
            artist.set_zorder(layer)
            figure.add_artist(artist)
            if isinstance(shape, Label) and isinstance(artist, Text):
                _shrink_to_fit(artist, shape, ruler)
        figure.savefig(file, format=format, dpi=scale * _POINTS_PER_INCH)
    return file.getvalue()


def _scale(drawing: Drawing) -> float:
    """As sharp as a PNG's limits allow; refused where its words could no longer be read."""
    width, height = drawing.width, drawing.height
    scale = min(_SHARP, _LONGEST_SIDE / max(width, height), sqrt(_MOST_PIXELS / (width * height)))
    if scale < _LEGIBLE:
        raise error("tree.too_large_for_png")
    return scale


def _flatten(
    shapes: Iterable[Shape], x: float, y: float
) -> Iterator[tuple[Box | Disc | Dots | Line | Label, float, float]]:
    for shape in shapes:
        if isinstance(shape, Group):
            yield from _flatten(shape.shapes, x + shape.x, y + shape.y)
        else:
            assert not isinstance(shape, Rendered), "only plots hold these, and they are not saved"
            yield shape, x, y


def _text(label: Label, families: list[str]) -> Text:
    return Text(
        label.x,
        label.baseline,
        printable(label.text),
        color=label.colour,
        family=families,
        size=label.size,
        weight="bold" if label.bold else "normal",
        horizontalalignment=_ALIGN[label.anchor],
        parse_math=False,
    )


def _shrink_to_fit(text: Text, label: Label, ruler: RendererAgg) -> None:
    """The boxes were sized for an ordinary font, and matplotlib's own is unusually wide."""
    room = text_width(label.text, label.size, label.bold) + 4
    width = text.get_window_extent(ruler).width
    if width > room:
        text.set_fontsize(label.size * room / width)


def _patch(shape: Box | Disc | Dots | Line) -> Patch | PathCollection:
    if isinstance(shape, Dots):  # one artist for them all, as each artist takes some 10 kB
        circles = [Path.circle(point, shape.radius) for point in shape.points]
        return PathCollection(circles, facecolors=shape.fill, alpha=shape.opacity, linewidths=0)
    patch: Patch
    if isinstance(shape, Box):
        corners = f"round,pad=0,rounding_size={shape.radius}"
        patch = FancyBboxPatch((shape.x, shape.y), shape.width, shape.height, corners)
    elif isinstance(shape, Disc):
        patch = Circle((shape.x, shape.y), shape.radius)
    else:
        points = [*shape.points, shape.points[0]] if shape.closed else shape.points
        codes = [Path.MOVETO] + [Path.CURVE4 if shape.curved else Path.LINETO] * (len(points) - 1)
        patch = PathPatch(Path(points, codes))
    patch.set_facecolor(to_rgba(shape.fill, shape.opacity) if shape.fill else "none")
    patch.set_edgecolor(shape.stroke or "none")
    patch.set_linewidth(shape.thickness)
    patch.set_linestyle((0, (4, 3)) if shape.dashed else "solid")
    return patch
