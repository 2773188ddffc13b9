"""The lessons' Markdown as HTML, with formulas as MathML and links that lead to pages."""

import re
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from dtviz.views.formulas.latex import math


def prose(markdown: str) -> Markup:
    """The lessons are the package's own text, so their HTML, such as <details>, is kept."""
    html = re.sub(r'(href="[^":]*)\.ipynb', r"\1.html", _parser().render(markdown))
    scrolling = html.replace("<table>", '<div class="dt-scroll"><table>')
    return Markup(scrolling.replace("</table>", "</table></div>"))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("table")
    parser.use(anchors_plugin, slug_func=lambda title: title.replace(" ", "-"))  # as Jupyter's
    return parser.use(dollarmath_plugin, double_inline=True, renderer=_formula)


def _formula(latex: str, options: dict[str, Any]) -> str:
    aligned = re.sub(r"\\\\\[\w+\]", r"\\\\", latex.replace("{aligned}", "{split}"))
    return math(" ".join(aligned.split()), inline=not options["display_mode"])
