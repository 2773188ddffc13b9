"""From a table of text to a DataFrame: the id columns, and each other column's type."""

import re
from collections.abc import Mapping
from functools import cache

import numpy as np
import pandas as pd

from dtviz.data.identifiers import id_sign
from dtviz.data.reading import dates, numbers
from dtviz.data.reading.column import Column
from dtviz.data.reading.date_column import counted_day, possible_orders, to_dates
from dtviz.data.reading.grid import Flags
from dtviz.data.reading.layout import TextTable
from dtviz.data.reading.number_column import proven_marks, to_numbers
from dtviz.data.reading.options import AUTO, BY_COLUMN, Options, ask
from dtviz.data.reading.summary import Summary, quoted, quoted_list
from dtviz.data.reading.text_column import to_levels
from dtviz.data.table import MOST_COLUMNS
from dtviz.text import error, unknown

_FEW_WORDS = 3
_NEARLY_ALL = 0.9  # of a column's rows
_SAMPLE = 2_000  # words enough to see that a column holds no numbers or dates to speak of
_LETTERED = re.compile(r"[A-Z]\D*\d|\d+[A-Z]$|[a-z]+-?\d")
_DATE_HEADING = re.compile(r"(?i)(?<![a-z])date(?![a-z])|日期")


def typed_frame(table: TextTable, options: Options, summary: Summary) -> pd.DataFrame:
    _check_names(table.names, options)
    columns = [
        Column.of(table, place).without_missing(options.of_column("missing", name))
        for place, name in enumerate(table.names)
    ]
    ids = _id_columns(table, columns, options, summary)
    columns = [column for column in columns if column not in ids]
    if len(columns) > MOST_COLUMNS:
        raise error("reading.too_many_columns", name=summary.name, most=MOST_COLUMNS)
    typed = [_with_type(column, options, summary) for column in columns]
    values = _values(typed, options, summary, table.sep)
    _count_missing([column for column, _ in typed], summary)
    levels = [_index(column) for column in ids]
    index = pd.MultiIndex.from_arrays(levels) if len(levels) > 1 else next(iter(levels), None)
    return pd.DataFrame(values, index)


def _check_names(names: list[str], options: Options) -> None:
    given = (getattr(options, option) for option in BY_COLUMN)
    named = [name for value in given if isinstance(value, Mapping) for name in value]
    for name in named if options.index in (AUTO, None, False) else [*named, options.index]:
        if name not in names:
            raise unknown("column", name, names)


def _id_columns(
    table: TextTable, columns: list[Column], options: Options, summary: Summary
) -> list[Column]:
    """The columns that become the index. A target, and something to ask about, must be left."""
    if not options.index or len(columns) == 1:
        return []
    if options.index != AUTO:
        found = [columns[table.names.index(options.index)]]
    else:
        signs = {column: _sign(table, place, column) for place, column in enumerate(columns)}
        found = [column for column in columns if signs[column]]
        if len(columns) - len(found) < 2:
            found = [column for column in found if signs[column] == "heading"]
            found = found[: max(1, len(columns) - 2)]
    summary.add("reading.index", *(quoted(column.name) for column in found))
    return found


def _sign(table: TextTable, place: int, column: Column) -> str | None:
    """The sign that a column names the rows, if it is sure enough to act on unasked."""
    is_unnamed = place == 0 and table.headings and not table.headings[0]  # as pandas and R save it
    headings = ["index"] if is_unnamed else table.names
    is_plain = column.plain is not None and not numbers.has_codes(column.words)
    values = column.plain if is_plain and column.plain is not None else column.words
    sign = id_sign(headings, place, values, int(column.counts.sum()))
    is_serial = not is_plain and all(word[-1].isdigit() for word in column.words)  # D1, D2…
    if sign != "heading" and not is_serial and place == len(table.names) - 1:
        return None  # the target, as when a tree guesses an animal
    if sign == "different" and len(column.words) < _NEARLY_ALL * len(column.rows):
        return None
    if sign and not is_plain and (sign == "different" or is_unnamed):
        return sign if _likeliest_type(column) == "text" else None
    return sign


def _index(ids: Column) -> pd.Index:
    """Whole numbers, unless that would lose a zero or make two ids one; otherwise text."""
    if (values := ids.plain) is not None and not numbers.has_codes(ids.words):
        is_whole, are_distinct = not (values % 1).any(), len(np.unique(values)) == len(values)
        if is_whole and are_distinct:
            return pd.Index(_whole_if_possible(ids.per_row(values, np.nan)), name=ids.name)
    return pd.Index(ids.per_row(ids.words, np.nan), name=ids.name)


def _with_type(column: Column, options: Options, summary: Summary) -> tuple[Column, str]:
    """A column's type. Words that do not fit a type that the user gave become missing."""
    if kind := options.types.get(column.name):
        return (column if kind == "text" else column.without(~_fits(column, kind))), kind
    kind = _likeliest_type(column)
    if kind == "text":
        if numbers.has_codes(column.words):
            _check_codes(column, options)
            summary.add("reading.codes", quoted(column.name))
        elif any(map(numbers.number, column.words[:_SAMPLE])):
            summary.add("reading.mixed", quoted(column.name))
    elif not (fits := _fits(column, kind, counted_days=_names_dates(column))).all():
        label = "reading.as_counted" if _fits(column, kind).all() else f"reading.as_{kind}"
        choices = options.type_choices(column.name, kind, label)
        key = "reading.word_among_dates" if kind == "date" else "reading.word_among_numbers"
        raise ask(key, choices, **column.where(int(fits.argmin())))
    return column, kind


def _likeliest_type(column: Column) -> str:
    if column.iso_dates is not None or _names_dates(column):
        return "date"
    if not any(numbers.number(w) or dates.readings(w) for w in column.words[:_SAMPLE]):
        return "text"
    are_numbers = _fits(column, "number")
    if numbers.has_codes(column.words[are_numbers & ~column.stored]):
        return "text"
    if are_numbers.all():
        return "number"
    if _mostly(column, are_numbers) and not _fits(column, "date").all():
        return "text" if _has_lettered_codes(column) else "number"
    are_dates = _fits(column, "date", counted_days=False)
    return "date" if _mostly(column, are_dates) or _fits(column, "date").all() else "text"


def _names_dates(column: Column) -> bool:
    """Whether the heading says that numbers are dates: 20240301, or under Date alone 45352."""
    if not len(column.words) or not (heading := _DATE_HEADING.search(column.name)):
        return False
    is_sure = heading[0] == column.name or all(len(word) == 8 for word in column.words)
    return is_sure and bool(_fits(column, "date").all())


def _check_codes(column: Column, options: Options) -> None:
    """Codes are of one length; 05 beside 7 and 130 may be a number after all."""
    lengths = set(map(len, column.words))
    if len(lengths) > 1 and max(lengths) < 16 and _fits(column, "number").all():
        word = next(i for i, word in enumerate(column.words) if numbers.has_codes([word]))
        choices = options.type_choices(column.name, "number", "reading.as_plain")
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


def _has_lettered_codes(column: Column) -> bool:
    """Whether words such as PC 17599 or 12B are too many to be slips among numbers."""
    codes = np.array([_LETTERED.match(word) is not None for word in column.words], bool)
    return codes.sum() > 1 and column.counts[codes].sum() > (1 - _NEARLY_ALL) * column.counts.sum()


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
            values[column.name] = _whole_if_possible(column.per_row(found, np.nan))
        elif kind == "date":
            values[column.name] = column.per_row(to_dates(column, options, summary, orders), "NaT")
        else:
            values[column.name] = column.per_row(to_levels(column, options, summary), np.nan)
    return values


def _whole_if_possible(values: np.ndarray) -> np.ndarray:
    return values.astype(np.int64) if ((values % 1 == 0) & (abs(values) < 2**53)).all() else values


def _count_missing(columns: list[Column], summary: Summary) -> None:
    counts = {column.name: int((column.codes < 0).sum()) for column in columns}
    summary.add("reading.missing", *(f"{quoted(name)} ({n:,})" for name, n in counts.items() if n))
    if words := dict.fromkeys(word for column in columns for word in column.absent):
        summary.add("reading.missing_words", quoted_list(words, most=8))
