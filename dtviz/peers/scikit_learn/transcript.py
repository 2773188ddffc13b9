"""Copy a scikit-learn tree node by node, and work out the records that it does not keep."""

import math
from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partial
from numbers import Integral
from typing import Any

import numpy as np

from dtviz.api.progress import collector_paused
from dtviz.core.batch import leaf
from dtviz.core.criteria import ENTROPY, GINI, SQUARED_ERROR
from dtviz.core.measures import NOISE, Floats, Ints
from dtviz.core.methods import CART, gain, highest
from dtviz.core.node import Candidate, Node, Stop, majority
from dtviz.core.rows import Rows
from dtviz.core.search import scored
from dtviz.core.splits import Split
from dtviz.core.table import Column, Dataset
from dtviz.core.tree import Bud, Tree
from dtviz.models.worth import falls
from dtviz.peers.scikit_learn.features import takes_levels
from dtviz.peers.scikit_learn.search import Grouped, Presence, Rounded, WholeRowSearch, in_32_bits
from dtviz.text import InputError, error

CRITERION_OF = {
    "gini": GINI,
    "entropy": ENTROPY,
    "log_loss": ENTROPY,
    "squared_error": SQUARED_ERROR,
    "friedman_mse": SQUARED_ERROR,  # it ranks splits in the same order
}
_NOTES = {  # its reasons to stop, where they are not the book's
    "min_split": "imported.stop_min_split",
    "nearly_pure": "imported.stop_nearly_pure",
    "small_gain": "imported.stop_small_gain",
    "unrecorded": "imported.stop_unrecorded",
    Stop.MAX_LEAVES: "imported.stop_max_leaves",
    Stop.PRUNED: "imported.stop_pruned",
}
_EPSILON = float(np.finfo(float).eps)


class ImportedTree(Tree):
    """It has the model's node ids and probabilities. Its nodes are copied when first read."""

    def __init__(self, transcript: "Transcript") -> None:
        self.transcript, self.training = transcript, transcript.training
        self.method = transcript.method

    @cached_property
    def nodes(self) -> dict[int, Node]:  # type: ignore[override]
        from sklearn import __version__ as version

        try:
            with collector_paused():
                return self.transcript.nodes()
        except InputError:
            is_old = tuple(map(int, version.split(".")[:2])) < (1, 9)
            if is_old and np.isnan(self.data.values).any():
                raise error("imported.old_version", version=version) from None
            raise

    def checked(self) -> "ImportedTree":
        """Copy the nodes now, so that rows that do not fit are refused at once."""
        _ = self.nodes
        return self

    @cached_property
    def used_columns(self) -> set[Column]:
        return {self.data.columns[k] for k in self.transcript.fitted.feature.tolist() if k >= 0}

    def outputs(self, asked: Dataset) -> Floats:
        return self.transcript.decisive[self._leaves(asked)]

    def probabilities(self, asked: Dataset) -> Floats:
        return self.transcript.values[self._leaves(asked)]

    def _leaves(self, asked: Dataset) -> Ints:
        cells = np.ascontiguousarray(in_32_bits(asked.values.T), np.float32)
        return np.asarray(self.transcript.fitted.apply(cells))


@falls.register
def _falls(tree: ImportedTree) -> Floats:
    means = tree.transcript.fitted.compute_feature_importances(normalize=False)
    return np.asarray(means) * tree.training.weight


class Transcript:
    """Sends the training rows down a fitted model. Rows that do not fit it are refused."""

    def __init__(
        self, model: Any, rows: Rows, words: Mapping[str, str] = {}, saw_all: bool = True
    ) -> None:
        """Unless it `saw_all`, it was grown on some of these rows, and nobody knows which."""
        _check(model)
        self.model, self.fitted, self.training = model, model.tree_, rows
        self.holds_means, self.saw_all = "value" not in words, saw_all
        self.values = self.fitted.value[:, 0].copy()
        best = self.values.argmax(axis=1)  # rounding decides for the model where we see a tie
        self.decisive = self.values.copy()
        self.decisive[np.arange(len(best)), best] += 2 * NOISE * (majority(self.values) != best)
        self.largest = float(abs(rows.y).max()) if rows.data.is_regression else 1.0
        self.min_split = self._count(model.min_samples_split)
        search = WholeRowSearch(self._count(model.min_samples_leaf))
        self.method = replace(
            CART,
            name="scikit-learn",
            candidates=search,
            thresholds=search.thresholds,
            criterion=CRITERION_OF[model.criterion],
            max_depth=model.max_depth,
            min_leaf=model.min_weight_fraction_leaf * rows.weight,
            draws=model.splitter != "best" or model.max_features_ < model.n_features_in_,
            words=words,
            regrow=partial(_refit, model),
        )

    def tree(self) -> ImportedTree:
        return ImportedTree(self)

    def nodes(self) -> dict[int, Node]:
        tree = Tree({}, self.training, self.method)
        queue = deque([Bud(tree, self._node(0, self.training, None, 0), self.training)])
        while queue:
            bud = queue.popleft()
            node, rows = bud.node, bud.rows
            tree.nodes[node.id] = node
            children = self.fitted.children_left[node.id], self.fitted.children_right[node.id]
            if children[0] < 0:
                node.stop = self._limit(node, rows) or self._reason_after_search(bud)
                node.note = _NOTES.get(node.stop, "")
                continue
            self._record_choice(bud)
            node.children, node.shares = tuple(map(int, children)), rows.branch_shares(node.split)
            for branch, part in enumerate(rows.divide(node.split, node.shares)):
                queue.append(Bud(tree, self._node(node.children[branch], part, node, branch), part))
        return tree.nodes

    def _count(self, limit: float) -> int:
        """A limit on rows may be given as a share of them."""
        return math.ceil(limit * (1 if isinstance(limit, Integral) else len(self.training.data)))

    def _node(self, id: int, rows: Rows, parent: Node | None, branch: int) -> Node:
        counted = self.fitted.n_node_samples[id]
        if len(rows) != counted if self.saw_all else len(rows) < counted:
            if parent:
                raise error("imported.other_x", column=parent.split.name)
            raise error("imported.other_length", n=len(rows), fitted=counted)
        node = leaf(rows, self.method.criterion)
        if parent:
            node.under(parent, branch, id)
        if self.saw_all:
            self._check_sums(node, rows)
        node.value = self.decisive[id].copy()
        return node

    def _check_sums(self, node: Node, rows: Rows) -> None:
        weight, whole = self.fitted.weighted_n_node_samples[node.id], self.training.weight
        if not math.isclose(rows.weight, weight, rel_tol=1e-9, abs_tol=NOISE * whole):
            raise error("imported.other_weights")
        slack = 1e-9 * self.largest * whole / rows.weight  # it finds small sums by subtraction
        if self.holds_means and abs(node.value - self.values[node.id]).max() > slack:
            raise error("imported.other_y")
        if abs(node.impurity - self.fitted.impurity[node.id]) > 100 * slack * self.largest:
            raise error("imported.other_y")

    def _search(self, bud: Bud) -> None:
        node = bud.node
        node.candidates = self.method.candidates([bud])[0]
        node.best = highest(node.candidates, gain, node.noise)

    def _record_choice(self, bud: Bud) -> None:
        """The model's split takes the place of its column's best, if it is as good."""
        node, rows, split = bud.node, bud.rows, self._split(bud.node, bud.rows)
        self._search(bud)
        chosen = scored(rows, split, self.method.criterion)
        if chosen is None or self._would_have_lost(chosen, node, rows):
            raise error("imported.other_x", column=(node.best[0].split if chosen else split).name)
        own = next((c for c in node.candidates if c.split.columns == split.columns), chosen)
        if chosen.gain >= own.gain - node.noise:
            chosen.equal_cuts = own.equal_cuts
            found = [chosen, *(c for c in node.candidates if c is not own)]
            node.candidates = tuple(sorted(found, key=lambda c: c.split.columns[0].position))
            node.best = highest(found, gain, node.noise)
        node.chosen = chosen
        if not self.saw_all:
            node.note = "imported.on_sample"
        elif self.method.draws or chosen not in node.best:
            node.note = "imported.drawn" if self.method.draws else "imported.not_best"
        elif len(node.best) > 1:
            node.note = "imported.tie"

    def _would_have_lost(self, chosen: Candidate, node: Node, rows: Rows) -> bool:
        """Whether a full search of these rows cannot have ended in the model's split."""
        if self.method.draws or not self.saw_all:
            return False
        margin = 1e-9 * self.largest**2 * self.training.weight / node.weight
        better = [c.split for c in node.best if c.gain > chosen.gain + margin]
        # What it tries on missing values depends on its version, and on tied levels, on its sort.
        return any(isinstance(s, Rounded) and rows.known(s.columns).all() for s in better)

    def _split(self, node: Node, rows: Rows) -> Split:
        column = rows.data.columns[self.fitted.feature[node.id]]
        cells = in_32_bits(rows.values([column.position])[0])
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
        if self.model.splitter == "best" and self.saw_all and not split.is_halfway:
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

    def _limit(self, node: Node, rows: Rows) -> str | None:
        """The reasons to stop that need no search."""
        if node.is_pure:
            return Stop.PURE
        if node.depth == self.method.max_depth:
            return Stop.MAX_DEPTH
        if len(rows) < self.min_split:
            return "min_split"
        if not self.saw_all:
            return "unrecorded"
        return "nearly_pure" if self.fitted.impurity[node.id] <= _EPSILON else None

    def _reason_after_search(self, bud: Bud) -> str:
        """The model does not record why it stopped, so a reason is given only if it is certain."""
        model, node = self.model, bud.node
        self._search(bud)
        if not node.candidates:
            free = replace(bud.tree, method=replace(self.method, min_leaf=0))
            divisible = WholeRowSearch()([replace(bud, tree=free)])[0]
            return Stop.MIN_LEAF if divisible else Stop.NO_CANDIDATE
        decrease = node.best[0].gain * node.weight / self.training.weight
        is_plain = model.criterion != "friedman_mse"  # which measures the decrease in other units
        if is_plain and decrease + _EPSILON < model.min_impurity_decrease:
            return "small_gain"
        limited = (
            self._count(model.min_samples_leaf) > 1
            or self.method.min_leaf
            or model.min_impurity_decrease
        )
        possible = {
            Stop.PRUNED: model.ccp_alpha > 0,
            Stop.MAX_LEAVES: model.max_leaf_nodes is not None,
            "unrecorded": limited and (self.method.draws or not is_plain),
        }
        reasons = [reason for reason, holds in possible.items() if holds]
        return reasons[0] if len(reasons) == 1 else "unrecorded"


def _check(model: Any) -> None:
    if model.criterion not in CRITERION_OF:
        raise error("imported.criterion", criterion=model.criterion)
    if model.monotonic_cst is not None and np.any(model.monotonic_cst):
        raise error("imported.monotonic")
    if model.splitter == "random" and takes_levels(model).any():
        raise error("imported.random_levels")


def _refit(model: Any, rows: Rows) -> Tree:
    """The tree that the same settings grow on some of the rows, for cross-validation."""
    from sklearn.base import clone

    blank = clone(model)
    blank.class_weight = None  # the rows' weights now include it
    blank.random_state = model.random_state if isinstance(model.random_state, Integral) else 0
    if takes_levels(model).any():
        blank.categorical_features = model.is_categorical_  # it is refitted without names or types
    weights = np.bincount(rows.index, rows.weights, len(rows.data))
    blank.fit(rows.data.values.T, rows.data.y, sample_weight=weights)
    return Transcript(blank, rows).tree().checked()
