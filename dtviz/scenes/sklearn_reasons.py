"""Why a scikit-learn tree did what it did, where its reasons are not the book's."""

from markupsafe import Markup

from dtviz.text import together
from dtviz.text.numbers import amount
from dtviz.trees.node import Node, Stop
from dtviz.trees.outline import answer_text
from dtviz.trees.scikit_learn.search import Imported
from dtviz.trees.tree import Tree
from dtviz.views.markup import accent, phrase

_OWN_STOPS = {
    Stop.MIN_SPLIT,
    Stop.NEARLY_PURE,
    Stop.SMALL_GAIN,
    Stop.MAX_LEAVES,
    Stop.UNRECORDED,
}


def row_count(tree: Tree, node: Node) -> str:
    """How many rows a node holds. Sample weights, unlike parts of rows, are not a count."""
    return amount(len(tree.rows_at(node)) if isinstance(tree.recipe, Imported) else node.weight)


def own_reason(tree: Tree, node: Node, score: str) -> Markup | None:
    """None where the book's sentence is true of this node too."""
    if not isinstance(tree.recipe, Imported) or node.raised:
        return None
    if node.is_leaf:
        by_ccp_alpha = node.stop is Stop.PRUNED and node.chosen is None
        if node.stop in _OWN_STOPS or by_ccp_alpha:
            return phrase(f"imported.stop_{node.stop}", answer=accent(answer_text(tree, node)))
        return None
    column = accent(node.split.subject)
    if tree.recipe.draws:
        return phrase("imported.drawn", column=column)
    if node.chosen not in node.best:
        return phrase("imported.not_best", column=column)
    if len(node.best) > 1:
        tied = together(candidate.split.subject for candidate in node.best)
        return phrase("imported.tie", column=column, tied=tied, score=score)
    return None
