"""A worked solution as a document: shown in a notebook, or saved as LaTeX, HTML or Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from markupsafe import Markup

from dtviz.text import say, speaking
from dtviz.views.canvas.files import destination
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.sheet.blocks import Block, Figure, Heading
from dtviz.views.sheet.markdown import as_markdown
from dtviz.views.sheet.tex import as_latex
from dtviz.views.tree.diagram import Diagram
from dtviz.views.web.markup import output, tag
from dtviz.views.web.page import document


@dataclass(frozen=True, repr=False)
class Sheet:
    """Headings, sentences, lines of arithmetic and trees, in order."""

    title: str
    blocks: Sequence[Block]
    language: str

    @classmethod
    def of(cls, title: str, blocks: Sequence[Block], language: str) -> "Sheet":
        """The formulas are fixed as they now print, so a later notation does not change them."""
        fixed = [
            [Formula(line.latex, line.note) for line in block] if isinstance(block, list) else block
            for block in blocks
        ]
        sheet = cls(title, fixed, language)
        rounded = any(r"\approx" in line.equation for line in sheet.lines)
        return cls(title, [*fixed, say("working.rounding")], language) if rounded else sheet

    @property
    def lines(self) -> list[Formula]:
        return [line for block in self.blocks if isinstance(block, list) for line in block]

    @property
    def latex(self) -> str:
        """A whole document."""
        with speaking(self.language):
            return as_latex(self.title, self.blocks)

    def save(self, path: str | PathLike[str]) -> Path:
        """Write a .tex, .html or .md file."""
        with speaking(self.language):
            file, format = destination(path, ("tex", "html", "md"))
            if format == "html":
                text = document(self.title or file.stem, tag("main", self._html()))
            else:
                text = self.latex if format == "tex" else repr(self)
        file.write_text(text, encoding="utf-8")
        return file

    def _html(self) -> Markup:
        title = tag("h2", self.title) if self.title else None
        return tag("div", title, map(_shown, self.blocks), class_="dt-document")

    def _repr_html_(self) -> str:
        with speaking(self.language):
            return output(self._html())

    def __repr__(self) -> str:
        with speaking(self.language):
            return as_markdown(self.title, self.blocks)


def _shown(block: Block) -> Markup:
    match block:
        case Heading(words):
            return tag("h3", words)
        case Figure(tree, names):
            return Diagram(tree, max_nodes=len(tree.nodes), notes=names).panel()
        case str():
            return tag("p", block)
    return worked(block)
