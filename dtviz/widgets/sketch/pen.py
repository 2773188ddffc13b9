"""What the pointer and the keys do to a sketch. `sketch.js` only reports them."""

from typing import Any

import numpy as np
from anywidget import AnyWidget
from traitlets import Dict, Int, List, Unicode

from dtviz.text import say
from dtviz.text.cells import written
from dtviz.views.canvas.marks import icon
from dtviz.views.canvas.palette import display_order, looks
from dtviz.views.web.markup import asset, join
from dtviz.widgets.scripts import module
from dtviz.widgets.sketch.edits import Edits
from dtviz.widgets.sketch.paper import Points, levels_of

ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, 1), "ArrowDown": (0, -1)}
TURNS = {"n": 1, "p": -1}  # to the next point, or the one before


class Pen(AnyWidget):
    """The brushes, and a line of help that takes the keys. Each method is a message's `act`."""

    _esm = module("renderPen", "sketch.js")
    _css = asset("sketch.css")
    brushes = List(Unicode()).tag(sync=True)  # as markup: one for each class, then the eraser
    brush = Int().tag(sync=True)
    words = Dict().tag(sync=True)

    def __init__(self, edits: Edits) -> None:
        super().__init__()
        self._edits = edits
        self._grip: tuple[Any, np.ndarray] | None = None  # a point, and its way from the pointer
        self._steps, self._is_new = 0, False  # the history's length at the press; if that added
        self.is_moving = False  # whether the last message was of a drag that had not come to rest

    @property
    def label(self) -> Any:
        """The class in hand; with the eraser, the first."""
        classes = self._edits.paper.classes
        return classes[display_order(classes)[self.brush % len(classes)]] if classes else None

    def suit(self) -> None:
        """Offer the brushes and the help that go with the paper."""
        kind, classes = self._edits.paper.kind, self._edits.paper.classes
        marks = looks(classes)
        named = [str(join([icon(marks[k]), written(classes[k])])) for k in display_order(classes)]
        brushes = [] if kind == "cells" else [*(named or [say("sketch.add")]), say("sketch.erase")]
        if brushes != self.brushes:
            self.brushes, self.brush = brushes, 0
        self.words = {"help": say(f"sketch.help_{kind}"), "keys": say(f"sketch.keys_{kind}")}

    def press(self, x: float, y: float, reach: float) -> None:
        """Take hold of the point at a pixel, or of a new one."""
        edits, paper, self._grip = self._edits, self._edits.paper, None
        if not isinstance(paper, Points):
            return
        row, place = paper.nearest(edits.table, (x, y), reach), paper.under((x, y))
        self._steps, self._is_new = len(edits.history), row is None
        if self.brush == len(self.brushes) - 1:
            if row is not None:
                edits.delete(row)
            return
        if row is None and paper.within(*place) == place.tolist():
            row = edits.add(*paper.rounded(place), self.label)
        if row is not None:
            self._grip, edits.held = (row, self._at(row) - place), (row, None)

    def drag(self, x: float, y: float, is_moving: bool = False) -> None:
        """A whole drag is one step to undo."""
        edits, paper, self.is_moving = self._edits, self._edits.paper, is_moving
        if self._grip and isinstance(paper, Points) and self._grip[0] in edits.table.index:
            row, offset = self._grip
            edits.move(row, *paper.rounded(paper.under((x, y)) + offset))
            del edits.history[self._steps + 1 :]

    def tap(self) -> None:
        """A press that went nowhere gives an old point the class in hand, or else the next."""
        edits = self._edits
        if self._grip and not self._is_new and edits.paper.classes:
            row, target = self._grip[0], edits.table.columns[-1]
            edits.change(row, to=None if edits.table.at[row, target] == self.label else self.label)

    def cell(self, row: int, column: int) -> None:
        table = self._edits.table
        if row < len(table) and levels_of(table.iloc[:, column]):
            self._edits.change(table.index[row], table.columns[column])

    def key(self, key: str, shift: bool) -> None:
        if key == "z":
            self._edits.undo()
        elif isinstance(self._edits.paper, Points):
            self._key_on_plane(self._edits.paper, key, 0.1 if shift else 0.01)
        elif len(self._edits.table):
            self._key_on_sheet(key)

    def _key_on_plane(self, paper: Points, key: str, stride: float) -> None:
        """N and P go through the points from left to right."""
        edits, (low, high) = self._edits, np.transpose(paper.limits)
        rows = edits.table.dropna().iloc[:, 0].sort_values(kind="stable").index.tolist()
        row = edits.held[0] if edits.held and edits.held[0] in rows else None
        if key == "Enter":
            place = (low + high) / 2 if row is None else self._at(row) + 0.03 * (high - low)
            edits.add(*paper.rounded(place), self.label)
        elif row is None:
            edits.held = (rows[-1 if key == "p" else 0], None) if rows else None
        elif key in TURNS:
            edits.held = rows[(rows.index(row) + TURNS[key]) % len(rows)], None
        elif key in ARROWS:
            edits.move(row, *paper.rounded(self._at(row) + stride * (high - low) * ARROWS[key]))
        elif key in ("Delete", "Backspace"):
            edits.delete(row)
        elif paper.classes:
            edits.change(row)

    def _key_on_sheet(self, key: str) -> None:
        edits = self._edits
        rows, names = edits.table.index.tolist(), list[Any](edits.table.columns)
        if edits.held is None:
            edits.held = rows[0], names[0]
        elif key in ARROWS:
            (row, name), (across, up) = edits.held, ARROWS[key]
            i, k = rows.index(row) - up, names.index(name) + across
            edits.held = rows[i % len(rows)], names[k % len(names)]
        elif key in (" ", "Enter"):
            self.cell(rows.index(edits.held[0]), names.index(edits.held[1]))

    def _at(self, row: Any) -> np.ndarray:
        return self._edits.table.iloc[:, :2].loc[row].to_numpy(float)
