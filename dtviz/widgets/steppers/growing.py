"""Watch any tree grow, one split at a time."""

from collections.abc import Container
from dataclasses import replace

from dtviz.core.node import Node, Stop
from dtviz.core.tree import Tree
from dtviz.text import error
from dtviz.views.formulas.working import worked
from dtviz.views.tree.diagram import Diagram
from dtviz.views.tree.states import spotlight
from dtviz.views.web.markup import phrase, tag
from dtviz.views.web.tables import BELOW, BESIDE
from dtviz.widgets.scene import Frame, Scene, stepper
from dtviz.widgets.steppers.evidence import close_up, leaf_lines, row_count, rows_here, story
from dtviz.widgets.steppers.plane_panel import Linked


def growing(tree: Tree) -> Scene:
    """Step 0 is the root alone; step k adds the split of `tree.steps[k - 1]`."""
    if not len(tree.training):
        raise error("typed.needs_table")
    growth = _Growth(tree)
    axes = growth.linked.controls() if growth.linked else []
    glance = growth.glance if growth.diagram.pages.is_whole else None
    return Scene([stepper(len(tree.steps)), *axes], growth.draw, growth.inspect, glance)


class _Growth:
    def __init__(self, tree: Tree) -> None:
        self.tree, self.diagram = tree, Diagram(tree, faces=["open"])
        self.split_at = {step.node.id: k for k, step in enumerate(tree.steps, start=1)}
        self.linked = Linked(tree) if any(c.is_ordered for c in tree.used_columns) else None
        self.room = BELOW if self.linked else BESIDE

    def glance(self, step: int) -> Frame:
        tree, current, states = self.tree, self._current(step), {}
        for node in self.diagram.nodes(current):
            if node.parent is not None and self.split_at[node.parent] > step:
                states[node.id] = "hidden"
            elif not node.is_leaf and self.split_at[node.id] > step:
                states[node.id] = "open"
        if step or not tree.steps:
            return Frame(story(tree, current), states=states | spotlight(tree, current))
        return Frame(phrase("growing.start", n=row_count(tree, tree.root)), states=states)

    def draw(self, step: int, **axes: int) -> Frame:
        if step:
            frame = close_up(self.diagram, self._current(step), self.glance(step).states, self.room)
        else:
            root = replace(self.tree.root.as_leaf(Stop.PRUNED), candidates=(), best=(), chosen=None)
            rows, math = rows_here(self.tree, root, self.room), worked(leaf_lines(self.tree, root))
            frame = replace(self.glance(0), main=self.diagram.panel(), side=rows, math=math)
        return self._with_plane(frame, self._current(step), self._made(step), axes)

    def inspect(self, id: int, **axes: int) -> Frame:
        node = self.tree.nodes[id]
        return self._with_plane(close_up(self.diagram, node, room=self.room), node, None, axes)

    def _current(self, step: int) -> Node:
        return self.tree.steps[step - 1].node if step else self.tree.root

    def _made(self, step: int) -> set[int]:
        return {made.node.id for made in self.tree.steps[:step]}

    def _with_plane(
        self, frame: Frame, node: Node, made: Container[int] | None, axes: dict[str, int]
    ) -> Frame:
        """The plane takes the place beside the tree, and the tables move below."""
        if self.linked is None:
            return frame
        tables = tag("div", frame.side, class_="dt-row dt-tables")
        return replace(frame, side=self.linked.panel(node, made, **axes), more=tables)
