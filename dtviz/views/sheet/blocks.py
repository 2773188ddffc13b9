"""What a sheet is made of."""

from collections.abc import Mapping
from typing import NamedTuple

from dtviz.core.node import Node
from dtviz.core.outline import answer_text
from dtviz.core.tree import Tree
from dtviz.text import say
from dtviz.views.formulas.working import Formula


class Heading(NamedTuple):
    words: str


class Figure(NamedTuple):
    """A tree, with a name for each node."""

    tree: Tree
    names: Mapping[int, str]

    def label(self, node: Node) -> str:
        """A node's question or its answer."""
        if node.is_leaf:
            return answer_text(self.tree, node)
        return say("tree.question", subject=node.split.subject)

    def branch(self, node: Node) -> str:
        parent = self.tree.parent(node)
        return parent.split.answer(node.branch) if parent else ""


Block = Heading | Figure | str | list[Formula]
"""A string is a paragraph of plain text."""
