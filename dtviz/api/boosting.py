"""`dt.boost`."""

from collections.abc import Hashable
from dataclasses import replace
from numbers import Real
from typing import Any

import pandas as pd

from dtviz.api.arguments import method_name, not_negative, weighed, whole_number
from dtviz.api.criteria import GivenCriterion
from dtviz.api.growing import limited, prepare
from dtviz.api.progress import Progress, collector_paused, reporter
from dtviz.core.criteria import ERROR, SQUARED_ERROR
from dtviz.core.table import Dataset
from dtviz.data.table import evident_task
from dtviz.models.boosting import Boosted
from dtviz.models.boosting.adaboost import adaboost
from dtviz.models.boosting.gradient import gradient
from dtviz.models.boosting.losses import Logistic, Loss, Miscount, Smooth, Squared
from dtviz.text import error, say
from dtviz.text.cells import written

METHODS = ("adaboost", "gradient", "newton")
MOST_ROUNDS = 5_000
MOST_RECORDS = 20_000_000
"""Rounds × rows. Each round keeps a few numbers for every row, so this is about 1 GB."""


def boost(
    table: pd.DataFrame,
    target: Hashable | None = None,
    method: str | None = None,
    rounds: int = 100,
    *,
    rate: float | None = None,
    max_depth: int | None = None,
    criterion: GivenCriterion | None = None,
    penalty: float | None = None,
    task: str | None = None,
    weights: Any = None,
    validation: pd.DataFrame | None = None,
    progress: Progress | bool | None = None,
) -> Boosted:
    """Add up small CART trees, each grown on what those before it got wrong.

    method: "adaboost" (the default for classes), "gradient" (the default for numbers), or
        "newton", which splits by the second-order gain. The last two also take two classes.
    rate, max_depth: by default 1 and 1 for AdaBoost, and otherwise 0.1 and 3.
    criterion: AdaBoost's; by default "error", where scikit-learn has "gini".
    penalty: newton's λ; by default 1.
    validation: rows for early stopping. The other options are those of `grow`.

    >>> import dtviz as dt
    >>> dt.boost(dt.load("adaboost-points"), rounds=3).steps[0]
    <Round 1: error 0.3000, alpha 0.4236>
    """
    rounds = whole_number("rounds", rounds, least=1)
    if not (rate is None or (isinstance(rate, Real) and 0 < float(rate) <= 1)):
        raise error("boosting.bad_rate", value=rate)
    if isinstance(method, str) and method.casefold() == "xgboost":  # its spelling suggests AdaBoost
        raise error("boosting.called_newton")
    name = None if method is None else method_name("method", method, METHODS)
    if name == "adaboost" and not task:
        known, answer, _ = weighed(table, target, weights)
        task = evident_task(known[answer]) or "classification"
    rows, how = prepare(table, target, "cart", criterion, task, weights)
    data = rows.data
    name = name or ("gradient" if data.is_regression else "adaboost")
    if rounds > (most := min(MOST_ROUNDS, MOST_RECORDS // len(data))):
        raise error("boosting.too_many_rounds", n=rounds, most=most)
    if penalty is not None and name != "newton":
        raise error("boosting.only_for", name="penalty", method=name, other="newton")
    if criterion and name != "adaboost" and how.criterion != SQUARED_ERROR:
        raise error("boosting.only_for", name="criterion", method=name, other="adaboost")

    loss = _loss(name, data)
    if isinstance(loss, Smooth):
        how = limited(replace(how, criterion=SQUARED_ERROR), _depth(max_depth, 3))
        shrink = not_negative("penalty", 1 if penalty is None else penalty)
        steps = gradient(rows, how, loss, float(rate or 0.1), shrink if name == "newton" else None)
    else:
        how, depth = how if criterion else replace(how, criterion=ERROR), _depth(max_depth, 1)
        how = limited(how, depth, min_gain=0 if depth == 1 else None)  # no stump asks in vain
        steps = adaboost(rows, how, float(rate or 1))
    held_out = None if validation is None else data.answered(validation, data.columns)
    model = Boosted(name, rows, loss, loss.start(rows), validation=held_out)
    with collector_paused(), reporter(progress, say("progress.boosting")) as report:
        return model.grown(steps, rounds, report)


def _depth(given: int | None, usual: int) -> int:
    return usual if given is None else whole_number("max_depth", given, least=1)


def _loss(method: str, data: Dataset) -> Loss:
    """Of two classes, the positive one is the later in sorted order: yes, good, true, 1."""
    if data.is_regression:
        if method == "adaboost":
            raise error("boosting.needs_classes", target=data.target.name)
        return Squared()
    seen, classes = data.classes_seen, data.target.levels
    if method == "adaboost" or len(seen) == 1:
        return Miscount(seen)
    if len(seen) > 2:
        raise error("boosting.needs_two_classes", target=data.target.name, n=len(seen))
    negative, positive = sorted(seen.tolist(), key=lambda k: written(classes[k]).casefold())
    return Logistic(negative, positive, len(classes))
