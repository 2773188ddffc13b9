"""A widget whose module loads slowly still hears from Python."""

from playwright.sync_api import expect

from jupyter_lab import SLOW_START, running

OUT_OF_TIME = """() => { AbortSignal.timeout = () => {
    const clock = new AbortController();
    queueMicrotask(() => clock.abort());
    return clock.signal;
} }"""


def test_a_widget_that_missed_anywidgets_deadline_still_answers(browser, server):
    cells = [
        "import dtviz as dt",
        "dt.explore(dt.grow(dt.load('golf')), step=1) if _ih[3:] else None",
    ]
    with running(browser, server, cells) as notebook:
        notebook.page.evaluate(OUT_OF_TIME)
        notebook.run_cell(1)  # only this second run shows the widget
        said = notebook.page.locator('.dtviz-stage [data-panel="say"]')
        expect(said).to_contain_text("outlook")
        notebook.page.locator('.dtviz-stage .dt-node[data-node="2"]').click()
        expect(said).to_contain_text("They all agree")
        assert any(SLOW_START in error for error in notebook.page_errors)
        assert notebook.complaints() == []
