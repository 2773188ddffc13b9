"""The table that is being sketched. No edit alters a table, so undoing is going back to one."""

from collections.abc import Hashable, Mapping
from itertools import count
from typing import Any

import pandas as pd

from dtviz.text import error, unknown
from dtviz.text.cells import written
from dtviz.widgets.sketch.paper import MOST_POINTS, Cell, Paper, Points, levels_of


class Edits:
    """`held` is the point or cell that was last touched."""

    def __init__(self, paper: Paper) -> None:
        self.paper, self.table = paper, paper.start
        self.history: list[tuple[Paper, pd.DataFrame]] = []
        self.held: Cell | None = None

    def changed(self) -> list[Any]:
        old, new = (
            {id: [*map(written, row)] for id, *row in table.itertuples(name=None)}
            for table in (self.paper.start, self.table)
        )
        return [id for id in old | new if old.get(id) != new.get(id)]

    def add(self, x: float, y: float, label: Any) -> int:
        table, cells = self.table, self._place(x, y)
        if len(table) >= MOST_POINTS:
            raise error("sketch.too_many_points", most=MOST_POINTS)
        if self.paper.classes or label is not None:
            cells[table.columns[-1]] = _level(table.iloc[:, -1], label)
        taken = {*table.index, *self.paper.start.index}
        row = next(id for id in count(len(self.paper.start) + 1) if id not in taken)
        self._write(table.reindex([*table.index, row]), row, cells)
        return row

    def move(self, row: Any, x: float, y: float) -> None:
        self._write(self.table.copy(), self._known(row), self._place(x, y))

    def change(self, row: Any, column: Hashable | None = None, to: Any = None) -> None:
        names, row = self.table.columns, self._known(row)
        if column is not None and column not in names:
            raise unknown("column", column, names)
        cells = self.table[names[-1] if column is None else column]
        if to is None and (levels := levels_of(cells)):
            to = levels[(int(cells.cat.codes.loc[row]) + 1) % len(levels)]
        self._write(self.table.copy(), row, {cells.name: _level(cells, to)})

    def delete(self, row: Any) -> None:
        self._become(self.paper, self.table.drop(index=[self._known(row)]), None)

    def begin(self, paper: Paper) -> None:
        self._become(paper, paper.start, None)

    def undo(self) -> None:
        if self.history:
            self.paper, self.table = self.history.pop()
            self.held = None

    def _write(self, table: pd.DataFrame, row: Any, cells: Mapping[Hashable, Any]) -> None:
        for name, value in cells.items():
            table.at[row, name] = value
        self._become(self.paper, table, (row, name))

    def _become(self, paper: Paper, table: pd.DataFrame, held: Cell | None) -> None:
        if paper is not self.paper or not table.equals(self.table):
            self.history.append((self.paper, self.table))
            self.paper, self.table = paper, table
        self.held = held

    def _place(self, x: float, y: float) -> dict[Hashable, Any]:
        if not isinstance(self.paper, Points):
            raise error("sketch.no_plane")
        return dict(zip(self.table.columns, self.paper.within(x, y), strict=False))

    def _known(self, row: Any) -> Any:
        if row not in self.table.index.tolist():
            raise error("tree.no_such_row", row=row)
        return row


def _level(cells: pd.Series, level: Any) -> Any:
    if not (levels := levels_of(cells)):
        raise error("sketch.no_levels", column=cells.name)
    if level not in levels:
        raise unknown("level", level, levels)
    return level
