"""The referee's campaigns in a folder, and the one token that opens them all."""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import chain
from itertools import count as count_from
from pathlib import Path

from legendlog.api.campaign import Campaign
from legendlog.api.imports import fairness, import_into, is_campaign, left_out
from legendlog.engine.declaring.registry import game_named, installed
from legendlog.events.drafts import drafting
from legendlog.events.errors import BadInput, LegendlogError
from legendlog.events.location import name_of
from legendlog.events.replacement import about_dice
from legendlog.events.tables import Tables
from legendlog.projections.wording import count
from legendlog.replays.copies import Copied
from legendlog.replays.importing import Added
from legendlog.replays.sources import ReadOptions
from legendlog.web.links import MADE_FOR, digest, new_token, stored_tokens
from legendlog.web.page import title_of
from legendlog.web.reports import judged
from legendlog.web.titles import same_name, stem_for, title_in

_KEY_FILE = ".legendlog-link"
_DATED = re.compile(r"-\d{4}-\d\d-\d\d-\d{6}$")


def games() -> Iterator[dict[str, object]]:
    """One that cannot be loaded is left out, and `legendlog games` says why."""
    for name in installed():
        with suppress(LegendlogError):
            game = game_named(name)
            presets = {key: each.about for key, each in game.editions.presets.items()}
            yield {"name": name, "title": game.title, "presets": presets}


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.token = ""
        with suppress(OSError, ValueError):
            self.token = (path / _KEY_FILE).read_text("ascii").strip()
        if not re.fullmatch(r"[\w-]{24}", self.token):
            self.replace_token()
        self.doors: dict[bytes, str] = {}
        """Each stored token, with its campaign. A player's link works before that is opened."""
        self._find_doors()

    def replace_token(self) -> None:
        token = new_token()
        with drafting(self.path / _KEY_FILE, private=True) as draft:
            draft.write_text(token, "ascii")
        self.token = token

    def files(self) -> dict[str, Path]:
        return {name_of(Path(p.name)): p for p in self.path.glob("*.legend") if p.is_file()}

    def _find_doors(self) -> None:
        found = []
        for name, path in self.files().items():
            with suppress(LegendlogError):
                tokens = stored_tokens(path)
                found.append((tokens.pop(MADE_FOR, "") != ascii(path.name), name, tokens))
        for _, name, tokens in sorted(found):
            self.claim(name, tokens)

    def claim(self, name: str, tokens: dict[str, str]) -> bool:
        """False for a copy of another file here, whose links those are."""
        keys = [digest(token) for holder, token in tokens.items() if holder != MADE_FOR]
        if any(self.doors.get(key, name) != name for key in keys):
            return False
        self.doors = self.doors | dict.fromkeys(keys, name)
        return True

    def campaigns(self) -> Iterator[dict[str, object]]:
        """The one that changed last comes first."""
        for name, path in sorted(self.files().items(), key=lambda pair: -pair[1].stat().st_mtime):
            try:
                with Campaign.open(path) as campaign:
                    about = f"{campaign.reader.game.title}, "
                    about += count(campaign.writer.store.last_seq(), "event")
                    yield {"file": name, "title": title_of(campaign), "about": about}
            except LegendlogError as error:
                yield {"file": name, "title": name, "problem": str(error)}

    def _is_taken(self, stem: str) -> bool:
        return any(same_name(f"{stem}.legend", name) for name in self.files())

    def _new(self, title: str) -> Path:
        if self._is_taken(stem := stem_for(title)):
            raise BadInput(
                f"There is already a campaign called {title_in(stem)}. Choose another name."
            )
        return self.path / f"{stem}.legend"

    def make(self, title: str, game: str, preset: str) -> str:
        path = self._new(title)
        Campaign.create(path, game, {"preset": preset} if preset else {}).close()
        return path.name

    def bring_in(
        self, source: Path, options: ReadOptions, file: str, title: str, game: str
    ) -> dict[str, object]:
        """Into the campaign `file` or, without one, a new campaign."""
        if file and file not in self.files():
            raise BadInput(f"There is no campaign {file} in this folder.")
        path = self.files()[file] if file else self._new(title)
        match found := import_into(path, source, options, game=None if file else game or None):
            case Added(rolls=0) | Copied(events=0):
                words = "Nothing in it is new."
            case Added():
                words = f"Added {count(found.rolls, 'roll')} in {count(found.sessions, 'session')}."
                words = "\n".join([words, *found.omissions()])
            case Copied() if not file and is_campaign(source):
                words = _restored(path, found)
            case Copied():
                words = f"Added {count(found.events, 'event')}."
            case _:
                words = "\n".join([str(found), *left_out(path, source)])
        return {"file": file or path.name, "words": words}

    def verdict(self, source: Path, options: ReadOptions, name: str) -> dict[str, object]:
        """What a dropped file's dice show and, for a copy of a campaign, what it would restore."""
        report = fairness(source, options, gm=True)
        read = list(report.read.sentences()) if report.read else []
        copy = self._copy(source, name) if is_campaign(source) else None
        return {**judged(report), "read": read, "copy": copy}

    def _copy(self, source: Path, name: str) -> dict[str, str]:
        """A name that is free: that of the campaign here which it is a copy of, or its own."""
        with Campaign.open(source) as campaign:
            game, first = campaign.reader.game.title, next(campaign.events()).hash
        stem = _DATED.sub("", Path(name).stem)
        for path in sorted(self.files().values(), key=lambda path: -len(path.name)):
            with suppress(LegendlogError), closing(Tables.open(path)) as ours:
                stem = path.stem if ours.hash_at(1) == first else stem
        ends = chain(("", " (restored)"), (f" (restored {n})" for n in count_from(2)))
        titles = (title_in(stem) + end for end in ends)
        taken = {title_in(Path(file).stem).casefold() for file in self.files()}
        return {"game": game, "title": next(t for t in titles if t.casefold() not in taken)}


def _restored(path: Path, copied: Copied) -> str:
    words = f"Restored {count(copied.events, 'event')}."
    if copied.incomplete:
        return f"{words} This copy is without the referee's secrets, so it is only for reading."
    with closing(Tables.open(path)) as store:
        if about_dice(store):
            words += (
                " Its open session could repeat dice that the table has seen, so close it and "
                "open a new one before you play on."
            )
    return words
