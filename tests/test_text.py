"""Every message has both languages and a use, and imports point down the layers."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

from dtviz import text

PACKAGE = Path(__file__).parents[1] / "dtviz"
AREAS = sorted(text.catalogues())
MODULES = {path: ast.parse(path.read_bytes()) for path in sorted(PACKAGE.rglob("*.py"))}
LAYERS = "cli classroom scenes estimators peers widgets views api data models core text".split()  # noqa: SIM905
VARIANTS = ("en_one", "zh_one", "en_command", "zh_command")
FILE_ENDINGS = {"toml", "py", "js", "css", "html", "csv", "svg", "png", "pdf", "json", "ipynb"}


def blanks(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name is not None}


def has_words(message):
    """Whether there is anything to translate, besides blanks, formulas and symbols."""
    prose = "".join(words for words, *_ in Formatter().parse(message))
    return re.search(r"(?<![\\\w.])[A-Za-z][a-z]{3,}(?![\w(])", re.sub(r"\$.*?\$", "", prose))


@pytest.mark.parametrize("area", AREAS)
def test_every_message_has_both_languages(area):
    for name, message in text.catalogue(area).items():
        assert {"en", "zh"} <= message.keys() <= {"en", "zh", *VARIANTS}, name
        assert ("en_command" in message) == ("zh_command" in message), name
        assert all(message.values()), name
        assert blanks(message["en"]) == blanks(message["zh"]), name
        for variant in VARIANTS:
            assert blanks(message.get(variant, "")) <= blanks(message["en"]) | {"n"}, name
        assert not has_words(message["en"]) or re.search("[一-鿿]", message["zh"]), name


def nodes(kind):
    return [node for tree in MODULES.values() for node in ast.walk(tree) if isinstance(node, kind)]


def literal_keys():
    pieces = {part for built in nodes(ast.JoinedStr) for part in built.values}
    strings = {n.value for n in nodes(ast.Constant) if isinstance(n.value, str) and n not in pieces}
    keys = {s for s in strings if re.fullmatch(rf"({'|'.join(AREAS)})\.[\w-]+", s)}
    return {key for key in keys if key.split(".")[1] not in FILE_ENDINGS}


def built_keys():
    """A pattern for each key that is built as f"area.{...}" or f"area.prefix_{...}"."""
    for built in nodes(ast.JoinedStr):
        parts = [
            re.escape(p.value) if isinstance(p, ast.Constant) else r"[\w-]*" for p in built.values
        ]
        if "".join(parts).startswith(tuple(rf"{area}\." for area in AREAS)):
            yield "".join(parts)


def all_keys():
    return {f"{area}.{name}" for area in AREAS for name in text.catalogue(area)}


def test_every_key_in_the_source_exists():
    assert "errors.empty_table" in literal_keys()
    assert literal_keys() - all_keys() == set()


def test_every_message_is_used():
    built = re.compile("|".join(built_keys()))
    assert {key for key in all_keys() - literal_keys() if not built.fullmatch(key)} == set()


def imports(path):
    """The names after `dtviz.` that a module imports."""
    for node in ast.walk(MODULES[path]):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), f"{path.name} has a relative import"
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for name in (prefix + alias.name for alias in node.names):
                if name.split(".")[0] == "dtviz":
                    yield name.removeprefix("dtviz.")


def test_imports_point_down():
    upward = []
    for path in MODULES:
        place = path.relative_to(PACKAGE)
        layer = place.parts[0].removesuffix(".py")
        if layer not in ("__init__", "__main__"):
            allowed = LAYERS[LAYERS.index(layer) :]
            above = [name for name in imports(path) if name.split(".")[0] not in allowed]
            upward += [(place.as_posix(), name.split(".")[0]) for name in above]
    assert upward == [("api/pruning.py", "peers"), ("core/tree.py", "views")]  # both are late
