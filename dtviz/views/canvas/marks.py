"""Rows made visible: a mark for each, or a bar for many."""

import math
from collections.abc import Iterable, Sequence
from itertools import count

from markupsafe import Markup

from dtviz.core.measures import NOISE
from dtviz.views.canvas.lettering import text_width
from dtviz.views.canvas.palette import GRID, INK, Look
from dtviz.views.canvas.shapes import Box, Disc, Drawing, Group, Label, Line, Point, clip, stack

_PITCH = 11  # the room for one mark
_T = 0.38  # half the thickness of a plus
_PLUS = [(-_T, -1), (_T, -1), (_T, -_T), (1, -_T), (1, _T), (_T, _T)]
_PLUS += [(-x, -y) for x, y in _PLUS]
_OUTLINES: dict[str, Sequence[Point]] = {
    "circle": [(math.cos(k * math.tau / 20), math.sin(k * math.tau / 20)) for k in range(20)],
    "square": [(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    "triangle": [(0, -1), (1.08, 0.95), (-1.08, 0.95)],
    "diamond": [(0, -1.12), (1.05, 0), (0, 1.12), (-1.05, 0)],
    "nabla": [(0, 1), (1.08, -0.95), (-1.08, -0.95)],
    "plus": _PLUS,
    "cross": [(0.75 * (x - y), 0.75 * (x + y)) for x, y in _PLUS],
}


def mark(
    look: Look, x: float, y: float, radius: float = 4.5, weight: float = 1
) -> list[Disc | Line]:
    """A class's mark, filled from the bottom up to the row's weight."""
    whole = weight >= 1 - NOISE
    if whole and look.shape == "circle":
        return [Disc(x, y, radius, fill=look.colour)]
    outline = [(x + radius * dx, y + radius * dy) for dx, dy in _OUTLINES[look.shape]]
    if whole:
        return [Line(outline, closed=True, fill=look.colour)]
    filled = clip(outline, 0, -1, -(y + radius * (1 - 2 * weight)))  # what lies under that level
    part = [Line(filled, closed=True, fill=look.colour)] if len(filled) > 2 else []
    return [*part, Line(outline, closed=True, stroke=look.colour)]


def row_mark(
    row: int | None, look: Look, x: float, y: float, radius: float, weight: float
) -> Group:
    """The mark of one row of the table, which can be pointed at and can travel."""
    return Group(mark(look, 0, 0, radius, weight), x, y, {"data_row": row})


def one_mark(look: Look, weight: float = 1) -> Drawing:
    return Drawing(_PITCH, _PITCH, mark(look, _PITCH / 2, _PITCH / 2, weight=weight))


def icon(look: Look, weight: float = 1) -> Markup:
    """A mark to stand in a line of HTML."""
    return one_mark(look, weight).svg(class_="dt-icon", aria_hidden="true")


def mark_rows(
    rows: Sequence[tuple[Look, float]], per_line: int = 10, places: Sequence[int] = ()
) -> Drawing:
    """A mark for each (look, weight), in lines of even length. `places` are theirs in the table."""

    def line(ks: range) -> Drawing:
        marks = [
            row_mark(places[k] if places else None, rows[k][0], x, _PITCH / 2, 4.5, rows[k][1])
            for k, x in zip(ks, count(_PITCH / 2, _PITCH))
        ]
        return Drawing(_PITCH * len(ks), _PITCH, marks)

    every = range(len(rows))
    width = math.ceil(len(rows) / math.ceil(len(rows) / per_line)) if rows else 1
    return stack([line(every[k : k + width]) for k in every[::width]], gap=1)


def one_each(parts: Iterable[tuple[Look, float]]) -> list[tuple[Look, float]]:
    """The whole rows that some (look, count) pairs stand for."""
    return [(look, 1.0) for look, n in parts for _ in range(round(n))]


def share_bar(parts: Sequence[tuple[Look, float]], width: float = 64, height: float = 9) -> Drawing:
    """A bar divided among the classes by their weights."""
    total, x = sum(weight for _, weight in parts), 0.0
    shapes = [Box(0, 1, width, height, fill=GRID)]
    for look, weight in parts:
        if weight > 0:
            shapes.append(Box(x, 1, width * weight / total, height, fill=look.colour))
            x += width * weight / total
    return Drawing(width, height + 2, shapes)


def words(lines: Sequence[str], size: float = 12, colour: str = INK, bold: bool = False) -> Drawing:
    """Centred lines of text."""
    width, leading = max(text_width(line, size, bold) for line in lines), size + 3
    labels = [
        Label(width / 2, (k + 0.5) * leading, line, size, colour, bold)
        for k, line in enumerate(lines)
    ]
    return Drawing(width, leading * len(lines), labels)
