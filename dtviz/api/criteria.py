"""A criterion by name, and the user's own functions: of a node's counts, or of a candidate."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real

import numpy as np

from dtviz.core.criteria import ENTROPY, ERROR, GINI, SQUARED_ERROR, Criterion
from dtviz.core.measures import Floats
from dtviz.core.node import Candidate
from dtviz.text import error, one_of
from dtviz.text.numbers import amount

CRITERIA = {criterion.name: criterion for criterion in (ENTROPY, GINI, ERROR, SQUARED_ERROR)}

GivenCriterion = str | Criterion | Callable[[Floats], float]


def criterion_of(given: GivenCriterion) -> Criterion:
    if isinstance(given, Criterion):
        return given
    if not callable(given):
        return CRITERIA[one_of("criterion", given, CRITERIA)]
    name = getattr(given, "__name__", "")
    name = name if name.isidentifier() else "f"  # a lambda has no name
    return Criterion(name, NodeByNode(given, name), name, r"{symbol}\left({counts}\right)")


@dataclass(frozen=True)
class NodeByNode:
    """Calls a plain function once for each different set of counts, and never on an empty one."""

    function: Callable[[Floats], float]
    name: str

    def __call__(self, counts: Floats) -> Floats:
        different, places = np.unique(
            counts.reshape(-1, counts.shape[-1]), axis=0, return_inverse=True
        )
        values = np.array([self._of(node) if node.any() else 0.0 for node in different])
        return values[places].reshape(counts.shape[:-1])

    def _of(self, counts: Floats) -> float:
        try:
            with np.errstate(all="ignore"):  # a NaN is reported below, with its counts
                value = self.function(counts.copy())
        except Exception as problem:
            cause = f"{type(problem).__name__}: {problem}"
            raise error("errors.criterion_raised", **self._call(counts), cause=cause) from problem
        value = (
            value.item() if isinstance(value, np.ndarray | np.generic) and not value.ndim else value
        )
        if not (isinstance(value, Real) and math.isfinite(value)):
            raise error("errors.criterion_value", **self._call(counts), value=value)
        return float(value)

    def _call(self, counts: Floats) -> dict[str, str]:
        return {"name": self.name, "counts": f"[{', '.join(map(amount, counts))}]"}


@dataclass(frozen=True)
class CheckedScore:
    """A NaN would lose every comparison, and quietly end the tree."""

    function: Callable[[Candidate], float]
    name: str

    def __call__(self, candidate: Candidate) -> float:
        value = self.function(candidate)
        if not (isinstance(value, Real) and math.isfinite(value)):
            column = candidate.split.subject
            raise error("errors.score_value", name=self.name, column=column, value=value)
        return float(value)
