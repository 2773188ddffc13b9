"""`dt.sketch` under a real mouse, finger and keyboard."""

import re

from playwright.sync_api import expect

CELLS = [
    """import dtviz as dt
drawn, heard = dt.sketch("blank"), []
drawn.pen.on_msg(lambda pen, message, _: heard.append(message["act"]))
drawn""",
    """dt.sketch(dt.load("golf"), goal=lambda s: s.tree.steps[0].column == "humidity")""",
    """dt.widgets.sketch.widget.SLOW = 0
dt.sketch("xor", method="forest", max_depth=2)""",
]
KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"


def blank(notebook):
    """The empty plane in view; its sentence; and where a share of its width and height lies."""
    widget = notebook.widgets()[0]
    say = widget.locator('[data-panel="say"]')
    widget.get_by_role("button", name="A", exact=True).click()
    widget.get_by_role("button", name="Reset").click()
    expect(say).to_contain_text("no tree")
    notebook.wait_until_idle()
    widget.evaluate("widget => widget.scrollIntoView({block: 'center'})")
    box = widget.locator(".dt-pad > svg").bounding_box()
    return widget, say, lambda x, y: (box["x"] + x * box["width"], box["y"] + y * box["height"])


def in_kernel(notebook, code, value="None"):
    request = {"code": code, "silent": True, "user_expressions": {"value": value}}
    reply = notebook.page.evaluate(f"r => {KERNEL}.requestExecute(r).done", request)
    return reply["content"]["user_expressions"]["value"]["data"]["text/plain"]


def test_a_mouse_adds_recolours_drags_and_erases(notebook):
    (widget, say, at), mouse = blank(notebook), notebook.page.mouse
    height = widget.bounding_box()["height"]
    mouse.click(*at(0.3, 0.5))
    mouse.click(*at(0.7, 0.5))
    mouse.click(*at(0.7, 0.5))
    expect(say).to_contain_text("class = B. The tree has 2 leaves")
    mouse.down()
    mouse.move(*at(0.7, 0.002), steps=5)
    expect(say).to_contain_text("y = 10,")  # before it is let go
    mouse.move(*at(1.5, 0.95), steps=5)
    mouse.up()
    expect(say).to_contain_text("x = 10, y = 0,")
    widget.get_by_role("button", name="Undo").click()
    widget.get_by_role("button", name="Erase").click()
    mouse.click(*at(0.7, 0.5))
    expect(say).to_contain_text("a single leaf")
    assert widget.bounding_box()["height"] == height <= 599  # a notebook's, at 1280 × 720


def test_a_drag_builds_no_backlog_while_python_is_busy(notebook, server):
    (_, say, at), page = blank(notebook), notebook.page
    wait = "import os, time\nheard.clear()\nwhile not os.path.exists('dragged'): time.sleep(0.05)"
    page.evaluate(f"code => {{ {KERNEL}.requestExecute({{code, silent: true}}) }}", wait)
    try:
        page.mouse.move(*at(0.3, 0.5))
        page.mouse.down()
        page.mouse.move(*at(1.2, 0.95), steps=30)
        page.mouse.up()
    finally:
        (server.folder / "dragged").touch()
    expect(say).to_contain_text("x = 10, y = 0,")
    assert in_kernel(notebook, "", "heard") == "['press', 'drag']"


def test_a_finger_drags_and_the_keys_take_over(notebook):
    (_, say, at), page = blank(notebook), notebook.page
    screen = page.context.new_cdp_session(page)

    def touch(kind, *places):
        fingers = [{"x": x, "y": y} for x, y in places]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})

    touch("Start", at(0.5, 0.5))
    expect(say).to_contain_text("a single leaf")
    for place in (at(0.4, 0.7), at(0.05, 0.97)):
        touch("Move", place)
    touch("End")
    expect(say).to_contain_text("x = 0, y = 0,")
    for key in ("ArrowUp", "Shift+ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(say).to_contain_text("x = 1, y = 0.1, class = B")
    page.keyboard.press("Delete")
    expect(say).to_contain_text("no tree")
    page.keyboard.press("z")
    expect(say).to_contain_text("a single leaf")
    assert page.locator(".jp-Notebook .jp-Cell").count() == len(CELLS)


def test_a_row_that_is_pointed_at_lights_its_way_down_the_tree(notebook):
    widget = notebook.widgets()[1]
    widget.locator('tr[data-row="0"]').hover()
    expect(widget.locator("tr.dt-pointed")).to_have_count(1)
    expect(widget.locator(".dt-node.dt-pointed")).to_have_count(3)


def test_a_forest_catches_up_when_a_drag_pauses(notebook):
    widget, mouse = notebook.widgets()[2], notebook.page.mouse
    say, shading = widget.locator('[data-panel="say"]'), widget.locator("image")
    before = shading.get_attribute("href")
    widget.locator('.dt-points > [data-row="0"]').hover(force=True)
    expect(widget.locator(".dt-points > .dt-pointed")).to_have_count(1)
    expect(widget.locator(".dt-node.dt-pointed").first).to_be_visible()
    box = widget.locator(".dt-pad > svg").bounding_box()
    mouse.down()
    mouse.move(box["x"] + box["width"] + 30, box["y"] + box["height"] / 2, steps=5)
    expect(say).to_contain_text(re.compile("x = 10,.*out of bag"))  # before it is let go
    mouse.up()
    assert shading.get_attribute("href") != before


def test_a_click_on_a_cell_changes_the_root(notebook):
    widget = notebook.widgets()[1]
    say, root = widget.locator('[data-panel="say"]'), widget.locator(".dt-node").first
    expect(root).to_contain_text("outlook?")
    widget.locator('[data-cell="2,4"]').click()
    expect(root).to_contain_text("humidity?")
    expect(say).to_contain_text("You have met the challenge")
    root.click()
    expect(say).to_contain_text(re.compile("14 rows.*humidity"))


def test_labels_stay_legible_on_a_phone(notebook):
    page, window = notebook.page, notebook.page.viewport_size
    smallest = """texts => Math.min(...texts.map(text => {
        const {a, b} = text.getScreenCTM();
        return Math.hypot(a, b) * parseFloat(getComputedStyle(text).fontSize);
    }))"""
    for width in (430, 390, 360):
        page.set_viewport_size({"width": width, "height": 800})
        page.wait_for_function(f"document.querySelector('.dt-sketch').offsetWidth < {width - 20}")
        assert notebook.widgets()[2].locator("svg text").evaluate_all(smallest) >= 11.95
    page.set_viewport_size(window)
