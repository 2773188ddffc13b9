"""`dt.exercise`: fresh problems for pencil and paper, and small functions to write.

A topic takes a table, which the dice draw or a lecturer brings. One in `paper/` makes a
`problem.Exercise` of it, and one in `whole/` a worksheet of many parts. Both are plain data, and
`marking.mark` judges by their keys alone. The functions to write are in `functions/`.
"""

import secrets
from collections.abc import Hashable
from numbers import Integral
from random import Random

from dtviz.classroom.exercises.functions import ASSIGNMENTS
from dtviz.classroom.exercises.functions.checking import FunctionExercise
from dtviz.classroom.exercises.paper import TOPICS
from dtviz.classroom.exercises.paper.own import Own, Source
from dtviz.classroom.exercises.paper.stories import Story
from dtviz.classroom.exercises.problem import Exercise
from dtviz.classroom.exercises.whole import WHOLE
from dtviz.classroom.exercises.whole.sheets import WholeProblem
from dtviz.core.tree import Tree
from dtviz.text import error, one_of, speaking

_SEED_DIGITS = 1000


def exercise(
    topic: str,
    seed: int | None = None,
    *,
    language: str | None = None,
    table: Source | None = None,
    target: Hashable = None,
    column: Hashable = None,
    validation: Source | None = None,
    tree: Tree | None = None,
    split: float | None = None,
) -> Exercise | WholeProblem | FunctionExercise:
    """A problem with `.check(answer)`, `.answer` and `.solution` or, if it is whole, `.parts`.

    A seed gives the same numbers in both languages; without one, a fresh one is drawn and shown.

    table: your own, or its file, in place of a drawn one. Then there is no seed.
    target, column: what to predict, by default the last column, and the column to ask about.
    validation: the rows to prune by. tree: a tree to prune, in place of `table`.
    split: the threshold of a "regression" problem, by default the best.

    >>> task = exercise("gain", seed=7)
    >>> task.check(task.answer).correct
    True
    """
    own, topics = Own(table, target, column, validation, tree, split), TOPICS | WHOLE
    with speaking(language):
        topic = one_of("topic", topic, [*topics, *ASSIGNMENTS])
        if seed is None:
            seed = secrets.randbelow(1_000_000)
        if not (isinstance(seed, Integral) and 0 <= int(seed) < 10**_SEED_DIGITS):
            raise error("exercises.bad_seed", digits=_SEED_DIGITS)
        if topic in ASSIGNMENTS and own.options:
            raise error("exercises_own.unused", topic=topic, option=own.options[0])
        if topic in ASSIGNMENTS:
            return FunctionExercise(topic, ASSIGNMENTS[topic])
        if own.options:
            return topics[topic].set_on(topic, own.given(topic, topics[topic].needs))
        dice = Random(f"{topic} {int(seed)}")
        return topics[topic].drawn(topic, int(seed), dice, Story.drawn(dice))
