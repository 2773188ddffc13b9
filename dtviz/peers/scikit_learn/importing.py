"""`dt.from_sklearn`: check a fitted scikit-learn tree against its rows, and make it a `Tree`."""

from collections.abc import Hashable, Iterable
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtviz.api.arguments import row_weights
from dtviz.core.measures import Floats
from dtviz.core.rows import Rows
from dtviz.core.table import Column, Dataset, Table
from dtviz.core.tree import Tree
from dtviz.data.table import UserTable, check_size
from dtviz.peers.scikit_learn.transcript import CRITERION_OF, Transcript
from dtviz.text import InputError, error, listing, say


def require_sklearn() -> None:
    """Say how to install the optional extra, if it is absent."""
    try:
        import sklearn  # noqa: F401
    except ImportError:
        raise ImportError(say("imported.not_installed")) from None


def from_sklearn(model: Any, X: Any, y: Any, sample_weight: Any = None) -> Tree:
    """A fitted scikit-learn tree as a `Tree` that predicts exactly as the model does.

    The model keeps no rows, so pass the `X`, `y` and `sample_weight` that `fit` was given.

    >>> from sklearn.tree import DecisionTreeClassifier
    >>> X, y = [[1], [2], [4]], ["no", "no", "yes"]
    >>> print(from_sklearn(DecisionTreeClassifier().fit(X, y), X, y))
    Predicts: y
    x0 ≤ 3: no (2)
    x0 > 3: yes (1)
    """
    require_sklearn()
    from sklearn.base import clone
    from sklearn.utils.class_weight import compute_sample_weight

    _check_model(model)
    table = _features(model, X)
    target = unused_name(y, table.columns)
    table[target] = _answers(model, y, len(table))
    weights = sample_weights(sample_weight, len(table))
    if getattr(model, "class_weight", None) is not None:
        weights = weights * compute_sample_weight(model.class_weight, np.asarray(table[target]))
    data = Matrix.of(
        table, target, not hasattr(model, "classes_"), None if (weights == 1).all() else weights
    )
    blank = clone(model)
    blank.class_weight = None  # the rows' weights now include it
    blank.random_state = model.random_state if isinstance(model.random_state, Integral) else 0
    if _takes_levels(model).any():
        blank.categorical_features = model.is_categorical_  # it is refitted without names or types
    return _copied(model, Rows.of(data, weights), blank)


class Matrix(UserTable):
    """Like the model, it also takes rows without names, and reads their columns by position."""

    def questions(self, table: Table | Any, needed: Iterable[Column]) -> Dataset:
        names = [column.name for column in self.columns]
        if isinstance(table, np.ndarray | list) or hasattr(table, "toarray"):
            cells = _cells(table, float if all(c.is_ordered for c in self.columns) else object)
            if cells.shape[1] != len(names):
                raise error("imported.other_width", n=cells.shape[1], fitted=len(names))
            table = pd.DataFrame(cells, columns=names)
        return super().questions(table, needed)


def unused_name(y: Any, taken: pd.Index) -> Hashable:
    """What to call the target: its own name or "y", unless a column has that name."""
    name = y.columns[0] if isinstance(y, pd.DataFrame) else getattr(y, "name", None)
    name = "y" if name is None else name
    while name in taken:
        name = f"{name}_"
    return name


def sample_weights(given: Any, n: int) -> Floats:
    """As scikit-learn reads them: by position, and one number stands for all n."""
    try:
        weights = np.array(1 if given is None else given, dtype=float)
        return row_weights(weights if weights.ndim else np.full(n, weights), pd.RangeIndex(n))
    except (TypeError, ValueError):
        raise error("imported.bad_weights", n=n) from None


def _refit(blank: Any, rows: Rows) -> Tree:
    """The tree that the same settings grow on some of the rows, for cross-validation."""
    from sklearn.base import clone

    weights = np.bincount(rows.index, rows.weights, len(rows.data))
    model = clone(blank).fit(rows.data.values.T, rows.data.y, sample_weight=weights)
    return _copied(model, rows, blank)


def _copied(model: Any, rows: Rows, blank: Any) -> Tree:
    """The model as a `Tree`. If the rows contradict it, an old scikit-learn may be the cause."""
    from sklearn import __version__ as version

    try:
        return Transcript(model, rows, partial(_refit, blank)).tree()
    except InputError:
        if tuple(map(int, version.split(".")[:2])) < (1, 9) and np.isnan(rows.data.values).any():
            raise error("imported.old_version", version=version) from None
        raise


def _takes_levels(model: Any) -> NDArray[np.bool_]:
    """Which columns are among its `categorical_features`, an option since scikit-learn 1.10."""
    chosen = getattr(model, "is_categorical_", None)
    return np.full(model.n_features_in_, False) if chosen is None else chosen


def _check_model(model: Any) -> None:
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    if not isinstance(model, DecisionTreeClassifier | DecisionTreeRegressor):
        raise error("imported.not_a_tree", type=type(model).__name__)
    if not hasattr(model, "tree_"):
        raise error("imported.not_fitted")
    if model.n_outputs_ != 1:
        raise error("imported.many_outputs", n=model.n_outputs_)
    if model.criterion not in CRITERION_OF:
        raise error("imported.criterion", criterion=model.criterion)
    if model.monotonic_cst is not None and np.any(model.monotonic_cst):
        raise error("imported.monotonic")
    if model.splitter == "random" and _takes_levels(model).any():
        raise error("imported.random_levels")


def _features(model: Any, X: Any) -> pd.DataFrame:
    """X as numbers and levels, under its own names, the model's, or else x0, x1, …"""
    names, index = list(getattr(model, "feature_names_in_", [])), None
    if isinstance(X, pd.DataFrame):
        if names and (odd := set(names) ^ set(X.columns)):
            raise error("imported.other_names", columns=listing(sorted(map(repr, odd)), 4))
        names, index = names or list(X.columns), X.index
        X = X[list(dict.fromkeys(names))]
    takes_levels = _takes_levels(model)
    cells = _cells(X, object if takes_levels.any() else float)
    if cells.shape[1] != model.n_features_in_:
        raise error("imported.other_width", n=cells.shape[1], fitted=model.n_features_in_)
    names = names or [f"x{k}" for k in range(cells.shape[1])]
    table = pd.DataFrame(_cells(np.where(takes_levels, 0, cells), float), index, names)
    for place in takes_levels.nonzero()[0].tolist():
        if any(cell is None for cell in cells[:, place]):
            raise error("imported.none_as_level", column=names[place])
        table[names[place]] = pd.Categorical(cells[:, place])  # sorted, as the model codes them
    return table


def _cells(X: Any, dtype: type) -> np.ndarray:
    from sklearn.utils import check_array

    try:
        cells = check_array(X, accept_sparse=True, ensure_all_finite="allow-nan", dtype=dtype)
    except (TypeError, ValueError):
        raise error("imported.not_numbers") from None
    check_size(*cells.shape)
    return cells.toarray() if hasattr(cells, "toarray") else cells


def _answers(model: Any, y: Any, n: int) -> Any:
    """y by position, as `fit` reads it. Classes take the model's order, which settles ties."""
    cells = np.asarray(y)
    if cells.shape not in ((n,), (n, 1)) or pd.isna(cells).any():
        raise error("imported.bad_y", n=n)
    if not hasattr(model, "classes_"):
        return pd.to_numeric(cells.ravel(), errors="coerce")
    classes = pd.Index(model.classes_.tolist())
    codes = pd.Series(cells.ravel()).map({name: k for k, name in enumerate(classes)})
    if codes.isna().any():
        stray = cells.ravel()[codes.isna()].tolist()[0]
        raise error("imported.other_class", found=stray, classes=listing(map(repr, classes), 5))
    return pd.Categorical.from_codes(codes.to_numpy(int), classes)
