"""The one loop that grows every tree: stop, find candidates, choose, divide."""

from collections.abc import Iterator, Sequence

from dtviz.core.batch import Batch, leaf
from dtviz.core.measures import NOISE
from dtviz.core.methods import Method, highest, reason_to_stop
from dtviz.core.node import Stop
from dtviz.core.rows import Rows
from dtviz.core.tree import Bud, Tree

Growth = Iterator[tuple[Bud, list[Bud]]]


def grow_from(rows: Rows, method: Method, seed: int = 0) -> Tree:
    """Grow one tree to the end."""
    tree = seedling(rows, method, seed)
    for _ in generate([tree]):
        pass
    return method.finish(tree) if method.finish else tree


def seedling(rows: Rows, method: Method, seed: int = 0) -> Tree:
    """A tree that is only its root: line 1 of Zhou's figure 4.2."""
    return Tree({0: leaf(rows, method.criterion)}, rows, method, seed)


def generate(trees: Sequence[Tree]) -> Growth:
    """The book's TreeGenerate, a whole level at a time, on seedlings that share a method.

    It yields each node with its children, which are none for a leaf. Empty that list, as in
    `os.walk`, and they grow no further.

    Every node is labelled when it is made, so to stop is to be a leaf. No set A is passed down:
    a column that was asked above has one value here, so it is no candidate.
    """
    method = trees[0].method
    fresh, waiting = [Bud(tree, tree.root, tree.training) for tree in trees], list[Bud]()
    n_leaves = 1
    while fresh or waiting:
        for bud in fresh:  # stop
            bud.node.stop = reason_to_stop(bud)
        mixed = [bud for bud in fresh if not bud.node.stop]

        for bud, candidates in zip(mixed, method.candidates(mixed), strict=True):  # candidates
            bud.node.candidates = candidates
            bud.node.stop = method.choose(bud)  # choose: sets `chosen`, or says why not

        due, waiting = waiting + fresh, []
        if method.max_leaves:
            due, waiting = best_first(due, room=method.max_leaves - n_leaves)
        fresh = []
        for bud, children in divide(due):  # divide
            yield bud, children
            fresh += children  # line 14: where the book recurses, they wait for the next round
            n_leaves += max(len(children) - 1, 0)


def divide(buds: Sequence[Bud]) -> Growth:
    """Give each node that did not stop a child for every branch of its split: lines 9 and 10."""
    yield from ((bud, []) for bud in buds if bud.node.stop)
    if not (parents := [bud for bud in buds if not bud.node.stop]):
        return
    batch = Batch.of([bud.rows for bud in parents])
    below, shares = batch.divide([bud.node.split for bud in parents])
    newborn = zip(below.leaves(parents[0].tree.method.criterion), below.parts(), strict=True)
    for bud, own_shares in zip(parents, shares, strict=True):
        nodes, children = bud.tree.nodes, []
        ids = tuple(range(len(nodes), len(nodes) + len(own_shares)))
        for branch, id in enumerate(ids):
            child, rows = next(newborn)
            nodes[id] = child.under(bud.node, branch, id)
            children.append(Bud(bud.tree, child, rows))
        bud.node.children, bud.node.shares = ids, own_shares
        yield bud, children


def best_first(buds: list[Bud], room: int) -> tuple[list[Bud], list[Bud]]:
    """With room for few more leaves, only the split that saves most is due; the others wait."""
    for node in (bud.node for bud in buds):
        if not node.stop and len(node.split.labels) - 1 > room:
            node.stop = Stop.MAX_LEAVES
    ready = [bud for bud in buds if not bud.node.stop]
    forced = [bud for bud in ready if bud.node.forced]
    best = highest(forced or ready, _saving, NOISE * abs(buds[0].tree.root.cost))[:1]
    return [bud for bud in buds if bud.node.stop] + best, [bud for bud in ready if bud not in best]


def _saving(bud: Bud) -> float:
    assert bud.node.chosen
    return bud.node.weight * bud.node.chosen.gain
