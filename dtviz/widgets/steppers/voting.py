"""A forest, tree by tree: the regions average into a soft boundary, and one row's votes come in."""

from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np
from markupsafe import Markup

from dtviz.core.rows import Rows
from dtviz.core.table import Column
from dtviz.models.forest import Forest
from dtviz.models.forest.importances import by_impurity
from dtviz.text import listing, say
from dtviz.text.cells import written
from dtviz.views.canvas.palette import ACCENT, INK, SOFT, display_order
from dtviz.views.canvas.shapes import Disc, Shape
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.plots.accuracy import score_axis, score_name, score_text
from dtviz.views.plots.chart import Axes, Chart
from dtviz.views.plots.plane import Plane
from dtviz.views.plots.shading import Shading
from dtviz.views.plots.votes import Ballot
from dtviz.views.web.markup import accent, footnote, join, legend, phrase, sentences, tag, titled
from dtviz.views.web.tables import class_name
from dtviz.widgets.scene import Frame, Scene, choice, slider
from dtviz.widgets.steppers.plane_panel import axis_columns, axis_menus

SIZES = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 200, 500, 1000, 2000)
MOST_ROWS = 8


def voting(forest: Forest) -> Scene:
    """The scene of `dt.explore(forest)`."""
    view, total = _Voting(forest), len(forest.trees)
    sizes = [*(n for n in SIZES if n < total), total]
    rows = {row: written(forest.data.frame.index[row]) for row in telling_rows(forest)}
    controls = [
        slider("trees", say("voting.trees"), sizes, start=total),
        replace(choice("row", say("voting.row"), rows), kind="menu"),
        *axis_menus(view.numeric, few=()),
    ]
    return Scene(controls, view.draw)


def telling_rows(forest: Forest) -> list[int]:
    """A few training rows, from those that their unseen trees get half right to the surest."""
    data, outputs = forest.data, forest.out_of_bag.outputs
    if data.is_regression:
        doubt = abs(outputs[:, 0] - data.y)
    else:
        doubt = -abs(outputs[np.arange(len(data)), data.y.astype(int)] - 0.6)
    order = np.lexsort([-doubt, np.isnan(data.values).any(axis=0)])  # whole rows first
    ranks = np.geomspace(1, len(data), MOST_ROWS).round().astype(int) - 1
    return (order if len(data) <= MOST_ROWS else order[np.unique(ranks)]).tolist()


class _Voting:
    def __init__(self, forest: Forest) -> None:
        self.forest, self.data, self.rows = forest, forest.data, Rows.of(forest.data)
        worth = by_impurity(forest.trees)
        self.ranked = sorted(self.data.columns, key=lambda column: -worth[column.position])
        self.numeric = axis_columns(self.rows, lambda column: worth[column.position])
        self.metric = score_name(self.data)
        self._ballot = lru_cache(MOST_ROWS)(lambda row: Ballot(forest, row))
        self._plane = lru_cache(8)(lambda x, y: Plane(self.rows, x, y, (440, 310)))
        self._shading = lru_cache(MOST_ROWS)(self._shade)

    def draw(self, trees: int, row: int, x: int = 0, y: int = 1) -> Frame:
        ballot, id = self._ballot(row), written(self.data.frame.index[row])
        outputs = ballot.outputs[:trees]
        votes = titled(say("voting.votes", row=id), ballot.picture(trees))
        lines = [
            Formula(ballot.arithmetic(outputs), say("voting.all_trees")),
            Formula(ballot.arithmetic(outputs[ballot.unseen[:trees]]), say("voting.unseen_trees")),
        ]
        told = phrase(
            "voting.mean" if self.data.is_regression else "voting.vote",
            n=trees,
            trees=accent(say("voting.n_trees", n=trees)),
            row=id,
            answer=ballot.answer(outputs),
            truth=class_name(self.data, self.data.y[row]),
        )
        if self.numeric:
            main, side = self._regions(trees, row, x, y), join([votes, self._curve(trees)])
        else:
            note = footnote(self._cells(row, self.ranked, 6))
            main, side = self._curve(trees), join([votes, titled(say("voting.its_values"), note)])
        return Frame(sentences(told, self._verdict(trees)), main, side, math=worked(lines))

    def _verdict(self, trees: int) -> str:
        score = self.forest.out_of_bag.together[trees - 1]
        if np.isnan(score):
            return say("voting.no_score")
        return say("voting.score", metric=self.metric, score=score_text(self.data, score))

    def _cells(self, row: int, columns: list[Column], most: int) -> str:
        cells = self.data.frame.iloc[[row]].to_dict("records")[0]
        return listing((f"{c.name} = {written(cells[c.name])}" for c in columns), most)

    def _shade(self, plane: Plane, row: int | None) -> Shading:
        held = {} if row is None else {c: self.data.values[c.position, row] for c in self.ranked}
        return Shading(plane, self.forest.trees, held)

    def _regions(self, trees: int, row: int, x: int, y: int) -> Markup:
        """The slice through the chosen row, so that the colour under it is its own vote."""
        across, up = self.numeric[x], self.numeric[min(y, len(self.numeric) - 1)]
        plane = self._plane(across, None if up is across else up)
        others = [c for c in self.ranked if c in self.forest.used_columns - {across, up}]
        shading = self._shading(plane, row if others else None)
        svg = plane.chart.svg(shading.shape(trees), *plane.points(), *self._ring(plane, row))
        held = say("voting.held", values=self._cells(row, others, 2)) if others else ""
        classes = display_order(self.data.target.levels)
        key = legend(class_name(self.data, k) for k in classes)
        note = tag(
            "div", sentences(held, plane.note({})), class_="dt-note", style="contain:inline-size"
        )
        kind = "shares" if classes else "heights" if plane.y else "line"
        return titled(say(f"voting.{kind}"), svg, key, note)

    def _ring(self, plane: Plane, row: int) -> list[Shape]:
        x = self.data.values[plane.x.position, row]
        if not (plane.y or self.data.is_regression):
            return [] if np.isnan(x) else [plane.chart.rule(x)]
        y = self.data.values[plane.y.position, row] if plane.y else self.data.y[row]
        ring = Disc(*plane.chart.at(x, y), 8, stroke=ACCENT, thickness=2.5)
        return [] if np.isnan(x + y) else [ring]

    def _curve(self, trees: int) -> Markup:
        score, chart = self.forest.out_of_bag.together[trees - 1], self._chart
        dot = [] if np.isnan(score) else chart.dot(trees, score, score_text(self.data, score))
        return titled(say("voting.curve", metric=self.metric), chart.svg(chart.rule(trees), *dot))

    @cached_property
    def _chart(self) -> Chart:
        return Chart(self._paint, *((400, 205) if self.numeric else (440, 300)))

    def _paint(self, axes: Axes) -> None:
        alone, together, _ = self.forest.out_of_bag
        total = len(together)
        axes.plot(range(1, total + 1), together, color=INK, linewidth=1.8)
        if not np.isnan(alone).all():
            axes.axhline(float(np.nanmean(alone)), color=SOFT, linewidth=1.2, linestyle="--")
        axes.set_xscale("log")
        ticks = [n for n in (1, 3, 10, 30, 100, 300, 1000) if 1.6 * n < total] + [total]
        axes.set_xticks(ticks, [str(n) for n in ticks])
        axes.minorticks_off()
        axes.set(xlim=(0.7, 1.3 * total), xlabel=say("voting.trees"))
        axes.margins(y=0.25)
        score_axis(axes, self.data, most_ticks=4)
