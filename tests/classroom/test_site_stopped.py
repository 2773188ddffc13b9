"""`dtviz site`, stopped while its workers are busy."""

import os
import signal
import subprocess
import sys
import time

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
PATIENCE = 120


@pytest.mark.parametrize(("name", "send"), [("SIGTERM", "kill"), ("SIGINT", "killpg")])
def test_no_worker_outlives_the_command(tmp_path, name, send):
    """SIGTERM reaches the command alone; a terminal sends Ctrl+C to its workers too."""
    command = subprocess.Popen(
        [sys.executable, "-c", "from dtviz.cli import app; app()", "site", tmp_path / "site"],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        deadline = time.monotonic() + PATIENCE
        while not list(tmp_path.glob("dtviz-*/*")):  # a worker has begun a lesson
            assert command.poll() is None and time.monotonic() < deadline
            time.sleep(0.05)
        getattr(os, send)(command.pid, getattr(signal, name))
        # The workers hold this pipe open for as long as they live.
        _, said = command.communicate(timeout=PATIENCE)
    except BaseException:
        os.killpg(command.pid, signal.SIGKILL)
        raise
    assert command.returncode != 0 and not list(tmp_path.rglob("*.html"))
    assert not list(tmp_path.glob("dtviz-*"))
    assert name == "SIGINT" or b"Traceback" not in said
