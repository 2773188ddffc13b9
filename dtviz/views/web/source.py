"""`dt.source`: the code that really runs, highlighted."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from typing import Any

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from dtviz.api import scores
from dtviz.api.growing import grow
from dtviz.core import measures, methods
from dtviz.core.grow import generate
from dtviz.text import error
from dtviz.views.web.markup import output, tag, titled

# The public call only reads the table; these are where it hands over to the idea.
_HANDS_OVER: dict[Any, list[Any]] = {
    scores.gain: [scores.Partition.gain],
    scores.gain_ratio: [scores.Partition.gain_ratio],
    grow: [
        generate,
        methods.reason_to_stop,
        methods.choose_best,
        methods.reason_not_to_split,
        measures.gain,
    ],
    measures.gain: [measures.entropy],
}


class Source:
    """Functions with the formulas from `dtviz.measures` that they call. `.code` is the text."""

    def __init__(self, parts: dict[str, str]) -> None:
        self._parts = parts
        self.code = "\n\n".join(parts.values())

    def _repr_html_(self) -> str:
        return output([titled(name, highlighted(code)) for name, code in self._parts.items()])

    def __repr__(self) -> str:
        return self.code


def source(function: Any) -> Source:
    """Show a function or class, and every formula on counts that it comes down to."""
    parts: dict[str, str] = {}
    waiting = [*_HANDS_OVER[grow]] if function is grow else [function]  # its door is all checks
    while waiting:
        found = waiting.pop(0)
        found = inspect.unwrap(getattr(found, "fget", found))  # a property, or a wrapped function
        try:
            code = textwrap.dedent(inspect.getsource(found))
        except (TypeError, OSError):
            raise error("working.no_source", type=type(function).__name__) from None
        name = (
            f"{found.__module__}.{found.__qualname__}"
            if not inspect.ismodule(found)
            else found.__name__
        )
        if name not in parts:
            parts[name] = code
            waiting += _HANDS_OVER.get(found, [])
            waiting += _formulas_called(found, code)
    return Source(parts)


def highlighted(code: str) -> Markup:
    """Python, coloured by `style.css`."""
    spans = highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))
    return tag("pre", Markup(spans), class_="dt-code")


def _formulas_called(function: Any, code: str) -> Iterator[Any]:
    inside = getattr(function, "__module__", None) == measures.__name__
    for call in ast.walk(ast.parse(code)):
        if isinstance(call, ast.Call):
            module, _, name = ast.unparse(call.func).rpartition(".")
            if module == ("" if inside else "measures") and inspect.isfunction(
                formula := getattr(measures, name, None)
            ):
                yield formula
