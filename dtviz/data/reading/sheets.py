"""The sheets that a workbook offers."""

from io import BytesIO

import python_calamine as calamine

from dtviz.data.reading import limits, workbook


def sheet_names(data: bytes) -> list[str]:
    """The visible worksheets; none for a text file, or for a workbook that `read` would refuse."""
    if not data.startswith(workbook.SIGNATURES):
        return []
    try:
        if data.startswith(workbook._ZIP):
            workbook._check_archive(data, "")
        else:
            limits.check_xls(data, "")
        with calamine.CalamineWorkbook.from_filelike(BytesIO(data)) as book:
            shown = (calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible)
            return [s.name for s in book.sheets_metadata if (s.typ, s.visible) == shown]
    except workbook._DAMAGE:
        return []
