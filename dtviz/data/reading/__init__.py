"""A user's CSV, TSV, ARFF or Excel file, read as it was really saved.

Bytes become a grid of text (`encoding`, then `delimited` or `arff_text`; or `sheets`, then
`workbook`), the table is found in the grid (`header`, `rows`, `layout`), and `frame` gives each
column a type. `numbers` and `dates` read one word; `number_column`, `date_column` and `text_column`
weigh a whole column. Every step adds to the `Summary`, or raises an `Ambiguity` if it cannot tell.
"""

import os
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any

import pandas as pd

from dtviz.data.reading import arff_text, delimited, limits, sheets, workbook
from dtviz.data.reading.encoding import decoded
from dtviz.data.reading.frame import typed_frame
from dtviz.data.reading.grid import Grid
from dtviz.data.reading.layout import find_table
from dtviz.data.reading.limits import MOST_BYTES
from dtviz.data.reading.options import Ambiguity, Choice, Options
from dtviz.data.reading.summary import Summary
from dtviz.text import error
from dtviz.text.paths import typed_path

__all__ = [
    "MOST_BYTES",
    "Ambiguity",
    "Choice",
    "Reading",
    "contents_of",
    "read",
    "read_bytes",
    "read_cells",
]

_OTHER_FILES = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"PAR1", b"SQLite f")


@dataclass(frozen=True, eq=False)
class Reading:
    """A table, the sentences that say how it was read, and each row's number in the file."""

    frame: pd.DataFrame
    summary: list[str]
    rows: list[int]
    sep: str | None = None  # between the cells of a text file


def read(
    file: str | os.PathLike[str] | IO[bytes], *, quiet: bool = False, **options: Any
) -> pd.DataFrame:
    """Read a CSV, TSV, ARFF, Excel or OpenDocument file, and print how it was read.

    Rows and sheets are counted from 1, as a spreadsheet shows them. What is not given is worked
    out from the file; what cannot be raises an error that names the option to give.

    sep, encoding, sheet: the separator, the encoding, the sheet's name or number.
    header: the row of the column names, or None if there is none.
    index: the id column, or None for no id.
    skip, keep: rows to leave out; rows to keep although they look like totals or notes.
    ragged: "pad" or "skip", for rows with too few or too many cells.
    unnamed: "first" or "last", the column that a short header leaves without a name.
    types: {column: "number", "date" or "text"}.
    missing: the words that stand for a missing value, in place of the usual ones.
    decimal: "." or ",".  date_order: "dmy", "mdy" or "ymd".  case: "merge" or "keep".
    The last four also take {column: value}.

    >>> from io import BytesIO
    >>> read(BytesIO(b"id;mass;ripe\\n1;2,5;Yes\\n2;?;yes"), quiet=True).to_dict("list")
    {'mass': [2.5, nan], 'ripe': ['Yes', 'Yes']}
    """
    reading = read_bytes(*contents_of(file), **options)
    if not quiet:
        _print("\n".join(reading.summary))
    return reading.frame


def read_bytes(data: bytes, name: str, **options: Any) -> Reading:
    """Read a file's contents, with the options of `read`. The name is only used in messages."""
    summary = Summary(name)
    grid, settings = _grid(data, Options.of(options), summary)
    table = find_table(grid, settings, summary, typed=True)
    frame = typed_frame(table, settings, summary)
    return Reading(frame, summary.sentences(frame), table.rows.tolist(), grid.sep)


def read_cells(data: bytes, name: str, *, every_row: bool = False, **options: Any) -> Reading:
    """Read every cell as trimmed text, "" where it is empty, with no typing and no id index.

    `every_row` keeps the rows that look like totals, notes or the header again.

    >>> read_cells(b"id;answer\\n007; 0,247", "answers.csv").frame.to_dict("list")
    {'id': ['007'], 'answer': ['0,247']}
    """
    summary = Summary(name)
    grid, settings = _grid(data, Options.of(options), summary)
    if every_row:
        settings = replace(settings, keep=range(1, len(grid.codes) + 1))
    table = find_table(grid, settings, summary, typed=False)
    frame = pd.DataFrame(table.words[table.codes], columns=table.names)
    return Reading(frame, summary.sentences(frame), table.rows.tolist(), grid.sep)


def _print(words: str) -> None:
    """Escape what the output cannot encode, such as Chinese in a Western Windows pipe."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(words.encode(encoding, "backslashreplace").decode(encoding))


def _grid(data: bytes, options: Options, summary: Summary) -> tuple[Grid, Options]:
    """The cells, and the options with whatever the file itself declares.

    The contents say what kind of file this is; its extension may lie.
    """
    limits.check_bytes(len(data), summary.name)
    data = bytes(data)  # an upload arrives as a memoryview
    if data.startswith(sheets.SIGNATURES):
        return workbook.grid(data, options, summary), options
    if data.startswith(_OTHER_FILES):
        raise error("reading.no_table", name=summary.name)
    text, encoding = decoded(data, options.encoding, summary.name)
    if arff_text.is_arff(text):
        summary.say("reading.arff_file", encoding=encoding)
        return arff_text.grid(text, options, summary.name)
    return delimited.grid(text, options, summary, encoding), options


def contents_of(file: object) -> tuple[bytes, str]:
    """The bytes and the name of a file, given by its path or already open."""
    if isinstance(file, str | os.PathLike):
        return _from_path(typed_path(file))
    read_some = getattr(file, "read", None)
    if read_some is None or not isinstance(read_some(0), bytes):
        raise error("reading.not_a_file", type=type(file).__name__)
    return read_some(MOST_BYTES + 1), Path(str(getattr(file, "name", ""))).name


def _from_path(path: Path) -> tuple[bytes, str]:
    try:
        limits.check_bytes(path.stat().st_size, path.name)
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1), path.name
    except FileNotFoundError:
        raise error("reading.no_file", name=path.name, folder=path.absolute().parent) from None
    except OSError as problem:
        raise error("reading.cannot_open", name=path.name, reason=problem.strerror) from None
