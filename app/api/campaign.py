"""A campaign, as a program sees it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, cast

from attrs import evolve

from legendlog.engine.common import ChangeRule, Prepare, Reveal, Undo
from legendlog.engine.common.preparation import command_of, in_words
from legendlog.engine.declaring.command import Command, LogCommand, Order, Query
from legendlog.engine.declaring.explanation import Explanation
from legendlog.engine.declaring.registry import game_named
from legendlog.engine.declaring.table import Glance
from legendlog.engine.expressions import starts_with_dice
from legendlog.engine.inputs.names import pick
from legendlog.engine.playing.choices import grants_in
from legendlog.engine.playing.choosing import choose
from legendlog.engine.playing.deciding import starting_state
from legendlog.engine.playing.dry_run import DryRun
from legendlog.engine.playing.explaining import forecast
from legendlog.engine.playing.hidden import Sensitive
from legendlog.engine.playing.reader import LogReader
from legendlog.engine.playing.recording import BadDice
from legendlog.engine.playing.writer import CampaignWriter, HalfDone
from legendlog.engine.syntax.completion import Completion, complete
from legendlog.engine.syntax.formatting import format_command
from legendlog.engine.syntax.parser import Parsed, parse, pasted
from legendlog.engine.syntax.resolving import resolve
from legendlog.events.chain import Head, receipt
from legendlog.events.codec import Undecodable, decode, encode
from legendlog.events.common import DiceRolled, SecretRevealed
from legendlog.events.errors import BadInput, Refused
from legendlog.events.jsonl import Export
from legendlog.events.log import Line, Location, Source, line_of, open_source, read, withheld
from legendlog.projections.projection import Projection
from legendlog.projections.sheet import Sheet
from legendlog.projections.telling import tell
from legendlog.projections.timeline import Beat, beat, commands
from legendlog.projections.wording import listed
from legendlog.replays.audit import Audit, audit
from legendlog.replays.copies import Copied, export
from legendlog.replays.memory import Known, about, with_histories
from legendlog.replays.spreadsheet import export_rolls
from legendlog.replays.verification import Verification, verify

if TYPE_CHECKING:
    from legendlog.replays.backups import Backup

_SECRET_REASON = "That is refused for a reason that is secret. With --gm it is shown."


class Campaign:
    """An open campaign or export. All that it returns is the players' view, unless `gm`.

    Each thread needs its own. Any number of them, in any number of processes, may write at once.
    """

    def __init__(self, source: Source, gm: bool = False) -> None:
        self.source = source
        self.gm = gm

    @classmethod
    def open(cls, location: Location, *, gm: bool = False) -> Self:
        """Open a campaign file, an export or a PostgreSQL URL."""
        return cls(open_source(location), gm)

    @classmethod
    def create(
        cls,
        location: Location,
        game: str,
        rules: Mapping[str, object] | None = None,
        *,
        gm: bool = False,
    ) -> Self:
        """Start a campaign, with any house rules. Nothing is ever overwritten."""
        with cls.creating(location, game, rules or {}, gm=gm) as campaign:
            return campaign

    @classmethod
    @contextmanager
    def creating(
        cls, location: Location, game: str, rules: Mapping[str, object], *, gm: bool = False
    ) -> Iterator[Self]:
        """Start a campaign and fill it in a `with` block. If the block fails, nothing is left."""
        from legendlog.events.store import Store

        chosen = game_named(game)
        with Store.creating(location) as store:
            CampaignWriter.found(store, chosen, chosen.editions.starting(rules))
            yield cls(store, gm)

    def close(self) -> None:
        self.source.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @cached_property
    def reader(self) -> LogReader:
        return LogReader.of(self.source, self.gm)

    @cached_property
    def writer(self) -> CampaignWriter:
        if isinstance(self.source, Export):
            raise BadInput(
                f"{self.source.name} is an export, which can only be read. "
                f"To play on: legendlog import NEW.legend {self.source.name}"
            )
        return CampaignWriter(cast(Any, self.source))

    def projection(self, at: int | None = None) -> Projection[Any]:
        if at is not None or isinstance(self.source, Export):
            return self.reader.fold(at, both=self.gm)
        self.writer.catch_up()
        return self.writer.projection(self.gm)

    def parse(self, line: str, folder: Path | None = Path()) -> Parsed | None:
        """Read a line without running it. A blank line or a comment gives None.

        Files that the line names are looked for in `folder`. Without one, it may name none.
        """
        return pasted(self.reader.game, line) or parse(self.reader.game, line, folder)

    def play(self, line: str | Parsed, *, seat: str | None = None) -> Beat:
        """Run a line as typed at the prompt, and commit it. `Refused` means nothing changed.

        With `seat`, the line must be one that this character's player may give.
        """
        parsed = self.parse(line, None if seat else Path()) if isinstance(line, str) else line
        if parsed is None:
            raise Refused("That line is empty.")
        writer = self.writer
        with writer.transaction():
            if not writer.projection().complete:
                raise Refused(
                    "This is a players' copy, without the referee's secrets, so play cannot go on "
                    "in it. Import the referee's copy (`export --gm`) under a new name."
                )
            if seat is not None:
                order = choose(writer.game, writer.projection(gm=False), parsed)
                refuse_unless_seats(order, seat)
                lines = writer.execute(order, openly=True)
            else:
                try:
                    lines = writer.execute(choose(writer.game, writer.projection(), parsed))
                except Refused as refusal:
                    raise refusal if self.gm else self._for_the_players(refusal, parsed) from None
                except HalfDone:
                    if self.gm or writer.projection(gm=False) is writer.projection():
                        raise
                    raise HalfDone(_SECRET_REASON) from None
            shown = lines if self.gm else [withheld(line) for line in lines]
            return self._beat(writer.projection(self.gm), shown)

    def would_reveal(self, line: str | Parsed) -> list[str]:
        """The sentences that a `reveal` would publish, without logging it. Other lines give none.

        They are secret until then, so they are for the referee's eyes even without `gm`.
        """
        parsed = self.parse(line) if isinstance(line, str) else line
        if not (parsed and any(isinstance(order.command, Reveal) for order in parsed.readings)):
            return []
        writer = self.writer
        writer.catch_up()
        try:
            command = choose(writer.game, writer.projection(), parsed).command
            records = writer.to_reveal(command) if isinstance(command, Reveal) else []
        except Refused as refusal:
            raise refusal if self.gm else self._for_the_players(refusal, parsed) from None
        lines = (line_of(record) for record in records if record.type != DiceRolled.wire)
        return [tell(writer.projection(), n, self.reader.format_command).text for n in lines]

    def would_prepare(self, line: str | Parsed) -> list[list[str]]:
        """What a line would prepare from a file or from pasted text, as paragraphs of sentences.

        They are for the referee's eyes even without `gm`. Other lines give none.
        """
        parsed, game = self.parse(line) if isinstance(line, str) else line, self.reader.game
        command = parsed.readings[0].command if parsed and parsed.readings else None
        if not (command and command.spec.sealed):
            return []
        state = self.projection().state
        parts = resolve(game, state, command).stands_for(Glance(state, game)) or ()
        return [each for p in parts if isinstance(p, Prepare) for each in in_words(game, p)]

    def _for_the_players(self, refusal: Refused, parsed: Parsed) -> Refused:
        """Reword a refusal from the players' state alone, so that it gives no secret away."""
        game, players = self.writer.game, self.writer.projection(gm=False)
        if isinstance(refusal, Sensitive):
            return Refused(refusal.public)
        if players is self.writer.projection():
            return refusal
        try:
            order = choose(game, players, parsed)
            if isinstance(order.command, LogCommand | ChangeRule | Undo) or order.prepare:
                return refusal
            DryRun(game, starting_state(players, order), bool(players.session)).rolls(order)
        except Refused as theirs:
            return theirs
        if isinstance(refusal, BadDice):
            return refusal
        return Refused(_SECRET_REASON)

    def _beat(self, projection: Projection[Any], lines: list[Line]) -> Beat:
        # What a reveal retells may have been taken back since.
        retells = any(isinstance(line.event, SecretRevealed) for line in lines)
        retractions = projection.retractions if retells else None
        return beat(projection, lines, self.reader.format_command, retractions)

    def run(self, command: Command, *, rolled: Iterable[int] = (), secret: bool = False) -> Beat:
        """Run a command object, as `play` runs a line."""
        if type(command) not in self.reader.game.commands.values():
            raise Refused(f"{self.reader.game.title} has no command {type(command).__name__}.")
        try:
            command = decode(encode(command), type(command))
            faces = decode(list(rolled), tuple[int, ...])
        except (Undecodable, TypeError) as error:
            raise Refused(
                f"{type(command).__name__} has a field of the wrong type: {error}."
            ) from error
        return self.play(Parsed((Order(command, faces, secret),)))

    def batch(self) -> AbstractContextManager[None]:
        """Commit all the commands of a `with` block together, or none if an error leaves it.

        Show no result before the block ends, or a failed block is a preview of the dice.
        """
        return self.writer.transaction()

    def state(self, at: int | None = None) -> Any:
        """A copy of the game's own state, now or just after event `at`."""
        return self.projection(at).copy_state()

    def sheets(self, at: int | None = None) -> list[Sheet]:
        return self.projection(at).sheets()

    def sheet(self, who: str, at: int | None = None) -> Sheet:
        sheets = {sheet.name: sheet for sheet in self.sheets(at)}
        return sheets[pick(who, sheets, "sheet for")]

    def history(self, who: str, at: int | None = None) -> Sheet:
        """A sheet with added sections, of the style `history`, that tell how it came to be so."""
        return with_histories(self.reader, [self.sheet(who, at)], at)[0]

    def about(self, name: str) -> Known:
        """All that is known of a person, a place or a thing, present or gone."""
        return about(self.reader, name)

    def scene(self, at: int | None = None) -> Sheet:
        return self.reader.game.projector.scene(self.projection(at).state)

    def waiting(self) -> str:
        """Say who must decide or act next. The text is empty if the table waits for nobody."""
        return self.reader.game.projector.waiting(self.projection().state)

    def upgrades(self) -> list[str]:
        """What each newer revision of the game would change. The line `upgrade` takes them all."""
        return self.reader.game.editions.newer(self.projection().state.rules)

    def prepared(self) -> dict[str, list[str]]:
        """The lines that are prepared under each name. Players see only what was brought in."""
        game, prepared = self.reader.game, self.projection().state.common.prepared
        return {
            name: [
                format_command(game, Order(command_of(game, s), secret=s.private)) for s in steps
            ]
            for name, steps in prepared.items()
        }

    def events(self) -> Iterator[Line]:
        return self.reader.lines()

    def timeline(self, session: int | None = None) -> Iterator[Beat]:
        """Tell each command in words, with what it changed on the sheets."""
        last = 0
        for told, _, _ in self.reader.timeline():
            last = told.session
            if session is not None and last > session > 0:
                return
            if session in (None, last):
                yield told
        if session is not None and not 1 <= session <= last:
            raise BadInput(f"There is no session {session}. The log reaches session {last}.")

    @property
    def head(self) -> Head:
        return self.projection().head

    def since(self, head: Head) -> list[Beat]:
        """The commands that were logged after an earlier `head`, by this program or any other."""
        groups = list(commands(read(self.source, self.gm, head)))
        projection = self.projection()
        return [self._beat(projection, group) for group in groups]

    def receipt(self) -> str:
        return receipt(self.head)

    def odds(self, line: str | Parsed) -> Explanation:
        """The exact odds of a line's roll, or of a dice expression, without rolling."""
        if isinstance(line, str) and starts_with_dice(line):
            line = f"roll {line}"
        parsed = self.parse(line, None) if isinstance(line, str) else line
        if parsed is None:
            raise Refused("Say what to give the odds of.")
        projection = self.projection()
        order = choose(self.reader.game, projection, parsed)
        return forecast(self.reader.game, starting_state(projection, order), order)

    def complete(self, line: str) -> list[Completion]:
        return complete(self.reader.game, self.projection().state, line)

    def audit(self, seq: int | None = None) -> Audit:
        """Check and explain the roll that event `seq` is part of, or else the latest roll."""
        return audit(LogReader.of(self.source, self.gm, check=False), seq)

    def verify(self, receipts: Iterable[str] = ()) -> Verification:
        return verify(self.source, self.gm, receipts)

    def export(self, path: str | Path) -> Copied:
        """Write the log as JSON Lines: the players' copy or, if `gm`, everything."""
        return export(self.source, Path(path), self.gm)

    def backup(self, path: str | Path | None = None) -> "Backup":
        """Copy everything, secrets and seeds too, to a private file. Others may be writing."""
        from legendlog.replays.backups import backup

        return backup(self.source, path)

    def export_rolls(self, path: str | Path) -> int:
        """Write a CSV row for each die, and return how many."""
        return export_rolls(self.reader, Path(path))


def refuse_unless_seats(order: Order, seat: str, agreed: bool = False) -> None:
    """Refuse what a seat may not do. If the referee `agreed`, a bonus, help or a grant passes."""
    command, field = order.command, order.command.spec.seat
    asked = evolve(order, modifiers=(), helpers=()) if agreed else order
    if not field or asked != Order(command, order.rolled) or isinstance(command, Query):
        raise Refused("Only the referee can do that.")
    if getattr(command, field) != seat:
        raise Refused(f"This seat acts only for {seat}.")
    if not agreed and (taken := grants_in(command)):
        raise Refused(f"Only the referee can grant that ({listed(taken)}). Ask the referee.")
