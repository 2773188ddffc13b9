"""A student's sheet, solutions and feedback, and the teacher's table of answers."""

from collections.abc import Iterable
from urllib.parse import quote

from markupsafe import Markup

from dtviz.classroom.exercises import display
from dtviz.classroom.exercises.problem import Exercise
from dtviz.classroom.homework.key import Homework, Student
from dtviz.classroom.homework.marks import Mark, Script, right_answer, slip_name
from dtviz.text import say
from dtviz.views.web import tables
from dtviz.views.web.markup import join, phrase, sentences, tag
from dtviz.views.web.page import document

_STYLES = ("exercises.css", "homework.css")


def page(title: str, subtitle: str, *content: object, kind: str = "") -> str:
    return document(f"{title} · {subtitle}", _paper(title, subtitle, *content, kind=kind), _STYLES)


def sheet(homework: Homework, student: Student) -> str:
    return page(homework.title, _who(student), _problems(homework, student))


def all_sheets(homework: Homework) -> str:
    """Everyone's sheets for one trip to the printer, each starting on a new page."""
    papers = [_paper(homework.title, _who(s), _problems(homework, s)) for s in homework.students]
    return document(homework.title, papers, _STYLES)


def solutions(homework: Homework, student: Student) -> str:
    worked = (join([problem.problem_html(), _solution(problem)]) for problem in student.problems)
    title = say("homework.solutions_title", title=homework.title)
    return page(title, _who(student), _sections(homework, worked))


def answers_table(homework: Homework) -> str:
    """Everyone's answers, with links to the worked solutions."""
    rows = [
        [
            tag("a", student.id, href=f"solutions/{quote(student.file)}"),
            student.name,
            *map(right_answer, student.problems),
        ]
        for student in homework.students
    ]
    table = tables.table([say("homework.id"), say("homework.name"), *homework.headings()], rows)
    title = say("homework.key_title", title=homework.title)
    return page(title, say("homework.key_advice"), table, kind="dt-key")


def feedback(homework: Homework, script: Script) -> str:
    title, who = say("homework.feedback_title", title=homework.title), _who(script.student)
    if not script.rows:
        key = "homework.held_mismatch" if script.disputed else "homework.nothing_received"
        return page(title, who, tag("p", say(key), class_="dt-score"))
    score = sentences(
        say("homework.score", total=script.total, n=len(script.marks)),
        say("homework.score_held", n=script.held) if script.held else None,
    )
    marked = _sections(homework, map(_marked, script.marks))
    return page(title, who, tag("p", score, class_="dt-score"), marked)


def _paper(title: str, subtitle: str, *content: object, kind: str = "") -> Markup:
    top = tag("header", tag("h1", title), tag("p", subtitle))
    return tag("article", top, *content, class_=f"dt-paper {kind}".strip())


def _problems(homework: Homework, student: Student) -> Markup:
    """The problems alone. On paper each answer's box bears the id, in case the pages part."""
    owner = tag("small", say("homework.id_alone", id=student.id))
    box = tag("div", say("homework.answer_box"), tag("span"), owner, class_="dt-answer-box")
    problems = (join([problem.problem_html(), box]) for problem in student.problems)
    return join([tag("p", say("homework.instructions")), _sections(homework, problems)])


def _marked(mark: Mark) -> Markup:
    """A problem that may yet be answered keeps its solution back."""
    problem = mark.problem
    given = tag("p", phrase("homework.you_gave", answer=tag("b", mark.given[:200])))
    if mark.outcome in ("correct", "wrong"):
        named = [say("homework.slip_is", slip=slip_name(mark.slip))] if mark.slip else []
        message = "\n".join([*named, problem.check(mark.given).message])
        verdict = display.verdict(mark.outcome, message)
        return join([given, verdict, problem.problem_html(), _solution(problem)])
    if mark.outcome == "unanswered":
        verdict = display.verdict("unanswered", say("homework.left_blank"))
    else:
        verdict = display.verdict("unreadable", say(f"homework.held_{mark.outcome}"))
    return join([given if mark.given else None, verdict, problem.problem_html()])


def _solution(problem: Exercise) -> Markup:
    heading = tag("h3", say("exercises.show_solution"))
    return tag("div", heading, Markup(problem.solution.html), class_="dt-solution")


def _sections(homework: Homework, contents: Iterable[Markup]) -> list[Markup]:
    return [
        tag("section", tag("h2", heading), content, class_="dt-problem")
        for heading, content in zip(homework.headings(), contents, strict=True)
    ]


def _who(student: Student) -> str:
    key = "homework.id_and_name" if student.name else "homework.id_alone"
    return say(key, id=student.id, name=student.name)
