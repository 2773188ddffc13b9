"""Functions as students write them, each with one mistake, which `check` must name."""

import math
from collections import Counter

import numpy as np
import pytest

import dtviz as dt
from dtviz.classroom.exercises.functions import ASSIGNMENTS
from dtviz.text import catalogue


def ent(counts, log=np.log2):
    shares = np.array([n for n in counts if n]) / sum(counts)
    return -(shares * log(shares)).sum()


def gain(groups):
    return ent(np.sum(groups, axis=0)) - np.average([*map(ent, groups)], weights=np.sum(groups, 1))


def ratio_upside_down(groups):
    return ent(np.sum(groups, axis=1)) / gain(groups) if gain(groups) > 1e-9 else 0


def two_classes(counts):
    yes, no = counts
    return 2 * yes * no / (yes + no) ** 2


def one_question(tree, row):
    return tree["branches"][row[tree["split"]]]["leaf"]


def midpoints(values, stop=1):
    v = sorted(set(values))
    return [(v[k] + v[k + 1]) / 2 for k in range(len(v) - stop)]


def plain_average(values, labels):
    def left_over(t):
        sides = np.array(values) <= t, np.array(values) > t
        return np.mean([ent(Counter(np.array(labels)[side]).values()) for side in sides])

    return min(midpoints(values), key=left_over)


def shared_rows(truth, predicted, classes):
    matrix = [[0] * len(classes)] * len(classes)
    for true, guess in zip(truth, predicted, strict=True):
        matrix[classes.index(true)][classes.index(guess)] += 1
    return matrix


PLANTED = [
    ("majority", "pair_for_label", lambda labels: Counter(labels).most_common(1)[0]),
    ("predict", "two_levels", one_question),
    ("entropy", "natural_log", lambda counts: ent(counts, np.log)),
    ("entropy", "surprises_summed", lambda c: sum(math.log2(sum(c) / n) for n in c)),
    ("conditional-entropy", "unweighted", lambda groups: np.mean([*map(ent, groups)])),
    ("gain", "lost_sign", lambda groups: -gain(groups)),
    ("gain-ratio", "upside_down", ratio_upside_down),
    ("gain-ratio", "equal_branches", lambda groups: gain(groups) / np.log2(len(groups))),
    ("gini", "more_classes", two_classes),
    ("gini-index", "parent_gini", lambda g: 1 - ((np.sum(g, axis=0) / np.sum(g)) ** 2).sum()),
    ("should-prune", "subtree_ignored", lambda y, says, leaf: 2 * y.count(leaf) > len(y)),
    ("alpha", "brackets_lost", lambda one, many, n: one - many / (n - 1)),
    ("alpha", "minus_one_outside", lambda one, many, n: (one - many) / n - 1),
    ("best-subtree", "leaves_for_index", lambda c, n, a: n[np.argmin(c + a * np.array(n))]),
    ("midpoints", "last_gap_lost", lambda values: midpoints(values, stop=2)),
    ("best-threshold", "unweighted", plain_average),
    ("divide-weight", "weight_forgotten", lambda weight, known: np.divide(known, sum(known))),
    ("goes-left", "sum_for_answer", lambda weights, t, row: np.dot(weights, row)),
    ("goes-left", "on_the_line", lambda weights, t, row: np.dot(weights, row) < t),
    ("line-errors", "line_ignored", lambda w, t, rows, y: len(y) - max(map(y.count, y))),
    ("squared-error", "sample_variance", lambda values: np.var(values or [0, 0], ddof=1)),
    ("vote-share", "percentage_for_share", lambda v, label: 100 * np.mean(np.array(v) == label)),
    ("out-of-bag-share", "formula_for_sample", lambda sample, m: ((m - 1) / m) ** m),
    ("out-of-bag-vote", "every_tree_votes", lambda row, s, v: Counter(v).most_common()[0][0]),
    ("bias-variance", "one_model_fewer", lambda p, t: ((np.mean(p) - t) ** 2, np.var(p, ddof=1))),
    ("bias-variance", "bias_not_squared", lambda p, t: (np.mean(p) - t, np.var(p))),
    ("one-hot", "levels_repeated", lambda v: (np.array(v)[:, None] == np.sort(v)).astype(int)),
    ("weka-threshold", "moved_up", lambda a, b, v: next(x for x in sorted(v) if 2 * x > a + b)),
    ("baseline", "hits_not_share", lambda seen, new: new.count(max(seen, key=seen.count))),
    ("confusion", "one_row_shared", shared_rows),
]


@pytest.mark.parametrize(("topic", "slip", "function"), PLANTED)
def test_a_planted_mistake_is_named_in_both_languages(topic, slip, function):
    for language in ("en", "zh"):
        verdict = dt.exercise(f"write-{topic}", language=language).check(function)
        assert (verdict.status, verdict.slip) == ("wrong", slip)
        assert verdict.message.endswith(catalogue("exercises_slips")[slip][language])


def test_every_topic_has_a_planted_mistake():
    assert {f"write-{topic}" for topic, *_ in PLANTED} == set(ASSIGNMENTS)


@pytest.mark.parametrize("topic", ASSIGNMENTS)
def test_a_function_that_is_merely_wrong_is_accused_of_no_slip(topic):
    for function in (lambda *case: 123.4, lambda *case: 1 / 0, lambda *case: True):
        assert dt.exercise(topic).check(function).slip is None
