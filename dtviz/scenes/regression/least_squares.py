"""A regression tree by hand, on Li Hang's ten points: one leaf, one cut, then all the steps."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from dtviz.api.growing import grow
from dtviz.core.criteria import SQUARED_ERROR
from dtviz.core.measures import Floats
from dtviz.core.node import Node
from dtviz.core.search import threshold_curve
from dtviz.core.splits import Threshold
from dtviz.core.tree import Tree
from dtviz.data import load
from dtviz.text import say
from dtviz.text.numbers import amount, decimal, exact
from dtviz.views.canvas.palette import ACCENT, SOFT
from dtviz.views.canvas.shapes import Label, Shape
from dtviz.views.formulas.squared_error import mean_line
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.plots.chart import Axes, Chart
from dtviz.views.plots.regression_fit import FITTED, Fit
from dtviz.views.web.markup import accent, footnote, join, pair, phrase, titled
from dtviz.widgets.scene import Frame, Scene, slider, stepper

_SIZE = (364, 310)  # two fit side by side in a 700 px column
_SSE = r"\mathrm{SSE}"


def one_leaf() -> Scene:
    """Move the one number that a leaf predicts. Its squared error is lowest at the mean."""
    tree = grow(load("ten-points"), max_depth=0)
    rows, mean, least = tree.training, tree.answer(tree.root), tree.root.cost
    guesses = np.sort([*np.arange(45, 91) / 10, mean])
    errors = ((rows.y - guesses[:, None]) ** 2).sum(axis=1)
    fit, chart = Fit(rows, _SIZE), _error_chart(guesses, errors, say("least_squares.c"), "-")

    def draw(k: int) -> Frame:
        c, error = guesses[k], decimal(errors[k])
        where = "at_mean" if c == mean else "too_low" if c < mean else "too_high"
        level = fit.level(fit.left, fit.right, c, stroke=ACCENT)
        handle: list[Shape] = [
            fit.chart.knob(fit.right, c),
            fit.chart.grip("k", ys=guesses, on=level),
        ]
        picture = fit.chart.svg(*fit.misses(rows, c), level, *fit.plane.points(), *handle)
        lowest = chart.dot(mean, least, colour=FITTED)
        x, y = chart.at(mean, least)
        lowest.append(Label(x, y + 18, say("least_squares.mean", mean=amount(mean)), 13, FITTED))
        curve = chart.svg(*lowest, *chart.dot(c, errors[k], error), chart.grip("k", guesses))
        extra = rf"{len(rows)} \times \left({amount(mean)} - {amount(c)}\right)^2"
        parts = Formula(
            f"{_SSE} = {decimal(least)} + {extra} = {error}", say("least_squares.parts")
        )
        return Frame(
            phrase(f"least_squares.{where}", c=accent(amount(c)), error=error),
            main=_pair(("misses", picture), ("by_c", curve)),
            math=_rounded(parts),
        )

    places = range(len(guesses))
    control = slider("k", say("least_squares.c"), places, 10, lambda k: amount(guesses[k]))
    return Scene([control], draw)


def two_leaves() -> Scene:
    """Move a threshold. Each side predicts its mean, and the two squared errors add up."""
    rows = grow(load("ten-points"), max_depth=0).training
    fit = Fit(rows, _SIZE)
    cuts, _ = threshold_curve(rows, fit.column, SQUARED_ERROR)
    splits = [Threshold(fit.column, float(cut)) for cut in cuts]
    costs = np.array([SQUARED_ERROR.cost(rows.groups(split)) for split in splits])
    errors = costs.sum(axis=1)
    chart = _error_chart(cuts, errors, say("least_squares.t"), "o-", ticks=cuts.tolist())

    def draw(k: int) -> Frame:
        cut, error = cuts[k], decimal(errors[k])
        sides = rows.divide(splits[k], rows.branch_shares(splits[k]))
        shapes: list[Shape] = [fit.chart.rule(cut)]
        for side, (low, high) in zip(sides, [(fit.left, cut), (cut, fit.right)], strict=True):
            shapes += [*fit.misses(side, side.mean), fit.level(low, high, side.mean)]
        handle: list[Shape] = [
            fit.chart.knob(cut, fit.chart.y_limits[1]),
            fit.chart.grip("k", cuts),
        ]
        lines = [mean_line(f"c_{v + 1}", sides[v], splits[k].condition(v)) for v in (0, 1)]
        total = f"{_SSE} = {' + '.join(map(decimal, costs[k]))} = {error}"
        return Frame(
            phrase(
                "least_squares.best_cut" if k == errors.argmin() else "least_squares.cut",
                cut=accent(exact(cut)),
                left=amount(sides[0].mean),
                right=amount(sides[1].mean),
                error=error,
            ),
            main=_pair(
                ("misses", fit.chart.svg(*shapes, *fit.plane.points(), *handle)),
                ("by_t", chart.svg(*chart.dot(cut, errors[k], error), chart.grip("k", cuts))),
            ),
            math=worked([*lines, Formula(total, say("least_squares.both_sides"))]),
        )

    control = slider("k", say("least_squares.t"), range(len(cuts)), 1, lambda k: exact(cuts[k]))
    return Scene([control], draw)


def fitted_steps() -> Scene:
    """Add the tree's splits one at a time, the most useful first, and watch its curve form."""
    full = grow(load("ten-points"))
    order = _best_first(full)
    trees = [full.cut(node.id for node in order[k:]) for k in range(len(order) + 1)]
    errors = np.array([sum(node.cost for node in t.walk() if node.is_leaf) for t in trees])
    fit, leaves = Fit(full.training, _SIZE), np.arange(1.0, len(trees) + 1)
    chart = _error_chart(leaves, errors, say("least_squares.leaves"), "o-", ticks=leaves.tolist())

    def draw(step: int) -> Frame:
        tree, error, node = trees[step], decimal(errors[step]), order[max(step - 1, 0)]
        shapes: list[Shape] = [fit.curve(tree, thickness=1, dashed=True)]
        for low, high, leaf in fit.spans(tree):
            colour, mean = ACCENT if leaf.parent == node.id else FITTED, tree.answer(leaf)
            shapes += fit.misses(tree.rows_at(leaf), mean)
            shapes.append(fit.level(low, high, mean, stroke=colour))
        if step:
            left, right = (amount(tree.answer(child)) for child in tree.children(node))
            key = "least_squares.last_step" if step == len(order) else "least_squares.step"
            question, was = accent(node.split.condition(0)), amount(tree.answer(node))
            sentence = phrase(key, question=question, was=was, left=left, right=right)
            fall = f"{decimal(errors[step - 1])} - {decimal(_saving(full, node))}"
            line = Formula(f"{_SSE} = {fall} = {error}", say("least_squares.saving"))
        else:
            sentence = phrase("least_squares.flat", mean=amount(tree.answer(node)))
            line = Formula(f"{_SSE} = {error}", say("least_squares.root"))
        progress = chart.svg(*chart.dot(leaves[step], errors[step], error))
        return Frame(
            sentence,
            main=_pair(
                ("curve", fit.chart.svg(*shapes, *fit.plane.points())), ("by_leaves", progress)
            ),
            math=_rounded(line),
        )

    return Scene([stepper(len(order))], draw)


def _pair(*charts: tuple[str, Markup]) -> Markup:
    """Charts side by side, each under the message that is named with it."""
    titles = [titled(say(f"least_squares.{key}"), chart) for key, chart in charts]
    return pair(titles)


def _rounded(line: Formula) -> Markup:
    return join([worked([line]), footnote(say("working.rounding"))])


def _saving(tree: Tree, node: Node) -> float:
    return node.cost - sum(child.cost for child in tree.children(node))


def _best_first(tree: Tree) -> list[Node]:
    """The splits in order: always the one that saves most, of those whose parent is made."""
    order, ready = [], [tree.root]
    while ready:
        ready.sort(key=lambda node: _saving(tree, node))
        order.append(ready.pop())
        ready += [child for child in tree.children(order[-1]) if not child.is_leaf]
    return order


def _error_chart(
    xs: Floats, errors: Floats, label: str, style: str, ticks: Sequence[float] = ()
) -> Chart:
    def paint(axes: Axes) -> None:
        axes.plot(xs, errors, style, color=SOFT, linewidth=1.5, markersize=5, clip_on=False)
        axes.set(xlabel=label, ylabel="SSE", ylim=(0, 1.14 * errors.max()))
        axes.margins(x=0.09)
        if ticks:
            axes.set_xticks(ticks)

    return Chart(paint, *_SIZE, margins=(52, 8, 10, 42))
