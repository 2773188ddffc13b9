"""Formulas are LaTeX strings. Browsers get them as MathML, which needs no script or network."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from math import isnan

from latex2mathml.converter import convert
from markupsafe import Markup, escape

from dtviz.text.numbers import amount, percent
from dtviz.views.formulas.arithmetic import NUMBER, rounds_to, value
from dtviz.views.web.markup import printable, tag

MOST_TERMS = 8

_ESCAPES = {character: "\\" + character for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
}
_UNESCAPES = {code: character for character, code in _ESCAPES.items()}
_ESCAPED = "|".join(map(re.escape, _UNESCAPES))
_TEXT = re.compile(rf"\\text\{{((?:{_ESCAPED}|[^\\{{}}])*)\}}")
_FIRST_SLOT = 0xE000  # characters for private use, which no rule here matches
_SLOT = re.compile(r"<mtext>(\d+)</mtext>")
_OPENS, _CLOSES = ("{", r"\left", r"\begin"), ("}", r"\right", r"\end")
# The converter leaves it to browsers to guess each sign's role, and some guesses look wrong.
_SPACING = (
    ("<mo>&#x02223;", '<mo stretchy="false" lspace="0.2em" rspace="0.2em">|'),
    ('<mo(?: stretchy="false")?>(&#x0007C;|&#x0002F;)</mo>', r"<mtext>\1</mtext>"),
    ("((?:&#x0003D;|&#x02248;|&#x00028;)</mo>)<mo>(&#x02212;)", r'\1<mo form="prefix">\2'),
    ("<mi>ln</mi>", '<mo lspace="0.1em" rspace="0.17em">ln</mo>'),
    ("<mo>(&#x02211;|&#x23DF;)", r'<mo class="dt-large-sign">\1'),
)
_BETWEEN_SIDES = re.compile(r"( = | \\approx |,? ?\\q?quad ?|\\;)")
_RESULT = re.compile(rf"(-?{NUMBER})(\\%)?")
_SIGN = r" (?:[=+-]|\\approx)(?= )"
_POWER = re.compile(r"(?<=\d)e([+-]\d+)")


def text(words: object) -> str:
    r"""Anyone's words, safe inside a formula.

    >>> print(text("R&D $"))
    \text{R\&D \$}
    """
    return rf"\text{{{escaped(words)}}}"


def escaped(words: object) -> str:
    return "".join(_ESCAPES.get(c, c) for c in printable(words))


def around_texts(latex: str, change: Callable[[str], str]) -> str:
    """Change a formula while people's words are out of it: a user's "1 = 2" is only a name."""
    texts = [found[0] for found in _TEXT.finditer(latex)]
    slots = map(chr, count(_FIRST_SLOT))
    changed = change(_TEXT.sub(lambda _: f"\0{next(slots)}", latex))
    return re.sub("\0(.)", lambda found: texts[ord(found[1]) - _FIRST_SLOT], changed)


def fraction(top: float, bottom: float) -> str:
    return rf"\frac{{{amount(top)}}}{{{amount(bottom)}}}"


def percentage(share: float) -> str:
    return percent(share).replace("%", r"\%")


def out_of(share: float, n: int) -> str:
    r"""A share of n rows, as a fraction and a percentage.

    >>> print(out_of(0.75, 8))
    \frac{6}{8} = 75.0\%
    """
    return f"{fraction(round(share * n), n)} = {percentage(share)}"


def addend(value: float) -> str:
    """A number that may follow a sign."""
    return f"({amount(value)})" if value < 0 else amount(value)


def summed(terms: Sequence[str], sign: str = "+") -> str:
    r"""Terms joined by a sign. A long sum leaves out its zeros, then its middle but the largest.

    >>> print(summed("0 0 0 5 0 0 0 2 0".split()))
    5 + 2 + 0 + \cdots + 0
    >>> print(summed("1 2 3 4 90 6 7 8 9".split()))
    1 + 2 + \cdots + 90 + \cdots + 9
    """
    if len(terms) <= MOST_TERMS:
        return f" {sign} ".join(terms)
    sizes = {term: abs(value(term)) for term in set(terms)}
    terms = [term for term in terms if sizes[term] != 0]
    if len(terms) <= MOST_TERMS - 2:
        return f" {sign} ".join([*terms, r"0 + \cdots + 0"])
    largest = terms.index(max(terms, key=sizes.__getitem__))
    middle = [r"\cdots", terms[largest]] if 2 < largest < len(terms) - 1 else [terms[2]]
    return f" {sign} ".join([*terms[:2], *middle, r"\cdots", terms[-1]])


@lru_cache(maxsize=2048)
def as_printed(latex: str, about: str = r"\approx") -> str:
    r"""The one rule for rounding: "=" stays only if the printed figures give the printed result.

    >>> print(as_printed("0.940 - 0.892 = 0.048"), as_printed("0.940 - 0.694 = 0.247"), sep="\n")
    0.940 - 0.892 = 0.048
    0.940 - 0.694 \approx 0.247
    """

    def checked(bare: str) -> str:
        parts = _BETWEEN_SIDES.split(bare)
        for k in range(1, len(parts), 2):
            if parts[k] == " = " and (result := _RESULT.fullmatch(parts[k + 1])):
                worked = value(parts[k - 1]) * (100 if result[2] else 1)
                if not (isnan(worked) or rounds_to(worked, result[1])):
                    parts[k] = f" {about} "
        return "".join(parts)

    return around_texts(latex, checked)


@lru_cache(maxsize=2048)
def math(latex: str, inline: bool = False) -> Markup:
    """A formula as MathML, in pieces between which a long line can break."""
    texts: list[str] = []

    def set_aside(found: re.Match[str]) -> str:  # the converter neither escapes nor unescapes
        texts.append(re.sub(_ESCAPED, lambda sign: _UNESCAPES[sign[0]], found[1]))
        return rf"\text{{{len(texts) - 1}}}"

    def put_back(found: re.Match[str]) -> str:
        words = re.sub("^ | $", "\N{NO-BREAK SPACE}", texts[int(found[1])])  # WebKit trims spaces
        return f"<mtext>{escape(words)}</mtext>"

    bare = with_powers(_TEXT.sub(set_aside, latex))
    bare = re.sub(r"\\(?:mathrm|operatorname)\{([^{}]*)\}", set_aside, bare)
    pieces = (_SLOT.sub(put_back, _mathml(piece, inline)) for piece in _pieces(bare))
    return tag("span", Markup("<wbr>".join(pieces)), class_="dt-formula")


def with_powers(bare: str) -> str:
    """1e-07 as a power of ten."""
    return _POWER.sub(lambda e: rf"{{\times}}10^{{{int(e[1])}}}", bare)


def _mathml(latex: str, inline: bool) -> str:
    """Unless `inline`, fractions are at full size, to be read from the back of a room."""
    mathml = convert(latex, display="inline" if inline else "block")
    mathml = mathml.replace('display="block"', 'displaystyle="true"', 1)
    if re.match(_SIGN, latex):  # a later piece, whose sign is not a prefix
        mathml = mathml.replace("<mo>", '<mo form="infix">', 1)
    for pattern, better in _SPACING:
        mathml = re.sub(pattern, better, mathml)
    return mathml


def _pieces(latex: str) -> Iterator[str]:
    """Cut before each =, ≈, + and −, and after each wide space, outside braces.

    A second equation on a line keeps its name: no line ends in a lone α.
    """
    depth, start = 0, 0
    for found in re.finditer(
        rf"\\[{{}}]|[{{}}]|\\(left|right|begin|end)\b|{_SIGN}|(?<=quad) ", latex
    ):
        depth += (found[0] in _OPENS) - (found[0] in _CLOSES)
        is_name = start and re.fullmatch(r" \S+ =", latex[start : found.end()])
        if depth == 0 and found[0].startswith(" ") and not is_name:
            yield latex[start : found.start()]
            start = found.start()
    yield latex[start:]
