"""An outcome's score beside its baseline, and where its errors lie."""

import numpy as np
from markupsafe import Markup

from dtviz.core.measures import NOISE
from dtviz.core.node import Stop
from dtviz.text import say
from dtviz.text.cells import written
from dtviz.text.numbers import amount
from dtviz.views.canvas.palette import COLOURS, SOFT, display_order
from dtviz.views.canvas.shapes import Dots
from dtviz.views.plots.accuracy import score_text
from dtviz.views.plots.chart import Axes, Chart, label_axis, padded
from dtviz.views.web.markup import footnote, join, phrase, sentences, tag, titled
from dtviz.views.web.tables import class_name, table
from dtviz.widgets.learners import trees_of, why_it_stopped
from dtviz.widgets.playground.outcome import Outcome
from dtviz.widgets.scene import Frame

MOST_CLASSES_SHOWN = 12
MOST_POINTS = 1_000
GIVEAWAY = 0.95  # the share of the impurity that one split must remove to be suspect


def headline(outcome: Outcome) -> Frame:
    """Three scores in one sentence, then how they were measured."""
    test = outcome.test
    usual = amount(outcome.usual) if test.is_regression else test.target.decode(outcome.usual)

    def shown(score: float) -> str:
        """Three places are plenty, and the mean's own R² is 0 only to within rounding."""
        return score_text(test, round(score, 3) if test.is_regression else score)

    sentence = phrase(
        "playground.r2" if test.is_regression else "playground.accuracy",
        score=tag("b", shown(outcome.score)),
        baseline=tag("b", shown(outcome.baseline)),
        usual=written(usual)[:60],
        training=shown(outcome.training_score),
    )
    notes = footnote(sentences(*_method_notes(outcome)))
    return Frame(sentence, main=join([notes, tag("div", _doubt(outcome), class_="dt-bad")]))


def errors(outcome: Outcome) -> Markup:
    """A confusion matrix or, for regression, a residual plot."""
    return _residuals(outcome) if outcome.test.is_regression else _confusion(outcome)


def _ensemble_notes(outcome: Outcome) -> list[str]:
    depths, why = [tree.depth for tree in trees_of(outcome.model)], why_it_stopped(outcome.model)
    if not depths:
        return [why]
    size = {"n": len(depths), "depth": max(depths), "rows": len(outcome.plan.rows)}
    return [say("playground.together", **size), why]


def _tree_notes(outcome: Outcome) -> list[str]:
    plan, tree = outcome.plan, outcome.tree
    key = "playground.shown_validated" if plan.needs_validation else "playground.shown"
    rows = len(tree.training)
    notes = [say(key, n=tree.n_leaves, rows=rows, rest=len(plan.rows) - rows)]
    if plan.is_small and outcome.record:
        pruning, n = say(f"playground.pruning_{plan.pruned_by}"), outcome.record.tree.n_leaves
        key = "playground.small_cut" if n > tree.n_leaves else "playground.small"
        notes.append(say(key, depth=plan.options["max_depth"], pruning=pruning, n=n))
    elif any(node.stop is Stop.MAX_DEPTH for node in tree.nodes.values()):
        notes.append(say("playground.stopped", n=plan.max_depth))
    return notes


def _method_notes(outcome: Outcome) -> list[str]:
    plan = outcome.plan
    notes = _ensemble_notes(outcome) if plan.is_ensemble else _tree_notes(outcome)
    if outcome.twins == 1:
        notes.append(say("playground.held_out", n=len(outcome.test)))
    else:
        notes.append(say("playground.folds", n=outcome.twins))
    if unknown := len(plan.source.table) - len(plan.rows):
        notes.append(say("playground.no_target", n=unknown))
    return notes


def _doubt(outcome: Outcome) -> str:
    """A score that is too poor, or too good."""
    root = outcome.root
    if outcome.score <= outcome.baseline + NOISE:
        return say("playground.no_better")
    if not outcome.model.used_columns:
        return say("playground.only_a_leaf")
    if root.chosen and root.chosen.gain >= GIVEAWAY * root.impurity:
        return say("playground.giveaway", column=root.split.subject)
    return ""


def _confusion(outcome: Outcome) -> Markup:
    data, counts = outcome.test, outcome.confusion
    commonest = np.argsort(-counts.sum(axis=1), kind="stable")[:MOST_CLASSES_SHOWN]
    shown = [k for k in display_order(data.target.levels) if k in commonest]

    def cell(true: int, guess: int) -> Markup:
        n, verdict = counts[true, guess], "dt-good" if true == guess else "dt-bad"
        return tag("b", n, class_=verdict) if n else tag("span", n, class_="dt-note")

    header = [say("playground.corner"), *(class_name(data, k) for k in shown)]
    lines = [
        [
            class_name(data, k),
            *(cell(k, guess) for guess in shown),
            say("playground.of", right=counts[k, k], n=counts[k].sum()),
        ]
        for k in shown
    ]
    matrix = table([*header, say("playground.right")], lines, more=len(counts) - len(shown))
    return tag("div", titled(say("playground.confusion", n=len(data)), matrix), class_="dt-narrow")


def _residuals(outcome: Outcome) -> Markup:
    guesses, residuals = outcome.guesses, outcome.test.y - outcome.guesses

    def paint(axes: Axes) -> None:
        axes.set(xlim=padded(guesses), ylim=padded(np.append(residuals, -residuals)))
        for axis in (axes.xaxis, axes.yaxis):
            label_axis(axis, outcome.test.target, titled=False)
        axes.set(xlabel=say("playground.predicted"), ylabel=say("playground.residual"))
        axes.axhline(0, color=SOFT, linewidth=1)

    chart, n = Chart(paint, 620, 320, margins=(84, 12, 24, 44)), len(guesses)
    drawn = np.random.default_rng(0).permutation(n)[:MOST_POINTS]
    dots = Dots(
        [chart.at(guesses[k], residuals[k]) for k in drawn], 3, fill=COLOURS[0], opacity=0.6
    )
    miss = amount(float(np.abs(residuals).mean()))
    key = "playground.residuals" if len(drawn) == n else "playground.some_residuals"
    title = say(key, drawn=len(drawn), miss=miss)
    return tag("div", titled(title, chart.svg(dots)), class_="dt-narrow")
