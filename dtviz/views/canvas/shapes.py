"""The few shapes that every picture is made of. Units are pixels, and y runs down."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from markupsafe import Markup

from dtviz.views.canvas.palette import INK, PAPER
from dtviz.views.web.markup import join, tag

Point = tuple[float, float]
Polygon = Sequence[Point]

FONTS = (
    "'Helvetica Neue', Arial, 'Liberation Sans', 'PingFang SC', 'Microsoft YaHei', "
    "'Noto Sans CJK SC', sans-serif"
)


@dataclass(frozen=True, kw_only=True)
class Painted:
    fill: str | None = None
    opacity: float = 1  # of the fill
    stroke: str | None = None
    thickness: float = 1
    dashed: bool = False
    role: str | None = None  # a CSS class
    row: int | None = None  # the row that it stands for; see `web/linking.py`

    def paint(self) -> dict[str, object]:
        return {
            "fill": self.fill or "none",
            "fill_opacity": self.opacity if self.opacity < 1 else None,
            "stroke": self.stroke,
            "stroke_width": self.thickness if self.thickness != 1 else None,
            "stroke_dasharray": "4 3" if self.dashed else None,
            "class_": self.role,
            "data_row": self.row,
        }


@dataclass(frozen=True)
class Box(Painted):
    x: float
    y: float
    width: float
    height: float
    radius: float = 0

    def svg(self) -> Markup:
        size = {"width": self.width, "height": self.height, "rx": self.radius or None}
        return tag("rect", x=self.x, y=self.y, **size, **self.paint())


@dataclass(frozen=True)
class Disc(Painted):
    x: float
    y: float
    radius: float

    def svg(self) -> Markup:
        return tag("circle", cx=self.x, cy=self.y, r=self.radius, **self.paint())


@dataclass(frozen=True)
class Dots(Painted):
    """Many discs of one size, as a single element: a round cap on a line of no length."""

    points: Sequence[Point]
    radius: float

    def svg(self) -> Markup:
        path = "".join(f"M{x:.1f} {y:.1f}h0" for x, y in self.points)
        pen = {"stroke": self.fill, "stroke_width": 2 * self.radius, "stroke_opacity": self.opacity}
        return tag("path", d=path, stroke_linecap="round", **pen)


@dataclass(frozen=True)
class Rendered:
    """SVG that was made once, to be shown in many frames."""

    markup: Markup

    def svg(self) -> Markup:
        return self.markup


@dataclass(frozen=True)
class Line(Painted):
    """Straight lines through the points. If `curved`, they come in threes: cubic Béziers."""

    points: Sequence[Point]
    closed: bool = False
    curved: bool = False

    def svg(self) -> Markup:
        first, *rest = (f"{round(x, 1):g} {round(y, 1):g}" for x, y in self.points)
        rest = rest or [first]
        path = f"M{first}{'C' if self.curved else 'L'}{' '.join(rest)}{'Z' if self.closed else ''}"
        return tag("path", d=path, **self.paint())


@dataclass(frozen=True)
class Label:
    """One line of text, whose middle is at height y. A halo keeps it legible over lines."""

    x: float
    y: float
    text: str
    size: float = 12
    colour: str = INK
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "middle"
    halo: bool = False

    @property
    def baseline(self) -> float:
        return self.y + 0.35 * self.size

    def svg(self) -> Markup:
        halo = {"stroke": PAPER, "stroke_width": 4, "paint_order": "stroke"} if self.halo else {}
        font = {"font_size": self.size, "font_weight": "bold" if self.bold else None}
        place = {"x": self.x, "y": self.baseline, "text_anchor": self.anchor}
        return tag("text", self.text, fill=self.colour, **place, **font, **halo)


@dataclass(frozen=True)
class Group:
    """Shapes moved together. With `data_node` among its attributes, it takes a node's state."""

    shapes: Sequence["Shape"]
    x: float = 0
    y: float = 0
    attributes: Mapping[str, object] = field(default_factory=dict)
    tooltip: str | None = None

    def svg(self) -> Markup:
        moved = f"translate({self.x:.1f} {self.y:.1f})" if self.x or self.y else None
        title = tag("title", self.tooltip) if self.tooltip else None
        shapes = [shape.svg() for shape in self.shapes]
        if not (moved or title or self.attributes):
            return join(shapes)
        return tag("g", title, shapes, **self.attributes, transform=moved)


Shape = Box | Disc | Dots | Line | Label | Group | Rendered


@dataclass(frozen=True)
class Drawing:
    """Shapes, and the room that they need."""

    width: float
    height: float
    shapes: Sequence[Shape]

    def at(self, x: float, y: float) -> Group:
        """The drawing with its top left corner at (x, y)."""
        return Group(self.shapes, x, y)

    def svg(self, **attributes: object) -> Markup:
        width, height = round(self.width), round(self.height)
        frame = {"width": width, "height": height, "viewBox": f"0 0 {width} {height}"}
        shapes = [shape.svg() for shape in self.shapes]
        return tag("svg", shapes, **frame, stroke_linejoin="round", **attributes)

    def chart(self) -> Markup:
        """As a picture in a frame, which the stylesheet may shrink while its text stays legible."""
        return self.svg(class_="dt-chart", style=f"--dt-width:{self.width:.0f}px")


def stack(drawings: Sequence[Drawing], gap: float = 0) -> Drawing:
    """Drawings centred one under another."""
    width, y, shapes = max((d.width for d in drawings), default=0), 0.0, []
    for drawing in drawings:
        shapes.append(drawing.at((width - drawing.width) / 2, y))
        y += drawing.height + gap
    return Drawing(width, max(y - gap, 0), shapes)


def beside(drawings: Sequence[Drawing], gap: float = 0) -> Drawing:
    """Drawings in a row, with their middles level."""
    height, x, shapes = max((d.height for d in drawings), default=0), 0.0, []
    for drawing in drawings:
        shapes.append(drawing.at(x, (height - drawing.height) / 2))
        x += drawing.width + gap
    return Drawing(max(x - gap, 0), height, shapes)


def clip(polygon: Polygon, a: float, b: float, limit: float) -> Polygon:
    """The part of a convex polygon where a·x + b·y ≤ limit.

    >>> clip([(0, 0), (2, 0), (2, 2), (0, 2)], 1, 0, 1)
    [(0, 0), (1.0, 0.0), (1.0, 2.0), (0, 2)]
    """
    kept = []
    for (x0, y0), (x1, y1) in pairwise([*polygon, polygon[0]]):
        over0, over1 = a * x0 + b * y0 - limit, a * x1 + b * y1 - limit
        if over0 <= 0:
            kept.append((x0, y0))
        if (over0 <= 0) != (over1 <= 0):
            t = over0 / (over0 - over1)
            kept.append((x0 + t * (x1 - x0), y0 + t * (y1 - y0)))
    return kept
