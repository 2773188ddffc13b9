"""The table in a grid: its names and its rows, without titles, totals, notes and empty space."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from dtviz.data.reading import header, rows
from dtviz.data.reading.grid import Codes, Flags, Grid, Words
from dtviz.data.reading.options import AUTO, Choice, Options, ask
from dtviz.data.reading.summary import Summary, quoted
from dtviz.data.table import MOST_ROWS
from dtviz.text import error, say


@dataclass(frozen=True, eq=False)
class TextTable:
    """The data rows of a grid, still as text."""

    names: list[str]
    headings: list[str] | None  # as the file has them, empty ones too; None with no header
    rows: Codes  # each row's number in the file
    codes: Codes  # (rows, columns)
    words: Words
    stored: Flags
    sep: str | None


def find_table(grid: Grid, options: Options, summary: Summary, typed: bool) -> TextTable:
    """Unless `typed`, as for an answer sheet, a row is never left out for its odd values."""
    filled = np.flatnonzero(grid.codes.any(axis=1))
    skipped = np.isin(filled + 1, list(options.skip))
    summary.add("reading.skipped", *filled[skipped] + 1)
    if not len(places := filled[~skipped]):
        raise error("reading.empty", name=summary.name)
    head, body = _head_and_body(grid, places, options, summary, typed)
    body = rows.without_remarks(grid, head, body, options, summary, typed)
    if not len(body):
        raise error("reading.no_rows", name=summary.name)
    headings = None if head is None else _headings(grid, head, body, options)
    body = rows.without_ragged(grid, headings, head, body, options, summary, typed)
    if not len(body):
        raise error("reading.no_rows", name=summary.name)
    if len(body) > MOST_ROWS:
        raise error("reading.too_many_rows", name=summary.name, most=MOST_ROWS)
    if empty := int(body[-1] - body[0] + 1 - ((filled >= body[0]) & (filled <= body[-1])).sum()):
        summary.say("reading.empty_rows", n=empty)
    table = TextTable([], headings, body + 1, grid.codes[body], grid.words, grid.stored, grid.sep)
    table = _named(table, summary, typed)
    if typed and len(table.names) == 1 and grid.sep and not options.sep:
        _refuse_prose(table, summary.name)
    return table


def _head_and_body(
    grid: Grid, places: Codes, options: Options, summary: Summary, typed: bool
) -> tuple[int | None, Codes]:
    if options.header in (AUTO, None, False):
        top = header.Top(grid, places)
        start = header.first_row(top) if options.header else 0
        has_header = bool(options.header) and header.is_header(top, start, typed)
    else:
        start, has_header = int(np.searchsorted(places + 1, options.header)), True
        if start == len(places) or places[start] + 1 != options.header:
            raise error("reading.empty_header", row=options.header)
    if start:
        title = next(filter(None, grid.words[grid.codes[places[0]]]))
        summary.say("reading.title", n=start, row=places[start] + 1, title=quoted(title))
    if not has_header:
        summary.say("reading.no_header", row=places[start] + 1)
        return None, places[start:]
    summary.say("reading.header", row=places[start] + 1)
    head, body = int(places[start]), places[start + 1 :]
    if typed and header.is_units(header.Top(grid, places[start:]), options):
        summary.say("reading.units_row", row=body[0] + 1)
        body = body[1:]
    return head, body


def _headings(grid: Grid, head: int, body: Codes, options: Options) -> list[str]:
    """The header's cells. R leaves out the one above its row names, and people the last."""
    headings = [" ".join(word.split()) for word in grid.words[grid.codes[head]]]
    if grid.widths is None:
        return headings
    width = grid.widths[head]
    if 2 * grid.codes[body, width:].any(axis=1).sum() <= len(body):
        return headings
    if options.unnamed is None:
        choices = [
            Choice(say(f"reading.as_unnamed_{end}"), {"unnamed": end}) for end in ("first", "last")
        ]
        raise ask("reading.short_header", choices, row=head + 1, n=width)
    return ["", *headings[:-1]] if options.unnamed == "first" else headings


def _named(table: TextTable, summary: Summary, typed: bool) -> TextTable:
    """Give each column a name of its own, and leave out those with nothing to learn from."""
    headings = table.headings or [""] * table.codes.shape[1]
    counts = (table.codes != 0).sum(axis=0)
    kept = []
    for place, (heading, count) in enumerate(zip(headings, counts, strict=True)):
        is_in_margin = table.headings and not any(headings[place:])
        if heading and typed and not count:
            summary.add("reading.empty_columns", quoted(heading))
        elif typed and is_in_margin and 0 < 2 * count < len(table.rows):
            summary.add("reading.margin", place + 1)
        elif heading or count:
            kept.append(place)
    if not kept:
        raise error("reading.no_rows", name=summary.name)
    names = _distinct([headings[place] or say("reading.column", n=place + 1) for place in kept])
    if table.headings is None:
        return replace(table, names=names, codes=table.codes[:, kept])
    headings = [headings[place] for place in kept]
    new = [name for name, old in zip(names, headings, strict=True) if name != old]
    summary.add("reading.renamed", *map(quoted, new if headings[0] else new[1:]))
    return replace(table, names=names, headings=headings, codes=table.codes[:, kept])


def _distinct(names: list[str]) -> list[str]:
    """
    >>> _distinct(["score", "score", "score (2)"])
    ['score', 'score (3)', 'score (2)']
    """
    taken, seen, result = set(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        new = name
        while seen[name] > 1 and (new := f"{name} ({seen[name]})") in taken:
            seen[name] += 1
        taken.add(new)
        result.append(new)
    return result


def _refuse_prose(table: TextTable, name: str) -> None:
    """One column whose cells are several words is prose, or a table set out with spaces."""
    sample = [table.names[0], *table.words[table.codes[:100, 0]]]
    if 2 * sum(" " in cell or "。" in cell for cell in sample) > len(sample):
        choices = [
            Choice(say("reading.as_spaced"), {"sep": " "}),
            Choice(say("reading.as_one_column"), {"sep": "\t"}),
        ]
        raise ask("reading.no_separator", choices, name=name)
