"""`dt.exercise`: fresh problems for pencil and paper, and small functions to write.

A topic in `paper/` draws problems. The first fair one becomes a `problem.Exercise`, which is plain
data, and `marking.mark` judges by its key alone. The functions to write are in `functions/`.
"""

import secrets
from numbers import Integral
from random import Random

from dtviz.classroom.exercises.functions import ASSIGNMENTS
from dtviz.classroom.exercises.functions.checking import FunctionExercise
from dtviz.classroom.exercises.paper import TOPICS
from dtviz.classroom.exercises.paper.stories import Story
from dtviz.classroom.exercises.problem import Exercise
from dtviz.classroom.exercises.whole import WHOLE
from dtviz.classroom.exercises.whole.sheets import WholeProblem
from dtviz.text import error, one_of, speaking

_SEED_DIGITS = 1000


def exercise(
    topic: str, seed: int | None = None, *, language: str | None = None
) -> Exercise | WholeProblem | FunctionExercise:
    """A problem with `.check(answer)`, `.table`, `.answer` and `.solution`.

    A seed gives the same numbers in both languages; without one, a fresh one is drawn and shown.

    >>> task = exercise("gain", seed=7)
    >>> task.check(task.answer).correct
    True
    """
    with speaking(language):
        topic = one_of("topic", topic, [*TOPICS, *WHOLE, *ASSIGNMENTS])
        if seed is None:
            seed = secrets.randbelow(1_000_000)
        if not (isinstance(seed, Integral) and 0 <= int(seed) < 10**_SEED_DIGITS):
            raise error("exercises.bad_seed", digits=_SEED_DIGITS)
        if topic in ASSIGNMENTS:
            return FunctionExercise(topic, ASSIGNMENTS[topic])
        dice = Random(f"{topic} {int(seed)}")
        return (TOPICS | WHOLE)[topic].drawn(topic, int(seed), dice, Story.drawn(dice))
