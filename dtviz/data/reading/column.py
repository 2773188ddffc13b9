"""One column's different words, with the missing ones set aside."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from dtviz.core.measures import Floats
from dtviz.data.reading import dates, numbers
from dtviz.data.reading.grid import Codes, Flags, Words, narrow, trimmed
from dtviz.data.reading.layout import TextTable
from dtviz.data.reading.summary import quoted
from dtviz.data.reading.words import MISSING, MISSING_AMONG_NUMBERS

Evidence = Callable[[], set[str]]
"""What the whole file proves about a column's doubtful words; worked out only if it is needed."""

_ISO_DATES = re.compile(r"(?:[12]\d{3}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?\n)++")


@dataclass(frozen=True, eq=False)
class Column:
    """Row r holds `words[codes[r]]`, or nothing if its code is -1. Work is done once a word."""

    name: str
    rows: Codes  # each row's number in the file
    codes: Codes
    words: Words  # in order of first appearance
    stored: Flags
    absent: tuple[str, ...] = ()  # the words that were taken as missing

    @classmethod
    def of(cls, table: TextTable, place: int) -> "Column":
        codes, found = pd.factorize(table.codes[:, place])
        column = cls(table.names[place], table.rows, codes, table.words[found], table.stored[found])
        return replace(column.without(found == 0), absent=())

    def without(self, gone: Flags) -> "Column":
        """The column with some of its words taken as missing."""
        if not gone.any():
            return self
        codes = np.append(np.where(gone, -1, np.cumsum(~gone) - 1), -1)[self.codes]
        absent = (*self.absent, *self.words[gone])
        return Column(self.name, self.rows, codes, self.words[~gone], self.stored[~gone], absent)

    def without_missing(self, given: Any) -> "Column":
        """`given` replaces the usual words for a missing value."""
        if given is not None:
            listed = given if pd.api.types.is_list_like(given) else [given]
            return self.without(self._among({trimmed(str(word)) for word in listed}))
        usual = self._among(MISSING)
        column = self.without(usual)
        if usual.any():
            column = self.without(self._among(MISSING - _levels_beside(column.words)))
        if (doubtful := column._among(MISSING_AMONG_NUMBERS)).any():
            rest = column.without(doubtful)
            if any(numbers.number(word) or dates.readings(word) for word in rest.words[:20]):
                return rest
        return column

    def _among(self, words: frozenset[str] | set[str]) -> Flags:
        return np.fromiter(map(words.__contains__, self.words), bool, len(self.words))

    @cached_property
    def counts(self) -> Codes:
        return np.bincount(self.codes[self.codes >= 0], minlength=len(self.words))

    @cached_property
    def plain(self) -> Floats | None:
        return numbers.plain_numbers(self.words)

    @cached_property
    def as_numbers(self) -> list[numbers.Number | None]:
        return [
            numbers.Number(float(word), float(word)) if stored else numbers.number(word)
            for word, stored in zip(self.words, self.stored, strict=True)
        ]

    @cached_property
    def found_numbers(self) -> list[numbers.Number]:
        return list(filter(None, self.as_numbers))

    @cached_property
    def iso_dates(self) -> np.ndarray | None:
        """The quick way, for dates that are all written as 2024-03-01."""
        if not _ISO_DATES.fullmatch("\n".join(self.words) + "\n"):
            return None
        try:
            return self.words.astype("datetime64[us]")
        except ValueError:
            return None

    @cached_property
    def as_dates(self) -> list[dates.Readings]:
        return [dates.readings(word) for word in self.words]

    def where(self, word: int) -> dict[str, object]:
        """The blanks of a message about a word: its column, its first row, and itself."""
        row = self.rows[np.argmax(self.codes == word)]
        return {"column": quoted(self.name), "row": row, "value": quoted(self.words[word])}

    def per_row(self, values: np.ndarray, gap: object) -> np.ndarray:
        """From a value for each word to a value for each row."""
        return np.append(values, np.array([gap], values.dtype))[self.codes]


def _levels_beside(others: Words) -> set[str]:
    """The usual words for a missing value that are levels in this company."""
    if any(narrow(word) in ("+", "++", "+++", "±") for word in others[:100]):
        return {"-", "－", "–", "—"}
    if len(others) and all(re.fullmatch("[A-Z]{2}", word) for word in others):
        return {"NA"}
    return set()
