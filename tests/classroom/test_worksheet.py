"""Parts follow the ties that were taken, and a question gives each option its own reason."""

import json

import pytest

import dtviz as dt
from dtviz.classroom.exercises.display import Solution
from dtviz.classroom.exercises.marking import Key
from dtviz.classroom.exercises.worksheet import Part, Worksheet, spellings
from dtviz.classroom.questions import question

MESSAGES = dict.fromkeys(["correct", "wrong", "unreadable", "unanswered"], "")


def forked():
    tie = Key(["sky", "wind"], 0, [], spellings(["sky", "wind", "heat"]), MESSAGES, "en")
    steps = [Part("root", "Which?", tie)]
    for column, gain in [("sky", 0.25), ("wind", 0.5)]:
        key = Key([gain], 0.01, [], {}, MESSAGES, "en")
        steps.append(Part("gain", "How much?", key, when={"root": column}))
    return Worksheet("fork", 1, "", "", steps, Solution("", "", "en"))


@pytest.mark.parametrize(("choice", "gain"), [("sky", 0.25), ("Wind", 0.5), ("heat", 0.25)])
def test_a_tied_choice_is_followed_inside_a_loop_and_a_wrong_one_is_not(choice, gain):
    seen = []
    for part in forked().parts:
        part.check(choice)
        seen.append(part.answer)
    assert seen == ["sky", gain]


def test_a_worksheet_is_plain_data():
    stored = json.loads(json.dumps(forked().to_dict()))
    assert [step["when"] for step in stored["steps"]] == [{}, {"root": "sky"}, {"root": "wind"}]


def test_an_exercise_is_one_part():
    task = dt.exercise("gain", seed=7)
    assert [part.answer for part in task.parts] == [task.answer]


def test_each_option_has_its_reason_and_its_letter():
    wrong = [["100", "too many"], ["50", "still too many"]]
    (part,) = question("t", 0, "How many?", ["5", "few"], wrong).parts
    assert part.options == ["5", "50", "100"]
    assert [part.check(x).message for x in "AbC"] == ["few", "still too many", "too many"]
    assert [part.check(x).status for x in ("5", "50", "7")] == ["correct", "wrong", "unreadable"]


@pytest.mark.parametrize("lesson", [99, -1, "five", None, 1.5, True])
def test_a_lesson_without_questions_is_refused(lesson):
    with pytest.raises(dt.InputError, match="no questions for lesson"):
        dt.quiz(lesson)


@pytest.mark.parametrize(
    ("question", "options", "words"),
    [
        ("07/no-such-guess", {}, "07/next-cut"),
        ("Which?", {"options": ["a"], "answer": "a"}, "options"),
        ("Which?", {"options": "ab", "answer": "a"}, "options"),
        ("Which?", {"options": ["a", "b"], "answer": "c"}, "none of the options"),
    ],
)
def test_a_guess_that_cannot_be_asked_is_refused(question, options, words):
    with pytest.raises(dt.InputError, match=words):
        dt.guess(question, 1, **options)
