"""A column of dates. The column, then the file, says in which order day and month come."""

import re
from datetime import datetime

import numpy as np

from dtviz.data.reading import dates
from dtviz.data.reading.column import Column, Evidence
from dtviz.data.reading.options import Choice, Options, ask
from dtviz.data.reading.summary import Summary, quoted
from dtviz.text import error


def possible_orders(column: Column) -> set[str]:
    """The orders of day, month and year in which every date of a column exists."""
    if column.iso_dates is not None:
        return set(dates.ORDERS)
    return set(dates.ORDERS).intersection(*{frozenset(one) for one in column.as_dates if one})


def to_dates(column: Column, options: Options, summary: Summary, in_file: Evidence) -> np.ndarray:
    """The date of each word, all of which are dates or stand for one."""
    if column.iso_dates is not None:
        return column.iso_dates
    given = options.of_column("date_order", column.name)
    orders = {given} if given else possible_orders(column)
    if _first_doubt(column, orders) is not None:
        orders = orders & in_file() or orders
    if (word := _first_doubt(column, orders)) is not None:
        choices = [
            Choice(f"{day:%Y-%m-%d}", options.with_answer("date_order", column.name, order))
            for order, day in column.as_dates[word].items()
            if order in orders
        ]
        raise ask("reading.which_order", choices, **column.where(word))
    order = min(orders) if orders else min(next(one for one in column.as_dates if 0 < len(one) < 3))
    days = []
    for word, readings in enumerate(column.as_dates):
        if readings and order not in readings:
            raise error("reading.other_order", order=order, **column.where(word))
        days.append(readings.get(order) or counted_day(column.words[word]))
    if any(0 < len(set(one.items())) < 3 or len(set(one.values())) > 1 for one in column.as_dates):
        summary.add(f"reading.order_{order}", quoted(column.name))
    if not all(column.as_dates):
        summary.add("reading.counted_days", quoted(column.name))
    if any(dates.ZONE.search(word) for word in column.words):
        summary.add("reading.zones", quoted(column.name))
    return np.array(days, "datetime64[us]")


def counted_day(word: str) -> datetime | None:
    return dates.from_number(float(word)) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", word) else None


def _first_doubt(column: Column, orders: set[str]) -> int | None:
    """The first word whose date depends on the order."""
    for word, readings in enumerate(column.as_dates if len(orders) > 1 else []):
        if len({readings.get(order) for order in orders}) > 1:
            return word
    return None
