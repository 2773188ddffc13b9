"""Every message, in English and Chinese.

The messages stand side by side in TOML files, each beside the code that says them. The key
`"errors.no_column"` is the table `[no_column]` of `errors.toml`. It holds `en`, `zh` and, where one
thing needs other words, `en_one` or `zh_one`, which is used when the value called `n` is 1.
A message that names an option of `dt.read` also has `en_command` and `zh_command`, for those who
use the `dtviz` command.
"""

import difflib
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from dtviz.text import symbols

LANGUAGES = ("en", "zh")

_chosen = "en"
_spoken: ContextVar[str | None] = ContextVar("language", default=None)
_in_command: ContextVar[bool] = ContextVar("in_command", default=False)


class InputError(ValueError):
    """Something that the user can mend. Its message names the cause and the mend."""

    def _render_traceback_(self) -> list[str]:
        """In a notebook, show the sentence without the frames of dtviz above it."""
        return [f"InputError: {self}"]


def language(code: str | None = None) -> str | None:
    """Set the language of messages and bundled tables, "en" or "zh"; with no code, return it.

    >>> language()
    'en'
    """
    global _chosen
    if code is None:
        return current_language()
    _chosen = one_of("language", code, LANGUAGES)
    return None


def notation(name: str | None = None) -> str | None:
    """Write symbols as "zhou", "li-hang" or "mitchell" does; with no name, return the present one.

    >>> notation()
    'zhou'
    """
    if name is None:
        return symbols.chosen
    symbols.chosen = one_of("notation", str(name).replace(" ", "-"), symbols.SPELLINGS)
    return None


def current_language() -> str:
    """The language in which `say` answers at this moment."""
    return _spoken.get() or _chosen


@contextmanager
def speaking(code: str | None) -> Iterator[None]:
    """Use another language inside a `with` block; None keeps the present one."""
    token = _spoken.set(one_of("language", code or current_language(), LANGUAGES))
    try:
        yield
    finally:
        _spoken.reset(token)


@contextmanager
def for_a_command() -> Iterator[None]:
    """Inside a `with` block, word messages for someone who cannot give Python's options."""
    token = _in_command.set(True)
    try:
        yield
    finally:
        _in_command.reset(token)


@cache
def catalogues() -> dict[str, Path]:
    """The file of each area. Those named for a lesson's number hold questions, not messages."""
    return {path.stem: path for path in Path(__file__).parents[1].rglob("[a-z]*.toml")}


@cache
def catalogue(area: str) -> dict[str, dict[str, str]]:
    """The messages of one TOML file."""
    return tomllib.loads(catalogues()[area].read_text(encoding="utf-8"))


def template(key: str, n: object = None) -> str:
    """A message in the current language, with its {blanks} still open."""
    area, name = key.split(".")
    message, code = catalogue(area)[name], current_language()
    if _in_command.get() and f"{code}_command" in message:
        code += "_command"
    elif str(n) == "1" and f"{code}_one" in message:
        code += "_one"
    return symbols.in_prose(message[code])


def say(key: str, /, **values: object) -> str:
    """A message in the current language, with its blanks filled in.

    >>> say("common.rows", n=14)
    '14 rows'
    """
    return template(key, values.get("n")).format(**values)


def error(key: str, /, **values: object) -> InputError:
    """The exception to raise for a message."""
    return InputError(say(key, **values))


def listing(items: Iterable[object], most: int = 8) -> str:
    """Items joined as the language joins them; a long list is cut, with a count of the rest.

    >>> listing("abcde", most=2)
    'a, b and 3 more'
    """
    names = [str(item) for item in items]
    shown = say("common.comma").join(names[:most])
    return shown if len(names) <= most else say("common.and_more", items=shown, n=len(names) - most)


def together(items: Iterable[object], most: int = 4) -> str:
    """A listing that can be the subject of a sentence.

    >>> together(["color", "touch"])
    'color and touch'
    """
    *others, last = names = list(items)
    if not others or len(names) > most:
        return listing(names, most)
    return say("common.and_last", items=listing(others), last=last)


def unknown(kind: str, name: object, known: Iterable[object]) -> InputError:
    """The error for a name that is not among the known ones; `kind` is a key of `kinds.toml`."""
    options = {str(option).casefold(): option for option in known}
    close = difflib.get_close_matches(str(name).casefold(), options, n=1)
    what = say(f"kinds.{kind}")
    if close:
        return error("errors.did_you_mean", what=what, name=name, close=options[close[0]])
    choices = listing(map(repr, options.values()), most=20)
    return error("errors.choose_from", what=what, name=name, choices=choices)


def one_of(kind: str, name: str, known: Iterable[str]) -> str:
    """The known name that `name` spells, in any letter case and with "_" for "-"."""
    options = list(known)
    for option in options:
        if option == str(name).casefold().replace("_", "-"):
            return option
    raise unknown(kind, name, options)
