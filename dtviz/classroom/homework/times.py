"""When each row of a form's export was sent, and so which of a student's rows counts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import pandas as pd

from dtviz.classroom.homework.class_file import called, folded
from dtviz.data.reading import dates
from dtviz.data.reading.summary import quoted, quoted_list
from dtviz.text import error, one_of

_LONGEST_TIME = 80
_HANDED_IN = re.compile(r"timestamp|submi|complet|finish|\bend|提交|结束|完成|时间戳")
_SERIAL = re.compile(r"\d{5}\.\d+")  # a time whose cell has lost its format
_ZONE = re.compile(r"(?<=[\dm]) ?(?:(?:gmt|utc)?[-+][\d:]{1,5}|z| (?![ap]m)[a-z]{2,5})$")

Times = dict[int, datetime]
"""By the row's number. A row with no readable time is left out."""


@dataclass(frozen=True)
class Sent:
    """One student's rows, by number."""

    counted: list[int]  # the latest in time; several, if their times do not tell them apart
    replaced: list[int]
    late: list[int]
    untimed: list[int]  # counted, though nothing shows that they met the deadline


@dataclass(frozen=True)
class Timing:
    column: str | None
    readings: list[Times]  # one for each order of day, month and year that fits the whole column
    deadline: datetime | None

    @classmethod
    def of(
        cls, cells: pd.DataFrame, deadline: str | None, named: str | None, order: str | None
    ) -> "Timing":
        """`cells` are the columns that may hold the times, with the rows' numbers as the index."""
        due = None if deadline is None else _last_moment(deadline)
        column = _column_of_times(cells) if named is None else called(named, list(cells.columns))
        written = [] if column is None else zip(cells.index, cells[column], strict=True)
        read = {number: meanings for number, cell in written if (meanings := _readings(cell))}
        orders = [one_of("argument", order, dates.ORDERS)] if order else dates.ORDERS
        fitting = [o for o in orders if read and all(o in meanings for meanings in read.values())]
        if not fitting and (due or named):
            raise error("homework.no_times", columns=quoted_list(cells.columns, most=12))
        readings = [{number: meanings[o] for number, meanings in read.items()} for o in fitting]
        return cls(column if readings else None, readings or [{}], due)

    def sort(self, rows: Sequence[int]) -> Sent:
        """10/7/26 is two days, but that only matters if they lead to different rows."""
        first, *others = (self._sorted(rows, times) for times in self.readings)
        if any(other != first for other in others):
            raise error("homework.unclear_dates", column=quoted(str(self.column)), row=rows[-1])
        return first

    def _sorted(self, rows: Sequence[int], times: Times) -> Sent:
        late = [n for n in rows if self.deadline and n in times and times[n] > self.deadline]
        in_time = [n for n in rows if n not in late]
        latest = max((times[n] for n in in_time if n in times), default=datetime.min)
        replaced = [n for n in in_time if n in times and times[n] < latest]
        untimed = [n for n in in_time if self.deadline and n not in times]
        return Sent([n for n in in_time if n not in replaced], replaced, late, untimed)


def _column_of_times(cells: pd.DataFrame) -> str | None:
    """The only column of times or, beside a start time, the one whose heading says "sent"."""
    timed = [c for c in cells if any(map(_has_a_clock, cells[c][:30]))]
    found = [c for c in timed if _HANDED_IN.search(folded(str(c)))] or timed
    return str(found[0]) if len(found) == 1 else None


def _has_a_clock(cell: str) -> bool:
    return bool((":" in cell or _SERIAL.fullmatch(cell)) and _readings(cell))


def _readings(cell: str) -> dates.Readings:
    """A time as the export's own clock shows it, whatever its zone.

    >>> print(_readings("2026/10/05 9:10:11 p.m. GMT+8")["ymd"])
    2026-10-05 21:10:11
    """
    words = re.sub(r"\b([ap])\. ?m\.", r"\1m", folded(cell[:_LONGEST_TIME]))
    if _SERIAL.fullmatch(words) and (moment := dates.from_number(float(words))):
        return dict.fromkeys(dates.ORDERS, moment)
    words = re.sub(r" ?([上下])午(?! ?\d)", lambda x: " am" if x[1] == "上" else " pm", words)
    return dates.readings(_ZONE.sub("", words) if ":" in words else words)


def _last_moment(deadline: str) -> datetime:
    """A day lasts until midnight, and a minute until its last second.

    >>> print(_last_moment("2026-10-05"), _last_moment("2026/10/5 18:00"))
    2026-10-05 23:59:59 2026-10-05 18:00:59
    """
    words = folded(deadline[:_LONGEST_TIME])
    is_plain = re.fullmatch(
        r"[2-8]\d{3}\D\d\d?\D\d\d?日?([ t]?\d\d?(:\d\d){1,2}( ?[ap]m)?)?", words
    )
    if not (is_plain and (moment := dates.readings(words).get("ymd"))):
        raise error("homework.bad_deadline", given=quoted(deadline))
    return moment + timedelta(seconds=[86_399, 59, 0][words.count(":")])
