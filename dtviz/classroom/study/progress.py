"""`dt.progress`: what was tried, solved and missed, and what to do next.

The view is made empty here, and `views/web/progress.js` fills it in, in a notebook and on the site
alike. So no saved notebook or page holds anybody's record.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from anywidget import AnyWidget
from markupsafe import Markup
from traitlets import Dict, Unicode

from dtviz.classroom import record
from dtviz.classroom.lab import lessons, number_of, title_of
from dtviz.classroom.study.schedule import GAPS
from dtviz.classroom.study.skills import Skill, skills
from dtviz.text import current_language, say, speaking, template
from dtviz.views.web.markup import asset, output, root_attributes, tag
from dtviz.widgets.scripts import module

MOST_BYTES = 2_000_000
"""Of a record to import: some 20,000 attempts."""

_WORDS = (
    *("tally", "untried", "reread", "next_review", "next_lesson", "next_function", "next_exam"),
    *("due_later", "imported", "imported_some", "not_a_record", "too_large", "erased"),
)


def progress(*, language: str | None = None) -> "ProgressView":
    """Your record, lesson by lesson, with buttons to export, import and erase it."""
    with speaking(language):
        return ProgressView()


class ProgressView(AnyWidget):
    """The browser asks to read, add to or erase the record, and is sent it as it then is."""

    _esm = module("renderProgress", "attempts.js", "progress.js")
    _ipython_display_ = None  # or ipywidgets 7, which Colab has, would pass over the mimebundle
    html = Unicode().tag(sync=True)
    kept = Dict().tag(sync=True)

    def __init__(self) -> None:
        titles = {number_of(name): title_of(name) for name in lessons(current_language())}
        self.language, taught = current_language(), {one.lesson for one in skills().values()}
        listed = tallies({number: title for number, title in titles.items() if number in taught})
        self.empty = overview(listed, titles=titles, **timetable(skills()))
        inside = tag("div", self.empty, class_="dtviz-stage")
        classes = [*root_attributes()["class"].split(), "dtviz-widget"]
        super().__init__(html=output(_style(), inside), _dom_classes=classes)
        self.on_msg(self._asked)
        self._asked(self, {}, [])

    def _asked(self, _: object, request: Mapping[str, Any], __: object) -> None:
        with speaking(self.language):
            problem = record.erase() if request.get("erase") else None
            problem = problem or record.add(record.parse(request.get("add", "")))
            self.kept = {
                "text": record.lines(record.attempts()),
                "notice": problem or record.notice(),
                "said": "" if problem else request.get("said", ""),
            }

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        with speaking(self.language):
            line = tag("div", say("study.saved"), class_="dt-saved")
            data["text/html"] = output(_style(), line, self.empty)
        data["text/plain"] = repr(self)
        return data, metadata

    def __repr__(self) -> str:
        return "<Progress widget>"


def overview(content: Markup, words: Mapping[str, str] | None = None, **more: object) -> Markup:
    """What to do next, some content with a `tally` for each lesson, and the record's buttons."""
    usual = {name: template(f"study.{name}") for name in _WORDS}
    plan = {"words": {**usual, **(words or {})}, "mostBytes": MOST_BYTES, **more}
    keys = [_key(name) for name in ("export", "import", "erase")]
    sure = [tag("span", say("study.sure")), _key("erase_now"), _key("keep")]
    return tag(
        "div",
        tag("div", say("study.begin"), class_="dt-next", role="status"),
        tag("div", class_="dt-kept", role="status"),
        content,
        tag("div", keys, tag("input", type="file", hidden=""), class_="dt-record-keys"),
        tag("div", sure, class_="dt-record-keys", role="alert", hidden=""),
        tag("div", class_="dt-said", role="status"),
        class_="dt-record",
        data_plan=json.dumps(plan, ensure_ascii=False),
    )


def timetable(known: Mapping[str, Skill], gaps: Sequence[int] = GAPS) -> dict[str, Any]:
    """What `attempts.js` needs, besides the record, to say what is due."""
    return {"skills": {name: skill._asdict() for name, skill in known.items()}, "gaps": gaps}


def empty_tally(number: int) -> Markup:
    """Where a lesson's counts go. The browser fills it in."""
    bar = tag("span", class_="dt-meter", aria_hidden="true")
    return tag("div", bar, tag("span", say("study.untried")), class_="dt-tally", data_lesson=number)


def tallies(titles: Mapping[int, str]) -> Markup:
    rows = [[tag("div", title), empty_tally(number)] for number, title in titles.items()]
    return tag("div", rows, class_="dt-tallies")


def _key(name: str) -> Markup:
    return tag("button", say(f"study.{name}"), type="button", name=name)


def _style() -> Markup:
    return tag("style", Markup(asset("progress.css")))
