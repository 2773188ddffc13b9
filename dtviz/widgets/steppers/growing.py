"""Watch any tree grow, one split at a time."""

from collections.abc import Container
from dataclasses import replace

from markupsafe import Markup

from dtviz.core.node import Node, Stop
from dtviz.core.tree import Tree
from dtviz.text import error, say
from dtviz.views.formulas.working import worked
from dtviz.views.tree.diagram import Diagram
from dtviz.views.tree.states import spotlight
from dtviz.views.web.markup import join, phrase
from dtviz.views.web.tabs import tabs
from dtviz.widgets.scene import Frame, Scene, stepper
from dtviz.widgets.steppers.evidence import (
    candidates,
    close_up,
    leaf_lines,
    row_count,
    rows_here,
    story,
)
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
        node, made = self._current(step), self._made(step)
        if step:
            side = self._evidence(node, node, made, axes)
            return close_up(self.diagram, node, self.glance(step).states, side)
        unsplit = replace(node.as_leaf(Stop.PRUNED), candidates=(), best=(), chosen=None)
        side, math = (
            self._evidence(node, unsplit, made, axes),
            worked(leaf_lines(self.tree, unsplit)),
        )
        return replace(self.glance(0), main=self.diagram.panel(), side=side, math=math)

    def inspect(self, id: int, **axes: int) -> Frame:
        node = self.tree.nodes[id]
        return close_up(self.diagram, node, side=self._evidence(node, node, None, axes))

    def _current(self, step: int) -> Node:
        return self.tree.steps[step - 1].node if step else self.tree.root

    def _made(self, step: int) -> set[int]:
        return {made.node.id for made in self.tree.steps[:step]}

    def _evidence(
        self, node: Node, so_far: Node, made: Container[int] | None, axes: dict[str, int]
    ) -> Markup:
        """The tables of what is known `so_far`; under a plane, they share a place with a curve."""
        ranked, rows = candidates(self.tree, so_far), rows_here(self.tree, so_far)
        if self.linked is None:
            return join([ranked, rows])
        plane, curve = self.linked.pictures(node, made, **axes)
        sheets = {
            say("growing.tab_curve"): curve,
            say("growing.tab_candidates"): ranked,
            say("growing.tab_rows"): rows,
        }
        return join([plane, tabs(sheets)])
