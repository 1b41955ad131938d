"""What a scenario of Rising Legends can say, and how the bots then play, in words."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Annotated, Literal

from attrs import field, frozen

from legendlog.games.rising.characters import Member
from legendlog.games.rising.state import Settings
from legendlog.kit import Chance, Range, Refused, Scenario, count, expressions, remembered


@remembered
def roller(danger: str) -> Callable[[Random], int]:
    return expressions.roller(expressions.parse(danger))


def _check_danger(_: object, __: object, text: str) -> None:
    try:
        low, high = expressions.bounds(expressions.parse(text))
    except Refused as error:
        raise ValueError(f"danger: {error}") from error
    if low < 1 or high > 10:
        raise ValueError(f"danger runs from 1 to 10, and {text} can leave that range.")


@frozen
class Referee:
    obstacles: Annotated[int, Range(1, 1_000)] = 3
    danger: str = field(default="1d4", validator=_check_danger)
    keyword_chance: Chance = 0.5
    fame: Annotated[int, Range(0, 100)] = 10
    adventures: Annotated[int, Range(1, 100_000)] | None = None
    """Stop after this many, even if some are still on the road."""
    strikes: Literal["failures", "attempts"] = "failures"
    """Which turns an obstacle answers by striking whoever took them."""
    failure_strike_chance: Chance = 1.0
    """How often it really answers a failure."""
    success_strike_chance: Chance = 1.0
    """How often it answers a success that it survives, if it strikes after "attempts"."""
    resist_chance: Chance = 1.0
    """How often a strike allows a roll to resist it. The others harm at once."""
    round_strikes: Annotated[int, Range(0, 10)] = 0
    """How many more times each obstacle strikes as a round opens."""
    rewards: Literal["none", "lowest", "highest"] = "none"
    """The attribute that each reward raises by 1."""

    @property
    def strike_back(self) -> float:
        """How often a success is answered, which is never more often than a failure."""
        return min(self.success_strike_chance, self.failure_strike_chance)


@frozen
class Players:
    attribute: Literal["drawn", "best"] = "drawn"
    flee_at: Chance = 1
    """The share of the party that is down when the rest flee."""
    learn: bool = False
    """They take the keywords that they earn, and more keywords apply more often."""


@frozen(kw_only=True)
class Careers(Scenario):
    rules: Settings = Settings()
    referee: Referee = field(factory=Referee)
    players: Players = field(factory=Players)
    party: tuple[Member, ...] = ()


def assumptions(scenario: Careers) -> list[str]:
    return [*_sentences(scenario.referee, scenario.players)]


def _sentences(referee: Referee, players: Players) -> Iterator[str]:
    single = (referee.adventures, referee.obstacles) == (1, 1)
    yield (
        f"The party meets what stands in the way, or else an obstacle of danger {referee.danger}."
        if single
        else f"An adventure is one session and {count(referee.obstacles, 'obstacle')} of danger "
        f"{referee.danger}. One that already stands in the way comes first, and counts as one."
    ) + " The attribute harmed is drawn evenly, unless the obstacle names it."
    yield "Turns pass seat by seat. " + (
        "Each character uses their best attribute that can work, and any gear that aids it."
        if players.attribute == "best"
        else "The attribute tested is drawn evenly for each obstacle."
    )
    yield f"A keyword applies to {referee.keyword_chance:.0%} of d20 rolls." + (
        " That is with two. Characters learn those that they earn, and more apply more often."
        if players.learn
        else " Nobody learns new ones."
    )
    after = "a failed attempt" if referee.strikes == "failures" else "each attempt that it survives"
    chances = referee.failure_strike_chance, referee.strike_back
    if referee.strikes == "attempts" and chances != (1, 1):
        after = "{:.0%} of failed attempts, and {:.0%} of others that it survives,".format(*chances)
    elif chances[0] < 1:
        after = f"{chances[0]:.0%} of failed attempts"
    yield (
        f"After {after} the obstacle strikes: it forces a roll on the attribute that it harms, "
        "and failing that one hurts."
    )
    if referee.resist_chance < 1:
        yield f"Of its strikes, {1 - referee.resist_chance:.0%} hurt with no such roll."
    if referee.round_strikes:
        times = "once" if referee.round_strikes == 1 else f"{referee.round_strikes} times"
        yield f"As each round opens, every obstacle also strikes {times}, at anyone standing."
    yield (
        f"The party flees once {players.flee_at:.0%} of it is down, unless the next attempt has "
        "an even chance to win. That fails the adventure, as does being all taken out."
        if players.flee_at < 1
        else "Nobody flees. An adventure fails when an obstacle takes everyone out."
    )
    if referee.fame:
        yield f"Each survivor of a finished adventure gains {referee.fame} fame."
    if referee.rewards != "none":
        yield f"Each reward raises the {referee.rewards} attribute by 1."
    if not single:
        yield "Rewards change no numbers. " * (referee.rewards == "none") + (
            "Nobody breaks a debt. Crippled hits the attribute that fell, and everyone rests to "
            "full between adventures."
        )
