"""`dtviz homework`: rosters, sheets, file names, and Moodle XML."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest
from bs4 import BeautifulSoup
from typer.testing import CliRunner

from dtviz.classroom import homework
from dtviz.classroom.exercises import exercise
from dtviz.classroom.exercises.paper import TOPICS
from dtviz.classroom.homework import open_homework, pages
from dtviz.classroom.homework.files import page_names
from dtviz.classroom.homework.moodle import moodle_xml
from dtviz.classroom.homework.roster import read_roster
from dtviz.cli import app
from dtviz.text import InputError, speaking

DOCS = Path(__file__).parents[2] / "docs"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def roster(folder, text, encoding="utf-8"):
    (path := folder / "roster.csv").write_text(text, encoding=encoding)
    return path


def soup(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.mark.parametrize(("file", "language"), [("roster.csv", "en"), ("roster.zh.csv", "zh")])
def test_the_sample_rosters_make_a_homework(tmp_path, file, language):
    options = ["--topics", "gain", "gini", "--language", language]
    assert run("homework", DOCS / file, "--out", tmp_path, *options).exit_code == 0
    names = [f"{n:04}.html" for n in range(1, 13)]
    for folder in ("students", "teacher/solutions"):
        assert sorted(path.name for path in (tmp_path / folder).iterdir()) == names
    titles = [h.text for h in soup(tmp_path / "students/0001.html").select("h2")]
    assert titles[0] == {"en": "1. Information gain", "zh": "1. 信息增益"}[language]
    assert len(titles) == 2
    printed = soup(tmp_path / "teacher/print.html").select("article")
    assert printed == [soup(tmp_path / "students" / name).article for name in names]
    sheet = openpyxl.load_workbook(tmp_path / "teacher/answers.xlsx").active
    assert (sheet["A2"].value, sheet["C2"].value, sheet["C2"].number_format) == ("0001", None, "@")
    assert sheet.column_dimensions["C"].number_format == "@"


def test_a_sheet_holds_no_answer_no_seed_and_no_classmate(tmp_path, monkeypatch):
    monkeypatch.setattr(homework.secrets, "token_hex", lambda n: "5e" * n)
    listed = roster(tmp_path, "id,name\nfirst-id,Student 01\nother-id,Student 02\n")
    run("homework", listed, "--out", tmp_path / "hw", "--topics", "all")
    key = open_homework(tmp_path / "hw")
    page = (tmp_path / "hw/students/first-id.html").read_text(encoding="utf-8")
    body = soup(tmp_path / "hw/students/first-id.html").body
    described = [e.get(a, "") for e in body.find_all() for a in ("title", "aria-label", "alt")]
    words = " ".join([body.get_text(" "), *described])
    assert key.topics == list(TOPICS)
    assert not re.search(r"(?<!Ent )(?<!Gini )\b\d+\.\d\d", words)  # a tree shows its impurities
    assert not body.select("script, math, details, .dt-solution")
    seeds = [str(problem.seed) for problem in key.students[0].problems]
    assert not any(secret in page for secret in [key.secret, "other-id", "Student 02", *seeds])


def test_problems_depend_on_the_secret_the_id_and_the_topic(tmp_path):
    listed = roster(tmp_path, "id\n1\n2\n")
    for name in "ab":
        run("homework", listed, "--out", tmp_path / name, "--topics", "gini,entropy")
    keys = [open_homework(tmp_path / name) for name in "ab"]
    assert len({p.seed for key in keys for s in key.students for p in s.problems}) == 8
    assert keys[0].problems_for("1") == keys[0].students[0].problems


def test_awkward_ids_stay_text_and_inside_the_folder(tmp_path):
    ids = ["=1+1", "../x", "<b>", "CON", "nul.txt", "a", "A", "张三", "长" * 200, "x.", "007", "7"]
    listed = roster(tmp_path, "id,name\n" + "".join(f"{id},<i>=2+2\n" for id in ids))
    result = run("homework", listed, "--out", tmp_path / "hw", "--topics", "gini")
    assert "'../x' is called _x~2.html" in result.output
    assert sorted(path.name for path in tmp_path.iterdir()) == ["hw", "roster.csv"]
    names = [path.name for path in (tmp_path / "hw/students").iterdir()]
    assert len({name.casefold() for name in names}) == len(ids)
    assert {"007.html", "7.html", "a.html", "张三.html"} <= set(names)
    assert not any(re.search(r'[<>:"/\\|?*]|^(con|nul)\.', name.lower()) for name in names)
    cells = openpyxl.load_workbook(tmp_path / "hw/teacher/answers.xlsx").active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(id, "s") for id in ids]
    for page in ("students/_b_~3.html", "teacher/key.html"):
        assert "<b>" in soup(tmp_path / "hw" / page).body.text
        assert not soup(tmp_path / "hw" / page).select("b, i")


def test_an_id_cannot_take_the_file_name_made_for_another():
    assert len(set(page_names(["a/", "a_~1", "a_", "é", "e\u0301"]))) == 5


@pytest.mark.parametrize(
    ("text", "encoding", "names"),
    [
        ("序号,姓名,学号\n1,学生甲,007\n2,学生乙,008\n", "gb18030", ["学生甲", "学生乙"]),
        ("Class list\n\nNo.;Student ID;Name\n1;007;S A\n2;008;S B\n", "utf-8-sig", ["S A", "S B"]),
        ("First name\tLast name\tID\nS\tA\t007\nS\tB\t008\n", "utf-16", ["S A", "S B"]),
        ("007\n008\n", "utf-8", ["", ""]),
        ("No.,Reg No,Name\n1,007,A\n2,008,B\n", "utf-8", ["A", "B"]),
        ("ID,Roll Number,Name,Surname\n1,007,A,S\n2,008,B,T\n", "utf-8", ["A S", "B T"]),
        ("id,Name,First name,Last name\n007,A S,A,S\n008,,Li,Li\n", "utf-8", ["A S", "Li Li"]),
        ("#,Index Number,Name of Student\n1,007,A\n2,008,B\n", "utf-8", ["A", "B"]),
        ("学 号,姓 名,成绩\n007,甲,9\n008,乙,8\n最高分,,9\n最低分,,8\n", "utf-8", ["甲", "乙"]),
        ("名单\n班级：,一班,教师：,丙\n学号,姓名\n007,甲\n008,乙\n", "utf-8", ["甲", "乙"]),
        ("序号,准考证号,考生姓名\n1,007,甲\n2,008,乙\n", "utf-8", ["甲", "乙"]),
        ("学号,中文名,英文名\n007,学生甲,A\n008,学生乙,\n", "utf-8", ["学生甲 A", "学生乙"]),
        ("1、您的学号：,2、您的姓名：,教师姓名\n007,甲,丙\n008,乙,丙\n", "utf-8", ["甲", "乙"]),
    ],
)
def test_rosters_as_they_are_saved(tmp_path, text, encoding, names):
    found = read_roster(roster(tmp_path, text, encoding)).names
    assert found == dict(zip(["007", "008"], names, strict=True))


@pytest.mark.parametrize(
    "text",
    ["No.,Name\n1,A\n2,B\n", "id,name,age\n1,A,19\n2,B,20\n", "No.,Roll No.,Name\n1,1,A\n2,2,B\n"],
)
def test_one_two_three_may_be_the_ids(tmp_path, text):
    assert read_roster(roster(tmp_path, text)).names == {"1": "A", "2": "B"}


def test_a_roster_of_two_names_keeps_both(tmp_path):
    listed = roster(tmp_path, "中文名,英文名\n学生甲,A\n学生乙,B\n")
    assert read_roster(listed).names == {"学生甲": "A", "学生乙": "B"}


def test_ids_keep_the_zeros_that_excel_shows(tmp_path):
    book = openpyxl.Workbook()
    for row in [["id", "name"], [7, "A"], [12, "B"]]:
        book.active.append(row)
    for cell in book.active["A"]:
        cell.number_format = "000000"
    book.save(path := tmp_path / "roster.xlsx")
    assert read_roster(path).names == {"000007": "A", "000012": "B"}


def test_the_id_column_can_be_named(tmp_path):
    listed = roster(tmp_path, "id,Code\n1,x7\n2,x8\n")
    assert list(read_roster(listed, "code").names) == ["x7", "x8"]
    with pytest.raises(InputError, match="Did you mean 'Code'"):
        read_roster(listed, "cod")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("id\n01\n02\n01\n", [], "'01' (rows 2, 4)"),
        ("id,name\n01,A\n,B\n03,C\n", [], "Row 3 has no id"),
        ("id,name\n2.02401E+11,A\n", [], "lost digits"),
        ("id,name\n2E+11,A\n", [], "lost digits"),
        ("group,name\n1,A\n1,B\n", [], "--id-column"),
        ("course id,moodle id\n1,5\n1,6\n", [], "could hold the ids"),
        ("id\n" + "".join(f"{n}\n" for n in range(2001)), [], "at most 2,000"),
        ("id\n1\n", ["--topics", "gains"], "Did you mean 'gain'"),
        ("id\n1\n", ["--topics", "write-gain"], "answered in Python"),
        ("id\n1\n", ["--moodle", "0"], "from 1 to 500"),
        ("id\n1\n", ["--topics", "all,all,gain"], "at most 24"),
        ("No.,Matrikel,Name\n1,5507,A\n2,5512,B\n", [], "'No.', 'Matrikel' could hold the ids"),
    ],
    ids=range(12),
)
def test_bad_input_is_refused_and_nothing_is_written(tmp_path, text, options, message):
    result = run("homework", roster(tmp_path, text), "--out", tmp_path / "hw", *options)
    assert result.exit_code == 1
    assert message in result.output
    assert not (tmp_path / "hw").exists()


def test_the_command_prints_where_chinese_cannot_be(tmp_path):
    setting = ["homework", str(DOCS / "roster.zh.csv"), "--out", str(tmp_path), "--topics=gini"]
    for arguments, words in [(["--help"], "Teach and learn"), (setting, "Wrote 12 sheets")]:
        result = CliRunner(charset="cp1252").invoke(app, arguments, catch_exceptions=False)
        assert words in result.output and "\\u5b66" in result.output


def test_a_homework_is_never_overwritten(tmp_path):
    command = ["homework", roster(tmp_path, "id\n1\n"), "--out", tmp_path / "hw", "--topics=gini"]
    run(*command)
    before = (tmp_path / "hw/teacher/key.json").read_bytes()
    assert "already in use" in run(*command).output
    assert (tmp_path / "hw/teacher/key.json").read_bytes() == before
    assert json.loads(before)["version"] == 2


def test_an_interrupted_run_leaves_nothing(tmp_path, monkeypatch):
    def interrupt(_):
        assert list(tmp_path.rglob("1.html"))
        raise KeyboardInterrupt

    monkeypatch.setattr(pages, "answers_table", interrupt)
    with pytest.raises(KeyboardInterrupt):
        homework.set_homework(roster(tmp_path, "id\n1\n"), tmp_path / "hw", ["gini"])
    assert [path.name for path in tmp_path.iterdir()] == ["roster.csv"]


def test_moodle_needs_no_roster(tmp_path):
    run("homework", "--out", tmp_path, "--moodle", 3, "--topics", "gini,gain", "--title", "A/B")
    assert [path.name for path in tmp_path.rglob("*.*")] == ["moodle.xml"]
    quiz = ElementTree.parse(tmp_path / "teacher/moodle.xml").getroot()
    assert [q.get("type") for q in quiz] == ["category", *["numerical"] * 3] * 2
    assert quiz[0].findtext("category/text") == "$course$/top/A//B/Gini impurity"
    assert len({q.findtext("questiontext/text") for q in quiz}) == 7
    assert "nobody" in run("homework", "--out", tmp_path / "other").output


def test_a_repeated_topic_is_one_moodle_category(tmp_path):
    run("homework", "--out", tmp_path, "--moodle", 2, "--topics", "gain,gain")
    quiz = ElementTree.parse(tmp_path / "teacher/moodle.xml").getroot()
    assert [q.get("type") for q in quiz] == ["category", *["numerical"] * 4]
    assert len({q.findtext("name/text") for q in quiz[1:]}) == 4


def question_of(problem):
    with speaking(problem.key.language):
        return ElementTree.fromstring(moodle_xml("Homework", [[problem]]).encode())[1]


def as_moodle_marks(question, given):
    """The mark and the feedback of the first answer that matches."""
    for answer in question.findall("answer"):
        words = answer.findtext("text")
        if question.get("type") == "multichoice":
            matches = words == f"<p>{given}</p>"
        else:
            matches = words == "*" or abs(float(words) - given) <= float(
                answer.find("tolerance").text
            )
        if matches:
            feedback = BeautifulSoup(answer.findtext("feedback/text"), "html.parser").text
            return answer.get("fraction"), feedback
    return None


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("topic", TOPICS)
def test_moodle_marks_as_the_key_does(topic, language):
    problem = exercise(topic, 3, language=language)
    question = question_of(problem)
    for value in problem.key.accepted:
        typed = value if problem.key.choices else round(value, 2)
        assert as_moodle_marks(question, typed)[0] == "100"
    for slip in problem.key.slips:
        assert as_moodle_marks(question, slip.value) == ("0", slip.message)
    assert problem.key.choices or as_moodle_marks(question, 9999)[0] == "0"
    asked, solution = (question.findtext(f"{n}/text") for n in ("questiontext", "generalfeedback"))
    assert not re.search("<svg|<math|style=|class=", asked + solution)
    assert asked.count("<table") == 1 + (topic == "pruning")
    formulas = re.findall(r"\\\((.*?)\\\)", solution)
    assert len(formulas) == problem.solution.html.count("dt-formula")
    assert all("=" in formula and not formula.endswith((".", "。")) for formula in formulas)


@pytest.mark.parametrize("seed", range(4))
def test_a_tree_can_be_worked_from_its_moodle_table(seed):
    problem = exercise("alpha", seed)
    table = BeautifulSoup(question_of(problem).findtext("questiontext/text"), "html.parser")
    costs = {"leaf": [], "split": []}
    for row in table.select("tbody tr"):
        _, rows, does = (cell.text for cell in row)
        counts = [int(n) for n in re.findall(r"\d+", rows)]
        cost = sum(counts) - sum(n * n for n in counts) / sum(counts)
        costs["leaf" if "leaf" in does else "split"].append(cost)
    assert (costs["split"][0] - sum(costs["leaf"])) / 3 == pytest.approx(problem.answer)
