"""Drives a real JupyterLab or Notebook 7 in Chromium, for tests and for taking screenshots.

with serving(Path("notebooks")) as server, chromium() as browser:
    with opened(browser, server, "zh/01-entropy.ipynb", theme="dark") as notebook:
        notebook.run_all()
        notebook.widgets()[0].screenshot(path="entropy.png")
"""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

App = Literal["lab", "notebook"]

PATIENCE = 180  # seconds; only a failure waits this long
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
SETTINGS = {
    # Windowing would keep the cells that are off screen out of the page.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/themes": {"adaptive-theme": True},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}
# anywidget raises this when a page takes 2 seconds to load a module; connection.js gets over it.
SLOW_START = "[anywidget] Failed to initialize model"
PANEL = "window.jupyterapp?.shell.currentWidget"
IDLE = f"""() => {{
    const kernel = {PANEL}?.sessionContext?.session?.kernel;
    return kernel?.connectionStatus === "connected" && kernel.status === "idle";
}}"""
BAD_OUTPUTS = f"""() => [...{PANEL}.model.cells].flatMap(cell => cell.outputs?.toJSON() ?? [])
    .filter(output => output.output_type === "error" || output.name === "stderr")
    .map(output => JSON.stringify(output))"""
ALL_DRAWN = f"""() => [...{PANEL}.model.cells].flatMap(cell => cell.outputs?.toJSON() ?? [])
    .filter(output => output.data?.["application/vnd.jupyter.widget-view+json"])
    .filter(output => output.data["text/html"]).length
    <= [...document.querySelectorAll(".jp-Cell-outputArea > * > .jp-OutputArea-output")]
        .filter(output => !output.querySelector(".dt-guessing:not(:has(.dt-guess))"))
        .filter(output => output.querySelector(
            ".dtviz-stage > *, .dt-play, .dt-covered .jp-OutputArea-output")).length"""
SKIP_GUESSES = """() => {
    document.querySelectorAll(".dt-guess .dt-actions > :first-child").forEach(skip => skip.click());
    document.activeElement.closest(".dt-guess") && document.activeElement.blur();
}"""
# What a widget's callback prints or raises belongs to no cell, so listen to the kernel itself.
LISTEN = f"""() => {{
    window.strayOutput = [];
    {PANEL}.sessionContext.iopubMessage.connect((_, {{header, parent_header, content}}) => {{
        const output = ["stream", "error", "display_data"].includes(header.msg_type);
        if (output && parent_header.msg_type !== "execute_request")
            window.strayOutput.push(JSON.stringify(content).slice(0, 2000));
    }});
}}"""


@dataclass(frozen=True)
class Server:
    """A running JupyterLab, and the folder that it serves."""

    url: str
    token: str
    folder: Path


@contextmanager
def serving(notebooks: Path | None) -> Iterator[Server]:
    """JupyterLab on loopback, with none of the user's settings.

    It serves a copy of a folder or, given None, is started by `dtviz lab`.
    """
    with TemporaryDirectory() as temporary:
        home, token = Path(temporary), secrets.token_hex()
        course = home / "course"
        start = ["-c", "from dtviz.cli import app; app()", "lab", course, "--"]
        if notebooks:
            left_out = shutil.ignore_patterns("source", ".*", "dtviz-record*")
            shutil.copytree(notebooks, course, ignore=left_out)
            start = ["-m", "jupyterlab", f"--ServerApp.root_dir={course}"]
        command = [
            *(sys.executable, *start, "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"),
            *("--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"),
            "--JupyterNotebookApp.expose_app_in_browser=True",
        ]
        environment = os.environ | _private_folders(home) | {"JUPYTER_TOKEN": token}
        environment.pop("DTVIZ_RECORD", None)  # this copy of the course keeps its own record
        with (home / "log").open("wb") as log:
            process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
        try:
            yield Server(_address(process, home), token, course)
        finally:
            process.terminate()
            try:
                process.wait(30)
            except subprocess.TimeoutExpired:
                process.kill()


@contextmanager
def chromium() -> Iterator[Browser]:
    """The Chromium on PATH."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


class Notebook:
    """A notebook that is open in a page."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.page_errors: list[str] = []
        page.on("pageerror", lambda error: self.page_errors.append(error.stack or error.message))

    def command(self, name: str) -> None:
        """Run one of JupyterLab's commands to its end."""
        self.page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    def wait_until_idle(self) -> None:
        """Wait until the kernel has dealt with everything sent to it so far."""
        self.page.evaluate(
            f"""async () => {{ await {PANEL}.sessionContext.session.kernel
                .requestExecute({{code: "", silent: true}}).done }}"""
        )
        self.page.wait_for_function(IDLE)

    def run_all(self, uncover: bool = True) -> None:
        """Run every cell, wait for the widgets to be drawn, and skip the guesses that cover any."""
        self.command("notebook:run-all-cells")
        self.wait_until_idle()
        self.page.wait_for_function(ALL_DRAWN)
        if uncover:
            self.page.evaluate(SKIP_GUESSES)

    def run_cell(self, index: int) -> None:
        """Run one cell, counted from 0."""
        self.page.evaluate(f"index => {{ ({PANEL}).content.activeCellIndex = index }}", index)
        self.command("notebook:run-cell")
        self.wait_until_idle()

    def save(self) -> str:
        """Save the notebook, and return its path."""
        return self.page.evaluate(
            f"async () => {{ await {PANEL}.context.save(); return {PANEL}.context.path }}"
        )

    def widgets(self) -> list[Locator]:
        """The dtviz widgets, from the top."""
        return self.page.locator(".dtviz-widget").all()

    def complaints(self) -> list[str]:
        """Errors and stderr in cells, output from callbacks, log entries and page errors."""
        self.wait_until_idle()
        found = self.page.evaluate(BAD_OUTPUTS) + self.page.evaluate("strayOutput")
        self.command("logconsole:open")
        log = self.page.locator(".jp-LogConsolePanel")
        log.wait_for(state="attached")
        found += log.locator(".jp-OutputArea-child").all_text_contents()
        self.command("logconsole:open")  # a toggle
        return found + [error for error in self.page_errors if SLOW_START not in error]


@contextmanager
def opened(
    browser: Browser,
    server: Server,
    path: str,
    theme: str = "light",
    viewport: tuple[int, int] = (1280, 720),
    app: App = "lab",
) -> Iterator[Notebook]:
    """One notebook, in the "light" or "dark" theme, with its kernel ready and no side bar."""
    size = {"width": viewport[0], "height": viewport[1]}
    with browser.new_context(viewport=size, color_scheme=theme) as context:
        context.set_default_timeout(PATIENCE * 1000)
        notebook = Notebook(page := context.new_page())
        route = f"lab/workspaces/{secrets.token_hex(4)}/tree" if app == "lab" else "notebooks"
        page.goto(f"{server.url}{route}/{path}?token={server.token}")
        page.wait_for_function(IDLE)
        themed = f"body[data-jp-theme-light={json.dumps(theme == 'light')}]"
        page.locator(themed).wait_for(state="attached")
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        page.evaluate("jupyterapp.shell.collapseLeft()")
        page.evaluate(LISTEN)
        try:
            yield notebook
        finally:
            page.evaluate(f"async () => {{ await {PANEL}?.sessionContext?.shutdown() }}")


@contextmanager
def running(
    browser: Browser,
    server: Server,
    cells: list[str],
    theme: str = "light",
    app: App = "lab",
    uncover: bool = True,
) -> Iterator[Notebook]:
    """A new notebook of these code cells, already run."""
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    code, name = (
        [nbformat.v4.new_code_cell(cell) for cell in cells],
        f"{secrets.token_hex(4)}.ipynb",
    )
    nbformat.write(nbformat.v4.new_notebook(cells=code, metadata=kernel), server.folder / name)
    with opened(browser, server, name, theme, app=app) as notebook:
        notebook.run_all(uncover)
        yield notebook


def _private_folders(home: Path) -> dict[str, str]:
    """The environment variables that keep Jupyter's files under `home`, with SETTINGS in place."""
    for plugin, settings in SETTINGS.items():
        path = home / "JUPYTERLAB_SETTINGS_DIR" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    names += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    return {name: str(home / name) for name in names}


def _address(process: subprocess.Popen, home: Path) -> str:
    """The server's address, once it has written that down and is listening."""
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        for path in (home / "JUPYTER_RUNTIME_DIR").glob("jpserver-*.json"):
            with suppress(json.JSONDecodeError, ConnectionError):
                record = json.loads(path.read_text())
                socket.create_connection(("127.0.0.1", record["port"])).close()
                return record["url"]
        time.sleep(0.1)
    raise RuntimeError("JupyterLab did not start:\n" + (home / "log").read_text(errors="replace"))
