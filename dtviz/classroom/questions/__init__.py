"""`dt.quiz`: the lessons' concept questions, and their questions to guess at.

Each lesson has a TOML file of `[[concept]]` and `[[guess]]` entries. Every option comes with its
reason, which is what the student who picks it is told:

    [[concept]]
    id = "pure-node"
    section = 2                                   # of the lesson: where to reread
    [concept.en]
    ask = "What is the entropy of a pure node?"
    right = ["0 bits", "Its class is certain."]
    wrong = [["1 bit", "That is two classes in equal shares."]]
    [concept.zh]
    ...
"""

import tomllib
from dataclasses import replace
from functools import cache
from numbers import Integral
from pathlib import Path
from random import Random
from string import ascii_uppercase
from typing import Any, Literal

from dtviz.classroom.exercises import answers
from dtviz.classroom.exercises.display import Solution, sentence
from dtviz.classroom.exercises.marking import Key, Slip
from dtviz.classroom.exercises.worksheet import Paper, Part, Worksheet, spellings
from dtviz.text import current_language, error, listing, say, speaking
from dtviz.views.web.markup import tag

Kind = Literal["concept", "guess"]


def quiz(lesson: int | str, seed: int = 0, *, language: str | None = None) -> Paper:
    """A lesson's concept questions, as `.parts`. The seed orders each one's options."""
    with speaking(language):
        is_number = isinstance(lesson, Integral | str) and str(lesson).isdecimal()
        sheets = questions(int(lesson), seed=seed) if is_number and int(lesson) in bank() else []
        if not sheets:
            raise error("questions.no_lesson", lesson=lesson, known=listing(bank(), most=30))
        return Paper(say("questions.title"), sheets, current_language())


@cache
def bank() -> dict[int, dict[str, list[dict[str, Any]]]]:
    """Each lesson's entries, by kind."""
    files = sorted(Path(__file__).parent.glob("[0-9][0-9].toml"))
    return {int(file.stem): tomllib.loads(file.read_text(encoding="utf-8")) for file in files}


def questions(lesson: int, kind: Kind = "concept", seed: int = 0) -> list[Worksheet]:
    """A lesson's questions of one kind, in the current language. Their topics are "07/its-id"."""
    return [
        replace(
            question(f"{lesson:02}/{entry['id']}", seed, **entry[current_language()]),
            lesson=lesson,
            section=entry.get("section"),
        )
        for entry in bank()[lesson].get(kind, [])
    ]


def question(
    topic: str, seed: int, ask: str, right: list[str], wrong: list[list[str]]
) -> Worksheet:
    """A question whose options are each (words, reason). Numbers go in order; others by seed."""
    reasons = {option[0]: option[1] for option in (right, *wrong)}
    options = Random(f"{topic} {seed}").sample(list(reasons), len(reasons))
    if all(x.lstrip("-−")[:1].isdigit() and answers.number(x) is not None for x in options):
        options.sort(key=lambda option: answers.number(option) or 0)
    letters = ascii_uppercase[: len(options)]
    unreadable = say("questions.not_an_option", letters=listing(letters))
    messages = {
        "correct": right[1],
        "wrong": unreadable,  # never said, since every wrong option is a slip
        "unreadable": unreadable,
        "unanswered": say("exercises.unanswered"),
    }
    slips = [Slip(f"option_{k}", *option) for k, option in enumerate(wrong, start=1)]
    key = Key([right[0]], 0, slips, spellings(options, letters), messages, current_language())
    answer = say("exercises.answer_is", answer=right[0].rstrip(".。"))
    html = sentence(tag("b", answer), " ", right[1])
    solution = Solution(str(html), f"{answer} {right[1]}", current_language())
    return Worksheet(topic, seed, "", "", [Part("answer", ask, key, options)], solution)
