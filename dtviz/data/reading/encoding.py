"""From bytes to text."""

import re

import charset_normalizer

from dtviz.data.reading.options import Choice, ask
from dtviz.data.reading.summary import quoted
from dtviz.text import error

_NARROW = ["utf_8", "utf_16", "gb2312", "gb18030", "big5", "cp1252"]
_WIDE = [*_NARROW, "utf_16_le", "utf_16_be"]  # without zero bytes, these fit only by chance
_AS_LIKELY = 0.03  # the difference in the share of odd characters that settles nothing
_FOREIGN_WORD = re.compile(r"[A-Za-z]{0,12}[^\x00-\x7f]+[A-Za-z]*")


def decoded(data: bytes, encoding: str | None, name: str) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    encoding = encoding or _encoding_of(data, name)
    try:
        return data.decode(encoding).lstrip("\ufeff"), encoding
    except (LookupError, TypeError, UnicodeError):
        raise error("reading.wrong_encoding", name=name, encoding=encoding) from None


def _encoding_of(data: bytes, name: str) -> str:
    """A word or two may read as well in one encoding as in another; then the user must say."""
    is_wide = 0 in data
    found = charset_normalizer.from_bytes(
        data, cp_isolation=_WIDE if is_wide else _NARROW, threshold=100, preemptive_behaviour=False
    )
    fitting = {encoding for match in found for encoding in match.could_be_from_charset}
    if "utf_8" in fitting and not is_wide:
        return "UTF-8"
    # GB2312 is the everyday part of GB18030, and text that keeps to it is not Big5.
    matches = [match for match in found if match.encoding != "big5" or "gb2312" not in fitting]
    if not matches:
        raise error("reading.unknown_encoding", name=name)
    likely = [
        match.encoding.upper().replace("_", "-").replace("GB2312", "GB18030")
        for match in matches
        if match.chaos <= matches[0].chaos + _AS_LIKELY
    ]
    if len(likely) == 1:
        return likely[0]
    choices = [Choice(_sample(data, encoding), {"encoding": encoding}) for encoding in likely]
    raise ask("reading.which_encoding", choices, name=name)


def _sample(data: bytes, encoding: str) -> str:
    word = _FOREIGN_WORD.search(data.decode(encoding, "replace"))
    return quoted(word[0]) if word else encoding
