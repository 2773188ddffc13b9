"""An exercise's key, which is plain data, and the one function that marks by it."""

from dataclasses import dataclass, replace
from math import isfinite
from typing import Any, Literal

from dtviz.classroom.exercises import answers, display
from dtviz.text import LANGUAGES

Value = float | str
Status = Literal["correct", "wrong", "unreadable", "unanswered"]


@dataclass(frozen=True)
class Slip:
    """A usual mistake, the answer that it leads to, and what to say to whoever gives that."""

    id: str
    value: Value
    message: str


@dataclass(frozen=True)
class Key:
    """All that is needed to mark an answer."""

    accepted: list[Value]
    tolerance: float
    slips: list[Slip]
    choices: dict[str, str]  # each spelling -> the choice that it names; empty for a number
    messages: dict[str, str]  # one for each status
    language: str

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Key":
        """A damaged key must be refused, or it would mark right answers wrong."""
        key = replace(cls(**stored), slips=[Slip(**slip) for slip in stored["slips"]])
        choices, values = [*key.choices.values()], [*key.accepted, *(s.value for s in key.slips)]
        fit = [v in choices if isinstance(v, str) else not choices and isfinite(v) for v in values]
        words = [*map(key.messages.get, display.SIGNS), *(s.id + s.message for s in key.slips)]
        is_whole = key.accepted and all(fit) and all(isinstance(word, str) for word in words)
        if not (is_whole and key.tolerance >= 0 and key.language in LANGUAGES):
            raise ValueError
        return key


@dataclass(frozen=True, repr=False)
class Verdict:
    """What `check` says of an answer."""

    status: Status
    message: str
    language: str
    slip: str | None = None  # the id of the mistake, if it was recognised
    problem: str = ""  # the title and seed of the problem that the answer was held against

    @property
    def correct(self) -> bool:
        return self.status == "correct"

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return f"{display.SIGNS[self.status]} {self.message}\n{self.problem}".rstrip()

    def _repr_html_(self) -> str:
        return display.page(self.language, display.verdict(self.status, self.message, self.problem))


def mark(key: Key, answer: object) -> Verdict:
    """Judge any answer by the key alone. It never raises."""

    def verdict(status: Status) -> Verdict:
        return Verdict(status, key.messages[status], key.language)

    if answers.is_blank(answer):
        return verdict("unanswered")
    given = read(key, answer)
    if given is None:
        return verdict("unreadable")
    if any(agree(given, value, key.tolerance) for value in key.accepted):
        return verdict("correct")
    for slip in key.slips:
        if agree(given, slip.value, key.tolerance):
            return Verdict("wrong", slip.message, key.language, slip.id)
    return verdict("wrong")


def agree(one: Value, other: Value, tolerance: float) -> bool:
    """Whether two answers are the same choice, or numbers within the tolerance."""
    if isinstance(one, str) or isinstance(other, str):
        return one == other
    return abs(one - other) <= tolerance


def read(key: Key, answer: object) -> Value | None:
    """The number or the choice that an answer stands for, if any."""
    if not key.choices:
        return answers.number(answer)
    return key.choices.get(answers.spelling(answer)) if isinstance(answer, str) else None
