"""The topic of where to cut a numeric column."""

from collections.abc import Iterator
from functools import partial
from random import Random

import numpy as np

from dtviz.api.scores import Partition, partition
from dtviz.classroom.exercises.paper.drafts import TOLERANCE, Draft, Piece
from dtviz.classroom.exercises.paper.givens import Given
from dtviz.classroom.exercises.paper.scores import CLEAR_LEAD
from dtviz.classroom.exercises.paper.stories import MEASURE, TARGET, Story
from dtviz.core import measures
from dtviz.core.criteria import ENTROPY
from dtviz.core.measures import Floats
from dtviz.core.search import threshold_curve
from dtviz.core.splits import Threshold
from dtviz.text import listing, say
from dtviz.text.numbers import decimal, exact
from dtviz.views.formulas.working import Formula, Working


def threshold(given: Given) -> Draft:
    """It is clear if no cut is perfect, and one is well ahead."""
    rows = partition(given.table, given.table.columns[1], given.table.columns[0]).rows
    column, values = rows.data.columns[0], np.unique(rows.values([0]))
    cuts, gains = threshold_curve(rows, column, ENTROPY)
    splits = [Partition.of(rows, Threshold(column, float(cut))) for cut in cuts]
    tied = np.flatnonzero(gains > gains.max() - measures.NOISE)
    best = int(tied[0])
    below, above = values[best : best + 2]
    slips = {"value_below": below, "value_above": above, "gain_for_threshold": gains[best]}
    unweighted = np.array([measures.entropy(split.groups).mean() for split in splits])
    if (misled := _clear_lowest(unweighted)) not in (None, best):
        slips["unweighted"] = cuts[misled]
    if (worst := _clear_lowest(gains)) is not None:
        slips["worst_threshold"] = cuts[worst]
    return Draft(
        given,
        cuts[tied].tolist(),
        slips,
        partial(_threshold_solution, splits, best),
        tolerance=min(TOLERANCE, float(np.diff(values)[tied].min()) / 6),
        is_clear=(gains + CLEAR_LEAD > gains[best]).sum() == 1 and _is_mixed(splits[best]),
    )


def draw(dice: Random, story: Story) -> Iterator[Given]:
    """Eight unsorted rows, one value repeated."""
    while True:
        table, values = story.table(dice, 8, [TARGET]), dice.sample(range(10, 61), 7)
        table.insert(0, story.name(MEASURE), dice.sample([*values, values[0]], 8))
        yield Given(table)


def _is_mixed(split: Partition) -> bool:
    return bool(measures.conditional_entropy(split.groups) > measures.NOISE)


def _clear_lowest(scores: Floats) -> int | None:
    """The place of the lowest score, unless rounding could make it another."""
    return int(scores.argmin()) if (scores - scores.min() <= CLEAR_LEAD / 3).sum() == 1 else None


def _threshold_solution(splits: list[Partition], best: int) -> list[Piece]:
    values = splits[0].rows.values([0])[0]
    workings = [Working(split, ENTROPY) for split in splits]
    gains = [
        work.gain(spelt_out=True)._replace(note=f"t = {exact(work.partition.threshold)}")
        for work in workings
    ]
    below, above = map(exact, np.unique(values)[best : best + 2])
    cut = max(decimal(splits[best].threshold), exact(splits[best].threshold), key=len)
    middle = Formula(rf"t = \frac{{{below} + {above}}}{{2}} = {cut}")
    return [
        say("exercises.try_midpoints", values=listing(map(exact, np.unique(values)), len(values))),
        [workings[0].parent(), *gains],
        say("exercises.best_midpoint"),
        [*workings[best].children(), middle],
    ]
