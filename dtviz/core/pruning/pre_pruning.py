"""Pre-pruning: split a node only if the validation score strictly rises."""

import numpy as np

from dtviz.core.grow import Growth
from dtviz.core.node import Stop
from dtviz.core.pruning.record import Decision, Pruning
from dtviz.core.rows import Rows
from dtviz.core.scoreboard import Scoreboard, effect
from dtviz.core.table import Dataset
from dtviz.core.tree import Tree


def pre_pruned(tried: Tree, growth: Growth, validation: Dataset) -> Tree:
    """Follow a seedling's growth with the validation rows, and put every split on trial."""
    board = Scoreboard(validation, np.tile(tried.root.value, (len(validation), 1)))
    held_out, steps = {tried.root.id: Rows.of(validation)}, []
    for bud, children in growth:
        node, rows = bud.node, held_out.pop(bud.node.id)
        if node.is_leaf:
            continue
        parts = rows.divide(node.split, node.shares)
        trial = board.trial(rows.index, effect(node, rows, tried.children(node), parts))
        before, after, pruned = board.score, board.score_after(trial), trial.extra_loss >= 0
        steps.append(
            Decision(tried, node, validation, trial, before, after, pruned, while_growing=True)
        )
        if pruned:
            children.clear()
        else:
            board.accept(trial)
            held_out.update(zip(node.children, parts, strict=True))
    tree = tried.cut((step.node.id for step in steps if step.pruned), Stop.PRE_PRUNED)
    tree.pre_pruning = Pruning(tried, tree, steps)
    return tree
