"""The committed notebooks against their sources. nbval and tests/browser run the notebooks."""

import re

import nbformat
import pytest

from builder import MOST_BYTES, NOTEBOOKS, checks, lessons
from builder.stills import DTVIZ_ROOT, WIDGET
from dtviz.text import LANGUAGES

each_lesson = pytest.mark.parametrize("source", lessons.sources(), ids=lambda path: path.stem)
each_language = pytest.mark.parametrize("language", LANGUAGES)


def saved(source, language):
    return nbformat.read(lessons.notebook_path(source, language), 4)


def shows_widget(cell):
    return "widget" in cell.metadata.get("tags", [])


def test_every_notebook_has_a_source_and_every_source_both_notebooks():
    expected = {lessons.notebook_path(s, code) for s in lessons.sources() for code in LANGUAGES}
    assert expected
    assert {*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("zh/*.ipynb")} == expected


@each_language
@each_lesson
def test_a_notebook_is_in_step_with_its_source(source, language):
    fresh = lessons.for_students(lessons.edition(source, language))
    assert [(cell.id, cell.cell_type, cell.source) for cell in saved(source, language).cells] == [
        (cell.id, cell.cell_type, cell.source) for cell in fresh.cells
    ], f"run: python notebooks/source/build.py {source.name[:2]}"


@each_lesson
def test_both_editions_have_the_same_cells(source):
    english, chinese = (
        [
            (cell.cell_type, shows_widget(cell), bool(cell.get("outputs")))
            for cell in saved(source, language).cells
        ]
        for language in LANGUAGES
    )
    assert english == chinese


@each_language
@each_lesson
def test_a_notebook_is_small_and_shows_everything_without_a_kernel(source, language):
    notebook = saved(source, language)
    assert lessons.notebook_path(source, language).stat().st_size <= MOST_BYTES
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        bundles = [output.get("data", {}) for output in cell.get("outputs", [])]
        assert cell.get("execution_count") is None
        assert not any(WIDGET in b or DTVIZ_ROOT.search(b.get("text/html", "")) for b in bundles)
        assert not shows_widget(cell) or any({"image/png", "text/html"} & {*b} for b in bundles)


@each_language
@each_lesson
def test_links_between_lessons_lead_somewhere(source, language):
    prose = "\n".join(cell.source for cell in saved(source, language).cells)
    folder = lessons.notebook_path(source, language).parent
    links = re.findall(r"\]\(([^):]+\.ipynb)(?:#[^)]*)?\)", prose)
    assert links
    assert [link for link in links if not (folder / link).exists()] == []


@each_language
@each_lesson
def test_the_claims_hold_and_the_numbers_have_a_source(source, language):
    notebook = lessons.edition(source, language)
    checks.run(notebook)
    checks.check_numbers(notebook)
    live = [
        any(WIDGET in output.get("data", {}) for output in cell.get("outputs", []))
        for cell in lessons.for_students(notebook).cells
    ]
    assert live == [shows_widget(cell) for cell in saved(source, language).cells]
