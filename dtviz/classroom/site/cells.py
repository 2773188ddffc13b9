"""Show each of a cell's results in the form that works without Python."""

import json
import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from IPython import get_ipython
from IPython.core.formatters import DisplayFormatter
from ipywidgets import Widget
from markupsafe import Markup

from dtviz.classroom.exercises.box import has_others, others
from dtviz.classroom.exercises.display import Playable
from dtviz.classroom.exercises.functions.checking import FunctionExercise
from dtviz.classroom.exercises.marking import Verdict
from dtviz.classroom.exercises.problem import Exercise
from dtviz.classroom.exercises.worksheet import Paper, Worksheet
from dtviz.classroom.questions.guess import Guess
from dtviz.classroom.site import study
from dtviz.classroom.site.course import Course, Lesson
from dtviz.classroom.site.prose import Bundle, Prose, data_address
from dtviz.classroom.study.papers import Review
from dtviz.classroom.study.progress import ProgressView
from dtviz.text import current_language, notation, say, speaking
from dtviz.views.web.markup import join, tag
from dtviz.views.web.source import highlighted
from dtviz.widgets.board import Board
from dtviz.widgets.content import content
from dtviz.widgets.explorer import Explorer
from dtviz.widgets.recording import recorded

PROBLEMS = 6
"""How many problems each exercise offers, in place of changing its seed."""

_STYLE = re.compile(r"<style[^>]*>.*?</style>", re.DOTALL)
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


class Showing:
    """One lesson's results, in the order in which its cells show them."""

    def __init__(self, course: Course, lesson: Lesson) -> None:
        self.course, self.lesson = course, lesson
        self.prose = Prose(lesson.path.parent, course.href)
        self.asked: set[str] = set()
        self.later: list[study.Later] = []
        self._served: set[str] = set()  # the givens of every problem on the page
        self._values: list[object] = []  # those of the present cell

    def cell(self, code: str, outputs: Sequence[Markup]) -> Markup:
        """A problem stands without its code, and a check's cell gives way to the answer box."""
        values, self._values = self._values, []
        hidden: list[type] = [Playable, FunctionExercise]
        hidden += [Guess] if re.search(r"answer\s*=", code) else []  # the code would give it away
        is_check = any(isinstance(one, Verdict) and one.status == "unanswered" for one in values)
        if is_check or not code.strip():
            return Markup()
        is_hidden = any(isinstance(one, tuple(hidden)) for one in values)
        return tag("div", None if is_hidden else highlighted(code), outputs, class_="dt-cell")

    def value(self, value: Any) -> Markup:
        if hasattr(getattr(value, "figure", value), "savefig"):
            return tag("div", content(value), class_="dt-scroll")
        shell = get_ipython()
        formatter = shell.display_formatter if shell else DisplayFormatter()
        return self.live(value) or self.bundle(*formatter.format(value))

    def live(self, value: object) -> Markup | None:
        """What stands in for a widget; None for anything else."""
        self._values.append(value)
        match value:
            case ProgressView():
                return self._leave("progress", study.progress_view)
            case Review():
                return self._leave("review", partial(study.review_stock, value.to_dict()))
            case Paper(marks_at_end=True) if self.lesson.number == study.REVIEW_LESSON:
                return self._leave("exam", partial(study.exam_stock, value.to_dict()))
            case Paper():
                return self._quiz([value])
            case Exercise() | Worksheet():
                self._served.add(value.givens_text)
                more = others(value, self._served, Random(f"{value.topic} {value.seed}"))
                tasks = [value, *islice(more, (PROBLEMS - 1) * has_others(value))]
                return self._quiz([task.paper for task in tasks])
            case FunctionExercise():
                self.asked.add(value.topic)
                return join([_bare(value._repr_html_()), self._needs_python("function")])
            case Guess():
                question = tag("div", data_guess=json.dumps(value.to_dict(), ensure_ascii=False))
                covered = tag("div", self.value(value.shown), class_="dt-covered dt-cell")
                return tag("div", question, covered, class_="dt-guessing")
            case Explorer():
                return recorded(value.scene)
            case Board():
                still = tag("div", value.still(), class_="dtviz dt-still")
                return join([self._needs_python("widget"), still])
            case Widget():
                return self._needs_python("control")
        return None

    def bundle(self, forms: Bundle, about: Bundle) -> Markup:
        """The richest form that a page can show."""
        if html := forms.get("text/html"):
            is_ours = html.startswith('<div class="dtviz')
            return tag("div", _bare(html) if is_ours else self.prose.html(html), class_="dt-scroll")
        if text := forms.get("text/markdown") or forms.get("text/latex"):
            return self.prose.markdown(text)
        plain = forms.get("text/plain", "")
        if kind := next((kind for kind in forms if kind.startswith("image/")), None):
            source, width = data_address(kind, forms[kind]), about.get(kind, {}).get("width", "")
            picture = Markup('<img src="{}" alt="{}" width="{}">').format(source, plain, width)
            return tag("div", picture, class_="dt-scroll")
        return printed(plain)

    def _quiz(self, papers: list[Paper]) -> Markup:
        """What `quiz_site.js` plays, the next at each press of Another problem."""
        self.asked |= {sheet.topic for sheet in papers[0].sheets}
        stored = [study.stored(paper.to_dict(), self.course) for paper in papers]
        data = tag("script", study.packed(stored), type="application/gzip")
        return tag("div", _bare(papers[0]._repr_html_()), data, class_="dt-quiz")

    def _leave(self, kind: str, make: Callable[[study.Syllabus], Markup]) -> Markup:
        gap = Markup("<!--dtviz {}-->").format(len(self.later))
        self.later.append(study.Later(kind, gap, make, current_language(), notation()))
        return gap

    def _needs_python(self, what: str) -> Markup:
        with speaking(self.course.language):
            return tag("p", say(f"site.needs_python_{what}"), class_="dt-notice")


def printed(text: str) -> Markup:
    lines = _COLOUR.sub("", text).rstrip().splitlines()
    return tag("pre", Markup("\n").join(lines), class_="dt-printed") if lines else Markup()


def _bare(html: str) -> Markup:
    """Without its own copy of the styles, which the page has once."""
    return Markup(_STYLE.sub("", html))
