"""Both editions of the teacher's guide: their commands run, and their plans hold together."""

import re
import shlex
import shutil
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest
from typer.testing import CliRunner

from dtviz.classroom.homework import ANSWER_SHEET, MOODLE, open_homework
from dtviz.cli import app

DOCS = Path(__file__).parents[2] / "docs"
GUIDES = {
    "en": (DOCS / "teachers-guide.md").read_text(encoding="utf-8"),
    "zh": (DOCS / "teachers-guide.zh.md").read_text(encoding="utf-8"),
}


def run_commands(guide, name):
    for line in re.findall(rf"^ *dtviz ({name} .*)", guide, re.MULTILINE):
        result = CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)
        assert result.exit_code == 0, result.output


def hand_in(folder):
    """Everyone is right, but for the first student, who slips on the first problem."""
    book, students = openpyxl.load_workbook(folder / ANSWER_SHEET), open_homework(folder).students
    for row, student in enumerate(students, start=2):
        for column, problem in enumerate(student.problems, start=3):
            book.active.cell(row, column, str(problem.answer))
    book.active.cell(2, 3, f"{students[0].problems[0].key.slips[0].value:.3f}")
    book.save(folder / ANSWER_SHEET)


@pytest.mark.parametrize("language", GUIDES)
def test_the_commands_go_from_roster_to_gradebook(language, tmp_path, monkeypatch):
    guide = GUIDES[language]
    monkeypatch.chdir(tmp_path)
    Path("docs").mkdir()
    for roster in DOCS.glob("roster*.csv"):
        shutil.copy(roster, "docs")

    run_commands(guide, "homework")
    hand_in(Path("week-1"))
    run_commands(guide, "grade")

    _, *marks = openpyxl.load_workbook("week-1/marks-1/gradebook.xlsx").worksheets[0].values
    totals = {row[0]: row[5] for row in marks}
    assert totals == {f"{n:04}": 3 for n in range(2, 13)} | {"0001": 2}
    assert {open_homework(Path(week)).language for week in ("week-1", "week-2")} == {language}
    assert len(ElementTree.parse(Path("quiz", MOODLE)).findall("question/questiontext")) == 3 * 20
    named = re.findall(r"`((?:week-1|quiz)/\S+)`", guide)
    assert named and [path for path in named if not Path(path).exists()] == []


@pytest.mark.parametrize("language", GUIDES)
def test_each_plan_takes_90_minutes(language):
    parts = GUIDES[language].split("\n## ")
    plans = [re.findall(r"^\| (\d+) \|", part, re.MULTILINE) for part in parts]
    assert [sum(map(int, minutes)) for minutes in plans if minutes] == [90, 90, 90]


def test_both_editions_give_the_same_figures():
    english, chinese = (set(re.findall(r"\d+[./]\d+", guide)) for guide in GUIDES.values())
    assert english == chinese
