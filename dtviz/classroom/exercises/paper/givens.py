"""What a problem is set on, whether the dice drew it or a lecturer brought it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, Literal

import pandas as pd
from markupsafe import Markup

from dtviz.classroom.exercises.paper.stories import Story
from dtviz.core.rows import Rows
from dtviz.core.table import Dataset
from dtviz.core.tree import Tree
from dtviz.text import say
from dtviz.text.cells import plain, written
from dtviz.views.web import tables
from dtviz.views.web.markup import titled


@dataclass(frozen=True, eq=False)
class Given:
    """A table with its target last, and whatever else a topic needs."""

    table: pd.DataFrame
    tree: Tree | None = None  # grown on the table
    validation: pd.DataFrame | None = None
    spellings: Mapping[str, str] = field(default_factory=dict)  # its columns, in other languages

    @property
    def grown(self) -> Tree:
        assert self.tree
        return self.tree

    @cached_property
    def held_out(self) -> Dataset:
        assert self.validation is not None
        return self.grown.data.answered(self.validation, self.grown.data.columns)

    @cached_property
    def shown(self) -> pd.DataFrame | None:
        """The rows to print. A tree's picture stands in for its training rows."""
        if self.tree:
            return self.validation
        has_gaps = self.table.isna().to_numpy().any()
        return self.table.astype(object).where(self.table.notna(), "?") if has_gaps else self.table

    def rows_html(self) -> Markup | None:
        if self.validation is not None:
            rows = tables.rows_table(Rows.of(self.held_out))
            return titled(say("exercises.validation_rows"), rows)
        if (table := self.shown) is None:
            return None
        cells = [list(map(written, row)) for row in table.itertuples(name=None)]
        return tables.table([say("tree.id"), *table.columns], cells)

    def text(self) -> str:
        parts = [self.tree, None if self.shown is None else self.shown.to_string()]
        return "\n\n".join(str(part) for part in parts if part)


Draw = Callable[[Random, Story], Iterator[Given]]
"""Draws tables without end, by the dice alone, so that a seed always gives the same ones."""


@dataclass(frozen=True)
class Needs:
    """What a topic asks of a lecturer's own table."""

    columns: Literal["target", "one", "all"] = "all"
    kind: Literal["level", "number"] | None = None  # of the columns, if only one kind will do
    missing: bool = False  # the column must have gaps; otherwise none may
    regression: bool = False
    tree: str = ""  # the method that grows it, if a tree is given
    validation: bool = False
    boosts: Literal["classes", "numbers", "either"] | None = None  # its target; classes are two


def as_lists(table: pd.DataFrame) -> dict[str, list[Any]]:
    """A table as plain values, a list a column."""
    return {
        written(name): [None if pd.isna(cell) else plain(cell) for cell in cells.tolist()]
        for name, cells in table.items()
    }
