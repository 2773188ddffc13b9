"""Zhou's figure 4.13, beside the oblique tree that is learned from the same melons."""

import numpy as np
import pandas as pd

from dtviz.api.growing import grow
from dtviz.core.measures import Floats
from dtviz.core.outline import answer_text
from dtviz.core.splits import Boundary, Split
from dtviz.core.tree import Tree
from dtviz.data import load
from dtviz.scenes.oblique.pictures import plane_of, regions_in
from dtviz.text import say
from dtviz.text.cells import written
from dtviz.views.canvas.palette import ACCENT
from dtviz.views.canvas.shapes import Disc
from dtviz.views.formulas.latex import text
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.tree.diagram import Diagram
from dtviz.views.tree.row_path import Journey
from dtviz.views.web.markup import accent, pair, phrase, tag, titled
from dtviz.widgets.scene import Frame, Scene, slider


def book_beside_learned() -> Scene:
    """Send each melon down Zhou's figure 4.13, and down the tree that `oblique` learns."""
    melons = load("watermelon-3.0a")
    trees = {"book": _figure_4_13(melons), "learned": grow(melons, method="oblique")}
    planes = {name: plane_of(tree, (280, 176)) for name, tree in trees.items()}

    def draw(melon: int) -> Frame:
        halves, maps, lines, answers = [], [], [], {}
        for name, tree in trees.items():
            journey, plane = Journey(tree, tree.data, melon), planes[name]
            way = [node for node, _ in journey.visits]
            drawing = Diagram(tree, path={node.id: 1 for node in way})
            spot = plane.chart.at(*tree.data.values[:, melon])
            ring = Disc(*spot, 9, stroke=ACCENT, thickness=2.5)
            picture = drawing.drawing(drawing.pages.holding(None)).chart()
            title = say(f"oblique.{name}")
            halves.append(titled(title, picture))
            maps.append(titled(title, regions_in(plane, tree, ring)))
            tests = [_put_in(node.split, tree.data.values, melon) for node in way[:-1]]
            first, second, *_ = *tests, text(say("oblique.at_leaf"))
            lines.append(Formula(rf"{first} \qquad {second}", title))
            answers[name] = tag("b", answer_text(tree, way[-1]))
        first, second = (f"{c.name} = {journey.cells[c.name]}" for c in tree.data.columns)
        row = accent(journey.name)
        sentence = phrase("oblique.both", row=row, first=first, second=second, **answers)
        return Frame(sentence, pair(halves), maps, math=worked(lines))

    ids = [str(id) for id in melons.index]
    return Scene([slider("melon", say("oblique.melon"), range(len(ids)), 6, ids.__getitem__)], draw)


def _figure_4_13(melons: pd.DataFrame) -> Tree:
    """The tree whose weights Zhou prints, on watermelon-3.0a."""
    density, sugar = melons.columns[:2]
    first = {density: -0.8, sugar: -0.044}, -0.313
    second = {density: -0.365, sugar: 0.366}, -0.158
    return grow(melons, method="oblique", force={(): first, ("<=",): second})


def _put_in(split: Split, values: Floats, row: int) -> str:
    """A test with a row's values in place of the names, and its outcome."""
    cells = [written(float(values[column.position, row])) for column in split.columns]
    if isinstance(split, Boundary) and len(split.columns) > 1:
        cells = [*split.terms(cells), "=", split.total(values, row)]
    return text(" ".join([*cells, split.answer(split.route(values, np.array([row]))[0])]))
