"""Functions to write about thresholds."""

from itertools import pairwise

from dtviz.classroom.exercises.functions.checking import Assignment
from dtviz.classroom.exercises.functions.reference import best_threshold, gain_at, midpoints
from dtviz.core.measures import NOISE

Values = list[float]


def _halfway(values: Values) -> Values:
    return [(low + high) / 2 for low, high in pairwise(values)]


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
}
