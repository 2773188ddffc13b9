"""A small binary tree on its side, for where its cards would not fit. True goes up."""

from collections.abc import Container

from dtviz.core.node import Node, majority
from dtviz.core.outline import answer_text
from dtviz.core.tree import Tree
from dtviz.text import say
from dtviz.views.canvas.lettering import one_line, text_width
from dtviz.views.canvas.marks import mark
from dtviz.views.canvas.palette import ACCENT, INK, LINE, SOFT, looks
from dtviz.views.canvas.shapes import Drawing, Group, Label, Line, Shape

MOST_LEVELS = 3
_TWIG = 22  # the line that leads to a leaf


def sideways(tree: Tree, lit: Container[int], width: int, height: int) -> Drawing:
    """The top levels, each question on the line that leads to it. `lit` are the ids on a path."""
    ends = [
        node
        for node in tree.walk(until=lambda node: node.depth == MOST_LEVELS)
        if node.is_leaf or node.depth == MOST_LEVELS
    ]
    answers = {node.id: _answer(tree, node) for node in ends}
    levels, room = (
        max(node.depth for node in ends),
        max(text_width(a, 13, True) for a in answers.values()),
    )
    spare = width - room - _TWIG - (20 if tree.classes else 8)
    level = min(spare / max(levels, 1), 200)
    shapes: list[Shape] = []

    def place(node: Node, x: float) -> float:
        """Draw a node and what hangs from it, and return its height."""
        colour = ACCENT if node.id in lit else INK
        if node.id in answers:
            y, right = (ends.index(node) + 0.5) * height / len(ends), x + _TWIG
            shapes.extend(_leaf(tree, node, right + 4, y, answers[node.id], colour))
        else:
            right = x + level
            ys = [place(child, right) for child in tree.children(node)]
            y = sum(ys) / len(ys)
            for id, end, key in zip(
                node.children, ys, ("rounds.true", "rounds.false"), strict=True
            ):
                shapes.append(_branch([(right, y), (right, end)], id in lit))
                if node is tree.root:
                    shapes.append(Label(right - 5, end, say(key), 13, SOFT, anchor="end"))
            shapes.append(_question(node, (x + right) / 2, y, level - 6))
        shapes.append(_branch([(x, y), (right, y)], node.id in lit))
        return y

    place(tree.root, (spare - level * levels) / 2)
    return Drawing(width, height, [Group(shapes, attributes={"class_": "dt-sideways"})])


def _answer(tree: Tree, node: Node) -> str:
    if node.is_leaf:
        return one_line(answer_text(tree, node), 90, 13, among=tree.classes)
    return say("tree.folded", n=sum(1 for _ in tree.walk(node)) - 1)


def _leaf(tree: Tree, node: Node, x: float, y: float, words: str, colour: str) -> list[Shape]:
    marks = (
        mark(looks(tree.classes)[majority(node.value)], x + 4, y)
        if tree.classes and node.is_leaf
        else []
    )
    return [*marks, Label(x + 12 * bool(marks), y, words, 13, colour, node.is_leaf, "start")]


def _question(node: Node, x: float, y: float, room: float) -> Group:
    split, subject = node.split, node.split.subject
    if not split.condition(0).startswith(subject):  # a one-hot column's "sky = sun"
        subject = subject.partition(" = ")[0]
    answer = split.condition(0).removeprefix(subject).strip()
    lines = [
        Label(x, y - 8, one_line(subject, room, 13), 13),
        Label(x, y + 9, one_line(say("tree.question", subject=answer), room, 13), 13),
    ]
    return Group(lines, tooltip=split.condition(0)[:300])


def _branch(points: list[tuple[float, float]], is_lit: bool) -> Line:
    return Line(points, stroke=ACCENT if is_lit else LINE, thickness=2 if is_lit else 1.3)
