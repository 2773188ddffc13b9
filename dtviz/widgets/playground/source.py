"""A table, with where it came from."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from dtviz.data import credit, load
from dtviz.data.identifiers import id_columns
from dtviz.data.table import checked
from dtviz.text import error, say


@dataclass(frozen=True, eq=False)
class Source:
    """`call` gives the Python that makes the table, or None for one that the user passed in."""

    table: pd.DataFrame
    name: str
    summary: Sequence[str]
    call: Callable[[], str | None] = lambda: None

    def __post_init__(self) -> None:
        if self.table.shape[1] < 2:
            raise error("playground.one_column", name=self.name)

    @classmethod
    def given(cls, table: pd.DataFrame) -> "Source":
        name = say("playground.your_table")
        return cls(checked(table).copy(), name, [_size(table)])

    @classmethod
    def bundled(cls, name: str) -> "Source":
        table = load(name)
        return cls(table, name, [_size(table), credit(name)], lambda: f"dt.load({name!r})")

    @cached_property
    def names(self) -> list[Hashable]:
        return list(self.table.columns.tolist())

    def resembles(self, other: "Source") -> bool:
        """Whether it may be another version: it has the same name, or most of the columns."""
        shared = set(self.names) & set(other.names)
        return self.name == other.name or 2 * len(shared) > len(other.names)

    @cached_property
    def ids(self) -> dict[Hashable, str]:
        return id_columns(self.table)


def _size(table: pd.DataFrame) -> str:
    return say("playground.size", n=len(table), columns=table.shape[1])
