"""Works an answer box as a student does, and writes a page of them."""

from dtviz.classroom.site import pages
from dtviz.classroom.site.cells import Run
from dtviz.text import speaking
from dtviz.views.web.markup import tag
from dtviz.views.web.page import document


def page_with(folder, *cells, language="en"):
    """A page of the site with these code cells."""
    run, file = Run(), folder / "boxes.html"
    with speaking(language):
        body = [run.cell(f"import dtviz as dt\n{cell}") for cell in cells]
        html = document("Boxes", tag("main", body), pages._STYLES, pages._SCRIPTS)
    file.write_text(html, encoding="utf-8")
    return file
