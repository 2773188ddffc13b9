"""Paint a drawing's SVG with matplotlib, for PNG and PDF. It reads only what dtviz's SVG uses."""

import re
from base64 import b64decode
from collections.abc import Iterator, Mapping
from io import BytesIO
from math import atan2, degrees, hypot, sqrt
from typing import Any
from xml.etree.ElementTree import Element, fromstring

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.image import BboxImage, imread
from matplotlib.patches import PathPatch
from matplotlib.patheffects import Normal, Stroke
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, Transform, TransformedBbox

from dtviz.text import error
from dtviz.views.canvas.fonts import families_for
from dtviz.views.canvas.lettering import text_width
from dtviz.views.canvas.outlines import OUTLINES, box_of, moved, numbers
from dtviz.views.canvas.shapes import Drawing

Style = Mapping[str, str]

_POINTS_PER_INCH = 72  # one of the drawing's pixels becomes one point
_ALIGN: dict[str, Any] = {"start": "left", "middle": "center", "end": "right"}
_LONGEST_SIDE, _MOST_PIXELS = 30_000, 40_000_000  # of a PNG, which is painted at 4 bytes a pixel
_SHARP, _LEGIBLE = 2, 0.6  # a PNG's pixels to one of the drawing's
_INHERITED = re.compile("fill|stroke|font|text-anchor")


def rendered(drawing: Drawing, format: str) -> bytes:
    """The bytes of a "png" or "pdf" file."""
    scale = _scale(drawing) if format == "png" else 1
    svg, file = fromstring(drawing.svg()), BytesIO()
    families = families_for("".join("".join(text.itertext()) for text in svg.iter("text")))
    with matplotlib.style.context("default"):
        inches = drawing.width / _POINTS_PER_INCH, drawing.height / _POINTS_PER_INCH
        figure = Figure(inches, dpi=_POINTS_PER_INCH)
        flip = Affine2D().scale(1 / drawing.width, -1 / drawing.height).translate(0, 1)
        painter = _Painter(svg, flip + figure.transFigure, families)
        for layer, artist in enumerate(painter.artists(svg, {"fill": "black"}, Affine2D())):
            artist.set_zorder(layer)
            figure.add_artist(artist)
        figure.savefig(file, format=format, dpi=scale * _POINTS_PER_INCH)
    return file.getvalue()


def _scale(drawing: Drawing) -> float:
    """As sharp as a PNG's limits allow; refused where its words could no longer be read."""
    width, height = drawing.width, drawing.height
    scale = min(_SHARP, _LONGEST_SIDE / max(width, height), sqrt(_MOST_PIXELS / (width * height)))
    if scale < _LEGIBLE:
        raise error("tree.too_large_for_png")
    return scale


class _Painter:
    def __init__(self, svg: Element, to_page: Transform, families: list[str]) -> None:
        self.to_page, self.families = to_page, families
        self.named = {f"#{one.get('id')}": one for one in svg.iter() if one.get("id")}
        self.ruler = RendererAgg(1, 1, _POINTS_PER_INCH)  # or each label would make a whole raster

    def artists(self, element: Element, outer: Style, place: Affine2D) -> Iterator[Artist]:
        """An element's artists. A group's opacity is passed down to each thing in it."""
        own = element.attrib | dict(re.findall(r"([\w-]+): *([^;]+)", element.get("style", "")))
        style = {**outer, **{name: x for name, x in own.items() if _INHERITED.match(name)}}
        style["opacity"] = str(float(outer.get("opacity", 1)) * float(own.get("opacity", 1)))
        place = Affine2D(place.get_matrix() @ moved(element))
        made: Any = ()
        if element.tag in ("svg", "g", "use"):
            inside = [self.named[own["href"]]] if element.tag == "use" else element
            made = (artist for one in inside for artist in self.artists(one, style, place))
        elif element.tag == "text":
            made = [self._text(element, style, place)]
        elif element.tag == "image":
            made = [self._image(element, place)]
        elif element.tag in OUTLINES:
            made = [self._patch(element, style, place)]
        clip = self.named.get(own.get("clip-path", "")[len("url(") : -1])
        for artist in made:
            if clip is not None:
                artist.set_clip_box(TransformedBbox(box_of(clip[0]), place + self.to_page))
            yield artist

    def _patch(self, element: Element, style: Style, place: Affine2D) -> Artist:
        width = float(style.get("stroke-width", 1))
        dashes = [length / (width or 1) for length in numbers(style.get("stroke-dasharray", ""))]
        cap: Any = style.get("stroke-linecap", "butt").replace("square", "projecting")
        return PathPatch(
            OUTLINES[element.tag](element),
            transform=place + self.to_page,
            facecolor=_colour(style, "fill"),
            edgecolor=_colour(style, "stroke"),
            linewidth=width * hypot(*place.to_values()[:2]),
            linestyle=(0, dashes) if dashes else "solid",
            capstyle=cap,
            joinstyle="round",
            snap=False,  # or a dot would shrink to nothing
        )

    def _text(self, element: Element, style: Style, place: Affine2D) -> Artist:
        across, down = place.to_values()[:2]
        words, is_bold = "".join(element.itertext()), style.get("font-weight") in ("bold", "700")
        size = numbers(style.get("font-size", "12"))[0] * hypot(across, down)
        text = Text(
            float(element.get("x", 0)),
            float(element.get("y", 0)),
            words,
            color=_colour(style, "fill"),
            family=self.families,
            size=size,
            weight="bold" if is_bold else "normal",
            horizontalalignment=_ALIGN[style.get("text-anchor", "start")],
            rotation=-degrees(atan2(down, across)),
            rotation_mode="anchor",
            parse_math=False,
            transform=place + self.to_page,
        )
        if "stroke" in style:
            text.set_path_effects([Stroke(linewidth=4, foreground=style["stroke"]), Normal()])
        # The room was measured for an ordinary font, and matplotlib's own is unusually wide.
        width, *_ = self.ruler.get_text_width_height_descent(
            words, text.get_fontproperties(), False
        )
        text.set_fontsize(size * min(1, (text_width(words, size, is_bold) + 4) / (width or 1)))
        return text

    def _image(self, element: Element, place: Affine2D) -> Artist:
        pixels = imread(BytesIO(b64decode(element.attrib["href"].partition(",")[2])))
        (left, top), (right, bottom) = place.transform(box_of(element).get_points())
        box = Bbox([[left, min(top, bottom)], [right, max(top, bottom)]])
        image = BboxImage(TransformedBbox(box, self.to_page), interpolation="bilinear")
        image.set_data(pixels if top < bottom else pixels[::-1])
        return image


def _colour(style: Style, part: str) -> tuple[float, float, float, float]:
    opacity = float(style["opacity"]) * float(style.get(f"{part}-opacity", 1))
    return to_rgba(style.get(part, "none"), opacity)
