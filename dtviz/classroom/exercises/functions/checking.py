"""Exercises in which the student writes a function, and `check` tries it on several inputs."""

import inspect
import reprlib
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from pprint import pformat
from typing import Any

import numpy as np
import pandas as pd

from dtviz.classroom import record
from dtviz.classroom.exercises import answers, display
from dtviz.classroom.exercises.display import Solution
from dtviz.classroom.exercises.marking import Status, Verdict
from dtviz.text import current_language, say, speaking
from dtviz.views.web.markup import join
from dtviz.views.web.source import highlighted

Function = Callable[..., Any]
Case = tuple[Any, ...]

_TOLERANCE = 0.0006  # a function may round its result to three decimals
_BRIEF = reprlib.Repr()
_BRIEF.maxlevel = _BRIEF.maxlist = 12
_BRIEF.maxother = _BRIEF.maxstring = 160


@dataclass(frozen=True)
class Assignment:
    """A reference function, the inputs to try, and functions that make the usual mistakes."""

    reference: Function
    cases: Sequence[Case]  # the first is the example that is shown
    slips: Mapping[str, Function]  # by id; the message is `exercises_slips.<id>`
    edges: Mapping[str, Case] = field(default_factory=dict)  # inputs that are a slip to fail on
    tied: Function | None = None  # every right result, where there can be several


class FunctionExercise:
    """`.answer` is the reference function, and `.table` holds the example."""

    def __init__(self, topic: str, assignment: Assignment) -> None:
        self.topic, self.answer, self._assignment = topic, assignment.reference, assignment
        self._language, name = current_language(), self.answer.__name__
        self._parameters = list(inspect.signature(self.answer).parameters)
        self._signature = f"my_{name}({', '.join(self._parameters)})"
        self.title = say("exercises_writing.title", name=f"my_{name}")
        self.question = say(f"exercises_writing.ask_{name}")
        code = _source(self.answer)
        self.solution = Solution(str(highlighted(code)), code, self._language)

    @property
    def table(self) -> pd.DataFrame:
        case = deepcopy(self._assignment.cases[0])
        columns = [*self._parameters, "return"]
        return pd.DataFrame([[*case, self.answer(*case)]], columns=columns)

    def check(self, function: object = None) -> Verdict:
        """Try a function. Whatever it raises is reported, and it only ever sees copies."""
        with speaking(self._language):
            if answers.is_blank(function):
                return self._verdict("unanswered", say("exercises_writing.unanswered"))
            if not (callable(function) and _takes(function, len(self._parameters))):
                message = say("exercises_writing.not_a_function", signature=self._signature)
                return self._verdict("unreadable", message)
            cases = [*self._assignment.cases, *self._assignment.edges.values()]
            verdict = self._judge([(case, _run(function, case)) for case in cases])
            if verdict.status != "unanswered":
                record.note_function(self.topic, verdict.correct)
            return verdict

    def _judge(self, runs: list[tuple[Case, object]]) -> Verdict:
        if all(
            got is None or got is ... or isinstance(got, NotImplementedError) for _, got in runs
        ):
            return self._verdict("unanswered", say("exercises_writing.unanswered"))
        for case, got in runs:
            if not any(_same(got, right) for right in self._right(case)):
                return self._failure(case, got, self._slip(case, runs))
        return self._verdict("correct", say("exercises_writing.correct", n=len(runs)))

    def _right(self, case: Case) -> list[object]:
        return self._assignment.tied(*case) if self._assignment.tied else [self.answer(*case)]

    def _slip(self, failed: Case, runs: list[tuple[Case, object]]) -> str | None:
        """The mistake that explains every ordinary input, or else the edge that was missed.

        Where a mistake raises, it says nothing: the student may have guarded against that.
        """
        ordinary = runs[: len(self._assignment.cases)]
        if edge := [id for id, case in self._assignment.edges.items() if case is failed]:
            return edge[0]
        for id, mistaken in self._assignment.slips.items():
            pairs = [(got, _run(mistaken, case)) for case, got in ordinary]
            if all(isinstance(wrong, Exception) or _same(got, wrong) for got, wrong in pairs):
                return id
        return None

    def _failure(self, case: Case, got: object, slip: str | None) -> Verdict:
        key = "raised" if isinstance(got, BaseException) else "returned"
        shown = {"call": self._call(case), "got": _shown(got), "right": _shown(self.answer(*case))}
        lines = [say(f"exercises_writing.it_{key}", **shown)]
        lines += [say(f"exercises_slips.{slip}")] if slip else []
        lines += [say("exercises_writing.no_return")] if got is None else []
        return self._verdict("wrong", "\n".join(lines), slip)

    def _verdict(self, status: Status, message: str, slip: str | None = None) -> Verdict:
        return Verdict(status, message, self._language, slip, self.title)

    def _call(self, case: Case) -> str:
        return f"my_{self.answer.__name__}({', '.join(map(repr, case))})"

    def _outline(self) -> str:
        case = self._assignment.cases[0]
        named = zip(self._parameters, case, strict=True)
        given = [_assigned(name, value) for name, value in named]
        example = f"{self._signature}  # {_shown(self.answer(*case))}"
        return "\n".join([f"def {self._signature}:\n    ...\n", *given, example])

    def __repr__(self) -> str:
        return "\n\n".join([self.title, self.question, self._outline()])

    def _repr_html_(self) -> str:
        problem = join([display.sentence(self.question), highlighted(self._outline())])
        return display.card(self.title, "", problem, self.solution)


def _takes(function: Function, n: int) -> bool:
    try:
        inspect.signature(function).bind(*range(n))
    except TypeError:
        return False
    except ValueError:  # some built-in functions do not tell
        pass
    return True


def _run(function: Function, case: Case) -> object:
    """What a function returns, or the exception that it raises."""
    try:
        with np.errstate(all="ignore"):
            result = function(*deepcopy(case))
    except (Exception, SystemExit) as problem:
        return problem
    is_scalar = isinstance(result, np.generic | np.ndarray) and result.ndim == 0
    return result.item() if is_scalar else result


def _same(got: object, right: object) -> bool:
    if isinstance(right, dict):
        return _shown(got) == _shown(right)
    if isinstance(right, list):
        items = got.tolist() if isinstance(got, np.ndarray | pd.Series) else got
        if not isinstance(items, list | tuple):
            return False
        return len(items) == len(right) and all(map(_same, items, right))
    if isinstance(right, str | bool):
        return isinstance(got, type(right)) and got == right
    value = None if isinstance(got, str) else answers.number(got)
    return value is not None and isinstance(right, int | float) and abs(value - right) <= _TOLERANCE


def _shown(value: object) -> str:
    if isinstance(value, float):
        return repr(round(float(value), 4) + 0.0)
    if isinstance(value, list):
        value = [round(float(item), 4) if isinstance(item, float) else item for item in value]
    try:
        return _BRIEF.repr(value)
    except ValueError:  # an integer too long to write out
        return type(value).__name__


def _assigned(name: str, value: object) -> str:
    lines = pformat(value, width=70, sort_dicts=False).splitlines()
    return f"{name} = " + ("\n" + " " * len(f"{name} = ")).join(lines)


def _source(function: Function) -> str:
    """A reference function below all that it needs, so that it runs when pasted into a cell."""
    module, needed = inspect.getmodule(function), [function]
    for found in needed:
        code = inspect.getsource(found)
        helpers = inspect.getmembers(module, inspect.isfunction)
        needed += [f for name, f in helpers if f" {name}(" in code and f not in needed]
    needed.sort(key=lambda found: found.__code__.co_firstlineno)
    code = "\n\n".join(map(inspect.getsource, needed))
    return "from math import log2\n\n\n" * ("log2(" in code) + code
