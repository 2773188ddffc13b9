"""What trees and ensembles have in common: they turn rows into outputs, and those into answers."""

from abc import ABC, abstractmethod
from typing import Any

import pandas as pd

from dtviz.core.measures import Floats
from dtviz.core.scoreboard import Scoreboard, answers
from dtviz.core.table import Column, Dataset, Table
from dtviz.text import error


class Model(ABC):
    """Predicts for a user's table, whose columns are matched by name."""

    @property
    @abstractmethod
    def data(self) -> Dataset:
        """The table that it learned from."""

    @property
    @abstractmethod
    def used_columns(self) -> set[Column]:
        """The columns that it asks about; a table to predict needs no others."""

    @abstractmethod
    def outputs(self, asked: Dataset) -> Floats:
        """For each row, the probability of each class, or [the number]."""

    def probabilities(self, asked: Dataset) -> Floats:
        """The outputs, unless those are nudged to settle a tie as another library does."""
        return self.outputs(asked)

    @property
    def classes(self) -> tuple[Any, ...]:
        """The classes, in the order that settles ties; empty for regression."""
        return self.data.target.levels

    def predict(self, table: Table) -> pd.Series:
        """The likeliest class, or the number, for each row."""
        asked = self.data.questions(table, self.used_columns)
        return answers(asked, self.outputs(asked))

    def predict_proba(self, table: Table) -> pd.DataFrame:
        """The probability of each class, a column a class."""
        if self.data.is_regression:
            raise error("errors.no_probabilities")
        asked = self.data.questions(table, self.used_columns)
        return pd.DataFrame(self.probabilities(asked), asked.frame.index, list(self.classes))

    def score(self, table: pd.DataFrame) -> float:
        """Accuracy, or R² for regression, on the rows whose target is known."""
        held_out = self.data.answered(table, self.used_columns)
        return Scoreboard(held_out, self.outputs(held_out)).score
