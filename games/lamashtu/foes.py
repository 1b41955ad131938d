"""Foes and allies: from the bestiary or private preparation, new, or changing sides."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from attrs import evolve

from legendlog.games.lamashtu.creatures import (
    DETAILS,
    MOST_CREATURES,
    Described,
    checked,
    described,
    details,
    enter,
)
from legendlog.games.lamashtu.lore import Kind, Side, Stats
from legendlog.games.lamashtu.refusals import alive
from legendlog.games.lamashtu.state import State, Table, game
from legendlog.kit import (
    Command,
    Event,
    Name,
    New,
    Quoted,
    Range,
    Ref,
    Refused,
    Shown,
    altered,
    listed,
    matches,
    pick,
    plain,
    same,
    singular,
    singulars,
    structure,
    without_article,
)


def unmet(state: State) -> dict[str, Stats]:
    """The creatures of world files, which wait in the referee's private preparation."""
    return {
        name: structure(stats, Stats, name)
        for name, args in _prepared(state).items()
        if (stats := args.get("stats"))
    }


def _prepared(state: State) -> dict[str, Mapping[str, object]]:
    firsts = ((name, steps[0]) for name, steps in state.common.prepared.items())
    return {name: step.args for name, step in firsts if step.command == Summon.spec.wire}


def any_creature(state: State, _: str = "") -> list[str]:
    own = (name for name, args in _prepared(state).items() if args.get("stats"))
    return [*dict.fromkeys([*state.lore.creatures, *own])]


Like = Annotated[Name, Ref("creature", any_creature)]


def _met(state: State) -> list[str]:
    return [*_prepared(state), *state.creatures, *state.common.people]


def like_one(state: State, name: str) -> Stats:
    return state.lore.creatures[pick(name, state.lore.creatures, "creature")]


@game.command(
    "lamashtu.foe",
    "foe|foes|creature|enemy [{number}] {what} [as|named|called {name}] [like {like}] "
    "[kind {kind}] [ally {ally}] " + DETAILS,
    examples=(
        "foe bandit",
        "foe 3 cutpurse",
        "foe bandit as Hob with maul",
        "creature Ferryman kind non-combatant ally",
    ),
    enters="what",
    title="New foe",
    rank="first",
)
class Summon(Described, Command):
    """Bring in foes or allies from the bestiary, or make one. Latecomers act from next round."""

    what: Annotated[
        Name,
        Ref("creature", lambda state, _: state.lore.creatures, new=True),
        New(among=_met),
        Shown("creature"),
    ]
    number: Annotated[int, Range(1, 100), Shown("how many")] = 1
    name: Name | None = None
    kind: Kind | None = None
    ally: bool = False
    like: Annotated[Like | None, Shown("with the figures of")] = None
    """The entry of the bestiary that `what` is one of."""
    stats: Stats | None = None
    """Those of a creature that is in no bestiary, since it was prepared."""

    def understood(self, table: Table) -> Command:
        state = table.state
        if person := same(self.name or self.what, state.common.people):
            raise Refused(f"The name {person} is already taken. Try: {person} turns on the party")
        if self.like and (stats := unmet(state).get(self.like)):
            return altered(self, like=None, stats=stats)
        what = self.what if self.like else self._meant(state)
        if not self.name or what in state.common.prepared:
            return altered(self, what=what)
        like = self.like or same(what, state.lore.creatures)
        return altered(self, what=self.name, name=None, like=like)

    def _meant(self, state: State) -> str:
        """The known name that `what` stands for, or else a new one."""
        known, new = [*{**state.lore.creatures, **_prepared(state)}], self.kind or details(self)
        if isinstance(self.what, Quoted):
            return same(self.what, known) or self.what
        typed = without_article(self.what)
        forms = [self.what, typed, *(singulars(typed) if self.number > 1 else ())]
        if exact := next(filter(None, (same(form, known) for form in forms)), None):
            return exact
        if not new:
            typed = next((form for form in forms if matches(form, known)), typed)
            fitting = [name for name in known if matches(typed, [name])]
            if fitting[1:] and any(name in state.common.prepared for name in fitting):
                raise Refused(f"“{typed}” could be {listed(fitting[:12], 'or')}. Type more of it.")
            return _pick(typed, known)
        return singular(self.what, ()) if self.number > 1 else self.what

    def _pattern(self, state: State) -> Stats:
        """A name that is not in the bestiary is a new creature, if anything else is said of it."""
        bestiary, typed = state.lore.creatures, self.what
        if pattern := like_one(state, self.like) if self.like else self.stats:
            return checked(state, evolve(pattern, name=typed))
        if self.number > 1 and typed not in bestiary and not matches(typed, bestiary):
            typed = typed.removesuffix("s")
        if typed not in bestiary and (self.kind or details(self)):
            return bestiary.get(same(typed, bestiary) or "") or Stats(typed)
        return bestiary[typed if typed in bestiary else _pick(typed, bestiary)]

    def run(self, table: Table) -> None:
        state = table.state
        stats = described(state, self._pattern(state), self)
        stem, several = self.name or stats.name, self.number > 1
        for _ in range(self.number):
            name = stem
            if several or (not self.name and same(stem, state.creatures)):
                taken = {*map(plain, state.creatures)}
                names = (f"{stem[:56]} {n}" for n in range(1 if several else 2, 2 * MOST_CREATURES))
                name = next(name for name in names if plain(name) not in taken)
            own = evolve(stats, name=name, kind=self.kind or stats.kind)
            enter(table, own, "party" if self.ally else "foes", "regular")


def _pick(typed: str, names: Iterable[str]) -> str:
    try:
        return pick(typed, names, "creature")
    except Refused as error:
        raise Refused(f"{error} For a new one, give its kind: foe NAME kind regular") from error


@game.event("lamashtu.side_changed", tone="fate")
class SideChanged(Event):
    who: str
    side: Side

    def apply(self, state: State) -> None:
        state.creatures[self.who].side = self.side

    def told(self) -> str:
        return f"{self.who} {'joins' if self.side == 'party' else 'turns on'} the party."


@game.event("lamashtu.took_up_arms", "{who} takes up arms.", tone="quiet")
class TookUpArms(Event):
    who: str

    def apply(self, state: State) -> None:
        if about := state.common.people.pop(self.who).about:
            state.common.notes.setdefault(self.who, []).insert(0, about)
        state.gone.pop(self.who, None)


def _anyone(state: State, _: str) -> list[str]:
    people = state.common.people.values()
    return [*state.creatures, *(it.name for it in people if it.kind == "person")]


@game.command(
    "lamashtu.side",
    "{who} {verb} the party [like {like}]",
    examples=("bandit joins the party", "mabb turns on the party like poacher"),
    title="Change sides",
    rank="rare",
)
class TakeSide(Command):
    """A creature changes sides. An `npc` gets the figures of `like`, or else average ones."""

    who: Annotated[Name, Ref("creature or person", _anyone)]
    verb: Annotated[Literal["joins", "turns on"], Shown("which way")]
    like: Annotated[Like | None, Shown("with the figures of")] = None
    stats: Stats | None = None
    """In place of `like`, for a creature that was prepared."""

    def understood(self, table: Table) -> Command:
        stats = unmet(table.state).get(self.like or "")
        return altered(self, like=None, stats=stats) if stats else self

    def run(self, table: Table) -> None:
        state = table.state
        side: Side = "party" if self.verb == "joins" else "foes"
        if self.who not in state.creatures:
            stats = like_one(state, self.like) if self.like else self.stats or Stats(self.who)
            table.record(TookUpArms(self.who))
            enter(table, checked(state, evolve(stats, name=self.who)), side, "regular")
        elif self.like or self.stats:
            raise Refused(f"{self.who} already has a creature's sheet, so leave out `like`.")
        elif alive(state, self.who).side == side:
            raise Refused(f"{self.who} is already on that side.")
        else:
            table.record(SideChanged(self.who, side))
