"""Colours and class marks. `style.css` swaps the neutral colours in the dark theme."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from dtviz.data.bundled import in_english
from dtviz.text.cells import written

INK = "#1f2430"
SOFT = "#5b6475"  # secondary text
LINE = "#b4bcc9"
GRID = "#e6e9ef"
PAPER = "#ffffff"
ACCENT = "#7a3ee8"  # only ever "the step you are on"
THEMED = {"ink": INK, "soft": SOFT, "line": LINE, "grid": GRID, "paper": PAPER, "accent": ACCENT}

# The first six are Okabe and Ito's colour-blind-safe colours, with a lighter blue.
COLOURS = (
    *("#0b7fc2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9"),
    *("#8c8c8c", "#a6761d", "#b5bd22", "#b2476b", "#3d52b5", "#ff8f73", "#2f7020"),
    *("#19cfc2", "#d81b2b", "#f2d544", "#8fd694", "#e83ec8", "#1d6b75", "#c9b08f"),
)
SHAPES = ("circle", "square", "triangle", "diamond", "nabla", "plus", "cross")

_YES = {"yes", "y", "true", "good", "1", "是", "好"}
_NO = {"no", "n", "false", "bad", "0", "否", "坏", "差"}


class Look(NamedTuple):
    """How a class is drawn. Twenty colours and seven shapes make 140 different pairs."""

    colour: str
    shape: str
    rank: int


def look(rank: int) -> Look:
    return Look(COLOURS[rank % len(COLOURS)], SHAPES[rank % len(SHAPES)], rank)


def looks(classes: Sequence[Any]) -> list[Look]:
    """A look for each class. It goes by name, so a shuffled or translated table looks the same.

    >>> [look.shape for look in looks(["no", "yes"])]
    ['square', 'circle']
    """
    names = [name.casefold() for name in in_english([written(name) for name in classes])]
    if len(names) == 1 and names[0] in _NO:
        return [look(1)]
    first = _YES if len(names) == 2 else ()
    order = sorted(range(len(names)), key=lambda k: (names[k] not in first, _natural(names[k])))
    return [look(order.index(k)) for k in range(len(names))]


def _natural(name: str) -> str:
    """A key that puts "class 9" before "class 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)


def by_look(classes: Sequence[Any], counts: Iterable[float]) -> list[tuple[Look, float]]:
    """Each class's look with its count, in the order in which pictures list them."""
    return sorted(zip(looks(classes), counts, strict=True), key=lambda part: part[0].rank)


def display_order(classes: Sequence[Any]) -> list[int]:
    """The classes' codes, in the order in which pictures and formulas list them."""
    ranks = [look.rank for look in looks(classes)]
    return sorted(range(len(classes)), key=ranks.__getitem__)
