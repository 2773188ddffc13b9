"""Which row holds the column names, judged by how each row compares with those below it."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

import numpy as np

from dtviz.data.identifiers import names_a_person, names_an_id
from dtviz.data.reading import dates, numbers
from dtviz.data.reading.grid import Codes, Grid
from dtviz.data.reading.options import Choice, Options, ask
from dtviz.data.reading.summary import quoted_list
from dtviz.data.reading.words import MISSING, NOTE, is_known_heading
from dtviz.text import say

_ROWS = 120  # the rows that are looked at
_COLUMNS = 60
_LOOK_AHEAD = 12
_RULE = re.compile("[-–—:=]*")  # no unit, or a line drawn under the names


@dataclass(frozen=True)
class Votes:
    """How many of a row's cells speak for its being data, and how many against."""

    data: int  # a number above numbers, or a level that comes again
    strong: int  # a word above numbers, or an id's heading
    weak: int  # a word that never comes again, above words that do; or a heading of names

    @property
    def is_heading(self) -> bool:
        return self.data == 0 and self.strong + self.weak > 0


class Top:
    """The first rows that are not empty, as text. A row is given by its place among them."""

    def __init__(self, grid: Grid, places: Codes) -> None:
        self.places = places[:_ROWS]
        codes = grid.codes[self.places]
        filled = (codes != 0).sum(axis=0)
        enough = min(max(2, filled.max() / 4), filled.max())
        self.columns = np.flatnonzero(filled >= enough)[:_COLUMNS]
        self.cells: list[list[str]] = grid.words[codes[:, self.columns]].tolist()
        self.shape_of = cache(_shape)

    @cached_property
    def numeric(self) -> list[bool]:
        """For each column, whether its later rows hold mostly numbers or dates."""
        later = self.cells[(len(self.cells) + 1) // 3 :]
        known = (
            [c for c in column if c and c not in MISSING] for column in zip(*later, strict=True)
        )
        return [
            2 * sum(self.shape_of(c) == "9" for c in cells) >= max(len(cells), 1) for cells in known
        ]

    def votes(self, row: int) -> Votes:
        """A copy of the row is the header again, unless the row looks like data without it."""
        below = self.cells[row + 1 :]
        votes = self._votes(row, [cells for cells in below if cells != self.cells[row]])
        return self._votes(row, below) if votes.data and not votes.strong else votes

    def _votes(self, row: int, below: list[list[str]]) -> Votes:
        tally: Counter[str] = Counter()
        for place, cell in enumerate(self.cells[row]):
            if cell and cell not in MISSING:
                tally[self._vote(cell, [cells[place] for cells in below], place)] += 1
        return Votes(tally["data"], tally["strong"], tally["weak"])

    def _vote(self, cell: str, below: list[str], place: int) -> str:
        shapes = [self.shape_of(other) for other in below if other]
        if self.shape_of(cell) in shapes:
            return "data"
        if (self.numeric[place] and self.shape_of(cell) != "9") or names_an_id(cell, False):
            return "strong"
        return "weak" if len(set(shapes)) < len(shapes) or names_a_person(cell) else "none"

    def repeats(self, row: int) -> int:
        """How many of a row's words come again in their columns."""
        return sum(
            cell in below
            for cell, *below in zip(*self.cells[row:], strict=True)
            if cell and self.shape_of(cell) != "9"
        )

    def known_headings(self, row: int) -> int:
        """How many cells head ids or names. One that ends in a colon may just label a detail."""
        return sum(is_known_heading(cell) and cell[-1] not in ":：" for cell in self.cells[row])

    def numbers_questions(self, row: int, above: int) -> bool:
        """Whether a row such as 学号,姓名,1,2 is a header, though its numbers look like data."""
        below_details = re.search("[:：]", "".join(self.cells[above]))
        is_known = self.known_headings(row) >= (1 if below_details else 2)
        return is_known and _run(self.cells[row])[:1] == [1]

    def fullness(self, row: int) -> int:
        """The different names in a row. The id column needs none."""
        first, *rest = self.cells[row]
        return len(set(rest) - {""}) + bool(first or all(rest))

    def is_wide(self, row: int) -> bool:
        first, *rest = self.cells[row]
        return 2 * (sum(map(bool, rest)) + bool(first or all(rest))) > len(self.columns)

    def follows_a_gap(self, row: int) -> bool:
        """Whether an empty row comes before this one, in a file that is not double-spaced."""
        steps = np.diff(self.places)
        return bool(steps[row - 1] > np.median(steps))


def first_row(top: Top) -> int:
    """The table's first row, below any title, export details or names of groups of columns."""
    count = len(top.cells)
    if len(top.columns) == 1:
        return _first_of_one_column(top)
    start = next((row for row in range(count) if top.is_wide(row)), 0)
    for row in range(start + 1, min(start + _LOOK_AHEAD, count - 1)):
        if not top.is_wide(row):
            continue
        votes = top.votes(row)
        if votes.is_heading or (votes.strong and top.numbers_questions(row, start)):
            fuller = top.fullness(row) > top.fullness(start)
            apart = top.follows_a_gap(row) and (votes.strong or not top.votes(start).is_heading)
            known = top.known_headings(row) > top.known_headings(start)
            if fuller or (top.fullness(row) == top.fullness(start) and (apart or known)):
                start = row
        elif top.fullness(row) == len(top.columns) and votes.data > votes.strong + votes.weak:
            break
    return start


def _first_of_one_column(top: Top) -> int:
    """In a single column only a well-known name, or a gap, tells the header from a title."""
    cells = [cell for (cell,) in top.cells[:_LOOK_AHEAD]]
    for row, cell in enumerate(cells[1:], 1):
        below_a_title = top.follows_a_gap(row) or (row == 1 and len(cells[0]) > len(cell) + 2)
        is_name = names_an_id(cell, leading=False) or (below_a_title and names_a_person(cell))
        if is_name and top.cells.count([cell]) == 1:
            return row
    if len(cells) > 2 and top.follows_a_gap(1) and top.votes(1).is_heading:
        return 1
    return next((row for row, cell in enumerate(cells) if cell and not NOTE.match(cell)), 0)


def is_header(top: Top, row: int, typed: bool) -> bool:
    """Whether the table's first row names the columns or is already data."""
    votes, cells = top.votes(row), top.cells[row]
    if not typed and len(cells) == 1 and not votes.is_heading and not names_an_id(cells[0]):
        return is_known_heading(cells[0])  # a bare list of names must not lose its first
    if names_an_id(cells[0]) or _counts_up(cells):
        return True
    repeats = top.repeats(row)
    if not typed and not repeats and names_a_person(cells[0]):
        return True
    if votes.strong:
        is_sure = 2 * votes.data <= 2 * votes.strong + votes.weak
    else:
        is_sure = 2 * max(votes.data, repeats) < max(votes.weak, 1)
    if is_sure:
        return True
    enough = 2 * votes.data > len(cells) or re.search(r"\d", "".join(cells))
    if enough and not votes.strong and votes.data > 2 * votes.weak:
        return False
    number = int(top.places[row]) + 1
    choices = [
        Choice(say("reading.as_names"), {"header": number}),
        Choice(say("reading.as_data"), {"header": None}),
    ]
    raise ask("reading.header_or_data", choices, row=number)


def is_units(top: Top, options: Options) -> bool:
    """Whether the row below the header gives units. Other odd words there raise a question."""
    if len(top.cells) < 4 or (number := int(top.places[1]) + 1) in options.keep:
        return False
    if all(_RULE.fullmatch(cell) for cell in top.cells[1]):
        return not any("+" in cells for cells in top.cells)
    votes = top.votes(1)
    if not votes.is_heading:
        return False
    filled = [cell for cell in top.cells[1] if cell and cell not in MISSING]
    if votes.strong and all(cell[0] in "([（" or numbers.is_unit(cell) for cell in filled):
        return True
    is_odd = votes.strong > 1 or votes.strong + votes.weak == len(top.columns) > 1
    if is_odd and options.missing is None:
        choices = [
            Choice(say("reading.as_data"), options.with_row("keep", number)),
            Choice(say("reading.as_skipped"), options.with_row("skip", number)),
            Choice(say("reading.as_names"), {"header": number}),
        ]
        raise ask("reading.odd_first_row", choices, row=number, cells=quoted_list(filled))
    return False


def _shape(cell: str) -> str:
    """What cells of one kind share: "9" for any number or date, "s9" for s001."""
    if numbers.number(cell) or dates.readings(cell):
        return "9"
    return re.sub(r"\d", "9", cell).casefold()


def _run(cells: list[str]) -> list[int]:
    """A row's small whole numbers, if each is one more than the last."""
    run = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 5]
    return run if all(b == a + 1 for a, b in pairwise(run)) else []


def _counts_up(cells: list[str]) -> bool:
    """Headings that are years, or that number the columns from 0 or 1."""
    if len(run := _run(cells)) < 2:
        return False
    return 1900 < run[0] < 2100 or (len(run) > 2 and run[0] <= 1 and len(run) >= len(cells) - 2)
