"""Copy a scikit-learn tree node by node, and work out the records that it does not keep."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from dtviz.measures import NOISE, Floats, Ints
from dtviz.text import error
from dtviz.trees.columns import Column
from dtviz.trees.criteria import ENTROPY, GINI, SQUARED_ERROR
from dtviz.trees.dataset import Table
from dtviz.trees.methods import largest_gain
from dtviz.trees.node import Node, Stop, majority
from dtviz.trees.rows import Rows
from dtviz.trees.scan import Candidate, Scan
from dtviz.trees.scikit_learn.search import (
    SCIKIT_LEARN,
    Grouped,
    Imported,
    Presence,
    Rounded,
    single,
)
from dtviz.trees.splits import Split
from dtviz.trees.tree import Tree

CRITERION_OF = {
    "gini": GINI,
    "entropy": ENTROPY,
    "log_loss": ENTROPY,
    "squared_error": SQUARED_ERROR,
    "friedman_mse": SQUARED_ERROR,  # it ranks splits in the same order
}
_EPSILON = float(np.finfo(float).eps)


@dataclass(eq=False, repr=False)
class ImportedTree(Tree):
    """Its nodes have the model's ids, and its probabilities are the model's to the last digit."""

    probabilities: Floats = field(kw_only=True)  # (nodes, classes)

    def predict_proba(self, table: Table) -> pd.DataFrame:
        if self.data.is_regression:
            raise error("errors.no_probabilities")
        asked = self.data.questions(table, self.used_columns)
        ends = np.zeros(len(asked), dtype=int)
        for node, rows in self.descend(Rows.of(asked)):
            ends[rows.index] = node.id
        return pd.DataFrame(self.probabilities[ends], asked.frame.index, list(self.classes))


class Transcript:
    """Sends the training rows down a fitted model. Rows that do not fit it are refused."""

    def __init__(self, model: Any, rows: Rows, regrow: Callable[[Rows], Tree]) -> None:
        self.model, self.fitted, self.training = model, model.tree_, rows
        self.values = self.fitted.value[:, 0].copy()
        self.largest = float(abs(rows.y).max()) if rows.data.is_regression else 1.0
        self.min_split = self._count(model.min_samples_split)
        self.recipe = Imported(
            SCIKIT_LEARN,
            CRITERION_OF[model.criterion],
            model.max_depth,
            model.min_weight_fraction_leaf * rows.weight,
            regrow=regrow,
            min_rows=self._count(model.min_samples_leaf),
            draws=model.splitter != "best" or model.max_features_ < model.n_features_in_,
        )

    def tree(self) -> Tree:
        nodes: dict[int, Node] = {}
        queue = deque([(self._node(0, self.training, None, 0), self.training)])
        while queue:
            node, rows = queue.popleft()
            nodes[node.id] = node
            children = self.fitted.children_left[node.id], self.fitted.children_right[node.id]
            if children[0] < 0:
                node.stop = self._limit(node, rows) or self._reason_after_search(node, rows)
                continue
            self._record_choice(node, rows)
            node.children, node.shares = tuple(map(int, children)), rows.branch_shares(node.split)
            for branch, part in enumerate(rows.divide(node.split, node.shares)):
                queue.append((self._node(node.children[branch], part, node, branch), part))
        return ImportedTree(nodes, self.training, self.recipe, probabilities=self.values)

    def _count(self, limit: float) -> int:
        """A limit on rows may be given as a share of them."""
        return math.ceil(limit * (1 if isinstance(limit, Integral) else len(self.training.data)))

    def _node(self, id: int, rows: Rows, parent: Node | None, branch: int) -> Node:
        counted, weight = self.fitted.n_node_samples[id], self.fitted.weighted_n_node_samples[id]
        if len(rows) != counted and parent:
            raise error("imported.other_x", column=parent.split.name)
        if len(rows) != counted:
            raise error("imported.other_length", n=len(rows), fitted=counted)
        if not math.isclose(
            rows.weight, weight, rel_tol=1e-9, abs_tol=NOISE * self.training.weight
        ):
            raise error("imported.other_weights")
        node, value = Node.of(id, rows, self.recipe.criterion, parent, branch), self.values[id]
        slack = 1e-9 * self.training.weight / rows.weight  # it finds small sums by subtraction
        if (
            abs(node.value - value).max() > slack * self.largest
            or abs(node.impurity - self.fitted.impurity[id]) > 100 * slack * self.largest**2
        ):
            raise error("imported.other_y")
        node.value = value.copy()
        if majority(value) != value.argmax():  # rounding decides for the model where we see a tie
            node.value[value.argmax()] += 2 * NOISE
        return node

    def _search(self, node: Node, rows: Rows) -> Scan:
        scan = self.recipe.scan(rows)
        node.candidates, node.best = SCIKIT_LEARN.search(scan)
        return scan

    def _record_choice(self, node: Node, rows: Rows) -> None:
        """The model's split takes the place of its column's best, if it is as good."""
        scan, split = self._search(node, rows), self._split(node, rows)
        chosen = scan.candidate(split)
        if chosen is None or self._would_have_lost(chosen, node, rows):
            raise error("imported.other_x", column=(node.best[0].split if chosen else split).name)
        own = next((c for c in node.candidates if c.split.columns == split.columns), chosen)
        if chosen.gain >= own.gain - scan.noise:
            chosen = chosen._replace(equal_cuts=own.equal_cuts)
            found = [chosen, *(c for c in node.candidates if c is not own)]
            node.candidates = tuple(sorted(found, key=lambda c: c.split.columns[0].position))
            node.best = tuple(largest_gain(found, scan.noise))
        node.chosen = chosen

    def _would_have_lost(self, chosen: Candidate, node: Node, rows: Rows) -> bool:
        """Whether a full search of these rows cannot have ended in the model's split."""
        if self.recipe.draws:
            return False
        margin = 1e-9 * self.largest**2 * self.training.weight / node.weight
        better = [c.split for c in node.best if c.gain > chosen.gain + margin]
        # What it tries on missing values depends on its version, and on tied levels, on its sort.
        return any(isinstance(s, Rounded) and rows.known(s.columns).all() for s in better)

    def _split(self, node: Node, rows: Rows) -> Split:
        column = rows.data.columns[self.fitted.feature[node.id]]
        cells = single(rows.values([column.position])[0])
        side, saw = int(not self.fitted.missing_go_to_left[node.id]), bool(np.isnan(cells).any())
        if not column.is_ordered:
            left, right = self._sides(node, rows, column)
            grouped = Grouped(column, (left, right), missing_branch=side, saw_missing=saw)
            return grouped if len(right) else Presence(column)
        threshold = float(self.fitted.threshold[node.id])
        if threshold == math.inf:
            return Presence(column)
        low = float(cells[cells <= threshold].max(initial=-math.inf))
        high = float(cells[cells > threshold].min(initial=math.inf))
        split = Rounded(column, threshold, (low, high), missing_branch=side, saw_missing=saw)
        if self.model.splitter == "best" and not split.is_halfway:
            raise error("imported.other_x", column=column.name)
        return split

    def _sides(self, node: Node, rows: Rows, column: Column) -> list[Ints]:
        """The levels that reach each child. The model is asked about a row with each in turn."""
        row = rows.data.values[:, rows.index[0]].astype(np.float32)
        asked = np.tile(row, (len(column.levels), 1))
        asked[:, column.position] = np.arange(len(column.levels))
        paths = self.fitted.decision_path(asked)  # (levels, nodes)
        children = self.fitted.children_left[node.id], self.fitted.children_right[node.id]
        return [paths[:, [child]].nonzero()[0] for child in children]

    def _limit(self, node: Node, rows: Rows) -> Stop | None:
        """The reasons to stop that need no search."""
        if rows.is_pure:
            return Stop.PURE
        if node.depth == self.recipe.max_depth:
            return Stop.MAX_DEPTH
        if len(rows) < self.min_split:
            return Stop.MIN_SPLIT
        return Stop.NEARLY_PURE if self.fitted.impurity[node.id] <= _EPSILON else None

    def _reason_after_search(self, node: Node, rows: Rows) -> Stop:
        """The model does not record why it stopped, so a reason is given only if it is certain."""
        model = self.model
        self._search(node, rows)
        if not node.candidates:
            free = replace(self.recipe, min_leaf=0, min_rows=1).scan(rows)
            divisible = SCIKIT_LEARN.candidates(free, rows.data.columns)
            return Stop.MIN_LEAF if divisible else Stop.NO_CANDIDATE
        decrease = node.best[0].gain * node.weight / self.training.weight
        is_plain = model.criterion != "friedman_mse"  # which measures the decrease in other units
        if is_plain and decrease + _EPSILON < model.min_impurity_decrease:
            return Stop.SMALL_GAIN
        limited = self.recipe.min_rows > 1 or self.recipe.min_leaf or model.min_impurity_decrease
        possible = {
            Stop.PRUNED: model.ccp_alpha > 0,
            Stop.MAX_LEAVES: model.max_leaf_nodes is not None,
            Stop.UNRECORDED: limited and (self.recipe.draws or not is_plain),
        }
        reasons = [reason for reason, holds in possible.items() if holds]
        return reasons[0] if len(reasons) == 1 else Stop.UNRECORDED
