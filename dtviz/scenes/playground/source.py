"""A table, with where it came from."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from dtviz.data import credit, load
from dtviz.data.identifiers import id_columns
from dtviz.data.reading import read_bytes
from dtviz.text import error, say
from dtviz.trees.dataset import checked


@dataclass(frozen=True, eq=False)
class Source:
    """`call` is the Python that gives the table, or None for one that the user passed in."""

    table: pd.DataFrame
    name: str
    summary: Sequence[str]
    call: str | None = None

    def __post_init__(self) -> None:
        if self.table.shape[1] < 2:
            raise error("playground.one_column", name=self.name)

    @classmethod
    def given(cls, table: pd.DataFrame) -> "Source":
        name = say("playground.your_table")
        return cls(checked(table).copy(), name, [_size(table)])

    @classmethod
    def bundled(cls, name: str) -> "Source":
        table, call = load(name), f"dt.load({name!r})"
        return cls(table, name, [_size(table), credit(name)], call)

    @classmethod
    def uploaded(cls, data: bytes, name: str, options: Mapping[str, Any]) -> "Source":
        reading = read_bytes(data, name, **options)
        arguments = [repr(name), *(f"{option}={value!r}" for option, value in options.items())]
        call = f"dt.read({', '.join(arguments)})"
        return cls(checked(reading.frame), name, reading.summary, call)

    @cached_property
    def names(self) -> list[Hashable]:
        return list(self.table.columns.tolist())

    @cached_property
    def ids(self) -> dict[Hashable, str]:
        """The id-like columns. A counter with only a target beside it is an x, as in ten-points."""
        found = id_columns(self.table)
        return {k: sign for k, sign in found.items() if sign != "counter" or len(self.names) > 2}


def _size(table: pd.DataFrame) -> str:
    return say("playground.size", n=len(table), columns=table.shape[1])
