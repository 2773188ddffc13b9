"""The dataset of a typed tree: the table that came with it, or else just what the tree names."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from dtviz.api.typed.parse import Twig
from dtviz.core.table import Column, Dataset
from dtviz.data.columns import column_of, kind_of, spelling
from dtviz.data.table import UserTable, checked, evident_task, target_of
from dtviz.text import error, say, unknown
from dtviz.text.cells import written


def dataset(root: Twig, table: pd.DataFrame | None, target: Hashable | None) -> Dataset:
    """With a table, it also gives the twigs that table's own names."""
    twigs = list(root.walk())
    labels = pd.Series([twig.label for twig in twigs if not twig.twigs])
    if table is None:
        return _without_rows(twigs[1:], labels, target)
    names = {spelling(name): name for name in checked(table)} | {written(n): n for n in table}

    def own(name: Any, twig: Twig) -> Hashable:
        if (key := written(name)) not in names and (key := spelling(name)) not in names:
            raise twig.blame(unknown("column", name, names.values()))
        return names[key]

    for twig in twigs[1:]:
        if isinstance(twig.subject, Mapping):
            twig.subject = {own(name, twig): w for name, w in twig.subject.items()}
        else:
            twig.subject = own(twig.subject, twig)
    target = _holder(table, labels, _asked(twigs[1:])) if target is None else own(target, root)
    by_level = {twig.subject for twig in twigs[1:] if twig.sign in "=∈∉"}
    table = table.astype({name: "category" for name in by_level if kind_of(table[name]) != "level"})
    answers = table[target_of(table, target)]
    task = evident_task(answers) or _task(labels)
    return UserTable.of(table, target, regression=task == "regression")


class NoRows(UserTable):
    """Its target has no name, so held-out rows are searched for the column with its labels."""

    def answered(self, table: pd.DataFrame, needed: Iterable[Column]) -> Dataset:
        if self.target.name not in checked(table).columns:
            asked = [column.name for column in self.columns]
            holder = _holder(table, pd.Series(self.target.levels), asked)
            table = table.rename(columns={holder: self.target.name})
        return super().answered(table, needed)


def _without_rows(twigs: list[Twig], labels: pd.Series, target: Hashable | None) -> Dataset:
    columns: list[Column] = []
    for name in _asked(twigs):
        own = [twig for twig in twigs if name in _asked([twig])]
        cells = pd.Series([value for twig in own for value in twig.values], dtype=object, name=name)
        if own[0].sign in "=∈∉":
            columns.append(column_of(cells, len(columns), "level"))
        else:
            is_date = cells.astype(str).str.match(r"\d{4}-\d\d-\d\d").all()
            columns.append(Column(name, len(columns), "date" if is_date else "number"))
    kind: Any = "number" if _task(labels) == "regression" else "level"
    answer = column_of(
        pd.Series(labels, name=say("typed.answer") if target is None else target), -1, kind
    )
    frame = pd.DataFrame(columns=[column.name for column in (*columns, answer)])
    made = NoRows if target is None else UserTable
    return made(frame, tuple(columns), answer, np.empty((len(columns), 0)), np.empty(0))


def _asked(twigs: Iterable[Twig]) -> list[Hashable]:
    subjects = (t.subject if isinstance(t.subject, Mapping) else [t.subject] for t in twigs)
    return list(dict.fromkeys(name for subject in subjects for name in subject))


def _task(labels: pd.Series) -> str:
    has_fractions = kind_of(labels) == "number" and (labels.astype(float) % 1).any()
    return "regression" if has_fractions else evident_task(labels) or "classification"


def _holder(table: pd.DataFrame, labels: pd.Series, asked: list[Hashable]) -> Hashable:
    """The target: the last column, unless it lacks the tree's labels and one other has them."""
    names, wanted = [name for name in table if name not in asked], set(map(spelling, labels))
    holders = [n for n in names if wanted & set(map(spelling, table[n].dropna().unique()))]
    if names and names[-1] == table.columns[-1] and (names[-1] in holders or not holders):
        return names[-1]
    if len(holders) != 1:
        raise error("typed.which_target")
    return holders[0]
