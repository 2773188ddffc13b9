"""Functions to write about scikit-learn, Weka and test scores."""

from dtviz.classroom.exercises.functions.checking import Assignment
from dtviz.classroom.exercises.functions.reference import (
    baseline_accuracy,
    count_confusions,
    one_hot,
    weka_threshold,
)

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
            "levels_repeated": lambda values: [
                [int(value == level) for level in sorted(values)] for value in values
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
            (1, 9, [9, 1, 4, 7]),
            (0.2, 0.6, [0.6, 0.2, 0.9, 0.1, 0.45]),
        ],
        {
            "midpoint_kept": lambda low, high, values: (low + high) / 2,
            "nearest_value": lambda low, high, values: min(
                values, key=lambda value: abs(value - (low + high) / 2)
            ),
            "moved_up": lambda low, high, values: min(v for v in values if v > (low + high) / 2),
            "node_values_only": lambda low, high, values: low,
        },
        {"value_at_midpoint": (2, 8, [8, 5, 2, 3])},
    ),
    "write-baseline": Assignment(
        baseline_accuracy,
        [
            (["yes", "no", "yes"], ["yes", "yes", "no", "yes"]),
            (["no", "no", "no", "yes"], ["yes", "yes", "no", "yes", "no"]),
            (["tea", "juice", "juice", "water"], ["tea", "juice", "tea", "water", "tea"]),
        ],
        {
            "peeked_at_test": lambda train, test: baseline_accuracy(test, test),
            "guess_for_accuracy": lambda train, test: max(train, key=train.count),
            "hits_not_share": lambda train, test: baseline_accuracy(train, test) * len(test),
            "scored_on_training": lambda train, test: baseline_accuracy(train, train),
        },
        {"guess_never_right": (["no", "no", "yes"], ["yes", "yes"])},
    ),
    "write-confusion": Assignment(
        count_confusions,
        [
            (["yes", "yes", "yes", "no"], ["yes", "yes", "no", "no"], ["yes", "no"]),
            (["no", "no", "yes", "no"], ["yes", "yes", "yes", "no"], ["no", "yes"]),
            (list("abcabc"), list("abbacb"), list("abc")),
        ],
        {
            "transposed": lambda truth, guesses, classes: count_confusions(guesses, truth, classes),
            "classes_sorted": lambda truth, guesses, classes: count_confusions(
                truth, guesses, sorted(classes)
            ),
            "one_row_shared": lambda truth, guesses, classes: (
                [list(map(guesses.count, classes))] * len(classes)
            ),
        },
        {"absent_class": (["a", "c"], ["a", "a"], ["a", "b", "c"])},
    ),
}
