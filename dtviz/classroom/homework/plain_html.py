"""A problem for a page that keeps no SVG, MathML or styles: tables, paragraphs and TeX."""

import re
from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

from dtviz.classroom.exercises.problem import Exercise, NodeFacts
from dtviz.text import listing, say
from dtviz.views.web.markup import join, tag

_FORMULA = re.compile(r'<span class="dt-formula">.*?</span>')
_CLASS = re.compile(r' class="[^"]*"')


def problem(exercise: Exercise) -> Markup:
    """The question, its tree as a table of nodes, and its rows if the printed sheet shows them."""
    parts = [tag("p", exercise.question)]
    if exercise.nodes:
        header = [say(f"homework.node_{name}") for name in ("place", "rows", "does")]
        parts.append(_table(header, map(_node_row, exercise.nodes)))
    if exercise.shows_table:
        rows = exercise.table.fillna("?")
        parts += [tag("p", say("exercises.validation_rows"))] if exercise.nodes else []
        parts.append(_table([say("tree.id"), *rows.columns], rows.itertuples(name=None)))
    return join(parts)


def solution(exercise: Exercise) -> Markup:
    """The worked solution, with each formula as TeX. Its plain text has them, a line each."""
    html, lines = exercise.solution.html, exercise.solution.text.splitlines()
    formulas = (line for line in lines if f">{escape(line)}<" not in html)
    typeset = _FORMULA.sub(lambda _: rf"\({escape(next(formulas))}\)", html)
    return Markup(_CLASS.sub("", typeset))


def _node_row(node: NodeFacts) -> Sequence[str]:
    place = say("common.and").join(node["conditions"]) or say("exercises.root")
    counts = listing(say("exercises.tally", n=n, name=k) for k, n in node["counts"].items() if n)
    if node["split"] is None:
        return place, counts, say("homework.node_leaf", answer=node["answer"])
    return place, counts, say("homework.node_split", column=node["split"])


def _table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> Markup:
    head = tag("thead", tag("tr", [tag("th", name, scope="col") for name in header]))
    body = tag("tbody", [tag("tr", [tag("td", cell) for cell in row]) for row in rows])
    return tag("table", head, body, border=1, cellpadding=4)
