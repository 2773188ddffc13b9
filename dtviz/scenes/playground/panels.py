"""The playground's still pages: the tree, its rules, the table, the code, and files to save."""

from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from markupsafe import Markup

from dtviz.scenes.playground.outcome import Outcome
from dtviz.scenes.playground.script import script
from dtviz.scenes.playground.source import Source
from dtviz.text import InputError, say
from dtviz.trees.columns import kind_of, written
from dtviz.views.markup import footnote, join, sentences, tag, titled
from dtviz.views.picture import Picture, draw
from dtviz.views.room import side_by_side
from dtviz.views.source import highlighted
from dtviz.views.tables import table

MOST_ROWS, MOST_COLUMNS, MOST_RULES = 10, 40, 50
MOST_SAVED_NODES = 150
_TALLEST = 600  # pixels; a taller tree would scroll in its box


def summary(source: Source) -> Markup:
    """How the table was read."""
    return footnote(sentences(*source.summary))


def finished_tree(outcome: Outcome) -> Markup:
    """Folded until it fits across the page, with its root in sight."""
    [(diagram, _)] = side_by_side([outcome.tree], [None], _TALLEST)
    folded = None if diagram.pages.is_whole else footnote(say("playground.folded"))
    return tag("div", diagram.panel(), folded, class_="dt-compared")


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


def downloads(outcome: Outcome) -> Markup:
    """Links that hold their files, so the browser saves them and the server's disk is not used."""
    picture = draw(outcome.tree, max_nodes=MOST_SAVED_NODES)
    links = [_picture_link(picture, f"tree.{ending}") for ending in ("svg", "png", "pdf", "dot")]
    links.append(_link("rules.txt", "\n".join(outcome.tree.rules()).encode(errors="replace")))
    links.append(_link("tree.py", script(outcome).encode()))
    return titled(say("playground.save"), tag("div", links, class_="dt-row dt-downloads"))


def _picture_link(picture: Picture, name: str) -> Markup:
    with TemporaryDirectory() as folder:
        try:
            return _link(name, picture.save(Path(folder, name)).read_bytes())
        except InputError as problem:  # no font for PNG and PDF; the SVG needs none
            return tag("span", join([name, " · ", str(problem)]), class_="dt-note")


def _link(name: str, content: bytes) -> Markup:
    kind = "application/octet-stream"
    return tag("a", name, download=name, href=f"data:{kind};base64,{b64encode(content).decode()}")
