"""How much some trees gain by asking about each column."""

from functools import singledispatch

import numpy as np

from dtviz.core.measures import Floats
from dtviz.core.tree import Tree


@singledispatch
def falls(tree: Tree) -> Floats:
    """Σ N_t · gain(t) over each column's splits. A peer's tree may know it without its nodes."""
    fall = np.zeros(len(tree.data.columns))
    for step in tree.steps:
        fall[step.node.split.columns[0].position] += step.node.weight * step.gain
    return fall
