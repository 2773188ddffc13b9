"""The playground's pages: the tree, its rules, the table, the code, and files to save."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from markupsafe import Markup

from dtviz.core.node import Node
from dtviz.core.tree import Tree
from dtviz.data.columns import kind_of
from dtviz.text import say
from dtviz.text.cells import written
from dtviz.views.tree.diagram import Diagram
from dtviz.views.tree.fitting import side_by_side
from dtviz.views.tree.picture import draw
from dtviz.views.web.markup import footnote, phrase, sentences, tag, titled
from dtviz.views.web.source import highlighted
from dtviz.views.web.tables import table
from dtviz.widgets.playground.outcome import Outcome
from dtviz.widgets.playground.plan import SMALL_LEAVES
from dtviz.widgets.playground.script import script
from dtviz.widgets.playground.source import Source
from dtviz.widgets.scene import Frame, Scene
from dtviz.widgets.steppers.evidence import story

FILES = (*("tree" + ending for ending in (".svg", ".png", ".pdf", ".dot")), "rules.txt", "tree.py")
MOST_ROWS, MOST_COLUMNS, MOST_RULES = 10, 40, 50
MOST_SAVED_NODES = 150
_TALLEST = 490  # pixels; a taller tree would scroll in its box


def summary(source: Source) -> Markup:
    """How the table was read."""
    return footnote(sentences(*source.summary))


def finished_tree(tree: Tree) -> Scene:
    """A small tree is whole; a larger one is folded to fit, and a click on a node opens it."""
    diagram = Diagram(tree)
    if tree.n_leaves > SMALL_LEAVES:
        [(diagram, _)] = side_by_side([tree], [None], _TALLEST)

    def frame(sentence: Markup, node: Node) -> Frame:
        return Frame(sentence, main=tag("div", diagram.panel(node), class_="dt-compared"))

    hint = phrase("playground.whole" if diagram.pages.is_whole else "playground.folded")
    return Scene(
        [],
        draw=lambda: frame(hint, tree.root),
        inspect=lambda id: frame(story(tree, tree.nodes[id]), tree.nodes[id]),
    )


def first_rows(outcome: Outcome) -> Markup:
    """The top of the table, with the kind that each column was taken for."""
    whole = outcome.plan.source.table.iloc[:, :MOST_COLUMNS]
    top = whole.head(MOST_ROWS)
    kinds = [tag("i", say(f"playground.kind_{kind_of(cells)}")) for _, cells in whole.items()]
    lines = [[written(cell) for cell in row] for row in top.itertuples(name=None)]
    header = [written(top.index.name or say("tree.id")), *map(written, top.columns)]
    n = len(outcome.plan.source.names)
    key = "playground.first_rows" if n <= MOST_COLUMNS else "playground.first_columns"
    title = say(key, rows=len(top), columns=MOST_COLUMNS, n=n)
    return titled(title, table(header, [["", *kinds], *lines]))


def rules(outcome: Outcome) -> Markup:
    every = outcome.tree.rules()
    listed = tag("ol", [tag("li", rule[:1000]) for rule in every[:MOST_RULES]], class_="dt-rules")
    return titled(say("playground.rules", shown=min(len(every), MOST_RULES), n=len(every)), listed)


def python(outcome: Outcome) -> Markup:
    return titled(say("playground.code"), highlighted(script(outcome)))


def files(outcome: Outcome) -> Sequence[str]:
    """Only the code holds the whole of many trees."""
    return ["model.py"] if outcome.plan.is_ensemble else FILES


def file(outcome: Outcome, name: str) -> bytes:
    """The contents of one of the `files`."""
    if name.endswith(".py"):
        return script(outcome).encode()
    if name == "rules.txt":
        return "\n".join(outcome.tree.rules()).encode(errors="replace")
    with TemporaryDirectory() as folder:
        return draw(outcome.tree, max_nodes=MOST_SAVED_NODES).save(Path(folder, name)).read_bytes()
