"""Whole weights are repeated rows, and their scale changes nothing."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from naive import random_table

import dtviz as dt

EMPLOYEES = pd.read_csv(Path(__file__).parents[1] / "reference" / "employees-counts.csv")
GOLF = dt.load("golf", "en")
WAYS = ["id3", "c4.5", "cart", "j48", "regression"]


def case(seed, way):
    table = random_table(seed, way == "regression")
    counts = np.random.default_rng(seed).integers(0, 5, len(table))
    counts[:2] = 2, 3
    counts[(counts == 1) & (seed % 2 == 1)] = 2  # so that no row weighs just one row
    return table, counts, {"task": way} if way == "regression" else {"method": way}


def same(a, b, scale=1):
    assert a.rules() == b.rules()
    for one, other in zip(a.walk(), b.walk(), strict=True):
        assert [one.weight * scale, one.impurity] == pytest.approx([other.weight, other.impurity])
        assert one.stop == other.stop


def test_the_employees_of_han_kamber_and_pei():
    assert dt.entropy(EMPLOYEES, "status", weights="count") == pytest.approx(0.899, abs=5e-4)
    gains = {"department": 0.0486, "age": 0.4247, "salary": 0.5375}
    tree = dt.grow(EMPLOYEES, "status", weights="count")
    assert tree.steps[0].gains == pytest.approx(gains, abs=5e-5)
    assert dt.scores(EMPLOYEES, "status", weights="count")["gain"].to_dict() == pytest.approx(
        tree.steps[0].gains
    )
    assert tree.root.weight == 165


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("seed", range(10))
def test_whole_weights_are_repeated_rows(seed, way):
    table, counts, options = case(seed, way)
    repeated = dt.grow(table.loc[table.index.repeat(counts)], **options)
    same(dt.grow(table, weights=counts, **options), repeated)
    same(dt.grow(table.assign(n=counts), weights="n", **options), repeated)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("scale", [1 / 37, 1e-30, 1000])
@pytest.mark.parametrize("seed", range(4))
def test_scaling_changes_no_split_and_no_pruning(seed, scale, way):
    table, counts, options = case(seed, way)
    plain, scaled = (dt.grow(table, weights=counts * x, **options) for x in (1, scale))
    same(plain, scaled, scale)
    for pruning in ["cost-complexity"] + ["error-based"] * (way != "regression"):
        same(dt.prune(plain, pruning).tree, dt.prune(scaled, pruning).tree, scale)


@pytest.mark.parametrize("seed", range(3))
def test_a_forest_of_weighted_rows(seed):
    table, counts, _ = case(seed, "cart")
    repeated = dt.forest(table.loc[table.index.repeat(counts)], trees=4).predict_proba(table)
    for weights in (counts, counts / 7):
        forest = dt.forest(table, trees=4, weights=weights)
        assert forest.predict_proba(table).to_numpy() == pytest.approx(repeated.to_numpy())


def test_a_forest_draws_by_weights_that_are_no_counts():
    weights = np.where(GOLF["play"] == "no", 50, 1) * np.random.default_rng(0).uniform(1, 2, 14)
    forest = dt.forest(GOLF, trees=10, weights=weights)
    assert {tree.root.weight for tree in forest.trees} == {14}
    assert np.mean([tree.root.value[forest.classes.index("no")] for tree in forest.trees]) > 0.9


MEASURES = [dt.gain, dt.conditional_entropy, dt.split_info, dt.gain_ratio, dt.gini_index]


@pytest.mark.parametrize("measure", MEASURES)
def test_a_measure_of_counts_and_of_weighted_rows(measure):
    expected = pytest.approx(measure(GOLF, "play", "outlook"))
    assert measure([[2, 3], [4, 0], [3, 2]]) == expected
    assert measure(np.array([[2, 3], [0, 0], [4, 0], [3, 2]]) / 14) == expected
    for margins in (False, True):
        assert measure(pd.crosstab(GOLF["outlook"], GOLF["play"], margins=margins)) == expected
    counted = GOLF.groupby(["outlook", "play"]).size().reset_index(name="n")
    assert measure(counted, "play", "outlook", weights="n") == expected
    assert measure(counted, "play", "outlook", weights=counted["n"][::-1]) == expected


def test_weighted_labels():
    assert dt.entropy(["yes", "no"], weights=[9, 5]) == pytest.approx(dt.entropy([9, 5]))
    assert dt.gini(labels=[0, 1, 1], weights=[9, 2, 3]) == pytest.approx(dt.gini([9, 5]))


@pytest.mark.parametrize(
    ("weights", "words"),
    [
        ([-1] + [1] * 13, "row 1 has -1"),
        ([1] * 13 + [np.inf], "row 14 has inf"),
        ([None] + [1] * 13, "missing"),
        ([0] * 14, "Every weight is 0"),
        ([1, 2], "2 weights for 14 rows"),
        (np.ones((14, 1)), "one number for each"),
        ("outlook", "'sunny'"),
        ("play", "is the target"),
        ("cuont", "No column"),
    ],
)
@pytest.mark.parametrize("call", [dt.grow, dt.forest, dt.entropy, dt.scores])
def test_bad_weights_name_their_cause(call, weights, words):
    with pytest.raises(dt.InputError, match=words):
        call(GOLF, "play", weights=weights)


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ([9, 5], "a row for each"),
        ([[1, 2], [3]], "a row for each"),
        ([[1, -2]], "negative"),
        (GOLF, "a column"),
    ],
)
def test_bad_counts_name_their_cause(counts, words):
    with pytest.raises(dt.InputError, match=words):
        dt.gain(counts)


def test_counts_are_held_out_copy_by_copy():
    counted = pd.DataFrame({"a": list("ppqq"), "y": list("ABAB"), "n": [41, 10, 10, 40]})
    repeated = counted.loc[counted.index.repeat(counted["n"]), ["a", "y"]]
    trees = dt.grow(counted, weights="n"), dt.grow(repeated)
    ours, theirs = (dt.prune(tree, "cost-complexity").scores for tree in trees)
    assert ours == pytest.approx(theirs)
    assert ours[0] == trees[0].score(counted) == pytest.approx(81 / 101)
    assert dt.forest(counted, trees=20, weights="n").oob_score == pytest.approx(81 / 101)


def test_one_light_row_does_not_make_a_crowd_of_the_others():
    iris, weights = dt.load("iris"), [0.01] + [1] * 149
    assert dt.forest(iris, trees=1, weights=weights).trees[0].root.weight == 150
    pruned = (dt.prune(dt.grow(iris, weights=w), "error-based").tree for w in (weights, None))
    assert len({tree.n_leaves for tree in pruned}) == 1
