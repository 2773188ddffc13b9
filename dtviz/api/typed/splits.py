"""The split that a typed node's branches spell, including three that no method makes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from dtviz.api.force import linear_test
from dtviz.api.typed.parse import Twig
from dtviz.core.measures import Floats, Ints
from dtviz.core.splits import (
    LOST,
    MOST_BRANCHES,
    Crowded,
    CrowdedSubsets,
    Multiway,
    Split,
    Subsets,
    Threshold,
)
from dtviz.core.table import Column, Dataset
from dtviz.data.columns import encode
from dtviz.text import InputError, unknown


@dataclass(eq=False)
class Listed(Multiway):
    """A branch for each of some levels. Any other level is treated as missing."""

    codes: list[int]

    @property
    def labels(self) -> tuple[Any, ...]:
        return tuple(self.column.levels[code] for code in self.codes)

    def route(self, values: Floats, index: Ints) -> Ints:
        branches = np.full(len(self.column.levels) + 1, LOST)
        branches[self.codes] = np.arange(len(self.codes))
        return branches[super().route(values, index)]


class Otherwise(CrowdedSubsets):
    """Some levels, against everything else, where the others cannot be listed."""

    wider = 1


class Below(Threshold):
    """A value on the threshold goes right."""

    def route(self, values: Floats, index: Ints) -> Ints:
        cells = self.project(values, index)
        return np.where(np.isnan(cells), LOST, cells >= self.threshold)

    def answer(self, branch: int) -> str:
        return "<≥"[branch] + super().answer(branch)[1:]


def split_of(parent: Twig, data: Dataset) -> Split:
    """It also puts the branches in the split's own order."""
    twigs = parent.twigs
    for k, twig in enumerate(twigs):
        if twig.subject != twigs[0].subject:
            raise twig.fault("typed.other_column", column=twig.subject, first=twigs[0].subject)
        if k < 500 and any((twig.sign, twig.values) == (x.sign, x.values) for x in twigs[:k]):
            raise twig.fault("typed.repeated")
    twigs.sort(key=lambda twig: twig.sign in ">≥∉" or not twig.values)
    signs = "".join(twig.sign for twig in twigs)
    if signs in ("≤>", "<≥"):
        return _boundary(twigs, data)
    is_multiway = set(signs) == {"="}
    if not is_multiway and signs not in ("∈∈", "=∈", "∈=", "=∉", "∈∉"):
        raise twigs[-1].fault("typed.not_a_pair")
    column = data.column(twigs[0].subject)
    sides = [_codes(twig, column) for twig in twigs]
    if signs[-1] == "∉":
        if set(sides[0]) != set(sides[1]):
            raise twigs[1].fault("typed.not_a_pair")
        others = np.setdiff1d(np.arange(len(column.levels)), sides[0])
        is_listable = len(data) and len(column.levels) <= MOST_BRANCHES
        return (Subsets if is_listable else Otherwise)(column, (sides[0], others))
    codes = np.concatenate(sides)
    if (again := pd.Series(codes).duplicated()).any():
        ends = np.cumsum([len(side) for side in sides])
        raise twigs[ends.searchsorted(again.to_numpy().argmax(), "right")].fault("typed.repeated")
    if not is_multiway:
        return Subsets(column, (sides[0], sides[1]))
    return Listed(column, codes.tolist()) if twigs[-1].values else Crowded(column, codes)


def _boundary(twigs: list[Twig], data: Dataset) -> Split:
    subject, (low, high) = twigs[0].subject, twigs
    try:
        if isinstance(subject, Mapping) and low.sign == "≤" and low.values == high.values:
            return linear_test(data, subject, pd.to_numeric(low.values[0], errors="coerce"))
        column = data.column(subject)
        at = encode(column, pd.Series([*low.values, *high.values]))
    except InputError as problem:
        raise low.blame(problem) from None
    if not column.is_ordered:
        raise low.fault("typed.not_ordered", column=column.name)
    if at[0] != at[1]:
        raise high.fault("typed.not_a_pair")
    return (Threshold if low.sign == "≤" else Below)(column, float(at[0]))


def _codes(twig: Twig, column: Column) -> Ints:
    if column.is_ordered:
        raise twig.fault("typed.not_a_pair")
    codes = encode(column, pd.Series(twig.values, dtype=object))
    if np.isnan(codes).any():
        raise twig.blame(unknown("level", twig.values[np.isnan(codes).argmax()], column.levels))
    return codes.astype(np.intp)
