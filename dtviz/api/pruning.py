"""`dt.prune`: the way in to every kind of post-pruning."""

from typing import Any

import pandas as pd

from dtviz.api.arguments import method_name, whole_number
from dtviz.api.foreign_models import require_tree
from dtviz.core.pruning.cost_complexity import CostComplexity
from dtviz.core.pruning.reduced_error import reduced_error
from dtviz.core.pruning.weakest_links import weakest_links
from dtviz.core.tree import Tree
from dtviz.text import error, one_of

PRUNINGS = ("reduced-error", "cost-complexity", "error-based")


def prune(
    tree: Tree,
    method: str = "reduced-error",
    validation: pd.DataFrame | None = None,
    *,
    on_tie: str = "keep",
    folds: int = 5,
    seed: int = 0,
    confidence: float = 0.25,
) -> Any:
    """Prune a tree, which is itself left as it is. The result has `.tree` and `.steps`.

    "reduced-error" needs validation rows; `on_tie="prune"` also cuts when their score stays the
    same. "cost-complexity" chooses its subtree by them, or else by `folds`-fold cross-validation.
    "error-based" is Weka's: it reads only the training rows, and a lower `confidence` cuts more.
    """
    require_tree(tree)
    method = method_name("pruning", method, PRUNINGS)
    prune_ties = one_of("tie_rule", on_tie, ("keep", "prune")) == "prune"
    held_out = None if validation is None else tree.data.answered(validation, tree.data.columns)
    if method != "reduced-error" and not len(tree.training):
        raise error("typed.needs_table")
    if method == "error-based":
        from dtviz.peers.weka.error_based import error_based  # when first asked for, as J48 is

        return error_based(tree, confidence)
    if method == "cost-complexity":
        folds, seed = whole_number("folds", folds, least=2), whole_number("seed", seed, least=0)
        return CostComplexity(tree, weakest_links(tree), held_out, folds, seed)
    if held_out is None:
        raise error("errors.needs_validation")
    return reduced_error(tree, held_out, prune_ties)
