"""Whatever is on show, as one figure for a slide: its HTML is laid out again, as a drawing."""

from os import PathLike
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from dtviz.text import one_of
from dtviz.views.canvas.files import FORMATS, destination, on_paper, write
from dtviz.views.slide.layout import laid_out

_UNSEEN = "style, script, button, title, .dt-pictured, .dt-anchor, .dt-grip"
_PANELS = {
    "tree": ".dt-tree",
    "plane": ".dt-plane, .dt-pad",
    **{name: f"[data-panel={name}]" for name in ("say", "main", "side", "more", "math")},
}


def save_slide(html: str, path: str | PathLike[str], panel: str | None = None) -> Path:
    """Write an .svg, .png or .pdf file of everything, or of one panel or tab."""
    file, format = destination(path, FORMATS)
    page: Tag = BeautifulSoup(f"<div>{html}</div>", "html.parser").select("div")[0]
    if panel is not None:
        panels = _panels(page)
        page = panels[one_of("panel", panel, panels)]
    for unseen in page.select(f"{_UNSEEN}, [hidden]"):
        unseen.extract()
    return write(on_paper(laid_out(page)), file, format)


def _panels(page: Tag) -> dict[str, Tag]:
    """The parts that this page has, by name."""
    tabs = zip(page.select(".dt-tab"), page.select(".dt-sheet"), strict=True)
    found = {key.get_text().casefold(): sheet for key, sheet in tabs}
    for name, selector in _PANELS.items():
        if part := next((one for one in page.select(selector) if one.contents), None):
            found[name] = part
    return found
