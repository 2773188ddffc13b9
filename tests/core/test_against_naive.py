"""Growing, predicting and pruning on random tables, against the naive versions."""

import numpy as np
import pandas as pd
import pytest
from naive import Naive, random_table, records, subtrees, weight

import dtviz as dt
from dtviz.core.pruning.cost_complexity import deal

WAYS = [("id3", "entropy"), ("id3", "gini"), ("c4.5", "entropy")]
WAYS += [("cart", "gini"), ("cart", "entropy"), ("cart", "squared-error")]
every_way = pytest.mark.parametrize(("method", "criterion"), WAYS)


def close(value):
    return pytest.approx(value, rel=1e-9, abs=1e-9)


def branches(tree, node):
    return tuple(child.branch for _, child in tree.edges_to(node))


def outputs(tree, table):
    return (
        tree.predict_proba(table) if tree.classes else tree.predict(table).to_frame()
    ).to_numpy()


def halves(seed, criterion):
    """Training rows, and validation rows with missing cells and a level that is new."""
    table = random_table(seed, criterion == "squared-error", n=45)
    train, validation = table[:27], table[27:].copy()
    for place, name in enumerate(table.columns[:-1]):
        validation.loc[27 + place, name] = np.nan
        if table[name].dtype != float:
            validation.loc[35 + place, name] = "new"
    return train, validation


def both(table, method, criterion, **limits):
    naive = Naive(table, method, criterion, **limits)
    tree = dt.grow(table, method=method, criterion=criterion, **limits)
    return tree, naive, naive.grow(records(table))


@every_way
@pytest.mark.parametrize("seed", range(24))
def test_growing(seed, method, criterion):
    table = random_table(seed, criterion == "squared-error")
    limits = [{}, {}, {}, {"min_leaf": 3}, {"max_depth": 2, "min_leaf": 1}][seed % 5]
    tree, _, root = both(table, method, criterion, **limits)
    for ours, theirs in zip(tree.walk(), root.walk(), strict=True):
        assert ours.is_leaf or [c.split.name for c in ours.best] == theirs.ties
        assert {c.split.name: c.gain for c in ours.candidates} == close(theirs.gains)
        assert [ours.weight, ours.cost, *ours.value] == close(
            [theirs.weight, theirs.cost, *theirs.value]
        )
        assert all(candidate.gain >= 0 for candidate in ours.candidates)
        assert ours.is_leaf == (ours.stop is not None)
        if not ours.is_leaf:
            assert sum(child.weight for child in tree.children(ours)) == close(ours.weight)
            details = ours.split.details()
            if "threshold" in details:
                assert details["threshold"] == theirs.tests[0][1]
            if "subsets" in details:
                assert [set(side) for side in details["subsets"].values()] == theirs.tests


@pytest.mark.parametrize(("unit", "offset"), [(1e-12, 0), (1e90, 0), (1, 1e12), (0.1, -273.15)])
@pytest.mark.parametrize("seed", range(8))
def test_a_targets_unit_and_offset_change_nothing(seed, unit, offset):
    table = random_table(seed, regression=True)
    plain = dt.grow(table, task="regression")
    moved = dt.grow(table.assign(y=table["y"] * unit + offset), task="regression")
    assert [moved.conditions(n) for n in moved.walk()] == [
        plain.conditions(n) for n in plain.walk()
    ]
    assert [step.ties for step in moved.steps] == [step.ties for step in plain.steps]
    paths = [dt.prune(tree, "cost-complexity").path for tree in (plain, moved)]
    assert paths[1]["leaves"].tolist() == paths[0]["leaves"].tolist()
    assert (paths[1]["alpha"] / unit**2).tolist() == close(paths[0]["alpha"].tolist())


@every_way
@pytest.mark.parametrize("seed", range(8))
def test_predicting_and_pruning_by_validation(seed, method, criterion):
    train, validation = halves(seed, criterion)
    (tree, naive, root), rows = both(train, method, criterion), records(validation)
    assert outputs(tree, validation) == close(np.array([root.output(row) for row, _ in rows]))
    early = dt.grow(train, method=method, criterion=criterion, validation=validation)
    pairs = [(early.pre_pruning, naive.pre_prune(root, rows))]
    for rule in ("keep", "prune"):
        pruning = dt.prune(tree, "reduced-error", validation, on_tie=rule)
        pairs.append((pruning, naive.reduced_error(root, rows, rule == "prune")))
    for pruning, (steps, cut) in pairs:
        ours = [(branches(s.tree, s.node), s.before, s.after, s.pruned) for s in pruning.steps]
        assert ours == [(path, close(a), close(b), pruned) for path, a, b, pruned in steps]
        assert pruning.tree.n_leaves == len(root.leaves(cut))
        assert pruning.tree.score(validation) == close(naive.score(root, rows, cut))


@every_way
@pytest.mark.parametrize("seed", range(8))
def test_cost_complexity(seed, method, criterion):
    train, validation = halves(seed, criterion)
    validation = validation[validation["y"].isin(train["y"])]
    (tree, naive, root), rows = both(train, method, criterion), records(validation)
    pruning, sequence = dt.prune(tree, "cost-complexity", validation), subtrees(root)
    for ours, (alpha, cut) in zip(pruning.path.to_numpy().tolist(), sequence, strict=True):
        leaves, score = root.leaves(cut), naive.score(root, rows, cut)
        held_cost = sum(weight(part) * naive.impurity(part) for part in root.reach(rows, cut))
        assert ours == close([alpha, len(leaves), sum(x.cost for x in leaves), score, held_cost])
    scores = pruning.path["validation_score"]
    assert pruning.tree.n_leaves == pruning.path["leaves"][scores > scores.max() - 1e-10].min()
    sizes = [pruning.at(alpha).n_leaves for alpha in (0, *np.geomspace(0.01, 100, 12), np.inf)]
    assert sizes == sorted(sizes, reverse=True)
    assert sizes[-1] == 1


@every_way
@pytest.mark.parametrize("seed", range(3))
def test_cross_validation(seed, method, criterion):
    table = random_table(seed, criterion == "squared-error", n=25)
    tree, naive, root = both(table, method, criterion)
    rows, alphas = records(table), [alpha for alpha, _ in subtrees(root)]
    middles = [*np.sqrt(np.multiply(alphas[:-1], alphas[1:])), np.inf]
    folds, losses = deal(table["y"].to_numpy(), bool(tree.classes), seed) % 3, 0
    for fold in range(3):
        inside, outside = records(table[folds != fold]), records(table[folds == fold])
        regrown = naive.grow(inside)
        sequence, share = subtrees(regrown), len(inside) / len(rows)
        cuts = [[cut for a, cut in sequence if a <= m * share * (1 + 1e-9)][-1] for m in middles]
        losses += np.array([naive.loss(regrown, outside, cut) for cut in cuts])
    pruning = dt.prune(tree, "cost-complexity", folds=3, seed=seed)
    assert pruning.scores == close(1 - losses / naive.worst(rows))


@pytest.mark.parametrize("n_levels", [12, 13, 40])
def test_many_levels_and_classes(n_levels):
    """Above 12 levels the search is a heuristic, which still sets a pure class apart."""
    codes = np.arange(3 * n_levels) % n_levels
    table = pd.DataFrame({"x": [f"v{c}" for c in codes], "y": ["PQRP"[c % 4] for c in codes]})
    tree = dt.grow(table, method="cart")
    assert (tree.n_leaves, tree.score(table)) == (3, 1)


def test_a_row_guessed_exactly_either_way_is_a_tie():
    train = pd.DataFrame({"x": list("abc"), "y": [0.1, 0.2, 0.3]})
    validation = pd.DataFrame({"x": list("bbb"), "y": [0.2] * 3})
    tree = dt.grow(train)
    assert dt.prune(tree, validation=validation, on_tie="prune").steps[-1].after == 1
    assert tree.score(validation.assign(y=0.1)) == 0
