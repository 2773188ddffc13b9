"""Three rounds of gradient boosting by hand: stumps, the squared error, and a rate of 1."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import numpy as np
import pandas as pd

from dtviz.classroom.exercises.paper.boosting import Mask
from dtviz.classroom.exercises.paper.drafts import TOLERANCE
from dtviz.classroom.exercises.paper.givens import Given
from dtviz.classroom.exercises.paper.stories import MEASURE, OUTCOME, Story
from dtviz.classroom.exercises.whole import asks, stumps
from dtviz.classroom.exercises.whole.script import Ask, Script
from dtviz.core.criteria import SQUARED_ERROR
from dtviz.core.measures import NOISE, Floats
from dtviz.text import error, say
from dtviz.text.cells import written
from dtviz.text.numbers import amount, decimal
from dtviz.views.formulas.latex import addend, summed
from dtviz.views.formulas.working import Formula

_ROWS, _LEAD = 6, 0.2


def gradient_boosting(given: Given) -> Script[None]:
    """The table shows a round's residuals once one of them has been worked out."""
    data = stumps.dataset(given, "regression")
    y, size = data.y, min(1, float(np.ptp(data.y)))
    tolerance = TOLERANCE * size
    terms, lines = [np.full(len(y), y.mean())], list[list[str]]()
    start = say("exercises_whole.which_start"), say("exercises_whole.how_to_start")
    yield stumps.show(given, [[say("exercises_whole.line_start"), *"?" * len(y)]])
    yield _mean("start", *start, "f_0", y, {}, tolerance, is_aid=True)
    lines.append([say("exercises_whole.line_start"), *map(amount, terms[0])])
    for k in range(1, stumps.ROUNDS + 1):
        residuals = _tidied(y - np.sum(terms, axis=0), y)
        cuts = stumps.stumps(replace(data, y=residuals), SQUARED_ERROR)
        if max(cut.gain for cut in cuts.values()) <= NOISE * y.var():
            break
        yield stumps.show(given, lines)
        yield _residual(given, y, terms, tolerance)
        lines.append([say("exercises_whole.line_residuals", k=k), *map(amount, residuals)])
        yield stumps.show(given, lines)
        name = yield _stump(k, residuals, {name: cut.left for name, cut in cuts.items()})
        for key, side in (("yes", cuts[name].left), ("no", ~cuts[name].left)):
            ask = say(f"exercises_whole.which_leaf_{key}", k=k), say("exercises_whole.how_to_leaf")
            slips = {"targets_fitted": y[side].mean(), "leaf_undivided": residuals[side].sum()}
            yield _mean(f"{key}-{k}", *ask, "c", residuals[side], slips, tolerance)
        terms.append(_fitted(residuals, cuts[name].left))
        lines.append([say("exercises_whole.line_added", k=k), *map(amount, terms[-1])])
    if len(terms) == 1:
        raise error("exercises_own.no_round", k=1)
    yield stumps.show(given, lines)
    yield _loss(_tidied(y - np.sum(terms, axis=0), y), size, len(terms) > stumps.ROUNDS)
    lines.append([say("exercises_whole.line_predictions"), *map(amount, np.sum(terms, axis=0))])
    yield stumps.show(given, lines)


def draw(dice: Random, story: Story) -> Iterator[Given]:
    """The mean is a whole number."""
    while True:
        xs, ys = sorted(dice.sample(range(10, 61), _ROWS)), dice.choices(range(2, 10), k=_ROWS)
        if sum(ys) % _ROWS == 0 and len(set(ys)) > 3:
            cells = {story.name(MEASURE): xs, story.name(OUTCOME): ys}
            yield Given(pd.DataFrame(cells, range(1, _ROWS + 1)))


def _tidied(values: Floats, scale: Floats) -> Floats:
    """Rounding error becomes 0, which is how it should be printed."""
    return np.where(abs(values) <= NOISE * abs(scale).max(), 0.0, values)


def _fitted(residuals: Floats, left: Mask) -> Floats:
    return _tidied(np.where(left, residuals[left].mean(), residuals[~left].mean()), residuals)


def _mean(
    id: str,
    ask: str,
    hint: str,
    symbol: str,
    values: Floats,
    slips: dict[str, float],
    tolerance: float,
    is_aid: bool = False,
) -> Ask:
    mean = float(_tidied(values.mean(), values))
    total = summed(list(map(addend, values)))
    line = Formula(rf"{symbol} = \frac{{{total}}}{{{len(values)}}} = {decimal(mean)}")
    return Ask(id, ask, [mean], hint, lambda: [[line]], slips, tolerance=tolerance, is_aid=is_aid)


def _residual(given: Given, y: Floats, terms: Sequence[Floats], tolerance: float) -> Ask:
    """Of the row that is furthest off."""
    k, residuals = len(terms), y - np.sum(terms, axis=0)
    row = int((abs(residuals) / abs(residuals).max()).round(9).argmax())
    added = " + ".join(addend(term[row]) for term in terms)
    f = rf"\left({added}\right)" if k > 1 else added
    line = Formula(f"r = y - f = {amount(y[row])} - {f} = {decimal(residuals[row])}")
    slips = {"residual_sign": -residuals[row], "last_tree_only": y[row] - terms[-1][row]}
    return Ask(
        f"residual-{k}",
        say("exercises_whole.which_residual", k=k, row=written(given.table.index[row])),
        [float(residuals[row])],
        say("exercises_whole.how_to_residual"),
        lambda: [[line]],
        slips,
        tolerance=tolerance,
        is_aid=True,
    )


def _stump(k: int, residuals: Floats, cuts: dict[str, Mask]) -> Ask:
    errors = {
        name: float((_tidied(residuals - _fitted(residuals, left), residuals) ** 2).sum())
        for name, left in cuts.items()
    }
    is_clear = asks.leads_clearly((-x for x in errors.values()), _LEAD)
    hint = say("exercises_whole.how_to_fit_stumps")
    return stumps.choice(k, errors, stumps.lowest(errors), hint, {}, is_clear)


def _loss(residuals: Floats, size: float, is_clear: bool) -> Ask:
    total = float(residuals @ residuals)
    rounding = size * (TOLERANCE * size + 0.002 * float(abs(residuals).sum()))
    squares = summed([rf"\left({amount(residual)}\right)^2" for residual in residuals])
    return Ask(
        "loss",
        say("exercises_whole.which_loss"),
        [total],
        say("exercises_whole.how_to_loss"),
        lambda: [[Formula(rf"\Sigma (y - f)^2 = {squares} = {decimal(total)}")]],
        {"mean_for_sum": total / len(residuals)},
        tolerance=min(rounding, total / 20 or rounding),
        is_clear=is_clear and total > _LEAD,
    )
