"""α, the subtrees' cost lines and their lower envelope."""

import pandas as pd
import pytest

import dtviz as dt
from dtviz.scenes.pruning.cost_lines import figure
from dtviz.widgets.steppers.weakest_link import subtree_name


def test_figure_4_5_changes_hands_at_its_two_ties():
    scene = dt.scenes.cost_lines()
    alphas = scene.controls[0].values
    ties = [alpha for k, alpha in enumerate(alphas) if "cross" in scene.frame((k,)).say]
    assert ties == pytest.approx([2 / 3, 1.5])
    for line in ("0 + 1 × 11 = 11", "4 + 1 × 5 = 9", "10 + 1 × 1 = 11"):
        assert line in scene.frame((alphas.index(1),)).main
    assert not scene.frame((0,)).states
    assert "leaf" in scene.frame((len(alphas) - 1,)).states[0]


@pytest.mark.parametrize("name", ["credit-g", "vote", "penguins-mass", "ten-points", "golf"])
def test_the_subtree_named_has_the_lowest_total(name):
    pruning = dt.prune(dt.grow(dt.load(name), method="cart"), "cost-complexity", folds=2)
    scene, path = dt.scenes.cost_lines(pruning), pruning.path
    alphas = scene.controls[0].values
    assert len(alphas) <= 300
    assert pruning.index_at(alphas[scene.start[0]]) == pruning.chosen
    assert pruning.at(alphas[-1]).n_leaves == 1
    for place, alpha in enumerate(alphas):
        totals = path["cost"] + alpha * path["leaves"]
        best = totals.index[totals <= totals.min() * (1 + 1e-12)][-1]
        sentence = scene.frame((place,)).say
        assert f">{subtree_name(best)}<" in sentence
        assert figure(totals[best]) in sentence


@pytest.mark.parametrize("classes", ["aaaa", "abab"])
def test_a_tree_with_no_split_worth_anything_is_its_root(classes):
    table = pd.DataFrame({"x": list("uuvv"), "y": list(classes)})
    scene = dt.scenes.cost_lines(dt.prune(dt.grow(table), "cost-complexity", table))
    assert "the root alone" in scene.frame().say


def test_anything_else_is_refused_with_the_mend():
    with pytest.raises(dt.InputError, match="cost-complexity"):
        dt.scenes.cost_lines(dt.grow(dt.load("golf")))
