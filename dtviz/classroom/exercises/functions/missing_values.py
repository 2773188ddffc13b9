"""The function to write about missing values."""

from dtviz.classroom.exercises.functions.checking import Assignment
from dtviz.classroom.exercises.functions.reference import divide_weight

ASSIGNMENTS = {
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
    )
}
