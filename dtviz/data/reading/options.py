"""The options of `dt.read`, and the error that asks for one."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields
from numbers import Integral
from typing import Any

from dtviz.text import InputError, error, listing, say

AUTO = "auto"
BY_COLUMN = ("types", "missing", "decimal", "date_order", "case")
_WORDS = {
    "ragged": ("pad", "skip"),
    "unnamed": ("first", "last"),
    "types": ("number", "date", "text"),
    "decimal": (".", ","),
    "date_order": ("dmy", "mdy", "ymd"),
    "case": ("merge", "keep"),
}


@dataclass(frozen=True)
class Choice:
    """One way to settle an ambiguity: read again with `{**options, **choice.options}`."""

    label: str
    options: dict[str, Any]

    @property
    def code(self) -> str:
        """The options as they are typed.

        >>> Choice("Day first", {"date_order": "dmy"}).code
        "date_order='dmy'"
        """
        return ", ".join(f"{name}={value!r}" for name, value in self.options.items())


class Ambiguity(InputError):
    """A file that can be read in more than one way. `choices` holds the ways."""

    def __init__(self, message: str, choices: Collection[Choice] = ()) -> None:
        super().__init__(message)
        self.choices = list(choices)


def ask(key: str, choices: list[Choice], /, **values: object) -> Ambiguity:
    """The exception for a message whose blank {ways} lists the choices."""
    ways = [say("reading.way", code=choice.code, label=choice.label) for choice in choices]
    return Ambiguity(say(key, ways=say("reading.or").join(ways), **values), choices)


@dataclass(frozen=True)
class Options:
    """What the user has settled; see `read`. None, or AUTO, leaves it to the evidence."""

    sep: str | None = None
    encoding: str | None = None
    sheet: str | int | None = None
    header: str | int | None = AUTO
    index: str | None = AUTO
    skip: Collection[int] = ()
    keep: Collection[int] = ()
    ragged: str | None = None
    unnamed: str | None = None
    types: Mapping[str, str] = field(default_factory=dict)
    missing: Any = None
    decimal: Any = None
    date_order: Any = None
    case: Any = None

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Options":
        known = [option.name for option in fields(cls)]
        for name, value in given.items():
            if name not in known:
                raise error("reading.no_option", option=name, known=listing(known, most=20))
            _check(name, value)
        return cls(**given)

    def of_column(self, option: str, column: str) -> Any:
        """An option's value for one column, whether it was given for that one or for all."""
        value = getattr(self, option)
        return value.get(column) if isinstance(value, Mapping) else value

    def with_column(self, option: str, column: str, value: str) -> dict[str, Any]:
        """An option that settles one column, and keeps what it says of the others."""
        return {option: {**(getattr(self, option) or {}), column: value}}

    def with_answer(self, option: str, column: str, value: str) -> dict[str, Any]:
        """One answer serves the whole file, unless the user has begun to answer by column."""
        if getattr(self, option) is None:
            return {option: value}
        return self.with_column(option, column, value)

    def type_choices(self, column: str, kind: str, label: str) -> list[Choice]:
        """The column as numbers or dates, under the message `label`, or else as text."""
        return [
            Choice(say(label), self.with_column("types", column, kind)),
            Choice(say("reading.as_text"), self.with_column("types", column, "text")),
        ]

    def with_row(self, option: str, row: int) -> dict[str, Any]:
        return {option: [*getattr(self, option), row]}


def _check(name: str, value: Any) -> None:
    by_column = name in BY_COLUMN and isinstance(value, Mapping)
    if name == "types" and not by_column:
        raise error("reading.bad_types", value=value)
    for one in value.values() if by_column else [value]:
        if name in _WORDS and one is not None and one not in _WORDS[name]:
            words = listing(map(repr, _WORDS[name]))
            raise error("reading.bad_word", option=name, value=one, words=words)
        if not _has_right_form(name, one):
            form = "rows" if name in ("skip", "keep") else name
            raise error(f"reading.bad_{form}", value=one)


def _has_right_form(name: str, value: Any) -> bool:
    match name:
        case "sep":
            return value is None or (
                isinstance(value, str) and len(value) == 1 and value not in '"\r\n'
            )
        case "header":
            return value is None or value is False or value == AUTO or _is_place(value)
        case "sheet":
            return isinstance(value, str | None) or _is_place(value)
        case "index":
            return value is False or isinstance(value, str | None)
        case "skip" | "keep":
            return isinstance(value, Collection) and all(map(_is_place, value))
    return True


def _is_place(value: Any) -> bool:
    return isinstance(value, Integral) and int(value) >= 1
