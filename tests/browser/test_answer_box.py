"""The player of exercises, quizzes and exams, on a page of the site."""

import json
from dataclasses import replace
from itertools import islice
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import dtviz as dt
from accessibility import serious_faults
from boxes import give, page_with, press, solve, with_a_tie
from dtviz.classroom.exercises.paper import TOPICS
from dtviz.classroom.exercises.worksheet import Paper
from dtviz.classroom.lab import EDITIONS, packaged
from dtviz.classroom.site import cells
from dtviz.classroom.site.prose import Prose
from offline import offline_page

LISTEN = "window.heard = []; addEventListener('dt-attempt', ({detail}) => heard.push(detail))"
LEADS = ["≈", "Ent(D)=", "t = ", "≤", "x <= ", "Ｇａｉｎ（Ｄ，ａ）＝"]
LEADS += ["约", "α1≦", "a=1, b=", "x>", "1-"]


def outcomes(page):
    return [(one["skill"], one["outcome"]) for one in page.evaluate("heard")]


@pytest.mark.parametrize("language", EDITIONS)
def test_the_page_marks_as_python_does(browser, tmp_path, language, monkeypatch):
    monkeypatch.setattr(cells, "PROBLEMS", 1)
    tasks = [dt.exercise(topic, 3, language=language) for topic in TOPICS]
    tasks = [task for task in tasks if not task.key.choices]
    code = [f"dt.exercise({task.topic!r}, 3)" for task in tasks]
    submit = """(box, answers) => JSON.parse(answers).map(answer => {
        const input = Object.assign(box.querySelector("input"), {value: answer});
        input.dispatchEvent(new Event("input"));
        input.form.requestSubmit();
        return box.querySelector(".dt-verdict").lastChild.textContent;
    })"""
    with offline_page(browser, page_with(tmp_path, *code, language=language)) as page:
        for task, box in zip(tasks, page.locator(".dt-play").all(), strict=True):
            answers = ["", "…", "1/0", "1+1", "constructor", "７／１５", "1e999", "-,5", "9" * 101]
            answers += [f"{lead}{task.answer:.3f}" for lead in LEADS]
            for value in [task.answer, *(slip.value for slip in task.key.slips)]:
                answers += [f"{value:.2f}.", f"{value:.1%}", f"{value:.3f}".replace(".", ",")]
            said = box.evaluate(submit, json.dumps(answers))
            assert said == [task.check(answer).message for answer in answers]


def test_one_answer_with_a_hint_the_solution_and_other_problems(browser, tmp_path):
    task = dt.exercise("gain", 1)
    file = page_with(tmp_path, "dt.exercise('gain', 1)", "dt.exercise('gain', 2)")
    with offline_page(browser, file) as page:
        page.evaluate(LISTEN)
        first, second = page.locator(".dt-quiz").all()
        press(first, "Hint")
        expect(first.locator(".dt-hint")).to_have_text(task.parts[0].hint)
        assert task.parts[0].hint.startswith("Find")
        first.locator("input").fill(f"Gain = {task.answer:.3f}")
        first.locator("input").press("Enter")
        expect(first.locator(".dt-verdict")).to_contain_text("Correct")
        first.locator("input").press("5")
        expect(first.locator(".dt-verdict")).to_have_count(0)
        expect(second.locator(".dt-solution")).to_be_hidden()
        press(second, "Worked solution")
        expect(second.locator(".dt-solution")).to_be_visible()
        assert outcomes(page) == [("gain", "solved"), ("gain", "missed")]
        assert serious_faults(page, "main") == []
        tables = set()
        for box in [first, second] * cells.PROBLEMS:
            tables.add(box.locator(".dt-givens").inner_text())
            press(box, "Another problem")
        assert len(tables) == 2 * cells.PROBLEMS


def test_a_concept_question_gives_its_reasons_in_turn(browser, tmp_path):
    paper = dt.quiz(1)
    with offline_page(browser, page_with(tmp_path, "dt.quiz(1)"), (390, 800), "dark") as page:
        page.evaluate(LISTEN)
        sheet, key = page.locator(".dt-problem:visible"), paper.parts[0].key

        def pick(words):
            sheet.locator(".dt-option", has=page.get_by_text(words, exact=True)).click()

        pick(key.slips[0].value)
        expect(sheet.locator(".dt-verdict")).to_contain_text(key.slips[0].message)
        assert key.messages["correct"] not in sheet.inner_text()
        pick(key.accepted[0])
        expect(sheet.locator(".dt-verdict")).to_contain_text(key.messages["correct"])
        assert {*sheet.locator(".dt-reason").all_text_contents()} == {s.message for s in key.slips}
        assert serious_faults(page, "main") == []
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        for part in paper.parts[1:]:
            page.keyboard.press("Enter")
            pick(part.answer)
        n = len(paper.sheets)
        expect(page.locator(".dt-result")).to_contain_text(f"{n - 1} of {n}")
        assert [outcome for _, outcome in outcomes(page)] == ["missed", *["solved"] * (n - 1)]


def test_a_whole_problem_follows_a_tie_and_outlasts_careless_clicks(browser, tmp_path, monkeypatch):
    monkeypatch.setattr(cells, "PROBLEMS", 2)
    task = with_a_tie("grow-id3")
    file = page_with(tmp_path, f"dt.exercise('grow-id3', {task.seed})")
    with offline_page(browser, file, (1366, 640)) as page:
        box = page.locator(".dt-play")
        height = box.bounding_box()["height"]
        expect(box.locator(".dt-working")).to_contain_text("◻")
        solve(box, task.parts[:1])
        for name in ("Another problem", "Worked solution"):
            box.get_by_role("button", name=name).dblclick()
        expect(box.locator(".dt-solution")).to_be_hidden()
        page.reload()
        page.evaluate(LISTEN)
        expect(box.locator(".dt-log li")).to_have_count(1)
        assert serious_faults(page, "main") == []
        solve(box, islice(task.parts, 1, None))
        assert outcomes(page) == [("grow-id3", "solved")]
        assert any(part.taken != part.answer for part in task.parts)
        finished = BeautifulSoup(task.figures[task.parts[-1].final], "html.parser")
        drawn = box.locator(".dt-figure .dt-node").all_text_contents()
        assert drawn == [node.text for node in finished.select(".dt-node")]
        assert box.bounding_box()["height"] == height <= 640
        press(box, "with less help")
        expect(box.get_by_label("Help")).to_have_value("prompted")
        expect(box.locator(".dt-log li, .dt-working")).to_have_count(0)


@pytest.mark.parametrize("topic", ["post-prune", "weakest-links"])
def test_a_tree_to_prune_is_in_sight_whole_on_a_laptop(browser, tmp_path, monkeypatch, topic):
    monkeypatch.setattr(cells, "PROBLEMS", 1)
    file = page_with(tmp_path, f"dt.exercise({topic!r}, 3)")
    with offline_page(browser, file, (900, 720)) as page:
        whole = "box => box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth"
        viewport = page.locator(".dt-figure .dt-viewport").element_handle()
        page.wait_for_function(whole, arg=viewport, timeout=20_000)
        expect(page.locator(".dt-step input")).to_be_in_viewport()


def test_a_slip_voids_nothing_and_the_bare_level_asks_only_decisions(
    browser, tmp_path, monkeypatch
):
    monkeypatch.setattr(cells, "PROBLEMS", 1)
    task = dt.exercise("grow-cart", 1)
    with offline_page(
        browser, page_with(tmp_path, "dt.exercise('grow-cart', 1)"), (390, 800)
    ) as page:
        page.evaluate(LISTEN)
        box, first = page.locator(".dt-play"), task.parts[0]
        give(box, first, first.key.slips[0].value)
        expect(box.locator(".dt-verdict")).to_contain_text(first.key.slips[0].message)
        press(box, "Show me")
        box.get_by_label("Help").select_option("bare")
        expect(box.locator(".dt-hint, .dt-working")).to_have_count(0)
        solve(box, (part for part in islice(task.parts, 1, None) if not part.is_aid))
        n = 1 + sum(not part.is_aid for part in task.parts[1:])
        expect(box.locator(".dt-ending")).to_contain_text(f"{n - 1} of {n} steps")
        assert outcomes(page) == [("grow-cart", "missed")]
        assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_an_exam_says_nothing_until_it_is_handed_in(browser, tmp_path, monkeypatch):
    number = replace(dt.exercise("gain", 7).worksheet, lesson=2, section=3)
    sheets = [number, *dt.quiz(1).sheets[:2], dt.exercise("post-prune", 1)]
    monkeypatch.setattr(dt, "sample", Paper("Exam", sheets, "en", marks_at_end=True), raising=False)
    slip, decisions = number.parts[0].key.slips[0], [p for p in sheets[3].parts if not p.is_aid]
    with offline_page(browser, page_with(tmp_path, "dt.sample")) as page:
        box = page.locator(".dt-play")
        give(box, number.parts[0], slip.value)
        for answer in (sheets[1].parts[0].key.slips[0].value, sheets[1].parts[0].answer):
            give(box, sheets[1].parts[0], answer)
        page.reload()
        page.evaluate(LISTEN)
        press(box, "Question 4")
        for part in decisions:
            give(box, part, part.answer)
            if part.options:
                press(box, "Next step")
        told = ".dt-correct, .dt-wrong, [data-status=correct], [data-status=wrong], .dt-working"
        expect(box.locator(told)).to_have_count(0)
        expect(box.get_by_role("button", name="solution")).to_have_count(0)
        press(box, "Hand in")
        assert outcomes(page) == []
        press(box, "Some are unanswered")
        n = len(decisions)
        expect(box.locator(".dt-result")).to_contain_text(f"{n + 1} out of {n + 3}")
        expect(box.locator(".dt-verdict:visible")).to_contain_text(slip.message)
        assert [outcome for _, outcome in outcomes(page)] == ["missed", "solved"] * 2
        links = [link.get_attribute("href") for link in box.locator(".dt-result a").all()]
        assert [link[:2] for link in links] == ["01", "02"]
        for name, anchor in (link.split(".html#") for link in links):
            lesson = json.loads((packaged() / f"{name}.ipynb").read_bytes())
            text = "\n\n".join("".join(cell["source"]) for cell in lesson["cells"])
            assert f'<h2 id="{unquote(anchor)}"' in Prose(tmp_path, lambda *_: None).markdown(text)
        assert serious_faults(page, "main") == []
