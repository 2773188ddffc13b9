"""Random forests: many trees, each grown on a bootstrap sample from randomly drawn columns."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from dtviz.measures import Floats
from dtviz.text import error
from dtviz.trees.columns import Column
from dtviz.trees.dataset import Dataset
from dtviz.trees.forest import out_of_bag
from dtviz.trees.forest.importances import by_impurity, by_permutation
from dtviz.trees.grow import grow_from
from dtviz.trees.meter import Progress
from dtviz.trees.methods import CART
from dtviz.trees.model import Model
from dtviz.trees.recipe import prepare, whole_number
from dtviz.trees.rows import Rows
from dtviz.trees.scan import Candidate, Scan
from dtviz.trees.tree import Tree

MOST_TREES = 5_000


def forest(
    table: pd.DataFrame,
    target: Hashable | None = None,
    trees: int = 100,
    seed: int = 0,
    *,
    columns: int | None = None,
    criterion: str | None = None,
    task: str | None = None,
    max_depth: int | None = None,
    min_leaf: float | None = None,
    progress: Progress | None = None,
) -> "Forest":
    """Grow CART trees on bootstrap samples of the rows, and let them vote.

    Each node looks at `columns` of the d columns, drawn afresh: by default √d for classes and
    d/3 for numbers. The other options are those of `grow`.

    >>> import dtviz as dt
    >>> dt.forest(dt.load("iris"), trees=10)
    <Forest: 10 trees, 2 of 4 columns a split>
    """
    trees, seed = whole_number("trees", trees, least=1), whole_number("seed", seed, least=0)
    if trees > MOST_TREES:
        raise error("forest.too_many_trees", n=trees, most=MOST_TREES)
    data, recipe = prepare(table, target, "cart", criterion, task, max_depth, min_leaf)
    k, members = _columns_per_split(data, columns), list[Tree]()

    def report(share_of_tree: float) -> None:
        if progress:
            progress((len(members) + share_of_tree) / trees)

    for number in range(trees):
        dice = np.random.default_rng([seed, number])
        method = replace(CART, candidates=RandomColumns(k, int(dice.integers(2**32))))
        members.append(
            grow_from(bootstrap(data, dice), replace(recipe, method=method), None, report)
        )
    return Forest(tuple(members), k, seed)


def bootstrap(data: Dataset, dice: np.random.Generator) -> Rows:
    """Draw m rows from m, with replacement. A row weighs the number of times that it was drawn."""
    drawn = dice.integers(len(data), size=len(data))
    return Rows.of(data, np.bincount(drawn, minlength=len(data)).astype(float))


@dataclass(frozen=True)
class RandomColumns:
    """CART's candidates among k random columns; if none of those can split, among k more."""

    k: int
    seed: int

    def __call__(self, scan: Scan, columns: Sequence[Column]) -> list[Candidate]:
        # Seeded by the node's rows, so that the same recipe always grows the same tree.
        dice = np.random.default_rng([self.seed, len(scan.rows), int(scan.rows.index.sum())])
        shuffled = [columns[place] for place in dice.permutation(len(columns))]
        for start in range(0, len(shuffled), self.k):
            drawn = shuffled[start : start + self.k]
            found = CART.candidates(scan, drawn)
            if any(c.gain or not scan.rows.known_agree(c.split) for c in found):
                # In table order, ties would make the leftmost columns look important.
                return sorted(found, key=lambda c: drawn.index(c.split.columns[0]))
        return []


@dataclass(frozen=True, eq=False, repr=False)
class Forest(Model):
    """Trees that answer together. Each of `trees` is an ordinary `Tree`."""

    trees: tuple[Tree, ...]
    columns: int  # drawn at each node
    seed: int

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
        return out_of_bag.record(self.trees)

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
        impurity, permutation = by_impurity(self.trees), by_permutation(self.trees, self.seed)
        names = [column.name for column in self.data.columns]
        return pd.DataFrame({"impurity": impurity, "permutation": permutation}, names)

    def _require_unseen_rows(self) -> None:
        if all(len(tree.training) == len(self.data) for tree in self.trees):
            raise error("forest.nothing_out_of_bag")

    def __repr__(self) -> str:
        n, d = len(self.trees), len(self.data.columns)
        return f"<Forest: {n} tree{'s' * (n != 1)}, {self.columns} of {d} columns a split>"


def _columns_per_split(data: Dataset, columns: int | None) -> int:
    d = len(data.columns)
    if not d:
        raise error("forest.no_columns", target=data.target.name)
    if columns is None:
        return math.ceil(d / 3) if data.is_regression else math.isqrt(d)
    if whole_number("columns", columns, least=1) > d:
        raise error("forest.too_many_columns", columns=columns, most=d)
    return int(columns)
