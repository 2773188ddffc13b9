"""The pages of the site: a lesson, and a course's index."""

import re
from collections.abc import Sequence

from markupsafe import Markup

from dtviz.classroom.exercises.playing import PLAYS
from dtviz.classroom.site.course import INDEX, Course, Lesson
from dtviz.classroom.site.study import Syllabus, keeping, site_overview, tally
from dtviz.text import say, speaking
from dtviz.views.web.markup import tag
from dtviz.views.web.page import document
from dtviz.widgets.recording import PLAYER

_STYLES = ("controls.css", "motion.css", "exercises.css", "quiz.css", "progress.css", "site.css")
_RECORD = ("attempts.js", "storage.js", "progress.js", "record.js", "papers.js")
_SCRIPTS = (*PLAYER, "site.js", *PLAYS, "quiz_site.js", *_RECORD)
_SVG = r'(<svg [^>]*?width="\d{3,}" height="\d{3,}".*?</svg>)'
_PICTURES = (f'(?s)class="dt-stage".*?{_SVG}', f"(?s){_SVG}", r'<img [^>]*?src="(data:[^"]*)"')


def lesson_page(course: Course, at: int, cells: Markup) -> str:
    lessons, lesson = course.lessons, course.lessons[at]
    with speaking(course.language):
        before = [_link(one, "← ", "", "prev") for one in lessons[max(at - 1, 0) : at]]
        after = [_link(one, "", " →", "next") for one in lessons[at + 1 : at + 2]]
        notice = tag("p", say("site.already_run"), class_="dt-notice") if at == 0 else None
        title = None if lesson.has_title else tag("div", tag("h1", lesson.title), class_="dt-prose")
        onward = tag("nav", before, after, class_="dt-onward")
        return _page(course, lesson.title, lesson.href, notice, title, cells, onward)


def index_page(plan: Syllabus, cells: Sequence[str]) -> str:
    """Each lesson's title, question and tally, beside a picture from its `cells`."""
    course = plan.course
    with speaking(course.language):
        items = [
            tag("li", _picture(html), tag("div", _link(lesson), _opening(lesson), tally(plan, k)))
            for k, (lesson, html) in enumerate(zip(course.lessons, cells, strict=True))
        ]
        listed = tag("ol", items, class_="dt-lessons")
        has_tally = any(tally(plan, k) for k in range(len(items)))
        welcome = tag("p", say("site.welcome" if course.is_packaged else "site.welcome_own"))
        content = [tag("h1", course.title), welcome]
        content.append(site_overview(listed, plan) if has_tally else listed)
        return _page(course, course.title, INDEX, tag("div", content, class_="dt-prose"))


def _page(course: Course, title: str, href: str, *content: object) -> str:
    """Unlike a saved figure, it may frame another file: the page that keeps the record."""
    main = tag("main", *content, **keeping(course))
    page = document(title, [_top(course, href), main], _STYLES, _SCRIPTS)
    return page.replace("default-src 'none';", "default-src 'none'; frame-src file:;", 1)


def _opening(lesson: Lesson) -> Markup:
    """The question that a lesson opens with; lesson 00 opens with instructions instead."""
    return tag("p", say("site.start")) if lesson.number == 0 else Markup(lesson.opening)


def _picture(html: str) -> Markup:
    """The first picture of a figure, or else any other; a tree is shown fully grown."""
    found = next((one[1] for pattern in _PICTURES if (one := re.search(pattern, html))), "")
    found = f'<img src="{found}" alt="">' if found.startswith("data:") else found
    picture = Markup(re.sub(r' data-state="[^"]*"', "", found))
    return tag("div", picture, class_="dt-thumbnail", aria_hidden="true")


def _link(lesson: Lesson, before: str = "", after: str = "", rel: str | None = None) -> Markup:
    return tag("a", before, lesson.title, after, href=lesson.href, rel=rel)


def _top(course: Course, href: str) -> Markup:
    links = [tag("a", say("site.contents"), href=INDEX)]
    if twin := course.twin:
        other, address = twin.language, course.up + twin.folder + href
        with speaking(other):
            links.append(tag("a", say("site.edition"), href=address, hreflang=other, lang=other))
    return tag("nav", links, class_="dt-top")
