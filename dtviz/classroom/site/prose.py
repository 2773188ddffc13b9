"""A lesson's Markdown as HTML, with formulas as MathML, and its links and pictures made to work."""

import mimetypes
import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Comment, Tag
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from dtviz.text import error
from dtviz.views.formulas.latex import math
from dtviz.views.web.markup import tag

Bundle = Mapping[str, Any]
"""One thing in several forms, by media type, as Jupyter keeps it."""


@dataclass
class Prose:
    """For the notebooks of one `folder`. Their HTML is their author's own, so it is kept."""

    folder: Path
    page_for: Callable[[Path, Path], str | None]
    files: list[str] = field(default_factory=list)  # linked to, and not notebooks

    def markdown(self, source: str, attachments: Mapping[str, Bundle] | None = None) -> Markup:
        soup = _rendered(source)
        for table in soup("table"):
            table.wrap(soup.new_tag("div", attrs={"class": "dt-scroll"}))
        return tag("div", self._settled(soup, attachments or {}), class_="dt-prose")

    def html(self, html: str) -> Markup:
        return self._settled(BeautifulSoup(f"<div>{html}</div>", "html.parser"), {})

    def _settled(self, soup: BeautifulSoup, attachments: Mapping[str, Bundle]) -> Markup:
        for framed in soup.select("img[src], iframe[src]"):
            source = str(framed["src"])
            if framed.name == "iframe" or urlsplit(source).netloc:  # a page makes no request
                words = str(framed.get("alt") or source)
                link = soup.new_tag("a", href=source, string=words)
                framed.replace_with(words if framed.find_parent("a") else link)
            elif not source.startswith("data:"):
                framed["src"] = self._picture(source, attachments)
        for link in soup.select("a[href]"):
            self._lead(link)
        return Markup(soup.decode())

    def _picture(self, source: str, attachments: Mapping[str, Bundle]) -> str:
        name = unquote(source.removeprefix("attachment:"))
        if source.startswith("attachment:"):
            attached = {unquote(key): bundle for key, bundle in attachments.items()}
            for kind, data in attached.get(name, {}).items():
                return data_address(kind, "".join(data))
        path = self.folder / unquote(urlsplit(source).path)
        kind = mimetypes.guess_type(path.name)[0] or ""
        if not (kind.startswith("image/") and path.is_file()):
            raise error("site.no_picture", name=name)
        return data_address(kind, path.read_bytes())

    def _lead(self, link: Tag) -> None:
        """A link to a notebook leads to its page; if it has none, only the words are left."""
        address = urlsplit(str(link["href"]))
        path = unquote(address.path)
        if address.scheme or address.netloc or not path:
            return
        if not path.endswith(".ipynb"):
            self.files.append(path)
        elif page := self.page_for((self.folder / path).resolve(), self.folder):
            link["href"] = address._replace(path=page).geturl()
        elif link.text in ("English", "中文版"):  # a switch to an edition that is not published
            link.decompose()
        else:
            link.unwrap()


def data_address(kind: str, data: str | bytes) -> str:
    """Jupyter keeps a picture as bytes, as base64 or, if it is SVG, as text."""
    data = data.encode() if isinstance(data, str) and "<" in data else data
    text = b64encode(data).decode() if isinstance(data, bytes) else "".join(data.split())
    return f"data:{kind};base64,{text}"


def title_and_opening(cells: Iterable[str]) -> tuple[str, str]:
    """The first main heading, as text, and the paragraph under it, as HTML that links nowhere."""
    for soup in map(_rendered, cells):
        if heading := soup.h1:
            below = heading.find_next_sibling()
            for part in soup.select("a, img"):
                part.unwrap()
            opening = below.decode() if below and below.name == "p" else ""
            return " ".join(heading.get_text().split()), opening
    return "", ""


def _rendered(markdown: str) -> BeautifulSoup:
    """Without what Jupyter would not show either, such as an answer in a comment."""
    soup = BeautifulSoup(_parser().render(markdown), "html.parser")
    for unseen in [*soup.select("script, style"), *soup(string=lambda s: isinstance(s, Comment))]:
        unseen.extract()
    return soup


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.use(anchors_plugin, max_level=6, slug_func=lambda title: title.replace(" ", "-"))
    parser.use(amsmath_plugin, renderer=lambda latex: _formula(latex, {"display_mode": True}))
    return parser.use(dollarmath_plugin, double_inline=True, renderer=_formula)


def _formula(latex: str, options: dict[str, Any]) -> str:
    aligned = re.sub(r"\{(aligned|align\*?)\}", "{split}", latex)
    plain = re.sub(r"\\(begin|end)\{equation\*?\}", "", re.sub(r"\\\\\[\w+\]", r"\\\\", aligned))
    try:
        return math(" ".join(plain.split()), inline=not options["display_mode"])
    except Exception as cause:  # the converter's errors have no class in common
        raise error("site.bad_formula", latex=latex.strip()) from cause
