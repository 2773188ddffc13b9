"""A teacher's file with a row a student, be it a roster or an answer sheet, and its id column."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from dtviz.data.reading import Ambiguity, Reading, contents_of, read_cells
from dtviz.data.reading.summary import quoted, quoted_list
from dtviz.data.reading.words import names_an_id
from dtviz.text import error, for_a_command, say, unknown
from dtviz.views.markup import printable

# Headings of an id column, the likeliest first. A mere count of the rows comes after them all.
_STUDENT_ID = r"(student|matric\w*)[ _.-]*(id|no\.?|number)|学号|學號|学生编号|学生 ?id"
_ID_HEADINGS = (
    re.compile(_STUDENT_ID),
    re.compile(rf".*({_STUDENT_ID})\W*"),  # a form's question: What is your student number?
    re.compile(r"id|id[ _]number|sid"),
    re.compile(r".*[ _.-]id|.{0,4}(编号|編號)|user ?name|login"),
)
_NAME = re.compile(r"((full|student)[ _]?)?name|student|(学生)?姓名|名字|学生")
_PART_OF_NAME = re.compile(r"(first|last|given|family|sur)[ _]?name|姓|名")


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
        column = _likeliest_ids(columns) if named is None else _called(named, columns)
        ids = [printable(id).strip() for id in reading.frame[column]]
        summary = [*reading.summary, say("homework.ids_from", column=quoted(column))]
        return cls(column, ids, reading.frame, reading.rows, summary)

    @property
    def other_columns(self) -> list[str]:
        return [column for column in self.cells.columns if column != self.id_column]

    @property
    def name_columns(self) -> list[str]:
        """The column of whole names, or those of their parts."""
        whole = [c for c in self.other_columns if _NAME.fullmatch(folded(c))]
        return whole[:1] or [c for c in self.other_columns if _PART_OF_NAME.fullmatch(folded(c))]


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


def folded(words: str) -> str:
    """Words without regard to letter case, width or spacing."""
    return " ".join(unicodedata.normalize("NFKC", words).casefold().split())


def plain_heading(column: str) -> str:
    """A heading, folded, and without the number that the reader gives to its repeats.

    >>> plain_heading("Student  ID (2)")
    'student id'
    """
    return re.sub(r" \(\d+\)$", "", folded(column))


def _called(name: str, columns: Sequence[str]) -> str:
    for column in sorted(columns, key=lambda column: column != name):
        if folded(column) == folded(name):
            return column
    raise unknown("column", name, columns)


def _likeliest_ids(columns: Sequence[str]) -> str:
    tests: list[Callable[[str], object]] = [*(h.fullmatch for h in _ID_HEADINGS), names_an_id]
    for test in tests:
        found = [column for column in columns if test(plain_heading(column))]
        if len(found) > 1:
            raise error("homework.several_id_columns", columns=quoted_list(found))
        if found:
            return found[0]
    if len(columns) == 1:
        return columns[0]
    raise error("homework.no_id_column", columns=quoted_list(columns, most=12))
