"""Questions about, and imports from, a file of any kind: which kind is told from the file."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import evolve

from legendlog.api.campaign import Campaign
from legendlog.engine.common import Prepare
from legendlog.engine.common.preparation import in_words
from legendlog.engine.declaring.command import Command, Order
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.registry import game_named, installed, packaged
from legendlog.engine.declaring.table import Glance
from legendlog.engine.playing.dry_run import DryRun
from legendlog.engine.playing.reader import LogReader
from legendlog.events.codec import canonical, encode
from legendlog.events.common import CommandIssued, RollImported
from legendlog.events.errors import BadInput, LegendlogError, Refused
from legendlog.events.jsonl import Export
from legendlog.events.log import Location, holds_store, is_url, open_source, scan
from legendlog.projections.timeline import Beat
from legendlog.projections.wording import listed
from legendlog.replays.copies import Copied, import_copy
from legendlog.replays.importing import Added, import_history, refuse_if_live
from legendlog.replays.sources import Progress, ReadOptions, unwatched
from legendlog.replays.spreadsheet import is_table_of

if TYPE_CHECKING:
    from legendlog.replays.fairness import Report

_AS_FOUND = ReadOptions()
_SMALLEST_DATABASE = 512
_MOST_SEATED = 100


def fairness(
    source: Location,
    options: ReadOptions = _AS_FOUND,
    *,
    gm: bool = False,
    progress: Progress = unwatched,
) -> "Report":
    """Judge whether the dice are fair in a campaign, an export, or another tool's file.

    A campaign's secret rolls count only if `gm` is true. Another tool's hidden rolls always do.
    """
    from legendlog.replays.fairness import assess_campaign, assess_source
    from legendlog.replays.sources.recognise import read

    if is_campaign(source):
        with Campaign.open(source, gm=gm) as campaign:
            return assess_campaign(campaign.reader, options.sides, progress)
    history = read(source, options, progress)
    return assess_source(history, None if history.summary.transcribed else options.sides, progress)


def import_into(
    location: Location,
    source: Location,
    options: ReadOptions = _AS_FOUND,
    *,
    game: str | None = None,
    progress: Progress = unwatched,
) -> Copied | Beat | Added:
    """Import an export, a character or another tool's rolls into the campaign at `location`.

    Either all that is new is added, or nothing is. The result is a `Copied` for an export, a `Beat`
    for a character, and an `Added` for rolls.

    If the campaign does not exist, it is made. Its game is `game` if that is given, or else the
    character's own. For rolls it is a game without rules, with a character for each who rolled.
    """
    from legendlog.replays.sources.recognise import read

    if is_campaign(source):
        with closing(open_source(source)) as copy:
            _check_game(LogReader.of(copy, gm=True), game)
            return import_copy(location, copy)
    path = Path(source)
    if not path.exists():
        raise BadInput(f"There is no file {path} to import.")
    with _campaign(location, game, path) as (campaign, is_new):
        if path.is_file() and (command := campaign.reader.game.hooks.adopt(path)):
            return _adopt(campaign, command)
        refuse_if_live(campaign.writer)
        if path.is_file() and is_table_of(campaign.source, path):
            raise Refused(
                f"{path} is a table of this campaign's own dice, which would then count twice. "
                "Nothing was imported."
            )
        try:
            history = read(path, options, progress)
        except BadInput:
            _refuse_if_a_character(path, campaign)
            raise
        name = path.resolve().name.encode(errors="replace").decode()
        added = import_history(campaign.writer, name, history, progress, options.overlap)
        return evolve(added, characters=_seat_speakers(campaign)) if is_new else added


def left_out(location: Location, source: Location) -> list[str]:
    """The sentence, if one is needed, that lists what importing a character's file leaves out."""
    with Campaign.open(location) as campaign:
        lost = campaign.reader.game.hooks.left_out(Path(source))
    return [f"Left out: {listed(lost)}."] if lost else []


def prepared_from(location: Location, source: Location) -> list[list[str]]:
    """What importing a file prepares, in paragraphs for the referee."""
    with Campaign.open(location) as campaign:
        game = campaign.reader.game
    command = game.hooks.adopt(Path(source))
    return in_words(game, command) if isinstance(command, Prepare) else []


def _seat_speakers(campaign: Campaign) -> tuple[str, ...]:
    """Make characters of those who rolled in the open, the most active first."""
    game = campaign.reader.game
    if not _takes_newcomers(game):
        return ()
    rolls = (line.event for line in scan(campaign.source, RollImported) if not line.secret)
    speakers = Counter(roll.who for roll in rolls if isinstance(roll, RollImported) and roll.who)
    with campaign.batch():
        for command in game.hooks.newcomers([who for who, _ in speakers.most_common(_MOST_SEATED)]):
            # Another tool's names may be too long here, or differ only in their letter case.
            with suppress(Refused):
                campaign.run(command)
    return tuple(sheet.name for sheet in campaign.sheets() if sheet.seat)


def _takes_newcomers(game: Game[Any]) -> bool:
    return "newcomers" in vars(game.hooks)


def _adopter(path: Path) -> Game[Any] | None:
    games = map(game_named, packaged() if path.is_file() else ())
    return next((game for game in games if game.hooks.adopt(path)), None)


def _game_for(source: Path) -> str:
    plain = (g for g in map(game_named, packaged()) if not g.has_rules and _takes_newcomers(g))
    if found := _adopter(source) or next(plain, None):
        return found.name
    raise BadInput(
        f"That campaign does not exist, and {source} is not an export that could restore it. "
        f"To start one with it, add --game {'|'.join(installed())}."
    )


def is_campaign(source: Location) -> bool:
    """Whether a source is a campaign, a backup or an export, and not another tool's file."""
    if is_url(source):
        return True
    path = Path(source)
    if not path.is_file():
        return False
    if path.stat().st_size >= _SMALLEST_DATABASE and holds_store(path):
        return True
    with suppress(LegendlogError):
        return next(Export(path).records(), None) is not None
    return False


def _check_game(history: LogReader, game: str | None) -> None:
    if game is not None and game_named(game) is not history.game:
        raise BadInput(
            f"{history.source.name} is a campaign of {history.game.title}, not of "
            f"{game_named(game).title}. Leave out --game."
        )


@contextmanager
def _campaign(
    location: Location, game: str | None, source: Path
) -> Iterator[tuple[Campaign, bool]]:
    """The campaign to add to, and whether it is new. A new one is gone if the import fails."""
    from legendlog.events.store import Store

    if Store.exists(location):
        if not is_campaign(location):
            raise BadInput(
                f"{location} is not a campaign. The campaign comes first, and then the file to "
                "import: legendlog import NAME.legend SOURCE"
            )
        with Campaign.open(location) as campaign:
            _check_game(campaign.reader, game)
            yield campaign, False
    else:
        with Campaign.creating(location, game or _game_for(source), {}) as campaign:
            yield campaign, True
        campaign.close()


def _adopt(campaign: Campaign, command: Command) -> Beat | Copied:
    with campaign.batch():
        if isinstance(command, Prepare):
            ready = campaign.writer.projection().state.common.prepared
            same = all(ready.get(entry.name) == entry.steps for entry in command.entries)
            return Copied(0) if same else campaign.run(command)
        parts = command.stands_for(Glance(campaign.state(), campaign.reader.game)) or [command]
        wanted = {(part.spec.wire, canonical(encode(part))) for part in parts}
        undone = campaign.reader.retractions()
        for seq, issued, *_ in scan(campaign.source, CommandIssued):
            assert isinstance(issued, CommandIssued)
            if not undone.of(seq):
                wanted.discard((issued.command, canonical(issued.args)))
        trial = DryRun(campaign.reader.game, campaign.writer.projection().state)
        # A refusal is left to `run`, which words it so that it gives no secret away.
        with suppress(Refused):
            if not (wanted and any(trial.events(Order(part)) for part in parts)):
                return Copied(0)
        return campaign.run(command)


def _refuse_if_a_character(path: Path, campaign: Campaign) -> None:
    if other := _adopter(path):
        what = "preparation" if isinstance(other.hooks.adopt(path), Prepare) else "a character"
        raise BadInput(
            f"{path} is {what} for {other.title}, and {campaign.source.name} is a "
            f"campaign of {campaign.reader.game.title}. To start one for it: "
            f"legendlog import NEW.legend {path} --game {other.name}"
        ) from None
