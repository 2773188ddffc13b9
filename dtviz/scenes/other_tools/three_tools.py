"""From the book's tree to scikit-learn's or Weka's, one change at a time."""

from collections.abc import Hashable
from functools import cache

import pandas as pd

from dtviz.api.growing import grow
from dtviz.api.pruning import prune
from dtviz.core.tree import Tree
from dtviz.data import load
from dtviz.data.table import target_of
from dtviz.peers.compare.view import compare
from dtviz.peers.scikit_learn.importing import from_sklearn, require_sklearn
from dtviz.text import say
from dtviz.views.web.markup import sentences, tag
from dtviz.widgets.scene import Frame, Scene, choice, slider

ROUTES = {
    "scikit-learn": ("book", "binary", "gini", "sklearn"),
    "Weka": ("book", "ratio", "j48", "weka"),
}
_OPTIONS = {
    "book": ("id3", "entropy"),
    "binary": ("cart", "entropy"),
    "gini": ("cart", "gini"),
    "ratio": ("c4.5", "entropy"),
    "j48": ("j48", "entropy"),
}
_CHANGES = 3
_TALLEST = 420  # pixels for a tree, so that the whole scene fits on one screen


def three_tools(table: pd.DataFrame | None = None, target: Hashable | None = None) -> Scene:
    """The trees before and after each change, for a table of classes; by default, watermelons."""
    require_sklearn()
    table = load("watermelon-3.0") if table is None else table
    target = target_of(table, target)

    @cache
    def tree(stage: str) -> Tree:
        if stage == "sklearn":
            return _default_sklearn_tree(table[table[target].notna()], target)
        if stage == "weka":
            return prune(tree("j48"), "error-based").tree
        method, criterion = _OPTIONS[stage]
        return grow(table, target, method, criterion=criterion, task="classification")

    def draw(tool: str, change: int) -> Frame:
        route = ROUTES[tool]
        stages = route[change - 1 : change + 1] if change else (route[0], route[-1])
        names = [say(f"comparing.stage_{stage}") for stage in stages]
        compared = compare(tree(stages[0]), tree(stages[1]), names)
        what = tag("b", say(f"comparing.change_{stages[1] if change else 'all'}"))
        return Frame(say=sentences(what, compared.story), main=compared.pair_within(_TALLEST))

    def position(k: int) -> str:
        return say("comparing.change", k=k, n=_CHANGES) if k else say("comparing.all_at_once")

    controls = [
        choice("tool", say("comparing.tool"), {name: name for name in ROUTES}),
        slider("change", say("comparing.changes"), range(_CHANGES + 1), 1, position),
    ]
    return Scene(controls, draw).drawn_ahead()


def _default_sklearn_tree(table: pd.DataFrame, target: Hashable) -> Tree:
    """As a user would fit it: text one-hot coded, and dates as numbers."""
    from sklearn.tree import DecisionTreeClassifier

    X, y = pd.get_dummies(table.drop(columns=[target])).rename(columns=str), table[target]
    for name in X.select_dtypes(["datetime", "datetimetz", "timedelta"]):
        X[name] = X[name].rank()
    y = y.astype(str)
    return from_sklearn(DecisionTreeClassifier(random_state=0).fit(X, y), X, y)
