"""Error-based pruning: children first, compare a subtree with a leaf and with its main branch."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import nlargest
from numbers import Real

import numpy as np

from dtviz.core.measures import Floats, Ints, shares
from dtviz.core.rows import Rows, by_branch
from dtviz.core.splits import LOST, Split
from dtviz.core.tree import Tree
from dtviz.peers.weka.estimate import Tally, estimated_errors
from dtviz.peers.weka.record import Arrival, ErrorPruning, Outcome, Verdict
from dtviz.peers.weka.reshape import fingerprint
from dtviz.peers.weka.tolerance import SMALL
from dtviz.text import error

MARGIN = 0.1
"""The smaller tree wins unless it is worse by more than this."""

MOST_ARRIVALS = 6  # kept in a verdict


def error_based(tree: Tree, confidence: float) -> ErrorPruning:
    """Prune by the training rows alone. A smaller `confidence` is more pessimistic."""
    if tree.data.is_regression:
        raise error("weka.needs_classes", target=tree.data.target.name)
    if not (isinstance(confidence, Real) and 0 < confidence <= 0.5):
        raise error("weka.confidence_range", value=confidence)
    record = ErrorPruning(tree, float(confidence), [])
    _Pruner(record).run()
    return record


@dataclass(eq=False, slots=True)
class _Place:
    """A node of the tree as it is being pruned."""

    split: Split | None
    children: tuple[int, ...]
    seen: bytes | None = None  # the fingerprint of its rows
    counts: list[float] = field(default_factory=list)
    estimate: float = 0  # of its subtree's errors
    known: Floats = field(default_factory=lambda: np.empty(0))  # the weight routed to each branch
    lost: Rows | None = None  # the rows that its split shares out


class _Pruner:
    def __init__(self, record: ErrorPruning) -> None:
        self.record, self.data = record, record.full.data
        self.classes = self.data.y.astype(np.intp)
        self.places = {
            id: _Place(None if node.is_leaf else node.split, node.children)
            for id, node in record.full.nodes.items()
        }

    def run(self) -> None:
        """A node is on the stack twice: to hand its rows down, and then to be judged."""
        stack = [(0, self.record.full.training, False, False)]
        while stack:
            id, rows, is_ready, again = stack.pop()
            place = self.places[id]
            if is_ready:
                if self._judge(id, rows, again) is Outcome.RAISED:
                    stack.append((id, rows, False, True))
            elif place.seen != (seen := fingerprint(rows)):  # the same rows give the same verdicts
                place.seen, place.counts = seen, self._counts(rows.index, rows.weights)
                place.estimate = self._charge(Tally.of(place.counts))
                if place.split:
                    stack.append((id, rows, True, again or bool(len(place.known))))
                    parts = zip(place.children, self._hand_down(place, rows), strict=True)
                    stack += reversed([(child, part, False, False) for child, part in parts])

    def _hand_down(self, place: _Place, rows: Rows) -> list[Rows]:
        assert place.split
        route = rows.route(place.split)
        lost = route == LOST
        place.known = by_branch(route, rows.weights, len(place.children))
        place.lost = Rows(self.data, rows.index[lost], rows.weights[lost]) if lost.any() else None
        return rows.divide(place.split, shares(place.known).tolist())

    def _judge(self, id: int, rows: Rows, again: bool) -> Outcome:
        place = self.places[id]
        assert place.split
        children = [self.places[child] for child in place.children]
        branch = _heaviest([sum(child.counts) for child in children])
        heavy, estimates = children[branch], tuple(child.estimate for child in children)

        route = rows.route(place.split)
        others = route != branch
        elsewhere = np.where(route[others] == LOST, 1 - shares(place.known)[branch], 1)
        newcomers = (rows.index[others], rows.weights[others] * elsewhere)
        arrivals = list(self._arrivals(place.children[branch], *newcomers))

        leaf, subtree = place.estimate, sum(estimates)
        raised = heavy.estimate + sum(
            self._charge(leaf.after) - self._charge(leaf.before) for leaf in arrivals
        )
        if leaf < min(subtree, raised) + MARGIN + SMALL:
            outcome = Outcome.LEAF
        else:
            outcome = Outcome.RAISED if raised < subtree + MARGIN + SMALL else Outcome.KEPT
        steps, tally = self.record.steps, Tally.of(place.counts)
        most = nlargest(MOST_ARRIVALS, arrivals, lambda a: a.after.weight - a.before.weight)
        evidence = (tally, estimates, branch, tuple(most), len(arrivals) - len(most), again)
        steps.append(
            Verdict(
                self.record, len(steps), id, place.split, leaf, subtree, raised, outcome, *evidence
            )
        )

        if outcome is Outcome.LEAF:
            place.split, place.children = None, ()
        elif outcome is Outcome.RAISED:
            self.places[id] = _Place(heavy.split, heavy.children)
        else:
            place.estimate = subtree
        return outcome

    def _arrivals(self, top: int, index: Ints, weights: Floats) -> Iterator[Arrival]:
        """The leaves of a subtree that would change if it also took these rows.

        Only the change is sent down, not the subtree's own rows again. Where it alters a split's
        shares, the rows that the split shares out join it, with the weight that they gain or lose.
        """
        stack = [(top, index, weights)]
        while stack:
            id, index, weights = stack.pop()
            place = self.places[id]
            if not place.split:
                added = zip(place.counts, self._counts(index, weights), strict=True)
                yield Arrival(id, Tally.of(place.counts), Tally.of([a + b for a, b in added]))
                continue
            route = place.split.route(self.data.values, index)
            present = np.bincount(route - LOST, minlength=len(place.children) + 1)
            if not (place.lost or present[0]):
                for branch in present[1:].nonzero()[0][::-1].tolist():
                    own = route == branch
                    stack.append((place.children[branch], index[own], weights[own]))
                continue
            known = place.known + by_branch(route, weights, len(place.children))
            old, new, lost = shares(place.known), shares(known), route == LOST
            for branch in new.nonzero()[0][::-1].tolist():
                own = lost | (route == branch)
                part = index[own], (weights * np.where(lost, new[branch], 1))[own]
                if place.lost:
                    part = _added(*part, place.lost, new[branch] - old[branch])
                stack.append((place.children[branch], *part))

    def _counts(self, index: Ints, weights: Floats) -> list[float]:
        counts = np.bincount(self.classes.take(index), weights, len(self.data.target.levels))
        return list((counts / self.data.unit).tolist())  # in rows, which the estimate counts

    def _charge(self, tally: Tally) -> float:
        return estimated_errors(*tally, self.record.confidence)


def _added(index: Ints, weights: Floats, rows: Rows, share: float) -> tuple[Ints, Floats]:
    """With a share of some more rows. A row may be listed twice."""
    return np.concatenate([index, rows.index]), np.concatenate([weights, rows.weights * share])


def _heaviest(weights: list[float]) -> int:
    """Of equally heavy branches, the last."""
    holder = 0
    for branch, weight in enumerate(weights):
        if weights[holder] - weight < SMALL:
            holder = branch
    return holder
