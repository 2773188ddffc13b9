"""What a topic makes of a table, whether that is fair to set, and how it becomes an `Exercise`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import ceil, isfinite, log10
from random import Random

import numpy as np
import pandas as pd
from markupsafe import Markup

from dtviz.classroom.exercises.display import Solution, sentence
from dtviz.classroom.exercises.marking import Key, Slip, Value, agree
from dtviz.classroom.exercises.paper.givens import Draw, Given, Needs, as_lists
from dtviz.classroom.exercises.paper.stories import Story
from dtviz.classroom.exercises.problem import Exercise, NodeFacts
from dtviz.core.tree import Tree
from dtviz.text import current_language, listing, say
from dtviz.text.cells import written
from dtviz.text.numbers import decimal
from dtviz.views.canvas.palette import display_order
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.tree.diagram import Diagram
from dtviz.views.web.markup import join, tag

TOLERANCE = 0.008
"""0.005 for an answer given to two decimals, and the rest for three-decimal intermediates."""

Piece = str | Sequence[Formula]
"""A piece of a worked solution: a sentence, or lines of arithmetic."""


@dataclass
class Draft:
    """A problem that may yet be thrown away, so nothing in it is typeset."""

    given: Given
    accepted: Sequence[Value]
    slips: Mapping[str, Value]  # by id; the message is `exercises_slips.<id>`
    solution: Callable[[], Sequence[Piece]]
    tolerance: float = TOLERANCE
    choices: dict[str, str] = field(default_factory=dict)
    blanks: Mapping[str, object] = field(default_factory=dict)  # further ones of the question
    rule: str = ""  # a further sentence of the question, where this table calls for one
    is_clear: bool = True  # False if the dice can do better: it is trivial, or nearly a tie

    @property
    def is_fair(self) -> bool:
        """No rounding can turn a slip into the answer, or into another slip."""
        return self.is_clear and are_apart([*self.accepted, *self.slips.values()], self.tolerance)

    def finished(self, topic: str, seed: int | None, setting: str) -> Exercise:
        given, name = self.given, topic_id(topic)
        table = given.table if given.validation is None else given.validation
        names = list(table.columns)
        blanks = {"column": names[0], "target": names[-1], "n": len(table), **self.blanks}
        question = say(f"exercises.ask_{name}", setting=setting, **blanks).strip()
        picture = Diagram(given.tree).panel() if given.tree else None
        slips = told_apart(self.accepted, self.slips, self.tolerance).items()
        hint = say(f"exercises.hint_{name}")
        return Exercise(
            topic=topic,
            seed=seed,
            title=say(f"exercises.title_{name}"),
            question=f"{question} {self.rule}".strip(),
            form=self._form(),
            columns=as_lists(table),
            tree=given.tree.to_dict() if given.tree else None,
            nodes=_node_facts(given.tree) if given.tree else [],
            shows_table=given.shown is not None,
            givens_html=str(tag("div", picture, given.rows_html(), class_="dt-givens")),
            givens_text=given.text(),
            key=key_of(self.accepted, slips, self.tolerance, self.choices, hint),
            solution=self._solution(),
        )

    @property
    def _places(self) -> int:
        """The decimals that an answer needs."""
        return max(3, ceil(-log10(self.tolerance)))

    def _form(self) -> str:
        if self.choices:
            return say("exercises.form_choice")
        if self.tolerance < TOLERANCE:
            return say("exercises.form_fine", places=self._places)
        return say("exercises.form_number")

    def _solution(self) -> Solution:
        values = [v if isinstance(v, str) else decimal(v, self._places) for v in self.accepted]
        ending = "exercises.answers_tie" if len(values) > 1 else "exercises.answer_is"
        pieces, answer = self.solution(), say(ending, answer=listing(values))
        html = join([typeset(pieces), sentence(tag("b", answer))])
        return Solution(str(html), as_text([*pieces, answer]), current_language())


@dataclass(frozen=True)
class Topic:
    """A table goes in, and a draft comes out. The dice only draw tables."""

    draft: Callable[[Given], Draft]
    draw: Draw
    needs: Needs

    def drawn(self, topic: str, seed: int, dice: Random, story: Story) -> Exercise:
        drafts = map(self.draft, self.draw(dice, story))
        return next(draft for draft in drafts if draft.is_fair).finished(topic, seed, story.setting)

    def set_on(self, topic: str, given: Given) -> Exercise:
        return self.draft(given).finished(topic, None, "")


def topic_id(topic: str) -> str:
    """A topic's name in the keys of its messages, such as `grow_c4_5`."""
    return topic.replace("-", "_").replace(".", "_")


def row_ids(table: pd.DataFrame, chosen: np.ndarray) -> str:
    """The ids of the rows that a mask or an array of places picks."""
    return listing(map(written, table.index[chosen]), len(table)) or say("exercises.no_rows")


def are_apart(values: Sequence[Value], tolerance: float) -> bool:
    """Whether every two values differ by more than rounding could bridge."""
    return not any(agree(a, b, 2.5 * tolerance) for a, b in combinations(values, 2))


def told_apart(
    accepted: Sequence[Value], slips: Mapping[str, Value], tolerance: float
) -> dict[str, Value]:
    """The slips that no rounding can turn into the answer, or into another slip.

    >>> told_apart([0.5], {"near": 0.51, "far": 0.9, "twin": 0.1, "other twin": 0.1}, TOLERANCE)
    {'far': 0.9}
    """
    slips = {id: v for id, v in slips.items() if isinstance(v, str) or isfinite(v)}
    values = [*accepted, *slips.values()]
    alike = {id: sum(not are_apart([v, x], tolerance) for x in values) for id, v in slips.items()}
    return {id: value for id, value in slips.items() if alike[id] == 1}


def key_of(
    accepted: Sequence[Value],
    slips: Iterable[tuple[str, Value]],
    tolerance: float,
    choices: dict[str, str],
    if_wrong: str,
) -> Key:
    unreadable = "exercises.not_a_choice" if choices else "exercises.not_a_number"
    messages = {
        "correct": say("exercises.correct"),
        "wrong": if_wrong,
        "unreadable": say(unreadable, choices=listing(dict.fromkeys(choices.values()))),
        "unanswered": say("exercises.unanswered"),
    }
    named = [Slip(id, _plain(value), say(f"exercises_slips.{id}")) for id, value in slips]
    return Key(list(map(_plain, accepted)), tolerance, named, choices, messages, current_language())


def typeset(pieces: Iterable[Piece]) -> Markup:
    return join(sentence(piece) if isinstance(piece, str) else worked(piece) for piece in pieces)


def as_text(pieces: Iterable[Piece]) -> str:
    return "\n".join(p if isinstance(p, str) else "\n".join(x.latex for x in p) for p in pieces)


def _node_facts(tree: Tree) -> list[NodeFacts]:
    order = display_order(tree.classes)
    return [
        NodeFacts(
            conditions=tree.conditions(node),
            counts={tree.classes[k]: round(node.counts[k]) for k in order},
            split=None if node.is_leaf else node.split.subject,
            answer=tree.answer(node),
        )
        for node in tree.nodes.values()
    ]


def _plain(value: Value) -> Value:
    return value if isinstance(value, str) else float(value)
