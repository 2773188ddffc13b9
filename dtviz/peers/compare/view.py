"""`dt.compare`: two trees side by side, the first node where they part, and why."""

import math
from collections.abc import Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from markupsafe import Markup

from dtviz.api.foreign_models import require_tree
from dtviz.core.node import Node, Stop
from dtviz.core.outline import answer_text
from dtviz.core.splits import Boundary, Multiway
from dtviz.core.tree import Tree
from dtviz.peers.compare.parting import first_parting
from dtviz.peers.compare.side import Side
from dtviz.text import current_language, error, say, speaking
from dtviz.views.canvas.lettering import short, short_condition
from dtviz.views.slide import save_slide
from dtviz.views.tree.fitting import Fitted, side_by_side
from dtviz.views.tree.states import spotlight, with_states
from dtviz.views.web.markup import accent, output, phrase, sentences, tag


class Comparison:
    """Shows itself in a notebook, in the language that was set when it was made."""

    def __init__(self, trees: tuple[Tree, Tree], names: Sequence[str]) -> None:
        self.trees, self.names, self._language = trees, tuple(names), current_language()
        self._parting = parting = first_parting(*trees)
        self.same = parting is None
        self.reason = parting.reason if parting else None
        self.nodes = tuple(side.node for side in parting.sides) if parting else None
        self.paths: tuple[tuple[Any, ...], ...] | None = None
        if parting:
            self.paths = tuple(side.tree.path(side.node) for side in parting.sides)
        self.story = sentences(self._where(), self._why()) if parting else phrase("comparing.same")
        self.message = self.story.striptags()

    @cached_property
    def pair(self) -> Markup:
        """The two pictures, each under its name."""
        return self.pair_within(math.inf)

    def pair_within(self, height: float) -> Markup:
        """The same, with a tree that is taller than `height` pixels folded."""
        with speaking(self._language):
            marked = self.nodes or (None, None)
            fitted = side_by_side(self.trees, marked, height)
            halves = map(_half, self.names, fitted, marked)
            return tag("div", halves, class_="dt-row dt-pair dt-compared")

    def _where(self) -> Markup:
        assert self._parting
        one, two = self._parting.sides
        conditions = [
            short_condition(one.tree.data, parent.split, child.branch, 60)
            for parent, child in one.tree.tightest(one.node)
        ]
        place = say("common.and").join(["…"] * (len(conditions) > 2) + conditions[-2:])
        acts = {"first": self._act(one, two), "second": self._act(two, one)}
        return phrase(f"comparing.part_at_{'node' if place else 'root'}", place=place, **acts)

    def _act(self, side: Side, other: Side) -> Markup:
        node, name = side.node, self._name(side)
        if node.is_leaf:
            answer = accent(short(answer_text(side.tree, node), among=side.tree.classes))
            return phrase("comparing.answers", name=name, answer=answer)
        split, columns = node.split, [*side.tree.data.frame, *other.tree.data.frame]
        alike = not other.node.is_leaf and other.node.split.subject == split.subject
        if isinstance(split, Boundary) or (alike and not isinstance(split, Multiway)):
            rivals = [] if other.node.is_leaf else [other.node.split.condition(0)]
            test = short(split.condition(0), 70, among=[*rivals, *columns])
            return phrase("comparing.tests", name=name, test=accent(test))
        return phrase(
            "comparing.asks", name=name, column=accent(short(split.subject, among=columns))
        )

    def _why(self) -> Markup:
        assert self._parting
        (one, two), reason, culprit = self._parting
        key, values = reason.replace(".", ""), {"name": self._name(culprit) if culprit else ""}
        values |= {"first": self._name(one), "second": self._name(two)}
        if reason == "criterion":
            values |= {"first_rule": one.rule, "second_rule": two.rule}
        elif culprit and reason == "tie" and culprit.is_imported:
            key = "tie_by_chance"
        elif culprit and reason == "branching":
            key = "multiway" if culprit.is_multiway else "binary"
        elif culprit and reason in ("stopping", "pruning"):
            key = _stop_key(culprit)
        elif culprit and reason == "forced" and culprit.node.is_leaf:
            key = "label"
        elif reason == "forced" and all(_asks_each_level(side, one) for side in (one, two)):
            key = "branches"
        method = (culprit or one).tree.method
        return phrase(method.key(f"comparing.why_{key}"), **values)

    def _name(self, side: Side) -> str:
        return self.names[not side.is_first]

    def save(self, path: str | PathLike[str], *, panel: str | None = None) -> Path:
        """Write the sentence and both trees as an .svg, .png or .pdf file."""
        with speaking(self._language):
            return save_slide(self._repr_html_(), path, panel)

    def _repr_html_(self) -> str:
        with speaking(self._language):
            return output(tag("div", self.story, data_panel="say"), self.pair)

    def __repr__(self) -> str:
        return self.message


def compare(tree_a: Tree, tree_b: Tree, names: Sequence[str] | None = None) -> Comparison:
    """Where two trees first part, and why. It has `same`, `reason`, `paths`, `nodes`, `message`.

    >>> import dtviz as dt
    >>> golf = dt.load("golf")
    >>> compare(dt.grow(golf), dt.grow(golf, method="cart")).reason
    'branching'
    """
    trees = (tree_a, tree_b)
    for tree in trees:
        require_tree(tree, "comparing.not_a_tree")
    if names is None:
        names = [tree.method.title for tree in trees]
        names = [say("comparing.first"), say("comparing.second")] if len(set(names)) < 2 else names
    if not isinstance(names, list | tuple) or len(names) != 2:
        raise error("comparing.two_names")
    return Comparison(trees, [short(name, among=names) for name in names])


def _asks_each_level(side: Side, first: Side) -> bool:
    """Whether it has a multiway split on the first tree's column."""
    split = None if side.node.is_leaf else side.node.split
    return isinstance(split, Multiway) and split.subject == first.node.split.subject


def _stop_key(side: Side) -> str:
    if side.node.raised:
        return "raised"
    stop = side.node.stop or "unrecorded"
    return "no_candidate" if stop in (Stop.EMPTY, Stop.PURE, "no_winner", "nearly_pure") else stop


def _half(name: str, fitted: Fitted, node: Node | None) -> Markup:
    """The mark is written in and the ids are taken out, because the two trees share their ids."""
    (diagram, width), tree = fitted, fitted.diagram.tree
    panel = with_states(diagram.panel(node), spotlight(tree, node) if node else {}, keep_ids=False)
    title = tag("div", say("comparing.title", name=name, n=tree.n_leaves), class_="dt-title")
    style = f"flex-basis:{max(width, 300):.0f}px"
    return tag("div", title, panel, class_="dt-titled", style=style)
