"""Answers as online forms export them. The layouts are the services'; the data is made up."""

import json
import shutil

import pytest
from test_homework_grading import KEY, enrol, grade, notices, points, run, sheet, words

from dtviz.classroom.homework import open_homework

RIGHT, NONE = [1, 1, 2], ["", "", ""]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "teacher").mkdir()
    shutil.copy(KEY, tmp_path / "teacher/key.json")
    return tmp_path


# Each is the headings, a row with blanks for its number, time, id and two answers, and two times.
EXPORTS = {
    "Google Forms": (
        'Timestamp,What is your student ID?,"1. Entropy: what is the entropy of your table, in '
        'bits?",Answer to problem 2',
        "{time},{id},{a},{b}",
        ("2026/10/05 9:10:11 AM GMT+8", "2026/10/05 1:02:03 PM GMT+8"),
    ),
    "Google Forms, a quiz": (
        "Timestamp,Total score,Student ID,Student ID [Score],Question 1,Question 1 [Score],"
        "Question 1 [Feedback],Question 2,Question 2 [Score],Question 2 [Feedback]",
        "{time},0.00 / 0,{id},-- / 0,{a},-- / 0,,{b},-- / 0,",
        ("2026/10/05 9:10:11 AM EST", "2026/10/05 1:02:03 PM EST"),
    ),
    "Google Forms in Chinese": (
        "时间戳记,学号,第一题,第二题的答案",
        "{time},{id},{a},{b}",
        ("2026/10/05 9:10:11 上午 GMT+8", "2026/10/05 下午1:02:03 GMT+8"),
    ),
    "Microsoft Forms": (
        "ID,Start time,Completion time,Email,Name,Last modified time,id,Problem 1,Problem 2",
        "{n},10/1/26 8:00:00,{time},anonymous,,,{id},{a},{b}",
        ("10/5/26 9:10:11", "10/5/26 13:02:03"),
    ),
    "Microsoft Forms, a quiz": (
        "Id,Start time,Completion time,Total points,Quiz feedback,Student ID,Points - Student ID,"
        "Q1,Points - Q1,Feedback - Q1,Q2,Points - Q2,Feedback - Q2",
        "{n},10/1/26 8:00:00,{time},0,,{id},,{a},0,,{b},0,",
        ("10/5/26 9:10:11", "10/5/26 13:02:03"),
    ),
    "Wenjuanxing": (
        "序号,提交答卷时间,所用时间,来源,来源详情,来自IP,1、您的学号：,"
        "2、第2题 最优划分属性,3、第1题 信息熵（保留三位小数）",
        "{n},{time},61秒,微信,N/A,192.0.2.1(未知),{id},{b},{a}",
        ("2026/10/5 9:10:11", "2026/10/5 13:02:03"),
    ),
    "Tencent Survey": (
        "编号,开始答题时间,结束答题时间,答题时长,1.学号,2.1,3.2",
        "{n},2026/10/1 8:00,{time},30,{id},{a},{b}",
        ("2026/10/5 9:10", "2026/10/5 13:02"),
    ),
    "Tencent Docs": (
        "提交时间（自动）,学号（必填）,信息熵（必填）,问题2（必填）,提交者（自动）",
        "{time},{id},{a},{b},某人",
        ("2026年10月5日 09:10", "2026年10月5日 13:02"),
    ),
    "Moodle": (
        "ID number,State,Started on,Completed,Time taken,Grade/2.00,Question 1,Response 1,"
        "Right answer 1,Question 2,Response 2,Right answer 2",
        "{id},Finished,1 October 2026  8:00 AM,{time},4 days,-,Yours?,{a},-,Yours?,{b},-",
        ("5 October 2026  9:10 AM", "5 October 2026  1:02 PM"),
    ),
}


@pytest.mark.parametrize("newest_first", [False, True])
@pytest.mark.parametrize("service", EXPORTS)
def test_each_services_export_is_marked_by_the_latest_row(folder, service, newest_first):
    headings, row, (early, late) = EXPORTS[service]
    sent = [("007", early, "1.055", "drink"), ("008", early, "1.349", "seat")]
    sent = [*sent, ("007", late, "1.522", "seat")][:: -1 if newest_first else 1]
    rows = [row.format(n=n, id=i, time=t, a=a, b=b) for n, (i, t, a, b) in enumerate(sent, 7)]
    result = grade(folder, text := "\n".join([headings, *rows]))
    assert points(folder) == {"007": RIGHT, "008": RIGHT}
    assert f"The latest was marked: row {2 if newest_first else 4}." in result.output
    assert ("Duplicate student", "007", "2, 4") in notices(folder)
    grade(
        folder,
        text,
        "--deadline",
        "2026-10-05 12:00",
        "--date-order",
        "ymd" if "2026/" in early else "mdy",
    )
    assert points(folder, "marks-2") == {"007": [0, 0, 0], "008": RIGHT}


def test_the_summary_shows_each_match_and_an_option_sets_it(folder):
    answers = "id,Problem 1,How uncertain?,Which column wins?\n007,9,1.522,seat\n"
    output = grade(folder, answers).output
    assert "1. Entropy ← 'Problem 1'\n  2. The best split ← –" in output
    assert points(folder)["007"] == [0, "?", 0]
    grade(folder, answers, "--column", "1=how uncertain?", "--column", "2=Which column wins?")
    assert points(folder, "marks-2")["007"] == RIGHT


@pytest.mark.parametrize(
    ("headings", "marks"),
    [
        ("1、您的学号：,2、1,3、2", RIGHT),
        ("Q1. Student ID,Q2. Entropy,Q3. The best split", RIGHT),
        ("id,1. What is the entropy of your table?,2) Best split (a column)", RIGHT),
        ("1、您的学号：,2、信息熵,3、你最喜欢哪一题", [1, "?", 1]),
        ("1、您的学号：,2、,3、信息熵", [0, "?", 0]),
        ("Q1 Student ID,Q2 Entropy,Q3", [1, "?", 1]),
        ("第1题 学号,第2题 信息熵,第3题 最优划分属性", RIGHT),
        ("id,信息熵（本题2分）,你在第2周学了什么", [1, "?", 1]),
        ("id,Entropy,2. Your class", [1, "?", 1]),
        ("id,Entropy,Q. 2 /1.00", [1, "?", 1]),
        ("id,1. Conditional entropy,Q2", ["?", 1, 1]),
    ],
)
def test_a_number_that_may_be_the_forms_own_names_no_problem(folder, headings, marks):
    grade(folder, f"{headings}\n007,1.522,{'0' if '2、,' in headings else 'seat'}\n")
    assert points(folder)["007"] == marks


@pytest.mark.parametrize(
    ("headings", "options", "message"),
    [
        ("Problem 2: Entropy,Notes", [], "could mean more than one problem"),
        ("Problem 1 or problem 2,Notes", [], "could mean more than one problem"),
        ("Q1. Gini impurity,Q2", [], "could mean more than one problem"),
        ("Answer to problem 1,Minutes spent on problem 1", [], "--column 1=HEADING"),
        ("Q1,Q2", ["--column", "3=Q1"], "from 1 to 2"),
        ("Q1,Q2", ["--column", "1=Q1", "--column", "2=Q1"], "give each once"),
        ("Q1,Q2", ["--column", "1=Q11"], "Did you mean 'Q1'"),
        ("Q1,Q2", ["--deadline", "2026-10-05"], "--time-column"),
        ("Q1,Q2", ["--deadline", "5/10/26"], "could not be read"),
        ("Q1,Q2", ["--deadline", "2026-10-05 18:00+08:00"], "no time zone"),
    ],
)
def test_what_is_in_doubt_is_asked_about(folder, headings, options, message):
    result = grade(folder, f"id,{headings}\n007,1.522,seat\n", *options)
    assert (result.exit_code, message in result.output) == (1, True)
    assert not (folder / "marks-1").exists()


@pytest.mark.parametrize("blank", ["(空)", "(跳过)", "（空）", "不会", "-"])
def test_words_for_a_blank_are_blanks_until_their_solutions_are_released(folder, blank):
    answers = f"id,Q1,Q2\n007,{blank},seat\n008,{blank},{blank}\n"
    grade(folder, answers)
    assert points(folder) == {"007": [0, 1, 1], "008": NONE}
    grade(folder, answers, "--release")
    for id, entropy in [("007", "1.522"), ("008", "1.349")]:
        pages = [words(folder / f"marks-{n}/feedback/{id}.html") for n in (1, 2)]
        assert [entropy in page for page in pages] == [False, True]


def test_an_answer_that_is_held_back_keeps_its_solution_even_so(folder):
    grade(folder, "id,Q1,Q2\n007,0.761*2,seat\n", "--release")
    assert "1.522" not in words(folder / "marks-1/feedback/007.html")


@pytest.mark.parametrize("heading", ["id", "id2"])
def test_a_class_numbered_from_one_is_not_taken_for_the_forms_rows(folder, heading):
    enrol(folder, ("1", ""), ("2", ""))
    grade(folder, f"ID,{heading},Q1,Q2\n1,2,1.349,seat\n2,1,1.522,seat\n")
    assert points(folder) == {"1": RIGHT, "2": RIGHT}


def test_a_deadline_holds_to_the_end_of_its_day_or_minute(folder):
    answers = (
        "id,Sent,Q1,Q2\n007,2026-10-05 23:59:59,1.522,seat\n008,2026-10-06 00:00:00,1.349,seat"
    )
    for n, deadline in enumerate(["2026-10-05", "2026/10/5 23:59"], start=1):
        grade(folder, answers, "--deadline", deadline)
        assert points(folder, f"marks-{n}") == {"007": RIGHT, "008": NONE}
    assert notices(folder) == [("Deadline", "008", "3")]
    assert sheet(folder, 0)[1][-1] == "See the sheet “To check”."
    assert "after the deadline" in words(folder / "marks-1/feedback/008.html")
    excused = grade(folder, answers.replace("2026-10-06 00:00:00", ""), "--deadline", "2026-10-05")
    assert points(folder, "marks-3")["008"] == RIGHT and "no time here" in excused.output


def test_times_that_cannot_tell_give_no_mark(folder):
    rows = "id,Sent,Q1,Q2\n007,{} 9:00,1.055,seat\n007,{} 9:00,1.522,seat\n"
    assert "--date-order" in grade(folder, rows.format("10/9/2026", "9/10/2026")).output
    grade(folder, rows.format("10/9/2026", "9/10/2026"), "--date-order", "dmy")
    assert points(folder)["007"] == RIGHT
    grade(folder, rows.format("10/9/2026", "10/9/2026"))
    assert points(folder, "marks-2")["007"] == ["?", 1, 1]


def test_times_that_lost_their_format_still_tell(folder):
    grade(folder, "id,Sent,Q1,Q2\n007,46300.6,1.522,seat\n007,46300.4,1.055,seat\n")
    assert points(folder)["007"] == RIGHT


def test_a_latest_row_with_blanks_is_pointed_out(folder):
    answers = "id,Sent,Q1,Q2\n007,2026-10-05 9:00,1.055,seat\n007,2026-10-05 9:30,1.522,\n"
    assert "earlier row answered (problem 2)" in grade(folder, answers).output
    assert points(folder)["007"] == [1, 0, 1]


def test_a_latecomer_joins_a_key_of_version_1(folder):
    (roster := folder / "roster.csv").write_text("id,name\n7,Student 01\n9,Student 03\n")
    (folder / "teacher/answers.xlsx").write_bytes(b"filled in")
    assert "Added '9'" in run("homework", roster, "--out", folder, "--add").output
    stored = json.loads((folder / "teacher/key.json").read_bytes())
    assert stored["students"][:2] == json.loads(KEY.read_bytes())["students"]
    assert (folder / "teacher/answers.xlsx").read_bytes() == b"filled in"
    assert [path.name for path in (folder / "students").iterdir()] == ["9.html"]
    first, second = open_homework(folder).students[2].problems
    grade(folder, f"id,Q1,Q2\n007,1.522,seat\n9,{first.answer},{second.answer}\n")
    assert points(folder) == {"007": RIGHT, "008": NONE, "9": RIGHT}
    assert "nothing was changed" in run("homework", roster, "--out", folder, "--add").output


@pytest.mark.parametrize(
    ("listed", "options", "message"),
    [("007,Ann", [], "belongs to 'Student 01'"), ("009,Ann", ["--topics", "gain"], "leave out")],
)
def test_a_latecomer_changes_nothing_else(folder, listed, options, message):
    (roster := folder / "roster.csv").write_text(f"id,name\n{listed}\n")
    assert message in run("homework", roster, "--out", folder, "--add", *options).output
    assert (folder / "teacher/key.json").read_bytes() == KEY.read_bytes()
