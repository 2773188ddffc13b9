"""The few sentences that say how a file was read."""

from collections.abc import Iterable

import pandas as pd

from dtviz.text import listing, say

_LONGEST_QUOTE = 40


class Summary:
    """Collects what each step did. Columns that were treated alike share one sentence."""

    def __init__(self, name: str) -> None:
        self.name = name or say("reading.unnamed")
        self._said: list[str] = []
        self._items: dict[str, list[object]] = {}

    def say(self, key: str, /, **values: object) -> None:
        self._said.append(say(key, **values))

    def add(self, key: str, *items: object) -> None:
        """Add to the list that fills the blank {items} of a message."""
        if items:
            self._items.setdefault(key, []).extend(items)

    def sentences(self, frame: pd.DataFrame) -> list[str]:
        key = "reading.size_one_column" if frame.shape[1] == 1 else "reading.size"
        size = say(key, name=self.name, n=len(frame), columns=frame.shape[1])
        lists = [say(k, items=listing(items), n=len(items)) for k, items in self._items.items()]
        return [size, *self._said, *lists]


def quoted(cell: str) -> str:
    """A cell for a message: on one line, and cut if it is long.

    >>> print(quoted("two\\nlines"))
    'two lines'
    """
    line = " ".join(cell.split())
    return f"'{line}'" if len(line) <= _LONGEST_QUOTE else f"'{line[:_LONGEST_QUOTE]}…'"


def quoted_list(cells: Iterable[str], most: int = 4) -> str:
    return listing(map(quoted, cells), most)
