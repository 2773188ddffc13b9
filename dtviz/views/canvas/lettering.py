"""Measure and wrap text without a font, since the reader's browser has the fonts, not we."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, chain, groupby, takewhile, zip_longest

from dtviz.core.splits import Split
from dtviz.core.table import Dataset
from dtviz.text.cells import legible
from dtviz.views.web.markup import printable

_MOST_CHARACTERS = 1500
_PIECE = re.compile(r"[^\s\-_/、]*[\s\-_/、]?")


def text_width(text: str, size: float = 12, bold: bool = False) -> float:
    """A slightly generous width in pixels."""
    return sum(map(_ems, text)) * size * (1.07 if bold else 1)


def wrap(text: str, width: float, size: float = 12) -> list[str]:
    """Break text into lines, between words where possible.

    >>> wrap("slightly curled", 60)
    ['slightly', 'curled']
    """
    lines = [""]
    for piece in _PIECE.findall(printable(short(text, _MOST_CHARACTERS))):
        for part in [piece] if text_width(piece.rstrip(), size) <= width else piece:
            if lines[-1] and text_width((lines[-1] + part).rstrip(), size) > width:
                lines.append("")
            lines[-1] += part
    return [line.rstrip() for line in lines]


def one_line(value: object, width: float, size: float = 12, among: Iterable[object] = ()) -> str:
    """The same as `short`, for a width in pixels."""
    ends = accumulate(size * _ems(character) for character in legible(value))
    return printable(short(value, sum(1 for _ in takewhile(lambda x: x <= width, ends)), among))


def short(value: object, most: int = 40, among: Iterable[object] = ()) -> str:
    """A label, cut to about `most` characters. It keeps what tells it from the others `among`.

    >>> shifts = ["works the late shift on every Monday", "works the late shift on every Friday"]
    >>> short(shifts[0], 24), short(shifts[0], 24, among=shifts)
    ('works the late shift on…', 'works the la…every Monday')
    """
    text = legible(value)
    if len(text) <= most:
        return text
    start, reach = text[: most // 2], max(most // 4, 1)
    rivals = [other for other in map(legible, among) if other.startswith(start)]
    forks = list(_forks(text, rivals))
    if not forks:
        return text[: most - 1] + "…"
    kept = {*range(len(start)), *(k for at in forks for k in range(at - reach, at + reach))}
    runs = groupby(enumerate(text), lambda place: place[0] in kept)
    return "".join("".join(c for _, c in run) if is_kept else "…" for is_kept, run in runs)


def short_answer(split: Split, branch: int, most: int = 40) -> str:
    """What is written on a branch, told apart from the split's other answers."""
    return short(split.answer(branch), most, map(split.answer, range(len(split.labels))))


def short_condition(data: Dataset, split: Split, branch: int, most: int) -> str:
    """What is true of a branch's rows, told apart from other branches and other columns."""
    others = map(split.condition, range(len(split.labels)))
    return short(split.condition(branch), most, chain(others, data.frame.columns))


def _forks(text: str, rivals: list[str]) -> Iterator[int]:
    """Each place at which some of the rivals stop agreeing with the text."""
    while rivals := [rival for rival in rivals if rival != text]:
        places = enumerate(zip_longest(text, min(rivals), max(rivals)))
        at = next(k for k, characters in places if len(set(characters)) > 1)
        yield at
        rivals = [rival for rival in rivals if rival[at : at + 1] == text[at : at + 1]]


@cache
def _ems(character: str) -> float:
    if character in " iljtfr.,:;'!|()[]/-·":
        return 0.36
    if character in "mwMW%@&…" or unicodedata.east_asian_width(character) in "WF":
        return 1.0
    return 0.58 if character.islower() or character.isdigit() else 0.74
