"""A boosted model's rows, regions and curves, round by round."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from markupsafe import Markup

from dtviz.core.measures import Floats
from dtviz.core.rows import Rows
from dtviz.core.table import Column, Dataset
from dtviz.models.boosting import Boosted, Round
from dtviz.models.boosting.adaboost import Vote
from dtviz.models.boosting.gradient import Correction
from dtviz.models.boosting.losses import Smooth
from dtviz.text import say
from dtviz.views.canvas.marks import mark
from dtviz.views.canvas.palette import ACCENT, COLOURS, INK, SOFT, looks
from dtviz.views.canvas.shapes import Disc, Dots, Group, Shape
from dtviz.views.plots.chart import Axes, Chart, padded
from dtviz.views.plots.plane import Plane
from dtviz.views.plots.shading import Grid

FITTED = COLOURS[4]
KEY_WIDTH = 74  # to the right of the curves
_FEW = 60
_SMALLEST, _LARGEST = 1.3, 15  # a mark's radius


class Sums:
    """Some rows' scores after any round. Each few rounds are kept, so none takes long to reach."""

    def __init__(self, model: Boosted, asked: Dataset) -> None:
        self.steps, self.asked = model.steps, asked
        self._every = max(4, len(model.steps) // 100)
        self._kept = [model.starts(asked)]

    def after(self, k: int) -> Floats:
        while len(self._kept) <= k // self._every:
            self._kept.append(self._onward(len(self._kept) - 1, len(self._kept) * self._every))
        return self._onward(k // self._every, k)

    def _onward(self, kept: int, k: int) -> Floats:
        steps = self.steps[kept * self._every : k]
        return sum((step.adds(self.asked) for step in steps), self._kept[kept])


def demands(model: Boosted, k: int, part: int = 0) -> Floats:
    """What each row asks of round k's tree: its weight, or its residual. Round 0 is the start."""
    step, y = model.steps[k - 1].parts[part] if k else None, model.data.y
    if isinstance(step, Correction):
        return step.slopes[0] if model.classes else y - step.before
    if isinstance(model.loss, Smooth):
        scores = model.starts(model.data)
        return model.loss.slopes_at(scores, y, part)[0] if model.classes else y - scores[:, 0]
    rows = step.tree.training if step else model.training
    return rows.weights / rows.weight


class Slice:
    """A model on a plane, with the other columns at the `held` codes."""

    def __init__(self, model: Boosted, plane: Plane, held: Mapping[Column, float]) -> None:
        self.model, self.plane, self.grid = model, plane, Grid(plane, model.data, held)
        self._sums = Sums(model, self.grid.cells)

    def so_far(self, k: int, row: int | None = None) -> Markup:
        """The sum of the first k trees, under the rows; one row is ringed."""
        shading = self.grid.painted(self.model.loss.outputs(self._sums.after(k)))
        ring = (
            [Disc(*self._pixels[row], 8, stroke=ACCENT, thickness=2.5)]
            if row is not None and row in self._pixels
            else []
        )
        points = self.plane.points()
        shapes = [shading, *points] if self.plane.y or self.model.classes else [*points, shading]
        return self.plane.chart.svg(*shapes, *ring)

    def task(self, k: int, part: int = 0) -> Markup:
        """What round k's tree was given to fit, and how it answered."""
        step = self.model.steps[k - 1].parts[part] if k else None
        draw = self._swollen if self.model.classes else self._residuals
        return draw(demands(self.model, k, part), step)

    def _swollen(self, sizes: Floats, step: Round | None) -> Markup:
        """A mark's area is in proportion to its weight or residual, within what can be seen."""
        data, usual = self.model.data, 5 if len(self._pixels) <= _FEW else 2.6
        whole = 0.5 if isinstance(self.model.loss, Smooth) else 1 / len(data)
        radii = np.clip(usual * np.sqrt(abs(sizes) / whole), _SMALLEST, _LARGEST)
        class_looks = looks(self.model.classes)
        rows = list(self._pixels)
        if len(rows) > _FEW:  # the heavy ones on top; a few keep their order, and so can glide
            rows.sort(key=lambda row: radii[row])
        shapes: list[Shape] = [
            replace(shape, opacity=0.85)
            for row in rows
            for shape in mark(class_looks[int(data.y[row])], *self._pixels[row], radii[row])
        ]
        if isinstance(step, Vote):
            rings = [
                Disc(*at, 1.25 * radii[row] + 1.5, stroke=INK, thickness=usual / 5)
                for row, at in self._pixels.items()
                if step.wrong[row]
            ]
            shapes.insert(0, Group(rings, attributes={"class_": "dt-missed"}))
            shapes.insert(0, self.grid.painted(0.4 * step.adds(self.grid.cells) / step.alpha))
        elif isinstance(step, Correction):
            leaning = self.model.loss.outputs(step.adds(self.grid.cells) / (step.rate or 1))
            shapes.insert(0, self.grid.painted(0.6 * leaning))
        return self.plane.chart.svg(*shapes)

    def _residuals(self, residuals: Floats, step: Round | None) -> Markup:
        """A tree that asks about other columns is no line here, so each row gets its own dot."""
        chart, few = self._residual_chart, len(self._pixels) <= _FEW
        xs = {row: x for x, _, _, row in self.plane.spots}
        shapes: list[Shape] = [chart.line(chart.x_limits, [0, 0], stroke=SOFT, thickness=1)]
        dots = [chart.at(x, residuals[row]) for row, x in xs.items()]
        if few:
            shapes += [Disc(*at, 4.5, fill=COLOURS[0]) for at in dots]
        else:
            shapes.append(Dots(dots, 2.4, fill=COLOURS[0], opacity=0.7))
        if step and self.model.used_columns <= {self.plane.x}:
            heights = step.tree.outputs(self.grid.cells)[: len(self.grid.xs), 0]
            shapes.append(chart.line(self.grid.xs, heights, stroke=FITTED))
        elif step:
            heights = step.tree.outputs(self._drawn)[:, 0]
            fitted = [chart.at(x, y) for x, y in zip(xs.values(), heights, strict=True)]
            shapes.append(Dots(fitted, 2.5 if few else 1.5, fill=FITTED))
        return chart.svg(*shapes)

    @cached_property
    def _pixels(self) -> dict[int, tuple[float, float]]:
        return {row: self.plane.chart.at(x, y) for x, y, _, row in self.plane.spots}

    @cached_property
    def _drawn(self) -> Dataset:
        return self.model.data.take(np.array(list(self._pixels), np.intp))

    @cached_property
    def _residual_chart(self) -> Chart:
        """One scale for every round, so that the residuals are seen to shrink."""
        model, plane = self.model, self.plane
        largest = max(abs(demands(model, k)).max() for k in range(len(model.steps) + 1))
        target = Column(say("boosting.residual"), -1, "number")
        limits = plane.limits[0], padded(np.array([-largest, largest]))
        rows, size = (
            Rows.of(replace(model.data, target=target)),
            (plane.chart.width, plane.chart.height),
        )
        return Plane(rows, plane.x, None, size, limits).chart


def by_round(
    curves: Sequence[tuple[Floats, str, str]],
    size: tuple[int, int],
    level: float,
    is_share: bool = False,
) -> Chart:
    """Each (values from round 0 on, colour, dashes), and a thin line at `level`."""

    def paint(axes: Axes) -> None:
        last = len(curves[0][0]) - 1
        axes.axhline(level, color=SOFT, linewidth=0.8)
        for values, colour, dashes in curves:
            axes.plot(values, dashes, color=colour, linewidth=1.8)
        axes.set_xlim(-0.03 * last - 0.1, 1.03 * last + 0.1)
        axes.margins(y=0.12)
        axes.locator_params("x", nbins=6, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10])
        axes.locator_params("y", nbins=4, steps=[1, 2, 5, 10])
        axes.yaxis.set_major_formatter(lambda y, _: f"{100 * y:z.3g}%" if is_share else f"{y:z.6g}")

    return Chart(paint, *size, margins=(Plane.left, 4, KEY_WIDTH, 22))
