"""Homework pages on paper and on a phone."""

import re
from dataclasses import replace

import pytest

from dtviz.classroom.homework import grade_homework, open_homework, set_homework
from dtviz.classroom.homework.marks import KINDS, mark_class
from dtviz.classroom.homework.report import report
from dtviz.classroom.homework.returns import Notice, read_returns
from dtviz.text import speaking
from offline import offline_page


@pytest.fixture(scope="module", params=["en", "zh"])
def folder(request, tmp_path_factory):
    """One student with a slip in every topic, and a report with every notice many times over."""
    folder = tmp_path_factory.mktemp("class")
    roster, answers, folder = folder / "roster.csv", folder / "answers.csv", folder / "hw"
    roster.write_text("id\n1\n")
    with speaking(request.param):
        set_homework(roster, folder, ["all"], title="长" * 60)
        key = open_homework(folder)
        slips = [p.key.slips[-1].value if p.key.slips else "" for p in key.students[0].problems]
        answers.write_text(f"id,{','.join(key.topics)}\n1,{','.join(map(str, slips))}", "utf-8")
        grade_homework(key, folder, answers)
        notices = [Notice(kind, f"{n}{'号' * n}", "") for kind in KINDS for n in range(300)]
        crowded = replace(mark_class(key, read_returns(answers, key, None)), notices=notices)
        (folder / "crowded.html").write_text(report(crowded), encoding="utf-8")
    return folder


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_fullest_report_fits_one_page(browser, folder, paper):
    with offline_page(browser, folder / "crowded.html") as page:
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_usual_sheet_fits_one_page(browser, tmp_path, monkeypatch, language):
    monkeypatch.setattr("secrets.token_hex", lambda n: "5e" * n)
    (roster := tmp_path / "roster.csv").write_text(
        "id\n" + "".join(f"2026{n:06}\n" for n in range(6))
    )
    with speaking(language):
        set_homework(roster, tmp_path / "hw")
    with offline_page(browser, tmp_path / "hw/teacher/print.html") as page:
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 6


def test_no_page_is_wider_than_a_phone(browser, folder):
    names = ["students/1", "teacher/key", "marks-1/feedback/1", "crowded"]
    for name in names:
        with offline_page(browser, folder / f"{name}.html", size=(360, 700)) as page:
            assert page.evaluate("document.documentElement.scrollWidth") == 360, name
