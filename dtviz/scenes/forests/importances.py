"""A column of lottery tickets fools the impurity importance, but not the permutation one."""

import numpy as np
import pandas as pd
from markupsafe import Markup

from dtviz.api.forests import forest
from dtviz.data import load
from dtviz.text import say
from dtviz.text.numbers import percent
from dtviz.views.web.markup import accent, footnote, phrase, tag, titled
from dtviz.views.web.tables import Bar, bars
from dtviz.widgets.scene import Frame, Scene, slider

TREES = 30
TICKETS = (2, 5, 10, 20, 50, 100)


def two_importances() -> Scene:
    """Predict the penguins' sex from four measurements and a ticket that is drawn at random."""
    penguins, ticket = load("penguins").iloc[:, 1:6].dropna(), say("importances.ticket")

    def draw(values: int) -> Frame:
        table = penguins.copy()
        table.insert(
            4, ticket, np.random.default_rng(0).integers(values, size=len(table)).astype(str)
        )
        found = forest(table, trees=TREES).importances
        told = phrase(
            "importances.told",
            values=accent(say("importances.n_values", n=values)),
            share=percent(found["impurity"][ticket]),
            rank=int(found["impurity"].rank(ascending=False)[ticket]),
            n=len(found),
            points=_points(abs(found["permutation"][ticket])),
        )
        impurity = _panel("impurity", found["impurity"], list(map(percent, found["impurity"])), 0.5)
        shuffled = _panel(
            "shuffled", found["permutation"], list(map(_points, found["permutation"])), 0.25
        )
        return Frame(told, main=tag("div", impurity, shuffled, class_="dt-row"))

    return Scene(
        [slider("values", say("importances.values"), TICKETS, start=20)], draw
    ).drawn_ahead()


def _points(change: float) -> str:
    return f"{100 * change:z.1f}".replace("-", "−")


def _panel(name: str, values: pd.Series, texts: list[str], longest: float) -> Markup:
    entries = [
        Bar(column, max(value, 0), text, lit=column == values.index[-1])
        for (column, value), text in zip(values.items(), texts, strict=True)
    ]
    note = footnote(say(f"importances.{name}_note"))
    panel = titled(say(f"importances.{name}"), bars(entries, longest), note)
    return tag("div", panel, style="flex:1 1 320px")
