"""A filled answer sheet: which row is whose, and what could not be placed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import pandas as pd

from dtviz.classroom.exercises.problem import Exercise
from dtviz.classroom.homework.class_file import (
    ClassFile,
    cells_of,
    counts_rows,
    folded,
    heads_names,
    likeliest_ids,
)
from dtviz.classroom.homework.headings import problem_columns, without_companions
from dtviz.classroom.homework.key import Homework
from dtviz.classroom.homework.parts import is_blank
from dtviz.classroom.homework.register import Register, bare
from dtviz.classroom.homework.roster import MOST_STUDENTS
from dtviz.classroom.homework.times import Sent, Timing
from dtviz.data.reading.delimited import BOTH_COMMAS
from dtviz.data.reading.summary import quoted, quoted_list
from dtviz.text import error, listing, say

MOST_ROWS = 5 * MOST_STUDENTS
_SAMPLE = 30  # cells that tell whether a column holds names
_COULD_BE_ANYTHING = re.compile(r"[1-9]\d\d|.?.?")  # a row count, a group or a letter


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
    late: set[str] = field(default_factory=set)  # those who sent a row after the deadline


def read_returns(
    path: Path,
    homework: Homework,
    id_column: str | None,
    *,
    column: Sequence[str] = (),
    deadline: str | None = None,
    time_column: str | None = None,
    date_order: str | None = None,
    **options: Any,
) -> Returns:
    """The named options are those of `dtviz grade`, and the rest `dt.read`'s."""
    # Rows that look like totals or notes are kept, to be listed as unknown and not lost.
    reading = cells_of(path, every_row=True, **options)
    if len(reading.rows) > MOST_ROWS:
        raise error("homework.too_many_rows", n=len(reading.rows), most=MOST_ROWS)
    reading = replace(reading, frame=reading.frame[without_companions(list(reading.frame.columns))])
    file = ClassFile.of(reading, id_column or _column_of_the_class(reading.frame, homework))
    about_who = [file.id_column, *file.name_columns]
    columns = problem_columns(file.other_columns, homework, about_who, column)
    if id_column is None:
        _check_not_a_row_count(file, columns, homework)
    register = Register({student.id: student.name for student in homework.students}, file.ids)
    name_columns = file.name_columns or _holding_names(file, columns, register)
    spare = file.cells.drop(columns=[*about_who, *columns.values()]).set_axis(file.rows)
    timing = Timing.of(spare, deadline, time_column, date_order)
    notices = _column_notices(file, columns, [*name_columns, timing.column], homework)
    rows, disputed = defaultdict(list), set()
    every_row = _rows(file, columns, reading.sep, homework)
    for row, sender in zip(every_row, _senders(file, name_columns, register), strict=True):
        answered = any(row.answers.values())
        if answered and len(sender.owners) == 1:
            rows[sender.owners[0]].append(row)
        if answered and sender.is_disputed:
            disputed |= {*sender.by_id, *register.with_name(sender.name)}
        if sender.owners != [sender.id] and (answered or (sender.id and not sender.by_id)):
            notices.append(_sender_notice(sender, row, register))
    if not rows and not notices:
        raise error("homework.no_answers", name=path.name)
    sent = {id: timing.sort([row.number for row in own]) for id, own in rows.items()}
    notices += [notice for id in rows for notice in _time_notices(id, rows[id], sent[id])]
    counted = {id: [r for r in own if r.number in sent[id].counted] for id, own in rows.items()}
    summary = [*file.summary, *_matches(columns, timing, homework)]
    late = {id for id in sent if sent[id].late}
    return Returns(counted, disputed, list(columns), notices, summary, late)


def _matches(columns: dict[int, str], timing: Timing, homework: Homework) -> Iterator[str]:
    if timing.column:
        yield say("homework.times_from", column=quoted(timing.column))
    yield say("homework.answers_from")
    for place, heading in enumerate(homework.headings()):
        yield f"  {heading} ← {quoted(columns[place]) if place in columns else '–'}"


def _time_notices(id: str, rows: Sequence[Row], sent: Sent) -> Iterator[Notice]:
    if sent.late:
        yield Notice("late", id, say("homework.late", n=len(sent.late)), sent.late)
    if sent.untimed:
        yield Notice("late", id, say("homework.untimed"), sent.untimed)
    if sent.replaced:
        before, now = (
            {k + 1 for row in rows if row.number in numbers for k, x in row.answers.items() if x}
            for numbers in (sent.replaced, sent.counted)
        )
        key = "homework.latest_has_blanks" if before - now else "homework.latest_counts"
        detail = say(key, rows=listing(sent.counted), numbers=listing(sorted(before - now), 24))
        yield Notice("duplicate", id, detail, sorted([*sent.replaced, *sent.counted]))


def _column_of_the_class(cells: pd.DataFrame, homework: Homework) -> str | None:
    """The roster's heading, if it is above some of the ids, or else the column that holds them.

    A bare "ID" and small numbers prove nothing, since a form numbers its rows so.
    """
    heading = homework.id_column
    if heading in cells and folded(heading) != "id" and _known_ids(cells[heading], homework):
        return heading
    known = {bare(student.id) for student in homework.students}

    def holds_ids(column: pd.Series) -> bool:
        ids = [x for x in column if bare(x) in known and not _COULD_BE_ANYTHING.fullmatch(x)]
        return 2 * len(ids) >= len(column)

    holding = [name for name in cells if holds_ids(cells[name])]
    return likeliest_ids(cells[holding]) if holding else None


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


def _rows(
    file: ClassFile, columns: dict[int, str], sep: str | None, homework: Homework
) -> Iterator[Row]:
    keys = [p.key if isinstance(p, Exercise) else None for p in homework.students[0].problems]
    cut_at_commas = sep is not None and sep in BOTH_COMMAS  # so a decimal comma could cut a cell
    right_of = dict(pairwise(file.cells.columns)) if cut_at_commas else {}
    for number, cells in zip(file.rows, file.cells.to_dict("records"), strict=True):
        answers = {k: "" if is_blank(cells[x], keys[k]) else cells[x] for k, x in columns.items()}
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
    file: ClassFile, found: dict[int, str], also_used: list[str | None], homework: Homework
) -> list[Notice]:
    used = {*found.values(), *also_used}
    missing = [
        Notice("no_column", heading, say("homework.no_column", number=place + 1))
        for place, heading in enumerate(homework.headings())
        if place not in found
    ]
    unused = [c for c in file.other_columns if c not in used and not heads_names(c)]
    return missing + [Notice("unused", column, say("homework.unused")) for column in unused]
