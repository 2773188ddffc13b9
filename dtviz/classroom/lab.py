"""A working copy of the course, and JupyterLab opened on it."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from dtviz import text
from dtviz.text.paths import typed_path

PACKAGE = Path(__file__).resolve().parents[1]
LESSON = "[0-9][0-9]-*.ipynb"
EDITIONS = {"en": "", "zh": "zh/"}


class Cell(NamedTuple):
    number: int  # from 1, counting cells of every kind
    kind: str
    source: str
    tags: list[str]
    attachments: dict[str, Any]


@dataclass
class Copy:
    """What copying the course did: the lessons written, and those kept though they differ."""

    folder: Path
    written: list[str] = field(default_factory=list)
    different: list[str] = field(default_factory=list)

    def messages(self) -> list[str]:
        """The sentences to show the user."""
        key = "lab.copied" if self.written else "lab.all_there"
        lines = [text.say(key, n=len(self.written), folder=self.folder)]
        if self.different:
            names = text.listing(self.different, most=len(self.different))
            lines.append(text.say("lab.different", n=len(self.different), names=names))
        return lines


def packaged() -> Path:
    """The folder of the lessons: inside an installed wheel, or beside a checkout's package."""
    inside = PACKAGE / "lessons"
    return inside if inside.is_dir() else PACKAGE.parent / "notebooks"


def lessons(*languages: str) -> list[str]:
    """The lessons of some editions, in order, as paths from the course's folder."""
    found = [p for code in languages for p in sorted(packaged().glob(EDITIONS[code] + LESSON))]
    if not found:
        raise text.error("lab.no_lessons")
    return [path.relative_to(packaged()).as_posix() for path in found]


def cells_of(path: Path) -> list[Cell]:
    """A notebook's cells, without the course's own rows of links."""
    try:
        return [
            Cell(k, one["cell_type"], "".join(one["source"]), tags, one.get("attachments", {}))
            for k, one in enumerate(json.loads(path.read_bytes())["cells"], start=1)
            if "links" not in (tags := one.get("metadata", {}).get("tags", []))
        ]
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as cause:
        raise text.error("lab.not_a_notebook", path=path) from cause


def title_of(lesson: str) -> str:
    return cells_of(packaged() / lesson)[0].source.partition("\n")[0].removeprefix("# ")


def number_of(lesson: str) -> int:
    return int(Path(lesson).name[:2])


def course_folder(start: Path) -> Path:
    """The copy of the course that a folder lies in; outside any, the folder itself."""
    names = [path.name for path in packaged().glob(LESSON)]
    for folder in (start, *start.parents):
        if any(os.path.lexists(folder / name) for name in names):
            return folder.parent if f"{folder.name}/" in EDITIONS.values() else folder
    return start


def copy_course(folder: Path) -> Copy:
    """Write each lesson that `folder` lacks. A file that is there is never touched."""
    copy = Copy(typed_path(folder).resolve())
    with writing_in(copy.folder):
        for name in lessons(*EDITIONS):
            original, path = packaged() / name, copy.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if not os.path.lexists(path):
                _write_whole(path, original.read_bytes())
                copy.written.append(name)
            elif _cells(path) != _cells(original):
                copy.different.append(name)
    return copy


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Word what the disk refuses."""
    try:
        yield
    except (FileExistsError, NotADirectoryError) as cause:
        raise text.error("lab.not_a_folder", folder=cause.filename) from cause
    except OSError as cause:
        raise text.error("lab.cannot_write", folder=folder, why=cause.strerror) from cause


def open_lab(folder: Path, language: str, options: Sequence[str] = ()) -> None:
    """Run JupyterLab at the first lesson until it is shut down."""
    # A "python3" kernel in the user's home folder would not have dtviz; this environment's has.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    from jupyterlab.labapp import LabApp  # slow, and no other command needs it

    start = f"--LabApp.default_url=/lab/tree/{lessons(language)[0]}"
    LabApp.launch_instance([f"--ServerApp.root_dir={folder}", start, *options])


def _write_whole(path: Path, content: bytes) -> None:
    """The file gets its name only once it is complete."""
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_bytes(content)
        partial.rename(path)
    finally:
        partial.unlink(missing_ok=True)


def _cells(path: Path) -> list[str] | None:
    """A notebook's text and code, which merely running it leaves alone; None if unreadable."""
    try:
        return [cell.source for cell in cells_of(path)]
    except text.InputError:
        return None
