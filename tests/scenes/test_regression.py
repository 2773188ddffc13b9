"""The regression scenes show the right figures, and make the points that the lesson claims."""

import re

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

import dtviz as dt
from dtviz.views.plots.regression_fit import Fit

Y = dt.load("ten-points")["y"].to_numpy()


def frames(scene):
    return [scene.frame(position) for position in scene.positions()]


def result(frame):
    return float(re.findall(r"[=≈]([\d.]+)", frame.math.striptags())[-1])


def cells(frame):
    rows = BeautifulSoup(frame.side, "html.parser").select("tbody tr")
    return [[float(cell.text) for cell in row] for row in rows]


def test_one_leaf_is_best_at_the_mean_and_says_which_way_to_move():
    scene = dt.scenes.one_leaf()
    guesses, shown = [float(text) for text in scene.controls[0].texts], frames(scene)
    for c, frame in zip(guesses, shown, strict=True):
        assert result(frame) == pytest.approx(((Y - c) ** 2).sum(), abs=6e-4)
        assert ("move it up" in frame.say, "move it down" in frame.say) == (c < 6.618, c > 6.618)
    assert guesses[np.argmin([*map(result, shown)])] == pytest.approx(Y.mean())


def test_two_leaves_adds_the_errors_of_both_sides():
    for n, frame in enumerate(frames(dt.scenes.two_leaves()), start=1):
        error = n * Y[:n].var() + (10 - n) * Y[n:].var()
        assert result(frame) == pytest.approx(error, abs=6e-4)
        assert f"{round(Y[:n].mean(), 3):g} and" in frame.say
        assert ("lowest" in frame.say) == (n == 5)


def test_the_steps_come_most_useful_first():
    shown = frames(dt.scenes.fitted_steps())
    cuts = [int(re.search(r"x ≤ (\d)", frame.say)[1]) for frame in shown[1:]]
    assert cuts[:5] == [5, 7, 3, 6, 8]
    for step, frame in enumerate(shown):
        error = sum(len(part) * part.var() for part in np.split(Y, sorted(cuts[:step])))
        assert result(frame) == pytest.approx(error, abs=6e-4)
    assert result(shown[-1]) == 0


def test_each_level_of_the_curve_is_what_the_tree_predicts_there():
    tree = dt.grow(dt.load("penguins-mass")[["flipper_length_mm", "body_mass_g"]], max_depth=4)
    lows, highs, leaves = zip(*Fit(tree.training, (400, 300)).spans(tree), strict=True)
    assert len(leaves) == tree.n_leaves and lows[1:] == pytest.approx(highs[:-1])
    middles = pd.DataFrame({"flipper_length_mm": np.add(lows, highs) / 2})
    assert tree.predict(middles).tolist() == [tree.answer(leaf) for leaf in leaves]


def test_the_scores_by_depth_are_those_of_trees_grown_to_that_depth():
    pairs = dt.load("penguins-mass")[["flipper_length_mm", "body_mass_g"]]
    train, validation = dt.holdout(pairs, seed=0)
    for depth, *shown in cells(dt.scenes.curve_by_depth().frame()):
        tree = dt.grow(train, max_depth=int(depth))
        figures = [tree.n_leaves, tree.score(train), tree.score(validation)]
        assert shown == pytest.approx(figures, abs=6e-4)


def test_the_curve_takes_ones_own_table_or_says_why_not():
    iris = dt.load("iris")
    scene = dt.scenes.curve_by_depth(iris, iris.columns[2], iris.columns[3])
    assert all(iris.columns[2] in frame.main for frame in frames(scene))
    with pytest.raises(dt.InputError, match="numeric column"):
        dt.scenes.curve_by_depth(dt.load("penguins-mass"), "species")
    with pytest.raises(dt.InputError, match="Did you mean"):
        dt.scenes.curve_by_depth(dt.load("penguins-mass"), "flipper_length")
    with pytest.raises(dt.InputError):
        dt.scenes.curve_by_depth(iris)


def test_beyond_the_data_the_prediction_is_flat_while_the_truth_rises():
    for frame in frames(dt.scenes.beyond_the_data()):
        _, said, real = zip(*cells(frame), strict=True)
        assert len(set(said)) == 1 and said[0] < real[0] < real[1] < real[2]
