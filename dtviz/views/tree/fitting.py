"""Fold trees until they fit the room that there is, so that nothing has to be scrolled to."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from dtviz.core.node import Node
from dtviz.core.tree import Tree
from dtviz.views.tree.diagram import Diagram

ROOM = 820
"""The pixels across a notebook on a 1280 px screen, with the file browser open."""
_FOLDS = (21, 17, 13, 11, 9, 7, 5, 3)  # the most nodes in sight


class Fitted(NamedTuple):
    diagram: Diagram
    width: float  # of the page that holds its mark


def side_by_side(
    trees: Sequence[Tree], marked: Sequence[Node | None], height: float = math.inf
) -> list[Fitted]:
    """Each tree is folded to `height`, and then the widest until they share the room."""
    folds = [[n for n in _FOLDS if n < len(tree.nodes)] for tree in trees]

    def measured(k: int, max_nodes: int | None) -> Fitted:
        diagram = Diagram(trees[k], max_nodes=max_nodes)
        drawing = diagram.drawing(diagram.pages.holding(marked[k]))
        if drawing.height > height and folds[k]:
            return measured(k, folds[k].pop(0))
        return Fitted(diagram, drawing.width)

    fitted = [measured(k, None) for k in range(len(trees))]
    while sum(widths := [one.width for one in fitted]) > ROOM:
        widest = widths.index(max(widths))
        if not folds[widest]:
            break
        sizes = [(len(tree.nodes), len(left)) for tree, left in zip(trees, folds, strict=True)]
        for k in range(len(trees)):
            if sizes[k] == sizes[widest]:  # or equal trees would look different
                fitted[k] = measured(k, folds[k].pop(0))
    return fitted
