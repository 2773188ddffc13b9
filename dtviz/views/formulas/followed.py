"""One row, followed through a boosted model: its leaf in each round, and its sum so far."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtviz.core.measures import Floats
from dtviz.core.node import Node, majority
from dtviz.core.rows import Rows
from dtviz.models.boosting import Boosted, Round
from dtviz.models.boosting.adaboost import Vote
from dtviz.models.boosting.gradient import Correction
from dtviz.models.boosting.losses import Logistic, Miscount, Squared
from dtviz.text import say
from dtviz.text.cells import written
from dtviz.text.numbers import amount
from dtviz.views.canvas.lettering import short
from dtviz.views.canvas.palette import display_order
from dtviz.views.formulas.latex import fraction, text
from dtviz.views.formulas.rounds import alpha_sum, beside, error_sum, leaf_sum, row_id
from dtviz.views.formulas.working import Formula

_LONGEST = 125  # characters of LaTeX that are sure to fit on a line


def classes_of(model: Boosted) -> list[int]:
    """Those that it can predict. Of two, the first is the one that a positive score stands for."""
    if isinstance(model.loss, Miscount):
        return [k for k in display_order(model.classes) if k in model.data.classes_seen]
    if model.classes and len(model.start) == 1:
        return list(np.argsort(-model.loss.outputs(np.ones((1, 1)))[0])[:2].tolist())
    return list(display_order(model.classes))


@dataclass(frozen=True, eq=False)
class Followed:
    """Where each class has its own trees, `part` is the class whose trees are meant."""

    model: Boosted
    row: int
    scores: Floats  # (rounds + 1, scores)

    @cached_property
    def id(self) -> str:
        return row_id(self.model.data, self.row)

    @cached_property
    def classes(self) -> list[int]:
        return classes_of(self.model)

    @cached_property
    def tracks(self) -> Floats:
        """Its one score f after each round or, with over two classes, each one's."""
        if self.scores.shape[1] == 1:
            return self.scores.T
        votes = self.scores.T[self.classes]
        return votes[:1] - votes[1:] if len(votes) == 2 else votes

    @cached_property
    def starts_as_taught(self) -> bool:
        """From equal weights, the mean or the log-odds."""
        loss, rows = self.model.loss, self.model.training
        is_ours = isinstance(loss, Miscount | Squared | Logistic)
        return is_ours and np.allclose(self.scores[0], loss.start(rows), 1e-9, 0)

    def track(self, step: int, part: int) -> int:
        """Which of the tracks to write out. Of AdaBoost's, it is the one that leads."""
        if len(self.tracks) == 1:
            return 0
        is_vote = isinstance(self.model.loss, Miscount)
        return self.classes.index(self._winner(step) if is_vote else part)

    def way(self, made: Round) -> list[tuple[Node, Rows]]:
        return list(made.tree.descend(Rows(self.model.data, np.array([self.row]), np.ones(1))))

    def round_line(self, step: int, part: int) -> Formula:
        if not step:
            return self._start_line(part)
        made = self.model.steps[step - 1].parts[part]
        if isinstance(made, Vote):
            both = rf"{error_sum(made)},\quad {alpha_sum(made)}"
            latex = both if len(both) <= _LONGEST else alpha_sum(made)
            return Formula(latex, say("rounds.note_vote"))
        assert isinstance(made, Correction)
        leaves = [(here.weight, node) for node, here in self.way(made) if node.is_leaf]
        key = "rounds.note_its_leaf" if len(leaves) == 1 else "rounds.note_main_leaf"
        _, leaf = max(leaves, key=lambda pair: pair[0])
        shrunk = rf",\quad {made.rate:g}c = {amount(made.rate * leaf.value[0])}" * (made.rate != 1)
        return Formula(leaf_sum(made, leaf) + shrunk, say(key, row=self.id))

    def sum_line(self, step: int, part: int) -> Formula:
        if not self.classes:
            return Formula(running_sum(self.tracks[0], step), say("rounds.row_sum", row=self.id))
        k, levels = self.track(step, part), self.model.classes
        own, winner = (
            short(written(levels[c]), 12, levels) for c in (self.classes[k], self._winner(step))
        )
        is_vote = isinstance(self.model.loss, Miscount)
        of_many = "rounds.note_votes_for" if is_vote else "rounds.note_score_for"
        key = of_many if len(self.tracks) > 1 else "rounds.note_plus_is"
        answer = rf",\quad {text(say('rounds.so', answer=winner))}" if step else ""
        answer *= is_vote or len(self.tracks) == 1 or own == winner  # else it does not follow
        latex = running_sum(self.tracks[k], step, most=5) + answer
        return Formula(latex, say(key, row=self.id, answer=own))

    def _winner(self, step: int) -> int:
        return int(majority(self.model.loss.outputs(self.scores[[step]]))[0])

    def _start_line(self, part: int) -> Formula:
        rows, start, loss = self.model.training, self.scores[0, part], self.model.loss
        if isinstance(loss, Miscount):
            weight = rows.weights[self.row]
            latex = f"w = {fraction(weight, rows.weight)} = {amount(weight / rows.weight)}"
            return Formula(latex, say("rounds.note_first_weight", row=self.id))
        if not self.starts_as_taught:
            return Formula(f"f_{{0}} = {amount(start)}", say("rounds.note_start"))
        if isinstance(loss, Logistic):
            filled = rf"\ln{fraction(*rows.sums()[self.classes])}"
        else:
            filled = fraction(start * rows.weight, rows.weight)
        return Formula(f"f_{{0}} = {filled} = {amount(start)}", say("rounds.note_start"))


def running_sum(scores: Floats, k: int, most: int = 6) -> str:
    r"""A score after k rounds as what each added, given its value after 0, 1, 2, … rounds.

    >>> print(running_sum(np.array([0, 0.5, -0.25]), 2))
    f_{2} = 0.5 - 0.75 = -0.25
    """
    first = 0 if k <= most else k - 1  # past `most`, the earlier rounds stand as one term
    changes = np.diff(scores[first : k + 1])
    least = min(abs(changes[changes != 0]), default=0)
    terms = [beside(x, least) for x in (scores[first], *changes)]
    added = " + ".join(terms[1:] if k and not (first or scores[0]) else terms).replace("+ -", "- ")
    earlier = [f"f_{{{first}}} + {terms[-1]}".replace("+ -", "- ")] if first else []
    return " = ".join(dict.fromkeys([f"f_{{{k}}}", *earlier, added, beside(scores[k], least)]))
