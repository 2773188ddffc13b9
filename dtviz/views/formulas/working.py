"""The arithmetic of each measure, in Zhou's notation, with the real numbers put in."""

from collections.abc import Sequence
from dataclasses import replace
from functools import singledispatch
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from dtviz.api.scores import Partition
from dtviz.core import measures
from dtviz.core.criteria import ENTROPY, GINI, Criterion
from dtviz.core.measures import Floats
from dtviz.core.node import Candidate
from dtviz.core.table import Dataset
from dtviz.text import say
from dtviz.text.numbers import amount, decimal
from dtviz.text.symbols import in_formula
from dtviz.views.canvas.palette import display_order
from dtviz.views.formulas.latex import (
    MOST_TERMS,
    around_texts,
    as_printed,
    fraction,
    math,
    out_of,
    summed,
    text,
)
from dtviz.views.web.markup import tag


class Formula(NamedTuple):
    """One formula, and a few words on what it is."""

    equation: str  # true of the unrounded numbers
    note: str = ""

    @property
    def latex(self) -> str:
        """The equation in the chosen notation, with ≈ wherever rounding has spoilt it."""
        return around_texts(as_printed(self.equation), in_formula)


def worked(lines: Sequence[Formula]) -> Markup:
    """Lines as HTML, each formula beside its note."""
    noted = any(line.note for line in lines)
    rows = [
        [tag("div", line.note, class_="dt-aside") if noted else None, tag("div", math(line.latex))]
        for line in lines
    ]
    return tag("div", rows, class_="dt-worked dt-noted" if noted else "dt-worked")


def symbol(name: str) -> str:
    """A criterion's symbol, upright. A user's function may have any name."""
    return rf"\mathrm{{{name}}}" if name.isascii() and name.isalpha() else text(name)


def impurity_sum(criterion: Criterion, sums: Floats, order: Sequence[int] | None = None) -> str:
    """The right side of an impurity, with its result. Terms stand in the classes' `order`."""
    sums = np.asarray(sums, dtype=float)
    shares = _shares(sums if order is None else sums[list(order)])
    terms = [criterion.term.format(p=p) for p in shares]
    formula = criterion.formula.format(
        terms=summed(terms, criterion.between),
        symbol=symbol(criterion.symbol),
        counts=", ".join(map(amount, sums[:MOST_TERMS])) + r", \cdots" * (len(sums) > MOST_TERMS),
        cost=amount(float(criterion.cost(sums))),
        weight=amount(float(criterion.weight(sums))),
    )
    return f"{formula} = {decimal(float(criterion.impurity(sums)))}"


def entropy_sum(counts: Sequence[float] | Floats, base: float = 2) -> str:
    r"""The right side of Ent(D), with its result.

    >>> print(entropy_sum([1, 1]))
    -\frac{1}{2}\log_{2}\frac{1}{2} - \frac{1}{2}\log_{2}\frac{1}{2} = 1.000
    """
    log = r"\ln" if np.isclose(base, np.e) else rf"\log_{{{{{amount(base)}}}}}"
    in_base = replace(
        ENTROPY, impurity=lambda n: measures.entropy(n) / np.log2(base), term=f"{{p}}{log}{{p}}"
    )
    return impurity_sum(in_base, np.array(counts))


def gini_sum(counts: Sequence[float] | Floats) -> str:
    return impurity_sum(GINI, np.array(counts))


def score_equation(data: Dataset, score: float, n: int) -> str:
    """R², or the accuracy on n rows as a fraction."""
    if data.is_regression:
        return f"R^2 = {decimal(score)}"
    return f"{text(say('working.accuracy'))} = {out_of(score, n)}"


def _shares(counts: Sequence[float] | Floats) -> list[str]:
    """Fractions for counts; probabilities are shares already."""
    total = float(np.sum(counts))
    if np.isclose(total, 1) and np.count_nonzero(counts) > 1:
        return [f"{{{amount(p)}}}" for p in counts if p > 0]
    return [fraction(count, total) for count in counts if count > 0]


class Working:
    """The lines that lead to a split's scores. D̃ is the rows whose value is known."""

    def __init__(
        self, partition: Partition, criterion: Criterion, record: Candidate | None = None
    ) -> None:
        """With the `record` of a split that a tree made, the results are those that it went by."""
        self.partition, self.criterion = partition, criterion
        data = partition.rows.data
        self.order = None if data.is_regression else display_order(data.target.levels)
        sizes = criterion.weight(partition.groups)
        self.branches = np.flatnonzero(sizes > 0)
        self.groups, self.sizes = partition.groups[self.branches], sizes[self.branches]
        self.has_missing = 0 < partition.known_share < 1 - measures.NOISE
        self.node = ""  # its own name, on a sheet that has several
        self.subject, self.symbol = text(partition.subject), symbol(criterion.symbol)
        if partition.split and len(partition.split.columns) > 1 and len(partition.subject) > 30:
            self.subject = text(say("oblique.sum"))
        self.before = float(criterion.impurity(self.groups.sum(axis=0)))
        if record and len(self.groups) > 1:
            self.after, self.decrease, self.iv = record.remainder, record.gain, record.split_info
        else:
            self.after = float(criterion.remainder(self.groups))
            self.decrease = partition.known_share * float(criterion.gain(self.groups))
            self.iv = float(measures.entropy(self.sizes))

    def at(self, node: str) -> "Working":
        """Call the rows by a node's name, such as D_{2}, and each branch by its condition."""
        self.node = node
        return self

    @property
    def whole(self) -> str:
        return self.node or "D"

    @property
    def rows(self) -> str:
        return self.whole.replace("D", r"\tilde{D}") if self.has_missing else self.whole

    @property
    def iv_name(self) -> str:
        return rf"\mathrm{{IV}}({f'{self.node}, ' * bool(self.node)}{self.subject})"

    def in_full(self, by_ratio: bool) -> list[Formula]:
        """Every line up to the gain or, `by_ratio`, up to the gain ratio."""
        lines = [
            *self.known_share(),
            self.parent(),
            *self.children(),
            self.remainder(),
            self.gain(),
        ]
        return [*lines, self.split_info(), self.gain_ratio()] if by_ratio else lines

    def known_share(self) -> list[Formula]:
        if not self.has_missing:
            return []
        share = fraction(self.sizes.sum(), self.partition.rows.weight)
        return [
            Formula(rf"\rho = {share} = {decimal(self.partition.known_share)}", say("working.rho"))
        ]

    def parent(self) -> Formula:
        note = say("working.known_rows" if self.has_missing else "working.before")
        return Formula(
            f"{self.symbol}({self.rows}) = {self._impurity(self.groups.sum(axis=0))}", note
        )

    def children(self) -> list[Formula]:
        split, lines = self.partition.split, []
        shown = zip(self.branches[: None if self.node else MOST_TERMS], self.groups, strict=False)
        for v, (branch, sums) in enumerate(shown, start=1):
            condition = split.condition(branch) if split else ""
            name, note = (text(condition), "") if self.node else (v, condition)
            latex = f"{self.symbol}({self.rows}^{{{name}}}) = {self._impurity(sums)}"
            lines.append(Formula(latex, note))
        if others := len(self.groups) - len(lines):
            lines.append(Formula(r"\vdots", say("tree.more_branches", n=others)))
        return lines

    def remainder(self) -> Formula:
        """The conditional entropy, the Gini index, or the error that is left."""
        name = f"{self.symbol}({self.rows} \\mid {self.subject})"
        if index := self.criterion.index_symbol:
            name = rf"\mathrm{{{index}}}({self.rows}, {self.subject})"
        return Formula(f"{name} = {self._weighted()} = {decimal(self.after)}", say("working.after"))

    def gain(self, spelt_out: bool = False) -> Formula:
        """With `spelt_out`, the weighted sum stands here instead of on a line of its own."""
        own = self.criterion.gain_symbol
        name = symbol(own) if own else rf"\Delta{self.symbol}"
        after = f"({self._weighted()})" if spelt_out else _factor(self.after, "0.000")
        difference = f"{decimal(self.before)} - {after}"
        if self.has_missing:
            rho = fraction(self.sizes.sum(), self.partition.rows.weight)
            difference = rf"{rho} \times ({difference})"
        latex = f"{name}({self.whole}, {self.subject}) = {difference} = {decimal(self.decrease)}"
        return Formula(latex, say("working.gain_times_rho" if self.has_missing else "working.gain"))

    def split_info(self) -> Formula:
        latex = f"{self.iv_name} = {entropy_sum(self.sizes)}"
        return Formula(latex, say("working.split_info"))

    def gain_ratio(self) -> Formula:
        name = rf"\mathrm{{Gain\_ratio}}({self.whole}, {self.subject})"
        if not self.iv:
            return Formula(f"{name} = 0", say("working.one_value"))
        ratio = rf"\frac{{{decimal(self.decrease)}}}{{{decimal(self.iv)}}}"
        return Formula(
            f"{name} = {ratio} = {decimal(self.decrease / self.iv)}", say("working.ratio")
        )

    def _impurity(self, sums: Floats) -> str:
        return impurity_sum(self.criterion, sums, self.order)

    def _weighted(self) -> str:
        total, impurities = self.sizes.sum(), self.criterion.impurity(self.groups)
        pairs = zip(self.sizes, impurities, strict=True)
        return summed([rf"{fraction(n, total)} \times {_factor(x)}" for n, x in pairs])


@singledispatch
def working_of(record: Candidate, partition: Partition, criterion: Criterion) -> Working:
    """A method whose records hold more than the book's registers its own working."""
    return Working(partition, criterion, record)


def _factor(impurity: float, zero: str = "0") -> str:
    """A user's criterion may be negative."""
    return f"({decimal(impurity)})" if impurity < 0 else decimal(impurity) if impurity else zero
