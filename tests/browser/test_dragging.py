"""What a slider moves can be dragged where it is drawn, with a mouse or a finger."""

import pytest
from playwright.sync_api import expect

import dtviz as dt
from jupyter_lab import PANEL
from offline import offline_page
from test_busy_kernel import busy

SCENES = ["two_classes", "sliding_threshold", "cost_lines", "one_leaf", "turning_line"]
CELLS = [f"import dtviz as dt\ndt.explore(dt.scenes.{name}())" for name in SCENES]


def stop(widget, control, k):
    """Where on the screen a control's k-th value is drawn."""
    grip = widget.locator(f'.dt-grip[data-control="{control}"]').first
    return grip.evaluate(
        """(grip, k) => {
            grip.ownerSVGElement.scrollIntoView({block: "nearest"});
            const {x, y, width, height} = grip.getBBox();
            const at = (list, middle) => +(list?.split(" ").at(k) ?? middle);
            const across = at(grip.dataset.x, x + width / 2);
            const down = at(grip.dataset.y, y + height / 2);
            const point = new DOMPoint(across, down).matrixTransform(grip.getScreenCTM());
            return [point.x, point.y];
        }""",
        k,
    )


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=6)
    page.mouse.up()


def middle(shape):
    box = shape.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize(
    ("scene", "control", "start", "end", "shown"),
    [
        ("two_classes", "p", 16, 5, "0.25"),
        ("sliding_threshold", "k", 8, 3, "0.3815"),
        ("cost_lines", "alpha", 3, 0, "0"),
        ("one_leaf", "k", 10, 35, "7.9"),
    ],
)
def test_the_slider_follows_and_the_mark_ends_under_the_pointer(
    notebook, scene, control, start, end, shown
):
    widget = notebook.widgets()[SCENES.index(scene)]
    goal = stop(widget, control, end)
    drag(notebook.page, stop(widget, control, start), goal)
    expect(widget.locator(".widget-readout")).to_have_text(shown)
    expect(widget.get_by_role("slider")).to_have_attribute("aria-valuetext", shown)
    settle(notebook, widget)
    goal, axis = stop(widget, control, end), int(scene == "one_leaf")
    mark = widget.locator("svg:has(> .dt-grip)").first.locator("> circle").last
    assert middle(mark)[axis] == pytest.approx(goal[axis], abs=1)


def settle(notebook, widget):
    expect(widget.locator(".dt-ahead")).to_have_count(0)
    notebook.wait_until_idle()
    notebook.page.evaluate("document.getAnimations().forEach(move => move.cancel())")


def test_the_oblique_line_slides_and_turns(notebook):
    widget = notebook.widgets()[-1]
    angle, offset = widget.locator(".widget-readout").all()
    drag(notebook.page, stop(widget, "offset", 21), stop(widget, "offset", 35))
    expect(offset).to_contain_text("0.1")
    expect(widget.locator('[data-panel="say"]')).to_contain_text("0.35")
    settle(notebook, widget)
    goal = stop(widget, "angle", 10)
    drag(notebook.page, middle(widget.locator(".dt-line circle")), goal)
    expect(angle).to_have_text("60°")
    settle(notebook, widget)
    assert middle(widget.locator(".dt-line circle")) == pytest.approx(
        stop(widget, "angle", 10), abs=1
    )


def test_a_drag_off_the_plot_stops_at_the_end_and_lets_go(notebook):
    widget = notebook.widgets()[0]
    drag(notebook.page, stop(widget, "p", 10), (1, 1))
    expect(widget.locator(".widget-readout")).to_have_text("0.00")
    notebook.page.mouse.move(*stop(widget, "p", 10))
    notebook.page.keyboard.press("ArrowRight")
    expect(widget.locator(".widget-readout")).to_have_text("0.05")


def test_a_fast_drag_builds_no_backlog(notebook, server):
    widget, page = notebook.widgets()[0], notebook.page
    settle(notebook, widget)
    page.evaluate(
        f"""() => {{ window.sent = 0; {PANEL}.sessionContext.session.kernel.anyMessage.connect(
            (_, {{msg, direction}}) => sent += direction === "send"
                && "index" in (msg.content.data?.state ?? {{}})) }}"""
    )
    with busy(notebook, server):
        for start, end in [(0, 20), (20, 0), (0, 10)]:
            drag(page, stop(widget, "p", start), stop(widget, "p", end))
    settle(notebook, widget)
    expect(widget.locator('[data-panel="say"]')).to_contain_text("equally likely")
    expect(widget.locator(".widget-readout")).to_have_text("0.50")
    assert 1 <= page.evaluate("sent") <= 3


def test_a_finger_drags_in_a_saved_page_on_a_phone(browser, tmp_path):
    file = dt.explore(dt.scenes.one_leaf()).save(tmp_path / "leaf.html")
    with offline_page(browser, file, size=(390, 500)) as page:
        screen = page.context.new_cdp_session(page)
        screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
        (x, start), (_, end) = stop(page, "k", 10), stop(page, "k", 35)
        for k in range(7):
            finger = [{"x": x, "y": start + (end - start) * k / 6}]
            kind = "touchMove" if k else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": finger})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        expect(page.locator("output")).to_have_text("7.9")
