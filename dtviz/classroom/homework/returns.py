"""A filled answer sheet: which row is whose, and what could not be placed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import pandas as pd

from dtviz.classroom.exercises.answers import is_blank
from dtviz.classroom.homework.class_file import (
    ClassFile,
    cells_of,
    counts_rows,
    folded,
    heads_names,
)
from dtviz.classroom.homework.headings import problem_columns
from dtviz.classroom.homework.key import Homework
from dtviz.classroom.homework.register import Register, bare
from dtviz.classroom.homework.roster import MOST_STUDENTS
from dtviz.data.reading.delimited import BOTH_COMMAS
from dtviz.data.reading.summary import quoted, quoted_list
from dtviz.text import error, say

MOST_ROWS = 5 * MOST_STUDENTS
_SAMPLE = 30  # cells that tell whether a column holds names


@dataclass(frozen=True)
class Notice:
    """Something that the teacher should look at. Its kind is named by `homework.kind_<kind>`."""

    kind: str
    subject: str  # an id, or a column's heading
    detail: str
    rows: Sequence[int] = ()


@dataclass(frozen=True)
class Row:
    number: int  # in the file
    answers: dict[int, str]  # by the problem's place, from left to right, if it has a column
    following: dict[int, str]  # the cell to the right of each answer, if a comma parts the two


@dataclass(frozen=True)
class Sender:
    """Who a row says that it is from."""

    id: str
    name: str
    by_id: list[str]  # the students whom the id could mean
    owners: list[str]  # those of them whom the name bears out

    @property
    def is_disputed(self) -> bool:
        return bool(self.by_id) and not self.owners


@dataclass(frozen=True)
class Returns:
    rows: dict[str, list[Row]]  # by the roster's id; only rows that hold an answer
    disputed: set[str]  # those whose id or name is on a row where the two disagree
    places: list[int]  # of the problems that have a column
    notices: list[Notice]
    summary: list[str]  # how the file was read


def read_returns(path: Path, homework: Homework, id_column: str | None, **options: Any) -> Returns:
    # Rows that look like totals or notes are kept, to be listed as unknown and not lost.
    reading = cells_of(path, every_row=True, **options)
    if len(reading.rows) > MOST_ROWS:
        raise error("homework.too_many_rows", n=len(reading.rows), most=MOST_ROWS)
    file = ClassFile.of(reading, id_column or _column_of_the_roster(reading.frame, homework))
    columns = problem_columns(file.other_columns, homework)
    if id_column is None:
        _check_not_a_row_count(file, columns, homework)
    register = Register({student.id: student.name for student in homework.students}, file.ids)
    name_columns = file.name_columns or _holding_names(file, columns, register)
    notices = _column_notices(file, columns, name_columns, homework)
    rows, disputed = defaultdict(list), set()
    every_row = _rows(file, columns, reading.sep)
    for row, sender in zip(every_row, _senders(file, name_columns, register), strict=True):
        answered = not all(map(is_blank, row.answers.values()))
        if answered and len(sender.owners) == 1:
            rows[sender.owners[0]].append(row)
        if answered and sender.is_disputed:
            disputed |= {*sender.by_id, *register.with_name(sender.name)}
        if sender.owners != [sender.id] and (answered or (sender.id and not sender.by_id)):
            notices.append(_sender_notice(sender, row, register))
    if not rows and not notices:
        raise error("homework.no_answers", name=path.name)
    return Returns(dict(rows), disputed, list(columns), notices, file.summary)


def _column_of_the_roster(cells: pd.DataFrame, homework: Homework) -> str | None:
    """The roster's heading for its ids, if the sheet has it above some of them.

    A bare "ID" proves nothing, since an online form numbers its rows under that heading.
    """
    heading = homework.id_column
    if heading in cells and folded(heading) != "id" and _known_ids(cells[heading], homework):
        return heading
    return None


def _check_not_a_row_count(file: ClassFile, columns: dict[int, str], homework: Homework) -> None:
    """A form's 1, 2, 3 would give answers to the wrong students, if their ids are elsewhere."""
    if not counts_rows(file.ids):
        return
    for other in (column for column in file.other_columns if column not in columns.values()):
        cells = file.cells[other]
        holds_ids = 2 * len(_known_ids(cells, homework)) > len(cells)
        if holds_ids and list(map(bare, cells)) != file.ids:
            raise error("homework.several_id_columns", columns=quoted_list([file.id_column, other]))


def _known_ids(cells: Iterable[str], homework: Homework) -> set[str]:
    return {bare(student.id) for student in homework.students} & set(map(bare, cells))


def _holding_names(file: ClassFile, columns: dict[int, str], register: Register) -> list[str]:
    """The first column that is mostly the class's names, whatever its heading."""
    others = (column for column in file.other_columns if column not in columns.values())
    return [column for column in others if _are_names(file.cells[column], register)][:1]


def _are_names(cells: Iterable[str], register: Register) -> bool:
    sample = [cell for cell in cells if cell][:_SAMPLE]
    words = {cell for cell in sample if "@" not in cell and not cell.isdecimal()}
    return 2 * sum(bool(register.with_name(word)) for word in words) > len(sample)


def _senders(file: ClassFile, name_columns: list[str], register: Register) -> list[Sender]:
    senders = []
    goes_by_name = heads_names(file.id_column) or _are_names(file.ids, register)
    for id, name in zip(file.ids, file.names(name_columns), strict=True):
        by_id = register.with_id(id) or (register.with_name(id) if goes_by_name else [])
        senders.append(Sender(id, name, by_id, [one for one in by_id if register.agree(one, name)]))
    swapped = sum(
        sender.is_disputed and bool(register.with_name(sender.name)) for sender in senders
    )
    if not (swapped and file.may_be_a_row_count):
        return senders
    # The ids seem to count the rows, so they cannot settle a blank name or one that two share.
    return [s if register.with_name(s.name) == s.owners else replace(s, owners=[]) for s in senders]


def _rows(file: ClassFile, columns: dict[int, str], sep: str | None) -> Iterator[Row]:
    cut_at_commas = sep is not None and sep in BOTH_COMMAS  # so a decimal comma could cut a cell
    right_of = dict(pairwise(file.cells.columns)) if cut_at_commas else {}
    for number, cells in zip(file.rows, file.cells.to_dict("records"), strict=True):
        answers = {place: cells[name] for place, name in columns.items()}
        following = {place: cells.get(right_of.get(name), "") for place, name in columns.items()}
        yield Row(number, answers, following)


def _sender_notice(sender: Sender, row: Row, register: Register) -> Notice:
    answers = quoted_list(filter(None, row.answers.values()), most=len(row.answers)) or "–"
    if len(sender.owners) == 1:
        kind, detail = "matched", say("homework.matched", id=quoted(sender.owners[0]))
    elif sender.owners:
        ids = quoted_list(sender.owners)
        kind, detail = "unclear", say("homework.unclear_id", ids=ids, answers=answers)
    elif sender.is_disputed:
        is_at_odds = not any(register.agree(id, sender.name) for id in sender.by_id)
        key = "homework.other_name" if is_at_odds else "homework.row_count"
        listed = quoted_list(register.names[id] for id in sender.by_id)
        detail = say(key, name=quoted(sender.name), listed=listed, answers=answers)
        kind = "mismatch"
    else:
        kind, detail = "unknown", say("homework.unknown_id", answers=answers)
    return Notice(kind, sender.id, detail, [row.number])


def _column_notices(
    file: ClassFile, found: dict[int, str], name_columns: list[str], homework: Homework
) -> list[Notice]:
    used = {*found.values(), *name_columns}
    missing = [
        Notice("no_column", heading, say("homework.no_column"))
        for place, heading in enumerate(homework.headings())
        if place not in found
    ]
    unused = [c for c in file.other_columns if c not in used and not heads_names(c)]
    return missing + [Notice("unused", column, say("homework.unused")) for column in unused]
