"""The arithmetic of a regression leaf: its mean, and its squared error."""

import numpy as np

from dtviz.core.rows import Rows
from dtviz.text.numbers import amount
from dtviz.views.formulas.latex import addend, summed
from dtviz.views.formulas.working import Formula


def mean_line(name: str, rows: Rows, note: str = "") -> Formula:
    """The mean target of some whole rows."""
    terms = summed([addend(y) for y in rows.y])
    return Formula(rf"{name} = \frac{{{terms}}}{{{len(rows)}}} = {amount(rows.mean)}", note)


def squares_line(name: str, rows: Rows) -> Formula:
    """The squared error of some whole rows about their mean."""
    misses = rows.y - rows.mean
    terms = summed([rf"\left({amount(y)} - {addend(rows.mean)}\right)^2" for y in rows.y])
    return Formula(rf"\mathrm{{SSE}}({name}) = {terms} = {amount(np.sum(misses**2))}")
