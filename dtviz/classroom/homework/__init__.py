"""`dtviz homework` and `dtviz grade`: from a roster to sheets, and from answers to a gradebook.

`roster` reads the class and `key` draws and stores its problems. `returns` reads the filled answer
sheet, finding its problems through `headings` and its students through `register`, and `marks`
judges it. Both readers open their file through `class_file`. The other modules each write one kind
of file.
"""

import re
import secrets
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from dtviz.api.progress import Progress
from dtviz.classroom.exercises import ASSIGNMENTS
from dtviz.classroom.exercises.paper import TOPICS
from dtviz.classroom.exercises.problem import Exercise
from dtviz.classroom.homework import files, pages, workbooks
from dtviz.classroom.homework.key import Homework, Student, drawn
from dtviz.classroom.homework.marks import Results, mark_class, notice_line
from dtviz.classroom.homework.moodle import moodle_xml
from dtviz.classroom.homework.report import overview, report
from dtviz.classroom.homework.returns import read_returns
from dtviz.classroom.homework.roster import Roster, read_roster
from dtviz.text import current_language, error, one_of, say, speaking

USUAL_TOPICS = ("entropy", "gain", "gain-ratio", "gini-index", "best-split", "pruning")
MOST_PROBLEMS = 24
MOST_VARIANTS = 500
LONGEST_TITLE = 60
KEY, ANSWER_SHEET, MOODLE = "teacher/key.json", "teacher/answers.xlsx", "teacher/moodle.xml"


def set_homework(
    roster: Path | None,
    folder: Path,
    topics: Sequence[str] = (),
    *,
    moodle: int | None = None,
    title: str | None = None,
    id_column: str | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> list[str]:
    """Write a new homework, and return what to tell the teacher. `options` are `dt.read`'s."""
    folder, topics = folder.expanduser().resolve(), chosen_topics(topics)
    title, secret = title or say("homework.title"), secrets.token_hex(32)
    _check_request(roster, moodle, title)
    files.check_free(folder)
    listed = read_roster(roster, id_column, **options) if roster else Roster({}, "", [])
    # An id is text, so it is no variant's number.
    problems = _draw(secret, topics, [*listed.names, *range(moodle or 0)], progress)
    filed = zip(listed.names.items(), files.page_names(list(listed.names)), strict=True)
    students = [Student(id, name, file, problems.pop(id)) for (id, name), file in filed]
    homework = Homework(title, current_language(), secret, listed.id_column, topics, students)
    files.write_folder(folder, _homework_files(homework, list(problems.values())))
    return [*listed.summary, *_announcement(homework, folder, moodle)]


def open_homework(folder: Path) -> Homework:
    return Homework.read(folder.expanduser() / KEY)


def grade_homework(
    homework: Homework, folder: Path, answers: Path, id_column: str | None = None, **options: Any
) -> list[str]:
    """Mark the answers into a new folder inside `folder`, and return what to tell the teacher."""
    results = mark_class(homework, read_returns(answers, homework, id_column, **options))
    written = files.next_numbered(folder.expanduser().resolve(), "marks")
    files.write_folder(written, _marked_files(results))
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
        topic = one_of("topic", word, [*TOPICS, "all"])
        topics += TOPICS if topic == "all" else [topic]
    if len(topics) > MOST_PROBLEMS:
        raise error("homework.too_many_problems", n=len(topics), most=MOST_PROBLEMS)
    return topics or list(USUAL_TOPICS)


def _check_request(roster: Path | None, moodle: int | None, title: str) -> None:
    if roster is None and moodle is None:
        raise error("homework.no_roster")
    if moodle is not None and not 1 <= moodle <= MOST_VARIANTS:
        raise error("homework.bad_variants", most=MOST_VARIANTS)
    if len(title) > LONGEST_TITLE:
        raise error("homework.long_title", most=LONGEST_TITLE)


def _draw(
    secret: str, topics: Sequence[str], owners: Sequence[str | int], progress: Progress | None
) -> dict[str | int, list[Exercise]]:
    problems = {}
    for done, owner in enumerate(owners, start=1):
        problems[owner] = [
            drawn(secret, topic, owner, topics[:place].count(topic))
            for place, topic in enumerate(topics)
        ]
        if progress:
            progress(done / len(owners))
    return problems


def _homework_files(homework: Homework, variants: list[list[Exercise]]) -> Iterator[files.File]:
    for student in homework.students:
        yield f"students/{student.file}", pages.sheet(homework, student)
        yield f"teacher/solutions/{student.file}", pages.solutions(homework, student)
    if homework.students:
        yield KEY, homework.to_json()
        yield "teacher/key.html", pages.answers_table(homework)
        yield "teacher/print.html", pages.all_sheets(homework)
        yield ANSWER_SHEET, workbooks.answer_sheet(homework)
    if variants:
        yield MOODLE, moodle_xml(homework.title, variants)


def _announcement(homework: Homework, folder: Path, variants: int | None) -> Iterator[str]:
    if students := homework.students:
        yield say("homework.set", n=len(students), folder=folder / "students")
        for student in students:
            if student.file != f"{student.id}.html":
                yield say("homework.renamed", id=student.id, file=student.file)
        yield say("homework.next", folder=folder, answers=folder / ANSWER_SHEET)
    if variants:
        yield say("homework.moodle_written", n=variants, path=folder / MOODLE)


def _marked_files(results: Results) -> Iterator[files.File]:
    """Students get their feedback in the language of their sheets."""
    yield "gradebook.xlsx", workbooks.gradebook(results)
    yield "report.html", report(results)
    for script in results.scripts:
        with speaking(results.homework.language):
            page = pages.feedback(results.homework, script)
        yield f"feedback/{script.student.file}", page


def _findings(results: Results) -> Iterator[str]:
    yield from results.summary
    for kind, notices in results.notices_by_kind().items():
        yield say("homework.group", kind=kind, n=len(notices))
        yield from (f"  {notice_line(notice)}" for notice in notices)
    yield overview(results)
