"""The record, the progress view and the review, on the site and in a notebook."""

import os
import time
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

import dtviz as dt
from accessibility import serious_faults
from boxes import solve
from dtviz.classroom import record
from dtviz.classroom.site import study
from dtviz.classroom.site.cells import Showing
from dtviz.classroom.site.course import KEEPER, courses
from dtviz.classroom.site.pages import index_page, lesson_page
from dtviz.classroom.study.progress import timetable
from dtviz.classroom.study.schedule import due_by, due_days
from dtviz.classroom.study.skills import problem, skills
from dtviz.text import speaking
from dtviz.views.web.markup import asset, tag
from jupyter_lab import running
from offline import offline_page

FIRST_VERSION = Path(__file__).parents[1] / "reference" / "record-1.jsonl"
UNSOUND = [
    '{"version":1,"time":"2025-09-0',
    '{"version":2,"time":"2025-09-01T12:00:00.000Z","skill":"gini","outcome":"solved"}',
    '{"version":1,"time":"2025-02-30T12:00:00.000Z","skill":"gini","outcome":"solved"}',
    '{"version":1,"time":"2025-09-01","skill":"gini","outcome":"solved"}',
    '{"version":1,"time":"2025-09-01T12:00:00.000Z","skill":7,"outcome":"solved"}',
    "null",
]
STORED = "localStorage.getItem('dtviz-record')"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Both indexes, and pages of one cell each."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "zh").mkdir()
    pages = {KEEPER: study.keeper_page()}
    plans = [study.Syllabus(course, skills(), 0, True) for course in courses([], None, None)]
    for plan in plans:
        pages[f"{plan.course.folder}index.html"] = index_page(plan, [""] * len(plan.course.lessons))
    course = plans[0].course
    with pytest.MonkeyPatch.context() as patch, speaking("en"):
        patch.setattr(study, "STOCK", {"concept": 1, "paper": 2, "whole": 1})
        patch.setattr(study, "EXAMS", 2)
        shown = {
            "gain": Showing(course, course.lessons[0]).live(dt.exercise("gain", 7)),
            "whole": Showing(course, course.lessons[0]).live(dt.exercise("grow-id3", 7)),
            "review": study.review_stock(dt.review().to_dict(), plans[0]),
            "exam": study.exam_stock(dt.exam(1).to_dict(), plans[0]),
        }
    for name, html in shown.items():
        pages[f"{name}.html"] = lesson_page(course, 1, tag("div", html, class_="dt-cell"))
    for name, page in pages.items():
        (folder / name).write_text(page, encoding="utf-8")
    return folder


def answer(page, value):
    box = page.locator(".dt-play input:visible").first
    box.fill(str(value))
    box.press("Enter")


def tally(page, lesson):
    return page.locator(f'.dt-tally[data-lesson="{lesson}"]')


def exported(page):
    with page.expect_download() as download:
        page.locator("button[name=export]").click()
    return Path(download.value.path()).read_text(encoding="utf-8")


def import_and_erase(page, stored):
    """The buttons, which are the same on the site and in a notebook."""
    chooser, said = page.locator(".dt-record input"), page.locator(".dt-said")
    chooser.set_input_files(__file__)
    expect(said).to_contain_text("Nothing was imported")
    for new in (6, 0):
        chooser.set_input_files(FIRST_VERSION)
        expect(said).to_contain_text(f"New attempts: {new}.")
    expect(tally(page, 7)).to_contain_text("0 solved, 1 missed · reread §3")
    assert {*FIRST_VERSION.read_text().split()} <= {*exported(page).split()} == {*stored().split()}
    for choice in ("keep", "erase_now"):
        page.locator("button[name=erase]").click()
        assert stored()
        page.locator(f"button[name={choice}]").click()
    expect(tally(page, 7)).to_have_text("not tried yet")
    assert not stored()


def test_a_miss_on_the_site_is_remembered_reviewed_and_put_off(browser, site):
    with offline_page(browser, site / "gain.html") as page:
        index = page.context.new_page()
        index.goto((site / "zh/index.html").as_uri())
        answer(page, 9)
        page.get_by_role("button", name="solution").first.click()
        expect(tally(index, 2)).to_contain_text("做错 1 项")
        page.goto((site / "index.html").as_uri())
        expect(page.locator(".dt-next")).to_contain_text("Due today: 1.")
        assert serious_faults(page, "body") == []
        page.goto((site / "review.html").as_uri())
        fresh = problem("gain", study.FRESH + 1)
        expect(page.locator(".dt-play")).to_contain_text(fresh.question)
        answer(page, fresh.parts[0].answer)
        expect(tally(index, 2)).to_contain_text("做对 1 项，做错 0 项")
        page.get_by_role("button", name="Start the review again").click()
        expect(page.locator(".dt-play")).to_contain_text("Your next review is on")


def test_an_exam_on_the_site_is_recorded_when_handed_in(browser, site):
    with offline_page(browser, site / "exam.html") as page:
        hand_in = page.locator(".dt-heading .dt-main")
        hand_in.click()
        assert not page.evaluate(STORED)
        hand_in.press("Enter")
        page.wait_for_function(STORED)
        missed = {(one.skill, one.outcome) for one in record.parse(page.evaluate(STORED))}
        assert missed == {(sheet.topic, "missed") for sheet in dt.exam(1).sheets}
        page.get_by_role("button", name="Another paper").click()
        expect(page.locator(".dt-play")).to_contain_text("Mock exam 2")


def test_the_site_exports_imports_and_erases(browser, site):
    with offline_page(browser, site / "index.html") as page:
        expect(page.locator(".dt-next a")).to_have_attribute("href", "00-start.html")
        import_and_erase(page, lambda: page.evaluate(STORED))


def test_the_site_sets_an_unsound_record_aside(browser, site):
    unsound = FIRST_VERSION.read_text() + "\n".join(UNSOUND)
    assert record.lines(record.parse(unsound)) == FIRST_VERSION.read_text()
    with offline_page(browser, site / "index.html") as page:
        page.evaluate("text => localStorage.setItem('dtviz-record', text)", unsound)
        page.reload()
        with page.expect_download() as download:
            page.locator(".dt-kept button").click()
        assert Path(download.value.path()).read_text() == unsound
        assert page.evaluate(STORED) == FIRST_VERSION.read_text()


def test_with_no_storage_the_site_works_and_says_so(browser, site):
    with offline_page(browser, site / "index.html") as page:
        page.add_init_script(
            "Object.defineProperty(window, 'localStorage', {get() { throw Error('denied') }})"
        )
        page.reload()
        expect(page.locator(".dt-kept")).to_contain_text("Nothing is kept")
        page.goto((site / "gain.html").as_uri())
        answer(page, dt.exercise("gain", 7).answer)
        expect(page.locator(".dt-verdict.dt-correct")).to_be_visible()
        expect(page.locator(".dt-unkept")).to_contain_text("Nothing is kept")


def test_for_firefox_the_pages_share_one_page_s_storage(browser, site):
    with browser.new_context(user_agent="Firefox") as context:
        page = context.new_page()
        page.add_init_script(  # as there, each file has its own
            """for (const method of ["getItem", "setItem"]) {
                const plain = Storage.prototype[method];
                Storage.prototype[method] = function (key, ...value) {
                    return plain.call(this, location.pathname + key, ...value) } }"""
        )
        page.goto((site / "gain.html").as_uri())
        answer(page, dt.exercise("gain", 7).answer)
        page.wait_for_function("Object.values(localStorage).join().includes('solved')")
        page.goto((site / "zh/index.html").as_uri())
        expect(tally(page, 2)).to_contain_text("做对 1 项")


@pytest.mark.skipif(os.name != "posix", reason="sets the time zone")
@pytest.mark.parametrize("zone", ["Asia/Shanghai", "America/New_York"])
def test_python_and_the_browser_keep_the_same_schedule(browser, zone):
    dice, start = Random(zone), datetime(2025, 9, 1, tzinfo=UTC)
    lessons = {name: one.lesson for name, one in skills().items() if one.kind != "function"}
    names = [*dice.sample(list(lessons), 12), "gini", "gini-index", "write-gini", "constructor"]
    log = sorted(
        record.Attempt(
            record.stamp(start + timedelta(dice.uniform(0, 120))),
            dice.choice(names),
            dice.choices(["solved", "missed"], [8, 1])[0],
        )
        for _ in range(600)
    )
    cases = [(log[:n], date.fromisoformat(log[n - 1].time[:10])) for n in range(10, 601, 10)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        dues = [due_days(some) for some, _ in cases]
    time.tzset()
    expected = [
        [{s: str(day) for s, day in due.items()}, due_by(today, due, lessons)]
        for due, (_, today) in zip(dues, cases, strict=True)
    ]
    script = f"""([plan, cases]) => {{ {asset("attempts.js")}
        return cases.map(([text, today]) => {{
            const {{ attempts }} = readRecord(text);
            const days = [...dueDays(attempts, plan.gaps)].map(([s, day]) => [s, writtenDay(day)]);
            const {{ due }} = schedule(attempts, plan, Date.parse(today) / DAY);
            return [Object.fromEntries(days), due];
        }}) }}"""
    with browser.new_context(timezone_id=zone) as context:
        given = [timetable(skills()), [[record.lines(some), str(today)] for some, today in cases]]
        assert context.new_page().evaluate(script, given) == expected
    assert any(len(order) > 3 for _, order in expected)


def test_a_notebook_keeps_its_record_in_the_course_folder(browser, server):
    cells = ["import dtviz as dt\ndt.exercise('gain', 7)", "dt.progress()", "dt.review()"]
    file = server.folder / record.NAME
    with running(browser, server, cells) as notebook:
        page = notebook.page
        answer(page, 9)
        page.get_by_role("button", name="solution").first.click()
        expect(tally(page, 2)).to_contain_text("1 missed · reread §4")
        notebook.run_cell(2)
        expect(page.locator(".dt-play").last).to_contain_text("One thing that you missed")
        import_and_erase(page, lambda: file.read_text() if file.exists() else "")
        assert notebook.complaints() == []


def test_a_whole_problem_solved_on_the_site_is_recorded_after_a_reload(browser, site):
    with offline_page(browser, site / "whole.html") as page:
        solve(page.locator(".dt-play"), dt.exercise("grow-id3", 7).parts)
        page.reload()
        page.goto((site / "index.html").as_uri())
        expect(tally(page, 3)).to_contain_text("1 solved")
