"""The model of a sketch as it stands, and the sentence about it. Each is made when first read."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from dtviz.core.predicting import Model
from dtviz.core.scoreboard import Scoreboard
from dtviz.core.tree import Tree
from dtviz.models.forest import Forest
from dtviz.text import say
from dtviz.views.plots.accuracy import score_text
from dtviz.widgets.learners import learner, trees_of, why_it_stopped

TREES = 25  # for a method that has many


@dataclass(frozen=True, eq=False)
class Fitted:
    """The table's last column is its target, which is a Categorical if it holds classes."""

    table: pd.DataFrame
    method: str
    depth: int | None
    trees: int = TREES

    @cached_property
    def model(self) -> Model | None:
        target = self.table.iloc[:, -1]
        if target.isna().all():
            return None
        task = "classification" if target.dtype == "category" else "regression"
        settings = {"trees": self.trees, "task": task, "max_depth": self.depth}
        return learner(self.method).fit(self.table, target.name, None, **settings)

    @property
    def tree(self) -> Tree | None:
        return next(iter(trees_of(self.model)), None)

    @cached_property
    def outcome(self) -> str:
        if not (model := self.model):
            return say("sketch.empty")
        data = model.data
        score = score_text(data, Scoreboard(data, model.outputs(data)).score)
        measure = say("sketch.r2" if data.is_regression else "sketch.accuracy")
        if isinstance(model, Tree):
            size = {"n": model.n_leaves, "depth": model.depth}
            return say("sketch.tree", **size, measure=measure, score=score)
        if not isinstance(model, Forest):
            together = say("sketch.together", n=len(trees_of(model)), measure=measure, score=score)
            return why_it_stopped(model) or together
        unseen = score_text(data, model.oob_score) if len(data) > 1 else "?"
        return say("sketch.forest", measure=measure, score=score, unseen=unseen)
