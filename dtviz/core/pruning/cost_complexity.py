"""Cost-complexity pruning: the best subtree for every α, and the choice of one of them."""

from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real

import numpy as np
import pandas as pd

from dtviz.core.grow import grow_from
from dtviz.core.measures import NOISE, Floats, Ints
from dtviz.core.pruning.reduced_error import split_effects
from dtviz.core.pruning.weakest_links import Cut, links_of, weakest_links
from dtviz.core.rows import Rows
from dtviz.core.scoreboard import Scoreboard
from dtviz.core.table import Dataset
from dtviz.core.tree import Tree
from dtviz.text import error
from dtviz.text.headings import Results


def deal(y: np.ndarray, by_class: bool, seed: int) -> Ints:
    """Each row's place in a shuffled line; with `by_class`, each class stands together.

    Taking every n-th row of such a line takes the same share of every class.
    """
    line = np.random.default_rng(seed).permutation(len(y))
    if by_class:
        line = line[pd.factorize(y)[0][line].argsort(kind="stable")]
    return line.argsort()


@dataclass(frozen=True, eq=False, repr=False)
class CostComplexity:
    """The nested subtrees of `full`. T₀ is `full` itself, and `steps[k]` turns T_k into T_k+1."""

    full: Tree
    steps: list[Cut]
    validation: Dataset | None = None
    folds: int = 5
    seed: int = 0

    @cached_property
    def path(self) -> pd.DataFrame:
        """A row for each subtree: the α from which it is best, its leaves and its cost C(T)."""
        whole = links_of(self.full)[self.full.root.id]
        rows = [(0.0, whole.leaves, whole.subtree_cost)]
        rows += [(cut.alpha, cut.leaves, cut.cost) for cut in self.steps]
        path = Results(rows, columns=["alpha", "leaves", "cost"])
        if self.validation is not None:
            board = Scoreboard(self.validation, self.full.outputs(self.validation))
            path["validation_score"] = [board.score_of(loss) for loss in self._losses(board)]
            path["validation_cost"] = self._costs(self.validation)
        return path

    @cached_property
    def scores(self) -> Floats:
        """Each subtree's score on the validation rows or, without them, by cross-validation."""
        if self.validation is not None:
            return self.path["validation_score"].to_numpy()
        return self._cross_validate()

    @property
    def chosen(self) -> int:
        """The k of the best-scoring subtree; the smaller tree wins a tie."""
        return int(np.flatnonzero(self.scores >= self.scores.max() - NOISE)[-1])

    @cached_property
    def tree(self) -> Tree:
        return self.subtree(self.chosen)

    def subtree(self, k: int) -> Tree:
        """T_k: the tree after k cuts."""
        return self.full.cut(link.node.id for cut in self.steps[:k] for link in cut.links)

    def index_at(self, alpha: float) -> int:
        """The k of the smallest subtree with the lowest C(T) + α · leaves."""
        if not (isinstance(alpha, Real) and alpha >= 0):
            raise error("errors.not_negative", name="alpha", value=alpha)
        return int(self._alphas.searchsorted(float(alpha) * (1 + 10 * NOISE), side="right"))

    def at(self, alpha: float) -> Tree:
        """The best subtree when every leaf costs α."""
        return self.subtree(self.index_at(alpha))

    def __repr__(self) -> str:
        return f"<CostComplexity: {len(self.steps) + 1} subtrees of {self.full.n_leaves} leaves>"

    @cached_property
    def _alphas(self) -> Floats:
        return np.array([cut.alpha for cut in self.steps])

    def _losses(self, board: Scoreboard) -> list[float]:
        """Each subtree's loss on the rows of a board, which starts with the outputs of T₀."""
        rows, effects = split_effects(self.full, board.data)
        losses = [board.loss]
        for cut in self.steps:
            for node in (node for node in cut.splits if len(rows[node.id])):
                board.accept(board.trial(rows[node.id].index, -effects[node.id]))
            losses.append(board.loss)
        return losses

    def _costs(self, data: Dataset) -> list[float]:
        """Each subtree's C(T), measured on other rows."""
        cost = dict.fromkeys(self.full.nodes, 0.0)
        cost |= {node.id: self._cost_of(rows) for node, rows in self.full.descend(Rows.of(data))}
        costs = [sum(cost[node.id] for node in self.full.walk() if node.is_leaf)]
        for cut in self.steps:
            saved = (cost[node.id] - sum(cost[id] for id in node.children) for node in cut.splits)
            costs.append(costs[-1] + sum(saved))
        return costs

    def _cost_of(self, rows: Rows) -> float:
        if rows.data.is_regression:
            return float(self.full.method.criterion.cost(rows.sums()))
        n_classes = len(self.full.classes)  # those that training never saw count as one more
        classes = np.nan_to_num(rows.y, nan=n_classes).astype(int)
        counts = np.bincount(classes, rows.weights, n_classes).astype(float)
        return float(self.full.method.criterion.cost(counts))

    def _cross_validate(self) -> Floats:
        """Regrow without each fold, and prune at an α from the middle of each subtree's range."""
        training, starts = self.full.training, np.append(0, self._alphas)
        data, method = training.data, self.full.method
        is_counted = data.weights is not None and not method.regrow
        if is_counted and (places := data.repeated()) is not None:
            training = Rows(data, places, np.full(len(places), data.unit))  # copies part ways
        if len(training) == 1:  # there is nothing to hold out
            return np.array([self.full.score(data.frame)])
        middles = np.append(np.sqrt(starts[:-1]) * np.sqrt(starts[1:]), np.inf)
        fold_of = deal(training.y, not data.is_regression, self.seed) % self.folds
        losses = np.zeros(len(starts))
        for fold in np.unique(fold_of):
            inside = fold_of != fold
            weights = np.bincount(training.index, training.weights * inside, len(data))
            rows = Rows.of(data, weights.astype(float))
            tree = method.regrow(rows) if method.regrow else grow_from(rows, method, self.full.seed)
            pruning = replace(self, full=tree, steps=weakest_links(tree))
            held_out = data.take(training.index[~inside])
            board = Scoreboard(held_out, tree.outputs(held_out), training.weights[~inside])
            fold_losses = pruning._losses(board)
            # C(T) is a sum over rows, so α shrinks with the share of the rows that is used.
            scaled = middles * rows.weight / training.weight
            losses += [fold_losses[pruning.index_at(alpha)] for alpha in scaled]
        everyone = data.take(training.index)
        board = Scoreboard(everyone, self.full.outputs(everyone), training.weights)
        return np.array([board.score_of(loss) for loss in losses])
