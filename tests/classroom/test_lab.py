"""`dtviz lab`, with a small course in place of the real one and JupyterLab not started."""

import errno
from pathlib import Path

import nbformat
import pytest
from jupyterlab.labapp import LabApp
from nbformat.sign import NotebookNotary
from typer.testing import CliRunner

import dtviz as dt
from dtviz.classroom import lab, server
from dtviz.cli import app

NAMES = ["00-start.ipynb", "01-entropy.ipynb", "zh/00-start.ipynb", "zh/01-entropy.ipynb"]


@pytest.fixture
def launches(tmp_path, monkeypatch):
    """The arguments of each start of JupyterLab."""
    lessons = tmp_path / "package" / "lessons"
    (lessons / "zh").mkdir(parents=True)
    for name in NAMES:
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(f"# {name}")])
        nbformat.write(notebook, lessons / name)
    calls = []
    monkeypatch.setattr(lab, "PACKAGE", lessons.parent)
    monkeypatch.setattr(LabApp, "launch_instance", calls.append)
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "0")
    monkeypatch.chdir(tmp_path)
    return calls


def dtviz(*arguments):
    return CliRunner().invoke(app, arguments)


def test_it_copies_both_editions_and_sets_only_the_folder_and_first_page(launches, tmp_path):
    result, course = dtviz("lab"), tmp_path / "dtviz-course"
    assert result.output == f"Copied 4 notebooks to {course}.\n"
    for name in NAMES:
        assert (course / name).read_bytes() == (lab.packaged() / name).read_bytes()
    assert launches == [
        [f"--ServerApp.root_dir={course}", "--LabApp.default_url=/lab/tree/00-start.ipynb"]
    ]


def test_chinese_opens_the_chinese_edition(launches, tmp_path):
    assert "已将 4 个笔记本" in dtviz("lab", "我的 课程", "--language", "zh").output
    assert (tmp_path / "我的 课程" / "00-start.ipynb").exists()
    assert launches[0][1].endswith("/zh/00-start.ipynb")


@pytest.mark.parametrize("folder", [[], ["dtviz-course"]])
def test_options_after_two_dashes_go_to_jupyter(launches, tmp_path, folder):
    dtviz("lab", *folder, "--", "--port", "8890", "--no-browser")
    assert launches[0][0] == f"--ServerApp.root_dir={tmp_path / 'dtviz-course'}"
    assert launches[0][2:] == ["--port", "8890", "--no-browser"]


@pytest.mark.parametrize("work", [b"not a notebook", b'{"cells": [{"source": "my answer"}]}'])
def test_work_is_kept_and_a_deleted_lesson_comes_back(launches, tmp_path, work):
    course = tmp_path / "dtviz-course"
    dtviz("lab")
    (course / "01-entropy.ipynb").write_bytes(work)
    (course / "zh/00-start.ipynb").unlink()
    output = dtviz("lab").output
    assert (course / "01-entropy.ipynb").read_bytes() == work
    assert (course / "zh/00-start.ipynb").exists()
    assert "Copied 1 notebook " in output
    assert "\n01-entropy.ipynb differs" in output and "rename or delete" in output


def test_a_lesson_that_was_only_run_is_not_called_different(launches, tmp_path):
    dtviz("lab")
    path = tmp_path / "dtviz-course" / "00-start.ipynb"
    notebook = nbformat.read(path, 4)
    notebook.cells[0].execution_count = 7
    nbformat.write(notebook, path)
    assert dtviz("lab").output == f"Using the lessons already in {path.parent}.\n"
    assert nbformat.read(path, 4).cells[0].execution_count == 7


def test_a_failed_write_leaves_no_part_of_a_lesson(launches, tmp_path, monkeypatch):
    write = Path.write_bytes

    def fill_the_disk(path, content):
        write(path, content[:20])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full:
        full.setattr(Path, "write_bytes", fill_the_disk)
        assert "No space left" in dtviz("lab").output
    assert list((tmp_path / "dtviz-course").iterdir()) == []
    assert "Copied 4 notebooks" in dtviz("lab").output


def test_only_exact_copies_are_trusted(launches, tmp_path):
    dtviz("lab")
    copies = [nbformat.read(tmp_path / "dtviz-course" / name, 4) for name in NAMES]
    copies[0].cells[0].source += " and my answer"
    copies[1].cells[0].outputs = [nbformat.v4.new_output("display_data", {"text/html": "<b>"})]
    notary = NotebookNotary(db_file=":memory:", secret=b"secret")
    server.trust_lessons(notary)
    assert [notary.check_signature(copy) for copy in copies] == [False, False, True, True]
    notary.close()


def test_saving_leaves_other_widgets_and_other_files_alone():
    ours = dt.explore(dt.grow(dt.load("golf")))._repr_mimebundle_()
    theirs = {"text/html": ["<b>a map</b>"], server.WIDGET: {"model_id": "1"}}
    cells = [{"source": "text"}, {"outputs": [{"data": ours}, {"data": theirs}, {"text": "7"}]}]
    server.keep_stills(model={"type": "notebook", "content": {"cells": cells}}, path="a.ipynb")
    server.keep_stills(model={"type": "file", "content": "a,b"}, path="a.csv")
    assert set(ours) == {"text/html", "text/plain"} and server.WIDGET in theirs


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["notes.txt"], "a file is in the way"),
        (["notes.txt/course"], "a file is in the way"),
        (["x" * 300], "cannot be written"),
        (["--language", "fr"], "No language 'fr'"),
    ],
)
def test_bad_input_gets_one_sentence(launches, tmp_path, arguments, message):
    (tmp_path / "notes.txt").write_text("mine")
    result = dtviz("lab", *arguments)
    assert result.exit_code == 1 and not launches
    assert message in result.output and result.output.count("\n") == 1


def test_the_real_course_is_found():
    assert lab.lessons("en")[0] == "00-start.ipynb"
    assert lab.lessons("zh") == [f"zh/{name}" for name in lab.lessons("en")]
