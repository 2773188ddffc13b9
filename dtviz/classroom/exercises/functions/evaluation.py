"""Functions to write about test scores."""

from dtviz.classroom.exercises.functions.checking import Assignment
from dtviz.classroom.exercises.functions.reference import baseline_accuracy, count_confusions

ASSIGNMENTS = {
    "write-baseline": Assignment(
        baseline_accuracy,
        [
            (["yes", "no", "yes"], ["yes", "yes", "no", "yes"]),
            (["no", "no", "no", "yes"], ["yes", "yes", "no", "yes", "no"]),
            (["tea", "juice", "juice", "water"], ["tea", "juice", "tea", "water", "tea"]),
        ],
        {
            "peeked_at_test": lambda train, test: baseline_accuracy(test, test),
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
        {"transposed": lambda truth, guesses, classes: count_confusions(guesses, truth, classes)},
        {"absent_class": (["a", "c"], ["a", "a"], ["a", "b", "c"])},
    ),
}
