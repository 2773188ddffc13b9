"""Moodle XML: a category a topic, and in it a question a variant."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from dtviz.classroom.exercises.marking import Value
from dtviz.classroom.exercises.problem import Exercise
from dtviz.classroom.homework import plain_html
from dtviz.text import say
from dtviz.text.numbers import exact
from dtviz.views.web.markup import printable, tag

_ANY_OTHER = "*"
_PLACES = 6  # Moodle shows the right answer as it is written here


def moodle_xml(title: str, variants: Sequence[Sequence[Exercise]]) -> str:
    """Each variant holds a student's worth of problems. A repeated topic has one category."""
    quiz, by_title = Element("quiz"), defaultdict[str, dict[object, Exercise]](dict)
    for one in chain.from_iterable(variants):  # a lecturer's own question is written only once
        by_title[one.title][one.seed, one.question, str(one.columns)] = one
    for title_of_topic, problems in by_title.items():
        _category(quiz, title, title_of_topic)
        for number, problem in enumerate(problems.values(), start=1):
            _question(quiz, problem, f"{problem.title} {number:0{len(str(len(problems)))}}")
    indent(quiz)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(quiz, encoding="unicode")}\n'


def _category(quiz: Element, *names: str) -> None:
    """A slash parts the levels of a category's path, unless it is doubled."""
    path = "/".join(printable(name).strip("/ ").replace("/", "//") for name in names)
    _text(SubElement(quiz, "question", type="category"), "category", f"$course$/top/{path}")


def _question(quiz: Element, problem: Exercise, name: str) -> None:
    is_choice = bool(problem.key.choices)
    question = SubElement(quiz, "question", type="multichoice" if is_choice else "numerical")
    form = say("homework.moodle_choose" if is_choice else "homework.moodle_type")
    _text(question, "name", name)
    _text(question, "questiontext", plain_html.problem(problem) + tag("p", form), format="html")
    _text(question, "generalfeedback", plain_html.solution(problem), format="html")
    SubElement(question, "defaultgrade").text = "1"
    (_choices if is_choice else _numbers)(question, problem)


def _choices(question: Element, problem: Exercise) -> None:
    """The student picks one column, and each of those that tie earns the full mark."""
    for name, value in {"single": "true", "shuffleanswers": "1", "answernumbering": "abc"}.items():
        SubElement(question, name).text = value
    for choice in dict.fromkeys(problem.key.choices.values()):
        verdict = problem.check(choice)
        _answer(question, tag("p", choice), verdict.correct, verdict.message).set("format", "html")


def _numbers(question: Element, problem: Exercise) -> None:
    """Moodle takes the first answer that matches, so the catch-all comes last."""
    key = problem.key
    answers: list[tuple[Value, bool, str]] = [
        *((value, True, key.messages["correct"]) for value in key.accepted),
        *((slip.value, False, slip.message) for slip in key.slips),
    ]
    for value, is_right, message in answers:
        answer = _answer(question, exact(round(float(value), _PLACES)), is_right, message)
        SubElement(answer, "tolerance").text = exact(key.tolerance)
    # The usual hint for pruning invites a % sign, which Moodle does not read.
    hint = say("homework.moodle_pruning") if problem.topic == "pruning" else key.messages["wrong"]
    SubElement(_answer(question, _ANY_OTHER, False, hint), "tolerance").text = "0"


def _answer(question: Element, words: str, is_right: bool, feedback: str) -> Element:
    answer = _text(question, "answer", words, fraction="100" if is_right else "0")
    _text(answer, "feedback", tag("p", feedback), format="html")
    return answer


def _text(parent: Element, name: str, words: str, **attributes: str) -> Element:
    element = SubElement(parent, name, attributes)
    SubElement(element, "text").text = str(words)  # `Markup` would escape the escapes again
    return element
