"""Two answers to the question of which columns a forest relies on."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dtviz.core.measures import Floats
from dtviz.core.scoreboard import guesses, losses
from dtviz.core.table import Dataset
from dtviz.core.tree import Tree
from dtviz.models.forest.out_of_bag import unseen
from dtviz.models.worth import falls

CELLS_AT_ONCE = 2**22
"""Shuffled copies of the rows go down a tree together, up to about this many cells."""


def by_impurity(trees: Sequence[Tree]) -> Floats:
    """Each column's share of Σ N_t · gain(t) over all the splits; zeros if nothing was gained."""
    fall = np.sum([falls(tree) for tree in trees], axis=0)
    return np.divide(fall, fall.sum() or 1)


def by_permutation(trees: Sequence[Tree], weights: Floats, seed: int) -> Floats:
    """The score that a tree loses on its unseen rows when a column is shuffled, on average."""
    data, dice = trees[0].data, np.random.default_rng([seed, 0, 1])
    rises = [
        _rise_in_loss(tree, data.take(index), weights[index], dice)
        for tree in trees
        if len(index := unseen(tree))
    ]
    variance = (
        float(np.cov(data.y - data.y[0], aweights=weights, ddof=0)) if data.is_regression else 1
    )
    return np.mean(rises, axis=0) / (variance or 1)


def _rise_in_loss(tree: Tree, rows: Dataset, weights: Floats, dice: np.random.Generator) -> Floats:
    """For each column. One that the tree never asks about can change nothing."""
    used = sorted(column.position for column in tree.used_columns)
    rise, before = np.zeros(len(rows.columns)), _losses(tree, rows, weights, rows.values[:, None])
    width = max(1, CELLS_AT_ONCE // rows.values.size)
    for start in range(0, len(used), width):
        block = used[start : start + width]
        copies = np.repeat(rows.values[:, None], len(block), axis=1)  # (columns, copies, rows)
        for copy, position in enumerate(block):
            dice.shuffle(copies[position, copy])
        rise[block] = _losses(tree, rows, weights, copies) - before
    return rise


def _losses(tree: Tree, rows: Dataset, weights: Floats, copies: Floats) -> Floats:
    """The error rate, or the mean squared error, on each copy of the rows."""
    values = copies.reshape(len(copies), -1)
    stacked = replace(rows, values=values, y=np.tile(rows.y, copies.shape[1]))
    guessed = guesses(rows, tree.outputs(stacked)).reshape(-1, len(rows))
    return np.average(losses(rows, guessed, rows.y), axis=1, weights=weights)
