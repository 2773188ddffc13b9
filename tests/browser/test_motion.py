"""Rows travel, rows can be pointed at, and a tree is an outline, in a saved page."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import dtviz as dt
from offline import offline_page

# Whatever a key sets in motion is held at its start, so that no test races against it.
FREEZE = """addEventListener("keydown", () => {
    window.moving = document.getAnimations().filter(move => move.playState === "running");
    moving.forEach(move => (move.pause(), (move.currentTime = 0)));
})"""
# The id of the node that each traveller is over, at its start or just before its end.
WHERE = """end => {
    for (const move of moving)
        move.currentTime = end ? move.effect.getComputedTiming().endTime - 1 : 0;
    return [...document.querySelectorAll(".dt-travellers > *")].map(token => {
        const {x, y, width, height} = token.getBoundingClientRect();
        return +[...document.querySelectorAll(".dt-node")].find(node => {
            const box = node.getBoundingClientRect();
            const [across, down] = [x + width / 2, y + height / 2];
            return box.left < across && across < box.right && box.top < down && down < box.bottom;
        }).dataset.node;
    });
}"""


@pytest.fixture
def opened(browser, tmp_path):
    @contextmanager
    def open_page(subject, step):
        file = dt.explore(subject, step=step).save(tmp_path / "page.html")
        with offline_page(browser, file) as page:
            page.evaluate(FREEZE)
            yield page

    return open_page


def press(page, key):
    page.wait_for_timeout(150)  # any sooner is a held key, and nothing moves
    page.keyboard.press(key)


def trips(page):
    return sorted(zip(page.evaluate(WHERE, False), page.evaluate(WHERE, True), strict=True))


def test_rows_run_down_divide_at_a_gap_and_come_back(opened):
    tree = dt.grow(dt.load("watermelon-2.0a"), max_depth=1)
    down = [(0, child.id) for child in tree.children(tree.root) for _ in tree.rows_at(child).index]
    assert len(down) == 15 + 2 * 3  # two melons have no texture
    with opened(tree, 0) as page:
        press(page, "ArrowRight")
        assert trips(page) == down
        assert page.evaluate("moving.every(m => m.effect.getComputedTiming().endTime < 500)")
        press(page, "ArrowLeft")  # the first trip is still held, and must give way
        assert trips(page) == [(child, 0) for _, child in down]
        page.evaluate("moving.forEach(move => move.finish())")
        expect(page.locator(".dt-travellers")).to_have_count(0)


def test_pruning_draws_rows_back_up(opened):
    tree = dt.grow(dt.load("golf"))
    with opened(dt.prune(tree, "cost-complexity"), 0) as page:
        press(page, "End")
        leaves = [node for node in tree.walk() if node.is_leaf]
        assert trips(page) == sorted((n.id, 0) for n in leaves for _ in range(round(n.weight)))


def test_a_predicted_row_walks_alone(opened):
    tree = dt.grow(golf := dt.load("golf"))
    with opened(dt.scenes.send_down(tree, golf.iloc[:1]), 1) as page:
        press(page, "ArrowRight")
        assert trips(page) == [(tree.node("sunny").id, tree.node("sunny", "high").id)]


def test_a_large_table_flows_as_a_sample_and_its_cut_sweeps(opened):
    tree = dt.grow(dt.load("iris").iloc[:, 2:], max_depth=1)
    with opened(tree, 0) as page:
        press(page, "ArrowRight")
        assert trips(page) == [(0, 1)] * 8 + [(0, 2)] * 16  # 50 and 100 rows
        assert page.locator(".dt-cut path").evaluate("cut => cut.getAnimations().length") == 1


def test_bars_grow_from_their_old_length_and_change_places(opened):
    with opened(dt.grow(dt.load("golf")), 1) as page:
        humidity = page.locator(".dt-bars tr", has_text="humidity").locator("i")
        before = humidity.bounding_box()
        press(page, "ArrowRight")
        start = humidity.bounding_box()
        page.evaluate("moving.forEach(move => move.finish())")
        end = humidity.bounding_box()
        assert start["width"] / end["width"] == pytest.approx(0.152 / 0.247, abs=0.01)
        assert start["y"] == pytest.approx(before["y"], abs=2) and end["y"] < start["y"] - 15


def test_nothing_moves_with_reduced_motion(opened):
    with opened(dt.grow(dt.load("watermelon-3.0a"), max_depth=1), 0) as page:
        page.emulate_media(reduced_motion="reduce")
        press(page, "ArrowRight")
        expect(page.locator(".dt-node:visible")).to_have_count(3)
        assert page.evaluate("moving.length") == 0


@pytest.mark.parametrize("part", ["tr", ".dt-points >", ".dt-face-ask"])
def test_pointing_at_a_row_lights_it_in_table_tree_and_plane(opened, part):
    with opened(dt.grow(dt.load("watermelon-3.0a"), max_depth=1), 1) as page:
        for tab in page.locator(".dt-tab", has_text="Rows").all():
            tab.click()
        row = f'{part}{"" if part == "tr" else " "}[data-row="0"]'
        page.locator(row).hover(force=True)
        lit = page.locator(".dt-pointed:visible")
        expect(lit).to_have_count(4)  # its line, its point, and its marks in the root and a leaf
        assert {mark.get_attribute("data-row") for mark in lit.all()} == {"0"}
        page.mouse.move(0, 0)
        expect(lit).to_have_count(0)


def test_a_lit_line_scrolls_into_sight_in_its_own_box(opened):
    with opened(dt.grow(dt.load("watermelon-3.0a"), max_depth=1), 1) as page:
        page.locator(".dt-tab", has_text="Rows").click()
        page.add_style_tag(content=".dt-scroll { max-height: 90px } body { min-height: 300vh }")
        line = page.locator('tr[data-row="16"]')
        expect(line).not_to_be_in_viewport()
        page.locator('.dt-face-ask [data-row="16"]').hover(force=True)
        expect(line).to_be_in_viewport(ratio=0.9)
        assert page.evaluate("scrollY") == 0


def test_a_row_of_a_large_table_lights_the_nodes_on_its_way(opened):
    with opened(dt.grow(dt.load("iris").iloc[:, 2:], max_depth=1), 1) as page:
        page.locator('.dt-points > [data-row="118"]').hover(force=True)  # the longest petal
        expect(page.locator(".dt-node.dt-pointed")).to_have_count(2)
        expect(page.locator('.dt-node.dt-pointed[data-node="2"]')).to_be_visible()


def test_a_held_out_row_is_not_taken_for_a_training_row(opened):
    tree, held_out = dt.grow(dt.load("watermelon-2.0-train")), dt.load("watermelon-2.0-validation")
    with opened(dt.prune(tree, "reduced-error", held_out), 0) as page:
        page.locator('tr[data-row="0"]').hover()
        expect(page.locator(".dt-pointed")).to_have_count(1)


def test_a_clicked_node_takes_the_highlight(opened):
    tree = dt.grow(dt.load("golf"))
    with opened(tree, 3) as page:
        current = page.locator('.dt-node[data-state~="current"]')
        page.locator('.dt-node[data-node="2"]').click()
        expect(current).to_have_attribute("data-node", "2")
        expect(page.locator('.dt-edge[data-state~="path"]')).to_have_attribute("data-node", "2")
        page.keyboard.press("Escape")
        expect(current).to_have_attribute("data-node", str(tree.node("rain").id))


def test_a_screen_reader_hears_the_sentence_and_walks_the_tree(opened):
    with opened(dt.grow(dt.load("golf")), 2) as page:
        expect(page.locator('[aria-live="polite"]')).to_contain_text("humidity has the largest")
        page.get_by_role("tree").get_by_role("treeitem").first.focus()
        heard = []
        for _ in range(6):
            heard.append(
                page.evaluate("(n = document.activeElement).ariaLevel + ' ' + n.ariaLabel")
            )
            page.keyboard.press("ArrowDown")
        assert heard == [
            "1 9 yes · 5 no: outlook?",
            "2 outlook = sunny · 2 yes · 3 no: humidity?",
            "3 humidity = high · 3 no: no",
            "3 humidity = normal · 2 yes: yes",
            "2 outlook = overcast · 4 yes: yes",
            "2 outlook = rain · 3 yes · 2 no: not yet split",
        ]
        expect(page.locator("output")).to_have_text("step 2 of 3")


def test_page_up_stops_play_at_once(opened):
    with opened(dt.grow(dt.load("golf")), 0) as page:
        page.evaluate("() => { window.setInterval = () => 1 }")
        page.get_by_title("Play").click()
        page.keyboard.press("PageUp")
        expect(page.get_by_title("Play")).to_be_visible()
        expect(page.locator("output")).to_have_text("step 0 of 3")
