"""Rows as points in a plane, over the regions into which a tree divides it."""

from collections.abc import Container, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from markupsafe import Markup

from dtviz.core.measures import Floats
from dtviz.core.node import Node
from dtviz.core.rows import Rows
from dtviz.core.table import Column
from dtviz.core.tree import Tree
from dtviz.text import listing, say
from dtviz.text.cells import legible
from dtviz.views.canvas.lettering import one_line
from dtviz.views.canvas.marks import mark
from dtviz.views.canvas.palette import (
    ACCENT,
    COLOURS,
    INK,
    PAPER,
    SOFT,
    Look,
    display_order,
    look,
    looks,
)
from dtviz.views.canvas.scale import Scale
from dtviz.views.canvas.shapes import Group, Line, Polygon, Rendered, Shape
from dtviz.views.plots.chart import Axes, Chart, label_axis, padded
from dtviz.views.plots.regions import regions, typical
from dtviz.views.tree.cards import Cards
from dtviz.views.web.linking import drawn_rows, table_id
from dtviz.views.web.markup import footnote, sentences, tag

MOST_REGIONS = 800


class Plane:
    """Two numeric columns as axes. With `y=None` the upright axis is the target itself.

    Otherwise a numeric target is told by colour, on the `scale` whose key lies above the plot.
    """

    left = 64  # the margin, which a plot that lines up under it shares

    def __init__(
        self,
        rows: Rows,
        x: Column,
        y: Column | None = None,
        size: tuple[int, int] = (420, 250),
        limits: tuple[tuple[float, float], tuple[float, float]] | None = None,
    ) -> None:
        self.rows, self.x, self.y = rows, x, y
        xs = rows.values([x.position])[0]
        ys = rows.values([y.position])[0] if y else self._target_heights()
        self.limits = limits or (padded(xs), padded(ys))
        self.scale = Scale.of(rows.data.y) if y and rows.data.is_regression else None
        self.chart = Chart(self._paint, *size, margins=(self.left, 22 if self.scale else 8, 10, 42))
        known = np.flatnonzero(~np.isnan(xs + ys))
        some = known[drawn_rows(len(known))]
        self._index, self._n_known = rows.index[some], len(known)
        # The rows that are drawn, each as (x, y, its target, its place in the table).
        self.spots = list(zip(xs[some], ys[some], rows.y[some], self._index.tolist(), strict=True))

    def view(
        self, tree: Tree, made: Container[int] | None = None, lit: Node | None = None
    ) -> Markup:
        """The regions of the splits in `made` (by default all), the rows, and what they hold fixed.

        The region and the rows of the node `lit` stand out.
        """
        held = self.held(tree, lit)
        among = tree.rows_at(lit, self.rows) if lit else None
        svg = self.chart.svg(*self.regions(tree, held, made, lit), *self.points(among))
        found = regions(tree, (self.x, self.y), self.frame, held, made)
        parents = [tree.parent(node) for node, _ in found]
        asked = {column for parent in parents if parent for column in parent.split.columns}
        note = self.note({column: code for column, code in held.items() if column in asked})
        may_have_note = held or len(self._index) < len(self.rows)
        return tag("div", svg, footnote(note) if may_have_note else None, class_="dt-plane")

    def held(self, tree: Tree, lit: Node | None = None) -> dict[Column, float]:
        """Typical values for the tree's other columns: the whole table's, if they reach `lit`."""
        others = [c for c in tree.data.columns if c in tree.used_columns - {self.x, self.y}]
        held = {column: typical(tree.training, column) for column in others}
        if lit is None or not lit.weight:
            return held
        way = {parent.id for parent, _ in tree.edges_to(lit)}
        if any(node is lit for node, _ in regions(tree, (self.x, self.y), self.frame, held, way)):
            return held
        asked = {column for id in way for column in tree.nodes[id].split.columns}
        rows = tree.rows_at(lit)
        return held | {c: typical(rows, c) for c in others if c in asked and rows.known_share([c])}

    def regions(
        self,
        tree: Tree,
        held: Mapping[Column, float],
        made: Container[int] | None = None,
        lit: Node | None = None,
    ) -> list[Shape]:
        """A patch in its leaf's colour for each region or, against the target, a level line.

        A node may be lit at any step of growing. Without `made`, every node then gets a layer over
        its parent's, so that a node's state hides its region along with it.
        """
        found = list(regions(tree, (self.x, self.y), self.frame, held, made))
        divided, tint = {node.parent for node, _ in found}, Cards(tree).tint
        layered = made is None and lit is not None
        outline = SOFT if len(found) <= 2 * MOST_REGIONS else None
        shapes: list[Shape] = []
        for node, polygon in found:
            if node.id in divided and not layered:
                continue
            colour, strength = tint(node)
            patch = [self._outline(polygon, fill=PAPER)] if layered else []
            patch.append(
                self._outline(polygon, fill=colour, opacity=strength, stroke=outline, thickness=0.7)
            )
            if self.y is None and tree.data.is_regression:
                ends = [min(x for x, _ in polygon), max(x for x, _ in polygon)]
                patch.append(self.chart.line(ends, [node.value[0]] * 2, stroke=COLOURS[4]))
            shapes.append(Group(patch, attributes={"data_node": node.id, "class_": "dt-region"}))
        return shapes + (self._spotlight(found, lit) if lit else [])

    def _spotlight(self, found: list[tuple[Node, Polygon]], lit: Node) -> list[Shape]:
        """The node's own cut, in ink as it is in the node's card, and a ring around its region."""
        sides = {node.id: set(polygon) for node, polygon in found if node.parent == lit.id}
        cut = []
        if len(sides) == 2 and (ends := sorted(set.intersection(*sides.values()))):
            line = self.chart.line(*zip(*ends, strict=True), stroke=INK, thickness=2)
            named = {"data_node": min(sides), "data_parent": lit.id, "class_": "dt-cut"}
            cut.append(Group([line], attributes=named))
        ring = [
            self._outline(polygon, stroke=ACCENT, thickness=3, role="dt-ring")
            for node, polygon in found
            if node is lit
        ]
        return [*cut, *ring]

    def points(self, among: Rows | None = None) -> list[Shape]:
        """A mark for each row; those that are not `among` the given rows are faint."""
        inside = np.isin(self._index, among.index) if among is not None else self._index >= 0
        groups, table = [*self._key], table_id(self.rows.data)
        for wanted, role in ((False, "dt-points dt-dim"), (True, "dt-points")):
            marks = "".join(
                m for m, is_in in zip(self._marks, inside, strict=True) if is_in == wanted
            )
            groups.append(Rendered(tag("g", Markup(marks), data_table=table, class_=role)))
        return groups

    def note(self, held: Mapping[Column, float]) -> Markup:
        """What is held fixed, and which rows are not drawn."""
        values = [
            f"{c.name} = {'?' if np.isnan(v) else legible(c.decode(v))}" for c, v in held.items()
        ]
        notes = [say("plane.held", values=listing(values, most=4))] if held else []
        if len(self._index) < len(self.rows):
            key = "plane.sample" if len(self._index) < self._n_known else "plane.known"
            notes.append(say(key, n=len(self._index), total=len(self.rows)))
        return tag("span", sentences(*notes), title=listing(values, most=50) or None)

    @cached_property
    def _key(self) -> list[Shape]:
        if self.scale is None:
            return []
        key = self.scale.key(self.rows.data.target.name)
        return [Rendered(key.at(self.chart.width - 10 - key.width, 2).svg())]

    @cached_property
    def _marks(self) -> list[Markup]:
        class_looks = looks(self.rows.data.target.levels)
        radius = 4.5 if len(self._index) <= 60 else 2.8

        def look_of(target: float) -> Look:
            if self.scale:
                return look(0)._replace(colour=self.scale.colour(target))
            return class_looks[int(target)] if class_looks else look(0)

        return [
            replace(shape, row=row).svg()
            for x, y, target, row in self.spots
            for shape in mark(look_of(target), *self.chart.at(x, y), radius)
        ]

    @property
    def frame(self) -> Polygon:
        (left, right), (bottom, top) = self.limits
        return [(left, bottom), (right, bottom), (right, top), (left, top)]

    def _outline(self, polygon: Polygon, **paint: Any) -> Line:
        """It starts at its leftmost corner, so that one outline glides into another untwisted."""
        first = polygon.index(min(polygon))
        corners = [*polygon[first:], *polygon[:first]]
        return Line([self.chart.at(x, y) for x, y in corners], closed=True, **paint)

    def _target_heights(self) -> Floats:
        """The target. Each class is a band, in which its rows are spread out to be seen."""
        if self.rows.data.is_regression:
            return self.rows.y
        ranks = np.array([look.rank for look in looks(self.rows.data.target.levels)])
        dice = np.random.default_rng(1729)  # not a usual seed, or it could echo a made-up column
        jitter = dice.uniform(-0.3, 0.3, len(self.rows))
        return ranks[self.rows.y.astype(int)] + jitter

    def _paint(self, axes: Axes) -> None:
        target = self.rows.data.target
        axes.grid(False)
        axes.set(xlim=self.limits[0], ylim=self.limits[1])
        names = self.rows.data.frame.columns
        label_axis(axes.xaxis, self.x, among=names)
        if self.y or not target.levels:
            label_axis(axes.yaxis, self.y or target, among=names)
        elif 13 * len(order := display_order(target.levels)) <= axes.bbox.height:
            ticks = [one_line(target.levels[k], 54, 13, among=target.levels) for k in order]
            axes.set_yticks(range(len(order)), ticks)
        else:
            axes.set(yticks=[], ylabel=one_line(target.name, axes.bbox.height, 13))
