"""The tree, the plane and the gain curve answer to each other, in JupyterLab."""

import pytest
from playwright.sync_api import expect

CELLS = [
    "import dtviz as dt\ndt.explore(dt.grow(dt.load('watermelon-3.0a')), step=3)",
    "dt.explore(dt.grow(dt.load('iris'), max_depth=2), step=1)",
]
LIT_ROWS = ".dt-points:not(.dt-dim) > *"


@pytest.fixture
def melons(notebook):
    """The first widget, with no node picked."""
    widget = notebook.widgets()[0]
    widget.locator(".dt-stage").press("Escape")
    expect(widget.locator(LIT_ROWS)).to_have_count(10)
    return widget


def region(widget, id):
    return widget.locator(f'.dt-region[data-node="{id}"]')


def assert_lit(widget, id, rows):
    """The ring runs around the node's region, and holds all the rows that are lit."""
    expect(widget.locator(LIT_ROWS)).to_have_count(rows)
    expect(widget.locator(".dt-dim > *")).to_have_count(17 - rows)
    expect(widget.locator(".dt-node.dt-picked")).to_have_attribute("data-node", str(id))
    ring = widget.locator(".dt-ring")
    expect(ring).to_have_attribute("d", region(widget, id).locator("path").first.get_attribute("d"))
    inside = """(ring, marks) => [...ring.ownerSVGElement.querySelectorAll(marks)].every(mark => {
        const {x, y, width, height} = mark.getBBox();
        return ring.isPointInFill(new DOMPoint(x + width / 2, y + height / 2));
    })"""
    ring.evaluate("ring => ring.getAnimations().forEach(glide => glide.finish())")
    assert ring.evaluate(inside, LIT_ROWS)


def test_a_click_on_a_node_or_a_region_lights_that_region_and_its_rows(melons):
    region(melons, 1).click()  # sugar ≤ 0.126
    assert_lit(melons, 1, rows=5)
    melons.locator('.dt-node[data-node="2"]').click()  # sugar > 0.126
    assert_lit(melons, 2, rows=12)
    expect(melons.locator('[data-panel="side"]')).to_contain_text("at t = 0.3815")
    region(melons, 3).click()  # and density ≤ 0.3815
    assert_lit(melons, 3, rows=2)
    melons.locator('.dt-node[data-node="3"]').press("Escape")
    expect(melons.locator(LIT_ROWS)).to_have_count(10)


def test_a_click_does_not_give_away_the_cuts_of_later_steps(melons):
    melons.locator('.dt-node[data-node="1"]').click()
    assert_lit(melons, 1, rows=5)
    expect(melons.locator(".dt-region")).to_have_count(9)
    expect(melons.locator(".dt-region:visible")).to_have_count(7)


def test_the_learner_picks_the_axes(notebook):
    iris = notebook.widgets()[1]
    menu = iris.locator("select").first
    name = menu.locator("option").first.inner_text()
    expect(iris.locator(".dt-plane svg")).not_to_contain_text(name)
    menu.select_option(label=name)
    expect(iris.locator(".dt-plane svg")).to_contain_text(name)
    expect(iris.locator(".dt-plane .dt-note")).to_contain_text("Regions are for")
