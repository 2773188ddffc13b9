"""`dt.build`: grow and prune a tree by hand, beside the algorithm's."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import ipywidgets
import pandas as pd

from dtviz.api.force import Choice, Path
from dtviz.api.growing import grow
from dtviz.core.node import Node
from dtviz.core.table import Column
from dtviz.core.tree import Tree, as_path
from dtviz.text import say, speaking
from dtviz.text.cells import written
from dtviz.widgets.board import Board, control_row
from dtviz.widgets.build.draft import UNSPLIT, Draft
from dtviz.widgets.build.workbench import Workbench
from dtviz.widgets.recording import stage_words
from dtviz.widgets.stage import Stage

MOST_THRESHOLDS = 400


def build(
    table: pd.DataFrame,
    target: Hashable | None = None,
    *,
    validation: pd.DataFrame | None = None,
    hide_scores: bool = False,
    from_full: bool = False,
    **options: Any,
) -> "Builder":
    """Build a tree by clicking; `.tree` is the result so far, an ordinary `Tree`.

    `from_full` starts from the algorithm's tree, to prune it by hand. Other options, such as
    `method`, are those of `grow`.
    """
    algorithm = grow(table, target, **options)
    data = algorithm.data
    held_out = None if validation is None else data.answered(validation, data.columns)
    return Builder(Workbench(Draft(algorithm, from_full), held_out), hide_scores)


class Builder(Board):
    """`split`, `prune` and `undo` do from Python what the buttons do."""

    def __init__(self, bench: Workbench, hide_scores: bool) -> None:
        self._bench, self._draft, self._busy = bench, bench.draft, False
        self._path: Path = ()
        self._was_finished = self._draft.is_finished
        # A fixed width keeps the buttons still while the names change.
        self.column = ipywidgets.Dropdown(
            description=say("building.column"), layout={"width": "250px"}
        )
        self.threshold = ipywidgets.SelectionSlider(
            options=[0], description=say("building.threshold")
        )
        self.hide_scores = ipywidgets.Checkbox(
            hide_scores, description=say("building.hide"), indent=False
        )
        self.beside = ipywidgets.Checkbox(False, description=say("building.beside"), indent=False)
        actions: dict[str, Callable[[], object]] = {
            "split": lambda: self._split(self._node, self._choice),
            "prune": lambda: self.prune(self._path),
            "undo": self.undo,
        }
        self.buttons = {
            name: _button(say(f"building.{name}"), act) for name, act in actions.items()
        }
        self._choosers = control_row()
        super().__init__(self._rows(), Stage(words=stage_words(), clickable=True))
        self.stage.observe(self._picked, "picked")
        self.column.observe(self._on_change(self._offer_thresholds), "value")
        for widget in (self.threshold, self.hide_scores, self.beside):
            widget.observe(self._on_change(lambda: None), "value")
        self._select(())

    @property
    def tree(self) -> Tree:
        return self._draft.tree

    def split(self, path: Sequence[Any], column: Hashable, at: Any = None) -> None:
        """Split the leaf at a path of branch labels; `at` is a threshold, or one side's levels."""
        self._split(self.tree.node(*as_path(path)), column if at is None else (column, at))

    def prune(self, path: Sequence[Any]) -> None:
        """Make the node at a path a leaf again."""
        self._draft.prune(self.tree.node(*as_path(path)))
        self._select(as_path(path))

    def undo(self) -> None:
        self._draft.undo()
        self._select(as_path(self.tree.path(self.tree.follow(self._path)[0])))

    def _rows(self) -> list[ipywidgets.HBox]:
        """One row of controls, or two if a threshold may need the room."""
        keys = ipywidgets.HBox([*self.buttons.values()]).add_class("dt-keys")
        rest = [keys, self.hide_scores, self.beside]
        if any(column.is_ordered for column in self.tree.data.columns):
            return [self._choosers, control_row(*rest)]
        return [control_row(self.column, *rest)]

    def _split(self, node: Node, choice: Choice) -> None:
        path = as_path(self.tree.path(node))
        self._draft.split(node, choice)
        if self._draft.is_finished and not self._was_finished:
            self._was_finished = self._busy = True
            self.beside.value = True  # time to compare; from now on that is the learner's choice
        self._select(path)

    @property
    def _node(self) -> Node:
        return self.tree.node(*self._path)

    @property
    def _choice(self) -> Choice:
        column: Column = self.column.value
        return (column.name, self.threshold.value) if column.is_ordered else column.name

    def _picked(self, change: Any) -> None:
        if change.new in self.tree.nodes:
            self._select(as_path(self.tree.path(self.tree.nodes[change.new])))

    def _select(self, path: Path) -> None:
        with self._updating():
            self._path = path
            is_open = self._node.stop == UNSPLIT
            splits = [candidate.split for candidate in self._node.candidates] if is_open else []
            columns = [split.columns[0] for split in splits if len(split.columns) == 1]
            asked = "" if self._node.is_leaf else self._node.split.subject
            self.column.options = [(written(c.name), c) for c in columns] or [(asked, False)]
            self.column.index = 0
            self.column.disabled = self.buttons["split"].disabled = not columns
            self.buttons["prune"].disabled = self._node.is_leaf
            self.buttons["undo"].disabled = not self._draft.can_undo
            self._offer_thresholds()

    def _offer_thresholds(self) -> None:
        """Start in the middle, not at the best. A long list is thinned, but keeps the best."""
        column = self.column.value
        numeric = bool(column) and column.is_ordered
        if numeric:
            cuts, gains = self._draft.thresholds(self._node, column)
            kept = sorted({*cuts[:: 1 + len(cuts) // MOST_THRESHOLDS], cuts[gains.argmax()]})
            self.threshold.options = [(written(column.decode(t)), column.decode(t)) for t in kept]
            self.threshold.index = len(kept) // 2
        self._choosers.children = [self.column, self.threshold] if numeric else [self.column]

    def _on_change(self, update: Callable[[], None]) -> Callable[[object], None]:
        def changed(_: object) -> None:
            if not self._busy:
                with self._updating():
                    update()

        return changed

    @contextmanager
    def _updating(self) -> Iterator[None]:
        """Change any number of controls, then draw once."""
        self._busy = True
        try:
            yield
        finally:
            self._busy = False
        with speaking(self.language), self.stage.hold_sync():
            trial = self._draft.trial(self._node, self._choice) if self.column.value else None
            frame = self._bench.frame(self._node, trial, self.hide_scores.value, self.beside.value)
            self.stage.picked = None
            self.show(frame)


def _button(text: str, act: Callable[[], object]) -> ipywidgets.Button:
    """The second click of a double click is sent before the browser hears that it is disabled."""
    button = ipywidgets.Button(description=text)
    button.on_click(lambda _: button.disabled or act())
    return button
