"""A filled answer sheet: which column is which problem, and which row is whose."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import pandas as pd

from dtviz.classroom.exercises.answers import is_blank
from dtviz.classroom.homework.class_file import ClassFile, cells_of, folded, plain_heading
from dtviz.classroom.homework.key import Homework, title_of
from dtviz.classroom.homework.roster import MOST_STUDENTS
from dtviz.data.reading.summary import quoted, quoted_list
from dtviz.text import LANGUAGES, error, listing, say, speaking

MOST_ROWS = 5 * MOST_STUDENTS

_NUMBERED = re.compile(
    r"(?:q|question|problem|answer|第|题|题目|问题)? ?(\d{1,2}) ?题?[.:、) ]*(.*)"
)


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
    answers: dict[str, str]  # by topic, from left to right; a topic with no column is left out
    following: dict[str, str]  # the cell to the right of each answer


@dataclass(frozen=True)
class Returns:
    rows: dict[str, list[Row]]  # by the roster's id; only rows that hold an answer
    topics: list[str]  # those that have a column
    notices: list[Notice]
    summary: list[str]  # how the file was read


def read_returns(path: Path, homework: Homework, id_column: str | None, **options: Any) -> Returns:
    # Rows that look like totals or notes are kept, to be listed as unknown and not lost.
    reading = cells_of(path, every_row=True, **options)
    if len(reading.rows) > MOST_ROWS:
        raise error("homework.too_many_rows", n=len(reading.rows), most=MOST_ROWS)
    file = ClassFile.of(reading, id_column or _column_of_the_roster(reading.frame, homework))
    columns = _problem_columns(file.other_columns, homework)
    if id_column is None:
        _check_not_a_row_count(file, columns, homework)
    notices = _column_notices(file, columns, homework)
    register, rows = Register([s.id for s in homework.students], file.ids), defaultdict(list)
    for id, row in zip(file.ids, _rows(file, columns), strict=True):
        owners, answered = register.owners(id), not all(map(is_blank, row.answers.values()))
        if len(owners) == 1 and answered:
            rows[owners[0]].append(row)
        if owners != [id] and (answered or (id and not owners)):
            notices.append(_id_notice(id, owners, row))
    if not rows and not notices:
        raise error("homework.no_answers", name=path.name)
    return Returns(dict(rows), list(columns), notices, file.summary)


def _column_of_the_roster(cells: pd.DataFrame, homework: Homework) -> str | None:
    """The roster's heading for its ids, if the sheet has it above some of them.

    A bare "ID" proves nothing, since an online form numbers its rows under that heading.
    """
    heading = homework.id_column
    if heading in cells and folded(heading) != "id" and _known_ids(cells[heading], homework):
        return heading
    return None


def _check_not_a_row_count(file: ClassFile, columns: dict[str, str], homework: Homework) -> None:
    """A form's 1, 2, 3 would give answers to the wrong students, if their ids are elsewhere."""
    numbers = [int(id) for id in file.ids if re.fullmatch(r"[1-9]\d{0,5}", id)]
    if len(numbers) < len(file.ids) or numbers != sorted(set(numbers)):
        return
    for other in (column for column in file.other_columns if column not in columns.values()):
        cells = file.cells[other]
        holds_ids = 2 * len(_known_ids(cells, homework)) > len(cells)
        if holds_ids and list(map(_bare, cells)) != file.ids:
            raise error("homework.several_id_columns", columns=quoted_list([file.id_column, other]))


def _known_ids(cells: Iterable[str], homework: Homework) -> set[str]:
    return {_bare(student.id) for student in homework.students} & set(map(_bare, cells))


def _rows(file: ClassFile, columns: dict[str, str]) -> Iterator[Row]:
    right_of = dict(pairwise(file.cells.columns))
    for number, cells in zip(file.rows, file.cells.to_dict("records"), strict=True):
        answers = {topic: cells[name] for topic, name in columns.items()}
        following = {topic: cells.get(right_of.get(name), "") for topic, name in columns.items()}
        yield Row(number, answers, following)


class Register:
    """Finds whose an id is, after a spreadsheet or a typist has had it."""

    def __init__(self, known: Sequence[str], given: Sequence[str]) -> None:
        self._alike = defaultdict(list)
        for id in known:
            self._alike[_bare(id)].append(id)
        self._zeros_survive = any(re.fullmatch(r"0\d+", id) for id in given)

    def owners(self, id: str) -> list[str]:
        """Everyone whom the id could mean. If no id has kept its zeros, 7 may have been 007.

        >>> Register(["007", "7", "08"], ["7", "8"]).owners("7")
        ['007', '7']
        """
        alike = self._alike.get(_bare(id), []) if id else []
        return [id] if id in alike and (self._zeros_survive or not id.isdecimal()) else alike


def _bare(id: str) -> str:
    """An id without its letter case or, if it is a number, its leading zeros and a final ".0"."""
    id = folded(id).removeprefix("'")
    return number[1] if (number := re.fullmatch(r"0*(\d+)(?:\.0)?", id)) else id


def _id_notice(id: str, owners: list[str], row: Row) -> Notice:
    if len(owners) == 1:
        return Notice("matched", id, say("homework.matched", id=quoted(owners[0])), [row.number])
    answers = quoted_list(filter(None, row.answers.values()), most=len(row.answers)) or "–"
    if owners:
        detail = say("homework.unclear_id", ids=quoted_list(owners), answers=answers)
        return Notice("unclear", id, detail, [row.number])
    return Notice("unknown", id, say("homework.unknown_id", answers=answers), [row.number])


def _problem_columns(columns: Sequence[str], homework: Homework) -> dict[str, str]:
    """Each topic's column, known by the topic's name or title, or else by the problem's number."""
    found = {}
    for number, topic in enumerate(homework.topics, start=1):
        names = _names_of(topic)
        by_name = [column for column in columns if _parts(column)[1] in names]
        matches = by_name or [column for column in columns if _parts(column) == (number, "")]
        if len(matches) > 1:
            raise error("homework.repeated_column", columns=quoted_list(matches))
        if matches:
            found[topic] = matches[0]
    if not found:
        raise error("homework.no_problem_columns", headings=listing(homework.headings(), 12))
    return dict(sorted(found.items(), key=lambda pair: columns.index(pair[1])))


def _names_of(topic: str) -> set[str]:
    names = {_parts(topic)[1]}
    for language in LANGUAGES:
        with speaking(language):
            names.add(_parts(title_of(topic))[1])
    return names


def _parts(heading: str) -> tuple[int | None, str]:
    """A heading's number and its letters.

    >>> _parts("Q2. Gain-Ratio"), _parts("第3题")
    ((2, 'gainratio'), (3, ''))
    """
    words = plain_heading(heading)
    numbered = _NUMBERED.fullmatch(words)
    number, rest = (int(numbered[1]), numbered[2]) if numbered else (None, words)
    return number, re.sub(r"[\W_]", "", rest)


def _column_notices(file: ClassFile, found: dict[str, str], homework: Homework) -> list[Notice]:
    used = {*found.values(), *file.name_columns}
    missing = [
        Notice("no_column", heading, say("homework.no_column"))
        for topic, heading in zip(homework.topics, homework.headings(), strict=True)
        if topic not in found
    ]
    unused = [column for column in file.other_columns if column not in used]
    return missing + [Notice("unused", column, say("homework.unused")) for column in unused]
