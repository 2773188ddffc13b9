"""Cut the weakest link again and again, which gives the subtrees T₀, T₁, … down to the root."""

import heapq
from collections.abc import Container
from dataclasses import dataclass
from typing import NamedTuple

from dtviz.core.measures import NOISE
from dtviz.core.node import Node
from dtviz.core.tree import Tree


class Link(NamedTuple):
    """A node with the subtree that now hangs from it."""

    node: Node
    subtree_cost: float
    leaves: int

    @property
    def alpha(self) -> float:
        """The price of a leaf at which the subtree is just no better than the node alone."""
        saving = self.node.cost - self.subtree_cost
        return saving / (self.leaves - 1) if saving > NOISE * self.node.cost else 0.0


@dataclass(frozen=True, eq=False, repr=False)
class Cut:
    """One step of the sequence: the links that tied for weakest, and the tree that is left."""

    tree: Tree  # the unpruned one
    links: tuple[Link, ...]
    splits: tuple[Node, ...]  # all that go: the links' own, and those below them
    alpha: float
    leaves: int
    cost: float

    def __repr__(self) -> str:
        return f"<Cut at alpha {self.alpha:.3f}: {self.leaves} leaves, cost {self.cost:.3f}>"


def links_of(tree: Tree) -> dict[int, Link]:
    """Every node as a link, a leaf being its own subtree."""
    links: dict[int, Link] = {}
    for node in reversed(tree.nodes.values()):
        below = [links[child] for child in node.children] or [Link(node, node.cost, 1)]
        cost, leaves = sum(x.subtree_cost for x in below), sum(x.leaves for x in below)
        links[node.id] = Link(node, cost, leaves)
    return links


def weakest_links(tree: Tree) -> list[Cut]:
    """Links tied for weakest are cut together."""
    links, cuts = links_of(tree), []
    uncut = {step.node.id for step in tree.steps}
    heap = sorted((links[id].alpha, id) for id in uncut)
    while uncut:
        weakest = _pop_weakest(heap, links, uncut)
        alpha, made, gone = min(link.alpha for link in weakest), [], []
        for link in sorted(weakest, key=lambda link: (link.node.depth, link.node.id)):
            if link.node.id in uncut:  # or it has just gone with a tied link above it
                made.append(link)
                below = _splits_below(tree, link.node, uncut)
                uncut.difference_update(node.id for node in below)
                gone += below
                _update_ancestors(link, links)
        whole = links[tree.root.id]
        cuts.append(Cut(tree, tuple(made), tuple(gone), alpha, whole.leaves, whole.subtree_cost))
    return cuts


def _splits_below(tree: Tree, top: Node, uncut: Container[int]) -> list[Node]:
    """The splits that go when `top` is cut, its own included."""
    return [n for n in tree.walk(top, until=lambda n: n.id not in uncut) if n.id in uncut]


def _pop_weakest(
    heap: list[tuple[float, int]], links: dict[int, Link], uncut: set[int]
) -> list[Link]:
    """A cut only ever raises the α of the links above it, so the heap is corrected lazily."""
    weakest: list[Link] = []
    while heap and (not weakest or heap[0][0] <= weakest[0].alpha * (1 + 10 * NOISE)):
        alpha, id = heapq.heappop(heap)
        if id in uncut and links[id].alpha > alpha:
            heapq.heappush(heap, (links[id].alpha, id))
        elif id in uncut:
            weakest.append(links[id])
    return weakest


def _update_ancestors(cut: Link, links: dict[int, Link]) -> None:
    extra_cost, fewer_leaves = cut.node.cost - cut.subtree_cost, cut.leaves - 1
    id: int | None = cut.node.id
    while id is not None:
        node, cost, leaves = links[id]
        links[id] = Link(node, cost + extra_cost, leaves - fewer_leaves)
        id = node.parent
