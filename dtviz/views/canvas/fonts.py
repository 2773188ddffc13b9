"""Find installed fonts for a PNG or PDF, which unlike SVG cannot leave that to a browser."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from matplotlib import font_manager

from dtviz.text import error

_LATIN = re.compile("^(Helvetica Neue|Arial|Liberation Sans)$")
_CHINESE = re.compile("Noto Sans (CJK|SC)|Source Han Sans|PingFang|YaHei|Hei|WenQuanYi|Unicode")
_SCRIPT = re.compile("(?!LATIN|GREEK|CYRILLIC)(.+?) (LETTER|CHARACTER|SYLLABLE|VOWEL|SIGN|DIGIT)")
_ALWAYS = "DejaVu Sans"  # comes with matplotlib


def families_for(text: str) -> list[str]:
    """Font families that between them hold every character of the text."""
    families, missing = _cover(text)
    if missing:  # matplotlib's list of fonts is cached, and may be older than the font
        _add_new_fonts()
        families, missing = _cover(text)
    if missing:
        font, package = _advice(min(missing))
        lacking = "".join(c for c in sorted(missing) if _advice(c) == (font, package))
        raise error("tree.no_font", characters=lacking[:6], font=font, package=package)
    return families


def _advice(character: str) -> tuple[str, str]:
    """A font that has the character, and its Debian package. Noto's are named for their scripts.

    >>> _advice("晴")[0], _advice("ก")[0]
    ('Noto Sans CJK', 'Noto Sans Thai')
    """
    if unicodedata.category(character) in ("So", "Sm"):
        return "Symbola", "fonts-symbola"
    if unicodedata.east_asian_width(character) in "WFH":
        return "Noto Sans CJK", "fonts-noto-cjk"
    script = _SCRIPT.match(unicodedata.name(character, ""))
    return f"Noto Sans {script[1].title()}" if script else "Noto Sans", "fonts-noto-core"


def _cover(text: str) -> tuple[list[str], set[str]]:
    families, missing = [], {character for character in text if character.isprintable()}
    for family, path in _installed():
        if covered := missing & _characters(path):
            families.append(family)
            missing -= covered
        if not missing:
            break
    return families or [_ALWAYS], missing


def _installed() -> Iterator[tuple[str, str]]:
    """Each family with one of its files, the best suited first."""
    paths = {
        font.name: font.fname
        for font in font_manager.fontManager.ttflist
        if font.style == "normal" and "Last Resort" not in font.name  # which draws only boxes
    }

    def rank(name: str) -> tuple[bool, ...]:
        return not _LATIN.search(name), name != _ALWAYS, not _CHINESE.search(name), "SC" not in name

    return ((name, paths[name]) for name in sorted(sorted(paths), key=rank))


@cache
def _characters(path: str) -> frozenset[str]:
    with suppress(OSError, RuntimeError):  # removed since it was listed, or unreadable
        return frozenset(map(chr, font_manager.get_font(path).get_charmap()))
    return frozenset()


def _add_new_fonts() -> None:
    listed = {font.fname for font in font_manager.fontManager.ttflist}
    for path in set(font_manager.findSystemFonts()) - listed:
        with suppress(OSError, RuntimeError):
            font_manager.fontManager.addfont(path)
