"""A sheet as a LaTeX document. It needs XeLaTeX or LuaLaTeX only if it has Chinese in it."""

import re
import unicodedata
from collections.abc import Sequence

from dtviz.core.node import Node
from dtviz.views.formulas.latex import around_texts, escaped, with_powers
from dtviz.views.sheet.blocks import Block, Figure, Heading

_PREAMBLE = r"""\documentclass[11pt,a4paper]{article}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath,adjustbox,forest,iftex,lmodern}
\ifPDFTeX\usepackage[T1]{fontenc}\else\usepackage{fontspec}\fi
\setlength{\parindent}{0pt}\setlength{\parskip}{6pt}\raggedright
\newcommand{\worked}[2]{{\leftskip 1em\hangindent 2em\lineskiplimit 5pt\lineskip 5pt
  $\displaystyle #1$\quad{\small\color{black!65}#2}\par}}
\forestset{default preamble={for tree={draw, rounded corners, align=center,
  parent anchor=south, child anchor=north}}}"""
_CHINESE = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]")
_SIGNS = {
    **{"≤": r"\le", "≥": r"\ge", "≠": r"\ne", "≈": r"\approx", "∈": r"\in", "∉": r"\notin"},
    **{"−": "-", "×": r"\times", "÷": r"\div", "·": r"\cdot", "√": r"\surd", "∞": r"\infty"},
    **{"→": r"\to", "★": r"\star", "Σ": r"\Sigma", "Δ": r"\Delta", "λ": r"\lambda"},
}
_SMALL = re.compile("[₀-₉]+|[⁰¹²³⁴-⁹]+")


def as_latex(title: str, blocks: Sequence[Block]) -> str:
    head = [rf"\section*{{{_words(title)}}}"] if title else []
    body = "\n\n".join([*head, *map(_written, blocks)])
    preamble = _PREAMBLE
    if _CHINESE.search(body):
        preamble = f"% !TEX program = xelatex\n{preamble}\n\\usepackage{{ctex}}"
    return f"{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


def _written(block: Block) -> str:
    match block:
        case Heading(words):
            return rf"\subsection*{{{_words(words)}}}"
        case Figure(tree, _):
            picture = f"\\begin{{forest}}\n{_subtree(block, tree.root)}\n\\end{{forest}}"
            fit = r"max width=\linewidth, max totalheight=.8\textheight, center"
            return f"\\begin{{adjustbox}}{{{fit}}}\n{picture}\n\\end{{adjustbox}}"
        case str():
            return _words(block)
    return "\n".join(
        rf"\worked{{{_formula(line.equation)}}}{{{_words(line.note)}}}" for line in block
    )


def _subtree(figure: Figure, node: Node) -> str:
    """A branch's words stand in the box that it leads to, where they can overlap nothing."""
    above = rf"{{\small {_words(figure.branch(node))}}}\\" if node.depth else ""
    words = rf"{above}{{{_words(figure.names[node.id])}}}: \textbf{{{_words(figure.label(node))}}}"
    below = "".join(f"\n{_subtree(figure, child)}" for child in figure.tree.children(node))
    return f"{'  ' * node.depth}[{{{words}}}{below}]"


def _words(text: str) -> str:
    return _with_signs(escaped(text))


def _formula(latex: str) -> str:
    return _with_signs(around_texts(latex, with_powers))


def _with_signs(latex: str) -> str:
    """The usual text fonts have no Greek, no signs of mathematics and no small digits."""

    def small(found: re.Match[str]) -> str:
        place = "_" if found[0] >= "₀" else "^"
        return rf"\ensuremath{{{{}}{place}{{{unicodedata.normalize('NFKC', found[0])}}}}}"

    return "".join(map(_sign, _SMALL.sub(small, latex)))


def _sign(character: str) -> str:
    macro = _SIGNS.get(character)
    if not macro and "α" <= character <= "ω" and character not in "ος":
        macro = "\\" + unicodedata.name(character).split()[-1].lower()
    return rf"\ensuremath{{{macro}}}" if macro else character
