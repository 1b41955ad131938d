"""How the work grows with a campaign: each job at one size, and at ten times that.

The peer of each job is itself at the smaller size, so a linear one shows about 10x.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from legendlog import Campaign
from legendlog.web import write_page


def campaign_of(folder, game, lines):
    campaign = Campaign.create(Path(folder, "growth.legend"), game, gm=True)
    with campaign.batch():
        for line in ("session start", *lines):
            campaign.play(line)
    return campaign


def page(game, lines):
    def job(folder, size):
        with campaign_of(folder, game, lines(size)) as campaign:
            start = process_time()
            write_page(campaign, Path(folder, "growth.html"))
            return process_time() - start, campaign.head.seq

    return job


def reveals(secret, name, order=iter):
    """All the secrets are made first, and then revealed, by default from the oldest on."""

    def job(folder, size):
        lines = [
            "party from nobodies",
            *"\n".join(secret.format(n=n) for n in range(size)).splitlines(),
        ]
        with campaign_of(folder, "rising", lines) as campaign:
            firsts = [beat.seq for beat in campaign.timeline() if beat.entries[0].secret][:size]
            start = process_time()
            with campaign.batch():
                for n, seq in order([*enumerate(firsts)]):
                    campaign.play(f"reveal {name.format(n=n, seq=seq)}")
            return process_time() - start, campaign.head.seq

    return job


def verifying(game, lines):
    def job(folder, size):
        with campaign_of(folder, game, lines(size)) as campaign:
            start = process_time()
            assert campaign.verify().ok
            return process_time() - start, campaign.head.seq

    return job


def prepared_foes(size):
    yield "party from nobodies"
    yield from (f'prepare obstacle "Rat {n}" monster 1' for n in range(size))
    yield from (f'bring in "Rat {n}"' for n in range(size))


def lamashtu_fights(*ending):
    def lines(size):
        yield "party from wardens"
        for n in range(size):
            yield from (f"foe bandit as Hob{n}", "encounter", "next", "next")
            yield from (line.format(n=n) for line in (*ending, "encounter ends"))

    return lines


def mist_scenes(size):
    yield "party from wayfarers"
    for n in range(size):
        yield from (f'scene "Road {n}"', f'enemy "Wolf {n}" with hungry', f'oriel acts "run {n}"')


def rising_foes(size):
    yield "party from nobodies"
    for n in range(size):
        yield from (f'obstacle "Rat {n}" monster 1', f'ash resists "Rat {n}" with savvy')


def items(size):
    yield "party from nobodies"
    yield from (f'ash gains "pebble {n}"' for n in range(size))


CAME = 'secret obstacle "Rat {n}" monster 1'
WENT = '\nash passes\n"Rat {n}" leaves\nash gains 1 tail'
JOBS = {
    "page, Lamashtu fights whose foes stay": (page("lamashtu", lamashtu_fights()), 50),
    "page, Lamashtu fights whose foes die": (page("lamashtu", lamashtu_fights("Hob{n} dies")), 50),
    "page, Mist scenes": (page("mist", mist_scenes), 50),
    "page, obstacles that all stay": (page("rising", rising_foes), 50),
    "page, items on one sheet": (page("rising", items), 50),
    "revealing rolls": (reveals("secret roll d20", "{seq}"), 100),
    "revealing foes that came and went": (reveals(CAME + WENT, '"Rat {n}"'), 400),
    "revealing foes that are all hidden at once": (reveals(CAME, '"Rat {n}"'), 100),
    "revealing those from the newest back": (reveals(CAME, '"Rat {n}"', reversed), 100),
    "foes prepared and brought in, then verify": (verifying("rising", prepared_foes), 30),
}

if __name__ == "__main__":
    for title, (job, size) in JOBS.items():
        if all(word in title for word in sys.argv[1:]):
            found = []
            for each in (2, size, 10 * size):
                with TemporaryDirectory() as folder:
                    found.append(job(folder, each))
            _warming, (small, few), (large, many) = found
            print(
                f"{title}: {size} ({few:,} events) in {small:.2f} s, {10 * size} ({many:,}) in "
                f"{large:.2f} s: {large / small:.1f}x",
                flush=True,
            )
