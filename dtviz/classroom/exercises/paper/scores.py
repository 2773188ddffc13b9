"""Topics that score a node or a split. A slip's value is the right formula, wrongly used."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from math import log, log10
from random import Random

import numpy as np
import pandas as pd

from dtviz.api.scores import Partition, partition
from dtviz.classroom.exercises.paper.drafts import TOLERANCE, Draft, Part, are_apart
from dtviz.classroom.exercises.paper.stories import OTHER_TWO_WAY, TARGET, THREE_WAY, TWO_WAY, Story
from dtviz.core import measures
from dtviz.core.criteria import ENTROPY
from dtviz.core.measures import NOISE, Floats
from dtviz.text import listing, say
from dtviz.views.canvas.palette import display_order
from dtviz.views.formulas.explain import measure_lines
from dtviz.views.formulas.working import Working

CLEAR_LEAD = 0.03
"""The best split's gain beats any other by this much, so that rounding cannot reorder them."""


def entropy(dice: Random, story: Story) -> Iterator[Draft]:
    while True:
        table = story.table(dice, dice.randint(9, 15), [THREE_WAY])
        counts = np.array(table.iloc[:, 0].value_counts(sort=False), float)
        answer = float(measures.entropy(counts))
        slips = _log_slips(answer) | {
            "gini_for_entropy": float(measures.gini(counts)),
            "equal_shares": log(len(counts), 2),
        }
        yield Draft(table, [answer], slips, partial(_node_solution, "entropy", table))


def gini(dice: Random, story: Story) -> Iterator[Draft]:
    """The counts are drawn first: rows drawn one by one would nearly always give about 0.63."""
    while True:
        rows = dice.randint(9, 20)
        most = dice.randint(rows // 3 + 1, rows - 2)
        second = dice.randint(1, rows - most - 1)
        sizes = dice.sample([most, second, rows - most - second], 3)
        table = story.shuffled(dice, [THREE_WAY], story.levels(THREE_WAY), sizes)
        counts = np.array(sizes, float)
        answer = float(measures.gini(counts))
        slips = {
            "not_subtracted": 1 - answer,
            "entropy_for_gini": float(measures.entropy(counts)),
            "error_for_gini": 1 - float(measures.shares(counts).max()),
        }
        yield Draft(table, [answer], slips, partial(_node_solution, "gini", table))


def conditional_entropy(dice: Random, story: Story) -> Iterator[Draft]:
    for table, groups in _splits(dice, story):
        answer, children = float(measures.conditional_entropy(groups)), measures.entropy(groups)
        slips = _log_slips(answer) | {
            "unweighted": children.mean(),
            "summed": children.sum(),
            "parent_entropy": float(measures.entropy(groups.sum(axis=0))),
            "gain_for_conditional": float(measures.gain(groups)),
        }
        yield Draft(table, [answer], slips, partial(split_solution, "conditional-entropy", table))


def gain(dice: Random, story: Story) -> Iterator[Draft]:
    for table, groups in _splits(dice, story):
        answer, children = float(measures.gain(groups)), measures.entropy(groups)
        before = float(measures.entropy(groups.sum(axis=0)))
        slips = _log_slips(answer) | {
            "unweighted": before - children.mean(),
            "summed": before - children.sum(),
            "parent_entropy": before,
            "conditional_for_gain": float(measures.conditional_entropy(groups)),
        }
        yield Draft(table, [answer], slips, partial(split_solution, "gain", table))


def gain_ratio(dice: Random, story: Story) -> Iterator[Draft]:
    """The counts are drawn first, since only uneven branches tell IV from log₂ 3.

    The base of the logarithm cancels in a ratio, so only mixing two bases is a slip.
    """
    while True:
        cuts = sorted(dice.sample(range(1, rows := dice.randint(11, 16)), 4))
        counts = np.diff([0, *cuts, rows]).tolist()
        counts.insert(dice.randrange(6), 0)  # one branch is pure
        groups = np.reshape(counts, (3, 2)).astype(float)
        gained, iv = float(measures.gain(groups)), float(measures.split_info(groups))
        before = float(measures.entropy(groups.sum(axis=0)))
        slips = {
            "lost_sign": -gained / iv,
            "gain_for_ratio": gained,
            "iv_for_ratio": iv,
            "upside_down": iv / gained,
            "over_entropy": gained / before,
            "equal_branches": gained / log(len(groups), 2),
            "mixed_logs": gained / iv * log(2),
            "unweighted": (before - measures.entropy(groups).mean()) / iv,
        }
        if are_apart([gained / iv, *slips.values()], TOLERANCE):
            kinds = list(product(story.levels(THREE_WAY), story.levels(TARGET)))
            table = story.shuffled(dice, [THREE_WAY, TARGET], kinds, counts)
            yield Draft(table, [gained / iv], slips, partial(split_solution, "gain-ratio", table))


def gini_index(dice: Random, story: Story) -> Iterator[Draft]:
    for table, groups in _splits(dice, story):
        answer, children = float(measures.gini_index(groups)), measures.gini(groups)
        before = float(measures.gini(groups.sum(axis=0)))
        slips = {
            "unweighted": children.mean(),
            "summed": children.sum(),
            "not_subtracted": 1 - answer,
            "parent_gini": before,
            "decrease_for_index": before - answer,
            "entropy_for_gini": float(measures.conditional_entropy(groups)),
        }
        yield Draft(table, [answer], slips, partial(split_solution, "gini-index", table))


def best_split(dice: Random, story: Story) -> Iterator[Draft]:
    """The winner is drawn first, or the column with most levels would be a good guess."""
    columns = dice.sample([THREE_WAY, TWO_WAY, OTHER_TWO_WAY], 3)
    winner, choices = story.name(dice.choice(columns)), story.spellings(columns)
    while True:
        table = story.table(dice, 10, [*columns, TARGET])
        splits = {name: partition(table, table.columns[-1], name) for name in table.columns[:-1]}
        gains = {name: split.gain for name, split in splits.items()}
        best = [name for name in gains if abs(gains[name] - gains[winner]) < NOISE]
        others = sorted((name for name in gains if name not in best), key=gains.__getitem__)
        if others and gains[others[-1]] < gains[winner] - CLEAR_LEAD:
            lowest = len(others) == 1 or gains[others[0]] < gains[others[1]] - NOISE
            slips = {"lowest_gain": others[0]} if lowest else {}
            solution = partial(_choice_solution, list(splits.values()))
            yield Draft(table, best, slips, solution, tolerance=0, choices=choices)


def _splits(dice: Random, story: Story) -> Iterator[tuple[pd.DataFrame, Floats]]:
    """Tables of a three-way column and a target, with exactly one pure branch, and their groups."""
    while True:
        table = story.table(dice, dice.randint(10, 14), [THREE_WAY, TARGET])
        groups = partition(table, table.columns[1], table.columns[0]).groups
        if (groups == 0).sum() == 1:
            yield table, groups


def _log_slips(answer: float) -> dict[str, float]:
    return {"natural_log": answer * log(2), "log_ten": answer * log10(2), "lost_sign": -answer}


def _tally(labels: pd.Series, classes: list[str]) -> str:
    return listing(say("exercises.tally", n=sum(labels == name), name=name) for name in classes)


def _node_solution(measure: str, table: pd.DataFrame) -> list[Part]:
    counts = table.iloc[:, 0].value_counts(sort=False)
    tally = _tally(table.iloc[:, 0], counts.index.tolist())
    counted = say("exercises.count_classes", n=len(table), tally=tally)
    return [counted, measure_lines(measure, counts=counts.tolist())]


def split_solution(measure: str, table: pd.DataFrame) -> list[Part]:
    """Each branch's tally, then the arithmetic, for a table of one column and a target."""
    column, target = table.columns
    classes = table[target].unique().tolist()
    classes = [classes[k] for k in display_order(classes)]
    branches = [
        say("exercises.count_branch", column=column, level=level, tally=_tally(labels, classes))
        for level, labels in table.groupby(column, sort=False)[target]
    ]
    return [*branches, measure_lines(measure, table, target, column), say("working.rounding")]


def _choice_solution(splits: list[Partition]) -> list[Part]:
    workings = [Working(split, ENTROPY) for split in splits]
    gains = [[*work.children(), work.gain(spelt_out=True)] for work in workings]
    return [say("exercises.compare_gains"), [workings[0].parent()], *gains]
