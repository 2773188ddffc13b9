"""Prune by hand, node by node. Before or after growing, each split stands the same trial."""

from collections import deque

from dtviz.classroom.exercises.paper.drafts import Piece, row_ids
from dtviz.classroom.exercises.paper.givens import Given
from dtviz.classroom.exercises.whole import asks
from dtviz.classroom.exercises.whole.script import Ask, Script
from dtviz.classroom.exercises.whole.so_far import SoFar
from dtviz.core.node import Node
from dtviz.core.rows import Rows
from dtviz.core.table import Dataset
from dtviz.text import say


def pre_prune(given: Given) -> Script[None]:
    """Each split of the given tree is offered in turn, if the one above it was made."""
    tree, validation = given.grown, given.held_out
    so_far, waiting = SoFar.seedling(tree), deque([tree.root])
    so_far = yield from _labelled(so_far, tree.root, validation)
    yield so_far.show()
    yield _at_first(so_far, validation)
    while waiting:
        if (node := waiting.popleft()).is_leaf:
            continue
        tried = so_far.split(node)
        for child in tree.children(node):
            tried = yield from _labelled(tried, child, validation)
        yield tried.show(node)
        if (yield from _trial("split", node, tried.cut(node), tried, validation)):
            so_far = tried
            waiting += tree.children(node)
        else:
            so_far = tried.cut(node)
    yield from _at_last(so_far, validation)


def post_prune(given: Given) -> Script[None]:
    """The deepest splits first, from left to right."""
    so_far, validation = SoFar.unpruned(given.grown), given.held_out
    yield so_far.show()
    yield _at_first(so_far, validation)
    for node in sorted((step.node for step in given.grown.steps), key=lambda node: -node.depth):
        tried = (yield from _labelled(so_far, node, validation)).cut(node)
        if (yield from _trial("cut", node, so_far, tried, validation)):
            so_far = tried
    yield from _at_last(so_far, validation)


def _labelled(so_far: SoFar, node: Node, validation: Dataset) -> Script[SoFar]:
    yield so_far.show(node)
    return so_far.labelled(node, (yield asks.label(so_far, node, validation)))


def _at_first(so_far: SoFar, validation: Dataset) -> Ask:
    return asks.accuracy("first", say("exercises_whole.which_first"), so_far, validation, True)


def _at_last(so_far: SoFar, validation: Dataset) -> Script[None]:
    yield so_far.show()
    yield asks.accuracy("last", say("exercises_whole.which_last"), so_far, validation)


def _trial(change: str, node: Node, now: SoFar, tried: SoFar, validation: Dataset) -> Script[bool]:
    """Whether to make a change, "split" or "cut": only if the accuracy strictly rises."""
    name, here = now.name(node), now.full.rows_at(node, Rows.of(validation))
    was, would_be = asks.are_right(now, validation), asks.are_right(tried, validation)
    slips = {"unchanged": float(was.mean())}
    if 0 < len(here) < len(validation):
        slips["node_rows_only"] = float(would_be[here.index].mean())
    ask = say(f"exercises_whole.which_if_{change}", node=name)
    yield asks.accuracy(f"{name}-accuracy", ask, tried, validation, True, **slips)

    make, leave = say(f"exercises_whole.{change}"), say(f"exercises_whole.no_{change}")
    rise = int(would_be.sum() - was.sum())
    on_tie = "prunes_ties" if change == "cut" else "splits_ties"

    def working() -> list[Piece]:
        changes = {"mended": would_be & ~was, "spoilt": was & ~would_be}
        rows = {key: row_ids(validation.frame, x) for key, x in changes.items()}
        verdict = "exercises_whole.rises" if rise > 0 else "exercises_whole.does_not_rise"
        return [
            say(f"exercises_whole.effect_of_{change}", node=name, **rows),
            say(verdict, choice=make if rise > 0 else leave),
        ]

    yield Ask(
        f"{name}-decision",
        say(f"exercises_whole.whether_to_{change}", node=name),
        [make if rise > 0 else leave],
        say("exercises_whole.how_to_decide"),
        working,
        options={make: "accuracy_falls" if rise else on_tie, leave: "accuracy_rises"},
    )
    return rise > 0
