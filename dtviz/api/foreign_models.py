"""What to tell someone who passes something else, such as a scikit-learn model, for a tree."""

from dtviz.core.tree import Tree
from dtviz.text import error


def refuse_model(subject: object) -> None:
    """Name the way from a model to its tree. Anything that is not a model passes."""
    if hasattr(type(subject), "fit") and hasattr(type(subject), "get_params"):
        is_ours = isinstance(getattr(subject, "tree_", None), Tree)
        raise error("tree.our_model" if is_ours else "tree.model", type=type(subject).__name__)


def require_tree(subject: object, key: str = "errors.not_a_tree") -> None:
    refuse_model(subject)
    if not isinstance(subject, Tree):
        raise error(key, type=type(subject).__name__)
