"""A node, with the record of why it is what it is."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

import numpy as np

from dtviz.measures import NOISE, Floats, Ints
from dtviz.trees.criteria import Criterion
from dtviz.trees.rows import Rows
from dtviz.trees.scan import Candidate
from dtviz.trees.splits import Split


class Stop(StrEnum):
    """Why a node is a leaf."""

    EMPTY = "empty"
    PURE = "pure"
    LIGHT = "light"
    KNOWN_PURE = "known_pure"  # in every candidate column, the rows that have a value agree
    NO_CANDIDATE = "no_candidate"
    NO_WINNER = "no_winner"  # the method turned every candidate down
    MAX_DEPTH = "max_depth"
    MIN_LEAF = "min_leaf"
    UNSPLIT = "unsplit"  # in a tree built by hand
    PRE_PRUNED = "pre_pruned"
    PRUNED = "pruned"
    COLLAPSED = "collapsed"  # J48 took back a subtree that mended no training error
    RAISED = "raised"  # it was a leaf before subtree raising brought it more rows
    # The rest are scikit-learn's.
    MIN_SPLIT = "min_split"
    NEARLY_PURE = "nearly_pure"
    SMALL_GAIN = "small_gain"
    MAX_LEAVES = "max_leaves"
    UNRECORDED = "unrecorded"


@dataclass(eq=False, slots=True)
class Node:
    """Nodes name each other by id, so that no depth of tree can reach the recursion limit."""

    id: int
    parent: int | None
    branch: int  # which of its parent's branches leads here
    depth: int
    weight: float
    value: Floats  # what it predicts: the share of each class, or [the mean]
    impurity: float
    candidates: tuple[Candidate, ...] = ()  # each column's best split
    best: tuple[Candidate, ...] = ()  # the method's choice, then those tied with it
    chosen: Candidate | None = None  # differs from best[0] only when forced or raised
    forced: bool = False
    raised: bool = False  # its split was chosen before subtree raising changed its rows
    children: tuple[int, ...] = ()
    shares: Floats = field(default_factory=lambda: np.empty(0))  # r_v, one for each child
    stop: Stop | None = None

    @classmethod
    def of(
        cls, id: int, rows: Rows, criterion: Criterion, parent: "Node | None", branch: int
    ) -> "Node":
        """A leaf that sums up some rows. With no rows, it predicts as its parent does."""
        above, depth = (parent.id, parent.depth + 1) if parent else (None, 0)
        if parent and not len(rows):
            return cls(id, above, branch, depth, 0.0, parent.value, 0.0)
        sums = rows.terms().sum(axis=1)
        value = np.array([rows.mean]) if rows.data.is_regression else sums / rows.weight
        return cls(id, above, branch, depth, rows.weight, value, float(criterion.impurity(sums)))

    @property
    def is_leaf(self) -> bool:
        return not self.children

    @property
    def split(self) -> Split:
        """The question asked here; on a pruned leaf, the one that was cut away."""
        assert self.chosen is not None, "this node never had a split"
        return self.chosen.split

    @property
    def counts(self) -> Floats:
        """The weight of each class."""
        return self.value * self.weight

    @property
    def errors(self) -> float:
        """The weight outside its majority class."""
        return self.weight * (1 - float(self.value.max()))

    @property
    def cost(self) -> float:
        """Its part of C(T) as a leaf: N_t · impurity(t)."""
        return self.weight * self.impurity

    def as_leaf(self, reason: Stop) -> "Node":
        return replace(self, children=(), stop=reason)


def majority(distributions: Floats) -> Ints:
    """The code of the likeliest class in each distribution; the first class wins a tie."""
    best = distributions.max(axis=-1, keepdims=True)
    return (distributions >= best - NOISE).argmax(axis=-1)
