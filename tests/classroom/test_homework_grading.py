"""`dtviz grade`, on a stored key of version 1 and on a class of 300."""

import csv
import datetime
import json
import shutil
from collections import Counter
from pathlib import Path
from random import Random

import openpyxl
import pytest
from bs4 import BeautifulSoup
from python_calamine import CalamineWorkbook
from typer.testing import CliRunner

from dtviz.classroom.homework import open_homework
from dtviz.classroom.homework.marks import slip_name
from dtviz.cli import app

# This file must not change: it stands for the keys that teachers already hold.
# 007: entropy 1.522, and seat ties with time. 008: entropy 1.349, and seat.
KEY = Path(__file__).parents[1] / "reference" / "homework-key-1.json"
HEADER = "id,entropy,best-split\n"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "teacher").mkdir()
    shutil.copy(KEY, tmp_path / "teacher/key.json")
    return tmp_path


def grade(folder, answers, *options):
    """Text is saved as CSV, and a list of rows as a workbook."""
    if isinstance(answers, str):
        (path := folder / "answers.csv").write_text(answers, encoding="utf-8")
    else:
        book = openpyxl.Workbook()
        for row in answers:
            book.active.append(row)
        book.save(path := folder / "answers.xlsx")
    return run("grade", folder, path, *options)


def sheet(folder, place, marks="marks-1"):
    path = folder / marks / "gradebook.xlsx"
    with CalamineWorkbook.from_path(path) as book:
        return book.get_sheet_by_index(place, load_merged_cells=False).to_python()[1:]


def points(folder, marks="marks-1"):
    return {row[0]: row[2:5] for row in sheet(folder, 0, marks)}


def notices(folder):
    return [tuple(row[:3]) for row in sheet(folder, 2)]


def words(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser").body.get_text(" ")


@pytest.mark.parametrize(
    ("entropy", "column", "marks", "slips"),
    [
        ("1.522", "seat", [1, 1, 2], ["", ""]),
        ("1,52", "TIME", [1, 1, 2], ["", ""]),
        ("152.2%", "座位", [1, 1, 2], ["", ""]),
        ("35/23", "时段", [1, 1, 2], ["", ""]),
        ("１．５２２", "ｓｅａｔ", [1, 1, 2], ["", ""]),
        ("1.055", "饮品", [0, 0, 0], ["natural_log", "lowest_gain"]),
        ("1.531", "", [0, 0, 0], ["", ""]),
        ("0.761*2", "seat", ["?", 1, 1], ["", ""]),
    ],
)
def test_a_version_1_key_always_marks_the_same(folder, entropy, column, marks, slips):
    grade(folder, f'{HEADER}007,"{entropy}",{column}\n')
    assert points(folder) == {"007": marks, "008": ["", "", ""]}
    assert [row[-1] for row in sheet(folder, 1)] == [slip and slip_name(slip) for slip in slips]


@pytest.mark.parametrize(
    "text",
    [
        "Best Split;Remark;Student ID;ENTROPY\nseat;late;007;1,522\n",
        "序号,学号,2. 最优划分属性,信息熵\n1,007,座位,1.522\n",
        "ID,Student number,Q2,Q1\n8,007,seat,1.522\n",
        "序号,1、请填写你的学号：,2、信息熵,3、最优划分属性\n8,007,1.522,座位\n",
        "ID,What is your student number?,Q1,Q2\n8,007,1.522,seat\n",
        "Homework 1\n\nid,第1题,第2题\n007,1.522,seat\n",
        "序号,1、id,2、1,3、Q2\n8,007,1.522,seat\n",
        "作业\n班级：,一班,教师：,丙\n学号,姓名,Q1,Q2\n007,Student 01,1.522,seat\n最高分,,1.5,\n",
        "id,1,2\n007,1.522,seat\n008\n",
    ],
)
def test_columns_are_found_in_any_order_case_or_language(folder, text):
    grade(folder, text)
    assert points(folder)["007"] == [1, 1, 2]


@pytest.mark.parametrize("changed", [datetime.date(2026, 7, 15), "15-Jul", "7月15日", 46218, 1522])
def test_what_excel_changed_is_held_back_and_not_marked_wrong(folder, changed):
    result = grade(
        folder, [["id", "entropy", "best-split"], [7, changed, "seat"], [8, 1.35, "seat"]]
    )
    assert points(folder) == {"007": ["?", 1, 1], "008": [1, 1, 2]}
    loose = [("Id matched loosely", "7", "2"), ("Id matched loosely", "8", "3")]
    assert notices(folder) == [("Unreadable answer", "007", "2"), *loose]
    assert "format the cell as text" in result.output
    assert "1.522" not in words(folder / "marks-1/feedback/007.html")


@pytest.mark.parametrize("row", ["007,1,522,", "007,1,522", "007,1,055,", "007,0,31,"])
def test_cells_that_a_decimal_comma_shifted_are_held_back(folder, row):
    result = grade(folder, f"{HEADER}{row}\n008,1.349,seat\n")
    assert points(folder) == {"007": ["?", "?", 0], "008": [1, 1, 2]}
    assert "decimal comma" in result.output
    assert "decimal comma" in words(folder / "marks-1/feedback/007.html")


@pytest.mark.parametrize(
    ("answers", "marks"),
    [
        ("id,entropy,group,best-split\n007,1,2,drink\n", [0, 0, 0]),
        ("id,entropy,minutes,best-split\n007,1,30,seat\n", [0, 1, 1]),
        ("id;entropy;minutes;best-split\n007;1;522;drink\n", [0, 0, 0]),
        ([["id", "entropy", "minutes", "best-split"], ["007", 1, 522, "drink"]], [0, 0, 0]),
    ],
)
def test_a_whole_number_that_no_comma_cut_is_marked(folder, answers, marks):
    grade(folder, answers)
    assert points(folder)["007"] == marks


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("text", "options"),
    [
        (f"{HEADER}007,1,522,seat\n008,1.349,seat\n", []),
        (f'{HEADER}007,1.5,"\n008,1.3,"\n', []),
        (HEADER, []),
        (f"{HEADER}007,1.522,座位\n", ["--encoding", "ascii"]),
    ],
)
def test_a_refusal_names_no_option_of_python(folder, text, options, language):
    result = grade(folder, text, *options, "--language", language)
    assert result.exit_code == 1
    assert "=" not in result.output and "dt.read" not in result.output


def test_an_id_without_its_zeros_is_not_guessed(folder):
    key = folder / "teacher/key.json"
    key.write_bytes(key.read_bytes().replace(b'"id": "008"', b'"id": "7"'))
    grade(folder, f"{HEADER}7,1.349,seat\n")
    assert notices(folder)[0] == ("Ambiguous id", "7", "2")
    assert points(folder) == {"007": ["", "", ""], "7": ["", "", ""]}
    grade(folder, f"{HEADER}7,1.349,seat\n007,1.522,seat\n")
    assert points(folder, "marks-2") == {"007": [1, 1, 2], "7": [1, 1, 2]}


def test_unknown_duplicate_and_absent_students_are_listed_everywhere(folder):
    rows = "007,1.522,seat\n=1+1,<b>,seat\n007,1.055,time\n,1.3,seat\n008,,\nTotal,3,\n"
    result = grade(folder, HEADER + rows)
    assert points(folder) == {"007": ["?", 1, 1], "008": ["", "", ""]}
    unknown = [("Unknown id", id, row) for id, row in [("=1+1", "3"), ("", "5"), ("Total", "7")]]
    assert notices(folder) == [
        *unknown,
        ("Duplicate student", "007", "2, 4"),
        ("Absent", "008", ""),
    ]
    for place in (result.output, words(folder / "marks-1/report.html")):
        assert all(word in place for word in ("=1+1", "Duplicate student", "Absent", "008"))
    book = openpyxl.load_workbook(folder / "marks-1/gradebook.xlsx")
    assert not [cell for page in book for row in page for cell in row if cell.data_type == "f"]


def test_a_problem_with_no_column_is_not_marked(folder):
    grade(folder, "id,entropy,best spilt\n007,1.522,seat\n008,1.349,seat\n")
    assert points(folder)["007"] == [1, "?", 1]
    assert [subject for _, subject, _ in notices(folder)] == ["2. The best split", "best spilt"]


def test_grading_again_keeps_everything_that_is_there(folder):
    grade(folder, f"{HEADER}007,1.522,seat\n008,,\n")
    (folder / "marks-1/gradebook.xlsx").write_bytes(b"edited")
    late = f"{HEADER}007,1.522,seat\n008,,\n008,1.349,drink\n"
    grade(folder, late)
    assert points(folder, "marks-2")["008"] == [1, 0, 1]
    assert sheet(folder, 2, "marks-2") == []
    assert (folder / "marks-1/gradebook.xlsx").read_bytes() == b"edited"
    assert (folder / "answers.csv").read_text() == late


def test_feedback_is_one_students_own_and_in_the_language_of_the_sheet(folder):
    grade(folder, f"{HEADER}007,1.055,<i>\n008,1.349,seat\n", "--language", "zh")
    page = words(folder / "marks-1/feedback/007.html")
    assert all(word in page for word in ("Natural logarithm", "1.522", "<i>", "Student 01"))
    assert not any(word in page for word in ("008", "Student 02", "1.349"))
    assert "误用自然对数" in words(folder / "marks-1/report.html")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{HEADER}007,,\n008,,\n", "holds no answers yet"),
        ("id,mark\n007,1\n008,2\n", "use the headings 1. Entropy, 2. The best split"),
        ("id,entropy,entropy\n007,1,2\n008,1,2\n", "for the same problem"),
        (f"{HEADER}007,1,522,seat\n008,1.349,seat\n", "Row 2 has 4 cells"),
        (f'{HEADER}007,1.5,"\n008,1.3,"\n', "what look like several rows"),
    ],
)
def test_a_sheet_that_cannot_be_marked_is_refused(folder, text, message):
    result = grade(folder, text)
    assert (result.exit_code, message in result.output) == (1, True)
    assert not (folder / "marks-1").exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "update dtviz"),
        ({"students": [{}]}, "damaged"),
        ({"topics": []}, "damaged"),
    ],
)
def test_a_key_that_cannot_be_trusted_is_refused(folder, change, message):
    (folder / "teacher/key.json").write_text(json.dumps(json.loads(KEY.read_bytes()) | change))
    assert message in grade(folder, f"{HEADER}007,1.522,seat\n").output


@pytest.mark.parametrize(("heading", "language"), [("name", "en"), ("姓名", "zh")])
def test_a_roster_of_names_alone_is_marked_from_its_own_answer_sheet(tmp_path, heading, language):
    (roster := tmp_path / "roster.csv").write_text(f"{heading}\nStudent A\nStudent B\n", "utf-8")
    run("homework", roster, "--out", folder := tmp_path / "hw", "--language", language)
    book = openpyxl.load_workbook(path := folder / "teacher/answers.xlsx")
    book.active["C2"] = open_homework(folder).students[0].problems[0].answer
    book.save(path)
    run("grade", folder, path)
    assert points(folder) == {"Student A": [1, 0, 0], "Student B": ["", "", ""]}


def test_the_rosters_id_column_is_preferred_to_a_likelier_heading(folder):
    stored = json.loads(KEY.read_bytes()) | {"id_column": "Code"}
    (folder / "teacher/key.json").write_text(json.dumps(stored))
    grade(folder, "id,Code,entropy,best-split\n008,007,1.522,seat\n")
    assert points(folder) == {"007": [1, 1, 2], "008": ["", "", ""]}


def test_a_forms_row_count_gives_nobody_a_classmates_answers(folder):
    answers = "ID,Who are you?,Q1,Q2\n7,008,1.349,seat\n8,007,1.522,seat\n"
    assert "ids are in the column 'Who are you?'" in grade(folder, answers).output
    assert points(folder) == {"007": [1, 1, 2], "008": [1, 1, 2]}


def test_small_ids_under_a_strange_heading_are_asked_about(folder):
    enrol(folder, ("1", ""), ("2", ""))
    answers = "ID,Who are you?,Q1,Q2\n1,2,1.349,seat\n2,1,1.522,seat\n"
    assert "'ID', 'Who are you?' could hold the ids" in grade(folder, answers).output
    grade(folder, answers, "--id-column", "who are you?")
    assert points(folder) == {"1": [1, 1, 2], "2": [1, 1, 2]}


def enrol(folder, *students):
    """Give the key's two students these ids and names. More students share their problems."""
    stored = json.loads(KEY.read_bytes())
    stored["students"] = [
        stored["students"][place % 2] | {"id": id, "name": name, "file": f"{id}.html"}
        for place, (id, name) in enumerate(students)
    ]
    (folder / "teacher/key.json").write_text(json.dumps(stored))


@pytest.mark.parametrize("heading", ["Name", "2. What is your name?", "1、您的姓名：", "Who?"])
def test_a_forms_row_count_is_held_against_the_names(folder, heading):
    enrol(folder, ("1", "Ann"), ("2", "Bo"))
    answers = f"ID,{heading},Q1,Q2\n1,Bo,1.349,seat\n2,Ann,1.522,seat\n"
    assert (
        "name is 'Bo', but the class list gives this id to 'Ann'" in grade(folder, answers).output
    )
    assert points(folder) == {"1": ["", "", ""], "2": ["", "", ""]}
    assert notices(folder) == [
        ("Name and id disagree", "1", "2"),
        ("Name and id disagree", "2", "3"),
    ]
    assert [row[-1] for row in sheet(folder, 0)] == ["See the sheet “To check”."] * 2
    feedback = words(folder / "marks-1/feedback/1.html")
    assert "did not match" in feedback and "Bo" not in feedback and "1.349" not in feedback
    grade(folder, answers, "--id-column", heading)
    assert points(folder, "marks-2") == {"1": [1, 1, 2], "2": [1, 1, 2]}


def test_a_mistyped_id_leaves_its_owners_own_row_alone(folder):
    enrol(folder, ("007", "Ann"), ("008", "Bo"))
    grade(folder, "id,name,Q1,Q2\n007,Ann,1.522,seat\n007,Bo,1.349,seat\n")
    assert points(folder) == {"007": [1, 1, 2], "008": ["", "", ""]}
    assert notices(folder) == [("Name and id disagree", "007", "3")]


@pytest.mark.parametrize(
    ("listed", "classmate", "typed", "is_marked"),
    [
        *(("Ann Lee", "Ann Kim", typed, True) for typed in ("LEE, ann", "Ann", "Ann M. Lee", "")),
        *(("Ann Lee", "Ann", typed, False) for typed in ("Ann", "Ann Kim", "Anna", "Cy")),
        ("José O'Neil", "Bo", "Jose ONeil", True),
        ("张三 Sam", "李四", "张　三", True),
        ("张 三", "李四", "张三", True),
        ("张三丰", "李四", "张三", False),
        ("Amy", "May", "May", False),
        ("", "Bo", "Ann", True),
        ("", "Bo", "Bo", False),
    ],
)
def test_a_name_is_known_however_it_is_typed(folder, listed, classmate, typed, is_marked):
    enrol(folder, ("007", listed), ("008", classmate))
    grade(folder, [["id", "name", "Q1", "Q2"], ["007", typed, "1.522", "seat"]])
    assert points(folder)["007"] == ([1, 1, 2] if is_marked else ["", "", ""])


def test_ids_that_count_rows_settle_no_blank_or_shared_name(folder):
    enrol(folder, ("1", "Li"), ("2", "Li"), ("3", "Ann"), ("4", "Bo"), ("5", "Cy"))
    form = "ID,Name,Q1,Q2\n" + "".join(f"{id},{{}},1.522,seat\n" for id in range(1, 6))
    grade(folder, form.format("Li", "Li", "", "Ann", "Cy"))
    assert [id for id, marks in points(folder).items() if marks[0] != ""] == ["5"]
    grade(folder, form.format("Li", "Li", "", "Bo", "Cy"))
    assert [marks[0] for marks in points(folder, "marks-2").values()] == [1, 0, 1, 0, 1]


@pytest.mark.parametrize(
    "headings",
    [None, "gain,gain", "Q1,2. gain", "2、信息增益,3、信息增益", "2、1. 信息增益,3、2. 信息增益"],
)
def test_a_repeated_topic_is_two_problems_marked_apart(tmp_path, headings, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda n: "5e" * n)
    (roster := tmp_path / "roster.csv").write_text("id\n007\n")
    run("homework", roster, "--out", folder := tmp_path / "hw", "--topics", "gain,gain")
    key = open_homework(folder)
    first, second = key.students[0].problems
    assert not first.check(second.answer).correct
    headings = headings or ",".join(key.headings())
    grade(folder, f"id,{headings}\n007,{first.answer},{second.answer}\n")
    assert points(folder) == {"007": [1, 1, 2]}


def test_300_students_from_roster_to_gradebook(tmp_path):
    ids, folder, dice = [f"{n:05}" for n in range(300)], tmp_path / "hw", Random(0)
    with (tmp_path / "roster.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["id"], *([id] for id in ids)])
    run("homework", tmp_path / "roster.csv", "--out", folder, "--topics", "entropy,gain,regression")
    book, planted = openpyxl.load_workbook(folder / "teacher/answers.xlsx"), {}
    for row, student in enumerate(open_homework(folder).students, start=2):
        slips = [dice.choice([None, dice.choice(p.key.slips)]) for p in student.problems]
        planted[student.id] = [slip_name(slip.id) if slip else "" for slip in slips]
        for column, (problem, slip) in enumerate(zip(student.problems, slips, strict=True), 3):
            book.active.cell(row, column, f"{slip.value if slip else problem.answer:.2f}")
    book.save(folder / "teacher/answers.xlsx")
    assert "300 of 300" in run("grade", folder, folder / "teacher/answers.xlsx").output

    assert [(row[0], row[5]) for row in sheet(folder, 0)] == [
        (i, planted[i].count("")) for i in ids
    ]
    names = [name for id in ids for name in planted[id]]
    assert [row[-1] for row in sheet(folder, 1)] == names
    for id in ids:
        page = (folder / f"marks-1/feedback/{id}.html").read_text(encoding="utf-8")
        assert all(name.replace("'", "&#39;") in page for name in planted[id])
    report = BeautifulSoup((folder / "marks-1/report.html").read_bytes(), "html.parser")
    chart = [(row.td.text, int(row("td")[2].text)) for row in report.select(".dt-slips tr")]
    assert chart == Counter(filter(None, names)).most_common(8)
