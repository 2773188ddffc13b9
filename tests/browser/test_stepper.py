"""Buttons, clicks, keys and zoom, in JupyterLab."""

from playwright.sync_api import expect

CELLS = [
    "import dtviz as dt\ndt.explore(dt.grow(dt.load('golf')))",
    "dt.explore(dt.grow(dt.load('watermelon-2.0a')))",
    "dt.explore(dt.grow(dt.load('credit-g'), method='cart'))",
    "menu = dt.load('restaurant')\ndt.grow(menu[['Price', 'WillWait']])",
    "dt.explain('gain', menu, 'WillWait', 'Price')",
]


def sentence(widget):
    return widget.locator('[data-panel="say"]')


def test_buttons_step_and_play_one_widget_only(notebook):
    golf, other, _ = notebook.widgets()
    untouched = other.inner_text()
    golf.locator(".noUi-handle").press("Home")
    golf.get_by_title("Forward one step").click()
    expect(sentence(golf)).to_contain_text("outlook has the largest gain")
    expect(golf.locator(".dt-node:visible")).to_have_count(4)
    golf.get_by_title("Back one step").click()
    expect(golf.locator(".dt-node:visible")).to_have_count(1)
    golf.get_by_title("Play").click()
    expect(golf.locator(".widget-readout")).to_have_text("step 3 of 3")
    expect(golf.locator('[data-panel="math"]')).to_contain_text("windy")
    expect(golf.get_by_title("Play")).to_be_visible()
    assert other.inner_text() == untouched


def test_a_node_opens_by_mouse_and_by_keyboard(notebook):
    golf = notebook.widgets()[0]
    golf.locator(".noUi-handle").press("End")
    golf.locator('.dt-node[data-node="2"]').click()
    expect(sentence(golf)).to_contain_text("outlook = overcast. They all agree")
    golf.locator('.dt-node[data-node="1"]').press("Enter")
    expect(sentence(golf)).to_contain_text("outlook = sunny")
    notebook.page.keyboard.press("Escape")
    expect(sentence(golf)).to_contain_text("outlook = rain")


def test_stepping_changes_no_height_and_text_stays_in_its_box(notebook):
    melon, heights = notebook.widgets()[1], set()
    for _ in range(8):
        heights.add(round(melon.bounding_box()["height"]))
        melon.locator(".noUi-handle").press("ArrowRight")
        expect(melon.locator(".dt-ahead")).to_have_count(0)
    assert len(heights) == 1
    overflows = """root => [...root.querySelectorAll(".dt-node")].flatMap(node => {
        const width = node.querySelector(".dt-box").getBBox().width;
        return [...node.querySelectorAll("text")].filter(text => text.getBBox().width > width);
    }).length"""
    assert melon.evaluate(overflows) == 0


def test_a_large_tree_zooms_and_unfolds(notebook):
    credit = notebook.widgets()[2]
    credit.locator('.dt-node[data-node="0"]').wait_for()
    svg = credit.locator(".dt-viewport > svg")
    natural = svg.bounding_box()["width"]
    credit.get_by_title("Fit").click()
    assert svg.bounding_box()["width"] <= credit.locator(".dt-viewport").bounding_box()["width"]
    assert svg.bounding_box()["width"] < natural
    credit.locator(".noUi-handle").press("End")
    expect(credit.locator(".dt-ahead")).to_have_count(0)
    while (top := credit.locator(".dt-node").first).get_attribute("data-node") != "0":
        above = top.get_attribute("data-node")
        top.click()
        expect(credit.locator(".dt-node").first).not_to_have_attribute("data-node", above)
    folded = credit.locator(".dt-node", has_text="below").first
    id = folded.get_attribute("data-node")
    folded.click()
    expect(credit.locator(".dt-node").nth(1)).to_have_attribute("data-node", id)


def test_dollar_signs_are_not_typeset(notebook):
    for output in notebook.page.locator(".jp-RenderedHTML .dtviz").all():
        expect(output).to_contain_text("$$$")
    assert notebook.page.locator(".jp-RenderedHTML .dtviz").count() == 2
    assert notebook.page.locator(".dtviz mjx-container").count() == 0
