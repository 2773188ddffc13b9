"""Settings for the whole test run."""

import os
import shutil
from pathlib import Path

import pytest

# The notebooks are tested, not the sources that they come from.
collect_ignore = ["notebooks/source"]

BROWSER_TESTS = Path(__file__).parent / "tests" / "browser"


def pytest_configure(config: pytest.Config) -> None:
    """Give nbval its rules by a path that holds from any folder, and keep plain `pytest` quick."""
    config.option.nbval_sanitize_with = str(Path(__file__).parent / "tests" / "nbval.cfg")
    if config.args_source is not config.ArgsSource.ARGS:  # no file or folder was named
        config.option.markexpr = config.option.markexpr or "not browser"


@pytest.hookimpl(tryfirst=True)  # before -m chooses among them
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Mark the tests in tests/browser, and any other that needs Chromium; number the cells."""
    for item in items:
        fixtures = getattr(item, "fixturenames", ())
        if BROWSER_TESTS in item.path.parents or "needs_chromium" in fixtures:
            item.add_marker("browser")
        if item.path.parent.name in ("core", "api", "models"):  # no warning may escape them
            item.add_marker(pytest.mark.filterwarnings("error"))
        if cell := getattr(item, "cell", None):  # nbval refuses outputs that have no count
            cell.execution_count = 0


@pytest.fixture(scope="session")
def needs_chromium() -> None:
    """Skip a test when there is no Chromium; in CI, fail it."""
    if not (shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no `chromium` on PATH")
