"""The pages of the site: a lesson, and an edition's index."""

import json
import re
from collections.abc import Mapping
from contextlib import chdir
from pathlib import PurePosixPath
from tempfile import TemporaryDirectory

from markupsafe import Markup

from dtviz.classroom.exercises.playing import PLAYS
from dtviz.classroom.lab import lessons, packaged
from dtviz.classroom.site.cells import Run
from dtviz.classroom.site.prose import prose
from dtviz.text import say, speaking
from dtviz.views.web.markup import tag
from dtviz.views.web.page import document
from dtviz.widgets.recording import PLAYER

_STYLES = ("controls.css", "motion.css", "exercises.css", "quiz.css", "site.css")
_SCRIPTS = (*PLAYER, "site.js", *PLAYS, "quiz_site.js")
_PICTURE = re.compile(
    r'class="dt-stage".*?(<svg width="\d{3,}" height="\d{3,}".*?</svg>)', re.DOTALL
)


def page_of(lesson: str) -> str:
    return str(PurePosixPath(lesson).with_suffix(".html"))


def lesson_page(lesson: str, language: str) -> str:
    """A lesson, run in a scratch folder in case it saves a file."""
    run, names = Run(), lessons(language)
    at = names.index(lesson)
    with speaking(language), TemporaryDirectory() as scratch, chdir(scratch):
        cells = [
            run.cell(source) if kind == "code" else tag("div", prose(source), class_="dt-prose")
            for kind, source in _cells(lesson)
        ]
        before = [_link(name, "← ", "", "prev") for name in names[max(at - 1, 0) : at]]
        after = [_link(name, "", " →", "next") for name in names[at + 1 : at + 2]]
        notice = tag("p", say("site.already_run"), class_="dt-notice") if at == 0 else None
        main = tag("main", notice, cells, tag("nav", before, after, class_="dt-onward"))
        body = [_top(PurePosixPath(page_of(lesson)).name, language), main]
        return document(_title(lesson), body, _STYLES, _SCRIPTS)


def index_page(language: str, pages: Mapping[str, str]) -> str:
    """Each lesson's title and opening question, beside a picture from its page in `pages`."""
    with speaking(language):
        items = [
            tag(
                "li", _picture(pages[page_of(name)]), tag("div", _link(name), prose(_opening(name)))
            )
            for name in lessons(language)
        ]
        words = [tag("h1", say("site.title")), tag("p", say("site.welcome"))]
        main = tag(
            "main", tag("div", words, tag("ol", items, class_="dt-lessons"), class_="dt-prose")
        )
        return document(say("site.title"), [_top("index.html", language), main], _STYLES, _SCRIPTS)


def _cells(lesson: str) -> list[tuple[str, str]]:
    """Each cell's kind and source, without the notebook's own rows of links."""
    cells = json.loads((packaged() / lesson).read_bytes())["cells"]
    own = (cell for cell in cells if "links" not in cell["metadata"].get("tags", []))
    return [(cell["cell_type"], "".join(cell["source"])) for cell in own]


def _title(lesson: str) -> str:
    return _cells(lesson)[0][1].partition("\n")[0].removeprefix("# ")


def _opening(lesson: str) -> str:
    """The question that a lesson opens with; lesson 00 opens with instructions instead."""
    is_first = PurePosixPath(lesson).name.startswith("00")
    return say("site.start") if is_first else _cells(lesson)[0][1].split("\n\n")[1]


def _picture(page: str) -> Markup:
    """The first picture that any of a page's figures draws; a tree is shown fully grown."""
    found = _PICTURE.search(page)
    svg = re.sub(r' data-state="[^"]*"', "", found[1]) if found else ""
    return tag("div", Markup(svg), class_="dt-thumbnail", aria_hidden="true")


def _link(lesson: str, before: str = "", after: str = "", rel: str | None = None) -> Markup:
    return tag(
        "a", before, _title(lesson), after, href=PurePosixPath(page_of(lesson)).name, rel=rel
    )


def _top(page: str, language: str) -> Markup:
    other, folder = ("zh", "zh/") if language == "en" else ("en", "../")
    with speaking(other):
        switch = tag("a", say("site.edition"), href=folder + page, hreflang=other, lang=other)
    return tag("nav", tag("a", say("site.contents"), href="index.html"), switch, class_="dt-top")
