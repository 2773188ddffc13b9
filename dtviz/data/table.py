"""A user's table, checked once and turned into arrays."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from dtviz.core.measures import Floats
from dtviz.core.table import MOST_ROWS, Column, Dataset, Table
from dtviz.data.columns import column_of, encode, kind_of
from dtviz.data.new_levels import check_levels
from dtviz.text import error, unknown

MOST_COLUMNS = 1_000
MOST_CLASSES = 200
MOST_NUMBERED_CLASSES = 20
LARGEST_TARGET = 1e100  # and its inverse is the smallest: squares and their sums must fit a float


class UserTable(Dataset):
    """A dataset that reads other tables by the names of their columns, and says what is amiss."""

    @classmethod
    def of(
        cls, table: pd.DataFrame, target: Hashable, regression: bool, weights: Floats | None = None
    ) -> "UserTable":
        """Learn the columns of a training table."""
        weights = None if weights is None else weights[table[target].notna()]
        frame = with_target(table, target)
        if regression and kind_of(frame[target]) != "number":
            raise error("errors.target_not_numeric", target=target)
        answer = column_of(frame[target], -1, "number" if regression else "level")
        if len(answer.levels) > MOST_CLASSES:
            n = len(answer.levels)
            raise error("errors.too_many_classes", target=target, n=n, most=MOST_CLASSES)
        names = [name for name in frame.columns if name != target]
        columns = tuple(column_of(frame[name], place) for place, name in enumerate(names))
        values, y = _encode(frame, columns, len(columns)), _targets(frame, answer)
        return cls(frame, columns, answer, values, y, weights, len(table) - len(frame))

    def column(self, name: Hashable) -> Column:
        name = column_name(name)
        for column in self.columns:
            if column.name == name:
                return column
        if name == self.target.name:
            raise error("errors.target_as_column", target=name)
        raise unknown("column", name, (column.name for column in self.columns))

    def questions(self, table: Table, needed: Iterable[Column]) -> Dataset:
        frame = checked(as_frame(table), may_be_empty=True)
        values = _encode(frame, needed := set(needed), len(self.columns))
        check_levels(frame, values, [c for c in self.columns if c in needed], len(self))
        return UserTable(frame, self.columns, self.target, values, np.full(len(frame), np.nan))

    def answered(self, table: pd.DataFrame, needed: Iterable[Column]) -> Dataset:
        _require(checked(table), [self.target])
        frame = with_target(table, self.target.name)
        left_out, frame = len(table) - len(frame), _uncounted(frame, self.counted_by)
        y = _targets(frame, self.target)
        if np.isnan(y).all():
            found, known = frame[self.target.name].tolist()[0], self.target.levels[0]
            raise error("errors.other_classes", target=self.target.name, found=found, known=known)
        return replace(self.questions(frame, needed), y=y, left_out=left_out)


def checked(table: object, may_be_empty: bool = False) -> pd.DataFrame:
    """The table itself, if it is one that dtviz can work with."""
    if not isinstance(table, pd.DataFrame):
        raise error("errors.not_a_table", type=type(table).__name__)
    if table.empty and not may_be_empty:
        raise error("errors.empty_table")
    if table.columns.has_duplicates:
        raise error("errors.duplicate_column", column=table.columns[table.columns.duplicated()][0])
    check_size(*table.shape)
    return table


def check_size(n_rows: int, n_columns: int) -> None:
    if n_rows > MOST_ROWS:
        raise error("errors.too_many_rows", n=n_rows, most=MOST_ROWS)
    if n_columns > MOST_COLUMNS:
        raise error("errors.too_many_columns", n=n_columns, most=MOST_COLUMNS)


def target_of(table: pd.DataFrame, target: Hashable | None) -> Hashable:
    """The name of the target: the last column, unless another is named."""
    names = checked(table).columns
    if target is None:
        return names[-1]
    if not isinstance(target, Hashable):
        raise error("errors.target_not_a_name", type=type(target).__name__)
    if target not in names.tolist():
        raise unknown("column", target, names)
    return target


def column_name(name: object) -> Hashable:
    """Refuse a whole column, or a list of names, where one name belongs."""
    if not isinstance(name, Hashable):
        raise error("errors.column_not_a_name", type=type(name).__name__)
    return name


def with_target(table: pd.DataFrame, target: Hashable) -> pd.DataFrame:
    """A copy of the rows whose target is known."""
    known = table[target].notna().to_numpy()
    if not known.any():
        raise error("errors.no_target_values", target=target)
    return table.copy() if known.all() else table[known]


def evident_task(target: pd.Series) -> str | None:
    """Whether a target holds classes or numbers; None for a few whole numbers, as in 1 to 5."""
    if kind_of(target) != "number":
        return "classification"
    values = pd.unique(encode(column_of(target, -1), target.dropna()))
    if len(values) != 2 and (len(values) > MOST_NUMBERED_CLASSES or (values % 1).any()):
        return "regression"
    return "classification" if len(values) <= 2 else None


def _uncounted(frame: pd.DataFrame, name: Hashable) -> pd.DataFrame:
    """Held-out rows, repeated by the training table's column of weights if it holds counts here."""
    if name is None or name not in frame.columns or kind_of(frame[name]) != "number":
        return frame
    counts = frame[name].to_numpy(dtype=float, na_value=np.nan)
    if not (0 < counts.sum() <= MOST_ROWS and (counts >= 0).all()) or (counts % 1).any():
        return frame
    return frame.iloc[np.arange(len(frame)).repeat(counts.astype(int))].drop(columns=[name])


def _targets(frame: pd.DataFrame, target: Column) -> Floats:
    y = encode(target, frame[target.name])
    if target.is_ordered and y.any() and not 1 / LARGEST_TARGET <= abs(y).max() <= LARGEST_TARGET:
        raise error("errors.target_scale", target=target.name, most=LARGEST_TARGET)
    return y


def as_frame(table: Table) -> object:
    if isinstance(table, pd.Series):
        return pd.DataFrame([table.to_dict()], index=[table.name or 0])
    if isinstance(table, Mapping):
        lengths = {len(cell) for cell in table.values() if pd.api.types.is_list_like(cell)}
        if len(lengths) > 1:
            raise error("errors.ragged")
        return pd.DataFrame(dict(table) if lengths else [dict(table)])
    return table


def _require(frame: pd.DataFrame, needed: Iterable[Column]) -> None:
    for column in needed:
        if column.name not in frame.columns:
            raise error("errors.lacks_column", column=column.name)


def _encode(frame: pd.DataFrame, needed: Iterable[Column], n_columns: int) -> Floats:
    """Only the needed columns are read; nothing looks at the others."""
    columns = sorted(needed, key=lambda column: column.position)
    _require(frame, columns)
    values = np.zeros((n_columns, len(frame)))
    for column in columns:
        values[column.position] = encode(column, frame[column.name])
    return values
