"""An uploaded file, with what the learner has said about how to read it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from hashlib import sha256
from pathlib import Path, PurePath
from tempfile import mkdtemp
from typing import Any

from dtviz.data.reading import Ambiguity, Choice, read_bytes, read_cells
from dtviz.data.reading.sheets import sheet_names
from dtviz.data.table import checked
from dtviz.text import InputError
from dtviz.widgets.playground.source import Source

COPIES = Path("uploads")


@dataclass(frozen=True, eq=False)
class File:
    """`picked` holds options of `dt.read`, and `answers` the choice made for each question."""

    name: str
    data: bytes
    picked: Mapping[str, Any] = field(default_factory=dict)
    answers: Mapping[str, Choice] = field(default_factory=dict)

    @cached_property
    def sheets(self) -> list[str]:
        return sheet_names(self.data)

    def source(self) -> Source:
        """An answer counts only if its very question comes up, so none outlives its reason."""
        options, answers = dict(self.picked), dict(self.answers)
        while True:
            try:
                reading = read_bytes(self.data, self.name, **options)
            except Ambiguity as question:
                if str(question) not in answers:
                    raise
                options |= answers.pop(str(question)).options
            else:
                call = partial(self._call, options)
                return Source(checked(reading.frame), self.name, reading.summary, call)

    def answered(self, question: Ambiguity, choice: Choice) -> "File":
        return replace(self, answers={**self.answers, str(question): choice})

    def edited(self, data: bytes) -> "File":
        """A new version keeps the sheet if it remains, and a header that has not moved."""
        file = replace(self, data=data)
        if "sheet" in self.picked and self.picked["sheet"] not in file.sheets:
            return replace(file, picked={})
        if "header" in self.picked and 2 * len(file._top & self._top) <= len(self._top):
            return replace(file, picked={k: v for k, v in self.picked.items() if k != "header"})
        return file

    @cached_property
    def _top(self) -> set[str]:
        """The cells of the header or, if there is none, of the first row."""
        try:
            cells = read_cells(self.data, self.name, **{**self.picked, "ragged": "skip"}).frame
        except InputError:
            return set()
        return set(cells.columns if self.picked["header"] else cells.iloc[0])

    def _call(self, options: Mapping[str, Any]) -> str:
        try:
            path = self._copy_in(COPIES)
        except OSError:  # the notebook's folder is read-only
            path = self._copy_in(_spare_folder())
        given = "".join(f", {name}={value!r}" for name, value in options.items())
        return f"dt.read({path.as_posix()!r}{given})"

    def _copy_in(self, folder: Path) -> Path:
        """A copy named after its contents, so that code which names it reads no other version."""
        folder.mkdir(exist_ok=True)
        name, mark = PurePath(re.sub(r"[^\w.-]+", "_", self.name)[-50:]), sha256(self.data)
        while True:
            path = folder / f"{name.stem}-{mark.hexdigest()[:8]}{name.suffix}"
            with suppress(FileExistsError), path.open("xb") as copy:
                copy.write(self.data)
            if path.read_bytes() == self.data:
                return path
            mark.update(b".")  # the user has edited that copy, so it is theirs


@cache
def _spare_folder() -> Path:
    return Path(mkdtemp(prefix="dtviz-"))
