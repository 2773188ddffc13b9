"""A whole problem is a script: a generator that yields what it asks, and is sent what was answered.

    def script(given):
        yield Show(lambda: picture(...))
        yield Ask("gain", "What is the gain?", [0.25], hint, working, is_aid=True)
        column = yield Ask("choice", "Which column?", tied, hint, working, options=...)
        yield Show(lambda: picture(..., column))
        yield Ask(...)

It reads as one student's way through. Where choices tie, `ways` runs it again for each of them.
The functions that it yields are called later or never, so they must hold nothing that changes.
"""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from markupsafe import Markup

from dtviz.classroom.exercises.marking import Value
from dtviz.classroom.exercises.paper.drafts import TOLERANCE, Piece


@dataclass(frozen=True, eq=False)
class Ask:
    """One part, not yet typeset. Its words must give away no other part's answer."""

    id: str
    ask: str
    accepted: Sequence[Value]
    hint: str
    working: Callable[[], Sequence[Piece]]  # only the last sentence or result tells the answer
    slips: Mapping[str, float] = field(default_factory=dict)  # for a number: each slip's value
    options: Mapping[str, str | None] = field(default_factory=dict)  # for a choice: each one's slip
    tolerance: float = TOLERANCE
    is_aid: bool = False
    is_clear: bool = True  # False if the dice must draw again, as when it is nearly a tie


@dataclass(frozen=True, eq=False)
class Show:
    """The picture from here on. The last is the finished one: it cannot follow a tie that ends
    the problem, so ask something after that.
    """

    picture: Callable[[], Markup]


Result = TypeVar("Result")
Script = Generator[Ask | Show, Any, Result]


class Step(NamedTuple):
    ask: Ask
    show: Show | None
    when: dict[str, Value]  # the choice that was taken at each earlier tie, by its ask's id


class Way(NamedTuple):
    """One way through a script."""

    steps: list[Step]
    final: Show | None


def ways(start: Callable[[], Script[None]]) -> Iterator[Way]:
    """Every way through a script. The first takes the first answer at every tie."""
    waiting: list[dict[str, Value]] = [{}]
    while waiting:
        planned = waiting.pop()
        script, steps, show = start(), list[Step](), None
        taken: dict[str, Value] = {}
        answer: Value | None = None
        while item := _next(script, answer):
            if isinstance(item, Show):
                show, answer = item, None
                continue
            steps.append(Step(item, show, taken))
            answer, *others = item.accepted
            if others and item.options:
                if item.id not in planned:
                    waiting += [taken | {item.id: other} for other in others]
                answer = planned.get(item.id, answer)
                taken = taken | {item.id: answer}
        yield Way(steps, show)


def _next(script: Script[None], answer: Value | None) -> Ask | Show | None:
    try:
        return script.send(answer)
    except StopIteration:
        return None
