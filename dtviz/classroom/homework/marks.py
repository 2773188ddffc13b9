"""Each student's marks. An answer that cannot be judged is held back, never counted as wrong."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from dtviz.classroom.exercises import answers
from dtviz.classroom.exercises.marking import Status
from dtviz.classroom.exercises.problem import Exercise
from dtviz.classroom.homework.key import Homework, Student
from dtviz.classroom.homework.returns import Notice, Returns, Row
from dtviz.data.reading import dates
from dtviz.data.reading.summary import quoted, quoted_list
from dtviz.text import catalogue, listing, say
from dtviz.text.numbers import decimal

Outcome = Status | Literal["date", "lost_comma", "shifted", "conflict", "no_column"]
UNREADABLE = ("unreadable", "date", "lost_comma", "shifted")
HELD = (*UNREADABLE, "conflict", "no_column")
KINDS = (
    "no_column",
    "mismatch",
    "unknown",
    "unclear",
    "duplicate",
    "unreadable",
    "absent",
    "matched",
    "unused",
)
"""The kinds of notice, the most pressing first."""

# 7/15 as a spreadsheet saves it in a CSV file, once it has taken it for a date.
_SHORT_DATE = re.compile(r"(?i)\d\d?[-. ]+[a-z]{3}|[a-z]{3}[-. ]+\d\d?|\d\d?月\d\d?日")


@dataclass(frozen=True)
class Mark:
    problem: Exercise
    given: str
    outcome: Outcome
    slip: str | None = None

    @property
    def points(self) -> int | None:
        return None if self.outcome in HELD else int(self.outcome == "correct")


@dataclass(frozen=True)
class Script:
    """One student's marked work."""

    student: Student
    rows: list[int]  # in the answer sheet; none if the student is absent
    marks: list[Mark]
    disputed: bool  # the student's id or name is on a row where the two disagree

    @property
    def total(self) -> int:
        return sum(mark.points or 0 for mark in self.marks)

    @property
    def held(self) -> int:
        return sum(mark.points is None for mark in self.marks)


@dataclass(frozen=True)
class Results:
    homework: Homework
    scripts: list[Script]  # in the roster's order
    notices: list[Notice]
    summary: list[str]  # how the answer sheet was read

    @property
    def handed_in(self) -> list[Script]:
        return [script for script in self.scripts if script.rows]

    def slips(self) -> Counter[str]:
        """How many answers show each slip."""
        return Counter(mark.slip for s in self.scripts for mark in s.marks if mark.slip)

    def notices_by_kind(self) -> dict[str, list[Notice]]:
        groups = {kind: [n for n in self.notices if n.kind == kind] for kind in KINDS}
        return {say(f"homework.kind_{kind}"): group for kind, group in groups.items() if group}


def mark_class(homework: Homework, returns: Returns) -> Results:
    scripts = [_script(student, returns) for student in homework.students]
    headings = homework.headings()
    notices = [*returns.notices, *(n for script in scripts for n in _notices(script, headings))]
    notices.sort(key=lambda notice: KINDS.index(notice.kind))
    return Results(homework, scripts, notices, returns.summary)


def _script(student: Student, returns: Returns) -> Script:
    rows, problems = returns.rows.get(student.id, []), student.problems
    marks = [
        _mark(problem, [row.answers[place] for row in rows])
        if place in returns.places
        else Mark(problem, "", "no_column")
        for place, problem in enumerate(problems)
    ]
    for row in rows:
        for place in _shifted(problems, row):
            marks[place] = Mark(problems[place], row.answers[place], "shifted")
    return Script(student, [row.number for row in rows], marks, student.id in returns.disputed)


def _shifted(problems: Sequence[Exercise], row: Row) -> list[int]:
    """The places from the first answer that a decimal comma seems to have cut in two.

    In a CSV file 0,247 without quotes is two cells, and moves every later answer to the right.
    """
    places = list(row.answers)
    for at, place in enumerate(places):
        whole, decimals = row.answers[place], row.following[place]
        if re.fullmatch(r"-?\d+,\d+ ?%?", joined := f"{whole},{decimals}"):
            together = problems[place].check(joined)
            looks_cut = len(whole) == 1 and len(decimals) > 1
            in_place = any(problems[p].check(row.answers[p]).correct for p in places[at:])
            if (together.correct or together.slip or looks_cut) and not in_place:
                return places[at:]
    return []


def _mark(problem: Exercise, cells: Sequence[str]) -> Mark:
    """A student with several rows is marked where the rows lead to the same verdict."""
    given = list(dict.fromkeys(cell for cell in cells if not answers.is_blank(cell))) or [""]
    marks = [_judged(problem, answer) for answer in given]
    if len({(mark.outcome, mark.slip) for mark in marks}) > 1:
        return Mark(problem, quoted_list(given), "conflict")
    return marks[0]


def _judged(problem: Exercise, answer: str) -> Mark:
    """The key's verdict, unless a spreadsheet seems to have changed what the student wrote."""
    verdict = problem.check(answer)
    if verdict.status == "unreadable" and (dates.readings(answer) or _SHORT_DATE.fullmatch(answer)):
        return Mark(problem, answer, "date")
    if verdict.status == "wrong" and not verdict.slip and re.fullmatch(r"-?\d{3,5}", answer):
        if problem.check(int(answer) / 1000).correct:  # 1,436 taken for a thousand and more
            return Mark(problem, answer, "lost_comma")
        if dates.from_number(int(answer)):
            return Mark(problem, answer, "date")
    return Mark(problem, answer, verdict.status, verdict.slip)


def _notices(script: Script, headings: Sequence[str]) -> Iterator[Notice]:
    id, marks = script.student.id, dict(zip(headings, script.marks, strict=True))
    if not script.rows and not script.disputed:
        yield Notice("absent", id, say("homework.absent"))
    if len(script.rows) > 1:
        differing = listing((h for h, mark in marks.items() if mark.outcome == "conflict"), 12)
        key = "homework.rows_differ" if differing else "homework.rows_agree"
        yield Notice("duplicate", id, say(key, problems=differing), script.rows)
    for heading, mark in marks.items():
        if mark.outcome in UNREADABLE:
            detail = say(f"homework.why_{mark.outcome}", problem=heading, answer=quoted(mark.given))
            yield Notice("unreadable", id, detail, script.rows)


def slip_name(slip: str) -> str:
    """A few words for a slip. One that only the key knows goes by its id."""
    return say(f"homework_slips.{slip}") if slip in catalogue("homework_slips") else slip


def right_answer(problem: Exercise) -> str:
    return listing(v if isinstance(v, str) else decimal(v) for v in problem.key.accepted)


def notice_line(notice: Notice) -> str:
    key = "homework.notice_in_rows" if notice.rows else "homework.notice"
    values = {"subject": quoted(notice.subject), "detail": notice.detail}
    return say(key, **values, rows=listing(notice.rows), n=len(notice.rows))
