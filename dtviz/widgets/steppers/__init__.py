"""The scenes that show any tree, pruning, forest or boosted model, and the choice among them."""

from functools import singledispatch
from typing import Any

from dtviz.core.pruning.cost_complexity import CostComplexity
from dtviz.core.pruning.record import Pruning
from dtviz.core.tree import Tree
from dtviz.models.boosting import Boosted
from dtviz.models.forest import Forest
from dtviz.text import error
from dtviz.widgets.scene import Scene
from dtviz.widgets.steppers.growing import growing
from dtviz.widgets.steppers.pruning import pruning
from dtviz.widgets.steppers.rounds import rounds
from dtviz.widgets.steppers.voting import voting
from dtviz.widgets.steppers.weakest_link import weakest_link


def scene_for(subject: Any) -> Scene:
    """A pre-pruned tree shows its decisions. With nothing to prune, the tree itself is shown."""
    if isinstance(subject, Tree):
        subject = subject.pre_pruning or subject
    if isinstance(full := getattr(subject, "full", None), Tree) and not subject.steps:
        subject = full
    return subject if isinstance(subject, Scene) else stepper_of(subject)


@singledispatch
def stepper_of(subject: object) -> Scene:
    """Each kind of record registers its own."""
    raise error("scene.cannot_explore", type=type(subject).__name__)


stepper_of.register(Tree, growing)
stepper_of.register(Pruning, pruning)
stepper_of.register(CostComplexity, weakest_link)
stepper_of.register(Forest, voting)
stepper_of.register(Boosted, rounds)
