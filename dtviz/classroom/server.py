"""A Jupyter server extension, by which a saved lesson opens whole.

Installing dtviz turns it on, through `server.json`, for every way of starting Jupyter.
"""

from typing import Any

import nbformat
from jupyter_server.serverapp import ServerApp
from nbformat.sign import NotebookNotary

from dtviz.classroom.lab import EDITIONS, lessons, packaged

WIDGET = "application/vnd.jupyter.widget-view+json"
STILL = 'class="dt-saved"'


def trust_lessons(notary: NotebookNotary) -> None:
    """Sign the packaged lessons. A signature is of the content, so it covers only exact copies.

    Jupyter strips the formulas and drawings from a notebook that has one output it does not
    trust, as a half-run lesson would.
    """
    for name in lessons(*EDITIONS):
        notary.sign(nbformat.reader.reads((packaged() / name).read_bytes()))


def keep_stills(model: dict[str, Any], **_: object) -> None:
    """Save a dtviz widget as its still. Without its kernel, the widget would show an error."""
    if model.get("type") == "notebook":
        for cell in model["content"].get("cells", []):
            for output in cell.get("outputs", []):
                if STILL in "".join(output.get("data", {}).get("text/html", "")):
                    output["data"].pop(WIDGET, None)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(app: ServerApp) -> None:
    def attach() -> None:
        app.contents_manager.register_pre_save_hook(keep_stills)
        trust_lessons(app.contents_manager.notary)

    app.io_loop.add_callback(attach)  # after jupytext, which replaces the contents manager
