"""A focused control gets its own keys, and Jupyter the rest, in JupyterLab and in Notebook 7."""

import pytest
from playwright.sync_api import expect

from jupyter_lab import running

CELLS = [
    "import dtviz as dt\ndt.explore(dt.grow(dt.load('golf')))",
    "dt.explore(dt.scenes.bits_or_nats())",
    "dt.explore(dt.load('golf'))",
]


@pytest.fixture(scope="module", params=["lab", "notebook"])
def notebook(request, browser, server):
    with running(browser, server, CELLS, app=request.param) as opened:
        yield opened


def test_arrows_move_a_slider(notebook):
    golf = notebook.widgets()[0]
    for key, step in [("End", 3), ("ArrowLeft", 2), ("ArrowDown", 1), ("ArrowRight", 2)]:
        golf.locator(".noUi-handle").press(key)
        expect(golf.locator(".widget-readout")).to_have_text(f"step {step} of 3")


@pytest.mark.parametrize(
    "part",
    ['[title="Back one step"]', ".noUi-base", '.dt-node[data-node="1"]', '[data-panel="say"]'],
)
def test_arrows_step_after_a_click_anywhere(notebook, part):
    golf = notebook.widgets()[0]
    golf.locator(".noUi-handle").press("End")
    notebook.page.locator(".jp-InputPrompt").first.click()
    golf.locator(part).click()
    notebook.wait_until_idle()
    top = golf.bounding_box()["y"]
    for key, step in [*[("ArrowLeft", None)] * 3, ("ArrowRight", 1), ("ArrowRight", 2)]:
        notebook.page.keyboard.press(key)
        if step:
            expect(golf.locator(".widget-readout")).to_have_text(f"step {step} of 3")
    expect(golf.locator(".dt-node:visible")).to_have_count(6)
    assert golf.bounding_box()["y"] == top


def test_an_arrow_takes_over_from_play(notebook):
    golf = notebook.widgets()[0]
    golf.locator(".noUi-handle").press("Home")
    golf.get_by_title("Play").click()
    notebook.page.keyboard.press("ArrowLeft")
    expect(golf.get_by_title("Play")).to_be_visible()
    expect(golf.locator(".widget-readout")).not_to_have_text("step 3 of 3")


def test_arrows_move_through_a_menu(notebook):
    methods = notebook.widgets()[2].locator("select", has_text="C4.5")
    methods.select_option(label="ID3")
    notebook.wait_until_idle()
    methods.press("ArrowDown")
    expect(methods.locator("option:checked")).to_have_text("C4.5")


def test_enter_presses_a_button(notebook):
    units = notebook.widgets()[1]
    units.locator(".widget-toggle-button").last.press("Enter")
    expect(units.locator('[data-panel="say"]')).to_contain_text("hartley")


def test_enter_opens_a_node_and_escape_lets_go(notebook):
    golf = notebook.widgets()[0]
    golf.locator(".noUi-handle").press("End")
    golf.locator('.dt-node[data-node="1"]').press("Enter")
    expect(golf.locator('[data-panel="say"]')).to_contain_text("outlook = sunny")
    notebook.page.keyboard.press("Escape")
    expect(golf.locator('[data-panel="say"]')).to_contain_text("outlook = rain")


def test_up_and_down_walk_the_tree(notebook):
    golf = notebook.widgets()[0]
    golf.get_by_role("slider", name="Step").press("End")
    expect(golf.get_by_role("treeitem")).to_have_count(8)
    golf.get_by_role("treeitem").first.focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowUp"):
        notebook.page.keyboard.press(key)
    expect(golf.get_by_role("treeitem", name="outlook = sunny")).to_be_focused()


def test_shift_enter_on_a_slider_runs_its_cell_again(notebook):
    golf = notebook.widgets()[0]
    golf.locator(".noUi-handle").click()
    notebook.page.keyboard.press("Home")
    notebook.page.keyboard.press("Shift+Enter")
    expect(notebook.page.locator(".jp-InputPrompt").first).to_have_text("[4]:")
    golf.locator(".noUi-handle").press("End")
    expect(golf.locator(".dt-node:visible")).to_have_count(8)
