"""Each subtree's C_α is a straight line in α, and the lowest line is the best subtree."""

from functools import cached_property

import numpy as np
from markupsafe import Markup

from dtviz.api.growing import grow
from dtviz.api.pruning import prune
from dtviz.core.measures import NOISE, Floats
from dtviz.core.pruning.cost_complexity import CostComplexity
from dtviz.data import load
from dtviz.text import error, say
from dtviz.text.numbers import decimal, exact
from dtviz.views.canvas.palette import INK, LINE, SOFT
from dtviz.views.formulas.latex import as_printed
from dtviz.views.plots.chart import Axes, Chart
from dtviz.views.tree.diagram import Diagram
from dtviz.views.tree.icicle import Icicle
from dtviz.views.tree.states import cut_states
from dtviz.views.web.markup import accent, phrase, tag, titled
from dtviz.views.web.tables import table
from dtviz.widgets.scene import Frame, Scene, slider
from dtviz.widgets.steppers.weakest_link import cut_times, score_cell, score_heading, subtree_name

_FEW = 6  # subtrees that can be named on the plot
_MOST_LINES = 60
_MOST_LEAVES = 12  # of a tree that is drawn node by node beside the plot
_WIDEST_RANGE = 20  # the last cut's α over the first one's; past it the axis is logarithmic
_ROWS_SHOWN = 3


def cost_lines(pruning: CostComplexity | None = None) -> Scene:
    """Move α over the subtrees of a cost-complexity pruning; by default, of Zhou's figure 4.5."""
    record = _book_pruning() if pruning is None else pruning
    if not isinstance(record, CostComplexity):
        raise error("envelope.needs_cost_complexity", type=type(record).__name__)
    lines = _Lines(record)
    alphas = lines.alphas
    start = [alpha for alpha in alphas if record.index_at(alpha) == record.chosen] or alphas
    return Scene([slider("alpha", "α", alphas, start[len(start) // 2], figure)], lines.draw)


def _book_pruning() -> object:
    train, validation = load("watermelon-2.0-train"), load("watermelon-2.0-validation")
    navel = train.columns[4]  # by place, as its name depends on the language
    return prune(grow(train, force={(): navel}), "cost-complexity", validation)


def figure(value: float) -> str:
    """To three places however large, since neighbouring subtrees' totals lie close together."""
    return exact(float(decimal(value)))


def _thinned(count: int, most: int) -> list[int]:
    """At most `most` of the indexes below `count`, evenly spaced, with the first and the last."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int).tolist()


class _Lines:
    def __init__(self, record: CostComplexity) -> None:
        self.record, self.cut_at = record, cut_times(record)
        self.starts, self.leaves, self.costs = record.path[["alpha", "leaves", "cost"]].to_numpy().T
        self.count, self.is_small = len(self.starts), record.full.n_leaves <= _MOST_LEAVES
        turns = self.starts[self.starts > 0].tolist() or [1.0]
        self.is_log = turns[-1] > _WIDEST_RANGE * turns[0]
        first, last = float(turns[0]), float(turns[-1])
        self.span = (first / 2, last * 2) if self.is_log else (0.0, last * 4 / 3)
        self.top = 1.3 * (self.costs[-1] + self.span[1])

    @cached_property
    def alphas(self) -> list[float]:
        """Round values, the ties if they are few, and a value for each subtree that these miss."""
        if self.is_log:
            grid = [float(f"{alpha:.2g}") for alpha in np.geomspace(*self.span, 42)[1:-1]]
        else:
            unit = 10 ** np.floor(np.log10(self.span[1] / 12))
            step = next(unit * k for k in (1, 2, 5) if self.span[1] / (unit * k) <= 40)
            grid = [float(f"{k * step:.6g}") for k in range(int(self.span[1] / step + 1e-9) + 1)]
        if self.count <= _FEW:
            ties = self.starts[self.starts >= self.span[0]].tolist()
            grid = [alpha for alpha in grid if not np.isclose(alpha, ties, atol=0).any()] + ties
        met = {self.record.index_at(alpha) for alpha in grid}
        missed = {*_thinned(self.count, 150), self.record.chosen} - met
        extra = (self._roundest(k) for k in missed)
        return sorted({*grid, *(alpha for alpha in extra if alpha >= self.span[0])})

    def _roundest(self, k: int) -> float:
        """An α of few digits at which T_k is best."""
        middle = float(np.append(self.starts, self.span[1])[k : k + 2].mean())
        rounded = (float(f"{middle:.{digits}g}") for digits in range(2, 12))
        return next((alpha for alpha in rounded if self.record.index_at(alpha) == k), middle)

    def draw(self, alpha: float) -> Frame:
        k, chart = self.record.index_at(alpha), self._chart
        lowest = self._total(k, alpha)
        overlay = [chart.rule(alpha), chart.line(*self._line(k)), *chart.dot(alpha, lowest)]
        title = say("envelope.title_log" if self.is_log else "envelope.title")
        plot = titled(
            title, chart.svg(*overlay, chart.grip("alpha", self.alphas)), self._table(k, alpha)
        )
        if not self.is_small:
            states = self._icicle.states(self.record.subtree(k))
            return Frame(self._sentence(k, alpha), plot, self._icicle.panel, states=states)
        tree = tag("div", self._diagram.panel(), class_="dt-titled")
        states = cut_states(self._diagram, None, self.cut_at, k)
        return Frame(
            self._sentence(k, alpha), tag("div", plot, tree, class_="dt-row"), states=states
        )

    def _total(self, k: int, alpha: float) -> float:
        return float(self.costs[k] + alpha * self.leaves[k])

    def _sentence(self, k: int, alpha: float) -> Markup:
        is_last = k == self.count - 1
        is_tie = k > 0 and abs(alpha - self.starts[k]) <= 10 * NOISE * alpha
        return phrase(
            "envelope.tie" if is_tie else "envelope.root" if is_last else "envelope.lowest",
            alpha=figure(alpha),
            name=accent(subtree_name(k)),
            larger=subtree_name(max(k - 1, 0)),
            n=int(self.leaves[k]),
            total=figure(self._total(k, alpha)),
            start=figure(self.starts[k]),
            end=None if is_last else figure(self.starts[k + 1]),
        )

    def _table(self, best: int, alpha: float) -> Markup:
        """The best subtree between its neighbours."""
        record, first = self.record, max(min(best - 1, self.count - _ROWS_SHOWN), 0)
        rows = []
        for k in range(first, min(first + _ROWS_SHOWN, self.count)):
            terms = f"{figure(self.costs[k])} + {figure(alpha)} × {int(self.leaves[k])}"
            total = as_printed(f"{terms} = {figure(self._total(k, alpha))}", "≈")
            rows.append([subtree_name(k), total, score_cell(record, k)])
        header = ["", say("envelope.sum"), score_heading(record)]
        style = f"width:{self._chart.width}px;max-width:100%;margin:auto"
        return tag("div", table(header, rows, [best - first]), style=style)

    def _line(self, k: int) -> tuple[Floats, Floats]:
        """A subtree's line, as far as it stays inside the plot."""
        left, right = self.span
        end = min(right, (self.top - self.costs[k]) / self.leaves[k])
        alphas = np.geomspace(left, end, 40) if self.is_log else np.array([left, end])
        return alphas, self.costs[k] + alphas * self.leaves[k]

    @cached_property
    def _diagram(self) -> Diagram:
        return Diagram(self.record.full, faces=["leaf"])

    @cached_property
    def _icicle(self) -> Icicle:
        return Icicle(self.record.full, height=360)

    @cached_property
    def _chart(self) -> Chart:
        return Chart(self._paint, 400 if self.is_small else 480, 300, margins=(56, 22, 36, 42))

    def _paint(self, axes: Axes) -> None:
        named = {0, self.count - 1} if self.count > _FEW else range(self.count)
        for k in _thinned(self.count, _MOST_LINES):
            alphas, totals = self._line(k)
            axes.plot(alphas, totals, color=LINE, linewidth=1.5 if k in named else 0.7)
            if k in named:
                shift = (17, -4) if alphas[-1] >= self.span[1] else (0, 5)
                place = {"xytext": shift, "textcoords": "offset points", "annotation_clip": False}
                end = (alphas[-1], totals[-1])
                axes.annotate(subtree_name(k), end, ha="center", color=SOFT, **place)  # type: ignore[arg-type]
        smooth = np.geomspace(*self.span, 80) if self.is_log else np.array(self.span)
        alphas = np.union1d(smooth, self.starts[self.starts >= self.span[0]])
        lowest = [self._total(self.record.index_at(alpha), alpha) for alpha in alphas]
        axes.plot(alphas, lowest, color=INK, linewidth=5, alpha=0.85)
        axes.set(xscale="log" if self.is_log else "linear", xlim=self.span, ylim=(0, self.top))
        axes.set_xlabel(say("envelope.axis"))
        axes.minorticks_off()
        axes.locator_params("y", nbins=5)
        axes.locator_params("x", **{"numticks" if self.is_log else "nbins": 5})  # type: ignore[arg-type]
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(lambda value, _: f"{value:.4g}".replace("e+0", "e"))
