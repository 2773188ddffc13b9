"""Numbers as people write them: 1,234.5, 1.234,5, 12%, ¥30, (40) and 1.7 m."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from dtviz.core.measures import Floats
from dtviz.data.reading.grid import Words, narrow

CURRENCY = r"US\$|HK\$|NT\$|R\$|[$€£¥₹₩元]|RMB|CNY|USD|EUR|GBP"
_UNIT = (
    r"[%‰岁分℃°]|°[CF]|[kcm]?m|[km]?g|lbs?|m[lL]|min|"
    r"万元|厘米|毫米|千米|公里|米|千克|公斤|克|斤|分钟|小时"
)
_WRITTEN = re.compile(
    rf"(?P<sign>[-+–]?) ?(?P<before>{CURRENCY})? ?(?P<late_sign>-?)"
    rf"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9.])?)(?:[eE](?P<power>[-+]?[0-9]{{1,3}}))?"
    rf" ?(?P<after>{CURRENCY}|{_UNIT})?"
)
_DIGITS = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}([,' ]\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([.' ]\d{3})+)(,\d+)?"),
}
_PLAIN_CHARACTERS = re.compile(r"[-+.0-9eE]*")
_SHIFTS = {"%": -2, "‰": -3}
_CODE = re.compile(r"^(?:0\d+|\d{16,})$", re.MULTILINE)
EITHER_MARK = re.compile(r"[-+]?[1-9]\d{0,2}\.\d{3}")


@dataclass(frozen=True, slots=True)
class Number:
    """A word's value if the decimal mark is a point, and if it is a comma; NaN if it has none."""

    by_point: float
    by_comma: float
    unit: str = ""

    @property
    def mark(self) -> str | None:
        """The decimal mark that this word proves."""
        return "," if math.isnan(self.by_point) else "." if math.isnan(self.by_comma) else None

    @property
    def is_ambiguous(self) -> bool:
        return self.mark is None and self.by_point != self.by_comma

    def value(self, mark: str | None) -> float:
        return self.by_comma if (mark or self.mark) == "," else self.by_point


def number(word: str) -> Number | None:
    """The ways to read a word as a number, or None if it is not one.

    >>> number("1,234"), number("12,5 %").value(","), number("0-10")
    (Number(by_point=1234.0, by_comma=1.234, unit=''), 0.125, None)
    """
    word = narrow(word).removeprefix("'")
    if word.startswith("(") and word.endswith(")"):  # an accountant's minus
        word = f"-{word[1:-1]}"
    if not (parts := _WRITTEN.fullmatch(word)):
        return None
    unit = (parts["before"] or "") + (parts["after"] or "")
    sign = "-" if parts["sign"] in ("-", "–") or parts["late_sign"] else ""
    power = int(parts["power"] or 0) + _SHIFTS.get(unit, 0)
    point, comma = (float(f"{sign}{_bare(parts['digits'], mark, power)}") for mark in ".,")
    if unit in ("$", "£", "¥", "元") and math.isfinite(point) and point != comma:
        comma = math.nan  # these currencies are written with a decimal point
    return Number(point, comma, unit) if math.isfinite(point) or math.isfinite(comma) else None


def is_unit(word: str) -> bool:
    return re.fullmatch(f"{CURRENCY}|{_UNIT}", narrow(word)) is not None


def _bare(digits: str, mark: str, power: int) -> str:
    if not _DIGITS[mark].fullmatch(digits):
        return "nan"
    whole, _, fraction = digits.partition(mark)
    return f"{re.sub('[^0-9]', '', whole)}.{fraction}e{power}"


def plain_numbers(words: Words) -> Floats | None:
    """The words' values if all are written as Python writes numbers. This is the quick way."""
    if not _PLAIN_CHARACTERS.fullmatch("".join(words)):
        return None
    try:
        values = words.astype(float)
    except ValueError:
        return None
    return values if np.isfinite(values).all() else None


def has_codes(words: Iterable[str]) -> bool:
    """Whether a number would lose something of a word: a leading zero, or its last digits."""
    return _CODE.search(narrow("\n".join(words))) is not None
