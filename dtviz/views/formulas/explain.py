"""Any measure or step, written out line by line."""

from collections.abc import Sequence
from functools import partial, singledispatch
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from dtviz.api.arguments import weighed
from dtviz.api.foreign_models import refuse_model
from dtviz.api.impurity import class_counts, entropy
from dtviz.api.scores import Partition, partition
from dtviz.core.criteria import ENTROPY, GINI
from dtviz.core.pruning.record import Decision
from dtviz.core.pruning.weakest_links import Cut, Link
from dtviz.core.tree import Step
from dtviz.data.columns import column_of
from dtviz.models.boosting.adaboost import Vote
from dtviz.models.boosting.gradient import Correction
from dtviz.text import current_language, error, listing, one_of, say, unknown
from dtviz.text.numbers import decimal
from dtviz.views.canvas.lettering import short
from dtviz.views.canvas.palette import display_order
from dtviz.views.formulas.latex import MOST_TERMS
from dtviz.views.formulas.rounds import correction_lines, vote_lines
from dtviz.views.formulas.working import (
    Formula,
    Working,
    entropy_sum,
    gini_sum,
    score_equation,
    worked,
    working_of,
)
from dtviz.views.sheet import Sheet
from dtviz.views.web.markup import footnote, output

_OF_CLASSES = ("data", "target", "counts", "labels", "weights")
_OF_A_COLUMN = ("table", "target", "column", "split", "weights")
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
        self.lines = [Formula(line.latex, line.note) for line in lines]
        self._sheet = Sheet.of("", [self.lines], current_language())
        rounding = footnote(say("working.rounding")) if r"\approx" in self.latex else None
        self._html = output(worked(self.lines), rounding)

    @property
    def latex(self) -> str:
        rows = " \\\\\n".join(f"& {line.latex}" for line in self.lines)
        return f"\\begin{{aligned}}\n{rows}\n\\end{{aligned}}"

    def save(self, path: str | PathLike[str]) -> Path:
        """Write a .tex, .html or .md file."""
        return self._sheet.save(path)

    def _repr_html_(self) -> str:
        return self._html

    def __repr__(self) -> str:
        return "\n".join(line.latex for line in self.lines)


def explanation(what: Any, *arguments: Any, **options: Any) -> Explanation:
    """A step of a tree, a pruning or boosting, or a measure followed by its usual arguments."""
    if (lines := lines_of(what)) is not None:
        if extra := [*map(short, arguments), *(f"{name}=" for name in options)]:
            raise error("working.step_alone", extra=listing(extra))
        return Explanation(lines)
    refuse_model(what)
    name = getattr(what, "__name__", what)
    if not isinstance(name, str):
        raise error("working.cannot_explain", type=type(what).__name__)
    return Explanation(measure_lines(one_of("measure", name, MEASURES), *arguments, **options))


@singledispatch
def lines_of(step: object) -> list[Formula] | None:
    """The arithmetic of any kind of step; each kind registers its own."""
    return None


lines_of.register(Vote, vote_lines)
lines_of.register(Correction, correction_lines)


def measure_lines(measure: str, *arguments: Any, **options: Any) -> list[Formula]:
    for name in options:
        if name not in MEASURES[measure]:
            raise unknown("argument", name, MEASURES[measure])
    if measure in ("entropy", "gini"):
        if len(arguments) > 2:
            raise error("working.too_many", measure=measure)
        return [_impurity_line(measure, *arguments, **options)]
    given = {*_OF_A_COLUMN[: len(arguments)], *options} - {"split", "weights"}
    twice = options.keys() & set(_OF_A_COLUMN[: len(arguments)])
    if len(arguments) > 3 or twice or given not in ({"table"}, set(_OF_A_COLUMN[:3])):
        raise error("working.needs_column", measure=measure)
    criterion = GINI if measure == "gini-index" else ENTROPY
    work = Working(partition(*arguments, **options, criterion=criterion), criterion)  # type: ignore[misc]
    if measure == "split-info":
        return [work.split_info()]
    if measure in ("gain", "gain-ratio"):
        return work.in_full(by_ratio=measure == "gain-ratio")
    return [*work.children(), work.remainder()]


@lines_of.register
def step_lines(step: Step, brief: bool = False) -> list[Formula]:
    """The score of the split that was chosen. In brief, it always takes two lines."""
    method, node, rows = step.tree.method, step.node, step.tree.rows_at(step.node)
    if not len(step.tree.training):
        raise error("typed.needs_table")
    if not rows.scored(node.split).any():
        return [Formula("|D| = 0" if not len(rows) else r"|\tilde{D}| = 0")]
    assert node.chosen
    work = working_of(node.chosen, Partition.of(rows, node.split), method.criterion)
    by_ratio = method.rule == "ratio"
    if not brief:
        return work.in_full(by_ratio)
    if by_ratio:
        return [work.gain(spelt_out=True), work.gain_ratio()]
    if method.criterion.index_symbol and not work.has_missing:
        return [work.parent(), work.remainder()]
    return [work.parent(), work.gain(spelt_out=True)]


@lines_of.register
def decision_lines(step: Decision) -> list[Formula]:
    """The validation score without the change, and with it."""
    score = partial(score_equation, step.validation, n=len(step.validation))
    without, with_it = ("unsplit", "split") if step.while_growing else ("uncut", "cut")
    return [
        Formula(score(step.before), say(f"working.if_{without}")),
        Formula(score(step.after), say(f"working.if_{with_it}")),
    ]


@lines_of.register
def cut_lines(step: Cut) -> list[Formula]:
    return [link_line(link) for link in step.links[:MOST_TERMS]]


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
        table, target, _ = weighed(data, target, forms.get("weights"))
        classes = column_of(table[target], -1, "level").levels[: len(counts)]
        counts = counts[display_order(classes)]
    if measure == "gini":
        return Formula(rf"\mathrm{{Gini}}(D) = {gini_sum(counts)}")
    return Formula(rf"\mathrm{{Ent}}(D) = {entropy_sum(counts, base)}")
