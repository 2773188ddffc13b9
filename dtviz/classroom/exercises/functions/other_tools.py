"""Functions to write about scikit-learn and Weka."""

from dtviz.classroom.exercises.functions.checking import Assignment
from dtviz.classroom.exercises.functions.reference import one_hot, weka_threshold

ASSIGNMENTS = {
    "write-one-hot": Assignment(
        one_hot,
        [
            (["sunny", "rain", "sunny", "overcast"],),
            (["yes", "no", "no"],),
            (["tea", "juice", "coffee", "tea", "milk"],),
        ],
        {
            "levels_unsorted": lambda values: [
                [int(value == level) for level in dict.fromkeys(values)] for value in values
            ],
            "ordinal_codes": lambda values: [row.index(1) for row in one_hot(values)],
            "list_for_level": lambda values: [list(x) for x in zip(*one_hot(values), strict=True)],
        },
    ),
    "write-weka-threshold": Assignment(
        weka_threshold,
        [
            (70, 85, [85, 90, 78, 96, 80, 70, 65, 75]),
            (2, 9, [9, 1, 4, 6, 2, 3]),
            (0.2, 0.6, [0.6, 0.2, 0.9, 0.1]),
        ],
        {
            "midpoint_kept": lambda low, high, values: (low + high) / 2,
            "node_values_only": lambda low, high, values: low,
        },
        {"value_at_midpoint": (2, 8, [8, 5, 2, 3])},
    ),
}
