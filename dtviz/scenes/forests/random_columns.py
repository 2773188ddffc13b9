"""The fewer columns a node draws, the weaker each tree, and the less alike the trees."""

from collections import Counter
from collections.abc import Hashable

import pandas as pd

from dtviz.api.forests import forest
from dtviz.data import load
from dtviz.models.forest import Forest
from dtviz.text import say
from dtviz.text.cells import written
from dtviz.text.numbers import percent
from dtviz.views.canvas.palette import INK, SOFT
from dtviz.views.formulas.latex import fraction, percentage
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.plots.accuracy import percent_axis
from dtviz.views.plots.chart import Axes, Chart
from dtviz.views.web.markup import accent, phrase, titled
from dtviz.views.web.tables import Bar, bars
from dtviz.widgets.scene import Frame, Scene, slider

TREES = 30


def columns_per_split() -> Scene:
    """Forests for the penguins' species whose nodes draw from one column to all six."""
    table = load("penguins").dropna()
    d = table.shape[1] - 1
    forests = {k: forest(table, trees=TREES, columns=k) for k in range(1, d + 1)}
    alone = {k: float(grown.out_of_bag.alone.mean()) for k, grown in forests.items()}
    together = {k: grown.oob_score for k, grown in forests.items()}

    def paint(axes: Axes) -> None:
        for name, scores, colour, dashes in (
            ("together", together, INK, "-"),
            ("alone", alone, SOFT, "--"),
        ):
            axes.plot(list(scores), list(scores.values()), dashes, color=colour)
            axes.text(d + 0.4, scores[d], say(f"random_columns.{name}"), color=colour, va="center")
        axes.set(xlim=(0.5, d + 0.3), xlabel=say("random_columns.columns"), ylim=(0.92, 1.005))
        axes.set_yticks([0.92, 0.94, 0.96, 0.98, 1])
        percent_axis(axes)

    chart = Chart(paint, 540, 320, margins=(52, 8, 92, 44))

    def draw(columns: int) -> Frame:
        one, many, roots = alone[columns], together[columns], _roots(forests[columns], table)
        told = phrase(
            "random_columns.bagging" if columns == d else "random_columns.drawing",
            columns=accent(say("random_columns.k_of_d", k=columns, d=d)),
            roots=sum(map(bool, roots.values())),
            alone=percent(one),
            together=percent(many),
        )
        dots = [*chart.dot(columns, many, percent(many)), *chart.dot(columns, one)]
        entries = [Bar(written(name), n, n) for name, n in roots.items()]
        chance = rf"\frac{{k}}{{d}} = {fraction(columns, d)} = {percentage(columns / d)}"
        return Frame(
            told,
            main=titled(say("random_columns.accuracy"), chart.svg(chart.rule(columns), *dots)),
            side=titled(say("random_columns.roots", n=TREES), bars(entries, longest=TREES)),
            math=worked([Formula(chance, say("random_columns.chance"))]),
        )

    return Scene([slider("columns", say("random_columns.columns"), forests, start=d)], draw)


def _roots(grown: Forest, table: pd.DataFrame) -> dict[Hashable, int]:
    """How many trees begin with each column."""
    counts = Counter(tree.root.split.name for tree in grown.trees)
    return {name: counts[name] for name in table.columns[:-1]}
