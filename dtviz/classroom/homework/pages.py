"""A student's sheet, solutions and feedback, and the teacher's table of answers."""

from collections.abc import Iterable
from urllib.parse import quote

from markupsafe import Markup

from dtviz.classroom.exercises import display
from dtviz.classroom.homework.key import Homework, Student
from dtviz.classroom.homework.marks import Mark, PartMark, Script, accepted, right_answer, slip_name
from dtviz.classroom.homework.own import CONCEPT, Problem
from dtviz.classroom.homework.parts import LongProblem
from dtviz.text import say
from dtviz.views.web import tables
from dtviz.views.web.markup import join, phrase, sentences, tag
from dtviz.views.web.page import document

_STYLES = ("exercises.css", "homework.css")


def page(title: str, subtitle: str, *content: object, kind: str = "") -> str:
    return document(f"{title} · {subtitle}", _paper(title, subtitle, *content, kind=kind), _STYLES)


def sheet(homework: Homework, student: Student) -> str:
    return page(homework.title, _who(student), _problems(homework, student), kind="dt-handout")


def all_sheets(homework: Homework) -> str:
    """Everyone's sheets for one trip to the printer, each starting on a new page."""
    papers = [
        _paper(homework.title, _who(s), _problems(homework, s), kind="dt-handout")
        for s in homework.students
    ]
    return document(homework.title, papers, _STYLES)


def solutions(homework: Homework, student: Student) -> str:
    worked = map(_worked, student.problems)
    title = say("homework.solutions_title", title=homework.title)
    return page(title, _who(student), _sections(homework, worked))


def answers_table(homework: Homework) -> str:
    """Everyone's answers, with links to the worked solutions."""
    rows = [
        [
            tag("a", student.id, href=f"solutions/{quote(student.file)}"),
            student.name,
            *(join(tag("div", x) for x in right_answer(p).splitlines()) for p in student.problems),
        ]
        for student in homework.students
    ]
    table = tables.table([say("homework.id"), say("homework.name"), *homework.headings()], rows)
    title = say("homework.key_title", title=homework.title)
    return page(title, say("homework.key_advice"), table, kind="dt-key")


def feedback(homework: Homework, script: Script, release: bool = False) -> str:
    """With `release`, what was left blank or not handed in gets its solution too."""
    title, who = say("homework.feedback_title", title=homework.title), _who(script.student)
    if not script.rows:
        key = "homework.came_late" if script.late else "homework.nothing_received"
        said = tag(
            "p", say("homework.held_mismatch" if script.disputed else key), class_="dt-score"
        )
        worked = _sections(homework, map(_worked, script.student.problems))
        return page(title, who, said, worked if release and not script.disputed else None)
    score = sentences(
        say("homework.score", total=f"{script.total:g}", n=len(script.marks)),
        say("homework.score_held", n=script.held) if script.held else None,
        say("homework.came_late") if script.late else None,
    )
    marked = _sections(homework, (_marked(mark, release) for mark in script.marks))
    return page(title, who, tag("p", score, class_="dt-score"), marked)


def _paper(title: str, subtitle: str, *content: object, kind: str = "") -> Markup:
    top = tag("header", tag("h1", title), tag("p", subtitle))
    return tag("article", top, *content, class_=f"dt-paper {kind}".strip())


def _problems(homework: Homework, student: Student) -> Markup:
    """The problems alone. On paper each answer's box bears the id, in case the pages part."""
    owner = tag("small", say("homework.id_alone", id=student.id), class_="dt-owner")
    box = tag("div", say("homework.answer_box"), tag("span"), owner, class_="dt-answer-box")
    problems = (
        join([problem.problem_html(), owner if isinstance(problem, LongProblem) else box])
        for problem in student.problems
    )
    return join([tag("p", say("homework.instructions")), _sections(homework, problems)])


def _marked(mark: Mark, release: bool) -> Markup:
    """A problem that may yet be answered, if only in part, keeps its solution back."""
    problem = mark.problem
    given = tag("p", phrase("homework.you_gave", answer=tag("b", mark.given[:400])))
    is_open = not all(part.verdict.status in ("correct", "wrong") for part in mark.parts)
    if mark.points is None:
        verdict = display.verdict("unreadable", say(f"homework.held_{mark.outcome}"))
        return join([given if mark.given else None, verdict, problem.problem_html()])
    if mark.outcome == "unanswered":
        said, is_open = display.verdict("unanswered", say("homework.left_blank")), True
    elif isinstance(problem, LongProblem):
        said = _part_marks(mark, tells_answers=release or not is_open)
    else:
        message = _advice(mark.parts[0], names_slip=problem.topic != CONCEPT)
        said = join([given, display.verdict(mark.outcome, message)])
    return join([said, problem.problem_html() if is_open and not release else _worked(problem)])


def _advice(part: PartMark, names_slip: bool = True) -> str:
    slip = part.verdict.slip if names_slip else None
    named = [say("homework.slip_is", slip=slip_name(slip))] if slip else []
    return "\n".join([*named, part.verdict.message])


def _part_marks(mark: Mark, tells_answers: bool) -> Markup:
    right = sum(part.verdict.correct for part in mark.parts)
    lines = [say("homework.parts_right", right=right, n=len(mark.parts), points=f"{mark.points:g}")]
    for k, part in enumerate(mark.parts, start=1):
        status, answer = part.verdict.status, accepted(part.key)
        told = say("exercises.answer_is", answer=answer) if tells_answers else ""
        words = [] if status == "correct" else [told, _advice(part) if part.verdict.slip else ""]
        line = " · ".join(filter(None, [part.given[:100], " ".join(" ".join(words).split())]))
        lines.append(f"({k}) {display.SIGNS[status]} {line}")
    return display.verdict(mark.outcome, "\n".join(lines))


def _worked(problem: Problem) -> Markup:
    heading = tag("h3", say("exercises.show_solution"))
    solution = tag("div", heading, Markup(problem.solution.html), class_="dt-solution")
    return join([problem.problem_html(), solution])


def _sections(homework: Homework, contents: Iterable[Markup]) -> list[Markup]:
    return [
        tag("section", tag("h2", heading), content, class_="dt-problem")
        for heading, content in zip(homework.headings(), contents, strict=True)
    ]


def _who(student: Student) -> str:
    key = "homework.id_and_name" if student.name else "homework.id_alone"
    return say(key, id=student.id, name=student.name)
