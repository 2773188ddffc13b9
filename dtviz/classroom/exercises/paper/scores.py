"""Topics that score a node or a split. A slip's value is the right formula, wrongly used."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from math import inf, log, log10
from random import Random

import numpy as np
import pandas as pd

from dtviz.api.scores import Partition, partition
from dtviz.classroom.exercises.paper.drafts import TOLERANCE, Draft, Piece, are_apart
from dtviz.classroom.exercises.paper.givens import Given
from dtviz.classroom.exercises.paper.stories import OTHER_TWO_WAY, TARGET, THREE_WAY, TWO_WAY, Story
from dtviz.classroom.exercises.worksheet import spellings
from dtviz.core import measures
from dtviz.core.criteria import ENTROPY
from dtviz.core.measures import NOISE, Floats
from dtviz.text import listing, say
from dtviz.views.canvas.palette import display_order
from dtviz.views.formulas.explain import measure_lines
from dtviz.views.formulas.working import Working

CLEAR_LEAD = 0.03
"""The best split's gain beats any other by this much, so that rounding cannot reorder them."""

Scored = tuple[float, dict[str, float]]
"""A score, and the value that each slip gives in its place."""


# The scores and their slips, from counts.


def entropy(counts: Floats) -> Scored:
    answer = float(measures.entropy(counts))
    return answer, _log_slips(answer) | {
        "gini_for_entropy": float(measures.gini(counts)),
        "equal_shares": log(len(counts), 2),
    }


def gini(counts: Floats) -> Scored:
    answer = float(measures.gini(counts))
    return answer, {
        "not_subtracted": 1 - answer,
        "entropy_for_gini": float(measures.entropy(counts)),
        "error_for_gini": 1 - float(measures.shares(counts).max()),
    }


def conditional_entropy(groups: Floats) -> Scored:
    answer, children = float(measures.conditional_entropy(groups)), measures.entropy(groups)
    return answer, _log_slips(answer) | {
        "unweighted": children.mean(),
        "summed": children.sum(),
        "parent_entropy": float(measures.entropy(groups.sum(axis=0))),
        "gain_for_conditional": float(measures.gain(groups)),
    }


def gain(groups: Floats) -> Scored:
    answer, children = float(measures.gain(groups)), measures.entropy(groups)
    before = float(measures.entropy(groups.sum(axis=0)))
    return answer, _log_slips(answer) | {
        "unweighted": before - children.mean(),
        "summed": before - children.sum(),
        "parent_entropy": before,
        "conditional_for_gain": float(measures.conditional_entropy(groups)),
    }


def gain_ratio(groups: Floats) -> Scored:
    """The base of the logarithm cancels in a ratio, so only mixing two bases is a slip."""
    gained, iv = float(measures.gain(groups)), float(measures.split_info(groups))
    before = float(measures.entropy(groups.sum(axis=0)))
    return gained / iv, {
        "lost_sign": -gained / iv,
        "gain_for_ratio": gained,
        "iv_for_ratio": iv,
        "upside_down": iv / gained if gained else inf,
        "over_entropy": gained / before,
        "equal_branches": gained / log(len(groups), 2),
        "mixed_logs": gained / iv * log(2),
        "unweighted": (before - measures.entropy(groups).mean()) / iv,
    }


def ratio_tolerance(groups: Floats) -> float:
    """Dividing by a small IV magnifies the rounding of the gain."""
    return max(TOLERANCE, 0.005 + 0.002 / float(measures.split_info(groups)))


def gini_index(groups: Floats) -> Scored:
    answer, children = float(measures.gini_index(groups)), measures.gini(groups)
    before = float(measures.gini(groups.sum(axis=0)))
    return answer, {
        "unweighted": children.mean(),
        "summed": children.sum(),
        "not_subtracted": 1 - answer,
        "parent_gini": before,
        "decrease_for_index": before - answer,
        "entropy_for_gini": float(measures.conditional_entropy(groups)),
    }


def _log_slips(answer: float) -> dict[str, float]:
    return {"natural_log": answer * log(2), "log_ten": answer * log10(2), "lost_sign": -answer}


# A table's draft.

_MEASURES = {
    "entropy": entropy,
    "gini": gini,
    "conditional-entropy": conditional_entropy,
    "gain": gain,
    "gain-ratio": gain_ratio,
    "gini-index": gini_index,
}


def of_a_node(measure: str, given: Given) -> Draft:
    counts = np.array(given.table.iloc[:, 0].value_counts(sort=False), float)
    answer, slips = _MEASURES[measure](counts)
    return Draft(given, [answer], slips, partial(_node_solution, measure, given.table))


def of_a_split(measure: str, given: Given) -> Draft:
    table = given.table
    groups = partition(table, table.columns[1], table.columns[0]).groups
    answer, slips = _MEASURES[measure](groups)
    tolerance = ratio_tolerance(groups) if measure == "gain-ratio" else TOLERANCE
    return Draft(given, [answer], slips, partial(split_solution, measure, table), tolerance)


def best_split(given: Given) -> Draft:
    *columns, target = given.table.columns
    splits = {name: partition(given.table, target, name) for name in columns}
    gains = {name: split.gain for name, split in splits.items()}
    best = [name for name in gains if gains[name] > max(gains.values()) - NOISE]
    others = sorted((name for name in gains if name not in best), key=gains.__getitem__)
    lowest = [name for name in others if gains[name] < gains[others[0]] + NOISE]
    return Draft(
        given,
        best,
        {"lowest_gain": lowest[0]} if len(lowest) == 1 else {},
        partial(_choice_solution, list(splits.values())),
        tolerance=0,
        choices=dict(given.spellings) or spellings(list(gains)),
        is_clear=bool(others) and gains[others[-1]] < gains[best[0]] - CLEAR_LEAD,
    )


# The tables that the dice draw.


def draw_labels(dice: Random, story: Story) -> Iterator[Given]:
    while True:
        yield Given(story.table(dice, dice.randint(9, 15), [THREE_WAY]))


def draw_uneven_labels(dice: Random, story: Story) -> Iterator[Given]:
    """The counts are drawn first: rows drawn one by one would nearly always give Gini 0.63."""
    while True:
        rows = dice.randint(9, 20)
        most = dice.randint(rows // 3 + 1, rows - 2)
        second = dice.randint(1, rows - most - 1)
        sizes = dice.sample([most, second, rows - most - second], 3)
        yield Given(story.shuffled(dice, [THREE_WAY], story.levels(THREE_WAY), sizes))


def draw_split(dice: Random, story: Story) -> Iterator[Given]:
    """A three-way column and a target, with exactly one pure branch."""
    while True:
        table = story.table(dice, dice.randint(10, 14), [THREE_WAY, TARGET])
        if len(set(table.itertuples(index=False, name=None))) == 5:
            yield Given(table)


def draw_uneven_split(dice: Random, story: Story) -> Iterator[Given]:
    """The counts are drawn first, since only uneven branches tell IV from log₂ 3."""
    while True:
        cuts = sorted(dice.sample(range(1, rows := dice.randint(11, 16)), 4))
        counts = np.diff([0, *cuts, rows]).tolist()
        counts.insert(dice.randrange(6), 0)  # one branch is pure
        answer, slips = gain_ratio(np.reshape(counts, (3, 2)).astype(float))
        if are_apart([answer, *slips.values()], TOLERANCE):
            kinds = list(product(story.levels(THREE_WAY), story.levels(TARGET)))
            yield Given(story.shuffled(dice, [THREE_WAY, TARGET], kinds, counts))


def draw_rivals(dice: Random, story: Story) -> Iterator[Given]:
    """The winner is drawn first, or the column with most levels would be a good guess."""
    columns = dice.sample([THREE_WAY, TWO_WAY, OTHER_TWO_WAY], 3)
    winner, choices = columns.index(dice.choice(columns)), story.spellings(columns)
    while True:
        table = story.table(dice, 10, [*columns, TARGET])
        *levels, classes = (cells[:, None] == np.unique(cells) for cells in table.to_numpy().T)
        gains = [measures.gain(is_level.T.astype(float) @ classes) for is_level in levels]
        if gains[winner] > np.max(gains) - NOISE:
            yield Given(table, spellings=choices)


# The worked solutions.


def _tally(labels: pd.Series, classes: list[str]) -> str:
    return listing(say("exercises.tally", n=[*labels].count(name), name=name) for name in classes)


def _node_solution(measure: str, table: pd.DataFrame) -> list[Piece]:
    counts = table.iloc[:, 0].value_counts(sort=False)
    tally = _tally(table.iloc[:, 0], counts.index.tolist())
    counted = say("exercises.count_classes", n=len(table), tally=tally)
    return [counted, measure_lines(measure, counts=counts.tolist())]


def split_solution(measure: str, table: pd.DataFrame) -> list[Piece]:
    """Each branch's tally, then the arithmetic, for a table of one column and a target."""
    column, target = table.columns
    classes = table[target].unique().tolist()
    classes = [classes[k] for k in display_order(classes)]
    branches = [
        say("exercises.count_branch", column=column, level=level, tally=_tally(labels, classes))
        for level, labels in table.groupby(column, sort=False, observed=True)[target]
    ]
    return [*branches, measure_lines(measure, table, target, column), say("working.rounding")]


def _choice_solution(splits: list[Partition]) -> list[Piece]:
    workings = [Working(split, ENTROPY) for split in splits]
    gains = [[*work.children(), work.gain(spelt_out=True)] for work in workings]
    return [say("exercises.compare_gains"), [workings[0].parent()], *gains]
