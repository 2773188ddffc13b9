"""Open an .xlsx, .xls or .ods workbook, and choose one of its sheets."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

import python_calamine as calamine
from python_calamine import CalamineSheet as Sheet
from python_calamine import CalamineWorkbook as Book

from dtviz.data.reading import limits
from dtviz.data.reading.summary import Summary, quoted, quoted_list
from dtviz.data.reading.words import COVER_SHEET
from dtviz.text import InputError, error

_ZIP = b"PK\x03\x04"
SIGNATURES = (_ZIP, b"\xd0\xcf\x11\xe0")
_DAMAGE = (
    calamine.CalamineError,
    BadZipFile,
    ExpatError,
    zlib.error,
    EOFError,
    RuntimeError,
    ValueError,
    LookupError,
    SyntaxError,
    TypeError,
)


def sheet_names(data: bytes) -> list[str]:
    """The visible worksheets; none for a text file, or for a workbook that `read` would refuse."""
    if data.startswith(SIGNATURES):
        with suppress(InputError), opened(data, "") as book:
            return _worksheets(book)
    return []


@contextmanager
def opened(data: bytes, name: str) -> Iterator[Book]:
    """A workbook within the limits. Damage that the `with` block meets becomes a message too."""
    try:
        if data.startswith(_ZIP):
            with ZipFile(BytesIO(data)) as archive:
                limits.check_archive(archive, name)
        else:
            limits.check_xls(data, name)
        with calamine.CalamineWorkbook.from_filelike(BytesIO(data)) as book:
            yield book
    except InputError:
        raise
    except calamine.PasswordError:
        raise error("reading.locked", name=name) from None
    except _DAMAGE:
        raise error("reading.damaged", name=name) from None


def chosen(book: Book, wanted: str | int | None, summary: Summary) -> Sheet:
    names, shown = _worksheets(book, hidden=True), _worksheets(book)
    if wanted is None:
        sheet = _first_with_a_table(book, shown, summary.name)
    elif wanted in names:
        sheet = _load(book, str(wanted))
    elif not isinstance(wanted, str) and wanted <= len(shown):
        sheet = _load(book, shown[wanted - 1])
    else:
        raise error("reading.no_sheet", sheet=wanted, sheets=quoted_list(names, most=20))
    if others := [name for name in shown if name != sheet.name]:
        summary.say("reading.one_sheet_of", sheet=quoted(sheet.name), others=quoted_list(others))
    else:
        summary.say("reading.only_sheet", sheet=quoted(sheet.name))
    return sheet


def _worksheets(book: Book, hidden: bool = False) -> list[str]:
    sheets = (s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet)
    return [s.name for s in sheets if hidden or s.visible == calamine.SheetVisibleEnum.Visible]


def _first_with_a_table(book: Book, names: list[str], file: str) -> Sheet:
    """A cover sheet, known by its name or its one column of remarks, is passed over."""
    single_column = None
    covers_last = sorted(names, key=lambda name: COVER_SHEET.fullmatch(name) is not None)
    for sheet in (_load(book, name) for name in covers_last):
        if sheet.height > 1 and sheet.width > 1:
            return sheet
        if sheet.height and single_column is None:
            single_column = sheet
    if single_column is None:
        raise error("reading.empty", name=file)
    return single_column


def _load(book: Book, name: str) -> Sheet:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except calamine.MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False)
