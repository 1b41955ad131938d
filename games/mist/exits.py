"""How enemies, places, challenges and heroes leave a scene."""

from legendlog.games.mist.fields import Anyone, Challenge, Foe
from legendlog.games.mist.state import State, Table, game
from legendlog.games.mist.terms import FELLOWSHIP, Result
from legendlog.games.mist.threats import end_threats_of
from legendlog.kit import Command, Event, Refused, Told, count


@game.event("mist.hero_retired", "{who} leaves the story.", tone="fate")
class HeroRetired(Event):
    who: str

    def apply(self, state: State) -> None:
        state.heroes[self.who].retired = True


def take_off(state: State, name: str) -> None:
    feature = state.offstage[name] = state.stage.pop(name)
    if feature.person:
        state.common.people[name], feature.person = feature.person, None


@game.event("mist.departed")
class Departed(Event):
    who: str
    beaten: bool | None = None

    def apply(self, state: State) -> None:
        take_off(state, self.who)

    def told(self) -> Told:
        if self.beaten:
            return Told(f"{self.who} is beaten, and out of the scene.", "fate")
        return Told(f"{self.who} is out of the scene.")


@game.command(
    "mist.rout",
    "{who} is beaten|defeated|overcome|dead",
    "{who} flees|dies|surrenders",
    "{who} runs away|off",
    examples=("wolf is beaten", "wolf flees"),
    each="who",
    title="Beaten",
    rank="last",
)
class Rout(Command):
    """The heroes have beaten an enemy, which leaves the scene, or won a challenge."""

    who: Foe

    def run(self, table: Table) -> None:
        if table.state.stage[self.who].kind == "challenge":
            CloseChallenge(self.who, "won").run(table)
        else:
            end_threats_of(table, self.who)
            table.record(Departed(self.who, True))


@game.command(
    "mist.leave", "{who} leaves", examples=("wolf leaves",), title="Leave the story", rank="last"
)
class Leave(Command):
    """Take an enemy or a place out of the scene, or a hero out of the story."""

    who: Anyone

    def run(self, table: Table) -> None:
        state, who = table.state, self.who
        if who in state.heroes:
            if state.heroes[who].retired:
                raise Refused(f"{who} has already left the story.")
            table.record(HeroRetired(who))
        elif who == FELLOWSHIP:
            raise Refused("The Fellowship cannot leave. Its heroes can, one by one.")
        elif state.stage[who].kind == "challenge":
            raise Refused(f"{who} is a challenge. To close it: end challenge {who}")
        else:
            end_threats_of(table, who)
            table.record(Departed(who))


@game.event("mist.challenge_closed", tone="fate")
class ChallengeClosed(Event):
    who: str
    result: Result | None
    rolls: int
    successes: int

    def apply(self, state: State) -> None:
        take_off(state, self.who)
        del state.offstage[self.who]

    def told(self) -> str:
        tally = f"{count(self.successes, 'success', 'successes')} in {count(self.rolls, 'roll')}"
        return f"The challenge {self.who} is {self.result or 'over'}, after {tally}."


@game.command(
    "mist.end_challenge",
    "end|close challenge {who} [as {result}]",
    examples=("end challenge marsh as won",),
    title="Close the challenge",
    rank="last",
)
class CloseChallenge(Command):
    """Close a Detailed outcome, as won, lost or left."""

    who: Challenge
    result: Result | None = None

    def run(self, table: Table) -> None:
        rolls = table.state.stage[self.who].rolls
        successes = sum([roll.outcome != "failure" for roll in rolls])
        end_threats_of(table, self.who)
        table.record(ChallengeClosed(self.who, self.result, len(rolls), successes))
