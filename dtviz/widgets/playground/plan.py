"""The playground's settings, and the model that they give on any rows."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import pandas as pd

from dtviz.api.growing import METHODS, TASKS, method_of
from dtviz.api.holdout import holdout
from dtviz.api.progress import Progress
from dtviz.api.pruning import PRUNINGS, prune
from dtviz.core.predicting import Model
from dtviz.core.pruning.cost_complexity import CostComplexity
from dtviz.core.tree import Tree
from dtviz.data.columns import kind_of
from dtviz.data.table import MOST_CLASSES, evident_task
from dtviz.text import error
from dtviz.widgets.learners import ENSEMBLES, ensembles_for, learner
from dtviz.widgets.playground.source import Source

ALL_PRUNINGS = ("small", "none", "pre-pruning", *PRUNINGS)
SETTINGS = ("method", "max_depth", "min_leaf", "pruning", "trees")
SMALL_DEPTH, SMALL_LEAVES = 5, 10  # a tree that can be read whole on a laptop
LARGE_ROWS, LARGE_CELLS, LARGE_DEPTH = 10_000, 200_000, 4
MOST_ROWS_TO_REGROW = 2_000  # above this, cost-complexity takes validation rows instead of folds
FEWEST_KNOWN = 0.5  # the share of its cells that a column needs, to be guessed as the target

Record = Any  # of whichever pruning


@dataclass(frozen=True, eq=False)
class Plan:
    """Everything that the learner chooses.

    The pruning "small" grows a shallow tree, prunes it, and cuts weakest links until it fits.
    A setting that the method has no use for, such as a forest's `pruning`, is kept for the next.
    """

    source: Source
    target: Hashable
    task: str
    method: str
    unticked: frozenset[Hashable] = frozenset()
    max_depth: int | None = None
    min_leaf: int | None = None
    pruning: str = "small"
    trees: int = 50

    @classmethod
    def first(cls, source: Source) -> "Plan":
        """A small tree without the ids; a binary one if a column has too many levels for it."""
        table = source.table
        usable = (name for name in reversed(source.names) if _could_be_target(source, name))
        target = next(usable, source.names[-1])
        task = tasks_for(table[target])[0]
        depth = LARGE_DEPTH if len(table) > LARGE_ROWS or table.size > LARGE_CELLS else None
        asked = table[[n for n in source.names if n != target and n not in source.ids]]
        method = plain_method(asked, task)
        return cls(source, target, task, method, frozenset(source.ids), depth)

    def carried_to(self, source: Source) -> "Plan":
        """The first plan for a new version of the table, with the choices that still apply."""
        old, plan = Plan.first(self.source), Plan.first(source)
        if self.target in source.names and source.table[self.target].nunique() > 1:
            plan = plan.changed(target=self.target)
            if self.task in tasks_for(source.table[self.target]):
                plan = plan.changed(task=self.task)
        chosen = {n: getattr(self, n) for n in SETTINGS if getattr(self, n) != getattr(old, n)}
        ticked, unticked = old.unticked - self.unticked, self.unticked - old.unticked
        return plan.changed(unticked=plan.unticked - ticked | unticked, **chosen)

    def changed(self, **settings: Any) -> "Plan":
        """A new target brings its own task, and a new task a method and pruning that suit it."""
        plan = replace(self, **settings)
        if "target" in settings:
            plan = replace(plan, task=tasks_for(plan.source.table[plan.target])[0])
        if plan.method not in plan.methods:
            plan = replace(plan, method=plan.methods[0])
        if plan.pruning not in prunings_for(plan.task):
            plan = replace(plan, pruning="small")
        return plan

    @property
    def methods(self) -> list[str]:
        """Those that suit the target: for one tree, with the default first, and then for many."""
        classes = self.source.table[self.target].nunique() if self.task == "classification" else 0
        return [*methods_for(self.task), *ensembles_for(classes)]

    @property
    def is_ensemble(self) -> bool:
        return self.method in ENSEMBLES

    @property
    def settings(self) -> list[str]:
        """Those that matter to the method."""
        own = ["method", *["pruning"] * (not self.is_ensemble)]
        return [name for name in SETTINGS if name in own or learner(self.method).takes(name)]

    @cached_property
    def kept(self) -> list[Hashable]:
        """The ticked columns and the target, in the table's order."""
        return [n for n in self.source.names if n == self.target or n not in self.unticked]

    @cached_property
    def rows(self) -> pd.DataFrame:
        """The kept columns of the rows that have a target."""
        rows = self.source.table[self.kept].dropna(subset=[self.target])
        if rows[self.target].nunique() < 2:
            raise error("playground.one_value", target=self.target)
        return rows

    @property
    def options(self) -> dict[str, Any]:
        """For the learner. The task is always given, so that no part of the rows can change it."""
        given = {name: getattr(self, name) for name in ("trees", "task", "max_depth", "min_leaf")}
        return given | ({"max_depth": self.max_depth or SMALL_DEPTH} if self.is_small else {})

    @property
    def is_small(self) -> bool:
        return self.pruning == "small" and not self.is_ensemble

    @property
    def pruned_by(self) -> str:
        """Error-based pruning needs no rows held out, so it suits the smallest tables too."""
        if not self.is_small:
            return "none" if self.is_ensemble else self.pruning
        return "error-based" if self.task == "classification" else "cost-complexity"

    @property
    def needs_validation(self) -> bool:
        if self.pruned_by == "cost-complexity":
            return len(self.rows) > MOST_ROWS_TO_REGROW
        return self.pruned_by in ("pre-pruning", "reduced-error")

    def fit(self, rows: pd.DataFrame, progress: Progress | None) -> tuple[Model, Record | None]:
        """A model and its pruning. Validation rows come out of `rows`, so never from a test."""
        validation = None
        if self.needs_validation:
            rows, validation = holdout(rows, target=self.target)
        given = validation if self.pruned_by == "pre-pruning" else None
        tree = learner(self.method).fit(
            rows, self.target, progress, validation=given, **self.options
        )
        if not isinstance(tree, Tree) or self.pruned_by == "none":
            return tree, None
        if self.pruned_by == "pre-pruning":
            return tree, tree.pre_pruning
        record = prune(tree, self.pruned_by, validation)
        if not self.is_small:
            return record.tree, record
        cuts = prune(record.tree, "cost-complexity")
        assert isinstance(cuts, CostComplexity)
        return cuts.subtree((cuts.path["leaves"] > SMALL_LEAVES).sum()), record


def tasks_for(target: pd.Series) -> tuple[str, ...]:
    """Both tasks for a few whole numbers, such as marks from 1 to 5; otherwise the evident one."""
    task = evident_task(target)
    return (task,) if task else TASKS


def methods_for(task: str) -> list[str]:
    """The engine's methods that can do a task, the default first."""
    return [name for name in METHODS if task == "classification" or method_of(name).is_binary]


def plain_method(asked: pd.DataFrame, task: str) -> str:
    """The default, unless a column has too many levels for a branch each."""
    is_wide = any(kind_of(c) == "level" and c.nunique() > SMALL_LEAVES for _, c in asked.items())
    return "cart" if is_wide else methods_for(task)[0]


def prunings_for(task: str) -> list[str]:
    return [name for name in ALL_PRUNINGS if task == "classification" or name != "error-based"]


def _could_be_target(source: Source, name: Hashable) -> bool:
    """Not an id, a date, free text, a constant or a few remarks, which often end a spreadsheet."""
    cells = source.table[name]
    kind, n = kind_of(cells), cells.nunique()
    fits = kind == "number" or (kind == "level" and n <= MOST_CLASSES)
    return fits and n >= 2 and cells.notna().mean() >= FEWEST_KNOWN and name not in source.ids
