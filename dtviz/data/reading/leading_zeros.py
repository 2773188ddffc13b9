"""The cells that Excel shows with leading zeros, by a format such as 000000.

calamine gives values alone, so a workbook that has such a format is opened a second time.
"""

import re
import struct
import warnings
from collections.abc import Iterator
from io import BytesIO, StringIO
from zipfile import ZipFile

Formats = Iterator[tuple[int, int, str]]  # row, column and number format

_ZEROS = re.compile(r"0{2,30}(?=(_.|\\? )?(;|$))")
_XLSX_STYLES = "xl/styles.xml"
_IN_XLS = re.compile(rb"\x1e\x04.{6}(\x0000|\x010\x000\x00)", re.DOTALL)  # a FORMAT record


def padded_cells(data: bytes, sheet: str, shape: tuple[int, int]) -> Iterator[tuple[int, int, int]]:
    """The row and column of each such cell, counted from 0, and how many digits it shows."""
    formats = _xlsx_formats if data.startswith(b"PK") else _xls_formats
    for row, column, code in formats(data, sheet, *shape):
        if zeros := _ZEROS.match(code):
            yield row, column, len(zeros[0])


def _xlsx_formats(data: bytes, name: str, n_rows: int, n_columns: int) -> Formats:
    with ZipFile(BytesIO(data)) as archive:
        styles = archive.read(_XLSX_STYLES) if _XLSX_STYLES in archive.namelist() else b""
    if b'formatCode="00' not in styles:
        return
    import openpyxl  # slow to import, and seldom needed

    with warnings.catch_warnings(action="ignore"):  # about the parts that it does not read
        sheet = openpyxl.load_workbook(BytesIO(data), read_only=True)[name]
        for row, cells in enumerate(sheet.iter_rows(max_row=n_rows, max_col=n_columns)):
            for column, cell in enumerate(cells):
                yield row, column, cell.number_format or ""


def _xls_formats(data: bytes, name: str, n_rows: int, n_columns: int) -> Formats:
    if not _IN_XLS.search(data):
        return
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, on_demand=True, logfile=StringIO()
        )
        sheet = book.sheet_by_name(name)
    except (xlrd.XLRDError, xlrd.compdoc.CompDocError, struct.error, AssertionError) as damage:
        raise ValueError from damage
    for row in range(min(n_rows, sheet.nrows)):
        for column in range(min(n_columns, sheet.ncols)):
            style = book.xf_list[sheet.cell_xf_index(row, column)]
            yield row, column, book.format_map[style.format_key].format_str or ""
