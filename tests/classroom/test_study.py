"""The syllabus, the schedule, reviews and mock exams."""

import re
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest

import dtviz as dt
from builder import lessons
from dtviz.classroom import record
from dtviz.classroom.exercises import ASSIGNMENTS, TOPICS, WHOLE
from dtviz.classroom.record import Attempt, stamp
from dtviz.classroom.study.schedule import due_days
from dtviz.classroom.study.skills import skills
from dtviz.classroom.syllabus import TAUGHT

SOURCES = {int(path.name[:2]): path.read_text("utf-8") for path in lessons.sources()}
TODAY = date.today()


def attempt(day, skill, outcome):
    """At noon, some days from today."""
    noon = datetime.combine(TODAY + timedelta(day), datetime.min.time()) + timedelta(hours=12)
    return Attempt(stamp(noon.astimezone(UTC)), skill, outcome)


@pytest.fixture
def studied(monkeypatch):
    log = []
    monkeypatch.setattr(record, "attempts", lambda: log)
    return log


def test_every_topic_has_a_place():
    assert set(TAUGHT) == {*TOPICS, *WHOLE, *ASSIGNMENTS}


@pytest.mark.parametrize("topic", TAUGHT)
def test_a_topic_belongs_to_the_first_lesson_that_sets_it(topic):
    lesson, section = TAUGHT[topic]
    setting = [n for n, source in SOURCES.items() if f'dt.exercise("{topic}"' in source]
    assert min(setting, default=lesson) == lesson
    assert len(re.findall(rf"^## {section}\. ", SOURCES[lesson], re.MULTILINE)) == 2


def test_the_gaps_grow_until_a_skill_is_learnt():
    log, days = [attempt(0, "gain", "missed")], []
    while due := due_days(log):
        days.append((due["gain"] - TODAY).days)
        log.append(attempt(days[-1], "gain", "solved"))
    assert days == [0, 1, 4, 11, 32]
    assert due_days([*log, attempt(40, "gain", "solved")]) == {}
    assert due_days([*log, attempt(40, "gain", "missed")]) == {"gain": TODAY + timedelta(40)}


def test_cramming_does_not_lengthen_the_gap_and_what_was_never_missed_is_not_due():
    log = [attempt(0, "gain", "missed"), *[attempt(0, "gain", "solved")] * 5]
    assert due_days([*log, attempt(0, "gini", "solved")]) == {"gain": TODAY + timedelta(1)}


def test_a_review_mixes_the_lessons_and_sets_fresh_problems(studied):
    missed = ["gini", "gini-index", "write-gini", "00/one-path", "alpha", "long-gone"]
    studied += [attempt(k - 9, skill, "missed") for k, skill in enumerate(missed)]
    paper = dt.review()
    assert [(sheet.topic, sheet.lesson, sheet.section) for sheet in paper.sheets] == [
        ("gini", 5, 2),
        ("00/one-path", 0, 2),
        ("alpha", 7, 3),
        ("gini-index", 5, 3),
    ]
    assert all(part.check(part.answer) for part in paper.parts) and "4 things" in paper.note
    studied.append(attempt(-9, "gini", "missed"))
    [again] = [sheet for sheet in dt.review().sheets if sheet.topic == "gini"]
    assert again.givens_text != paper.sheets[0].givens_text


def test_a_review_says_when_there_is_nothing_or_more(studied):
    assert not dt.review().parts and "Nothing is due." in dt.review().note
    studied += [attempt(0, "gain", "missed"), attempt(0, "gain", "solved")]
    assert not dt.review().parts and str(TODAY + timedelta(1)) in dt.review(language="zh").note
    studied += [attempt(0, topic, "missed") for topic in list(TOPICS)[:10]]
    assert len(dt.review().sheets) == 8 and "10 things" in dt.review().note


def test_a_record_of_the_first_version_gives_its_review(studied):
    studied += record.parse((Path(__file__).parents[1] / "reference/record-1.jsonl").read_text())
    assert [sheet.topic for sheet in dt.review().sheets] == ["gain", "alpha"]


def test_an_exam_is_mixed_and_the_same_in_both_languages():
    paper, chinese = dt.exam(1), dt.exam(1, language="zh")
    known = skills()
    kinds = [known[sheet.topic].kind for sheet in paper.sheets]
    assert kinds == ["concept"] * 6 + ["paper"] * 4 + ["whole"]
    assert paper.marks_at_end and len({sheet.lesson for sheet in paper.sheets[6:10]}) == 4
    assert all(sheet["reread"] for sheet in paper.to_dict()["sheets"])
    assert all(part.check(part.answer) for part in paper.parts)
    assert [(s.topic, s.seed) for s in paper.sheets] == [(s.topic, s.seed) for s in chinese.sheets]
    assert [s.topic for s in dt.exam(2).sheets] != [s.topic for s in paper.sheets]


def test_an_exam_can_stop_at_a_lesson():
    assert max(sheet.lesson for sheet in dt.exam(1, up_to=3).sheets) == 3


@pytest.mark.parametrize("options", [{"seed": -1}, {"seed": "1"}, {"up_to": 0}, {"up_to": "7"}])
def test_a_bad_exam_is_refused(options):
    with pytest.raises(dt.InputError, match=next(iter(options))):
        dt.exam(**options)


def test_a_saved_notebook_holds_nobodys_progress(studied):
    empty = dt.progress()._repr_mimebundle_()[0]["text/html"]
    studied.append(attempt(0, "gain", "missed"))
    view = dt.progress()
    assert "missed" in view.kept["text"] and view._repr_mimebundle_()[0]["text/html"] == empty


def test_every_topic_that_a_tally_counts_is_set_in_its_lesson():
    sources = Path(__file__).parents[2] / "notebooks/source"
    for topic, place in TAUGHT.items():
        (source,) = sources.glob(f"{place.lesson:02}-*.py")
        assert f'dt.exercise("{topic}"' in source.read_text(encoding="utf-8")
