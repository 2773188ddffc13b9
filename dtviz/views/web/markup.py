"""HTML and SVG are made here, so that users' text is escaped in one place.

A `Markup` is finished markup; any other value is text, and is escaped where it is put in.
"""

import re
from collections.abc import Hashable, Iterable
from functools import cache, lru_cache
from importlib.resources import files

from markupsafe import Markup, escape

from dtviz.text import current_language, template

_CONTROL = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def printable(text: object) -> str:
    """Text without the control characters that XML and Graphviz choke on."""
    return _CONTROL.sub(" ", str(text))


def join(parts: Iterable[object]) -> Markup:
    """Parts one after another. Nested lists are flattened, and None is left out."""
    return Markup(_html(tuple(parts)))


def tag(name: str, /, *children: object, **attributes: object) -> Markup:
    """An element. In attribute names `_` stands for `-`, and `class_` for `class`.

    >>> print(tag("b", "R&D", class_="dt-accent"))
    <b class="dt-accent">R&amp;D</b>
    """
    listed = [_attribute(key, value) for key, value in attributes.items() if value is not None]
    return Markup(f"<{name}{''.join(listed)}>{_html(children)}</{name}>")


def phrase(key: str, /, **values: object) -> Markup:
    """`say` for HTML: the values are escaped, unless they are markup."""
    return escape(template(key, values.get("n"))).format(**values)


def sentences(*parts: object) -> Markup:
    """Whole sentences one after another, spaced as the language spaces them."""
    gap = "" if current_language() == "zh" else " "
    return Markup(gap).join(join([part]) for part in parts if part)


def accent(text: object) -> Markup:
    """The words that name the step you are on."""
    return tag("b", text, class_="dt-accent")


def titled(title: object, *content: object) -> Markup:
    """A table or plot under a small heading."""
    return tag("div", tag("div", title, class_="dt-title"), *content, class_="dt-titled")


def footnote(*content: object) -> Markup:
    """A line of small print."""
    return tag("div", *content, class_="dt-note")


def legend(entries: Iterable[object]) -> Markup:
    """A key in small print, which wraps between its entries."""
    return tag("div", [tag("span", entry) for entry in entries], class_="dt-legend dt-note")


def pair(panels: Iterable[Markup]) -> Markup:
    """Two titled pictures side by side, where there is room."""
    return tag("div", panels, class_="dt-row dt-pair")


def half(*content: object) -> Markup:
    """One of two parts of a row, whose width does not depend on what it holds."""
    return tag("div", *content, style="flex:1 1 320px;min-width:0")


@cache
def asset(name: str) -> str:
    """The text of a stylesheet or script in `web/`."""
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def root_attributes() -> dict[str, str]:
    """The `_ignore` classes stop Jupyter from typesetting a user's "$" as mathematics."""
    lang = "zh-Hans" if current_language() == "zh" else "en"
    return {"class": "dtviz tex2jax_ignore mathjax_ignore", "lang": lang}


def output(*content: object) -> str:
    """A self-contained piece of HTML, for a notebook cell to show."""
    return str(tag("div", tag("style", Markup(asset("style.css"))), *content, **root_attributes()))


def _html(part: object) -> str:
    if isinstance(part, Markup):
        return part
    if isinstance(part, Iterable) and not isinstance(part, str):
        return "".join([_html(inner) for inner in part if inner is not None])
    return escape(printable(part))


@lru_cache(maxsize=4096, typed=True)  # a picture repeats a few colours and sizes many times
def _attribute(key: str, value: Hashable) -> str:
    text = f"{round(value, 2):g}" if isinstance(value, float) else escape(printable(value))
    return f' {key.rstrip("_").replace("_", "-")}="{text}"'
