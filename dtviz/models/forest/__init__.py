"""Random forests: many trees, each grown on a bootstrap sample from randomly drawn columns."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from dtviz.core.measures import Floats
from dtviz.core.predicting import Model
from dtviz.core.table import Column, Dataset
from dtviz.core.tree import Tree
from dtviz.models.forest import out_of_bag
from dtviz.models.forest.importances import by_impurity, by_permutation
from dtviz.text import error
from dtviz.text.headings import Results


@dataclass(frozen=True, eq=False, repr=False)
class Forest(Model):
    """Trees that answer together. Each of `trees` is an ordinary `Tree`."""

    trees: tuple[Tree, ...]
    columns: int  # drawn at each node
    seed: int
    weights: Floats  # of the table's rows, for scoring those that are out of bag

    @property
    def data(self) -> Dataset:
        return self.trees[0].data

    @cached_property
    def used_columns(self) -> set[Column]:
        return {column for tree in self.trees for column in tree.used_columns}

    def outputs(self, asked: Dataset) -> Floats:
        """The mean of the trees' outputs: their votes, which a tree that is unsure divides."""
        return np.divide(sum(tree.outputs(asked) for tree in self.trees), len(self.trees))

    @cached_property
    def out_of_bag(self) -> out_of_bag.Record:
        return out_of_bag.record(self.trees, self.weights)

    @property
    def oob_score(self) -> float:
        """The score on the training rows, each judged only by the trees that never saw it."""
        self._require_unseen_rows()
        return float(self.out_of_bag.together[-1])

    @property
    def oob_scores(self) -> pd.Series:
        """The out-of-bag score of the first 1, 2, 3, … trees."""
        sizes = pd.RangeIndex(1, len(self.trees) + 1, name="trees")
        return pd.Series(self.out_of_bag.together, sizes, name="oob_score", copy=True)

    @property
    def importances(self) -> pd.DataFrame:
        """Each column's share of the fall in `impurity`, and the score lost by `permutation`."""
        return self._importances.copy()

    @cached_property
    def _importances(self) -> pd.DataFrame:
        self._require_unseen_rows()
        impurity = by_impurity(self.trees)
        permutation = by_permutation(self.trees, self.weights, self.seed)
        names = [column.name for column in self.data.columns]
        return Results({"impurity": impurity, "permutation": permutation}, names)

    def _require_unseen_rows(self) -> None:
        if all(len(tree.training) == len(self.data) for tree in self.trees):
            raise error("forest.nothing_out_of_bag")

    def __repr__(self) -> str:
        n, d = len(self.trees), len(self.data.columns)
        return f"<Forest: {n} tree{'s' * (n != 1)}, {self.columns} of {d} columns a split>"
