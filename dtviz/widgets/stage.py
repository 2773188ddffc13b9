"""The two widgets that `jupyter.js` draws in the browser."""

from collections.abc import Mapping
from typing import Any

from anywidget import AnyWidget
from traitlets import Bool, Dict, Int, List, Tuple, Unicode

from dtviz.views.web.markup import asset
from dtviz.widgets.scene import Frame, Position
from dtviz.widgets.scripts import STAGE, module


class StepButtons(AnyWidget):
    """Back, forward and play. They work in the browser, so they never wait for the kernel."""

    _esm = module("renderButtons", "steps.js", "jupyter.js")
    words = Dict().tag(sync=True)
    slider = Unicode().tag(sync=True)  # its model id
    last = Int().tag(sync=True)


class Stage(AnyWidget):
    """Shows frames. Each panel is a trait of its own, so only those that change are sent."""

    _esm = module("renderStage", *STAGE, "jupyter.js")
    _dom_classes = Tuple(("dtviz-stage",)).tag(sync=True)  # anywidget may miss one added later
    _css = asset("style.css") + asset("controls.css") + asset("motion.css")
    words = Dict().tag(sync=True)
    asleep = Unicode().tag(sync=True)  # what to say once the kernel is gone
    say = Unicode().tag(sync=True)
    main = Unicode().tag(sync=True)
    side = Unicode().tag(sync=True)
    more = Unicode().tag(sync=True)
    math = Unicode().tag(sync=True)
    states = Dict().tag(sync=True)
    clickable = Bool().tag(sync=True)
    picked = Int(None, allow_none=True).tag(sync=True)
    controls = List(Unicode()).tag(sync=True)  # their model ids
    names = List(Unicode()).tag(sync=True)  # their names, by which a plot drags them
    stepper = Int().tag(sync=True)  # which of them is the step
    drawn = List(Int()).tag(sync=True)  # the position that the panels are for
    glances = List(Dict()).tag(sync=True)  # the sentence and the states at every step
    ahead = Dict().tag(sync=True)  # for other positions, the panels that differ from these

    def show(self, frame: Frame, position: Position = ()) -> None:
        with self.hold_sync():
            for name, value in _traits(frame).items():
                setattr(self, name, value)
            self.drawn, self.ahead = list(position), {}

    def send_ahead(self, frames: Mapping[Position, Frame]) -> None:
        """Frames that the learner may ask for next."""
        self.ahead = {
            ",".join(map(str, position)): {
                name: value
                for name, value in _traits(frame).items()
                if value != getattr(self, name)
            }
            for position, frame in frames.items()
        }


def _traits(frame: Frame) -> dict[str, Any]:
    panels = {name: str(html) for name, html in frame.panels().items()}
    return {**panels, "states": {str(id): state for id, state in frame.states.items()}}
