"""A problem of several numbered parts, all answered in one cell, as plain data."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from markupsafe import Markup

from dtviz.classroom.exercises import answers, display
from dtviz.classroom.exercises.display import Solution
from dtviz.classroom.exercises.marking import Key, Value, Verdict, mark, read
from dtviz.text import listing, say
from dtviz.views.web.markup import join, tag

_NO_ANSWER = {"-", "--", "/", "—", "——", "(空)", "(跳过)", "不会", "不知道", "未作答", "n/a"}
_LABEL = re.compile(
    r"(?:[(（]|(?<![^\s;；,，]))(\d\d?)[)）]|(?:^|(?<=[;；\n])) ?(\d\d?)(?:[:：]|\. )"
)
_SEPARATORS = (r"[;；\n]", r"[，、]|,(?=\D|\d+[./])", r"\s+")  # 0,25 is one number
_LONGEST_CELL = 4000


@dataclass(frozen=True)
class Way:
    """The keys of all the parts, for one way of settling the ties."""

    keys: list[Key]
    taken: list[Value | None]  # for each part: the tied choice that leads this way, if it has one


@dataclass(frozen=True)
class LongProblem:
    topic: str
    title: str
    question: str
    givens_html: str
    asks: list[str]
    ways: list[Way]
    solution: Solution

    def problem_html(self) -> Markup:
        """The problem alone, with a line for each answer."""
        lines = []
        for ask, key in zip(self.asks, self.ways[0].keys, strict=True):
            options = listing(dict.fromkeys(key.choices.values()), most=len(key.choices))
            choose = tag("small", say("homework.one_of", options=options)) if options else None
            lines.append(tag("li", tag("div", ask, " ", choose), tag("span")))
        form = tag("div", say("homework.form_parts"), class_="dt-form")
        asked = tag("ol", lines, class_="dt-parts")
        return join([display.sentence(self.question), Markup(self.givens_html), asked, form])

    def split(self, cell: str) -> list[str] | None:
        """Each part's answer, or None if the cell does not show which is which."""
        cell, n = cell.strip(), len(self.asks)
        if len(cell) > _LONGEST_CELL:
            return None
        if not _LABEL.match(cell):
            tries = (re.split(between, cell.rstrip(";；")) for between in _SEPARATORS)
            pieces = next((pieces for pieces in tries if len(pieces) > 1), [cell])
            return [piece.strip() for piece in pieces] if len(pieces) == n else None
        labels = list(_LABEL.finditer(cell))
        ends = [*(label.start() for label in labels[1:]), len(cell)]
        given = {
            int(label[1] or label[2]): cell[label.end() : end].strip().rstrip(";；,，").strip()
            for label, end in zip(labels, ends, strict=True)
        }
        if len(given) < len(labels) or not all(1 <= number <= n for number in given):
            return None
        return [given.get(number, "") for number in range(1, n + 1)]

    def keys_for(self, given: Sequence[str]) -> list[Key]:
        """The way that follows the student's own ties; of several, the one that earns the most."""

        def fit(way: Way) -> tuple[int, int]:
            right = [mark_part(key, x).correct for key, x in zip(way.keys, given, strict=True)]
            ties = zip(way.keys, given, way.taken, right, strict=True)
            strays = sum(
                ok and taken not in (None, read(key, _as_listed(key, x)))
                for key, x, taken, ok in ties
            )
            return -strays, sum(right)

        return max(self.ways, key=fit).keys

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "LongProblem":
        ways = [Way([*map(Key.from_dict, way["keys"])], way["taken"]) for way in stored["ways"]]
        problem = replace(cls(**stored), ways=ways, solution=Solution(**stored["solution"]))
        if {len(x) for way in ways for x in (way.keys, way.taken)} != {len(problem.asks) or None}:
            raise ValueError
        return problem


def mark_part(key: Key, answer: str) -> Verdict:
    return mark(key, None if is_blank(answer, key) else _as_listed(key, answer))


def _as_listed(key: Key, answer: str) -> str:
    """A keyboard has no ≤, so "heat<=2.5" stands for "heat ≤ 2.5", and so may 2.5 alone."""
    typed = "".join(answers.spelling(answer).replace("<=", "≤").split())
    squeezed = {words: "".join(words.split()) for words in key.choices}
    fitting = [words for words, x in squeezed.items() if typed in (x, x.partition("≤")[2] or x)]
    return fitting[0] if len(fitting) == 1 else answer


def is_blank(answer: str, key: Key | None = None) -> bool:
    """Whether it is empty, or a form's or a student's word for that, and none of the choices."""
    words = answers.spelling(answer)
    return not words or (words in _NO_ANSWER and not (key and words in key.choices))
