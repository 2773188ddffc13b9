"""An inline SVG, made to stand without the stylesheet."""

import re
from base64 import b64decode

from bs4 import BeautifulSoup, NavigableString, Tag
from markupsafe import Markup

from dtviz.views.canvas.palette import ACCENT, THEMED
from dtviz.views.canvas.shapes import Drawing, Rendered
from dtviz.views.web.markup import tag

# What style.css does with a node's state.
_OUT_OF_SIGHT = """[data-state~=hidden], :not([data-state~=open]) > .dt-face-open,
    :not([data-state~=leaf]) > .dt-face-leaf, metadata,
    :is([data-state~=open], [data-state~=leaf]) > .dt-face-ask"""
_PAINT = {
    "[data-state~=faded]": {"opacity": "0.4"},
    "[data-state~=gone]": {"opacity": "0.15"},
    ".dt-dim": {"opacity": "0.3"},
    "[data-state~=current] .dt-box": {"stroke": ACCENT, "stroke-width": "3"},
    "[data-state~=path] .dt-branch": {"stroke": ACCENT, "stroke-opacity": "0.7"},
}
_CASED = {name.lower(): name for name in ("clipPath", "preserveAspectRatio")}
_FOR_SCRIPTS = re.compile("data-|aria-|class$|role$")


def picture(element: Tag) -> Drawing:
    """An `svg`, or the `img` in which a scene shows a matplotlib figure."""
    if element.name == "img":
        kind, _, data = str(element.get("src")).partition(",")
        source = b64decode(data).decode() if kind == "data:image/svg+xml;base64" else ""
        svg = BeautifulSoup(source[source.find("<svg") :], "html.parser").svg
        return picture(svg) if svg else Drawing(0, 0, [])
    *_, width, height = map(float, str(element.get("viewbox", "0 0")).split())
    for unseen in element.select(f"{_OUT_OF_SIGHT}, style"):
        unseen.extract()
    for selector, paint in _PAINT.items():
        for shape in element.select(selector):
            shape.attrs |= paint
    clips: dict[str, Markup] = {}
    for shape in element.select('[clip-path^="inset"]'):
        top, right, bottom, left = map(float, re.findall(r"[\d.]+", str(shape["clip-path"])))
        size = {"width": width - left - right, "height": height - top - bottom}
        name = "-".join(f"{x:g}" for x in (left, top, *size.values()))
        clips[name] = tag("clipPath", tag("rect", x=left, y=top, **size), id=f"clip-{name}")
        shape["clip-path"] = f"url(#clip-{name})"
    shapes = tag("g", tag("defs", clips.values()), map(_plain, element.children))
    return Drawing(width, height, [Rendered(shapes)])


def _plain(element: object) -> object:
    if not isinstance(element, Tag):
        return element if type(element) is NavigableString else None  # no comments
    attributes = {
        _CASED.get(name, name.removeprefix("xlink:")): _unthemed(str(value))
        for name, value in element.attrs.items()
        if not _FOR_SCRIPTS.match(name)
    }
    name = _CASED.get(element.name, element.name)
    return tag(name, map(_plain, element.children), **attributes)


def _unthemed(value: str) -> str:
    return re.sub(r"var\(--dt-(\w+)\)", lambda name: THEMED.get(name[1], "none"), value)
