"""`dt.sketch`: the controls, and the frame that follows each edit."""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from time import monotonic
from typing import Any

import ipywidgets
import pandas as pd
from markupsafe import Markup

from dtviz.api.arguments import whole_number
from dtviz.core.node import Node
from dtviz.core.predicting import Model
from dtviz.core.tree import Tree
from dtviz.text import InputError, error, one_of, say, speaking, unknown
from dtviz.text.cells import legible
from dtviz.views.tree.states import spotlight
from dtviz.views.web.markup import asset, join, sentences, tag, titled
from dtviz.widgets.board import Board
from dtviz.widgets.learners import ENSEMBLES, learner, title, trees_of, usual_depth
from dtviz.widgets.recording import stage_words
from dtviz.widgets.scene import Frame
from dtviz.widgets.sketch.beside import small_tree
from dtviz.widgets.sketch.edits import Edits
from dtviz.widgets.sketch.fitted import Fitted
from dtviz.widgets.sketch.paper import Paper, Points, paper_for
from dtviz.widgets.sketch.pen import Pen
from dtviz.widgets.sketch.starts import LIMITS, STARTS, start
from dtviz.widgets.stage import Stage
from dtviz.widgets.steppers.evidence import candidates, story

SLOW = 0.08  # seconds for a frame; slower than this, many trees wait for a drag to come to rest

Goal = Callable[["Sketch"], object]


def sketch(
    table: pd.DataFrame | str | None = None,
    target: Hashable | None = None,
    method: str | None = None,
    *,
    max_depth: int | None = None,
    goal: Goal | None = None,
) -> "Sketch":
    """Edit a copy of a table, and watch its tree; `.table` and `.model` are the result so far.

    Two numeric columns and a class are points on a plane, one and a numeric target are a curve,
    and any other small table is a sheet of cells. `table` may also name a start: "moons", "xor",
    "diagonal", "spiral", "curve" or "blank". `goal` sets a challenge: given the sketch after each
    change, it says whether the challenge is met. Points and curves also take the `method`
    "forest" and those of `boost`, with 25 trees.

    >>> drawn = sketch("blank")
    >>> drawn.add(2, 5, "A"), drawn.add(8, 5, "B")
    (1, 2)
    >>> drawn.tree.rules()
    ['IF x ≤ 5 THEN class = A', 'IF x > 5 THEN class = B']
    """
    if goal is not None and not callable(goal):
        raise error("sketch.not_a_goal")
    if table is None or isinstance(table, str):
        name = one_of("table", table or STARTS[0], STARTS)
        paper: Paper = Points(start(name), LIMITS, name)
        if target is not None and target != paper.start.columns[-1]:
            raise unknown("column", target, paper.start.columns[-1:])
    else:
        paper = paper_for(table, target)
    method = one_of("method", method or paper.methods[0], paper.methods)
    least = learner(method).least_depth
    depth = None if max_depth is None else whole_number("max_depth", max_depth, least=least)
    return Sketch(paper, method, depth, goal)


class Sketch(Board):
    """`add`, `move`, `change`, `delete`, `undo` and `reset` do what the pointer does."""

    def __init__(self, paper: Paper, method: str, depth: int | None, goal: Goal | None) -> None:
        self._edits, self._goal, self._busy = Edits(paper), goal, False
        self._fitted = Fitted(paper.start, method, depth)
        self._shown, self._seconds = self._fitted, 0.0  # the last that was drawn whole; how long
        limit = math.inf if depth is None else depth  # a menu takes None for no choice at all
        self._depths = sorted({*range(1, 9), limit, math.inf})
        self.start = _menu("start", {s: say(f"sketch.start_{s}") for s in STARTS}, STARTS[0])
        self.method = _menu("method", _methods(paper), method)
        self.max_depth = _menu("depth", dict.fromkeys(self._depths, ""), limit)
        self.pen, self.buttons = Pen(self._edits), {}
        for name, act in {"undo": self.undo, "reset": self.reset}.items():
            self.buttons[name] = ipywidgets.Button(description=say(f"sketch.{name}"))
            self.buttons[name].on_click(lambda _, act=act: act())
        menus = [self.start] * bool(paper.name and not goal) + [self.method, self.max_depth]
        keys = ipywidgets.HBox([*self.buttons.values()]).add_class("dt-keys")
        rows = [ipywidgets.HBox([*menus, keys]), ipywidgets.HBox([self.pen])]
        stage = Stage(words=stage_words(), clickable=True)
        super().__init__([row.add_class("dt-controls") for row in rows], stage)
        self.add_class("dt-sketching")
        self._draw()
        self.start.observe(self._started, "value")
        for widget, name in [(self.method, "value"), (self.max_depth, "value"), (stage, "picked")]:
            widget.observe(lambda _: None if self._busy else self._draw(), name)
        self.pen.on_msg(self._heard)

    @property
    def table(self) -> pd.DataFrame:
        """A copy of the rows as they are now."""
        return self._edits.table.copy()

    @property
    def model(self) -> Model | None:
        """The tree, or all the trees together. With no rows, None."""
        return self._fitted.model

    @property
    def tree(self) -> Tree | None:
        """The tree on show: of many, the first."""
        return self._fitted.tree

    @property
    def changed(self) -> list[Any]:
        """The ids of the rows that were added, altered or deleted since the start."""
        return self._edits.changed()

    @property
    def is_met(self) -> bool:
        """Whether the challenge is met. A sketch with no tree meets none."""
        return bool(self._goal and self.tree and self._goal(self))

    def add(self, x: float, y: float, label: Any = None) -> int:
        """Add a point, by default of the class in hand, and return its id."""
        with self._editing():
            return self._edits.add(x, y, self.pen.label if label is None else label)

    def move(self, row: Any, x: float, y: float) -> None:
        """Move a point. It stops at the edge of the plane."""
        with self._editing():
            self._edits.move(row, x, y)

    def change(self, row: Any, column: Hashable | None = None, to: Any = None) -> None:
        """Give a cell, by default the row's class, another level: by default, the next."""
        with self._editing():
            self._edits.change(row, column, to)

    def delete(self, row: Any) -> None:
        with self._editing():
            self._edits.delete(row)

    def undo(self) -> None:
        with self._editing():
            self._edits.undo()

    def reset(self) -> None:
        """Go back to the start. This too can be undone."""
        with self._editing():
            self._edits.begin(self._edits.paper)

    def still(self) -> Markup:
        return join([tag("style", Markup(asset("sketch.css"))), super().still()])

    @contextmanager
    def _editing(self) -> Iterator[None]:
        with speaking(self.language):
            yield
        self._draw()

    def _started(self, change: Any) -> None:
        if not self._busy:
            with self._editing():
                self._edits.begin(Points(start(change.new), LIMITS, change.new))

    def _heard(self, pen: Pen, message: dict[str, Any], _: object) -> None:
        """The pen sends no more of a drag until it has a reply."""
        acts = {act.__name__: act for act in (pen.press, pen.drag, pen.tap, pen.cell, pen.key)}
        try:
            with self._editing():
                acts[message["act"]](*message["values"])
        except InputError as refusal:
            self._draw(str(refusal))
        finally:
            pen.is_moving = False
            pen.send({})

    def _draw(self, notice: str = "") -> None:
        paper, self._busy = self._edits.paper, True
        try:
            with speaking(self.language), self.stage.hold_sync():
                self.start.value = paper.name or self.start.value
                _offer(self.method, _methods(paper))
                _offer(self.max_depth, self._depth_texts(self.method.value))
                self.buttons["undo"].disabled = not self._edits.history
                self.pen.suit()
                self._regrow()
                self.show(self._hurried_frame() if self._is_hurried else self._timed_frame(notice))
        finally:
            self._busy = False

    def _depth_texts(self, method: str) -> dict[float, object]:
        depths = [n for n in self._depths if n >= learner(method).least_depth]
        return {n: usual_depth(method) if n == math.inf else n for n in depths}

    def _regrow(self) -> None:
        depth = None if self.max_depth.value == math.inf else self.max_depth.value
        old, table, method = self._fitted, self._edits.table, self.method.value
        if old.table is not table or (old.method, old.depth) != (method, depth):
            self._fitted, self.stage.picked = Fitted(table, method, depth), None

    @property
    def _is_hurried(self) -> bool:
        is_slow = self.method.value in ENSEMBLES and self._seconds > SLOW
        return is_slow and self.pen.is_moving and self._fitted is not self._shown

    def _hurried_frame(self) -> Frame:
        """The point and the first tree keep up with the pointer, over the shading as it was."""
        first = replace(self._fitted, trees=1).tree
        main = self._main(self._shown.model, first, None)
        return Frame(sentences(self._in_hand(), say("sketch.hurried")), main)

    def _timed_frame(self, notice: str) -> Frame:
        started, frame = monotonic(), self._frame(notice)
        if self._shown is not self._fitted or not self._seconds:
            self._shown, self._seconds = self._fitted, monotonic() - started
        return frame

    def _frame(self, notice: str) -> Frame:
        tree = self.tree
        picked = self.stage.picked
        node = tree.nodes.get(picked) if tree and picked is not None else None
        main = self._main(self.model, tree, node)
        if tree and node:
            return Frame(story(tree, node), main, states=spotlight(tree, node))
        told = sentences(self._verdict(), notice or self._in_hand(), self._fitted.outcome)
        return Frame(told, main)

    def _main(self, model: Model | None, tree: Tree | None, node: Node | None) -> Markup:
        picture = self._edits.paper.picture(self._edits.table, model, node, self._edits.held)
        paper = tag("div", picture, class_="dt-pad")
        return tag("div", paper, self._beside(model, tree, node), class_="dt-sketch")

    def _beside(self, model: Model | None, tree: Tree | None, node: Node | None) -> Markup:
        if not tree:
            return tag("div")
        if self._edits.paper.kind == "cells":
            depth = 4 if len(tree.data.columns) <= 4 else 3  # under a bar for each column
            return tag("div", candidates(tree, node or tree.root), small_tree(tree, node, depth))
        if model is not tree:
            heading = say("learners.first_tree", n=len(trees_of(model)))
            return titled(heading, small_tree(tree, node, depth=4))
        return tag("div", small_tree(tree, node, depth=5))

    def _verdict(self) -> Markup | None:
        if self.is_met:
            return tag("b", say("sketch.met"), class_="dt-good")
        return join([say("sketch.not_met", n=len(self.changed))]) if self._goal else None

    def _in_hand(self) -> str:
        """What the ring is around, for those who cannot see it too."""
        if not self._edits.held:
            return ""
        (row, name), table = self._edits.held, self._edits.table
        names = [name] if self._edits.paper.kind == "cells" else table.columns
        cells = (f"{name} = {legible(table[name].astype(object).loc[row])}" for name in names)
        return say("sketch.in_hand", row=row, cells=say("common.comma").join(cells))


def _methods(paper: Paper) -> dict[str, str]:
    return {method: title(method) for method in paper.methods}


def _offer(menu: ipywidgets.Dropdown, texts: dict[Any, Any]) -> None:
    """The choice stays, if it is still on offer; otherwise it is the first."""
    chosen, options = menu.value, tuple((str(text), key) for key, text in texts.items())
    if tuple(menu.options) != options:
        menu.options = options
        menu.value = chosen if chosen in texts else options[0][1]


def _menu(name: str, texts: dict[Any, Any], value: object) -> ipywidgets.Dropdown:
    options, label = [(str(text), key) for key, text in texts.items()], say(f"sketch.{name}")
    return ipywidgets.Dropdown(options=options, index=[*texts].index(value), description=label)
