"""What the Method menus of a sketch and of the playground offer: one tree, or many together."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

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

    def _given(self, trees: int | None = None, **settings: Any) -> dict[str, Any]:
        given = {**self.options, self.count: trees, **settings}
        return {name: value for name, value in given.items() if name and value is not None}


ENSEMBLES = {
    "forest": Learner(forest, count="trees"),
}


def learner(method: str) -> Learner:
    return ENSEMBLES.get(method) or Learner(grow, {"method": method})


def ensembles_for(classes: int) -> list[str]:
    return [name for name, ensemble in ENSEMBLES.items() if ensemble.suits(classes)]


def title(method: str) -> str:
    return say(f"learners.name_{method}") if method in ENSEMBLES else method_of(method).title


def trees_of(model: Model | None) -> Sequence[Tree]:
    return [model] if isinstance(model, Tree) else getattr(model, "trees", ())
