"""From a table of text to a DataFrame: the id column, and each other column's type."""

import re
from collections.abc import Mapping
from functools import cache

import numpy as np
import pandas as pd

from dtviz.data.reading import dates, numbers
from dtviz.data.reading.column import Column
from dtviz.data.reading.date_column import counted_day, possible_orders, to_dates
from dtviz.data.reading.grid import Flags
from dtviz.data.reading.layout import Table
from dtviz.data.reading.number_column import proven_marks, to_numbers
from dtviz.data.reading.options import AUTO, BY_COLUMN, Options, ask
from dtviz.data.reading.summary import Summary, quoted, quoted_list
from dtviz.data.reading.text_column import to_levels
from dtviz.data.reading.words import names_an_id
from dtviz.text import error, unknown
from dtviz.trees.dataset import MOST_COLUMNS

_FEW_WORDS = 3
_SAMPLE = 2_000  # words enough to see that a column holds no numbers or dates to speak of
_DATE_HEADING = re.compile(r"(?i)(?<![a-z])date(?![a-z])|日期")


def typed_frame(table: Table, options: Options, summary: Summary) -> pd.DataFrame:
    _check_names(table.names, options)
    columns = [
        Column.of(table, place).without_missing(options.of_column("missing", name))
        for place, name in enumerate(table.names)
    ]
    ids = _id_column(table, columns, options, summary)
    columns = [column for column in columns if column is not ids]
    if len(columns) > MOST_COLUMNS:
        raise error("reading.too_many_columns", name=summary.name, most=MOST_COLUMNS)
    typed = [_with_type(column, options, summary) for column in columns]
    values = _values(typed, options, summary, table.sep)
    _count_missing([column for column, _ in typed], summary)
    return pd.DataFrame(values, index=None if ids is None else _index(ids))


def _check_names(names: list[str], options: Options) -> None:
    given = (getattr(options, option) for option in BY_COLUMN)
    named = [name for value in given if isinstance(value, Mapping) for name in value]
    for name in named if options.index in (AUTO, None, False) else [*named, options.index]:
        if name not in names:
            raise unknown("column", name, names)


def _id_column(
    table: Table, columns: list[Column], options: Options, summary: Summary
) -> Column | None:
    if not options.index or len(columns) == 1:
        return None
    if options.index != AUTO:
        found = [columns[table.names.index(options.index)]]
    else:
        found = []
        for place, column in enumerate(columns):
            if names_an_id(column.name, leading=place == 0):
                if len(column.words) == len(column.rows):
                    found.append(column)
                elif place == 0:
                    summary.say("reading.repeated_ids", column=quoted(column.name))
            elif place == 0 and _is_unnamed_id(table, column):
                found.append(column)
    if found:
        summary.say("reading.index", column=quoted(found[0].name))
        summary.add("reading.more_ids", *(quoted(column.name) for column in found[1:]))
    return found[0] if found else None


def _is_unnamed_id(table: Table, column: Column) -> bool:
    """With no header at all, different numbers are ids only if they count the rows."""
    if (table.headings and table.headings[0]) or len(column.words) < len(column.rows):
        return False
    if column.plain is None:
        return not all(column.as_numbers) and not all(column.as_dates)
    return (
        not (column.plain % 1).any() if table.headings else bool((np.diff(column.plain) == 1).all())
    )


def _index(ids: Column) -> pd.Index:
    """Whole numbers, unless that would lose a zero or make two ids one; otherwise text."""
    if (values := ids.plain) is not None and not numbers.has_codes(ids.words):
        is_whole, are_distinct = not (values % 1).any(), len(np.unique(values)) == len(values)
        if is_whole and are_distinct:
            return pd.Index(_whole_if_possible(ids.spread(values, np.nan)), name=ids.name)
    return pd.Index(ids.spread(ids.words, np.nan), name=ids.name)


def _with_type(column: Column, options: Options, summary: Summary) -> tuple[Column, str]:
    """A column's type. Words that do not fit a type that the user gave become missing."""
    if kind := options.types.get(column.name):
        return (column if kind == "text" else column.without(~_fits(column, kind))), kind
    if not len(column.words):
        return column, "text"
    if column.iso_dates is not None:
        return column, "date"
    if _DATE_HEADING.search(column.name) and _fits(column, "date").all():
        return column, "date"
    if not any(numbers.number(w) or dates.readings(w) for w in column.words[:_SAMPLE]):
        return column, "text"
    for kind in ("number", "date"):
        fits = _fits(column, kind, counted_days=False)
        if kind == "number" and numbers.has_codes(column.words[fits & ~column.stored]):
            _check_codes(column, fits, options)
            summary.add("reading.codes", quoted(column.name))
            return column, "text"
        if fits.all():
            return column, kind
        if _mostly(column, fits) and not (kind == "number" and _fits(column, "date").all()):
            counted = kind == "date" and _fits(column, kind).all()
            label = "as_counted" if counted else f"as_{kind}"
            choices = options.type_choices(column.name, kind, label)
            raise ask(f"reading.word_among_{kind}s", choices, **column.where(int(fits.argmin())))
    summary.add("reading.mixed", quoted(column.name))
    return column, "text"


def _check_codes(column: Column, fits: Flags, options: Options) -> None:
    """Codes are of one length; 05 beside 7 and 130 may be a number after all."""
    lengths = {len(word) for word in column.words[fits]}
    if fits.all() and len(lengths) > 1 and max(lengths) < 16:
        word = next(i for i in range(len(fits)) if numbers.has_codes(column.words[i : i + 1]))
        choices = options.type_choices(column.name, "number", "as_plain")
        raise ask("reading.code_or_number", choices, **column.where(word))


def _fits(column: Column, kind: str, counted_days: bool = True) -> Flags:
    """Which words can be read as numbers, or as dates; with `counted_days`, 45352 is a date."""
    if (column.plain if kind == "number" else column.iso_dates) is not None:
        return np.ones(len(column.words), bool)
    if kind == "number":
        return np.array([number is not None for number in column.as_numbers], bool)
    pairs = zip(column.words, column.as_dates, strict=True)
    return np.array([bool(day or (counted_days and counted_day(w))) for w, day in pairs], bool)


def _mostly(column: Column, fits: Flags) -> bool:
    """Whether the words that do not fit look like strays, and not like the column's own."""
    strays = (~fits).sum()
    few_strays = strays <= _FEW_WORDS and strays < fits.sum()
    return bool(few_strays or column.counts[fits].sum() >= column.counts[~fits].sum())


def _values(
    typed: list[tuple[Column, str]], options: Options, summary: Summary, sep: str | None
) -> dict[str, np.ndarray]:
    @cache
    def marks() -> set[str]:
        return set().union(*(proven_marks(c) for c, kind in typed if kind == "number"))

    @cache
    def orders() -> set[str]:
        each = (possible_orders(column) for column, kind in typed if kind == "date")
        return set(dates.ORDERS).intersection(*each)

    for column, kind in typed:
        summary.add(f"reading.{kind}_columns", quoted(column.name))
    values = {}
    for column, kind in typed:
        if kind == "number":
            found = to_numbers(column, options, summary, marks, sep)
            values[column.name] = _whole_if_possible(column.spread(found, np.nan))
        elif kind == "date":
            values[column.name] = column.spread(to_dates(column, options, summary, orders), "NaT")
        else:
            values[column.name] = column.spread(to_levels(column, options, summary), np.nan)
    return values


def _whole_if_possible(values: np.ndarray) -> np.ndarray:
    return values.astype(np.int64) if ((values % 1 == 0) & (abs(values) < 2**53)).all() else values


def _count_missing(columns: list[Column], summary: Summary) -> None:
    counts = {column.name: int((column.codes < 0).sum()) for column in columns}
    summary.add("reading.missing", *(f"{quoted(name)} ({n:,})" for name, n in counts.items() if n))
    if words := dict.fromkeys(word for column in columns for word in column.absent):
        summary.add("reading.missing_words", quoted_list(words, most=8))
