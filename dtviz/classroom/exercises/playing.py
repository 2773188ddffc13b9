"""What the player needs besides a paper's problems, and what stands in for it without scripts."""

import re
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import quote

from markupsafe import Markup

from dtviz.classroom.exercises import display
from dtviz.classroom.lab import EDITIONS, cells_of, packaged
from dtviz.text import say, speaking, template
from dtviz.views.web.markup import join, tag

if TYPE_CHECKING:
    from dtviz.classroom.exercises.worksheet import Paper, Part, Worksheet

PLAYS = ("marking.js", "work.js", "step.js", "sheet.js", "quiz.js", "guess.js")
"""The player's scripts. They follow `elements.js` and those of `STAGE`."""

_NEEDS_STYLES = re.compile('<svg|<math|class="dtviz')


def words(language: str) -> dict[str, str]:
    """The words that the player adds by itself, with their blanks still open."""
    keys = (
        *("box.answer", "box.check", "box.hint", "box.show_me", "box.another", "box.not_yet"),
        *("box.sure_another", "box.sure_solution", "box.help", "box.worked", "box.prompted"),
        *("box.bare", "box.try_prompted", "box.try_bare", "box.step_of", "box.next_step"),
        *("box.next", "box.so_far", "box.finished", "box.question", "box.correct", "box.wrong"),
        *("box.unanswered", "box.tally", "box.save", "box.leave_blank", "box.left_blank"),
        *("box.no_going_back", "box.all_answered", "box.hand_in", "box.sure_hand_in"),
        *("box.sure_blanks", "box.mark", "box.asleep", "box.predict", "box.guess_first"),
        *("box.skip", "box.hands", "box.count_hands", "box.hands_for", "box.reveal"),
        "box.well_guessed",
        *("exercises.seed", "exercises.answer_is", "exercises.show_solution"),
        *("scene.zoom_in", "scene.zoom_out", "scene.fit"),
    )
    with speaking(language):
        return {key.partition(".")[2]: template(key) for key in keys}


def rereading(lesson: int | None, section: int | None, language: str) -> dict[str, str] | None:
    """A link's `text`, its `lesson` as a file's stem, and the `anchor` that Jupyter gives it."""
    if lesson is None or not (found := _headings(lesson, language)):
        return None
    stem, headings = found
    heading = next((one for one in headings if one.startswith(f"{section}. ")), None)
    with speaking(language):
        key = "box.reread_section" if heading else "box.reread_lesson"
        text = say(key, lesson=f"{lesson:02}", heading=heading or headings[0])
    return {"text": text, "lesson": stem, "anchor": quote((heading or "").replace(" ", "-"))}


@cache
def _headings(lesson: int, language: str) -> tuple[str, list[str]] | None:
    for path in packaged().glob(f"{EDITIONS[language]}{lesson:02}-*.ipynb"):
        prose = "\n".join(cell.source for cell in cells_of(path) if cell.kind == "markdown")
        return path.stem, re.findall(r"(?m)^##? (.+)", re.sub("[`$*]", "", prose))
    return None


def still(paper: "Paper", *above: object) -> str:
    """A paper to read, with its answers folded, or left out where they are to be worked for."""
    with speaking(paper.language):
        title = tag("p", tag("b", paper.title)) if paper.title else None
        problems = [_written(sheet, paper.marks_at_end) for sheet in paper.sheets]
        numbered = tag("ol", [tag("li", one) for one in problems]) if problems[1:] else problems
        note = tag("p", paper.note) if paper.note else None
        return as_text(paper.language, *above, title, note, numbered)


def as_text(language: str, *content: object) -> str:
    """An output that needs no styles, so a lesson saves it as it is, but for what is `drawn`."""
    return display.page(language, tag("div", *content, class_="dt-text"))


def drawn(html: str) -> Markup:
    """A part of `as_text` that a lesson saves as a picture, if it holds a drawing or a formula."""
    return tag("div", Markup(html), class_="dt-drawn" if _NEEDS_STYLES.search(html) else None)


def listed(part: "Part") -> Markup | None:
    options = [tag("li", option) for option in part.options]
    return tag("ol", options, type="A", style="list-style:upper-alpha") if options else None


def folded(*content: object) -> Markup:
    return tag("details", tag("summary", say("box.show_answer")), *content)


def _written(sheet: "Worksheet", is_sealed: bool) -> Markup:
    first, *later = sheet.steps
    title = tag("b", sheet.title, " · ") if sheet.title and not is_sealed else None
    question = [tag("p", title, sheet.question), drawn(sheet.givens_html)] * bool(sheet.question)
    if later:
        return join(question)
    answer = None if is_sealed else folded(drawn(sheet.solution.html))
    return join([question, tag("p", first.ask), listed(first), answer])
