"""The everyday settings that problems are dressed in, and random tables about them."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import pandas as pd

from dtviz.classroom.exercises.answers import spelling
from dtviz.text import LANGUAGES, say, speaking

STORIES = ("cafe", "commute", "plants", "films", "parcels")

COLUMNS = THREE_WAY, TWO_WAY, OTHER_TWO_WAY, TARGET = range(4)
"""The columns of every story. The target has two classes."""

MEASURE, OUTCOME = 4, 5
"""Its numeric column and its numeric target, which have a name but no levels."""


@dataclass(frozen=True)
class Story:
    """Its words come from `exercises_stories.toml`, in the current language."""

    id: str

    @classmethod
    def drawn(cls, dice: Random) -> "Story":
        return cls(dice.choice(STORIES))

    @property
    def setting(self) -> str:
        return say(f"exercises_stories.{self.id}")

    def name(self, column: int) -> str:
        return self._words(column)[0]

    def levels(self, column: int) -> list[str]:
        return self._words(column)[1:]

    def table(self, dice: Random, rows: int, columns: Sequence[int]) -> pd.DataFrame:
        """Random rows, in which every level of every column occurs."""
        cells = {}
        for column in columns:
            levels = self.levels(column)
            drawn = levels + dice.choices(levels, k=rows - len(levels))
            cells[self.name(column)] = dice.sample(drawn, rows)
        return pd.DataFrame(cells, index=range(1, rows + 1))

    def shuffled(
        self, dice: Random, columns: Sequence[int], rows: Sequence, counts: list[int] | None = None
    ) -> pd.DataFrame:
        """Given rows in a random order, each as many times as `counts` says."""
        n = sum(counts) if counts else len(rows)
        names = [self.name(column) for column in columns]
        return pd.DataFrame(dice.sample(rows, n, counts=counts), range(1, n + 1), names)

    def spellings(self, columns: Sequence[int]) -> dict[str, str]:
        """From each column's name in any language to its name in the current one."""
        names = {column: self.name(column) for column in columns}
        found: dict[str, str] = {}
        for language in LANGUAGES:
            with speaking(language):
                found |= {spelling(self.name(column)): name for column, name in names.items()}
        return found

    def _words(self, column: int) -> list[str]:
        return say(f"exercises_stories.{self.id}_{column}").split(" | ")
