"""The tables that the dice draw for whole problems: small ones, on which each rule matters."""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random

import numpy as np
import pandas as pd

from dtviz.api.growing import grow
from dtviz.classroom.exercises.paper.givens import Given
from dtviz.classroom.exercises.paper.stories import COLUMNS, Story
from dtviz.classroom.exercises.whole.choosing import LEAD
from dtviz.core import measures
from dtviz.core.measures import Floats, Ints
from dtviz.core.pruning.reduced_error import reduced_error
from dtviz.core.pruning.weakest_links import weakest_links
from dtviz.core.tree import Tree

_LEVELS = np.array([3, 2, 2, 2])
_VALIDATION_ROWS = 10
_TRIES_PER_TREE = 12


def to_grow(method: str, dice: Random, story: Story) -> Iterator[Given]:
    """The tree has two or three splits. For C4.5, the shortlist changes the first of them."""
    order, rows = [*dice.sample(range(3), 3), 3], dice.randint(10, 12)
    ratio_overrules = dice.random() < 0.5
    while True:
        if method == "c4.5":
            drawn = _codes(dice, 2000, rows, noise=0.04, rare=0.15)
            drawn = drawn[_shortlist_matters(drawn, ratio_overrules)]
        else:
            drawn = _codes(dice, 20, rows, noise=0.04)
        for codes in drawn:
            table = _table(story, codes).iloc[:, order]
            if 2 <= len(grow(table, method=method).steps) <= 3:
                yield Given(table)


def to_pre_prune(dice: Random, story: Story) -> Iterator[Given]:
    """The root is split, and so is another node; one split at least is refused."""

    def is_telling(given: Given) -> bool:
        record = grow(given.table, validation=given.validation).pre_pruning
        assert record
        made = [not step.pruned for step in record.steps]
        return sum(made) >= 2 and not all(made)

    return _with_validation(dice, story, is_telling)


def to_post_prune(dice: Random, story: Story) -> Iterator[Given]:
    """One split at least is cut. The root stays, and so does another."""

    def is_telling(given: Given) -> bool:
        record = reduced_error(given.grown, given.held_out, prune_ties=False)
        return 2 <= len(record.tree.steps) < len(record.steps)

    return _with_validation(dice, story, is_telling)


def to_cut_links(dice: Random, story: Story) -> Iterator[Given]:
    """A CART tree with five leaves, which takes three cuts or four."""
    wants_tie = dice.random() < 0.5
    for batch in count():
        must_tie = wants_tie and batch < 2  # ties are rare, so the search for one is cut short
        for codes in _codes(dice, 20, dice.randint(14, 18), noise=0.15):
            tree = grow(table := _table(story, codes), method="cart", max_leaves=5, max_depth=3)
            at_once = [len(cut.links) for cut in weakest_links(tree)]
            if tree.n_leaves == 5 and sum(at_once) >= 3 and max(at_once) > must_tie:
                yield Given(table, tree)


def _with_validation(
    dice: Random, story: Story, is_telling: Callable[[Given], bool]
) -> Iterator[Given]:
    """The validation rows are like the training rows, but some have the other class."""
    while True:
        for codes in _codes(dice, 20, dice.randint(14, 17), noise=0.05):
            tree = grow(table := _table(story, codes))
            for _ in range(_TRIES_PER_TREE if _is_plain(tree) else 0):
                held_out = codes[dice.sample(range(len(codes)), _VALIDATION_ROWS)]
                held_out[dice.sample(range(_VALIDATION_ROWS), dice.randint(2, 4)), -1] ^= 1
                if is_telling(given := Given(table, tree, _table(story, held_out))):
                    yield given


def _is_plain(tree: Tree) -> bool:
    """It has four splits, and every leaf has a majority of its own."""
    leaves = (node for node in tree.walk() if node.is_leaf)
    return len(tree.steps) == 4 and all(leaf.counts.max() > leaf.weight / 2 for leaf in leaves)


def _codes(dice: Random, tables: int, rows: int, noise: float, rare: float = 0.5) -> Ints:
    """Tables in which every level occurs, as (tables, rows, columns), the class last.

    Rows that are alike share a class, but for `noise`. `rare` is one level's share of a column.
    """

    def uniform(*shape: int) -> Floats:
        return np.frombuffer(dice.randbytes(int(np.prod(shape))), np.uint8).reshape(shape) / 256

    codes = (uniform(tables, rows, 4) * _LEVELS).astype(np.intp)
    codes[..., dice.choice([1, 2])] = (uniform(tables, rows) < rare) ^ (dice.random() < 0.5)
    kind = codes[..., :3] @ [4, 2, 1]
    usual = np.take_along_axis(uniform(tables, 12) < 0.5, kind, axis=1)
    codes[..., 3] = usual ^ (uniform(tables, rows) < noise)
    levels_seen = (codes[..., None] == np.arange(3)).any(axis=1).sum(axis=-1)
    return codes[(levels_seen == _LEVELS).all(axis=1)]


def _shortlist_matters(codes: Ints, ratio_overrules: bool) -> np.ndarray:
    """Whether the highest ratio at the root is off the shortlist, which holds the two others.

    With `ratio_overrules`, the winner of those two is not the one with the higher gain.
    """
    levels, classes = codes[..., :3, None] == np.arange(3), codes[..., 3, None] == np.arange(2)
    groups = np.einsum("trcl,trk->tclk", levels.astype(float), classes.astype(float))
    gains = measures.gain(groups)  # (tables, columns)
    order = gains.argsort(axis=1, kind="stable")
    low, middle, high = np.take_along_axis(gains / measures.split_info(groups), order, axis=1).T
    second = np.median(gains, axis=1)
    two_are_listed = second > gains.mean(axis=1) + LEAD / 2
    they_differ = gains.max(axis=1) > second + LEAD / 4
    lead = middle - high if ratio_overrules else high - middle
    tempts = low > np.maximum(middle, high) + LEAD / 2
    return two_are_listed & they_differ & tempts & (lead > LEAD)


def _table(story: Story, codes: Ints) -> pd.DataFrame:
    cells = {
        story.name(column): np.array(story.levels(column), object)[codes[:, k]]
        for k, column in enumerate(COLUMNS)
    }
    return pd.DataFrame(cells, index=range(1, len(codes) + 1))
