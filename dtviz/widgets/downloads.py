"""Links to files that are made only when they are clicked."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict, List, Unicode

from dtviz.text import InputError, current_language, say, speaking
from dtviz.widgets.scripts import module


class Downloads(AnyWidget):
    """The browser asks for one of `names`, and gets its bytes or a sentence on why not."""

    _esm = module("renderDownloads", "downloads.js")
    names = List(Unicode()).tag(sync=True)
    words = Dict().tag(sync=True)

    def __init__(self, names: Sequence[str], make: Callable[[str], bytes]) -> None:
        words = {"title": say("playground.save"), "busy": say("playground.drawing")}
        super().__init__(names=list(names), words=words)
        self.make, self._language = make, current_language()
        self.on_msg(self._asked)

    def _asked(self, _: object, request: Mapping[str, Any], __: object) -> None:
        if (name := request["name"]) in self.names:
            try:
                with speaking(self._language):
                    self.send({"name": name}, [self.make(name)])
            except InputError as problem:  # such as no font for a PNG
                self.send({"name": name, "problem": str(problem)})
