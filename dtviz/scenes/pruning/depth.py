"""Depth against the training and validation scores: where a tree begins to overfit."""

from collections.abc import Hashable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from markupsafe import Markup

from dtviz.api.growing import grow
from dtviz.api.holdout import holdout
from dtviz.core.measures import NOISE
from dtviz.core.node import Stop
from dtviz.core.tree import Tree
from dtviz.data import load
from dtviz.text import say
from dtviz.text.numbers import amount
from dtviz.views.formulas.working import Formula, score_equation, worked
from dtviz.views.plots.accuracy import (
    mark_both_scores,
    paint_both_scores,
    score_axis,
    score_name,
    score_text,
)
from dtviz.views.plots.chart import Axes, Chart
from dtviz.views.tree.icicle import Icicle
from dtviz.views.web.markup import accent, phrase, titled
from dtviz.widgets.scene import Frame, Scene, slider

MOST_DEPTHS = 60


class Level(NamedTuple):
    """A tree stopped at one depth, and its two scores."""

    tree: Tree
    training: float
    validation: float


def overfitting(
    table: pd.DataFrame | None = None,
    target: Hashable | None = None,
    method: str = "cart",
    *,
    validation: pd.DataFrame | None = None,
    seed: int = 0,
    **options: Any,
) -> Scene:
    """Move the depth limit of a tree grown on `table` (credit-g by default), classes or numbers.

    Without `validation` rows, 30% of the table is held out by `seed`. `options` go to `grow`.
    """
    train = load("credit-g") if table is None else table
    if validation is None:
        train, validation = holdout(train, seed=seed, target=target)
    curves = _Curves(grow(train, target, method, **options), train, validation)
    return Scene([slider("depth", say("depth.limit"), curves.levels, curves.best)], curves.draw)


def levels_of(tree: Tree, train: pd.DataFrame, validation: pd.DataFrame) -> dict[int, Level]:
    """The tree stopped at each depth; of a very deep tree, at `MOST_DEPTHS` of them."""
    depths = list(range(tree.depth + 1))
    if len(depths) > MOST_DEPTHS:
        spaced = np.geomspace(MOST_DEPTHS // 2, tree.depth, MOST_DEPTHS // 2).round().astype(int)
        depths = [*depths[: MOST_DEPTHS // 2], *spaced.tolist()]
    levels = {}
    for depth in depths:
        short = tree.cut((n.id for n in tree.nodes.values() if n.depth == depth), Stop.MAX_DEPTH)
        levels[depth] = Level(short, short.score(train), short.score(validation))
    return levels


class _Curves:
    def __init__(self, tree: Tree, train: pd.DataFrame, validation: pd.DataFrame) -> None:
        self.tree, self.levels = tree, levels_of(tree, train, validation)
        self.sizes = len(tree.training), len(tree.data.answered(validation, tree.used_columns))
        top = max(level.validation for level in self.levels.values())
        self.best = next(d for d, level in self.levels.items() if level.validation >= top - NOISE)
        self.metric = score_name(tree.data)
        self.icicle = Icicle(tree)

    def draw(self, depth: int) -> Frame:
        level = self.levels[depth]
        chart = self._chart.svg(*mark_both_scores(self._chart, depth, level[1:], self.tree.data))
        return Frame(
            self._sentence(depth),
            main=titled(say("depth.title", metric=self.metric), chart),
            side=self.icicle.panel,
            math=worked(self._arithmetic(level)),
            states=self.icicle.states(level.tree),
        )

    def _shown(self, score: float) -> str:
        return score_text(self.tree.data, score)

    def _sentence(self, depth: int) -> Markup:
        here, best = self.levels[depth], self.levels[self.best]
        verdict = "best" if depth == self.best else "shallow" if depth < self.best else "deep"
        size = {
            "n": here.tree.n_leaves,
            "rows": amount(round(self.sizes[0] / here.tree.n_leaves, 1)),
        }
        return phrase(
            f"depth.{verdict}",
            tree=phrase("depth.tree", depth=accent(say("depth.at", depth=depth)), **size),
            metric=self.metric,
            best=self.best,
            training=self._shown(here.training),
            validation=self._shown(here.validation),
            best_training=self._shown(best.training),
            best_validation=self._shown(best.validation),
        )

    def _arithmetic(self, level: Level) -> list[Formula]:
        scored = zip(("training", "validation"), level[1:], self.sizes, strict=True)
        return [
            Formula(score_equation(self.tree.data, score, n), say(f"depth.on_{name}", n=n))
            for name, score, n in scored
        ]

    @cached_property
    def _chart(self) -> Chart:
        return Chart(self._paint, width=480, height=330, margins=(52, 8, 72, 44))

    def _paint(self, axes: Axes) -> None:
        depths, last = list(self.levels), max(self.tree.depth, 1)
        scores = np.array([level[1:] for level in self.levels.values()])
        low, high = scores.min(), scores.max()
        room = high - low or 0.1
        paint_both_scores(axes, depths, scores, names_at=1.045 * last)
        axes.set(xlim=(-0.07 * last, 1.03 * last), ylim=(low - 0.13 * room, high + 0.12 * room))
        axes.set_xlabel(say("depth.limit"))
        axes.locator_params("x", integer=True)
        axes.set_xticks([x for x in axes.get_xticks() if 0 <= x <= last])
        score_axis(axes, self.tree.data)
