"""The plane and the gain curve that go beside a tree with numeric splits."""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from markupsafe import Markup

from dtviz.core.methods import every_threshold
from dtviz.core.node import Node
from dtviz.core.rows import Rows
from dtviz.core.splits import Threshold
from dtviz.core.table import Column
from dtviz.core.tree import Tree
from dtviz.text import say
from dtviz.text.cells import written
from dtviz.views.plots.gain_curve import GainCurve
from dtviz.views.plots.plane import Plane
from dtviz.views.web.markup import footnote, join, titled
from dtviz.widgets.scene import Control, choice

MOST_POSITIONS = 300
MOST_SPLITS = 400  # in the plane; the regions of more would be specks, and slow
_PLANE, _CURVE = (360, 214), (360, 92)


def axis_columns(rows: Rows, worth: Callable[[Column], float]) -> list[Column]:
    """The columns that can be an axis, by falling worth, but the first two in the table's order."""
    usable = [c for c in rows.data.columns if c.is_ordered and rows.known_share([c])]
    ranked = sorted(usable, key=lambda column: -worth(column))
    return sorted(ranked[:2], key=lambda column: column.position) + ranked[2:]


def axis_menus(columns: Sequence[Column], few: Sequence[int] | None) -> list[Control]:
    """With more than two columns, the learner picks `x` and `y`: places in `columns`."""
    if len(columns) <= 2:
        return []
    in_order = sorted(enumerate(columns), key=lambda pair: pair[1].position)
    names = {k: written(column.name) for k, column in in_order}
    axes = [choice(axis, say(f"plane.{axis}"), names, start=k) for k, axis in enumerate("xy")]
    return [replace(control, kind="menu", few=few) for control in axes]


class Linked:
    """An axis is a place in `columns`, where the two most useful to the tree come first."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        worth: Counter[Column] = Counter()
        for step in tree.steps:
            worth.update(dict.fromkeys(step.node.split.columns, step.node.weight * step.gain))
        self.columns = axis_columns(tree.training, lambda column: worth[column])
        self._plane = lru_cache(16)(
            lambda x, y: Plane(tree.training, x, None if y is x else y, _PLANE)
        )
        self._curve = lru_cache(16)(lambda column: GainCurve(tree.training, column, _CURVE))

    def controls(self) -> list[Control]:
        positions = (len(self.tree.steps) + 1) * len(self.columns) ** 2
        return axis_menus(self.columns, few=None if positions <= MOST_POSITIONS else ())

    def pictures(
        self, node: Node, made: Container[int] | None, x: int = 0, y: int = 1
    ) -> tuple[Markup, Markup]:
        """The regions of the splits in `made`, with a node lit, and that node's gain curve."""
        across, up = self.columns[x], self.columns[min(y, len(self.columns) - 1)]
        plane = self._map(self._plane(across, up), node, made)
        is_split = not node.is_leaf and (made is None or node.id in made)
        cut = node.split if is_split and isinstance(node.split, Threshold) else None
        column, method = cut.column if cut else across, self.tree.method
        if (
            cut and node.chosen not in node.candidates
        ):  # a cut that was given obeys no further rules
            method = replace(method, thresholds=every_threshold, words={})
        bud = self.tree.bud(node)
        cuts, gains = (np.empty(0),) * 2 if node.is_pure else method.thresholds(bud, column)
        curve = self._curve(column).view(bud.rows, cuts, gains, cut.shown if cut else None)
        title = method.describe("curve", method.criterion.words, column=column.name)
        return plane, titled(title, curve)

    def _map(self, plane: Plane, node: Node, made: Container[int] | None) -> Markup:
        """A large tree keeps its heaviest splits, and those on the way to the node."""
        splits = [step.node for step in self.tree.steps]
        if len(splits) <= MOST_SPLITS:
            return plane.view(self.tree, made, node)
        heaviest = sorted(splits, key=lambda split: -split.weight)[:MOST_SPLITS]
        kept = [*heaviest, *(parent for parent, _ in self.tree.edges_to(node)), node]
        shown = {split.id for split in kept if made is None or split.id in made}
        note = footnote(say("plane.coarse", n=MOST_SPLITS))
        return join([plane.view(self.tree, shown, node), note])
