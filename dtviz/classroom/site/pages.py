"""The pages of the site: a lesson, and an edition's index."""

import re
from collections.abc import Mapping
from contextlib import chdir
from pathlib import PurePosixPath
from tempfile import TemporaryDirectory

from markupsafe import Markup

from dtviz.classroom.exercises.playing import PLAYS
from dtviz.classroom.lab import cells_of, lessons, number_of, title_of
from dtviz.classroom.site.prose import prose
from dtviz.classroom.site.study import Study, keeping, site_overview
from dtviz.classroom.study.progress import tally
from dtviz.text import current_language, say, speaking
from dtviz.views.web.markup import tag
from dtviz.views.web.page import document
from dtviz.widgets.recording import PLAYER

_STYLES = ("controls.css", "motion.css", "exercises.css", "quiz.css", "progress.css", "site.css")
_RECORD = ("attempts.js", "storage.js", "progress.js", "record.js", "papers.js")
_SCRIPTS = (*PLAYER, "site.js", *PLAYS, "quiz_site.js", *_RECORD)
_PICTURE = re.compile(
    r'class="dt-stage".*?(<svg width="\d{3,}" height="\d{3,}".*?</svg>)', re.DOTALL
)


def page_of(lesson: str) -> str:
    return str(PurePosixPath(lesson).with_suffix(".html"))


def lesson_page(lesson: str, language: str) -> str:
    """A lesson, run in a scratch folder in case it saves a file."""
    run, names = Study(), lessons(language)
    at = names.index(lesson)
    with speaking(language), TemporaryDirectory() as scratch, chdir(scratch):
        cells = [
            run.cell(source) if kind == "code" else tag("div", prose(source), class_="dt-prose")
            for kind, source in cells_of(lesson)
        ]
        before = [_link(name, "← ", "", "prev") for name in names[max(at - 1, 0) : at]]
        after = [_link(name, "", " →", "next") for name in names[at + 1 : at + 2]]
        notice = tag("p", say("site.already_run"), class_="dt-notice") if at == 0 else None
        onward = tag("nav", before, after, class_="dt-onward")
        return site_page(title_of(lesson), page_of(lesson), notice, cells, onward)


def index_page(language: str, pages: Mapping[str, str]) -> str:
    """Each lesson's title, question and tally, beside a picture from its page in `pages`."""
    with speaking(language):
        items = [
            tag("li", _picture(pages[page_of(name)]), _summary(name)) for name in lessons(language)
        ]
        words = [tag("h1", say("site.title")), tag("p", say("site.welcome"))]
        course = site_overview(tag("ol", items, class_="dt-lessons"))
        main = tag("div", words, course, class_="dt-prose")
        return site_page(say("site.title"), "index.html", main)


def site_page(title: str, name: str, *content: object) -> str:
    """Unlike a saved figure, it may frame another file: the page that keeps the record."""
    top = _top(PurePosixPath(name).name, current_language())
    main = tag("main", *content, **keeping())
    page = document(title, [top, main], _STYLES, _SCRIPTS)
    return page.replace("default-src 'none';", "default-src 'none'; frame-src file:;", 1)


def _summary(lesson: str) -> Markup:
    return tag("div", _link(lesson), prose(_opening(lesson)), tally(lesson))


def _opening(lesson: str) -> str:
    """The question that a lesson opens with; lesson 00 opens with instructions instead."""
    is_first = number_of(lesson) == 0
    return say("site.start") if is_first else cells_of(lesson)[0][1].split("\n\n")[1]


def _picture(page: str) -> Markup:
    """The first picture that any of a page's figures draws; a tree is shown fully grown."""
    found = _PICTURE.search(page)
    svg = re.sub(r' data-state="[^"]*"', "", found[1]) if found else ""
    return tag("div", Markup(svg), class_="dt-thumbnail", aria_hidden="true")


def _link(lesson: str, before: str = "", after: str = "", rel: str | None = None) -> Markup:
    return tag(
        "a", before, title_of(lesson), after, href=PurePosixPath(page_of(lesson)).name, rel=rel
    )


def _top(page: str, language: str) -> Markup:
    other, folder = ("zh", "zh/") if language == "en" else ("en", "../")
    with speaking(other):
        switch = tag("a", say("site.edition"), href=folder + page, hreflang=other, lang=other)
    return tag("nav", tag("a", say("site.contents"), href="index.html"), switch, class_="dt-top")
