"""Functions to write about thresholds, missing values, linear tests and regression."""

from collections import Counter
from itertools import pairwise
from operator import mul
from statistics import mean, pvariance, variance

from dtviz.classroom.exercises.functions.checking import Assignment
from dtviz.classroom.exercises.functions.reference import (
    best_threshold,
    divide_weight,
    entropy,
    gain_at,
    goes_left,
    line_errors,
    midpoints,
    squared_error,
)
from dtviz.core.measures import NOISE

_ROWS = [[1, 1], [2, 5], [3, 1], [4, 6], [5, 2], [6, 7], [7, 3]]

Values = list[float]


def _halfway(values: Values) -> Values:
    return [(low + high) / 2 for low, high in pairwise(values)]


def _sides(values: Values, labels: list[str], t: float) -> list[list[int]]:
    """The class counts on each side of a threshold."""
    left = Counter(label for value, label in zip(values, labels, strict=True) if value <= t)
    return [list(side.values()) for side in (left, Counter(labels) - left)]


def _tied_thresholds(values: Values, labels: list[str]) -> Values:
    gains = {t: gain_at(values, labels, t) for t in midpoints(values)}
    return [t for t, gain in gains.items() if gain > max(gains.values()) - NOISE]


ASSIGNMENTS = {
    "write-midpoints": Assignment(
        midpoints,
        [([4, 1, 9, 2],), ([0.7, 0.2, 0.4],), ([10, 20],), ([3, -5, 0, 12, 8],)],
        {
            "unsorted": _halfway,
            "half_gaps": lambda values: [(b - a) / 2 for a, b in pairwise(sorted(values))],
            "brackets_lost": lambda values: [a + b / 2 for a, b in pairwise(sorted(values))],
            "last_gap_lost": lambda values: midpoints(values)[:-1],
            "rounded_down": lambda values: [t // 1 for t in midpoints(values)],
        },
        {"repeated_value": ([5, 2, 5, 8, 2],), "one_value": ([7],)},
    ),
    "write-best-threshold": Assignment(
        best_threshold,
        [
            ([4, 1, 9, 2], ["yes", "no", "yes", "no"]),
            ([0.7, 0.2, 0.4, 0.9, 0.5], ["no", "no", "no", "yes", "no"]),
            ([8, 3, 5, 1, 7, 2, 6, 4], ["yes", "no", "yes", "no", "no", "yes", "yes", "no"]),
            ([30, 10, 60, 20, 50, 40], ["tea", "tea", "juice", "tea", "juice", "coffee"]),
        ],
        {
            "value_below": lambda v, labels: max(x for x in v if x < best_threshold(v, labels)),
            "value_above": lambda v, labels: min(x for x in v if x > best_threshold(v, labels)),
            "gain_for_threshold": lambda v, labels: gain_at(v, labels, best_threshold(v, labels)),
            "unweighted": lambda v, labels: min(
                midpoints(v), key=lambda t: sum(map(entropy, _sides(v, labels, t)))
            ),
            "worst_threshold": lambda v, labels: min(
                midpoints(v), key=lambda t: gain_at(v, labels, t)
            ),
        },
        {
            "repeated_value": ([2, 2, 1, 2, 6], ["no", "yes", "no", "yes", "yes"]),
            "threshold_tie": ([1, 2, 3, 4], ["no", "yes", "yes", "no"]),
        },
        tied=_tied_thresholds,
    ),
    "write-divide-weight": Assignment(
        divide_weight,
        [(0.5, [6, 3, 1]), (1, [7, 5, 3]), (1, [4, 4]), (0.2, [2.5, 0.5, 1.0, 4.0])],
        {
            "equal_parts": lambda weight, branches: [weight / len(branches)] * len(branches),
            "weight_forgotten": lambda weight, branches: divide_weight(1, branches),
            "not_shares": lambda weight, branches: [weight * branch for branch in branches],
            "own_weight_counted": lambda weight, branches: [
                weight * branch / (sum(branches) + weight) for branch in branches
            ],
        },
        {"weightless_branch": (1, [3, 0, 1])},
    ),
    "write-goes-left": Assignment(
        goes_left,
        [
            ([1, -3], 0.5, [2, 1]),
            ([2, 1], 4, [1.5, 2]),
            ([-1, 0.5], -1, [4, 2]),
            ([0, 1], 2, [-5, 3]),
            ([2, 3], 1, [4, 1]),
        ],
        {
            "other_side": lambda weights, threshold, row: not goes_left(weights, threshold, row),
            "sum_for_answer": lambda weights, threshold, row: sum(map(mul, weights, row)),
            "no_weights": lambda weights, threshold, row: sum(row) <= threshold,
        },
        {"on_the_line": ([2, -1], 3, [2, 1]), "more_terms": ([1, 1, -2], 0, [2, 3, 4])},
    ),
    "write-line-errors": Assignment(
        line_errors,
        [
            ([1, -1], 0.5, _ROWS, ["yes", "yes", "no", "yes", "no", "no", "no"]),
            ([1, -1], 0.5, _ROWS, ["no", "no", "yes", "no", "yes", "no", "yes"]),
            ([1, 1], 8.5, _ROWS, ["no", "no", "yes", "no", "no", "yes", "no"]),
            ([2, -1], 4, _ROWS, ["tea", "tea", "juice", "coffee", "juice", "tea", "juice"]),
        ],
        {
            "right_for_wrong": lambda *case: len(case[-1]) - line_errors(*case),
            "rate_for_count": lambda *case: line_errors(*case) / len(case[-1]),
            "line_ignored": lambda *case: len(case[-1]) - max(Counter(case[-1]).values()),
        },
        {"empty_side": ([1, 1], 20, _ROWS[:3], ["yes", "no", "yes"])},
    ),
    "write-squared-error": Assignment(
        squared_error,
        [([1, 2, 6],), ([4.5, 4.75, 4.91, 5.34],), ([-3, 3],), ([5, 5, 5],)],
        {
            "mean_for_sum": pvariance,
            "sample_variance": variance,
            "squared_last": lambda values: sum(y - mean(values) for y in values) ** 2,
            "not_squared": lambda values: sum(abs(y - mean(values)) for y in values),
            "about_zero": lambda values: sum(y**2 for y in values),
        },
        {"no_values": ([],)},
    ),
}
