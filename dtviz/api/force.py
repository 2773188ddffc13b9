"""Splits that the user dictates, as in `force={(): "navel"}`."""

import math
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from dtviz.core.methods import Method
from dtviz.core.node import Candidate, Stop
from dtviz.core.rows import Rows
from dtviz.core.search import scored
from dtviz.core.splits import Multiway, Split, Subsets, Threshold
from dtviz.core.table import Column, Dataset
from dtviz.core.tree import Bud, Tree, as_path
from dtviz.data.columns import encode
from dtviz.text import error, unknown
from dtviz.text.cells import written

Path = tuple[str, ...]
"""The labels of the branches from the root to a node, as written."""

Choice = Any
"""A column's name, `(column, threshold)`, `(column, [the levels of the first branch])`,
a linear test, `({column: weight, …}, threshold)`, or a ready `Split`."""


def as_choices(force: object) -> dict[Path, Choice]:
    """The `force` argument, with its shape checked."""
    if not isinstance(force, Mapping) or any(
        isinstance(choice, tuple | list) and len(choice) != 2 for choice in force.values()
    ):
        raise error("errors.force_shape")
    if any(isinstance(choice, Mapping) for choice in force.values()):
        raise error("oblique.test_shape")
    return {as_path(path): choice for path, choice in force.items()}


def forcing(method: Method, choices: Mapping[Path, Choice]) -> Method:
    """A method that makes the given splits where they can be made, and its own elsewhere."""
    return replace(method, choose=Forced(method.choose, choices))


@dataclass(frozen=True)
class Forced:
    """The method still ranks the candidates, so that the record shows what it would have done."""

    otherwise: Callable[[Bud], str | None]
    choices: Mapping[Path, Choice]

    def __call__(self, bud: Bud) -> str | None:
        reason, node = self.otherwise(bud), bud.node
        choice = self.choices.get(as_path(bud.tree.path(node)))
        if choice is None or not (forced := forced_candidate(bud, choice)):
            return reason
        node.chosen, node.forced, node.note = forced, True, ""
        return None


def check_forced(tree: Tree, choices: Mapping[Path, Choice]) -> None:
    """A forced split that did not happen is a mistake, unless a limit ended its path first."""
    limits = (None, Stop.MAX_DEPTH, Stop.MAX_LEAVES, Stop.MIN_LEAF, Stop.MIN_GAIN)
    for path, choice in choices.items():
        name = choice[0] if isinstance(choice, tuple | list) else choice
        if isinstance(name, Mapping):
            name = linear_test(tree.data, name, choice[1]).condition(0)
        else:
            tree.data.column(name)
        node, reached = tree.follow(path)
        if node.is_leaf and node.stop in limits:
            continue
        if not reached and not node.is_leaf:
            raise unknown("branch", path[node.depth], node.split.labels)
        if node.is_leaf or not node.forced:
            raise error("errors.cannot_force", column=name, path=path)


def forced_candidate(bud: Bud, choice: Choice) -> Candidate | None:
    """The candidate that a choice names; None if it does not divide these rows."""
    rows, data = bud.rows, bud.rows.data
    if isinstance(choice, Split):
        same = (c for c in bud.node.candidates if _conditions(c.split) == _conditions(choice))
        return next(same, None) or scored(rows, choice, bud.tree.method.criterion)
    if not isinstance(choice, tuple | list):
        column = data.column(choice)
        return next((c for c in bud.node.candidates if c.split.columns == (column,)), None)
    name, cut = choice
    is_linear = isinstance(name, Mapping)
    split = linear_test(data, name, cut) if is_linear else split_at(rows, data.column(name), cut)
    return scored(rows, split, bud.tree.method.criterion)


def dictate(bud: Bud, split: Split) -> None:
    """Give a node a split that was settled elsewhere, beside the method's own candidates."""
    node, method = bud.node, bud.tree.method
    if not node.is_pure:
        node.candidates = method.candidates([bud])[0]
        method.choose(bud)
    own = forced_candidate(bud, split) if node.weight else None
    for rival in node.candidates if own and isinstance(split, Multiway) else ():
        is_alike = isinstance(rival.split, Multiway) and rival.split.columns == split.columns
        if is_alike and own and math.isclose(rival.split_info, own.split_info):
            own = rival  # the split only leaves out its empty branches
    node.chosen = replace(own, split=split) if own else Candidate(split, 0, node.impurity, 0, 1)
    node.candidates, node.best = (
        [node.chosen if c is own else c for c in some] for some in (node.candidates, node.best)
    )
    node.forced, node.note = False, ""


def _conditions(split: Split) -> set[str]:
    return {split.condition(branch) for branch in range(len(split.labels))}


def split_at(rows: Rows, column: Column, cut: Any) -> Split:
    """A binary split at a given threshold, or of given levels against the others present."""
    cells = list(cut) if pd.api.types.is_list_like(cut) else [cut]
    if column.is_ordered and (len(cells) != 1 or pd.isna(cells[0])):
        raise error("errors.one_threshold", column=column.name)
    codes = encode(column, pd.Series(cells))
    if column.is_ordered:
        return Threshold(column, float(codes[0]))
    for cell, code in zip(cells, codes, strict=True):
        if np.isnan(code):
            raise unknown("level", cell, column.levels)
    values = rows.values([column.position])
    others = np.setdiff1d(values[~np.isnan(values)], codes)
    return Subsets(column, (np.unique(codes).astype(np.intp), others.astype(np.intp)))


def linear_test(data: Dataset, weights: Mapping[Hashable, Any], threshold: Any) -> Split:
    """A given linear test, without its zero terms and with no more digits than are shown."""
    from dtviz.models.oblique.linear import Linear  # which no other tree needs

    numbers = [*weights.values(), threshold]
    if not all(isinstance(x, Real) and math.isfinite(x) for x in numbers) or not any(numbers[:-1]):
        raise error("oblique.test_shape")
    terms = {data.column(name): float(written(float(w))) for name, w in weights.items()}
    for column in terms:
        if column.kind != "number":
            raise error("oblique.not_numeric", column=column.name)
    return Linear({c: w for c, w in terms.items() if w}, float(written(float(threshold))))
