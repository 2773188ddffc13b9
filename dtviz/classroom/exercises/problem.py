"""A pencil-and-paper exercise, as data that outlives the code that drew it."""

from copy import deepcopy
from dataclasses import asdict, dataclass, replace
from typing import Any, TypedDict

import pandas as pd
from markupsafe import Markup

from dtviz.classroom.exercises import display
from dtviz.classroom.exercises.display import Solution
from dtviz.classroom.exercises.marking import Key, Value, Verdict
from dtviz.classroom.exercises.worksheet import Paper, Part, Path, Worksheet
from dtviz.classroom.syllabus import TAUGHT
from dtviz.text import error, say, speaking
from dtviz.views.web.markup import join, tag

VERSION = 1


def numbered(columns: dict[str, list[Any]]) -> pd.DataFrame:
    return pd.DataFrame(columns).rename(index=lambda k: k + 1)


class NodeFacts(TypedDict):
    """What the picture of a tree says about one node."""

    conditions: list[str]  # on the way from the root
    counts: dict[str, int]  # its training rows, by class
    split: str | None  # the column that it asks about; None for a leaf
    answer: str  # its majority class


@dataclass(frozen=True, repr=False)
class Exercise(display.Playable):
    """A problem, its key and its worked solution, in one language."""

    topic: str
    seed: int | None  # None on a lecturer's own table
    title: str
    question: str
    form: str  # how to write the answer
    columns: dict[str, list[Any]]  # the table, a list a column
    tree: dict[str, Any] | None  # the tree that is given, as from `Tree.to_dict`
    nodes: list[NodeFacts]  # that tree, level by level, for a page that can show no picture
    shows_table: bool  # False when the tree says it all
    givens_html: str  # the table and the tree as they are shown
    givens_text: str
    key: Key
    solution: Solution

    @property
    def table(self) -> pd.DataFrame:
        """A fresh copy of the problem's rows, the target last."""
        return numbered(self.columns)

    @property
    def answer(self) -> Value:
        """The exact answer; the first, if several tie."""
        return self.key.accepted[0]

    @property
    def worksheet(self) -> Worksheet:
        """The same problem as one of a single part."""
        options = list(dict.fromkeys(self.key.choices.values()))
        with speaking(self.key.language):
            hint = self.key.messages["wrong"].removeprefix(say("box.not_yet")).lstrip()
        steps = [Part("answer", self.form, self.key, options, hint=hint)]
        givens = self.givens_html, self.givens_text
        sheet = Worksheet(
            self.topic, self.seed, self.title, self.question, steps, self.solution, *givens
        )
        place = TAUGHT.get(self.topic)
        return replace(sheet, lesson=place.lesson, section=place.section) if place else sheet

    @property
    def parts(self) -> Path:
        return self.worksheet.parts

    @property
    def paper(self) -> Paper:
        return self.worksheet.paper

    def check(self, answer: object = None) -> Verdict:
        """Mark an answer. None and `...` mean "not answered yet"."""
        return replace(self.parts[0].check(answer), problem=self._heading())

    def problem_html(self) -> Markup:
        """The problem alone, with nothing that leads to the answer: no seed and no solution."""
        form = tag("div", self.form, class_="dt-form")
        return join([display.sentence(self.question), Markup(self.givens_html), form])

    def to_dict(self) -> dict[str, Any]:
        """Plain values for JSON. The seed is text, since JavaScript would round a long one."""
        seed = "" if self.seed is None else str(self.seed)
        return {"version": VERSION, **asdict(self), "seed": seed}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Exercise":
        """The exercise that `to_dict` stored. Nothing is drawn or worked out again."""
        try:
            fields = deepcopy(stored)
            fields["key"] = Key.from_dict(fields["key"])
            if fields.pop("version") != VERSION or fields["key"].tolerance >= 1:
                raise ValueError
            fields["solution"] = Solution(**fields["solution"])
            fields["seed"] = None if fields["seed"] == "" else int(fields["seed"])
            return cls(**fields)
        except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
            raise error("exercises.bad_record", version=VERSION) from None

    def __repr__(self) -> str:
        return "\n\n".join([self._heading(), self.question, self.givens_text, self.form])

    def _repr_html_(self, above: Markup | None = None) -> str:
        problem = join([above, self.problem_html()])
        return display.card(self.title, self._seed_note(), problem, self.solution)

    def _heading(self) -> str:
        return " · ".join(filter(None, [self.title, self._seed_note()]))

    def _seed_note(self) -> str:
        with speaking(self.key.language):
            return "" if self.seed is None else say("exercises.seed", seed=self.seed)
