"""Homework of whole problems and of a lecturer's own questions."""

import shutil
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from test_homework_grading import grade, run, sheet, words

import dtviz as dt
from dtviz.classroom.exercises import WHOLE
from dtviz.classroom.homework import open_homework
from dtviz.classroom.homework.marks import _judged
from dtviz.classroom.homework.on_paper import on_paper

# This file must not change. It was set from the WALKS and QUESTIONS below, for 007 and 008.
KEY = Path(__file__).parents[1] / "reference" / "homework-key-2.json"
WALKS = "sky,wind,walk\nsun,calm,yes\nsun,gale,yes\nrain,calm,yes\nrain,gale,no\nrain,gale,no\n"
QUESTIONS = """
[[problem]]
title = "=Sky & <b>walks</b>"
topic = "gain"
table = "walks.csv"
column = "sky"

[[problem]]
topic = "grow-id3"
table = "walks.csv"

[[concept]]
ask = "Can a split <i>raise</i> the weighted entropy?"
right = ["不会", "Entropy is concave."]
wrong = ["=Always", ["With <b>three</b> branches", "Their number does not matter."]]
"""
# Ent(3, 2) = 0.971, and "sky" leaves 3/5 of Ent(1, 2) = 0.918. "wind" leaves the same: a tie.
GROWN = "(1) 0.971 (2) 0.420 (3) 0.420 (4) {} (5) 2 (6) 1 (7) 1"


def set_from(folder, *options, questions=QUESTIONS, table=WALKS, ids=("007", "008")):
    (folder / "walks.csv").write_text(table, encoding="utf-8")
    (folder / "mine.toml").write_text(questions, encoding="utf-8-sig")
    (folder / "roster.csv").write_text("\n".join(["id", *ids]))
    files = [folder / "roster.csv", "--questions", folder / "mine.toml", "--out", folder / "hw"]
    return run("homework", *files, *options)


def marks(folder, name="marks-1"):
    return {row[0]: row[2:6] for row in sheet(folder, 0, name)}


def test_from_a_lecturers_own_files_to_the_gradebook(tmp_path):
    assert set_from(tmp_path, "--notation", "li-hang").exit_code == 0
    assert dt.notation() == "zhou"
    (tmp_path / "walks.csv").unlink()
    (tmp_path / "roster.csv").write_text("id\n009\n")
    run("homework", tmp_path / "roster.csv", "--out", folder := tmp_path / "hw", "--add")
    letters = {}
    for id in ("007", "009"):
        page = BeautifulSoup((folder / f"students/{id}.html").read_bytes(), "html.parser").body
        assert "=Sky & <b>walks</b>" in page.text and not page.select("b, i, script, math")
        assert not any(told in str(page) for told in ("0.42", "0.97", "concave", "not matter"))
        letters[id] = "ABC"[
            [option.text for option in page.select(".dt-lettered li")].index("不会")
        ]
    assert "g(D" in open_homework(folder).students[2].problems[0].solution.text
    answers = (
        "Timestamp,Student ID,Q1,Problem 2,Can a split <i>raise</i> the weighted entropy?\n"
        f"2026/10/05 9:10:11 AM GMT+8,007,0.42,{GROWN.format('sky')},{letters['007']}\n"
        '2026/10/05 9:12:00 AM GMT+8,008,0.551,"0.673\n0.42\n0.42\nwind\n3\n1\n100%",=Always\n'
        f"2026/10/05 9:14:00 AM GMT+8,009,-,(2) 0.42,({letters['009']})\n"
    )
    grade(folder, answers)
    assert marks(folder) == {
        "007": [1, 1, 1, 3],
        "008": [0, 0.71, 0, 0.71],
        "009": [0, 0.14, 1, 1.14],
    }
    assert ["008", "", "2. Grow a tree by ID3 (1)", "0.673", "0.971", "Wrong"] in [
        row[:6] for row in sheet(folder, 1)
    ]
    feedback = {id: words(folder / f"marks-1/feedback/{id}.html") for id in ("008", "009")}
    assert "5 of the 7 parts" in feedback["008"] and "Natural logarithm" in feedback["008"]
    assert "0.971" in feedback["008"] and "0.971" not in feedback["009"]
    for name in ("marks-1/gradebook.xlsx", "teacher/answers.xlsx"):
        book = openpyxl.load_workbook(folder / name)
        assert not [cell for page in book for row in page for cell in row if cell.data_type == "f"]


@pytest.mark.parametrize(
    ("grown", "mark"),
    [
        (GROWN.format("sky"), 1),
        (GROWN.format("WIND"), 1),
        ("（1）0.971；（2）0.42；（3）0.42；（4）sky；（5）2；（6）1；（7）1", 1),
        ("1. 0.971\n2. 0.42\n3. 0.42\n4. sky\n5. 2\n6. 1\n7. 1", 1),
        ("7) 1, 1) 0,971, 4) sky", 0.43),
        ("0,971; 0,42; 0,42; sky; 2; 1; 1;", 1),
        ("0.971, 0.42,0.42,sky, 2, 1, 5/5", 1),
        ("0.971 0.42 0.42 sky - 不会 1", 0.71),
        (GROWN.format("sky").replace("(5) 2", "(5) 2.4"), 0.86),
        ("0.971; 0.42; sky; 2; 1; 1", "?"),
        ("(1) 0.971 (1) 0.42", "?"),
        ("(8) 1", "?"),
        (GROWN.format("rain"), "?"),
    ],
)
def test_a_version_2_key_always_marks_the_same(tmp_path, grown, mark):
    (tmp_path / "teacher").mkdir()
    shutil.copy(KEY, tmp_path / "teacher/key.json")
    grade(tmp_path, [["id", "Q1", "Q2", "Q3"], ["007", "0.42", grown, "不会"]])
    assert marks(tmp_path)["007"][:3] == [1, mark, 1]


def test_options_are_shuffled_for_each_student(tmp_path):
    concept = QUESTIONS[QUESTIONS.index("[[concept]]") :]
    set_from(tmp_path, "--moodle", 2, questions=concept, ids=[f"s{n}" for n in range(60)])
    problems = [student.problems[0] for student in open_homework(tmp_path / "hw").students]
    assert {problem.check("A").correct for problem in problems} == {True, False}
    asked = ElementTree.parse(tmp_path / "hw/teacher/moodle.xml").getroot()[1]
    right = [a.findtext("text") for a in asked.findall("answer") if a.get("fraction") == "100"]
    assert right == ["<p>不会</p>"]


def test_the_teachers_key_shows_every_part_and_counts_as_counts(tmp_path):
    numbers = CONCEPT.replace('"Because"', "0.5") + "wrong = [1, -1, 0]"
    set_from(tmp_path, questions=QUESTIONS + numbers)
    row = BeautifulSoup((tmp_path / "hw/teacher/key.html").read_bytes(), "html.parser").tbody.tr
    grown, concept = ([line.text for line in row("td")[k]("div")] for k in (3, 5))
    assert grown[3:] == ["(4) sky, wind", "(5) 2", "(6) 1", "(7) 1.000"]
    assert concept == ["C. 0.5"]


def written(keys, taken):
    given = (choice or key.accepted[0] for key, choice in zip(keys, taken, strict=True))
    return " ".join(f"({k}) {answer}" for k, answer in enumerate(given, start=1))


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("topic", WHOLE)
def test_every_way_through_a_whole_problem_earns_the_full_mark(topic, language):
    problem = on_paper(whole := dt.exercise(topic, 1, language=language))
    assert len(problem.ways) == 1 or any(step.when for step in whole.steps)
    assert len(problem.asks) > 2
    assert {_judged(problem, written(way.keys, way.taken)).points for way in problem.ways} == {1}
    assert problem.from_dict(problem.to_dict()) == problem


def test_later_parts_must_follow_the_students_own_tie():
    problem = on_paper(dt.exercise("post-prune", 1))
    one, other = problem.ways
    assert _judged(problem, written(one.keys, other.taken)).parts[1].verdict.correct
    assert _judged(problem, written(one.keys, other.taken)).points < 1


@pytest.mark.parametrize("topic", ["grow-id3", "grow-cart", "pre-prune", "weakest-links"])
def test_the_parts_do_not_depend_on_the_answers(topic):
    """Problems whose finished trees differ are asked alike, but for the names in their tables."""
    wholes = {len(whole.parts): whole for whole in (dt.exercise(topic, seed) for seed in range(3))}
    shapes = {tuple(ask.split("“")[0] for ask in on_paper(whole).asks) for whole in wholes.values()}
    assert len(wholes) > 1 and len(shapes) == 1


def test_an_adaboost_sheet_does_not_point_to_a_row_that_a_stump_gets_wrong():
    asks = on_paper(dt.exercise("adaboost", 0)).asks
    assert len(asks) >= 9 and not any("weight of row" in ask for ask in asks)


def test_the_counts_are_those_of_the_finished_work():
    whole = dt.exercise("grow-id3", 1)
    tree, keys = dt.grow(whole.table), on_paper(whole).ways[0].keys
    labels = [tree.answer(node) for node in tree.walk() if node.is_leaf]
    assert [key.accepted for key in keys[-3:-1]] == [[labels.count("yes")], [labels.count("no")]]
    whole = dt.exercise("pre-prune", 1)
    made = len(dt.grow(whole.table, validation=whole.validation).steps)
    assert on_paper(whole).ways[0].keys[3].accepted == [made]


def test_a_threshold_that_a_later_part_quotes_is_not_asked():
    table = pd.DataFrame({"sky": [*"ssrrsr"], "heat": [1, 2, 3, 1, 5, 4], "walk": [*"yynynn"]})
    whole = dt.exercise("grow-id3", table=table)
    assert whole.parts[0].answer == "heat ≤ 2.5"
    problem = on_paper(whole)
    assert whole.parts[0].ask not in problem.asks
    verdicts = [_judged(problem, f"(4) {typed}") for typed in ("Heat<=2.5", "2.5", "sky", "3.5")]
    assert [verdict.points for verdict in verdicts] == [0.14, 0.14, 0, None]


def test_whole_topics_are_set_by_name(tmp_path):
    (roster := tmp_path / "roster.csv").write_text("id\n1\n")
    options = ["--topics", "gini", "grow-c4.5", roster, "--out", tmp_path / "hw"]
    assert "--moodle cannot write" in run("homework", *options, "--moodle", 2).output
    run("homework", *options)
    assert open_homework(tmp_path / "hw").topics == ["gini", "grow-c4.5"]


CONCEPT = '[[concept]]\nask = "Why?"\nright = "Because"\n'


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"questions": "[[concept]]\nask = Why?"}, "line 2"),
        ({"questions": "[concept]\nask = 'Why?'"}, "begin each with a line"),
        ({"questions": ""}, "begin each with a line"),
        ({"questions": CONCEPT}, "[[concept]] number 1: The field wrong is missing"),
        ({"questions": CONCEPT + "wrong = 'No'"}, "wrong has the wrong form"),
        ({"questions": CONCEPT + "wrong = [[]]"}, "wrong has the wrong form"),
        ({"questions": CONCEPT + "wrong = ['because.']"}, "repeats another"),
        ({"questions": CONCEPT + "wrong = ['B']"}, "an option's letter"),
        ({"questions": QUESTIONS.replace("column", "colum")}, "no field 'colum'"),
        ({"questions": QUESTIONS.replace("grow-id3", "grow-id")}, "[[problem]] number 2"),
        ({"questions": QUESTIONS.replace("grow-id3", "write-gain")}, "write-gain"),
        ({"questions": QUESTIONS.replace("walks.csv", "none.csv")}, "none.csv"),
        ({"table": WALKS.replace("rain,calm", ",calm")}, "Row 3 (?, yes)"),
        ({"table": WALKS + "sun,calm,yes,no\n"}, "walks.csv: Row 7"),
        ({"questions": QUESTIONS.replace('column = "sky"', "read = {name = 'x'}")}, "'name'"),
        ({"table": WALKS + "sun,calm,yes\n" * 30}, "at most 30"),
    ],
    ids=range(16),
)
def test_a_fault_is_named_with_its_file_and_entry(tmp_path, change, message):
    result = set_from(tmp_path, **change)
    assert result.exit_code == 1 and "mine.toml" in result.output and message in result.output
    assert not (tmp_path / "hw").exists()
