"""The part of a plane that each node covers, when the other columns are held fixed."""

from collections.abc import Container, Iterator, Mapping

import numpy as np

from dtviz.core.node import Node
from dtviz.core.rows import Rows
from dtviz.core.splits import LOST, Boundary
from dtviz.core.table import Column
from dtviz.core.tree import Tree
from dtviz.views.canvas.shapes import Polygon, clip


def typical(rows: Rows, column: Column) -> float:
    """The code of a column's middle value or commonest level; NaN if none is known."""
    values = rows.values([column.position])[0]
    known = np.sort(values[~np.isnan(values)])
    if not len(known):
        return np.nan
    return float(
        known[len(known) // 2] if column.is_ordered else np.bincount(known.astype(int)).argmax()
    )


def regions(
    tree: Tree,
    axes: tuple[Column, Column | None],
    frame: Polygon,
    held: Mapping[Column, float],
    made: Container[int] | None = None,
) -> Iterator[tuple[Node, Polygon]]:
    """Each node that meets the frame, parents first. `made` holds the ids of the splits to use.

    Where a held value is one that a split has not seen, the node is not divided.
    """
    point = np.zeros((len(tree.data.columns), 1))
    for column, code in held.items():
        point[column.position] = code
    stack = [(tree.root, frame)]
    while stack:
        node, polygon = stack.pop()
        yield node, polygon
        if node.is_leaf or (made is not None and node.id not in made):
            continue
        split, children = node.split, tree.children(node)
        if isinstance(split, Boundary) and set(split.columns) & set(axes):
            a, b = (split.weights.get(axis, 0.0) if axis else 0.0 for axis in axes)
            limit = split.threshold - sum(w * held.get(c, 0) for c, w in split.weights.items())
            sides = clip(polygon, a, b, limit), clip(polygon, -a, -b, -limit)
            stack += [pair for pair in zip(children, sides, strict=True) if len(pair[1]) > 2]
        elif (branch := split.route(point, np.array([0]))[0]) != LOST:
            stack.append((children[branch], polygon))
