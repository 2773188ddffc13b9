"""How a sum of trees becomes an answer, and what a bad answer costs. Scores are (rows, scores)."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from dtviz.core.measures import Floats, Ints, shares
from dtviz.core.node import majority
from dtviz.core.rows import Rows
from dtviz.core.table import Dataset

FLATTEST = 1e-16
"""The least that p(1 − p) is taken to be, since a leaf's value is divided by it."""


class Loss(ABC):
    name: str

    @abstractmethod
    def start(self, rows: Rows) -> Floats:
        """The best scores that are the same for every row."""

    @abstractmethod
    def outputs(self, scores: Floats) -> Floats:
        """The probability of each class, or [the number]."""

    @abstractmethod
    def each(self, scores: Floats, y: Floats) -> Floats:
        """Each row's loss."""

    def mean(self, scores: Floats, data: Dataset) -> float:
        return float(np.average(self.each(scores, data.y), weights=data.weights))


class Smooth(Loss):
    """A loss of one score f, which gradient boosting can follow downhill."""

    @abstractmethod
    def slopes(self, f: Floats, y: Floats) -> tuple[Floats, Floats]:
        """Each row's residual −g, and its curvature h."""

    def slopes_at(self, scores: Floats, y: Floats, part: int) -> tuple[Floats, Floats]:
        """The same along one of the scores, for a loss that has several."""
        return self.slopes(scores[:, part], y)


class Squared(Smooth):
    """(y − f)². The slopes are those of half of it."""

    name = "squared_error"

    def start(self, rows: Rows) -> Floats:
        return np.array([rows.mean])

    def outputs(self, scores: Floats) -> Floats:
        return scores

    def each(self, scores: Floats, y: Floats) -> Floats:
        return (y - scores[:, 0]) ** 2

    def slopes(self, f: Floats, y: Floats) -> tuple[Floats, Floats]:
        return y - f, np.ones(len(y))


@dataclass(frozen=True)
class Logistic(Smooth):
    """−ln(the probability given to the row's own class), where f is the log-odds of `positive`."""

    negative: int  # the two classes' codes
    positive: int
    n_classes: int  # a Categorical may list others, which have no rows
    name = "log_loss"

    def start(self, rows: Rows) -> Floats:
        counts = rows.sums()
        return np.log(counts[[self.positive]]) - np.log(counts[self.negative])

    def outputs(self, scores: Floats) -> Floats:
        p = np.zeros((len(scores), self.n_classes))
        p[:, self.positive], p[:, self.negative] = sigmoid(scores[:, 0]), sigmoid(-scores[:, 0])
        return p

    def each(self, scores: Floats, y: Floats) -> Floats:
        return np.logaddexp(0, np.where(y == self.positive, -1, 1) * scores[:, 0])

    def slopes(self, f: Floats, y: Floats) -> tuple[Floats, Floats]:
        p, q = sigmoid(f), sigmoid(-f)  # 1 − p would lose its digits as p nears 1
        return np.where(y == self.positive, q, -p), np.maximum(p * q, FLATTEST)


@dataclass(frozen=True, eq=False)
class Miscount(Loss):
    """AdaBoost's scores are each class's votes, and it is judged by its error rate."""

    seen: Ints  # the codes of the classes that have rows
    name = "error_rate"

    def start(self, rows: Rows) -> Floats:
        return np.zeros(len(rows.data.target.levels))

    def outputs(self, scores: Floats) -> Floats:
        """In proportion to exp(2 × votes), which is where the exponential loss is least."""
        odds, votes = np.zeros(scores.shape), scores[:, self.seen]
        odds[:, self.seen] = np.exp(2 * (votes - votes.max(axis=1, keepdims=True)))
        return shares(odds)

    def each(self, scores: Floats, y: Floats) -> Floats:
        return (majority(self.outputs(scores)) != y).astype(float)


def sigmoid(f: Floats) -> Floats:
    """1 / (1 + e^−f), without overflow.

    >>> print(sigmoid(np.array([-1000, 0, 1000])))
    [0.  0.5 1. ]
    """
    return np.exp(-np.logaddexp(0, -f))
