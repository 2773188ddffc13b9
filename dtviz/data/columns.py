"""A table's column as the algorithms need it: one float a row, NaN where the value is missing."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from dtviz.core.measures import Floats
from dtviz.core.table import Column, Kind
from dtviz.text import error
from dtviz.text.cells import written

_KINDS: dict[Kind, set[str]] = {
    "number": {"integer", "floating", "mixed-integer-float", "decimal"},
    "date": {"datetime64", "datetime", "date"},
    "duration": {"timedelta64", "timedelta"},
}
_EPOCH = pd.Timestamp(0, unit="s")


def kind_of(series: pd.Series) -> Kind:
    """Numbers, dates and durations split by threshold; anything else is a set of levels."""
    held = infer_dtype(series, skipna=True)
    return next((kind for kind, names in _KINDS.items() if held in names), "level")


def column_of(series: pd.Series, position: int, kind: Kind | None = None) -> Column:
    """Levels keep a Categorical's order, otherwise the order of first appearance."""
    kind = kind or kind_of(series)
    if kind != "level":
        return Column(series.name, position, kind, zone=getattr(series.dtype, "tz", None))
    if isinstance(series.dtype, pd.CategoricalDtype):
        return Column(series.name, position, kind, tuple(series.cat.categories.tolist()))
    levels = _factorize(series)[1]
    if series.dtype == object:  # 1 and "1", as spreadsheets mix them, are one level
        levels = list({written(level): level for level in levels}.values())
    return Column(series.name, position, kind, tuple(levels))


def encode(column: Column, series: pd.Series) -> Floats:
    """A column's codes for the cells of any table; an unseen level is NaN."""
    read = {"level": _level_codes, "number": _numbers, "date": _dates, "duration": _durations}
    numbers = read[column.kind](column, series)
    if (infinite := np.isinf(numbers)).any():
        raise error("errors.infinite", column=column.name, row=series.index[infinite][0])
    return numbers


def _level_codes(column: Column, series: pd.Series) -> Floats:
    """A level matches itself or, failing that, the one level spelt like it ("true", True)."""
    cells, found = _factorize(series)
    codes = {level: code for code, level in enumerate(column.levels)}
    spelt: dict[str, float] = {}
    if not codes.keys() >= set(found):
        for level, code in codes.items():
            spelt[spelling(level)] = np.nan if spelling(level) in spelt else code
    matched = [codes[x] if x in codes else spelt.get(spelling(x), np.nan) for x in found]
    return np.array([*matched, np.nan])[cells]  # a missing cell is -1: the last entry


def _numbers(column: Column, series: pd.Series) -> Floats:
    if series.dtype.kind not in "fiub":
        series = _checked(column, series, pd.to_numeric(series.astype(object), errors="coerce"))
    return series.to_numpy(dtype=float, na_value=np.nan)


def _dates(column: Column, series: pd.Series) -> Floats:
    cells = series if series.dtype.kind == "M" else series.astype(object)
    try:
        with warnings.catch_warnings(action="error", category=FutureWarning):
            dates = pd.to_datetime(cells, errors="coerce", format="ISO8601")
    except (ValueError, FutureWarning):  # pandas 2 only warns of mixed zones
        raise error("errors.mixed_zones", column=column.name) from None
    _checked(column, series, dates)
    if column.zone and dates.dt.tz:
        dates = dates.dt.tz_convert(column.zone)
    return _seconds(dates.dt.tz_localize(None) - _EPOCH)


def _durations(column: Column, series: pd.Series) -> Floats:
    """A bare number is refused, because it has no unit."""
    cells = series.astype(object).mask(np.full(len(series), kind_of(series) == "number"))
    spans = pd.to_timedelta(cells, errors="coerce")
    return _seconds(_checked(column, series, spans))


def _checked(column: Column, series: pd.Series, converted: pd.Series) -> pd.Series:
    strays = series[converted.isna().to_numpy() & series.notna().to_numpy()]
    if len(strays):
        where = {"column": column.name, "row": strays.index[0], "value": str(strays.iloc[0])}
        raise error(f"errors.not_a_{column.kind}", **where)
    return converted


def _seconds(spans: pd.Series) -> Floats:
    return np.asarray(spans.dt.total_seconds(), dtype=np.float64)


def _factorize(series: pd.Series) -> tuple[np.ndarray, list[Any]]:
    try:
        cells, found = pd.factorize(series)
    except TypeError:
        raise error("errors.nested_cells", column=series.name) from None
    return cells, found.tolist()


def spelling(level: object) -> str:
    """A level without its letter case and outer spaces."""
    return written(level).strip().casefold()
