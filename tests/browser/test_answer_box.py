"""The player of exercises, quizzes and exams, on a page of the site."""

import json

import pytest
from playwright.sync_api import expect

import dtviz as dt
from accessibility import serious_faults
from boxes import page_with
from dtviz.classroom.exercises.paper import TOPICS
from dtviz.classroom.lab import EDITIONS
from dtviz.classroom.site import cells
from offline import offline_page

LISTEN = "window.heard = []; addEventListener('dt-attempt', ({detail}) => heard.push(detail))"
LEADS = ["≈", "Ent(D)=", "t = ", "≤", "x <= ", "Ｇａｉｎ（Ｄ，ａ）＝"]
LEADS += ["约", "α1≦", "a=1, b=", "x>", "1-"]


def outcomes(page):
    return [(one["skill"], one["outcome"]) for one in page.evaluate("heard")]


def press(box, name):
    box.get_by_role("button", name=name).click()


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
