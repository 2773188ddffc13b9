"""The answer box in a notebook. The browser marks; Python draws problems and keeps the record."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from anywidget import AnyWidget
from markupsafe import Markup
from traitlets import Bool, Dict, Unicode

from dtviz.classroom import record
from dtviz.classroom.exercises import exercise, playing
from dtviz.classroom.exercises.marking import Verdict
from dtviz.classroom.exercises.paper import TOPICS
from dtviz.classroom.exercises.problem import Exercise
from dtviz.classroom.exercises.whole import WHOLE
from dtviz.classroom.exercises.worksheet import Paper, Part, Worksheet, listeners
from dtviz.text import say, speaking
from dtviz.views.web.markup import asset, tag
from dtviz.widgets.scripts import STAGE, module
from dtviz.widgets.stage import Stage

Task = Exercise | Worksheet
_SCRIPTS = (*STAGE, *playing.PLAYS, "jupyter.js", "quiz_jupyter.js")
STYLES = Stage._css + asset("exercises.css") + asset("quiz.css")

_boxes: dict[int, "Box"] = {}  # by the `id` of what they show


class Box(AnyWidget):
    """Another problem turns the task itself into the new one, so `check` marks what is on show."""

    _esm, _css = module("renderBox", *_SCRIPTS), STYLES
    _ipython_display_ = None  # or ipywidgets 7, which Colab has, would pass over the mimebundle
    paper = Dict().tag(sync=True)
    has_another = Bool().tag(sync=True)
    notice = Unicode().tag(sync=True)  # why nothing is recorded, if so

    def __init__(self, subject: Task | Paper) -> None:
        super().__init__(has_another=has_others(subject))
        self.subject = subject
        self.served: set[str] = set()
        self._noted: set[tuple[str, str]] = set()
        self._sheets: list[Worksheet] = []
        self._show()
        self.on_msg(self._hear)

    def _show(self) -> None:
        paper = self.subject if isinstance(self.subject, Paper) else self.subject.paper
        for part in (part for sheet in self._sheets for part in sheet.steps):
            listeners.pop(id(part.key), None)
        self._paper, self._sheets, self._right = paper, paper.sheets, list[Part]()
        for sheet in self._sheets:
            self.served.add(sheet.givens_text)
            for part in sheet.steps:
                listeners[id(part.key)] = partial(self._checked, sheet, part)
        self.paper = paper.to_dict()

    def _hear(self, _: object, news: dict[str, Any], buffers: object) -> None:
        """News names its problem, which a busy kernel may have replaced meanwhile."""
        if "outcome" in news:
            self._note(news["topic"], news["seed"], news["outcome"])
        for sheet in self._sheets:
            if (sheet.topic, sheet.seed_text) == (news["topic"], news["seed"]):
                for part, taken in zip(sheet.steps, news.get("taken", ()), strict=False):
                    part.taken = part.taken if taken is None else taken
                if "another" in news and not isinstance(self.subject, Paper):
                    served = set().union(*(box.served for box in _boxes.values()))
                    vars(self.subject).update(vars(next(others(self.subject, served, Random()))))
                    self._show()

    def _checked(self, sheet: Worksheet, part: Part, verdict: Verdict) -> None:
        """An answer that was given to `check`, in a cell."""
        self._right += [part] * verdict.correct
        asked = (one for one in sheet.parts if not one.is_aid)
        if verdict.status == "wrong":
            self._note(sheet.topic, sheet.seed_text, "missed")
        elif all(one in self._right for one in asked):
            self._note(sheet.topic, sheet.seed_text, "solved")

    def _note(self, topic: str, seed: str, outcome: str) -> None:
        """Only the first outcome of a problem counts, whether it came from the box or a cell."""
        if (topic, seed) not in self._noted:
            self._noted.add((topic, seed))
            with speaking(self._paper.language):
                self.notice = record.note(topic, outcome) or ""

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        line = saved_line(self._paper.language)
        if isinstance(self.subject, Exercise):
            data["text/html"] = self.subject._repr_html_(line)
        else:
            data["text/html"] = playing.still(self._paper, line)
        return data | {"text/plain": repr(self.subject)}, metadata


def box_of(subject: Any) -> Box:
    """A task has one box, however often it is shown."""
    if id(subject) not in _boxes:
        _boxes[id(subject)] = Box(subject)
    return _boxes[id(subject)]


def saved_line(language: str) -> Markup:
    """`server.keep_stills` knows a still by it."""
    with speaking(language):
        return tag("div", say("box.saved"), class_="dt-saved")


def has_others(subject: Task | Paper) -> bool:
    """Whether it is a problem that `dt.exercise` draws."""
    if isinstance(subject, Paper) or subject.seed is None:
        return False
    return subject.topic in TOPICS | WHOLE


def others(task: Task, served: set[str], dice: Random) -> Iterator[Task]:
    """More problems of a task's topic. `served` holds the givens of those to avoid, and grows.

    Their seeds lie above any that a lesson names, so none is an exercise further down the page.
    """
    while True:
        seed = dice.randrange(1_000, 1_000_000)
        other = exercise(task.topic, seed, language=task.solution.language)
        if isinstance(other, Task) and other.givens_text not in served:
            served.add(other.givens_text)
            yield other
