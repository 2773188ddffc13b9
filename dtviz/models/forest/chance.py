"""The two things that make a forest's trees differ: bootstrap samples, and random columns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dtviz.core.grow import Growth, generate, seedling
from dtviz.core.measures import Ints
from dtviz.core.methods import Method, is_futile
from dtviz.core.node import Candidate
from dtviz.core.rows import Rows
from dtviz.core.table import Dataset
from dtviz.core.tree import Bud, Tree

ROWS_AT_ONCE = 50_000  # small trees grow side by side, up to about this many rows in all


def seedlings(rows: Rows, method: Method, n_trees: int, seed: int) -> list[Tree]:
    """A root for each tree. Weights have their say in the draws, and none after that."""
    trees, data = [], replace(rows.data, weights=None)
    for number in range(n_trees):
        dice = np.random.default_rng([seed, number])
        own_seed = int(dice.integers(2**32))
        trees.append(seedling(Rows.of(data, bootstrap(rows.data, dice)), method, own_seed))
    return trees


def bootstrap(data: Dataset, dice: np.random.Generator) -> np.ndarray:
    """How often each row comes up in m draws from m rows, with replacement.

    A row's weight is its chance of being drawn.
    """
    m = len(data)
    if data.weights is None:
        return np.bincount(dice.integers(m, size=m), minlength=m)
    return np.bincount(dice.choice(m, m, p=data.weights / data.weights.sum()), minlength=m)


def grow_together(trees: Sequence[Tree]) -> Growth:
    at_once = max(1, ROWS_AT_ONCE // len(trees[0].training))
    for start in range(0, len(trees), at_once):
        yield from generate(trees[start : start + at_once])


def drawing_columns(method: Method, k: int) -> Method:
    """A method that looks at only k columns of each node."""
    words = {
        "growing.best": "forest.drawn_best",
        "growing.only": "forest.drawn_only",
        "growing.tie": "forest.drawn_tie",
    }
    return replace(method, candidates=RandomColumns(method.candidates, k), words=words, draws=True)


@dataclass(frozen=True)
class RandomColumns:
    """The candidates among k random columns; if none of those can help, among k more.

    They come in the order drawn. In table order, ties would make the first columns look important.
    """

    search: Callable[..., list[list[Candidate]]]
    k: int

    def __call__(self, buds: Sequence[Bud]) -> list[list[Candidate]]:
        found: list[list[Candidate]] = [[] for _ in buds]
        wanting, order = list(range(len(buds))), _shuffled_columns(buds)
        for start in range(0, order.shape[1], self.k):
            drawn = self.search([buds[n] for n in wanting], order[wanting, start : start + self.k])
            for n, candidates in zip(wanting, drawn, strict=True):
                found[n] = candidates or found[n]
            wanting = [n for n in wanting if all(is_futile(c, buds[n].rows) for c in found[n])]
        return found


def _shuffled_columns(buds: Sequence[Bud]) -> Ints:
    """An order for each node that depends on nothing but its tree's seed and its id.

    A generator for each node would cost more than the search, so this is SplitMix64's hash.
    """
    n_columns = len(buds[0].rows.data.columns) if buds else 0
    nodes = np.array([bud.tree.seed << 32 | bud.node.id for bud in buds], np.uint64)
    keys = nodes[:, None] + np.arange(1, n_columns + 1, dtype=np.uint64) * 0x9E3779B97F4A7C15
    keys = (keys ^ keys >> 30) * 0xBF58476D1CE4E5B9
    keys = (keys ^ keys >> 27) * 0x94D049BB133111EB
    return (keys ^ keys >> 31).argsort(axis=1)
