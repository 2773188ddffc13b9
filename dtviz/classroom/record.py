"""The student's record: a file of attempts, a line each, in the course folder.

Lines are only ever added, so two open lessons cannot overwrite each other, and two records merge
by union. `views/web/record.js` keeps the same lines in a browser's storage.
"""

import json
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from dtviz.classroom.lab import course_folder
from dtviz.text import listing, say

VERSION = 1
NAME = "dtviz-record.jsonl"
SWITCH = "DTVIZ_RECORD"
"""Where this environment variable is "off", no record is read or written."""

_passes: dict[str, bool] = {}


class Attempt(NamedTuple):
    time: str  # in UTC, as JavaScript's `toISOString` writes it, so that it sorts as text
    skill: str  # an exercise's topic, or a concept question's
    outcome: str  # "solved" or "missed"


def note(skill: str, outcome: str) -> str | None:
    """Remember an attempt. If it cannot be kept, return a sentence that says so."""
    return add(parse(lines([Attempt(stamp(datetime.now(UTC)), skill, outcome)])))


def note_function(skill: str, is_right: bool) -> None:
    """Remember whether a student's function passes, but not again each time that it is tried."""
    if _is_kept() and _passes.get(skill) != is_right:
        _passes[skill] = is_right
        note(skill, "solved" if is_right else "missed")


def add(new: Iterable[Attempt]) -> str | None:
    """Append the attempts that the record lacks, or return a sentence on why not."""
    if not _is_kept():
        return say("record.not_kept_here")
    try:
        file = _file()
        _set_aside_if_unsound(file)
        old = _text(file)
        if fresh := sorted({*new} - {*parse(old)}):
            _append(file, "\n" * (old[-1:] not in "\n") + lines(fresh))
    except OSError:
        return say("record.cannot_write")
    return None


def attempts() -> list[Attempt]:
    """Every attempt that can be read, the oldest first."""
    with suppress(OSError):
        if os.environ.get(SWITCH) != "off":
            return parse(_text(_file()))
    return []


def erase() -> str | None:
    """Forget every attempt, or return a sentence on why not. What was set aside stays."""
    if problem := add([]):
        return problem
    try:
        _file().unlink(missing_ok=True)
    except OSError:
        return say("record.cannot_write")
    return None


def notice() -> str:
    """What the student should know about the keeping of the record; empty if all is well."""
    if problem := add([]):
        return problem
    file = _file()
    if not os.access(file if file.exists() else file.parent, os.W_OK):
        return say("record.cannot_write")
    aside = sorted(path.name for path in file.parent.glob(f"{file.stem}-set-aside-*"))
    return say("record.set_aside", names=listing(aside)) if aside else ""


def parse(text: str) -> list[Attempt]:
    """The attempts on the lines that this version can read, each once, the oldest first."""
    return sorted({attempt for attempt in _read(text) if attempt})


def lines(some: Iterable[Attempt]) -> str:
    """Attempts as they are stored.

    >>> print(lines([Attempt("2026-09-01T08:30:00.000Z", "gain", "missed")]), end="")
    {"version":1,"time":"2026-09-01T08:30:00.000Z","skill":"gain","outcome":"missed"}
    """
    entries = ({"version": VERSION, **attempt._asdict()} for attempt in some)
    return "".join(json.dumps(entry, separators=(",", ":")) + "\n" for entry in entries)


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _read(text: str) -> list[Attempt | None]:
    return [_attempt(line) for line in text.split("\n") if line.strip()]


def _attempt(line: str) -> Attempt | None:
    """None for a line that is damaged, or of another version."""
    with suppress(ValueError, OverflowError, RecursionError):
        match json.loads(line):
            case {"version": 1, "time": str(time), "skill": str(skill), "outcome": outcome}:
                is_time = time.startswith("2") and stamp(datetime.fromisoformat(time)) == time
                if is_time and outcome in ("solved", "missed"):
                    return Attempt(time, skill, outcome)
    return None


def _shell() -> object:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _is_kept() -> bool:
    """Only a notebook's kernel writes; a script does not."""
    return hasattr(_shell(), "kernel") and os.environ.get(SWITCH) != "off"


def _file() -> Path:
    """From the folder where the kernel began, which a student's `%cd` does not change."""
    return course_folder(Path(getattr(_shell(), "starting_dir", None) or Path.cwd())) / NAME


def _text(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig", errors="replace")
    except FileNotFoundError:
        return ""


def _append(file: Path, text: str) -> None:
    with file.open("ab") as end:
        end.write(text.encode())


def _set_aside_if_unsound(file: Path) -> None:
    """The file keeps every byte under another name, and its readable lines begin the next."""
    if not all(_read(_text(file))):
        name = f"{file.stem}-set-aside-{datetime.now():%Y%m%d-%H%M%S-%f}"
        aside = file.rename(file.with_stem(name))
        _append(file, lines(parse(_text(aside))))
