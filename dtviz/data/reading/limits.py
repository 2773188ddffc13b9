"""How large a file may be. Each check comes before the memory would be spent."""

import re
import struct
from collections.abc import Iterator
from typing import IO
from xml.parsers import expat
from zipfile import ZipFile

from dtviz.data.table import MOST_COLUMNS, MOST_ROWS
from dtviz.text import error

MOST_BYTES = 200 * 2**20
MOST_CELLS = 50_000_000
MOST_SHEET_CELLS = 10_000_000  # a workbook's cell costs ten times the memory of a CSV file's
MOST_LINES = MOST_ROWS + 50_000  # room for titles, and for the empty rest of an Excel sheet

_BLOCK = 2**20
_XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00(.{12})\x00\x00", re.DOTALL)
_SHORT_TEXT = 200
_SHARED = "xl/sharedStrings.xml"
_SHARED_CELL = re.compile(rb't="s"[^>]{0,200}><v>(\d+)')
_FILLED_CELL = re.compile(
    rb"""[<:]c\s[^>]{0,200}?\br=["']([A-Z]+)(\d+)["'][^>]{0,200}(?<!/)>(?!</)"""
)


def check_bytes(size: int, name: str, key: str = "reading.too_large") -> None:
    if size > MOST_BYTES:
        raise error(key, name=name, most=MOST_BYTES // 2**20)


def check_shape(rows: int, columns: int, name: str, most_cells: int = MOST_CELLS) -> None:
    """Refuse a grid that reaches too far. The table in it is checked again once it is found."""
    if rows > MOST_LINES:
        raise error("reading.too_many_rows", name=name, most=MOST_ROWS)
    if columns > MOST_COLUMNS + 1:  # the id column is not counted
        raise error("reading.too_many_columns", name=name, most=MOST_COLUMNS)
    if rows * columns > most_cells:
        raise error(
            "reading.too_many_cells", name=name, rows=rows, columns=columns, most=most_cells
        )


def check_xls(data: bytes, name: str) -> None:
    """Refuse an .xls workbook by the size that each sheet declares in its DIMENSIONS record."""
    for record in _XLS_DIMENSIONS.findall(data):
        top, bottom, left, right = struct.unpack("<IIHH", record)
        if top < bottom <= 2**16 and left < right <= 2**8:  # otherwise a chance match
            check_shape(bottom, right, name, MOST_SHEET_CELLS)


def check_archive(archive: ZipFile, name: str) -> None:
    """Refuse a workbook that unpacks to too much, or has a value too far from its corner.

    A sheet is loaded as a full rectangle, so one far cell in a tiny file can cost gigabytes.
    """
    if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
        raise error("reading.no_table", name=name)
    parts = archive.infolist()
    check_bytes(sum(part.file_size for part in parts), name, "reading.unpacks_too_large")
    for part in parts:
        with archive.open(part) as stream:
            if part.filename == "content.xml":
                _OpenDocumentReach(name).check(stream)
            elif part.filename.endswith(".xml"):
                _check_excel_reach(stream, name)
    _check_shared_text(archive, name)


def _check_shared_text(archive: ZipFile, name: str) -> None:
    """A long text is stored once, however many cells show it, but is loaded once for each."""
    if _SHARED not in archive.namelist():
        return
    lengths = dict(enumerate(map(len, archive.read(_SHARED).split(b"</si>"))))
    if max(lengths.values()) < _SHORT_TEXT:
        return
    total = 0
    for part in archive.namelist():
        with archive.open(part) as stream:
            for block in _overlapping_blocks(stream):
                total += sum(lengths.get(int(text), 0) for text in _SHARED_CELL.findall(block))
                check_bytes(total, name, "reading.unpacks_too_large")


def _check_excel_reach(stream: IO[bytes], name: str) -> None:
    rows = columns = 0
    for block in _overlapping_blocks(stream):
        if cells := _FILLED_CELL.findall(block):
            rows = max(rows, *(int(row) for row in {row for _, row in cells}))
            columns = max(columns, *map(_column_number, {letters for letters, _ in cells}))
            check_shape(rows, columns, name, MOST_SHEET_CELLS)


def _overlapping_blocks(stream: IO[bytes]) -> Iterator[bytes]:
    tail = b""
    while block := stream.read(_BLOCK):
        yield tail + block
        tail = block[-200:]


def _column_number(letters: bytes) -> int:
    """
    >>> _column_number(b"XFD")
    16384
    """
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


class _OpenDocumentReach:
    """Follows an .ods file's rows and cells, each of which may stand for a million others."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.row = self.column = self.widest = self.text = 0
        self.down = self.across = 1

    def check(self, stream: IO[bytes]) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.CharacterDataHandler = self._characters
        parser.ParseFile(stream)

    def _characters(self, text: str) -> None:
        self.text += len(text.strip()) * self.down * self.across
        check_bytes(self.text, self.name, "reading.unpacks_too_large")

    def _element(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self.row = self.widest = 0
        elif tag == "table:table-row":
            self.down = int(attributes.get("table:number-rows-repeated", 1))
            self.row += self.down
            self.column = 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self.across = int(attributes.get("table:number-columns-repeated", 1))
            self.column += self.across
            if any(key.startswith("office:") for key in attributes):
                self.widest = max(self.widest, self.column)
                check_shape(self.row, self.widest, self.name, MOST_SHEET_CELLS)
