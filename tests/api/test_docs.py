"""The examples in the docs run."""

import re
from pathlib import Path

import pytest

import dtviz as dt

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["extending.md", "api.md", "your-course.md"])
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    names = {"dt": dt}
    exec("\n".join(blocks), names)
    assert names["tree"].n_leaves > 1
