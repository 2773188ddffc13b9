"""The bank of concept questions and guesses, against itself and against the lessons."""

import re
from math import sqrt

import pytest

import dtviz as dt
from builder import lessons
from dtviz.classroom.questions import bank, questions
from dtviz.text import LANGUAGES, speaking

KINDS = ("concept", "guess")
START = 0  # the tour, which teaches too little for a full quiz
SOURCES = {int(path.name[:2]): path.read_text(encoding="utf-8") for path in lessons.sources()}

each_lesson = pytest.mark.parametrize("lesson", bank())
each_language = pytest.mark.parametrize("language", LANGUAGES)


def entries(lesson, *kinds):
    return [entry for kind in kinds or KINDS for entry in bank()[lesson].get(kind, [])]


def options(wording):
    """Each option as (words, reason), the right one first."""
    return [wording["right"], *wording["wrong"]]


def decimals(text):
    return set(re.findall(r"\d+\.\d+", text))


@each_lesson
def test_a_lesson_has_enough_questions_with_enough_options(lesson):
    assert bank()[lesson].keys() <= set(KINDS)
    assert lesson == START or len(entries(lesson, "concept")) >= 4
    assert all(len(options(entry["en"])) == 4 for entry in entries(lesson, "concept"))
    assert all(2 <= len(options(entry["en"])) <= 4 for entry in entries(lesson, "guess"))
    ids = [entry["id"] for entry in entries(lesson)]
    assert len(set(ids)) == len(ids)


@each_lesson
def test_the_languages_line_up(lesson):
    for entry in entries(lesson):
        assert entry.keys() - {"section"} == {"id", *LANGUAGES}
        english, chinese = options(entry["en"]), options(entry["zh"])
        assert len(english) == len(chinese), entry["id"]
        assert decimals(entry["en"]["ask"]) == decimals(entry["zh"]["ask"]), entry["id"]
        for (words, _), (translation, _) in zip(english, chinese, strict=True):
            assert decimals(words) == decimals(translation), entry["id"]
            if not re.search("[A-Za-z]", words):
                assert re.findall(r"\d+", words) == re.findall(r"\d+", translation), entry["id"]
        sentences = [entry["zh"]["ask"], *(reason for _, reason in chinese)]
        assert all(re.search("[一-鿿]", sentence) for sentence in sentences), entry["id"]


@each_language
@each_lesson
def test_every_option_is_marked_with_a_reason_of_its_own(lesson, language):
    for kind in KINDS:
        with speaking(language):
            sheets = questions(lesson, kind)
        for entry, sheet in zip(entries(lesson, kind), sheets, strict=True):
            written, (part,) = options(entry[language]), sheet.parts
            assert len({reason for _, reason in written if reason}) == len(written), sheet.topic
            for place, (words, reason) in enumerate(written):
                letter = "ABCD"[part.options.index(words)]
                for verdict in (part.check(words), part.check(letter)):
                    assert verdict.correct == (place == 0), (sheet.topic, words)
                    assert reason in verdict.message, (sheet.topic, words)


@each_lesson
def test_a_section_to_reread_exists(lesson):
    headings = re.findall(r"^## (\d+)\. ", SOURCES[lesson], re.MULTILINE)
    for entry in entries(lesson):
        if "section" in entry:
            assert headings.count(str(entry["section"])) == len(LANGUAGES), entry["id"]


@each_lesson
def test_a_lesson_asks_each_of_its_guesses_once_and_sets_its_quiz(lesson):
    asked = re.findall(r'dt\.guess\(\s*"(\d\d/[^"]+)"', SOURCES[lesson])
    written = [f"{lesson:02}/{entry['id']}" for entry in entries(lesson, "guess")]
    assert sorted(asked) == sorted(written)
    if concepts := entries(lesson, "concept"):
        assert f"\ndt.quiz({lesson})\n" in SOURCES[lesson]
        assert len(dt.quiz(lesson).parts) == len(concepts)


def luck(wordings, pick):
    """By how many standard deviations picking an option by its length beats picking blind."""
    lead = variance = 0
    for wording in wordings:
        lengths = [len(words) for words, _ in options(wording)]
        chance = 1 / len(lengths)
        lead += (lengths[0] == pick(lengths)) / lengths.count(pick(lengths)) - chance
        variance += chance * (1 - chance)
    return lead / sqrt(variance)


def test_a_bank_whose_right_answers_are_the_longest_is_noticed():
    wordy = [{"right": ["a careful answer", ""], "wrong": [["no", ""]] * 3}] * 20
    assert luck(wordy, max) > 2 and luck(wordy, min) < -2


@each_language
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("pick", [max, min], ids=["longest", "shortest"])
def test_picking_by_length_scores_about_chance(pick, kind, language):
    wordings = [entry[language] for lesson in bank() for entry in entries(lesson, kind)]
    assert abs(luck(wordings, pick)) < 2
