"""The X and y of `fit` as a dataset, through any pipeline that stood before the model."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtviz.api.arguments import row_weights
from dtviz.core.measures import Floats
from dtviz.core.rows import Rows
from dtviz.core.table import Column, Dataset, Table
from dtviz.data.table import UserTable, as_frame, check_size, checked
from dtviz.peers.scikit_learn.dummies import with_dummies
from dtviz.text import error, listing, say


@dataclass(frozen=True, eq=False)
class Encoder:
    """A pipeline's steps before its model, with the names of what goes in and what comes out."""

    steps: Sequence[Any]
    given: list[Hashable]
    made: list[Hashable]

    @classmethod
    def of(cls, steps: Sequence[Any], raw: pd.DataFrame) -> "Encoder":
        """A column keeps its name only if it comes through as it went in."""
        cells = cls(steps, list(raw.columns), [])._cells(raw)
        try:
            names: Any = getattr(steps[0], "feature_names_in_", None)
            for step in steps:
                names = step.get_feature_names_out(names)
        except (AttributeError, ValueError):  # a step need not name what it makes
            names = ()
        made: list[Hashable] = [str(name).split("__", 1)[-1] for name in names]
        if len(set(made)) != cells.shape[1]:
            made = [*names] if len(set(names)) == cells.shape[1] else [*_unnamed(cells).columns]
        for k, name in enumerate(made):
            if name in raw and not (raw[name].isna() | (raw[name] == cells[:, k])).all():
                made[k] = say("imported.transformed", column=name)
        return cls(steps, list(raw.columns), made)

    def __call__(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table with the model's columns beside its own."""
        made = pd.DataFrame(self._cells(table), table.index, self.made).infer_objects()
        return pd.concat([table.drop(columns=self.made, errors="ignore"), made], axis=1)

    def _cells(self, table: pd.DataFrame) -> np.ndarray:
        if lacking := [name for name in self.given if name not in table]:
            raise error("errors.lacks_column", column=lacking[0])
        cells: Any = table[self.given]
        cells = cells if hasattr(self.steps[0], "feature_names_in_") else cells.to_numpy()
        try:
            for step in self.steps:
                cells = step.transform(cells)
        except (TypeError, ValueError) as cause:
            raise error("imported.pipeline_refused", why=str(cause).splitlines()[0]) from cause
        return _cells(cells, object)


@dataclass(frozen=True, eq=False)
class Matrix(UserTable):
    """Like the model, it also takes rows without names, and reads their columns by position."""

    encoder: Encoder | None = None

    def questions(self, table: Table | Any, needed: Iterable[Column]) -> Dataset:
        names = self.encoder.given if self.encoder else [column.name for column in self.columns]
        if isinstance(table, np.ndarray | list) or hasattr(table, "toarray"):
            is_numeric = not self.encoder and all(c.is_ordered for c in self.columns)
            cells = _cells(table, float if is_numeric else object)
            if cells.shape[1] != len(names):
                raise error("imported.other_width", n=cells.shape[1], fitted=len(names))
            table = pd.DataFrame(cells, columns=names).infer_objects()
        if self.encoder:
            table = self.encoder(checked(as_frame(table)))
        return super().questions(table, needed)


def matrix(model: Any, steps: Sequence[Any], X: Any, y: Any, class_names: Any) -> Matrix:
    """The rows that a model was fitted on, before any weights."""
    encoder, raw = None, pd.DataFrame()
    if steps:
        raw = X if isinstance(X, pd.DataFrame) else _unnamed(_cells(X, object)).infer_objects()
        encoder = Encoder.of(steps, raw)
        table = _features(model, encoder(raw)[encoder.made], [])
    else:
        table = _features(model, X, list(getattr(model, "feature_names_in_", [])))
    target = unused_name(y, table.columns.append(raw.columns))
    table[target] = _answers(model, y, len(table), class_names)
    data = with_dummies(Matrix.of(table, target, not hasattr(model, "classes_")), raw)
    assert isinstance(data, Matrix)
    if encoder:  # then a training row can be asked about like any other
        rest = raw.drop(columns=table.columns, errors="ignore")
        return replace(data, frame=pd.concat([rest, table], axis=1), encoder=encoder)
    return data


def _unnamed(cells: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(cells).add_prefix("x")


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


def class_weights(model: Any, data: Dataset) -> Floats:
    """What the model's `class_weight` multiplies each row's weight by."""
    from sklearn.utils.class_weight import compute_sample_weight

    given = getattr(model, "class_weight", None)
    if given is None:
        return np.ones(len(data))
    rule = "balanced" if isinstance(given, str) else given
    return np.asarray(compute_sample_weight(rule, model.classes_[data.y.astype(int)]))


def weighted(data: Dataset, weights: Floats) -> Rows:
    return Rows.of(replace(data, weights=None if (weights == 1).all() else weights), weights)


def takes_levels(model: Any) -> NDArray[np.bool_]:
    """Which columns are among its `categorical_features`, an option since scikit-learn 1.10."""
    chosen = getattr(model, "is_categorical_", None)
    return np.full(model.n_features_in_, False) if chosen is None else chosen


def _features(model: Any, X: Any, names: list[Any]) -> pd.DataFrame:
    """X as numbers and levels, under its own names, the model's, or else x0, x1, …"""
    index = None
    if isinstance(X, pd.DataFrame):
        if names and (odd := set(names) ^ set(X.columns)):
            raise error("imported.other_names", columns=listing(sorted(map(repr, odd)), 4))
        names, index = names or list(X.columns), X.index
        X = X[list(dict.fromkeys(names))]
    are_levels = takes_levels(model)
    cells = _cells(X, object if are_levels.any() else float)
    if cells.shape[1] != model.n_features_in_:
        raise error("imported.other_width", n=cells.shape[1], fitted=model.n_features_in_)
    names = names or [f"x{k}" for k in range(cells.shape[1])]
    table = pd.DataFrame(_cells(np.where(are_levels, 0, cells), float), index, names)
    for place in are_levels.nonzero()[0].tolist():
        if any(cell is None for cell in cells[:, place]):
            raise error("imported.none_as_level", column=names[place])
        table[names[place]] = pd.Categorical(cells[:, place])  # sorted, as the model codes them
    return table


def _cells(X: Any, dtype: type) -> np.ndarray:
    from sklearn.utils import check_array

    if hasattr(X, "toarray"):
        check_size(*X.shape)
        X = X.toarray()
    try:
        cells = check_array(X, ensure_all_finite="allow-nan", dtype=dtype)
    except (TypeError, ValueError):
        raise error("imported.not_numbers") from None
    check_size(*cells.shape)
    return np.asarray(cells)


def _answers(model: Any, y: Any, n: int, class_names: Any) -> Any:
    """y by position, as `fit` reads it. Classes take the model's order, which settles ties."""
    cells = np.asarray(y)
    if cells.shape not in ((n,), (n, 1)) or pd.isna(cells).any():
        raise error("imported.bad_y", n=n)
    if not hasattr(model, "classes_"):
        if class_names is not None:
            raise error("imported.no_classes")
        return pd.to_numeric(cells.ravel(), errors="coerce")
    classes, found = model.classes_.tolist(), pd.Categorical(cells.ravel()).categories.tolist()
    if model.classes_.dtype == float and classes == list(range(len(found))):
        classes = found  # a forest gives its trees the classes' codes
    names = classes if class_names is None else _named(classes, class_names)
    known = {name: k for some in (names, classes) for k, name in enumerate(some)}
    codes = pd.Series(cells.ravel()).map(known)
    if codes.isna().any():
        stray = cells.ravel()[codes.isna()].tolist()[0]
        raise error("imported.other_class", found=stray, classes=listing(map(repr, classes), 5))
    return pd.Categorical.from_codes(codes.to_numpy(int), pd.Index(names))


def _named(classes: list[Any], given: Any) -> list[Any]:
    """A name for each class, from a list in the model's order or a mapping from its codes."""
    names = [given.get(code) for code in classes] if isinstance(given, Mapping) else given
    names = pd.Index(names if pd.api.types.is_list_like(names) else [])
    if len(names) != len(classes) or names.has_duplicates or names.isna().any():
        raise error("imported.bad_class_names", classes=listing(map(repr, classes), 5))
    return list(names.tolist())
