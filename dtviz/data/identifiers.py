"""The one rule for columns that name the rows instead of describing them."""

import re
import unicodedata
from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd

from dtviz.data.columns import kind_of
from dtviz.text.cells import written

FEWEST_ROWS = 6  # in a shorter column, values differ or count up by chance

_LONGEST_HEADING = 120
_ID = re.compile(
    r"""(?ix)
    ( (\b|_)[prstu]?id | (?-i:[a-z]I[dD])
    | \b(student|matric|roll|reg|registration|serial|row|sample)[ _.-]{0,2}(id|no|number)
    | [编序学工考證证][号號] | [編學]號 | [一-鿿]id
    ) (是|是多少)? \s?(\([^()]*\))? [\s.:?*]* $"""
)
_LEADING_ID = re.compile(r"(?i)no\.?|nr\.?|#|index|unnamed: 0")
_NAME = re.compile(
    r"(?i)((full|first|last|user|student)[ _]?)?names?|students?|users?|login|e-?mail|"
    r"(.*\W)?(学生|[你您]的)?(姓名|名单|名字)\W*|学生"
)
_VARIABLE = re.compile(r"(?i)[xy]_?\d*")


def id_columns(table: pd.DataFrame) -> dict[Hashable, str]:
    """Each id-like column, with the sign of it: "different", "heading" or "counter".

    >>> id_columns(pd.DataFrame({"pet": list("abcdef"), "n": range(6), "kg": [3, 9, 4, 1, 7, 5]}))
    {'pet': 'different', 'n': 'counter'}
    """
    headings, found = [written(name) for name in table.columns], {}
    for place, (name, cells) in enumerate(table.items()):
        if (kind := kind_of(cells)) in ("number", "level"):
            values = np.asarray(cells.dropna().unique(), float if kind == "number" else object)
            if sign := id_sign(headings, place, values, cells.count()):
                found[name] = sign
    return found


def id_sign(headings: Sequence[str], place: int, values: np.ndarray, n_cells: int) -> str | None:
    """Why the column at `place` names the rows, if it does.

    `values` are the different values of its `n_cells` filled cells, in order of first appearance:
    floats for a column of numbers, and objects for text.
    """
    heading, is_text = headings[place], values.dtype == object
    all_differ = len(values) == n_cells > 0
    most_differ = 2 * len(values) >= n_cells + FEWEST_ROWS
    if not is_text and not (np.isfinite(values).all() and (values % 1 == 0).all()):
        return None
    is_name = is_text and len(values) > 2 and names_a_person(heading)
    if (all_differ or most_differ) and (is_name or names_an_id(heading, leading=place == 0)):
        return "heading"
    if is_text:
        return "different" if most_differ else None
    counts_rows = all_differ and most_differ and values[0] in (0, 1) and all(np.diff(values) == 1)
    return "counter" if counts_rows and not _is_an_x(heading, headings) else None


def _is_an_x(heading: str, headings: Sequence[str]) -> bool:
    """Whether 1, 2, 3… is something to learn from: all that there is, or an x beside a y."""
    variables = list(filter(_VARIABLE.fullmatch, headings))
    return len(headings) <= 2 or (heading in variables and len(variables) > 1)


def names_an_id(heading: str, leading: bool = True) -> bool:
    """Whether a heading says that its column numbers the rows. Some say so only when `leading`.

    >>> [names_an_id(heading) for heading in ("PassengerId", "1、您的学号：", "No.", "acid")]
    [True, True, True, False]
    """
    heading = _plain(heading)
    return bool(_ID.search(heading) or (leading and _LEADING_ID.fullmatch(heading)))


def names_a_person(heading: str) -> bool:
    """Whether a heading says that its column holds names.

    >>> names_a_person("Full name"), names_a_person("2、您的姓名："), names_a_person("game")
    (True, True, False)
    """
    return _NAME.fullmatch(_plain(heading)) is not None


def _plain(heading: str) -> str:
    return unicodedata.normalize("NFKC", heading[-_LONGEST_HEADING:])
