"""Reads a lesson's source and lays out the cells of each edition."""

import re
import tomllib
from pathlib import Path

import jupytext
from nbformat import NotebookNode, v4

from builder import NOTEBOOKS, SOURCES, LessonError
from builder.translate import SET_LANGUAGE, Translator
from dtviz.text import LANGUAGES

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
LINKS = {
    "en": ("[← Previous lesson]({}.ipynb)", "[中文版](zh/{}.ipynb)", "[Next lesson →]({}.ipynb)"),
    "zh": ("[← 上一课]({}.ipynb)", "[English](../{}.ipynb)", "[下一课 →]({}.ipynb)"),
}
PRAGMA = re.compile(r"^ *# fmt: o(?:n|ff)\n?| *# (?:noqa|fmt: skip).*", re.MULTILINE)


def sources(folder: Path = SOURCES) -> list[Path]:
    """The lesson sources, in the order of the course."""
    return sorted(folder.glob("[0-9][0-9]-*.py"))


def notebook_path(source: Path, language: str, folder: Path = NOTEBOOKS) -> Path:
    """Where one edition of a lesson is saved."""
    return (folder if language == "en" else folder / language) / f"{source.stem}.ipynb"


def is_claims(cell: NotebookNode) -> bool:
    """Whether a cell only checks the prose, and so is kept from the student."""
    return "claims" in cell.metadata.get("tags", [])


def edition(source: Path, language: str) -> NotebookNode:
    """A lesson in one language, not yet run, with its claims still in place."""
    header, cells = _read(source)
    cells = [cell for cell in cells if _belongs(cell, language)]
    if language == "zh":
        translator = Translator(header.get("tables", []), header.get("zh", {}))
        for cell in cells:
            if cell.cell_type == "code":
                cell.source = translator.translate(cell.source, is_claims(cell))
        translator.finish()
    for cell in cells:
        tags = [tag for tag in cell.metadata.get("tags", []) if tag not in LANGUAGES]
        cell.metadata = {"tags": tags} if tags else {}
    links = _links(source, language)
    top, bottom = (v4.new_markdown_cell(links, metadata={"tags": ["links"]}) for _ in range(2))
    above = [] if source.stem == "00-start" else [top]  # its first screen is for the tree
    return v4.new_notebook(cells=[*above, *cells, bottom], metadata=METADATA)


def for_students(notebook: NotebookNode) -> NotebookNode:
    """The notebook without its claims. Cells keep their outputs, but do not look already run."""
    cells = [cell for cell in notebook.cells if not is_claims(cell)]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
        for counted in [cell, *cell.get("outputs", [])]:
            if "execution_count" in counted:
                counted.execution_count = None
    return v4.new_notebook(cells=cells, metadata=METADATA)


def _read(source: Path) -> tuple[dict, list[NotebookNode]]:
    """A source's header and its other cells."""
    # Left on, `comment_magics` would take a comment such as "# copy the rows" for a command.
    percent = {"extension": ".py", "format_name": "percent", "comment_magics": False}
    first, *cells = jupytext.reads(source.read_text(encoding="utf-8"), percent).cells
    if first.cell_type != "raw":
        raise LessonError("the first cell must be the header, `# %% [raw]`")
    try:
        header = tomllib.loads(first.source)
    except tomllib.TOMLDecodeError as error:
        raise LessonError(f"the header is not TOML: {error}") from error
    if strangers := header.keys() - {"tables", "zh"}:
        raise LessonError(f"the header takes `tables` and `[zh]`, not {sorted(strangers)}")
    for cell in cells:
        if cell.cell_type == "code":
            cell.source = PRAGMA.sub("", cell.source).strip()
    _check_cells(cells)
    return header, cells


def _check_cells(cells: list[NotebookNode]) -> None:
    """Each English text is followed by its Chinese one, and the code sets the language."""
    waiting = None
    for cell in cells:
        languages = [code for code in LANGUAGES if code in cell.metadata.get("tags", [])]
        if (cell.cell_type == "markdown") != bool(languages):
            raise LessonError(f"tag all text, and no code, `en` or `zh`: {cell.source[:60]!r}")
        if (waiting is not None) != (languages == ["zh"]):
            raise LessonError(f"text in one language only: {(waiting or cell).source[:60]!r}")
        waiting = cell if languages == ["en"] else None
    if waiting is not None:
        raise LessonError(f"text in one language only: {waiting.source[:60]!r}")
    call = SET_LANGUAGE.format("en")
    if not any(cell.cell_type == "code" and call in cell.source for cell in cells):
        raise LessonError(f"the code must call {call}")


def _belongs(cell: NotebookNode, language: str) -> bool:
    return cell.cell_type == "code" or language in cell.metadata["tags"]


def _links(source: Path, language: str) -> str:
    """Links to the lesson before, the other edition and the lesson after."""
    names = [None, *(path.stem for path in sources(source.parent)), None]
    at = names.index(source.stem)
    pairs = zip(LINKS[language], names[at - 1 : at + 2], strict=True)
    return " · ".join(link.format(name) for link, name in pairs if name)
