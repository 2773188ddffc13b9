"""A file's cells as text, each different text held once."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import time

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.integer]
Flags = NDArray[np.bool_]
Words = NDArray[np.object_]

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\u2060\ufeff]")
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−￥￡\u3000\u00a0\u202f\u2009’", "-¥£    '"
)


@dataclass(frozen=True, eq=False)
class Grid:
    """Cell (r, c) is `words[codes[r, c]]`, in row r + 1 of the file. Code 0 is the empty cell."""

    codes: Codes  # (rows, columns)
    words: Words
    stored: Flags  # for each word: a workbook held it as a number, so its point is a decimal point
    widths: Codes | None = None  # how many cells each row of a text file has
    sep: str | None = None


def from_values(rows: Iterable[Iterable[object]]) -> Grid:
    """The grid of cells that come with types, as a workbook's do. None is an empty cell."""
    words = {("", False): 0}
    known: dict[tuple[type, object], int] = {}  # with the type, since True == 1

    def code(cell: object) -> int:
        key = type(cell), getattr(cell, "value", cell)  # an error such as #DIV/0! has a value
        if key not in known:
            known[key] = words.setdefault((_text(key[1]), key[0] is float), len(words))
        return known[key]

    codes = np.array([[code(cell) for cell in row] for row in rows], np.int32)
    texts, stored = zip(*words, strict=True)
    return Grid(codes, as_words(texts), np.array(stored))


def _text(cell: object) -> str:
    """A cell as it would be typed. Dates come out in ISO order.

    >>> _text(20240001.0), _text(True)
    ('20240001', 'TRUE')
    """
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e21 else repr(cell)
    if isinstance(cell, time):
        return cell.isoformat("auto" if cell.second else "minutes")
    return "" if cell is None else trimmed(str(cell))


def as_words(texts: Sequence[str]) -> Words:
    return np.array(texts, dtype=object)


def trimmed(cell: str) -> str:
    """A cell without its outer spaces and the differences that nobody can see.

    >>> trimmed("\\ufeff very\\u00a0high ")
    'very high'
    """
    if not cell.isprintable():
        cell = _INVISIBLE.sub("", cell).replace("\r\n", "\n").replace("\u00a0", " ")
    if cell.startswith('="') and cell.endswith('"'):  # how exports protect leading zeros
        cell = cell[2:-1]
    return unicodedata.normalize("NFC", cell).strip()


def all_trimmed(cells: Words) -> Iterator[str]:
    """`trimmed` for each cell; quick when, as usual, there is nothing but spaces to take off."""
    joined = "".join(cells)
    is_plain = (
        joined.isprintable() and '="' not in joined and unicodedata.is_normalized("NFC", joined)
    )
    return map(str.strip if is_plain else trimmed, cells)


def narrow(word: str) -> str:
    """Full-width digits, letters and signs as their ASCII twins.

    >>> narrow("１２．５％")
    '12.5%'
    """
    return word if word.isascii() else word.translate(_NARROW)
