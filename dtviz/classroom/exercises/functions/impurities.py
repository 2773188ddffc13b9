"""Functions to write about the scores of a node and of a split."""

from math import log, log10
from statistics import mean

from dtviz.classroom.exercises.functions import reference
from dtviz.classroom.exercises.functions.checking import Assignment, Case, Function
from dtviz.classroom.exercises.functions.reference import conditional_entropy, entropy, gain, gini

Groups = list[list[int]]

_COUNTS: list[Case] = [([9, 5],), ([4, 4],), ([1, 2, 5],), ([3, 3, 3, 3],), ([7],)]
_COUNT_EDGES: dict[str, Case] = {"zero_count": ([6, 0, 2],)}
_GROUPS: list[Case] = [
    ([[3, 1], [2, 4]],),
    ([[2, 3], [4, 1], [1, 7]],),
    ([[1, 2, 3], [5, 1, 1]],),
    ([[1, 2], [2, 4]],),
]
_GROUP_EDGES: dict[str, Case] = {
    "zero_count": ([[2, 3], [4, 0], [3, 2]],),
    "empty_branch": ([[3, 1], [0, 0], [1, 2]],),
}


def _parent(groups: Groups) -> list[int]:
    return [sum(one_class) for one_class in zip(*groups, strict=True)]


def _iv(groups: Groups) -> float:
    return entropy([sum(counts) for counts in groups])


def _log_slips(right: Function) -> dict[str, Function]:
    return {
        "natural_log": lambda given: right(given) * log(2),
        "log_ten": lambda given: right(given) * log10(2),
        "lost_sign": lambda given: -right(given),
    }


def _weight_slips(impurity: Function) -> dict[str, Function]:
    return {
        "unweighted": lambda groups: mean(map(impurity, groups)),
        "summed": lambda groups: sum(map(impurity, groups)),
        "not_shares": lambda groups: sum(sum(counts) * impurity(counts) for counts in groups),
    }


ASSIGNMENTS = {
    "write-entropy": Assignment(
        entropy, _COUNTS, _log_slips(entropy) | {"gini_for_entropy": gini}, _COUNT_EDGES
    ),
    "write-conditional-entropy": Assignment(
        conditional_entropy,
        _GROUPS,
        _log_slips(conditional_entropy) | _weight_slips(entropy) | {"gain_for_conditional": gain},
        _GROUP_EDGES,
    ),
    "write-gain": Assignment(
        gain,
        _GROUPS,
        _log_slips(gain)
        | {
            "unweighted": lambda groups: entropy(_parent(groups)) - mean(map(entropy, groups)),
            "summed": lambda groups: entropy(_parent(groups)) - sum(map(entropy, groups)),
            "conditional_for_gain": conditional_entropy,
            "sizes_for_parent": lambda groups: _iv(groups) - conditional_entropy(groups),
        },
        _GROUP_EDGES,
    ),
    "write-gain-ratio": Assignment(
        reference.gain_ratio,
        _GROUPS,
        {
            "gain_for_ratio": gain,
            "over_entropy": lambda groups: gain(groups) / entropy(_parent(groups)),
            "lost_sign": lambda groups: -reference.gain_ratio(groups),
        },
        _GROUP_EDGES | {"one_branch": ([[4, 3]],)},
    ),
    "write-gini": Assignment(
        gini,
        _COUNTS,
        {
            "not_subtracted": lambda counts: 1 - gini(counts),
            "entropy_for_gini": entropy,
            "counts_squared": lambda counts: 1 - sum(count**2 for count in counts),
        },
        _COUNT_EDGES,
    ),
    "write-gini-index": Assignment(
        reference.gini_index,
        _GROUPS,
        _weight_slips(gini)
        | {"decrease_for_index": lambda g: gini(_parent(g)) - reference.gini_index(g)},
        _GROUP_EDGES,
    ),
}
