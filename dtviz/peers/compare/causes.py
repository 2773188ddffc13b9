"""What the records of two trees say of why they part."""

import numpy as np

from dtviz.core.node import Stop
from dtviz.core.splits import Multiway
from dtviz.core.table import Column
from dtviz.peers.compare.matching import Match
from dtviz.peers.compare.side import Side
from dtviz.peers.weka.j48 import COLLAPSED
from dtviz.peers.weka.reshape import RAISED

_PRUNINGS = {Stop.PRUNED, Stop.PRE_PRUNED, COLLAPSED, RAISED}


def cause(match: Match, one: Side, two: Side) -> tuple[str, Side | None]:
    """The reason, and the side that it lies with, if it lies with one."""
    for own, rival in ((one, two), (two, one)):
        if own.is_typed and (match.places is None or own.node.is_leaf):
            return "stopping" if own.node.is_leaf and not rival.node.is_leaf else "forced", own
    if match.places is None or one.tree.data.is_regression != two.tree.data.is_regression:
        return "rows", None
    if one.node.is_leaf and two.node.is_leaf:
        top = np.sort(one.node.value)[-2:]
        return "class-tie" if len(top) == 2 and np.isclose(*top) else "unknown", None
    for own, rival in ((one, two), (two, one)):
        if own.node.raised or (own.node.is_leaf and own.node.stop in _PRUNINGS):
            return "pruning", own
        is_stuck = own.node.stop is Stop.NO_CANDIDATE and not rival.node.is_leaf
        if is_stuck and not _counterparts(match, own, rival):
            return "columns", own
        if own.node.is_leaf and not rival.node.raised:
            return "stopping", own
    return _cause_of_splits(match, one, two)


def _cause_of_splits(match: Match, one: Side, two: Side) -> tuple[str, Side | None]:
    a, b, pairs = one.node.split, two.node.split, ((one, two), (two, one))
    for own, rival in pairs:
        if own.node.forced:
            return "forced", own
        if not _counterparts(match, own, rival):
            return "columns", own
    if match.same_columns(a, b):
        if len(a.labels) != len(b.labels) and isinstance(a, Multiway) != isinstance(b, Multiway):
            return "branching", two if isinstance(a, Multiway) else one
        if match.moved_threshold(a, b) and match.branches(one.rows, a, b):
            return "threshold", None
    if _treat_gaps_differently(match, one, two):
        return "missing", None
    # A tree that liked the other's split at least as well either could not make it, or tied.
    tempted = [(own, rival) for own, rival in pairs if own.lead(rival) <= 0]
    tempted.sort(key=lambda pair: (pair[0].lead(pair[1]), not pair[0].is_imported))
    for own, rival in tempted:
        if own.lead(rival) == 0 and _in_recorded_tie(match, own, rival):
            return "tie", own
        if barrier := _barrier(match, own, rival):
            return barrier, own
    rules = {(side.tree.method.criterion, side.tree.method.score) for side in (one, two)}
    return "criterion" if len(rules) > 1 and not tempted else "unknown", None


def _counterparts(match: Match, own: Side, rival: Side) -> list[Column]:
    """Its own columns for those that the rival asks about; none unless it has them all."""
    found = [
        [c for c in own.tree.data.columns if match.related(*own.in_order(c, x))]
        for x in rival.node.split.columns
    ]
    return [column for columns in found for column in columns] if all(found) else []


def _treat_gaps_differently(match: Match, one: Side, two: Side) -> bool:
    """Whether a missing value in a column that either asks about counts in one score only."""
    for own, rival in ((one, two), (two, one)):
        here = own.rows.known(_counterparts(match, own, rival)).all()
        there = rival.rows.known(rival.node.split.columns).all()
        shares_here = not here and not own.is_imported
        if shares_here != (not there and not rival.node.split.places_missing):
            return True
    return False


def _in_recorded_tie(match: Match, own: Side, rival: Side) -> bool:
    columns = _counterparts(match, own, rival)
    tied = (c for c in own.node.best if c is not own.node.chosen or c.equal_cuts > 1)
    return own.node.chosen in own.node.best and any(c.split.columns[0] in columns for c in tied)


def _barrier(match: Match, own: Side, rival: Side) -> str | None:
    """What kept a tree from making the rival's split."""
    method, columns = own.tree.method, _counterparts(match, own, rival)
    theirs, cells = rival.node.split, own.rows.values([columns[0].position])
    if len(theirs.columns) > 1:
        return None if method.name == "oblique" else "oblique"
    if len(rival.sizes) > 2 and not own.is_multiway:
        return "branching"
    n_values = len(np.unique(cells[~np.isnan(cells)]))
    if own.is_multiway and not columns[0].is_ordered and n_values > len(rival.sizes):
        return "branching"
    fewest = min(len(side.rows) for side in rival.below() if side.node.weight)
    if min(rival.sizes) < method.min_leaf or fewest < getattr(method.candidates, "min_rows", 0):
        return "limit"
    if method.draws:
        return "chance"
    if not any(match.alike(*own.in_order(column, theirs.columns[0])) for column in columns):
        return "coding"
    return method.name if method.name in ("j48", "c4.5") else None
