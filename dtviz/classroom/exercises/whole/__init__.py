"""Whole problems, marked step by step. Each is a `script`, which `sheets` makes a worksheet of."""

from functools import partial

from dtviz.classroom.exercises.paper.givens import Needs
from dtviz.classroom.exercises.whole import (
    adaboost,
    gradient,
    growing,
    pruning,
    tables,
    weakest_links,
)
from dtviz.classroom.exercises.whole.sheets import Whole


def _grower(method: str) -> Whole:
    script, draw = partial(growing.grow_by, method), partial(tables.to_grow, method)
    return Whole(script, draw, Needs())


_HELD_OUT = Needs(tree="id3", validation=True)

WHOLE: dict[str, Whole] = {
    "grow-id3": _grower("id3"),
    "grow-c4.5": _grower("c4.5"),
    "grow-cart": _grower("cart"),
    "pre-prune": Whole(pruning.pre_prune, tables.to_pre_prune, _HELD_OUT),
    "post-prune": Whole(pruning.post_prune, tables.to_post_prune, _HELD_OUT),
    "weakest-links": Whole(weakest_links.weakest_links, tables.to_cut_links, Needs(tree="cart")),
    "adaboost": Whole(adaboost.adaboost, adaboost.draw, Needs(kind="number", boosts="classes")),
    "gradient-boosting": Whole(
        gradient.gradient_boosting, gradient.draw, Needs(kind="number", boosts="numbers")
    ),
}
