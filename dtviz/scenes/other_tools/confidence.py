"""Move the confidence factor of error-based pruning, and watch the tree shrink."""

from collections.abc import Hashable
from functools import cache, cached_property
from typing import Any

import numpy as np
import pandas as pd
from markupsafe import Markup

from dtviz.api.growing import grow
from dtviz.api.holdout import holdout
from dtviz.core.tree import Tree
from dtviz.data import load
from dtviz.peers.weka.error_based import error_based
from dtviz.peers.weka.estimate import Tally, estimated_errors
from dtviz.peers.weka.pruning_formulas import charge
from dtviz.text import say
from dtviz.text.numbers import amount, decimal, exact, percent
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.plots.accuracy import mark_both_scores, paint_both_scores, score_axis
from dtviz.views.plots.chart import Axes, Chart
from dtviz.views.tree.icicle import Icicle
from dtviz.views.web.markup import accent, phrase, titled
from dtviz.widgets.scene import Frame, Scene, slider

CONFIDENCES = (0.01, 0.03, 0.05, 0.1, 0.15, 0.25, 0.35, 0.5)
EXAMPLES = {"small": Tally(2, 0), "large": Tally(100, 10)}


def confidence_factor(
    table: pd.DataFrame | None = None,
    target: Hashable | None = None,
    method: str = "j48",
    *,
    validation: pd.DataFrame | None = None,
    seed: int = 0,
    **options: Any,
) -> Scene:
    """Prune a tree grown on `table` (credit-g by default) at each confidence factor.

    Without `validation` rows, 30% of the table is held out by `seed`. They only score the pruned
    trees. `options` go to `grow`.
    """
    train = load("credit-g") if table is None else table
    if validation is None:
        train, validation = holdout(train, seed=seed, target=target)
    pruned = _Pruned(grow(train, target, method, **options), train, validation)
    control = slider("confidence", say("weka.confidence"), CONFIDENCES, 0.25, exact)
    return Scene([control], pruned.draw)


class _Pruned:
    def __init__(self, full: Tree, train: pd.DataFrame, validation: pd.DataFrame) -> None:
        self.full, self.unpruned_score = full, full.score(validation)
        self.trees = [error_based(full, confidence).tree for confidence in CONFIDENCES]
        self.scores = np.array([(t.score(train), t.score(validation)) for t in self.trees])
        deepest = max(tree.depth for tree in self.trees)
        self.icicle = cache(lambda k: Icicle(self.trees[k], depth=deepest).panel)

    def draw(self, confidence: float) -> Frame:
        k = CONFIDENCES.index(confidence)
        chart = self._chart.svg(*mark_both_scores(self._chart, k, self.scores[k], self.full.data))
        return Frame(
            self._sentence(k),
            main=titled(say("weka.accuracy_title"), chart),
            side=self.icicle(k),
            math=worked([_example(name, confidence) for name in EXAMPLES]),
        )

    def _sentence(self, k: int) -> Markup:
        return phrase(
            "weka.at_confidence",
            confidence=accent(exact(CONFIDENCES[k])),
            charge=decimal(estimated_errors(*EXAMPLES["small"], CONFIDENCES[k]), 2),
            kept=accent(self.trees[k].n_leaves),
            leaves=self.full.n_leaves,
            score=percent(self.scores[k, 1]),
            unpruned=percent(self.unpruned_score),
        )

    @cached_property
    def _chart(self) -> Chart:
        return Chart(self._paint, width=500, height=330, margins=(52, 8, 72, 60))

    def _paint(self, axes: Axes) -> None:
        places = range(len(CONFIDENCES))
        low, high = self.scores.min(), self.scores.max()
        room = high - low or 0.1
        paint_both_scores(axes, places, self.scores, names_at=places[-1] + 0.45)
        axes.set(xlim=(-0.5, places[-1] + 0.3), ylim=(low - 0.14 * room, high + 0.13 * room))
        ticks = zip(CONFIDENCES, self.trees, strict=True)
        axes.set_xticks(places, [f"{exact(c)}\n({tree.n_leaves})" for c, tree in ticks])
        axes.set_xlabel(say("weka.confidence_axis"))
        score_axis(axes, self.full.data)


def _example(name: str, confidence: float) -> Formula:
    """The rate that a leaf is charged, beside the rate that it shows."""
    tally = EXAMPLES[name]
    charged = estimated_errors(*tally, confidence)
    rate = rf"{amount(tally.weight)} \times {decimal(charged / tally.weight, 4)}"
    return Formula(f"{charge(tally)} = {rate} = {decimal(charged, 2)}", say(f"weka.example_{name}"))
