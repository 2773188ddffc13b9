"""The record of error-based pruning."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from dtviz.core.splits import Split
from dtviz.core.tree import Tree
from dtviz.peers.weka.estimate import Tally, estimated_errors
from dtviz.peers.weka.reshape import reshaped


class Outcome(StrEnum):
    KEPT = "kept"
    LEAF = "leaf"
    RAISED = "raised"  # its heaviest branch takes its place


class Arrival(NamedTuple):
    """A leaf of the heaviest branch, without and with the rows of the other branches."""

    id: int
    before: Tally
    after: Tally


@dataclass(frozen=True, eq=False, repr=False)
class Verdict:
    """One split on trial, with the estimated errors of the three things that it could become."""

    record: "ErrorPruning"
    number: int  # its place in `record.steps`
    id: int  # of the node
    split: Split
    as_leaf: float  # L
    as_subtree: float  # T
    as_branch: float  # B
    outcome: Outcome
    tally: Tally  # of the node's rows
    branches: tuple[float, ...]  # each branch's part of T
    heaviest: int  # which branch
    arrivals: tuple[Arrival, ...]  # those that gain most weight
    more_arrivals: int
    again: bool  # tried before, but a raising has brought it more rows

    @property
    def column(self) -> Any:
        return self.split.name

    @property
    def pruned(self) -> bool:
        """Whether the split goes, either way."""
        return self.outcome is not Outcome.KEPT

    @property
    def path(self) -> tuple[Any, ...]:
        """In the tree as it stands at this step."""
        tree = self.record.after(self.number)
        return tree.path(tree.nodes[self.id])

    def __repr__(self) -> str:
        estimates = f"L {self.as_leaf:.3f}, T {self.as_subtree:.3f}, B {self.as_branch:.3f}"
        return f"<Verdict {self.column!r}: {estimates}, {self.outcome}>"


@dataclass(frozen=True, eq=False, repr=False)
class ErrorPruning:
    """A tree before and after error-based pruning, and every verdict between them."""

    full: Tree
    confidence: float
    steps: list[Verdict]

    @cached_property
    def tree(self) -> Tree:
        return self.after(len(self.steps))

    def after(self, n_steps: int) -> Tree:
        """The tree after the first few steps."""
        changes = [
            (step.id, step.heaviest if step.outcome is Outcome.RAISED else None)
            for step in self.steps[:n_steps]
            if step.pruned
        ]
        return reshaped(self.full, changes)

    def estimate(self, tree: Tree) -> float:
        """The estimated errors of all the leaves of a tree, at this confidence."""
        leaves = (node for node in tree.nodes.values() if node.is_leaf)
        unit = tree.data.unit
        return sum(
            estimated_errors(n.weight / unit, n.errors / unit, self.confidence) for n in leaves
        )

    def __repr__(self) -> str:
        leaves = f"{self.full.n_leaves} → {self.tree.n_leaves} leaves"
        return f"<Pruning: {leaves} in {len(self.steps)} steps>"
