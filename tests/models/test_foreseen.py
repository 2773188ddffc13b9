"""Boosting's short cut gives the very trees that the loop grows."""

import pickle

import numpy as np
import pandas as pd
import pytest

import dtviz as dt
from dtviz.core.tree import Tree
from dtviz.models.boosting.foreseen import Foreseen
from dtviz.models.worth import falls


def awkward(random, n):
    """Few values, so many ties; a column twice, once reversed; a constant; dates."""
    few = random.integers(4, size=n)
    return pd.DataFrame(
        {
            "same": 1.0,
            "few": few,
            "reversed": -few,
            "tenths": random.normal(size=n).round(1),
            "huge": 1e15 + random.integers(3, size=n) / 8,
            "day": pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(9, size=n), "D"),
        }
    )


TARGETS = {
    "smooth": lambda random, n: random.normal(size=n),
    "tied": lambda random, n: np.resize([0.1, 0.2, 0.3], n),
    "far from 0": lambda random, n: 1e9 + random.normal(size=n) / 1000,
    "two classes": lambda random, n: np.resize(["yes", "no", "no"], n),
}


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("seed", range(8))
def test_a_foreseen_tree_is_the_tree_that_is_shown(seed, target):
    random, n = np.random.default_rng(seed), [2, 5, 12, 60][seed % 4]
    table = awkward(random, n).assign(y=TARGETS[target](random, n))
    task = "classification" if target == "two classes" else "regression"
    model = dt.boost(table, "y", "gradient", 6, rate=0.5, max_depth=1 + seed % 5, task=task)
    halves = awkward(random, 200).assign(few=random.integers(8, size=200) / 2)
    asked = model.data.questions(halves, model.data.columns)
    assert model.trees
    for tree in model.trees:
        grown = Tree(tree.nodes, tree.training, tree.method)
        assert isinstance(tree, Foreseen)
        assert [*tree.cuts] == sorted(step.id for step in grown.steps)
        assert tree.used_columns == grown.used_columns
        assert tree.outputs(asked) == pytest.approx(grown.outputs(asked), rel=1e-9, abs=1e-14)
        assert falls(tree) == pytest.approx(falls(grown), rel=1e-7, abs=1e-14)


def test_they_agree_when_only_noise_is_left_to_fit():
    """Rows that are alike but for their target keep their residuals, while all gains near 0."""
    random = np.random.default_rng(13)
    table = pd.DataFrame(random.integers(3, size=(30, 3)))
    table["y"] = 1.5 * random.integers(2, size=30)
    for tree in dt.boost(table, "y", rounds=40, rate=0.5, max_depth=4, task="regression").trees:
        grown = Tree(tree.nodes, tree.training, tree.method)
        assert tree.outputs(tree.data) == pytest.approx(grown.outputs(tree.data), abs=1e-12)


@pytest.fixture
def flowers():
    return dt.load("iris").iloc[:, :4]


def test_the_short_cut_changes_no_prediction(flowers):
    short, long = (dt.boost(flowers, rounds=20, weights=w) for w in (None, np.full(150, 2)))
    gappy = flowers.mask(np.random.default_rng(0).random(flowers.shape) < 0.2)
    assert not isinstance(long.trees[0], Foreseen)
    for rows in (flowers + 0.05, gappy):
        assert short.predict(rows).tolist() == pytest.approx(long.predict(rows).tolist())


def test_only_the_trees_that_are_read_get_their_nodes(flowers):
    model = dt.boost(flowers, rounds=50, validation=flowers)
    model.predict(flowers)
    dt.explore(model).close()
    assert 0 < sum("nodes" in vars(tree) for tree in model.trees) < 25


def test_a_copy_can_still_grow_its_nodes(flowers):
    model = dt.boost(flowers, rounds=2)
    assert pickle.loads(pickle.dumps(model)).trees[1].rules() == model.trees[1].rules()
