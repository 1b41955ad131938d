"""The replay page of a long campaign, and a live table with 50 viewers and 6 seats.

python benchmarks/pages.py [EVENTS]

It needs Chromium on PATH for the times in a browser. The table listens on loopback.
"""

import asyncio
import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, cycle
from pathlib import Path
from statistics import median, quantiles

import httpx

from legendlog import Campaign
from legendlog.web import write_page

HEROES = "Ash", "Bryn", "Corvin", "Dagny", "Edda", "Fenn"
VIEWERS, ROLLS_A_SEAT = 50, 25
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
SCRUB = """async () => {
  const scrubber = document.getElementById("scrubber"), times = [];
  for (let n = 1; n <= 100; n++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    scrubber.value = (n * 7919) % scrubber.max;
    scrubber.dispatchEvent(new Event("input"));
    document.body.offsetHeight;
    times.push(performance.now() - start);
  }
  return times;
}"""


def sessions() -> Iterator[list[str]]:
    """Each has rolls, foes that come and go, and sheets that change. Nobody dies."""
    for number in count(1):
        lines = [f"session start seed {number}", f'adventure "Road {number}"']
        for n, hero in zip(range(12), cycle(HEROES)):
            foe, item = f"Foe{number}x{n}", f"trinket{number}x{n}"
            lines += [f"obstacle {foe} monster 3", f"{hero} rolls savvy using nimble"]
            lines += [f"{hero} gains {item}", f"{hero} rolls athletics using {item}"]
            lines += [f"{hero} loses {item}", f"note {foe} thinks again.", f"{foe} leaves"]
        yield [*lines, "adventure fails", "session end"]


def found(path: Path) -> Campaign:
    campaign = Campaign.create(path, "rising")
    for hero in HEROES:
        campaign.play(f"character {hero} 9/12/6 keywords nimble, stubborn")
    return campaign


def growth(campaign: Campaign, events: int, page: Path) -> None:
    print("Events   page MB   bytes an event   × its export   seconds to write   × verify")
    source = sessions()
    for wanted in (events // 4, events // 2, events):
        with campaign.batch():
            while campaign.head.seq < wanted:
                for line in next(source):
                    campaign.play(line)
        if not page.exists():
            write_page(campaign, page)  # Untimed: it loads the libraries.
        start = time.process_time()
        write_page(campaign, page)
        written = time.process_time()
        campaign.verify()
        seconds, peer = written - start, time.process_time() - written
        campaign.export(export := page.with_suffix(".jsonl"))
        size, seq = page.stat().st_size, campaign.head.seq
        print(
            f"{seq:6,}   {size / 1e6:7.1f}   {size / seq:14.0f}   "
            f"{size / export.stat().st_size:12.2f}   {seconds:16.1f}   {seconds / peer:8.1f}"
        )


def crowding(folder: Path) -> None:
    print("On the table at once   bytes of page for each item   for each foe")
    for many in (50, 500):
        sizes = []
        for n, line in enumerate(("Ash gains pebble{}x", "obstacle Rat{}x monster 1")):
            with found(folder / f"{many}-{n}.legend") as campaign:
                write_page(campaign, page := folder / f"{many}-{n}.html")
                before = page.stat().st_size
                with campaign.batch():
                    for number in range(many):
                        campaign.play(line.format(number))
                write_page(campaign, page)
                sizes.append((page.stat().st_size - before) / many)
        print(f"{many:20}   {sizes[0]:27.0f}   {sizes[1]:12.0f}")


def in_browser(path: Path, program: str) -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program, args=OFFLINE).new_page()
        start = time.perf_counter()
        page.goto(f"{path.as_uri()}#story")
        page.wait_for_selector(".sheet")
        opened = time.perf_counter() - start
        page.wait_for_selector("#seal.passed", timeout=120_000)
        verified = time.perf_counter() - start
        times = page.evaluate(SCRUB)
    print(f"It opens in {opened:.1f} s, and has verified itself by {verified:.1f} s.")
    print(f"A jump of the scrubber, laid out: {spread(times)}.")


def spread(milliseconds: list[float]) -> str:
    slow = quantiles(milliseconds, n=20)[-1]
    return f"median {median(milliseconds):.0f} ms, 95th percentile {slow:.0f} ms"


class Reader:
    """Asks for news as a page does, and notes when each event arrived."""

    def __init__(self, client: httpx.AsyncClient, url: str) -> None:
        self.client, self.url = client, url
        self.lines: list[str] = []
        self.arrived: dict[int, float] = {}
        self._epoch, self._beats = "", 0
        self.skipped = 0

    async def ask(self) -> None:
        has = {"epoch": self._epoch, "beats": self._beats, "lines": len(self.lines)}
        news = (await self.client.get(f"{self.url}news", params=has)).raise_for_status().json()
        self._epoch, self.skipped = news["epoch"], news["skipped"]
        self._beats += len(news["beats"])
        self.lines += news["lines"]
        self.arrived |= {beat["seq"]: time.perf_counter() for beat in news["beats"][-400:]}

    async def listen(self) -> None:
        while "session.closed" not in self.lines[-1]:
            await self.ask()

    async def roll(self, hero: str, sent: dict[int, float]) -> None:
        """Each roll is sent twice, as by a double tap."""
        for _ in range(ROLLS_A_SEAT):
            await self.client.get(f"{self.url}menu")
            body = {"request": secrets.token_hex()}
            body["line"] = f"{hero} rolls savvy using nimble"
            start = time.perf_counter()
            taps = (self.client.post(f"{self.url}play", json=body) for _ in range(2))
            for answer in await asyncio.gather(*taps):
                sent[answer.raise_for_status().json()["seq"]] = start


async def table(campaign: Campaign, links: dict[str, str], export: Path) -> None:
    urls = [*(links[hero] for hero in HEROES), *[links["viewers"]] * VIEWERS]
    readers = [Reader(httpx.AsyncClient(timeout=120, trust_env=False), url) for url in urls]
    await asyncio.gather(*(reader.ask() for reader in readers))
    listening = asyncio.gather(*(reader.listen() for reader in readers))
    sent: dict[int, float] = {}
    start = time.perf_counter()
    await asyncio.gather(*(r.roll(hero, sent) for r, hero in zip(readers, HEROES, strict=False)))
    seconds = time.perf_counter() - start
    campaign.play("session end")
    await asyncio.wait_for(listening, 120)
    campaign.export(export)
    log = export.read_text("utf-8").splitlines()
    whole = sum(reader.lines == log[reader.skipped :] for reader in readers)
    delays = [1000 * (r.arrived[seq] - at) for r in readers for seq, at in sent.items()]
    rolls = len(HEROES) * ROLLS_A_SEAT
    print(f"{len(HEROES)} seats sent {rolls} rolls twice each in {seconds:.1f} s, without pause.")
    print(f"{len(sent)} were rolled. {whole} of {len(readers)} readers hold the exact log.")
    print(f"From a tap to each reader: {spread(delays)}.")
    if (len(sent), whole) != (rolls, len(readers)):
        sys.exit("Events were lost or repeated.")


@contextmanager
def served(location: str) -> Iterator[dict[str, str]]:
    serve = "-m", "legendlog", "serve", location, "--port", "0", "--json"
    with subprocess.Popen([sys.executable, *serve], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            made = [json.loads(server.stdout.readline()) for _ in range(2 + len(HEROES))]
            yield {link["seat"] or link["role"]: link["url"] for link in made}
        finally:
            server.terminate()


def starting(location: str) -> None:
    """In CPU time: a seat gets its page, the latest story and its moves, and the table stops."""
    start = sum(os.times()[2:4])
    sheet = sys.executable, "-m", "legendlog", "sheet", location, "--gm"
    subprocess.run(sheet, stdout=subprocess.DEVNULL, check=True)
    peer = sum(os.times()[2:4]) - start
    with served(location) as links:
        for path in ("", "news", "menu"):
            httpx.get(links[HEROES[0]] + path, timeout=120, trust_env=False).raise_for_status()
    seconds = sum(os.times()[2:4]) - start - peer
    print(f"`serve` answers a seat and stops in {seconds:.1f} s: {seconds / peer:.1f} × `sheet`.")


def main(events: int = 20_000) -> None:
    with tempfile.TemporaryDirectory() as name, found(Path(name, "long.legend")) as campaign:
        page = Path(name, "long.html")
        growth(campaign, events, page)
        if program := shutil.which("chromium"):
            in_browser(page, program)
        else:
            print("Chromium is not on PATH, so the page was not opened.")
        crowding(Path(name))
        campaign.play("session start")
        starting(campaign.source.name)
        with served(campaign.source.name) as links:
            asyncio.run(table(campaign, links, page.with_suffix(".jsonl")))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
