"""Opens a saved page from `file://`, with the network blocked."""

from contextlib import contextmanager

from jupyter_lab import SKIP_GUESSES


@contextmanager
def offline_page(browser, file, size=(1280, 720), theme="light", uncover=True):
    """The page, once its figures are live. Any error, or request beyond the disk, fails."""
    viewport = {"width": size[0], "height": size[1]}
    with browser.new_context(viewport=viewport, offline=True, color_scheme=theme) as context:
        context.set_default_timeout(120_000)
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda entry: entry.type == "error" and faults.append(entry.text))
        page.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))
        page.goto(file.as_uri())
        page.locator(".dt-recording > script").first.wait_for(state="detached")
        page.locator(".dt-quiz > script").first.wait_for(state="detached")
        if uncover:
            page.evaluate(SKIP_GUESSES)
        yield page
        assert faults == []
