"""`dt.explore(x).save(...)`: one page that steps, presents and prints with no Python."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import dtviz as dt
from offline import offline_page


@pytest.fixture
def golf(tmp_path):
    return dt.explore(dt.grow(dt.load("golf"))).save(tmp_path / "tree.html")


def test_arrow_keys_and_a_clicker_step_and_nodes_open(browser, golf):
    with offline_page(browser, golf) as page:
        nodes, say = page.locator(".dt-node:visible"), page.locator('[data-panel="say"]')
        for key, count in [("ArrowRight", 4), ("PageDown", 6), ("PageUp", 4), ("End", 8)]:
            page.keyboard.press(key)
            expect(nodes).to_have_count(count)
        page.locator('.dt-node[data-node="2"]').click()
        expect(say).to_contain_text("outlook = overcast. They all agree")
        page.locator("input[type=range]").press("ArrowLeft")
        expect(page.locator("output")).to_have_text("step 2 of 3")


def test_an_arrow_after_a_click_takes_one_step(browser, golf):
    with offline_page(browser, golf) as page:
        page.get_by_title("Forward one step").click()
        page.keyboard.press("ArrowRight")
        expect(page.locator("output")).to_have_text("step 2 of 3")
        page.locator('.dt-node[data-node="2"]').click()
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("ArrowLeft")
        expect(page.locator("output")).to_have_text("step 0 of 3")


def test_a_node_that_is_not_yet_split_says_so(browser, golf):
    with offline_page(browser, golf) as page:
        root, say = page.locator('.dt-node[data-node="0"]'), page.locator('[data-panel="say"]')
        root.click()
        expect(say).to_contain_text("a later step will do. The root holds all 14 rows.")
        page.keyboard.press("End")
        expect(page.locator("output")).to_have_text("step 3 of 3")
        root.click()
        expect(say).to_contain_text("The root holds all 14 rows.")
        expect(say).not_to_contain_text("not split yet")


@pytest.mark.parametrize("screen", [(1280, 720), (1920, 1080)])
def test_full_screen_fills_a_projector(browser, golf, screen):
    with offline_page(browser, golf, screen) as page:
        page.get_by_text("Full screen", exact=True).click()
        expect(page.locator("header")).to_be_hidden()
        page.keyboard.press(" ")
        expect(page.locator(".dt-node:visible")).to_have_count(4)
        box = page.locator(".dt-recording").evaluate("e => e.getBoundingClientRect().toJSON()")
        assert 0.9 * screen[1] < box["bottom"] <= screen[1]
        assert 0.9 * screen[0] < box["right"] <= screen[0]


PROJECTED = """async () => {
    await new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)));
    document.getAnimations().forEach(move => move.finish());
    const place = (selector) => document.querySelector(selector).getBoundingClientRect();
    const box = place(".dt-viewport");
    const inSight = (at) => at.left >= box.left - 1 && at.right <= box.right + 1
        && at.top >= box.top - 1 && at.bottom <= box.bottom + 1;
    const svg = document.querySelector(".dt-viewport > svg");
    const trail = document.querySelector(".dt-trail");
    return {
        figure: JSON.stringify(place(".dt-recording")),
        text: 12 * svg.getBoundingClientRect().width / svg.viewBox.baseVal.width,
        current: inSight(place('.dt-node[data-state~="current"]')),
        root: inSight(place(trail.hidden ? '.dt-node[data-node="0"]' : ".dt-trail > svg")),
    };
}"""


def noise(rows, values):
    """A table with nothing to learn, and so a large tree."""
    random = np.random.default_rng(0)
    columns = {name: random.choice(values, rows) for name in ("first", "second", "third", "fourth")}
    return pd.DataFrame(columns | {"class": random.choice(["yes", "no"], rows)})


@pytest.mark.parametrize(
    ("table", "method"),
    [
        (noise(30, range(100)).iloc[:, 2:], "cart"),
        (noise(40, ["low", "middle", "high"]), "id3"),
        (noise(60, list("abcde")), "id3"),
    ],
    ids=["deep", "wide", "folded"],
)
def test_a_projected_tree_keeps_one_size_and_its_bearings(browser, tmp_path, table, method):
    tree = dt.grow(table, method=method)
    with offline_page(browser, dt.explore(tree).save(tmp_path / "t.html"), (1920, 1080)) as page:
        page.keyboard.press("f")
        expect(page.locator("header")).to_be_hidden()
        seen = []
        for _ in tree.steps:
            page.keyboard.press("PageDown")
            seen.append(page.evaluate(PROJECTED))
    assert len({step["figure"] for step in seen}) == 1
    assert all(step["current"] and step["text"] > 17.9 for step in seen)
    assert all(step["root"] for step in seen)


SQUEEZED = """viewport => {
    document.getAnimations().forEach(move => move.finish());
    const room = viewport.getBoundingClientRect();
    const all = (kind) => [...viewport.querySelectorAll(`${kind}:not([data-state~="hidden"])`)];
    const boxes = new Map(all(".dt-node").map(g => [g.dataset.node, g.getBoundingClientRect()]));
    const places = [...boxes.values()];
    const meet = (a, b) => a !== b && a.top === b.top && a.left < b.right && b.left < a.right;
    const misses = all(".dt-edge").flatMap(({firstChild: line, dataset: {node}}) => {
        const {parent} = viewport.querySelector(`.dt-node[data-node="${node}"]`).dataset;
        return [[parent, 0], [node, line.getTotalLength()]].map(([id, along]) =>
            line.getPointAtLength(along).matrixTransform(line.getScreenCTM()).x
                - boxes.get(id).x - boxes.get(id).width / 2);
    });
    return {
        whole: places.every(at => at.left >= room.left && at.right <= room.right),
        apart: !places.some(a => places.some(b => meet(a, b))),
        joined: misses.every(pixels => Math.abs(pixels) < 2),
    };
}"""


def test_a_wide_tree_is_seen_whole_while_what_has_grown_can_be(browser, tmp_path):
    tree = dt.grow(dt.load("watermelon-2.0a"))
    with offline_page(browser, dt.explore(tree).save(tmp_path / "t.html"), (880, 720)) as page:
        seen = []
        for _ in tree.steps:
            page.keyboard.press("PageDown")
            seen.append(page.locator(".dt-viewport").evaluate(SQUEEZED))
    assert all(step["apart"] and step["joined"] for step in seen)
    assert all(step["whole"] for step in seen[:4]) and not seen[-1]["whole"]


def test_a_printed_tree_keeps_its_size_and_ends_whole(browser, tmp_path):
    tree = dt.grow(noise(30, range(100)).iloc[:, 2:], method="cart")
    with offline_page(browser, dt.explore(tree).save(tmp_path / "t.html")) as page:
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        drawings = page.locator(".dt-slide .dt-viewport > svg")
        scales = drawings.evaluate_all("all => all.map(svg => svg.getScreenCTM().a)")
        assert len(scales) == len(tree.steps) + 1 and min(scales) > 0.99
        expect(page.locator("section > svg .dt-node:visible")).to_have_count(len(tree.nodes))


def test_a_printed_table_counts_the_rows_that_it_leaves_out(browser, tmp_path):
    tree = dt.grow(noise(40, ["low", "middle", "high"]), max_depth=1)
    with offline_page(browser, dt.explore(tree).save(tmp_path / "t.html")) as page:
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        side = page.locator('.dt-slides-deck [data-panel="side"]').last
        assert side.evaluate("side => side.scrollHeight <= side.clientHeight")
        shown = side.locator("tbody").last.locator("tr").count()
        assert 0 < shown < 20
        expect(side.locator(".dt-note").last).to_have_text(f"… and {40 - shown} more")


def test_printing_gives_a_page_a_step(browser, golf):
    with offline_page(browser, golf) as page:
        pdf = page.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 4


def test_a_lecturers_own_text_stays_text(browser, tmp_path):
    nasty = "</script><img src=x onerror=alert(1)>"
    table = pd.DataFrame({nasty: ["a", "<b>"], "y": ["$$$", "R&D"]})
    file = dt.explore(dt.grow(table), step=1).save(tmp_path / "t.html", title=nasty)
    with offline_page(browser, file) as page:
        expect(page.locator('[data-panel="say"]')).to_contain_text(nasty)
        assert page.title() == nasty and page.locator("img").count() == 0


def test_a_folded_tree_opens_offline(browser, tmp_path):
    tree = dt.grow(dt.load("vote"), max_depth=6)
    with offline_page(browser, dt.explore(tree).save(tmp_path / "t.html")) as page:
        for _ in range(4):
            page.keyboard.press("PageDown")
        folded = page.locator(".dt-node:visible", has_text="below").first
        id = folded.get_attribute("data-node")
        folded.click()
        expect(page.locator(f'.dt-node[data-parent="{id}"]').first).to_be_visible()


def test_what_cannot_be_saved_is_refused(tmp_path):
    with pytest.raises(dt.InputError, match="html"):
        dt.explore(dt.grow(dt.load("golf"))).save(tmp_path / "golf.docx")
    long = dt.grow(pd.DataFrame({"x": range(1100), "y": [0, 1] * 550}), progress=False)
    with pytest.raises(dt.InputError, match="at most 1,000"):
        dt.explore(long).save(tmp_path / "long.html")
    assert not list(tmp_path.iterdir())
