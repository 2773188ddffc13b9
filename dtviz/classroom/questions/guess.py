"""`dt.guess`: a question that covers something until the student has committed to an answer."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from string import ascii_uppercase
from typing import Any

import ipywidgets
from anywidget import AnyWidget
from IPython import get_ipython
from IPython.core.formatters import DisplayFormatter
from markupsafe import Markup
from traitlets import Dict

from dtviz.classroom import questions
from dtviz.classroom.exercises import playing
from dtviz.classroom.exercises.box import STYLES, saved_line
from dtviz.classroom.exercises.worksheet import Part, spellings
from dtviz.text import error, listing, say, speaking
from dtviz.views.web.markup import tag
from dtviz.widgets.board import WIDGET, Board
from dtviz.widgets.content import content
from dtviz.widgets.scripts import module


def guess(
    question: str,
    shown: object,
    *,
    options: Iterable[object] | Mapping[Any, str] | None = None,
    answer: object = None,
) -> "Guess":
    """Cover anything that a cell can show with a question, until it is answered or skipped.

    `question` names one of the lessons', such as "07/leaves-kept". For one of your own, give its
    `options`, or a dict from each to its reason, and the `answer`. Nothing is recorded.

    >>> guess("Which is purer?", 0.469, options=["9 to 1", "5 to 5"], answer="9 to 1").part.answer
    '9 to 1'
    """
    part = _from_bank(question) if options is None else _own(str(question), options, answer)
    return Guess(part, shown)


class Question(AnyWidget):
    _esm = module("renderGuess", "marking.js", "step.js", "guess.js", "quiz_jupyter.js")
    _css = STYLES
    guess = Dict().tag(sync=True)


@dataclass(frozen=True, repr=False)
class Guess:
    """`.part` is the question, and `.shown` what it covers."""

    part: Part
    shown: object

    def to_dict(self) -> dict[str, Any]:
        """What `playGuess` of `views/web/guess.js` takes."""
        return {"step": asdict(self.part), "words": playing.words(self.part.key.language)}

    def __repr__(self) -> str:
        return repr(self.part)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """It is covered from the start, so no slow script lets the answer flash by."""
        question, (bundle, about) = Question(guess=self.to_dict()), _formatted(self.shown)
        inside = self.shown
        if not isinstance(inside, ipywidgets.Widget):
            output = {"output_type": "display_data", "data": bundle, "metadata": about}
            inside = ipywidgets.Output(outputs=(output,))
        covered = ipywidgets.Box([inside], layout={"visibility": "hidden"}).add_class("dt-covered")
        both = ipywidgets.VBox([question, covered]).add_class("dt-guessing")
        data, metadata = question._repr_mimebundle_(**options) or ({}, {})
        data[WIDGET]["model_id"] = both.model_id
        return data | {"text/plain": repr(self), "text/html": self._still(bundle)}, metadata

    def _still(self, bundle: dict[str, Any]) -> str:
        key, shown = self.part.key, self.shown
        if isinstance(shown, Board):
            html = tag("div", shown.still(), class_="dtviz")
        elif "text/html" in bundle:
            html = Markup(bundle["text/html"])
        elif hasattr(getattr(shown, "figure", shown), "savefig"):
            html = content(shown)
        else:
            html = tag("pre", Markup("\n").join(bundle.get("text/plain", "").splitlines()))
        with speaking(key.language):
            ask = tag("p", tag("b", say("box.predict")), " ", self.part.ask)
            answer = say("exercises.answer_is", answer=str(self.part.answer).rstrip(".。"))
            why = key.messages["correct"]
            fold = playing.folded(tag("p", tag("b", answer), " ", why), playing.drawn(html))
        line = saved_line(key.language)
        return playing.as_text(key.language, line, ask, playing.listed(self.part), fold)


def _formatted(shown: object) -> tuple[dict[str, Any], dict[str, Any]]:
    """As a cell would show it. An older ipywidget would display itself, so none is asked."""
    if isinstance(shown, ipywidgets.Widget):
        return {"text/plain": repr(shown)}, {}
    shell = get_ipython()
    return (shell.display_formatter if shell else DisplayFormatter()).format(shown)


def _from_bank(name: str) -> Part:
    lesson = str(name).partition("/")[0]
    is_known = lesson.isdecimal() and int(lesson) in questions.bank()
    lessons = [int(lesson)] if is_known else questions.bank()
    known = {one.topic: one for k in lessons for one in questions.questions(k, "guess")}
    if str(name) not in known:
        raise error("box.no_guess", name=name, known=listing(map(repr, known), most=5))
    return known[name].steps[0]


def _own(ask: str, options: Iterable[object], answer: object) -> Part:
    """The options keep the order in which they were given."""
    is_list = isinstance(options, Iterable) and not isinstance(options, str)
    given = list(options) if is_list else []
    names = [str(option) for option in given]
    if not 2 <= len(set(names)) == len(names) <= len(ascii_uppercase):
        raise error("box.bad_options")
    if str(answer) not in names:
        raise error("box.bad_answer", answer=answer, options=listing(map(repr, given)))
    reasons = dict.fromkeys(names, "")
    if isinstance(options, Mapping):
        reasons |= {str(option): str(reason) for option, reason in options.items() if reason}
    right = [str(answer), reasons.pop(str(answer))]
    (part,) = questions.question("", 0, ask, right, [[*pair] for pair in reasons.items()]).steps
    key = replace(part.key, choices=spellings(names, ascii_uppercase))
    return replace(part, options=names, key=key)
