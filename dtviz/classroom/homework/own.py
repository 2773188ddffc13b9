"""A lecturer's own questions, from one TOML file of `[[problem]]` and `[[concept]]` entries."""

import tomllib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from dtviz.classroom.exercises import answers, exercise
from dtviz.classroom.exercises.paper.own import naming
from dtviz.classroom.exercises.problem import Exercise
from dtviz.classroom.exercises.whole.sheets import WholeProblem
from dtviz.classroom.homework.on_paper import on_paper
from dtviz.classroom.homework.parts import LongProblem
from dtviz.classroom.questions import question
from dtviz.data.reading import contents_of, read_bytes
from dtviz.data.reading.options import Options
from dtviz.data.reading.summary import quoted
from dtviz.text import InputError, error, listing, say
from dtviz.text.paths import typed_path
from dtviz.views.web.markup import tag

CONCEPT = "concept"
MOST_OPTIONS, LONGEST_TEXT, LONGEST_TITLE = 10, 2000, 60

Problem = Exercise | LongProblem
Entry = dict[str, Any]
"""What the key keeps of a question: a `title`, and a concept's fields or a finished `problem`."""

_FIELDS: dict[str, dict[str, tuple[type, ...]]] = {
    "problem": dict.fromkeys(("topic", "title", "table", "target", "column", "validation"), (str,))
    | {"split": (int, float), "read": (dict,)},
    CONCEPT: {"ask": (str,), "right": (object,), "wrong": (list,), "title": (str,)}
    | {"id": (str,), "section": (int,)},  # so that an entry of the lessons' bank can be copied
}
_NEEDED = {"problem": ("topic", "table"), CONCEPT: ("ask", "right", "wrong")}


def read_questions(path: Path) -> Iterator[tuple[str, Entry]]:
    """Each question's topic and entry."""
    data, name = contents_of(path)
    try:
        groups = tomllib.loads(data.decode("utf-8-sig"))
    except (RecursionError, ValueError) as fault:
        raise error("homework.bad_toml", file=name, fault=fault) from None
    are_lists = all(kind in _FIELDS and isinstance(x, list) for kind, x in groups.items())
    if not (are_lists and any(groups.values())):
        raise error("homework.no_questions", file=name)
    for kind, entries in groups.items():
        for number, entry in enumerate(entries, start=1):
            try:
                _check_fields(kind, entry)
                found = _concept(entry) if kind == CONCEPT else _on_a_table(entry, path.parent)
            except InputError as fault:
                place = {"file": name, "kind": kind, "number": number}
                raise error("homework.in_entry", **place, fault=fault) from None
            yield found[0], found[1] | {"title": entry.get("title", "").strip()}


def _check_fields(kind: str, entry: object) -> None:
    fields = entry if isinstance(entry, dict) else {}
    for name, value in fields.items():
        if name not in _FIELDS[kind]:
            raise error("homework.unknown_field", field=quoted(name), known=listing(_FIELDS[kind]))
        if not isinstance(value, _FIELDS[kind][name]):
            raise error("homework.bad_field", field=name)
        most = LONGEST_TITLE if name == "title" else LONGEST_TEXT
        if isinstance(value, str) and len(value) > most:
            raise error("homework.long_field", field=name, most=most)
    for name in _NEEDED[kind]:
        if fields.get(name, "") in ("", []):
            raise error("homework.lacks_field", field=name)


def _on_a_table(entry: Entry, folder: Path) -> tuple[str, Entry]:
    options: dict[str, Any] = {
        name: entry[name] for name in ("target", "column", "split") if name in entry
    }
    names = {name: entry[name] for name in ("table", "validation") if name in entry}
    Options.of(how := entry.get("read", {}))  # or `name` would be taken for the file's
    for name, file in names.items():
        with naming(path := folder / typed_path(file)):
            options[name] = read_bytes(*contents_of(path), **how).frame
    try:
        problem = printed(exercise(entry["topic"], **options))
    except InputError as fault:
        raise error("exercises_own.in_file", file=listing(names.values()), fault=fault) from None
    return problem.topic, {"problem": problem}


def printed(problem: object) -> Problem:
    assert isinstance(problem, Exercise | WholeProblem)
    return problem if isinstance(problem, Exercise) else on_paper(problem)


def _concept(entry: Entry) -> tuple[str, Entry]:
    right = _option("right", entry["right"], say("exercises.correct"))
    wrong = [_option("wrong", x, say("homework.not_this_option")) for x in entry["wrong"]]
    if len(wrong) >= MOST_OPTIONS:
        raise error("homework.too_many_options", most=MOST_OPTIONS)
    taken = {"", *ascii_uppercase[: len(wrong) + 1].lower()}
    for words, _ in (right, *wrong):
        if (spelt := answers.spelling(words)) in taken:
            raise error("homework.unclear_option", option=quoted(words))
        taken.add(spelt)
    return CONCEPT, {"ask": entry["ask"], "right": right, "wrong": wrong}


def _option(field: str, given: object, usual_reason: str) -> list[str]:
    """An option is its words, or its words and a reason."""
    parts = given if isinstance(given, list) else [given]
    if len(parts) not in (1, 2) or not all(type(part) in (str, int, float) for part in parts):
        raise error("homework.bad_field", field=field)
    if any(len(str(part)) > LONGEST_TEXT for part in parts):
        raise error("homework.long_field", field=field, most=LONGEST_TEXT)
    return [*map(str, parts), usual_reason][:2]


def shuffled(entry: Entry, seed: int) -> Exercise:
    """A concept question with its options lettered in one student's order."""
    sheet = question(CONCEPT, seed, entry["ask"], entry["right"], entry["wrong"])
    (part,) = sheet.steps
    lettered = dict(zip(ascii_uppercase, part.options, strict=False))
    typed = ("({0})", "{0})", "{0}. {1}", "{0}.{1}", "{0} {1}")
    also = {answers.spelling(x.format(*pair)): pair[1] for pair in lettered.items() for x in typed}
    slips = [replace(slip, id=f"“{slip.value}”") for slip in part.key.slips]
    return Exercise(
        topic=CONCEPT,
        seed=None,
        title=entry["title"] or say("homework.concept"),
        question=part.ask,
        form=say("homework.form_letter"),
        columns={},
        tree=None,
        nodes=[],
        shows_table=False,
        givens_html=str(tag("ol", [tag("li", x) for x in part.options], class_="dt-lettered")),
        givens_text="\n".join(f"{letter}. {option}" for letter, option in lettered.items()),
        key=replace(part.key, slips=slips, choices=also | part.key.choices),
        solution=sheet.solution,
    )
