"""The class that a roster lists: each student's id, checked, and name."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dtviz.classroom.homework.class_file import ClassFile, cells_of, folded
from dtviz.data.reading.summary import quoted, quoted_list
from dtviz.text import error, listing, say

MOST_STUDENTS = 2000
LONGEST_ID = 300

_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Roster:
    names: dict[str, str]  # by id, in the file's order
    id_column: str
    summary: list[str]  # how the file was read


def read_roster(path: Path, id_column: str | None = None, **options: Any) -> Roster:
    reading = cells_of(path, **options)
    if len(reading.rows) > MOST_STUDENTS:
        raise error("homework.too_many_students", n=len(reading.rows), most=MOST_STUDENTS)
    file = ClassFile.of(reading, id_column)
    _check_ids(file.ids, file.rows)
    if id_column is None:
        _check_not_a_row_count(file)
    names = dict(zip(file.ids, file.names(file.name_columns), strict=True))
    key = "homework.names_from" if file.name_columns else "homework.no_names"
    said = say(key, columns=quoted_list(file.name_columns), n=len(file.name_columns))
    return Roster(names, file.id_column, [*file.summary, said])


def _check_not_a_row_count(file: ClassFile) -> None:
    """The 1, 2, 3 under "No." is not taken unasked while another column looks like ids."""
    if not file.may_be_a_row_count or file.ids[0] != "1" or folded(file.id_column) == "id":
        return
    for other in (column for column in file.other_columns if column not in file.name_columns):
        cells = file.cells[other]
        if cells.is_unique and all(re.search(r"\d", cell) for cell in cells):
            raise error("homework.several_id_columns", columns=quoted_list([file.id_column, other]))


def _check_ids(ids: Sequence[str], rows: Sequence[int]) -> None:
    rows_of = defaultdict(list)
    for id, row in zip(ids, rows, strict=True):
        if len(id) > LONGEST_ID:
            raise error("homework.long_id", row=row, most=LONGEST_ID)
        if _ROUNDED.fullmatch(id):
            raise error("homework.rounded_id", row=row, id=quoted(id))
        rows_of[id].append(row)
    if blank := rows_of.get(""):
        raise error("homework.blank_ids", rows=listing(blank), n=len(blank))
    repeats = [
        say("homework.id_in_rows", id=quoted(id), rows=listing(found))
        for id, found in rows_of.items()
        if len(found) > 1
    ]
    if repeats:
        raise error("homework.repeated_ids", repeats=listing(repeats, most=20))
