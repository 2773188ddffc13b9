"""Graphviz decides how far along its level each node stands."""

from collections.abc import Mapping

from dtviz.text import say
from dtviz.views.tree.folding import Page

_PER_INCH = 72


def centres(page: Page, widths: Mapping[int, float]) -> dict[int, float]:
    """The x of each node's middle. Graphviz gets boxes without text, so it needs no fonts."""
    import graphviz

    gap = 22 if len(widths) <= 9 else 8  # pixels between neighbours

    try:
        from pygraphviz import AGraph
    except ImportError as cause:
        raise ImportError(say("tree.no_graphviz", cause=cause)) from cause

    graph = graphviz.Digraph(
        graph_attr={"ordering": "out", "splines": "false", "nodesep": f"{gap / _PER_INCH:.3f}"},
        node_attr={"shape": "box", "fixedsize": "true", "label": ""},
    )
    for id, width in widths.items():
        graph.node(str(id), width=f"{width / _PER_INCH:.3f}")
    graph.edges((str(id), str(child.id)) for id, row in page.below.items() for child in row)
    plain = AGraph(string=graph.source).draw(format="plain", prog="dot").decode()
    lines = (line.split() for line in plain.splitlines() if line.startswith("node "))
    x = {int(words[1]): float(words[2]) * _PER_INCH for words in lines}
    _centre_parents(page, x, widths, gap)
    return x


def _centre_parents(page: Page, x: dict[int, float], widths: Mapping[int, float], gap: int) -> None:
    """Graphviz leaves a parent anywhere over its children; move it as near their middle as fits."""
    for level in reversed(page.levels):
        for k in [*range(len(level)), *reversed(range(len(level)))]:
            id = level[k]
            if children := page.below.get(id):
                wanted = (x[children[0].id] + x[children[-1].id]) / 2
                for left in level[k - 1 : k]:
                    wanted = max(wanted, x[left] + (widths[left] + widths[id]) / 2 + gap)
                for right in level[k + 1 : k + 2]:
                    wanted = min(wanted, x[right] - (widths[right] + widths[id]) / 2 - gap)
                x[id] = wanted
