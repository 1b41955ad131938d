"""Characters, allies and foes: bringing them in, and changing their stat blocks."""

from functools import lru_cache
from typing import Annotated, ClassVar

from attrs import evolve, frozen

from legendlog import kit
from legendlog.games.fifth import bestiary
from legendlog.games.fifth.blocks import Block, Entry, Trait
from legendlog.games.fifth.describing import summary
from legendlog.games.fifth.economy import counters_of
from legendlog.games.fifth.health import set_hp, set_most_hp, show_wounds
from legendlog.games.fifth.party import Party, read_party
from legendlog.games.fifth.state import Creature, Figures, Side, State, Table, Who, game
from legendlog.games.fifth.typed import read_typed, split_name
from legendlog.kit import (
    Command,
    Event,
    Figure,
    FromFile,
    Library,
    Name,
    New,
    Prose,
    Quoted,
    Range,
    Ref,
    Refused,
    Rest,
    Shown,
    Told,
)

_LONGEST_NAME = 60

Has = Annotated[
    Prose,
    Rest(),
    Shown("figures", "at hand", hint="such as hp 33, ac 15, longsword +5 1d8+3 slashing"),
]
Monster = Annotated[Name, Ref("monster", lambda state, _: bestiary.names())]


@game.event("fifth.entered", screen="enters")
class Entered(Event):
    who: str
    side: Side

    def apply(self, state: State) -> None:
        if self.who in state.creatures:
            raise ValueError(f"{self.who} is here already")
        state.creatures[self.who] = Creature(self.who, self.side)

    def told(self) -> Told:
        if self.side == "foe":
            return Told(f"{self.who} appears.", "bad")
        return Told(f"{self.who} joins{' as an ally' * (self.side == 'ally')}.", "good")


@game.event("fifth.figures_given", screen="changes")
class FiguresGiven(Event):
    who: str
    block: Annotated[Block, Library()]
    hp: int
    counters: Annotated[tuple[tuple[str, Figure], ...], Library()]
    hidden: bool = False

    def apply(self, state: State) -> None:
        figures = state.figures.setdefault(self.who, Figures(self.block, self.hp, self.block.hp))
        figures.most_hp = max(1, self.block.hp - figures.drained)
        figures.block, figures.hp, figures.counters = self.block, self.hp, dict(self.counters)

    def stays_hidden(self) -> bool:
        return self.hidden

    def told(self) -> str:
        if self.hidden:
            return f"{self.who} starts with {self.hp} hp and AC {self.block.ac}."
        return f"{self.who} has {self.hp}/{self.block.hp} hp and AC {self.block.ac}."


@game.event("fifth.text_kept", wide=False, tone="quiet")
class TextKept(Event):
    who: str
    text: Annotated[tuple[Trait, ...], Library()]

    def apply(self, state: State) -> None:
        state.creatures[self.who].text = self.text

    def told(self) -> str:
        return f"{self.who}'s sheet keeps {kit.count(len(self.text), 'entry', 'entries')} as text."


@game.event("fifth.lore_kept", private=True, wide=False, tone="quiet")
class LoreKept(TextKept):
    """A foe's text. It is apart from the figures, so that showing those gives none of it away."""


@lru_cache(maxsize=256)
def _apart(block: Block) -> tuple[Block, tuple[Trait, ...]]:
    """What is played of a stat block, and what is only text."""
    text = (*block.traits, *(Trait(each.name, each.text) for each in block.actions if each.text))
    actions = tuple(evolve(each, text=None) for each in block.actions)
    return evolve(block, actions=actions, traits=()), text


def enter(table: Table, name: str, side: Side, block: Block, hp: int | None) -> None:
    (played, text), state = _apart(block), table.state
    hidden = side == "foe" and state.rules.foe_figures == "hidden"
    table.record(Entered(name, side))
    table.record(FiguresGiven(name, played, hp or block.hp, counters_of(played), hidden))
    if text:
        table.record((LoreKept if side == "foe" else TextKept)(name, text))
    if hp is not None and hp < block.hp:
        set_hp(table, state.creatures[name], hp)


@game.command("fifth.enter", enters="who")
class Enter(Command):
    """Bring in a creature with its whole stat block, so that the log stands by itself."""

    who: Name
    block: Block | None = None
    side: Side = "foe"
    hp: Annotated[int, Range(0, 100_000)] | None = None
    copies: Annotated[int, Range(1, 50)] = 1
    kind: Name | None = None
    has: Prose | None = None
    """These two are the monster that it started from and what was typed, to show its line again."""

    def as_typed(self) -> Command:
        if self.kind == self.who and self.side == "foe" and not self.has:
            return Summon(self.who, self.copies)
        read = self.block and not self.kind and f"hp {self.block.hp}, ac {self.block.ac}"
        return _LINES[self.side](self.who, self.has or read or "", self.kind)

    def in_words(self) -> list[str]:
        return summary(Entry(self.who, self.block)) if self.block else []

    def run(self, table: Table) -> None:
        if not self.block:
            raise Refused(f"Give the figures, as in: {self.side} {self.who} hp 22, ac 13")
        for _ in range(self.copies):
            names = game.names(table.state)
            if self.side == "character":
                kit.refuse_taken(self.who, names)
            if len(name := kit.numbered(self.who, names)) > _LONGEST_NAME:
                raise Refused(f"{self.who} is taken, and too long to be given a number.")
            enter(table, name, self.side, self.block, self.hp)


@frozen(slots=False)
class _Typed(Command):
    who: Annotated[Name, New()]
    has: Has = ""
    kind: Annotated[Monster | None, Shown("start from this monster")] = None

    side: ClassVar[Side]

    def _entering(self, prepared: list[str]) -> Enter:
        literal = self.who, self.has.lstrip(":, ")
        typed = f"{self.who} {self.has}".strip()
        who, has = literal if isinstance(self.who, Quoted) or self.kind else split_name(typed)
        if not (has or self.kind) and (ready := kit.either_number(who, prepared)):
            return Enter(ready)
        kind = self.kind
        if not kind and self.side != "character":
            try:
                block, hp = read_typed(has)
            except Refused:
                if not (kind := _monster_called(who, alone=not has)):
                    raise
                who = kind
        if kind or self.side == "character":
            block, hp = read_typed(has, bestiary.monster(kind) if kind else None)
        return Enter(who, block, self.side, hp, kind=kind, has=has or None)

    def understood(self, table: Table) -> Command:
        return self._entering([*table.state.common.prepared])

    def stands_for(self, table: Table) -> list[Command]:
        return [self.understood(table)]

    def in_parts(self) -> list[Command]:
        return [self._entering([])]


def _monster_called(typed: str, alone: bool) -> str | None:
    """The monster of just that name. For a name `alone`, the refusal offers those like it."""
    found, offer = _look_up(typed)
    if found or not alone:
        return found
    advice = "For one of your own, add its figures: hp 22, ac 13"
    raise Refused(f"There is no monster “{typed:.60}”.{offer} {advice}")


@lru_cache(maxsize=8)
def _look_up(typed: str) -> tuple[str | None, str]:
    """A monster's name, or else a sentence with those like it. Each reading of a line asks."""
    names = bestiary.names()
    if found := kit.either_number(typed, names):
        return found, ""
    if alike := kit.matches(kit.singular(typed, names), names):
        return None, f" Did you mean {kit.listed(alike[:8], 'or')}?"
    return None, kit.suggestion(typed, names)


@game.command(
    "fifth.character",
    "character {who} [{has}]",
    examples=("character Pip hp 33/33, ac 15, dex 16, shortsword +5 1d6+3 piercing",),
    joins=True,
    title="Make a character",
)
class Create(_Typed):
    """Make a player's character. It needs hit points and an AC, and can have much more."""

    side: ClassVar[Side] = "character"


@game.command(
    "fifth.foe",
    "foe|enemy|monster {who} [{has}]",
    "foe|enemy|monster {kind} as {who} [: {has}]",
    examples=("foe Lurker hp 22, ac 13, claw +4 1d6+2 slashing", "foe ogre as Grukk: hp 80"),
    enters="who",
    title="Foe of your own",
)
class Face(_Typed):
    """Bring in a foe of your own, or one of the bundled monsters with changes."""

    side: ClassVar[Side] = "foe"


@game.command(
    "fifth.ally",
    "ally {who} [{has}]",
    "ally {kind} as {who} [: {has}]",
    examples=("ally wolf as Ember",),
    enters="who",
    title="New ally",
    rank="rare",
)
class Befriend(_Typed):
    """Bring in a creature who fights for the party. Its figures are open."""

    side: ClassVar[Side] = "ally"


_LINES: dict[Side, type[_Typed]] = {"character": Create, "foe": Face, "ally": Befriend}


@game.command(
    "fifth.summon",
    "bring [in] [{copies}] {kind}",
    examples=("bring in 3 goblin warriors",),
    title="Bring in a monster",
    rank="first",
)
class Summon(Command):
    """Bring in one of the bundled monsters. What you have prepared under that name comes first."""

    kind: Annotated[
        Name, Ref("monster", lambda state, _: bestiary.names(), new=True), Shown("monster", "first")
    ]
    copies: Annotated[int, Range(1, 50), Shown("how many", "at hand")] = 1

    def understood(self, table: Table) -> Command:
        typed, prepared = kit.without_article(self.kind), table.state.common.prepared
        exact = kit.either_number(typed, bestiary.names())
        ready = kit.either_number(typed, prepared)
        if ready or (not exact and kit.matches(kit.singular(typed, prepared), prepared)):
            return kit.BringIn(ready or kit.singular(typed, prepared), self.copies)
        name = exact or _monster_called(typed, alone=True) or typed
        return Enter(name, bestiary.monster(name), copies=self.copies, kind=name)

    def stands_for(self, table: Table) -> list[Command]:
        return [self.understood(table)]


def _revise(table: Table, who: Creature, block: Block, hp: int | None) -> None:
    """What was lost or spent stays so, as far as the new maximums allow."""
    (played, text), was = _apart(block), table.state.figures_of(who.name)
    spent = {label: (each.most or 0) - each.value for label, each in was.counters.items()}
    counters = tuple(
        (label, full.moved(-spent.get(label, 0))) for label, full in counters_of(played)
    )
    kept = was.hp and max(1, block.hp - (was.block.hp - was.hp))
    table.record(FiguresGiven(who.name, played, kept, counters))
    if who.side == "foe" and (text or who.text):
        table.record(LoreKept(who.name, text))
    elif text != who.text:
        table.record(TextKept(who.name, text))
    if was.drained:
        set_most_hp(table, who, was.most_hp)
    if hp is not None and hp != kept:
        set_hp(table, who, hp)
    elif kept:
        show_wounds(table, who)


@game.command("fifth.revise", screened=True)
class Revise(Command):
    """Give a creature another stat block."""

    who: Who
    has: Prose
    """What was typed, to show its line again."""
    block: Block
    hp: Annotated[int, Range(0, 100_000)] | None = None

    def as_typed(self) -> Command:
        return Have(self.who, self.has)

    def run(self, table: Table) -> None:
        _revise(table, table.state.creatures[self.who], self.block, self.hp)


@game.command(
    "fifth.has",
    "{who} has {has}",
    examples=("pip has level 4, hp 40, rapier +6 1d8+4 piercing",),
    title="Change the stat block",
    rank="rare",
)
class Have(Command):
    """Change a stat block, as at a new level. What the line does not mention stays."""

    who: Who
    has: Has

    def understood(self, table: Table) -> Command:
        state, has = table.state, f'"{self.has}"' if isinstance(self.has, Quoted) else self.has
        base = evolve(state.figures_of(self.who).block, traits=state.creatures[self.who].text)
        return Revise(self.who, has, *read_typed(has, base))

    def stands_for(self, table: Table) -> list[Command]:
        return [self.understood(table)]


@game.command(
    "fifth.party",
    "party from {party}",
    examples=("party from lanterns-5",),
    loads="party",
    title="Load a party",
    rank="rare",
)
class Gather(Command):
    """Make each character of a file. Those who are here already get their new stat blocks."""

    party: Annotated[Party, FromFile(read_party)]

    def run(self, table: Table) -> None:
        state = table.state
        for entry in self.party.party:
            who = state.creatures.get(entry.name)
            if who and who.side == "character":
                _revise(table, who, entry.block, None)
            else:
                kit.refuse_taken(entry.name, game.names(state))
                enter(table, entry.name, "character", entry.block, None)
