"""Read an answer as a student types it. Nothing is ever evaluated."""

import math
import re
from decimal import Decimal
from numbers import Real

import numpy as np
import pandas as pd

# Full-width forms, and the other signs that keyboards and word processors put in.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN = _NARROW | str.maketrans("−–。÷≦⩽≃≒", "--./≤≤≈≈")
_DECIMAL = r"(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?"
# A sign before the number, perhaps after a name that holds no number itself: "≈", "Gain(D1, a) =".
_LEAD = r"(?:(?:[^\d().=≈≤~<>]\d?|\([^()]*\))*(?:<=|[=≈≤~]|约)\s*)?"
_NUMBER = re.compile(
    rf"{_LEAD}([+-]?)\s*({_DECIMAL})\s*(?:(%)|/\s*({_DECIMAL}))?\s*(?:bits?|比特)?"
)
_QUOTES = "\"'“”‘’「」 "
_LONGEST = 100


def is_blank(answer: object) -> bool:
    """Whether this stands for "not answered yet"."""
    if isinstance(answer, str):
        return not spelling(answer)
    return answer is None or answer is ... or answer is pd.NA


def spelling(words: str) -> str:
    """Words without regard to letter case, width, spacing, quotes around them or a full stop.

    >>> spelling(" “Ｓｋｙ”。")
    'sky'
    """
    plain = " ".join(words.translate(_PLAIN).casefold().split())
    return plain.lstrip(_QUOTES).rstrip(f"{_QUOTES}.…")


def number(answer: object) -> float | None:
    """The finite number that an answer stands for, or None if there is none.

    >>> number("0,25"), number("２５％"), number("Gain(D, a) ≈ 1/4"), number("1 - 0.75")
    (0.25, 0.25, 0.25, None)
    """
    if isinstance(answer, np.ndarray) and answer.size == 1:
        answer = answer.item()
    try:
        if isinstance(answer, str):
            value = _typed(spelling(answer))
        elif isinstance(answer, Real | Decimal) and not isinstance(answer, bool):
            value = float(answer)
        else:
            return None
    except (ArithmeticError, TypeError, ValueError):
        return None
    return value if math.isfinite(value) else None


def _typed(text: str) -> float:
    found = _NUMBER.fullmatch(text) if len(text) <= _LONGEST else None
    if not found:
        return math.nan
    sign, top, percent, bottom = (part.replace(",", ".") for part in found.groups(""))
    return float(sign + top) / (100 if percent else float(bottom or 1))
