"""A scene as one self-contained page, for a projector or for printing as slides."""

from os import PathLike
from pathlib import Path

from dtviz.api.progress import Progress
from dtviz.text import say, speaking, template
from dtviz.text.paths import typed_path
from dtviz.views.web.markup import tag
from dtviz.views.web.page import document
from dtviz.widgets.recording import PLAYER, recorded
from dtviz.widgets.scene import Scene


def save_lecture(
    scene: Scene, path: str | PathLike[str], title: str | None, progress: Progress | None = None
) -> Path:
    """Nothing is written until every frame has been drawn."""
    file = typed_path(path)
    title = title or file.stem
    with speaking(scene.language):
        keys = [
            tag("button", say("scene.present"), id="present"),
            tag("button", say("scene.print"), id="print", data_more=template("tree.and_more")),
        ]
        hint = tag("span", say("scene.lecture_hint"), class_="dt-note")
        header = tag("header", tag("h1", title), hint, tag("div", keys, class_="dt-keys"))
        body = [header, tag("main", recorded(scene, progress))]
        styles, scripts = ["controls.css", "motion.css", "lecture.css"], [*PLAYER, "lecture.js"]
        file.write_text(document(title, body, styles, scripts), encoding="utf-8")
    return file
