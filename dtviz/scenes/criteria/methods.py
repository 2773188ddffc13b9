"""ID3, C4.5 and CART on one table, as three outlines that grow a level at a time."""

from collections.abc import Hashable, Sequence
from itertools import islice

import numpy as np
import pandas as pd
from markupsafe import Markup

from dtviz.api.growing import grow
from dtviz.core.node import Node
from dtviz.core.tree import Tree
from dtviz.data import load
from dtviz.text import listing, say
from dtviz.text.cells import written
from dtviz.text.numbers import percent
from dtviz.views.canvas.lettering import short_condition, text_width
from dtviz.views.canvas.marks import mark_rows, one_each, share_bar, words
from dtviz.views.canvas.palette import ACCENT, INK, LINE, SOFT, by_look, display_order
from dtviz.views.canvas.shapes import Drawing, Group, Label, Line, Shape
from dtviz.views.web.markup import accent, footnote, legend, phrase, tag
from dtviz.views.web.tables import class_name
from dtviz.widgets.scene import Frame, Scene, slider

METHODS = {"id3": "id3", "c4.5": "c45", "cart": "cart"}  # and the key of each one's description
MOST_LEVELS = 4
MOST_LINES = 40
_MOST_MARKS = 20
_LEADING, _INDENT = 27, 14


def three_methods(table: pd.DataFrame | None = None, target: Hashable | None = None) -> Scene:
    """The top four levels of each method's tree for a table of classes; by default, watermelons."""
    table = load("watermelon-2.0") if table is None else table
    trees = [grow(table, target, method=method, max_depth=MOST_LEVELS) for method in METHODS]
    deepest = max(1, *(tree.depth for tree in trees))
    data = trees[0].data
    classes = [class_name(data, k) for k in display_order(data.target.levels)]
    key = legend([written(data.target.name), *classes])

    def draw(depth: int) -> Frame:
        cut = [tree.cut(n.id for n in tree.walk() if n.depth == depth) for tree in trees]
        panels = [_panel(tree, part, depth) for tree, part in zip(trees, cut, strict=True)]
        return Frame(
            say=_compared(cut, depth),
            main=tag("div", panels, class_="dt-row", style="column-gap:12px"),
            more=key,
        )

    levels = range(1, deepest + 1)
    return Scene([slider("depth", say("methods.depth"), levels, min(2, deepest))], draw)


def _compared(trees: Sequence[Tree], depth: int) -> Markup:
    asked = [
        dict.fromkeys(s.node.split.subject for s in tree.steps if s.node.depth == depth - 1)
        for tree in trees
    ]
    id3, c45, cart = (accent(listing(columns, 3) or say("methods.nothing")) for columns in asked)
    if asked[0] == asked[1] == asked[2]:
        return phrase("methods.same", n=depth, columns=id3)
    return phrase("methods.differ", n=depth, id3=id3, c45=c45, cart=cart)


def _panel(whole: Tree, part: Tree, depth: int) -> Markup:
    right = percent(part.score(part.data.frame))
    outline, left_out = _outline(whole, depth), len(whole.nodes) - MOST_LINES
    return tag(
        "div",
        tag("b", whole.method.title, style="font-size:17px"),
        tag("div", say(f"methods.{METHODS[whole.method.name]}"), class_="dt-title"),
        tag("div", say("methods.size", n=part.n_leaves, right=right)),
        tag("div", outline.svg(), class_="dt-scroll", style="margin-top:6px"),
        footnote(say("tree.and_more", n=left_out)) if left_out > 0 else None,
        style=f"flex:1 1 {np.clip(outline.width, 260, 340):.0f}px;min-width:0",
    )


def _outline(tree: Tree, depth: int) -> Drawing:
    """A line for each node, in its final place; those below `depth` are faint."""
    shapes: list[Shape] = []
    middles: dict[int, float] = {}
    width = 0.0
    for k, node in enumerate(islice(tree.walk(), MOST_LINES)):
        x, y = _INDENT * node.depth, (k + 0.5) * _LEADING
        middles[node.id] = y
        rows, parent = _rows(tree, node), tree.parent(node)
        label = say("methods.root")
        if parent:
            label = short_condition(tree.data, parent.split, node.branch, 38)
        start = x + rows.width + 6
        width = max(width, start + text_width(label, 13))
        colour = ACCENT if node.depth == depth else INK
        line: list[Shape] = [
            rows.at(x, y - rows.height / 2),
            Label(start, y, label, 13, colour, anchor="start"),
        ]
        if parent:
            stem = x - _INDENT + 5.5
            elbow = [(stem, middles[parent.id] + 12), (stem, y), (x - 1, y)]
            line.append(Line(elbow, stroke=LINE, thickness=1.5))
        shapes.append(Group(line, attributes={"opacity": 0.18 if node.depth > depth else None}))
    return Drawing(width, _LEADING * len(middles), shapes)


def _rows(tree: Tree, node: Node) -> Drawing:
    """A mark a row where they are few and whole, otherwise a bar."""
    parts = by_look(tree.classes, node.counts)
    if not node.weight:
        return words(["∅"], 13, SOFT)
    if tree.root.weight > _MOST_MARKS or not np.allclose(node.counts, node.counts.round()):
        return share_bar(parts, width=40)
    marks = one_each(parts)
    return mark_rows(marks, per_line=max(4, (len(marks) + 1) // 2))
