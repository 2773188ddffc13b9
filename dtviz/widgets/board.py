"""What every dtviz widget is: controls above a stage, with a still for where widgets cannot run."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import ipywidgets
from markupsafe import Markup

from dtviz.text import current_language, say, speaking
from dtviz.views.slide import save_slide
from dtviz.views.web.markup import join, output, root_attributes, tag
from dtviz.widgets.pickers import Ticks, Upload
from dtviz.widgets.scene import Frame, Position
from dtviz.widgets.stage import Stage, StepButtons

MOST_PICTURED = 30
WIDGET = "application/vnd.jupyter.widget-view+json"


class Board(ipywidgets.VBox):
    """It keeps the language that it was made in."""

    _ipython_display_ = None  # or ipywidgets 7, which Colab has, would pass over the mimebundle

    def __init__(self, controls: Sequence[ipywidgets.Widget], stage: Stage) -> None:
        self.stage, self.language = stage, current_language()
        stage.asleep = say("scene.asleep")
        super().__init__([*controls, stage])
        for name in [*root_attributes()["class"].split(), "dtviz-widget"]:
            self.add_class(name)

    def show(self, frame: Frame, position: Position = ()) -> None:
        self.frame = frame
        self.stage.show(frame, position)

    def still(self) -> Markup:
        """The present frame, under a picture of the controls."""
        controls = [pictured(widget) for widget in self.children if widget is not self.stage]
        return join([tag("div", controls, class_="dt-pictured"), self.frame.still()])

    def save(self, path: str | PathLike[str], *, panel: str | None = None) -> Path:
        """Write what is on show as an .svg, .png or .pdf file.

        `panel` saves one part alone: "tree", "plane", "main", "side", "math", or a tab's name.
        """
        with speaking(self.language):
            return save_slide(self.still(), path, panel)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """The widget and its still. Colab shows no stage without the metadata of an anywidget."""
        data, metadata = self.stage._repr_mimebundle_(**options) or ({}, {})
        data[WIDGET]["model_id"], data["text/plain"] = self.model_id, repr(self)
        with speaking(self.language):
            line = tag("div", say("scene.saved"), class_="dt-saved")
            data["text/html"] = output(line, self.still())
        return (data, metadata) if metadata else data

    def __repr__(self) -> str:
        return f"<{type(self).__name__} widget>"


def control_row(*controls: ipywidgets.Widget) -> ipywidgets.HBox:
    return ipywidgets.HBox(controls).add_class("dt-controls")


def pictured(widget: ipywidgets.Widget) -> Markup | None:
    """A look-alike in plain HTML."""
    label = getattr(widget, "description", "")
    match widget:
        case ipywidgets.Box():
            return join(pictured(child) for child in widget.children)
        case ipywidgets.Checkbox():
            return tag("div", "☑" if widget.value else "☐", " ", label)
        case ipywidgets.Button() | Upload():
            return tag("u", label)
        case ipywidgets.Dropdown():
            return tag("div", label, tag("u", widget.label or "", " ▾"))
        case ipywidgets.ToggleButtons():
            on = {widget.label: "dt-on"}
            return tag(
                "div", label, [tag("u", text, class_=on.get(text)) for text, _ in widget.options]
            )
        case ipywidgets.SelectionSlider():
            knob = tag(
                "i", style=f"left:{100 * widget.index / max(len(widget.options) - 1, 1):.0f}%"
            )
            return tag("div", label, tag("s", knob), widget.label, class_="dt-slides")
        case Ticks():
            ticks = [
                tag(
                    "div",
                    "☑ " if c["place"] in widget.ticked else "☐ ",
                    c["name"],
                    _note(c["reason"]),
                )
                for c in widget.columns[:MOST_PICTURED]
            ]
            return join([tag("div", label), ticks])
        case StepButtons():
            return tag("div", [tag("u", key) for key in ("‹", "›", say("scene.play"))])
    return None


def _note(text: str) -> Markup:
    return tag("span", text, class_="dt-note")
