"""`dt.forest`."""

import math
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import pandas as pd

from dtviz.api.arguments import whole_number
from dtviz.api.criteria import GivenCriterion
from dtviz.api.growing import limited, prepare
from dtviz.api.progress import Progress, collector_paused, watched
from dtviz.core.rows import Rows
from dtviz.core.table import Dataset
from dtviz.models.forest import Forest
from dtviz.models.forest.chance import drawing_columns, grow_together, seedlings
from dtviz.text import error

MOST_TREES = 5_000


def forest(
    table: pd.DataFrame,
    target: Hashable | None = None,
    trees: int = 100,
    seed: int = 0,
    *,
    columns: int | None = None,
    criterion: GivenCriterion | None = None,
    task: str | None = None,
    weights: Any = None,
    max_depth: int | None = None,
    min_leaf: float | None = None,
    progress: Progress | bool | None = None,
) -> Forest:
    """Grow CART trees on bootstrap samples of the rows, and let them vote.

    Each node looks at `columns` of the d columns, drawn afresh: by default √d for classes and
    d/3 for numbers. The other options are those of `grow`.

    >>> import dtviz as dt
    >>> dt.forest(dt.load("iris"), trees=10)
    <Forest: 10 trees, 2 of 4 columns a split>
    """
    trees, seed = whole_number("trees", trees, least=1), whole_number("seed", seed, least=0)
    if trees > MOST_TREES:
        raise error("forest.too_many_trees", n=trees, most=MOST_TREES)
    rows, method = prepare(table, target, "cart", criterion, task, weights)
    if weights is not None and (places := rows.data.repeated()) is not None:
        rows = Rows.of(replace(rows.data.take(places), weights=None))  # each copy is drawn alone
    k = _columns_per_split(rows.data, columns)
    members = seedlings(rows, drawing_columns(limited(method, max_depth, min_leaf), k), trees, seed)
    with collector_paused():
        for _ in watched(grow_together(members), members, progress):
            pass
    return Forest(tuple(members), k, seed, rows.weights)


def _columns_per_split(data: Dataset, columns: int | None) -> int:
    d = len(data.columns)
    if not d:
        raise error("forest.no_columns", target=data.target.name)
    if columns is None:
        return math.ceil(d / 3) if data.is_regression else math.isqrt(d)
    if whole_number("columns", columns, least=1) > d:
        raise error("forest.too_many_columns", columns=columns, most=d)
    return int(columns)
