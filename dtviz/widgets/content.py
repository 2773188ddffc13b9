"""Whatever a scene puts in a frame's panel, as markup."""

import sys
from base64 import b64encode
from io import BytesIO
from typing import Any

import pandas as pd
from markupsafe import Markup

from dtviz.text.cells import written
from dtviz.text.numbers import amount
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.web.markup import asset, join, tag
from dtviz.views.web.tables import MOST_ROWS, table

_MOST_COLUMNS = 20


def content(thing: Any, is_math: bool = False) -> Markup:
    """A string is text or, in the panel for arithmetic, LaTeX. A list is shown in order."""
    if isinstance(thing, Markup):
        return thing
    if isinstance(thing, Formula) or (is_math and isinstance(thing, str) and thing):
        return worked([thing if isinstance(thing, Formula) else Formula(thing.strip("$"))])
    if isinstance(thing, list | tuple):
        return join(tag("div", content(part, is_math)) for part in thing)
    if isinstance(thing, pd.DataFrame | pd.Series):
        return _table(pd.DataFrame(thing))
    if hasattr(figure := getattr(thing, "figure", thing), "savefig"):
        return _figure(figure)
    if hasattr(thing, "_repr_html_"):  # the stage has the stylesheet already
        return Markup(thing._repr_html_().replace(tag("style", Markup(asset("style.css"))), ""))
    return join([thing if thing is None else str(thing)])


def _table(frame: pd.DataFrame) -> Markup:
    shown, rest = frame.iloc[:MOST_ROWS, :_MOST_COLUMNS], ["…"] * (frame.shape[1] > _MOST_COLUMNS)
    header = [frame.index.name or "", *map(written, shown.columns), *rest]
    rows = [
        [*(amount(x) if isinstance(x, float) and x == x else written(x) for x in row), *rest]
        for row in shown.itertuples()
    ]
    return table(header, rows, more=len(frame) - len(shown))


def _figure(figure: Any) -> Markup:
    """As an image, so that its ids and styles stay its own. pyplot must not show it again."""
    svg = BytesIO()
    figure.savefig(svg, format="svg", bbox_inches="tight", metadata={"Date": None})
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)
    source = "data:image/svg+xml;base64," + b64encode(svg.getvalue()).decode()
    title = " ".join([figure.get_suptitle(), *(axes.get_title() for axes in figure.axes)]).strip()
    return Markup('<img src="{}" alt="{}" style="max-width:100%">').format(source, title)
