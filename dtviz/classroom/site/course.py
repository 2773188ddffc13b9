"""What a site publishes: which notebooks, in which order, under which names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path
from typing import Any
from urllib.parse import quote

from dtviz.classroom import lab
from dtviz.classroom.site.prose import title_and_opening
from dtviz.text import LANGUAGES, error, say, speaking
from dtviz.text.paths import typed_path

INDEX, KEEPER = "index.html", "record.html"

_SETS_LANGUAGE = re.compile(r"""(?m)^[\w.]*\blanguage\(\s*["'](en|zh)["']""")


@dataclass(frozen=True)
class Lesson:
    path: Path
    stem: str  # of its page
    title: str
    opening: str  # HTML
    has_title: bool
    original: str | None  # the stem of the packaged lesson that it is, or was edited from

    @property
    def href(self) -> str:
        return f"{quote(self.stem)}.html"

    @property
    def number(self) -> int | None:
        """In the packaged course."""
        return lab.number_of(self.original) if self.original else None


@dataclass
class Course:
    """The lessons of one language, whose pages lie side by side in `folder` of the site."""

    language: str
    title: str
    lessons: list[Lesson]
    is_packaged: bool
    folder: str = ""
    twin: "Course | None" = field(default=None, repr=False, compare=False)  # the other edition

    @property
    def up(self) -> str:
        """The way from its pages to the top of the site."""
        return "../" * self.folder.count("/")

    def page_of(self, lesson: Lesson) -> str:
        return f"{self.folder}{lesson.stem}.html"

    def edited_from(self, stem: str) -> Lesson | None:
        return next((lesson for lesson in self.lessons if lesson.original == stem), None)

    def href(self, notebook: Path, beside: Path) -> str | None:
        """Where a link to a notebook leads from a lesson in the folder `beside`, if anywhere."""
        for course in filter(None, [self, self.twin]):
            for lesson in course.lessons:
                if lesson.path == notebook:
                    return ("" if course is self else self.up + course.folder) + lesson.href
        renamed = self.edited_from(notebook.stem) if notebook.parent == beside else None
        return renamed.href if renamed else None

    def stored(self, sheet: dict[str, Any]) -> dict[str, Any]:
        """A problem whose advice to reread leads to a page of this course, or is left out."""
        reread = sheet["reread"]
        lesson = reread and self.edited_from(reread["lesson"])
        return sheet | {"reread": lesson and reread | {"lesson": quote(lesson.stem)}}


def courses(given: Sequence[Path], language: str | None, title: str | None) -> list[Course]:
    """The notebooks and folders that were given; with none, the packaged editions."""
    if given:
        paths = list(dict.fromkeys(found for path in given for found in _notebooks(path, language)))
        return [_course(paths, language or _language_of(paths), title, is_packaged=False)]
    editions = [
        _course([lab.packaged() / name for name in lab.lessons(code)], code, title, True)
        for code in ([language] if language else LANGUAGES)
    ]
    if not language:
        for one, other in zip(editions, reversed(editions), strict=True):
            one.folder, one.twin = lab.EDITIONS[one.language], other
    return editions


def _notebooks(path: Path, language: str | None) -> list[Path]:
    """A folder's notebooks go by name, 2 before 10. A copy of the course has both editions."""
    path = typed_path(path).resolve()
    if not path.exists():
        raise error("site.missing", path=path)
    if not path.is_dir():
        return [path]
    for folder in (path / lab.EDITIONS[language or "en"], path):
        if found := list(folder.glob("[!.]*.ipynb")):
            return sorted(found, key=_by_number)
    raise error("site.no_notebooks", path=path)


def _by_number(path: Path) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.stem.casefold())


def _language_of(paths: Sequence[Path]) -> str:
    """The first that a lesson asks of `dt.language`."""
    code = (cell.source for path in paths for cell in lab.cells_of(path) if cell.kind == "code")
    return next((found[1] for found in map(_SETS_LANGUAGE.search, code) if found), "en")


def _course(paths: Sequence[Path], language: str, title: str | None, is_packaged: bool) -> Course:
    """An edited lesson is known by its file's name or by its title."""
    by_name = {Path(name).stem: Path(name).stem for name in lab.lessons(language)}
    by_title = {lab.title_of(name): Path(name).stem for name in lab.lessons(language)}
    taken, lessons = {INDEX, KEEPER}, []
    for path in paths:
        stems = chain([path.stem], (f"{path.stem}-{k}" for k in count(2)))
        stem = next(stem for stem in stems if f"{stem}.html".casefold() not in taken)
        taken.add(f"{stem}.html".casefold())
        texts = [cell.source for cell in lab.cells_of(path) if cell.kind == "markdown"]
        heading, opening = title_and_opening(texts)
        original = by_name.get(path.stem) or by_title.get(heading)
        lessons.append(Lesson(path, stem, heading or path.stem, opening, bool(heading), original))
    with speaking(language):
        return Course(language, title or say("site.title"), lessons, is_packaged)
