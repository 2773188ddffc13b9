"""The topics of one step of boosting: a stump's vote, and a second-order leaf."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from random import Random

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtviz.api.boosting import boost
from dtviz.classroom.exercises.paper.drafts import TOLERANCE, Draft, Piece, row_ids
from dtviz.classroom.exercises.paper.givens import Given
from dtviz.classroom.exercises.paper.stories import MEASURE, TARGET, Story
from dtviz.core.measures import Floats
from dtviz.core.node import Node
from dtviz.data.columns import kind_of
from dtviz.models.boosting import Round
from dtviz.models.boosting.adaboost import Vote
from dtviz.models.boosting.gradient import Correction
from dtviz.models.boosting.losses import Logistic
from dtviz.text import error, say
from dtviz.text.cells import written
from dtviz.text.numbers import amount, decimal
from dtviz.views.formulas.latex import fraction, summed
from dtviz.views.formulas.working import Formula

Mask = NDArray[np.bool_]

PENALTY = 1
"""λ, as `dt.boost` and XGBoost have it by default."""


def adaboost_round(given: Given) -> Draft:
    """The second stump's α. The first round only supplies the weights."""
    step = _second_vote(given.table)
    if not isinstance(step, Vote):
        raise error("exercises_own.no_round", k=2)
    tree, weights = step.tree, step.weights.to_numpy()
    is_heavy = weights > weights.mean()
    left, right = (written(tree.answer(side)) for side in tree.children(tree.root))
    blanks = {
        "rows": row_ids(given.table, is_heavy),
        "n": int(is_heavy.sum()),
        "heavy": f"1/{2 * is_heavy.sum()}",
        "light": f"1/{2 * (~is_heavy).sum()}",
        "question": tree.root.split.condition(0),
    }

    def solution() -> list[Piece]:
        wrong = say("exercises.stump_misses", rows=row_ids(given.table, step.wrong))
        return [wrong, [error_line(2, weights[step.wrong]), vote_line(2, step.error)]]

    return Draft(
        given,
        [step.alpha],
        vote_slips(step.error, step.wrong),
        solution,
        tolerance=vote_tolerance(step.error, step.wrong),
        blanks=blanks | {"left": left, "right": right},
    )


def leaf_value(given: Given) -> Draft:
    """The first stump's left leaf: under the log loss for classes, or else the squared error."""
    step = _first_correction(given.table)
    if not isinstance(step, Correction):
        raise error("exercises_own.no_round", k=1)
    tree, rows, loss = step.tree, step.training, step.loss
    leaf = tree.children(tree.root)[0]
    (g, h), n, value = step.totals(leaf), len(tree.rows_at(leaf)), float(leaf.value[0])
    slips = {"leaf_sign": -value, "penalty_forgotten": -g / h, "leaf_undivided": -g}
    if isinstance(loss, Logistic):
        slips |= {"mean_for_leaf": -g / n, "rows_for_h": -g / (n + PENALTY)}
        p = f"{(rows.y == loss.positive).sum()}/{len(rows)}"
        rule = say("exercises.log_loss", label=written(rows.data.target.levels[loss.positive]), p=p)
    else:
        rule = say("exercises.squared_loss")
    return Draft(
        given,
        [value],
        slips,
        partial(_leaf_solution, step, leaf),
        tolerance=min(max(TOLERANCE, 0.005 + 0.0005 * n), abs(value) / 20),
        blanks={"question": tree.root.split.condition(0), "penalty": PENALTY},
        rule=rule,
        is_clear=n >= 3 and abs(value) > 0.2,
    )


def draw_for_vote(dice: Random, story: Story) -> Iterator[Given]:
    return _with_a_round(dice, story, _second_vote)


def draw_for_leaf(dice: Random, story: Story) -> Iterator[Given]:
    return _with_a_round(dice, story, _first_correction)


def in_runs(dice: Random, story: Story, rows: int, changes: int) -> pd.DataFrame:
    """Rows in the order of a numeric column, along which the class changes so many times."""
    ends = [0, *sorted(dice.sample(range(1, rows), changes)), rows]
    classes = dice.sample(story.levels(TARGET), 2)
    labels = [classes[k % 2] for k, run in enumerate(pairwise(ends)) for _ in range(*run)]
    cells = {story.name(MEASURE): sorted(dice.sample(range(10, 61), rows))}
    return pd.DataFrame(cells | {story.name(TARGET): labels}, range(1, rows + 1))


def vote(e: float) -> float:
    """α, for a stump whose weighted error is e.

    >>> round(vote(0.3), 4)
    0.4236
    """
    return float(np.log((1 - e) / e)) / 2


def vote_slips(e: float, wrong: Mask) -> dict[str, float]:
    return {
        "half_forgotten": 2 * vote(e),
        "vote_in_bits": vote(e) / np.log(2),
        "vote_log_ten": vote(e) / np.log(10),
        "vote_upside_down": -vote(e),
        "error_for_vote": e,
        "rows_counted": vote(float(wrong.mean())),
    }


def vote_tolerance(e: float, wrong: Mask) -> float:
    """Each wrong row's weight may be rounded to three decimals, and α magnifies that."""
    return min(0.04, max(TOLERANCE, 0.006 + 0.00025 * float(wrong.sum()) / (e * (1 - e))))


def error_line(k: int, weights: Floats) -> Formula:
    sides = [summed(list(map(amount, weights)))] if len(weights) > 1 else []
    return Formula(" = ".join([f"e_{k}", *sides, decimal(weights.sum())]))


def vote_line(k: int, e: float) -> Formula:
    odds = rf"\frac{{1 - {amount(e)}}}{{{amount(e)}}}"
    return Formula(rf"\alpha_{k} = \frac{{1}}{{2}}\ln{odds} = {decimal(vote(e))}")


def _with_a_round(
    dice: Random, story: Story, round_of: Callable[[pd.DataFrame], Round | None]
) -> Iterator[Given]:
    while True:
        if round_of(table := in_runs(dice, story, dice.randint(9, 14), dice.randint(3, 6))):
            yield Given(table)


def _second_vote(table: pd.DataFrame) -> Round | None:
    return _cutting(table, "adaboost", 2)


def _first_correction(table: pd.DataFrame) -> Round | None:
    return _cutting(table, "newton", 1, PENALTY)


def _cutting(
    table: pd.DataFrame, method: str, k: int, penalty: float | None = None
) -> Round | None:
    """Round k, if there is one and its stump makes a cut."""
    task = "regression" if kind_of(table.iloc[:, -1]) == "number" else "classification"
    model = boost(table, None, method, k, max_depth=1, penalty=penalty, task=task, progress=False)
    return next((step for step in model.steps[k - 1 :] if not step.tree.root.is_leaf), None)


def _leaf_solution(step: Correction, leaf: Node) -> list[Piece]:
    (g, h), rows = step.totals(leaf), step.training
    ys = rows.y[step.tree.rows_at(leaf).index]
    if isinstance(step.loss, Logistic):
        p = fraction((rows.y == step.loss.positive).sum(), len(rows))
        slopes = rf"\Sigma (p - y) = {len(ys)} \times {p} - {(ys == step.loss.positive).sum()}"
        curves = rf"\Sigma p(1 - p) = {len(ys)} \times {p} \times \left(1 - {p}\right) = "
    else:
        mean, total = amount(rows.mean), amount(ys.sum())
        slopes, curves = rf"\Sigma (f - y) = {len(ys)} \times {mean} - ({total})", "n = "
    filled = rf"-\frac{{{amount(g)}}}{{{amount(h)} + {PENALTY}}}"
    return [
        say("exercises.add_slopes"),
        [
            Formula(f"G = {slopes} = {amount(g)}"),
            Formula(f"H = {curves}{amount(h)}"),
            Formula(rf"c = -\frac{{G}}{{H + \lambda}} = {filled} = {decimal(leaf.value[0])}"),
        ],
    ]
