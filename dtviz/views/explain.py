"""`dt.explain`: any measure or step, written out line by line."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from dtviz.text import error, listing, one_of, say, unknown
from dtviz.text.numbers import decimal
from dtviz.trees.counts import class_counts, entropy
from dtviz.trees.criteria import ENTROPY, GINI
from dtviz.trees.dataset import target_of
from dtviz.trees.methods import C45
from dtviz.trees.pruning import Decision
from dtviz.trees.scores import Partition, partition
from dtviz.trees.tree import Step
from dtviz.trees.weakest_links import Cut, Link
from dtviz.trees.weka.j48 import J48
from dtviz.trees.weka.record import Verdict
from dtviz.views.formula import MOST_TERMS, out_of, text
from dtviz.views.j48_working import J48Working
from dtviz.views.lettering import short
from dtviz.views.markup import footnote, output
from dtviz.views.models import refuse_model
from dtviz.views.palette import display_order
from dtviz.views.verdict_working import verdict_lines
from dtviz.views.working import Formula, Working, entropy_sum, gini_sum, worked

_OF_CLASSES = ("data", "target", "counts", "labels")
_OF_A_COLUMN = ("table", "target", "column", "split")
MEASURES: dict[str, tuple[str, ...]] = {
    "entropy": (*_OF_CLASSES, "base"),
    "gini": _OF_CLASSES,
    "conditional-entropy": _OF_A_COLUMN,
    "gain": _OF_A_COLUMN,
    "split-info": _OF_A_COLUMN,
    "gain-ratio": _OF_A_COLUMN,
    "gini-index": _OF_A_COLUMN,
}
"""Each measure, and the names of its arguments."""


class Explanation:
    """Lines of arithmetic. `.latex` is for pasting into notes or slides."""

    def __init__(self, lines: Sequence[Formula]) -> None:
        self.lines = list(lines)
        rounding = footnote(say("working.rounding")) if r"\approx" in self.latex else None
        self._html = output(worked(self.lines), rounding)

    @property
    def latex(self) -> str:
        rows = " \\\\\n".join(f"& {line.latex}" for line in self.lines)
        return f"\\begin{{aligned}}\n{rows}\n\\end{{aligned}}"

    def _repr_html_(self) -> str:
        return self._html

    def __repr__(self) -> str:
        return "\n".join(line.latex for line in self.lines)


def explain(what: Any, *arguments: Any, **options: Any) -> Explanation:
    """Write out a step of a tree or a pruning, or a measure followed by its usual arguments.

    `explain(tree.steps[0])`, `explain("entropy", [9, 5])`, `explain("gain", golf, "play", "windy")`
    """
    if isinstance(what, Decision | Step | Verdict | Cut) and (arguments or options):
        extra = [*map(short, arguments), *(f"{name}=" for name in options)]
        raise error("working.step_alone", extra=listing(extra))
    if isinstance(what, Decision):
        return Explanation(decision_lines(what))
    if isinstance(what, Step):
        return Explanation(step_lines(what))
    if isinstance(what, Verdict):
        return Explanation(verdict_lines(what))
    if isinstance(what, Cut):
        return Explanation([link_line(link) for link in what.links[:MOST_TERMS]])
    refuse_model(what)
    name = getattr(what, "__name__", what)
    if not isinstance(name, str):
        raise error("working.cannot_explain", type=type(what).__name__)
    return Explanation(measure_lines(one_of("measure", name, MEASURES), *arguments, **options))


def measure_lines(measure: str, *arguments: Any, **options: Any) -> list[Formula]:
    for name in options:
        if name not in MEASURES[measure]:
            raise unknown("argument", name, MEASURES[measure])
    if measure in ("entropy", "gini"):
        if len(arguments) > 2:
            raise error("working.too_many", measure=measure)
        return [_impurity_line(measure, *arguments, **options)]
    if len(arguments) > 3 or options.keys() - {"split"} != set(_OF_A_COLUMN[len(arguments) : 3]):
        raise error("working.needs_column", measure=measure)
    criterion = GINI if measure == "gini-index" else ENTROPY
    work = Working(partition(*arguments, **options, criterion=criterion), criterion)  # type: ignore[misc]
    if measure == "split-info":
        return [work.split_info()]
    lines = [*work.children(), work.remainder()]
    if measure in ("gain", "gain-ratio"):
        lines = [*work.known_share(), work.parent(), *lines, work.gain()]
    return [*lines, work.split_info(), work.gain_ratio()] if measure == "gain-ratio" else lines


def step_lines(step: Step, brief: bool = False) -> list[Formula]:
    """The score of the split that was chosen. In brief, it always takes two lines."""
    recipe, node = step.tree.recipe, step.node
    work = Working(Partition.of(step.tree.rows_at(node), node.split), recipe.criterion)
    if recipe.method == J48 and node.chosen in node.candidates:  # a cut that was given pays nothing
        work = J48Working(work.partition, recipe.min_leaf)
    by_ratio = recipe.method in (C45, J48)
    if not brief:
        lines = [
            *work.known_share(),
            work.parent(),
            *work.children(),
            work.remainder(),
            work.gain(),
        ]
        return [*lines, work.split_info(), work.gain_ratio()] if by_ratio else lines
    if by_ratio:
        return [work.gain(spelt_out=True), work.gain_ratio()]
    if recipe.criterion is GINI and not work.has_missing:
        return [work.parent(), work.remainder()]
    return [work.parent(), work.gain(spelt_out=True)]


def decision_lines(step: Decision) -> list[Formula]:
    """The validation score without the change, and with it."""
    n = len(step.validation)

    def score(value: float) -> str:
        if step.validation.is_regression:
            return f"R^2 = {decimal(value)}"
        return f"{text(say('working.accuracy'))} = {out_of(value, n)}"

    without, with_it = ("unsplit", "split") if step.while_growing else ("uncut", "cut")
    return [
        Formula(score(step.before), say(f"working.if_{without}")),
        Formula(score(step.after), say(f"working.if_{with_it}")),
    ]


def link_line(link: Link) -> Formula:
    """A node's α: the cost that its subtree saves, for each leaf that it adds."""
    rule = r"\frac{C(t) - C(T_t)}{|T_t| - 1}"
    costs = f"{decimal(link.node.cost)} - {decimal(link.subtree_cost)}"
    latex = rf"\alpha = {rule} = \frac{{{costs}}}{{{link.leaves} - 1}} = {decimal(link.alpha)}"
    return Formula(latex, say("tree.question", subject=link.node.split.subject))


def _impurity_line(
    measure: str, data: Any = None, target: Any = None, base: float = 2, **forms: Any
) -> Formula:
    entropy(data, target, base=base, **forms)  # for its checks
    counts = class_counts(data, target, **forms)
    if isinstance(data, pd.DataFrame):
        classes = data[target_of(data, target)].dropna().value_counts(sort=False)
        counts = np.array(classes, float)[display_order(classes.index.tolist())]
    if measure == "gini":
        return Formula(rf"\mathrm{{Gini}}(D) = {gini_sum(counts)}")
    return Formula(rf"\mathrm{{Ent}}(D) = {entropy_sum(counts, base)}")
