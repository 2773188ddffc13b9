"""What a sketch is drawn on: a plane of points, or a sheet of cells. The target comes last."""

import math
from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from markupsafe import Markup

from dtviz.api.growing import prepare
from dtviz.core.node import Node
from dtviz.core.predicting import Model
from dtviz.core.table import Column, Dataset
from dtviz.core.tree import Tree
from dtviz.data.columns import column_of, encode, kind_of
from dtviz.data.table import checked, evident_task, target_of
from dtviz.text import error, say
from dtviz.text.cells import legible, written
from dtviz.views.canvas.marks import icon, mark
from dtviz.views.canvas.palette import ACCENT, look, looks
from dtviz.views.canvas.shapes import Disc, Dots, Group, Point, Rendered, Shape
from dtviz.views.plots.chart import padded
from dtviz.views.plots.plane import Plane
from dtviz.views.plots.regions import regions
from dtviz.views.plots.regression_fit import FITTED
from dtviz.views.plots.shading import Grid
from dtviz.views.web import tables
from dtviz.views.web.linking import table_id
from dtviz.views.web.markup import footnote, join, tag
from dtviz.widgets.learners import ensembles_for, trees_of
from dtviz.widgets.sketch.starts import CLASSES

MOST_POINTS, MOST_CLASSES = 500, 7
MOST_ROWS, MOST_COLUMNS = 20, 8

Cell = tuple[Any, Hashable]
"""A row's id and a column's name."""


def paper_for(given: pd.DataFrame, target: Hashable | None) -> "Paper":
    """A copy of a table, whose levels keep their order and colour however it is edited."""
    if checked(given, may_be_empty=True).shape[1] < 2:
        raise error("sketch.too_few_columns")
    target = target_of(given.reset_index(drop=True).reindex([0]), target)  # it may have no rows
    names = [name for name in given.columns if name != target]
    numeric = all(kind_of(given[name]) == "number" for name in names)
    is_curve = numeric and len(names) == 1 and kind_of(given[target]) == "number"
    is_plane = is_curve or (numeric and len(names) == 2)
    if not is_curve and evident_task(given[target]) == "regression":
        raise error("sketch.not_a_curve", target=target)
    if is_plane and len(given) > MOST_POINTS:
        raise error("sketch.too_many_points", most=MOST_POINTS)
    if not is_plane and (len(given) > MOST_ROWS or given.shape[1] > MOST_COLUMNS):
        limits = {"rows": MOST_ROWS, "columns": MOST_COLUMNS, "points": MOST_POINTS}
        raise error("sketch.too_many_cells", n=len(given), d=given.shape[1], **limits)

    table = given[[*names, target]].copy()
    if not table.index.is_unique or table.index.nlevels > 1:
        table.index = pd.RangeIndex(1, len(table) + 1)
    for name in table.columns:
        is_class = name == target and not is_curve
        column = column_of(table[name], 0, "level" if is_class else None)
        codes = encode(column, table[name])
        if column.kind == "level":
            levels = pd.Index(column.levels or CLASSES * is_class, tupleize_cols=False)
            table[name] = pd.Categorical.from_codes(
                np.nan_to_num(codes, nan=-1).astype(int), levels
            )
        elif column.kind == "number":
            table[name] = codes
    if len(levels_of(table[target])) > MOST_CLASSES:
        raise error("sketch.too_many_classes", target=target, most=MOST_CLASSES)
    if not is_plane:
        return Cells(table)
    x, y = (padded(table[name].to_numpy()) for name in table.columns[:2])
    return Points(table, (x, y))


def levels_of(column: pd.Series) -> list[Any]:
    """What a cell can be changed to; nothing, if it holds a number."""
    return column.cat.categories.tolist() if column.dtype == "category" else []


def _axes(data: Dataset) -> tuple[Column, Column | None]:
    return data.columns[0], None if data.is_regression else data.columns[1]


def _places(table: pd.DataFrame) -> np.ndarray:
    """Each row's place among those that have a target, as `pointing.js` knows it; or else −1."""
    has_target = table.iloc[:, -1].notna().to_numpy()
    return np.where(has_target, has_target.cumsum() - 1, -1)


def _linked(model: Model | None) -> str | None:
    return table_id(trees[0].data) if (trees := trees_of(model)) else None


class Points:
    """The first two columns are the axes. Of a curve, the second is the target."""

    def __init__(self, start: pd.DataFrame, limits: tuple[Point, Point], name: str = "") -> None:
        self.start, self.limits, self.name = start, limits, name
        self.classes = levels_of(start.iloc[:, -1])
        self.looks = looks(self.classes)
        self.kind = "points" if self.classes else "curve"
        self.methods = ["id3", "c4.5", "cart", "oblique"] if self.classes else ["cart"]
        self.methods += ensembles_for(len(self.classes))
        corner = start.iloc[:0].reindex([0]).fillna(dict.fromkeys(start.columns[:2], 0.0))
        if self.classes:
            corner.iloc[0, -1] = self.classes[0]
        rows, _ = prepare(corner, task="classification" if self.classes else "regression")
        self.plane = Plane(rows, *_axes(rows.data), size=(390, 410), limits=limits)
        self._mark = lru_cache(4 * MOST_POINTS)(self._drawn)
        self._backdrop = lru_cache(1)(self._answers)

    def within(self, *place: float) -> list[float]:
        """The nearest place on the plane."""
        if not all(isinstance(value, Real) and math.isfinite(value) for value in place):
            raise error("sketch.not_a_place", place=place)
        return [float(np.clip(v, *ends)) for v, ends in zip(place, self.limits, strict=True)]

    def rounded(self, place: np.ndarray) -> Point:
        """A place, with no more digits than a pointer can tell apart."""
        digits = [math.ceil(math.log10(500 / (high - low))) for low, high in self.limits]
        return round(float(place[0]), digits[0]), round(float(place[1]), digits[1])

    def under(self, pixel: Point) -> np.ndarray:
        """The place that is drawn at a pixel."""
        low, high = np.transpose(self.limits)
        near, far = np.array([self.plane.chart.at(*low), self.plane.chart.at(*high)])
        return np.asarray(low + (high - low) * (pixel - near) / (far - near))

    def nearest(self, table: pd.DataFrame, pixel: Point, reach: float) -> Any:
        """The id of the point within reach of a pixel, or None. Of two on one spot, the upper."""
        shown = table.dropna()[::-1]
        away = [math.dist(pixel, self.plane.chart.at(x, y)) for x, y in shown.iloc[:, :2].values]
        return shown.index[away.index(min(away))] if away and min(away) <= reach else None

    def picture(
        self, table: pd.DataFrame, model: Model | None, lit: Node | None, held: Cell | None
    ) -> Markup:
        """The regions, the points over them, and a ring around the point in hand."""
        plane, shown = self.plane, table.dropna()
        shapes = [self._backdrop(model, lit)] if model else []
        codes = shown.iloc[:, -1].cat.codes if self.classes else [-1] * len(shown)
        places = _places(table)[table.notna().all(axis=1)].tolist()
        drawn = list(map(self._mark, shown.iloc[:, 0], shown.iloc[:, 1], codes, places))
        marks = join(svg for _, svg in drawn)
        shapes.append(Rendered(tag("g", marks, data_table=_linked(model), class_="dt-points")))
        if held and held[0] in shown.index:
            pixel, _ = drawn[shown.index.tolist().index(held[0])]
            shapes.append(Disc(*pixel, 9, stroke=ACCENT, thickness=2.5, role="dt-in-hand"))
        grips = Dots([pixel for pixel, _ in drawn], 9, fill=ACCENT, opacity=0)
        svg = plane.chart.svg(*shapes, Group([grips], attributes={"class_": "dt-pickable"}))
        note = say("plane.known", n=len(shown), total=len(table))
        return join([svg, footnote(note) if len(shown) < len(table) else None])

    def _answers(self, model: Model, lit: Node | None) -> Shape:
        """A tree's regions or stairs. Many trees make too many of those, and are shaded."""
        self.plane.x, self.plane.y = _axes(model.data)  # each model has columns of its own
        if not isinstance(model, Tree):
            grid = Grid(self.plane, model.data, {})
            return grid.painted(model.outputs(grid.cells))
        shapes = self.plane.regions(model, {}, model.nodes, lit) if self.classes or lit else []
        return Group(shapes if self.classes else [*shapes, self._stairs(model)])

    def _stairs(self, tree: Tree) -> Shape:
        """A regression tree's answers, as one stepped line."""
        found = regions(tree, (self.plane.x, None), self.plane.frame, {})
        steps = sorted((min(p)[0], max(p)[0], node.value[0]) for node, p in found if node.is_leaf)
        ends, heights = np.hsplit(np.array(steps), [2])
        return self.plane.chart.line(ends.ravel(), heights.repeat(2), stroke=FITTED)

    def _drawn(self, x: float, y: float, code: int, row: int) -> tuple[Point, Markup]:
        pixel = self.plane.chart.at(x, y)
        shapes = mark(self.looks[code] if self.classes else look(0), *pixel)
        return pixel, join(replace(shape, row=row).svg() for shape in shapes)


class Cells:
    """A small table, in which a click gives a cell its column's next level."""

    kind, name, methods = "cells", "", ("id3", "c4.5", "cart")

    def __init__(self, start: pd.DataFrame) -> None:
        self.start, self.classes = start, levels_of(start.iloc[:, -1])
        self.looks = dict(zip(self.classes, looks(self.classes), strict=True))

    def picture(
        self, table: pd.DataFrame, model: Model | None, lit: Node | None, held: Cell | None
    ) -> Markup:
        """The cells that differ from the start are bold, and the rows at a node are lit."""
        target = table.columns[-1]

        def cell(row: Any, name: Hashable, place: str) -> Markup:
            value = table.at[row, name]
            text = tables.clipped(legible(value), levels_of(table[name]))
            shape = icon(self.looks[value]) if name == target and value in self.looks else None
            roles = ["dt-in-hand"] * (held == (row, name))
            roles += ["dt-changed"] * (written(value) != written(self.start.at[row, name]))
            is_level = table[name].dtype == "category"
            where = place if is_level else None
            return tag("span", shape, text, class_=" ".join(roles) or None, data_cell=where)

        body = [
            [written(row), *(cell(row, name, f"{i},{k}") for k, name in enumerate(table.columns))]
            for i, row in enumerate(table.index)
        ]
        here = model.rows_at(lit).index if lit and isinstance(model, Tree) else np.arange(0)
        with_class, name = np.flatnonzero(table[target].notna()), _linked(model)
        keys = [{"data_table": name, "data_row": k} if k >= 0 else {} for k in _places(table)]
        header = [written(table.index.name or say("tree.id")), *map(written, table.columns)]
        return tables.table(header, body, lit_rows=with_class[here].tolist(), keys=keys)


Paper = Points | Cells
