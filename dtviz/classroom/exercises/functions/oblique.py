"""Functions to write about linear tests."""

from dtviz.classroom.exercises.functions.checking import Assignment
from dtviz.classroom.exercises.functions.reference import goes_left, line_errors

_ROWS = [[1, 1], [2, 5], [3, 1], [4, 6], [5, 2], [6, 7], [7, 3]]

ASSIGNMENTS = {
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
        {"right_for_wrong": lambda *case: len(case[-1]) - line_errors(*case)},
        {"empty_side": ([1, 1], 20, _ROWS[:3], ["yes", "no", "yes"])},
    ),
}
