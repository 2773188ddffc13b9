"""The `dtviz` command."""

import re
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from dtviz import text
from dtviz.classroom.lab import copy_course, open_lab


def _help(key: str) -> str:
    """A help text in both languages, since --help is answered before --language is read."""
    lines = []
    for code in text.LANGUAGES:
        with text.speaking(code):
            lines.append(text.say(key))
    return " ".join(lines)


@contextmanager
def _running(language: str) -> Iterator[None]:
    """Speak the user's language, report bad input as one sentence, and clear up on SIGTERM too."""
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        with text.speaking(language):
            yield
    except text.InputError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from error
    finally:
        signal.signal(signal.SIGTERM, before)


class PrintingAnywhere(TyperGroup):
    """Escapes what the output cannot encode, such as Chinese in a Western Windows pipe."""

    def main(self, *args: Any, **options: Any) -> Any:
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        return super().main(*args, **options)


class PassingOn(TyperCommand):
    """Keeps what follows `--` for another program, so that none of it is taken for FOLDER."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        cut = args.index("--") if "--" in args else len(args)
        ctx.meta["passed_on"] = args[cut + 1 :]
        return super().parse_args(ctx, args[:cut])


class ListingTopics(TyperCommand):
    """Lets `--topics gain gini` mean `--topics gain,gini`. A file's name ends the list."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        joined: list[str] = []
        for word in args:
            if joined[-2:-1] == ["--topics"] and re.fullmatch(r"\w([\w,-]|\.\d)*", word):
                joined[-1] += f",{word}"
            else:
                joined.append(word)
        return super().parse_args(ctx, joined)


Topics = Annotated[
    list[str] | None, typer.Option(metavar="<str>", help=_help("homework.help_topics"))
]
IdColumn = Annotated[str | None, typer.Option(help=_help("homework.help_id_column"))]
Sheet = Annotated[str | None, typer.Option(help=_help("homework.help_sheet"))]
Encoding = Annotated[str | None, typer.Option(help=_help("homework.help_encoding"))]

app = typer.Typer(
    cls=PrintingAnywhere, add_completion=False, no_args_is_help=True, rich_markup_mode=None
)


@app.callback(help=_help("lab.help_dtviz"))
def main() -> None:
    """Each command imports what it needs, so that `--help` answers at once."""


@app.command(cls=PassingOn, help=_help("lab.help"), epilog=_help("lab.help_jupyter"))
def lab(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(help=_help("lab.help_folder"))] = Path("dtviz-course"),
    language: Annotated[str, typer.Option(help=_help("lab.help_language"))] = "en",
) -> None:
    """Copy the course to a folder and open it."""
    with _running(language):
        copy = copy_course(folder)
        typer.echo("\n".join(copy.messages()))
        open_lab(copy.folder, text.current_language(), context.meta["passed_on"])


@app.command(help=_help("site.help"))
def site(
    folder: Annotated[Path, typer.Argument(help=_help("site.help_folder"))],
    notebooks: Annotated[
        list[Path] | None, typer.Argument(help=_help("site.help_notebooks"))
    ] = None,
    language: Annotated[str | None, typer.Option(help=_help("site.help_language"))] = None,
    title: Annotated[str | None, typer.Option(help=_help("site.help_title"))] = None,
) -> None:
    """Write a course as plain pages."""
    from dtviz.api.progress import LateBar
    from dtviz.classroom.site import write_site

    with _running(language or "en"):
        code = language and text.current_language()
        with closing(LateBar(text.say("site.working"))) as bar:
            said = write_site(folder, notebooks or (), language=code, title=title, progress=bar)
        typer.echo("\n".join(said))


@app.command(cls=ListingTopics, help=_help("homework.help"))
def homework(
    out: Annotated[Path, typer.Option(help=_help("homework.help_out"))],
    roster: Annotated[Path | None, typer.Argument(help=_help("homework.help_roster"))] = None,
    topics: Topics = None,
    questions: Annotated[Path | None, typer.Option(help=_help("homework.help_questions"))] = None,
    language: Annotated[str, typer.Option(help=_help("homework.help_language"))] = "",
    notation: Annotated[str | None, typer.Option(help=_help("homework.help_notation"))] = None,
    title: Annotated[str | None, typer.Option(help=_help("homework.help_title"))] = None,
    moodle: Annotated[int | None, typer.Option(help=_help("homework.help_moodle"))] = None,
    add: Annotated[bool, typer.Option("--add", help=_help("homework.help_add"))] = False,
    id_column: IdColumn = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Write each student's sheet, the key and the answer sheet."""
    from dtviz.api.progress import LateBar
    from dtviz.classroom.homework import add_students, open_homework, set_homework

    reading: dict[str, Any] = {"id_column": id_column, "sheet": sheet, "encoding": encoding}
    setting: dict[str, Any] = {
        "questions": questions,
        "notation": notation,
        "moodle": moodle,
        "title": title,
    }
    with _running(language or "en"):
        if add and (roster is None or topics or any(setting.values())):
            raise text.error("homework.add_alone")
        key = open_homework(out) if add else None
    with _running(language or (key.language if key else "en")):
        with closing(LateBar(text.say("homework.working"))) as bar:
            if key and roster:
                said = add_students(key, out, roster, progress=bar, **reading)
            else:
                said = set_homework(roster, out, topics or (), progress=bar, **setting, **reading)
        typer.echo("\n".join(said))


@app.command(help=_help("homework.help_grade"))
def grade(
    folder: Annotated[Path, typer.Argument(help=_help("homework.help_folder"))],
    answers: Annotated[Path, typer.Argument(help=_help("homework.help_answers"))],
    language: Annotated[str, typer.Option(help=_help("homework.help_grade_language"))] = "",
    column: Annotated[list[str] | None, typer.Option(help=_help("homework.help_column"))] = None,
    deadline: Annotated[str | None, typer.Option(help=_help("homework.help_deadline"))] = None,
    release: Annotated[
        bool, typer.Option("--release", help=_help("homework.help_release"))
    ] = False,
    time_column: Annotated[str | None, typer.Option(help=_help("homework.help_time"))] = None,
    date_order: Annotated[str | None, typer.Option(help=_help("homework.help_date_order"))] = None,
    id_column: IdColumn = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Mark an answer sheet."""
    from dtviz.classroom.homework import grade_homework, open_homework

    with _running(language):
        key = open_homework(folder)
    with _running(language or key.language):
        options: dict[str, Any] = {"column": column or (), "sheet": sheet, "encoding": encoding}
        options |= {"deadline": deadline, "time_column": time_column, "date_order": date_order}
        said = grade_homework(key, folder, answers, id_column, release=release, **options)
        typer.echo("\n".join(said))
