"""File names that any disk can hold, and folders that appear whole or not at all."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from dtviz.classroom.lab import writing_in
from dtviz.text import error

File = tuple[str, str | bytes]
"""A path inside a folder, and the contents."""

_LONGEST_STEM = 60  # at four bytes a character, still within a disk's 255
_PLAIN = re.compile(r"\w[\w@+. -]*(?<![. ])")
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?")


def page_names(ids: Sequence[str]) -> list[str]:
    """`<id>.html` where that is safe and not taken; otherwise a tidied id and its place.

    >>> page_names(["007", "张三", "../x", "CON", "a", "A"])
    ['007.html', '张三.html', '_x~3.html', 'CON~4.html', 'a.html', 'A~6.html']
    """
    names, taken = [], set()
    for place, id in enumerate(ids, start=1):
        on_disk = unicodedata.normalize("NFKC", id).upper().casefold()
        is_safe = _PLAIN.fullmatch(id) and len(id) <= _LONGEST_STEM
        if is_safe and on_disk not in taken and not _DEVICE.fullmatch(on_disk):
            taken.add(on_disk)
            names.append(f"{id}.html")
        else:  # no plain id holds a "~", so these names cannot be anyone else's
            tidied = re.sub(r"\W+", "_", id)[:_LONGEST_STEM]
            names.append(f"{tidied}~{place}.html")
    return names


def check_free(folder: Path) -> None:
    """An empty folder counts as free, unless we stand in it: it is about to be replaced."""
    with writing_in(folder):
        if folder.exists() and (folder.is_file() or folder == Path.cwd() or any(folder.iterdir())):
            raise error("homework.exists", folder=folder)


def next_numbered(parent: Path, stem: str) -> Path:
    """`stem-1`, or the one after the highest that there is."""
    found = (re.fullmatch(rf"{stem}-(\d+)", path.name) for path in parent.iterdir())
    highest = max((int(match[1]) for match in found if match), default=0)
    return parent / f"{stem}-{highest + 1}"


def replace_files(folder: Path, files: Iterable[File]) -> None:
    """Write them all aside, and only then put each in its place, in order."""
    with writing_in(folder), TemporaryDirectory(prefix=".dtviz-", dir=folder) as scratch:
        for name in _write(Path(scratch), files):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).replace(folder / name)


def _write(draft: Path, files: Iterable[File]) -> list[str]:
    names = []
    for name, contents in files:
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        with (draft / name).open("xb") as file:
            file.write(contents.encode() if isinstance(contents, str) else contents)
        names.append(name)
    return names


def write_folder(folder: Path, files: Iterable[File]) -> None:
    """Write beside the folder, then rename, which fails rather than replace anyone's files."""
    with writing_in(folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".dtviz-", dir=folder.parent) as scratch:
            _write(draft := Path(scratch, "draft"), files)
            if folder.exists():
                folder.rmdir()
            draft.rename(folder)
