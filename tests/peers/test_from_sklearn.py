"""An imported tree predicts as the model does, and its records and stories are true."""

import re
from itertools import product

import numpy as np
import pandas as pd
import pytest
import sklearn
from scipy.sparse import csr_matrix
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtviz as dt
from dtviz.core.search import scored
from dtviz.peers.scikit_learn.search import Presence
from dtviz.widgets.steppers import scene_for
from dtviz.widgets.steppers.evidence import story

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

VERSION = tuple(map(int, sklearn.__version__.split(".")[:2]))
needs_levels = pytest.mark.skipif(VERSION < (1, 10), reason="categorical_features came in 1.10")

OPTIONS = {
    "max_depth": 3,
    "min_samples_leaf": 4,
    "min_samples_split": 0.2,
    "min_weight_fraction_leaf": 0.05,
    "min_impurity_decrease": 0.01,
    "max_leaf_nodes": 7,
    "max_features": 2,
    "ccp_alpha": 0.01,
    "splitter": "random",
}


def random_case(seed):
    dice = np.random.default_rng(seed)
    X = (dice.normal(size=(80, 4)) * [1, 3, 1e-6, 100] + [0, 0, 0, 2**25]).round(1 + 6 * (seed % 2))
    y = X[:, 0] + dice.normal(size=80)
    X[dice.random(X.shape) < dice.choice([0, 0.25]) * (VERSION >= (1, 9))] = np.nan
    weights = [None, dice.integers(0, 3, 80), dice.random(80) / 50][seed % 3]
    options = {name: value for name, value in OPTIONS.items() if dice.random() < 0.2}
    if dice.random() < 0.3:
        model = DecisionTreeRegressor(random_state=seed, **options)
    else:
        y = np.array(list("cab"))[np.digitize(y, [-0.5, 0.7])]
        options["criterion"] = str(dice.choice(["gini", "entropy", "log_loss"]))
        options["class_weight"] = [None, "balanced", {"a": 0.3, "b": 2, "c": 1}][dice.integers(3)]
        model = DecisionTreeClassifier(random_state=seed, **options)
    return model.fit(X, y, sample_weight=weights), X, y, weights


def random_case_with_levels(seed):
    dice = np.random.default_rng(seed)
    X = pd.DataFrame({"x": dice.normal(size=80), "code": dice.choice([3.0, 10, 20, 7], 80)})
    X["word"] = dice.choice(list("qwertyu"), 80)
    X["kind"] = pd.Categorical(dice.choice(list("zab"), 80), list("zyba"))
    y = X["x"] + X["word"].isin(list("wry")) + (X["code"] == 10) + dice.normal(size=80)
    X = X.mask(dice.random(X.shape) < dice.choice([0, 0.25]))
    weights = [None, dice.integers(0, 3, 80), dice.random(80) / 50][seed % 3]
    options = {k: v for k, v in OPTIONS.items() if dice.random() < 0.2 and k != "splitter"}
    kind, y = (DecisionTreeClassifier, y > 0.7) if seed % 2 else (DecisionTreeRegressor, y)
    model = kind(random_state=seed, categorical_features=["code", "word", "kind"], **options)
    return model.fit(X, y, sample_weight=weights), X, y, weights


def check_records(tree, fitted):
    assert (tree.cut([]).outputs(tree.data) == tree.outputs(tree.data)).all()  # by its own nodes
    for step in tree.steps:
        node = step.node
        below = sum(fitted.weighted_n_node_samples[k] * fitted.impurity[k] for k in node.children)
        assert step.gain == pytest.approx(fitted.impurity[node.id] - below / node.weight, abs=1e-8)
        assert tree.method.draws or node.chosen is node.best[0]
        for candidate in node.candidates:
            again = scored(tree.rows_at(node), candidate.split, tree.method.criterion)
            assert again.gain == pytest.approx(candidate.gain, abs=1e-9)
    assert all(story(tree, node) for node in tree.walk())


def check_predictions(tree, model, asked):
    assert tree.predict(asked).tolist() == model.predict(asked).tolist()
    if tree.classes:
        assert (tree.predict_proba(asked).to_numpy() == model.predict_proba(asked)).all()


def imported(X, y, **options):
    return dt.from_sklearn(DecisionTreeClassifier(random_state=0, **options).fit(X, y), X, y)


def iris():
    table = dt.load("iris")
    return table.iloc[:, :-1], table.iloc[:, -1]


@pytest.mark.parametrize("seed", range(60))
def test_predictions_and_records_match_the_model(seed):
    model, X, y, weights = random_case(seed)
    tree, fitted = dt.from_sklearn(model, X, y, weights), model.tree_
    asked = [X, np.full((1, 4), np.nan)]
    for step in tree.steps:
        node, cut = step.node, fitted.threshold[step.node.id]
        if np.isfinite(cut):
            edge = np.repeat(X[tree.rows_at(node).index[:1]], 5, axis=0)
            near = [np.nextafter(cut, -np.inf), cut, np.nextafter(cut, np.inf), node.split.shown]
            edge[:, fitted.feature[node.id]] = [*near, np.nan]
            asked.append(edge)
    check_predictions(tree, model, np.vstack(asked))
    check_records(tree, fitted)


@needs_levels
@pytest.mark.parametrize("seed", range(20))
def test_so_do_those_of_a_model_with_categorical_features(seed):
    model, X, y, weights = random_case_with_levels(seed)
    tree = dt.from_sklearn(model, X, y, weights)
    values = [[-1, 0, 1, np.nan], [3, 7, 10, 20, np.nan], [*"qwertyu", "new", np.nan], [*"zyba"]]
    check_predictions(tree, model, pd.DataFrame(product(*values), columns=X.columns))
    check_records(tree, model.tree_)


@needs_levels
def test_sets_of_levels_are_named_shown_compared_and_pruned():
    golf = dt.load("golf")
    X, y = golf.iloc[:, :-1].astype("category"), golf["play"]
    tree = imported(X, y, categorical_features="from_dtype")
    assert "IF outlook = overcast THEN play = yes" in tree.rules()
    assert tree.steps[0].gain == pytest.approx(dt.gini([9, 5]) - 10 / 14 * 0.5)
    assert dt.compare(dt.grow(golf, method="cart", max_depth=1), tree).reason == "stopping"
    assert dt.prune(tree, "cost-complexity").at(14).n_leaves == 1
    scene = scene_for(tree)
    assert all(scene.frame(at).panels() for at in scene.positions())


@needs_levels
def test_levels_in_an_array_with_a_missing_value():
    X, y = np.array([["a", 0], ["b", 0], ["c", 0], [np.nan, 0]], object), [0, 1, 0, 0]
    tree = imported(X, y, categorical_features=[0])
    assert tree.rules() == ["IF x0 ∈ {a, c} or missing THEN y = 0", "IF x0 = b THEN y = 1"]
    assert tree.predict(X).tolist() == y
    with pytest.raises(dt.InputError, match="splitter='random'"):
        imported(X, y, categorical_features=[0], splitter="random")
    with pytest.raises(dt.InputError, match="the None in 'x0'"):
        imported(np.array([*X[:3], [None, 0]]), y, categorical_features=[0])


def test_an_old_scikit_learn_is_named_when_its_records_of_missing_values_are_wrong(monkeypatch):
    X, y = [[1], [2], [3], [np.nan]], list("aabb")
    model = DecisionTreeClassifier().fit(X, y)
    model.tree_.n_node_samples[1] += 1
    for version, words in [("1.6.1", "scikit-learn 1.6.1 fits"), ("1.10.0", "pass the X")]:
        monkeypatch.setattr(sklearn, "__version__", version)
        with pytest.raises(dt.InputError, match=words):
            dt.from_sklearn(model, X, y)


def test_a_class_tie_goes_as_the_models_rounding_sends_it():
    winners = set()
    for n in range(2, 30):
        X, y = np.zeros((n + 3, 1)), ["b"] * n + ["a"] * 3
        model = DecisionTreeClassifier(class_weight="balanced").fit(X, y)
        tree = dt.from_sklearn(model, X, y)
        assert tree.answer(tree.root) == tree.predict(X)[0] == model.predict(X)[0]
        assert f"all {n + 3} rows" in story(tree, tree.root)
        winners.add(tree.answer(tree.root))
    assert winners == {"a", "b"}


def test_a_threshold_is_shown_tidily_with_the_sign_that_is_true():
    for low, high, shown, lines in [(1.9, 3, 2.45, "x0 < 2.45"), (1, 2, 1.5, "x0 ≤ 1.5")]:
        tree = imported([[low], [high]], ["left", "right"])
        assert tree.root.split.condition(0) == lines
        assert tree.predict([[shown]])[0] == ("left" if "≤" in lines else "right")
        for step in (0, 1):
            assert f"at t = {shown}<" in scene_for(tree).frame((step,)).side


def test_a_split_on_being_missing_draws_steps_and_explains():
    X = pd.DataFrame({"age": [1, 2, 3, 4, 5, np.nan, np.nan, np.nan], "z": [0, 0, 0, 1] * 2})
    tree = imported(X, list("aaabaccc"))
    assert isinstance(tree.root.split, Presence) and "age missing: c (3)" in str(tree)
    scene = scene_for(tree)
    shown = ["".join(scene.frame(at).panels().values()) for at in scene.positions()]
    shown += [dt.draw(tree, row=6).svg, dt.explain(tree.steps[0]).latex]
    assert not re.search(r"\binf\b|\bnan\b|\\rho", "".join(shown))


def test_the_arithmetic_and_the_curve_count_the_missing_rows():
    tree = imported([[1], [2], [3], [4], [np.nan]], list("aabba"), criterion="entropy")
    assert tree.rules()[0] == "IF x0 ≤ 2.5 or missing THEN y = a"
    assert tree.steps[0].gain == pytest.approx(dt.entropy([3, 2]))
    assert dt.explain(tree.steps[0]).lines[-1].latex.endswith("0.971 - 0.000 = 0.971")
    _, gains = tree.method.thresholds(tree.bud(tree.root), tree.data.columns[0])
    assert gains.max() == pytest.approx(tree.steps[0].gain)


def test_a_tie_is_put_down_to_chance():
    tree = imported(*iris())
    assert sorted(tree.steps[0].ties) == sorted(iris()[0].columns[2:])
    assert "by chance" in story(tree, tree.root) and not tree.root.forced


@pytest.mark.parametrize(
    ("options", "stop", "words"),
    [
        ({"max_depth": 2}, "max_depth", "depth limit"),
        ({"min_samples_split": 60}, "min_split", "min_samples_split"),
        ({"min_samples_leaf": 30}, "min_leaf", "smaller than min_leaf"),
        ({"min_impurity_decrease": 0.1}, "small_gain", "min_impurity_decrease"),
        ({"max_leaf_nodes": 3}, "max_leaves", "max_leaf_nodes"),
        ({"ccp_alpha": 0.1}, "pruned", "ccp_alpha"),
        ({"ccp_alpha": 0.1, "max_leaf_nodes": 4}, "unrecorded", "does not record"),
    ],
)
def test_a_leaf_names_the_setting_that_made_it(options, stop, words):
    tree = imported(*iris(), **options)
    leaf = tree.node(">", ">")
    assert leaf.stop == stop and words in story(tree, leaf)


def test_every_pruning_works_and_alpha_is_n_times_ccp_alpha():
    penguins = dt.load("penguins") if VERSION >= (1, 9) else dt.load("penguins").dropna()
    table = pd.get_dummies(penguins.iloc[:, :-1]).join(penguins.iloc[:, -1])
    train, validation = dt.holdout(table)
    X, y = train.iloc[:, :-1], train.iloc[:, -1]
    tree = imported(X, y)
    expected = imported(X, y, ccp_alpha=0.02).to_dict()
    assert dt.prune(tree, "cost-complexity").at(0.02 * len(X)).to_dict() == expected
    for how in [("cost-complexity",), ("reduced-error", validation), ("error-based",)]:
        pruning = dt.prune(tree, *how)
        assert pruning.tree.score(validation) > 0.9
        assert all(dt.explain(step).lines for step in pruning.steps)


def test_names_sparse_rows_and_a_reordered_table():
    X, y = iris()
    model = DecisionTreeClassifier(random_state=0).fit(X, y)
    expected = dt.from_sklearn(model, X, y).to_dict()
    for same in (X.to_numpy(), csr_matrix(X.to_numpy()), X.iloc[:, ::-1]):
        assert dt.from_sklearn(model, same, y.tolist()).to_dict() == expected


def test_what_cannot_be_imported_is_refused_in_a_sentence():
    X, y = iris()
    model, numbers = DecisionTreeClassifier(random_state=0).fit(X, y), X.iloc[:, 0]
    cases = {
        "not been fitted": (DecisionTreeClassifier(), X, y),
        "got GaussianNB": (GaussianNB().fit(X, y), X, y),
        "2 targets": (DecisionTreeRegressor().fit(X, X.iloc[:, :2]), X, y),
        "'poisson'": (DecisionTreeRegressor(criterion="poisson").fit(X, numbers), X, numbers),
        "monotonic_cst": (DecisionTreeRegressor(monotonic_cst=[1] * 4).fit(X, numbers), X, numbers),
        "same columns": (model, X.iloc[:, 1:], y),
        "has 3 columns": (model, X.to_numpy()[:, 1:], y),
        "finite numbers": (model, X.astype(str) + "cm", y),
        "150 rows .* not 149": (model, X[1:], y[1:]),
        "do not fit the model's splits": (model, X + 0.01, y),
        "150 in all": (model, X, y[1:]),
        "classes are": (model, X, y.str.upper()),
        "not those that the model recorded": (model, X, y[::-1]),
        "targets at a node": (DecisionTreeRegressor().fit(X, numbers), X, numbers + 1),
        "do not weigh": (model, X, y, np.full(150, 2)),
        "0 or more": (model, X, y, -np.ones(150)),
    }
    for words, arguments in cases.items():
        with pytest.raises(dt.InputError, match=words):
            dt.from_sklearn(*arguments)


@pytest.mark.parametrize("weights", [None, [1, 1, 1, 5]])
def test_the_caption_tells_when_counts_are_weights(weights):
    X, y = pd.DataFrame({"x": [1, 2, 3, 4]}), ["a", "a", "b", "b"]
    model = DecisionTreeClassifier().fit(X, y, sample_weight=weights)
    picture = dt.draw(dt.from_sklearn(model, X, y, weights))
    assert ("6 b" in picture.dot) == ("sums of row weights" in picture.dot) == bool(weights)
