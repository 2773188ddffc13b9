"""A node, with the record of why it is what it is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from dtviz.core.measures import NOISE, Floats, Ints
from dtviz.core.splits import Split


@dataclass(eq=False, slots=True)
class Candidate:
    """A column's best split at a node, with its scores."""

    split: Split
    gain: float  # ρ × the decrease in impurity, in whichever criterion the tree grows by
    remainder: float  # the impurity left in the known rows, such as the conditional entropy
    split_info: float  # IV
    known_share: float  # ρ
    equal_cuts: int = 1  # how many ways to cut this column score the same

    @property
    def gain_ratio(self) -> float:
        return self.gain / self.split_info if self.split_info else 0.0


class Stop(StrEnum):
    """Why a node is a leaf. A method may add reasons of its own."""

    EMPTY = "empty"
    PURE = "pure"
    LIGHT = "light"
    NO_CANDIDATE = "no_candidate"
    KNOWN_PURE = "known_pure"
    MAX_DEPTH = "max_depth"
    MAX_LEAVES = "max_leaves"
    MIN_LEAF = "min_leaf"
    MIN_GAIN = "min_gain"
    PRE_PRUNED = "pre_pruned"
    PRUNED = "pruned"


@dataclass(eq=False, slots=True)
class Node:
    """Nodes name each other by id, so that no depth of tree can reach the recursion limit."""

    weight: float
    counts: Floats  # the weight of each class; for a numeric target, the criterion's sums
    value: Floats  # what it predicts: the share of each class, or [the mean]
    impurity: float
    is_pure: bool  # its rows have one class, or one target value
    id: int = 0
    parent: int | None = None
    branch: int = 0  # which of its parent's branches leads here
    depth: int = 0
    candidates: Sequence[Candidate] = ()  # each column's best split
    best: Sequence[Candidate] = ()  # the method's favourite, then those tied with it
    chosen: Candidate | None = None  # best[0], unless it was forced or `note` says why not
    forced: bool = False
    raised: bool = False  # its split was chosen before a pruning brought it other rows
    children: tuple[int, ...] = ()
    shares: Sequence[float] = ()  # r_v, one for each child
    stop: str | None = None
    note: str = ""  # the key of a message, where the book's reasons do not explain this node

    def under(self, parent: "Node", branch: int, id: int) -> "Node":
        """Hang this node from another. With no rows, it predicts as its parent does."""
        self.id, self.parent, self.branch, self.depth = id, parent.id, branch, parent.depth + 1
        if not self.weight:
            self.value = parent.value
        return self

    @property
    def is_leaf(self) -> bool:
        return not self.children

    @property
    def split(self) -> Split:
        """The question asked here; on a pruned leaf, the one that was cut away."""
        assert self.chosen is not None, "this node never had a split"
        return self.chosen.split

    @property
    def errors(self) -> float:
        """The weight outside the class that it predicts."""
        return max(self.weight - float(self.counts[self.value.argmax()]), 0.0)

    @property
    def cost(self) -> float:
        """Its part of C(T) as a leaf: N_t · impurity(t)."""
        return self.weight * self.impurity

    @property
    def noise(self) -> float:
        """Scores that differ by no more than this are tied."""
        return NOISE * abs(self.impurity)

    def as_leaf(self, reason: str, note: str = "") -> "Node":
        return replace(self, children=(), stop=reason, note=note)


def majority(distributions: Floats) -> Ints:
    """The code of the likeliest class in each distribution; the first class wins a tie."""
    best = distributions.max(axis=-1, keepdims=True)
    return (distributions >= best - NOISE).argmax(axis=-1)
