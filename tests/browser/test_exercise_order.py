"""A student runs a whole lesson, and only then goes back to its exercises."""

import nbformat
from playwright.sync_api import expect

from builder import SOURCES, lessons
from jupyter_lab import PANEL, opened


def answer(notebook, place, cell, value):
    """Put a value in place of a cell's None and run the cell; return its verdict."""
    notebook.page.evaluate(
        f"""([place, code]) => {{
            const book = {PANEL}.content;
            book.deselectAll();
            book.activeCellIndex = place;
            book.activeCell.model.sharedModel.setSource(code);
        }}""",
        [place, cell.source.replace("None", value, 1)],
    )
    notebook.command("notebook:run-cell")
    return notebook.page.locator(".jp-Notebook .jp-Cell").nth(place).locator(".dt-verdict")


def test_after_run_all_each_answer_is_marked_against_its_own_problem(browser, server):
    lesson = lessons.for_students(lessons.edition(SOURCES / "01-entropy.py", "en"))
    nbformat.write(lesson, server.folder / "fresh.ipynb")
    first, second = (pair for pair in enumerate(lesson.cells) if ".check(None)" in pair[1].source)
    with opened(browser, server, "fresh.ipynb") as notebook:
        notebook.run_all()
        expect(answer(notebook, *first, "1.432")).to_contain_text("Correct.Entropy · seed 1")
        other = answer(notebook, *second, "1.432")
        expect(other).to_have_class("dt-verdict dt-wrong")
        expect(other).to_contain_text("Entropy · seed 4")
        assert notebook.complaints() == []
