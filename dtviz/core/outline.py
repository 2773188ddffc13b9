"""A tree written out: as indented text, as rules and as nested dicts."""

from typing import TYPE_CHECKING, Any

from dtviz.core.node import Node
from dtviz.text import say
from dtviz.text.cells import plain, written
from dtviz.text.numbers import amount

if TYPE_CHECKING:
    from dtviz.core.tree import Tree


def answer_text(tree: "Tree", node: Node) -> str:
    """A node's prediction, for a reader."""
    return (amount if tree.data.is_regression else written)(tree.answer(node))


def as_text(tree: "Tree") -> str:
    """The target, then a line for each branch; a leaf's ends with its prediction and (weight)."""
    lines = [say("common.predicts", target=written(tree.data.target.name))]
    for node in tree.walk():
        weight = f" ({amount(node.weight)})" if tree.root.weight else ""  # a typed tree may not say
        ending = answer_text(tree, node) + weight if node.is_leaf else ""
        if parent := tree.parent(node):
            line = "|   " * parent.depth + parent.split.condition(node.branch)
            lines.append(f"{line}: {ending}" if ending else line)
        elif ending:
            lines.append(ending)
    return "\n".join(lines)


def rules(tree: "Tree") -> list[str]:
    """Each leaf's conditions, in the order in which the tree asks them."""
    return [_rule(tree, node) for node in tree.walk() if node.is_leaf]


def _rule(tree: "Tree", leaf: Node) -> str:
    return say(
        "common.rule" if leaf.depth else "common.rule_always",
        conditions=say("common.and").join(tree.conditions(leaf)),
        target=tree.data.target.name,
        answer=answer_text(tree, leaf),
    )


def as_dict(tree: "Tree") -> dict[str, Any]:
    """`{"leaf", "weight"}` for a leaf; `{"split", "weight", "branches", …}` for the others."""
    entries: dict[int, dict[str, Any]] = {}
    for node in tree.walk():
        entry: dict[str, Any]
        if node.is_leaf:
            entry = {"leaf": plain(tree.answer(node)), "weight": node.weight}
        else:
            entry = {"split": plain(node.split.name), **node.split.details()}
            entry |= {"weight": node.weight, "branches": {}}
        entries[node.id] = entry
        if parent := tree.parent(node):
            entries[parent.id]["branches"][plain(parent.split.labels[node.branch])] = entry
    return entries[tree.root.id]
