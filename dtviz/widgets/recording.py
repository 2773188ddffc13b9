"""Every frame of a scene, stored in a page, so that it plays with no Python."""

import base64
import gzip
import json
import math
import re
from dataclasses import asdict, replace
from typing import Any

from markupsafe import Markup

from dtviz.api.progress import Progress
from dtviz.text import error, say, speaking
from dtviz.views.tree.states import NODE_ID
from dtviz.views.web.markup import tag
from dtviz.widgets.scene import Frame, Position, Scene
from dtviz.widgets.scripts import STAGE

MOST_FRAMES = 1_000
PLAYER = ("elements.js", "steps.js", *STAGE, "player.js")

_BEFORE_A_TAG = re.compile("(?=<[a-z])")


def stage_words() -> dict[str, str]:
    """The words that the scripts add by themselves, most of them on buttons."""
    names = ("back", "forward", "play", "pause", "zoom_in", "zoom_out", "fit", "not_yet")
    heard = {name: say(f"stage.{name}") for name in ("step", "cut_off")}
    return {name: say(f"scene.{name}") for name in names} | heard


def recorded(scene: Scene, progress: Progress | None = None) -> Markup:
    """The element that `PLAYER` brings to life. Without scripts, it shows the first frame."""
    total = math.prod(len(control.declared) for control in scene.controls)
    if total > MOST_FRAMES:
        raise error("scene.too_many_frames", n=total, most=MOST_FRAMES)
    reel, report = _Reel(scene), progress or (lambda share: None)
    for position in scene.positions():
        reel.add_frame(position)
        report(0.4 * len(reel.frames) / total)
    for done, (position, node) in enumerate(reel.clicks, start=1):  # the list grows meanwhile
        reel.add_close_up(position, node)
        report(0.4 + 0.6 * done / len(reel.clicks))
    packed = gzip.compress(json.dumps(reel.data(), separators=(",", ":")).encode(), mtime=0)
    data = tag("script", base64.b64encode(packed).decode(), type="application/gzip")
    return tag("div", scene.frame().still(), data, class_="dtviz dt-recording")


class _Reel:
    """Frames share most of their markup, so each panel is stored as a list of shared pieces."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.pieces: dict[str, int] = {}
        self.panels: dict[str, tuple[int, list[int]]] = {}
        self.frames: dict[str, dict[str, Any]] = {}
        self.close_ups: dict[str, dict[str, Any]] = {}
        self.clicks: list[tuple[Position, int]] = []

    def add_frame(self, position: Position) -> None:
        self.frames[_key(position)] = self._stored(position, self.scene.frame(position))

    def add_close_up(self, position: Position, node: int) -> None:
        closer = self.scene.close_up(position, node)
        self.close_ups[self._click(position, node)] = self._stored(position, closer)

    def data(self) -> dict[str, Any]:
        with speaking(self.scene.language):
            words = stage_words()
        controls = [
            asdict(replace(control, values=(), few=list(control.declared)))
            for control in self.scene.controls
        ]
        panels = [pieces for _, pieces in self.panels.values()]
        stored = {"frames": self.frames, "closeUps": self.close_ups, "panels": panels}
        return {"controls": controls, "words": words, "pieces": list(self.pieces), **stored}

    def _stored(self, position: Position, frame: Frame) -> dict[str, Any]:
        """Each node that a frame brings into sight may be clicked, and so needs a close-up."""
        panels = frame.panels()
        for node in NODE_ID.findall("".join(panels.values())) if self.scene.inspect else []:
            if (click := self._click(position, int(node))) not in self.close_ups:
                self.close_ups[click] = {}
                self.clicks.append((position, int(node)))
        stored = {name: self._panel(html) for name, html in panels.items()}
        return {**stored, "states": dict(frame.states)}

    def _click(self, position: Position, node: int) -> str:
        pairs = zip(self.scene.controls, position, strict=True)
        return f"{_key(tuple(k for control, k in pairs if control.kind != 'steps'))}#{node}"

    def _panel(self, html: str) -> int:
        if html not in self.panels:
            parts = _BEFORE_A_TAG.split(str(html))
            pieces = [self.pieces.setdefault(part, len(self.pieces)) for part in parts]
            self.panels[html] = (len(self.panels), pieces)
        return self.panels[html][0]


def _key(position: Position) -> str:
    return ",".join(map(str, position))
