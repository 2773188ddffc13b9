"""`dt.explore`: the one adapter from any scene to ipywidgets."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import lru_cache
from os import PathLike
from pathlib import Path
from time import monotonic
from typing import Any

import ipywidgets
import pandas as pd

from dtviz.api.foreign_models import refuse_model
from dtviz.api.progress import LateBar
from dtviz.models.boosting import Boosted
from dtviz.text import error, say, speaking
from dtviz.views.canvas.files import FORMATS, destination
from dtviz.widgets.board import Board
from dtviz.widgets.playground.widget import Playground
from dtviz.widgets.recording import stage_words
from dtviz.widgets.saved_page import save_lecture
from dtviz.widgets.scene import Control, Position, Scene
from dtviz.widgets.stage import Stage, StepButtons
from dtviz.widgets.steppers import scene_for

SECONDS_AHEAD = 0.025  # less than a held key takes to repeat
MOST_NOTCHES_AHEAD = 50


def explore(
    subject: object = None, *, step: int | None = None, rows: pd.DataFrame | None = None
) -> "Explorer | Playground":
    """The widget for a tree, a pruning, a model or a scene, starting at `step`; -1 is the end.

    A table, or nothing, opens the playground: upload a file, choose the settings, see the score.
    `rows` are held-out rows, on which a boosted model's loss is drawn round by round.
    """
    if rows is not None:
        if not isinstance(subject, Boosted):
            raise error("rounds.only_boosted")
        subject = subject.judged_on(rows)
    if subject is None or isinstance(subject, pd.DataFrame):
        if step is not None:
            raise error("playground.no_step")
        return Playground(subject, _stepper)
    return _stepper(subject, step)


def _stepper(subject: object, step: int | None) -> "Explorer":
    refuse_model(subject)
    scene = scene_for(subject)
    if step is not None:
        if all(control.kind != "steps" for control in scene.controls):
            raise error("scene.no_steps")
        scene = replace(scene, controls=[_starting_at(step, c) for c in scene.controls])
    return Explorer(scene)


class Explorer(Board):
    """A scene's controls above its frame. `.controls["step"].value = 2` moves one from Python."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self._frame = scene, lru_cache(maxsize=128)(scene.frame)
        self.controls = {control.name: _widget(control) for control in scene.controls}
        with speaking(scene.language):
            words = stage_words()
        glances = [{"say": str(frame.say), "states": frame.states} for frame in scene.glances()]
        kinds = [control.kind for control in scene.controls]
        self._in_hand = kinds.index("steps") if "steps" in kinds else 0  # the control last moved
        self._sent: set[Position] = set()  # ahead; the browser keeps those frames
        self.stage = Stage(
            words=words,
            controls=[widget.model_id for widget in self.controls.values()],
            names=list(self.controls),
            stepper=self._in_hand,
            glances=glances,
            clickable=scene.inspect is not None,
        )
        row = ipywidgets.HBox([self._mounted(control, words) for control in scene.controls])
        with speaking(scene.language):
            super().__init__([row.add_class("dt-controls")], self.stage)
        for widget in self.controls.values():
            widget.observe(self._moved, "value")
        self.stage.observe(self._redraw, "picked")
        self._redraw()
        self._look_ahead()

    @property
    def position(self) -> Position:
        widgets = self.controls.values()
        return tuple(
            int(w.value if isinstance(w, ipywidgets.Checkbox) else w.index) for w in widgets
        )

    def save(
        self, path: str | PathLike[str], title: str | None = None, *, panel: str | None = None
    ) -> Path:
        """Write the frame on show as a figure, or one .html page that plays with no Python."""
        with speaking(self.scene.language):
            _, format = destination(path, [*FORMATS, *([] if panel else ["html", "htm"])])
        if format in FORMATS:
            return super().save(path, panel=panel)
        pairs = zip(self.scene.controls, self.position, strict=True)
        scene = replace(self.scene, controls=[replace(c, start=k) for c, k in pairs])
        with closing(LateBar(say("scene.saving"))) as bar:
            return save_lecture(scene, path, title, bar)

    def _mounted(self, control: Control, words: dict[str, str]) -> ipywidgets.Widget:
        """A stepper's slider gets its buttons."""
        widget, last = self.controls[control.name], len(control.values) - 1
        if control.kind != "steps":
            return widget
        widget.disabled = not last
        buttons = StepButtons(words=words, slider=widget.model_id, last=last)
        return ipywidgets.HBox([buttons, widget]).add_class("dt-steps")

    def _moved(self, change: Any) -> None:
        self._in_hand = list(self.controls.values()).index(change.owner)
        with self.stage.hold_sync():
            self.stage.picked = None
            self._redraw()
        self._look_ahead()

    def _redraw(self, _: object = None) -> None:
        self.show(self._frame(self.position, self.stage.picked), self.position)

    def _look_ahead(self) -> None:
        """While the learner reads, draw the frames one notch away, and more if they are quick."""
        frames, deadline = {}, monotonic() + SECONDS_AHEAD
        for distance, position in self._nearby():
            if distance > 1 and monotonic() > deadline:
                break
            if distance == 1 or position not in self._sent:
                frames[position] = self._frame(position, None)
        self._sent.update(frames)
        self.stage.send_ahead(frames)

    def _nearby(self) -> Iterator[tuple[int, Position]]:
        """The positions that the control in hand can reach, the nearest first."""
        here, k = self.position, self._in_hand
        if not here or (control := self.scene.controls[k]).kind == "menu":
            return
        for distance in range(1, MOST_NOTCHES_AHEAD + 1):
            for notch in (here[k] - distance, here[k] + distance):
                if 0 <= notch < len(control.values):
                    yield distance, (*here[:k], notch, *here[k + 1 :])


def _widget(control: Control) -> ipywidgets.Widget:
    if control.kind == "toggle":
        return ipywidgets.Checkbox(bool(control.start), description=control.label, indent=False)
    choosers = {"choice": ipywidgets.ToggleButtons, "menu": ipywidgets.Dropdown}
    kind = choosers.get(control.kind, ipywidgets.SelectionSlider)
    options = list(zip(control.texts, control.values, strict=True))
    return kind(options=options, index=control.start, description=control.label)


def _starting_at(step: int, control: Control) -> Control:
    if control.kind != "steps":
        return control
    last = len(control.values) - 1
    if step not in range(-last - 1, last + 1):
        raise error("scene.no_such_step", step=step, last=last)
    return replace(control, start=int(step) % (last + 1))
