"""A table's column as the algorithms see it: one float a row, NaN where the value is missing."""

import warnings
from collections.abc import Hashable
from dataclasses import dataclass
from datetime import tzinfo
from typing import Any, Literal

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from dtviz.measures import Floats
from dtviz.text import error
from dtviz.text.numbers import exact

Kind = Literal["level", "number", "date", "duration"]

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


def written(value: object) -> str:
    """A cell, level or class as a reader would write it.

    >>> written(2.0), written(pd.Timestamp("2024-03-01")), written(np.nan)
    ('2', '2024-03-01', '?')
    """
    if value is None or value is pd.NA or value != value:
        return "?"
    if isinstance(value, pd.Timestamp):
        return str(value).removesuffix(" 00:00:00")
    return exact(value) if isinstance(value, float) else str(value)


def legible(value: object) -> str:
    """The same as `written`, but a number that was never rounded is cut short, and shows it.

    >>> legible(0.3815), legible(2 / 3), legible(-123456789.123456)
    ('0.3815', '0.66666…', '-123456789.1…')
    """
    text = written(value)
    digits, e, exponent = text.partition("e")
    significant = digits.lstrip("-0.")
    if not (isinstance(value, float) and "." in digits and len(significant) > 11):
        return text
    end = max(len(digits) - len(significant) + 5 + ("." in significant), digits.index(".") + 2)
    return f"{digits[:end]}…{e}{exponent}"


def plain(value: object) -> Any:
    """A name, level or class as JSON can hold it: itself if possible, otherwise as written.

    >>> plain(np.int64(2)), plain(pd.Interval(0, 5))
    (2, '(0, 5]')
    """
    if isinstance(value, np.number | np.bool_):
        value = value.item()
    return value if isinstance(value, str | int | float | None) else written(value)


@dataclass(frozen=True, eq=False)
class Column:
    """A column's name and kind. A level is coded as its place in `levels`, a time in seconds."""

    name: Hashable
    position: int
    kind: Kind
    levels: tuple[Any, ...] = ()
    zone: tzinfo | None = None  # whose clock the dates are read on

    @classmethod
    def of(cls, series: pd.Series, position: int, kind: Kind | None = None) -> "Column":
        """Levels keep a Categorical's order, otherwise the order of first appearance."""
        kind = kind or kind_of(series)
        if kind != "level":
            return cls(series.name, position, kind, zone=getattr(series.dtype, "tz", None))
        if isinstance(series.dtype, pd.CategoricalDtype):
            return cls(series.name, position, kind, tuple(series.cat.categories.tolist()))
        levels = _factorize(series)[1]
        if series.dtype == object:  # 1 and "1", as spreadsheets mix them, are one level
            levels = list({written(level): level for level in levels}.values())
        return cls(series.name, position, kind, tuple(levels))

    @property
    def is_ordered(self) -> bool:
        return self.kind != "level"

    def encode(self, series: pd.Series) -> Floats:
        """This column's codes for the cells of any table; an unseen level is NaN."""
        if self.kind == "level":
            return self._level_codes(series)
        read = {"number": self._numbers, "date": self._dates, "duration": self._durations}
        numbers = read[self.kind](series)
        if (infinite := np.isinf(numbers)).any():
            raise error("errors.infinite", column=self.name, row=series.index[infinite][0])
        return numbers

    def decode(self, code: float) -> Any:
        """The level, number, date or duration that a code stands for."""
        if self.kind == "date":
            return pd.Timestamp(round(code * 1000), unit="ms")
        if self.kind == "duration":
            return pd.Timedelta(seconds=code)
        return self.levels[int(code)] if self.kind == "level" else float(code)

    def _level_codes(self, series: pd.Series) -> Floats:
        """A level matches itself or, failing that, the one level spelt like it ("true", True)."""
        cells, found = _factorize(series)
        codes = {level: code for code, level in enumerate(self.levels)}
        spelt: dict[str, float] = {}
        if not codes.keys() >= set(found):
            for level, code in codes.items():
                spelt[spelling(level)] = np.nan if spelling(level) in spelt else code
        matched = [codes[x] if x in codes else spelt.get(spelling(x), np.nan) for x in found]
        return np.array([*matched, np.nan])[cells]  # a missing cell is -1: the last entry

    def _numbers(self, series: pd.Series) -> Floats:
        if series.dtype.kind not in "fiub":
            series = self._checked(series, pd.to_numeric(series.astype(object), errors="coerce"))
        return series.to_numpy(dtype=float, na_value=np.nan)

    def _dates(self, series: pd.Series) -> Floats:
        cells = series if series.dtype.kind == "M" else series.astype(object)
        try:
            with warnings.catch_warnings(action="error", category=FutureWarning):
                dates = pd.to_datetime(cells, errors="coerce", format="ISO8601")
        except (ValueError, FutureWarning):  # pandas 2 only warns of mixed zones
            raise error("errors.mixed_zones", column=self.name) from None
        self._checked(series, dates)
        if self.zone and dates.dt.tz:
            dates = dates.dt.tz_convert(self.zone)
        return _seconds(dates.dt.tz_localize(None) - _EPOCH)

    def _durations(self, series: pd.Series) -> Floats:
        """A bare number is refused, because it has no unit."""
        cells = series.astype(object).mask(np.full(len(series), kind_of(series) == "number"))
        spans = pd.to_timedelta(cells, errors="coerce")
        return _seconds(self._checked(series, spans))

    def _checked(self, series: pd.Series, converted: pd.Series) -> pd.Series:
        strays = series[converted.isna().to_numpy() & series.notna().to_numpy()]
        if len(strays):
            where = {"column": self.name, "row": strays.index[0], "value": str(strays.iloc[0])}
            raise error(f"errors.not_a_{self.kind}", **where)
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
