"""Every kind of tree, through everything that can be done with a tree."""

import json
import pickle
from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

import dtviz as dt

PENGUINS = dt.load("penguins").iloc[::5]
TRAIN, VALIDATION = dt.holdout(PENGUINS)
TARGET = PENGUINS.columns[-1]
NUMBERS = PENGUINS.select_dtypes("number").columns.tolist()


def by_hand():
    builder = dt.build(TRAIN, method="j48")
    builder.split((), NUMBERS[0], at=42)
    builder.split(">", "island")
    return builder.tree


def imported():
    X, y = TRAIN[NUMBERS].copy(), TRAIN[TARGET]
    X.iloc[::4, 0] = np.nan
    model = DecisionTreeClassifier(class_weight="balanced", random_state=0).fit(X, y)
    return dt.from_sklearn(model, X, y)


KINDS = {
    "j48": lambda: dt.grow(TRAIN, method="j48"),
    "oblique": lambda: dt.grow(TRAIN, method="oblique"),
    "imported": imported,
    "hand-built": by_hand,
    "pre-pruned": lambda: dt.grow(TRAIN, validation=VALIDATION),
    "pruned": lambda: dt.prune(dt.grow(TRAIN), "error-based", confidence=0.01).tree,
    "forest": lambda: dt.forest(TRAIN, trees=1).trees[0],
}


@cache
def grown(kind):
    return KINDS[kind]()


def use(tree):
    copy = pickle.loads(pickle.dumps(tree))
    assert json.dumps(copy.to_dict()) == json.dumps(tree.to_dict())
    assert len(copy.rules()) == tree.n_leaves
    pd.testing.assert_series_equal(copy.predict(VALIDATION), tree.predict(VALIDATION))
    assert np.allclose(tree.predict_proba(VALIDATION).sum(axis=1), 1)
    leaves = [node for node in tree.walk() if node.is_leaf]
    assert sum(leaf.weight for leaf in leaves) == pytest.approx(tree.training.weight)
    assert dt.draw(copy).svg == dt.draw(tree).svg
    assert all(dt.explain(step).latex for step in copy.steps)


@pytest.mark.parametrize("kind", KINDS)
def test_a_tree_of_any_kind_can_be_used(kind):
    tree = grown(kind)
    use(tree)
    assert "<svg" in dt.explore(tree).stage.main
    assert "<svg" in dt.compare(tree, grown("j48"))._repr_html_()


@pytest.mark.parametrize(
    ("method", "validation"),
    [
        ("reduced-error", VALIDATION),
        ("cost-complexity", VALIDATION),
        ("cost-complexity", None),
        ("error-based", None),
    ],
    ids=["reduced-error", "cost-complexity", "cross-validated", "error-based"],
)
@pytest.mark.parametrize("kind", KINDS)
def test_a_tree_of_any_kind_can_be_pruned(kind, method, validation):
    pruning = dt.prune(grown(kind), method, validation)
    assert pruning.tree.n_leaves <= grown(kind).n_leaves
    use(pruning.tree)
    assert all(dt.explain(step).latex for step in pruning.steps)
    assert "<svg" in dt.explore(pruning).stage.main


@pytest.mark.parametrize(
    "options",
    [
        *({"method": method} for method in ("id3", "c4.5", "cart", "oblique", "j48")),
        {"force": {(): (NUMBERS[0], 38)}},
        {"method": "cart", "force": {(): ("island", ["Torgersen"])}},
    ],
    ids=str,
)
def test_building_from_the_full_tree_starts_with_that_tree(options):
    builder = dt.build(TRAIN, from_full=True, **options)
    assert builder.tree.to_dict() == dt.grow(TRAIN, **options).to_dict()
