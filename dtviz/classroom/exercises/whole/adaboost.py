"""Three rounds of AdaBoost by hand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from dtviz.classroom.exercises.paper import boosting
from dtviz.classroom.exercises.paper.boosting import Mask, vote
from dtviz.classroom.exercises.paper.drafts import TOLERANCE, Piece, row_ids
from dtviz.classroom.exercises.paper.givens import Given
from dtviz.classroom.exercises.paper.stories import Story
from dtviz.classroom.exercises.whole import asks, stumps
from dtviz.classroom.exercises.whole.script import Ask, Script
from dtviz.core.criteria import ERROR
from dtviz.core.measures import NOISE, Floats, shares
from dtviz.core.table import Dataset
from dtviz.models.boosting.adaboost import reweighed
from dtviz.text import error, say
from dtviz.text.cells import written
from dtviz.text.numbers import amount, decimal
from dtviz.views.formulas.latex import addend
from dtviz.views.formulas.working import Formula

_LEAD = 0.015
"""Weights that are rounded to three decimals cannot upset a stump that is so far ahead."""


def adaboost(given: Given) -> Script[None]:
    """Of tied stumps the student takes one, and the later weights follow it."""
    data = stumps.dataset(given, "classification")
    labels = [written(label) for label in given.table.iloc[:, -1]]
    minus, plus = sorted(set(labels), key=str.casefold)
    y, weights = np.where(np.array(labels) == plus, 1, -1), shares(np.ones(len(data)))
    lines, votes = [], list[Floats]()
    for k in range(1, stumps.ROUNDS + 1):
        says = _answers(data, y, weights)
        errors = {name: float(weights[answers != y].sum()) for name, answers in says.items()}
        if not NOISE < min(errors.values()) < 0.5 - NOISE:
            break
        lines.append([say("exercises_whole.line_weights", k=k), *map(amount, weights)])
        yield stumps.show(given, lines)
        answers = says[(yield _stump(k, errors, {x: float((says[x] != y).mean()) for x in says}))]
        wrong, words = answers != y, np.where(answers > 0, plus, minus).tolist()
        lines.append([say("exercises_whole.line_answers", k=k), *words])
        yield stumps.show(given, lines)
        yield from _vote(given, k, weights, wrong)
        votes.append(answers * (alpha := vote(weights[wrong].sum())))
        for chosen in (wrong, ~wrong) if k < stumps.ROUNDS else ():
            yield _weight(given, k, weights, wrong, int((weights * chosen).round(12).argmax()))
        weights = reweighed(weights, wrong, alpha)
    if not votes:
        raise error("exercises_own.no_round", k=1)
    yield _score(given, votes, y, plus)
    lines.append([say("exercises_whole.line_scores"), *map(decimal, np.sum(votes, axis=0))])
    yield stumps.show(given, lines)


def draw(dice: Random, story: Story) -> Iterator[Given]:
    while True:
        yield Given(boosting.in_runs(dice, story, dice.randint(8, 9), dice.randint(3, 5)))


def _answers(data: Dataset, y: np.ndarray, weights: Floats) -> dict[str, np.ndarray]:
    """Each stump's +1 or −1 for every row: the heavier class of the row's side."""

    def heavier(side: Mask) -> int:
        return 1 if weights[side] @ y[side] > 0 else -1

    cuts = stumps.stumps(replace(data, weights=weights), ERROR)
    sides = {name: cut.left for name, cut in cuts.items()}
    sides[say("exercises_whole.no_question")] = np.ones(len(y), bool)
    return {name: np.where(left, heavier(left), heavier(~left)) for name, left in sides.items()}


def _stump(k: int, errors: dict[str, float], unweighted: dict[str, float]) -> Ask:
    """As in `dt.boost`, a cut must do better than no cut."""
    best, no_cut = stumps.lowest(errors), say("exercises_whole.no_question")
    slips = dict.fromkeys(stumps.lowest(unweighted), "rows_counted")
    is_clear = no_cut not in best and asks.leads_clearly((-e for e in errors.values()), _LEAD)
    hint = say("exercises_whole.how_to_weigh_stumps")
    return stumps.choice(k, errors, [no_cut] if no_cut in best else best, hint, slips, is_clear)


def _vote(given: Given, k: int, weights: Floats, wrong: Mask) -> Iterator[Ask]:
    e = float(weights[wrong].sum())
    misses = say("exercises.stump_misses", rows=row_ids(given.table, wrong))
    yield Ask(
        f"error-{k}",
        say("exercises_whole.which_error", k=k),
        [e],
        say("exercises_whole.how_to_error"),
        lambda: [misses, [boosting.error_line(k, weights[wrong])]],
        {"rows_counted": float(wrong.mean()), "right_rows_weighed": 1 - e},
        tolerance=max(TOLERANCE, 0.005 + 0.0005 * float(wrong.sum())),
        is_aid=True,
    )
    yield Ask(
        f"vote-{k}",
        say("exercises_whole.which_vote", k=k),
        [vote(e)],
        say("exercises_whole.how_to_vote"),
        lambda: [[boosting.vote_line(k, e)]],
        boosting.vote_slips(e, wrong),
        tolerance=boosting.vote_tolerance(e, wrong),
    )


def _weight(given: Given, k: int, weights: Floats, wrong: Mask, row: int) -> Ask:
    e = float(weights[wrong].sum())
    alpha, power = vote(e), vote(e) if wrong[row] else -vote(e)
    new, z = float(reweighed(weights, wrong, alpha)[row]), 2 * np.sqrt(e * (1 - e))
    slips = {
        "not_normalised": weights[row] * np.exp(power),
        "weights_reversed": reweighed(weights, wrong, -alpha)[row],
    }

    def working() -> list[Piece]:
        up, down = (rf"\times \exp({amount(x)})" for x in (alpha, -alpha))
        total = f"Z_{k} = {amount(e)} {up} + {amount(1 - e)} {down} = {amount(z)}"
        share = rf"\frac{{{amount(weights[row])} {up if wrong[row] else down}}}{{{amount(z)}}}"
        note = say("exercises_whole.row", row=name)
        return [[Formula(total), Formula(f"w = {share} = {decimal(new)}", note)]]

    name = written(given.table.index[row])
    return Ask(
        f"{'wrong' if wrong[row] else 'right'}-weight-{k}",
        say("exercises_whole.which_weight", k=k, row=name),
        [new],
        say("exercises_whole.how_to_reweigh"),
        working,
        slips,
        tolerance=min(TOLERANCE, new / 10),
        is_aid=not wrong[row],
    )


def _score(given: Given, votes: Sequence[Floats], y: np.ndarray, plus: str) -> Ask:
    """Of the row with the least margin, on which the stumps disagree if they do anywhere."""
    row = int((np.sum(votes, axis=0) * y).round(9).argmin())
    terms, name = np.array(votes)[:, row], written(given.table.index[row])
    total = Formula(f"f = {' + '.join(map(addend, terms))} = {decimal(terms.sum())}")
    return Ask(
        "score",
        say("exercises_whole.which_score", row=name, label=plus),
        [float(terms.sum())],
        say("exercises_whole.how_to_add_votes"),
        lambda: [[total._replace(note=say("exercises_whole.row", row=name))]],
        {"equal_votes": float(np.sign(terms).sum()), "votes_unsigned": float(abs(terms).sum())},
        tolerance=0.025,
        is_clear=len(votes) == stumps.ROUNDS and abs(terms.sum()) > 0.07,
    )
