"""What a stepper can show while the kernel is busy with something else."""

from contextlib import contextmanager

from playwright.sync_api import expect

from jupyter_lab import PANEL

CELLS = [
    """import dtviz as dt
from dtviz.widgets import explorer
tree = dt.grow(dt.load("golf"))
explorer.SECONDS_AHEAD = float("inf")
dt.explore(tree)""",
    "explorer.SECONDS_AHEAD = -1\ndt.explore(tree)",
    "dt.explore(dt.scenes.two_classes())",
]


@contextmanager
def busy(notebook, server):
    flag = server.folder / "busy"
    flag.touch()
    kernel = f"{PANEL}.sessionContext.session.kernel"
    nap = "import os, time\nwhile os.path.exists('busy'): time.sleep(0.05)"
    notebook.page.evaluate(f"code => {{ {kernel}.requestExecute({{code}}) }}", nap)
    try:
        yield
    finally:
        flag.unlink()


def test_a_frame_that_was_sent_ahead_is_the_one_that_the_kernel_draws(notebook, server):
    golf = notebook.widgets()[0]
    golf.locator(".noUi-handle").press("ArrowRight")
    golf.locator('.dt-node[data-node="2"]').click()
    expect(golf.locator('[data-panel="say"]')).to_contain_text("They all agree")
    with busy(notebook, server):
        golf.locator(".noUi-handle").press("End")
        expect(golf.locator('[data-panel="math"]')).to_contain_text("windy")
        expect(golf.locator(".dt-ahead, .dt-picked")).to_have_count(0)
        early = golf.locator(".dt-stage").inner_text()
    notebook.wait_until_idle()
    assert golf.locator(".dt-stage").inner_text() == early


def test_beyond_those_the_tree_steps_and_the_evidence_waits(notebook, server):
    golf = notebook.widgets()[1]
    with busy(notebook, server):
        golf.locator(".noUi-handle").press("ArrowRight")
        golf.locator(".noUi-handle").press("ArrowRight")
        expect(golf.locator(".dt-node:visible")).to_have_count(6)
        expect(golf.locator(".dt-ahead")).to_have_count(1)
    expect(golf.locator('[data-panel="math"]')).to_contain_text("humidity")


def test_a_plot_that_is_behind_its_slider_fades(notebook, server):
    curve = notebook.widgets()[2]
    with busy(notebook, server):
        curve.locator(".noUi-handle").press("End")
        expect(curve.locator('[data-panel="main"]')).to_have_css("opacity", "0.25")
    expect(curve.locator('[data-panel="main"]')).to_have_css("opacity", "1")
