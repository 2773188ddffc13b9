"""A JupyterLab and a Chromium for each module of browser tests."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import jupyter_lab

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def server(needs_chromium):
    with jupyter_lab.serving(Path(__file__).parents[2] / "notebooks") as running:
        yield running


@pytest.fixture(scope="module")
def browser(needs_chromium):
    with jupyter_lab.chromium() as running:
        yield running


@pytest.fixture(scope="module")
def notebook(request, browser, server):
    """The module's CELLS, already run. Nothing that its tests do may cause a complaint."""
    with jupyter_lab.running(browser, server, request.module.CELLS) as running:
        yield running
        assert running.complaints() == []
