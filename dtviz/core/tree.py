"""A grown tree: its nodes, and what can be asked of it."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from dtviz.core import outline
from dtviz.core.measures import Floats
from dtviz.core.node import Node, Stop, majority
from dtviz.core.predicting import Model
from dtviz.core.rows import Rows
from dtviz.core.table import Column, Dataset
from dtviz.text import error, unknown
from dtviz.text.cells import written

if TYPE_CHECKING:
    from dtviz.core.methods import Method
    from dtviz.core.pruning.record import Pruning


@dataclass(eq=False, repr=False)
class Tree(Model):
    """Every node keeps its id through pruning, and comes after its parent in `nodes`."""

    nodes: dict[int, Node]
    training: Rows
    method: "Method"
    seed: int = 0  # for a method that draws at random
    pre_pruning: "Pruning | None" = None  # the decisions, if it was grown with validation rows

    @property
    def root(self) -> Node:
        return self.nodes[0]

    @property
    def data(self) -> Dataset:
        return self.training.data

    @property
    def n_leaves(self) -> int:
        return sum(node.is_leaf for node in self.nodes.values())

    @property
    def depth(self) -> int:
        """The most questions on the way to any leaf."""
        return max(node.depth for node in self.nodes.values())

    @cached_property
    def steps(self) -> list["Step"]:
        """The splits, in the order of the book's recursion: each subtree before the next."""
        return [Step(self, node) for node in self.walk() if not node.is_leaf]

    @cached_property
    def used_columns(self) -> set[Column]:
        return {column for step in self.steps for column in step.node.split.columns}

    def rules(self) -> list[str]:
        """One IF … THEN … sentence for each leaf."""
        return outline.rules(self)

    def to_dict(self) -> dict[str, Any]:
        """The tree as nested dicts of plain values."""
        return outline.as_dict(self)

    def outputs(self, asked: Dataset) -> Floats:
        """Each row's leaves, added up by the weight with which it reaches them."""
        total = np.zeros((len(self.root.value), len(asked)))
        for node, rows in self.descend(Rows.of(asked)):
            if node.is_leaf:
                for column, value in zip(total, node.value.tolist(), strict=True):
                    if value:
                        column[rows.index] += rows.weights * value
        return total.T

    def descend(self, rows: Rows) -> Iterator[tuple[Node, Rows]]:
        """Send rows down from the root: each node that any of them reaches, with those rows."""
        stack = [(self.root, rows)]
        while stack:
            node, rows = stack.pop()
            yield node, rows
            if not node.is_leaf:
                parts = zip(self.children(node), rows.divide(node.split, node.shares), strict=True)
                stack += reversed([(child, part) for child, part in parts if len(part)])

    def rows_at(self, node: Node, rows: Rows | None = None) -> Rows:
        """The training rows, or any others, that reach a node."""
        rows = self.training if rows is None else rows
        for parent, child in self.edges_to(node):
            rows = rows.down(parent.split, child.branch, parent.shares[child.branch])
        return rows

    def bud(self, node: Node) -> "Bud":
        """A node as the method saw it."""
        return Bud(self, node, self.rows_at(node))

    def answer(self, node: Node) -> Any:
        """What a node predicts as a leaf: its majority class, or its mean."""
        return self.classes[majority(node.value)] if self.classes else float(node.value[0])

    def children(self, node: Node) -> list[Node]:
        return [self.nodes[child] for child in node.children]

    def parent(self, node: Node) -> Node | None:
        return None if node.parent is None else self.nodes[node.parent]

    def walk(
        self, start: Node | None = None, until: Callable[[Node], bool] | None = None
    ) -> Iterator[Node]:
        """A subtree's nodes, depth first and left to right, going no deeper where `until` holds."""
        stack = [start or self.root]
        while stack:
            node = stack.pop()
            yield node
            if not (until and until(node)):
                stack += reversed(self.children(node))

    def edges_to(self, node: Node) -> list[tuple[Node, Node]]:
        """Each (parent, child) on the way from the root to a node."""
        edges = []
        while parent := self.parent(node):
            edges.append((parent, node))
            node = parent
        return edges[::-1]

    def path(self, node: Node) -> tuple[Any, ...]:
        """The labels of the branches that lead to a node."""
        return tuple(parent.split.labels[child.branch] for parent, child in self.edges_to(node))

    def tightest(self, node: Node) -> list[tuple[Node, Node]]:
        """`edges_to`, without those that a later one implies: x ≤ 3 makes x ≤ 5 needless."""
        latest: dict[Hashable, tuple[Node, Node]] = {}
        for parent, child in reversed(self.edges_to(node)):
            latest.setdefault(parent.split.bound(child.branch), (parent, child))
        return list(latest.values())[::-1]

    def conditions(self, node: Node) -> list[str]:
        """What is true of the rows at a node."""
        return [parent.split.condition(child.branch) for parent, child in self.tightest(node)]

    def follow(self, path: Sequence[str]) -> tuple[Node, bool]:
        """The last node on a path, and whether the whole path exists."""
        node = self.root
        for label in path:
            labels = [] if node.is_leaf else [written(x) for x in node.split.labels]
            if label not in labels:
                return node, False
            node = self.nodes[node.children[labels.index(label)]]
        return node, True

    def node(self, *labels: Hashable) -> Node:
        """The node that some branches lead to: `tree.node("sunny", "high")`."""
        node, reached = self.follow(as_path(labels))
        if not reached and node.is_leaf:
            raise error("errors.path_too_long", path=labels, n=node.depth)
        if not reached:
            raise unknown("branch", labels[node.depth], node.split.labels)
        return node

    def cut(self, ids: Iterable[int], reason: str = Stop.PRUNED, note: str = "") -> "Tree":
        """A new tree in which the given nodes are leaves."""
        cuts = set(ids)
        kept = {node.id for node in self.walk(until=lambda node: node.id in cuts)}
        nodes = {
            id: node.as_leaf(reason, note) if id in cuts and not node.is_leaf else node
            for id, node in self.nodes.items()
            if id in kept
        }
        return Tree(nodes, self.training, self.method, self.seed)

    def __str__(self) -> str:
        return outline.as_text(self)

    def __repr__(self) -> str:
        size = f"{self.n_leaves} leaves, depth {self.depth}"
        return f"<Tree {self.method.name} for {self.data.target.name!r}: {size}>"

    def _repr_html_(self) -> str:
        from dtviz.views.tree.picture import draw  # late, as the only import that points upward

        return draw(self)._repr_html_()


def as_path(labels: Hashable | Sequence[Any]) -> tuple[str, ...]:
    """A path as the user typed it. A bare label is a path of one branch, and "≤" is "<="."""
    steps = labels if isinstance(labels, tuple | list) else [labels]
    return tuple("<=" if label == "≤" else written(label) for label in steps)


@dataclass(eq=False, slots=True)
class Bud:
    """A node that may yet be split, with its tree and its rows."""

    tree: Tree
    node: Node
    rows: Rows


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """One split of a tree, for `dt.explain` and for reading its record."""

    tree: Tree
    node: Node

    @property
    def id(self) -> int:
        return self.node.id

    @property
    def path(self) -> tuple[Any, ...]:
        return self.tree.path(self.node)

    @property
    def column(self) -> Any:
        return self.node.split.name

    @property
    def gain(self) -> float:
        """The decrease in impurity, times ρ if values are missing."""
        assert self.node.chosen
        return self.node.chosen.gain

    @property
    def gains(self) -> dict[Any, float]:
        """The gain of every column that was a candidate."""
        return {candidate.split.name: candidate.gain for candidate in self.node.candidates}

    @property
    def ties(self) -> list[Any]:
        """The columns that tied for best; empty when one was best alone."""
        return [c.split.name for c in self.node.best] if len(self.node.best) > 1 else []

    def __repr__(self) -> str:
        return f"<Step {self.path}: {self.column!r}, gain {self.gain:.3f}>"
