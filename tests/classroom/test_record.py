"""The record in the course folder."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

import dtviz as dt
from dtviz.classroom import record
from dtviz.classroom.lab import copy_course

FIRST_VERSION = (Path(__file__).parents[1] / "reference" / "record-1.jsonl").read_bytes()


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    """A notebook's kernel, started in a course folder."""
    for edition in (tmp_path, tmp_path / "zh"):
        edition.mkdir(exist_ok=True)
        (edition / "01-entropy.ipynb").touch()
    shell = SimpleNamespace(kernel=object(), starting_dir=tmp_path)
    monkeypatch.setattr(record, "_shell", lambda: shell)
    monkeypatch.delenv(record.SWITCH)
    return shell


@pytest.fixture
def file(kernel, tmp_path):
    return tmp_path / record.NAME


def noted():
    return [(attempt.skill, attempt.outcome) for attempt in record.attempts()]


def test_both_editions_and_the_students_own_folders_share_one_file(kernel, file, tmp_path):
    for skill, folder in [("a", ""), ("b", "zh"), ("c", "zh/mine"), ("d", "mine/week 2")]:
        kernel.starting_dir = tmp_path / folder
        assert record.note(skill, "missed") is None
    assert [skill for skill, _ in noted()] == list("abcd")
    assert list(tmp_path.rglob("*.jsonl")) == [file]
    assert record.notice() == ""


def test_a_script_writes_nothing(kernel, file):
    del kernel.kernel
    file.write_text("damaged")
    assert record.note("gain", "solved") and record.erase() and record.notice()
    assert [path.read_text() for path in file.parent.glob("*.jsonl")] == ["damaged"]


def test_switched_off_nothing_is_read_or_written(file, monkeypatch):
    file.write_bytes(FIRST_VERSION)
    monkeypatch.setenv(record.SWITCH, "off")
    assert "Nothing is kept" in record.note("gain", "solved")
    assert noted() == [] and file.read_bytes() == FIRST_VERSION


def test_writers_at_once_lose_nothing(file):
    with ThreadPoolExecutor(4) as pool:
        assert not any(pool.map(record.note, map(str, range(60)), ["solved"] * 60))
    assert len(noted()) == 60 and record.notice() == ""


@pytest.mark.parametrize(
    "saved",
    [FIRST_VERSION, FIRST_VERSION.strip(), b"\xef\xbb\xbf" + FIRST_VERSION.replace(b"\n", b"\r\n")],
    ids=["as written", "no last newline", "saved by Notepad"],
)
def test_a_record_of_the_first_version_opens_and_grows(file, saved):
    file.write_bytes(saved)
    record.note("gini", "solved")
    assert record.attempts()[2] == ("2025-09-01T12:09:30.250Z", "gain", "solved")
    assert len(noted()) == 7 and ("gini", "solved") in noted() and record.notice() == ""


def test_importing_twice_adds_once(file):
    for _ in range(2):
        record.add(record.parse(FIRST_VERSION.decode()))
    assert file.read_bytes() == FIRST_VERSION


@pytest.mark.parametrize(
    "line",
    [
        b'{"version":1,"time":"2025-09-0',
        b'{"version":2,"time":"2025-09-01T12:00:00.000Z","skill":"gini","outcome":"solved"}',
        b'{"version":1,"time":"2026-02-30T12:00:00.000Z","skill":"gini","outcome":"solved"}',
        b'{"version":1,"time":"2025-09-01T12:00:00.000Z","skill":"gini","outcome":[]}',
        b"\xff\x00\xfe",
        b"null",
    ],
)
@pytest.mark.parametrize("erased", [False, True])
def test_a_damaged_or_newer_record_is_set_aside_whole(file, line, erased):
    file.write_bytes(FIRST_VERSION + line)
    assert (record.erase() if erased else record.note("gini", "missed")) is None
    [aside] = file.parent.glob("*set-aside*")
    assert aside.read_bytes() == FIRST_VERSION + line and aside.name in record.notice()
    assert len(noted()) == (0 if erased else 7)


def test_where_the_file_cannot_be_written_it_says_so(file):
    file.mkdir()  # unlike a read-only folder, this stops root too
    assert "Nothing is kept" in record.note("gain", "solved")
    assert "Nothing is kept" in record.notice() and noted() == []


def test_copying_the_course_leaves_the_record_alone(file):
    file.write_bytes(FIRST_VERSION)
    assert all(name.endswith(".ipynb") for name in copy_course(file.parent).written)
    assert file.read_bytes() == FIRST_VERSION


def test_a_function_is_noted_when_it_begins_to_fail_or_to_pass(file):
    task = dt.exercise("write-gini")
    for function in (lambda counts: ..., len, len, task.answer, task.answer):
        task.check(function)
    assert noted() == [("write-gini", "missed"), ("write-gini", "solved")]
