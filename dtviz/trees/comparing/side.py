"""One of two trees, at the node that is being compared."""

from dataclasses import dataclass

from dtviz.measures import NOISE
from dtviz.trees.columns import Column
from dtviz.trees.methods import C45
from dtviz.trees.node import Node
from dtviz.trees.rows import Rows
from dtviz.trees.scan import Candidate, Scan
from dtviz.trees.scikit_learn.search import Imported
from dtviz.trees.tree import Tree
from dtviz.trees.weka.j48 import J48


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
        recipe = self.tree.recipe
        return "ratio" if recipe.method in (C45, J48) else recipe.criterion.name

    @property
    def is_imported(self) -> bool:
        return isinstance(self.tree.recipe, Imported)

    @property
    def is_multiway(self) -> bool:
        return self.tree.recipe.method.name in ("id3", "c4.5", "j48")

    @property
    def sizes(self) -> list[float]:
        """The weight of each branch that has any."""
        return [child.weight for child in self.tree.children(self.node) if child.weight]

    def below(self) -> list["Side"]:
        parts = self.rows.divide(self.node.split, self.node.shares)
        children = zip(self.tree.children(self.node), parts, strict=True)
        return [Side(self.tree, child, part, self.is_first) for child, part in children]

    def lead(self, rival: "Side") -> float:
        """By how much its own rule prefers its own split to the rival's; 0 for a tie."""
        own, other = (side.scored_by(self.tree) for side in (self, rival))
        lead = own.gain_ratio - other.gain_ratio if self.rule == "ratio" else own.gain - other.gain
        return lead if abs(lead) > NOISE * self.node.impurity else 0.0

    def scored_by(self, judge: Tree) -> Candidate:
        scores = Scan.of(self.rows, judge.recipe.criterion).candidate(self.node.split)
        return scores or Candidate(self.node.split, 0.0, 0.0, 0.0, 1.0)
