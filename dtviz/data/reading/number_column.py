"""A column of numbers. The column, then the file, says which mark is the decimal one."""

import re

import numpy as np

from dtviz.core.measures import Floats
from dtviz.data.reading import numbers
from dtviz.data.reading.column import Column, Evidence
from dtviz.data.reading.options import Choice, Options, ask
from dtviz.data.reading.summary import Summary, quoted
from dtviz.text import error


def proven_marks(column: Column) -> set[str]:
    """The decimal marks that a column's words prove."""
    if column.plain is not None:
        with_point = (word for word in column.words[~column.stored] if "." in word)
        return set() if all(map(numbers.EITHER_MARK.fullmatch, with_point)) else {"."}
    return {number.mark for number in column.found_numbers if number.mark}


def to_numbers(
    column: Column, options: Options, summary: Summary, in_file: Evidence, sep: str | None
) -> Floats:
    """The value of each word, all of which are numbers."""
    mark = options.of_column("decimal", column.name)
    if column.plain is not None and mark != ",":
        doubtful = (
            not mark and not proven_marks(column) and "." in "".join(column.words[~column.stored])
        )
        if not doubtful or _only(in_file() or _usual_marks(sep)) == ".":
            return column.plain
    found = column.found_numbers
    _check_units(column, options, summary)
    if mark is None and column.name not in options.types:
        _check_lists(column, options, in_file, sep)
    if mark is None and any(number.is_ambiguous for number in found):
        mark = _decimal_mark(column, options, in_file, sep)
        values = np.array([number.value(number.mark or mark) for number in found])
    else:
        values = np.array([number.value(mark) for number in found])
    if (unfit := np.isnan(values)).any():
        raise error("reading.other_mark", mark=mark, **column.where(int(unfit.argmax())))
    has_comma = any("," in word for word in column.words)
    if mark == "," or any(number.mark == "," for number in found):
        if has_comma or any("." in word for word in column.words):
            summary.add("reading.decimal_comma", quoted(column.name))
    elif has_comma:
        summary.add("reading.thousands_comma", quoted(column.name))
    return values


def _check_lists(column: Column, options: Options, in_file: Evidence, sep: str | None) -> None:
    """In a workbook, or beside commas or decimal points, 1,2 may be a list of two things."""
    if proven_marks(column) != {","} or "." in "".join(column.words):
        return
    if sep is None or _usual_marks(sep) or "." in in_file():
        word = next(place for place, number in enumerate(column.found_numbers) if number.mark)
        choices = options.type_choices(column.name, "number", "reading.as_plain")
        if options.decimal is None and "." not in in_file():
            choices[0] = Choice(choices[0].label, {"decimal": ","})  # one answer for the file
        raise ask("reading.list_or_number", choices, **column.where(word))


def _usual_marks(sep: str | None) -> set[str]:
    """Where the decimal mark is a comma, cells are not separated by one."""
    return {"."} if sep and sep[0] in ",，" else set()


def _decimal_mark(column: Column, options: Options, in_file: Evidence, sep: str | None) -> str:
    word, doubt = next((k, x) for k, x in enumerate(column.found_numbers) if x.is_ambiguous)
    marks = proven_marks(column) or in_file()
    if not marks and doubt.by_point < doubt.by_comma:
        marks = _usual_marks(sep)
    elif not marks and any(re.fullmatch(r"\d{3}", other) for other in column.words):
        marks = _usual_marks(sep)  # 980 beside 1,200
    if mark := _only(marks):
        return mark
    choices = [
        Choice(f"{doubt.value(mark):.15g}", options.with_answer("decimal", column.name, mark))
        for mark in ".,"
    ]
    raise ask("reading.which_mark", choices, **column.where(word))


def _check_units(column: Column, options: Options, summary: Summary) -> None:
    """A sign such as $ may be left off some cells, but 5 beside 5% may be another amount."""
    backwards = reversed(list(enumerate(column.found_numbers)))
    first = {number.unit: place for place, number in backwards if number.value(None)}
    is_money = all(re.fullmatch(numbers.CURRENCY, unit) for unit in first if unit)
    units = {unit.replace("元", "¥") for unit in first if unit or not is_money}
    if len(units) > 1 and column.name not in options.types:
        one, other = sorted(first.values())[-2:]
        choices = options.type_choices(column.name, "number", "reading.as_bare")
        where = column.where(other)
        raise ask("reading.mixed_units", choices, other=quoted(column.words[one]), **where)
    if "%" in units:
        summary.add("reading.percentages", quoted(column.name))
    if signs := sorted(first.keys() - {"", "%"}):
        summary.add("reading.units", f"{quoted(column.name)} ({' '.join(signs)})")


def _only(marks: set[str]) -> str | None:
    return next(iter(marks)) if len(marks) == 1 else None
