"""Which lesson, and which of its sections, teaches each topic of `dt.exercise`."""

from typing import NamedTuple


class Place(NamedTuple):
    lesson: int
    section: int


TAUGHT = {
    "write-majority": Place(0, 2),
    "entropy": Place(1, 3),
    "write-entropy": Place(1, 3),
    "conditional-entropy": Place(2, 2),
    "write-conditional-entropy": Place(2, 4),
    "gain": Place(2, 4),
    "write-gain": Place(2, 4),
    "best-split": Place(3, 1),
    "grow-id3": Place(3, 1),
    "write-predict": Place(3, 5),
    "gain-ratio": Place(4, 4),
    "write-gain-ratio": Place(4, 4),
    "grow-c4.5": Place(4, 5),
    "gini": Place(5, 2),
    "write-gini": Place(5, 2),
    "gini-index": Place(5, 3),
    "write-gini-index": Place(5, 3),
    "grow-cart": Place(5, 4),
    "pre-prune": Place(6, 3),
    "post-prune": Place(6, 4),
    "pruning": Place(6, 4),
    "write-should-prune": Place(6, 4),
    "write-best-subtree": Place(7, 2),
    "alpha": Place(7, 3),
    "write-alpha": Place(7, 3),
    "weakest-links": Place(7, 4),
    "write-midpoints": Place(8, 2),
    "threshold": Place(8, 3),
    "write-best-threshold": Place(8, 3),
    "missing-values": Place(9, 2),
    "write-divide-weight": Place(9, 3),
    "write-goes-left": Place(10, 2),
    "write-line-errors": Place(10, 2),
    "write-squared-error": Place(11, 1),
    "regression": Place(11, 3),
    "write-out-of-bag-share": Place(12, 1),
    "write-vote-share": Place(12, 2),
    "write-out-of-bag-vote": Place(12, 3),
    "write-one-hot": Place(13, 1),
    "write-weka-threshold": Place(13, 3),
    "write-baseline": Place(14, 3),
    "write-confusion": Place(14, 5),
    "write-bias-variance": Place(15, 2),
    "adaboost-round": Place(16, 2),
    "adaboost": Place(16, 3),
    "gradient-boosting": Place(17, 1),
    "leaf-value": Place(17, 5),
}
