"""Seeded junk for the parsers of answers, headings, ids, names and keys. None may hang or crash."""

import json
import sys
from contextlib import suppress
from faulthandler import cancel_dump_traceback_later, dump_traceback_later
from pathlib import Path
from random import Random

import pandas as pd
import pytest

from dtviz.classroom.homework import chosen_topics, pages, workbooks
from dtviz.classroom.homework.class_file import ClassFile
from dtviz.classroom.homework.files import page_names
from dtviz.classroom.homework.headings import problem_columns
from dtviz.classroom.homework.key import Homework
from dtviz.classroom.homework.marks import mark_class
from dtviz.classroom.homework.register import Register
from dtviz.classroom.homework.returns import Returns, Row
from dtviz.data.reading import Reading
from dtviz.text import InputError

KEY = Path(__file__).parents[1] / "reference" / "homework-key-1.json"
HOMEWORK, IN_PARTS = Homework.read(KEY), Homework.read(KEY.with_stem("homework-key-2"))
PATIENCE = 20  # seconds for one input, which takes milliseconds unless a pattern backtracks
PIECES = [
    *"019.,/%-e_():、'…０٣²é\0\nq第题月a ",
    *("学号", "你的", " (2)", "matric", "your ", "id", "name", "student", "jul", "1:00", "bits"),
]


def texts(seed):
    """Short mixtures, and long runs of each piece that end in something else."""
    dice = Random(seed)
    for _ in range(150):
        yield "".join(dice.choices(PIECES, k=dice.randint(1, 8)))
    for piece in PIECES:
        for length in (90, 100_000):
            yield dice.choice(["", *PIECES]) + piece * (length // len(piece)) + "!"


def marked(homework, answer):
    row = Row(2, {0: answer, 1: answer}, {0: answer, 1: ""})
    return mark_class(homework, Returns({"007": [row]}, set(), [0, 1], [], []))


def as_an_answer(text):
    assert marked(HOMEWORK, text).scripts[0].marks[1].points != 1
    assert marked(IN_PARTS, text).scripts[0].marks[1].points != 1


def as_a_heading(text):
    with suppress(InputError):
        assert text in problem_columns([text], HOMEWORK).values()
    frame = pd.DataFrame([["007", "A"]], columns=pd.Index(["Student ID", text], dtype=object))
    assert ClassFile.of(Reading(frame, [], [2]), None).names([]) == [""]


def as_an_id_or_name(text):
    register = Register({"x": "Ann Lee", text: text}, [text])
    assert text in register.with_id(text) and register.agree(text, text)
    assert "/" not in page_names([text])[0]


def as_topics(text):
    assert chosen_topics([text])


def within_patience(parse, value):
    """A pattern that backtracks heeds no signal, so the guard ends the whole process."""
    dump_traceback_later(PATIENCE, exit=True, file=sys.__stderr__)
    try:
        with suppress(InputError):
            parse(value)
    finally:
        cancel_dump_traceback_later()


@pytest.mark.parametrize("parse", [as_an_answer, as_a_heading, as_an_id_or_name, as_topics])
def test_any_text_is_read_or_refused(parse):
    for text in texts(parse.__name__):
        within_patience(parse, text)


def slots(value):
    """Every place in a JSON value, as its container and its key there."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


@pytest.mark.parametrize(("version", "answer"), [(1, "1.055"), (2, "(1) 0.673 (4) sky")])
def test_a_damaged_key_is_refused_or_still_marks(tmp_path, version, answer):
    def grade(text):
        (path := tmp_path / "key.json").write_text(text)
        results = marked(Homework.read(path), answer)
        assert pages.feedback(results.homework, results.scripts[0]) and workbooks.gradebook(results)

    dice = Random(0)
    for text in ["", "[]", "[" * 100_000, KEY.read_text(encoding="utf-8")[:200]]:
        within_patience(grade, text)
    for _ in range(150):
        stored = json.loads(KEY.with_stem(f"homework-key-{version}").read_bytes())
        container, key = dice.choice([s for s in slots(stored) if isinstance(s[0], dict)])
        container[key] = dice.choice([None, 7, float("inf"), "x", [], [None], {}])
        within_patience(grade, json.dumps(stored))
