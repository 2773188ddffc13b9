"""Remakes grow.gif, by filming a saved stepper in Chromium: `python docs/images/grow.py`."""

import shutil
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageOps
from playwright.sync_api import Page, sync_playwright

import dtviz as dt

FRAME, MOTION, PAUSE = 40, 480, 1800  # milliseconds

# Each step's motion is held still, and wound on by hand for every picture.
HOLD = """addEventListener("keydown", () => {
    window.moving = document.getAnimations();
    moving.forEach((move) => move.pause());
})"""


def film(page: Page, steps: int) -> Iterator[tuple[Image.Image, int]]:
    """Each picture, and how long it stays."""
    stage = page.locator(".dt-recording")
    page.locator(".dt-player").wait_for()
    page.evaluate(HOLD)
    box = stage.bounding_box()

    def picture() -> Image.Image:
        shot = Image.open(BytesIO(page.screenshot(clip=box))).convert("RGB")
        return ImageOps.expand(shot, 12, "white")

    yield picture(), PAUSE
    for _ in range(steps):
        page.wait_for_timeout(200)  # or it would be taken for a held key
        page.keyboard.press("ArrowRight")
        for time in range(FRAME, MOTION, FRAME):
            page.evaluate("time => moving.forEach((move) => (move.currentTime = time))", time)
            yield picture(), FRAME
        page.evaluate("moving.forEach((move) => move.finish())")
        yield picture(), PAUSE


def main() -> None:
    tree = dt.grow(dt.load("golf"))
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 920, "height": 650})
        page.goto(dt.explore(tree).save(Path(folder) / "golf.html").as_uri())
        pictures, durations = zip(*film(page, len(tree.steps)), strict=True)
    width, height = pictures[0].size
    strip = Image.fromarray(np.vstack(pictures)).quantize(255)  # one palette, or it would flicker
    first, *rest = (strip.crop((0, y, width, y + height)) for y in range(0, strip.height, height))
    gif = Path(__file__).with_suffix(".gif")
    first.save(gif, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
