"""Keep score on held-out rows while a tree changes, without predicting them all again."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from dtviz.core.measures import NOISE, Floats, Ints
from dtviz.core.node import Node, majority
from dtviz.core.rows import Rows
from dtviz.core.table import Dataset

_EVERY_ROW = slice(None)


def guesses(data: Dataset, outputs: Floats) -> np.ndarray:
    """The class code or the number that each row's outputs come to."""
    return outputs[:, 0] if data.is_regression else majority(outputs)


def losses(data: Dataset, guessed: np.ndarray, y: Floats) -> np.ndarray:
    """What each guess costs: its squared error, or 1 for a wrong class."""
    return (guessed - y) ** 2 if data.is_regression else guessed != y


def answers(data: Dataset, outputs: Floats) -> pd.Series:
    """The guesses as the user's own classes or numbers, beside the rows' ids."""
    guessed = guesses(data, outputs)
    values = guessed if data.is_regression else pd.Series(data.target.levels).array.take(guessed)
    return pd.Series(values, data.frame.index, name=data.target.name)


def effect(node: Node, rows: Rows, children: Sequence[Node], parts: Sequence[Rows]) -> Floats:
    """What a node's split adds to the outputs of the rows that reach it: (rows, outputs).

    A tree's output is its root's value plus the effects of all its splits, so pruning a split
    is taking its effect away.
    """
    change = np.zeros((len(rows), len(node.value)))
    for child, part in zip(children, parts, strict=True):
        if len(part):
            places = rows.index.searchsorted(part.index)
            change[places] += part.weights[:, None] * (child.value - node.value)
    return change


class Trial(NamedTuple):
    """What a change to the tree would do to the held-out rows that it touches."""

    places: Ints  # in the held-out table
    outputs: Floats
    was: np.ndarray  # the guesses before the change
    would_be: np.ndarray
    extra_loss: float  # exactly 0 for a tie


class Scoreboard:
    """The present outputs for every held-out row, and their total loss.

    The rows weigh 1 each, unless they are weighted training rows that take turns at being held out.
    """

    def __init__(self, data: Dataset, outputs: Floats, weights: Floats | None = None) -> None:
        self.data, self.outputs = data, outputs
        self.weights = np.ones(len(data)) if weights is None else weights
        self.loss = self._loss(guesses(data, outputs), _EVERY_ROW)
        # The loss that scores 0: every row wrong or, for R², always guessing the mean.
        self.scale = float(self.weights.sum())
        if data.is_regression:
            y = data.y - data.y[0]
            errors = y - np.average(y, weights=self.weights)
            self.scale *= float(np.average(errors**2, weights=self.weights))

    @property
    def score(self) -> float:
        """Accuracy, or R²."""
        return self.score_of(self.loss)

    def score_of(self, loss: float) -> float:
        """R² has no meaning when every target is equal; then it is 1 if exact, otherwise 0."""
        if not self.scale:
            return float(loss <= self._rounding(_EVERY_ROW))
        return (self.scale - max(loss, 0)) / self.scale

    def score_after(self, trial: Trial) -> float:
        return self.score_of(self.loss + trial.extra_loss)

    def trial(self, index: Ints, change: Floats) -> Trial:
        present = self.outputs[index]
        was, would_be = guesses(self.data, present), guesses(self.data, present + change)
        old, new = self._loss(was, index), self._loss(would_be, index)
        tied = abs(new - old) <= NOISE * (old + new) + self._rounding(index)
        return Trial(index, present + change, was, would_be, 0.0 if tied else new - old)

    def accept(self, trial: Trial) -> None:
        self.outputs[trial.places] = trial.outputs
        self.loss += trial.extra_loss

    def _rounding(self, index: Ints | slice) -> float:
        """The loss of guesses that are right but for their last digits."""
        if not self.data.is_regression:
            return 0.0
        return self._loss(self.data.y[index] * (1 + 1e-14), index)

    def _loss(self, guessed: np.ndarray, index: Ints | slice) -> float:
        return float((losses(self.data, guessed, self.data.y[index]) * self.weights[index]).sum())
