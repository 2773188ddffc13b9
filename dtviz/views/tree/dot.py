"""A tree in Graphviz's DOT language, for those who want to restyle it with their own tools."""

import graphviz

from dtviz.text import say
from dtviz.text.numbers import amount
from dtviz.views.canvas.palette import ACCENT, LINE
from dtviz.views.tree.diagram import Diagram
from dtviz.views.web.markup import printable


def dot_source(diagram: Diagram) -> str:
    """The same nodes as the picture shows, with plain-text labels."""
    tree, cards, page = diagram.tree, diagram.cards, diagram.pages.holding()
    graph = graphviz.Digraph(
        graph_attr={
            "ordering": "out",
            "label": _label(diagram.caption()),
            "fontname": "sans-serif",
        },
        node_attr={"shape": "box", "style": "rounded", "color": LINE, "fontname": "sans-serif"},
        edge_attr={"arrowhead": "none", "color": LINE, "fontname": "sans-serif"},
    )
    for id, node in page.nodes.items():
        lines, style = [cards.heading(node), cards.counts_text(node)], {}
        lines += [cards.notes[id]] if cards.notes else []
        if id in page.stand_ins:
            lines = [say("tree.more_branches", n=page.stand_ins[id])]
        elif node.is_leaf:
            colour, strength = cards.tint(node)
            style = {"style": "rounded,filled", "fillcolor": f"{colour}{round(255 * strength):02x}"}
        elif id not in page.below:
            lines.append(say("tree.folded", n=diagram.pages.sizes[id]))
        lit = {"color": ACCENT} if id in diagram.path else {}
        graph.node(str(id), _label(*lines), **style, **lit)
        if parent := tree.parent(node):
            answer = "…" if id in page.stand_ins else parent.split.answer(node.branch)
            width = f"{1 + 6 * cards.share(node, tree.root):.1f}"
            weight = diagram.path.get(id, 1)
            label = _label(answer, *[f"w = {amount(weight)}"] * (weight < 1))
            graph.edge(str(parent.id), str(id), label, penwidth=width, **lit)
    return str(graph.source)


def _label(*lines: str) -> str:
    """Graphviz would expand `\\N` and `&amp;`, and take `<b>` for HTML."""
    escaped = (graphviz.escape(printable(line)[:2000]).replace("&", "&amp;") for line in lines)
    return graphviz.nohtml(r"\n".join(escaped))
