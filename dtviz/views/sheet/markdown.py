"""A sheet as Markdown, with its formulas between dollar signs."""

import re
from collections.abc import Sequence

from dtviz.views.sheet.blocks import Block, Figure, Heading
from dtviz.views.web.markup import printable

_ACTIVE = re.compile(r"[\\`*_\[\]<>#|$&~@]|^[-+=]|:(?=//)|(?<=www)\.")


def as_markdown(title: str, blocks: Sequence[Block]) -> str:
    head = [f"# {_words(title)}"] if title else []
    return "\n\n".join([*head, *map(_written, blocks)]) + "\n"


def _written(block: Block) -> str:
    match block:
        case Heading(words):
            return f"## {_words(words)}"
        case Figure(tree, names):
            return "\n".join(
                "  " * node.depth
                + "- "
                + _words(
                    f"{block.branch(node)} → ".removeprefix(" → ")
                    + f"{names[node.id]}: {block.label(node)}"
                )
                for node in tree.walk()
            )
        case str():
            return _words(block)
    return "\n".join(
        f"- ${_formula(line.equation)}$" + (f" ({_words(line.note)})" if line.note else "")
        for line in block
    )


def _words(text: str) -> str:
    plain = _ACTIVE.sub(r"\\\g<0>", printable(text).strip())
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", plain)  # or it would begin a list


def _formula(latex: str) -> str:
    """A reader that knows no formulas must still find no link in one, nor its end too soon."""
    return latex.replace("](", "]{}(").replace(r"\$", "＄")
