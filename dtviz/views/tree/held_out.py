"""How some rows fare at each node of a tree."""

import numpy as np
import pandas as pd

from dtviz.core.rows import Rows
from dtviz.core.scoreboard import guesses, losses
from dtviz.core.tree import Tree
from dtviz.text import say
from dtviz.text.numbers import amount


def tallies(tree: Tree, table: pd.DataFrame) -> dict[int, str]:
    """For each node, how many of the rows reach it, and how the whole tree does on those.

    A row with a missing value counts in each branch by its share.
    """
    held_out = tree.data.answered(table, tree.used_columns)
    loss = losses(held_out, guesses(held_out, tree.outputs(held_out)), held_out.y)
    notes = dict.fromkeys(tree.nodes, say("tree.none_reach"))
    for node, rows in tree.descend(Rows.of(held_out)):
        n, total = amount(rows.weight), float(loss[rows.index] @ rows.weights)
        if held_out.is_regression:
            notes[node.id] = say("tree.reach_off", n=n, by=amount(np.sqrt(total / rows.weight)))
        else:
            notes[node.id] = say("tree.reach_wrong", n=n, wrong=amount(total))
    return notes
