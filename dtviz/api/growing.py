"""`dt.grow`: settle the task, the method and its limits, once, before any folds or bootstraps."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from pkgutil import resolve_name
from typing import Any

import pandas as pd

from dtviz.api.arguments import method_name, not_negative, weighed, whole_number
from dtviz.api.criteria import CheckedScore, GivenCriterion, criterion_of
from dtviz.api.force import Choice, as_choices, check_forced, forcing
from dtviz.api.progress import Progress, collector_paused, watched
from dtviz.core.criteria import ENTROPY, SQUARED_ERROR, Criterion
from dtviz.core.grow import generate, seedling
from dtviz.core.methods import Method, at_least_average, everyone, gain, gain_ratio
from dtviz.core.pruning.pre_pruning import pre_pruned
from dtviz.core.rows import Rows
from dtviz.core.tree import Tree
from dtviz.data.table import UserTable, evident_task
from dtviz.text import error, one_of

METHODS = {  # each is imported when it is first asked for
    "id3": "dtviz.core.methods:ID3",
    "c4.5": "dtviz.core.methods:C45",
    "cart": "dtviz.core.methods:CART",
    "oblique": "dtviz.models.oblique.search:OBLIQUE",
    "j48": "dtviz.peers.weka.j48:J48",
}
TASKS = ("classification", "regression")


def grow(
    table: pd.DataFrame,
    target: Hashable | None = None,
    method: str | Method | None = None,
    *,
    criterion: GivenCriterion | None = None,
    task: str | None = None,
    weights: Any = None,
    max_depth: int | None = None,
    max_leaves: int | None = None,
    min_leaf: float | None = None,
    min_gain: float | None = None,
    shortlist: bool = True,
    validation: pd.DataFrame | None = None,
    force: Mapping[Any, Choice] | None = None,
    progress: Progress | bool | None = None,
) -> Tree:
    """Grow a tree that predicts `target` (by default the last column) from the other columns.

    method: "id3" (the default for classes), "c4.5", "cart" (the default for numbers), "oblique",
        which may also test a weighted sum of columns, or "j48", Weka's C4.5 before pruning.
    criterion: "entropy", "gini", "error", "squared-error", or a function of a node's class counts,
        which come in the order of `tree.classes`.
    weights: a column's name, or a number for each row.
    max_leaves: grow best first, up to this many. min_gain: split only where the gain is above it.
    shortlist: False ranks all of C4.5's candidates by gain ratio, as Li Hang does.
    validation: rows for pre-pruning.
    force: maps a path of branch labels to the column to split on there, or to
        `(column, threshold)`, `(column, [levels])` or `({column: weight, ...}, threshold)`.

    >>> print(grow(pd.DataFrame({"sky": ["sun", "rain", "sun"], "walk": ["yes", "no", "yes"]})))
    Predicts: walk
    sky = sun: yes (2)
    sky = rain: no (1)
    """
    rows, how = prepare(table, target, method, criterion, task, weights)
    how = limited(how if shortlist else _unlisted(how), max_depth, min_leaf, max_leaves, min_gain)
    choices = as_choices({} if force is None else force)
    tree = seedling(rows, forcing(how, choices) if choices else how)
    growth = watched(generate([tree]), [tree], progress)
    if validation is not None:  # then those rows have the last word, not the method's `finish`
        tree = pre_pruned(tree, growth, rows.data.answered(validation, rows.data.columns))
    else:
        with collector_paused():
            for _ in growth:
                pass
        tree = how.finish(tree) if how.finish else tree
    check_forced(tree.pre_pruning.full if tree.pre_pruning else tree, choices)
    return tree


def prepare(
    table: pd.DataFrame,
    target: Hashable | None = None,
    method: str | Method | None = None,
    criterion: GivenCriterion | None = None,
    task: str | None = None,
    weights: Any = None,
) -> tuple[Rows, Method]:
    """The training rows, and the method with its criterion; what was left out is filled in."""
    counted_by = weights if pd.api.types.is_scalar(weights) else None
    table, target, weights = weighed(table, target, weights)
    how = None if method is None else method_of(method)
    by = criterion_of(criterion) if criterion else None
    regression = _task(table[target], task, how, by) == "regression"
    data = replace(UserTable.of(table, target, regression, weights), counted_by=counted_by)

    how = how or method_of("cart" if regression else "id3")
    if regression and not how.is_binary:
        raise error("errors.class_only_method", method=how.name, target=target)
    usual = SQUARED_ERROR if regression else how.criterion
    by, in_bits = by or usual, how.score is gain_ratio and usual == ENTROPY
    if (by == SQUARED_ERROR) != regression or (in_bits and by != usual):
        raise error("errors.wrong_criterion", criterion=by.name, method=how.name, usual=usual.name)
    return Rows.of(data, data.weights), replace(how, criterion=by)


def method_of(given: str | Method) -> Method:
    if isinstance(given, Method):
        is_own = given.score not in (gain, gain_ratio)
        score = CheckedScore(given.score, given.name) if is_own else given.score
        return replace(given, criterion=criterion_of(given.criterion), score=score)
    method: Method = resolve_name(METHODS[method_name("method", given, METHODS)])
    return method


def limited(
    method: Method,
    max_depth: object = None,
    min_leaf: object = None,
    max_leaves: object = None,
    min_gain: object = None,
) -> Method:
    """The method, with those limits that were given."""
    if max_depth is not None:
        method = replace(method, max_depth=whole_number("max_depth", max_depth, least=0))
    if max_leaves is not None:
        method = replace(method, max_leaves=whole_number("max_leaves", max_leaves, least=1))
    if min_leaf is not None:
        method = replace(method, min_leaf=not_negative("min_leaf", min_leaf))
    if min_gain is not None:
        method = replace(method, min_gain=not_negative("min_gain", min_gain))
    return method


def _unlisted(method: Method) -> Method:
    if method.shortlist is not at_least_average:
        raise error("errors.no_shortlist", method=method.name)
    words = {"ranking.largest_ratio": "ranking.largest_ratio_of_all"}
    return replace(method, shortlist=everyone, words=words)


def _task(target: pd.Series, task: str | None, how: Method | None, by: Criterion | None) -> str:
    """What the user said; else what the target shows; else what the method allows."""
    if task:
        return one_of("task", task, TASKS)
    if by == SQUARED_ERROR:
        return "regression"
    if evident := evident_task(target):
        return evident
    if by or (how and not how.is_binary):
        return "classification"
    raise error("errors.which_task", target=target.name, n=target.nunique())
