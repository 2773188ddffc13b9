"""From the text of one of Weka's ARFF files to its cells, and what it declares about them."""

import re
from dataclasses import replace

from dtviz.data.reading import dates, limits
from dtviz.data.reading.grid import Grid, from_values
from dtviz.data.reading.options import Options
from dtviz.text import error

_START = re.compile(r"(?i)(?:\s++|%[^\r\n]*+)*+@relation\s")
_ATTRIBUTE = re.compile(
    r"""(?i)@attribute\s++('(?:\\.|[^'\\])*+'|"[^"]*+"|[^\s{]++)\s*+"""
    r"(?:(?P<number>numeric|real|integer)|date(?P<date>.*)|string|\{)"
)


def is_arff(text: str) -> bool:
    return _START.match(text) is not None


def grid(text: str, options: Options, name: str) -> tuple[Grid, Options]:
    """The cells below a row of names, and the options that read them just as they are declared.

    The library knows no dates, and can take for ever over a list of levels, so it is told only
    which attributes are numbers.
    """
    import arff

    lines = [line.strip() for line in re.split("\r\n?|\n", text)]
    names: list[str] = []
    types, orders = {}, {}
    for number, line in enumerate(lines):
        if line.lower().startswith("@relation"):
            lines[number] = "@relation table"
        elif found := _ATTRIBUTE.match(line):
            column = found[1][1:-1].replace("\\'", "'") if found[1][0] in "'\"" else found[1]
            names.append(column := " ".join(column.split()))
            lines[number] = f"@attribute a{number} {'numeric' if found['number'] else 'string'}"
            if found["date"] is None:
                types[column] = "number" if found["number"] else "text"
            elif (order := _order(found["date"])) in dates.ORDERS:
                orders[column] = order
        elif line.lower().startswith(("@attribute", "{")):
            raise error("reading.bad_arff", name=name, line=number + 1)
    limits.check_shape(len(lines), len(names), name)
    rest = iter(lines)
    try:
        rows = arff.load(rest)["data"]
    except (arff.ArffException, ValueError, TypeError):
        raise error("reading.bad_arff", name=name, line=len(lines) - len(list(rest))) from None
    declared = replace(
        options,
        header=1,
        keep=range(1, len(rows) + 2),
        types={**types, **options.types},
        date_order=options.date_order or orders,
        missing=options.missing or (),
        decimal=options.decimal or ".",
        case=options.case or "keep",
    )
    return from_values([names, *rows]), declared


def _order(pattern: str) -> str:
    """
    >>> _order("dd/MM/yyyy HH:mm")
    'dmy'
    """
    return "".join(dict.fromkeys(re.findall("[dMy]", pattern))).lower()
