"""A regression tree on one column: what depth does to its curve, inside the data and beyond."""

from collections.abc import Hashable

import pandas as pd
from markupsafe import Markup

from dtviz.api.growing import grow
from dtviz.api.holdout import holdout
from dtviz.core.rows import Rows
from dtviz.core.tree import Tree
from dtviz.data import load
from dtviz.data.table import target_of
from dtviz.scenes.pruning.depth import levels_of
from dtviz.text import error, say, unknown
from dtviz.text.numbers import decimal
from dtviz.views.canvas.palette import ACCENT, COLOURS, INK, SOFT
from dtviz.views.canvas.shapes import Box, Dots, Label, Shape
from dtviz.views.plots.regression_fit import Fit
from dtviz.views.web.linking import MOST_POINTS
from dtviz.views.web.markup import accent, phrase, titled
from dtviz.views.web.tables import table as cells
from dtviz.widgets.scene import Frame, Scene, slider

_SIZE = (540, 380)
_LONGEST_SEEN = 210  # mm of flipper


def curve_by_depth(
    table: pd.DataFrame | None = None,
    column: Hashable | None = None,
    target: Hashable | None = None,
    *,
    seed: int = 0,
) -> Scene:
    """Move the depth limit of a tree that predicts a number from one numeric column.

    By default that is the table's first; with no table, a penguin's mass from its flipper.
    30% of the rows are held out by `seed`.
    """
    pairs = _penguins() if table is None else _pairs(table, column, target)
    train, validation = holdout(pairs, seed=seed)
    full = grow(train, task="regression")
    levels, fit = levels_of(full, train, validation), _fit(full, pairs)
    best = max(levels, key=lambda depth: round(levels[depth].validation, 3))  # as it is shown
    dots = _dots(fit, full.training, COLOURS[0])
    header = [say(f"stepped_curve.{name}") for name in ("depth", "leaves", "training", "held_out")]
    scores = [[d, x.tree.n_leaves, *map(decimal, x[1:])] for d, x in levels.items()]

    def draw(depth: int) -> Frame:
        tree, _, score = levels[depth]
        verdict = "best" if depth == best else "shallow" if depth < best else "deep"
        at = accent(say("depth.at", depth=depth))
        shape = phrase("stepped_curve.shape", depth=at, n=tree.n_leaves)
        picture = fit.chart.svg(dots, fit.curve(tree))
        return Frame(
            phrase(f"stepped_curve.{verdict}", shape=shape, score=decimal(score), best=best),
            main=titled(say("stepped_curve.title"), picture),
            side=titled(
                say("stepped_curve.scores"), _around(header, scores, [*levels].index(depth))
            ),
        )

    return Scene([slider("depth", say("depth.limit"), levels, min(1, full.depth))], draw)


def beyond_the_data() -> Scene:
    """A tree that saw no long-flippered penguin gives them all one mass, whatever its depth."""
    pairs = _penguins()
    is_seen = pairs.iloc[:, 0] <= _LONGEST_SEEN
    full = grow(pairs[is_seen])
    levels, fit = levels_of(full, pairs[is_seen], pairs[~is_seen]), _fit(full, pairs)
    unseen = Rows.of(full.data.answered(pairs[~is_seen], full.data.columns))
    backdrop = [*_unseen_zone(fit), _dots(fit, full.training, COLOURS[0]), _dots(fit, unseen, SOFT)]
    lengths = [215, 220, 230]
    header = [say(f"stepped_curve.{name}") for name in ("flipper", "predicted", "real")]
    real = pairs.groupby(pairs.columns[0])[pairs.columns[1]].mean()[lengths]

    def draw(depth: int) -> Frame:
        tree = levels[depth].tree
        said = tree.predict(pd.DataFrame({pairs.columns[0]: lengths}))
        last = said.iloc[-1]
        x, y = fit.chart.at(fit.right, last)
        flat = fit.level(_LONGEST_SEEN, fit.right, last, stroke=ACCENT, thickness=3.5)
        label = Label(x - 6, y + 15, f"{last:.0f}", 14, ACCENT, bold=True, anchor="end", halo=True)
        rows = [[n, f"{a:.0f}", f"{b:.0f}"] for n, a, b in zip(lengths, said, real, strict=True)]
        picture = fit.chart.svg(*backdrop, fit.curve(tree), flat, label)
        return Frame(
            phrase(
                "stepped_curve.beyond",
                depth=depth,
                edge=_LONGEST_SEEN,
                mass=accent(f"{last:.0f}"),
                real=f"{unseen.mean:.0f}",
            ),
            main=titled(say("stepped_curve.title_beyond"), picture),
            side=titled(say("stepped_curve.asked"), cells(header, rows, lit_columns=[1])),
        )

    return Scene([slider("depth", say("depth.limit"), levels, 2)], draw)


def _penguins() -> pd.DataFrame:
    return load("penguins-mass").iloc[:, [4, -1]]  # by place, as names depend on the language


def _pairs(table: pd.DataFrame, column: Hashable | None, target: Hashable | None) -> pd.DataFrame:
    """The rows in which a numeric column and the target are both known."""
    target = target_of(table, target)
    numeric = [name for name in table.select_dtypes("number") if name != target]
    if column is not None and column not in table.columns:
        raise unknown("column", column, table.columns)
    if not numeric or column not in (None, *numeric):
        raise error("stepped_curve.needs_number")
    return table[[numeric[0] if column is None else column, target]].dropna()


def _fit(tree: Tree, pairs: pd.DataFrame) -> Fit:
    """Axes with room for every row, whether the tree saw it or not."""
    return Fit(Rows.of(tree.data.answered(pairs, tree.data.columns)), _SIZE)


def _dots(fit: Fit, rows: Rows, colour: str) -> Dots:
    every = 1 + len(rows) // MOST_POINTS
    pairs = zip(rows.values([fit.column.position])[0, ::every], rows.y[::every], strict=True)
    return Dots([fit.chart.at(x, y) for x, y in pairs], 2.8, fill=colour, opacity=0.7)


def _unseen_zone(fit: Fit) -> list[Shape]:
    bottom, top = fit.chart.y_limits
    (x0, y0), (x1, y1) = fit.chart.at(_LONGEST_SEEN + 0.5, top), fit.chart.at(fit.right, bottom)
    zone = Box(x0, y0, x1 - x0, y1 - y0, fill=SOFT, opacity=0.12)
    return [zone, Label((x0 + x1) / 2, y1 - 16, say("stepped_curve.unseen"), 13, INK)]


def _around(header: list[str], rows: list[list[object]], lit: int, most: int = 13) -> Markup:
    """A table of at most `most` rows, among them the lit one."""
    first = max(0, min(lit - most // 2, len(rows) - most))
    return cells(header, rows[first : first + most], [lit - first])
