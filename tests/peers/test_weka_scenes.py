"""What is shown of J48 and of error-based pruning agrees with the records."""

import re

import pytest

import dtviz as dt
from dtviz.text.numbers import decimal, percent
from dtviz.widgets.steppers import scene_for
from dtviz.widgets.steppers.evidence import story


@pytest.fixture(scope="module")
def credit():
    return dt.prune(dt.grow(dt.load("credit-g"), method="j48"), "error-based")


@pytest.mark.parametrize("name", ["penguins", "vote"])
def test_the_working_arrives_at_j48s_own_scores(name):
    for step in dt.grow(dt.load(name), method="j48").steps:
        chosen, lines = step.node.chosen, dt.explain(step).lines
        results = [line.latex.split()[-1] for line in lines[-3:]]
        assert results == [decimal(x) for x in (chosen.gain, chosen.split_info, chosen.gain_ratio)]
        assert ("penalty" in lines[-3].note) == chosen.split.column.is_ordered


def test_the_curve_marks_the_cut_that_was_made():
    tree = dt.grow(dt.load("iris"), method="j48")
    assert "0.918 at t = 0.6" in scene_for(tree).frame((1, 2, 3)).side


def test_leaves_give_j48s_reasons(credit):
    tree = credit.full
    for leaf in (node for node in tree.walk() if node.is_leaf and node.errors > 0):
        told = story(tree, leaf)
        assert ("too few" in told) == (leaf.weight < 4)
        assert ("collapsed" in told) == (leaf.chosen is not None)


def test_a_verdict_is_worked_out(credit):
    for step in credit.steps:
        results = [line.latex.split()[-1] for line in dt.explain(step).lines[-5:-1]]
        estimates = (step.as_leaf, step.as_leaf, step.as_subtree, step.as_branch)
        assert results == [decimal(x) for x in estimates]


def test_a_raising_fades_what_goes_and_then_shows_the_new_tree(credit):
    scene, step = scene_for(credit), next(s for s in credit.steps if s.outcome == "raised")
    rising = credit.full.nodes[step.id].children[step.heaviest]
    frame, later = scene.frame((step.number + 1,)), scene.frame((step.number + 2,))
    assert "faded" in frame.states[step.id]
    assert "current" in frame.states[rising]
    assert "brought new rows" in later.say
    current = next(id for id, state in later.states.items() if "current" in state)
    assert str(current) in re.findall(r'data-node="(\d+)"', later.main)
    clicked = scene.frame((step.number + 2,), node=current)
    assert clicked.main == later.main
    assert "chosen for other rows" in clicked.say


def test_a_lower_confidence_leaves_a_smaller_tree():
    scene, (train, validation) = dt.scenes.confidence_factor(), dt.holdout(dt.load("credit-g"))
    full, sizes = dt.grow(train, method="j48"), []
    for k, confidence in enumerate(scene.controls[0].values):
        tree = dt.prune(full, "error-based", confidence=confidence).tree
        told, score = scene.frame((k,)).say.striptags(), percent(tree.score(validation))
        assert f"to {tree.n_leaves}. Validation accuracy is {score}" in told
        sizes.append(tree.n_leaves)
    assert sizes == sorted(sizes)
    assert sizes[0] * 5 < sizes[-1]
