"""`dt.explain`, and its solution sheets: a whole tree, pruning or boosted model, worked in full."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from dtviz.api.scores import Partition
from dtviz.core.methods import at_least_average, average_gain
from dtviz.core.node import Node
from dtviz.core.pruning.cost_complexity import CostComplexity
from dtviz.core.pruning.weakest_links import links_of
from dtviz.core.splits import Threshold
from dtviz.core.tree import Tree
from dtviz.models.boosting import Boosted
from dtviz.text import current_language, error, listing, say
from dtviz.text.cells import legible, written
from dtviz.text.numbers import SUBSCRIPTS, amount, decimal
from dtviz.text.symbols import respelt
from dtviz.views.formulas.explain import Explanation, explanation, lines_of, link_line
from dtviz.views.formulas.working import working_of
from dtviz.views.sheet import Sheet
from dtviz.views.sheet.blocks import Block, Figure, Heading
from dtviz.views.tree.cards import Cards
from dtviz.widgets.steppers import scene_for
from dtviz.widgets.steppers.evidence import leaf_lines, story
from dtviz.widgets.steppers.weakest_link import score_cell, score_heading, subtree_name

MOST_NODES = 150
MOST_CANDIDATES = 600
MOST_LISTED = 40  # rows at a node, or thresholds on a column


def explain(what: Any, *arguments: Any, **options: Any) -> Explanation | Sheet:
    """Write out a measure, one step, or all of a tree, a pruning or a boosted model.

    `explain("entropy", [9, 5])`, `explain("gain", golf, "play", "windy")`,
    `explain(tree.steps[0])`, `explain(tree).save("solution.tex")`
    """
    if isinstance(what, Tree):
        what = what.pre_pruning or what
    if isinstance(what, Tree):
        kind, trees, blocks = "tree", [what], _tree(what)
    elif isinstance(what, Boosted):
        kind, trees, blocks = "boosting", list(what.trees), _rounds(what)
    elif isinstance(getattr(what, "full", None), Tree):
        kind, trees, blocks = "pruning", [what.full], _pruning(what)
    else:
        return explanation(what, *arguments, **options)
    if arguments or options:
        raise error("solution.alone")
    _check_size(trees, with_candidates=kind != "pruning")
    target = (what.full if kind == "pruning" else what).data.target.name
    return Sheet.of(say(f"solution.title_{kind}", target=target), list(blocks), current_language())


def _check_size(trees: Sequence[Tree], with_candidates: bool) -> None:
    nodes = [node for tree in trees[: MOST_NODES + 1] for node in tree.nodes.values()]
    candidates = sum(len(node.candidates) for node in nodes if node.children) * with_candidates
    if len(nodes) > MOST_NODES or candidates > MOST_CANDIDATES:
        raise error("solution.too_long", nodes=MOST_NODES, candidates=MOST_CANDIDATES)
    if not all(len(tree.training) for tree in trees):
        raise error("typed.needs_table")


def _numbers(tree: Tree) -> dict[int, str]:
    """The nodes are D, D₁, D₂, … in the order of the book's recursion."""
    return {node.id: str(k or "") for k, node in enumerate(tree.walk())}


def _names(tree: Tree) -> dict[int, str]:
    return {id: respelt("D") + k.translate(SUBSCRIPTS) for id, k in _numbers(tree).items()}


def _tree(tree: Tree) -> Iterator[Block]:
    names, numbers, cards = _names(tree), _numbers(tree), Cards(tree)
    yield Figure(tree, names)
    for node in tree.walk():
        name, parent = names[node.id], tree.parent(node)
        if parent:
            way = parent.split.condition(node.branch)
            yield Heading(say("solution.node", name=name, parent=names[parent.id], condition=way))
        else:
            yield Heading(say("solution.root", name=name))
        if node.weight:
            yield _members(tree, node, name, cards.counts_text(node))
        symbol = f"D_{{{numbers[node.id]}}}" if parent else "D"
        if node.children:
            yield from _candidates(tree, node, symbol)
        elif node.weight and not tree.classes:
            yield leaf_lines(tree, node, symbol)
        yield story(tree, node).striptags()


def _members(tree: Tree, node: Node, name: str, counts: str) -> str:
    rows = tree.rows_at(node)
    ids = list(map(written, tree.data.frame.index[rows.index]))
    weights = list(map(amount, rows.weights))
    is_even = len(set(weights)) == 1
    if not is_even:
        ids = [id if w == "1" else f"{id} (w = {w})" for id, w in zip(ids, weights, strict=True)]
    key = "solution.rows_alike" if is_even and weights[0] != "1" else "solution.rows"
    return say(key, name=name, ids=listing(ids, MOST_LISTED), weight=weights[0], counts=counts)


def _candidates(tree: Tree, node: Node, symbol: str) -> Iterator[Block]:
    """Every column's best split, and any other that was forced."""
    method, bud = tree.method, tree.bud(node)
    assert node.chosen
    yield leaf_lines(tree, node, symbol)[-1:]
    for candidate in dict.fromkeys([*node.candidates, node.chosen]):
        split = candidate.split
        yield say("solution.candidate", column=split.subject)
        if isinstance(split, Threshold):
            cuts, gains = method.thresholds(bud, split.column)
            if 1 < len(cuts) <= MOST_LISTED:
                tried = [
                    f"{legible(split.column.decode(cut))} → {decimal(gain)}"
                    for cut, gain in zip(cuts, gains, strict=True)
                ]
                yield say("solution.thresholds", tried=listing(tried, MOST_LISTED))
        if not bud.rows.scored(split).any():
            continue
        work = working_of(candidate, Partition.of(bud.rows, split), method.criterion).at(symbol)
        lines = [*work.known_share(), *[work.parent()] * work.has_missing, *work.children()]
        lines += [work.remainder(), work.gain()]
        yield [*lines, work.split_info(), work.gain_ratio()] if method.rule == "ratio" else lines
    shortlist = method.shortlist(bud)
    names = listing((c.split.subject for c in shortlist), MOST_LISTED)
    if method.shortlist is at_least_average and node.candidates[1:]:
        mean = average_gain(node.candidates)
        yield say("solution.average", mean=decimal(mean), columns=names)
    elif len(shortlist) < len(node.candidates):
        yield say("solution.shortlist", columns=names)


def _told(scene: Any, k: int = 0) -> str:
    """The sentence that a stepper says of step k."""
    return scene.frame((k, *scene.start[1:])).say.striptags()


def _pruning(record: Any) -> Iterator[Block]:
    names = defaultdict(str, _names(record.full))  # raising a subtree can make new nodes
    yield Figure(record.full, names)
    if record.steps:
        yield _told(scene := scene_for(record))
    for k, step in enumerate(record.steps, start=1):
        if isinstance(record, CostComplexity):
            links = [link for link in links_of(record.subtree(k - 1)).values() if link.leaves > 1]
            yield Heading(f"{subtree_name(k - 1)} → {subtree_name(k)}")
            yield [link_line(link)._replace(note=names[link.node.id]) for link in links]
        else:
            yield Heading(say("solution.trial", k=k, name=names[step.id]))
            yield lines_of(step) or []
        yield _told(scene, k)
    yield Heading(say("solution.result"))
    if isinstance(record, CostComplexity):
        scores = [f"{subtree_name(k)} {score_cell(record, k)}" for k in range(len(record.scores))]
        yield say("solution.scores", by=score_heading(record), scores=listing(scores, MOST_NODES))
    yield Figure(record.tree, {id: names[id] for id in record.tree.nodes})


def _rounds(model: Boosted) -> Iterator[Block]:
    scene = scene_for(model)
    for k, step in enumerate(model.steps, start=1):
        title = say("solution.round", k=k)
        yield Heading(title)
        for block in (block for part in step.parts for block in _tree(part.tree)):
            yield Heading(f"{title} · {block.words}") if isinstance(block, Heading) else block
        yield Heading(f"{title} · {say('solution.result')}")
        yield lines_of(step) or []
        yield _told(scene, k)
    if model.why:
        yield model.why
