"""`dt.draw`: a tree's picture, to show or to save."""

from collections.abc import Iterable
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from dtviz.api.arguments import whole_number
from dtviz.api.foreign_models import require_tree
from dtviz.core.table import Dataset
from dtviz.core.tree import Tree
from dtviz.text import current_language, error, one_of, speaking
from dtviz.views.canvas.files import FORMATS, destination, on_paper, standalone, write
from dtviz.views.canvas.lettering import wrap
from dtviz.views.canvas.marks import words
from dtviz.views.canvas.shapes import Drawing, beside, stack
from dtviz.views.formulas.working import worked
from dtviz.views.tree.diagram import Diagram
from dtviz.views.tree.dot import dot_source
from dtviz.views.tree.held_out import tallies
from dtviz.views.tree.row_path import Journey
from dtviz.views.web.markup import output, tag

MOST_NODES = 2_000
HIDEABLE = ("impurities", "counts", "answers")


class Picture:
    """Shows itself in a notebook, in the language that was set when it was drawn."""

    def __init__(self, diagram: Diagram, journey: Journey | None = None) -> None:
        self._diagram, self._journey, self._language = diagram, journey, current_language()
        self.story = journey.account().striptags() if journey else ""  # the row's way, in words

    @cached_property
    def svg(self) -> str:
        """The text of a standalone SVG file."""
        return standalone(self._sheet)

    @cached_property
    def dot(self) -> str:
        """The tree as Graphviz source."""
        with speaking(self._language):
            return dot_source(self._diagram)

    def save(self, path: str | PathLike[str]) -> Path:
        """Write an .svg, .png, .pdf or .dot file; nothing is written if a font is missing."""
        file, format = destination(path, [*FORMATS, "dot", "gv"])
        if format in FORMATS:
            return write(self._sheet, file, format)
        file.write_text(self.dot, encoding="utf-8")
        return file

    @cached_property
    def _sheet(self) -> Drawing:
        """The tree above its legend, on white paper."""
        with speaking(self._language):
            tree = self._diagram.drawing(self._diagram.pages.holding())
            caption, *classes = self._diagram.legend()
        lines = [beside(classes[k : k + 5], gap=12) for k in range(0, len(classes), 5)]
        story = [words(wrap(self.story, max(tree.width, 420), 14), 14)] if self.story else []
        return on_paper(stack([*story, tree, caption, *lines], gap=6))

    def _repr_html_(self) -> str:
        with speaking(self._language):
            if (journey := self._journey) is None:
                return output(self._diagram.panel())
            story, sum_ = (
                tag("div", journey.account(), data_panel="say"),
                journey.lines(journey.length),
            )
            return output(story, self._diagram.panel(), worked(sum_))

    def __repr__(self) -> str:
        return f"<Picture of {self._diagram.tree!r}>"


def draw(
    tree: Tree,
    row: Any = None,
    *,
    rows: pd.DataFrame | None = None,
    max_nodes: int | None = None,
    hide: str | Iterable[str] = (),
) -> Picture:
    """Draw a tree. One of more than 64 nodes is folded, unless `max_nodes` allows more.

    `row` marks one row's path. It is a dict, a Series, a one-row table, or a training row's id.
    `rows` are held-out rows: each node says how many reach it, and how many the tree gets wrong.
    `hide` names any of "impurities", "counts" and "answers", as for an exam.
    """
    require_tree(tree)
    if max_nodes is not None:
        max_nodes = whole_number("max_nodes", max_nodes, least=1)
        if min(max_nodes, len(tree.nodes)) > MOST_NODES:
            raise error("tree.too_many_nodes", most=MOST_NODES)
    names = hide if pd.api.types.is_list_like(hide) else [hide] * bool(hide)
    hidden = {one_of("hidden", str(name), HIDEABLE) for name in names}
    journey = None if row is None else Journey(tree, _one_row(tree, row))
    path = {node.id: weight for node, weight in journey.visits} if journey else None
    notes = None if rows is None else tallies(tree, rows)
    diagram = Diagram(tree, max_nodes=max_nodes, path=path, notes=notes, hidden=hidden)
    return Picture(diagram, None if hidden else journey)  # its story would tell all


def _one_row(tree: Tree, row: Any) -> Dataset:
    if pd.api.types.is_scalar(row):
        if row not in tree.data.frame.index:
            raise error("tree.no_such_row", row=row)
        row = tree.data.frame.loc[[row]]
    asked = tree.data.questions(row, tree.used_columns)
    if len(asked) != 1:
        raise error("tree.not_one_row", n=len(asked))
    return asked
