"""The events of every game."""

from typing import Literal

from attrs import frozen

from legendlog.events.base import Document, Event, Traits, event
from legendlog.events.fields import Named, Words

FORMAT = 1
"""The version of the log and of the store that this release writes."""

DiceSource = Literal["seeded", "secret", "physical", "reused", "imported"]


@event("campaign.created")
class CampaignCreated(Event):
    game: str
    settings: Document
    format: int
    setup: int = 0
    """How many of the first commands are part of making it, and so cannot be undone."""
    origin: str | None = None
    """For a simulated run that was kept: what to repeat to get it again."""
    nonce: str | None = None
    """Random, so that no two campaigns start with the same hash."""


@frozen
class Ruling:
    concerns: int
    reason: str


@frozen
class Bonus:
    amount: int
    """In the roller's favour if it is above 0."""
    reason: str


@event("command.issued")
class CommandIssued(Event):
    command: Words
    args: Document
    events: int
    """How many of the following lines it caused."""
    rolled: tuple[int, ...] | None = None
    """The physical dice that were typed in with it."""
    amends: int | None = None
    ruling: Ruling | None = None
    modifiers: tuple[Bonus, ...] | None = None
    helpers: tuple[str, ...] | None = None
    each: tuple[str, ...] | None = None
    """Those for whom it is run again, after the one that `args` names."""
    nonce: Words | None = None
    """Random text in a command that a phone witnessed, so that its digest tells nothing."""


@event("command.sealed")
class CommandSealed(Event):
    """The open end of a secret command, so that the players can tell one from the next."""

    first: int


@event("referee.awaited")
class RefereeAwaited(Event):
    """From here on, or no longer, something hidden must act before anyone else can."""

    on: bool


@event("command.retracted")
class CommandRetracted(Event):
    """Lines `first` to `last` no longer count, though they stay in the log."""

    first: int
    last: int


@event("session.opened")
class SessionOpened(Event):
    """A session began, and committed to the seeds of its dice."""

    commitment: str | None = None
    secret_commitment: str | None = None
    chosen: bool = False
    """The user named the seed, and so could know the dice."""
    code: str | None = None
    """The version of the rules code."""
    title: str | None = None


@event("session.closed")
class SessionClosed(Event):
    seed: str | None = None
    offset: int | None = None


@event("dice.stirred", version=2)
class DiceStirred(Event):
    """From here on, both streams of dice depend on their seed and on `text` alone."""

    text: Words
    offset: int
    witness: Words | None = None
    """The seat whose phone gave the text, for the roll that follows."""
    phone: Words | None = None
    command: Words | None = None
    """The digest of that roll's command, which was fixed before the phone was asked."""


@event("dice.stirred")
class OldStir(Event):
    """A stir that builds on all before it, so that a referee could steer it. None is written."""

    text: Words
    offset: int


@event("dice.rolled")
class DiceRolled(Event):
    source: DiceSource
    dice: tuple[tuple[int, int], ...]
    offset: int | None = None
    of: int | None = None
    values: tuple[int, ...] | None = None
    """What each face is worth, for dice with custom faces."""


@event("roll.totalled")
class RollTotalled(Event):
    """The account of a dice expression's roll, with its working and its total."""

    who: str | None
    expression: Words
    working: Words
    total: int
    purpose: Words | None = None
    versus: int | None = None
    """The total that makes it a success."""


@event("roll.imported")
class RollImported(Event):
    who: str | None
    formula: Words
    total: Words | None
    """As the other tool wrote it, since it may be a fraction."""
    when: Words | None
    dropped: tuple[int, ...]
    """Positions, from 0, of the dice that did not count."""
    key: Words
    """The same for this roll in every copy of its source."""
    unrecorded: tuple[int, ...] | None = None
    """The size of each die that was thrown, but whose face the source lacks. 0 is unknown."""
    transcribed: bool = False
    """It comes from a table or a list of throws, and not from a virtual tabletop's own log."""
    by_hand: tuple[int, ...] | None = None
    """Positions, from 0, of the dice that were thrown by hand and typed into the other tool."""


@event("note.made")
class NoteMade(Event):
    text: Words


@event("name.changed", traits=Traits("{who} is now called {name}.", "note", wide=True))
class NameChanged(Event):
    """The one who was called `who` is now called `name`."""

    who: str
    name: Named


@event("rule.changed", traits=Traits(wide=True))
class RuleChanged(Event):
    key: Words
    value: Words
    settings: Document
    """All the settings from here on."""


@event("secret.revealed")
class SecretRevealed(Event):
    line: Document


@event("secret_seed.revealed")
class SecretSeedRevealed(Event):
    session: int
    seed: str


@frozen
class Withheld(Event):
    """Stands for a secret line that this reader may not see. It is never logged."""

    wire = "withheld"
    version = 1
