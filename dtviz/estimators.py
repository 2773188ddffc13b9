"""dtviz's trees as scikit-learn estimators, which take text columns and missing values as they are.

>>> import dtviz as dt
>>> golf = dt.load("golf")
>>> TreeClassifier().fit(golf.drop(columns="play"), golf["play"]).tree_.n_leaves
5
"""

from typing import Any, Self

import numpy as np
import pandas as pd

from dtviz.api.growing import limited, prepare
from dtviz.api.pruning import prune
from dtviz.core.grow import grow_from
from dtviz.core.pruning.cost_complexity import CostComplexity
from dtviz.core.pruning.weakest_links import weakest_links
from dtviz.core.tree import Tree
from dtviz.peers.scikit_learn.features import sample_weights, unused_name
from dtviz.peers.scikit_learn.importing import require_sklearn
from dtviz.text import error, one_of

require_sklearn()

from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin  # noqa: E402
from sklearn.utils import check_array, check_consistent_length, column_or_1d  # noqa: E402
from sklearn.utils.multiclass import check_classification_targets  # noqa: E402
from sklearn.utils.validation import check_is_fitted, validate_data  # noqa: E402

PRUNINGS = ("cost-complexity", "error-based")  # those that need no validation rows


class _TreeEstimator(BaseEstimator):
    """What the two estimators share. After `fit`, `tree_` is an ordinary `Tree`."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def _table(self, X: Any, y: Any = "no_validation", fitting: bool = False) -> pd.DataFrame:
        """X with each column's own type. As in scikit-learn, columns go by position."""
        if not isinstance(X, pd.DataFrame):
            kind = object if isinstance(X, list | tuple) else None  # or numbers would become text
            X = check_array(X, dtype=kind, ensure_all_finite="allow-nan", estimator=self)
        validate_data(self, X, y, reset=fitting, skip_check_array=True)
        names = getattr(self, "feature_names_in_", [f"x{k}" for k in range(X.shape[1])])
        return pd.DataFrame(X).infer_objects().set_axis(list(names), axis=1)

    def _asked(self, X: Any) -> pd.DataFrame:
        check_is_fitted(self)
        return self._table(X)

    def _answers(self, table: pd.DataFrame, y: Any, dtype: type | None) -> np.ndarray:
        y = check_array(y, ensure_2d=False, dtype=dtype, input_name="y")
        check_consistent_length(table, y)
        return column_or_1d(y, warn=True)

    def _grow(self, table: pd.DataFrame, y: pd.Series, sample_weight: Any, task: str) -> Tree:
        weights = sample_weights(sample_weight, len(table))
        table[y.name] = y.array
        # `min_leaf` and `alpha` count the lightest row as at least one.
        scaled = None if sample_weight is None else weights / min(weights[weights > 0].min(), 1)
        rows, method = prepare(table, y.name, self.method, self.criterion, task, scaled)
        return self._pruned(grow_from(rows, limited(method, self.max_depth, self.min_leaf)))

    def _pruned(self, tree: Tree) -> Tree:
        pruning = self.pruning and one_of("pruning", self.pruning, PRUNINGS)
        if self.alpha is not None and pruning == "error-based":
            raise error("imported.alpha_needs_pruning", pruning=pruning)
        if self.alpha is not None:
            return CostComplexity(tree, weakest_links(tree)).at(self.alpha)
        if not pruning:
            return tree
        return prune(tree, pruning, confidence=getattr(self, "confidence", 0.25)).tree


class TreeClassifier(ClassifierMixin, _TreeEstimator):
    """`method`, `criterion`, `max_depth` and `min_leaf` are those of `dt.grow`.

    `alpha` prunes by cost-complexity at that price of a leaf. `pruning="cost-complexity"` without
    it chooses the price by cross-validation, and `pruning="error-based"` uses `confidence`.
    """

    def __init__(
        self,
        method: str = "id3",
        *,
        criterion: str | None = None,
        max_depth: int | None = None,
        min_leaf: float | None = None,
        pruning: str | None = None,
        alpha: float | None = None,
        confidence: float = 0.25,
    ) -> None:
        self.method, self.criterion = method, criterion
        self.max_depth, self.min_leaf = max_depth, min_leaf
        self.pruning, self.alpha, self.confidence = pruning, alpha, confidence

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        table = self._table(X, y, fitting=True)
        labels = self._answers(table, y, dtype=None)
        check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        classes = pd.Categorical.from_codes(codes, pd.Index(self.classes_.tolist()))
        answers = pd.Series(classes, name=unused_name(y, table.columns))
        self.tree_ = self._grow(table, answers, sample_weight, "classification")
        return self

    def predict(self, X: Any) -> np.ndarray:
        table = self._asked(X)
        return self.tree_.predict(table).to_numpy(dtype=self.classes_.dtype)

    def predict_proba(self, X: Any) -> np.ndarray:
        table = self._asked(X)
        return self.tree_.predict_proba(table).to_numpy(copy=True)


class TreeRegressor(RegressorMixin, _TreeEstimator):
    """A regression tree, with the parameters of `TreeClassifier` that apply to numbers."""

    def __init__(
        self,
        method: str = "cart",
        *,
        criterion: str | None = None,
        max_depth: int | None = None,
        min_leaf: float | None = None,
        pruning: str | None = None,
        alpha: float | None = None,
    ) -> None:
        self.method, self.criterion = method, criterion
        self.max_depth, self.min_leaf = max_depth, min_leaf
        self.pruning, self.alpha = pruning, alpha

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        table = self._table(X, y, fitting=True)
        answers = pd.Series(self._answers(table, y, float), name=unused_name(y, table.columns))
        self.tree_ = self._grow(table, answers, sample_weight, "regression")
        return self

    def predict(self, X: Any) -> np.ndarray:
        table = self._asked(X)
        return self.tree_.predict(table).to_numpy(copy=True)
