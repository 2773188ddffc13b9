"""One world, many training sets: how a model's error divides into bias², variance and noise."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from dtviz.api.forests import forest
from dtviz.api.growing import grow
from dtviz.core.measures import Floats
from dtviz.core.tree import Tree
from dtviz.text import say
from dtviz.text.numbers import decimal
from dtviz.views.canvas.palette import COLOURS, INK, LINE, SOFT
from dtviz.views.canvas.shapes import Box, Dots, Label, Line, Shape
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.plots.chart import Axes, Chart
from dtviz.views.web.markup import accent, phrase, titled
from dtviz.widgets.scene import Frame, Scene, choice, slider

SETS, ROWS, NOISE_VARIANCE = 20, 50, 0.25
GRID = np.linspace(0, 6, 121)
DEPTHS, SIZES = (1, 2, 3, 4, 5, 6, 8, 10), (1, 2, 3, 5, 10)
_BIAS, _VARIANCE = COLOURS[:2]


class Parts(NamedTuple):
    """Of the expected squared error, each averaged along the grid."""

    bias: float  # squared
    variance: float
    noise: float = NOISE_VARIANCE

    @classmethod
    def of(cls, curves: Floats) -> "Parts":
        """`curves` is (training sets, grid)."""
        return cls(((curves.mean(axis=0) - truth(GRID)) ** 2).mean(), curves.var(axis=0).mean())


def truth(x: Floats) -> Floats:
    return x / 2 + np.sin(2 * x)


def training_set(seed: int) -> pd.DataFrame:
    dice = np.random.default_rng(seed)
    x = dice.uniform(0, 6, ROWS)
    return pd.DataFrame({"x": x, "y": truth(x) + dice.normal(0, NOISE_VARIANCE**0.5, ROWS)})


def many_training_sets() -> Scene:
    """Each training set in turn, with its tree over the trees of those before it."""
    tables, chart = [training_set(seed) for seed in range(SETS)], _world(640)
    curves = cache(lambda depth: np.array([_curve(grow(t, max_depth=depth)) for t in tables]))
    rows = [[chart.at(x, y) for x, y in table.to_numpy()] for table in tables]

    def draw(number: int, depth: int | None) -> Frame:
        *earlier, own = curves(depth)[:number]
        shapes = [_steps(chart, curve, stroke=_VARIANCE, thickness=0.6) for curve in earlier]
        dots = Dots(rows[number - 1], 3, fill=SOFT, opacity=0.8)
        picture = chart.svg(*shapes, _truth(chart), dots, _steps(chart, own))
        which = accent(say("bias_variance.set", k=number))
        told = phrase("bias_variance.stump" if depth else "bias_variance.full", set=which)
        return Frame(told, main=titled(say("bias_variance.title_sets"), picture))

    kinds = {1: say("bias_variance.a_stump"), None: say("bias_variance.a_full_tree")}
    controls = [
        slider("number", say("bias_variance.sets"), range(1, SETS + 1)),
        choice("depth", say("bias_variance.tree"), kinds),
    ]
    return Scene(controls, draw)


def bias_and_variance() -> Scene:
    """Move the depth limit of twenty trees, each grown on a training set of its own."""
    trees = [grow(training_set(seed), max_depth=DEPTHS[-1]) for seed in range(SETS)]
    curves = {depth: np.array([_curve(tree, depth) for tree in trees]) for depth in DEPTHS}
    errors = {depth: sum(Parts.of(curves[depth])) for depth in DEPTHS}
    best = min(DEPTHS, key=errors.__getitem__)

    def tell(depth: int, **parts: str) -> str:
        case = "best" if depth == best else "shallow" if depth < best else "deep"
        at = accent(say("depth.at", depth=depth))
        return phrase(f"bias_variance.{case}", depth=at, best=best, **parts)

    return _scene(curves, say("depth.limit"), tell)


def averaging(max_depth: int | None = None) -> Scene:
    """Move the number of bagged trees in twenty forests, each on a training set of its own."""
    forests = [
        forest(training_set(seed), trees=SIZES[-1], seed=seed, max_depth=max_depth, progress=False)
        for seed in range(SETS)
    ]
    each = np.array([[_curve(tree) for tree in one.trees] for one in forests])
    curves = {n: each[:, :n].mean(axis=1) for n in SIZES}
    first = Parts.of(curves[1])

    def tell(n: int, **parts: str) -> str:
        size = accent(say("bias_variance.size", n=n))
        was = {"first_bias": decimal(first.bias), "first_variance": decimal(first.variance)}
        key = "bias_variance.alone" if n == 1 else "bias_variance.averaged"
        return phrase(key, size=size, **parts, **was)

    return _scene(curves, say("bias_variance.trees"), tell)


def _scene(curves: Mapping[int, Floats], label: str, tell: Callable[..., str]) -> Scene:
    """The cloud of curves at each stop of a slider, beside the error's parts at every stop."""
    stops, parts = list(curves), [Parts.of(cloud) for cloud in curves.values()]
    world, bars = _world(420), _bars(stops, parts, label)
    names = [say("bias_variance.bias"), say("bias_variance.variance"), say("bias_variance.noise")]
    legend: list[Shape] = []
    for k, (name, colour) in enumerate(zip(names, (_BIAS, _VARIANCE, LINE), strict=True)):
        legend.append(Box(64 + 92 * k, 6, 12, 12, fill=colour))
        legend.append(Label(81 + 92 * k, 12, name, 13, anchor="start"))

    def draw(stop: int) -> Frame:
        place, mean = stops.index(stop), curves[stop].mean(axis=0)
        own, total = parts[place], decimal(sum(parts[place]))
        cloud = [_steps(world, curve, stroke=_VARIANCE, thickness=0.6) for curve in curves[stop]]
        outline = [*GRID, *GRID[::-1]], [*mean, *truth(GRID[::-1])]
        gap = world.line(*outline, stroke=None, fill=_BIAS, opacity=0.25, closed=True)
        picture = world.svg(*cloud, gap, world.line(GRID, mean, stroke=_BIAS), _truth(world))
        marks = [*bars.dot(place, sum(own), total), bars.grip("stop", range(len(stops)))]
        added = Formula(f"{' + '.join(map(decimal, own))} = {total}", " + ".join(names))
        return Frame(
            tell(stop, bias=decimal(own.bias), variance=decimal(own.variance)),
            main=titled(say("bias_variance.title_cloud", n=SETS), picture),
            side=titled(say("bias_variance.title_parts"), bars.svg(*legend, *marks)),
            math=worked([added]),
        )

    return Scene([slider("stop", label, stops)], draw)


def _curve(tree: Tree, depth: int | None = None) -> Floats:
    """A tree's predictions along the grid, as if it had stopped at a depth."""
    short = tree.cut(n.id for n in tree.nodes.values() if n.depth == depth) if depth else tree
    asked = replace(tree.data, values=GRID[None], y=GRID, weights=None)
    return short.outputs(asked)[:, 0]


def _steps(chart: Chart, curve: Floats, **paint: object) -> Line:
    jumps = np.flatnonzero(np.diff(curve))
    edges = [GRID[0], *np.repeat((GRID[jumps] + GRID[jumps + 1]) / 2, 2), GRID[-1]]
    return chart.line(edges, np.repeat(curve[[*jumps, -1]], 2), **paint)


def _truth(chart: Chart) -> Line:
    return chart.line(GRID, truth(GRID), stroke=INK, dashed=True)


def _world(width: int) -> Chart:
    def paint(axes: Axes) -> None:
        axes.set(xlim=(0, 6), ylim=(-1.5, 4.5), xlabel="x", ylabel="y")

    return Chart(paint, width, 320)


def _bars(stops: list[int], parts: list[Parts], label: str) -> Chart:
    def paint(axes: Axes) -> None:
        bias, variance, noise = np.transpose(parts)
        places = range(len(stops))
        axes.bar(places, noise, color=LINE)
        axes.bar(places, bias, bottom=noise, color=_BIAS)
        axes.bar(places, variance, bottom=noise + bias, color=_VARIANCE)
        axes.set_xticks(places, map(str, stops))
        axes.set(ylim=(0, max(0.65, 1.15 * max(map(sum, parts)))), xlabel=label)

    return Chart(paint, 360, 320, (44, 28, 14, 44))
