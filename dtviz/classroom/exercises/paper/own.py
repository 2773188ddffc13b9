"""A lecturer's own table, checked against what a topic needs and what pencil and paper can do."""

import os
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from numbers import Real
from pathlib import Path

import pandas as pd

from dtviz.api.growing import grow
from dtviz.classroom.exercises.answers import spelling
from dtviz.classroom.exercises.paper.givens import Given, Needs
from dtviz.core.criteria import GINI
from dtviz.core.rows import Rows
from dtviz.core.splits import LOST
from dtviz.core.tree import Tree
from dtviz.data.columns import column_of, kind_of
from dtviz.data.reading import read
from dtviz.data.table import checked, column_name, evident_task, target_of
from dtviz.text import InputError, error, listing, unknown
from dtviz.text.cells import written
from dtviz.views.web.tables import MOST_ROWS as MOST_VALIDATION_ROWS

MOST_ROWS, MOST_COLUMNS, MOST_LEVELS = 30, 10, 8

Source = pd.DataFrame | str | os.PathLike[str]


@dataclass(frozen=True, eq=False)
class Own:
    """What a lecturer brings: the options of `dt.exercise`."""

    table: Source | None = None
    target: Hashable = None
    column: Hashable = None
    validation: Source | None = None
    tree: Tree | None = None
    split: float | None = None

    @property
    def options(self) -> list[str]:
        return [name for name, value in vars(self).items() if value is not None]

    def given(self, topic: str, needs: Needs) -> Given:
        self._check_options(topic, needs)
        with naming(self.table):
            table = self._table(topic, needs)
            tree = self.tree or self._grown(table, needs)
            if tree and tree.root.is_leaf:
                raise error("exercises_own.no_split")
        if self.validation is None:
            return Given(table, tree)
        with naming(self.validation):
            return self._held_out(Given(table, tree))

    def _check_options(self, topic: str, needs: Needs) -> None:
        is_used = {
            "table": self.tree is None,
            "target": self.tree is None,
            "column": needs.columns != "all" or needs.boosts,
            "validation": needs.validation,
            "tree": needs.tree,
            "split": needs.regression,
        }
        for option in reversed(self.options):
            if not is_used[option]:
                raise error("exercises_own.unused", topic=topic, option=option)
        if self.table is None and self.tree is None:
            raise error("exercises_own.needs_option", topic=topic, option="table")
        if needs.validation and self.validation is None:
            raise error("exercises_own.needs_option", topic=topic, option="validation")

    def _table(self, topic: str, needs: Needs) -> pd.DataFrame:
        """The columns that the topic reads, with the target last, and each level as text."""
        table, target = _training(self.tree, needs) if self.tree is not None else self._read()
        columns: list[Hashable] = [name for name in table.columns if name != target]
        if self.column is not None and column_name(self.column) not in table.columns.tolist():
            raise unknown("column", self.column, table.columns)
        if needs.columns == "target":
            columns, target = [], target if self.column is None else self.column
        elif not columns or self.column == target:
            raise error("errors.target_as_column", target=target)
        elif self.column is not None:
            columns = [self.column]
        elif needs.columns == "one" and len(columns) > 1:
            raise error("exercises_own.which_column", topic=topic, names=listing(columns))
        if len(table) > MOST_ROWS:
            raise error("exercises_own.too_many_rows", n=len(table), most=MOST_ROWS)
        if len(columns) > MOST_COLUMNS:
            raise error("exercises_own.too_many_columns", n=len(columns), most=MOST_COLUMNS)

        table = _numbered(table[[*columns, target]])
        _check_gaps(table[[target]] if needs.missing else table)
        if needs.missing and table[columns[0]].notna().all():
            raise error("exercises_own.no_gaps", column=columns[0])
        cells = [_question(table[name], topic, needs) for name in columns]
        table = pd.concat([*cells, _answer(table[target], topic, needs)], axis=1)
        if columns and (table.nunique() < 2).iloc[:-1].all():
            raise error("exercises_own.one_value", column=columns[0])
        if needs.missing and table.dropna().iloc[:, -1].nunique() < 2:
            raise error("exercises_own.one_known_class", column=columns[0])
        names = list(map(written, table.columns))
        if len(set(map(spelling, names)) - {""}) < len(names):
            raise error("exercises.names_alike", names=listing(names, len(names)))
        return table.set_axis(names, axis=1)

    def _read(self) -> tuple[pd.DataFrame, Hashable]:
        table = _frame(self.table)
        return table, target_of(table, self.target)

    def _grown(self, table: pd.DataFrame, needs: Needs) -> Tree | None:
        if needs.regression:
            values = table.iloc[:, 0]
            if isinstance(self.split, Real) and not values.min() <= self.split < values.max():
                raise error("exercises_own.bad_split", split=self.split, column=values.name)
            force = None if self.split is None else {(): (table.columns[0], self.split)}
            return grow(table, task="regression", max_depth=1, force=force)
        return grow(table, method=needs.tree, task="classification") if needs.tree else None

    def _held_out(self, given: Given) -> Given:
        """Every validation row must reach one leaf, whole."""
        rows, tree = _numbered(_frame(self.validation)), given.grown
        if len(rows) > MOST_VALIDATION_ROWS:
            raise error("exercises_own.too_many_rows", n=len(rows), most=MOST_VALIDATION_ROWS)
        rows = rows if self.tree else rows.rename(columns=written)
        names = [column.name for column in (*tree.data.columns, tree.data.target)]
        for name in names:
            if name not in rows.columns:
                raise error("errors.lacks_column", column=name)
        _check_gaps(rows := rows[names])
        if not self.tree:
            rows = rows.apply(
                lambda x: (
                    x if kind_of(given.table[x.name]) == "number" else x.astype(object).map(written)
                )
            )
        given = replace(given, validation=rows)
        data = given.held_out
        strays = [(data.target.name, pd.isna(data.y).nonzero()[0])]
        for node, here in tree.descend(Rows.of(data)):
            if not node.is_leaf:
                strays.append((node.split.name, here.index[here.route(node.split) == LOST]))
        for name, places in strays:
            if len(places):
                row, value = written(rows.index[places[0]]), written(rows[name].iloc[places[0]])
                raise error("exercises_own.stray", row=row, column=name, value=value)
        return given


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Put a file's name before what is wrong with it."""
    try:
        yield
    except InputError as fault:
        name = Path(source).name if isinstance(source, str | os.PathLike) else ""
        if name in str(fault):
            raise
        raise error("exercises_own.in_file", file=name, fault=fault) from None


def _frame(source: object) -> pd.DataFrame:
    return checked(read(source) if isinstance(source, str | os.PathLike) else source)


def _training(tree: Tree, needs: Needs) -> tuple[pd.DataFrame, Hashable]:
    if not isinstance(tree, Tree):
        raise error("errors.not_a_tree", type=type(tree).__name__)
    if not len(tree.training) or (tree.training.weights != 1).any() or tree.data.is_regression:
        raise error("exercises_own.plain_tree")
    if needs.tree == "cart" and tree.method.criterion != GINI:
        raise error("exercises_own.gini_tree")
    return tree.data.frame, tree.data.target.name


def _numbered(table: pd.DataFrame) -> pd.DataFrame:
    """Rows keep their own ids. Those that have none are counted from 1."""
    has_ids = table.index.is_unique and (table.index.name or table.index.tolist().count(0) == 0)
    return table if has_ids else table.set_axis(range(1, len(table) + 1))


def _check_gaps(table: pd.DataFrame) -> None:
    for row, column in zip(*table.isna().to_numpy().nonzero(), strict=True):
        cells = listing(("?" if pd.isna(x) else written(x) for x in table.iloc[row]), 12)
        id, name = written(table.index[row]), table.columns[column]
        raise error("exercises_own.gap", row=id, cells=cells, column=name)


def _question(cells: pd.Series, topic: str, needs: Needs) -> pd.Series:
    """A column of two numbers, such as 0 and 1, has two levels."""
    kind = kind_of(cells)
    if needs.kind == "number" or (kind != "level" and cells.nunique() > 2):
        if needs.kind == "level":
            raise error("exercises_own.not_levels", topic=topic, column=cells.name)
        if kind != "number":
            raise error("exercises_own.not_numbers", topic=topic, column=cells.name)
        return pd.to_numeric(cells)
    return _as_levels(cells, is_limited=needs.columns == "all")


def _answer(cells: pd.Series, topic: str, needs: Needs) -> pd.Series:
    if cells.nunique() < 2:
        raise error("exercises_own.one_value", column=cells.name)
    is_number = needs.regression or needs.boosts == "numbers"
    if needs.boosts == "either":
        is_number = kind_of(cells) == "number" and cells.nunique() > 2
    if is_number and kind_of(cells) != "number":
        raise error("exercises_own.not_numbers", topic=topic, column=cells.name)
    if not is_number and needs.boosts and cells.nunique() > 2:
        raise error("exercises_own.not_two", topic=topic, column=cells.name, n=cells.nunique())
    if not (is_number or needs.boosts) and evident_task(cells) == "regression":
        raise error("exercises_own.not_classes", topic=topic, column=cells.name)
    return pd.to_numeric(cells) if is_number else _as_levels(cells, is_limited=True)


def _as_levels(cells: pd.Series, is_limited: bool) -> pd.Series:
    """As text, in the order in which `dt.grow` would take them. Unused ones are left out."""
    texts = cells.astype(object).map(written, na_action="ignore")
    levels = dict.fromkeys(map(written, column_of(cells, 0, "level").levels))
    used = [level for level in levels if level in set(texts.dropna())]
    if is_limited and len(used) > MOST_LEVELS:
        raise error(
            "exercises_own.too_many_levels", column=cells.name, n=len(used), most=MOST_LEVELS
        )
    return texts.astype(pd.CategoricalDtype(used))
