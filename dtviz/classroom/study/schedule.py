"""When a missed skill comes back. `views/web/attempts.js` repeats these few lines."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime, timedelta

from dtviz.classroom.record import Attempt

GAPS = (0, 1, 3, 7, 21)
"""Days to wait after a miss, and after each success since. One more, and the skill is learnt."""

MOST_AT_ONCE = 8


def due_days(attempts: Iterable[Attempt]) -> dict[str, date]:
    """The day on which each skill is next due. A success before that day changes nothing."""
    due: dict[str, date] = {}
    successes: dict[str, int] = {}
    for time, skill, outcome in attempts:
        day = datetime.fromisoformat(time).astimezone().date()
        if outcome == "missed" or (skill in due and due[skill] <= day):
            n = successes[skill] = 0 if outcome == "missed" else successes[skill] + 1
            due[skill] = day + timedelta(GAPS[n]) if n < len(GAPS) else date.max
    return {skill: day for skill, day in due.items() if day < date.max}


def due_by(today: date, due: Mapping[str, date], lessons: Mapping[str, int]) -> list[str]:
    """The skills to do, mixed across their lessons, and the longest waiting first."""
    waiting = sorted((due[s], s) for s in lessons if s in due and due[s] <= today)
    return mixed({skill: lessons[skill] for _, skill in waiting})


def mixed(lessons: Mapping[str, int]) -> list[str]:
    """The first skill of each lesson, then the second of each, and so on.

    >>> mixed({"conditional-entropy": 2, "gain": 2, "alpha": 7})
    ['conditional-entropy', 'alpha', 'gain']
    """
    order = list(lessons.values())
    turn = {skill: order[:k].count(order[k]) for k, skill in enumerate(lessons)}
    return sorted(turn, key=turn.__getitem__)
