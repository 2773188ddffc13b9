"""A tree that the learner builds: the grower makes the splits that were chosen, and no others."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from dtviz.api.force import Choice, Path, forced_candidate, forcing
from dtviz.core.grow import grow_from
from dtviz.core.measures import Floats
from dtviz.core.node import Candidate, Node, Stop
from dtviz.core.splits import Threshold
from dtviz.core.table import Column
from dtviz.core.tree import Bud, Step, Tree, as_path
from dtviz.text import error

UNSPLIT = "unsplit"  # the reason of a leaf that the learner could split


@dataclass(frozen=True)
class _LeftToLearner:
    """The method ranks the candidates, and takes none of them."""

    choose: Callable[[Bud], str | None]

    def __call__(self, bud: Bud) -> str | None:
        reason, node = self.choose(bud), bud.node
        node.chosen, node.forced = None, False
        if reason and (not node.candidates or reason is Stop.KNOWN_PURE):
            return reason
        node.note = "building.stop_unsplit"
        return UNSPLIT


class Draft:
    """The learner's choices so far, on the rows and by the method of the algorithm's own tree."""

    def __init__(self, algorithm: Tree, from_full: bool = False) -> None:
        self.algorithm, method = algorithm, algorithm.method
        words = {**method.words, "tree.caption": "tree.by_hand"}
        self._method = replace(
            method, choose=_LeftToLearner(method.choose), max_leaves=None, words=words
        )
        self._history: list[tuple[Tree, dict[Path, Choice]]] = []
        self._grow({as_path(step.path): _choice(step) for step in algorithm.steps if from_full})

    @property
    def tree(self) -> Tree:
        return self._history[-1][0]

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 1

    @property
    def is_finished(self) -> bool:
        return all(node.stop != UNSPLIT for node in self.tree.nodes.values())

    def thresholds(self, node: Node, column: Column) -> tuple[Floats, Floats]:
        """The thresholds that the method tries on a column, and the gain of each."""
        return self._method.thresholds(self.tree.bud(node), column)

    def trial(self, node: Node, choice: Choice) -> Candidate:
        """The scores that a choice would have at a leaf."""
        if node.stop != UNSPLIT:
            raise error("building.not_open", path=self.tree.path(node))
        if found := forced_candidate(self.tree.bud(node), _simplest(node, choice)):
            return found
        name = choice[0] if isinstance(choice, tuple) else choice
        raise error("errors.cannot_force", column=name, path=self.tree.path(node))

    def split(self, node: Node, choice: Choice) -> None:
        self.trial(node, choice)
        choices = {**self._history[-1][1], as_path(self.tree.path(node)): _simplest(node, choice)}
        self._grow(choices)

    def prune(self, node: Node) -> None:
        if node.is_leaf:
            raise error("building.is_leaf", path=self.tree.path(node))
        path, choices = as_path(self.tree.path(node)), self._history[-1][1]
        kept = {other: c for other, c in choices.items() if other[: len(path)] != path}
        self._grow(kept)

    def undo(self) -> None:
        if self.can_undo:
            self._history.pop()

    def _grow(self, choices: dict[Path, Choice]) -> None:
        tree = grow_from(self.algorithm.training, forcing(self._method, choices))
        self._history.append((tree, choices))


def _simplest(node: Node, choice: Choice) -> Choice:
    """A column's own best threshold is the column itself, and so is scored as the method does."""
    for split in (candidate.split for candidate in node.candidates):
        if isinstance(split, Threshold) and isinstance(choice, tuple):
            name, at = choice
            if name == split.name and np.array_equal(at, split.column.decode(split.threshold)):
                return name
    return choice


def _choice(step: Step) -> Choice:
    """The choice that makes the split that the algorithm made."""
    node = step.node
    is_columns_best = node.chosen in node.candidates and len(node.split.columns) == 1
    return node.split.name if is_columns_best else node.split
