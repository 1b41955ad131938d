"""A throwaway campaign with a ready-made party, to ask for odds when there is no real one."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from legendlog.api.campaign import Campaign
from legendlog.engine.declaring.registry import game_named
from legendlog.engine.syntax.formatting import loading


@contextmanager
def rehearsal(
    game: str, party: str | None, rules: Mapping[str, object], lines: Sequence[str]
) -> Iterator[Campaign]:
    """A temporary campaign with a party, from a file or a bundled name, after some `lines`."""
    chosen = game_named(game)
    bundled = sorted(found.glob("*.toml")) if (found := chosen.file("parties")) else []
    parties = [party] if party else [str(path) for path in bundled[:1]]
    gathering = [loading(chosen, "party", each) for each in parties] or chosen.opening
    with (
        TemporaryDirectory() as folder,
        Campaign.create(Path(folder, "odds.legend"), game, rules, gm=True) as campaign,
    ):
        with campaign.batch():
            campaign.play("session start seed odds")
            for line in (*gathering, *lines):
                campaign.play(line)
        yield campaign
