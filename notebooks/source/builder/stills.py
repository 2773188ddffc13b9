"""Replaces dtviz's HTML outputs with PNG stills.

GitHub and untrusted notebooks strip styles, SVG and MathML, and cannot show a widget; a PNG
shows everywhere.
"""

import base64
import copy
import html
import io
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from nbformat import NotebookNode, v4
from PIL import Image, ImageChops
from playwright.sync_api import Browser, Page, sync_playwright

from builder import LessonError
from builder.checks import text_of

WIDGET = "application/vnd.jupyter.widget-view+json"
DTVIZ_ROOT = re.compile(r"""<div[^>]*\bclass=["']dtviz\b""")
WIDTH, MARGIN, COLOURS = 900, 4, 96
PAGE = """<!doctype html><html lang="{language}"><meta charset="utf-8">
<body style="margin: 8px; background: white; color: #212121; font: 14px system-ui, sans-serif">
{body}"""
# Hides every closed fold, and returns those that are not inside another.
HIDE_FOLDS = """() => [...document.querySelectorAll("details:not([open], details details)")]
    .map(fold => { fold.style.display = "none"; return fold; })"""
OPEN_FOLDS = "open => document.querySelectorAll('details').forEach(fold => fold.open = open)"
SHOW_ONLY_FOLD = """fold => {
    document.body.style.visibility = "hidden";
    for (const inner of [fold, ...fold.querySelectorAll("details")]) inner.open = true;
    fold.style.cssText = "visibility: visible; border: none; background: none";
    const summary = fold.querySelector("summary");
    summary.style.display = "none";
    return summary.textContent;
}"""


@dataclass(frozen=True)
class Still:
    """A screenshot, and the width in CSS pixels at which to show it."""

    png: bytes
    width: int

    @property
    def base64(self) -> str:
        return base64.b64encode(self.png).decode()


@contextmanager
def chromium() -> Iterator[Browser]:
    """The Chromium on PATH. Coloured fringes on text would waste the palette, so they are off."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        raise LessonError("the stills need `chromium` on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-lcd-text"])


class Camera:
    """Takes the stills of one edition, at `scale` image pixels to a CSS pixel."""

    def __init__(self, browser: Browser, language: str, scale: float) -> None:
        self.browser, self.language, self.scale = browser, language, scale
        self.stills: dict[str, Still] = {}

    def develop(self, notebook: NotebookNode) -> NotebookNode:
        """A copy of a notebook that has been run, with stills for outputs and tags for tests."""
        notebook = copy.deepcopy(notebook)
        viewport = {"width": WIDTH + 16, "height": 200}
        with self.browser.new_page(viewport=viewport, device_scale_factor=self.scale) as page:  # type: ignore[arg-type]
            for cell in notebook.cells:
                if cell.get("outputs"):
                    _tag(cell)
                    cell.outputs = [
                        new for old in cell.outputs for new in self._replace(page, cell.id, old)
                    ]
        return notebook

    def _replace(self, page: Page, name: str, output: NotebookNode) -> Iterator[NotebookNode]:
        """An output's still, then a fold with a still inside for each of its folds."""
        if not _needs_still(output):
            yield output
            return
        language = "zh-CN" if self.language == "zh" else self.language
        page.set_content(PAGE.format(language=language, body=output.data["text/html"]))
        if page.locator(".dt-text").count():
            yield self._as_text(page, name)
            return
        is_figure = WIDGET in output.data and not page.locator(".dt-exercise").count()
        folds = page.evaluate_handle("[]" if is_figure else HIDE_FOLDS)
        if still := self._shoot(page, name):
            caption = " ".join((page.inner_text("body") or text_of(output)).split())[:160]
            data = {"image/png": still.base64, "text/plain": caption}
            yield v4.new_output(
                "display_data", data, metadata={"image/png": {"width": still.width}}
            )
        for fold in folds.get_properties().values():
            summary = fold.evaluate(SHOW_ONLY_FOLD)
            if still := self._shoot(page, name):
                yield _fold(summary, still, fold.evaluate("fold => fold.innerText"))
            fold.evaluate("fold => fold.style.display = 'none'")

    def _as_text(self, page: Page, name: str) -> NotebookNode:
        """Questions stay text, with their answers folded. Only what is drawn in them is shot."""
        text = page.locator(".dt-text").first
        caption = " ".join(text.inner_text().split())[:160]
        page.evaluate(OPEN_FOLDS, True)
        while (drawn := text.locator(".dt-drawn").first).count():
            still = self._cropped(drawn.screenshot(), name)
            picture = _picture(still, drawn.inner_text()[:160]) if still else ""
            drawn.evaluate("(drawn, picture) => drawn.outerHTML = picture", picture)
        page.evaluate(OPEN_FOLDS, False)
        return v4.new_output(
            "display_data", {"text/html": text.inner_html(), "text/plain": caption}
        )

    def _shoot(self, page: Page, name: str) -> Still | None:
        return self._cropped(page.screenshot(full_page=True), name)

    def _cropped(self, png: bytes, name: str) -> Still | None:
        """A screenshot, cropped to its content; None if it is blank."""
        image = Image.open(io.BytesIO(png)).convert("RGB")
        box = ImageChops.invert(image).getbbox()
        if box is None:
            return None
        margin = round(MARGIN * self.scale)
        content = image.crop(box)
        image = Image.new("RGB", (content.width + 2 * margin, content.height + 2 * margin), "white")
        image.paste(content, (margin, margin))
        file = io.BytesIO()
        _few_colours(image).save(file, "PNG", optimize=True)
        still = Still(file.getvalue(), round(image.width / self.scale))
        self.stills[f"{len(self.stills):02}-{name}"] = still
        return still


def _few_colours(image: Image.Image) -> Image.Image:
    """A palette image. Flat fills, white among them, keep their exact colours."""
    by_area = sorted(image.getcolors(image.width * image.height) or [], reverse=True)
    fills = [colour for _, colour in by_area[: COLOURS // 3] if isinstance(colour, tuple)]
    blends = image.quantize(COLOURS - len(fills), Image.Quantize.FASTOCTREE).getpalette() or []
    pixels = np.asarray(image)
    palette = np.vstack([fills, np.reshape(blends, (-1, 3))])
    colours, where = np.unique(pixels @ np.array([65536, 256, 1]), return_inverse=True)
    channels = (colours[:, None] >> np.array([16, 8, 0])) & 255
    nearest = ((channels[:, None] - palette) ** 2).sum(axis=-1).argmin(axis=1)
    result = Image.fromarray(nearest[where].reshape(pixels.shape[:2]).astype(np.uint8))
    result.putpalette(palette.astype(np.uint8).tobytes())
    return result


def _picture(still: Still, words: str) -> str:
    alt = html.escape(" ".join(words.split()))
    return f'<img src="data:image/png;base64,{still.base64}" width="{still.width}" alt="{alt}">'


def _fold(summary: str, still: Still, words: str) -> NotebookNode:
    """A <details> with nothing in it that a notebook viewer would strip."""
    markup = f"<details><summary>{html.escape(summary)}</summary>{_picture(still, words)}</details>"
    return v4.new_output("display_data", {"text/html": markup, "text/plain": summary})


def _needs_still(output: NotebookNode) -> bool:
    return bool(DTVIZ_ROOT.search(output.get("data", {}).get("text/html", "")))


def _tag(cell: NotebookNode) -> None:
    """Mark the cells that show a widget, and those whose text nbval is to compare."""
    tags = cell.metadata.get("tags", [])
    widgets = [output for output in cell.outputs if WIDGET in output.get("data", {})]
    if not all(map(_needs_still, widgets)):
        raise LessonError(f"this cell's widget gives no HTML still:\n{cell.source}")
    if any(" at 0x" in text_of(output) for output in cell.outputs):
        raise LessonError(f"this cell shows an address, which differs each run:\n{cell.source}")
    if widgets:
        cell.metadata["tags"] = [*tags, "widget"]
    elif not any(map(_needs_still, cell.outputs)) and "nbval-ignore-output" not in tags:
        cell.metadata["tags"] = [*tags, "nbval-check-output"]
