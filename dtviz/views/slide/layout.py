"""Lay dtviz's HTML out with no browser: rows, stacks, tables and running text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from bs4 import NavigableString, Tag

from dtviz.views.canvas.lettering import text_width
from dtviz.views.canvas.palette import ACCENT, GRID, INK, LINE, SOFT
from dtviz.views.canvas.shapes import Box, Drawing, Label, Line, Shape, beside
from dtviz.views.slide.mathml import formula
from dtviz.views.slide.pictures import picture

NARROWEST, WIDEST = 340, 1100  # of running text, and of a row before it wraps

_INLINE = {None, "b", "i", "u", "a", "em", "strong", "code", "span", "math", "wbr", "sub", "sup"}
_PENS: dict[str, dict[str, object]] = {
    "[data-panel=say]": {"size": 17},
    "b, strong, .dt-pair > * > .dt-title": {"bold": True},
    ".dt-title, .dt-note, .dt-aside, .dt-caption, th": {"colour": SOFT, "size": 13},
    "td": {"size": 13},
    ".dt-accent": {"colour": ACCENT},
}
_RIGID = "table, img, svg:not(.dt-icon, .dt-legend *)"
_PIECE = re.compile(r"[\u2e80-\u9fff][，。；：、）”]*|[^\s\u2e80-\u9fff]+\s*|\s+")
_PLAIN = Label(0, 0, "", 14, INK, anchor="start")
_BAR = 120

Atom = Label | Drawing


def laid_out(element: Tag, pen: Label = _PLAIN, room: float = NARROWEST) -> Drawing:
    """Pictures and tables take the room that they need, and text wraps to the widest of them."""
    pen, children = _pen(element, pen), [x for x in element.children if _counts(x)]
    if element.name in ("svg", "img"):
        return picture(element)
    if element.name == "table":
        return _table(element.select("tr"), pen)
    if element.css.match(".dt-worked"):
        return _worked(element, pen, room)
    if element.css.match(".dt-legend") or all(map(_is_inline, children)):
        gap = 12 * element.css.match(".dt-legend")
        atoms = (a for x in children for a in [*_atoms(x, pen), *[Drawing(gap, 0, [])] * bool(gap)])
        return _lines(_merged(_wrapped(atoms, room)), gap=2)
    blocks = [child for child in children if isinstance(child, Tag)]
    if element.css.match(".dt-row, .dt-middle, .dt-sketch"):
        rows = _wrapped((laid_out(block, pen) for block in blocks), WIDEST, gap=20)
        return _lines([_level(row) for row in rows], gap=12)  # type: ignore[arg-type]
    rigid = {
        id(x): laid_out(x, pen, room) for x in blocks if x.select_one(_RIGID) or x.name == "svg"
    }
    room = max([room, *(part.width for part in rigid.values())])
    return _lines([rigid.get(id(x)) or laid_out(x, pen, room) for x in blocks], gap=6)


def _counts(child: object) -> bool:
    return isinstance(child, Tag) or type(child) is NavigableString


def _is_inline(child: object) -> bool:
    return not isinstance(child, Tag) or child.name in _INLINE or child.css.match(".dt-icon")


def _pen(element: Tag, pen: Label) -> Label:
    for selector, change in _PENS.items():
        if element.css.match(selector):
            pen = replace(pen, **change)  # type: ignore[arg-type]
    return pen


def _atoms(element: object, pen: Label) -> Iterator[Atom]:
    """The pieces between which a line may break."""
    if not isinstance(element, Tag):
        yield from (replace(pen, text=piece) for piece in _PIECE.findall(str(element)))
    elif element.name == "math":
        yield formula(element)
    elif element.name == "svg":
        yield beside([picture(element), Drawing(3, 0, [])])
    elif element.css.match(".dt-bar"):
        share = max(0, float(re.findall(r"-?[\d.]+", str(element.select("i")[0]["style"]))[0]))
        colour = ACCENT if element.css.match(".dt-lit *") else LINE
        yield Drawing(_BAR, 10, [Box(0, 0, _BAR * min(share, 100) / 100, 10, 2, fill=colour)])
    else:
        for child in filter(_counts, element.children):
            yield from _atoms(child, _pen(element, pen))


def _width(atom: Atom) -> float:
    return atom.width if isinstance(atom, Drawing) else text_width(atom.text, atom.size, atom.bold)


def _wrapped(atoms: Iterable[Atom], room: float, gap: float = 0) -> list[list[Atom]]:
    lines: list[list[Atom]] = []
    used = room + 1
    for atom in filter(_width, atoms):
        if used + _width(atom) > room:
            lines.append([])
            used = 0
        lines[-1].append(atom)
        used += _width(atom) + gap
    return lines


def _merged(lines: Iterable[Sequence[Atom]]) -> list[Drawing]:
    """Neighbouring words in one pen become one label, which the reader's font then spaces."""

    def runs(line: Sequence[Atom]) -> Iterator[Drawing]:
        for pen, run in groupby(line, lambda x: isinstance(x, Label) and replace(x, text="")):
            if not isinstance(pen, Label):
                yield from run  # type: ignore[misc]
                continue
            text = "".join(atom.text for atom in run if isinstance(atom, Label))
            indent = text_width(" ", pen.size) * text.startswith(" ")
            label = replace(pen, x=indent, y=0.65 * pen.size, text=text.strip())
            yield Drawing(text_width(text, pen.size, pen.bold) + 3, 1.3 * pen.size, [label])

    return [beside(list(runs(line))) for line in lines]


def _lines(drawings: Sequence[Drawing], gap: float) -> Drawing:
    """Drawings one under another, flush left."""
    y, shapes = 0.0, []
    for drawing in (drawing for drawing in drawings if drawing.height):
        shapes.append(drawing.at(0, y))
        y += drawing.height + gap
    return Drawing(max((d.width for d in drawings), default=0), max(y - gap, 0), shapes)


def _level(drawings: Sequence[Drawing]) -> Drawing:
    """Drawings side by side, with their tops level."""
    height = max(drawing.height for drawing in drawings)
    return beside([replace(drawing, height=height) for drawing in drawings], gap=20)


def _worked(element: Tag, pen: Label, room: float) -> Drawing:
    cells, n = element.find_all(recursive=False), 1 + element.css.match(".dt-noted")
    rooms = [190, max(room - 200, 560)][-n:]
    rows = [
        [laid_out(cell, pen, own) for cell, own in zip(cells[k : k + n], rooms, strict=True)]
        for k in range(0, len(cells), n)
    ]
    return _grid(rows, [], rule=None)


def _table(rows: Sequence[Tag], pen: Label) -> Drawing:
    cells = [row.find_all(recursive=False) for row in rows]
    lit = [[cell.css.match(".dt-lit, .dt-lit > *") for cell in row] for row in cells]
    return _grid([[laid_out(cell, pen, WIDEST) for cell in row] for row in cells], lit, GRID)


def _grid(rows: list[list[Drawing]], lit: list[list[bool]], rule: str | None) -> Drawing:
    widths = [
        14 + max(row[k].width for row in rows if row[k:])
        for k in range(max(map(len, rows), default=0))
    ]
    y, shapes = 0.0, list[Shape]()
    for r, row in enumerate(rows):
        height = 5 + max((cell.height for cell in row), default=0)
        for k, cell in enumerate(row):
            x = sum(widths[:k])
            if lit and lit[r][k]:
                shapes.append(Box(x, y, widths[k], height, fill=ACCENT, opacity=0.1))
            shapes.append(cell.at(x + 7, y + (height - cell.height) / 2))
        y += height
        shapes.append(Line([(0, y), (sum(widths), y)], stroke=rule))
    return Drawing(sum(widths), y, shapes)
