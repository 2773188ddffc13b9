"""Step through cost-complexity pruning, one weakest link at a time."""

from dataclasses import replace

from markupsafe import Markup

from dtviz.core.node import Node
from dtviz.core.pruning.cost_complexity import CostComplexity
from dtviz.core.pruning.weakest_links import links_of
from dtviz.text import say
from dtviz.text.numbers import SUBSCRIPTS, amount, decimal
from dtviz.views.canvas.lettering import short_answer
from dtviz.views.formulas.explain import link_line
from dtviz.views.formulas.latex import summed
from dtviz.views.formulas.working import Formula, symbol, worked
from dtviz.views.plots.accuracy import score_text
from dtviz.views.tree.diagram import Diagram
from dtviz.views.tree.states import cut_states, with_spotlight
from dtviz.views.web.markup import accent, phrase, sentences, tag, titled
from dtviz.views.web.tables import MOST_BARS, Bar, bars, table
from dtviz.widgets.scene import Frame, Scene, stepper
from dtviz.widgets.steppers.pruning import pruned_close_up

_ROWS_SHOWN = 5


def subtree_name(k: int) -> str:
    return f"T{k}".translate(SUBSCRIPTS)


def cut_times(record: CostComplexity) -> dict[int, int]:
    """For each node that is ever cut, the k of the first subtree in which it is a leaf."""
    return {link.node.id: k for k, cut in enumerate(record.steps, start=1) for link in cut.links}


def score_heading(record: CostComplexity) -> str:
    return say("pruning.cross_validation" if record.validation is None else "pruning.validation")


def score_cell(record: CostComplexity, k: int) -> str:
    """The score of T_k, marked if that subtree is the chosen one."""
    score = score_text(record.full.data, record.scores[k])
    return say("pruning.chosen", score=score) if k == record.chosen else score


def weakest_link(record: CostComplexity) -> Scene:
    """Step k shows T_k, and the cut that made it."""
    tree, cut_at = record.full, cut_times(record)
    diagram = Diagram(tree, faces=["leaf"])
    width = "dt-wide" if tree.root.cost >= 10_000 else None  # for its long numbers

    def cut_nodes(step: int) -> list[Node]:
        return [link.node for link in record.steps[step - 1].links] if step else []

    def focus(step: int) -> Node | None:
        return next(iter(cut_nodes(step)), None)

    def glance(step: int) -> Frame:
        states = cut_states(diagram, focus(step), cut_at, step)
        chosen = phrase("pruning.is_chosen") if step == record.chosen else None
        sentence = sentences(_sentence(record, step), chosen)
        return Frame(sentence, states=with_spotlight(states, tree, cut_nodes(step)))

    def draw(step: int) -> Frame:
        line = link_line(record.steps[step - 1].links[0]) if step else _cost_line(record)
        return replace(
            glance(step),
            main=diagram.panel(focus(step)),
            side=tag("div", _links(record, diagram, step), _sequence(record, step), class_=width),
            math=worked([line]),
        )

    return Scene(
        [stepper(len(record.steps))],
        draw,
        inspect=lambda id: pruned_close_up(diagram, record.tree, id),
        glance=glance if diagram.pages.is_whole else None,
    )


def link_name(diagram: Diagram, node: Node) -> str:
    """A node's question after the answer that leads to it, since a question can recur."""
    parent, question = diagram.tree.parent(node), diagram.cards.heading(node)
    return f"{short_answer(parent.split, node.branch, 16)} → {question}" if parent else question


def _sentence(record: CostComplexity, step: int) -> Markup:
    if not step:
        return phrase(
            "pruning.start_cost", n=record.full.n_leaves, cost=decimal(record.path["cost"][0])
        )
    cut = record.steps[step - 1]
    return phrase(
        "pruning.weakest" if len(cut.links) == 1 else "pruning.weakest_tied",
        column=accent(cut.links[0].node.split.subject),
        links=len(cut.links),
        alpha=decimal(cut.alpha),
        name=subtree_name(step),
        n=cut.leaves,
    )


def _cost_line(record: CostComplexity) -> Formula:
    leaves = [node for node in record.full.walk() if node.is_leaf]
    terms = [rf"{amount(leaf.weight)} \times {amount(leaf.impurity)}" for leaf in leaves]
    rule = rf"\sum_t N_t \, {symbol(record.full.method.criterion.symbol)}(t)"
    return Formula(f"C(T_0) = {rule} = {summed(terms)} = {decimal(record.path['cost'][0])}")


def _links(record: CostComplexity, diagram: Diagram, step: int) -> Markup:
    """The links that this step chose among, weakest first."""
    k = max(step - 1, 0)
    cut = {link.node.id for link in record.steps[k].links} if step else set()
    links = [link for link in links_of(record.subtree(k)).values() if link.leaves > 1]
    links.sort(key=lambda link: (link.node.id not in cut, link.alpha))
    entries = [
        Bar(
            link_name(diagram, link.node),
            link.alpha,
            decimal(link.alpha),
            link.node.id in cut,
            say("pruning.leaves", n=link.leaves),
        )
        for link in links
    ]
    longest = max((entry.value for entry in entries[:MOST_BARS]), default=0)
    return titled(say("pruning.links", name=subtree_name(k)), bars(entries, longest))


def _sequence(record: CostComplexity, step: int) -> Markup:
    header = ["", "α", say("pruning.leaves_header"), "C(T)", score_heading(record)]
    rows = []
    for k in range(max(0, step + 1 - _ROWS_SHOWN), step + 1):
        alpha, leaves, cost = record.path.iloc[k, :3]
        rows.append(
            [subtree_name(k), decimal(alpha), int(leaves), decimal(cost), score_cell(record, k)]
        )
    return titled(say("pruning.sequence"), table(header, rows, lit_rows=[len(rows) - 1]))
