"""The playground's controls for an uploaded file: its sheet, its header, and its questions."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets

from dtviz.data.reading import Ambiguity
from dtviz.text import say
from dtviz.widgets.board import control_row
from dtviz.widgets.playground.file import File

HEADER_ROWS = range(1, 51)
_AUTOMATIC = object()


class FileForm:
    """`on_change` gets the file as it is now to be read."""

    def __init__(self, on_change: Callable[[File], None]) -> None:
        self._on_change = on_change
        self._file: File | None = None  # None while the controls are being set
        self.menus = {
            name: ipywidgets.Dropdown(description=say(f"playground.label_{name}"))
            for name in ("sheet", "header")
        }
        self.menus["header"].options = [
            (say("playground.automatic"), _AUTOMATIC),
            (say("playground.no_header"), False),
            *((say("playground.header_row", row=row), row) for row in HEADER_ROWS),
        ]
        for name, menu in self.menus.items():
            menu.observe(partial(self._picked, name), "value")
        self.row, self.choices = control_row(), control_row()
        self.show(None)

    def show(self, file: File | None) -> None:
        self._file, self.choices.children, self.row.layout.display = None, [], "none"
        if file is None:
            return
        sheets = [(say("playground.automatic"), _AUTOMATIC), *((s, s) for s in file.sheets)]
        self.menus["sheet"].options = sheets
        for name, menu in self.menus.items():
            value = file.picked.get(name, _AUTOMATIC) or False
            menu.value = value if value in [offered for _, offered in menu.options] else None
        shown = [*[self.menus["sheet"]] * (len(file.sheets) > 1), self.menus["header"]]
        if file.answers:
            shown.append(self._button(say("playground.ask_again"), "", replace(file, answers={})))
        self._file, self.row.children = file, shown
        self.row.layout.display = None

    def ask(self, question: Ambiguity) -> None:
        """A button for each way to read the file on show."""
        assert self._file
        self.choices.children = [
            self._button(choice.label, choice.code, self._file.answered(question, choice))
            for choice in question.choices
        ]

    def _button(self, text: str, tooltip: str, file: File) -> ipywidgets.Button:
        """It stays open, and does nothing once it is off the page, as after a double click."""

        def clicked(button: ipywidgets.Button) -> None:
            if button in (*self.row.children, *self.choices.children):
                self._on_change(file)

        button = ipywidgets.Button(description=text, tooltip=tooltip)
        button.on_click(clicked)
        return button

    def _picked(self, name: str, change: Any) -> None:
        """Another sheet has a header of its own."""
        if self._file is not None:
            picked = {k: v for k, v in self._file.picked.items() if k not in (name, "header")}
            if change.new is not _AUTOMATIC:
                picked[name] = change.new or None
            self._on_change(replace(self._file, picked=picked))
