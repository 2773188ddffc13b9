"""What people really pass: it works, or one sentence says why not."""

import datetime
import json
import pickle
import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import dtviz as dt
from dtviz import text

GOLF, NUMERIC = dt.load("golf", "en"), dt.load("golf-numeric", "en")
TREE, MASS = dt.grow(NUMERIC), dt.load("penguins-mass", "en").head(30)
DAYS = pd.Series(pd.date_range("2024-03-01", periods=6))
ANSWERS = list("aaabbb")
METHODS = ("id3", "c4.5", "cart")


def with_x(cells):
    return pd.DataFrame({"x": cells, "y": ANSWERS})


def with_y(cells):
    return pd.DataFrame({"x": range(len(cells)), "y": cells})


REFUSED = [
    ("did_you_mean", lambda: dt.gain(GOLF, "play", "outlok")),
    ("did_you_mean", lambda: dt.grow(GOLF, "paly")),
    ("did_you_mean", lambda: dt.grow(GOLF, method="c45")),
    ("did_you_mean", lambda: dt.load("gulf")),
    ("did_you_mean", lambda: dt.grow(GOLF, force={("suny",): "windy"})),
    ("did_you_mean", lambda: dt.gini_index(GOLF, "play", "outlook", split="suny")),
    ("choose_from", lambda: dt.prune(TREE, "zzz")),
    ("not_a_table", lambda: dt.grow([[1, 2]])),
    ("not_a_table", lambda: TREE.predict(NUMERIC.to_numpy())),
    ("not_a_tree", lambda: dt.prune(GOLF)),
    ("empty_table", lambda: dt.grow(GOLF[:0])),
    ("empty_table", lambda: dt.scores(pd.DataFrame())),
    ("empty_table", lambda: dt.prune(TREE, validation=NUMERIC[:0])),
    ("duplicate_column", lambda: dt.grow(GOLF[["windy", "windy", "play"]])),
    ("too_many_rows", lambda: dt.grow(pd.DataFrame(np.zeros((1_000_001, 1))))),
    ("too_many_columns", lambda: dt.grow(pd.DataFrame(np.zeros((1, 1001))))),
    ("too_many_classes", lambda: dt.grow(with_y([f"c{n}" for n in range(201)]))),
    ("no_target_values", lambda: dt.grow(GOLF.assign(play=None))),
    ("no_target_values", lambda: dt.grow(GOLF.assign(play=np.nan))),
    ("no_target_values", lambda: dt.entropy(GOLF.assign(play=np.nan))),
    ("target_not_a_name", lambda: dt.grow(GOLF, GOLF["play"])),
    ("column_not_a_name", lambda: dt.gain(GOLF, "play", GOLF["windy"])),
    ("column_not_a_name", lambda: dt.gain(GOLF, "play", ["windy"])),
    ("target_as_column", lambda: dt.gain(GOLF, "play", "play")),
    ("target_not_numeric", lambda: dt.grow(GOLF, task="regression")),
    ("target_scale", lambda: dt.grow(with_y([1e200, 0.5, 3]))),
    ("target_scale", lambda: dt.grow(with_y([1e-200, 2e-200, 0]))),
    ("which_task", lambda: dt.grow(with_y([1, 2, 3]), method="cart")),
    ("class_only_method", lambda: dt.grow(with_y([0.5, 1, 2]), method="id3")),
    ("needs_classes", lambda: dt.scores(with_y([0.5, 1, 2]))),
    ("wrong_criterion", lambda: dt.grow(GOLF, method="c4.5", criterion="gini")),
    ("infinite", lambda: dt.grow(with_x([1, 2, 3, 4, 5, np.inf]))),
    ("infinite", lambda: dt.grow(with_y([1, 2, -np.inf]))),
    ("infinite", lambda: TREE.predict(NUMERIC.assign(humidity=np.inf))),
    ("not_a_number", lambda: TREE.predict(NUMERIC.assign(humidity="high"))),
    ("not_a_date", lambda: dt.grow(with_x(DAYS)).predict({"x": "soon"})),
    ("not_a_duration", lambda: dt.grow(with_x(DAYS - DAYS[0])).predict({"x": 3})),
    (
        "mixed_zones",
        lambda: dt.grow(with_x(DAYS)).predict({"x": ["2024-03-01T00:00Z", "2024-03-01T00:00+08"]}),
    ),
    ("nested_cells", lambda: dt.grow(with_x([[1]] * 6))),
    ("ragged", lambda: TREE.predict({"outlook": ["rain"], "windy": ["true", "false"]})),
    ("lacks_column", lambda: dt.prune(TREE, validation=NUMERIC.drop(columns="windy"))),
    ("lacks_column", lambda: dt.grow(GOLF, validation=GOLF.drop(columns="play"))),
    ("lacks_column", lambda: TREE.predict({"outlook": "rain"})),
    ("other_classes", lambda: TREE.score(NUMERIC.assign(play="是"))),
    ("other_levels", lambda: TREE.predict(NUMERIC.assign(outlook=["晴", "雨"] * 7))),
    ("other_levels", lambda: TREE.predict({"outlook": "晴", "humidity": 70, "windy": "是"})),
    ("other_levels", lambda: dt.prune(TREE, validation=NUMERIC.assign(windy=[0, 1] * 7))),
    ("misspelt_level", lambda: TREE.predict(NUMERIC[:1].assign(outlook="Suny"))),
    ("no_probabilities", lambda: dt.grow(MASS, task="regression").predict_proba(MASS)),
    ("whole_number", lambda: dt.grow(GOLF, max_depth=-1)),
    ("whole_number", lambda: dt.prune(TREE, "cost-complexity", folds=1)),
    ("whole_number", lambda: dt.prune(TREE, "cost-complexity", seed="a")),
    ("not_negative", lambda: dt.grow(GOLF, min_leaf=np.inf)),
    ("not_negative", lambda: dt.prune(TREE, "cost-complexity").at(np.nan)),
    ("share", lambda: dt.holdout(GOLF, 30)),
    ("one_row_holdout", lambda: dt.holdout(GOLF[:1])),
    ("force_shape", lambda: dt.grow(GOLF, force="windy")),
    ("force_shape", lambda: dt.grow(GOLF, force={(): ["windy"]})),
    ("cannot_force", lambda: dt.grow(GOLF, force={"overcast": "windy"})),
    ("cannot_force", lambda: dt.grow(NUMERIC, force={(): ("humidity", 1000)})),
    ("one_threshold", lambda: dt.grow(NUMERIC, force={(): ("humidity", [70, 80])})),
    ("path_too_long", lambda: TREE.node("overcast", "true")),
    ("one_threshold", lambda: dt.gain(NUMERIC, "play", "humidity", split=np.nan)),
    ("table_for_method", lambda: dt.prune(TREE, NUMERIC)),
    ("table_for_method", lambda: dt.grow(GOLF, "play", GOLF)),
    ("nested_cells", lambda: dt.holdout(with_y([[1], [2]]))),
    ("target_scale", lambda: dt.grow(with_y([0.5, 1, 2])).score(with_y([1e200]))),
    ("needs_validation", lambda: dt.prune(TREE)),
    ("base", lambda: dt.entropy([9, 5], base=1)),
    ("counts_or_labels", lambda: dt.entropy(0.5)),
    ("counts_or_labels", lambda: dt.entropy([[1, 2], [3, 4]])),
    ("target_without_table", lambda: dt.entropy([9, 5], 2)),
    ("labels_or_counts", lambda: dt.entropy([0, 1, 1, 1])),
    ("labels_or_counts", lambda: dt.entropy([0, 0, 0, 1])),
    ("labels_or_counts", lambda: dt.entropy(np.arange(60) % 12)),
    ("labels_or_counts", lambda: dt.gini(NUMERIC["humidity"])),
    ("bad_count", lambda: dt.entropy([9, -5])),
    ("bad_count", lambda: dt.gini([9, np.inf])),
    ("bad_count", lambda: dt.entropy([9, None])),
    ("no_counts", lambda: dt.entropy([0, 0])),
    ("no_counts", lambda: dt.entropy([])),
]


@pytest.mark.parametrize("language", text.LANGUAGES)
@pytest.mark.parametrize(("key", "call"), REFUSED, ids=[key for key, _ in REFUSED])
def test_refused(key, call, language):
    with text.speaking(language), pytest.raises(dt.InputError) as caught:
        call()
    words = re.split(r"\{+[^}]*\}+", text.catalogue("errors")[key][language])
    assert re.fullmatch(".+".join(map(re.escape, words)), str(caught.value))


def use_fully(table, **options):
    """Grow a tree and ask everything of it."""
    original = table.copy()
    tree = dt.grow(table, **options)
    assert tree.predict(table).index.equals(table.index)
    assert len(tree.rules()) == tree.n_leaves
    assert str(pickle.loads(pickle.dumps(tree))) == str(tree)
    assert json.loads(json.dumps(tree.to_dict()))["weight"] == len(table)
    assert dt.grow(table, validation=table, **options).n_leaves <= tree.n_leaves
    assert dt.prune(tree, validation=table).tree.score(table) >= tree.score(table)
    assert dt.prune(tree, "cost-complexity").tree.n_leaves <= tree.n_leaves
    if tree.classes:
        assert len(dt.scores(table)) == table.shape[1] - 1
    pd.testing.assert_frame_equal(table, original)
    return tree


ORDERED = {
    "dates": DAYS,
    "python dates": DAYS.dt.date,
    "zoned dates": DAYS.dt.tz_localize("Asia/Shanghai"),
    "durations": DAYS - DAYS[0],
    "python durations": pd.Series([datetime.timedelta(n) for n in range(6)], dtype=object),
    "decimals": [Decimal(n) / 10 for n in range(6)],
    "objects": pd.Series([1, 2, 2.5, 4, 5, 6], dtype=object),
    "extremes": [-1.7e308, -1, 0, 5e-324, 1, 1.7e308],
    **{kind: pd.Series(range(6), dtype=kind) for kind in ("Int64", "Float32", "uint8", "float16")},
}
LEVELS = {
    **{kind: pd.Series(ANSWERS, dtype=kind) for kind in ("object", "string[python]", "category")},
    **{kind: pd.Series([True] * 3 + [False] * 3, dtype=kind) for kind in ("bool", "boolean")},
    "numbered categories": pd.Categorical([7, 7, 7, 2, 2, 2]),
    "bins": pd.cut(range(6), 2),
    "months": pd.PeriodIndex(["2024-01"] * 3 + ["2024-02"] * 3, freq="M"),
    "dated categories": pd.Categorical(DAYS[[0, 0, 0, 1, 1, 1]]),
    "mixed": pd.Series([np.int64(1)] * 3 + ["x"] * 3, dtype=object),
}


@pytest.mark.parametrize("method", ["id3", "cart"])
@pytest.mark.parametrize("kind", ORDERED | LEVELS)
def test_column_types(kind, method):
    table = with_x((ORDERED | LEVELS)[kind])
    tree = use_fully(table, method=method)
    assert (tree.n_leaves, "threshold" in tree.to_dict()) == (2, kind in ORDERED)
    assert tree.predict(table).tolist() == ANSWERS
    assert tree.predict(table.iloc[4]).item() == tree.predict({"x": table["x"][4]}).item() == "b"
    assert tree.predict_proba({"x": None}).to_numpy().tolist() == [[0.5, 0.5]]
    assert tree.predict(table[:0]).empty


@pytest.mark.parametrize("kind", LEVELS)
def test_target_types(kind):
    table = with_y(LEVELS[kind])
    assert use_fully(table).predict(table).tolist() == table["y"].tolist()


def test_times_are_compared_as_instants_and_may_be_typed():
    zoned = dt.grow(with_x(ORDERED["zoned dates"]))
    assert zoned.to_dict()["threshold"] == "2024-03-03 12:00:00"
    assert zoned.predict({"x": "2024-03-03T05:00Z"}).item() == "b"
    assert zoned.predict({"x": "2024-03-03 05:00"}).item() == "a"
    assert dt.grow(with_x(ORDERED["durations"])).predict({"x": "61 h"}).item() == "b"


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "table",
    [
        GOLF[:1],
        GOLF.assign(play="yes"),
        GOLF[["play"]],
        *(with_x([cell] * 6) for cell in (1, "same", None, np.nan, pd.NA, pd.NaT)),
    ],
)
def test_tables_with_nothing_to_ask(table, method):
    assert use_fully(table, method=method).n_leaves == 1


@pytest.mark.parametrize("cell", [1, "same", None, np.nan])
def test_regression_with_nothing_to_ask(cell):
    table = pd.DataFrame({"x": [cell] * 3, "y": [0.5, 1, 3]})
    assert use_fully(table, min_leaf=1).predict(table).tolist() == [1.5] * 3
    assert not use_fully(table[:1]).classes


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.set_axis([3] * len(table)),
        lambda table: table.set_axis(table.index[::-1]),
        lambda table: table.convert_dtypes(),
        lambda table: table.astype(object),
        lambda table: table.astype(object).where(table.notna(), pd.NA),
        lambda table: table.assign(nothing=None, same=1)[["nothing", "same", *table]],
    ],
)
def test_the_same_table_in_other_clothes(change, method):
    table = dt.load("penguins", "en")[::9].copy()
    table.iloc[::5, 0], table.iloc[::7, 2] = None, np.nan
    assert str(use_fully(change(table), method=method)) == str(dt.grow(table, method=method))


@pytest.mark.parametrize(
    "names",
    [
        range(5),
        [4, 3, 2, 1, 0],
        [0.5, "a", 2, (1, 2), 7],
        DAYS[:5],
        pd.MultiIndex.from_product([["a"], range(5)]),
    ],
)
def test_names_that_are_not_text(names):
    table = GOLF.set_axis(names, axis=1)
    assert use_fully(table).n_leaves == 5
    assert dt.gain(table, table.columns[-1], table.columns[0]) == dt.gain(GOLF, "play", "outlook")


def test_a_number_and_its_text_are_one_level():
    assert (
        str(dt.grow(with_x([1, "1", 1, "x", "x", "x"])))
        == "Predicts: y\nx = 1: a (3)\nx = x: b (3)"
    )


def test_unused_categories():
    table = GOLF.astype({"play": pd.CategoricalDtype(["maybe", "no", "yes"])})
    assert str(use_fully(table, method="cart")) == str(dt.grow(GOLF, method="cart"))
    table = with_x(pd.Categorical(ANSWERS, ["c", "b", "a"]))
    assert str(dt.grow(table)) == "Predicts: y\nx = c: a (0)\nx = b: b (3)\nx = a: a (3)"


def test_rows_without_a_target_are_left_out():
    tree = dt.grow(with_y(["a", None, "b", None]))
    assert (tree.data.left_out, tree.root.weight, tree.to_dict()["threshold"]) == (2, 2, 1)


def test_numpy_scalars_as_arguments():
    tree = dt.grow(NUMERIC, np.str_("play"), max_depth=np.int8(1), min_leaf=np.float32(4))
    assert str(tree) == str(dt.grow(NUMERIC, max_depth=1, min_leaf=4))
    pruning = dt.prune(tree, "cost-complexity", folds=np.int64(3), seed=np.uint8(1))
    assert pruning.at(np.float32(100)).n_leaves == 1
    assert len(dt.holdout(GOLF, np.float32(0.5), np.int64(1))[1]) == 7
    assert dt.entropy([1, 1, 1], base=np.float32(3)) == pytest.approx(1, abs=1e-12)


def test_text_stays_as_typed():
    for word in ("R&D", "<b>", "\"'", "\\N", "$$$", "{0}"):
        tree = dt.grow(pd.DataFrame({word: [word, "z"], "y": [word, "z"]}))
        assert tree.rules()[0] == f"IF {word} = {word} THEN y = {word}"


def test_a_column_of_names_gets_a_crowded_split():
    table = pd.DataFrame({"name": [*(f"n{n}" for n in range(600)), None], "y": [*"ab" * 300, "b"]})
    tree = dt.grow(table)
    assert (tree.n_leaves, tree.score(table)) == (601, 1)
    assert tree.predict({"name": "stranger"}).item() == "b"


def test_progress_ends_at_one():
    seen = []
    dt.grow(GOLF, validation=GOLF[:3], progress=seen.append)
    assert seen == sorted(seen)
    assert seen[-1] == 1


@pytest.mark.parametrize("max_depth", [None, 4])
def test_progress_moves_before_any_leaf_is_reached(max_depth):
    table = pd.DataFrame({"x": range(256), "y": np.arange(256) / 2})
    seen = []
    tree = dt.grow(table, max_depth=max_depth, progress=seen.append)
    assert seen == sorted(seen)
    assert seen[0] == pytest.approx(1 / tree.depth, abs=0.01)


def test_a_tree_2000_levels_deep():
    table = with_y(list("ab" * 1001))
    tree = pickle.loads(pickle.dumps(dt.grow(table)))
    assert (tree.depth, tree.score(table)) == (2001, 1)
    assert len(tree.rules()) == 2002
    assert len(str(tree).splitlines()) == 1 + 2 * 2001
    assert tree.to_dict()["weight"] == 2002
    assert tree.predict_proba({"x": None}).to_numpy() == pytest.approx(0.5)
    assert dt.prune(tree, validation=table).tree.depth == 2001
    assert dt.prune(tree, "cost-complexity", table).path["leaves"].iloc[-1] == 1


@pytest.mark.parametrize(
    "given",
    [
        [9, 5],
        (9, 5, 0),
        np.array([9, 5]) / 14,
        [Fraction(9, 14), Fraction(5, 14)],
        {"yes": 9, "no": 5},
        GOLF,
        GOLF["play"],
        GOLF["play"].tolist(),
        GOLF["play"] == "yes",
        GOLF["play"].value_counts(),
        GOLF["play"].value_counts(normalize=True),
        GOLF.groupby("play").size(),
        (GOLF["play"] == "yes").astype(int).value_counts(),
        (GOLF["play"] == "yes").astype(int).astype("category"),
    ],
)
def test_forms_of_counts_and_labels(given):
    assert dt.entropy(given) == pytest.approx(0.9402859586706313)
    assert dt.gini(given) == pytest.approx(90 / 196)


def test_saying_which_settles_it():
    assert dt.entropy(counts=[0, 1, 1, 1]) == pytest.approx(np.log2(3))
    assert dt.entropy(labels=[0, 1, 1, 1]) == dt.entropy([1, 3])
    assert dt.entropy([1, 1, 1, 1]) == 2
    assert str(dt.entropy([1.0, 0, 0, 0])) == "0.0"


@pytest.mark.parametrize("share", [0.001, 0.3, 0.5, 0.999])
@pytest.mark.parametrize("name", ["golf", "penguins", "penguins-mass"])
def test_holdout(name, share):
    table = dt.load(name)
    train, validation = dt.holdout(table, share, seed=4)
    pd.testing.assert_frame_equal(pd.concat([train, validation]).sort_index(), table)
    assert len(validation) == np.clip(round(share * len(table)), 1, len(table) - 1)
    assert validation.equals(dt.holdout(table, share, seed=4)[1])
    assert not all(validation.equals(dt.holdout(table, share, seed)[1]) for seed in range(3))
    if name != "penguins-mass":
        whole, held = (part.iloc[:, -1].value_counts() for part in (table, validation))
        assert held.sub(whole * len(validation) / len(table), fill_value=0).abs().max() <= 1


def test_folds_test_each_row_once_and_each_class_evenly():
    iris = dt.load("iris")
    pairs = dt.folds(iris, seed=3)
    assert sorted(id for _, test in pairs for id in test.index) == list(iris.index)
    for train, test in pairs:
        assert train.equals(iris.drop(test.index))
        assert list(test["species"].value_counts()) == [10, 10, 10]
    assert not pairs[0][1].equals(dt.folds(iris, seed=4)[0][1])
    assert [len(test) for _, test in dt.folds(GOLF[:3], n=10**30)] == [1, 1, 1]
    with pytest.raises(dt.InputError, match="2 or more"):
        dt.folds(GOLF, n=1)
