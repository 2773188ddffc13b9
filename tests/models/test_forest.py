"""Random forests: the votes, the out-of-bag score and the importances, each worked out again."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.metrics import accuracy_score, r2_score
from sklearn.model_selection import KFold

import dtviz as dt
from dtviz.core.grow import grow_from
from dtviz.core.pruning.cost_complexity import deal
from dtviz.core.rows import Rows

IRIS, GOLF, TEN = dt.load("iris"), dt.load("golf"), dt.load("ten-points")


def test_a_seed_fixes_the_trees_and_a_larger_forest_begins_with_the_smaller():
    def shapes(trees, seed):
        return [tree.to_dict() for tree in dt.forest(IRIS, trees=trees, seed=seed).trees]

    assert shapes(3, 1) == shapes(5, 1)[:3] != shapes(3, 2)


def test_weights_grow_the_tree_that_repeated_rows_would():
    table = IRIS.iloc[:, [0, 4]]
    for tree in dt.forest(table, trees=4).trees:
        repeated = table.iloc[tree.training.index.repeat(tree.training.weights.astype(int))]
        assert len(repeated) == len(table) > len(tree.training)
        plain = dt.grow(repeated, method="cart").predict_proba(table)
        assert np.allclose(tree.predict_proba(table), plain[list(tree.classes)])


def test_each_node_draws_its_own_columns_and_draws_on_if_none_can_split():
    forest = dt.forest(IRIS, trees=10, columns=1)
    assert {len(step.gains) for tree in forest.trees for step in tree.steps} == {1}
    assert max(len(tree.used_columns) for tree in forest.trees) == 4
    padded = TEN.assign(a=1, b="same", c=np.nan)
    assert all(t.n_leaves == len(t.training) for t in dt.forest(padded, "y", 10, columns=1).trees)


@pytest.mark.parametrize("name", ["watermelon-2.0a", "ten-points"])
def test_votes_and_out_of_bag_score_against_the_trees_own_answers(name):
    table = dt.load(name)
    forest, y = dt.forest(table, trees=4), table.iloc[:, -1].to_numpy()
    ask = "predict_proba" if forest.classes else "predict"
    said = np.array([getattr(tree, ask)(table) for tree in forest.trees])
    assert np.allclose(getattr(forest, ask)(table), said.mean(axis=0))
    unseen = np.array([~np.isin(range(len(y)), tree.training.index) for tree in forest.trees])
    judged = np.flatnonzero(unseen.any(axis=0))
    means, y = np.array([said[unseen[:, k], k].mean(axis=0) for k in judged]), y[judged]
    if forest.classes:
        expected = np.mean(np.array(forest.classes)[means.round(9).argmax(axis=1)] == y)
    else:
        expected = 1 - np.mean((means - y) ** 2) / y.var()
    assert forest.oob_score == pytest.approx(expected)
    assert forest.oob_scores[2] == dt.forest(table, trees=2).oob_score


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_importances_of_a_column_that_is_the_answer_and_of_noise(task):
    dice = np.random.default_rng(0)
    table = pd.DataFrame({"noise": dice.random(400), "x": np.arange(400) % 2, "same": 1})
    found = dt.forest(table.assign(y=7 * table["x"]), trees=30, columns=3, task=task).importances
    assert found["impurity"].tolist() == [0, 1, 0]
    # Shuffled, x is wrong half the time; the squared error is then twice the variance.
    lost = 0.5 if task == "classification" else 2
    assert found["permutation"].tolist() == pytest.approx([0, lost, 0], rel=0.06)


def test_a_tie_does_not_favour_the_left_column():
    twins = IRIS.iloc[:, [2, 2, 4]].set_axis(["a", "b", "y"], axis=1)
    found = dt.forest(twins, trees=60, columns=2).importances["impurity"]
    assert found["a"] == pytest.approx(0.5, abs=0.12)


def test_impurity_importances_are_near_scikit_learns():
    theirs = RandomForestClassifier(300, random_state=0).fit(IRIS.iloc[:, :4], IRIS["species"])
    ours = dt.forest(IRIS, trees=150, progress=False).importances["impurity"]
    assert ours.tolist() == pytest.approx(theirs.feature_importances_, abs=0.07)


@pytest.mark.parametrize("name", ["iris", "penguins", "vote", "penguins-mass"])
def test_within_two_points_of_scikit_learn(name):
    table, gaps = dt.load(name), []
    x, y = pd.get_dummies(table.iloc[:, :-1]), table.iloc[:, -1]
    kind = RandomForestRegressor if name == "penguins-mass" else RandomForestClassifier
    for train, test in KFold(3, shuffle=True, random_state=0).split(table):
        ours = dt.forest(table.iloc[train], trees=15, progress=False).score(table.iloc[test])
        theirs = kind(15, random_state=0).fit(x.iloc[train], y.iloc[train])
        gaps.append(ours - theirs.score(x.iloc[test], y.iloc[test]))
    assert abs(np.mean(gaps)) <= 0.02


def test_a_sample_that_lacks_a_class_and_a_level_still_predicts():
    table = pd.DataFrame({"x": list("aaaabbbbc"), "y": list("ppppqqqqr")})
    forest = dt.forest(table, trees=20)
    lacking = [tree for tree in forest.trees if 8 not in tree.training.index]
    assert lacking and all(tree.predict_proba({"x": "c"})["r"].item() == 0 for tree in lacking)
    assert forest.predict(table).tolist() == table["y"].tolist()
    assert np.allclose(forest.predict_proba({"x": ["c", "new", None]}).sum(axis=1), 1)
    assert forest.predict(table[:0]).empty


def test_a_member_is_an_ordinary_tree():
    forest = pickle.loads(pickle.dumps(dt.forest(IRIS, trees=3)))
    tree = forest.trees[1]
    assert forest.predict_proba(IRIS).equals(dt.forest(IRIS, trees=3).predict_proba(IRIS))
    assert grow_from(tree.training, tree.method, tree.seed).to_dict() == tree.to_dict()
    assert str(tree.steps[0].column) in dt.draw(tree).svg
    assert "drawn at random" in dt.explore(tree, step=1).scene.frame().say
    assert dt.prune(tree, "cost-complexity").tree.n_leaves <= tree.n_leaves


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: dt.forest(GOLF, trees=0), "trees"),
        (lambda: dt.forest(GOLF, trees=2.5), "trees"),
        (lambda: dt.forest(GOLF, trees=10**9), "at most 5,000"),
        (lambda: dt.forest(GOLF, seed=-1), "seed"),
        (lambda: dt.forest(GOLF, columns=0), "columns"),
        (lambda: dt.forest(GOLF, columns=["outlook"]), "columns"),
        (lambda: dt.forest(GOLF, columns=5), "4 or less"),
        (lambda: dt.forest(GOLF, "plya"), "Did you mean 'play'"),
        (lambda: dt.forest(GOLF[["play"]]), "only the target"),
        (lambda: dt.forest(GOLF.assign(play=np.arange(14) % 4)), "task="),
        (lambda: dt.forest(GOLF, progress="yes"), "False for no bar"),
        (lambda: dt.forest(GOLF[:1], trees=2).oob_score, "out of bag"),
        (lambda: dt.forest(GOLF[:1], trees=2).importances, "out of bag"),
        (lambda: dt.forest(TEN, trees=2).predict_proba(TEN), "predict"),
        (lambda: dt.forest(GOLF, trees=9).predict({"windy": "true"}), "outlook"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(dt.InputError, match=words):
        call()


@pytest.mark.parametrize("name", ["iris", "penguins-mass"])
def test_cross_validation_counts_a_row_as_often_as_it_was_drawn(name):
    tree = dt.forest(dt.load(name), trees=1, max_depth=3).trees[0]
    rows, regression = tree.training, tree.data.is_regression
    folds = deal(rows.y, not regression, seed=0) % 5
    repeated = rows.data.frame.iloc[rows.index.repeat(rows.weights.astype(int))]
    truth, fold_of = repeated.iloc[:, -1], folds.repeat(rows.weights.astype(int))
    guessed = truth.astype(float if regression else object)
    for fold in range(5):
        rest = Rows(rows.data, rows.index[folds != fold], rows.weights[folds != fold])
        root_alone = grow_from(rest, tree.method).cut([0])
        guessed[fold_of == fold] = root_alone.answer(root_alone.root)
    expected = (r2_score if regression else accuracy_score)(truth.tolist(), guessed.tolist())
    assert dt.prune(tree, "cost-complexity").scores[-1] == pytest.approx(expected)
