"""MathML as a drawing. Every piece has the line's axis at half its height, so they just line up."""

import unicodedata

from bs4 import Tag

from dtviz.views.canvas.lettering import text_width
from dtviz.views.canvas.palette import INK
from dtviz.views.canvas.shapes import Drawing, Label, Line, beside, stack

_SPACED = "=≈+−×≤≥<>|"


def formula(element: Tag, size: float = 15) -> Drawing:
    parts, small = element.find_all(recursive=False), max(0.75 * size, 12)
    match element.name:
        case "mi" | "mn" | "mo" | "mtext":
            return _token(element, size)
        case "mspace":
            return Drawing(size, 0, [])
        case "mfrac":
            top, bottom = (formula(part, max(size - 1, 12)) for part in parts)
            width, half = max(top.width, bottom.width) + 6, max(top.height, bottom.height)
            bar = Line([(2, half), (width - 2, half)], stroke=INK)
            above = top.at((width - top.width) / 2, half - top.height)
            below = bottom.at((width - bottom.width) / 2, half + 1)
            return Drawing(width, 2 * half, [above, bar, below])
        case "msub" | "msup" | "msubsup":
            base, *scripts = formula(parts[0], size), *(formula(x, small) for x in parts[1:])
            ways = {"msub": [1], "msup": [-1], "msubsup": [1, -1]}[element.name]
            shift, tallest = base.height / 2 - 0.25 * size, max(x.height for x in scripts)
            half = max(shift + tallest / 2, base.height / 2)
            placed = [
                script.at(base.width, half + way * shift - script.height / 2)
                for script, way in zip(scripts, ways, strict=True)
            ]
            width = base.width + max(script.width for script in scripts) + 1
            return Drawing(width, 2 * half, [base.at(0, half - base.height / 2), *placed])
        case "mover":
            base = formula(parts[0], size)
            sign = Label(base.width / 2, -1, parts[1].get_text(), small)
            return Drawing(base.width, base.height, [base.at(0, 0), sign])
        case "munder" | "munderover":
            base, under, *over = formula(parts[0], size), *(formula(x, small) for x in parts[1:])
            return stack([*(over or [Drawing(0, under.height, [])]), base, under])
    row = beside([formula(part, size) for part in parts])
    if element.name != "msqrt":
        return row
    hook = [(0, row.height / 2), (4, row.height), (9, 0), (row.width + 10, 0)]
    return Drawing(row.width + 11, row.height, [Line(hook, stroke=INK), row.at(10, 0)])


def _token(element: Tag, size: float) -> Drawing:
    text = unicodedata.normalize("NFC", element.get_text()).replace("⏟", "")
    is_spaced = element.name == "mo" and text in _SPACED and element.get("form") != "prefix"
    before = 0.25 * size * is_spaced
    after = before or 0.25 * size * (text in (",", "ln"))
    if element.get("stretchy") == "true" and element.parent and element.parent.mfrac:
        size *= 1.8
    width = text_width(text, size)
    label = Label(before + width / 2, 0.6 * size, text, size)
    return Drawing(before + width + after, 1.2 * size, [label])
