"""`dt.from_sklearn`: check a fitted scikit-learn model against its rows, and make it ours."""

from contextlib import suppress
from copy import deepcopy
from typing import Any

import numpy as np

from dtviz.core.measures import Floats
from dtviz.core.predicting import Model
from dtviz.peers.scikit_learn import ensembles
from dtviz.peers.scikit_learn.features import (
    Matrix,
    class_weights,
    matrix,
    sample_weights,
    weighted,
)
from dtviz.peers.scikit_learn.gradient import gradient
from dtviz.peers.scikit_learn.transcript import Transcript
from dtviz.text import InputError, error, say


def require_sklearn() -> None:
    """Say how to install the optional extra, if it is absent."""
    try:
        import sklearn  # noqa: F401
    except ImportError:
        raise ImportError(say("imported.not_installed")) from None


def from_sklearn(
    model: Any, X: Any, y: Any, sample_weight: Any = None, *, class_names: Any = None
) -> Any:
    """A fitted tree, forest or boosted model, as one of ours that predicts exactly as it does.

    It may lie inside a Pipeline or a search. The model keeps no rows, so pass the `X`, `y` and
    `sample_weight` that `fit` was given. `class_names` names the classes, if `y` held codes.

    >>> from sklearn.tree import DecisionTreeClassifier
    >>> X, y = [[1], [2], [4]], [0, 0, 1]
    >>> print(from_sklearn(DecisionTreeClassifier().fit(X, y), X, y, class_names=["no", "yes"]))
    Predicts: y
    x0 ≤ 3: no (2)
    x0 > 3: yes (1)
    """
    require_sklearn()
    from sklearn import ensemble, tree

    copiers = {
        (tree.DecisionTreeClassifier, tree.DecisionTreeRegressor): _tree,
        (ensemble.RandomForestClassifier, ensemble.RandomForestRegressor): ensembles.forest,
        (ensemble.ExtraTreesClassifier, ensemble.ExtraTreesRegressor): ensembles.forest,
        (ensemble.AdaBoostClassifier,): ensembles.adaboost,
        (ensemble.GradientBoostingClassifier, ensemble.GradientBoostingRegressor): gradient,
    }
    *steps, model = deepcopy(_unwrapped(model))  # fitting it again must not change the copy
    copy = next((copy for kinds, copy in copiers.items() if isinstance(model, kinds)), None)
    if copy is None:
        raise error("imported.not_a_tree", type=type(model).__name__)
    if not hasattr(model, "n_features_in_"):
        raise error("imported.not_fitted")
    if getattr(model, "n_outputs_", 1) != 1:
        raise error("imported.many_outputs", n=model.n_outputs_)
    data = matrix(model, steps, X, y, class_names)
    vars(model).pop("feature_names_in_", None)  # from here on it is given plain arrays
    return copy(model, data, sample_weights(sample_weight, len(data)))


def _unwrapped(model: Any) -> list[Any]:
    """The steps that X goes through, and then the model itself."""
    from sklearn.pipeline import Pipeline

    if isinstance(model, Pipeline):
        steps = [step for _, step in model.steps if step not in (None, "passthrough")]
        return [inner for step in steps for inner in _unwrapped(step)]
    if hasattr(model, "refit"):  # a search
        if not hasattr(model, "best_estimator_"):
            raise error("imported.no_best")
        return _unwrapped(model.best_estimator_)
    return [model]


def _tree(model: Any, data: Matrix, weights: Floats) -> Model:
    """If it saw only some of the rows, it may be one of a forest's trees."""
    if model.tree_.n_node_samples[0] < np.count_nonzero(weights):
        with suppress(InputError):
            return ensembles.lone_member(model, data, weights)
    weights = weights * class_weights(model, data)
    return Transcript(model, weighted(data, weights)).tree().checked()
