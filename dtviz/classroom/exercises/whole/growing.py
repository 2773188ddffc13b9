"""Grow a tree by hand. One script serves ID3, C4.5 and CART, since the method is a value."""

from dataclasses import replace
from functools import partial

from dtviz.api.force import Path, forcing
from dtviz.api.growing import prepare
from dtviz.classroom.exercises.paper.drafts import Piece, row_ids
from dtviz.classroom.exercises.paper.givens import Given
from dtviz.classroom.exercises.whole import asks
from dtviz.classroom.exercises.whole.choosing import best_question
from dtviz.classroom.exercises.whole.script import Ask, Script
from dtviz.classroom.exercises.whole.so_far import Place, SoFar
from dtviz.core.grow import grow_from
from dtviz.core.node import Node
from dtviz.core.splits import Split
from dtviz.core.tree import as_path
from dtviz.text import say


def grow_by(method: str, given: Given) -> Script[None]:
    """The book's recursion. Where the student settles a tie otherwise, the tree is regrown."""
    rows, how = prepare(given.table, method=method, task="classification")
    so_far = SoFar.seedling(grow_from(rows, how))
    forced: dict[Path, Split] = {}
    waiting: list[Place] = [()]
    while waiting:
        node = so_far.node(place := waiting.pop())
        yield so_far.show(node)
        if node.parent is not None or node.is_leaf:
            answer = yield _leaf_or_split(so_far, node)
            if node.is_leaf:
                so_far = so_far.labelled(node, answer)
                continue
        chosen = yield from best_question(so_far.full.bud(node), so_far.name(node))
        if chosen is not node.chosen:
            forced = forced | {as_path(so_far.full.path(node)): chosen.split}
            so_far = replace(so_far, full=grow_from(rows, forcing(how, forced)))
        so_far = so_far.split(node := so_far.node(place))
        waiting += [(*place, branch) for branch in reversed(range(len(node.children)))]
    yield so_far.show()
    yield asks.accuracy("accuracy", say("exercises_whole.which_fit"), so_far, rows.data)


def _leaf_or_split(so_far: SoFar, node: Node) -> Ask:
    """Every node is asked the same, so the wording does not tell which are leaves."""
    name, split = so_far.name(node), say("exercises_whole.split")
    wrong = asks.wrong_label(node) if node.is_leaf else "stopped_early"
    options: dict[str, str | None] = dict.fromkeys(asks.classes(so_far.full), wrong)
    if split in options:
        split = say("exercises_whole.split_again")
    needless = "split_pure" if node.is_pure else "split_alike"
    return Ask(
        f"{name}-fate",
        say("exercises_whole.which_fate", node=name, split=split),
        asks.commonest(so_far.full, node.value) if node.is_leaf else [split],
        say("exercises_whole.how_to_stop"),
        partial(_why, so_far, node),
        options=options | {split: needless if node.weight else "split_empty"},
    )


def _why(so_far: SoFar, node: Node) -> list[Piece]:
    rows, name = so_far.full.rows_at(node), so_far.name(node)
    evidence: list[Piece] = [asks.rows_here(so_far, node)]
    if node.weight and not node.is_pure:
        evidence.append(say("exercises_whole.they_are", rows=row_ids(rows.data.frame, rows.index)))
    if not node.is_leaf:
        return [*evidence, say("exercises_whole.so_split", node=name)]
    reason = asks.why_label(so_far, node)
    is_mixed = node.weight and not node.is_pure
    return [*evidence, say("exercises_whole.alike", so=reason) if is_mixed else reason]
