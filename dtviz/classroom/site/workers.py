"""A fresh process for each lesson, so that nothing it sets can reach the next."""

import os
import signal
import tempfile
from collections.abc import Callable, Mapping
from multiprocessing import get_context
from multiprocessing.connection import wait
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

from dtviz.classroom.record import SWITCH
from dtviz.text import InputError, error

T = TypeVar("T")
_SECONDS_TO_END = 10


def run_apart(
    jobs: Mapping[Path, Callable[[], T]], at_once: int, done: Callable[[], None]
) -> dict[Path, T]:
    """Each notebook's result. The workers end with the call, or with this process if it dies."""
    spawn, waiting, results = get_context("spawn"), list(jobs), {}
    running: dict[Any, tuple[Path, Any]] = {}
    with tempfile.TemporaryDirectory(prefix="dtviz-", ignore_cleanup_errors=True) as scratch:
        try:
            while waiting or running:
                while waiting and len(running) < at_once:
                    path, (ours, theirs) = waiting.pop(0), spawn.Pipe()
                    worker = spawn.Process(target=_work, args=(jobs[path], theirs, scratch))
                    with theirs:
                        worker.start()
                    running[ours] = path, worker
                for pipe in wait(list(running)):
                    path, worker = running[pipe]
                    results[path] = _received(pipe, path)
                    worker.join(_SECONDS_TO_END)  # it may still be closing the lesson's files
                    _end(pipe, running.pop(pipe)[1])
                    done()
        finally:
            for pipe, (_, worker) in running.items():
                _end(pipe, worker)
    return results


def _received(pipe: Any, path: Path) -> Any:
    try:
        result = pipe.recv()
    except (EOFError, ConnectionError):
        raise error("site.died", path=path) from None
    if isinstance(result, InputError):
        raise result
    return result


def _end(pipe: Any, worker: Any) -> None:
    worker.kill()
    worker.join()
    pipe.close()


def _work(job: Callable[[], object], pipe: Any, scratch: str) -> None:
    """A worker leaves Ctrl+C and its temporary files to the command, and ends when that does."""

    def watch() -> None:
        wait([pipe])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tempfile.tempdir = scratch
    os.environ[SWITCH] = "off"
    Thread(target=watch, daemon=True).start()
    try:
        pipe.send(job())
    except InputError as refusal:
        pipe.send(refusal)
