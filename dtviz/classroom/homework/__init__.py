"""`dtviz homework` and `dtviz grade`: from a roster to sheets, and from answers to a gradebook.

`roster` reads the class, `own` the lecturer's questions, and `key` draws and stores the problems;
`on_paper` turns a whole problem into one of numbered `parts`. `returns` reads the filled answer
sheet through `headings`, `register` and `times`, and `marks` judges it. Both readers open their
file through `class_file`. The other modules each write one kind of file.
"""

import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from dtviz import text
from dtviz.api.progress import Progress
from dtviz.classroom.exercises import ASSIGNMENTS
from dtviz.classroom.exercises.paper import TOPICS
from dtviz.classroom.exercises.problem import Exercise
from dtviz.classroom.exercises.whole import WHOLE
from dtviz.classroom.homework import files, pages, workbooks
from dtviz.classroom.homework.key import Homework, Student
from dtviz.classroom.homework.marks import Results, mark_class, notice_line
from dtviz.classroom.homework.moodle import moodle_xml
from dtviz.classroom.homework.own import LONGEST_TITLE, Entry, Problem, read_questions
from dtviz.classroom.homework.register import Register
from dtviz.classroom.homework.report import overview, report
from dtviz.classroom.homework.returns import read_returns
from dtviz.classroom.homework.roster import MOST_STUDENTS, Roster, read_roster
from dtviz.data.reading.summary import quoted, quoted_list
from dtviz.text import current_language, error, one_of, say, speaking
from dtviz.text.paths import typed_path

USUAL_TOPICS = ("entropy", "gain", "gain-ratio", "gini-index", "best-split", "pruning")
MOST_PROBLEMS = 24
MOST_VARIANTS = 500
KEY, ANSWER_SHEET, MOODLE = "teacher/key.json", "teacher/answers.xlsx", "teacher/moodle.xml"


def set_homework(
    roster: Path | None,
    folder: Path,
    topics: Sequence[str] = (),
    *,
    questions: Path | None = None,
    notation: str | None = None,
    moodle: int | None = None,
    title: str | None = None,
    id_column: str | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> list[str]:
    """Write a new homework, and return what to tell the teacher. `options` are `dt.read`'s."""
    folder, title = typed_path(folder).resolve(), title or say("homework.title")
    _check_request(roster, moodle, title)
    files.check_free(folder)
    with _writing(current_language(), notation) as notation:
        topics, own = _asked(topics, questions)
        if moodle and (whole := [topic for topic in topics if topic in WHOLE]):
            raise error("homework.whole_in_moodle", topic=whole[0])
        listed = read_roster(roster, id_column, **options) if roster else Roster({}, "", [])
        setting = title, current_language(), notation, secrets.token_hex(32), listed.id_column
        empty = Homework(*setting, topics, own, [])
        # An id is text, so it is no variant's number.
        problems = _draw(empty, [*listed.names, *range(moodle or 0)], progress)
        homework = _enrolled(empty, listed.names, problems)
        variants = [problems[number] for number in range(moodle or 0)]
        files.write_folder(folder, _homework_files(homework, variants))
    return [*listed.summary, *_announcement(homework, folder, moodle)]


def add_students(
    before: Homework,
    folder: Path,
    roster: Path,
    id_column: str | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> list[str]:
    """Give sheets to those in the roster who have none. Nobody else's problems change."""
    folder, listed = typed_path(folder).resolve(), read_roster(roster, id_column, **options)
    names = _newcomers(before, listed)
    if not names:
        return [*listed.summary, say("homework.nobody_new")]
    with _writing(before.language, before.notation):
        homework = _enrolled(before, names, _draw(before, list(names), progress))
        new = homework.students[len(before.students) :]
        files.replace_files(folder, _class_files(homework, new))
    added = say(
        "homework.added", ids=quoted_list(names, 20), n=len(new), folder=folder / "students"
    )
    return [*listed.summary, added, *_renamed(new)]


def open_homework(folder: Path) -> Homework:
    return Homework.read(typed_path(folder) / KEY)


def grade_homework(
    homework: Homework,
    folder: Path,
    answers: Path,
    id_column: str | None = None,
    *,
    release: bool = False,
    **options: Any,
) -> list[str]:
    """Mark the answers into a new folder inside `folder`, and return what to tell the teacher."""
    results = mark_class(homework, read_returns(answers, homework, id_column, **options))
    written = files.next_numbered(typed_path(folder).resolve(), "marks")
    files.write_folder(written, _marked_files(results, release))
    return [*_findings(results), say("homework.graded", folder=written)]


def chosen_topics(given: Sequence[str]) -> list[str]:
    """Topics in the order given. One that is given twice is set twice.

    >>> chosen_topics(["Gain, gini", "gain"])
    ['gain', 'gini', 'gain']
    """
    topics: list[str] = []
    for word in re.findall(r"[^\s,，、;]+", " ".join(given)):
        if word.casefold() in ASSIGNMENTS:
            raise error("homework.needs_python", topic=word)
        topic = one_of("topic", word, [*TOPICS, *WHOLE, "all"])
        topics += TOPICS if topic == "all" else [topic]
    return topics or list(USUAL_TOPICS)


def _asked(given: Sequence[str], questions: Path | None) -> tuple[list[str], list[Entry]]:
    """The drawn topics, and then the lecturer's own questions."""
    asked: list[tuple[str, Entry]] = []
    if given or not questions:
        asked += [(topic, {}) for topic in chosen_topics(given)]
    if questions:
        asked += islice(read_questions(questions), MOST_PROBLEMS + 1)
    if len(asked) > MOST_PROBLEMS:
        raise error("homework.too_many_problems", most=MOST_PROBLEMS)
    return [topic for topic, _ in asked], [own for _, own in asked]


@contextmanager
def _writing(language: str, notation: str | None) -> Iterator[str]:
    """Use a homework's language and notation inside a `with` block."""
    before = text.notation()
    try:
        text.notation(notation)
        with speaking(language):
            yield str(text.notation())
    finally:
        text.notation(before)


def _check_request(roster: Path | None, moodle: int | None, title: str) -> None:
    if roster is None and moodle is None:
        raise error("homework.no_roster")
    if moodle is not None and not 1 <= moodle <= MOST_VARIANTS:
        raise error("homework.bad_variants", most=MOST_VARIANTS)
    if len(title) > LONGEST_TITLE:
        raise error("homework.long_title", most=LONGEST_TITLE)


def _draw(
    homework: Homework, owners: Sequence[str | int], progress: Progress | None
) -> dict[str | int, list[Problem]]:
    problems = {}
    for done, owner in enumerate(owners, start=1):
        problems[owner] = homework.problems_for(owner)
        if progress:
            progress(done / len(owners))
    return problems


def _enrolled(
    homework: Homework, names: dict[str, str], problems: dict[str | int, list[Problem]]
) -> Homework:
    before = homework.students
    filed = files.page_names([*(student.id for student in before), *names])[len(before) :]
    new = [
        Student(id, names[id], file, problems[id]) for id, file in zip(names, filed, strict=True)
    ]
    return replace(homework, students=[*before, *new])


def _newcomers(homework: Homework, listed: Roster) -> dict[str, str]:
    """A newer list may have lost the zeros of its ids, or have numbered its students afresh."""
    register = Register({s.id: s.name for s in homework.students}, list(listed.names))
    names = {}
    for id, name in listed.names.items():
        same = [one for one in register.with_id(id) if one == id or one not in listed.names]
        if same and not any(register.agree(one, name) for one in same):
            holder = quoted(register.names[same[0]])
            raise error("homework.id_taken", id=quoted(id), name=quoted(name), holder=holder)
        if not same:
            names[id] = name
    if (n := len(homework.students) + len(names)) > MOST_STUDENTS:
        raise error("homework.too_many_students", n=n, most=MOST_STUDENTS)
    return names


def _homework_files(homework: Homework, variants: list[list[Problem]]) -> Iterator[files.File]:
    if homework.students:
        yield from _class_files(homework, homework.students)
        yield ANSWER_SHEET, workbooks.answer_sheet(homework)
    if variants:
        exercises = [[p for p in variant if isinstance(p, Exercise)] for variant in variants]
        yield MOODLE, moodle_xml(homework.title, exercises)


def _class_files(homework: Homework, new: Sequence[Student]) -> Iterator[files.File]:
    """The key comes last: until it is in place, adding the same students again mends the rest."""
    for student in new:
        yield f"students/{student.file}", pages.sheet(homework, student)
        yield f"teacher/solutions/{student.file}", pages.solutions(homework, student)
    yield "teacher/key.html", pages.answers_table(homework)
    yield "teacher/print.html", pages.all_sheets(homework)
    yield KEY, homework.to_json()


def _announcement(homework: Homework, folder: Path, variants: int | None) -> Iterator[str]:
    if students := homework.students:
        yield say("homework.set", n=len(students), folder=folder / "students")
        yield from _renamed(students)
        yield say("homework.next", folder=folder, answers=folder / ANSWER_SHEET)
    if variants:
        yield say("homework.moodle_written", n=variants, path=folder / MOODLE)


def _renamed(students: Sequence[Student]) -> list[str]:
    return [
        say("homework.renamed", id=s.id, file=s.file) for s in students if s.file != f"{s.id}.html"
    ]


def _marked_files(results: Results, release: bool) -> Iterator[files.File]:
    """Students get their feedback in the language and notation of their sheets."""
    yield "gradebook.xlsx", workbooks.gradebook(results)
    yield "report.html", report(results)
    for script in results.scripts:
        with _writing(results.homework.language, results.homework.notation):
            page = pages.feedback(results.homework, script, release)
        yield f"feedback/{script.student.file}", page


def _findings(results: Results) -> Iterator[str]:
    yield from results.summary
    for kind, notices in results.notices_by_kind().items():
        yield say("homework.group", kind=kind, n=len(notices))
        yield from (f"  {notice_line(notice)}" for notice in notices)
    yield overview(results)
