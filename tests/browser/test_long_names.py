"""A lecturer's own table has longer names than a lesson's, and they must not hide the numbers."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import dtviz as dt
from offline import offline_page

INCOME, DECISION = "Annual household income before tax (EUR)", "Decision of the committee"
BESIDE_THE_FILES, PHONE = (880, 720), (360, 700)
EDGES = "part => part.getBoundingClientRect().toJSON()"
LENGTHEN = "(say, times) => say.append(' and so on'.repeat(times))"


@pytest.fixture
def loans():
    random = np.random.default_rng(1)
    schools = ["Secondary school", "Bachelor's degree or equivalent", "Postgraduate"]
    columns = {
        "Highest level of education completed by the applicant": random.choice(schools, 24),
        INCOME: random.integers(12_000, 190_000, 24),
        DECISION: random.choice(["Approved with conditions", "Rejected", "Approved"], 24),
    }
    return pd.DataFrame(columns)


def saved(folder, subject, step=None):
    return dt.explore(subject, step=step).save(folder / "page.html")


def test_a_bar_keeps_its_number_in_sight(browser, tmp_path, loans):
    pruning = dt.prune(dt.grow(loans, max_depth=2), "cost-complexity")
    with offline_page(browser, saved(tmp_path, pruning, 1), BESIDE_THE_FILES) as page:
        side = page.locator('[data-panel="side"]').evaluate(EDGES)
        number = page.locator(".dt-bars td:nth-child(3)").first.evaluate(EDGES)
    assert side["left"] < number["left"] < number["right"] <= side["right"]


def test_the_chosen_column_is_not_under_the_class(browser, tmp_path):
    table = pd.DataFrame(
        {"education": ["postgraduate", "undergraduate"] * 2, "owns a house": [*"yynn"]}
    ).assign(**{DECISION: [*"aabb"]})
    with offline_page(browser, saved(tmp_path, dt.grow(table), 1), PHONE) as page:
        chosen, pinned = page.locator(".dt-scrolls th.dt-lit"), page.locator("th").last
        assert chosen.evaluate(EDGES)["right"] <= pinned.evaluate(EDGES)["left"] + 1


def test_a_phone_shows_all_of_a_plot_to_drag_and_the_notes_in_words(browser, tmp_path, loans):
    scene = dt.scenes.sliding_threshold(loans, DECISION, INCOME)
    with offline_page(browser, saved(tmp_path, scene), PHONE) as page:
        plot = page.locator(".dt-chart").first
        assert plot.evaluate(EDGES)["right"] <= PHONE[0]
        size = "text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a"
        assert 12 <= plot.locator("text").first.evaluate(size) < 13
        assert page.locator(".dt-aside").first.evaluate(EDGES)["height"] < 60


def test_a_long_sentence_does_not_cost_a_projected_tree_its_root(browser, tmp_path, loans):
    random = np.random.default_rng(0)
    answers = {
        f"{INCOME}, in {year}": random.choice(["low", "high"], 24) for year in range(2020, 2025)
    }
    tree = dt.grow(pd.DataFrame(answers).join(loans[DECISION]))
    deepest = max(range(len(tree.steps)), key=lambda k: len(tree.steps[k].path))
    with offline_page(browser, saved(tmp_path, tree, deepest + 1), (1920, 1080)) as page:
        page.keyboard.press("f")
        expect(page.locator("header")).to_be_hidden()
        page.locator('[data-panel="say"]').evaluate(LENGTHEN, 150)
        page.wait_for_function("document.querySelector('.dt-viewport').clientHeight < 450")
        page.evaluate("new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)))")
        expect(page.locator(".dt-trail > svg")).to_be_visible()


def test_a_longer_sentence_does_not_push_the_pictures_over_the_arithmetic(browser, tmp_path):
    file = saved(tmp_path, dt.scenes.sliding_threshold())
    with offline_page(browser, file, BESIDE_THE_FILES) as page:
        page.keyboard.press("PageDown")
        page.locator('[data-panel="say"]').evaluate(LENGTHEN, 60)
        pictures = page.locator(".dt-middle").evaluate(EDGES)
        assert pictures["bottom"] <= page.locator('[data-panel="math"]').evaluate(EDGES)["top"]
