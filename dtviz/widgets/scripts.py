"""The JavaScript of a widget that is drawn in the browser."""

from dtviz.views.web.markup import asset

STAGE = (
    "squeeze.js",
    "zoom.js",
    "screen.js",
    "nodes.js",
    "travel.js",
    "glide.js",
    "grips.js",
    "pointing.js",
    "stage.js",
)
"""The scripts that make a `Stage`, in a notebook or a saved page."""


def module(render: str, *scripts: str) -> str:
    """An anywidget's module: some scripts of `web/`, and the function among them that draws it."""
    code = map(asset, ["elements.js", "connection.js", *scripts])
    hooks = f"export default {{ initialize: outlastLateStart, render: {render} }};"
    return "\n".join([*code, hooks])
