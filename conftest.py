"""Settings for the whole test run."""

import os
import re
import shutil
from pathlib import Path

import pytest

# The notebooks are tested, not the sources that they come from.
collect_ignore = ["notebooks/source"]

# Workers and kernels fill the cores already. This comes before numpy is imported.
for threads in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
    os.environ.setdefault(threads, "1")

# No test, and no kernel of nbval's, reads or writes the record of whoever studies in this checkout.
os.environ["DTVIZ_RECORD"] = "off"

BROWSER_TESTS = Path(__file__).parent / "tests" / "browser"

# Patterns for the ids of tests that are slow, besides those that carry the marker themselves.
SLOW = (
    # They run lessons or whole commands. The first runs each lesson again, after nbval.
    "test_the_claims_hold",
    "test_a_faulty_lesson_is_not_saved",
    "test_the_guides_example_builds",
    "test_the_commands_go_from_roster_to_gradebook",
    "test_site_stopped.py",
    "test_own_site.py",
    # Large inputs.
    "test_large.py",
    "test_300_students",
    "(2000|two_thousand)_levels_deep",
    "test_many_rows_of_many_classes",
    "test_150_nodes_are_saved",
    "test_every_bundled_tree_is_saved",
    # Many cases.
    "test_every_scene.py.*-zh]",
    "test_any_forest_draws_everywhere",
    "test_within_two_points_of_scikit_learn",
    "test_scaling_changes_no_split",
    "test_the_code_gives_the_same_tree",
    "test_homework_fuzz.py",
)


def pytest_configure(config: pytest.Config) -> None:
    """Give nbval its rules by a path that holds from any folder, and keep plain `pytest` quick."""
    config.option.nbval_sanitize_with = str(Path(__file__).parent / "tests" / "nbval.cfg")
    if config.args_source is not config.ArgsSource.ARGS:  # no file or folder was named
        config.option.markexpr = config.option.markexpr or "not browser and not slow"


@pytest.hookimpl(tryfirst=True)  # before -m chooses among them
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Mark the tests that need Chromium and the slow ones, and number the notebooks' cells."""
    for item in items:
        fixtures = getattr(item, "fixturenames", ())
        if BROWSER_TESTS in item.path.parents or "needs_chromium" in fixtures:
            item.add_marker("browser")
        elif re.search("|".join(SLOW), item.nodeid):
            item.add_marker("slow")
        if item.path.parent.name in ("core", "api", "models"):  # no warning may escape them
            item.add_marker(pytest.mark.filterwarnings("error"))
        if cell := getattr(item, "cell", None):  # nbval refuses outputs that have no count
            cell.execution_count = 0


@pytest.fixture(scope="session")
def needs_chromium() -> None:
    """Skip a test when there is no Chromium; in CI, fail it."""
    if not (shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no `chromium` on PATH")
