"""The two widgets that `pickers.js` draws in the browser."""

from anywidget import AnyWidget
from traitlets import Dict, Int, List, Unicode

from dtviz.widgets.scripts import module

MOST_UPLOAD_BYTES = 10_000_000
"""Jupyter's websocket closes, without a word, on a message of more than 10 MiB."""


class Upload(AnyWidget):
    """Sends a message with a file's `name` and `size`, and its bytes if they can be sent."""

    _esm = module("renderUpload", "pickers.js")
    description = Unicode().tag(sync=True)
    most_bytes = Int(MOST_UPLOAD_BYTES).tag(sync=True)


class Ticks(AnyWidget):
    """Each of `columns` has a `place`, a `name` and a `reason`; `ticked` holds places."""

    _esm = module("renderTicks", "pickers.js")
    description = Unicode().tag(sync=True)
    words = Dict().tag(sync=True)
    columns = List(Dict()).tag(sync=True)
    ticked = List(Int()).tag(sync=True)
