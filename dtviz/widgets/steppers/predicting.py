"""Send rows down any tree, one question at a time."""

from dataclasses import replace
from functools import cache

import numpy as np
from markupsafe import Markup

from dtviz.api.foreign_models import require_tree
from dtviz.api.growing import grow
from dtviz.core.node import Node, majority
from dtviz.core.rows import Rows
from dtviz.core.table import Dataset, Table
from dtviz.core.tree import Tree
from dtviz.data import load
from dtviz.text import error, say
from dtviz.text.cells import written
from dtviz.text.numbers import amount
from dtviz.views.canvas.lettering import short, short_answer
from dtviz.views.formulas.working import worked
from dtviz.views.tree.diagram import Diagram
from dtviz.views.tree.row_path import Journey
from dtviz.views.web.markup import join, titled
from dtviz.views.web.tables import Bar, bars, class_name, table
from dtviz.widgets.scene import Control, Frame, Scene, slider, stepper

MOST_ROWS = 500
MOST_CELLS = 7
_DECLARED_ROWS, _DECLARED_STEPS = 20, 15


def send_down(tree: Tree | None = None, rows: Table | None = None) -> Scene:
    """Rows on their way to a prediction; by default the tree's own, and golf's tree.

    A row forks where its value is missing or unseen. The slider holds the first 500 rows.
    """
    tree = grow(load("golf")) if tree is None else tree
    require_tree(tree)
    everyone = tree.data if rows is None else tree.data.questions(rows, tree.used_columns)
    if not len(everyone):
        raise error("errors.empty_table")
    asked, diagram = everyone.take(np.arange(min(len(everyone), MOST_ROWS))), Diagram(tree)
    last = max(node.depth for node, _ in tree.descend(Rows.of(asked)))

    @cache
    def journey_of(row: int) -> Journey:
        return Journey(tree, asked, row)

    def draw(step: int, row: int = 0) -> Frame:
        journey = journey_of(row)
        heaviest = max(journey.places(step), key=lambda visit: visit.weight).node
        states = journey.states(step)
        return Frame(
            say=journey.story(step),
            main=diagram.panel(heaviest),
            side=join([_cells(journey, step), _places(journey, step)]),
            math=worked(journey.lines(step)),
            states={node.id: states[node.id] for node in diagram.nodes(heaviest)},
        )

    steps = replace(stepper(last), start=min(1, last), few=range(min(last + 1, _DECLARED_STEPS)))
    return Scene([_row_slider(asked, len(everyone)), steps] if len(asked) > 1 else [steps], draw)


def _row_slider(asked: Dataset, total: int) -> Control:
    places, ids = range(len(asked)), asked.frame.index
    key = "predicting.row" if total == len(asked) else "predicting.first_rows"
    label = say(key, n=len(asked), total=total)
    return slider(
        "row",
        label,
        places,
        text=lambda k: short(ids[k], 20, among=ids),
        few=places[:_DECLARED_ROWS],
    )


def _cells(journey: Journey, step: int) -> Markup:
    """The row's values, with those just read lit. A wide table shows the latest ones read."""
    data, cells = journey.tree.data, journey.cells
    read = [
        column.name
        for k in range(min(step + 1, journey.length), 0, -1)
        for node, _ in journey.asking(k)
        for column in node.split.columns
    ]
    lit = [column.name for node, _ in journey.asking(step) for column in node.split.columns]
    names = [column.name for column in data.columns if column.name in cells]
    wanted = list(dict.fromkeys([*lit, *read, *names]))[:MOST_CELLS]
    shown = [name for name in names if name in wanted]
    lines = [[written(name), written(cells[name])] for name in shown]
    if data.target.name in cells:
        truth = say("predicting.truth", target=data.target.name)
        lines.append([truth, written(cells[data.target.name])])
    lit_rows = [k for k, name in enumerate(shown) if name in lit]
    values = table([], lines, lit_rows, more=len(names) - len(shown))
    return titled(say("predicting.cells", row=journey.name), values)


def _places(journey: Journey, step: int) -> Markup:
    """Each node that holds a part of the row, with that part's weight."""
    tree, places = journey.tree, journey.places(step)

    def where(node: Node) -> str:
        edges = tree.edges_to(node)
        answers = [short_answer(parent.split, child.branch, 20) for parent, child in edges[-2:]]
        return " › ".join(["…"] * (len(edges) > 2) + answers) or say("predicting.root")

    def says(node: Node) -> object:
        if not node.is_leaf:
            return say("tree.question", subject=node.split.subject)
        return class_name(tree.data, float(majority(node.value) if tree.classes else node.value[0]))

    parts = [Bar(where(node), w, amount(w), True, says(node)) for node, w in places]
    return titled(say("predicting.places"), bars(parts, longest=1))
