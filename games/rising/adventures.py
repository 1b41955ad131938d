"""Adventures, and what they earn: fame, rewards, keywords, and in the end a place in legend."""

from collections.abc import Iterable
from typing import Annotated

from legendlog.games.rising.characters import refuse_if_few_keywords, roll_keyword
from legendlog.games.rising.obstacles import lose_if_all_are_down
from legendlog.games.rising.state import (
    Attribute,
    Character,
    Keyword,
    State,
    Table,
    Who,
    game,
    in_play,
    refuse_if_in_danger,
    standing,
)
from legendlog.kit import (
    Command,
    Event,
    New,
    Range,
    Refused,
    Shown,
    Told,
    Words,
    count,
    same,
    sentence,
    step,
)

REWARD_STEP = 10
LEGEND_FAME = 100


@game.event(
    "rising.adventure_begun", "Adventure: {title}.", tone="heading", about="title", wide=False
)
class AdventureBegun(Event):
    title: str

    def apply(self, state: State) -> None:
        state.adventure = self.title


@game.command(
    "rising.adventure",
    "adventure {title}",
    examples=('adventure "The drowned bell"',),
    title="Begin an adventure",
)
class Begin(Command):
    """Set out on an adventure."""

    title: str

    def run(self, table: Table) -> None:
        if table.state.adventure:
            raise Refused(
                f"{table.state.adventure} is still under way. End it with "
                "`adventure ends fame N` or `adventure fails`."
            )
        table.record(AdventureBegun(self.title))


@game.event("rising.adventure_ended", wide=False)
class AdventureEnded(Event):
    finished: bool

    def apply(self, state: State) -> None:
        state.adventure = None
        state.adventures += 1

    def told(self) -> Told:
        if self.finished:
            return Told("The adventure is finished.", "good")
        return Told("The adventure ends in failure.", "bad")


@game.event("rising.fame_gained")
class FameGained(Event):
    who: str
    amount: int
    fame: int
    rewards: int
    keywords: int

    def apply(self, state: State) -> None:
        who = state.characters[self.who]
        who.fame = self.fame
        who.rewards_due += self.rewards
        who.keywords_due += self.keywords

    def told(self) -> Told:
        if not self.amount:
            return Told(f"{self.who} gains no fame.", "quiet")
        earned = f", and earns {count(self.rewards, 'reward')}" if self.rewards else ""
        return Told(f"{self.who} gains {self.amount} fame, reaching {self.fame}{earned}.", "good")


@game.event(
    "rising.legend_risen", "{who} becomes a Legend, and passes out of the world.", tone="fate"
)
class LegendRisen(Event):
    who: str

    def apply(self, state: State) -> None:
        state.characters[self.who].status = "legend"


@step
def earn(table: Table, who: Character, amount: int, keywords: int) -> None:
    """Fame, with a reward for each 10 of it. At 100 the character is a Legend."""
    fame = who.fame + amount
    rewards = fame // REWARD_STEP - who.fame // REWARD_STEP
    table.record(FameGained(who.name, amount, fame, rewards, keywords))
    if fame >= LEGEND_FAME:
        table.record(LegendRisen(who.name))


def _end(table: Table, finished: bool, party: Iterable[Character], fame: int) -> None:
    if not table.state.adventure:
        raise Refused("No adventure is under way. `adventure TITLE` starts one.")
    refuse_if_in_danger(table.state)
    table.record(AdventureEnded(finished))
    for who in party:
        if who.status == "standing":
            earn(table, who, fame, 1)


@game.command(
    "rising.finish",
    "adventure ends [with] fame {fame} [for {only}]",
    "adventure ends [with] {fame} fame [each] [for {only}]",
    examples=("adventure ends fame 10", "adventure ends fame 15 for ash, bryn"),
    title="Finish the adventure",
)
class Finish(Command):
    """Finish the adventure. Each survivor gains the fame and a keyword; each 10 fame, a reward."""

    fame: Annotated[int, Range(0, LEGEND_FAME)]
    only: Annotated[tuple[Who, ...], Shown("only for")] = ()

    def run(self, table: Table) -> None:
        heroes = [in_play(table.state, name) for name in dict.fromkeys(self.only)]
        _end(table, True, heroes or table.state.characters.values(), self.fame)


@game.command(
    "rising.abandon",
    "adventure fails",
    examples=("adventure fails",),
    title="Give up the adventure",
    rank="last",
)
class Abandon(Command):
    """End the adventure unfinished, with no fame. Each survivor still gains a keyword."""

    def run(self, table: Table) -> None:
        _end(table, False, table.state.characters.values(), 0)


@game.command(
    "rising.fame",
    "{who} gains|earns|gets {fame} fame [each]",
    examples=("ash gains 3 fame",),
    each="who",
    title="Award fame",
    rows=("Fame",),
)
class Honour(Command):
    """House: fame for a single deed. It earns rewards as any fame does, but no keyword."""

    who: Who
    fame: Annotated[int, Range(1, LEGEND_FAME)]

    def run(self, table: Table) -> None:
        earn(table, standing(table.state, self.who), self.fame, 0)
        lose_if_all_are_down(table)


@game.event("rising.reward_given", tone="good")
class RewardGiven(Event):
    who: str
    reward: Words
    attribute: Attribute | None
    by: int

    def apply(self, state: State) -> None:
        who = state.characters[self.who]
        who.rewards.append(self.reward)
        who.rewards_due -= 1
        if self.attribute:
            who.scores[self.attribute] += self.by
            who.maximum[self.attribute] += self.by

    def told(self) -> str:
        raised = f" ({self.attribute} +{self.by})" if self.attribute else ""
        return sentence(f"{self.who} is rewarded with {self.reward}{raised}")


@game.command(
    "rising.reward",
    "reward {who} with {reward} [raising {attribute}] [by {by}]",
    "{who} is rewarded with {reward} [raising {attribute}] [by {by}]",
    examples=(
        'reward ash with "a tower on the fens"',
        'reward bryn with "lessons from a duellist" raising athletics by 1',
    ),
    title="Give a reward",
    rows=("Rewards due",),
)
class Reward(Command):
    """Give a reward that fame has earned. It may raise an attribute for good."""

    who: Who
    reward: Annotated[str, New()]
    attribute: Annotated[Attribute | None, Shown("attribute that it raises")] = None
    by: Annotated[int, Range(1, 10), Shown("by how much")] = 1

    def run(self, table: Table) -> None:
        who = table.state.characters[self.who]
        if who.status != "legend":
            in_play(table.state, who.name)
        if not who.rewards_due:
            raise Refused(f"{who.name} has no reward due. Each {REWARD_STEP} fame earns one.")
        if self.by != 1 and not self.attribute:
            raise Refused("Say which attribute the reward raises: raising athletics by 2.")
        by = self.by if self.attribute else 0
        table.record(RewardGiven(who.name, self.reward, self.attribute, by))


@game.event("rising.keyword_learned", "{who} gains the keyword {keyword}.", tone="good")
class KeywordLearned(Event):
    who: str
    keyword: Words

    def apply(self, state: State) -> None:
        who = state.characters[self.who]
        who.keywords.append(self.keyword)
        who.keywords_due -= 1


def _learner(state: State, name: str) -> Character:
    who = in_play(state, name)
    if not who.keywords_due:
        raise Refused(f"{name} has no keyword due. Each adventure earns one.")
    return who


@game.command(
    "rising.learn",
    "{who} learns [[a|the] keyword] {keyword}",
    examples=("ash learns troll-wise",),
    seat="who",
    title="Learn a keyword",
    rows=("Keywords due",),
)
class Learn(Command):
    """Choose the keyword that an adventure earned, from the world's list or made to fit."""

    who: Who
    keyword: Annotated[Keyword, New("tag")]

    def run(self, table: Table) -> None:
        who = _learner(table.state, self.who)
        if known := same(self.keyword, [*who.keywords, *who.items]):
            raise Refused(f"{who.name} already has {known}.")
        table.record(KeywordLearned(who.name, self.keyword))


@game.command(
    "rising.roll_keyword",
    "{who} rolls [a] keyword",
    examples=("ash rolls keyword",),
    dice=True,
    seat="who",
    each="who",
    title="Roll a keyword",
    rows=("Keywords due",),
)
class RollKeyword(Command):
    """Roll the keyword that an adventure earned, among the world's that are new to them."""

    who: Who

    def run(self, table: Table) -> None:
        who = _learner(table.state, self.who)
        refuse_if_few_keywords(table.state, who.keywords, 1)
        table.record(KeywordLearned(who.name, roll_keyword(table, who.name, who.keywords)))
