"""The arithmetic of each measure, in Zhou's notation, with the real numbers put in."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from dtviz import measures
from dtviz.measures import Floats
from dtviz.text import say
from dtviz.text.numbers import amount, decimal
from dtviz.trees.criteria import ENTROPY, GINI, SQUARED_ERROR, Criterion
from dtviz.trees.linear import Linear
from dtviz.trees.scores import Partition
from dtviz.views.formula import MOST_TERMS, as_printed, fraction, math, summed, text
from dtviz.views.markup import tag
from dtviz.views.palette import display_order

SYMBOLS = {ENTROPY: r"\mathrm{Ent}", GINI: r"\mathrm{Gini}", SQUARED_ERROR: r"\mathrm{MSE}"}


class Formula(NamedTuple):
    """One formula, and a few words on what it is."""

    equation: str  # true of the unrounded numbers
    note: str = ""

    @property
    def latex(self) -> str:
        """The equation as it is shown, with ≈ wherever rounding has spoilt it."""
        return as_printed(self.equation)


def worked(lines: Sequence[Formula]) -> Markup:
    """Lines as HTML, each formula beside its note."""
    noted = any(line.note for line in lines)
    rows = [
        [tag("div", line.note, class_="dt-aside") if noted else None, tag("div", math(line.latex))]
        for line in lines
    ]
    return tag("div", rows, class_="dt-worked dt-noted" if noted else "dt-worked")


def entropy_sum(counts: Sequence[float] | Floats, base: float = 2) -> str:
    r"""The right side of Ent(D), with its result.

    >>> print(entropy_sum([1, 1]))
    -\frac{1}{2}\log_{2}\frac{1}{2} - \frac{1}{2}\log_{2}\frac{1}{2} = 1.000
    """
    log = r"\ln" if np.isclose(base, np.e) else rf"\log_{{{amount(base)}}}"
    value = float(measures.entropy(np.array(counts, dtype=float)) / np.log2(base))
    terms = summed([f"{p}{log}{p}" for p in _shares(counts)], "-")
    return f"-{terms} = {decimal(value)}"


def gini_sum(counts: Sequence[float] | Floats) -> str:
    """The right side of Gini(D), with its result."""
    squares = summed([rf"\left({p}\right)^2" for p in _shares(counts)], "-")
    return f"1 - {squares} = {decimal(float(measures.gini(np.array(counts, dtype=float))))}"


def _shares(counts: Sequence[float] | Floats) -> list[str]:
    """Fractions for counts; probabilities are shares already."""
    total = float(np.sum(counts))
    if np.isclose(total, 1) and np.count_nonzero(counts) > 1:
        return [f"{{{amount(p)}}}" for p in counts if p > 0]
    return [fraction(count, total) for count in counts if count > 0]


class Working:
    """The lines that lead to a split's scores. D̃ is the rows whose value is known."""

    def __init__(self, partition: Partition, criterion: Criterion) -> None:
        self.partition, self.criterion = partition, criterion
        data = partition.rows.data
        columns = slice(None) if data.is_regression else display_order(data.target.levels)
        sizes = criterion.weight(partition.groups)
        self.branches = np.flatnonzero(sizes > 0)
        self.groups, self.sizes = partition.groups[self.branches][:, columns], sizes[self.branches]
        self.has_missing = 0 < partition.known_share < 1 - measures.NOISE
        self.rows = r"\tilde{D}" if self.has_missing else "D"
        self.subject, self.symbol = text(partition.subject), SYMBOLS[criterion]
        if isinstance(partition.split, Linear) and len(partition.subject) > 30:
            self.subject = text(say("oblique.sum"))
        self.before = float(criterion.impurity(self.groups.sum(axis=0)))
        self.after = float(measures.shares(self.sizes) @ criterion.impurity(self.groups))
        decrease = measures.without_noise(np.array(self.before - self.after), self.before)
        self.decrease = partition.known_share * float(decrease)
        self.iv = float(measures.entropy(self.sizes))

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
        shown = zip(self.branches[:MOST_TERMS], self.groups, strict=False)
        for v, (branch, sums) in enumerate(shown, start=1):
            latex = f"{self.symbol}({self.rows}^{{{v}}}) = {self._impurity(sums)}"
            lines.append(Formula(latex, split.condition(branch) if split else ""))
        if others := len(self.groups) - len(lines):
            lines.append(Formula(r"\vdots", say("tree.more_branches", n=others)))
        return lines

    def remainder(self) -> Formula:
        """The conditional entropy, the Gini index, or the error that is left."""
        name = f"{self.symbol}({self.rows} \\mid {self.subject})"
        if self.criterion is GINI:
            name = rf"\mathrm{{Gini\_index}}({self.rows}, {self.subject})"
        return Formula(f"{name} = {self._weighted()} = {decimal(self.after)}", say("working.after"))

    def gain(self, spelt_out: bool = False) -> Formula:
        """With `spelt_out`, the weighted sum stands here instead of on a line of its own."""
        name = r"\mathrm{Gain}" if self.criterion is ENTROPY else rf"\Delta{self.symbol}"
        after = f"({self._weighted()})" if spelt_out else decimal(self.after)
        difference = f"{decimal(self.before)} - {after}"
        if self.has_missing:
            rho = fraction(self.sizes.sum(), self.partition.rows.weight)
            difference = rf"{rho} \times ({difference})"
        latex = f"{name}(D, {self.subject}) = {difference} = {decimal(self.decrease)}"
        return Formula(latex, say("working.gain_times_rho" if self.has_missing else "working.gain"))

    def split_info(self) -> Formula:
        latex = rf"\mathrm{{IV}}({self.subject}) = {entropy_sum(self.sizes)}"
        return Formula(latex, say("working.split_info"))

    def gain_ratio(self) -> Formula:
        name = rf"\mathrm{{Gain\_ratio}}(D, {self.subject})"
        if not self.iv:
            return Formula(f"{name} = 0", say("working.one_value"))
        ratio = rf"\frac{{{decimal(self.decrease)}}}{{{decimal(self.iv)}}}"
        return Formula(
            f"{name} = {ratio} = {decimal(self.decrease / self.iv)}", say("working.ratio")
        )

    def _impurity(self, sums: Floats) -> str:
        if self.criterion is SQUARED_ERROR:
            error = fraction(float(self.criterion.cost(sums)), sums[0])
            return f"{error} = {decimal(float(self.criterion.impurity(sums)))}"
        return entropy_sum(sums) if self.criterion is ENTROPY else gini_sum(sums)

    def _weighted(self) -> str:
        total, impurities = self.sizes.sum(), self.criterion.impurity(self.groups)
        pairs = zip(self.sizes, impurities, strict=True)
        return summed([rf"{fraction(n, total)} \times {decimal(x) if x else 0}" for n, x in pairs])
