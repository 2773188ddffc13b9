"""The rows that a bootstrap sample missed are a validation set that costs nothing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dtviz.core.measures import Floats, Ints
from dtviz.core.scoreboard import Scoreboard
from dtviz.core.tree import Tree


class Record(NamedTuple):
    """How a forest does on rows that its trees never saw. NaN stands where there are none."""

    alone: Floats  # each tree's score on its own unseen rows
    together: Floats  # the score of the first 1, 2, 3, … trees
    outputs: Floats  # (rows, outputs): the mean over the trees that never saw the row


def unseen(tree: Tree) -> Ints:
    """The rows of the table that are not in a tree's sample."""
    return np.setdiff1d(np.arange(len(tree.data)), tree.training.index, assume_unique=True)


def record(trees: Sequence[Tree], weights: Floats) -> Record:
    """Add the trees one by one, each voting only on its unseen rows."""
    data = trees[0].data
    votes, voters = np.zeros((len(data), len(trees[0].root.value))), np.zeros((len(data), 1))
    alone, together = np.full((2, len(trees)), np.nan)
    for number, tree in enumerate(trees):
        if len(index := unseen(tree)):
            rows = data.take(index)
            outputs = tree.outputs(rows)
            alone[number] = Scoreboard(rows, outputs, weights[index]).score
            votes[index] += outputs
            voters[index] += 1
        if len(judged := np.flatnonzero(voters)):
            means = votes[judged] / voters[judged]
            together[number] = Scoreboard(data.take(judged), means, weights[judged]).score
    return Record(alone, together, votes / np.where(voters, voters, np.nan))
