"""What other browsers and editors do to the styles, imitated in Chromium."""

import pytest
from playwright.sync_api import expect

import dtviz as dt

CELLS = ["import dtviz as dt\ndt.explore(dt.load('golf'))"]


@pytest.mark.parametrize("spelling", ["scroll-initial-target", "unknown-as-in-firefox"])
def test_a_wide_tree_opens_at_its_root_and_still_scrolls(browser, spelling):
    html = dt.draw(dt.grow(dt.load("watermelon-2.0a")))._repr_html_()
    with browser.new_page(viewport={"width": 300, "height": 700}) as page:
        page.set_content(html.replace("scroll-initial-target", spelling))
        root, box = page.locator('.dt-node[data-node="0"]'), page.locator(".dt-viewport")
        expect(root).to_be_in_viewport(ratio=1)
        expect(box).to_have_css("scroll-snap-type", "none")
        expect(root).to_be_in_viewport(ratio=1)
        box.evaluate("box => box.scrollTo(0, 0)")
        expect(root).not_to_be_in_viewport()


def test_vs_codes_white_gives_way_to_its_dark_theme(notebook):
    white = ".cell-output-ipywidget-background { background: white !important }"
    notebook.page.add_style_tag(content=white)
    notebook.page.evaluate("document.body.classList.add('vscode-dark')")
    output = notebook.page.locator(".jp-OutputArea-output")
    output.evaluate("output => output.classList.add('cell-output-ipywidget-background')")
    expect(output).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(output.locator("select").first).to_have_css("background-color", "rgb(17, 17, 17)")
