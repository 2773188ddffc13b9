"""What a topic draws, whether that is fair to set, and how it becomes an `Exercise`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random

import pandas as pd
from markupsafe import Markup

from dtviz.classroom.exercises.display import Solution, sentence
from dtviz.classroom.exercises.marking import Key, Slip, Value, agree
from dtviz.classroom.exercises.paper.stories import Story
from dtviz.classroom.exercises.problem import Exercise, NodeFacts
from dtviz.core.rows import Rows
from dtviz.core.tree import Tree
from dtviz.text import current_language, listing, say
from dtviz.text.numbers import decimal
from dtviz.views.canvas.palette import display_order
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.tree.diagram import Diagram
from dtviz.views.web import tables
from dtviz.views.web.markup import join, tag, titled

TOLERANCE = 0.008
"""0.005 for an answer given to two decimals, and the rest for three-decimal intermediates."""

Part = str | Sequence[Formula]
"""A piece of a worked solution: a sentence, or lines of arithmetic."""


@dataclass
class Draft:
    """A problem that may yet be thrown away, so nothing in it is typeset."""

    table: pd.DataFrame
    accepted: Sequence[Value]
    slips: Mapping[str, Value]  # by id; the message is `exercises_slips.<id>`
    solution: Callable[[], Sequence[Part]]
    tolerance: float = TOLERANCE
    choices: dict[str, str] = field(default_factory=dict)
    tree: Tree | None = None
    table_title: str | None = ""  # None when the tree says it all, and the table is not shown
    blanks: Mapping[str, object] = field(default_factory=dict)  # further ones of the question

    @property
    def is_fair(self) -> bool:
        """No rounding can turn a slip into the answer, or into another slip."""
        return are_apart([*self.accepted, *self.slips.values()], self.tolerance)

    def finished(self, topic: str, seed: int, story: Story) -> Exercise:
        names, topic_id = list(self.table.columns), topic.replace("-", "_")
        blanks = {"column": names[0], "target": names[-1], "n": len(self.table), **self.blanks}
        question = say(f"exercises.ask_{topic_id}", setting=story.setting, **blanks)
        shown = [] if self.table_title is None else [self._written().to_string()]
        return Exercise(
            topic=topic,
            seed=seed,
            title=say(f"exercises.title_{topic_id}"),
            question=question,
            form=say("exercises.form_choice" if self.choices else "exercises.form_number"),
            columns={name: _cells(self.table[name]) for name in names},
            tree=self.tree.to_dict() if self.tree else None,
            nodes=_node_facts(self.tree) if self.tree else [],
            shows_table=self.table_title is not None,
            givens_html=str(self._givens()),
            givens_text="\n\n".join([str(self.tree), *shown] if self.tree else shown),
            key=self._key(say(f"exercises.hint_{topic_id}")),
            solution=self._solution(),
        )

    def _written(self) -> pd.DataFrame:
        return self.table.fillna("?")

    def _key(self, hint: str) -> Key:
        names = listing(dict.fromkeys(self.choices.values()))
        unreadable = "exercises.not_a_choice" if self.choices else "exercises.not_a_number"
        messages = {
            "correct": say("exercises.correct"),
            "wrong": hint,
            "unreadable": say(unreadable, choices=names),
            "unanswered": say("exercises.unanswered"),
        }
        slips = [Slip(id, _plain(v), say(f"exercises_slips.{id}")) for id, v in self.slips.items()]
        accepted = [_plain(value) for value in self.accepted]
        return Key(accepted, self.tolerance, slips, self.choices, messages, current_language())

    def _givens(self) -> Markup:
        parts = [Diagram(self.tree).panel()] if self.tree else []
        if self.tree and self.table_title:
            rows = Rows.of(self.tree.data.answered(self.table, self.tree.data.columns))
            parts.append(titled(self.table_title, tables.rows_table(rows)))
        elif self.table_title is not None:
            parts.append(_numbered(self._written()))
        return tag("div", parts, class_="dt-givens")

    def _solution(self) -> Solution:
        values = [value if isinstance(value, str) else decimal(value) for value in self.accepted]
        ending = "exercises.answers_tie" if len(values) > 1 else "exercises.answer_is"
        parts, answer = self.solution(), say(ending, answer=listing(values))
        html = [sentence(part) if isinstance(part, str) else worked(part) for part in parts]
        text = [p if isinstance(p, str) else "\n".join(line.latex for line in p) for p in parts]
        closing = sentence(tag("b", answer))
        return Solution(str(join([html, closing])), "\n".join([*text, answer]), current_language())


Topic = Callable[[Random, Story], Iterator[Draft]]
"""Draws problems without end, by the dice alone, so that a seed always gives the same ones."""


def are_apart(values: Sequence[Value], tolerance: float) -> bool:
    """Whether every two values differ by more than rounding could bridge."""
    return not any(agree(a, b, 2.5 * tolerance) for a, b in combinations(values, 2))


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


def _cells(column: pd.Series) -> list[object]:
    return [None if pd.isna(cell) else cell for cell in column.tolist()]


def _numbered(table: pd.DataFrame) -> Markup:
    return tables.table([say("tree.id"), *table.columns], list(table.itertuples(name=None)))
