"""The empty answer sheet and the gradebook. Text is stored as text, so Excel leaves it alone."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from dtviz.classroom.homework.key import Homework
from dtviz.classroom.homework.marks import Results, Script, accepted, right_answer, slip_name
from dtviz.text import listing, say
from dtviz.views.canvas.lettering import text_width
from dtviz.views.web.markup import printable

Cells = Sequence[str | float | None]
Table = Sequence[Cells]
"""The headings, then the rows."""

HELD_SIGN = "?"
_TEXT = "@"  # Excel's format for text, in which 7/15 is no date and 007 keeps its zeros
_WIDEST, _LONGEST_CELL = 90, 2000
_HEADING, _TO_CHECK = (PatternFill("solid", fgColor=colour) for colour in ("F1EAFD", "FFE9A8"))


def answer_sheet(homework: Homework) -> bytes:
    rows = [[s.id, s.name, *[""] * len(homework.topics)] for s in homework.students]
    headings = [*_who(), *homework.headings()]
    return _workbook({say("homework.sheet_answers"): [headings, *rows]}, all_text=True)


def gradebook(results: Results) -> bytes:
    problems = results.homework.headings()
    sums = [say("homework.total", n=len(problems)), say("homework.held"), say("homework.remark")]
    listed = {notice.subject for notice in results.notices if notice.kind in ("late", "duplicate")}
    marks = [[*_who(), *problems, *sums], *(_marks(s, listed) for s in results.scripts)]
    return _workbook(
        {
            say("homework.sheet_marks"): marks,
            say("homework.sheet_details"): list(_details(results)),
            say("homework.to_check"): list(_notices(results)),
        }
    )


def _who() -> list[str]:
    return [say("homework.id"), say("homework.name")]


def _marks(script: Script, listed: set[str]) -> Cells:
    """A student with no row has no marks at all, rather than zeros."""
    who = [script.student.id, script.student.name]
    to_check = script.disputed or (script.rows and script.held) or script.student.id in listed
    remark = say("homework.see_to_check") if to_check else None
    if not script.rows:
        return [*who, *[None] * (len(script.marks) + 2), remark or say("homework.kind_absent")]
    points = [HELD_SIGN if mark.points is None else mark.points for mark in script.marks]
    return [*who, *points, script.total, script.held, remark]


def _details(results: Results) -> Iterator[Cells]:
    names = ("problem", "given", "right_answer", "verdict", "slip")
    yield [*_who(), *(say(f"homework.column_{name}") for name in names)]
    headings = results.homework.headings()
    for script in results.handed_in:
        who = [script.student.id, script.student.name]
        for heading, mark in zip(headings, script.marks, strict=True):
            if len(mark.parts) > 1:
                for k, (given, key, verdict) in enumerate(mark.parts, start=1):
                    outcome = say(f"homework.outcome_{verdict.status}")
                    slip = slip_name(verdict.slip) if verdict.slip else None
                    yield [*who, f"{heading} ({k})", given, accepted(key), outcome, slip]
                continue
            outcome = say(f"homework.outcome_{mark.outcome}")
            slip = slip_name(mark.slips[0]) if mark.slips else None
            yield [*who, heading, mark.given, right_answer(mark.problem), outcome, slip]


def _notices(results: Results) -> Iterator[Cells]:
    yield [say(f"homework.column_{name}") for name in ("kind", "subject", "rows", "detail")]
    for kind, notices in results.notices_by_kind().items():
        for notice in notices:
            yield [kind, notice.subject, listing(notice.rows, most=100), notice.detail]


def _workbook(tables: dict[str, Table], all_text: bool = False) -> bytes:
    book, file = Workbook(), BytesIO()
    book.remove(book.worksheets[0])
    for title, table in tables.items():
        sheet = book.create_sheet(title)
        _fill(sheet, table)
        _lay_out(sheet, table, all_text)
    book.save(file)
    return file.getvalue()


def _fill(sheet: Worksheet, table: Table) -> None:
    for row, cells in enumerate(table, start=1):
        for column, value in enumerate(cells, start=1):
            if not isinstance(value, str):
                sheet.cell(row, column, value)
                continue
            cell = sheet.cell(row, column, printable(value)[:_LONGEST_CELL] or None)
            cell.number_format = _TEXT if len(value) < 256 else "General"  # or Excel shows ####
            if value:
                cell.data_type = "s"  # openpyxl would take =1+1 for a formula
            if value == HELD_SIGN:
                cell.fill, cell.alignment = _TO_CHECK, Alignment(horizontal="right")
                cell.number_format = "General"  # a mark typed over it must be a number


def _lay_out(sheet: Worksheet, table: Table, all_text: bool) -> None:
    """With `all_text`, rows that the teacher adds are text too."""
    sheet.freeze_panes = "B2"
    for cell in sheet[1]:
        cell.font, cell.fill = Font(name="Calibri", size=11, bold=True), _HEADING
    for place, cells in enumerate(zip(*table, strict=True), start=1):
        column = sheet.column_dimensions[get_column_letter(place)]
        pixels = max(text_width(str(cell)[:_WIDEST]) for cell in set(cells) if cell)
        column.width = min(_WIDEST, max(10, pixels / 7 + 3))
        if all_text:
            column.number_format = _TEXT
