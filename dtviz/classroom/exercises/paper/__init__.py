"""The one-answer topics. Each makes `drafts` of `givens`, which the dice dress in `stories`."""

from functools import partial

from dtviz.classroom.exercises.paper import (
    boosting,
    missing_values,
    pruning,
    regression,
    scores,
    thresholds,
)
from dtviz.classroom.exercises.paper.drafts import Topic
from dtviz.classroom.exercises.paper.givens import Draw, Needs


def _of_a_node(measure: str, draw: Draw) -> Topic:
    return Topic(partial(scores.of_a_node, measure), draw, Needs("target"))


def _of_a_split(measure: str, draw: Draw = scores.draw_split) -> Topic:
    return Topic(partial(scores.of_a_split, measure), draw, Needs("one", "level"))


TOPICS: dict[str, Topic] = {
    "entropy": _of_a_node("entropy", scores.draw_labels),
    "conditional-entropy": _of_a_split("conditional-entropy"),
    "gain": _of_a_split("gain"),
    "gain-ratio": _of_a_split("gain-ratio", scores.draw_uneven_split),
    "gini": _of_a_node("gini", scores.draw_uneven_labels),
    "gini-index": _of_a_split("gini-index"),
    "best-split": Topic(scores.best_split, scores.draw_rivals, Needs()),
    "pruning": Topic(
        pruning.reduced_error, pruning.draw_three_splits, Needs(tree="id3", validation=True)
    ),
    "alpha": Topic(pruning.alpha, pruning.draw_four_leaves, Needs(tree="cart")),
    "threshold": Topic(thresholds.threshold, thresholds.draw, Needs("one", "number")),
    "missing-values": Topic(
        missing_values.missing_values, missing_values.draw, Needs("one", "level", missing=True)
    ),
    "regression": Topic(
        regression.regression, regression.draw, Needs("one", "number", regression=True)
    ),
    "adaboost-round": Topic(
        boosting.adaboost_round, boosting.draw_for_vote, Needs(kind="number", boosts="classes")
    ),
    "leaf-value": Topic(
        boosting.leaf_value, boosting.draw_for_leaf, Needs(kind="number", boosts="either")
    ),
}
