"""The record of pruning by validation score, before or after growing."""

from dataclasses import dataclass

from dtviz.core.scoreboard import Trial
from dtviz.core.table import Dataset
from dtviz.core.tree import Step, Tree


@dataclass(frozen=True, eq=False, repr=False)
class Decision(Step):
    """One split on trial. The change tried is to make it in pre-pruning, otherwise to cut it."""

    validation: Dataset
    trial: Trial
    before: float  # the validation score without the change
    after: float  # and with it
    pruned: bool  # whether the node ends as a leaf
    while_growing: bool = False

    def __repr__(self) -> str:
        scores = f"{self.before:.3f} → {self.after:.3f}"
        return f"<Decision {self.path}: {self.column!r}, {scores}, pruned={self.pruned}>"


@dataclass(frozen=True, eq=False, repr=False)
class Pruning:
    """A tree before and after pruning, and every decision between them."""

    full: Tree
    tree: Tree
    steps: list[Decision]

    def __repr__(self) -> str:
        leaves = f"{self.full.n_leaves} → {self.tree.n_leaves} leaves"
        return f"<Pruning: {leaves} in {len(self.steps)} steps>"
