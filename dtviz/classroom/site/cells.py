"""Run a lesson's code cells, and show each result in the form that works without Python."""

import ast
import base64
import gzip
import io
import json
import re
from contextlib import redirect_stdout
from itertools import islice
from random import Random
from typing import Any

from IPython.lib.pretty import pretty
from markupsafe import Markup

from dtviz.classroom.exercises.box import has_others, others
from dtviz.classroom.exercises.display import Playable
from dtviz.classroom.exercises.functions.checking import FunctionExercise
from dtviz.classroom.exercises.marking import Verdict
from dtviz.classroom.exercises.problem import Exercise
from dtviz.classroom.exercises.worksheet import Paper, Worksheet
from dtviz.classroom.questions.guess import Guess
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
        self._served: set[str] = set()  # the givens of every problem on the page

    def cell(self, code: str) -> Markup:
        """The code, what it prints and its value. A check's cell gives way to the answer box."""
        with redirect_stdout(io.StringIO()) as printed:
            value = self._evaluate(code)
        if isinstance(value, Verdict) and value.status == "unanswered":
            return Markup()
        is_task = isinstance(value, Playable | FunctionExercise)
        shown = [] if is_task else [highlighted(code)]
        if printed.getvalue():
            shown.append(tag("pre", _lines(printed.getvalue()), class_="dt-printed"))
        return tag("div", shown, None if value is None else self._result(value), class_="dt-cell")

    def _evaluate(self, code: str) -> object:
        *statements, last = ast.parse(code).body
        if not isinstance(last, ast.Expr):
            statements, last = [*statements, last], ast.parse("None").body[0]
        assert isinstance(last, ast.Expr)
        exec(compile(ast.Module(statements, []), "<lesson>", "exec"), self._names)
        return eval(compile(ast.Expression(last.value), "<lesson>", "eval"), self._names)

    def _result(self, value: Any) -> Markup:
        match value:
            case Explorer():
                return recorded(value.scene)
            case Board():
                still = tag("div", value.still(), class_="dtviz dt-still")
                return join([_needs_python("widget"), still])
            case FunctionExercise():
                return join([_html(value), _needs_python("function")])
            case Exercise() | Worksheet():
                self._served.add(value.givens_text)
                more = others(value, self._served, Random(f"{value.topic} {value.seed}"))
                tasks = [value, *islice(more, (PROBLEMS - 1) * has_others(value))]
                return _quiz([task.paper for task in tasks])
            case Paper():
                return _quiz([value])
            case Guess():
                question = tag("div", data_guess=json.dumps(value.to_dict(), ensure_ascii=False))
                covered = tag("div", self._result(value.shown), class_="dt-covered dt-cell")
                return tag("div", question, covered, class_="dt-guessing")
        if hasattr(value, "_repr_html_"):
            return tag("div", _html(value), class_="dt-scroll")
        return tag("pre", _lines(pretty(value)), class_="dt-printed")


def _quiz(papers: list[Paper]) -> Markup:
    """What `quiz_site.js` plays, the next at each press of Another problem."""
    data = tag("script", packed([paper.to_dict() for paper in papers]), type="application/gzip")
    return tag("div", _html(papers[0]), data, class_="dt-quiz")


def packed(value: object) -> str:
    """What `unpack` in `player.js` reads."""
    return base64.b64encode(gzip.compress(json.dumps(value).encode(), mtime=0)).decode()


def _html(value: Any) -> Markup:
    """Without its own copy of the styles, which the page has once."""
    return Markup(_STYLE.sub("", value._repr_html_()))


def _lines(text: str) -> Markup:
    return Markup("\n").join(text.rstrip().splitlines())


def _needs_python(what: str) -> Markup:
    return tag("p", say(f"site.needs_python_{what}"), class_="dt-notice")
