"""Writes a page of answer boxes, as the site shows them."""

import ast

from playwright.sync_api import expect

import dtviz as dt
from dtviz.classroom.site import pages
from dtviz.classroom.site.cells import Showing
from dtviz.classroom.site.course import courses
from dtviz.text import speaking
from dtviz.views.web.markup import tag
from dtviz.views.web.page import document


def page_with(folder, *cells, language="en"):
    """A page of the site with these code cells, run in this process."""
    (course,) = courses([], language, None)
    showing, file, names, body = Showing(course, course.lessons[0]), folder / "boxes.html", {}, []
    with speaking(language):
        for cell in cells:
            *statements, last = map(ast.unparse, ast.parse(f"import dtviz as dt\n{cell}").body)
            exec("\n".join(statements), names)
            body.append(showing.cell(cell, [showing.value(eval(last, names))]))
        html = document("Boxes", tag("main", body), pages._STYLES, pages._SCRIPTS)
    file.write_text(html, encoding="utf-8")
    return file


def press(box, name):
    box.get_by_role("button", name=name).click()


def give(box, part, answer):
    """Answer the part on show, which must be this one."""
    step = box.locator(".dt-step:visible")
    expect(step.locator("> :first-child")).to_have_text(part.ask)
    if part.options:
        step.locator(".dt-option").nth(part.options.index(answer)).click()
    else:
        step.locator("input").fill(f"{answer:.3f}")
        step.locator("input").press("Enter")


def solve(box, parts):
    """Answer rightly, taking the last of any tied choices, and go on after each but the last."""
    for k, part in enumerate(parts):
        if k:
            box.page.keyboard.press("Enter")
        give(box, part, part.key.accepted[-1])
        expect(box.locator(".dt-verdict")).to_have_class("dt-verdict dt-correct")
        part.check(part.key.accepted[-1])


def with_a_tie(topic):
    """A whole problem that goes two ways."""
    tasks = (dt.exercise(topic, seed) for seed in range(100))
    return next(task for task in tasks if any(step.when for step in task.steps))
