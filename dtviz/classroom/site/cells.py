"""Run a lesson's code cells, and show each result in the form that works without Python."""

import ast
import io
import json
import re
from contextlib import redirect_stdout
from dataclasses import asdict
from typing import Any

from IPython.lib.pretty import pretty
from markupsafe import Markup

from dtviz.classroom.exercises import exercise
from dtviz.classroom.exercises.display import SIGNS
from dtviz.classroom.exercises.functions.checking import FunctionExercise
from dtviz.classroom.exercises.marking import Verdict
from dtviz.classroom.exercises.problem import Exercise
from dtviz.text import say
from dtviz.views.web.markup import join, tag
from dtviz.views.web.source import highlighted
from dtviz.widgets.board import Board
from dtviz.widgets.explorer import Explorer
from dtviz.widgets.recording import recorded

PROBLEMS = 6
"""How many problems each exercise offers, in place of changing its seed."""

_STYLE = re.compile(r"<style[^>]*>.*?</style>", re.DOTALL)


class Run:
    """One lesson's variables, as its cells are run in order."""

    def __init__(self) -> None:
        self._names: dict[str, Any] = {"__name__": "__main__"}

    def cell(self, code: str) -> Markup:
        """The code, what it prints and its value. A check's cell gives way to the answer box."""
        with redirect_stdout(io.StringIO()) as printed:
            value = self._evaluate(code)
        if isinstance(value, Verdict) and value.status == "unanswered":
            return Markup()
        shown = [] if isinstance(value, Exercise | FunctionExercise) else [highlighted(code)]
        if printed.getvalue():
            shown.append(tag("pre", _lines(printed.getvalue()), class_="dt-printed"))
        return tag("div", shown, None if value is None else _result(value), class_="dt-cell")

    def _evaluate(self, code: str) -> object:
        *statements, last = ast.parse(code).body
        if not isinstance(last, ast.Expr):
            statements, last = [*statements, last], ast.parse("None").body[0]
        assert isinstance(last, ast.Expr)
        exec(compile(ast.Module(statements, []), "<lesson>", "exec"), self._names)
        return eval(compile(ast.Expression(last.value), "<lesson>", "eval"), self._names)


def _result(value: Any) -> Markup:
    match value:
        case Explorer():
            return recorded(value.scene)
        case Board():
            return join(
                [_needs_python("widget"), tag("div", value.still(), class_="dtviz dt-still")]
            )
        case FunctionExercise():
            return join([_html(value), _needs_python("function")])
        case Exercise():
            return _quiz(value)
    if hasattr(value, "_repr_html_"):
        return tag("div", _html(value), class_="dt-scroll")
    return tag("pre", _lines(pretty(value)), class_="dt-printed")


def _quiz(first: Exercise) -> Markup:
    """The problems with their keys, by which `quiz.js` marks."""
    seeds = range(first.seed, first.seed + PROBLEMS)
    tasks = [exercise(first.topic, seed, language=first.key.language) for seed in seeds]
    problems = [
        tag("div", _html(task), data_key=json.dumps(asdict(task.key)), hidden="" if k else None)
        for k, task in enumerate(tasks)
        if isinstance(task, Exercise)
    ]
    words = say("site.answer")
    box = tag(
        "input", placeholder=words, aria_label=words, autocomplete="off", autocapitalize="off"
    )
    keys = [tag("button", say("site.check")), tag("button", say("site.another"), type="button")]
    form = tag("form", box, keys, class_="dt-keys")
    verdict = tag(
        "div", tag("b"), tag("div"), role="status", hidden="", data_signs=json.dumps(SIGNS)
    )
    return tag("div", problems, form, verdict, class_="dt-quiz")


def _html(value: Any) -> Markup:
    """Without its own copy of the styles, which the page has once."""
    return Markup(_STYLE.sub("", value._repr_html_()))


def _lines(text: str) -> Markup:
    return Markup("\n").join(text.rstrip().splitlines())


def _needs_python(what: str) -> Markup:
    return tag("p", say(f"site.needs_python_{what}"), class_="dt-notice")
