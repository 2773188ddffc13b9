"""The same trees as Weka's Id3, rpart and scikit-learn."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtviz as dt

REFERENCE = Path(__file__).parents[1] / "reference"


def reference(name, tool):
    """The complete rows with sorted levels, and the tool's result on them."""
    table = dt.load(name).dropna()
    words = table.columns.difference(table.select_dtypes("number").columns)
    result = json.loads((REFERENCE / f"{name}.{tool}.json").read_bytes())
    return table.astype(dict.fromkeys(words, "category")), result


def assert_same(ours, theirs):
    assert ours["weight"] == theirs["weight"]
    for key in ("leaf", "split", "threshold"):
        assert ours.get(key) == pytest.approx(theirs.get(key))
    assert ours.get("subsets") == theirs.get("subsets")
    assert ours.get("branches", {}).keys() == theirs.get("branches", {}).keys()
    for label, child in ours.get("branches", {}).items():
        assert_same(child, theirs["branches"][label])


@pytest.mark.parametrize(
    ("name", "tool"),
    [("vote", "id3"), *((name, "rpart-full") for name in ("iris", "penguins", "vote", "credit-g"))],
)
def test_the_same_tree_and_predictions(name, tool):
    table, result = reference(name, tool)
    tree = dt.grow(table, method="id3" if tool == "id3" else "cart")
    assert_same(tree.to_dict(), result["tree"])
    assert tree.n_leaves == result["leaves"]
    assert tree.predict(table).tolist() == result["predictions"]


def assert_among_the_best(tree):
    for node in (step.node for step in tree.steps):
        assert node.forced
        assert node.chosen.gain == pytest.approx(node.best[0].gain, abs=1e-10 * node.impurity)


def test_rparts_regression_tree_up_to_ties():
    table, result = reference("penguins-mass", "rpart-full")
    force, stack = {}, [((), result["tree"])]
    while stack:
        path, entry = stack.pop()
        if "split" in entry:
            cut = entry.get("threshold") or next(iter(entry["subsets"].values()))
            force[path] = (entry["split"], cut)
            stack += [((*path, label), child) for label, child in entry["branches"].items()]
    tree = dt.grow(table, force=force)
    assert_among_the_best(tree)
    assert_same(tree.to_dict(), result["tree"])
    assert tree.predict(table).tolist() == pytest.approx(result["predictions"])
    assert dt.grow(table).predict(table).tolist() == pytest.approx(result["predictions"])


def splits_of(model, names):
    nodes, force, stack = model.tree_, {}, [((), 0)]
    while stack:
        path, id = stack.pop()
        if nodes.children_left[id] >= 0:
            force[path] = (names[nodes.feature[id]], nodes.threshold[id])
            stack += [((*path, "<="), nodes.children_left[id])]
            stack += [((*path, ">"), nodes.children_right[id])]
    return force


def numeric_table(name):
    """Numbers that float32 holds exactly, since scikit-learn rounds to it."""
    table = dt.load(name).dropna().head(350)
    x = table.iloc[:, :-1].select_dtypes("number").astype("float32").astype(float)
    return x, table.iloc[:, -1]


@pytest.mark.parametrize(("max_depth", "min_leaf"), [(None, 1), (3, 1), (None, 7), (4, 3)])
@pytest.mark.parametrize(
    ("name", "criterion"),
    [
        *((name, by) for name in ("iris", "penguins", "credit-g") for by in ("gini", "entropy")),
        ("penguins-mass", "squared_error"),
    ],
)
def test_scikit_learns_splits_and_pruning_path(name, criterion, max_depth, min_leaf):
    x, y = numeric_table(name)
    kind = DecisionTreeRegressor if criterion == "squared_error" else DecisionTreeClassifier
    model = kind(
        criterion=criterion, max_depth=max_depth, min_samples_leaf=min_leaf, random_state=0
    )
    force = splits_of(model.fit(x, y), x.columns)
    limits = {"max_depth": max_depth, "min_leaf": min_leaf}
    tree = dt.grow(x.join(y), method="cart", criterion=criterion, force=force, **limits)
    assert_among_the_best(tree)
    assert tree.n_leaves == model.get_n_leaves()
    for step in tree.steps[:10]:
        points, _ = tree.method.thresholds(tree.bud(step.node), step.node.split.column)
        assert abs(points - step.node.split.threshold).min() < 1e-6
    if tree.classes:
        assert np.allclose(tree.predict_proba(x)[model.classes_], model.predict_proba(x))
    else:
        assert np.allclose(tree.predict(x), model.predict(x))
        assert tree.score(x.join(y)) == pytest.approx(model.score(x, y))

    theirs = model.cost_complexity_pruning_path(x, y)
    theirs = pd.DataFrame({"alpha": theirs.ccp_alphas, "cost": theirs.impurities}) * len(x)
    ours = dt.prune(tree, "cost-complexity").path[["alpha", "cost"]]
    assert merged(ours) == pytest.approx(merged(theirs), rel=1e-7, abs=1e-5)


def merged(path):
    """The last of each run of equal alphas."""
    alphas = path["alpha"].to_numpy()
    return path[np.append(~np.isclose(alphas[:-1], alphas[1:], 1e-9, 1e-6), True)].to_numpy()
