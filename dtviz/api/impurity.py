"""`dt.entropy` and `dt.gini`: tell counts from labels, then measure them."""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from dtviz.api.arguments import row_weights, weighed
from dtviz.core import measures
from dtviz.core.measures import Floats
from dtviz.data.columns import column_of, encode, kind_of
from dtviz.data.table import evident_task, with_target
from dtviz.text import error

_LONG = 8
"""In a list this long, any single digit is small enough to be a label."""


def entropy(
    data: Any = None,
    target: Hashable | None = None,
    *,
    counts: Any = None,
    labels: Any = None,
    weights: Any = None,
    base: float = 2,
) -> float:
    """Ent(D) of counts, probabilities, a column of labels, or a table's target.

    >>> round(entropy([9, 5]), 3), entropy(["yes", "no"])
    (0.94, 1.0)
    """
    if not (isinstance(base, Real) and 1 < base < np.inf):
        raise error("errors.base", value=base)
    return float(
        measures.entropy(class_counts(data, target, counts, labels, weights)) / np.log2(float(base))
    )


def gini(
    data: Any = None,
    target: Hashable | None = None,
    *,
    counts: Any = None,
    labels: Any = None,
    weights: Any = None,
) -> float:
    """Gini(D) of counts, probabilities, a column of labels, or a table's target.

    >>> gini([1, 1])
    0.5
    """
    return float(measures.gini(class_counts(data, target, counts, labels, weights)))


def class_counts(
    data: Any = None,
    target: Hashable | None = None,
    counts: Any = None,
    labels: Any = None,
    weights: Any = None,
) -> Floats:
    """The count of each class, from whichever form was given."""
    if sum(given is not None for given in (data, counts, labels)) != 1:
        raise error("errors.counts_or_labels")
    if isinstance(data, pd.DataFrame):
        table, target, weights = weighed(data, target, weights)
        require_classes(with_target(table, target)[target])
        return _tally(table[target], weights)
    if target is not None:
        raise error("errors.target_without_table", value=target)
    if weights is not None and counts is not None:
        raise error("errors.weights_for_counts")
    if labels is not None or weights is not None:
        return _tally(_series(data if labels is None else labels), weights)
    series = _series(data if counts is None else counts)
    if counts is None and not isinstance(data, Mapping):
        if kind_of(series) != "number":
            return _tally(series)
        if _could_be_labels(data, series):
            raise error("errors.labels_or_counts")
    return checked_counts(series)


def require_classes(target: pd.Series) -> pd.Series:
    """Entropy and Gini say nothing useful about measurements, where every value is a class."""
    if evident_task(target) == "regression":
        raise error("errors.needs_classes", target=target.name)
    return target


def _series(data: Any) -> pd.Series:
    if not pd.api.types.is_list_like(data) or getattr(data, "ndim", 1) != 1:
        raise error("errors.counts_or_labels")
    series = pd.Series(data if isinstance(data, pd.Series | pd.Categorical | Mapping) else [*data])
    if series.dtype != object:
        return series
    if not all(isinstance(cell, Hashable) for cell in series):
        raise error("errors.counts_or_labels")
    return series.map(lambda cell: float(cell) if isinstance(cell, Fraction) else cell)


def _tally(labels: pd.Series, weights: Any = None) -> Floats:
    codes = encode(column_of(labels, -1, "level"), labels)
    known = ~np.isnan(codes)
    amounts = None if weights is None else row_weights(weights, labels.index)[known]
    return checked_counts(pd.Series(np.bincount(codes[known].astype(int), amounts)))


def _could_be_labels(data: Any, numbers: pd.Series) -> bool:
    """A table's numeric column, or a run of small repeated whole numbers such as 0, 1, 1, 1."""
    if isinstance(data, pd.Series):
        named_classes = data.name is None and data.index.dtype.kind not in "iu"
        return not (data.name in ("count", "proportion") or named_classes)
    values = numbers.dropna().to_numpy(dtype=float)
    if not np.isfinite(values).all() or (values % 1).any():
        return False
    if numbers.dtype.kind == "f" and values.sum() == 1 and len(values) < _LONG:
        return False  # probabilities, as in 1.0, 0.0, 0.0, 0.0
    distinct = len(set(values))
    small = values.max(initial=0) <= max(distinct, 9 if len(values) >= _LONG else 0)
    return bool(small and 2 <= distinct <= len(values) / 2)


def checked_counts(series: pd.Series) -> Floats:
    counts = pd.to_numeric(series, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
    if (bad := ~(np.isfinite(counts) & (counts >= 0))).any():
        raise error("errors.bad_count", value=series[bad].tolist()[0])
    if not counts.any():
        raise error("errors.no_counts")
    return counts
