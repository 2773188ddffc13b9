"""The student's own tree: as much of a grown tree as they have settled, and its picture."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from string import ascii_uppercase

import numpy as np
from markupsafe import Markup

from dtviz.classroom.exercises.whole.script import Show
from dtviz.core.node import Node
from dtviz.core.tree import Tree
from dtviz.text.cells import written
from dtviz.views.canvas.marks import words
from dtviz.views.canvas.palette import SOFT
from dtviz.views.canvas.shapes import Drawing, Shape, beside
from dtviz.views.tree.cards import Cards
from dtviz.views.tree.diagram import Diagram
from dtviz.views.tree.states import spotlight, with_states

Place = tuple[int, ...]
"""The branches that lead to a node. Unlike its id, they last when the tree is grown again."""


@dataclass(frozen=True, eq=False)
class SoFar:
    """Nodes go by letters, since "the node where sky = sun" would tell an earlier answer."""

    full: Tree
    ends: frozenset[Place] = frozenset()  # where it stops for now; open, until they have labels
    labels: Mapping[Place, str] = field(default_factory=dict)
    names: Mapping[Place, str] = field(default_factory=dict)

    @classmethod
    def seedling(cls, full: Tree) -> "SoFar":
        return cls(full).named([full.root]).cut(full.root)

    @classmethod
    def unpruned(cls, full: Tree) -> "SoFar":
        return cls(full).named(node for node in full.nodes.values() if not node.is_leaf)

    def place(self, node: Node) -> Place:
        return tuple(child.branch for _, child in self.full.edges_to(node))

    def node(self, place: Place) -> Node:
        node = self.full.root
        for branch in place:
            node = self.full.nodes[node.children[branch]]
        return node

    def name(self, node: Node) -> str:
        return self.names[self.place(node)]

    def named(self, nodes: Iterable[Node]) -> "SoFar":
        numbered = enumerate(map(self.place, nodes), start=len(self.names))
        letters = {place: ascii_uppercase[k % 26] + "'" * (k // 26) for k, place in numbered}
        return replace(self, names={**self.names, **letters})

    def split(self, node: Node) -> "SoFar":
        children = self.full.children(node)
        ends = self.ends - {self.place(node)} | set(map(self.place, children))
        return replace(self, ends=ends).named(children)

    def cut(self, node: Node) -> "SoFar":
        return replace(self, ends=self.ends | {self.place(node)})

    def labelled(self, node: Node, label: str) -> "SoFar":
        return replace(self, labels={**self.labels, self.place(node): label})

    @cached_property
    def tree(self) -> Tree:
        """It predicts by the student's labels, whichever side of a tie they took."""
        tree = self.full.cut(self.node(place).id for place in self.ends)
        classes = np.array([written(name) for name in tree.classes])
        for place, label in self.labels.items():
            if node := tree.nodes.get(self.node(place).id):
                tree.nodes[node.id] = replace(node, value=(classes == label).astype(float))
        return tree

    def show(self, current: Node | None = None) -> Show:
        return Show(partial(self._picture, current))

    def _picture(self, current: Node | None) -> Markup:
        names = {self.node(place).id: name for place, name in self.names.items()}
        diagram = Diagram(self.tree, max_nodes=len(self.full.nodes) + 1)
        unsettled = {self.node(place).id for place in self.ends - self.labels.keys()}
        diagram.cards = _Cards(self.tree, names, unsettled)
        states = spotlight(self.full, current) if current else {}
        return with_states(diagram.panel(), states, keep_ids=False)


class _Cards(Cards):
    """Two lines each, so that the tree fits above the question. An unsettled one tells nothing."""

    def __init__(self, tree: Tree, names: Mapping[int, str], unsettled: Collection[int]) -> None:
        super().__init__(tree, hidden=["impurities"])
        self.names, self.unsettled, self.shows_rows = names, unsettled, False

    def _content(self, node: Node, face: str) -> Drawing:
        name = [words([f"{self.names[node.id]}:"], size=14)] if node.id in self.names else []
        blank = words(["?"], size=14, colour=SOFT, bold=True)
        title = blank if node.id in self.unsettled else super()._content(node, face)
        return beside([*name, title], gap=4)

    def _frame(self, node: Node, face: str, width: float, height: float) -> list[Shape]:
        return super()._frame(node, "open" if node.id in self.unsettled else face, width, height)
