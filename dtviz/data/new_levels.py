"""Tell a level that training never met from a slip of the pen, or a table in other words."""

import difflib
import re
import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd

from dtviz.core.measures import Floats
from dtviz.core.table import Column
from dtviz.data.columns import spelling
from dtviz.text import error, listing, say

_SHORTEST_WORD = 4
_MOST_CHECKED = 20  # of one column's new values, for their spelling


def check_levels(frame: pd.DataFrame, values: Floats, asked: Sequence[Column], n_rows: int) -> None:
    """One new level is treated as missing. Rows that match in nothing cannot be meant so.

    A column with a level for every other training row, such as a name, is expected to bring more.
    """
    unmatched = 0
    for column in (c for c in asked if 0 < len(c.levels) <= max(n_rows / 2 or np.inf, 2)):
        cells, lost = frame[column.name], np.isnan(values[column.position])
        new = cells[lost].dropna().unique().tolist() if lost.any() else []
        for value in new[:_MOST_CHECKED]:
            if meant := _near(value, column):
                words = {"column": column.name, "value": value, "close": meant[0]}
                if lost.all():
                    raise error("errors.misspelt_level", **words)
                warnings.warn(say("errors.misspelt_level", **words), stacklevel=4)
        unmatched += len(new) if lost.all() else 0
        if unmatched > 1:
            found, known = (listing(map(repr, some), 3) for some in (new, column.levels))
            raise error("errors.other_levels", column=column.name, found=found, known=known)


def _near(value: object, column: Column) -> list[object]:
    """The level that a value misspells, if just one is close. Only words count.

    "room 12" is no slip for "room 1", nor "$$" for "$$$", nor "XXL" for "XL".
    """
    word = spelling(value)
    if sum(map(str.isalpha, word)) < _SHORTEST_WORD:
        return []
    digits = re.findall(r"\d+", word)
    levels = {s: x for x in column.levels if re.findall(r"\d+", s := spelling(x)) == digits}
    close = difflib.get_close_matches(word, levels, n=2, cutoff=0.8)
    return [levels[close[0]]] if len(close) == 1 else []
