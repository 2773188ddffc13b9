"""The topic of the gain when some values are missing."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from math import log
from random import Random

import numpy as np

from dtviz.api.scores import partition
from dtviz.classroom.exercises.paper.drafts import TOLERANCE, Draft, are_apart
from dtviz.classroom.exercises.paper.givens import Given
from dtviz.classroom.exercises.paper.scores import split_solution
from dtviz.classroom.exercises.paper.stories import TARGET, THREE_WAY, Story
from dtviz.core import measures
from dtviz.core.measures import Floats


def missing_values(given: Given) -> Draft:
    column, target = given.table.columns
    split = partition(given.table, target, column)
    lost = split.rows.sums() - split.groups.sum(axis=0)
    answer, slips = _gain_with_missing(np.vstack([split.groups, lost]))
    return Draft(given, [answer], slips, partial(split_solution, "gain", given.table))


def draw(dice: Random, story: Story) -> Iterator[Given]:
    """A three-way column, for which two to four rows have no value.

    Few draws keep so many slips apart, so the counts come first, and only good ones get a table.
    """
    levels, classes = [*story.levels(THREE_WAY), None], story.levels(TARGET)
    while True:
        counts = np.array([[dice.randint(0, 4) for _ in classes] for _ in levels], float)
        known, lost = counts[:-1], counts[-1].sum()
        if not (2 <= lost <= 4 and 11 <= counts.sum() <= 14 and (known == 0).sum() == 1):
            continue
        answer, slips = _gain_with_missing(counts)
        if are_apart([answer, *slips.values()], TOLERANCE):
            kinds, times = list(product(levels, classes)), counts.astype(int).ravel().tolist()
            yield Given(story.shuffled(dice, [THREE_WAY, TARGET], kinds, times))


def _gain_with_missing(counts: Floats) -> tuple[float, dict[str, float]]:
    """The gain and its slips. The last group of `counts` is the rows with no value."""
    known = counts[:-1]
    rho, of_known = known.sum() / counts.sum(), float(measures.gain(known))
    before, everyone = (float(measures.entropy(x.sum(axis=0))) for x in (known, counts))
    answer, after = rho * of_known, before - of_known
    return answer, {
        "natural_log": answer * log(2),
        "lost_sign": -answer,
        "unweighted": rho * (before - measures.entropy(known).mean()),
        "rho_forgotten": of_known,
        "share_missing": (1 - rho) * of_known,
        "parent_of_all": rho * (everyone - after),
        "weights_of_all": rho * (before - rho * after),
        "missing_as_level": float(measures.gain(counts)),
    }
