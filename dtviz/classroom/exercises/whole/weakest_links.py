"""Find the α sequence by hand: cut the weakest link until only the root is left."""

from collections.abc import Mapping

from dtviz.classroom.exercises.paper.drafts import Piece
from dtviz.classroom.exercises.paper.givens import Given
from dtviz.classroom.exercises.paper.pruning import alpha_slips, cost_line, gini_line
from dtviz.classroom.exercises.whole import asks
from dtviz.classroom.exercises.whole.script import Ask, Script
from dtviz.classroom.exercises.whole.so_far import SoFar
from dtviz.core.measures import NOISE, error_rate
from dtviz.core.methods import highest
from dtviz.core.node import Node
from dtviz.core.pruning.weakest_links import Link, links_of
from dtviz.text import say, together
from dtviz.text.cells import written
from dtviz.text.numbers import decimal
from dtviz.views.formulas.explain import link_line

_LEAD = 0.081
"""As `choosing.LEAD`, for costs, whose rounding is larger."""


def weakest_links(given: Given) -> Script[None]:
    """Of tied links the student cuts one, and the others follow at the same α."""
    so_far = SoFar.unpruned(given.grown)
    yield so_far.show()
    for node in map(so_far.node, so_far.names):
        yield _cost(so_far, node)
    earlier: dict[str, Link] = {}
    cuts = 0
    while not so_far.tree.root.is_leaf:
        links = {so_far.name(x.node): x for x in links_of(so_far.tree).values() if x.leaves > 1}
        links, cuts = dict(reversed(links.items())), cuts + 1
        for name, link in links.items():
            if name not in earlier or earlier[name].leaves != link.leaves:
                yield _alpha(so_far, f"{name}-alpha-{cuts}", link, earlier.get(name))
        weakest = (yield _weakest(cuts, links)) if len(links) > 1 else next(iter(links))
        node = links[weakest].node
        so_far, earlier = so_far.cut(node).labelled(node, written(so_far.full.answer(node))), links
        yield so_far.show()


def _cost(so_far: SoFar, node: Node) -> Ask:
    name, tree = so_far.name(node), so_far.full
    slips = {
        "no_sizes": node.impurity,
        "per_row": node.cost / tree.root.weight,
        "errors_for_cost": node.weight * float(error_rate(node.counts)),
    }
    return Ask(
        f"{name}-cost",
        say("exercises_whole.which_cost", node=name),
        [node.cost],
        say("exercises_whole.how_to_cost"),
        lambda: [[gini_line(tree, "t", node), cost_line("t", [node])]],
        slips,
        tolerance=_tolerance(node),
        is_aid=True,
    )


def _alpha(so_far: SoFar, id: str, link: Link, earlier: Link | None) -> Ask:
    name, slips = so_far.name(link.node), alpha_slips(so_far.tree, link)
    leaves = [node for node in so_far.tree.walk(link.node) if node.is_leaf]

    def working() -> list[Piece]:
        total = cost_line("T_t", leaves, say("exercises_whole.leaves_below", node=name))
        return [[total, link_line(link)._replace(note=say("exercises_whole.node", node=name))]]

    return Ask(
        id,
        say("exercises_whole.which_alpha", node=name),
        [link.alpha],
        say("exercises_whole.how_to_alpha"),
        working,
        slips | ({"stale_alpha": earlier.alpha} if earlier else {}),
        tolerance=_tolerance(link.node),
        is_clear=link.alpha > _LEAD,
    )


def _weakest(k: int, links: Mapping[str, Link]) -> Ask:
    alphas, names = {name: link.alpha for name, link in links.items()}, list(links)
    savings = {name: link.node.cost - link.subtree_cost for name, link in links.items()}
    best = highest(names, lambda name: -alphas[name], 100 * NOISE)
    lowest = decimal(alphas[best[0]])
    options: dict[str, str | None] = dict.fromkeys(names)
    options |= dict.fromkeys(highest(names, alphas.__getitem__, 100 * NOISE), "strongest_link")
    options |= dict.fromkeys(highest(names, lambda x: -savings[x], 100 * NOISE), "least_saving")
    return Ask(
        f"cut-{k}",
        say("exercises_whole.which_link", k=k),
        best,
        say("exercises_whole.how_to_link"),
        lambda: [
            say("exercises_whole.alphas_are", scores=asks.score_list(alphas)),
            say("exercises_whole.weakest_is", n=len(best), node=together(best), alpha=lowest),
        ],
        options=options,
        is_clear=asks.leads_clearly((-alpha for alpha in alphas.values()), _LEAD),
    )


def _tolerance(node: Node) -> float:
    """A cost multiplies a Gini value, worked to three decimals, by a number of rows."""
    return 0.005 + 0.002 * node.weight
