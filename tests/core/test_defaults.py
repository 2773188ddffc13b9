"""Default trees stop where nothing can help, stay in proportion, and say what they predict."""

import numpy as np
import pandas as pd
import pytest

import dtviz as dt

GOLF = dt.load("golf", "en")


@pytest.mark.parametrize(("name", "leaves"), [("penguins", 25), ("vote", 59)])
def test_no_chain_grows_where_only_missing_values_disagree(name, leaves):
    tree = dt.grow(dt.load(name))
    assert tree.n_leaves == leaves
    assert "known_pure" in {node.stop for node in tree.walk()}


@pytest.mark.parametrize("method", ["id3", "c4.5", "cart"])
def test_xor_is_learned_with_a_blank_row_too(method):
    table = pd.DataFrame({"a": [*"0011", None], "b": [*"0101", None], "y": list("nyyny")})
    assert dt.grow(table, method=method).score(table[:4]) == 1


def words(n_rows, n_levels, blank):
    dice = np.random.default_rng(0)
    table = pd.DataFrame(dice.integers(n_levels, size=(n_rows, 3))).map("v{}".format)
    return table.mask(dice.random(table.shape) < blank).assign(y=dice.choice(["a", "b"], n_rows))


@pytest.mark.parametrize("method", ["id3", "c4.5"])
@pytest.mark.parametrize("n_levels", [13, 40, 200])
def test_a_tree_stays_in_proportion_to_its_rows(n_levels, method):
    tree = dt.grow(words(2000, n_levels, 0.05), method=method)
    assert tree.n_leaves < 2 * 2000
    assert sum(node.weight for node in tree.walk() if node.is_leaf) == pytest.approx(2000)


def test_levels_with_no_rows_share_a_branch_that_answers_as_its_parent():
    table = words(120, 20, blank=0)
    tree = dt.grow(table)
    assert tree.steps[0].gain == pytest.approx(dt.gain(table, "y", tree.steps[0].column))
    step = tree.steps[1]
    *named, other = tree.children(step.node)
    assert (min(node.weight for node in named), other.weight) == (1, 0)
    absent = min(set(table[step.column]) - set(step.node.split.labels))
    row = dict.fromkeys(range(3)) | {tree.steps[0].column: step.path[0], step.column: absent}
    assert tree.predict_proba(row).to_numpy()[0] == pytest.approx(step.node.value)


def test_printing_names_the_target():
    assert str(dt.grow(GOLF, "windy")).startswith("Predicts: windy\n")


def test_rules_leave_out_what_a_later_condition_implies():
    steps = pd.DataFrame({"x": range(4), "y": [0, 1.5, 10, 40]})
    assert dt.grow(steps).rules()[:2] == [
        "IF x ≤ 0.5 THEN y = 0",
        "IF x ≤ 1.5 and x > 0.5 THEN y = 1.5",
    ]
    assert dt.grow(steps.assign(x=list("abcd"))).rules()[0] == "IF x = a THEN y = 0"


def test_a_new_level_is_missing_and_a_near_miss_is_pointed_out():
    tree, day = dt.grow(GOLF), {"humidity": "high", "windy": "true"}
    expected = tree.predict_proba(day | {"outlook": None})
    assert tree.predict_proba(day | {"outlook": "fog"}).equals(expected)
    with pytest.warns(UserWarning, match="Did you mean 'sunny'"):
        tree.predict(GOLF.assign(outlook=["suny", *GOLF["outlook"][1:]]))
    rooms = pd.DataFrame({"room": ["room 1", "room 2"] * 3, "y": list("ab" * 3)})
    assert dt.grow(rooms).predict({"room": "room 12"}).item() == "a"
    prices = rooms.assign(room=["$", "$$$"] * 3)
    assert dt.grow(prices).predict({"room": "$$"}).item() == "a"
