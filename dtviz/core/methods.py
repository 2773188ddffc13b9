"""ID3, C4.5 and CART. A method is a value: the splits that it tries, and how it chooses one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from dtviz.core import search
from dtviz.core.criteria import ENTROPY, GINI, Criterion
from dtviz.core.measures import NOISE, Floats, Ints
from dtviz.core.node import Candidate, Stop
from dtviz.core.rows import Rows
from dtviz.core.table import Column
from dtviz.core.tree import Bud, Tree
from dtviz.text import say

Item = TypeVar("Item")


# Which splits to try. Each gives every bud a list of candidates, at most one a column.


def multiway(buds: Sequence[Bud], positions: Ints | None = None) -> list[list[Candidate]]:
    """A threshold for each numeric column, and a branch a level for each of the others."""
    return search.best_splits(buds, search.thresholds, search.each_level, positions)


def binary(buds: Sequence[Bud], positions: Ints | None = None) -> list[list[Candidate]]:
    """A threshold for each numeric column, and two sets of levels for each of the others."""
    return search.best_splits(buds, search.thresholds, search.subsets, positions)


def every_threshold(bud: Bud, column: Column) -> tuple[Floats, Floats]:
    """The thresholds that are tried on one column, and the gain of each."""
    method = bud.tree.method
    return search.threshold_curve(bud.rows, column, method.criterion, method.min_leaf)


# How to rank them.


def gain(candidate: Candidate) -> float:
    return candidate.gain


def gain_ratio(candidate: Candidate) -> float:
    return candidate.gain_ratio


def everyone(bud: Bud) -> Sequence[Candidate]:
    return bud.node.candidates


def average_gain(candidates: Sequence[Candidate]) -> float:
    return sum(map(gain, candidates)) / max(len(candidates), 1)


def at_least_average(bud: Bud) -> Sequence[Candidate]:
    """C4.5's shortlist, which keeps a lopsided split from winning by its tiny IV alone."""
    candidates = bud.node.candidates
    average = average_gain(candidates)
    return [candidate for candidate in candidates if candidate.gain >= average - bud.node.noise]


def highest(items: Sequence[Item], score: Callable[[Item], float], noise: float) -> list[Item]:
    """The items that tie for the highest score, in their own order."""
    scores = list(map(score, items))
    enough = max(scores, default=0) - noise
    return [item for item, own in zip(items, scores, strict=True) if own >= enough]


def choose_best(bud: Bud) -> str | None:
    """Give the node its best candidate, as in line 8 of Zhou's figure 4.2, or say why not."""
    node, method = bud.node, bud.tree.method
    node.best = highest(method.shortlist(bud), method.score, node.noise)
    if reason := reason_not_to_split(bud):
        return reason
    node.chosen = node.best[0]  # the first column wins a tie
    return None


# When to stop. Zero gain is no reason, or XOR could never be learned.


def reason_to_stop(bud: Bud) -> Stop | None:
    """The reasons that need no search."""
    node = bud.node
    if not node.weight:  # line 11: Dᵛ is empty
        return Stop.EMPTY
    if node.is_pure:  # line 2: all of D is of one class
        return Stop.PURE
    if node.weight <= bud.rows.data.lightest * (1 + NOISE):  # only parts of rows, one row in all
        return Stop.LIGHT
    if node.depth == bud.tree.method.max_depth:
        return Stop.MAX_DEPTH
    return None


def reason_not_to_split(bud: Bud) -> Stop | None:
    """The reasons that the candidates give."""
    node, rows, method = bud.node, bud.rows, bud.tree.method
    if not node.candidates:  # line 5: A is empty, or the rows are alike in all of it
        return Stop.MIN_LEAF if method.min_leaf and _rows_differ(rows) else Stop.NO_CANDIDATE
    if all(is_futile(candidate, rows) for candidate in node.candidates):
        return Stop.KNOWN_PURE
    if node.best and node.best[0].gain <= method.min_gain + node.noise:
        return Stop.MIN_GAIN
    return None if node.best else Stop.NO_CANDIDATE


def is_futile(candidate: Candidate, rows: Rows) -> bool:
    """Whether the rows that can answer a question all agree already."""
    return not (candidate.gain or np.ptp(rows.y[rows.known(candidate.split.columns)]))


def _rows_differ(rows: Rows) -> bool:
    cells = rows.data.values[:, rows.index]
    return bool((np.fmin.reduce(cells, axis=1) < np.fmax.reduce(cells, axis=1)).any())


@dataclass(frozen=True)
class Method:
    """One way to grow a tree. To vary or wrap one, use `dataclasses.replace`."""

    name: str
    candidates: Callable[..., list[list[Candidate]]] = multiway
    shortlist: Callable[[Bud], Sequence[Candidate]] = everyone
    score: Callable[[Candidate], float] = gain
    choose: Callable[[Bud], str | None] = choose_best
    criterion: Criterion = ENTROPY

    max_depth: int | None = None
    max_leaves: int | None = None
    min_leaf: float = 0
    min_gain: float = -np.inf

    is_binary: bool = False  # then it can predict numbers too
    draws: bool = False  # it tries only some splits, drawn at random
    thresholds: Callable[[Bud, Column], tuple[Floats, Floats]] = every_threshold  # for plots
    finish: Callable[[Tree], Tree] | None = None  # a last pass over the grown tree
    regrow: Callable[[Rows], Tree] | None = None  # if it is not `grow` that grows its trees
    words: Mapping[str, str] = field(default_factory=dict)  # its own messages, for the usual ones

    @property
    def title(self) -> str:
        """Its name, as a reader writes it: ID3, C4.5."""
        if "title" in self.words:
            return say(self.words["title"])
        return self.name.upper() if len(self.name) <= 4 else self.name

    @property
    def rule(self) -> str:
        """What it ranks splits by, as the messages in `ranking.toml` call it."""
        if self.score is gain:
            return self.criterion.words
        return "ratio" if self.score is gain_ratio else "score"

    def key(self, usual: str) -> str:
        """The key of the message with which this method says something."""
        return self.words.get(usual, usual)

    def describe(self, role: str, rule: str = "", **values: object) -> str:
        """Its words for its score in one role, such as "largest": see `ranking.toml`."""
        name = self.name if (rule := rule or self.rule) == "score" else self.criterion.name
        return say(self.key(f"ranking.{role}_{rule}"), name=name, **values)


ID3 = Method("id3", multiway, everyone, gain)
C45 = Method("c4.5", multiway, at_least_average, gain_ratio)
CART = Method("cart", binary, everyone, gain, criterion=GINI, is_binary=True)
