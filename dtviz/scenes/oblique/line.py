"""Turn and slide one line by hand, and score it as any split is scored."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from markupsafe import Markup

from dtviz.api.force import forcing
from dtviz.api.growing import grow
from dtviz.api.scores import Partition
from dtviz.core.criteria import GINI
from dtviz.core.grow import grow_from
from dtviz.core.measures import NOISE
from dtviz.core.search import scored
from dtviz.data import load
from dtviz.models.oblique.linear import Linear, signed
from dtviz.scenes.oblique.pictures import degrees, plane_of, regions_in
from dtviz.text import say
from dtviz.text.numbers import decimal
from dtviz.views.canvas.palette import INK, SOFT
from dtviz.views.canvas.shapes import Group, Point, clip
from dtviz.views.formulas.working import Formula, Working, worked
from dtviz.views.plots.chart import Axes, Chart
from dtviz.views.web.markup import accent, phrase, sentences, titled
from dtviz.widgets.scene import Frame, Scene, slider

ANGLES = range(0, 180, 6)
OFFSETS = range(-25, 26)  # in hundredths, from the middle of the picture
_MIDDLE = (0.5, 0.25)
_ARM = 0.12  # from the middle to the knob
_LIMITS = ((0.15, 0.85), (-0.02, 0.52))


def turning_line() -> Scene:
    """Turn and slide one line among the 17 melons, and watch its Gini index."""
    controls = [
        slider("angle", say("oblique.angle"), ANGLES, 0, degrees, few=range(0, 180, 18)),
        slider("offset", say("oblique.offset"), OFFSETS, -4, _hundredths, few=range(-25, 26, 2)),
    ]
    return Scene(controls, _Line().draw)


class _Line:
    def __init__(self) -> None:
        self.tree = grow(load("watermelon-3.0a"), method="cart", max_depth=1)
        self.plane = plane_of(self.tree, (463, 350), _LIMITS)
        self.axis_best = self.tree.root.best[0].remainder

    def split(self, angle: int, offset: int) -> Linear:
        """The line at an angle to the across axis, with its weights rounded as they are shown."""
        normal = np.round([-np.sin(np.radians(angle)), np.cos(np.radians(angle))], 2).tolist()
        weights = {c: w for c, w in zip(self.tree.data.columns, normal, strict=True) if w}
        return Linear(weights, round(round(float(np.dot(normal, _MIDDLE)), 2) + offset / 100, 2))

    def index(self, split: Linear) -> float:
        candidate = scored(self.tree.training, split, GINI)
        return candidate.remainder if candidate else self.tree.root.impurity

    def draw(self, angle: int, offset: int) -> Frame:
        split = self.split(angle, offset)
        index, groups = self.index(split), self.tree.training.groups(split)
        verdict = "level" if abs(index - self.axis_best) < NOISE else "worse"
        verdict = "better" if index < self.axis_best - NOISE else verdict
        verdict = "best" if index < min(self._lowest) + NOISE else verdict
        verdict = verdict if groups.any(axis=1).all() else "nothing"
        sentence = sentences(
            phrase("oblique.leaves", test=accent(split.condition(0)), index=decimal(index)),
            phrase(f"oblique.is_{verdict}", axis=decimal(self.axis_best)),
        )
        chart = self._chart
        here = chart.dot(angle, index, decimal(index))
        curve = chart.svg(chart.rule(angle), *here, chart.grip("angle", ANGLES))
        work = Working(Partition.of(self.tree.training, split), GINI)
        sides = r"\qquad ".join(line.latex for line in work.children())
        lines = [Formula(sides, say("oblique.sides")), work.remainder()]
        return Frame(
            sentence,
            main=titled(say("oblique.melons"), self._picture(angle, offset, verdict != "nothing")),
            side=titled(say("oblique.curve"), curve),
            math=worked(lines),
        )

    def _picture(self, angle: int, offset: int, divides: bool) -> Markup:
        """Dragging the line slides it, and dragging its knob turns it."""
        split, chart = self.split(angle, offset), self.plane.chart
        method = forcing(replace(self.tree.method, max_depth=int(divides)), {(): split})
        a, b = (split.weights.get(column, 0.0) for column in self.tree.data.columns)
        frame = self.plane.frame
        edge = clip(clip(frame, a, b, split.threshold + NOISE), -a, -b, -split.threshold)
        line = chart.line(*zip(*edge, strict=True), thickness=3)
        knob = chart.knob(*self._on_line(angle, offset, _ARM))
        xs, ys = np.transpose([self._on_line(angle, other, 0) for other in OFFSETS])
        slide = chart.grip("offset", xs, ys, on=line)
        xs, ys = np.transpose([self._on_line(other, offset, _ARM) for other in ANGLES])
        turn = chart.grip("angle", xs, ys, on=knob)
        bound = Group([line, knob], attributes={"class_": "dt-line"})  # to its regions: no gliding
        return regions_in(self.plane, grow_from(self.tree.training, method), bound, slide, turn)

    def _on_line(self, angle: int, offset: int, along: float) -> Point:
        """The point of a line that lies so far along it from the middle of the picture."""
        split = self.split(angle, offset)
        a, b = (split.weights.get(column, 0.0) for column in self.tree.data.columns)
        away = (split.threshold - a * _MIDDLE[0] - b * _MIDDLE[1]) / (a * a + b * b)
        return _MIDDLE[0] + away * a + along * b, _MIDDLE[1] + away * b - along * a

    @cached_property
    def _lowest(self) -> list[float]:
        """At each angle, the Gini index of the best offset."""
        return [min(self.index(self.split(angle, at)) for at in OFFSETS) for angle in ANGLES]

    @cached_property
    def _chart(self) -> Chart:
        def paint(axes: Axes) -> None:
            axes.plot(ANGLES, self._lowest, ".-", color=INK, linewidth=1.5)
            axes.axhline(self.axis_best, color=SOFT, linestyle="--", linewidth=1.2)
            axes.text(178, self.axis_best - 0.03, say("oblique.axis_best"), color=SOFT, ha="right")
            axes.set(xlim=(-14, 180), ylim=(0, 0.55), xlabel=say("oblique.angle"))
            axes.set_xticks(range(0, 180, 45), [degrees(angle) for angle in range(0, 180, 45)])

        return Chart(paint, 400, 350, margins=(40, 8, 10, 42))


def _hundredths(offset: int) -> str:
    return signed(offset / 100)
