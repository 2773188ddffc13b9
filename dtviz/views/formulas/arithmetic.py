"""Work out a formula from its printed figures, as a reader with a calculator would."""

import math
import re
from collections import deque
from decimal import Decimal

NUMBER = r"\d+(?:\.\d+)?(?:e[+-]\d+)?"

_TOKEN = re.compile(rf"{NUMBER}|\\[a-z]+|\S")
_SILENT = re.compile(r"\\left|\\right|\\cdots \+ (?=0(?![\d.]))")  # "⋯ + 0" stands for zeros
_ENDS_A_PRODUCT = ("+", "-", ")", "}", "")

Tokens = deque[str]


def value(latex: str) -> float:
    r"""What a piece of arithmetic comes to; NaN if it holds a symbol or leaves terms out.

    >>> value(r"-\frac{1}{4}\log_{2}\frac{1}{4} + 2 \times 3^2"), value("1 - p")
    (18.5, nan)
    """
    tokens = deque([*_TOKEN.findall(_SILENT.sub("", latex)), ""])
    try:
        total = _sum(tokens)
    except (ValueError, ArithmeticError, IndexError):
        return math.nan
    return math.nan if tokens[0] else total


def rounds_to(worked: float, printed: str) -> bool:
    """Whether a value, rounded as at school to the last printed digit, is the printed number.

    >>> rounds_to(0.2468, "0.247"), rounds_to(0.246, "0.247"), rounds_to(0.0625, "0.062")
    (True, False, False)
    """
    figure = Decimal(printed)
    last_place = 10.0 ** int(figure.as_tuple().exponent)
    excess = (worked - float(figure)) / math.copysign(last_place, figure)
    return -0.5 <= round(excess, 6) < 0.5


def _sum(tokens: Tokens) -> float:
    total = 0.0 if tokens[0] == "-" else _product(tokens)
    while tokens[0] in ("+", "-"):
        total += _product(tokens) if tokens.popleft() == "+" else -_product(tokens)
    return total


def _product(tokens: Tokens) -> float:
    total = _power(tokens)
    while tokens[0] not in _ENDS_A_PRODUCT:
        sign = tokens.popleft() if tokens[0] in (r"\times", "×", "/") else "×"
        total = total / _power(tokens) if sign == "/" else total * _power(tokens)
    return total


def _power(tokens: Tokens) -> float:
    base = _atom(tokens)
    if tokens[0] != "^":
        return base
    tokens.popleft()
    return math.pow(base, _atom(tokens))


def _atom(tokens: Tokens) -> float:
    match token := tokens.popleft():
        case "(" | "{":
            inside = _sum(tokens)
            tokens.popleft()
            return inside
        case "-":
            return -_power(tokens)
        case r"\frac":
            return _atom(tokens) / _atom(tokens)
        case r"\ln":
            return math.log(_power(tokens))
        case r"\exp":
            return math.exp(_atom(tokens))
        case r"\log":
            tokens.popleft()  # the "_" before its base
            base = _atom(tokens)
            return math.log(_power(tokens), base)
    return float(token)
