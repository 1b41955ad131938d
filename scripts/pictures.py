"""Take the manual's three pictures from a real table, and write them to docs/.

Run it as `python scripts/pictures.py`. It needs the `test` extra, and Chromium on the path.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from legendlog import Campaign
from legendlog.cli.serve import plain_answer
from legendlog.web.server import serving

DOCS = Path(__file__).parents[1] / "docs"
LAPTOP, PHONE = 1280, 390
HEIGHT, GAP = 760, 24
FORECAST_MILLISECONDS = 400_000

BRIDGE = (
    "party from lanterns",
    'session start "The toll bridge"',
    "note The ogres want a toll for a bridge that they did not build.",
    "bring in 4 ogres",
    "secret bring in troll",
    "order hesper, ogre, tavi, ogre 2, marlo, troll, ogre 3, oswin, ogre 4",
)


@contextmanager
def table(browser: Browser, seat: str) -> Iterator[tuple[Page, Page]]:
    """The referee's laptop and one player's phone, as the fight begins."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "The Lanterns.legend")
        with Campaign.create(path, "fifth", gm=True) as campaign:
            for line in BRIDGE:
                campaign.play(line)
        with serving(path, plain_answer) as links:
            urls = {holder.title: link.url for holder, link in links.current.items()}

            def sit(title: str, width: int) -> Page:
                page = browser.new_page(viewport={"width": width, "height": HEIGHT})
                page.goto(urls[title])
                expect(page.locator("#connection")).to_have_text("Live")
                return page

            laptop, phone = sit("Referee", LAPTOP), sit(seat, PHONE)
            expect(laptop.get_by_text(f"Witnessing the dice: {seat}")).to_be_visible()
            yield laptop, phone


def run(laptop: Page, line: str) -> None:
    laptop.fill("#line", line)
    laptop.press("#line", "Enter")
    expect(laptop.locator("#queue li")).to_have_count(0)


def save(name: str, *views: Page | Locator) -> None:
    """Put the views side by side, in few enough colours to make a small file."""
    shots = [Image.open(BytesIO(view.screenshot(animations="disabled"))) for view in views]
    width = sum(shot.width + GAP for shot in shots) - GAP
    picture, left = Image.new("RGB", (width, shots[0].height), "white"), 0
    for shot in shots:
        picture.paste(shot, (left, 0))
        left += shot.width + GAP
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3).save(DOCS / name, optimize=True)


def main() -> None:
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with table(browser, "Hesper") as (laptop, phone):
            laptop.set_viewport_size({"width": LAPTOP, "height": 2 * HEIGHT})
            laptop.click("#deadly")
            figures = laptop.locator("#popup .figures").first
            expect(figures).to_be_visible(timeout=FORECAST_MILLISECONDS)
            expect(laptop.get_by_text("trying other")).to_be_hidden(timeout=FORECAST_MILLISECONDS)
            save("forecast.png", laptop.locator("#popup"))
            laptop.keyboard.press("Escape")
            laptop.set_viewport_size({"width": LAPTOP, "height": HEIGHT})

            run(laptop, "hesper attacks ogre 1 with longsword")
            expect(phone.locator(".die:visible").first).to_be_visible()
            laptop.locator("#line").blur()
            save("table.png", laptop, phone)

            run(laptop, "session end")
            laptop.set_viewport_size({"width": LAPTOP, "height": 2 * HEIGHT})
            laptop.locator("button.dice").first.click()
            expect(laptop.locator("#audit .throw").first).to_be_visible()
            save("dispute.png", laptop.locator("#audit"))


if __name__ == "__main__":
    main()
