"""The books' scores for a column of a table: `dt.gain`, its relatives, and `dt.scores`.

Each takes a table, its target and a column, with `weights=` if the rows have any. A numeric column
is cut at its best threshold. `split=` names another cut: a threshold, or the level or levels to
set against the rest. The name of the table's index counts as a column.

Each also takes counts alone: a row of class counts for each branch, or a crosstab.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from dtviz.api.arguments import weighed
from dtviz.api.force import split_at
from dtviz.api.impurity import checked_counts, require_classes
from dtviz.core import measures
from dtviz.core.criteria import ENTROPY, GINI, Criterion
from dtviz.core.measures import Floats
from dtviz.core.rows import Rows
from dtviz.core.scan import Scan
from dtviz.core.search import thresholds
from dtviz.core.splits import LOST, Multiway, Split, Threshold
from dtviz.core.table import Column
from dtviz.data.table import UserTable, column_name
from dtviz.text import error, unknown
from dtviz.text.headings import Results


def gain(
    table: Any,
    target: Hashable = None,
    column: Hashable = None,
    *,
    split: Any = None,
    weights: Any = None,
) -> float:
    """Gain(D, a): the bits of entropy that asking about a column removes.

    >>> gain(pd.DataFrame({"sky": ["sun", "rain"], "walk": ["yes", "no"]}), "walk", "sky")
    1.0
    >>> round(gain([[2, 3], [4, 0], [3, 2]]), 3)
    0.247
    """
    return partition(table, target, column, split, weights).gain


def conditional_entropy(
    table: Any,
    target: Hashable = None,
    column: Hashable = None,
    *,
    split: Any = None,
    weights: Any = None,
) -> float:
    """H(Y | X): the entropy of the target that is left once the column is known."""
    groups = partition(table, target, column, split, weights).groups
    return float(measures.conditional_entropy(groups))


def split_info(
    table: Any,
    target: Hashable = None,
    column: Hashable = None,
    *,
    split: Any = None,
    weights: Any = None,
) -> float:
    """IV(a): the entropy of the column itself, which grows with its number of values."""
    return float(measures.split_info(partition(table, target, column, split, weights).groups))


def gain_ratio(
    table: Any,
    target: Hashable = None,
    column: Hashable = None,
    *,
    split: Any = None,
    weights: Any = None,
) -> float:
    """Gain_ratio(D, a) = Gain(D, a) / IV(a); 0 for a column with one value."""
    return partition(table, target, column, split, weights).gain_ratio


def gini_index(
    table: Any,
    target: Hashable = None,
    column: Hashable = None,
    *,
    split: Any = None,
    weights: Any = None,
) -> float:
    """Gini_index(D, a): the Gini impurity that is left once the column is known."""
    groups = partition(table, target, column, split, weights, GINI).groups
    return float(measures.gini_index(groups))


def scores(
    table: pd.DataFrame, target: Hashable | None = None, *, weights: Any = None
) -> pd.DataFrame:
    """Every score of every column, a row a column."""
    rows = _rows(*weighed(table, target, weights))
    records = []
    for column in rows.data.columns:
        by_gain, by_gini = (Partition.best(rows, column, by) for by in (ENTROPY, GINI))
        iv, index = measures.split_info(by_gain.groups), measures.gini_index(by_gini.groups)
        ranks = [by_gain.gain, float(iv), by_gain.gain_ratio, float(index)]
        records.append([*ranks, by_gain.threshold, by_gini.threshold, by_gain.known_share])
    names = ["gain", "split_info", "gain_ratio", "gini_index", "threshold", "gini_threshold"]
    columns = [column.name for column in rows.data.columns]
    return Results(records, columns, [*names, "known_share"])


@dataclass(frozen=True, eq=False)
class Partition:
    """Rows divided by one split: all that its scores, and their explanation, are made from."""

    rows: Rows
    subject: str
    split: Split | None  # None when the column cannot divide these rows
    groups: Floats  # (branches, sums), of the rows whose value is known
    known_share: float  # ρ

    @classmethod
    def of(cls, rows: Rows, split: Split) -> "Partition":
        """A level in neither of the split's two sets counts as missing."""
        placed = rows.scored(split) & (rows.route(split) != LOST)
        share = float(rows.weights[placed].sum() / rows.weight)
        return cls(rows, split.subject, split, rows.groups(split), share)

    @classmethod
    def best(cls, rows: Rows, column: Column, criterion: Criterion) -> "Partition":
        """A column with fewer than two values leaves one group; with none, that is all the rows."""
        scan = Scan.of(rows, rows.values([column.position]), criterion)
        known = scan.cells[np.isfinite(scan.cells)]
        if not len(known) or known[0] == known[-1]:
            group = scan.sums()[0] if len(known) else rows.sums()[None]
            return cls(rows, str(column.name), None, group, rows.known_share([column]))
        if column.is_ordered:
            return cls.of(rows, dict(thresholds(scan, [column]))[0].split)
        return cls.of(rows, Multiway(column))

    @property
    def gain(self) -> float:
        """With missing values, the gain on the known rows times their share ρ."""
        return self.known_share * float(measures.gain(self.groups))

    @property
    def gain_ratio(self) -> float:
        iv = float(measures.split_info(self.groups))
        return self.gain / iv if iv else 0.0

    @property
    def threshold(self) -> Any:
        if isinstance(self.split, Threshold):
            return self.split.column.decode(self.split.threshold)
        return np.nan


def partition(
    table: Any,
    target: Hashable = None,
    column: Hashable = None,
    split: Any = None,
    weights: Any = None,
    criterion: Criterion = ENTROPY,
) -> Partition:
    """Divide a table's rows by one of its columns."""
    if target is None and column is None:
        if weights is not None:
            raise error("errors.weights_for_counts")
        table, target, column, weights = _as_rows(table)
    table, target, weights = weighed(table, target, weights)
    if column is None:
        raise error("errors.needs_column")
    if column_name(column) == target:
        raise error("errors.target_as_column", target=target)
    if column in table.columns.tolist():
        cells = table[column]
    elif column in table.index.names:
        cells = table.index.to_frame()[column].astype("category")
    else:
        raise unknown("column", column, table.columns)
    pair = pd.DataFrame({column: cells.array, target: table[target].array}, table.index)
    rows = _rows(pair, target, weights)
    if split is None:
        return Partition.best(rows, rows.data.columns[0], criterion)
    return Partition.of(rows, split_at(rows, rows.data.columns[0], split))


def _as_rows(counts: Any) -> tuple[pd.DataFrame, Hashable, Hashable, Floats]:
    """A table of counts as a weighted row for each of its cells."""
    if isinstance(counts, pd.DataFrame):
        grid = counts.iloc[:-1, :-1] if _has_margins(counts) else counts
        if not all(map(pd.api.types.is_numeric_dtype, grid.dtypes)):
            raise error("errors.needs_column")
    else:
        cells = np.array(counts, dtype=object)
        if cells.ndim != 2:
            raise error("errors.counts_shape")
        grid = pd.DataFrame(cells, index=range(1, len(cells) + 1))
    weights = checked_counts(pd.Series(grid.to_numpy().ravel()))
    branches, classes = np.indices(grid.shape).reshape(2, -1)
    name = grid.index.name or "a"
    labels = grid.index.map(str) if grid.index.is_unique else pd.RangeIndex(1, len(grid) + 1)
    in_order = [f"{k:04}" for k in classes]  # names that formulas will not reorder
    rows = {name: pd.Categorical.from_codes(branches, labels), 0: in_order}
    return pd.DataFrame(rows), 0, name, weights


def _has_margins(counts: pd.DataFrame) -> bool:
    """Whether it is a crosstab with `margins=True`."""
    return not counts.empty and counts.index[-1] == counts.columns[-1] == "All"


def _rows(table: pd.DataFrame, target: Hashable, weights: Floats | None) -> Rows:
    require_classes(table[target])
    data = UserTable.of(table, target, False, weights)
    return Rows.of(data, data.weights)
