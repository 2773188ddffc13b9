"""`dtviz site`: the course as plain pages that need no server, Python or network."""

import os
import signal
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from pathlib import Path
from threading import Thread

from dtviz.api.progress import Progress
from dtviz.classroom.lab import EDITIONS, lessons
from dtviz.classroom.record import SWITCH
from dtviz.classroom.site.pages import index_page, lesson_page, page_of
from dtviz.classroom.site.study import KEEPER, keeper_page
from dtviz.text import error
from dtviz.views.web.page import GENERATOR

MOST_WORKERS = 4


def write_site(folder: Path, progress: Progress | None = None) -> Path:
    """Run every lesson, write its page, and return the index. Only dtviz's pages are replaced."""
    folder = folder.expanduser().resolve()
    jobs = [(name, language) for language in EDITIONS for name in lessons(language)]
    indexes = {f"{EDITIONS[language]}index.html": language for language in EDITIONS}
    pages = {KEEPER: keeper_page()}
    try:
        _make_room(folder, [KEEPER, *indexes, *(page_of(name) for name, _ in jobs)])
        with _workers() as pool:
            made = zip(jobs, pool.map(lesson_page, *zip(*jobs, strict=True)), strict=True)
            for done, ((name, _), page) in enumerate(made, start=1):
                pages[page_of(name)] = page
                if progress:
                    progress(done / len(jobs))
        pages |= {name: index_page(language, pages) for name, language in indexes.items()}
        for name, page in pages.items():
            (folder / name).write_text(page, encoding="utf-8")
    except (FileExistsError, NotADirectoryError) as cause:
        raise error("lab.not_a_folder", folder=cause.filename) from cause
    except OSError as cause:
        raise error("lab.cannot_write", folder=folder, why=cause.strerror) from cause
    return folder / "index.html"


@contextmanager
def _workers() -> Iterator[ProcessPoolExecutor]:
    """Processes that end with the block, or with this process however it dies."""
    spawn, n = get_context("spawn"), min(MOST_WORKERS, os.cpu_count() or 1)
    watched, held = spawn.Pipe(duplex=False)
    with (
        tempfile.TemporaryDirectory(prefix="dtviz-") as scratch,
        ProcessPoolExecutor(n, spawn, _work_while_open, (watched, scratch)) as pool,
        watched,
        held,
    ):
        yield pool


def _work_while_open(pipe: Connection, scratch: str) -> None:
    """A worker leaves Ctrl+C and its temporary files to the command, and ends when that does."""

    def watch() -> None:
        wait([pipe])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tempfile.tempdir = scratch
    os.environ[SWITCH] = "off"
    Thread(target=watch, daemon=True).start()


def _make_room(folder: Path, names: Sequence[str]) -> None:
    for path in (folder / name for name in names):
        if path.is_file() and GENERATOR.encode() not in path.read_bytes()[:500]:
            raise error("site.not_ours", path=path)
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
