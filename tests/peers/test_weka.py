"""J48 and error-based pruning: the same trees as Weka's, and true records on any tree."""

import json
import pickle
from io import StringIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import dtviz as dt
from dtviz.api.scores import Partition
from dtviz.core.grow import grow_from
from dtviz.core.rows import Rows
from dtviz.peers.weka.estimate import estimated_errors
from dtviz.text import InputError
from dtviz.widgets.build.draft import Draft

REFERENCE = Path(__file__).parents[1] / "reference"
RANDOM = json.loads((REFERENCE / "random.j48.json").read_bytes())


def assert_same(tree, table, result):
    stack = [(tree.root, result["tree"])]
    while stack:
        node, entry = stack.pop()
        assert node.counts == pytest.approx(entry["counts"], abs=1e-7)
        assert node.is_leaf == ("split" not in entry)
        assert tree.answer(node) == entry.get("leaf", tree.answer(node))
        if not node.is_leaf:
            assert node.split.name == entry["split"]
            assert node.split.details().get("threshold") == entry.get("threshold")
            assert list(node.split.labels) == list(entry["branches"])
            stack += zip(tree.children(node), entry["branches"].values(), strict=True)
    assert tree.predict(table).tolist() == result["predictions"]


@pytest.mark.parametrize("name", ["iris", "penguins", "vote", "credit-g"])
def test_wekas_trees_on_public_tables(name):
    table = dt.load(name)
    words = table.columns.difference(table.select_dtypes("number").columns)
    table = table.astype(dict.fromkeys(words, "category"))
    full = dt.grow(table, method="j48")
    for tool, tree in (("j48-unpruned", full), ("j48", dt.prune(full, "error-based").tree)):
        assert_same(tree, table, json.loads((REFERENCE / f"{name}.{tool}.json").read_bytes()))


@pytest.mark.parametrize("case", RANDOM, ids=lambda case: str(case["seed"]))
def test_wekas_trees_on_awkward_tables(case):
    kinds = {name: pd.CategoricalDtype(levels) for name, levels in case["levels"].items()}
    table = pd.read_csv(StringIO(case["csv"]), dtype=kinds)
    full = dt.grow(table[: case["training_rows"]], method="j48", min_leaf=case["min_leaf"])
    assert_same(full, table, case["unpruned"])
    pruning = dt.prune(full, "error-based", confidence=case["confidence"])
    assert_same(pruning.tree, table, case["pruned"])


def noisy(seed, n=150):
    dice = np.random.default_rng(seed)
    a, b, level = dice.normal(size=n), dice.normal(size=n), dice.integers(6, size=n)
    table = pd.DataFrame({"a": a.round(1), "b": b.round(1), "c": [f"v{k}" for k in level]})
    table = table.mask(dice.random(table.shape) < 0.15 * (seed % 2))
    return table.assign(y=np.where(a + b + level % 2 + dice.normal(size=n) > 0.5, "yes", "no"))


def resent(tree, node, rows):
    """A subtree's estimate the plain way: send all the rows down it."""
    if node.is_leaf or not len(rows):
        return estimated_errors(rows.weight, rows.weight - rows.sums().max(), 0.25)
    parts = rows.divide(node.split, rows.branch_shares(node.split))
    return sum(map(resent, [tree] * len(parts), tree.children(node), parts))


@pytest.mark.parametrize(
    ("method", "seeds"),
    [("id3", (0, 3)), ("cart", (11, 14)), ("oblique", (5, 15)), ("j48", (0, 3))],
)
def test_every_verdict_and_every_record_is_true(method, seeds):
    raisings = 0
    for seed in seeds:
        full = dt.grow(noisy(seed), method=method, max_depth=6)
        before, pruning = full.to_dict(), dt.prune(full, "error-based")
        for step in pruning.steps[::7] + [s for s in pruning.steps if s.outcome == "raised"]:
            tree = pruning.after(step.number)
            node = tree.node(*step.path)
            rows, heaviest = tree.rows_at(node), tree.children(node)[step.heaviest]
            assert step.as_leaf == pytest.approx(estimated_errors(node.weight, node.errors, 0.25))
            assert step.as_subtree == pytest.approx(resent(tree, node, rows))
            assert step.as_branch == pytest.approx(resent(tree, heaviest, rows))
            raisings += step.outcome == "raised"
        assert_records_are_true(pruning.tree)
        assert full.to_dict() == before
        for node in (step.node for step in pruning.tree.steps):
            assert node.raised or node.weight == pytest.approx(full.nodes[node.id].weight)
        assert not any(node.raised for node in full.nodes.values())
        assert not any(step.pruned for step in dt.prune(pruning.tree, "error-based").steps)
    assert raisings


def assert_records_are_true(tree):
    for node, rows in tree.descend(tree.training):
        assert node.counts == pytest.approx(rows.sums())
        assert node.depth == len(tree.path(node))
        assert node.stop != "empty"
        assert node.stop != "pure" or not np.ptp(rows.y)
        if not node.is_leaf:
            assert node.shares == pytest.approx(rows.branch_shares(node.split))
            if tree.method.name == "id3":
                assert node.chosen.gain == pytest.approx(Partition.of(rows, node.split).gain)
            assert node.chosen.known_share == pytest.approx(
                Partition.of(rows, node.split).known_share
            )
    assert len(list(tree.walk())) == len(tree.nodes)


def test_a_tree_two_thousand_levels_deep():
    x = np.arange(2001 * 3) // 3
    full = dt.grow(pd.DataFrame({"x": x, "y": np.where(x % 2, "a", "b")}), method="cart")
    pruning = pickle.loads(pickle.dumps(dt.prune(full, "error-based")))
    assert pruning.tree.depth == full.depth == 2000


def test_hand_built_and_already_pruned_trees():
    train, validation = dt.holdout(noisy(1))
    full = dt.grow(train)
    for tree in (
        Draft(full, from_full=True).tree,
        dt.prune(full, "reduced-error", validation).tree,
        dt.grow(train, method="j48", validation=validation),
    ):
        pruned = dt.prune(tree, "error-based").tree
        assert pruned.n_leaves <= tree.n_leaves
        assert_records_are_true(pruned)


def test_a_forced_split_is_not_collapsed():
    golf = dt.load("golf")
    assert dt.grow(golf, method="j48", max_depth=1, force={(): "temperature"}).n_leaves == 3


def test_thresholds_come_from_the_training_rows_alone():
    table = pd.DataFrame({"x": [1, 2, 3, 4, 9, 10, 11], "y": list("aaaabbb")})
    tree = dt.grow(table, method="j48")
    without_4 = Rows.of(tree.data, np.array([1, 1, 1, 0, 1, 1, 1.0]))
    assert tree.root.split.threshold == 4
    assert grow_from(without_4, tree.method).root.split.threshold == 3


def test_refusals():
    with pytest.raises(InputError, match="is a number"):
        dt.prune(dt.grow(dt.load("ten-points")), "error-based")
    for confidence in (0, 0.6, 25, "0.25", None, float("nan")):
        with pytest.raises(InputError, match=r"at most 0\.5"):
            dt.prune(dt.grow(dt.load("golf")), "error-based", confidence=confidence)
