"""Rows below the header that are not data: totals, notes, and rows of the wrong length."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from dtviz.data.reading import numbers
from dtviz.data.reading.grid import Codes, Flags, Grid
from dtviz.data.reading.header import Top
from dtviz.data.reading.options import Choice, Options, ask
from dtviz.data.reading.summary import Summary, quoted
from dtviz.data.reading.words import MISSING, NOTE, STATISTIC, SURE_STATISTIC
from dtviz.text import say

_MOST_NOTES = 30
_ALSO_NAMES: dict[str, Callable] = {"sum": np.sum, "max": np.max, "min": np.min}


def without_remarks(
    grid: Grid, head: int | None, body: Codes, options: Options, summary: Summary, typed: bool
) -> Codes:
    """The body without repeats of the header, notes at its end, and totals."""
    if head is not None:
        again = (grid.codes == grid.codes[head]).all(axis=1)[body]
        again &= ~np.isin(body + 1, list(options.keep))
        summary.add("reading.header_again", *body[again] + 1)
        body = body[~again]
    if len(body) < 2:
        return body
    top, end = Top(grid, body), len(body)
    while end > max(1, len(body) - _MOST_NOTES) and _is_note(grid, top, body[:end], typed):
        if body[end - 1] + 1 in options.keep:
            break
        end -= 1
    summary.add("reading.notes", *body[end:] + 1)
    body = body[:end]
    totals = _totals(grid, body, options)
    if typed and body[-1] + 1 not in options.keep and not totals[-1]:
        totals[-1] = _is_bare_total(grid, top, body[~totals], options)
    summary.add("reading.totals", *body[totals] + 1)
    return body[~totals]


def _is_note(grid: Grid, top: Top, body: Codes, typed: bool) -> bool:
    """Whether the last row is a remark: nearly empty, and unlike the column that it stands in."""
    codes = grid.codes[body[-1]]
    filled = np.flatnonzero(codes)
    column, word = filled[0], grid.words[codes[filled[0]]]
    if len(filled) > max(1, len(top.columns) / 2) or word in MISSING:
        return False
    if word[0] in "*#※" and any(map(numbers.number, grid.words[codes[filled]])):
        return False  # a starred name, and its mark
    above = grid.codes[body[:-1], column]
    shapes = [top.shape_of(other) for other in grid.words[above[:100]]]
    if codes[column] in above or 2 * shapes.count(top.shape_of(word)) > len(shapes):
        return False
    if NOTE.match(word) and 2 * sum(bool(NOTE.match(shape)) for shape in shapes) < len(shapes):
        return True
    if not typed or len(top.columns) == 1 or numbers.number(word):
        return False
    steps = np.diff(body[-_MOST_NOTES:])
    below_a_gap = steps[-5:].max() > np.median(steps)
    is_long = len(word) > 2 * np.median([len(other) for other in grid.words[above[:100]]]) + 4
    return len(filled) == 1 and ((below_a_gap and is_long) or 2 * shapes.count("9") > len(shapes))


def _totals(grid: Grid, body: Codes, options: Options) -> Flags:
    """The rows that sum up the others, and begin with a word such as Total or 最高分."""
    codes = grid.codes[body]
    labels = codes[np.arange(len(body)), (codes != 0).argmax(axis=1)]
    distinct = pd.unique(labels)
    # A quick sieve before the pattern: short, and not ending in a digit.
    short = distinct[[len(word) < 13 and word[-1:] > "9" for word in grid.words[distinct]]]
    labelled = np.isin(labels, [code for code in short if STATISTIC.fullmatch(grid.words[code])])
    found, others = np.zeros(len(body), bool), body[~labelled]
    if len(others) and labelled.any():
        top = Top(grid, others)
        counts = np.bincount(labels)
        for place in np.flatnonzero(labelled)[-1000:]:
            if body[place] + 1 not in options.keep:
                is_level = counts[labels[place]] > 1
                is_last = body[place] > others[-1] and not is_level
                found[place] = _is_total(grid, top, others, body[place], is_last, options)
    return found


def _is_total(
    grid: Grid, top: Top, others: Codes, row: int, is_last: bool, options: Options
) -> bool:
    """A total stands apart, and its word can be no value. One sign without the other is a question.

    The word may be a student called Sum, or a level, as in good, average and poor.
    """
    cells = grid.words[grid.codes[row, top.columns]].tolist()
    word, *rest = filter(None, grid.words[grid.codes[row]])
    is_sure = word.casefold() == "total" and _columns_giving(np.sum, grid, others, row) > 0
    is_sure |= bool(SURE_STATISTIC.fullmatch(word))
    if not is_sure:
        if word not in cells or not all(cell in MISSING or numbers.number(cell) for cell in rest):
            return False
        shapes = {top.shape_of(other[cells.index(word)]) for other in top.cells} - {""}
        is_sure = bool(shapes) and all("9" in shape for shape in shapes)  # numbers, or ids like D7
    statistic = None if is_sure else _ALSO_NAMES.get(word.casefold())
    if statistic and not (is_last and _columns_giving(statistic, grid, others, row)):
        return False
    lacks_text = not all(cell or numeric for cell, numeric in zip(cells, top.numeric, strict=True))
    if is_sure != (is_last or lacks_text):
        raise _ask_about_total(row + 1, word, options)
    return is_sure


def _is_bare_total(grid: Grid, top: Top, body: Codes, options: Options) -> bool:
    """Whether the last row is a total with no label: it has gaps, and sums where it has none."""
    last = grid.words[grid.codes[body[-1]]]
    if len(body) < 4 or last[top.columns].all():
        return False
    if (n_sums := _columns_giving(np.sum, grid, body[:-1], body[-1])) < np.count_nonzero(last):
        return False
    if n_sums == 1:  # which may be chance
        raise _ask_about_total(body[-1] + 1, next(filter(None, last)), options)
    return True


def _columns_giving(statistic: Callable, grid: Grid, others: Codes, row: int) -> int:
    """How many numbers a row has, if each is the statistic of several others; otherwise 0."""
    cells = grid.words[grid.codes[row]]
    columns = [column for column, cell in enumerate(cells) if numbers.number(cell)]
    for column in columns:
        words = grid.words[grid.codes[np.append(others, row), column]]
        values = numbers.plain_numbers(words[words != ""])
        if values is None or np.count_nonzero(values) < 3:
            return 0
        if not np.isclose(statistic(values[:-1]), values[-1]):
            return 0
    return len(columns)


def _ask_about_total(number: int, word: str, options: Options) -> Exception:
    choices = [
        Choice(say("reading.as_skipped"), options.with_row("skip", int(number))),
        Choice(say("reading.as_data"), options.with_row("keep", int(number))),
    ]
    return ask("reading.total_or_data", choices, row=number, value=quoted(word))


def without_ragged(
    grid: Grid,
    headings: list[str] | None,
    head: int | None,
    body: Codes,
    options: Options,
    summary: Summary,
    typed: bool,
) -> Codes:
    """In a text file, a lost or extra separator moves values into the wrong columns."""
    if grid.widths is None:
        return body
    widths = grid.widths[body]
    usual = int(np.bincount(widths).argmax())
    named = (
        usual if headings is None else max((i for i, h in enumerate(headings, 1) if h), default=0)
    )
    width = usual if head is None or options.unnamed else max(named, grid.widths[head])
    long = grid.codes[body, width:].any(axis=1)
    short = widths < named
    if options.ragged == "skip":
        summary.add("reading.ragged_skipped", *body[long | short] + 1)
        return body[~(long | short)]
    skip = Choice(say("reading.as_ragged_skipped"), {"ragged": "skip"})
    if long.any():
        row = body[long][0]
        raise ask("reading.long_row", [skip], row=row + 1, n=grid.widths[row], width=width)
    shifted = short if typed else short & (widths > 1)  # an id alone is a blank answer sheet
    if options.ragged is None and (doubtful := _doubtful(grid, body[~short], body[shifted])):
        choices = [Choice(say("reading.as_padded"), {"ragged": "pad"}), skip]
        row = doubtful[0]
        raise ask("reading.short_row", choices, row=row + 1, n=grid.widths[row], width=named)
    summary.add("reading.padded", *body[short] + 1)
    return body


def _doubtful(grid: Grid, whole: Codes, short: Codes) -> list[int]:
    """The first short row, if any, whose last cell could as well belong further right."""
    assert grid.widths is not None
    if not len(whole) or not len(short):
        return short.tolist()
    top = Top(grid, whole)
    shapes = [set(map(top.shape_of, column)) for column in grid.words[grid.codes[top.places].T]]
    for row in short:
        last = grid.widths[row] - 1
        shape = top.shape_of(grid.words[grid.codes[row, last]])
        if shape not in shapes[last] or any(shape in later for later in shapes[last + 1 :]):
            return [int(row)]
    return []
