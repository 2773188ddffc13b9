"""Run a lesson in IPython, as Jupyter would, and keep what each cell shows."""

import io
import os
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import matplotlib
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from markupsafe import Markup
from traitlets.config import Config

from dtviz.classroom.lab import Cell, cells_of
from dtviz.classroom.site.cells import Showing, printed
from dtviz.classroom.site.course import Course, Lesson
from dtviz.classroom.site.prose import Bundle
from dtviz.classroom.site.study import Later
from dtviz.text import InputError, error, language, speaking
from dtviz.views.web.markup import join

_READY = "application/x-dtviz-page"


@dataclass
class Ran:
    """A lesson's cells as HTML, with gaps for what depends on the other lessons."""

    html: Markup
    later: list[Later]
    asked: set[str]  # the topics of its problems
    files: list[str]


def run_lesson(course: Course, lesson: Lesson) -> Ran:
    """This takes over the process. A lecturer's notebook runs in its own folder."""
    os.chdir(mkdtemp() if course.is_packaged else lesson.path.parent)
    sys.path.insert(0, str(Path.cwd()))
    matplotlib.rcParams["backend"] = "module://matplotlib_inline.backend_inline"
    showing, cells = Showing(course, lesson), []
    shell = Shell.instance(
        config=Config({"HistoryManager": {"enabled": False}}),
        ipython_dir=mkdtemp(),
        displayhook_class=_Result,
        display_pub_class=_Displays,
    )
    shell.showing = showing
    for cell in cells_of(lesson.path):
        try:
            if cell.kind == "markdown":
                with speaking(course.language):
                    cells.append(showing.prose.markdown(cell.source, cell.attachments))
            elif cell.kind == "code":
                cells.append(showing.cell(cell.source, shell.outputs_of(cell)))
        except (Exception, SystemExit) as cause:
            language(course.language)
            line, why = cell.source.strip().partition("\n")[0][:60], _worded(cause)
            raise error(
                "site.failed", path=lesson.path, k=cell.number, line=line, why=why
            ) from None
    return Ran(join(cells), showing.later, showing.asked, showing.prose.files)


class Shell(InteractiveShell):
    """It keeps what a kernel would send to the browser."""

    showing: Showing

    def outputs_of(self, cell: Cell) -> list[Markup]:
        self.shown: dict[object, Markup] = {}  # by their display ids
        self.errors: list[BaseException] = []
        with redirect_stdout(io.StringIO()) as self.text:
            result = self.run_cell(cell.source, store_history=True)
        self.keep_text()
        outputs = list(self.shown.values())
        if cause := next(filter(None, [result.error_in_exec, *self.errors]), None):
            if "raises-exception" not in cell.tags:
                raise cause
            outputs.append(printed(_worded(cause)))
        return outputs

    def keep(self, forms: Bundle, about: Bundle | None, name: object = None) -> None:
        self.keep_text()
        self.shown[name or object()] = forms.get(_READY) or self.showing.bundle(forms, about or {})

    def keep_text(self) -> None:
        if text := self.text.getvalue():
            self.shown[object()] = printed(text)
            self.text.seek(0)
            self.text.truncate()

    def init_display_formatter(self) -> None:
        self.display_formatter = _Formatter(parent=self)

    def enable_matplotlib(self, gui: str | None = None) -> Any:
        return super().enable_matplotlib("inline")

    def enable_gui(self, gui: str | None = None) -> None:
        """There is no window to open."""

    def _showtraceback(self, etype: Any, evalue: Any, stb: Any) -> None:
        self.errors.append(evalue)


class _Formatter(DisplayFormatter):
    parent: Shell

    def format(self, obj: Any, include: Any = None, exclude: Any = None) -> Any:
        ready = self.parent.showing.live(obj)
        return super().format(obj, include, exclude) if ready is None else ({_READY: ready}, {})


class _Result(DisplayHook):
    shell: Shell

    def write_output_prompt(self) -> None:
        """A page has no Out[1]."""

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        self.shell.keep(format_dict, md_dict)

    def log_output(self, format_dict: Any) -> None:
        """There is no history."""


class _Displays(DisplayPublisher):
    shell: Shell

    def publish(self, data: Any, metadata: Any = None, *_: Any, **options: Any) -> None:
        self.shell.keep(data, metadata, (options.get("transient") or {}).get("display_id"))

    def clear_output(self, wait: bool = False) -> None:
        self.shell.keep_text()
        self.shell.shown.clear()


def _worded(cause: BaseException) -> str:
    return str(cause) if isinstance(cause, InputError) else f"{type(cause).__name__}: {cause}"
