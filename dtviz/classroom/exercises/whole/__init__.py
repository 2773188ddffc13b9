"""Whole problems, marked step by step. Each is a `script`, which `sheets` makes a worksheet of."""

from functools import partial

from dtviz.classroom.exercises.paper.givens import Needs
from dtviz.classroom.exercises.whole import growing, pruning, tables, weakest_links
from dtviz.classroom.exercises.whole.sheets import Whole


def _grower(method: str, lesson: int, section: int) -> Whole:
    script, draw = partial(growing.grow_by, method), partial(tables.to_grow, method)
    return Whole(script, draw, Needs(), lesson, section)


_HELD_OUT = Needs(tree="id3", validation=True)

WHOLE: dict[str, Whole] = {
    "grow-id3": _grower("id3", 3, 1),
    "grow-c4.5": _grower("c4.5", 4, 5),
    "grow-cart": _grower("cart", 5, 4),
    "pre-prune": Whole(pruning.pre_prune, tables.to_pre_prune, _HELD_OUT, 6, 3),
    "post-prune": Whole(pruning.post_prune, tables.to_post_prune, _HELD_OUT, 6, 4),
    "weakest-links": Whole(
        weakest_links.weakest_links, tables.to_cut_links, Needs(tree="cart"), 7, 4
    ),
}
