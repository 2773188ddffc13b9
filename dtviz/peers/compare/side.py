"""One of two trees, at the node that is being compared."""

from dataclasses import dataclass

from dtviz.core.node import Candidate, Node, Stop
from dtviz.core.rows import Rows
from dtviz.core.search import scored
from dtviz.core.table import Column
from dtviz.core.tree import Tree


@dataclass(frozen=True, eq=False)
class Side:
    """A node with its tree and its rows, which can score the other tree's split too."""

    tree: Tree
    node: Node
    rows: Rows
    is_first: bool

    def in_order(self, own: Column, other: Column) -> tuple[Column, Column]:
        return (own, other) if self.is_first else (other, own)

    @property
    def rule(self) -> str:
        """What it ranks splits by."""
        return self.tree.method.describe("rule")

    @property
    def is_imported(self) -> bool:
        return self.tree.method.name == "scikit-learn"

    @property
    def is_typed(self) -> bool:
        return self.tree.method.name == "given"

    @property
    def is_multiway(self) -> bool:
        return not self.tree.method.is_binary

    @property
    def sizes(self) -> list[float]:
        """The weight of each branch that has any."""
        return [child.weight for child in self.tree.children(self.node) if child.weight]

    @property
    def empty_branches(self) -> list[int]:
        children = self.tree.children(self.node)
        return [child.branch for child in children if child.stop is Stop.EMPTY]

    def below(self) -> list["Side"]:
        parts = self.rows.divide(self.node.split, self.node.shares)
        children = zip(self.tree.children(self.node), parts, strict=True)
        return [Side(self.tree, child, part, self.is_first) for child, part in children]

    def lead(self, rival: "Side") -> float:
        """By how much its own rule prefers its own split to the rival's; 0 for a tie."""
        own, other = (side.scored_by(self.tree) for side in (self, rival))
        lead = self.tree.method.score(own) - self.tree.method.score(other)
        return lead if abs(lead) > self.node.noise else 0.0

    def scored_by(self, judge: Tree) -> Candidate:
        scores = scored(self.rows, self.node.split, judge.method.criterion)
        return scores or Candidate(self.node.split, 0.0, 0.0, 0.0, 1.0)
