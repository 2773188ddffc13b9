"""`dt.review` and `dt.exam`: papers of problems from all over the course."""

import secrets
from collections import Counter
from datetime import date
from numbers import Integral
from random import Random

from dtviz.classroom import record
from dtviz.classroom.exercises.worksheet import Paper
from dtviz.classroom.study.schedule import MOST_AT_ONCE, due_by, due_days, mixed
from dtviz.classroom.study.skills import Kind, problem, skills
from dtviz.text import current_language, error, say, speaking

FRESH = 1000
"""A review's seeds begin here, beyond those that the lessons use."""

EXAM: dict[Kind, int] = {"concept": 6, "paper": 4, "whole": 1}
"""How many problems of each kind a mock exam sets."""

_SEEDS = 1_000_000


class Review(Paper):
    """A paper that was chosen by the student's record. The site chooses its own in the browser."""


def review(*, language: str | None = None) -> Paper:
    """A fresh problem, as `.parts`, for each missed skill that is due today."""
    with speaking(language):
        attempts = record.attempts()
        lessons = {name: one.lesson for name, one in skills().items() if one.kind != "function"}
        due = {name: day for name, day in due_days(attempts).items() if name in lessons}
        names = due_by(date.today(), due, lessons)
        tries = Counter(attempt.skill for attempt in attempts)
        sheets = [problem(name, FRESH + tries[name]) for name in names[:MOST_AT_ONCE]]
        if len(names) > MOST_AT_ONCE:
            note = say("study.first_of_due", shown=MOST_AT_ONCE, n=len(names))
        elif names:
            note = say("study.due", n=len(names))
        elif due:
            note = say("study.due_later", day=min(due.values()).isoformat())
        else:
            note = say("study.nothing_due")
        return Review(say("study.review"), sheets, current_language(), note=note)


def exam(
    seed: int | None = None, *, up_to: int | None = None, language: str | None = None
) -> Paper:
    """A mock exam, marked at the end, on the whole course or on the lessons `up_to` one.

    >>> {sheet.lesson for sheet in exam(seed=1, up_to=2).sheets} <= {0, 1, 2}
    True
    """
    with speaking(language):
        seed = secrets.randbelow(_SEEDS) if seed is None else seed
        if not (isinstance(seed, Integral) and 0 <= int(seed) < 10**20):
            raise error("exercises.bad_seed", digits=20)
        if not (up_to is None or (isinstance(up_to, Integral) and int(up_to) >= 1)):
            raise error("study.bad_up_to", given=up_to)
        dice = Random(f"exam {int(seed)}")
        names = [name for kind in EXAM for name in _drawn(dice, kind, up_to)]
        sheets = [problem(name, FRESH + dice.randrange(_SEEDS)) for name in names]
        title = say("study.exam", seed=int(seed))
        return Paper(title, sheets, current_language(), True, say("study.exam_rules"))


def _drawn(dice: Random, kind: Kind, up_to: int | None) -> list[str]:
    """Skills of one kind. No lesson gives two before each has given one."""
    pool = [
        (name, one.lesson)
        for name, one in skills().items()
        if one.kind == kind and (up_to is None or one.lesson <= up_to)
    ]
    dice.shuffle(pool)
    return mixed(dict(pool))[: EXAM[kind]]
