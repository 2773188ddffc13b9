"""The bar of `dt.grow` and `dt.forest`, on a clock that the test winds."""

import itertools
import pickle
import subprocess
import sys

import pytest
from tqdm import tqdm

import dtviz as dt
from dtviz.api import progress
from dtviz.text import speaking

IRIS = dt.load("iris")


@pytest.fixture
def slow(monkeypatch):
    monkeypatch.setattr(progress, "monotonic", itertools.count().__next__)


def test_short_work_prints_nothing_and_never_imports_tqdm():
    code = "import sys, dtviz as dt; t = dt.load('golf'); dt.grow(t); dt.forest(t, trees=2)"
    code += "; assert not {'tqdm', 'ipywidgets', 'matplotlib'} & set(sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_long_work_shows_a_bar_in_the_language(slow, capsys):
    dt.grow(IRIS)
    assert "Growing the tree" in capsys.readouterr().err
    with speaking("zh"):
        dt.forest(IRIS, trees=2)
    assert "正在生成随机森林" in capsys.readouterr().err


def test_a_callback_or_false_takes_the_place_of_the_bar(slow, capsys):
    seen = []
    dt.forest(IRIS, trees=3, progress=seen.append)
    dt.forest(IRIS, trees=3, progress=False)
    assert seen == sorted(seen) and seen[0] < 0.1 and seen[-1] == 1
    assert capsys.readouterr() == ("", "")


def test_an_interrupt_closes_the_bar(slow, monkeypatch):
    bars = []

    def interrupt(bar, _):
        bars.append(bar)
        raise KeyboardInterrupt

    monkeypatch.setattr(tqdm, "update", interrupt)
    with pytest.raises(KeyboardInterrupt):
        dt.forest(IRIS)
    assert bars[0].disable  # which is how tqdm marks a closed bar


def test_the_wrapped_functions_still_pickle_and_show_their_source():
    assert pickle.loads(pickle.dumps(dt.grow)) is dt.grow
    assert "def generate" in dt.source(dt.grow).code
