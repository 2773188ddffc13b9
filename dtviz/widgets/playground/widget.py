"""`dt.explore(table)`: from a file to a tree and an honest score, without writing code."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

import ipywidgets
import pandas as pd
from markupsafe import Markup

from dtviz.api.progress import LateBar, Progress
from dtviz.core.predicting import Model
from dtviz.core.tree import Tree
from dtviz.data import NAMES
from dtviz.data.reading import Ambiguity
from dtviz.text import InputError, error, one_of, say, speaking
from dtviz.views.web.markup import join, sentences, tag
from dtviz.widgets.board import Board, control_row, pictured
from dtviz.widgets.downloads import Downloads
from dtviz.widgets.file_form import FileForm
from dtviz.widgets.learners import trees_of
from dtviz.widgets.pickers import MOST_UPLOAD_BYTES, Upload
from dtviz.widgets.playground import panels, report
from dtviz.widgets.playground.file import File
from dtviz.widgets.playground.outcome import Outcome
from dtviz.widgets.playground.plan import Plan, prunings_for
from dtviz.widgets.playground.plan_form import PlanForm
from dtviz.widgets.playground.script import script
from dtviz.widgets.playground.source import Source
from dtviz.widgets.scene import Frame
from dtviz.widgets.stage import Stage
from dtviz.widgets.steppers.growing import growing

FIRST_TABLE = "iris"
STILL_PAGES = {
    "errors": report.errors,
    "rules": panels.rules,
    "table": panels.first_rows,
    "python": panels.python,
}

Stepper = Callable[[object, int | None], Board]
"""Makes the ordinary widget for a scene, a pruning or a model, starting at a step."""

Entry = str | Source | File
"""A line of the table menu: a bundled table's name, the table that was passed in, or an upload."""


class Playground(Board):
    """`.table`, `.model`, `.tree`, `.score`, `.baseline` and `.code` are those on show."""

    def __init__(self, table: pd.DataFrame | None, stepper: Stepper) -> None:
        source = Source.bundled(FIRST_TABLE) if table is None else Source.given(table)
        with closing(LateBar(say("progress.tree"))) as bar:  # its own is not on the page yet
            self._outcome: Outcome | None = Outcome.of(Plan.first(source), bar)
        self._stepper, self._is_setting = stepper, False
        self._entry: Entry | None = FIRST_TABLE if table is None else source
        self._own: dict[str, Source | File] = {} if table is None else {source.name: source}
        self._plans: dict[str, Plan] = {}  # the last one for each of those, the latest last
        self.form, self.reading = PlanForm(self._change), FileForm(self._open)
        self.upload = Upload(description=say("playground.upload"))
        self.tables = ipywidgets.Dropdown(description=say("playground.table"))
        self.pages, self.body = ipywidgets.ToggleButtons(), ipywidgets.VBox()
        self.summary, self.message = ipywidgets.HTML(), ipywidgets.HTML().add_class("dt-message")
        self.bar = ipywidgets.FloatProgress(max=1, description=say("playground.working"))
        self.bar.layout.visibility = "hidden"
        # The settings come last, so that they are in sight together with the score and the tree.
        above = [
            control_row(self.upload, self.tables, self.reading.row, self.form.aim),
            self.message,
        ]
        super().__init__([], Stage())
        self._result = [self.summary, self.form.ticks, self.form.settings, self.stage]
        below = [control_row(self.pages, self.bar), self.body]
        self.children = [*above, self.reading.choices, *self._result, *below]
        self.add_class("dt-playground")
        self.upload.on_msg(self._received)
        self.tables.observe(self._picked, "value")
        self.pages.observe(self._turned, "value")
        self._draw()

    @property
    def outcome(self) -> Outcome:
        if self._outcome is None:
            with speaking(self.language):
                raise error("playground.no_result")
        return self._outcome

    @property
    def table(self) -> pd.DataFrame:
        return self.outcome.plan.source.table.copy()

    @property
    def model(self) -> Model:
        return self.outcome.model

    @property
    def tree(self) -> Tree:
        """Of many, the first."""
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

    def choose(self, *, method: str | None = None, pruning: str | None = None) -> "Playground":
        """Do what the Method and Pruning menus do, and return the playground."""
        plan = self.outcome.plan
        method = one_of("method", plan.method if method is None else method, plan.methods)
        if pruning is not None and plan.changed(method=method).is_ensemble:
            raise error("playground.not_pruned", method=method)
        pruning = plan.pruning if pruning is None else pruning
        self._change(method=method, pruning=one_of("pruning", pruning, prunings_for(plan.task)))
        return self

    def read(self, data: bytes, name: str) -> None:
        """Do what an upload does. A file of a known name is a new version of that one."""
        known, data = self._own.get(name), bytes(data)
        self._open(known.edited(data) if isinstance(known, File) else File(name, data))

    def still(self) -> Markup:
        def controls(*widgets: ipywidgets.Widget) -> Markup:
            return tag("div", map(pictured, widgets), class_="dt-pictured")

        if self._outcome is None:
            return join([controls(self.upload, self.tables), Markup(self.message.value)])
        [page] = self.body.children
        return join(
            [
                controls(self.upload, self.tables, self.form.aim),
                Markup(self.summary.value),
                controls(self.form.ticks),
                controls(self.form.settings),
                self.frame.still(),
                tag("p"),
                controls(self.pages),
                page.still() if isinstance(page, Board) else Markup(getattr(page, "value", "")),
            ]
        )

    def _received(self, _: object, file: Mapping[str, Any], content: Sequence[bytes]) -> None:
        if content or not file["size"]:
            return self.read(b"".join(content), file["name"])
        self._entry = self._outcome = None
        self.reading.show(None)
        with self._attempt():
            if file["size"] > MOST_UPLOAD_BYTES:
                most = MOST_UPLOAD_BYTES // 10**6
                raise error("playground.too_large", name=file["name"], most=most)
            raise error("playground.unreadable", name=file["name"])

    def _picked(self, change: Any) -> None:
        if not self._is_setting:
            self._open(change.new)

    def _turned(self, _: object) -> None:
        if not self._is_setting:
            self._draw_page()

    def _open(self, entry: Entry) -> None:
        """The last result goes, so that it is never taken for that of a file which is not read."""
        self._entry, self._outcome = entry, None
        with self._attempt() as progress:
            self.reading.show(None if isinstance(entry, str | Source) else entry)
            if isinstance(entry, str):
                plan = Plan.first(Source.bundled(entry))
            else:
                self._own[entry.name] = entry
                plan = self._plan_for(entry.source() if isinstance(entry, File) else entry)
            self._outcome = Outcome.of(plan, progress)

    def _plan_for(self, source: Source) -> Plan:
        earlier = self._plans.get(source.name) or next(reversed(self._plans.values()), None)
        if earlier and source.resembles(earlier.source):
            return earlier.carried_to(source)
        return Plan.first(source)

    def _change(self, **settings: Any) -> None:
        if self._outcome is not None:
            with self._attempt() as progress:
                self._outcome = Outcome.of(self._outcome.plan.changed(**settings), progress)

    @contextmanager
    def _attempt(self) -> Iterator[Progress]:
        """Work under the bar. If it fails, say why, and show the controls of what is left."""
        self.message.value, self.bar.value, self.bar.layout.visibility = "", 0, "visible"
        with speaking(self.language):
            try:
                yield lambda share: setattr(self.bar, "value", round(share, 2))
            except (InputError, KeyboardInterrupt) as problem:
                sentence, hint = str(problem) or say("playground.interrupted"), None
                if isinstance(problem, Ambiguity):
                    hint = say("playground.click_one")
                    self.reading.ask(problem)
                self.message.value = tag("div", sentences(sentence, hint), role="alert")
            finally:
                self.bar.layout.visibility = "hidden"
                self._draw()

    def _draw(self) -> None:
        outcome, self._is_setting = self._outcome, True
        bundled = [(say(f"playground.table_{name.replace('.', '')}"), name) for name in NAMES]
        self.tables.options = [*self._own.items(), *bundled]
        self.tables.value = self._entry
        if outcome:
            pages, page = _pages(outcome), self.pages.value
            self.pages.options = [(say(f"playground.page_{name}"), name) for name in pages]
            self.pages.value = page if page in pages else pages[0]
            self.form.show(outcome.plan)
            if not isinstance(self._entry, str):
                self._plans.pop(outcome.plan.source.name, None)
                self._plans[outcome.plan.source.name] = outcome.plan
        self._is_setting = False
        for part in (self.form.aim, *self._result, self.pages):
            part.layout.display = None if outcome else "none"
        self.summary.value = panels.summary(outcome.plan.source) if outcome else ""
        self.show(report.headline(outcome) if outcome else Frame(Markup()))
        self._draw_page()

    def _draw_page(self) -> None:
        """Only the page in sight is made. The old one is closed, to let go of its tree."""
        old = list(self.body.children)
        with speaking(self.language):
            self.body.children = [self._page(self._outcome)] if self._outcome else []
        for widget in old:
            old += getattr(widget, "children", ())
            widget.unobserve_all()
            widget.close()

    def _page(self, outcome: Outcome) -> ipywidgets.Widget:
        match self.pages.value:
            case "model":
                return self._stepper(outcome.model, None)
            case "tree" | "first":
                return self._stepper(panels.finished_tree(outcome.tree), None)
            case "growing":
                return self._stepper(growing(outcome.tree), min(1, len(outcome.tree.steps)))
            case "pruning":
                return self._stepper(outcome.record, None)
            case "save":
                return Downloads(panels.files(outcome), partial(panels.file, outcome))
            case name:
                return ipywidgets.HTML(STILL_PAGES[name](outcome))


def _pages(outcome: Outcome) -> list[str]:
    """Many trees have no one list of rules."""
    if outcome.plan.is_ensemble:
        pictures = ["model", "first"] if trees_of(outcome.model) else []
        return [*pictures, *(name for name in STILL_PAGES if name != "rules"), "save"]
    pruned = bool(outcome.record and outcome.record.steps)
    return ["tree", "growing", *["pruning"] * pruned, *STILL_PAGES, "save"]
