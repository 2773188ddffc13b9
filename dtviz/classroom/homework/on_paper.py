"""A whole problem as it is printed: all its parts at once, and none that tells another's answer.

On a screen, each part is shown once the last is settled. On paper, that there is a part about
node E would tell that node C is split. So where the parts follow the shape of the answer, a sheet
asks the opening ones and then about the finished work. Any other topic prints all of its parts.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from markupsafe import Markup

from dtviz.api import typed
from dtviz.classroom.exercises.marking import Value
from dtviz.classroom.exercises.paper.drafts import key_of
from dtviz.classroom.exercises.whole.sheets import WholeProblem
from dtviz.classroom.exercises.worksheet import Part
from dtviz.classroom.homework.parts import LongProblem, Way
from dtviz.text import say
from dtviz.text.numbers import decimal
from dtviz.views.tree.diagram import Diagram
from dtviz.views.web.markup import tag

Taken = dict[str, Value]
"""The choice at each tie, by its part's id."""


def on_paper(whole: WholeProblem) -> LongProblem:
    choose = _CHOOSERS.get(whole.topic, lambda path, _: path)
    paths = [(_by_wording(choose(path, taken)), taken) for path, taken in _paths(whole.steps, {})]
    first = paths[0][0]
    # A part that is worded for one side of a tie would be unfair to the other.
    shared = [words for words in first if all(words in path for path, _ in paths)]
    kept = [
        words
        for k, words in enumerate(shared)
        if not any(_tells(first[later], first[words]) for later in shared[k + 1 :])
    ]
    ways: list[Way] = []
    for path, taken in paths:
        way = Way([path[x].key for x in kept], [taken.get(path[x].id) for x in kept])
        ways += [way] * (way not in ways)
    question, picture = _setting(whole)
    givens = tag("div", picture, Markup(whole.givens_html), class_="dt-givens")
    asks = [first[words].ask for words in kept]
    return LongProblem(whole.topic, whole.title, question, str(givens), asks, ways, whole.solution)


def _by_wording(path: Sequence[Part]) -> dict[tuple[str, ...], Part]:
    return {(part.ask, *part.options): part for part in path}


def _setting(whole: WholeProblem) -> tuple[str, Markup | None]:
    """The question, and the picture to start from."""
    if whole.topic == "pre-prune" and whole.tree:  # the splits cannot be shown one at a time
        question = say("homework.paper_pre_prune", target=whole.table.columns[-1])
        return question, Diagram(typed.tree(whole.tree, whole.table)).panel()
    if _CHOOSERS.get(whole.topic) is _of_growing:
        return f"{whole.question} {say('homework.paper_root')}", None
    figure = whole.steps[0].figure if whole.tree else None
    return whole.question, None if figure is None else Markup(whole.figures[figure])


def _paths(steps: Sequence[Part], taken: Taken) -> Iterator[tuple[list[Part], Taken]]:
    """The parts of every way through the ties."""
    path = [part for part in steps if part.when.items() <= taken.items()]
    tie = next((p for p in path if p.options and p.key.accepted[1:] and p.id not in taken), None)
    if tie is None:
        yield path, taken
        return
    for choice in tie.key.accepted:
        yield from _paths(steps, taken | {tie.id: choice})


def _tells(later: Part, part: Part) -> bool:
    """Whether a later part quotes this one's answer and not all of its other options."""
    if not isinstance(part.answer, str):
        return "." in (digits := decimal(part.answer)) and digits in later.ask
    named = {x for x in part.options if f"“{x}”" in later.ask or x in later.options}
    return part.answer in named and len(named) < len(part.options)


def _opening(path: list[Part]) -> list[Part]:
    return list(takewhile(lambda part: part.figure == path[0].figure, path))


def _count(ask: str, n: int) -> Part:
    return Part("count", ask, key_of([n], [], 0, {}, say("exercises_whole.wrong")))


def _of_growing(path: list[Part], taken: Taken) -> list[Part]:
    fates = [part for part in path if "-fate" in part.id]
    labels = [taken.get(part.id, part.answer) for part in fates]
    *classes, _split = fates[0].options
    leaves = [_count(say("homework.paper_leaves", label=x), labels.count(x)) for x in classes]
    return [*(part for part in path if part.id.startswith("A-")), *leaves, path[-1]]


def _of_pre_pruning(path: list[Part], _: Taken) -> list[Part]:
    trial, *_others = (part for part in path if "-accuracy" in part.id)
    made = sum(part.answer == part.options[0] for part in path if "-decision" in part.id)
    return [
        replace(path[0], ask=say("homework.paper_root_label")),
        replace(path[1], ask=say("homework.paper_root_alone")),
        replace(trial, ask=say("homework.paper_root_split")),
        _count(say("homework.paper_splits"), made),
        path[-1],
    ]


def _of_weakest_links(path: list[Part], _: Taken) -> list[Part]:
    roots = [part for part in path if part.id.startswith("A-alpha")]  # one before each cut
    last = replace(roots[-1], ask=say("homework.paper_last_alpha"))
    return [*_opening(path), _count(say("homework.paper_cuts"), len(roots)), last]


def _of_adaboost(path: list[Part], _: Taken) -> list[Part]:
    """The rows whose new weights are asked would tell which row the stump gets wrong."""
    return [part for part in path if "-weight-" not in part.id]


_CHOOSERS: dict[str, Callable[[list[Part], Taken], list[Part]]] = {
    "grow-id3": _of_growing,
    "grow-c4.5": _of_growing,
    "grow-cart": _of_growing,
    "pre-prune": _of_pre_pruning,
    "weakest-links": _of_weakest_links,
    "adaboost": _of_adaboost,
}
