"""`dt.guess` hides its answer until a guess is made, and nothing moves when it shows."""

import pytest
from playwright.sync_api import expect

from accessibility import serious_faults
from boxes import page_with
from jupyter_lab import opened, running
from offline import offline_page

OWN = 'options={"sky": "A long reason. " * 20, "outlook": "It gains most."}, answer="outlook"'
SHOWN = {
    "dt.explore(dt.grow(dt.load('golf')))": ".dt-node",
    "dt.draw(dt.grow(dt.load('golf')))": ".dt-node",
    "dt.load('golf').head(3)": "td",
    "0.247": "pre",
}
CELLS = [f"import dtviz as dt\ndt.guess('Which <b>wins</b>?', {shown}, {OWN})" for shown in SHOWN]


def guess_at_each(page):
    covers = page.locator(".dt-guessing").all()
    for cover, inside, key in zip(
        covers, SHOWN.values(), ["sky", "outlook", "Skip", "hands"], strict=True
    ):
        answer = cover.locator(f".dt-covered {inside}").first
        answer.wait_for(state="attached")
        expect(answer).to_be_hidden()
        expect(cover.locator(".dt-ask")).to_contain_text("Which <b>wins</b>?")
        assert "gains most" not in cover.inner_text()
        cover.scroll_into_view_if_needed()
        heights = [part.bounding_box()["height"] for part in cover.locator("> *").all()]
        cover.get_by_role("button", name=key).press("Enter")
        if key == "hands":
            cover.get_by_label("Hands for sky").fill("11")
            cover.get_by_role("button", name="sky").click()
            expect(answer).to_be_hidden()
            cover.get_by_role("button", name="Reveal").click()
            expect(cover.get_by_label("Hands for sky")).to_have_value("12")
        expect(answer).to_be_visible()
        said = cover.locator(".dt-guess [role=status]")
        expect(said).to_contain_text("A long reason" if key == "sky" else "It gains most")
        after = [part.bounding_box()["height"] for part in cover.locator("> *").all()]
        assert after == pytest.approx(heights, abs=1)


def test_in_a_notebook_and_in_its_saved_copy(browser, server):
    with running(browser, server, CELLS, uncover=False) as notebook:
        guess_at_each(notebook.page)
        notebook.widgets()[0].locator(".noUi-handle").press("End")
        expect(notebook.widgets()[0].locator(".widget-readout")).to_contain_text("3 of 3")
        assert notebook.complaints() == []
        path = notebook.save()
    assert not list(server.folder.glob("dtviz-record*"))
    with opened(browser, server, path) as notebook:
        stills = notebook.page.locator(".dt-text")
        expect(stills).to_have_count(len(SHOWN))
        for still, inside in zip(stills.all(), SHOWN.values(), strict=True):
            expect(still.locator(inside).first).to_be_hidden()
            still.get_by_text("Show the answer").click()
            expect(still.locator(inside).first).to_be_visible()


def test_on_the_site(browser, tmp_path):
    with offline_page(browser, page_with(tmp_path, *CELLS), uncover=False) as page:
        assert serious_faults(page, ".dt-guess") == []
        guess_at_each(page)
        assert serious_faults(page, ".dt-guess") == []
