"""From the bytes of an .xlsx, .xls or .ods workbook to the cells of one sheet."""

import zlib
from io import BytesIO
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

import python_calamine as calamine

from dtviz.data.reading import limits, zeros
from dtviz.data.reading.grid import Codes, Grid, from_values
from dtviz.data.reading.options import Options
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


def grid(data: bytes, options: Options, summary: Summary) -> Grid:
    try:
        if data.startswith(_ZIP):
            _check_archive(data, summary.name)
        else:
            limits.check_xls(data, summary.name)
        with calamine.CalamineWorkbook.from_filelike(BytesIO(data)) as book:
            return _cells(data, _sheet(book, options.sheet, summary), summary)
    except InputError:
        raise
    except calamine.PasswordError:
        raise error("reading.locked", name=summary.name) from None
    except _DAMAGE:
        raise error("reading.damaged", name=summary.name) from None


def _check_archive(data: bytes, name: str) -> None:
    with ZipFile(BytesIO(data)) as archive:
        if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
            raise error("reading.no_table", name=name)
        limits.check_archive(archive, name)


def _sheet(
    book: calamine.CalamineWorkbook, wanted: str | int | None, summary: Summary
) -> calamine.CalamineSheet:
    names = [s.name for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    shown = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.name in names and sheet.visible == calamine.SheetVisibleEnum.Visible
    ]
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


def _first_with_a_table(
    book: calamine.CalamineWorkbook, names: list[str], file: str
) -> calamine.CalamineSheet:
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


def _load(book: calamine.CalamineWorkbook, name: str) -> calamine.CalamineSheet:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except calamine.MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _cells(data: bytes, sheet: calamine.CalamineSheet, summary: Summary) -> Grid:
    if sheet.end is None:
        raise error("reading.empty", name=summary.name)
    shape = sheet.end[0] + 1, sheet.end[1] + 1
    limits.check_shape(*shape, summary.name, limits.MOST_SHEET_CELLS)
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for row, column, digits in zeros.padded_cells(data, sheet.name, shape):
        value = rows[row][column]
        if isinstance(value, int | float) and value % 1 == 0 and 0 <= value < 10 ** (digits - 1):
            rows[row][column] = f"{value:0{digits}.0f}"
    cells = from_values(rows)
    _fill_merged(cells.codes, sheet, summary)
    return cells


def _fill_merged(codes: Codes, sheet: calamine.CalamineSheet, summary: Summary) -> None:
    """A value that spans several rows of one column belongs to each of them."""
    try:
        ranges = sheet.merged_cell_ranges
    except calamine.MergedCellsNotSupported:
        return
    for (top, left), (bottom, right) in ranges:
        if left == right < codes.shape[1] and top < len(codes) and codes[top, left]:
            codes[top : bottom + 1, left] = codes[top, left]
            summary.add("reading.merged_cells", top + 1)
