"""How cells, levels and classes are written, everywhere."""

from typing import Any

import numpy as np
import pandas as pd

from dtviz.text.numbers import exact


def written(value: object) -> str:
    """A cell, level or class as a reader would write it.

    >>> written(2.0), written(pd.Timestamp("2024-03-01")), written(np.nan)
    ('2', '2024-03-01', '?')
    """
    if isinstance(value, tuple):  # an id of several parts
        return " ".join(map(written, value))
    if value is None or value is pd.NA or value != value:
        return "?"
    if isinstance(value, pd.Timestamp):
        return str(value).removesuffix(" 00:00:00")
    return exact(value) if isinstance(value, float) else str(value)


def legible(value: object) -> str:
    """The same as `written`, but a number that was never rounded is cut short, and shows it.

    >>> legible(0.3815), legible(2 / 3), legible(-123456789.123456)
    ('0.3815', '0.66666…', '-123456789.1…')
    """
    text = written(value)
    digits, e, exponent = text.partition("e")
    significant = digits.lstrip("-0.")
    if not (isinstance(value, float) and "." in digits and len(significant) > 11):
        return text
    end = max(len(digits) - len(significant) + 5 + ("." in significant), digits.index(".") + 2)
    return f"{digits[:end]}…{e}{exponent}"


def plain(value: object) -> Any:
    """A name, level or class as JSON can hold it: itself if possible, otherwise as written.

    >>> plain(np.int64(2)), plain(pd.Interval(0, 5))
    (2, '(0, 5]')
    """
    if isinstance(value, np.number | np.bool_):
        value = value.item()
    return value if isinstance(value, str | int | float | None) else written(value)
