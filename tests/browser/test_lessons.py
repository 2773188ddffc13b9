"""Every lesson, run in JupyterLab, with every slider moved."""

import nbformat
import pytest

from builder import NOTEBOOKS
from dtviz.classroom.lab import EDITIONS, LESSON
from jupyter_lab import opened

LESSONS = [
    path.relative_to(NOTEBOOKS).as_posix()
    for edition in EDITIONS.values()
    for path in sorted(NOTEBOOKS.glob(edition + LESSON))
]


def turn_to_growing(notebook):
    """A playground opens on the finished tree; its slider is on the second page."""
    for playground in notebook.page.locator(".dt-playground").all():
        playground.locator(".widget-toggle-button").nth(1).click()
        playground.locator(".dtviz-widget .dt-stage svg").first.wait_for()
        playground.locator(".noUi-handle").first.wait_for()


def move_one_notch(notebook, widget, handle):
    """Press an arrow key on a slider, and wait for the picture to change."""
    stage = widget.locator(".dtviz-stage")
    notebook.wait_until_idle()
    before = stage.inner_html()
    now, most = (float(handle.get_attribute(f"aria-value{end}")) for end in ("now", "max"))
    handle.press("ArrowRight" if now < most else "ArrowLeft")
    notebook.page.wait_for_function(
        "([stage, before]) => stage.innerHTML !== before",
        arg=[stage.element_handle(), before],
        timeout=60_000,
    )


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_slider_changes_its_picture(browser, server, lesson):
    cells = nbformat.read(NOTEBOOKS / lesson, 4).cells
    with opened(browser, server, lesson) as notebook:
        notebook.run_all()
        assert notebook.complaints() == []
        tagged = sum("widget" in cell.metadata.get("tags", []) for cell in cells)
        assert notebook.page.locator(".dtviz-widget, .dt-play, .dt-guess").count() >= tagged
        turn_to_growing(notebook)
        innermost = [w for w in notebook.widgets() if not w.locator(".dtviz-widget").count()]
        sliders = [(w, handle) for w in innermost for handle in w.locator(".noUi-handle").all()]
        assert sliders
        for widget, handle in sliders:
            move_one_notch(notebook, widget, handle)
        assert notebook.complaints() == []
