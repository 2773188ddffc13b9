"""A bootstrap sample, and how much it changes the tree."""

from functools import cache

import numpy as np
from markupsafe import Markup

from dtviz.api.growing import prepare
from dtviz.core.grow import grow_from
from dtviz.core.rows import Rows
from dtviz.core.tree import Tree
from dtviz.data import load
from dtviz.models.forest.chance import bootstrap
from dtviz.text import say
from dtviz.views.canvas.palette import display_order
from dtviz.views.formulas.latex import fraction, percentage
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.plots.plane import Plane
from dtviz.views.web.markup import accent, footnote, join, legend, phrase, tag, titled
from dtviz.views.web.tables import Bar, bars, class_name
from dtviz.widgets.scene import Frame, Scene, slider

SAMPLES = 12
_SIZE = (290, 290)  # two fit beside the evidence


def resample() -> Scene:
    """Draw the penguins again with replacement, and see the tree for their sex change."""
    everything, method = prepare(load("penguins").iloc[:, [2, 4, 5]].dropna(), method="cart")
    data, m = everything.data, len(everything)
    plane = Plane(everything, data.columns[0], data.columns[1], _SIZE)

    def picture(title: str, tree: Tree) -> Markup:
        svg = plane.chart.svg(*plane.regions(tree, {}), *plane.points(tree.training))
        return titled(title, svg, footnote(_summary(tree)))

    whole = grow_from(everything, method)
    left, first = picture(say("resampling.whole", n=m), whole), whole.predict(data.frame)
    key = legend(class_name(data, k) for k in display_order(data.target.levels))

    @cache
    def draw(sample: int) -> Frame:
        rows = Rows.of(data, bootstrap(data, np.random.default_rng(sample)))
        tree, missed = grow_from(rows, method), m - len(rows)
        changed = int((tree.predict(data.frame) != first).sum())
        right = picture(say("resampling.drawn"), tree)
        name = accent(say("resampling.sample_k", k=sample))
        expected = rf"\left(1-{fraction(1, m)}\right)^{{{m}}} = {percentage((1 - 1 / m) ** m)}"
        lines = [
            Formula(f"{fraction(missed, m)} = {percentage(missed / m)}", say("resampling.missed")),
            Formula(expected, say("resampling.expected")),
        ]
        return Frame(
            phrase("resampling.resampled", sample=name, n=m, missed=missed, changed=changed),
            main=join([tag("div", left, right, class_="dt-row"), key]),
            side=titled(say("resampling.how_often"), _times_drawn(rows)),
            math=worked(lines),
        )

    return Scene([slider("sample", say("resampling.sample"), range(1, SAMPLES + 1))], draw)


def _summary(tree: Tree) -> str:
    return say("resampling.summary", n=tree.n_leaves, root=tree.root.split.condition(0))


def _times_drawn(rows: Rows) -> Markup:
    counts = np.bincount(np.minimum(rows.weights, 4).astype(int), minlength=5).tolist()
    counts[0] = len(rows.data) - len(rows)
    entries = [Bar(say(f"resampling.times_{k}"), n, n, k == 0) for k, n in enumerate(counts)]
    return bars(entries, longest=0.45 * len(rows.data))
