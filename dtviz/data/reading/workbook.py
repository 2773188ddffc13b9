"""From a workbook's sheet to its cells."""

import python_calamine as calamine

from dtviz.data.reading import leading_zeros, limits, sheets
from dtviz.data.reading.grid import Codes, Grid, from_values
from dtviz.data.reading.options import Options
from dtviz.data.reading.summary import Summary
from dtviz.text import error


def grid(data: bytes, options: Options, summary: Summary) -> Grid:
    with sheets.opened(data, summary.name) as book:
        return _cells(data, sheets.chosen(book, options.sheet, summary), summary)


def _cells(data: bytes, sheet: calamine.CalamineSheet, summary: Summary) -> Grid:
    if sheet.end is None:
        raise error("reading.empty", name=summary.name)
    shape = sheet.end[0] + 1, sheet.end[1] + 1
    limits.check_shape(*shape, summary.name, limits.MOST_SHEET_CELLS)
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for row, column, digits in leading_zeros.padded_cells(data, sheet.name, shape):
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
