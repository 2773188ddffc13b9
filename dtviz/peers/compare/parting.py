"""Find the first node where two trees part."""

from collections import deque
from typing import NamedTuple

import numpy as np

from dtviz.core.measures import NOISE
from dtviz.core.splits import Multiway
from dtviz.core.tree import Tree
from dtviz.data.columns import spelling
from dtviz.peers.compare.causes import cause
from dtviz.peers.compare.matching import Match, by_wording
from dtviz.peers.compare.side import Side
from dtviz.text.numbers import amount


class Parting(NamedTuple):
    """The two nodes, the cause, and the one that it lies with, if it lies with one."""

    sides: tuple[Side, Side]
    reason: str
    culprit: Side | None = None


def first_parting(a: Tree, b: Tree) -> Parting | None:
    """The highest, then leftmost, place where two trees differ; None if they are the same."""
    match = Match(a.training, b.training)
    queue = deque([(Side(a, a.root, a.training, True), Side(b, b.root, b.training, False))])
    while queue:
        one, two = queue.popleft()
        if one.node.is_leaf and two.node.is_leaf and _same_answer(match, one, two):
            continue
        branches = _same_question(match, one, two)
        if branches is None:
            return Parting((one, two), *cause(match, one, two))
        left, right = one.below(), two.below()
        queue += [(left[mine], right[other]) for mine, other in sorted(branches.items())]
    return None


def _same_answer(match: Match, one: Side, two: Side) -> bool:
    x, z = (side.tree.answer(side.node) for side in (one, two))
    a, b = one.tree, two.tree
    if a.data.is_regression and b.data.is_regression:
        if one.is_typed or two.is_typed:  # it has only the digits that are printed
            return amount(x) == amount(z)
        return bool(abs(x - z) <= NOISE * abs(a.training.y).max())
    if match.places is None or not (a.classes and b.classes):
        return spelling(x) == spelling(z)
    # The classes may be coded, so ask whether the two answers name the same rows.
    named = a.data.y == a.classes.index(x), b.data.y[match.places] == b.classes.index(z)
    return np.array_equal(*named)


def _same_question(match: Match, one: Side, two: Side) -> dict[int, int] | None:
    """The matching branches, if both nodes ask the same thing."""
    if one.node.is_leaf or two.node.is_leaf:
        return None
    a, b = one.node.split, two.node.split
    if match.places is None:
        return by_wording(a, b, one.empty_branches, two.empty_branches)
    both_multiway = isinstance(a, Multiway) and isinstance(b, Multiway)  # empty branches may differ
    alike = match.same_columns(a, b) and (both_multiway or len(a.labels) == len(b.labels))
    if not alike or match.moved_threshold(a, b):
        return None
    if len(a.columns) > 1 and not by_wording(a, b):
        return None
    branches = match.branches(one.rows, a, b)
    return branches and (by_wording(a, b) or {}) | branches  # empty branches match by wording
