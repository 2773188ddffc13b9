"""A boosted model, round by round: what each tree is given, what it answers, and the sum."""

from collections import Counter
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import combinations

import numpy as np
from markupsafe import Markup

from dtviz.core.measures import Floats
from dtviz.core.node import Node, majority
from dtviz.core.rows import Rows
from dtviz.core.table import Column
from dtviz.models.boosting import Boosted
from dtviz.models.boosting.adaboost import Vote
from dtviz.models.boosting.gradient import Correction
from dtviz.models.boosting.losses import Logistic, Miscount
from dtviz.text import listing, say
from dtviz.text.cells import written
from dtviz.text.numbers import amount, percent
from dtviz.views.canvas.lettering import short
from dtviz.views.canvas.palette import COLOURS, INK, SOFT, display_order, looks
from dtviz.views.canvas.shapes import Drawing, Label, Shape
from dtviz.views.formulas import rounds as sums
from dtviz.views.formulas.latex import fraction, text
from dtviz.views.formulas.working import Formula, worked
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
_LONGEST = 125  # characters of LaTeX that are sure to fit on a line
_ONE_LINE = "contain:inline-size;overflow:hidden;text-overflow:ellipsis;white-space:nowrap"


def rounds(model: Boosted) -> Scene:
    """Step 0 is before any tree, and step k adds round k, even one that early stopping dropped."""
    view = _Rounds(model)
    last = len(view.model.steps)
    few = {*np.geomspace(1, last or 1, MOST_DECLARED).round().astype(int).tolist(), 0, view.kept}
    steps = replace(
        stepper(last), start=min(1, last), few=sorted(few) if last > MOST_DECLARED else None
    )
    ids = {row: sums.row_id(model.data, row) for row in sorted(view.rows)}
    row = replace(choice("row", say("voting.row"), ids, view.rows[0]), kind="menu", few=())
    names = {
        k: " × ".join(short(c.name, 14, model.data.frame.columns) for c in pair)
        for k, pair in enumerate(view.axes)
    }
    menus = (
        [replace(choice("axes", say("rounds.axes"), names), kind="menu", few=())]
        if len(names) > 1
        else []
    )
    return Scene([steps, row, *menus], view.draw)


class _Rounds:
    def __init__(self, model: Boosted) -> None:
        self.kept, self.why = len(model.steps), model.why
        self.model = model = model.at(len(model.steps) + len(model.dropped))
        self.data, self.loss = model.data, model.loss
        worth: Counter[Column] = Counter()
        for made in (made for tree in model.trees for made in tree.steps):
            worth.update(dict.fromkeys(made.node.split.columns, made.node.weight * made.gain))
        self.ranked = sorted(self.data.columns, key=lambda column: -worth[column])
        asks_numbers = not worth or any(column.is_ordered for column in worth)
        numeric = (
            axis_columns(model.training, worth.__getitem__)[:MOST_AXES] if asks_numbers else []
        )
        self.axes = list(combinations(numeric, min(len(numeric), 2))) if numeric else []
        self.rows = self._telling_rows()
        self._starts_at_zero = (
            model.start != self.loss.start(model.training)
        ).any()  # not the best
        staged = [(self.loss.mean(f, self.data), f[self.rows]) for f in model.staged(self.data)]
        self.losses = [np.array([loss for loss, _ in staged])]  # on the training rows, then others
        self.scores = dict(zip(self.rows, np.stack([f for _, f in staged], axis=1), strict=True))
        if (held_out := model.validation) is not None:
            self.losses.append(
                np.array([self.loss.mean(f, held_out) for f in model.staged(held_out)])
            )
        self._plane = lru_cache(8)(lambda x, y=None: Plane(model.training, x, y, _ABOVE))
        self._slice = lru_cache(4)(self._slice_through)
        self._row_chart = lru_cache(MOST_ROWS)(self._paint_row)

    def draw(self, step: int, row: int, axes: int = 0) -> Frame:
        id, kind = sums.row_id(self.data, row), self.loss.name
        notes, loss = [self._cells(row)], self._loss_curves(step)
        if self.axes:
            plane = self._plane(*self.axes[axes])
            is_cut = bool(self.model.used_columns - {*self.axes[axes]})
            through = self._slice(plane, row if is_cut else None)
            task = titled(say(f"rounds.task_{kind}"), through.task(step))
            title = say("rounds.so_far_at" if is_cut else "rounds.so_far", n=step, row=id)
            sheets = {
                say(f"rounds.{kind}"): loss,
                say("rounds.row_sum", row=id): self._row_sum(step, row),
            }
            side = [titled(title, through.so_far(step, row)), tabs(sheets)]
            notes.insert(0, plane.note({}))
        else:
            task = self._heaviest(step)
            side = [
                titled(say("rounds.row_sum", row=id), self._row_sum(step, row)),
                titled(say(f"rounds.{kind}"), loss),
            ]
        classes = [[class_name(self.data, k), "\u2003"] for k in self._classes[:6]]
        return Frame(
            say=sentences(self._told(step), self._verdict(step)),
            main=join([task, self._tree(step, row)]),
            side=join(side),
            more=tag("div", classes, sentences(*notes), class_="dt-note", style=_ONE_LINE),
            math=worked([self._round_line(step, row), self._row_line(step, row)]),
        )

    def _telling_rows(self) -> list[int]:
        """Whole rows first, from the hardest for the last round to the easiest."""
        hardness = abs(demands(self.model, len(self.model.steps)))
        order = np.lexsort([-hardness, np.isnan(self.data.values).any(axis=0)])
        ranks = np.geomspace(1, len(order), MOST_ROWS // 2).round().astype(int) - 1
        return list((order if len(order) <= MOST_ROWS else order[np.unique(ranks)]).tolist())

    @cached_property
    def _classes(self) -> list[int]:
        """Those that have rows. Of two, the first is the one that a positive score stands for."""
        if isinstance(self.loss, Logistic):
            return [self.loss.positive, self.loss.negative]
        return [k for k in display_order(self.model.classes) if k in self.data.classes_seen]

    # In words

    def _told(self, step: int) -> Markup:
        if not step:
            start = amount(self.model.start[0])
            answer = class_name(self.data, self._classes[0]) if self._classes else ""
            key = "rounds.start_zero" if self._starts_at_zero else f"rounds.start_{self.loss.name}"
            return phrase(key, start=start, answer=answer)
        made, name = self.model.steps[step - 1], accent(say("rounds.round", k=step))
        if isinstance(made, Vote):
            e, alpha, n = amount(made.error), amount(made.alpha), int(made.wrong.sum())
            return phrase(
                "rounds.vote" if n else "rounds.flawless", round=name, n=n, e=e, alpha=alpha
            )
        assert isinstance(made, Correction)
        key = "rounds.correction" if made.penalty is None else "rounds.second_order"
        return phrase(key, round=name, n=f"{made.rate:g}")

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
        values = listing((f"{c.name} = {written(cells[c.name])}" for c in columns), most=5)
        return say("rounds.cells", row=sums.row_id(self.data, row), values=values)

    # In arithmetic

    def _round_line(self, step: int, row: int) -> Formula:
        if not step:
            return self._start_line(row)
        made = self.model.steps[step - 1]
        if isinstance(made, Vote):
            both = rf"{sums.error_sum(made)},\quad {sums.alpha_sum(made)}"
            return Formula(
                both if len(both) <= _LONGEST else sums.alpha_sum(made), say("rounds.note_vote")
            )
        assert isinstance(made, Correction)
        leaves = [(here.weight, node) for node, here in self._way(step, row) if node.is_leaf]
        key = "rounds.note_its_leaf" if len(leaves) == 1 else "rounds.note_main_leaf"
        _, leaf = max(leaves, key=lambda pair: pair[0])
        shrunk = rf",\quad {made.rate:g}c = {amount(made.rate * leaf.value[0])}" * (made.rate != 1)
        return Formula(
            sums.leaf_sum(made, leaf) + shrunk, say(key, row=sums.row_id(self.data, row))
        )

    def _start_line(self, row: int) -> Formula:
        rows, start = self.model.training, self.model.start[0]
        if isinstance(self.loss, Miscount):
            weight = rows.weights[row]
            latex = f"w = {fraction(weight, rows.weight)} = {amount(weight / rows.weight)}"
            return Formula(latex, say("rounds.note_first_weight", row=sums.row_id(self.data, row)))
        if self._starts_at_zero:
            return Formula("f_{0} = 0", say("rounds.note_start"))
        if isinstance(self.loss, Logistic):
            filled = rf"\ln{fraction(*rows.sums()[self._classes])}"
        else:
            filled = fraction(start * rows.weight, rows.weight)
        return Formula(f"f_{{0}} = {filled} = {amount(start)}", say("rounds.note_start"))

    def _row_line(self, step: int, row: int) -> Formula:
        """With over two classes, the sum is of the votes for the one that leads."""
        tracks, id = self._tracks(row), sums.row_id(self.data, row)
        if not self._classes:
            return Formula(sums.running_sum(tracks[0], step), say("rounds.row_sum", row=id))
        winner = int(majority(self.loss.outputs(self.scores[row][[step]]))[0])
        k = self._classes.index(winner) if len(tracks) > 1 else 0
        names = [
            short(written(self.model.classes[c]), 12, self.model.classes)
            for c in (self._classes[k], winner)
        ]
        latex = sums.running_sum(tracks[k], step, most=5)
        key = "rounds.note_votes_for" if len(tracks) > 1 else "rounds.note_plus_is"
        answer = rf",\quad {text(say('rounds.so', answer=names[1]))}" if step else ""
        return Formula(latex + answer, say(key, row=id, answer=names[0]))

    def _tracks(self, row: int) -> Floats:
        """A row's one score f after each round or, with over two classes, each one's votes."""
        scores = self.scores[row].T
        if not isinstance(self.loss, Miscount):
            return scores
        votes = scores[self._classes]
        return votes[:1] - votes[1:] if len(votes) == 2 else votes

    # In pictures

    def _way(self, step: int, row: int) -> list[tuple[Node, Rows]]:
        alone = Rows(self.data, np.array([row]), np.ones(1))
        return list(self.model.steps[step - 1].tree.descend(alone))

    def _tree(self, step: int, row: int) -> Markup:
        if not step:
            note = Label(_BELOW[0] / 2, _BELOW[1] / 2, say("rounds.no_tree"), 13, SOFT)
            return titled(say("rounds.first_tree"), Drawing(*_BELOW, [note]).chart())
        lit = {node.id for node, _ in self._way(step, row)}
        drawing = sideways(self.model.steps[step - 1].tree, lit, *_BELOW)
        return titled(say("rounds.tree", k=step, row=sums.row_id(self.data, row)), drawing.chart())

    def _slice_through(self, plane: Plane, row: int | None) -> Slice:
        held = {} if row is None else {c: self.data.values[c.position, row] for c in self.ranked}
        return Slice(self.model, plane, held)

    def _heaviest(self, step: int) -> Markup:
        """With no plane to draw them on, the rows that ask most of this round's tree."""
        sizes, data = demands(self.model, step), self.data
        entries = [
            Bar(
                sums.row_id(data, k),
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

    def _row_sum(self, step: int, row: int) -> Markup:
        chart, score = self._row_chart(row), self._tracks(row)[:, step].max()
        return chart.svg(chart.rule(step), *chart.dot(step, score, amount(score)))

    def _paint_row(self, row: int) -> Chart:
        """The level is the row's real value, or the score at which the answer changes."""
        tracks, class_looks = self._tracks(row), looks(self.model.classes)
        colours = [class_looks[k].colour for k in self._classes] if len(tracks) > 1 else [INK]
        curves = [(track, colour, "-") for track, colour in zip(tracks, colours, strict=True)]
        level = 0 if self._classes else self.data.y[row]
        return by_round(curves, _BELOW if self.axes else _ABOVE, level)
