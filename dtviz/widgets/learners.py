"""What the Method menus of a sketch and of the playground offer: one tree, or many together."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from inspect import signature
from typing import Any

import pandas as pd

from dtviz.api.boosting import boost
from dtviz.api.forests import forest
from dtviz.api.growing import grow, method_of
from dtviz.api.progress import Progress
from dtviz.core.predicting import Model
from dtviz.core.tree import Tree
from dtviz.text import say


@dataclass(frozen=True)
class Learner:
    """A public function with some of its options settled, to be called or written as code."""

    function: Callable[..., Model]
    options: Mapping[str, object] = field(default_factory=dict)
    count: str = ""  # the option for the number of trees, if there are many
    suits: Callable[[int], bool] = lambda classes: True  # a numeric target has 0 classes

    def fit(
        self, table: pd.DataFrame, target: Hashable, progress: Progress | None, **settings: Any
    ) -> Model:
        return self.function(table, target, progress=progress or False, **self._given(**settings))

    def code(self, *more: str, **settings: Any) -> str:
        """The same call, on `rows` and `target`. `more` are further arguments, as code."""
        given = [f"{name}={value!r}" for name, value in self._given(**settings).items()]
        return f"dt.{self.function.__name__}({', '.join(['rows', 'target', *given, *more])})"

    @property
    def least_depth(self) -> int:
        """What needs a depth limit adds up its trees, and single leaves add up to nothing."""
        return int("max_depth" in self.options)

    def takes(self, setting: str) -> bool:
        return (
            bool(self.count)
            if setting == "trees"
            else setting in signature(self.function).parameters
        )

    def _given(self, **settings: Any) -> dict[str, Any]:
        """Its own options, and over them the settings that are not None and that it takes."""
        wanted = {n: value for n, value in settings.items() if value is not None and self.takes(n)}
        return {**self.options, **{self.count if n == "trees" else n: wanted[n] for n in wanted}}


ENSEMBLES = {
    "forest": Learner(forest, count="trees"),
    "adaboost": Learner(boost, {"method": "adaboost", "max_depth": 1}, "rounds", lambda k: k > 0),
    "gradient": Learner(boost, {"method": "gradient", "max_depth": 3}, "rounds", lambda k: k <= 2),
    "newton": Learner(boost, {"method": "newton", "max_depth": 3}, "rounds", lambda k: k <= 2),
}


def learner(method: str) -> Learner:
    return ENSEMBLES.get(method) or Learner(grow, {"method": method})


def ensembles_for(classes: int) -> list[str]:
    return [name for name, ensemble in ENSEMBLES.items() if ensemble.suits(classes)]


def title(method: str) -> str:
    return say(f"learners.name_{method}") if method in ENSEMBLES else method_of(method).title


def usual_depth(method: str) -> str:
    """What a menu calls the depth limit until one is chosen."""
    depth = learner(method).options.get("max_depth")
    return say("learners.usual", depth=depth) if depth else say("learners.any")


def why_it_stopped(model: Model) -> str:
    """A sentence, if it has fewer trees than were asked for."""
    return getattr(model, "why", "")


def trees_of(model: Model | None) -> Sequence[Tree]:
    return [model] if isinstance(model, Tree) else getattr(model, "trees", ())
