"""The answer box in JupyterLab: what it tells Python, and what reaches the record."""

import re

from playwright.sync_api import expect

import dtviz as dt
from accessibility import serious_faults
from boxes import give, press, solve, with_a_tie
from dtviz.classroom import record
from jupyter_lab import PANEL, opened, running


def python(notebook, expression):
    """An expression's value in the notebook's kernel, as its `repr`."""
    return notebook.page.evaluate(
        f"""async value => (await {PANEL}.sessionContext.session.kernel.requestExecute(
            {{code: "", user_expressions: {{value}}}}).done
        ).content.user_expressions.value.data["text/plain"]""",
        expression,
    )


def eventually(notebook, ask, expected):
    """A widget's messages may reach the kernel after a later request does."""
    for _ in range(300):
        if ask() == expected:
            break
        notebook.page.wait_for_timeout(200)
    assert ask() == expected


def test_check_marks_the_problem_on_show_and_each_is_recorded_once(browser, server):
    def recorded():
        file = server.folder / record.NAME
        return [one[1:] for one in record.parse(file.read_text() if file.exists() else "")]

    whole, task = with_a_tie("grow-id3"), dt.exercise("gain", 7)
    cells = ["import dtviz as dt\ntask = dt.exercise('gain', 7)\ntask", "dt.quiz(1)"]
    cells.append(f"whole = dt.exercise('grow-id3', {whole.seed})\nwhole")
    with running(browser, server, cells) as notebook:
        page = notebook.page
        box, quiz, long = page.locator(".dt-play").all()
        box.locator("input").fill("99")
        box.locator("input").press("Shift+Enter")
        expect(box.locator(".dt-verdict")).to_contain_text("Not yet")
        eventually(notebook, recorded, [("gain", "missed")])
        assert python(notebook, f"task.check({task.answer}).correct") == "True"
        press(box, "Another problem")
        expect(box.locator(".dt-heading")).to_contain_text(re.compile(r"seed \d{4}"))
        other = dt.exercise("gain", int(box.locator(".dt-heading .dt-note").inner_text()[5:]))
        assert python(notebook, f"task == dt.exercise('gain', {other.seed})") == "True"
        assert python(notebook, f"task.check({other.answer}).correct") == "True"
        give(box, other.parts[0], other.answer)

        solve(long, whole.parts[:1])
        notebook.run_cell(2)
        expect(long.locator(".dt-step input:read-only")).to_have_count(0)
        solve(long, (part for k, part in enumerate(whole.parts) if k))
        path = repr(" ".join(part.id for part in whole.parts))
        eventually(notebook, lambda: python(notebook, "' '.join(p.id for p in whole.parts)"), path)
        expected = [("gain", "missed"), ("gain", "solved"), ("grow-id3", "solved")]
        eventually(notebook, recorded, expected)
        assert serious_faults(page, ".dt-play") == []

        first = dt.quiz(1).parts[0]
        give(quiz, first, first.key.slips[0].value)
        page.keyboard.press("b")  # which would add a cell
        give(quiz, first, first.answer)
        assert page.evaluate(f"{PANEL}.model.cells.length") == len(cells)
        assert notebook.complaints() == []
        assert "widget-view" not in (server.folder / notebook.save()).read_text(encoding="utf-8")
        home = page.evaluate(f"{PANEL}.id")
        quiz.get_by_role("link", name="Reread").click()
        page.wait_for_function(f"{PANEL}?.context?.path === '01-entropy.ipynb'")
        page.evaluate("id => jupyterapp.shell.activateById(id)", home)


def test_after_run_all_each_answer_is_marked_against_its_own_problem(browser, server):
    with opened(browser, server, "01-entropy.ipynb") as notebook:
        notebook.run_all()
        for k, status in enumerate(["correct", "wrong"]):
            box = notebook.page.locator(".dt-play").nth(k)
            box.locator("input").fill("Ent(D)=1.432")
            box.locator("input").press("Enter")
            expect(box.locator(".dt-verdict")).to_have_class(f"dt-verdict dt-{status}")
        assert notebook.complaints() == []
