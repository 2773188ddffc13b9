"""Writes a page of answer boxes, as the site shows them."""

import ast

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
