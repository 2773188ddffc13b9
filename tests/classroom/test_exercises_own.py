"""Any topic on a lecturer's own table."""

import json

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from whole_solver import solve

import dtviz as dt
from dtviz.classroom.exercises import TOPICS, WHOLE
from dtviz.classroom.exercises.box import has_others
from dtviz.classroom.exercises.problem import Exercise

golf, melons = dt.load("golf", "en"), dt.load("watermelon-2.0", "en")
train, held_out = (dt.load(f"watermelon-2.0-{part}", "en") for part in ("train", "validation"))
numeric = dt.load("golf-numeric", "en")
noise = pd.DataFrame(np.random.default_rng(0).integers(2, size=(30, 11)))
parity = [[a, b, c, a ^ b ^ c] for a in (0, 1) for b in (0, 1) for c in (0, 1)]
copies = pd.DataFrame([row[:3] + row for row in parity])


@pytest.mark.slow
def test_the_restaurant_table_is_followed_through_its_many_ties():
    task = dt.exercise("grow-id3", table=dt.load("restaurant", "en"))
    asked = [[part.taken for part, _ in solve(task, pick) if part.options] for pick in (min, max)]
    assert asked[0][0] == asked[1][0] == "Patrons" and asked[0] != asked[1]


@pytest.mark.parametrize(
    ("topic", "name", "options", "answer"),
    [
        ("entropy", "golf", {}, 0.940),
        ("entropy", "golf", {"column": "outlook"}, 1.577),
        ("gini", "golf", {}, 0.459),
        ("conditional-entropy", "golf", {"column": "outlook"}, 0.694),
        ("gain", "golf", {"column": "outlook"}, 0.247),
        ("gain", "golf", {"column": "play", "target": "outlook"}, 0.247),
        ("gain-ratio", "golf", {"column": "outlook"}, 0.156),
        ("gini-index", "golf", {"column": "outlook"}, 0.343),
        ("best-split", "watermelon-2.0", {}, "texture"),
        ("threshold", "watermelon-3.0", {"column": "density"}, 0.381),
        ("threshold", "watermelon-3.0", {"column": "sugar"}, 0.126),
        ("missing-values", "watermelon-2.0a", {"column": "color"}, 0.252),
        ("regression", "ten-points", {}, 3.359),
        ("regression", "ten-points", {"split": 1.5}, 22.648),
        ("adaboost-round", "adaboost-points", {}, 0.650),
        ("adaboost-round", "watermelon-3.0a", {}, 0.763),
        ("leaf-value", "boosting-points", {}, -0.917),
    ],
)
def test_the_books_answers(topic, name, options, answer):
    task = dt.exercise(topic, table=dt.load(name, "en"), **options)
    assert task.check(answer).correct
    assert task.answer == (answer if isinstance(answer, str) else pytest.approx(answer, abs=6e-4))
    assert all(task.check(slip.value).slip == slip.id for slip in task.key.slips)
    assert task.seed is None and "seed" not in repr(task) and task.question[0] != " "
    assert Exercise.from_dict(json.loads(json.dumps(task.to_dict(), allow_nan=False))) == task


@pytest.mark.parametrize("topic", [t for t in TOPICS if t not in ("pruning", "alpha")])
def test_a_drawn_table_brought_back_has_the_same_answer_and_slips(topic):
    drawn = dt.exercise(topic, 1)
    own = dt.exercise(topic, table=drawn.table)
    assert own.key.accepted == pytest.approx(drawn.key.accepted)
    assert [slip.id for slip in own.key.slips] == [slip.id for slip in drawn.key.slips]


def test_slips_that_cannot_be_told_apart_are_dropped():
    even = pd.DataFrame({"sky": list("aaaabbbb"), "walk": list("yyynnnny")})
    task = dt.exercise("gain", table=even)
    slips = {slip.id for slip in task.key.slips}
    assert "unweighted" not in slips and {"natural_log", "summed"} <= slips
    no_gain = even.assign(walk=list("yynnyynn"))
    assert dt.exercise("gain-ratio", table=no_gain).check(0).correct


def test_close_values_call_for_more_decimals_and_tied_thresholds_pass():
    table = pd.DataFrame({"dose": [0.001, 0.002, 0.003, 0.004], "ill": list("ynny")})
    task = dt.exercise("threshold", table=table)
    assert [task.check(t).correct for t in (0.0015, 0.002, 0.0025, 0.0035)] == [1, 0, 0, 1]
    assert "4 decimals" in task.form


@pytest.mark.parametrize(
    ("topic", "options"),
    [
        ("grow-id3", {"table": golf}),
        ("grow-c4.5", {"table": numeric}),
        ("grow-cart", {"table": golf}),
        ("pre-prune", {"table": train, "validation": held_out}),
        ("post-prune", {"table": train, "validation": held_out}),
        ("weakest-links", {"table": numeric}),
        ("adaboost", {"table": dt.load("adaboost-points")}),
        ("adaboost", {"table": dt.load("watermelon-3.0a", "en")}),
        ("gradient-boosting", {"table": dt.load("boosting-points")}),
        pytest.param("grow-id3", {"table": melons}, marks=pytest.mark.slow),
    ],
)
def test_a_student_finishes_a_whole_problem(topic, options):
    task = dt.exercise(topic, **options)
    for pick in (min, max):
        for part, turn in solve(task, pick):
            assert not part.options or sorted(part.key.accepted) == sorted(turn.right)
    assert json.loads(json.dumps(task.to_dict(), allow_nan=False))["seed"] == ""
    assert not has_others(task)


def test_zhous_pruning_on_zhous_tree():
    """The book settles ties by "navel" and by "good"."""
    tree = dt.grow(train, force={(): "navel"})
    for topic, accuracies in (("pre-prune", [3, 5, 4, 5, 5]), ("post-prune", [3, 4, 4, 5, 5])):
        task = dt.exercise(topic, tree=tree, validation=held_out)
        found = [round(7 * part.answer) for part in task.parts if not part.options]
        assert found[:4] + found[-1:] == accuracies
    task = dt.exercise("pruning", tree=tree, validation=held_out)
    assert task.check("5/7").correct and "Where classes tie" in task.question


def test_li_hangs_boosting_on_li_hangs_tables():
    parts = dt.exercise("adaboost", table=dt.load("adaboost-points")).parts
    assert parts[0].key.accepted == ["x ≤ 2.5", "x ≤ 8.5"]
    votes = [part.answer for part in parts if part.id.startswith("vote")]
    assert votes == pytest.approx([0.423649, 0.649641, 0.752039], abs=1e-6)
    parts = dt.exercise("gradient-boosting", table=dt.load("boosting-points")).parts
    assert [part.answer for part in parts if part.options] == ["x ≤ 6.5", "x ≤ 3.5", "x ≤ 6.5"]
    assert parts[-1].answer == pytest.approx(0.478, abs=5e-4)


@pytest.mark.parametrize("topic", [t for t in TOPICS | WHOLE if "boost" in t] + ["leaf-value"])
def test_odd_names_stay_text_in_boosting(topic):
    table = dt.load("adaboost-points").set_axis(["<i>{a}$", "y"], axis=1)
    if topic != "gradient-boosting":
        table["y"] = table["y"].map({1: "<i>", -1: "no cut"})
    task = dt.exercise(topic, table=table)
    assert all(part.check(part.answer).correct for part in task.parts)
    sheet = getattr(task, "worksheet", task)
    html = [sheet.givens_html, sheet.solution.html, *sheet.figures]
    assert "<i>" not in "".join(html + [part.working for part in sheet.steps])


@pytest.mark.parametrize("scale", [1e-5, 1e7])
def test_boosting_is_marked_alike_in_any_unit(scale):
    points = dt.load("boosting-points")
    last = dt.exercise("gradient-boosting", table=points.assign(y=scale * points["y"])).parts[-1]
    assert last.answer / scale**2 == pytest.approx(0.478, abs=5e-4)
    assert not last.check(1.1 * last.answer).correct


def test_a_file_is_read_with_care_and_named_in_a_fault(tmp_path):
    path = tmp_path / "天气.csv"
    path.write_bytes("编号;天气;风;出门\n1;晴;0;是\n2;雨;;否\n3;晴;1;是\n4;雨;1;否\n".encode("gbk"))
    assert dt.exercise("gain", table=path, column="天气").answer == 1
    with pytest.raises(dt.InputError, match=r"天气\.csv: Row 2 \(.*\?.*\) has no value for “风”"):
        dt.exercise("grow-id3", table=str(path))


@pytest.mark.parametrize("topic", ["best-split", "alpha", *(t for t in WHOLE if "boost" not in t)])
def test_odd_names_stay_text_and_noughts_and_ones_are_levels(topic):
    table = pd.DataFrame({"<i>{a}$": [0, 0, 1, 1, 1], 7: [True, False, True, False, False]})
    table["y"] = ["split", "<b>", "<b>", "<b>", "<b>"]
    task = dt.exercise(topic, table=table, validation=table if "-prune" in topic else None)
    assert all(part.check(part.answer).correct for part in task.parts)
    sheet = getattr(task, "worksheet", task)
    html = [sheet.givens_html, sheet.solution.html, *sheet.figures]
    page = BeautifulSoup("".join(html + [part.working for part in sheet.steps]), "html.parser")
    assert "<i>{a}$" in page.text and not page.select("i:not([class])")
    json.dumps(task.to_dict(), allow_nan=False)


@pytest.mark.parametrize(
    ("topic", "options", "words"),
    [
        ("entropy", {"table": dt.load("iris")}, "150 rows .* at most 30"),
        ("best-split", {"table": pd.DataFrame([[0] * 12, [1] * 12])}, "11 columns .* at most 10"),
        ("grow-cart", {"table": golf.assign(windy=list("abcdefghijklmn"))}, "at most 8"),
        ("grow-c4.5", {"table": noise}, "more than 100 steps"),
        pytest.param("grow-id3", {"table": copies}, "150 right ways", marks=pytest.mark.slow),
        ("post-prune", {"table": golf, "validation": pd.concat([golf] * 2)}, "at most 20"),
        ("gain", {"table": golf}, "name it with column="),
        ("gain", {"table": golf, "column": "outlok"}, "outlook"),
        ("gain", {"table": golf, "column": "play"}, "is the target"),
        ("gain", {"table": numeric, "column": "humidity"}, "threshold"),
        ("gain", {"table": golf.assign(windy=1), "column": "windy"}, "fewer than two"),
        ("gain", {"table": dt.load("ten-points"), "column": "x"}, "threshold"),
        ("gain", {"table": [[1, 2]]}, "list"),
        ("gain", {"column": "sky"}, "also give table="),
        ("entropy", {"table": dt.load("ten-points")}, "measurements"),
        ("threshold", {"table": golf, "column": "outlook"}, "to hold numbers"),
        ("regression", {"table": numeric, "column": "humidity"}, "“play” to hold numbers"),
        ("missing-values", {"table": golf, "column": "windy"}, "No value"),
        ("grow-id3", {"table": golf, "column": "windy"}, "no use for column="),
        (
            "grow-id3",
            {"table": golf.assign(Windy=golf.windy), "target": "play"},
            "tell these apart",
        ),
        ("pre-prune", {"table": golf}, "also give validation="),
        ("pruning", {"table": golf, "validation": golf.assign(outlook="fog")}, "outlook = fog"),
        ("pruning", {"table": golf, "validation": golf.iloc[:, 1:]}, "outlook"),
        ("alpha", {"tree": dt.grow(golf)}, "Gini"),
        ("alpha", {"tree": dt.grow(golf, method="cart", max_depth=0)}, "single leaf"),
        ("adaboost", {"table": golf}, "to hold numbers"),
        ("adaboost", {"table": dt.load("ten-points")}, "two classes"),
        ("adaboost", {"table": dt.load("adaboost-points").head(6)}, "nothing to work out"),
        ("adaboost-round", {"table": dt.load("adaboost-points").head(6)}, "in round 2"),
        ("gradient-boosting", {"table": numeric, "column": "humidity"}, "“play” to hold numbers"),
        ("regression", {"table": dt.load("ten-points"), "split": 99}, "every row on one side"),
        ("leaf-value", {"table": dt.load("ten-points"), "split": 2}, "no use for split="),
        ("write-gini", {"table": golf}, "no use for table="),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unfit_table_gets_one_sentence(topic, options, words):
    with pytest.raises(dt.InputError, match=words):
        dt.exercise(topic, **options)
