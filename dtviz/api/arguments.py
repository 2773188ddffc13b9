"""Checks of the arguments that several calls take."""

import math
from collections.abc import Hashable, Iterable
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from dtviz.core.measures import Floats
from dtviz.data.columns import kind_of
from dtviz.data.table import checked, target_of
from dtviz.text import error, one_of


def whole_number(name: str, value: object, least: int) -> int:
    """The value of an argument that counts something."""
    if not isinstance(value, Integral) or int(value) < least:
        raise error("errors.whole_number", name=name, value=value, least=least)
    return int(value)


def not_negative(name: str, value: object) -> float:
    if not (isinstance(value, Real) and 0 <= float(value) < math.inf):
        raise error("errors.not_negative", name=name, value=value)
    return float(value)


def method_name(kind: str, name: str, known: Iterable[str]) -> str:
    """The method that was named, in a place where validation rows are easily put instead."""
    if isinstance(name, pd.DataFrame):
        raise error("errors.table_for_method")
    return one_of(kind, name, known)


def weighed(
    table: pd.DataFrame, target: Hashable | None, weights: Any
) -> tuple[pd.DataFrame, Hashable, Floats | None]:
    """The table, its target and its rows' weights. A column of weights is taken out of the table.

    So are the rows that weigh nothing, which then decide neither the task nor the levels.
    """
    if weights is None:
        return table, target_of(table, target), None
    if not pd.api.types.is_list_like(weights):
        if target_of(table, weights) == target:
            raise error("errors.target_as_weights", target=target)
        table, weights = table.drop(columns=[weights]), table[weights]
    amounts = row_weights(weights, checked(table).index)
    return table[amounts > 0], target_of(table, target), amounts[amounts > 0]


def row_weights(weights: Any, ids: pd.Index) -> Floats:
    """A number for each row. A Series that has the rows' ids is matched to them by id."""
    if not pd.api.types.is_list_like(weights) or getattr(weights, "ndim", 1) != 1:
        raise error("errors.weights_shape", rows=len(ids))
    given = pd.Series(weights).infer_objects()
    if len(given) != len(ids):
        raise error("errors.weights_length", n=len(given), rows=len(ids))
    if isinstance(weights, pd.Series | dict) and ids.is_unique and ids.isin(given.index).all():
        given = given.reindex(ids)
    numbers = given if kind_of(given) == "number" else pd.to_numeric(given.astype(object), "coerce")
    amounts = numbers.to_numpy(dtype=float, na_value=np.nan, copy=True)
    if (bad := ~((amounts >= 0) & (amounts <= 1e100))).any():
        raise error("errors.bad_weight", row=ids[bad][0], value=given[bad].tolist()[0])
    if not amounts.any():
        raise error("errors.no_weight")
    return amounts
