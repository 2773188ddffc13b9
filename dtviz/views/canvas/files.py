"""Where a figure is saved, and in what form."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from dtviz.text import error, one_of
from dtviz.text.paths import typed_path
from dtviz.views.canvas.palette import PAPER
from dtviz.views.canvas.shapes import FONTS, Box, Drawing

FORMATS = ("svg", "png", "pdf")


def destination(path: str | PathLike[str], formats: Iterable[str]) -> tuple[Path, str]:
    """A file to save, and the format that its ending names."""
    file = typed_path(path)
    format = one_of("format", file.suffix.removeprefix("."), formats)
    if not file.parent.is_dir():
        raise error("tree.no_folder", folder=str(file.parent))
    return file, format


def on_paper(content: Drawing) -> Drawing:
    width, height = content.width + 16, content.height + 16
    return Drawing(width, height, [Box(0, 0, width, height, fill=PAPER), content.at(8, 8)])


def standalone(drawing: Drawing) -> str:
    """The text of an SVG file."""
    return str(drawing.svg(xmlns="http://www.w3.org/2000/svg", font_family=FONTS))


def write(drawing: Drawing, file: Path, format: str) -> Path:
    """Nothing is written if a font is missing."""
    if format == "svg":
        file.write_text(standalone(drawing), encoding="utf-8")
    else:
        from dtviz.views.canvas.export import rendered  # matplotlib is slow to import

        file.write_bytes(rendered(drawing, format))
    return file
