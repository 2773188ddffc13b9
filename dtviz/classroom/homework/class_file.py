"""A teacher's file with a row a student, be it a roster or an answer sheet: its ids and names."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress, pairwise
from pathlib import Path
from typing import Any

import pandas as pd

from dtviz.data.identifiers import names_an_id
from dtviz.data.reading import Ambiguity, Reading, contents_of, read_cells
from dtviz.data.reading.summary import quoted, quoted_list
from dtviz.text import error, for_a_command, say, unknown
from dtviz.views.web.markup import printable

_LONGEST_HEADING = 200
_NUMBER = r"[ _.-]{0,3}(id|no|nr|num|number|#)"
_STUDENT_ID = re.compile(rf"(student|matric[a-z]*){_NUMBER}|学号|學號|学生编号|学生 ?id")
_ASKS_STUDENT_ID = re.compile(rf"({_STUDENT_ID.pattern})\W*$")
_PLAIN_ID = re.compile(r"id2?|id[ _]number|sid")
_REGISTRATION = re.compile(
    rf"(reg|regd|registration|roll|enroll?ment|admission|candidate|exam|index){_NUMBER}|"
    r"(考生?|准考证|学籍)号"
)
_OTHER_ID = re.compile(r".*[ _.-]id|.{0,4}(编号|編號)|user ?name|login")

_NAME = re.compile(
    r"((full|student|student['’]s|candidate|chinese|english)[ _]?){0,2}names?|student|"
    r"name in \w+|name of (the )?(student|candidate)|"
    r"(学生|學生|考生)?([中英]文名|([中英]文)?(姓名|名字))|学生"
)
_PART_OF_NAME = re.compile(r"(first|last|given|family|sur|fore)[ _]?names?|姓氏?|名")
_QUESTION = re.compile(
    r"^q?\d+ ?[.:、)] ?|.*(\byour |[你您]的|请(填写|输入))|\([^()]*\)|是(多少|什么)"
)


@dataclass(frozen=True, eq=False)
class ClassFile:
    id_column: str
    ids: list[str]
    cells: pd.DataFrame  # every column, as text
    rows: list[int]  # each row's number in the file
    summary: list[str]  # how the file was read

    @classmethod
    def of(cls, reading: Reading, named: str | None) -> "ClassFile":
        """The ids are in the column that is named, or else in the likeliest by its heading."""
        columns = list(reading.frame.columns)
        column = likeliest_ids(reading.frame) if named is None else called(named, columns)
        ids = [printable(id).strip() for id in reading.frame[column]]
        summary = [*reading.summary, say("homework.ids_from", column=quoted(column))]
        return cls(column, ids, reading.frame, reading.rows, summary)

    @property
    def other_columns(self) -> list[str]:
        return [column for column in self.cells.columns if column != self.id_column]

    @property
    def may_be_a_row_count(self) -> bool:
        """Whether the ids go 1, 2, 3 under a heading that does not say that they are students'."""
        subject = _subject(self.id_column)
        is_telling = _ASKS_STUDENT_ID.search(subject) or _REGISTRATION.fullmatch(subject)
        return counts_rows(self.ids) and not is_telling

    @property
    def name_columns(self) -> list[str]:
        """The columns of whole names and of their parts, unless they are empty."""
        filled = [column for column in self.other_columns if any(self.cells[column])]
        return [column for column in filled if heads_names(column) or _heads_a_part(column)]

    def names(self, columns: Sequence[str]) -> list[str]:
        """Each row's name, put together from these columns without saying anything twice."""
        are_parts, names = [_heads_a_part(column) for column in columns], []
        for row in self.cells[list(columns)].to_numpy():
            whole = " ".join(dict.fromkeys(compress(row, (not part for part in are_parts))))
            parts = [cell for cell in compress(row, are_parts) if cell not in whole]
            names.append(" ".join(" ".join([whole, *parts]).split()))
        return names


def cells_of(path: Path, **options: Any) -> Reading:
    """Every cell as text. A row that stops short has empty cells at its end."""
    try:
        with for_a_command():
            return read_cells(*contents_of(path), ragged="pad", **options)
    except Ambiguity as doubt:
        for choice in doubt.choices:
            if choice.options.get("header") and "header" not in options:
                return cells_of(path, **options, **choice.options)  # the id column will bear it out
        raise


def counts_rows(ids: Iterable[str]) -> bool:
    """Whether these rise as a list's or a form's own row numbers do.

    >>> counts_rows(["1", "2", "4"]), counts_rows(["2", "1"]), counts_rows(["001", "002"])
    (True, False, False)
    """
    numbers = [int(id) if re.fullmatch(r"[1-9]\d{0,5}", id) else 0 for id in ids]
    return all(before < after for before, after in pairwise([0, *numbers]))


def heads_names(column: str) -> bool:
    return _NAME.fullmatch(_subject(column)) is not None


def _heads_a_part(column: str) -> bool:
    return _PART_OF_NAME.fullmatch(_subject(column)) is not None


def folded(words: str) -> str:
    """Words without regard to letter case, width or spacing."""
    return " ".join(unicodedata.normalize("NFKC", words).casefold().split())


def plain_heading(column: str) -> str:
    """A heading, folded, and without the number that the reader gives to its repeats.

    >>> plain_heading("Student  ID (2)")
    'student id'
    """
    return re.sub(r" \(\d+\)$", "", folded(column)[-_LONGEST_HEADING:])


def _subject(column: str) -> str:
    """What a heading asks for, without the words that a form puts around it.

    >>> _subject("2. What is your name? (required)"), _subject("1、请填写您的学号：")
    ('name', '学号')
    """
    words = re.sub(r"(?<=[一-鿿]) (?=[一-鿿])", "", plain_heading(column))  # as in 姓 名
    return _QUESTION.sub("", words).strip(" .:?*。")


def called(name: str, columns: Sequence[str]) -> str:
    for column in sorted(columns, key=lambda column: column != name):
        if folded(column) == folded(name):
            return column
    raise unknown("column", name, columns)


def likeliest_ids(cells: pd.DataFrame) -> str:
    columns = list(cells.columns)
    subjects = {column: _subject(column) for column in columns}
    plain = [column for column in columns if _PLAIN_ID.fullmatch(subjects[column])]
    likeliest_first = [
        [column for column in columns if _STUDENT_ID.fullmatch(plain_heading(column))],
        [column for column in columns if _ASKS_STUDENT_ID.search(subjects[column])],
        [column for column in plain if not counts_rows(cells[column])],
        [column for column in columns if _REGISTRATION.fullmatch(subjects[column])],
        plain,
        [column for column in columns if _OTHER_ID.fullmatch(subjects[column])],
        [column for column in columns if names_an_id(plain_heading(column))],
    ]
    for found in likeliest_first:
        if len({tuple(cells[column]) for column in found}) > 1:
            raise error("homework.several_id_columns", columns=quoted_list(found))
        if found:
            return found[0]
    if len(columns) == 1 or all(map(heads_names, columns)):
        return columns[0]
    raise error("homework.no_id_column", columns=quoted_list(columns, most=12))
