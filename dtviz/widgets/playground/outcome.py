"""A plan's model, and how well the plan does on rows that it has not seen.

The model on show has had all the rows, so nothing is left to test it on. The score is that of
twins, made by the same plan from start to end without the rows that they are tested on.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtviz.api.growing import grow
from dtviz.api.holdout import folds, holdout
from dtviz.api.progress import Progress
from dtviz.core.measures import Floats, Ints
from dtviz.core.node import Node
from dtviz.core.predicting import Model
from dtviz.core.scoreboard import Scoreboard
from dtviz.core.table import Dataset
from dtviz.core.tree import Tree
from dtviz.data.columns import encode
from dtviz.data.table import UserTable
from dtviz.text import error
from dtviz.widgets.learners import trees_of
from dtviz.widgets.playground.plan import Plan, Record, plain_method

FEWEST_ROWS_TO_HOLD_OUT = 100


@dataclass(frozen=True, eq=False)
class Outcome:
    """Guesses are class codes or numbers, as `test.y` is."""

    plan: Plan
    model: Model
    record: Record | None
    test: Dataset
    guesses: Floats
    usual: float  # the baseline's one guess: the majority class, or the mean
    twins: int  # 1 for a hold-out, otherwise the number of folds

    @classmethod
    def of(cls, plan: Plan, progress: Progress = lambda share: None) -> "Outcome":
        rows = plan.rows
        data = UserTable.of(rows, plan.target, plan.task == "regression")
        tests = held_out(data)

        def part(k: int) -> Progress:
            return lambda share: progress((k + share) / (len(tests) + 1))

        model, record = plan.fit(rows, part(0))
        guesses = []
        for k, test in enumerate(tests, start=1):
            twin, _ = plan.fit(rows.iloc[np.delete(np.arange(len(rows)), test)], part(k))
            guesses.append(encode(data.target, twin.predict(rows.iloc[test])))
        # Folds would each have a baseline of their own; the whole table's is simpler, and no worse.
        seen = rows.iloc[np.delete(np.arange(len(rows)), tests[0])] if len(tests) == 1 else rows
        leaf = grow(seen[[plan.target]], task=plan.task, max_depth=0)
        [usual] = encode(data.target, leaf.predict(seen.head(1)))
        tested = data.take(np.concatenate(tests))
        return cls(plan, model, record, tested, np.concatenate(guesses), float(usual), len(tests))

    @property
    def tree(self) -> Tree:
        """Of many, the first."""
        if not (trees := trees_of(self.model)):
            raise error("playground.no_tree")
        return trees[0]

    @cached_property
    def root(self) -> Node:
        """The best first split. Each of many trees sees too little of the table to tell."""
        if not (plan := self.plan).is_ensemble:
            return self.tree.root
        method = plain_method(plan.rows.drop(columns=[plan.target]), plan.task)
        return grow(plan.rows, plan.target, method, task=plan.task, max_depth=1).root

    @property
    def score(self) -> float:
        """Accuracy, or R², on the test rows."""
        return self._score(self.guesses)

    @property
    def baseline(self) -> float:
        return self._score(np.full(len(self.test), self.usual))

    @cached_property
    def training_score(self) -> float:
        return self.model.score(self.model.data.frame)

    @property
    def confusion(self) -> Ints:
        """Counts of the test rows: (true class, predicted class)."""
        n = len(self.test.target.levels)
        pairs = (self.test.y * n + self.guesses).astype(int)
        return np.bincount(pairs, minlength=n * n).reshape(n, n)

    def _score(self, guesses: Floats) -> float:
        if self.test.is_regression:
            return Scoreboard(self.test, guesses[:, None]).score
        return float(np.mean(guesses == self.test.y))


def held_out(data: Dataset) -> list[Ints]:
    """The places of each twin's test rows: those of `dt.holdout` or, in a small table, folds."""
    answers = data.frame[[data.target.name]].reset_index(drop=True)
    pairs = [holdout(answers)] if len(data) >= FEWEST_ROWS_TO_HOLD_OUT else folds(answers)
    return [test.index.to_numpy() for _, test in pairs]
