"""Each student's marks. An answer that cannot be judged is held back, never counted as wrong."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from dtviz.classroom.exercises.marking import Key, Status, Verdict
from dtviz.classroom.exercises.marking import mark as marked
from dtviz.classroom.exercises.problem import Exercise
from dtviz.classroom.homework.key import Homework, Student
from dtviz.classroom.homework.own import CONCEPT, Problem
from dtviz.classroom.homework.parts import LongProblem, mark_part
from dtviz.classroom.homework.returns import Notice, Returns, Row
from dtviz.data.reading import dates
from dtviz.data.reading.summary import quoted, quoted_list
from dtviz.text import catalogue, listing, say
from dtviz.text.numbers import amount, decimal

Outcome = Status | Literal["date", "lost_comma", "shifted", "unparted", "conflict", "no_column"]
UNREADABLE = ("unreadable", "date", "lost_comma", "shifted", "unparted")
HELD = (*UNREADABLE, "conflict", "no_column")
KINDS = (
    "no_column",
    "mismatch",
    "unknown",
    "unclear",
    "late",
    "duplicate",
    "unreadable",
    "absent",
    "matched",
    "unused",
)
"""The kinds of notice, the most pressing first."""

# 7/15 as a spreadsheet saves it in a CSV file, once it has taken it for a date.
_SHORT_DATE = re.compile(r"(?i)\d\d?[-. ]+[a-z]{3}|[a-z]{3}[-. ]+\d\d?|\d\d?月\d\d?日")


class PartMark(NamedTuple):
    given: str
    key: Key
    verdict: Verdict


@dataclass(frozen=True)
class Mark:
    problem: Problem
    given: str
    outcome: Outcome  # of a long problem: "correct" only if every part is
    parts: Sequence[PartMark] = ()  # one for a one-answer problem; none if it is blank or held

    @property
    def points(self) -> float | None:
        """Every problem is worth 1, which its parts share equally."""
        if self.outcome in HELD:
            return None
        return round(sum(part.verdict.correct for part in self.parts) / (len(self.parts) or 1), 2)

    @property
    def slips(self) -> list[str]:
        return [part.verdict.slip for part in self.parts if part.verdict.slip]


@dataclass(frozen=True)
class Script:
    """One student's marked work."""

    student: Student
    rows: list[int]  # in the answer sheet; none if the student is absent
    marks: list[Mark]
    disputed: bool  # the student's id or name is on a row where the two disagree
    late: bool  # a row came after the deadline

    @property
    def total(self) -> float:
        return round(sum(mark.points or 0 for mark in self.marks), 2)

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
        return Counter(slip for s in self.scripts for mark in s.marks for slip in mark.slips)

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
    numbers = [row.number for row in rows]
    return Script(
        student, numbers, marks, student.id in returns.disputed, student.id in returns.late
    )


def _shifted(problems: Sequence[Problem], row: Row) -> list[int]:
    """The places from the first answer that a decimal comma seems to have cut in two.

    In a CSV file 0,247 without quotes is two cells, and moves every later answer to the right.
    """
    places = list(row.answers)
    for at, place in enumerate(places):
        whole, decimals = row.answers[place], row.following[place]
        if re.fullmatch(r"-?\d+,\d+ ?%?", joined := f"{whole},{decimals}"):
            together = _judged(problems[place], joined)
            looks_cut = len(whole) == 1 and len(decimals) > 1
            in_place = any(_judged(problems[p], row.answers[p]).points for p in places[at:])
            if (together.points or together.slips or looks_cut) and not in_place:
                return places[at:]
    return []


def _mark(problem: Problem, cells: Sequence[str]) -> Mark:
    """A student with several rows is marked where the rows lead to the same verdict."""
    given = list(dict.fromkeys(filter(None, cells))) or [""]
    marks = [_judged(problem, answer) for answer in given]
    if len({(mark.outcome, mark.points, *mark.slips) for mark in marks}) > 1:
        return Mark(problem, quoted_list(given), "conflict")
    return marks[0]


def _judged(problem: Problem, answer: str) -> Mark:
    """The key's verdict, unless a spreadsheet seems to have changed what the student wrote."""
    if not answer:
        return Mark(problem, answer, "unanswered")
    if isinstance(problem, LongProblem):
        return _judged_in_parts(problem, answer)
    verdict = marked(problem.key, answer)
    if verdict.status == "unreadable" and (dates.readings(answer) or _SHORT_DATE.fullmatch(answer)):
        return Mark(problem, answer, "date")
    if verdict.status == "wrong" and not verdict.slip and re.fullmatch(r"-?\d{3,5}", answer):
        if problem.check(int(answer) / 1000).correct:  # 1,436 taken for a thousand and more
            return Mark(problem, answer, "lost_comma")
        if dates.from_number(int(answer)):
            return Mark(problem, answer, "date")
    return _of_parts(problem, answer, [PartMark(answer, problem.key, verdict)])


def _judged_in_parts(problem: LongProblem, answer: str) -> Mark:
    if (given := problem.split(answer)) is None:
        return Mark(problem, answer, "unparted")
    pairs = zip(given, problem.keys_for(given), strict=True)
    parts = [PartMark(x, key, mark_part(key, x)) for x, key in pairs]
    return _of_parts(problem, answer, parts)


def _of_parts(problem: Problem, answer: str, parts: Sequence[PartMark]) -> Mark:
    statuses = {part.verdict.status for part in parts}
    if "unreadable" in statuses:
        return Mark(problem, answer, "unparted" if len(parts) > 1 else "unreadable")
    return Mark(problem, answer, statuses.pop() if len(statuses) == 1 else "wrong", parts)


def _notices(script: Script, headings: Sequence[str]) -> Iterator[Notice]:
    id, marks = script.student.id, dict(zip(headings, script.marks, strict=True))
    if not (script.rows or script.disputed or script.late):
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


def accepted(key: Key) -> str:
    """A number that has to be exact is a count."""
    number = decimal if key.tolerance else amount
    return listing(v if isinstance(v, str) else number(v) for v in key.accepted)


def right_answer(problem: Problem) -> str:
    """A long problem's answers follow the first choice at each tie."""
    if isinstance(problem, Exercise):
        lines = problem.givens_text.splitlines() if problem.topic == CONCEPT else []
        return next((x for x in lines if x[3:] == problem.answer), accepted(problem.key))
    keys = problem.ways[0].keys
    return "\n".join(f"({k}) {accepted(key)}" for k, key in enumerate(keys, start=1))


def notice_line(notice: Notice) -> str:
    key = "homework.notice_in_rows" if notice.rows else "homework.notice"
    values = {"subject": quoted(notice.subject), "detail": notice.detail}
    return say(key, **values, rows=listing(notice.rows), n=len(notice.rows))
