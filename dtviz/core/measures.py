"""Entropy, Gini and their relatives, on plain counts.

`counts` has the classes on its last axis, so one formula scores one node or every threshold of
every column. `groups` has one more axis before that: a row of counts for each branch.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Measure = Callable[[Floats], Floats]

_NEARLY_NOTHING = np.finfo(float).tiny


def total(counts: Floats) -> Floats:
    """The weight of all the classes together: |D|."""
    return counts.sum(axis=-1)


def shares(counts: Floats) -> Floats:
    """Each class's part of the whole: p_k. With no rows, every share is 0.

    >>> print(shares(np.array([3, 1])))
    [0.75 0.25]
    """
    return counts / np.maximum(counts.sum(axis=-1, keepdims=True), _NEARLY_NOTHING)


def entropy(counts: Floats) -> Floats:
    """The expected surprise of a row's class, in bits: Ent(D) = −Σ p_k log₂ p_k.

    >>> print(entropy(np.array([9, 5])).round(3))
    0.94
    """
    p = shares(counts)
    log_p = np.log2(np.where(p > 0, p, 1))  # so that 0 · log 0 counts as 0
    return 0.0 - (p * log_p).sum(axis=-1)


def gini(counts: Floats) -> Floats:
    """The chance that two rows, drawn with replacement, differ in class: Gini(D).

    >>> print(gini(np.array([9, 5])).round(3))
    0.459
    """
    p = shares(counts)
    return (p * (1 - p)).sum(axis=-1)  # the same as 1 − Σ p², and 0 with no rows


def error_rate(counts: Floats) -> Floats:
    """The share of the rows that the commonest class gets wrong: 1 − max p_k.

    >>> print(error_rate(np.array([3, 1])))
    0.25
    """
    p = shares(counts)
    return p.sum(axis=-1) - p.max(axis=-1)  # 0 with no rows


def variance(moments: Floats) -> Floats:
    """The mean squared error around the mean, from the sums (Σw, Σwy, Σwy²).

    >>> print(variance(np.array([2, 1 + 5, 1 + 25])))
    4.0
    """
    weight = np.where(moments[..., 0] > 0, moments[..., 0], np.inf)  # 0 with no rows
    mean = moments[..., 1] / weight
    return np.maximum(moments[..., 2] / weight - mean**2, 0)


def explained(moments: Floats, penalty: float = 0) -> Floats:
    """What predicting the mean takes from Σwy²: (Σwy)² / Σw. A penalty shrinks the mean.

    >>> print(explained(np.array([2, 1 + 5])))
    18.0
    """
    weight = moments[..., 0] + penalty if penalty else moments[..., 0]
    return moments[..., 1] ** 2 / np.where(weight > 0, weight, np.inf)


def remainder(groups: Floats, impurity: Measure, weight: Measure = total) -> Floats:
    """The impurity that is left after a split: Σ |Dᵛ|/|D| · impurity(Dᵛ)."""
    return (shares(weight(groups)) * impurity(groups)).sum(axis=-1)


def conditional_entropy(groups: Floats) -> Floats:
    """The entropy that is left after a split: H(Y | X).

    >>> print(conditional_entropy(np.array([[2, 3], [4, 0], [3, 2]])).round(3))
    0.694
    """
    return remainder(groups, entropy)


def gini_index(groups: Floats) -> Floats:
    """The Gini impurity that is left after a split: Gini_index(D, a)."""
    return remainder(groups, gini)


def gain(groups: Floats, impurity: Measure = entropy, weight: Measure = total) -> Floats:
    """The impurity that a split removes: Gain(D, a).

    >>> print(gain(np.array([[2, 3], [4, 0], [3, 2]])).round(3))
    0.247
    """
    before, after = impurity(groups.sum(axis=-2)), remainder(groups, impurity, weight)
    return without_noise(before - after, scale=before)


def split_info(groups: Floats) -> Floats:
    """The entropy of the branches' sizes, whatever their classes: IV(a).

    >>> print(split_info(np.array([[2, 3], [4, 0], [3, 2]])).round(3))
    1.577
    """
    return entropy(total(groups))


NOISE = 1e-10
"""Scores closer than this, relative to the node's impurity, are equal but for rounding."""


def without_noise(decrease: Floats, scale: Floats | float) -> Floats:
    """A decrease in impurity, with mere rounding error made exactly 0."""
    return np.where(abs(decrease) > NOISE * np.abs(scale), decrease, 0.0)
