"""`dtviz site`: a course as plain pages that need no server, Python or network."""

import os
from collections.abc import Sequence
from functools import partial
from itertools import count
from pathlib import Path

from markupsafe import Markup

from dtviz.api.progress import Progress
from dtviz.classroom.site.course import INDEX, KEEPER, courses
from dtviz.classroom.site.folder import make_room, replace_site
from dtviz.classroom.site.pages import index_page, lesson_page
from dtviz.classroom.site.shell import run_lesson
from dtviz.classroom.site.study import filled, keeper_page, syllabus
from dtviz.classroom.site.workers import run_apart
from dtviz.text import error, listing, say
from dtviz.text.paths import typed_path

MOST_WORKERS = 4


def write_site(
    folder: Path,
    notebooks: Sequence[Path] = (),
    *,
    language: str | None = None,
    title: str | None = None,
    progress: Progress | None = None,
) -> list[str]:
    """Run every lesson and write its page. Returns the sentences to show the user."""
    folder, editions = typed_path(folder).resolve(), courses(notebooks, language, title)
    lessons = [(course, lesson) for course in editions for lesson in course.lessons]
    if folder.suffix == ".ipynb" or any(folder in one.path.parents for _, one in lessons):
        raise error("site.among_notebooks", folder=folder)
    names = [KEEPER, *(course.folder + INDEX for course in editions)]
    make_room(folder, [*names, *(course.page_of(lesson) for course, lesson in lessons)])

    # A lecturer's lessons share a folder, where one may read what an earlier one saved.
    cores, finished = min(MOST_WORKERS, os.cpu_count() or 1), count(1)
    report = progress or (lambda share: None)
    runs = {lesson.path: partial(run_lesson, course, lesson) for course, lesson in lessons}
    ran = run_apart(runs, 1 if notebooks else cores, lambda: report(next(finished) / len(runs)))

    plans, gaps = [], dict[Path, partial[Markup]]()
    for course in editions:
        own = {lesson.path: ran[lesson.path] for lesson in course.lessons}
        plan = syllabus(course, [r.asked for r in own.values()], [r.later for r in own.values()])
        gaps |= {path: partial(filled, r.html, r.later, plan) for path, r in own.items() if r.later}
        plans.append(plan)
    html = {path: one.html for path, one in ran.items()} | run_apart(gaps, cores, lambda: None)

    pages = {KEEPER: keeper_page()}
    for course, plan in zip(editions, plans, strict=True):
        cells = [html[lesson.path] for lesson in course.lessons]
        for k, lesson in enumerate(course.lessons):
            pages[course.page_of(lesson)] = lesson_page(course, k, cells[k])
        pages[course.folder + INDEX] = index_page(plan, cells)
    replace_site(folder, pages)

    linked = {name for one in ran.values() for name in one.files}
    absent = sorted(name for name in linked if not os.path.lexists(folder / name))
    said = [say("site.written", index=folder / INDEX)]
    return [*said, say("site.not_copied", names=listing(absent))] if absent else said
