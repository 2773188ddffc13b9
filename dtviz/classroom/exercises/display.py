"""How problems, solutions and verdicts look in a notebook."""

from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from dtviz.text import say, speaking
from dtviz.views.web.markup import asset, output, tag

SIGNS = {"correct": "✓", "wrong": "✗", "unreadable": "?", "unanswered": "…"}


@dataclass(frozen=True, repr=False)
class Solution:
    """A worked solution, as HTML and as plain text."""

    html: str
    text: str
    language: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return page(self.language, tag("div", Markup(self.html), class_="dt-solution"))


class Playable:
    """What a notebook shows as a live answer box."""

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from dtviz.classroom.exercises.box import box_of  # only a notebook needs the widgets

        return box_of(self)._repr_mimebundle_(**options)


def page(language: str, *content: object) -> str:
    """A cell's output, with the exercises' own styles."""
    with speaking(language):
        return output(tag("style", Markup(asset("exercises.css"))), *content)


def card(title: str, note: str, problem: Markup, solution: Solution) -> str:
    """A problem under its title, with the solution folded away below it."""
    with speaking(solution.language):
        summary = tag("summary", say("exercises.show_solution"))
    heading = tag("div", tag("b", title), tag("span", note, class_="dt-note"), class_="dt-heading")
    folded = tag("details", summary, tag("div", Markup(solution.html), class_="dt-solution"))
    return page(solution.language, tag("div", heading, problem, folded, class_="dt-exercise"))


def sentence(*words: object) -> Markup:
    return tag("div", *words, class_="dt-sentence")


def verdict(status: str, message: str, problem: str = "") -> Markup:
    sign = tag("b", SIGNS[status], aria_hidden="true")
    about = tag("div", problem, class_="dt-note") if problem else None
    lines = tag("div", [tag("div", line) for line in message.splitlines()], about)
    return tag("div", sign, lines, class_=f"dt-verdict dt-{status}", role="status")
