"""Text files, as people save and type them, give the clean table or a question."""

import io
import pickle
import random
import signal
from contextlib import redirect_stdout, suppress

import pandas as pd
import pytest

import dtviz as dt
from dtviz import text
from dtviz.data import NAMES
from dtviz.data.identifiers import id_columns
from dtviz.data.reading import read_bytes, read_cells

GOLF = dt.load("golf").to_csv(lineterminator="\n")
MELONS = dt.load("watermelon-3.0", "zh").to_csv(lineterminator="\n")


def reading(contents, **options):
    return read_bytes(contents.encode(), "mine.csv", **options)


def column(*cells, sep=";", **options):
    """The cells, read as the column x of a table."""
    lines = [f"x{sep}y", *(f"{cell}{sep}yes" for cell in cells)]
    values = reading("\n".join(lines), **options).frame["x"]
    return [None if pd.isna(value) else value for value in values]


def ways(contents, **options):
    """The reading under each choice of the question that a file raises."""
    with pytest.raises(dt.Ambiguity) as caught:
        reading(contents, **options)
    return [reading(contents, **options | choice.options) for choice in caught.value.choices]


def days(*spellings):
    return [pd.Timestamp(spelling) for spelling in spellings]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", NAMES)
def test_a_bundled_table_comes_back_as_it_was(name, language):
    table = dt.load(name, language)
    pd.testing.assert_frame_equal(reading(table.to_csv()).frame, table)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_chinese_encodings(encoding):
    table = read_bytes(MELONS.encode(encoding), "西瓜.csv").frame
    pd.testing.assert_frame_equal(table, dt.load("watermelon-3.0", "zh"))


def test_big5_and_windows_1252():
    big5 = "編號,色澤,紋理,好瓜\n1,青綠,清晰,是\n2,烏黑,模糊,否\n3,淺白,稍糊,否\n".encode("big5")
    assert read_bytes(big5, "a.csv").frame["色澤"].tolist() == ["青綠", "烏黑", "淺白"]
    western = GOLF.replace("sunny", "ensoleillé").encode("cp1252")
    assert read_bytes(western, "a.csv").frame.loc[1, "outlook"] == "ensoleillé"


@pytest.mark.parametrize(
    ("word", "encoding"), [("编号", "gbk"), ("天气", "gbk"), ("Größe", "cp1252"), ("año", "cp1252")]
)
def test_one_foreign_heading_is_read_rightly_or_offered_as_a_choice(word, encoding):
    data, options = GOLF.replace("outlook", word).encode(encoding), {"index": None}
    try:
        read_bytes(data, "a.csv")
    except dt.Ambiguity as question:
        (choice,) = (choice for choice in question.choices if choice.label == repr(word))
        options |= choice.options
    assert read_bytes(data, "a.csv", **options).frame.columns[1] == word


def test_encoding_overrides():
    data = "небо,игра\nясно,да\nдождь,нет".encode("cp1251")
    assert read_bytes(data, "a.csv", encoding="cp1251").frame["небо"].tolist() == ["ясно", "дождь"]
    with pytest.raises(dt.InputError, match="encoding='utf-8'"):
        read_bytes(data, "a.csv", encoding="utf-8")


SAME_AS_GOLF = {
    "semicolons": GOLF.replace(",", ";"),
    "tabs": GOLF.replace(",", "\t"),
    "full-width commas": GOLF.replace(",", "，"),
    "both commas": GOLF.replace(",hot", "，hot"),
    "sep line": "sep=^\r\n" + GOLF.replace(",", "^"),
    "old Mac line ends": GOLF.replace("\n", "\r"),
    "double-spaced": GOLF.replace("\n", "\r\r\n"),
    "stray spaces": GOLF.replace(",", " ,\u00a0"),
    "empty columns": "".join(f",{line},,\n" for line in GOLF.splitlines()),
    "empty rows": GOLF.replace("\n5,", "\n,,,,,\n \n5,") + ",,,,,\n",
    "title": "Golf, as played in 1986\n\n" + GOLF,
    "padded title": "Golf,,,,,\nBy,Quinlan,,,,\n" + GOLF,
    "groups of columns": "row,weather,weather,weather,weather,answer\n" + GOLF,
    "notes": GOLF + "\nSource: Quinlan, 1986\nCollected over two weeks\n",
    "total": GOLF + "Total,,,,,14\n",
    "header again": GOLF.replace("\n8,", "\n" + GOLF.splitlines()[0] + "\n8,"),
    "code fence": f"```csv\n{GOLF}```\n",
    "letter case": GOLF.replace("yes", "Yes", 1).replace("no\n", "NO\n", 1),
    "full stop": GOLF.replace("high", "high.", 1),
    "Excel's booleans": GOLF.replace("true", "TRUE").replace("false", "FALSE"),
}


@pytest.mark.parametrize("change", SAME_AS_GOLF)
def test_golf_however_it_was_saved(change):
    pd.testing.assert_frame_equal(reading(SAME_AS_GOLF[change]).frame, dt.load("golf"))


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,5", "2,250"], [1.5, 2.25]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1\u00a0234,5", "1'000"], [1234.5, 1000]),
        (["0.697", "1.234"], [0.697, 1.234]),
        (["7%", "12,5 %", "0"], [0.07, 0.125, 0]),
        (["$1,200", "-$5", "($3.50)", "4"], [1200, -5, -3.5, 4]),
        (["￥30", "40元"], [30, 40]),
        (["１２．５", "−3", "1e-3"], [12.5, -3, 0.001]),
        (["170 cm", "165cm"], [170, 165]),
        (["1", "", "?", "-", "NA", "N/A", "#DIV/0!", "null"], [1, *[None] * 7]),
        (["007", "010", "123"], ["007", "010", "123"]),
        (["110101200001011234", "110101200001011235"], None),
        (["+", "-", "+"], None),
        (["US", "NA", "EU"], None),
        (["None", "Some", "Full"], None),
        (["$", "$$", "$$$"], None),
        (["0-10", "10-30", ">60"], None),
        (["1班", "2班"], None),
        (["very\u00a0high", "low"], ["very high", "low"]),
        (["red", "NA", "-", "blue"], ["red", None, None, "blue"]),
        (['"two\nlines; one cell"', "b"], ["two\nlines; one cell", "b"]),
        (["13/02/2024", "01/03/2024"], days("2024-02-13", "2024-03-01")),
        (["2/13/24", "1/3/24"], days("2024-02-13", "2024-01-03")),
        (
            ["2024年3月1日", "2024/3/2", "3 Mar 2024"],
            days("2024-03-01", "2024-03-02", "2024-03-03"),
        ),
        (
            ["March 4th, 2024 2:30 PM", "2024/3/5 上午12:10"],
            days("2024-03-04 14:30", "2024-03-05 0:10"),
        ),
        (["2024-03-01T08:00+08:00", "2024-03-01T01:00Z"], days("2024-03-01", "2024-03-01 01:00")),
    ],
)
def test_cells(cells, expected):
    assert column(*cells) == (expected or cells)


def test_missing_overrides_the_usual_words():
    assert column("NA", "-", "None", "", missing=["None"]) == ["NA", "-", None, None]
    assert column("5", "-999", missing={"x": -999}) == [5, None]


def test_the_rest_of_the_file_is_evidence():
    assert reading("a;b\n1,234;0,5\n2,345;1,5").frame["a"].tolist() == [1.234, 2.345]
    assert reading("a;b\n1,234;0.5\n2,345;1.5").frame["a"].tolist() == [1234, 2345]
    assert column("1.234", "2.345", sep=",") == [1.234, 2.345]
    both = reading("a,b\n01/02/2024,13/01/2024\n03/04/2024,1/1/2024").frame
    assert both["a"].tolist() == days("2024-02-01", "2024-04-03")


@pytest.mark.parametrize(
    ("cells", "row", "outcomes"),
    [
        (["7", "1,234"], 3, [[7, 1234], [7, 1.234]]),
        (["7", "1.234"], 3, [[7, 1.234], [7, 1234]]),
        (["1/1/2024", "01/02/2024"], 3, [days("2024", "2024-02-01"), days("2024", "2024-01-02")]),
        (["24/03/15"], 2, [days("2015-03-24"), days("2024-03-15")]),
        (["1", "2", "absent"], 4, [[1, 2, None], ["1", "2", "absent"]]),
        (["1", "None", "3"], 3, [[1, None, 3], ["1", "None", "3"]]),
        (["2024-01-01", "45352"], 3, [days("2024", "2024-03-01"), ["2024-01-01", "45352"]]),
        (["2024-01-01", "2024-02-30"], 3, [[*days("2024"), None], ["2024-01-01", "2024-02-30"]]),
        (["a", "b", "A"], 4, [["a", "b", "a"], ["a", "b", "A"]]),
        (["AA", "Aa"], 3, [["AA", "AA"], ["AA", "Aa"]]),
        (["5%", "7"], 3, [[0.05, 7], ["5%", "7"]]),
        (["130", "05"], 3, [[130, 5], ["130", "05"]]),
    ],
)
def test_an_ambiguity_names_its_place_and_each_choice_settles_it(cells, row, outcomes):
    with pytest.raises(dt.Ambiguity, match=rf"'x'.*row {row}\b") as caught:
        column(*cells)
    choices = caught.value.choices
    assert all(choice.code in str(caught.value) for choice in choices)
    assert [column(*cells, **choice.options) for choice in choices] == outcomes
    assert pickle.loads(pickle.dumps(caught.value)).choices == choices


def test_a_later_choice_keeps_the_earlier_ones():
    with pytest.raises(dt.Ambiguity) as caught:
        reading("a,b\n1,2\n3,x\ny,4\n5,6", types={"a": "number"})
    assert caught.value.choices[0].options == {"types": {"a": "number", "b": "number"}}


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    contents = 'Title\n\nx,y\n1,"a\nb"\n\n2,c\n'
    assert reading(contents).rows == [4, 6]
    with pytest.raises(dt.Ambiguity, match="row 7 has 'oops'"):
        reading(contents + "oops,d\n")


def test_ragged_rows():
    lost = GOLF.replace("3,overcast,", "3,")
    with pytest.raises(dt.Ambiguity, match="Row 4 has only 5"):
        reading(lost)
    assert 3 not in reading(lost, ragged="skip").frame.index
    with pytest.raises(dt.Ambiguity, match="Row 4 has 7 cells"):
        reading(GOLF.replace("3,overcast,", "3,overcast,dull,"))
    ends_early = reading(GOLF.replace("false,no\n", "false\n", 1)).frame
    assert ends_early["play"].isna().tolist() == [True] + [False] * 13


def test_stray_quotes_do_not_swallow_rows():
    with pytest.raises(dt.InputError, match="quotation mark in row 4"):
        reading(GOLF.replace("3,overcast", '3,"overcast', 1))
    with pytest.raises(dt.InputError, match="quotation mark in row 3"):
        reading('a,b\n1,x\n2,"')
    with pytest.raises(dt.Ambiguity, match="row 4"):
        reading(GOLF.replace("3,overcast", '3,"overcast'))  # ids 3 and 13
    with pytest.raises(dt.Ambiguity, match="row 3"):
        reading(GOLF.replace("2,sunny", '2,"').replace("5,rain", '5,"'))


def test_totals_units_and_their_look_alikes():
    rows = "1,2,x\n3,4,y\n5,4,y\n"
    assert reading(f"h,w,c\ncm,kg,\n{rows}").rows == [3, 4, 5]
    assert reading(f"h,w,c\n-,-,\n{rows}").rows == [3, 4, 5]
    assert reading(f"h,w,c\n{rows}9,10,").rows == [2, 3, 4]
    assert reading(f"h,w,c\n{rows}9,10,", keep=[5]).rows == [2, 3, 4, 5]
    assert reading(f"h,w,c\n{rows}9,11,").rows == [2, 3, 4, 5]
    assert [way.rows for way in ways(f"h,w,c\n{rows}9,,")] == [[2, 3, 4], [2, 3, 4, 5]]
    assert reading("who,n\nAnn,1\nBo,2\nTotal,3").rows == [2, 3]
    assert [way.rows for way in ways("who,n\nAnn,1\nBo,2\nSum,3")] == [[2, 3], [2, 3, 4]]
    assert reading(f"h,w,c\n{rows}", skip=[3]).rows == [2, 4]
    assert reading("mark,n,c\ngood,1,x\naverage,2,y").rows == [2, 3]
    with pytest.raises(dt.Ambiguity, match="Row 4 begins with 'average'"):
        reading("mark,n\ngood,1\npoor,2\naverage,3")


def test_headers():
    assert reading("a,,a\n1,2,x\n3,4,y").frame.columns.tolist() == ["a", "column 2", "a (2)"]
    assert reading("town,2020,2021\nA,1,2\nB,3,4").frame.columns[1] == "2020"
    assert reading(GOLF.split("\n", 1)[1]).frame.shape == (14, 5)
    assert reading("5.1,3.5,setosa\n4.9,3,setosa\n6,3,virginica").frame.shape == (3, 3)
    assert reading("a,b\nc,d\ne,f", header=2).frame.to_dict("list") == {"c": ["e"], "d": ["f"]}
    assert len(reading("a,b\nc,d\ne,f", header=None, index=None).frame) == 3


@pytest.mark.parametrize("heading", ["id", "ID", "No.", "编号", "序号", "学号", "student_id", ""])
def test_an_id_column_becomes_the_index(heading):
    table = reading(f"{heading},x,y\n007,1,a\n009,2,b").frame
    assert (table.index.tolist(), table.columns.tolist()) == (["007", "009"], ["x", "y"])


@pytest.mark.parametrize(
    ("heading", "spelling"),
    [
        ("Day", "D{}"),
        ("Day", "{}"),
        ("RID", "{}0"),
        ("PassengerId", "{}7"),
        ("1、您的学号：", "2024{}"),
        ("Reg No", "{}5"),
        ("animal", "the {}th"),
    ],
)
def test_one_rule_for_what_names_rows(heading, spelling):
    golf = dt.load("golf").rename(index=spelling.format).rename_axis(heading)
    table = reading(golf.to_csv()).frame
    assert table.index.name == heading and table.columns.equals(golf.columns)
    assert list(id_columns(reading(golf.to_csv(), index=None).frame)) == [heading]


@pytest.mark.parametrize("headings", ["x,y", "hours,passed", "x,y,class", "x1,x2,y"])
def test_an_x_that_counts_up_is_data(headings):
    rest = ",1" * (headings.count(",") - 1)
    table = reading("\n".join([headings, *(f"{x},{x % 2}{rest}" for x in range(1, 11))])).frame
    assert ",".join(table.columns) == headings and id_columns(table) == {}


def test_a_target_with_a_class_for_each_row_stays_a_column():
    rows = [f"{n % 2},{n % 3},{animal}" for n, animal in enumerate("abcdefg")]
    assert list(reading("\n".join(["fur,legs,animal", *rows])).frame) == ["fur", "legs", "animal"]
    days = [f"{n % 2},{n % 3},D{n}" for n in range(7)]
    assert reading("\n".join(["a,b,Day", *days])).frame.index.name == "Day"


def test_passengers_are_named_by_id_and_name_and_their_tickets_are_text():
    tickets = [f"PC {n}" if n % 4 == 0 else str(9000 + n) for n in [*range(30), *range(10)]]
    rows = [f'{n + 1},{n % 2},"Lee, Mr. {n}",{n * 7 % 50},{t}' for n, t in enumerate(tickets)]
    table = reading("\n".join(["PassengerId,Survived,Name,Age,Ticket", *rows])).frame
    assert table.index.names == ["PassengerId", "Name"]
    assert table["Ticket"].tolist() == tickets
    assert id_columns(table) == {"Ticket": "different"}


@pytest.mark.parametrize("mass", ["0.5", "5"])
def test_a_list_is_not_taken_for_a_decimal(mass):
    found = ways(f'mass,picks\n{mass},"1,2"\n1,"1,3"\n4,2')
    assert [way.frame["picks"].tolist() for way in found] == [[1.2, 1.3, 2], ["1,2", "1,3", "2"]]


@pytest.mark.parametrize(
    ("heading", "cell", "expected"),
    [
        ("salary to date", 45352, 45352),
        ("Date", 45352, pd.Timestamp("2024-03-01")),
        ("start date", 20240301, pd.Timestamp("2024-03-01")),
    ],
)
def test_a_number_under_the_word_date(heading, cell, expected):
    assert reading(f"{heading},y\n{cell},a\n{cell},b").frame.iloc[0, 0] == expected


def test_an_odd_first_row_is_not_dropped_unasked():
    contents = "who,h,w,c\nAnn,unknown,unknown,maybe\nBo,1,2,x\nCy,3,4,y\nDi,5,4,y"
    with pytest.raises(dt.Ambiguity, match="Row 2 has 'Ann'") as caught:
        reading(contents)
    as_data, left_out, _ = (choice.options for choice in caught.value.choices)
    assert reading(contents, **as_data, types={"h": "number", "w": "number"}).rows == [2, 3, 4, 5]
    assert reading(contents, **left_out).rows == [3, 4, 5]
    assert reading(contents, missing="unknown").rows == [2, 3, 4, 5]


def test_a_first_row_that_comes_again_is_no_sure_header():
    first, rest = "student,young,yes\n", "cook,old,no\nnurse,old,no\n"
    assert len(reading(first + rest + first + "cook,young,yes").frame) == 5
    assert [len(way.frame) for way in ways(first + rest + first)] == [2, 4]
    assert [len(way.frame) for way in ways("student,23,yes\ncook,45,no\nnurse,33,no")] == [2, 3]
    assert [len(way.frame) for way in ways(first + rest + "cook,old,yes")] == [3, 4]


@pytest.mark.parametrize("read", [read_bytes, read_cells])
@pytest.mark.parametrize("row", ["Sum,70,", "Sum,70,b", "Max,60,", "Min,,", "*Wu,70,"])
def test_a_student_is_no_total(read, row):
    for rows in (f"Ann,80,a\n{row}\nBo,90,b", f"Ann,80,a\nBo,90,b\n{row}"):
        assert read(f"name,mark,group\n{rows}".encode(), "a.csv").rows == [2, 3, 4]


@pytest.mark.parametrize("read", [read_bytes, read_cells])
@pytest.mark.parametrize("details", ["班级：,计科1班,任课教师：,王老师", "课程编号,C1,教师,王老师"])
@pytest.mark.parametrize("ends", ["最高分,,90,85\n最低分,,70,60", ",平均分,80,75", "Max,,90,85"])
def test_a_class_list_between_its_details_and_its_statistics(read, details, ends):
    table = "学号,姓名,平时,期末\n101,张三,90,85\n102,李四,70,60\n103,王五,80,80"
    found = read(f"成绩单\n{details}\n{table}\n{ends}".encode(), "a.csv")
    assert found.rows == [4, 5, 6] and list(found.frame)[-2:] == ["平时", "期末"]


@pytest.mark.parametrize("read", [read_bytes, read_cells])
@pytest.mark.parametrize(
    ("details", "names"),
    [
        ("班级：,计科1班,任课教师：,王老师", "学号,姓名,1,2"),
        ("课程编号,C1,教师,王老师", "学号,姓名,1,2"),
        ("Class:,CS1,Teacher:,Wang", "id,group,1,2"),
    ],
)
def test_details_above_a_header_that_numbers_its_questions(read, details, names):
    table = f"{details}\n{names}\n101,张三,90,85\n102,李四,70,60\n103,王五,80,80"
    found = read(table.encode(), "a.csv")
    assert found.rows == [3, 4, 5] and list(found.frame)[-2:] == ["1", "2"]


@pytest.mark.parametrize("top", ["who,job,a,b\nSid,cook,1,2", "性别：,职业：,a,b\n男,学生,1,2"])
def test_a_first_row_that_counts_by_chance_is_data(top):
    assert reading(f"{top}\nAl,cook,3,5\nBo,cook,2,2\nCy,vet,4,1").rows == [2, 3, 4, 5]


def test_details_as_wide_as_a_header_of_unknown_words():
    table = dt.load("golf").to_csv(index=False)
    assert ways("Class:,CS1,Teacher:,Wang,2nd term\n" + table)[-1].frame.equals(
        reading(table).frame
    )


def test_a_header_one_name_short():
    first, last = (way.frame for way in ways("a,b\n7,2,x\n3,4,y"))
    assert first.to_dict("index") == {7: {"a": 2, "b": "x"}, 3: {"a": 4, "b": "y"}}
    assert last.to_dict("list") == {"a": [7, 3], "b": [2, 4], "column 3": ["x", "y"]}


ARFF = (
    "% A long comment, with commas.\n% \n" * 40
    + """@RELATION\t'loans, in short'
@attribute 'checking status' { '<0', 'no checking', NA}
@attribute\tamount\tREAL
@attribute grade {1,2,3} % levels, though they look like numbers
@attribute remark string
@attribute day date "dd/MM/yyyy"
@data
% and another
'no checking', 1.234, 1, 'it\\'s late, 好', 01/02/2024
'<0',?,3,Total,?
NA,7,?,total,03/02/2024
"""
)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_arff_is_read_as_it_is_declared(line_end):
    table = reading(ARFF.replace("\n", line_end)).frame
    assert table.astype(object).where(table.notna(), None).to_dict("list") == {
        "checking status": ["no checking", "<0", "NA"],
        "amount": [1.234, None, 7],
        "grade": ["1", "3", None],
        "remark": ["it's late, 好", "Total", "total"],
        "day": [pd.Timestamp("2024-02-01"), None, pd.Timestamp("2024-02-03")],
    }


@pytest.mark.parametrize("row", ["NA,7", "NA,seven,1,a,?", "{1 7}", "'NA,7,1,a,?"])
def test_a_bad_row_of_arff_is_named(row):
    with pytest.raises(dt.InputError, match="Line 92 of"):
        reading(f"{ARFF}{row}\nNA,7,1,a,?")


def mangled_files(n):
    """Good files with pieces put in, once or thousands of times, and pieces cut out."""
    dice = random.Random(0)
    pieces = [
        *",;\t\n\r\"' %#(.0-:/\\{好\0",
        "% \n",
        "1,",
        "1 ",
        "\n1",
        "Total",
        "id",
        "@data\n",
        "年",
    ]
    yield "% \n" * 30 + "a,b\n1,2\n"
    for _ in range(n):
        contents = dice.choice([GOLF, MELONS, ARFF, "x\n1,5\n2", "a;b\n1/2/24 3:04;$5\n;6%"])
        for _ in range(dice.randint(1, 3)):
            place = dice.choice([0, len(contents), *dice.choices(range(len(contents) + 1), k=4)])
            run = dice.choice(pieces) * dice.choice([1, 1, 2, 40, 3000])
            contents = contents[:place] + run + contents[place + dice.choice([0, 1, 30]) :]
        yield contents


@pytest.mark.skipif(not hasattr(signal, "alarm"), reason="Windows has no alarm")
def test_any_file_soon_gives_a_table_or_a_message():
    usual = signal.signal(signal.SIGALRM, lambda *_: pytest.fail(f"hung on {contents[:200]!r}"))
    tables = 0
    try:
        for contents in mangled_files(200):
            signal.alarm(20)
            with suppress(dt.InputError):
                tables += not reading(contents).frame.empty
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, usual)
    assert tables > 40


def test_a_level_called_student_is_no_header():
    assert reading("job\nnurse\nstudent\ncook").frame["job"].size == 3


def test_one_row_or_column_is_singular():
    assert reading("x\n1\n2").summary[0] == "mine.csv: 2 rows × 1 column."
    assert reading("x,y\n1,2").summary[0] == "mine.csv: 1 row × 2 columns."


def test_what_is_no_id():
    assert "id" in reading("id,y\n1,a\n1,b").frame
    assert "age" in reading("age,y\n1,a\n2,b").frame
    assert "id" in reading(GOLF, index=None).frame
    assert reading("y,who\na,Ann\nb,Bo", index="who").frame.index.tolist() == ["Ann", "Bo"]


def test_the_summary_tells_every_change():
    contents = "Survey\nid;share;ripe;spare\n1;12,5%;Yes;\n2;?;yes;\n3;7%;yes;\nTotal;19,5%;;"
    assert reading(contents).summary == [
        "mine.csv: 3 rows × 2 columns.",
        "It was read as UTF-8 text, separated by semicolons.",
        "The title above row 2, 'Survey', was left out.",
        "The column names are in row 2.",
        "Row 6 was left out as a total; keep=[6] keeps it.",
        "The column 'spare' is empty and was left out.",
        "'id' is the row id, so no tree splits on it; index=None makes it an ordinary column.",
        "Numbers: 'share'.",
        "Text: 'ripe'.",
        "Percentages became fractions (25% is 0.25) in 'share'.",
        "A comma is the decimal mark in 'share'.",
        "Spellings were made uniform: 'Yes' → 'yes' in 'ripe'.",
        "Missing values: 'share' (1).",
        "These count as missing: '?'.",
    ]


def test_read_prints_in_the_current_language_unless_quiet(tmp_path, capsys):
    path = tmp_path / "西瓜.xlsx"  # the extension lies
    path.write_bytes(MELONS.encode("gbk"))
    with text.speaking("zh"):
        table = dt.read(path)
    assert capsys.readouterr().out.startswith("西瓜.xlsx：17 行 × 9 列。\n按 GB18030 编码读取")
    assert dt.read(io.BytesIO(path.read_bytes()), quiet=True).equals(table)
    assert capsys.readouterr().out == ""


def test_the_summary_is_printed_where_chinese_cannot_be():
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "cp1252")) as pipe:
        assert len(dt.read(io.BytesIO(MELONS.encode()))) == 17
    pipe.seek(0)
    assert "Numbers: '\\u5bc6\\u5ea6'" in pipe.read()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"a,b\n", "no rows of data"),
        (b"%PDF-1.7\n1,2\n3,4", "not a CSV"),
        (b'{"a": 1,\n "b": 2}', "not a CSV"),
        (b"<html><table><tr><td>1,2", "not a CSV"),
        (b"PK\x03\x04 and no more", "damaged"),
        (bytes(range(256)), "not text|not a CSV"),
        (b"Dear class\nThis is a letter, you see.\nSee you on Monday.", "no table at all"),
    ],
)
def test_what_is_no_table(data, cause):
    with pytest.raises(dt.InputError, match=cause):
        read_bytes(data, "mine.csv")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"header": 0}, "counting from 1"),
        ({"header": 99}, "Row 99 is empty"),
        ({"sep": ";;"}, "one character"),
        ({"types": {"outlok": "text"}}, "Did you mean 'outlook'"),
        ({"decimal": ";"}, "choose from '.', ','"),
        ({"skip": 3}, "a list of row numbers"),
        ({"index": 0}, "the name of the id column"),
        ({"na_values": []}, "no option 'na_values'"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(dt.InputError, match=cause):
        reading(GOLF, **options)


def test_bad_paths(tmp_path):
    with pytest.raises(dt.InputError, match="no file 'gone"):
        dt.read(tmp_path / "gone.csv")
    with pytest.raises(dt.InputError, match="cannot be opened"):
        dt.read(tmp_path)
    with pytest.raises(dt.InputError, match="'rb'"):
        dt.read(io.StringIO(GOLF))


def test_an_answer_sheet_stays_as_typed():
    sheet = read_cells(b"Week 3\nid;1;2;3\n007; 0,247 ;7/15;\n008;NA;Yes;\n009\n", "answers.csv")
    assert sheet.frame.columns.tolist() == ["id", "1", "2", "3"]
    assert sheet.frame.to_numpy().tolist() == [
        ["007", "0,247", "7/15", ""],
        ["008", "NA", "Yes", ""],
        ["009", "", "", ""],
    ]
    assert sheet.rows == [3, 4, 5]


@pytest.mark.parametrize("top", ["", "学号\n", "student\n", "Class list\n\nname\n"])
@pytest.mark.parametrize("students", [["001", "002"], ["s01", "s02"], ["Ann Lee", "Bo Wu"]])
def test_a_roster_of_one_column_loses_nobody(top, students):
    roster = read_cells((top + "\n".join(students)).encode(), "roster.csv").frame
    assert roster.iloc[:, 0].tolist() == students


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("学号,Q1,Q2\n001,0.2,0.3\n", "gbk"),
        ("花萼长度,花瓣宽度\n5.9,1.8\n5.4,1.5\n", "gbk"),
        ("ÀÉÎÕÜ,ñ\néèêë,çàù\n", "utf-8"),
        ("ölçü,sinif\nküçük,évet\n", "cp1252"),
    ],
)
def test_a_few_characters_are_enough_to_tell_the_encoding(tmp_path, text, encoding):
    (file := tmp_path / "small.csv").write_bytes(text.encode(encoding))
    table = dt.read(file, quiet=True, index=False)
    assert ",".join(table.columns) == text.partition("\n")[0]


@pytest.mark.parametrize("rows", ['1,x,"\n2,y,"\n3,z,c\n', '",x,a\r\n",y,b\r\n3,z,c\r\n'])
def test_ditto_marks_at_either_edge_swallow_no_row(rows, tmp_path):
    (tmp_path / "ditto.csv").write_bytes(f"id,kind,class\n{rows}".encode())
    with pytest.raises(dt.Ambiguity, match="several rows"):
        dt.read(tmp_path / "ditto.csv")
