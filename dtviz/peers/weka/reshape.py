"""Cut and raise subtrees, and bring the record of every node whose rows change up to date."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha1

from dtviz.api.force import dictate
from dtviz.core.batch import leaf
from dtviz.core.node import Node, Stop
from dtviz.core.rows import Rows
from dtviz.core.tree import Bud, Tree

RAISED = "raised"  # the reason of a leaf to which subtree raising brought more rows


def fingerprint(rows: Rows) -> bytes:
    """Tells whether a node's rows have changed, without the memory that keeping them would take."""
    return sha1(rows.index.tobytes() + rows.weights.tobytes(), usedforsecurity=False).digest()


def reshaped(full: Tree, changes: Sequence[tuple[int, int | None]]) -> Tree:
    """A change is a node's id, and the branch that takes its place, or None to make it a leaf.

    A raised node takes over the id of the node that it replaces.
    """
    if all(branch is None for _, branch in changes):
        return full.cut(id for id, _ in changes)
    shape = dict(full.nodes)
    for id, branch in changes:
        node = shape[id]
        shape[id] = node.as_leaf(Stop.PRUNED) if branch is None else shape[node.children[branch]]

    tree = Tree({}, full.training, full.method, full.seed)
    grown_on = {node.id: fingerprint(rows) for node, rows in full.descend(full.training)}
    queue: deque[tuple[int, Rows, Node | None, int]] = deque([(0, full.training, None, 0)])
    while queue:
        id, rows, parent, branch = queue.popleft()
        old = shape[id]
        is_same = grown_on.get(old.id) == fingerprint(rows)
        node = tree.nodes[id] = replace(old) if is_same else leaf(rows, full.method.criterion)
        if parent:
            node.under(parent, branch, id)
        else:
            node.id, node.parent, node.branch, node.depth = 0, None, 0, 0
        if not is_same:
            (_explain_leaf if old.is_leaf else _rescore)(Bud(tree, node, rows), old)
        if node.children:
            parts = enumerate(zip(node.children, rows.divide(node.split, node.shares), strict=True))
            queue += [(child, part, node, branch) for branch, (child, part) in parts]
    return tree


def _explain_leaf(bud: Bud, old: Node) -> None:
    """Why a leaf is still one, now that it has other rows."""
    node = bud.node
    if not node.weight:
        node.stop = Stop.EMPTY
    elif old.stop is Stop.PRUNED or node.is_pure:
        node.stop = old.stop if old.stop is Stop.PRUNED else Stop.PURE
    else:
        node.stop, node.note = RAISED, "weka.stop_raised"


def _rescore(bud: Bud, old: Node) -> None:
    """The split stays, though the method might now choose another."""
    node = bud.node
    dictate(bud, old.split)
    node.children, node.shares = old.children, bud.rows.branch_shares(old.split)
    node.raised, node.note = True, "weka.was_raised"
