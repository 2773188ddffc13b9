"""Functions to write about pruning."""

from dtviz.classroom.exercises.functions import reference
from dtviz.classroom.exercises.functions.checking import Assignment


def _right(truth: list[str], says: list[str]) -> int:
    return sum(said == label for said, label in zip(says, truth, strict=True))


ASSIGNMENTS = {
    "write-should-prune": Assignment(
        reference.should_prune,
        [
            (["yes", "yes", "no"], ["no", "yes", "yes"], "yes"),
            (["yes", "no", "no"], ["yes", "no", "no"], "no"),
            (["no", "no", "no", "yes"], ["yes", "no", "yes", "yes"], "no"),
            (["no", "no", "yes"], ["no", "no", "no"], "yes"),
            (["no", "no", "yes"], ["yes", "yes", "no"], "yes"),
        ],
        {
            "reversed": lambda truth, says, leaf: truth.count(leaf) < _right(truth, says),
            "subtree_ignored": lambda truth, says, leaf: truth.count(leaf) > len(truth) / 2,
        },
        {"prunes_ties": (["yes", "no"], ["no", "no"], "yes"), "no_rows": ([], [], "yes")},
    ),
    "write-alpha": Assignment(
        reference.alpha,
        [(8.0, 2.0, 4), (4.5, 3.0, 2), (13.2, 0.0, 6), (2.5, 2.5, 3)],
        {
            "over_leaves": lambda leaf, subtree, leaves: (leaf - subtree) / leaves,
            "not_divided": lambda leaf, subtree, leaves: leaf - subtree,
            "brackets_lost": lambda leaf, subtree, leaves: leaf - subtree / (leaves - 1),
            "minus_one_outside": lambda leaf, subtree, leaves: (leaf - subtree) / leaves - 1,
            "backwards": lambda leaf, subtree, leaves: (subtree - leaf) / (leaves - 1),
        },
    ),
    "write-best-subtree": Assignment(
        reference.best_subtree,
        [
            ([0.0, 1.0, 4.0, 9.0], [6, 4, 2, 1], 1.0),
            ([0.0, 1.0, 4.0, 9.0], [6, 4, 2, 1], 0.0),
            ([0.0, 1.0, 4.0, 9.0], [6, 4, 2, 1], 2.0),
            ([0.0, 1.0, 4.0, 9.0], [6, 4, 2, 1], 8.0),
            ([5.0], [1], 0.5),
        ],
        {
            "no_price": lambda costs, leaves, alpha: costs.index(min(costs)),
            "leaves_for_index": lambda costs, leaves, alpha: leaves[
                reference.best_subtree(costs, leaves, alpha)
            ],
            "total_for_index": lambda costs, leaves, alpha: min(
                cost + alpha * n for cost, n in zip(costs, leaves, strict=True)
            ),
        },
        {
            "subtree_tie": ([0.0, 1.0, 4.0, 9.0], [6, 4, 2, 1], 0.5),
            "any_order": ([9.0, 4.0, 1.0, 0.0], [1, 2, 4, 6], 1.5),
        },
    ),
}
