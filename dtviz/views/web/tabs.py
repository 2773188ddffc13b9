"""Evidence that shares a place."""

from collections.abc import Mapping

from markupsafe import Markup

from dtviz.views.web.markup import tag


def tabs(sheets: Mapping[str, object]) -> Markup:
    """Each sheet under its name. The first is on show until `screen.js` hears a click."""
    keys = [
        tag("button", name, class_="dt-tab", aria_pressed="false" if k else "true")
        for k, name in enumerate(sheets)
    ]
    shown = [
        tag("div", sheet, class_="dt-sheet", hidden="" if k else None)
        for k, sheet in enumerate(sheets.values())
    ]
    return tag("div", tag("div", keys), shown, class_="dt-tabs")
