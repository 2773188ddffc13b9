"""Which column of an answer sheet holds which problem."""

import re
from collections.abc import Sequence

from dtviz.classroom.homework.class_file import plain_heading
from dtviz.classroom.homework.key import Homework, title_of
from dtviz.data.reading.summary import quoted_list
from dtviz.text import LANGUAGES, error, listing, speaking

_NUMBERED = re.compile(
    r"(?:\d\d?、 ?)?"  # the number that a form puts before each of its questions
    r"(?:q|question|problem|answer|第|题|题目|问题)? ?(\d\d?) ?题?[.:、) ]*(.*)"
)


def problem_columns(columns: Sequence[str], homework: Homework) -> dict[int, str]:
    """The column of each problem that has one, by the problem's place, from left to right."""
    found: dict[int, str] = {}
    for topic in dict.fromkeys(homework.topics):
        places = [place for place, other in enumerate(homework.topics) if other == topic]
        found |= _columns_of(topic, places, columns)
    if not found:
        raise error("homework.no_problem_columns", headings=listing(homework.headings(), 12))
    return dict(sorted(found.items(), key=lambda pair: columns.index(pair[1])))


def _columns_of(topic: str, places: Sequence[int], columns: Sequence[str]) -> dict[int, str]:
    """A topic's name or title counts for more than a number, which may be a form's own."""
    names, parts = _names_of(topic), {column: _parts(column) for column in columns}
    named = [column for column in columns if parts[column][1] in names]
    if len(named) > len(places):
        raise error("homework.repeated_column", columns=quoted_list(named))
    if len(named) == len(places):
        return dict(zip(places, sorted(named, key=lambda c: parts[c][0] or 0), strict=True))
    found = {}
    for place in places:
        fitting = {(place + 1, name) for name in ("", *names)}
        matches = [column for column in columns if parts[column] in fitting]
        if len(matches) > 1:
            raise error("homework.repeated_column", columns=quoted_list(matches))
        if matches:
            found[place] = matches[0]
    return found


def _names_of(topic: str) -> set[str]:
    names = {_parts(topic)[1]}
    for language in LANGUAGES:
        with speaking(language):
            names.add(_parts(title_of(topic))[1])
    return names


def _parts(heading: str) -> tuple[int | None, str]:
    """A heading's number and its letters.

    >>> _parts("Q2. Gain-Ratio"), _parts("第3题"), _parts("3、1. 信息熵")
    ((2, 'gainratio'), (3, ''), (1, '信息熵'))
    """
    words = plain_heading(heading)
    numbered = _NUMBERED.fullmatch(words)
    number, rest = (int(numbered[1]), numbered[2]) if numbered else (None, words)
    return number, re.sub(r"[\W_]", "", rest)
