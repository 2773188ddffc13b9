"""Depth against the training and validation scores."""

import pandas as pd
import pytest

import dtviz as dt
from dtviz.scenes.pruning.depth import MOST_DEPTHS, levels_of


@pytest.mark.parametrize("name", ["credit-g", "vote", "penguins-mass"])
def test_each_level_is_the_tree_grown_to_that_depth(name):
    train, validation = dt.holdout(dt.load(name))
    levels = levels_of(dt.grow(train, method="cart"), train, validation)
    for depth in (1, 3, 6):
        grown = dt.grow(train, method="cart", max_depth=depth)
        assert levels[depth].tree.to_dict() == grown.to_dict()
        assert levels[depth][1:] == pytest.approx((grown.score(train), grown.score(validation)))


def test_credit_g_peaks_early_and_ends_worse_than_no_question():
    scene = dt.scenes.overfitting()
    root, best, full = scene.frame((0,)), scene.frame(), scene.frame((17,))
    assert scene.start == (3,)
    assert "72.7%" in best.say
    assert "70.0%" in root.say
    assert "from 75.9% to 100.0%" in full.say
    assert "from 72.7% to 66.7%" in full.say
    assert len(root.states) > len(best.states) > len(full.states) == 0


def test_regression_is_scored_by_r_squared():
    frame = dt.scenes.overfitting(dt.load("penguins-mass")).frame()
    assert "R²" in frame.say
    assert "%" not in frame.say


def test_rows_with_no_target_are_not_counted():
    train, validation = dt.holdout(dt.load("iris"))
    validation.iloc[:5, -1] = None
    assert (
        "the 40 rows held out" in dt.scenes.overfitting(train, validation=validation).frame().math
    )


def test_one_class_has_one_depth():
    scene = dt.scenes.overfitting(pd.DataFrame({"x": range(9), "y": "a"}))
    assert list(scene.positions()) == [(0,)]
    assert "100.0%" in scene.frame().say


def test_a_very_deep_tree_keeps_a_short_slider_that_reaches_its_end():
    table = pd.DataFrame({"x": range(200), "y": ["a", "b"] * 100})
    depths = dt.scenes.overfitting(table, validation=table).controls[0].values
    assert len(depths) <= MOST_DEPTHS
    assert depths[-1] == 199
