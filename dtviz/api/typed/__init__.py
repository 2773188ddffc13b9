"""`dt.tree`: a tree that was typed in, or that the reader's own code returned."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from dtviz.api.force import dictate
from dtviz.api.typed.parse import Twig, parse
from dtviz.api.typed.splits import split_of
from dtviz.api.typed.tables import dataset
from dtviz.core.batch import leaf
from dtviz.core.criteria import SQUARED_ERROR
from dtviz.core.measures import Floats, shares
from dtviz.core.methods import CART, ID3, Method
from dtviz.core.node import Node, majority
from dtviz.core.rows import Rows
from dtviz.core.splits import Split, Subsets
from dtviz.core.table import Column
from dtviz.core.tree import Bud, Tree
from dtviz.data.columns import encode
from dtviz.text import unknown

GIVEN = "given"  # the reason why each of its leaves is one


def tree(spec: Any, table: pd.DataFrame | None = None, target: Hashable | None = None) -> Tree:
    """A tree from printed text, from `to_dict()`, or from `{column: {value: subtree or label}}`.

    Its leaves keep the labels given. The rows of `table` are sent down it, and fill in its counts.

    >>> tree({"sky": {"sun": "walk", "rain": "stay"}}).predict({"sky": "rain"}).item()
    'stay'
    """
    root, named = parse(spec)
    data = dataset(root, table, named if target is None else target)
    splits = {twig: split_of(twig, data) for twig in root.walk() if twig.twigs}
    method = CART if any(isinstance(split, Subsets) for split in splits.values()) else ID3
    method = replace(CART, criterion=SQUARED_ERROR) if data.is_regression else method
    method = replace(
        method, name="given", words={"tree.caption": "typed.caption", "title": "typed.method"}
    )
    regrow = partial(_built, root, splits, method)
    return replace(regrow(Rows.of(data)), method=replace(method, regrow=regrow))


def _built(root: Twig, splits: dict[Twig, Split], method: Method, training: Rows) -> Tree:
    tree = Tree({0: leaf(training, method.criterion)}, training, method)
    queue = [(root, Bud(tree, tree.root, training))]
    for twig, bud in queue:
        node = bud.node
        if not twig.twigs:
            node.value = _value(twig, node, tree.data.target)
            node.stop, node.note = GIVEN, "typed.stop_given"
            continue
        dictate(bud, split := splits[twig])
        node.shares, node.forced = _shares(np.array(bud.rows.branch_shares(split))), True
        node.children = tuple(range(len(tree.nodes), len(tree.nodes) + len(twig.twigs)))
        for branch, rows in enumerate(bud.rows.divide(split, node.shares)):
            child = leaf(rows, method.criterion).under(node, branch, node.children[branch])
            tree.nodes[child.id] = child
            queue.append((twig.twigs[branch], Bud(tree, child, rows)))
    if not len(training):
        for twig, bud in reversed(queue):
            _from_below(bud.node, tree.children(bud.node), twig.weight)
    return tree


def _value(twig: Twig, node: Node, target: Column) -> Floats:
    """The label given. If the rows agree with it, their shares are kept, for `predict_proba`."""
    if target.is_ordered:
        if pd.isna(number := pd.to_numeric(twig.label, errors="coerce")):
            raise twig.fault("typed.not_a_number", value=twig.label, target=target.name)
        return np.array([float(number)])
    code = encode(target, pd.Series([twig.label])).item()
    if np.isnan(code):
        raise twig.blame(unknown("class", twig.label, target.levels))
    agree = node.weight and majority(node.value) == code
    return node.value if agree else np.eye(len(target.levels))[int(code)]


def _from_below(node: Node, children: list[Node], weight: float) -> None:
    """With no rows, a node is the mean of its children, by the weights given or else alike."""
    node.weight = sum(child.weight for child in children) if children else weight
    if children:
        node.shares = _shares(np.array([child.weight for child in children]))
        node.value = np.array(node.shares) @ np.array([child.value for child in children])


def _shares(weights: Floats) -> list[float]:
    return list(shares(weights if weights.any() else np.ones(len(weights))).tolist())
