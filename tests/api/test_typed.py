"""dt.tree: a tree from a book, from printed text, or from the reader's own ID3."""

import pickle
import random

import numpy as np
import pandas as pd
import pytest
from naive import random_table

import dtviz as dt
from dtviz import text

GOLF = dt.load("golf", "en")
OWN = {
    "outlook": {
        "sunny": {"humidity": {"high": "no", "normal": "yes"}},
        "overcast": "yes",
        "rain": {"windy": {True: "no", False: "yes"}},
    }
}
TYPED = """
    outlook = sunny
        humidity = high: no
        humidity = normal: yes
    outlook=overcast:yes
    outlook = rain:
      windy = TRUE: no (2.0/0.0)
      windy = FALSE: yes
"""


@pytest.mark.parametrize("table", [None, GOLF, GOLF[GOLF.columns[::-1]]])
@pytest.mark.parametrize("spec", [OWN, TYPED])
def test_the_golf_tree_as_people_write_it(spec, table):
    tree = pickle.loads(pickle.dumps(dt.tree(spec, table)))
    assert tree.predict(GOLF).tolist() == GOLF["play"].tolist()
    assert (tree.n_leaves, tree.score(GOLF)) == (5, 1)
    if table is not None:
        assert tree.root.weight == 14
        assert tree.steps[0].gain == pytest.approx(dt.gain(GOLF, "play", "outlook"))


@pytest.mark.parametrize("language", text.LANGUAGES)
@pytest.mark.parametrize("way", ["id3", "cart", "oblique", "regression"])
@pytest.mark.parametrize("seed", range(6))
def test_a_grown_tree_comes_back_from_its_dict_and_its_text(seed, way, language):
    table = random_table(seed, way == "regression")
    table = table.assign(y=table["y"] + table.index / 8) if way == "regression" else table
    tree = dt.grow(table, **{"task" if way == "regression" else "method": way})
    with text.speaking(language):
        assert str(dt.tree(str(tree), table)) == str(tree)
        from_dict, bare = dt.tree(tree.to_dict(), table), dt.tree(str(tree))
    if way == "regression":
        assert from_dict.predict(table).tolist() == pytest.approx(tree.predict(table).tolist())
        assert bare.predict(table).tolist() == pytest.approx(tree.predict(table).tolist(), abs=0.01)
    else:
        assert from_dict.predict(table).tolist() == tree.predict(table).tolist()
        assert bare.predict(table.dropna()).tolist() == tree.predict(table.dropna()).tolist()


def test_levels_that_hold_signs_dates_and_many_levels_come_back():
    days = pd.DataFrame({"day": pd.date_range("2024-03-01", periods=4), "y": list("aabb")})
    dice = np.random.default_rng(0)
    crowded = pd.DataFrame(dice.integers(20, size=(90, 2))).map("v{}".format).add_prefix("x")
    for table in (dt.load("credit-g")[:60], days, crowded.assign(y=list("abc" * 30))):
        tree = dt.grow(table, max_depth=2)
        for again in (dt.tree(str(tree)), dt.tree(tree.to_dict(), table)):
            assert again.predict(table).tolist() == tree.predict(table).tolist()


def test_leaves_keep_their_labels_against_the_rows():
    tree = dt.tree({"outlook": {"sunny": "yes", "overcast": "no", "rain": "yes"}}, GOLF)
    assert tree.predict({"outlook": ["sunny", "overcast"]}).tolist() == ["yes", "no"]
    assert dict(zip(tree.classes, tree.node("overcast").counts, strict=True)) == {"no": 0, "yes": 4}
    assert dt.prune(tree, validation=GOLF).tree.rules() == ["ALWAYS play = yes"]


def test_numbered_levels_thresholds_and_the_rest():
    fish = pd.DataFrame({"gills": [1, 1, 0, 0], "fins": [1, 0, 1, 1], "y": [1, 0, 0, 0]})
    assert dt.tree({"gills": {0: 0, 1: {"fins": {0: 0, 1: 1}}}}, fish).score(fish) == 1
    rows = {"x": [1, 2, 3]}
    assert "".join(dt.tree({"x": {"> 2": "b", "<=2": "a"}}).predict(rows)) == "aab"
    assert "".join(dt.tree("x < 2: a\nx >= 2: b").predict(rows)) == "abb"
    assert "".join(dt.tree("x != 2: b\nx = 2: a").predict(rows)) == "bab"


def test_pruning_with_no_table_goes_by_the_weights_given():
    tree = dt.tree("windy = true: no (6)\nwindy = false: yes (8)")
    assert tree.predict_proba({"windy": None})["yes"].item() == pytest.approx(8 / 14)
    assert dt.prune(tree, validation=GOLF, on_tie="prune").tree.rules() == ["ALWAYS label = yes"]
    with pytest.raises(dt.InputError, match="table"):
        dt.prune(tree, "cost-complexity")


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("outlook = rain\n    windy = true: no\n  windy = false: yes", "Line 3: its indent"),
        ("outlook = rain: no\n  windy = true: no", "Line 1: it ends in a label"),
        ("outlook = rain\noutlook = sunny: no", "Line 1: it has no label"),
        ("outlook = rain: no\n\noutlook = Rain: yes", "Line 3: it repeats"),
        ("outlook = rain: no\nwindy = true: yes", "Line 2: it asks about 'windy'"),
        ("outlok = rain: no\noutlok = sunny: yes", "Line 1: No column 'outlok'. Did you mean"),
        ("outlook = rain: no\noutlook = suny: yes", "Line 2: No level 'suny'"),
        ("outlook = rain: no\noutlook = sunny: yse", "Line 2: No class 'yse'"),
        ("outlook rain: no\noutlook sunny: no", "Line 1: 'outlook rain' is not a condition"),
        ("outlook <= 1: no\noutlook > 1: no", "does not hold numbers"),
        ("outlook <= 1: no", "do not fit together"),
        (" ", "holds no tree"),
        ({"outlook": {"rain": ["no"]}}, "branch 'rain' of 'outlook'.*neither a label"),
        ({"outlook": {}, "windy": {}}, "one column"),
        (None, "neither a label"),
    ],
)
def test_a_slip_is_named_with_its_place(spec, words):
    with pytest.raises(dt.InputError, match=words):
        dt.tree(spec, GOLF)


def test_damaged_text_gives_a_tree_or_a_sentence():
    dice, table = random.Random(0), dt.load("golf-numeric", "en")
    whole, refused = str(dt.grow(table, method="cart")), 0
    for _ in range(300):
        at = dice.randrange(len(whole))
        damaged = (
            whole[:at]
            + dice.choice(["", *"\n :|=<∈{(×−9", " + "])
            + whole[at + dice.randrange(6) :]
        )
        try:
            assert dt.tree(damaged, dice.choice([None, table])).rules()
        except dt.InputError:
            refused += 1
    assert 0 < refused < 300


def test_other_ways_to_type_the_same_question():
    table = pd.DataFrame({"a": ["p", "p", "q", "r", None, None], "y": list("AABBAA")})
    specs = ("a = p: A\na ∈ {q, r}: B", "a = p: A\na != p: B", "a＝p：A\na≠p：B")
    assert len({str(dt.tree(spec, table)) for spec in specs}) == 1
    assert str(dt.tree({"pay": {"<=50K": "no", ">50K": "yes"}})).endswith("pay = >50K: yes")


def test_leaving_out_an_empty_branch_is_still_the_methods_choice():
    melons = dt.load("watermelon-2.0", "en")
    lines = [line for line in str(dt.grow(melons)).splitlines() if not line.endswith("(0)")]
    assert all(
        step.node.chosen is step.node.best[0] for step in dt.tree("\n".join(lines), melons).steps
    )
