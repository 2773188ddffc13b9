"""Boosting: small trees, grown one after another, each on what those before it got wrong.

Every round adds something to each row's scores, and a `Loss` turns the sum into an answer.
`adaboost` and `gradient` each yield their rounds.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral

import numpy as np
import pandas as pd

from dtviz.core.measures import NOISE, Floats
from dtviz.core.predicting import Model
from dtviz.core.rows import Rows
from dtviz.core.table import Column, Dataset
from dtviz.core.tree import Tree
from dtviz.models.boosting.losses import Loss
from dtviz.text import error, say

PATIENCE = 20
"""Early stopping gives up after this many rounds with no better validation loss."""


@dataclass(frozen=True, eq=False, repr=False)
class Round(ABC):
    """One round's tree, with the record of why it counts as it does."""

    number: int  # from 1
    tree: Tree

    @property
    def parts(self) -> tuple["Round", ...]:
        """Itself or, if each class has a tree of its own, a round for each."""
        return (self,)

    @abstractmethod
    def adds(self, asked: Dataset) -> Floats:
        """What it adds to each row's scores: (rows, scores)."""


Rounds = Generator[Round, None, str]
"""Rounds without end or, if a method can go no further, the key of the message that says why."""


@dataclass(frozen=True, eq=False, repr=False)
class Boosted(Model):
    """A sum of trees. Each of `trees` is an ordinary `Tree`."""

    method: str
    training: Rows
    loss: Loss
    start: Floats  # the scores before any round
    steps: tuple[Round, ...] = ()
    stop: str = ""  # the key of a message, if it has fewer rounds than were asked for
    validation: Dataset | None = None
    dropped: tuple[Round, ...] = ()  # grown after the best round on the validation rows

    @property
    def data(self) -> Dataset:
        return self.training.data

    @property
    def trees(self) -> tuple[Tree, ...]:
        return tuple(part.tree for step in self.steps for part in step.parts)

    @cached_property
    def used_columns(self) -> set[Column]:
        return {column for tree in self.trees for column in tree.used_columns}

    @property
    def why(self) -> str:
        """Why it stopped early; empty if it did not."""
        n = len(self.steps)
        return self.stop and say(self.stop, n=n, next=n + 1, tried=len(self.dropped))

    def at(self, k: int) -> "Boosted":
        """The model as it stood after `k` rounds. Those that early stopping dropped count too."""
        grown = self.steps + self.dropped
        if not (isinstance(k, Integral) and 0 <= k <= len(grown)):
            raise error("boosting.no_round", k=k, n=len(grown))
        return replace(self, steps=grown[:k], stop="", dropped=())

    def judged_on(self, table: pd.DataFrame) -> "Boosted":
        """The same rounds, with other validation rows."""
        needed = self.at(len(self.steps) + len(self.dropped)).used_columns
        return replace(self, validation=self.data.answered(table, needed))

    def starts(self, asked: Dataset) -> Floats:
        """Each row's scores before any round."""
        return np.tile(self.start, (len(asked), 1))

    def staged(self, asked: Dataset) -> Iterator[Floats]:
        """Each row's scores after 0, 1, 2, … rounds."""
        yield (scores := self.starts(asked))
        for step in self.steps:
            yield (scores := scores + step.adds(asked))

    def outputs(self, asked: Dataset) -> Floats:
        return self.loss.outputs(sum((step.adds(asked) for step in self.steps), self.starts(asked)))

    def losses(self, table: pd.DataFrame | None = None) -> pd.Series:
        """The mean loss after 0, 1, 2, … rounds, on the training rows or on others."""
        data = self.data if table is None else self.data.answered(table, self.used_columns)
        losses = [self.loss.mean(scores, data) for scores in self.staged(data)]
        return pd.Series(losses, pd.RangeIndex(len(losses), name="rounds"), name=self.loss.name)

    def grown(self, rounds: Rounds, most: int, report: Callable[[float], None] | None) -> "Boosted":
        """This model after at most so many rounds; with validation rows, after the best one."""
        steps: list[Round] = []
        held_out, stop, best, least = self.validation, "", 0, np.inf
        scores = self.start
        while len(steps) < most and len(steps) - best < PATIENCE:
            try:
                steps.append(next(rounds))
            except StopIteration as end:
                stop = end.value
                break
            if held_out is None:
                best += 1
            else:
                scores = scores + steps[-1].adds(held_out)
                if (loss := self.loss.mean(scores, held_out)) < least * (1 - NOISE):
                    best, least = len(steps), loss
            if report:
                report(len(steps) / most)
        stop = "boosting.stopped_early" if steps[best:] else stop
        return replace(self, steps=tuple(steps[:best]), stop=stop, dropped=tuple(steps[best:]))

    def __repr__(self) -> str:
        n = len(self.steps)
        size = f"{n} round{'s' * (n != 1)}"
        return f"<Boosted {self.method} for {self.data.target.name!r}: {size}> {self.why}".rstrip()
