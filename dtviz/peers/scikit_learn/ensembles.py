"""scikit-learn's forests and boosted models, with the rows that each of their trees was given.

The first and last trees are held to those rows at once, and any other when it is looked at.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from dtviz.core.measures import NOISE, Floats, shares
from dtviz.core.node import majority
from dtviz.core.predicting import Model
from dtviz.core.rows import Rows
from dtviz.core.table import Dataset
from dtviz.core.tree import Tree
from dtviz.models.boosting import Boosted
from dtviz.models.boosting.adaboost import Vote
from dtviz.models.boosting.losses import Miscount
from dtviz.models.forest import Forest
from dtviz.peers.scikit_learn.features import class_weights, weighted
from dtviz.peers.scikit_learn.transcript import ImportedTree, Transcript
from dtviz.text import error


@dataclass(frozen=True, eq=False, repr=False)
class ImportedForest(Forest):
    original: Any = field(kw_only=True)

    def probabilities(self, asked: Dataset) -> Floats:
        return np.divide(sum(tree.probabilities(asked) for tree in self.trees), len(self.trees))

    def outputs(self, asked: Dataset) -> Floats:
        return _settled(self.original, asked, self.probabilities(asked))


@dataclass(frozen=True, eq=False, repr=False)
class ImportedBoosted(Boosted):
    original: Any = field(kw_only=True)

    def probabilities(self, asked: Dataset) -> Floats:
        return super().outputs(asked)

    def outputs(self, asked: Dataset) -> Floats:
        outputs, is_whole = self.probabilities(asked), len(self.steps) == len(self.original)
        return _settled(self.original, asked, outputs) if is_whole else outputs


def _settled(original: Any, asked: Dataset, outputs: Floats) -> Floats:
    """Where classes tie, the model's own rounding decides: its choice is nudged ahead."""
    tied = (outputs >= outputs.max(axis=1, keepdims=True) - 4 * NOISE).sum(axis=1) > 1
    tied &= ~np.isnan(asked.values).any(axis=0) | original.__sklearn_tags__().input_tags.allow_nan
    if tied.any():
        chosen = original.classes_.searchsorted(original.predict(asked.values.T[tied]))
        outputs[tied, chosen] += 8 * NOISE
    return outputs


def forest(model: Any, data: Dataset, weights: Floats) -> Model:
    from sklearn.utils.class_weight import compute_sample_weight

    if (fitted := model._n_samples) != len(data):  # no public attribute says it
        raise error("imported.other_length", n=len(data), fitted=fitted)
    trees, balanced = [], weights * class_weights(model, data)
    for member, drawn in zip(model.estimators_, model.estimators_samples_, strict=True):
        counts, scale, rest = np.bincount(drawn, minlength=len(data)), np.ones(len(data)), balanced
        if model.bootstrap and getattr(model, "class_weight", None) == "balanced_subsample":
            scale, rest = compute_sample_weight("balanced", data.y, indices=drawn), weights
        trees.append(_member(member, data, counts * scale, rest))
    check_ends(trees)
    columns = model.estimators_[0].max_features_
    return ImportedForest(tuple(trees), columns, 0, weights, original=model)


def lone_member(model: Any, data: Dataset, weights: Floats) -> ImportedTree:
    """One tree of a forest. Its own seed drew its sample."""
    if not isinstance(model.random_state, int):
        raise error("imported.other_length", n=len(data), fitted=model.tree_.n_node_samples[0])
    drawn = np.random.RandomState(model.random_state).randint(0, len(data), len(data))
    return _member(model, data, np.bincount(drawn, minlength=len(data)), weights).checked()


def _member(model: Any, data: Dataset, counts: np.ndarray, weights: Floats) -> ImportedTree:
    """Newer forests use the weights to draw their samples; older ones multiply by them."""
    has_them = np.isclose(counts @ weights, model.tree_.weighted_n_node_samples[0], 1e-12, 0)
    if has_them and model.tree_.value.shape[2] > 1:  # balanced weights keep the total as it is
        found = shares(Rows.of(data, counts * weights).sums())
        has_them = np.allclose(found, model.tree_.value[0, 0], 1e-9)
    return Transcript(model, Rows.of(data, counts * weights if has_them else counts)).tree()


@dataclass(frozen=True, eq=False)
class ScaledVotes(Miscount):
    """scikit-learn divides the votes by their total, so its probabilities stay near even."""

    def outputs(self, scores: Floats) -> Floats:
        n = scores.shape[1]
        return super().outputs(shares(scores) * n / max(n - 1, 1) ** 2 / 2)


def adaboost(model: Any, data: Dataset, weights: Floats) -> Model:
    from sklearn.tree import DecisionTreeClassifier

    if not isinstance(model.estimator_, DecisionTreeClassifier):
        raise error("imported.other_option", option=f"estimator={type(model.estimator_).__name__}")
    data, weights = data.take(weights.nonzero()[0]), weights[weights > 0]
    steps, now, trees = [], shares(weights), []
    for number, member in enumerate(model.estimators_, start=1):
        now = now.clip(np.finfo(float).eps)
        trees.append(Transcript(member, weighted(data, now * class_weights(member, data))).tree())
        wrong, twice = majority(trees[-1].outputs(data)) != data.y, model.estimator_weights_
        e, alpha = float(model.estimator_errors_[number - 1]), float(twice[number - 1]) / 2
        steps.append(Vote(number, trees[-1], wrong, e, alpha, model.learning_rate))
        now = shares(now * np.exp(2 * alpha * wrong))
    check_ends(trees)
    rows, loss = weighted(data, weights), ScaledVotes(np.arange(len(model.classes_)))
    return ImportedBoosted("adaboost", rows, loss, loss.start(rows), tuple(steps), original=model)


def check_ends(trees: Sequence[Tree]) -> None:
    _ = trees[0].nodes, trees[-1].nodes
