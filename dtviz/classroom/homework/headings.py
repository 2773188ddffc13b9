"""Which column of an answer sheet holds which problem. A heading in doubt is asked about."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dtviz.classroom.homework.class_file import called, folded
from dtviz.classroom.homework.key import EVERY_TOPIC, Homework, title_of
from dtviz.data.reading.summary import quoted, quoted_list
from dtviz.text import LANGUAGES, error, listing, speaking

_LONGEST_HEADING = 400
_NUMERALS = "一二三四五六七八九十"
_COUNTER = re.compile(r"([a-z]+ ?|第|)(\d\d?) ?([.:、)_ 题]|$) ?")
_NUMBER = re.compile(
    r"(?:(?<![a-z])(?:q|question|problem|exercise)|问题|题目|^(?:answer|response|题|答案|回答|作答)"
    rf"|第(?= ?(?:\d+|[{_NUMERALS}]) ?(?:题|$))) ?#?(\d\d?|(?<=第)[{_NUMERALS}])(?![\d分]) ?题?"
)
_END_OF_CLAUSE = re.compile(r"[:(\[,;.?。【—–]| - |$")
_COMPANIONS = {
    r" \[[^\[\]]*\]$": "",  # Google Forms
    r"^(Points|Feedback|分数|得分|反馈) - ": "",  # Microsoft Forms
    r"^(Question|Right answer)(?= \d+$)": "Response",  # Moodle
}

Names = dict[str, set[int]]
"""The letters of each title or topic, and the places of the problems that go by it."""


@dataclass(frozen=True)
class _Heading:
    stated: set[int]  # as in "problem 2": the places that it names outright
    counted: int | None  # as in "2. Gain": a place, unless the number only counts the questions
    words: str  # what is left

    @classmethod
    def of(cls, column: str, counters: set[tuple[str, ...]]) -> "_Heading":
        words = folded(column)[:_LONGEST_HEADING]
        if first := _COUNTER.match(words):
            rest = words[first.end() :]
            if first.group(1, 3) in counters or (first[3] == "、" and rest[:1].isdecimal()):
                words = rest
        stated = {_place(number) for number in _NUMBER.findall(words)}
        words = _NUMBER.sub("", words).lstrip(" .:、)_-–—")
        leading = None if stated else re.match(r"(\d\d?) ?(?:$|[题.:、) ]+)", words)
        if leading:
            return cls(stated, _place(leading[1]), words[leading.end() :])
        return cls(stated, None, words)

    def places(self, names: Names, problems: int) -> set[int]:
        """Every problem that it could mean. One that is not in this homework counts as -1."""
        clauses = [
            _letters(self.words[: end.start()]) for end in _END_OF_CLAUSE.finditer(self.words)
        ]
        titled = next((names[name] or {-1} for name in reversed(clauses) if name in names), None)
        if self.stated:
            agree = not titled or self.stated <= titled
            return self.stated if agree else self.stated | (titled or set())
        if titled or self.counted is None:
            return titled or set()
        any_name = "|".join(sorted(names, key=len, reverse=True))
        letters = _letters(self.words)
        mentioned = [names[name] for name in re.findall(any_name, letters)]
        is_borne_out = not letters or (mentioned and all(self.counted in x for x in mentioned))
        return {self.counted} if is_borne_out and self.counted < problems else set()


def problem_columns(
    columns: Sequence[str],
    homework: Homework,
    about_who: Sequence[str] = (),
    outright: Sequence[str] = (),
) -> dict[int, str]:
    """The column of each problem that has one, by the problem's place, from left to right.

    about_who: the headings of the ids and names. If they are numbered, so is every question.
    outright: the teacher's own word, each as "2=heading".
    """
    found, problems = _set_outright(outright, columns, homework), len(homework.topics)
    numbered = filter(None, (_COUNTER.match(folded(column)) for column in about_who))
    counters, names = {match.group(1, 3) for match in numbered}, _names(homework)
    headings = {c: _Heading.of(c, counters) for c in columns if c not in found.values()}
    rivals = defaultdict(list)
    for column, heading in headings.items():
        places = heading.places(names, problems)
        if places & set(range(problems)) - found.keys():
            rivals[tuple(sorted(places - found.keys()))].append(column)
    for open_, group in sorted(rivals.items(), key=lambda pair: len(pair[0])):
        for place, column in _shared_out(open_, {c: headings[c] for c in group}, found):
            if place in found:
                both = quoted_list([found[place], column])
                raise error("homework.repeated_column", columns=both, number=place + 1)
            found[place] = column
    if not found:
        raise error("homework.no_problem_columns", headings=listing(homework.headings(), 12))
    return dict(sorted(found.items(), key=lambda pair: columns.index(pair[1])))


def _shared_out(
    places: Sequence[int], group: dict[str, _Heading], found: dict[int, str]
) -> Iterable[tuple[int, str]]:
    """Columns with a repeated topic's title go by their numbers or, if all are there, in order."""
    if len(places) == 1:
        return [(places[0], column) for column in group]
    counted = [(k, column) for k in places for column in group if group[column].counted == k]
    if len(counted) == len(group):
        return counted
    free = [place for place in places if place not in found]
    if len(free) == len(group) and not any(heading.stated for heading in group.values()):
        return zip(free, sorted(group, key=lambda column: group[column].counted or 0), strict=True)
    raise error("homework.unclear_column", column=quoted(next(iter(group))))


def _set_outright(
    given: Sequence[str], columns: Sequence[str], homework: Homework
) -> dict[int, str]:
    found: dict[int, str] = {}
    numbers = [str(number) for number in range(1, len(homework.topics) + 1)]
    for setting in given:
        number, _, name = (part.strip() for part in setting.partition("="))
        if number not in numbers or not name:
            raise error("homework.bad_column", given=quoted(setting), most=len(numbers))
        place, column = int(number) - 1, called(name, columns)
        if place in found or column in found.values():
            raise error("homework.column_set_twice", given=quoted(setting))
        found[place] = column
    return found


def _names(homework: Homework) -> Names:
    """Topics that were not set are known too, so that "gain ratio" is not taken for "gain"."""
    names: Names = {}
    for language in LANGUAGES:
        with speaking(language):
            for topic in EVERY_TOPIC:
                places = {k for k, other in enumerate(homework.topics) if other == topic}
                for name in (topic, title_of(topic)):
                    names.setdefault(_letters(name), set()).update(places)
    for place, own in enumerate(homework.own):
        for name in filter(None, [own.get("title"), own.get("ask")]):
            names.setdefault(_letters(name), set()).add(place)
    return {name: places for name, places in names.items() if name}


def _letters(words: str) -> str:
    return re.sub(r"[\W_]", "", folded(words))


def _place(number: str) -> int:
    return _NUMERALS.index(number) if number in _NUMERALS else int(number) - 1


def without_companions(columns: Sequence[str]) -> list[str]:
    """The columns that students filled in, without those that a quiz adds beside each.

    >>> without_companions(["Q1", "Q1 [Score]", "Points - Q1", "Question 2", "Response 2"])
    ['Q1', 'Response 2']
    """

    def is_companion(column: str) -> bool:
        originals = {re.sub(added, original, column) for added, original in _COMPANIONS.items()}
        return bool((originals - {column}) & known)

    known = set(columns)
    return [column for column in columns if not is_companion(column)]
