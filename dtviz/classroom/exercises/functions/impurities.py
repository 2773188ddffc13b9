"""Functions to write about the scores of a node and of a split."""

from math import log, log2, log10
from statistics import mean

from dtviz.classroom.exercises.functions import reference
from dtviz.classroom.exercises.functions.checking import Assignment, Case, Function
from dtviz.classroom.exercises.functions.reference import conditional_entropy, entropy, gain, gini

Groups = list[list[int]]

_COUNTS: list[Case] = [([9, 5],), ([4, 4],), ([1, 7],)]
_COUNT_EDGES: dict[str, Case] = {
    "more_classes": ([1, 2, 5, 3],),
    "one_class": ([7],),
    "zero_count": ([6, 0, 2],),
}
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
        entropy,
        _COUNTS,
        _log_slips(entropy)
        | {
            "gini_for_entropy": gini,
            "counts_for_shares": lambda counts: -sum(n * log2(n) for n in counts),
            "surprises_summed": lambda counts: -sum(log2(n / sum(counts)) for n in counts),
        },
        _COUNT_EDGES,
    ),
    "write-conditional-entropy": Assignment(
        conditional_entropy,
        _GROUPS,
        _log_slips(conditional_entropy)
        | _weight_slips(entropy)
        | {"gain_for_conditional": gain, "parent_entropy": lambda g: entropy(_parent(g))},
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
            "iv_for_ratio": _iv,
            "upside_down": lambda groups: _iv(groups) / round(gain(groups), 12),
            "mixed_logs": lambda groups: reference.gain_ratio(groups) * log(2),
            "equal_branches": lambda groups: gain(groups) / log2(len(groups)),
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
            "error_for_gini": lambda counts: 1 - max(counts) / sum(counts),
            "counts_squared": lambda counts: 1 - sum(count**2 for count in counts),
        },
        _COUNT_EDGES,
    ),
    "write-gini-index": Assignment(
        reference.gini_index,
        _GROUPS,
        _weight_slips(gini)
        | {
            "decrease_for_index": lambda g: gini(_parent(g)) - reference.gini_index(g),
            "parent_gini": lambda groups: gini(_parent(groups)),
            "entropy_for_gini": conditional_entropy,
        },
        _GROUP_EDGES,
    ),
}
