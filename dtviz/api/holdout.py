"""Hold rows out at random, keeping each class's share."""

from collections.abc import Hashable
from numbers import Real

import numpy as np
import pandas as pd

from dtviz.api.arguments import whole_number
from dtviz.core.measures import Ints
from dtviz.core.pruning.cost_complexity import deal
from dtviz.data.columns import column_of, encode
from dtviz.data.table import evident_task, target_of
from dtviz.text import error


def holdout(
    table: pd.DataFrame, share: float = 0.3, seed: int = 0, target: Hashable | None = None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Divide a table into training and validation rows; `share` of each class is held out.

    >>> train, validation = holdout(pd.DataFrame({"class": list("aaaaaabbbb")}), share=0.5)
    >>> "".join(validation["class"])
    'aaabb'
    """
    places = _places(table, target, seed)
    if not (isinstance(share, Real) and 0 < share < 1):
        raise error("errors.share", value=share)
    size = min(max(round(share * len(table)), 1), len(table) - 1)
    held = np.isin(places, (2 * np.arange(size) + 1) * len(table) // (2 * size))
    return table[~held].copy(), table[held].copy()


def folds(
    table: pd.DataFrame, n: int = 5, seed: int = 0, target: Hashable | None = None
) -> list[tuple[pd.DataFrame, pd.DataFrame]]:
    """For cross-validation: `n` pairs of training and test rows, which test each row once.

    >>> ["".join(test["class"]) for _, test in folds(pd.DataFrame({"class": list("aaaabb")}), 2)]
    ['aab', 'aab']
    """
    fold_of = _places(table, target, seed) % min(whole_number("n", n, least=2), len(table))
    return [(table[fold_of != k].copy(), table[fold_of == k].copy()) for k in np.unique(fold_of)]


def _places(table: pd.DataFrame, target: Hashable | None, seed: int) -> Ints:
    target = target_of(table, target)
    if len(table) < 2:
        raise error("errors.one_row_holdout")
    answers = table[target]
    y = encode(column_of(answers, -1), answers)
    return deal(y, evident_task(answers) != "regression", whole_number("seed", seed, least=0))
