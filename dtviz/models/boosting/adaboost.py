"""AdaBoost, for any number of classes: after each tree, the rows that it got wrong weigh more."""

from dataclasses import dataclass, replace
from itertools import count

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtviz.core.grow import grow_from
from dtviz.core.measures import NOISE, Floats, shares
from dtviz.core.methods import Method
from dtviz.core.node import majority
from dtviz.core.rows import Rows
from dtviz.core.table import Dataset
from dtviz.models.boosting import Round, Rounds

LIGHTEST = 1e-200
"""No row's weight falls below this, or a long run would forget the row for good."""


@dataclass(frozen=True, eq=False, repr=False)
class Vote(Round):
    """A round of AdaBoost. Its tree gives `alpha` votes to the class that it predicts."""

    wrong: NDArray[np.bool_]  # for each training row
    error: float  # those rows' weight: e
    alpha: float  # with the rate in it
    rate: float = 1.0

    @property
    def weights(self) -> pd.Series:
        """The weights on which this round's tree was grown. They add up to 1."""
        return pd.Series(self.tree.training.weights, self.tree.data.frame.index, name="weight")

    @property
    def next_weights(self) -> pd.Series:
        """The wrong rows' weights times exp(2α), and then all of them rescaled."""
        weights = reweighed(self.tree.training.weights, self.wrong, self.alpha)
        return pd.Series(weights, self.tree.data.frame.index, name="weight")

    def adds(self, asked: Dataset) -> Floats:
        guesses = majority(self.tree.outputs(asked))
        return self.alpha * (guesses[:, None] == np.arange(len(self.tree.classes)))

    def __repr__(self) -> str:
        return f"<Round {self.number}: error {self.error:.4f}, alpha {self.alpha:.4f}>"


def adaboost(rows: Rows, method: Method, rate: float) -> Rounds:
    """Li Hang's algorithm 8.1 and, with K classes, SAMME."""
    data, n_classes = rows.data, len(rows.data.classes_seen)
    if n_classes == 1:
        return "boosting.one_class"
    method = replace(method, words={"growing.stop_min_gain": "boosting.no_lower_error"})
    weights, votes = np.maximum(shares(rows.weights), LIGHTEST), 0.0
    for number in count(1):
        tree = grow_from(Rows.of(replace(data, weights=weights), weights), method)
        wrong = majority(tree.outputs(data)) != data.y
        error = float(weights[wrong].sum())
        if not error:  # α would be infinite; one vote more than all the others does the same
            yield Vote(number, tree, wrong, error, votes + 1, rate)
            return "boosting.no_error"
        if error >= 1 - 1 / n_classes - NOISE:
            break
        alpha = rate * float(np.log((1 - error) / error) + np.log(n_classes - 1)) / 2
        yield Vote(number, tree, wrong, error, alpha, rate)
        weights, votes = reweighed(weights, wrong, alpha), votes + alpha
    return "boosting.chance"


def reweighed(weights: Floats, wrong: NDArray[np.bool_], alpha: float) -> Floats:
    """The next round's weights.

    >>> print(reweighed(np.full(4, 1 / 4), np.array([True, False, False, False]), np.log(3) / 2))
    [0.5        0.16666667 0.16666667 0.16666667]
    """
    return np.maximum(shares(weights * np.exp(np.where(wrong, 2 * alpha, 0))), LIGHTEST)
