"""A column of text, in which Yes, yes and YES are one level."""

import re

import numpy as np
import pandas as pd

from dtviz.data.reading.column import Column
from dtviz.data.reading.grid import Words, as_words, narrow
from dtviz.data.reading.options import Choice, Options, ask
from dtviz.data.reading.summary import Summary, quoted, quoted_list
from dtviz.text import say

_CASE_MAY_MATTER = re.compile(r"\w|(?:(\w)\1)+")  # grades such as a and A; genotypes such as Aa


def to_levels(column: Column, options: Options, summary: Summary) -> Words:
    """Each word's level: the commonest of spellings that differ in case, spaces or a full stop."""
    case = options.of_column("case", column.name)
    spellings = [_tidy(word) for word in column.words]
    keys = spellings if case == "keep" else [spelling.casefold() for spelling in spellings]
    groups, names = pd.factorize(as_words(keys))
    result = column.words.copy()
    if len(names) < len(keys):
        order = np.lexsort((-column.counts, groups))
        commonest = order[np.searchsorted(groups[order], groups)]
        changed = np.flatnonzero(commonest != np.arange(len(keys)))
        for word in changed if case is None else ():
            differs = spellings[word] != spellings[commonest[word]]
            if differs and _CASE_MAY_MATTER.fullmatch(keys[word]):
                raise _ask_about_case(column, int(word), result[commonest[word]], options)
        result = result[commonest]
    if case != "keep" and set(names) <= {"true", "false"}:  # Excel rewrites them in capitals
        result = as_words(keys)
    if (changed := np.flatnonzero(result != column.words)).size:
        old, new = quoted_list(column.words[changed]), quoted_list(dict.fromkeys(result[changed]))
        summary.add(
            "reading.respelt",
            say("reading.respelling", column=quoted(column.name), old=old, new=new),
        )
    return result


def _tidy(word: str) -> str:
    """
    >>> _tidy("Ｖery  high."), _tidy("...")
    ('Very high', '...')
    """
    word = " ".join(narrow(word).split())
    return word.rstrip(".。") or word


def _ask_about_case(column: Column, word: int, other: str, options: Options) -> Exception:
    choices = [
        Choice(say(f"reading.as_case_{case}"), options.with_column("case", column.name, case))
        for case in ("merge", "keep")
    ]
    return ask("reading.letter_case", choices, other=quoted(other), **column.where(word))
