"""`dt.explore(table)`: from a file to a tree and an honest score, without writing code."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import Any

import ipywidgets
import pandas as pd
from markupsafe import Markup

from dtviz.data import NAMES
from dtviz.data.reading import Ambiguity, Choice
from dtviz.scenes.growing import growing
from dtviz.scenes.playground import panels, scores
from dtviz.scenes.playground.outcome import Outcome
from dtviz.scenes.playground.plan import Plan
from dtviz.scenes.playground.script import script
from dtviz.scenes.playground.source import Source
from dtviz.text import InputError, error, say, speaking
from dtviz.trees.meter import Progress
from dtviz.trees.tree import Tree
from dtviz.views.markup import join, sentences, tag
from dtviz.views.progress import LateBar
from dtviz.widgets.board import Board, pictured
from dtviz.widgets.pickers import MOST_UPLOAD_BYTES, Upload
from dtviz.widgets.plan_form import PlanForm
from dtviz.widgets.stage import Stage

FIRST_TABLE = "iris"
STILL_PAGES = {
    "tree": panels.finished_tree,
    "errors": scores.errors,
    "rules": panels.rules,
    "table": panels.first_rows,
    "python": panels.python,
    "save": panels.downloads,
}

Stepper = Callable[[object, int | None], Board]
"""Makes the ordinary widget for a scene or a pruning, starting at a step."""


class Playground(Board):
    """`.table`, `.tree`, `.score`, `.baseline` and `.code` are those of the result on show."""

    def __init__(self, table: pd.DataFrame | None, stepper: Stepper) -> None:
        source = Source.bundled(FIRST_TABLE) if table is None else Source.given(table)
        with closing(LateBar("progress.tree")) as bar:  # the widget's own is not on the page yet
            self.outcome = Outcome.of(Plan.first(source), bar)
        self._stepper, self._is_setting = stepper, False
        self._own = source if table is not None else None
        self.form = PlanForm(self._change)
        self.upload = Upload(description=say("playground.upload"))
        self.tables = ipywidgets.Dropdown(description=say("playground.table"))
        self.pages, self.body = ipywidgets.ToggleButtons(), ipywidgets.VBox()
        self.summary, self.message = ipywidgets.HTML(), ipywidgets.HTML().add_class("dt-message")
        self.choices = _row()
        self.bar = ipywidgets.FloatProgress(max=1, description=say("playground.working"))
        self.bar.layout.visibility = "hidden"
        # The settings come last, so that they are in sight together with the score and the tree.
        above = [_row(self.upload, self.tables, self.form.aim), self.message, self.choices]
        above += [self.summary, self.form.ticks, _row(*self.form.settings, self.bar)]
        super().__init__(above, Stage())
        self.children = [*above, self.stage, _row(self.pages), self.body]
        self.add_class("dt-playground")
        self.upload.on_msg(self._received)
        self.tables.observe(self._picked, "value")
        self.pages.observe(self._turned, "value")
        self._draw()

    @property
    def table(self) -> pd.DataFrame:
        return self.outcome.plan.source.table.copy()

    @property
    def tree(self) -> Tree:
        return self.outcome.tree

    @property
    def score(self) -> float:
        return self.outcome.score

    @property
    def baseline(self) -> float:
        return self.outcome.baseline

    @property
    def code(self) -> str:
        with speaking(self.language):
            return script(self.outcome)

    def read(self, data: bytes, name: str, options: Mapping[str, Any] | None = None) -> None:
        """Do what an upload does. An ambiguous file gets a button for each way to read it."""
        settled = dict(options or {})

        def button(choice: Choice) -> ipywidgets.Button:
            made = ipywidgets.Button(description=choice.label, tooltip=choice.code)
            made.on_click(lambda _: self.read(data, name, settled | choice.options))
            return made

        with self._attempt() as progress:
            try:
                source = Source.uploaded(data, name, settled)
            except Ambiguity as doubt:
                _refill(self.choices, [button(choice) for choice in doubt.choices])
                raise
            self.outcome, self._own = Outcome.of(Plan.first(source), progress), source

    def still(self) -> Markup:
        def controls(*widgets: ipywidgets.Widget) -> Markup:
            return tag("div", map(pictured, widgets), class_="dt-pictured")

        [page] = self.body.children
        return join(
            [
                controls(self.upload, self.tables, self.form.aim),
                Markup(self.summary.value),
                controls(self.form.ticks),
                controls(*self.form.settings),
                self.frame.still(),
                tag("p"),
                controls(self.pages),
                page.still() if isinstance(page, Board) else Markup(page.value),
            ]
        )

    def _received(self, _: object, file: Mapping[str, Any], content: Sequence[bytes]) -> None:
        if content or not file["size"]:
            return self.read(b"".join(content), file["name"])
        with self._attempt():
            if file["size"] > MOST_UPLOAD_BYTES:
                most = MOST_UPLOAD_BYTES // 10**6
                raise error("playground.too_large", name=file["name"], most=most)
            raise error("playground.unreadable", name=file["name"])

    def _picked(self, change: Any) -> None:
        if not self._is_setting:
            with self._attempt() as progress:
                source = Source.bundled(change.new) if isinstance(change.new, str) else change.new
                self.outcome = Outcome.of(Plan.first(source), progress)

    def _change(self, **settings: Any) -> None:
        with self._attempt() as progress:
            self.outcome = Outcome.of(self.outcome.plan.changed(**settings), progress)

    @contextmanager
    def _attempt(self) -> Iterator[Progress]:
        """Work under the bar. If it fails, say why, and put the controls back as they were."""
        self.message.value, self.bar.value, self.bar.layout.visibility = "", 0, "visible"
        _refill(self.choices, [])
        with speaking(self.language):
            try:
                yield lambda share: setattr(self.bar, "value", round(share, 2))
                self._draw()
            except (InputError, KeyboardInterrupt) as problem:
                sentence = str(problem) or say("playground.interrupted")
                hint = isinstance(problem, Ambiguity) and say("playground.click_one")
                self.message.value = tag("div", sentences(sentence, hint), role="alert")
                self._set_controls()
            finally:
                self.bar.layout.visibility = "hidden"

    def _draw(self) -> None:
        self._set_controls()
        self.summary.value = panels.summary(self.outcome.plan.source)
        self.show(scores.headline(self.outcome))
        self._draw_page()

    def _set_controls(self) -> None:
        source, record, page = self.outcome.plan.source, self.outcome.record, self.pages.value
        first, *rest = STILL_PAGES
        pages = [first, "growing", *["pruning"] * bool(record and record.steps), *rest]
        own = [(self._own.name, self._own)] if self._own else []
        self._is_setting = True
        self.tables.options = [*own, *((name, name) for name in NAMES)]
        self.tables.value = source if source is self._own else source.name
        self.pages.options = [(say(f"playground.page_{name}"), name) for name in pages]
        self.pages.value = page if page in pages else first
        self._is_setting = False
        self.form.show(self.outcome.plan)

    def _turned(self, _: object) -> None:
        if not self._is_setting:
            with speaking(self.language):
                self._draw_page()

    def _draw_page(self) -> None:
        """Only the page in sight is made."""
        if self.pages.value == "save":  # the one page that can take seconds
            _refill(self.body, [ipywidgets.HTML(tag("p", say("playground.drawing")))])
        if self.pages.value == "growing":
            page = self._stepper(growing(self.tree), min(1, len(self.tree.steps)))
        elif self.pages.value == "pruning":
            page = self._stepper(self.outcome.record, None)
        else:
            page = ipywidgets.HTML(STILL_PAGES[self.pages.value](self.outcome))
        _refill(self.body, [page])


def _row(*controls: ipywidgets.Widget) -> ipywidgets.HBox:
    return ipywidgets.HBox(controls).add_class("dt-controls")


def _refill(box: ipywidgets.Box, children: Sequence[ipywidgets.Widget]) -> None:
    """Close what the box held, or the kernel and the page would keep every old tree."""
    old, box.children = list(box.children), children
    for widget in old:
        old += getattr(widget, "children", ())
        widget.unobserve_all()
        widget.close()
