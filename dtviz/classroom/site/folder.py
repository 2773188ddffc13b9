"""Put a new site in the place of the last one: all of it, or none."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryFile
from urllib.parse import unquote

from bs4 import BeautifulSoup

from dtviz.classroom.lab import writing_in
from dtviz.classroom.site.course import INDEX
from dtviz.text import error
from dtviz.views.web.page import GENERATOR

_MARKS = (b'<nav class="dt-top">', b"<title>dtviz</title>")  # of a page, and of the record's keeper


def make_room(folder: Path, names: Iterable[str]) -> None:
    """Refuse at once what could not be written after the lessons have run."""
    with writing_in(folder):
        for path in (folder / name for name in names):
            if os.path.lexists(path) and not _is_ours(path):
                raise error("site.not_ours", path=path)
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()


def replace_site(folder: Path, pages: Mapping[str, str]) -> None:
    """Every page is on the disk before any is renamed, and a failed renaming undoes the others."""
    make_room(folder, pages)
    with writing_in(folder), ExitStack() as tidy:

        def spare(name: str) -> Path:
            path = folder / f".dtviz-{os.getpid()}-{name}"
            tidy.callback(path.unlink, missing_ok=True)
            return path

        old = [*_listed(folder / INDEX, folder), *(folder / name for name in pages)]
        moves = [(path, spare(f"old-{k}")) for k, path in enumerate(dict.fromkeys(old))]
        for k, (name, page) in enumerate(pages.items()):
            (folder / name).parent.mkdir(exist_ok=True)
            moves.append((spare(f"new-{k}"), folder / name))
            moves[-1][0].write_text(page, encoding="utf-8", errors="replace")
        with ExitStack() as undo:
            for source, target in moves:
                if source.exists():
                    source.replace(target)
                    undo.callback(target.replace, source)
            undo.pop_all()
    for emptied in {path.parent for path in old} - {folder}:
        with suppress(OSError):
            emptied.rmdir()


def _listed(index: Path, folder: Path) -> Iterator[Path]:
    """The last site's pages: those that its index lists, and the other edition's below it."""
    if not _is_ours(index):
        return
    yield index
    soup = BeautifulSoup(index.read_bytes(), "html.parser")
    for link in soup.select(".dt-lessons a[href], .dt-top a[hreflang]"):
        path = Path(os.path.normpath(index.parent / unquote(str(link["href"]))))
        if path.parent == index.parent and _is_ours(path):
            yield path
        elif path.parent.parent == index.parent == folder and path.name == INDEX:
            yield from _listed(path, folder)


def _is_ours(path: Path) -> bool:
    """Whether it is a page of a site. A saved figure is the lecturer's."""
    page = path.read_bytes() if path.is_file() else b""
    return GENERATOR.encode() in page[:500] and any(mark in page for mark in _MARKS)
