"""Progress, review and mock exams on the site, whose problems are all made when it is built."""

import json
from pathlib import PurePosixPath

from markupsafe import Markup

from dtviz.classroom.exercises.worksheet import Paper
from dtviz.classroom.lab import EDITIONS, lessons, number_of
from dtviz.classroom.site.cells import Run, packed
from dtviz.classroom.study.papers import FRESH, Review, exam
from dtviz.classroom.study.progress import ProgressView, overview, tallies, timetable
from dtviz.classroom.study.schedule import MOST_AT_ONCE
from dtviz.classroom.study.skills import problem, skills
from dtviz.text import current_language, say, template
from dtviz.views.web.markup import tag
from dtviz.views.web.page import document

KEEPER = "record.html"
REVIEW_LESSON = 18
STOCK = {"concept": 3, "paper": 8, "whole": 6}
"""How many problems are stored for a skill of each kind. A miss and its reviews take five."""

EXAMS = 5


def keeping() -> dict[str, str]:
    """The attributes that `record.js` reads on any page."""
    return {
        "data_keeper": "../" * EDITIONS[current_language()].count("/") + KEEPER,
        "data_no_storage": say("study.no_storage"),
        "data_set_aside": say("study.set_aside"),
    }


def keeper_page() -> str:
    """An empty page, in whose storage Firefox keeps the record of a site that is on a disk."""
    return document("dtviz", None, scripts=["attempts.js", "storage.js"])


class Study(Run):
    """A lesson's run, in which what would depend on the record is left for the browser."""

    def _result(self, value: object) -> Markup:
        match value:
            case ProgressView():
                return site_overview(tallies())
            case Review():
                return review_stock(value)
            case Paper(marks_at_end=True):
                return exam_stock(value)
        return super()._result(value)


def site_overview(content: Markup) -> Markup:
    """The progress view, with links to the lessons' pages."""
    names = lessons(current_language())
    pages = {number_of(name): f"{PurePosixPath(name).stem}.html" for name in names}
    return overview(content, pages=pages, review=REVIEW_LESSON)


def review_stock(review: Paper) -> Markup:
    """Problems on every skill, from which `papers.js` takes those that are due."""
    problems = {
        name: packed([problem(name, FRESH + k).to_dict() for k in range(STOCK[skill.kind])])
        for name, skill in skills().items()
        if skill.kind in STOCK
    }
    notes = ("due", "first_of_due", "due_later", "nothing_due")
    words = {name: template(f"study.{name}") for name in notes}
    words["due_one"] = template("study.due", 1)
    plan = {"paper": {**review.to_dict(), "sheets": []}, "most": MOST_AT_ONCE, **timetable()}
    return _papers(say("study.again"), problems=problems, words=words, **plan)


def exam_stock(first: Paper) -> Markup:
    """A mock exam, and some more to follow it."""
    papers = [first, *map(exam, range(2, EXAMS + 1))]
    stock = _papers(say("study.another_exam"), exams=[packed(paper.to_dict()) for paper in papers])
    return stock + tag("p", say("study.stored_exams", n=EXAMS), class_="dt-notice")


def _papers(another: str, **plan: object) -> Markup:
    keys = tag("div", tag("button", another, type="button"), class_="dt-keys")
    stored = json.dumps(plan, ensure_ascii=False)
    return tag("div", tag("div"), keys, class_="dt-papers", data_plan=stored)
