"""The parts of the error, against scikit-learn's trees judged on fresh noisy rows."""

import re

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

import dtviz as dt
from dtviz.scenes.forests.bias_variance import DEPTHS, GRID, SETS, training_set, truth


def parts(scene):
    """At each stop: bias², variance, noise and their sum."""
    lines = [scene.frame(at).math.striptags() for at in scene.positions()]
    return np.array([re.findall(r"\d\.\d{3}", line) for line in lines], float)


def test_the_parts_add_up_to_the_error_on_new_rows():
    tables, dice = list(map(training_set, range(SETS))), np.random.default_rng(99)
    new = truth(GRID) + dice.normal(0, 0.5, (500, 1, len(GRID)))
    for depth, (_, variance, _, total) in zip(
        DEPTHS, parts(dt.scenes.bias_and_variance()), strict=True
    ):
        model = DecisionTreeRegressor(max_depth=depth)
        said = np.array(
            [model.fit(t[["x"]].to_numpy(), t["y"]).predict(GRID[:, None]) for t in tables]
        )
        assert variance == pytest.approx(said.var(axis=0).mean(), abs=0.001)
        assert total == pytest.approx(((said - new) ** 2).mean(), abs=0.005)


def test_averaging_stumps_lowers_the_variance_and_leaves_the_bias():
    bias, variance, *_ = parts(dt.scenes.averaging(max_depth=1)).T
    assert (np.diff(variance) < 0).all() and np.ptp(bias) < 0.005 < bias.min()
