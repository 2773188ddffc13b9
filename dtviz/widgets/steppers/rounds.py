"""A boosted model, round by round: what each tree is given, what it answers, and the sum."""

from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import combinations

import numpy as np
from markupsafe import Markup

from dtviz.core.table import Column
from dtviz.models.boosting import Boosted
from dtviz.models.boosting.adaboost import Vote
from dtviz.models.boosting.gradient import Correction
from dtviz.models.boosting.losses import Logistic, Miscount, Smooth, Squared
from dtviz.models.worth import falls
from dtviz.text import listing, say
from dtviz.text.cells import legible, written
from dtviz.text.numbers import amount, percent
from dtviz.views.canvas.lettering import short
from dtviz.views.canvas.palette import COLOURS, INK, SOFT, looks
from dtviz.views.canvas.shapes import Drawing, Label, Shape
from dtviz.views.formulas.followed import Followed, classes_of
from dtviz.views.formulas.rounds import row_id
from dtviz.views.formulas.working import worked
from dtviz.views.plots.chart import Chart
from dtviz.views.plots.plane import Plane
from dtviz.views.plots.rounds import Slice, by_round, demands
from dtviz.views.tree.sideways import sideways
from dtviz.views.web.markup import accent, join, phrase, sentences, tag, titled
from dtviz.views.web.tables import Bar, bars, class_name
from dtviz.views.web.tabs import tabs
from dtviz.widgets.scene import Frame, Scene, choice, stepper
from dtviz.widgets.steppers.plane_panel import axis_columns

MOST_ROWS = 20
MOST_AXES = 6
MOST_DECLARED = 40
_ABOVE, _BELOW = (400, 186), (400, 134)
_ONE_LINE = "contain:inline-size;overflow:hidden;text-overflow:ellipsis;white-space:nowrap"


def rounds(model: Boosted) -> Scene:
    """Step 0 is before any tree, and step k adds round k, even one that early stopping dropped."""
    view = _Rounds(model)
    last = len(view.model.steps)
    few = {*np.geomspace(1, last or 1, MOST_DECLARED).round().astype(int).tolist(), 0, view.kept}
    steps = replace(
        stepper(last), start=min(1, last), few=sorted(few) if last > MOST_DECLARED else None
    )
    ids = {row: row_id(model.data, row) for row in sorted(view.rows)}
    row = replace(choice("row", say("voting.row"), ids, view.rows[0]), kind="menu", few=())
    names = {
        k: " × ".join(short(c.name, 14, model.data.frame.columns) for c in pair)
        for k, pair in enumerate(view.axes)
    }
    classes = {k: short(written(model.classes[k]), 14, model.classes) for k in view.parts}
    menus = [
        replace(choice(name, say(f"rounds.{name}"), options), kind="menu", few=())
        for name, options in (("part", classes), ("axes", names))
        if len(options) > 1
    ]
    return Scene([steps, row, *menus], view.draw)


class _Rounds:
    def __init__(self, model: Boosted) -> None:
        self.kept, self.why = len(model.steps), model.why
        self.model = model = model.at(len(model.steps) + len(model.dropped))
        self.data, self.loss = model.data, model.loss
        worth = sum(map(falls, model.trees), np.zeros(len(self.data.columns)))
        used = model.used_columns
        self.ranked = sorted(self.data.columns, key=lambda column: -worth[column.position])
        numeric = axis_columns(model.training, lambda column: worth[column.position])
        spread = [c for c in numeric if c in used and self._has_spread(c)]
        numeric = [*dict.fromkeys(spread + numeric if spread[1:] else numeric)][:MOST_AXES]
        has_axes = numeric and (not used or any(column.is_ordered for column in used))
        self.axes = list(combinations(numeric, min(len(numeric), 2))) if has_axes else []
        self.classes = classes_of(model)
        self.parts = self.classes if isinstance(self.loss, Smooth) and model.start[1:].size else []
        self.rows = self._telling_rows()
        staged = [(self.loss.mean(f, self.data), f[self.rows]) for f in model.staged(self.data)]
        self.losses = [np.array([loss for loss, _ in staged])]  # on the training rows, then others
        scores = zip(self.rows, np.stack([f for _, f in staged], axis=1), strict=True)
        self.followed = {row: Followed(model, row, own) for row, own in scores}
        if (held_out := model.validation) is not None:
            self.losses.append(
                np.array([self.loss.mean(f, held_out) for f in model.staged(held_out)])
            )
        self._plane = lru_cache(8)(lambda x, y=None: Plane(model.training, x, y, _ABOVE))
        self._slice = lru_cache(4)(self._slice_through)
        self._row_chart = lru_cache(MOST_ROWS)(self._paint_row)

    def draw(self, step: int, row: int, part: int = 0, axes: int = 0) -> Frame:
        followed, kind = self.followed[row], self.loss.name
        id, row_sum = followed.id, self._row_sum(step, followed, part)
        notes, loss = [self._cells(row)], self._loss_curves(step)
        if self.axes:
            plane = self._plane(*self.axes[axes])
            is_cut = bool(self.model.used_columns - {*self.axes[axes]})
            through = self._slice(plane, row if is_cut else None)
            of_residuals = "sizes" if self.classes else "residuals"
            given = "weights" if isinstance(self.loss, Miscount) else of_residuals
            task = titled(say(f"rounds.task_{given}"), through.task(step, part))
            n = step * (len(self.parts) or 1)
            title = say("rounds.so_far_at" if is_cut else "rounds.so_far", n=n, row=id)
            sheets = {say(f"rounds.{kind}"): loss, say("rounds.row_sum", row=id): row_sum}
            side = [titled(title, through.so_far(step, row)), tabs(sheets)]
            notes.insert(0, plane.note({}))
        else:
            task = self._heaviest(step, part)
            side = [
                titled(say("rounds.row_sum", row=id), row_sum),
                titled(say(f"rounds.{kind}"), loss),
            ]
        classes = [[class_name(self.data, k), "\u2003"] for k in self.classes[:6]]
        return Frame(
            say=sentences(self._told(step, followed, part), self._verdict(step)),
            main=join([task, self._tree(step, followed, part)]),
            side=join(side),
            more=tag("div", classes, sentences(*notes), class_="dt-note", style=_ONE_LINE),
            math=worked([followed.round_line(step, part), followed.sum_line(step, part)]),
        )

    def _has_spread(self, column: Column) -> bool:
        """On an axis with two values, as a one-hot column has, the rows hide one another."""
        cells = self.data.values[column.position]
        return len(np.unique(cells[~np.isnan(cells)])) > 2

    def _telling_rows(self) -> list[int]:
        """Whole rows first, from the hardest for the last round to the easiest."""
        last = len(self.model.steps)
        hardness = np.abs([demands(self.model, last, k) for k in self.parts or [0]]).sum(axis=0)
        order = np.lexsort([-hardness, np.isnan(self.data.values).any(axis=0)])
        ranks = np.geomspace(1, len(order), MOST_ROWS // 2).round().astype(int) - 1
        return list((order if len(order) <= MOST_ROWS else order[np.unique(ranks)]).tolist())

    # In words

    def _told(self, step: int, row: Followed, part: int) -> Markup:
        if not step:
            answer = (
                class_name(self.data, part if self.parts else self.classes[0])
                if self.classes
                else ""
            )
            other = "rounds.start_of_class" if self.parts else "rounds.start_given"
            key = f"rounds.start_{self.loss.name}" if row.starts_as_taught else other
            return phrase(key, start=amount(row.scores[0, part]), answer=answer, row=row.id)
        made, name = self.model.steps[step - 1].parts[part], accent(say("rounds.round", k=step))
        if isinstance(made, Vote):
            e, alpha, n = amount(made.error), amount(made.alpha), int(made.wrong.sum())
            return phrase(
                "rounds.vote" if n else "rounds.flawless", round=name, n=n, e=e, alpha=alpha
            )
        assert isinstance(made, Correction)
        key = "rounds.correction" if made.penalty is None else "rounds.second_order"
        if not isinstance(self.loss, Squared | Logistic):
            key = "rounds.per_class" if self.parts else "rounds.pseudo_residuals"
        return sentences(phrase(key, round=name, n=f"{made.rate:g}"), made.remark)

    def _verdict(self, step: int) -> str:
        if step == self.kept and self.why:
            return self.why
        if step > self.kept:
            return say("rounds.dropped", kept=self.kept)
        if not step:
            return ""
        name, now = (
            say(f"rounds.the_{self.loss.name}"),
            [self._written(c[step]) for c in self.losses],
        )
        if len(now) > 1:
            return say("rounds.both_losses", loss=name, training=now[0], held_out=now[1])
        before = self._written(self.losses[0][step - 1])
        key = (
            "rounds.loss_moves"
            if before != now[0] and (step > 1 or self.model.method != "adaboost")
            else "rounds.loss_is"
        )
        return say(key, loss=name, before=before, now=now[0])

    def _written(self, loss: float) -> str:
        return percent(loss) if isinstance(self.loss, Miscount) else amount(loss)

    def _cells(self, row: int) -> str:
        cells = self.data.frame.iloc[[row]].to_dict("records")[0]
        columns = [self.data.target, *self.ranked]
        values = listing((f"{c.name} = {legible(cells[c.name])}" for c in columns), most=5)
        return say("rounds.cells", row=row_id(self.data, row), values=values)

    # In pictures

    def _tree(self, step: int, row: Followed, part: int) -> Markup:
        if not step:
            note = Label(_BELOW[0] / 2, _BELOW[1] / 2, say("rounds.no_tree"), 13, SOFT)
            return titled(say("rounds.first_tree"), Drawing(*_BELOW, [note]).chart())
        made = self.model.steps[step - 1].parts[part]
        drawing = sideways(made.tree, {node.id for node, _ in row.way(made)}, *_BELOW)
        answer = (
            short(written(self.model.classes[part]), 14, self.model.classes) if self.parts else ""
        )
        key = "rounds.tree_of_class" if self.parts else "rounds.tree"
        return titled(say(key, k=step, row=row.id, answer=answer), drawing.chart())

    def _slice_through(self, plane: Plane, row: int | None) -> Slice:
        held = {} if row is None else {c: self.data.values[c.position, row] for c in self.ranked}
        return Slice(self.model, plane, held)

    def _heaviest(self, step: int, part: int) -> Markup:
        """With no plane to draw them on, the rows that ask most of this round's tree."""
        sizes, data = demands(self.model, step, part), self.data
        entries = [
            Bar(
                row_id(data, k),
                abs(sizes[k]),
                amount(sizes[k]),
                note=class_name(data, data.y[k]),
            )
            for k in np.argsort(-abs(sizes).round(12), kind="stable")[:8]
        ]
        key = "rounds.heaviest" if isinstance(self.loss, Miscount) else "rounds.furthest"
        return titled(say(key), tag("div", bars(entries), style=f"height:{_ABOVE[1]}px"))

    def _loss_curves(self, step: int) -> Markup:
        chart, marks = self._loss_chart, list[Shape]()
        for k, (curve, colour) in enumerate(zip(self.losses, (SOFT, INK), strict=False)):
            name = say("rounds.key_held_out" if k else "rounds.key_training")
            marks.append(Label(chart.width, 40 - 18 * k, name, 13, colour, anchor="end"))
            marks += chart.dot(step, curve[step])
        if len(self.losses) > 1 and self.model.steps:
            best = 1 + int(self.losses[1][1:].argmin())
            marks[:0] = chart.dot(
                best, self.losses[1][best], say("rounds.best", k=best), COLOURS[2]
            )
        return chart.svg(chart.rule(step), *marks)

    @cached_property
    def _loss_chart(self) -> Chart:
        curves = list(zip(self.losses, (SOFT, INK), ("--", "-"), strict=False))
        return by_round(curves, _BELOW, 0, is_share=isinstance(self.loss, Miscount))

    def _row_sum(self, step: int, row: Followed, part: int) -> Markup:
        chart, score = self._row_chart(row.row), row.tracks[row.track(step, part), step]
        return chart.svg(chart.rule(step), *chart.dot(step, score, amount(score)))

    def _paint_row(self, row: int) -> Chart:
        """The level is the row's real value, or the score at which the answer changes."""
        tracks, class_looks = self.followed[row].tracks, looks(self.model.classes)
        colours = [class_looks[k].colour for k in self.classes] if len(tracks) > 1 else [INK]
        curves = [(track, colour, "-") for track, colour in zip(tracks, colours, strict=True)]
        level = 0 if self.classes else self.data.y[row]
        return by_round(curves, _BELOW if self.axes else _ABOVE, level)
