"""Reduced-error pruning: from the bottom up, cut a subtree if the validation score rises."""

from dtviz.core.measures import Floats
from dtviz.core.pruning.record import Decision, Pruning
from dtviz.core.rows import Rows
from dtviz.core.scoreboard import Scoreboard, effect
from dtviz.core.table import Dataset
from dtviz.core.tree import Tree


def split_effects(tree: Tree, validation: Dataset) -> tuple[dict[int, Rows], dict[int, Floats]]:
    """The validation rows at every node, and the effect of every split on them."""
    rows, effects = {tree.root.id: Rows.of(validation)}, {}
    for node in (step.node for step in tree.steps):
        parts = rows[node.id].divide(node.split, node.shares)
        rows.update(zip(node.children, parts, strict=True))
        effects[node.id] = effect(node, rows[node.id], tree.children(node), parts)
    return rows, effects


def reduced_error(tree: Tree, validation: Dataset, prune_ties: bool) -> Pruning:
    """Try each split in turn, the deepest level first and from left to right."""
    board = Scoreboard(validation, tree.outputs(validation))
    rows, effects = split_effects(tree, validation)
    steps = []
    for node in sorted((step.node for step in tree.steps), key=lambda node: -node.depth):
        index, subtree_effect = rows[node.id].index, effects.pop(node.id)
        trial = board.trial(index, -subtree_effect)
        before, after = board.score, board.score_after(trial)
        pruned = trial.extra_loss < 0 or (prune_ties and trial.extra_loss == 0)
        steps.append(Decision(tree, node, validation, trial, before, after, pruned))
        if pruned:
            board.accept(trial)
        elif node.parent is not None:  # what is kept stands or falls with its parent
            effects[node.parent][rows[node.parent].index.searchsorted(index)] += subtree_effect
    return Pruning(tree, tree.cut(step.node.id for step in steps if step.pruned), steps)
