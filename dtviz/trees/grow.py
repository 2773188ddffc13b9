"""The one grower, which every method shares."""

from collections import deque
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from dtviz.measures import NOISE
from dtviz.text import error, unknown
from dtviz.trees.force import Choice, Path, choices_below, forced_candidate, linear_test
from dtviz.trees.meter import Meter, Progress
from dtviz.trees.methods import Method
from dtviz.trees.node import Node, Stop
from dtviz.trees.pre_pruning import PrePruner
from dtviz.trees.recipe import Recipe, prepare
from dtviz.trees.rows import Rows
from dtviz.trees.tree import Tree


def grow(
    table: pd.DataFrame,
    target: Hashable | None = None,
    method: str | None = None,
    *,
    criterion: str | None = None,
    task: str | None = None,
    max_depth: int | None = None,
    min_leaf: float | None = None,
    validation: pd.DataFrame | None = None,
    force: Mapping[Any, Choice] | None = None,
    progress: Progress | None = None,
) -> Tree:
    """Grow a tree that predicts `target` (by default the last column) from the other columns.

    `method` is "id3" (the default for classes), "c4.5", "cart" (the default for numbers),
    "oblique", which is CART that may also test a weighted sum of the numeric columns, or "j48",
    which is Weka's C4.5 before pruning.
    `validation` rows turn on pre-pruning. `force` maps a path of branch labels to the column
    to split on there, or to `(column, threshold)`, `(column, [levels])` or
    `({column: weight, ...}, threshold)`.

    >>> import pandas as pd
    >>> print(grow(pd.DataFrame({"sky": ["sun", "rain", "sun"], "walk": ["yes", "no", "yes"]})))
    Predicts: walk
    sky = sun: yes (2)
    sky = rain: no (1)
    """
    data, recipe = prepare(table, target, method, criterion, task, max_depth, min_leaf, force)
    pruner = None if validation is None else PrePruner(data.answered(validation, data.columns))
    tree = grow_from(Rows.of(data), recipe, pruner.allows if pruner else None, progress)
    _check_forced(tree)
    return pruner.finish(tree) if pruner else tree


def grow_from(
    everything: Rows,
    recipe: Recipe,
    allows: Callable[[Node, list[Node]], bool] | None = None,
    progress: Progress | None = None,
) -> Tree:
    """The book's TreeGenerate, level by level: a queue stands in for its recursion."""
    method = recipe.method.on(everything)
    root = Node.of(0, everything, recipe.criterion, parent=None, branch=0)
    nodes, queue = {0: root}, deque([(root, everything, recipe.force)])
    meter = Meter(root, recipe.max_depth, progress)
    while queue:
        node, rows, force = queue.popleft()
        reason = _reason_to_stop(node, rows, recipe)
        node.stop = reason or _choose(node, rows, recipe, method, force)
        if not node.stop:
            node.shares = rows.branch_shares(node.split)
            parts = rows.divide(node.split, node.shares)
            children = [
                Node.of(len(nodes) + branch, part, recipe.criterion, node, branch)
                for branch, part in enumerate(parts)
            ]
            node.children = tuple(child.id for child in children)
            nodes.update(zip(node.children, children, strict=True))
            if allows is None or allows(node, children):
                queue += zip(children, parts, choices_below(force, node.split), strict=True)
                meter.expect(children)
        meter.finish(node)
    if method.finish and allows is None:  # in pre-pruning, the validation rows have the last word
        nodes = method.finish(nodes)
    return Tree(nodes, everything, recipe)


def _reason_to_stop(node: Node, rows: Rows, recipe: Recipe) -> Stop | None:
    """The reasons that need no search. Zero gain is not one: XOR could never be learned."""
    if not len(rows):
        return Stop.EMPTY
    if rows.is_pure:
        return Stop.PURE
    if node.weight <= 1 + NOISE:  # only crumbs of rows that missing values divided
        return Stop.LIGHT
    if node.depth == recipe.max_depth:
        return Stop.MAX_DEPTH
    return None


def _choose(
    node: Node, rows: Rows, recipe: Recipe, method: Method, force: Mapping[Path, Choice]
) -> Stop | None:
    """Record the candidates and the choice in the node; return a reason if there is no choice."""
    scan = recipe.scan(rows)
    node.candidates, node.best = method.search(scan)
    if () in force and (forced := forced_candidate(scan, node.candidates, force[()])):
        node.chosen, node.forced = forced, True
        return None
    if not node.candidates:
        is_held_back = recipe.min_leaf and method.search(replace(scan, min_leaf=0))[0]
        return Stop.MIN_LEAF if is_held_back else Stop.NO_CANDIDATE
    if all(not c.gain and rows.known_agree(c.split) for c in node.candidates):
        return Stop.KNOWN_PURE
    if recipe.by_hand:
        return Stop.UNSPLIT
    if not node.best:
        return Stop.NO_WINNER
    node.chosen = node.best[0]
    return None


def _check_forced(tree: Tree) -> None:
    """A forced split that did not happen is a mistake, unless a limit ended its path first."""
    for path, choice in tree.recipe.force.items():
        name = choice[0] if isinstance(choice, tuple | list) else choice
        if isinstance(name, Mapping):
            name = linear_test(tree.data, name, choice[1]).condition(0)
        else:
            tree.data.column(name)
        node, reached = tree.follow(path)
        if node.is_leaf and node.stop in (None, Stop.MAX_DEPTH, Stop.MIN_LEAF):
            continue
        if not reached and not node.is_leaf:
            raise unknown("branch", path[node.depth], node.split.labels)
        if node.is_leaf or not node.forced:
            raise error("errors.cannot_force", column=name, path=path)
