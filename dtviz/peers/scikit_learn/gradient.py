"""scikit-learn's gradient boosting, replayed: each tree with the rows and residuals that it saw.

The model's own loss gives the residuals, and its seed the samples. Answers are always the stored
ones, and arithmetic is written out only where it gives them.
"""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import repeat
from math import isclose
from numbers import Integral
from typing import Any

import numpy as np

from dtviz.core.measures import Floats, Ints
from dtviz.core.node import Node
from dtviz.core.rows import Rows
from dtviz.core.table import Column, Dataset
from dtviz.models.boosting import Round
from dtviz.models.boosting.gradient import Correction
from dtviz.models.boosting.losses import FLATTEST, Logistic, Smooth, Squared
from dtviz.peers.scikit_learn.ensembles import ImportedBoosted, check_ends
from dtviz.peers.scikit_learn.features import weighted
from dtviz.peers.scikit_learn.transcript import Transcript
from dtviz.text import error, say
from dtviz.text.cells import written
from dtviz.text.numbers import amount
from dtviz.views.formulas import rounds as sums
from dtviz.views.formulas.explain import lines_of
from dtviz.views.formulas.latex import fraction, summed, text
from dtviz.views.formulas.working import Formula

_LEAF_RULES = {  # of the losses that `dt.boost` does not have
    "absolute_error": "imported.leaf_median",
    "quantile": "imported.leaf_quantile",
    "huber": "imported.leaf_huber",
    "exponential": "imported.leaf_exponential",
}


@dataclass(frozen=True, eq=False)
class Borrowed(Smooth):
    """Any loss of scikit-learn's, worked out by the model's own object."""

    name: str
    theirs: Any
    weights: Floats  # of the training rows, from which Huber's δ is chosen anew in each round

    def start(self, rows: Rows) -> Floats:
        return np.ravel(self.theirs.fit_intercept_only(rows.y, rows.weights))

    def outputs(self, scores: Floats) -> Floats:
        return getattr(self.theirs, "predict_proba", np.asarray)(scores)

    def each(self, scores: Floats, y: Floats) -> Floats:
        """A class that training never saw has next to no chance."""
        return np.where(np.isnan(y), -np.log(FLATTEST), self.theirs.loss(np.nan_to_num(y), scores))

    def slopes(self, f: Floats, y: Floats) -> tuple[Floats, Floats]:
        """h is that of the log loss, the only one whose leaves are written out."""
        from sklearn.ensemble._gb import set_huber_delta

        loss = self.theirs
        if self.name == "huber":
            set_huber_delta(loss := deepcopy(loss), y, f, self.weights)
        residuals = -loss.gradient(np.array(y), np.array(f))
        return residuals, abs(residuals) * (1 - abs(residuals))

    def slopes_at(self, scores: Floats, y: Floats, part: int) -> tuple[Floats, Floats]:
        residuals, h = (x.reshape(len(y), -1)[:, part].copy() for x in self.slopes(scores, y))
        return residuals, h


@dataclass(frozen=True, eq=False, repr=False)
class Stage(Correction):
    """One tree, which adds to one of the scores."""

    scores: Floats  # all of them, before this round
    part: int
    knows_rows: bool

    @property
    def slopes(self) -> tuple[Floats, Floats]:
        return self.loss.slopes_at(self.scores, self.training.y, self.part)

    @property
    def remark(self) -> str:
        if not self.knows_rows:
            return say("imported.unrecorded_rows")
        n = len(self.tree.training)
        return say("imported.sampled", n=n) if n < len(self.training) else ""

    def adds(self, asked: Dataset) -> Floats:
        return super().adds(asked) * (np.arange(self.scores.shape[1]) == self.part)


@dataclass(frozen=True, eq=False, repr=False)
class Stages(Round):
    """A round on three or more classes has a tree for each. `tree` is the first class's."""

    stages: tuple[Stage, ...]

    @property
    def parts(self) -> tuple[Round, ...]:
        return self.stages

    def adds(self, asked: Dataset) -> Floats:
        return np.hstack([stage.rate * stage.tree.outputs(asked) for stage in self.stages])

    def __repr__(self) -> str:
        return f"<Round {self.number}: {len(self.stages)} trees, rate {self.stages[0].rate:g}>"


class FromEstimator(ImportedBoosted):
    """With `init=`, each row starts from another model's prediction."""

    @cached_property
    def used_columns(self) -> set[Column]:
        return set(self.data.columns)

    def starts(self, asked: Dataset) -> Floats:
        return _starts(self.original, asked)


def gradient(model: Any, data: Dataset, weights: Floats) -> ImportedBoosted:
    is_early = model.n_iter_no_change is not None
    knows_rows = isinstance(model.random_state, Integral) or not (is_early or model.subsample < 1)
    order = _not_held_out(model, data) if is_early and knows_rows else np.arange(len(data))
    kept, held = np.intersect1d(order, weights.nonzero()), np.setdiff1d(weights.nonzero(), order)
    rows, samples = weighted(data.take(kept), weights[kept]), _samples(model, order, len(data))
    loss: Smooth = Squared() if data.is_regression else Logistic(0, 1, 2)
    if model.loss in _LEAF_RULES or len(data.target.levels) > 2:
        loss = Borrowed(model.loss, model._loss, rows.weights)
    steps, first = list[Round](), _starts(model, rows.data)
    f, rate = first, model.learning_rate
    for number, members in enumerate(model.estimators_, start=1):
        seen, parts = rows.weights * (next(samples)[kept] if knows_rows else 1), []
        for k, member in enumerate(members):
            fitted = Rows.of(_problem(rows.data, loss, f, k), seen)
            tree = Transcript(member, fitted, _words(loss, knows_rows), knows_rows).tree()
            parts.append(Stage(number, tree, rows, loss, f[:, k], rate, None, f, k, knows_rows))
        steps.append(Stages(number, parts[0].tree, tuple(parts)) if parts[1:] else parts[0])
        f = f + steps[-1].adds(rows.data)
    kind = ImportedBoosted if model.init in (None, "zero") else FromEstimator
    stop = "imported.stopped_early" if len(steps) < model.n_estimators and is_early else ""
    held_out = weighted(data.take(held), weights[held]).data if len(held) else None
    copy = kind("gradient", rows, loss, first[0], tuple(steps), stop, held_out, original=model)
    check_ends(copy.trees)
    return copy


def _starts(model: Any, asked: Dataset) -> Floats:
    if np.isnan(asked.values).any():
        raise error("imported.needs_values")
    return np.asarray(model._raw_predict_init(asked.values.T))


def _not_held_out(model: Any, data: Dataset) -> Ints:
    """The rows that early stopping trained on, in its shuffled order."""
    from sklearn.model_selection import train_test_split

    classes, seed = None if data.is_regression else data.y, model.random_state
    every, share = np.arange(len(data)), model.validation_fraction
    order, _ = train_test_split(every, random_state=seed, test_size=share, stratify=classes)
    return np.asarray(order)


def _samples(model: Any, order: Ints, n: int) -> Iterator[np.ndarray]:
    """Which of the n rows each round drew. Its trees then throw the same dice, once each."""
    from sklearn.ensemble._gb import _random_sample_mask

    if model.subsample == 1:
        yield from repeat(np.full(n, True))
    dice, size = np.random.RandomState(model.random_state), int(model.subsample * len(order))
    while True:
        yield np.isin(np.arange(n), order[_random_sample_mask(len(order), max(1, size), dice)])
        dice.randint(0, 2**31 - 1, model.n_trees_per_iteration_)


def _problem(data: Dataset, loss: Smooth, scores: Floats, k: int) -> Dataset:
    """The table with the k-th score's residuals as its target."""
    name = say("imported.pseudo_residual" if loss.name in _LEAF_RULES else "boosting.residual")
    if scores.shape[1] > 1:
        name = say("imported.residual_of", answer=written(data.target.levels[k]))
    return replace(data, target=Column(name, -1, "number"), y=loss.slopes_at(scores, data.y, k)[0])


def _words(loss: Smooth, knows_rows: bool) -> dict[str, str]:
    """How a tree speaks of itself. "value" is for leaves that are not the mean of their rows."""
    if not knows_rows:
        return {"tree.caption": "imported.caption_unrecorded", "value": "imported.value_unrecorded"}
    if isinstance(loss, Squared):
        return {"tree.caption": "boosting.caption_mean"}
    own = "imported.caption_round" if isinstance(loss, Borrowed) else "boosting.caption_logistic"
    return {"tree.caption": own, "value": "imported.value_stored"}


@lines_of.register
def _stages_lines(step: Stages) -> list[Formula]:
    return [
        line._replace(note=say("imported.of_class", answer=written(name), note=line.note))
        for name, stage in zip(step.stages[0].training.data.target.levels, step.stages, strict=True)
        for line in sums.correction_lines(stage)
    ]


@sums.residual_sum.register
def _residual_sum(step: Stage, row: int) -> str:
    if not isinstance(step.loss, Borrowed):
        return sums.residual_sum.dispatch(Correction)(step, row)
    residual, y = step.slopes[0][row], int(step.training.y[row] == step.part)
    if step.loss.name in _LEAF_RULES:
        return rf"r = -\frac{{\partial L}}{{\partial f}} = {amount(residual)}"
    odds, p = [rf"\exp({amount(f)})" for f in step.scores[row]], amount(y - residual)
    chance = rf"p = \frac{{{odds[step.part]}}}{{{summed(odds)}}} = {p}"
    return rf"{chance},\quad r = y - p = {y} - {p} = {amount(residual)}"


@sums.leaf_sum.register
def _leaf_sum(step: Stage, leaf: Node) -> str:
    (g, h, value), n = sums.leaf_totals(step, leaf), step.scores.shape[1]
    rule = _LEAF_RULES.get(step.loss.name) if step.knows_rows else "imported.value_unrecorded"
    if not rule and not (h and isclose(-g / h * max(n - 1, 1) / n, value, rel_tol=1e-6)):
        rule = "imported.value_stored"  # where p is all but 0 or 1, its rounding decides
    if rule:
        return f"c = {text(' ' + say(rule))} = {amount(leaf.value[0])}"
    if n == 1:
        return sums.leaf_sum.dispatch(Correction)(step, leaf)
    filled = rf"{fraction(n - 1, n)} \times {fraction(-g, h)} = {amount(value)}"
    return rf"c = \frac{{K - 1}}{{K}} \times \frac{{\Sigma r}}{{\Sigma p(1 - p)}} = {filled}"
