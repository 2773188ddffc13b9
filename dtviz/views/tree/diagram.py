"""A tree as one fixed drawing, in which every node and edge carries its node's id."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from itertools import chain

from markupsafe import Markup

from dtviz.core.node import Node
from dtviz.core.rows import Rows
from dtviz.core.splits import Multiway
from dtviz.core.tree import Tree
from dtviz.text import say
from dtviz.text.numbers import amount
from dtviz.views.canvas.lettering import one_line, short, text_width, wrap
from dtviz.views.canvas.marks import one_mark, words
from dtviz.views.canvas.palette import ACCENT, LINE, PAPER, SOFT
from dtviz.views.canvas.shapes import Box, Drawing, Group, Line, Shape, beside, stack
from dtviz.views.tree.cards import Cards
from dtviz.views.tree.folding import Page, Pages
from dtviz.views.tree.layout import centres
from dtviz.views.web.linking import drawn_rows, table_id
from dtviz.views.web.markup import tag
from dtviz.views.web.tables import are_weighted

_MARGIN = 4
_SWEEP = 18  # the height in which an edge swings across to its child
_STUB = 4  # the piece of edge between a label and its node
_FOLD_NOTE = 18
_FEWEST_BRANCHES = 6  # fewer rows than this differ by chance
_NEARLY_ALL = 0.75


class Diagram:
    """Lays each page of a tree out once.

    See `Cards` for `faces` and `hidden`. `path` marks a row's way: the weight of it that reaches
    each node. `notes` adds a line to each node's box.
    """

    def __init__(
        self,
        tree: Tree,
        faces: Collection[str] = (),
        max_nodes: int | None = None,
        path: Mapping[int, float] | None = None,
        notes: Mapping[int, str] | None = None,
        hidden: Collection[str] = (),
    ) -> None:
        self.tree, self.path = tree, path or {}
        self.cards = Cards(tree, faces, notes, hidden)
        self.pages = Pages(tree, max_nodes, self.path, rooted=bool(faces))
        self._panels: dict[Page, Markup] = {}
        self._top_at: dict[Page, float] = {}  # how far across each drawn page's top node is

    def nodes(self, focus: Node | None = None) -> list[Node]:
        """The nodes that are in sight along with `focus`."""
        return list(self.pages.holding(focus).nodes.values())

    def panel(self, focus: Node | None = None) -> Markup:
        """The page that holds `focus`, in a box that scrolls, above the legend."""
        page = self.pages.holding(focus)
        if page not in self._panels:
            drawing, table = self.drawing(page), table_id(self.tree.data)
            svg = drawing.svg(role="group", aria_label=self.caption(), data_table=table)
            style = _sizing(drawing, self.pages.is_whole)
            anchor = tag("i", style=f"left:{self._top_at[page]:.0f}px", class_="dt-anchor")
            viewport = tag("div", svg, anchor, class_="dt-viewport")
            _, *classes = self.legend()
            caption = tag("span", self.caption(), class_="dt-caption")
            legend = tag("div", caption, [part.svg() for part in classes], class_="dt-legend")
            tall = " dt-tall" if drawing.height > 420 and drawing.width <= 760 else ""
            kind = f"dt-tree{tall}" if self.pages.is_whole else "dt-tree dt-tall dt-paged"
            self._panels[page] = tag("div", viewport, legend, class_=kind, style=style)
        return self._panels[page]

    def drawing(self, page: Page) -> Drawing:
        cards = {id: self._card(page, node) for id, node in page.nodes.items()}
        answers = self._answers(page)
        labels = {id: self._label(id, answers, cards[id].width) for id in cards}
        folded = [id for id, node in page.nodes.items() if self._folded(page, node)]
        widths = {id: max(cards[id].width, labels[id].width) for id in cards}
        for id in folded:
            widths[id] = max(widths[id], text_width(say("tree.folded", n=self.pages.sizes[id])))
        x = centres(page, widths)
        left = min(x[id] - widths[id] / 2 for id in x) - _MARGIN
        x = {id: at - left for id, at in x.items()}
        self._top_at[page] = x[page.top.id]
        heights = {id: cards[id].height + _FOLD_NOTE * (id in folded) for id in cards}
        bend, top = _levels(page, heights, labels)

        edges: list[Shape] = []
        boxes: list[Shape] = []
        for node in _depth_first(page):
            id, y = node.id, top[node.depth]
            boxes.append(self._clickable(page, node, cards[id], x[id] - cards[id].width / 2, y))
            if node is not page.top and node.parent is not None:
                start = (x[node.parent], top[node.depth - 1] + cards[node.parent].height)
                turn = (x[id], bend[node.depth])
                edges.append(self._edge(page, node, start, turn, y, labels[id]))
        width = max(x[id] + widths[id] / 2 for id in x) + _MARGIN
        ends = (top[node.depth] + heights[id] for id, node in page.nodes.items())
        return Drawing(width, max(ends) + _MARGIN, [*edges, *boxes])

    def caption(self) -> str:
        data = self.tree.data
        values = {
            "method": self.tree.method.title,
            "target": data.target.name,
            "n": len(self.tree.training),
        }
        caption = say(self.tree.method.key("tree.caption"), **values)
        if self.tree.method.rule in ("error", "own"):  # which the method's name does not imply
            caption = say("tree.grown_by", caption=caption, rule=self.tree.method.describe("rule"))
        if not self.pages.is_whole:
            caption = say("tree.in_part", caption=caption, n=len(self.tree.nodes))
        if are_weighted(self.tree.training):
            caption = say(self.tree.method.key("tree.weighted"), caption=caption)
        if data.left_out:
            caption = say("tree.left_out", caption=caption, n=data.left_out)
        if column := self._column_that_names_rows:
            caption = say("tree.branch_a_row", caption=caption, column=column)
        return caption

    @cached_property
    def _column_that_names_rows(self) -> str | None:
        """The first question with nearly as many branches in use as it has rows to send down."""
        nodes, per_row = self.tree.nodes, self.tree.root.weight / (len(self.tree.training) or 1)
        for node in nodes.values() if len(self.tree.training) else ():
            if len(node.children) >= _FEWEST_BRANCHES and isinstance(node.split, Multiway):
                in_use = sum(nodes[id].weight > 0 for id in node.children)
                rows = node.weight / per_row * (node.chosen.known_share if node.chosen else 1)
                if in_use >= max(_FEWEST_BRANCHES, _NEARLY_ALL * rows):
                    return short(node.split.subject, among=self.tree.data.frame.columns)
        return None

    def legend(self) -> list[Drawing]:
        """The caption, then each class's mark with its name, or the scale of a numeric target."""
        cards, parts = self.cards, [words(wrap(self.caption(), 560), colour=SOFT)]
        for k in cards.order:
            name = words(
                [one_line(self.tree.classes[k], 200, among=self.tree.classes)], colour=SOFT
            )
            parts.append(beside([one_mark(cards.looks[k]), name], gap=2))
        if self.tree.data.is_regression:
            parts.append(cards.scale.key(self.tree.data.target.name))
        return parts

    @cached_property
    def _followed(self) -> dict[int, str]:
        """The rows that reach each node, of those that a plot would draw."""
        rows, some = self.tree.training, drawn_rows(len(self.tree.training))
        reached = self.tree.descend(Rows(rows.data, rows.index[some], rows.weights[some]))
        return {node.id: " ".join(map(str, here.index.tolist())) for node, here in reached}

    def _folded(self, page: Page, node: Node) -> int:
        in_sight = node.id in page.below or node.id in page.stand_ins
        return 0 if in_sight else self.pages.sizes[node.id]

    def _card(self, page: Page, node: Node) -> Drawing:
        if node.id not in page.stand_ins:
            return self.cards.card(node, self._folded(page, node), lit=node.id in self.path)
        note = words(wrap(say("tree.more_branches", n=page.stand_ins[node.id]), 80), colour=SOFT)
        box = Box(0, 0, note.width + 16, 56, 6, fill=PAPER, stroke=LINE, dashed=True, role="dt-box")
        return Drawing(box.width, box.height, [box, note.at(8, (box.height - note.height) / 2)])

    def _answers(self, page: Page) -> dict[int, str]:
        """The answer that leads to each node below the page's top."""
        return {
            id: "…" if id in page.stand_ins else parent.split.answer(node.branch)
            for id, node in page.nodes.items()
            if node is not page.top and (parent := self.tree.parent(node))
        }

    def _label(self, id: int, answers: Mapping[int, str], card_width: float) -> Drawing:
        """What stands above a node."""
        parent = self.tree.parent(self.tree.nodes[id])
        if parent is None or id not in answers:
            return stack([])
        column = parent.split.columns[0]
        text = one_line(answers[id], 480, 13, among=chain(answers.values(), column.levels))
        room = max(card_width, 104, min(text_width(text, 13) / 2.4, 170))
        if column.is_ordered:
            room = 200  # "≤ 0.3815" stays in one piece
        label = words(wrap(text, room, size=13), size=13)
        if self.path.get(id, 1) == 1:
            return label
        return stack([label, words([f"w = {amount(self.path[id])}"], 13, ACCENT, bold=True)])

    def _clickable(self, page: Page, node: Node, card: Drawing, x: float, y: float) -> Group:
        parent = self.tree.parent(node)
        facts = [parent.split.condition(node.branch)[:300]] if parent else []
        sample = self.cards.sample(node, node.weight / (page.top.weight or 1))
        lists_rows = sample and self.cards.faces and node.id not in page.below
        attributes = {
            "data_node": node.id,
            "class_": "dt-node",
            "data_parent": node.parent,
            "data_sample": " ".join(sample) or None,
            "data_rows": self._followed.get(node.id) if lists_rows else None,
        }
        return Group(
            card.shapes, x, y, attributes, " · ".join([*facts, self.cards.counts_text(node)])
        )

    def _edge(
        self,
        page: Page,
        node: Node,
        start: tuple[float, float],
        turn: tuple[float, float],
        end: float,
        label: Drawing,
    ) -> Group:
        """As wide as the weight that it carries: across to `turn`, then down behind the label."""
        (x0, _), (x1, y1) = start, turn
        middle = y1 - _SWEEP / 2
        points = [start, (x0, middle + 4), (x1, middle - 4), turn, turn, turn, (x1, end)]
        thickness = 1.2 + 7 * self.cards.share(node, page.top)
        dashed, colour = self.cards.is_empty(node), LINE
        if node.id in self.path:
            thickness, colour = 2 + 5 * self.path[node.id], ACCENT
        line = Line(
            points, curved=True, stroke=colour, thickness=thickness, dashed=dashed, role="dt-branch"
        )
        corner = (x1 - label.width / 2, end - _STUB - label.height)
        backing = Box(*corner, label.width, label.height, fill=PAPER)
        return Group(
            [line, backing, label.at(*corner)],
            attributes={"data_node": node.id, "class_": "dt-edge"},
        )


def _depth_first(page: Page) -> Iterator[Node]:
    """The order in which a screen reader meets the nodes."""
    waiting = [page.top]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(page.below.get(node.id, []))


def _sizing(drawing: Drawing, is_whole: bool) -> str:
    """For the stylesheet: the drawing's width, how far it may grow, and the room to ask for.

    Every page of a folded tree asks for the same room, so that the evidence beside it stays put.
    """
    growth = max(1, min(1.2, 380 / drawing.height)) if is_whole else 1
    room = drawing.width if is_whole else 820
    sizes = {"width": drawing.width, "widest": drawing.width * growth, "room": room}
    return ";".join(f"--dt-{name}:{pixels:.0f}px" for name, pixels in sizes.items())


def _levels(
    page: Page, heights: dict[int, float], labels: dict[int, Drawing]
) -> tuple[dict[int, float], dict[int, float]]:
    """For each depth, the y at which its edges have swung across, and the y of its boxes."""
    bend, top, y = {}, {}, float(_MARGIN)
    for depth, ids in enumerate(page.levels, start=page.top.depth):
        if depth > page.top.depth:
            bend[depth] = y + _SWEEP
            y = bend[depth] + max(labels[id].height for id in ids) + _STUB
        top[depth] = y
        y += max(heights[id] for id in ids)
    return bend, top
