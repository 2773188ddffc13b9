"""Boosting against Li Hang's examples, scikit-learn and XGBoost, and at its edges."""

import json
import pickle
import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import ensemble
from sklearn.tree import DecisionTreeClassifier

import dtviz as dt
from dtviz.models.boosting import PATIENCE
from dtviz.views.tree.cards import Cards

REFERENCE = Path(__file__).parents[1] / "reference"
XGBOOST = runpy.run_path(str(REFERENCE / "xgboost_predictions.py"))
drawn = XGBOOST["drawn"]
METHODS = ["adaboost", "gradient", "newton"]
XOR = pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "y": list("nyyn")})


def said(model, table):
    return (model.predict_proba(table)[1] if model.classes else model.predict(table)).tolist()


def roots(model):
    return [(tree.root.split.name, tree.root.split.threshold) for tree in model.trees]


def test_li_hangs_example_8_1():
    points = dt.load("adaboost-points")
    model = dt.boost(points, "y", method="adaboost", rounds=3)
    assert roots(model) == [("x", 2.5), ("x", 8.5), ("x", 5.5)]
    assert model.trees[0].root.chosen.equal_cuts == 2
    assert [step.error for step in model.steps] == approx([3 / 10, 3 / 14, 2 / 11])
    assert [step.alpha for step in model.steps] == approx([0.423649, 0.649641, 0.752039], abs=1e-6)
    assert [model.at(k).score(points) for k in (1, 2, 3)] == approx([0.7, 0.7, 1])
    assert model.steps[1].weights.tolist() == approx([1 / 14] * 6 + [1 / 6] * 3 + [1 / 14])
    assert model.steps[1].next_weights.equals(model.steps[2].weights)
    margin = sum(step.alpha * step.tree.predict(points) for step in model.steps)
    assert said(model, points) == approx((1 / (1 + np.exp(-2 * margin))).tolist())


def test_li_hangs_example_8_2():
    model = dt.boost(dt.load("boosting-points"), rounds=6, rate=1, max_depth=1)
    assert [cut for _, cut in roots(model)] == [6.5, 3.5, 6.5, 4.5, 6.5, 2.5]
    losses = [1.93, 0.8007, 0.478, 0.3056, 0.2289, 0.1722]
    assert (10 * model.losses()[1:]).tolist() == approx(losses, abs=5e-5)
    assert model.steps[1].residuals.round(2).tolist()[:3] == [-0.68, -0.54, -0.33]


def test_stumps_on_the_melons():
    model = dt.boost(dt.load("watermelon-3.0a"), rounds=11)
    assert roots(model)[:3] == [("sugar", 0.2045), ("density", 0.3815), ("sugar", 0.373)]
    assert [s.alpha for s in model.steps[:3]] == approx([0.770223, 0.763028, 0.662026], abs=1e-6)
    assert model.losses()[6] > 0 and not model.losses()[7:].any()


@pytest.mark.parametrize("classes", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_gradient_boosting_is_scikit_learns(seed, classes):
    table, weights = drawn(seed, classes, weighted=True, n=150)  # weights leave no ties
    peer = ensemble.GradientBoostingClassifier if classes else ensemble.GradientBoostingRegressor
    x = table.iloc[:, :-1].to_numpy()
    peer = peer(n_estimators=15, learning_rate=0.3).fit(x, table["y"], weights)
    model = dt.boost(table, method="gradient", rounds=15, rate=0.3, weights=weights)
    theirs = peer.predict_proba(x)[:, 1] if classes else peer.predict(x)
    assert said(model, table) == approx(theirs, abs=1e-10)


@pytest.mark.parametrize(("n_classes", "depth", "rate"), [(2, 1, 1), (3, 1, 0.5), (5, 2, 1)])
def test_adaboost_is_scikit_learns(n_classes, depth, rate):
    table, weights = drawn(n_classes, classes=False, weighted=True, n=150)
    table["y"], x = pd.qcut(table["y"], n_classes, labels=False), table.iloc[:, :-1].to_numpy()
    stump = DecisionTreeClassifier(max_depth=depth)
    peer = ensemble.AdaBoostClassifier(stump, n_estimators=20, learning_rate=rate)
    peer.fit(x, table["y"], weights)
    options = {"criterion": "gini", "max_depth": depth, "rate": rate, "weights": weights}
    model = dt.boost(table, "y", "adaboost", 20, **options)
    assert [2 * step.alpha for step in model.steps] == approx(peer.estimator_weights_)
    assert model.predict(table).tolist() == peer.predict(x).tolist()


@pytest.mark.parametrize("k", range(len(XGBOOST["CASES"])))
def test_the_second_order_form_is_xgboosts(k):
    case = XGBOOST["CASES"][k]
    table, weights = drawn(**case)
    options = {name: case[name] for name in ("rate", "max_depth", "penalty")}
    model = dt.boost(table, method="newton", rounds=12, weights=weights, **options)
    theirs = json.loads((REFERENCE / "xgboost.json").read_text())[k]
    assert said(model, table) == approx(theirs, abs=3e-6)


def test_a_newton_tree_records_the_gain_and_the_values_of_its_formulas():
    step = dt.boost(dt.load("golf"), method="newton", rounds=2, penalty=0.5).steps[1]
    for node in step.tree.nodes.values():
        (g, h), below = step.totals(node), map(step.totals, step.tree.children(node))
        assert node.value[0] == approx(-g / (h + 0.5))
        if node.children:
            gain = sum(g**2 / (h + 0.5) for g, h in below) - g**2 / (h + 0.5)
            assert gain > 0 and node.chosen.gain * node.weight == approx(gain)


@pytest.mark.parametrize("method", METHODS)
def test_a_weight_is_a_repeated_row_with_text_and_gaps(method):
    melons, counts = dt.load("watermelon-2.0a"), np.arange(17) % 3 + 1
    weighted = dt.boost(melons, method=method, rounds=6, weights=counts)
    repeated = dt.boost(melons.loc[melons.index.repeat(counts)], method=method, rounds=6)
    assert weighted.predict_proba(melons).to_numpy() == approx(
        repeated.predict_proba(melons).to_numpy()
    )
    assert weighted.losses().tolist() == approx(repeated.losses().tolist())


def test_with_gaps_each_round_fits_what_the_model_so_far_leaves():
    penguins = dt.load("penguins-mass")
    model = dt.boost(penguins, rounds=4)
    left = penguins.iloc[:, -1] - model.at(3).predict(penguins)
    assert model.steps[3].residuals.tolist() == approx(left.tolist())


@pytest.mark.parametrize("method", METHODS)
def test_early_stopping_keeps_the_best_round(method):
    table, _ = drawn(1, classes=True, weighted=False, n=120)
    train, held_out = table[:60], table[60:]
    model = dt.boost(train, method=method, rounds=300, rate=0.5, validation=held_out)
    n = len(model.steps)
    assert len(model.dropped) == PATIENCE and f"after round {n}," in model.why
    assert model.at(n + PATIENCE).losses(held_out)[1:].idxmin() == n


def test_a_round_with_no_error_decides_alone():
    model = dt.boost(XOR, max_depth=2)
    assert len(model.steps) == 1 and "no row wrong" in repr(model) and model.score(XOR) == 1


@pytest.mark.parametrize(("method", "why"), [*zip(METHODS, ["chance", "add", "add"], strict=True)])
def test_stumps_on_xor_stop_and_say_why(method, why):
    model = dt.boost(XOR, method=method, max_depth=1)
    assert not model.trees and why in model.why
    assert model.predict_proba(XOR).to_numpy() == approx(np.full((4, 2), 0.5))


@pytest.mark.parametrize("method", METHODS)
def test_one_class_is_predicted_with_no_trees(method):
    model = dt.boost(XOR.assign(y=pd.Categorical(["y"] * 4, ["n", "y"])), method=method)
    assert "same class" in model.why and model.predict(XOR).tolist() == ["y"] * 4


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize("method", METHODS)
def test_long_runs_stay_finite(method, flipped):
    table = pd.DataFrame({"x": [0, 1, 2, 3, 4, 5, 5], "y": [0, 1, 1, 0, 0, 1, int(not flipped)]})
    options = {"penalty": 0} if method == "newton" else {}
    model = dt.boost(table, method=method, rounds=300, rate=1, **options)
    assert np.isfinite(model.losses()).all() and np.isfinite(said(model, table)).all()
    assert model.predict(table)[:5].tolist() == [0, 1, 1, 0, 0]


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("iris", {"method": "gradient"}, "AdaBoost"),
        ("iris", {"method": "newton"}, "AdaBoost"),
        ("ten-points", {"method": "adaboost"}, "method='gradient'"),
        ("golf", {"method": "XGBoost"}, "method='newton'"),
        ("golf", {"penalty": 2}, "newton"),
        ("golf", {"method": "gradient", "criterion": "gini"}, "criterion"),
        *(("golf", {"rounds": bad}, "rounds") for bad in (0, 2.5, "3", 10**9)),
        *(("golf", {"rate": bad}, "rate") for bad in (0, -1, 3, np.nan, "fast")),
        *(("golf", {"method": "newton", "penalty": x}, "penalty") for x in (-1, np.inf, "1")),
    ],
)
def test_bad_input_gets_one_sentence(name, options, words):
    with pytest.raises(dt.InputError, match=words):
        dt.boost(dt.load(name), **options)


def test_a_round_that_was_never_grown_is_refused():
    with pytest.raises(dt.InputError, match="0 to 2"):
        dt.boost(dt.load("golf"), rounds=2).at(3)


def test_progress_rises_to_one():
    seen = []
    dt.boost(dt.load("golf"), rounds=4, progress=seen.append)
    assert sorted(set(seen)) == [0.25, 0.5, 0.75, 1] and seen == sorted(seen)


@pytest.mark.parametrize("method", METHODS)
def test_each_tree_is_an_ordinary_tree_and_the_model_can_be_stored(method):
    melons = dt.load("watermelon-2.0a")
    model = pickle.loads(pickle.dumps(dt.boost(melons, method=method, rounds=2, max_depth=2)))
    tree = model.trees[1]
    assert tree.root.split.name in dt.draw(tree)._repr_html_()
    assert f"{tree.steps[0].gain:.3f}" in dt.explain(tree.steps[0]).latex
    assert len(tree.rules()) == tree.n_leaves and tree.to_dict()
    scene = dt.explore(tree).scene
    assert all(scene.frame(position).say for position in scene.positions())


def test_a_leaf_beyond_the_residuals_keeps_its_own_colour():
    tree = dt.boost(dt.load("watermelon-3.0a"), method="gradient", rounds=1).trees[0]
    values = [node.value[0] for node in tree.walk()]
    assert max(values) > tree.data.y.max()
    assert len({Cards(tree).tint(node) for node in tree.walk()}) == len(set(np.round(values, 9)))
