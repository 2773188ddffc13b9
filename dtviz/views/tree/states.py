"""What a step does to a fixed drawing: it gives each node a state, which the stylesheet shows."""

import re
from collections.abc import Collection, Mapping

import numpy as np
from markupsafe import Markup

from dtviz.core.node import Node
from dtviz.core.tree import Tree
from dtviz.views.tree.diagram import Diagram

States = Mapping[int, str]
"""Node id → any of "hidden", "open", "leaf", "faded", "gone", "current" and "path".

"row" marks where a predicted row is, so that it walks there.
"""

NODE_ID = re.compile(r'data-node="(\d+)"')


def spotlight(tree: Tree, node: Node) -> dict[int, str]:
    """The states that mark a node, and the branches that lead to it."""
    return {child.id: "path" for _, child in tree.edges_to(node)} | {node.id: "current path"}


def cut_states(
    diagram: Diagram, focus: Node | None, cut_at: Mapping[int, int], step: int
) -> dict[int, str]:
    """The states after `step`, given the step at which each node is cut.

    A cut node becomes a leaf. What hung from it fades at that step, and is a faint trace later.
    """
    nodes, states = diagram.nodes(focus), {}
    above = [parent for parent, _ in diagram.tree.edges_to(nodes[0])]
    gone_at: dict[int | None, float] = {None: np.inf}  # the first cut at or above each node
    for node in [*above, *nodes]:
        fell = gone_at[node.parent]
        gone_at[node.id] = min(fell, cut_at.get(node.id, np.inf))
        face = ["leaf"] if cut_at.get(node.id, np.inf) <= min(step, fell) else []
        states[node.id] = " ".join(face + ["faded" if fell == step else "gone"] * (fell <= step))
    return {id: state for id, state in states.items() if state}


def with_spotlight(states: States, tree: Tree, nodes: Collection[Node]) -> dict[int, str]:
    lit = {id: state for node in nodes for id, state in spotlight(tree, node).items()}
    return dict(states) | {id: f"{states.get(id, '')} {state}".strip() for id, state in lit.items()}


def with_states(markup: Markup, states: States, keep_ids: bool = True) -> Markup:
    """States written into a drawing. Without its ids, no click or step can change it."""

    def written_in(found: re.Match[str]) -> str:
        state = f'data-state="{states.get(int(found[1]), "")}"'
        return f"{found[0]} {state}" if keep_ids else state

    return Markup(NODE_ID.sub(written_in, markup))
