"""A tree that the learner builds: the grower makes the splits that were chosen, and no others."""

from dataclasses import replace

import numpy as np

from dtviz.measures import Floats
from dtviz.text import error
from dtviz.trees.columns import Column
from dtviz.trees.force import Choice, Path, as_path, forced_candidate
from dtviz.trees.grow import grow_from
from dtviz.trees.linear import Linear
from dtviz.trees.node import Node, Stop
from dtviz.trees.scan import Candidate, Scan
from dtviz.trees.splits import Threshold
from dtviz.trees.tree import Step, Tree


class Draft:
    """The learner's choices so far, on the rows and by the method of the algorithm's own tree."""

    def __init__(self, algorithm: Tree, from_full: bool = False) -> None:
        self.algorithm = algorithm
        steps = algorithm.steps if from_full else []
        self._history = [self._grown({as_path(step.path): _choice(step) for step in steps})]

    @property
    def tree(self) -> Tree:
        return self._history[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 1

    @property
    def is_finished(self) -> bool:
        return all(node.stop is not Stop.UNSPLIT for node in self.tree.nodes.values())

    def scan(self, node: Node) -> Scan:
        return self.tree.recipe.scan(self.tree.rows_at(node))

    def thresholds(self, node: Node, column: Column) -> tuple[Floats, Floats]:
        """The thresholds that the method tries on a column, and the gain of each."""
        return self.tree.recipe.method.on(self.tree.training).cuts(self.scan(node), column)

    def trial(self, node: Node, choice: Choice) -> Candidate:
        """The scores that a choice would have at a leaf."""
        if node.stop is not Stop.UNSPLIT:
            raise error("building.not_open", path=self.tree.path(node))
        if found := forced_candidate(self.scan(node), node.candidates, _simplest(node, choice)):
            return found
        name = choice[0] if isinstance(choice, tuple) else choice
        raise error("errors.cannot_force", column=name, path=self.tree.path(node))

    def split(self, node: Node, choice: Choice) -> None:
        self.trial(node, choice)
        choices = {**self.tree.recipe.force, as_path(self.tree.path(node)): _simplest(node, choice)}
        self._history.append(self._grown(choices))

    def prune(self, node: Node) -> None:
        if node.is_leaf:
            raise error("building.is_leaf", path=self.tree.path(node))
        path, choices = as_path(self.tree.path(node)), self.tree.recipe.force
        kept = {other: c for other, c in choices.items() if other[: len(path)] != path}
        self._history.append(self._grown(kept))

    def undo(self) -> None:
        if self.can_undo:
            self._history.pop()

    def _grown(self, choices: dict[Path, Choice]) -> Tree:
        recipe = replace(self.algorithm.recipe, force=choices, by_hand=True)
        return grow_from(self.algorithm.training, recipe)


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
    if step.node.forced:
        return step.tree.recipe.force[as_path(step.path)]
    split = step.node.split
    if isinstance(split, Linear):
        return ({column.name: w for column, w in split.weights.items()}, split.threshold)
    return split.name
