"""A tree too large to read is shown a page at a time, with the rest folded away."""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from dtviz.core.node import Node
from dtviz.core.tree import Tree

WHOLE_UP_TO = 64
ROOTED_UP_TO = 200
NODES_A_PAGE = 21
NODES_A_PATH = 150
BRANCHES_A_PAGE = 12


@dataclass(frozen=True, eq=False)
class Page:
    """The part of a tree that is in sight."""

    top: Node
    below: dict[int, list[Node]]  # the children shown under each unfolded node
    stand_ins: dict[int, int]  # a child that stands for siblings out of sight: how many in all

    @cached_property
    def nodes(self) -> dict[int, Node]:
        """Parents come before their children."""
        return {node.id: node for row in ([self.top], *self.below.values()) for node in row}

    @cached_property
    def levels(self) -> list[list[int]]:
        """The ids at each depth, from the top and from left to right."""
        levels = [[self.top.id]]
        while level := [child.id for id in levels[-1] for child in self.below.get(id, [])]:
            levels.append(level)
        return levels

    def shows(self, node: Node) -> bool:
        return node.id in self.nodes and node.id not in self.stand_ins


class Pages:
    """The pages of one tree, made as they are asked for."""

    def __init__(
        self,
        tree: Tree,
        max_nodes: int | None = None,
        along: Collection[int] = (),
        rooted: bool = False,
    ) -> None:
        """Given the ids `along` a row's path, a folded tree unfolds those nodes and no others.

        If `rooted`, every page shows the way from the root, unless the tree is huge.
        """
        self.tree, self.along = tree, along
        self.rooted = rooted and len(tree.nodes) <= ROOTED_UP_TO
        self.is_whole = len(tree.nodes) <= (max_nodes or WHOLE_UP_TO)
        self.budget = len(tree.nodes) if self.is_whole else max_nodes or NODES_A_PAGE
        self.branches = self.budget if self.is_whole else max(BRANCHES_A_PAGE, self.budget // 2)
        if along and not self.is_whole:
            self.budget = max(self.budget, NODES_A_PATH)
        self._made: dict[tuple[int, int], Page] = {}

    def holding(self, node: Node | None = None) -> Page:
        """The page that shows a node with its children; by default, the root."""
        page = self._page(self.tree.root, 0)
        if node is None or self.is_whole:
            return page
        for parent, child in self.tree.edges_to(node):
            if not page.shows(child):
                page = self._page(parent, child.branch - child.branch % self.branches)
        return page if node.is_leaf or node.id in page.below else self._page(node, 0)

    @cached_property
    def sizes(self) -> dict[int, int]:
        """The number of nodes below each node."""
        sizes: dict[int, int] = {}
        for node in reversed(self.tree.nodes.values()):
            sizes[node.id] = sum(1 + sizes[child] for child in node.children)
        return sizes

    def _page(self, start: Node, first_branch: int) -> Page:
        """Unfold level by level while there is room. What is above `start` is the way back."""
        if (start.id, first_branch) in self._made:
            return self._made[start.id, first_branch]
        way = list(self.tree.edges_to(start))[0 if self.rooted else -1 :]
        page = Page(way[0][0] if way else start, {above.id: [node] for above, node in way}, {})
        queue, room = deque([start]), self.budget - 1
        while queue:
            node = queue.popleft()
            first = first_branch if node is start else 0
            if self.along and not self.is_whole:
                if node.id not in self.along:
                    continue
                taken = next((k for k, id in enumerate(node.children) if id in self.along), 0)
                first = taken - taken % self.branches
            shown = [self.tree.nodes[id] for id in node.children[first : first + self.branches]]
            if shown and (len(shown) <= room or node is start):
                queue += shown
                room -= len(shown)
                page.below[node.id] = shown
                if others := len(node.children) - len(shown):
                    following = node.children[(first + len(shown)) % len(node.children)]
                    page.below[node.id] = [*shown, self.tree.nodes[following]]
                    page.stand_ins[following] = others
        return self._made.setdefault((start.id, first_branch), page)
