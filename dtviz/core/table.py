"""A table as the algorithms see it: a float for each cell, and NaN where the value is missing."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import tzinfo
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from dtviz.core.measures import Floats, Ints

MOST_ROWS = 1_000_000
MOST_COPIES = 20  # of the average row, for weights that are not whole to be read as counts

Kind = Literal["level", "number", "date", "duration"]

Table = pd.DataFrame | pd.Series | Mapping[Any, Any]
"""Rows to predict: a DataFrame, or one row as a Series or a dict."""


@dataclass(frozen=True, eq=False)
class Column:
    """The book's attribute a. A level is coded as its place in `levels`, a time in seconds."""

    name: Hashable
    position: int
    kind: Kind
    levels: tuple[Any, ...] = ()
    zone: tzinfo | None = None  # whose clock the dates are read on

    @property
    def is_ordered(self) -> bool:
        return self.kind != "level"

    def decode(self, code: float) -> Any:
        """The level, number, date or duration that a code stands for."""
        if self.kind == "date":
            return pd.Timestamp(round(code * 1000), unit="ms")
        if self.kind == "duration":
            return pd.Timedelta(seconds=code)
        return self.levels[int(code)] if self.kind == "level" else float(code)


@dataclass(frozen=True, eq=False)
class Dataset(ABC):
    """The rows that have a target. `dtviz.data.table` makes one from a DataFrame."""

    frame: pd.DataFrame  # a private copy, kept for showing the rows
    columns: tuple[Column, ...]
    target: Column
    values: Floats  # (columns, rows)
    y: Floats  # a class's code or the number; NaN for a class that training never saw
    weights: Floats | None = None  # if the user gave any
    left_out: int = 0  # rows that had no target
    counted_by: Hashable = None  # the column that held the weights
    are_steps: bool = False  # the numbers are changes to a prediction, so their 0 must stay put

    def __len__(self) -> int:
        return len(self.y)

    @property
    def is_regression(self) -> bool:
        return self.target.kind == "number"

    @property
    def is_centred(self) -> bool:
        """Whether a node's sums are taken about its own mean."""
        return self.is_regression and not self.are_steps

    @cached_property
    def copies(self) -> Ints | None:
        """How many rows each stands for, if the weights are counts, or small ones rescaled."""
        if (weights := self.weights) is None:
            return np.ones(len(self), np.intp)
        if not (weights % 1).any() and weights.sum() < 2**53:
            return weights.astype(np.intp) // np.gcd.reduce(weights.astype(np.intp))
        lightest = weights[weights > 0].min()
        for parts in range(1, int(MOST_COPIES * lightest / weights.mean()) + 1):
            if np.allclose(copies := parts * weights / lightest, copies.round(), 1e-9, 0):
                return copies.round().astype(np.intp)
        return None

    @cached_property
    def unit(self) -> float:
        """The weight of one row, for the rules that count rows."""
        if self.weights is None:
            return 1.0
        return float(self.weights.sum() / (len(self) if self.copies is None else self.copies.sum()))

    @cached_property
    def lightest(self) -> float:
        """The least that a whole row can weigh."""
        return 1.0 if self.weights is None else min(self.unit, self.weights[self.weights > 0].min())

    def repeated(self) -> Ints | None:
        """Each row's place, once for each of its copies, if there are few enough to list."""
        if self.copies is None or self.copies.sum() > MOST_ROWS:
            return None
        return np.arange(len(self)).repeat(self.copies)

    @cached_property
    def classes_seen(self) -> Ints:
        """The codes of the classes that have rows; a Categorical may list others."""
        return np.unique(self.y[~np.isnan(self.y)]).astype(np.intp)

    def take(self, index: Ints) -> "Dataset":
        """Some of the rows, as a dataset of their own."""
        frame, values = self.frame.iloc[index], np.ascontiguousarray(self.values[:, index])
        weights = None if self.weights is None else self.weights[index]
        return replace(self, frame=frame, values=values, y=self.y[index], weights=weights)

    @abstractmethod
    def column(self, name: Hashable) -> Column:
        """The column of that name."""

    @abstractmethod
    def questions(self, table: Table, needed: Iterable[Column]) -> "Dataset":
        """Other rows in this dataset's codes, matched by column name; no target is read."""

    @abstractmethod
    def answered(self, table: pd.DataFrame, needed: Iterable[Column]) -> "Dataset":
        """Validation or test rows in this dataset's codes, with their targets."""
