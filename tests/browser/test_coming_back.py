"""A lesson that is saved and opened again, and widgets that lose their kernel."""

import nbformat
import pytest
from playwright.sync_api import expect

from builder import NOTEBOOKS
from jupyter_lab import PANEL, opened, running, serving

LESSON = "02-conditional-entropy.ipynb"
WIDGETS = [
    "import dtviz as dt\ngolf = dt.load('golf')\ndt.explore(dt.grow(golf))",
    "dt.explore(golf)",
    "dt.build(golf)",
]
WITH_A_BAR = """from dtviz.api import progress
progress.QUIET_SECONDS = 0
dt.grow(golf).n_leaves"""


def run_half(notebook, path):
    cells = nbformat.read(path, 4).cells
    code = [index for index, cell in enumerate(cells) if cell.cell_type == "code"]
    for index in code[: len(code) // 2]:
        notebook.run_cell(index)


def drawn(notebook):
    """How many formulas and drawings the outputs hold."""
    outputs = notebook.page.locator(".jp-OutputArea-output")
    return [outputs.locator(name).count() for name in ("math", "svg", "img")]


@pytest.mark.parametrize("folder", [None, NOTEBOOKS], ids=["dtviz lab", "jupyter lab"])
def test_a_half_run_lesson_keeps_its_formulas_and_pictures(browser, folder):
    with serving(folder) as server:
        with opened(browser, server, LESSON) as notebook:
            run_half(notebook, server.folder / LESSON)
            for widget in notebook.widgets():
                widget.locator(".dt-stage").wait_for(state="attached")  # a guess may cover it
            before = drawn(notebook)
            notebook.save()
        with opened(browser, server, LESSON) as notebook:
            notebook.page.locator(".jp-OutputArea-output img").last.wait_for(state="attached")
            assert all(before) and drawn(notebook) == before


def test_a_saved_widget_shows_its_still_and_running_brings_it_back(browser, server):
    with running(browser, server, [*WIDGETS, WITH_A_BAR]) as notebook:
        expect(notebook.page.get_by_text("saved picture")).to_have_count(0)
        path = notebook.save()
    assert "widget-view" not in (server.folder / path).read_text(encoding="utf-8")
    with opened(browser, server, path) as notebook:
        stills = notebook.page.locator(".jp-RenderedHTML .dtviz", has_text="Run ▸ Run All Cells")
        expect(stills).to_have_count(3)
        for still in stills.all():
            expect(still.locator(".dt-node").first).to_be_visible()
        notebook.run_all()
        expect(stills).to_have_count(0)


@pytest.mark.parametrize(
    "end",
    [
        "restartKernel()",
        "shutdown()",
        "session.kernel.requestExecute({code: 'import os; os._exit(1)'})",
    ],
    ids=["restart", "shutdown", "crash"],
)
def test_a_widget_without_its_kernel_is_asleep(browser, server, end):
    with running(browser, server, WIDGETS) as notebook:
        notices = notebook.page.locator(".dt-asleep:visible", has_text="is asleep")
        expect(notices).to_have_count(0)
        notebook.page.evaluate(f"async () => {{ await {PANEL}.sessionContext.{end} }}")
        expect(notices).to_have_count(3)
        for widget in notebook.widgets():
            expect(widget.locator(".dt-node").first).to_be_visible()
            expect(widget.locator(":is(.noUi-handle, select, input):visible")).to_have_count(0)
        if end == "restartKernel()":
            notebook.wait_until_idle()
            expect(notices).to_have_count(3)
            notebook.run_all()
            expect(notices).to_have_count(0)


def test_a_fresh_lesson_looks_unrun_and_its_advice_works(browser, server):
    with opened(browser, server, "00-start.ipynb") as notebook:
        expect(notebook.page.locator("li", has_text="will not move")).to_contain_text("Run All")
        prompts = notebook.page.locator(".jp-CodeCell .jp-InputPrompt")
        assert set(prompts.all_text_contents()) == {"[ ]:"}
        notebook.run_all()
        notebook.widgets()[1].locator(".noUi-handle").press("End")
        expect(notebook.widgets()[1].locator('[data-panel="say"]')).to_contain_text("no")
        assert notebook.complaints() == []
