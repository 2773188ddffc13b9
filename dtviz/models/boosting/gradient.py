"""Gradient boosting and its second-order form: each tree is a step down the slope of the loss.

With g and h the loss's first and second derivatives at a row, both give a leaf −G/(H + λ), where G
and H add them up. They differ in how they choose splits, and plain gradient boosting has λ = 0.
"""

from dataclasses import dataclass, replace
from functools import partial
from itertools import count

import numpy as np
import pandas as pd

from dtviz.core.batch import Batch
from dtviz.core.criteria import SQUARED_ERROR, Criterion
from dtviz.core.grow import generate, seedling
from dtviz.core.measures import NOISE, Floats, explained
from dtviz.core.methods import Method
from dtviz.core.node import Node
from dtviz.core.rows import Rows
from dtviz.core.table import Column, Dataset
from dtviz.core.tree import Tree
from dtviz.models.boosting import Round, Rounds
from dtviz.models.boosting.foreseen import Foreseen, can_foresee
from dtviz.models.boosting.losses import Smooth
from dtviz.text import say

# How a round's tree speaks of itself. "value" is for leaves that are not the mean of their rows.
_MEAN_WORDS = {
    "tree.caption": "boosting.caption_mean",
    "growing.stop_pure": "boosting.same_residual",
}
_LOGISTIC_WORDS = _MEAN_WORDS | {
    "tree.caption": "boosting.caption_logistic",
    "value": "boosting.value_logistic",
}
_NEWTON_WORDS = _MEAN_WORDS | {
    "tree.caption": "boosting.caption_newton",
    "tree.weighted": "boosting.weighted_by_h",
    "growing.weighing": "boosting.weighing_h",
    "growing.stop_min_gain": "boosting.no_positive_gain",
    "value": "boosting.value_newton",
}


@dataclass(frozen=True, eq=False, repr=False)
class Correction(Round):
    """A round of gradient boosting. It adds its tree's prediction, times `rate`."""

    training: Rows  # with their own targets and weights; the tree's hold what it was fitted to
    loss: Smooth
    before: Floats  # each training row's score f, before this round
    rate: float
    penalty: float | None  # λ, if the splits were chosen by the second-order gain

    @property
    def slopes(self) -> tuple[Floats, Floats]:
        return self.loss.slopes(self.before, self.training.y)

    @property
    def remark(self) -> str:
        """A sentence on its rows, if the tree did not see them all."""
        return ""

    @property
    def residuals(self) -> pd.Series:
        """What was left to explain before this round: y − f, or y − p."""
        return pd.Series(self.slopes[0], self.tree.data.frame.index, name="residual")

    def totals(self, node: Node) -> tuple[float, float]:
        """G and H at a node of this round's tree."""
        rows, (residuals, h) = self.tree.rows_at(node), self.slopes
        weights = rows.parts * self.training.weights[rows.index]
        return 0.0 - float(weights @ residuals[rows.index]), float(weights @ h[rows.index])

    def adds(self, asked: Dataset) -> Floats:
        return self.rate * self.tree.outputs(asked)

    def __repr__(self) -> str:
        return f"<Round {self.number}: {self.tree.n_leaves} leaves, rate {self.rate:g}>"


@dataclass(frozen=True)
class SecondOrder:
    """The squared error that is left at a leaf whose value is shrunk by a penalty.

    Weigh each row by h and give it the target −g/h. Then its sums are (H, −G, Σg²/h), and the last
    is the same before and after a split, so H times the gain is that of XGBoost:
    G_L²/(H_L + λ) + G_R²/(H_R + λ) − G²/(H + λ).
    """

    penalty: float

    def __call__(self, sums: Floats) -> Floats:
        h = np.where(sums[..., 0] > 0, sums[..., 0], np.inf)  # 0 with no rows
        return (sums[..., 2] - self.explained(sums)) / h

    def explained(self, sums: Floats) -> Floats:
        return explained(sums, self.penalty)


def second_order(penalty: float) -> Criterion:
    loss = SecondOrder(penalty)
    named = replace(SQUARED_ERROR, name="loss", symbol="Loss", words="loss")
    return replace(named, impurity=loss, explained=loss.explained)


def gradient(
    rows: Rows, method: Method, loss: Smooth, rate: float, penalty: float | None = None
) -> Rounds:
    """Friedman's gradient boosting or, with a penalty, Chen and Guestrin's."""
    data, f = rows.data, np.full(len(rows), loss.start(rows)[0])
    nothing = NOISE * float(np.ptp(data.y))
    name = "boosting.residual" if penalty is None or data.is_regression else "boosting.step"
    problem = replace(data, target=Column(say(name), -1, "number"), are_steps=penalty is not None)
    method = replace(method, words=_MEAN_WORDS if data.is_regression else _LOGISTIC_WORDS)
    if penalty is not None:
        method = replace(method, criterion=second_order(penalty), min_gain=0, words=_NEWTON_WORDS)
    order = data.values.argsort(axis=1) if penalty is None and can_foresee(data, method) else None
    for number in count(1):
        residuals, h = loss.slopes(f, data.y)
        if abs(residuals).max() <= nothing:
            return "boosting.no_residual"
        if penalty is None:
            fitted = replace(problem, y=residuals)
        else:
            fitted = replace(problem, y=residuals / h, weights=rows.weights * h)
        targets = Rows.of(fitted, fitted.weights)
        pull, h = rows.weights * residuals, rows.weights * h
        grow = partial(_grown, targets, method, pull, h, penalty or 0)
        if order is None:
            tree, step = grow()
        else:
            tree = Foreseen(targets, method, order, h, grow)
            step = tree.outputs(fitted)[:, 0]
        if abs(step).max() <= nothing:
            break
        yield Correction(number, tree, rows, loss, f, rate, penalty)
        f = f + rate * step
    return "boosting.no_step"


def _grown(
    rows: Rows, method: Method, pull: Floats, h: Floats, penalty: float
) -> tuple[Tree, Floats]:
    """A tree with −G/(H + λ) at each node, and its prediction for each row."""
    tree = seedling(rows, method)
    buds = [bud for bud, _ in generate([tree])]  # each after its parent
    batch = Batch.of([bud.rows for bud in buds])
    parts = Rows(batch.data, batch.index, batch.weights).parts
    top, bottom = (batch.per_node(parts * x[batch.index]) for x in (pull, h))
    values = top / np.where(batch.sizes, bottom + penalty, 1)
    for bud, value in zip(buds, values[:, None], strict=True):
        bud.node.value = value if len(bud.rows) else tree.nodes[bud.node.parent or 0].value
    at_leaves = values * [bud.node.is_leaf for bud in buds]
    return tree, np.bincount(batch.index, parts * at_leaves[batch.owner], len(h)).astype(float)
