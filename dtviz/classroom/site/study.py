"""Progress, review and mock exams on the site, whose problems are all made when it is built."""

import base64
import gzip
import json
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from dtviz.classroom.site.course import KEEPER, Course
from dtviz.classroom.study.papers import FRESH, exam
from dtviz.classroom.study.progress import empty_tally, overview, tallies, timetable
from dtviz.classroom.study.schedule import GAPS, MOST_AT_ONCE
from dtviz.classroom.study.skills import Skill, problem, skills
from dtviz.text import notation, say, speaking, template
from dtviz.views.web.markup import tag
from dtviz.views.web.page import document

REVIEW_LESSON = 18
STOCK = {"concept": 3, "paper": 8, "whole": 6}
"""How many problems are stored for a skill of each kind. A miss and its reviews take five."""

EXAMS = 5


@dataclass
class Syllabus:
    """What a course's pages ask. Its lessons are numbered by their places in the course."""

    course: Course
    skills: dict[str, Skill]
    review: int | None  # the lesson that has the review
    has_exam: bool  # in that lesson

    def timetable(self) -> dict[str, Any]:
        """With no review to come back to, a miss is due only until it is solved."""
        return timetable(self.skills, GAPS[:1] if self.review is None else GAPS)


@dataclass
class Later:
    """A part of a page that can be made only when every lesson has been run."""

    kind: str
    gap: Markup
    make: Callable[[Syllabus], Markup]
    language: str
    notation: str | None


def syllabus(
    course: Course, asked: Sequence[Collection[str]], later: Sequence[Sequence[Later]]
) -> Syllabus:
    """A skill counts under the lesson that teaches it or else, with no section, where it is set."""
    own = {}
    for name, skill in skills().items():
        if places := [k for k, topics in enumerate(asked) if name in topics]:
            home = next((k for k in places if course.lessons[k].number == skill.lesson), None)
            section = None if home is None else skill.section
            own[name] = Skill(skill.kind, places[0] if home is None else home, section)
    kinds = [{part.kind for part in parts} for parts in later]
    review = next((k for k, found in enumerate(kinds) if "review" in found), None)
    return Syllabus(course, own, review, review is not None and "exam" in kinds[review])


def filled(html: Markup, later: Sequence[Later], plan: Syllabus) -> Markup:
    for part in later:
        notation(part.notation)
        with speaking(part.language):
            html = html.replace(part.gap, part.make(plan))
    return html


def keeping(course: Course) -> dict[str, str]:
    """The attributes that `record.js` reads on any page."""
    return {
        "data_keeper": course.up + KEEPER,
        "data_no_storage": say("study.no_storage"),
        "data_set_aside": say("study.set_aside"),
    }


def keeper_page() -> str:
    """An empty page, in whose storage Firefox keeps the record of a site that is on a disk."""
    return document("dtviz", None, scripts=["attempts.js", "storage.js"])


def tally(plan: Syllabus, place: int) -> Markup | None:
    """Where a lesson's counts go; None if it has nothing to answer without Python."""
    if all(one.lesson != place or one.kind == "function" for one in plan.skills.values()):
        return None
    return empty_tally(place)


def progress_view(plan: Syllabus) -> Markup:
    titles = {k: one.title for k, one in enumerate(plan.course.lessons) if tally(plan, k)}
    return site_overview(tallies(titles), plan)


def site_overview(content: Markup, plan: Syllabus) -> Markup:
    """The progress view, whose advice leads only to pages that the course has."""
    lessons = plan.course.lessons
    words = {
        "next_lesson": template("site.next_lesson"),
        "next_review": template("site.next_retry" if plan.review is None else "site.next_review"),
        "next_exam": template("site.next_exam" if plan.has_exam else "site.all_tried"),
    }
    titles = {k: lesson.title for k, lesson in enumerate(lessons)}
    pages = {k: lesson.href for k, lesson in enumerate(lessons)}
    more = {"titles": titles, "pages": pages, "review": plan.review, **plan.timetable()}
    return overview(content, words, **more)


def review_stock(review: dict[str, Any], plan: Syllabus) -> Markup:
    """Problems on every skill of the course, from which `papers.js` takes those that are due."""
    problems = {
        name: packed([plan.course.stored(problem(name, FRESH + k).to_dict()) for k in range(n)])
        for name, skill in plan.skills.items()
        if (n := STOCK.get(skill.kind))
    }
    notes = ("due", "first_of_due", "due_later", "nothing_due")
    words = {name: template(f"study.{name}") for name in notes}
    words["due_one"] = template("study.due", 1)
    more = {"paper": review | {"sheets": []}, "most": MOST_AT_ONCE, **plan.timetable()}
    return _papers(say("study.again"), problems=problems, words=words, **more)


def exam_stock(first: dict[str, Any], plan: Syllabus) -> Markup:
    """The review lesson's mock exam and some more, on nothing that the course leaves out."""
    every = skills()
    last = max([1, *(every[name].lesson for name in plan.skills)])
    fits = all(sheet["topic"] in plan.skills for sheet in first["sheets"])
    papers = [first if fits else exam(1, up_to=last).to_dict()]
    papers += [exam(seed, up_to=last).to_dict() for seed in range(2, EXAMS + 1)]
    for paper in papers:
        paper["sheets"] = [sheet for sheet in paper["sheets"] if sheet["topic"] in plan.skills]
    exams = [packed(stored(paper, plan.course)) for paper in papers if paper["sheets"]]
    if not exams:
        return tag("p", say("site.no_exam"), class_="dt-notice")
    notice = tag("p", say("study.stored_exams", n=len(exams)), class_="dt-notice")
    return _papers(say("study.another_exam"), exams=exams) + notice


def stored(paper: dict[str, Any], course: Course) -> dict[str, Any]:
    return paper | {"sheets": [course.stored(sheet) for sheet in paper["sheets"]]}


def packed(value: object) -> str:
    """What `unpack` in `player.js` reads."""
    return base64.b64encode(gzip.compress(json.dumps(value).encode(), mtime=0)).decode()


def _papers(another: str, **plan: object) -> Markup:
    keys = tag("div", tag("button", another, type="button"), class_="dt-keys")
    data = json.dumps(plan, ensure_ascii=False)
    return tag("div", tag("div"), keys, class_="dt-papers", data_plan=data)
