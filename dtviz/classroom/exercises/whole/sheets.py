"""How a script, with every way through it, becomes a worksheet."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import islice
from random import Random
from typing import Any

import pandas as pd
from markupsafe import Markup

from dtviz.classroom.exercises.display import Solution
from dtviz.classroom.exercises.marking import Value
from dtviz.classroom.exercises.paper.drafts import (
    Piece,
    as_text,
    key_of,
    told_apart,
    topic_id,
    typeset,
)
from dtviz.classroom.exercises.paper.givens import Draw, Given, Needs, as_lists
from dtviz.classroom.exercises.paper.stories import Story
from dtviz.classroom.exercises.problem import numbered
from dtviz.classroom.exercises.whole.script import Ask, Script, Show, Way, ways
from dtviz.classroom.exercises.worksheet import Part, Worksheet, spellings
from dtviz.classroom.syllabus import TAUGHT
from dtviz.text import current_language, error, listing, say
from dtviz.views.web.markup import join, tag

DRAWN_PARTS, DRAWN_WAYS = 24, 2
"""A quarter of an hour's work, and at most one tie: each way is stored with its own pictures."""

MOST_PARTS, MOST_WAYS = 100, 150
"""On a lecturer's own table."""


@dataclass(frozen=True, repr=False)
class WholeProblem(Worksheet):
    """A worksheet, with the tables and the tree that it is set on."""

    columns: dict[str, list[Any]] = field(default_factory=dict)
    validation_columns: dict[str, list[Any]] | None = None
    tree: dict[str, Any] | None = None  # the tree to prune, as from `Tree.to_dict`

    @property
    def table(self) -> pd.DataFrame:
        """A fresh copy of the training rows, the target last."""
        return numbered(self.columns)

    @property
    def validation(self) -> pd.DataFrame | None:
        return numbered(self.validation_columns) if self.validation_columns else None


@dataclass(frozen=True)
class Whole:
    """A topic of whole problems. Its words are `title_` and `ask_` in `exercises_whole.toml`."""

    script: Callable[[Given], Script[None]]
    draw: Draw
    needs: Needs

    def drawn(self, topic: str, seed: int, dice: Random, story: Story) -> WholeProblem:
        tried = ((given, self._ways(given, DRAWN_WAYS)) for given in self.draw(dice, story))
        given, found = next((given, found) for given, found in tried if _are_fair(found))
        return self._finished(topic, seed, story.setting, given, found)

    def set_on(self, topic: str, given: Given) -> WholeProblem:
        found = self._ways(given, MOST_WAYS)
        if max(len(way.steps) for way in found) > MOST_PARTS:
            raise error("exercises_whole.too_long", most=MOST_PARTS)
        if len(found) > MOST_WAYS:
            raise error("exercises_whole.too_many_ties", most=MOST_WAYS)
        return self._finished(topic, None, "", given, found)

    def _ways(self, given: Given, most: int) -> list[Way]:
        """One more than `most` tells that there are too many."""
        found = []
        for way in islice(ways(partial(self.script, given)), most + 1):
            found.append(way)
            if len(way.steps) > MOST_PARTS:
                break
        return found

    def _finished(
        self, topic: str, seed: int | None, setting: str, given: Given, found: Sequence[Way]
    ) -> WholeProblem:
        steps, figures = _parts(found)
        name, target, rows = topic_id(topic), given.table.columns[-1], given.rows_html()
        return WholeProblem(
            topic=topic,
            seed=seed,
            title=say(f"exercises_whole.title_{name}"),
            question=say(f"exercises_whole.ask_{name}", setting=setting, target=target).strip(),
            steps=steps,
            solution=_solution(found[0]),
            givens_html=str(tag("div", rows, class_="dt-givens")) if rows else "",
            givens_text=given.text(),
            figures=figures,
            lesson=TAUGHT[topic].lesson,
            section=TAUGHT[topic].section,
            columns=as_lists(given.table),
            validation_columns=None if given.validation is None else as_lists(given.validation),
            tree=given.tree.to_dict() if given.tree else None,
        )


def _are_fair(found: Sequence[Way]) -> bool:
    return len(found) <= DRAWN_WAYS and all(
        len(way.steps) <= DRAWN_PARTS and all(step.ask.is_clear for step in way.steps)
        for way in found
    )


def _parts(found: Sequence[Way]) -> tuple[list[Part], list[str]]:
    """Every way's parts, each once and under an id of its own, and the pictures that they show."""
    parts: dict[tuple[object, ...], Part] = {}  # by the ask's id and the choices that lead to it
    figures: dict[str, int] = {}
    uses: Counter[str] = Counter()

    @cache
    def figure(show: Show | None) -> int | None:
        return figures.setdefault(str(show.picture()), len(figures)) if show else None

    for way in found:
        for ask, show, when in way.steps:
            ties = list(when.items())
            if (key := (ask.id, *ties)) in parts:
                continue
            uses[ask.id] += 1
            part = _part(ask, ask.id if uses[ask.id] == 1 else f"{ask.id}-{uses[ask.id]}")
            part.when = {parts[id, *ties[:k]].id: choice for k, (id, choice) in enumerate(ties)}
            part.figure, parts[key] = figure(show), part
        parts[key].final = figure(way.final)
    return list(parts.values()), list(figures)


def _part(ask: Ask, id: str) -> Part:
    options, choices, working = list(ask.options), spellings(list(ask.options)), ask.working()
    if len(choices.keys() - {""}) < len(options):
        raise error("exercises.names_alike", names=listing(options))
    slips: list[tuple[str, Value]] = [
        *told_apart(ask.accepted, ask.slips, ask.tolerance).items(),
        *((slip, x) for x, slip in ask.options.items() if slip and x not in ask.accepted),
    ]
    tolerance = 0 if options else ask.tolerance
    return Part(
        id,
        ask.ask,
        key_of(ask.accepted, slips, tolerance, choices, say("exercises_whole.wrong")),
        options,
        ask.hint,
        gapped=str(typeset(_gapped(working))),
        working=str(typeset(working)),
        is_aid=ask.is_aid,
    )


def _gapped(working: Sequence[Piece]) -> list[Piece]:
    """The working without its last sentence, or with a box for its last result."""
    *pieces, last = working
    if isinstance(last, str):
        return pieces
    *lines, line = last
    open_ended = line.equation.rpartition(" = ")[0] + r" = \square"
    return [*pieces, [*lines, line._replace(equation=open_ended)]]


def _solution(way: Way) -> Solution:
    """The decisions, each with the scores behind it, and the finished picture."""
    pieces = [piece for step in way.steps if not step.ask.is_aid for piece in step.ask.working()]
    picture: Markup | None = way.final.picture() if way.final else None
    return Solution(str(join([typeset(pieces), picture])), as_text(pieces), current_language())
