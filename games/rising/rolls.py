"""Rolling under an attribute."""

from typing import Annotated, Literal, get_args

from legendlog.games.rising.state import (
    Additions,
    Attribute,
    Character,
    Settings,
    State,
    Table,
    Who,
    game,
    standing,
)
from legendlog.kit import (
    Command,
    Event,
    Explanation,
    Name,
    Ref,
    Refused,
    Told,
    Words,
    added,
    listed,
    odds,
    step,
)

Outcome = Literal["failure", "success", "style"]
Aim = Literal["act", "resist", "overcome"]

STYLE_MARGIN = 10
TRAUMA = 3


def _usable(state: State, who: str) -> list[str]:
    return [*state.characters[who].keywords, *state.characters[who].items]


Using = tuple[Annotated[Name, Ref("keyword or item", _usable, of="who")], ...]


@step
def judge(rules: Settings, face: int, margin: int) -> Outcome:
    """What a roll comes to, given the face that counts and how far under the attribute it is."""
    return "failure" if margin < 0 else "success" if margin < STYLE_MARGIN else "style"


@step
def keyword_dice(rules: Settings, keywords: tuple[str, ...]) -> int:
    """How many d20 are rolled when these keywords apply. The lowest counts."""
    return 2 if len(keywords) == 1 or rules.keywords == "any" else 1


def _outcome(faces: tuple[int, ...], rules: Settings, room: int) -> str:
    return judge(rules, min(faces), room - min(faces))


@game.event("rising.tested")
class Tested(Event):
    """A d20 roll under an attribute."""

    who: str
    attribute: Attribute
    score: int
    faces: tuple[int, ...]
    keywords: tuple[Words, ...]
    additions: Additions
    margin: int
    outcome: Outcome
    aim: Aim
    against: Words | None
    """The obstacle, or what the character set out to do."""

    @property
    def purpose(self) -> str:
        verb = "" if self.aim == "act" else f" {self.aim}"
        return f"{self.attribute} to{verb} {self.against}" if self.against else self.attribute

    def told(self) -> Told:
        using = f" using {listed(self.keywords)}" if self.keywords else ""
        dropped = f" (dropping {listed(sorted(self.faces)[1:])})" if self.faces[1:] else ""
        roll = f"{min(self.faces)}{dropped}{added(self.additions)} against {self.score}"
        words = f"{self.who} rolls {self.purpose}{using}: {roll}"
        if self.outcome == "failure":
            return Told(f"{words}, a failure.", "bad")
        style = " with style" if self.outcome == "style" else ""
        return Told(f"{words}, a success{style} by {max(0, self.margin)}.", "good")

    def explain(self, state: State) -> Explanation:
        face, dice = min(self.faces), len(self.faces)
        notes = [f"{self.score} - ({face}{added(self.additions)}) = margin {self.margin}"]
        if self.keywords:
            gives = "two dice, and the lower counts" if dice > 1 else "one die (literal rule)"
            notes.append(f"Keywords: {listed(self.keywords)}, for {gives}.")
        return Explanation(
            self.who,
            self.purpose,
            f"A d20 with its additions succeeds at {self.attribute} ({self.score}) or under, "
            "and with style at 10 or more under.",
            self.outcome,
            self.additions,
            odds(_outcome, ((dice, 20),), state.rules, self.margin + face, order=get_args(Outcome)),
            tuple(n for n in range(dice) if n != self.faces.index(face)),
            tuple(notes),
        )


def roll_under(
    table: Table,
    who: Character,
    attribute: Attribute,
    using: tuple[str, ...],
    danger: int,
    aim: Aim,
    against: str | None,
) -> int | None:
    """Roll the d20, and return the margin of a success."""
    rules, score = table.state.rules, who.scores[attribute]
    keywords: tuple[str, ...] = ()
    additions: Additions = ()
    for name in using:
        if using.count(name) > 1:
            raise Refused(f"{name} counts only once.")
        if name in who.keywords:
            keywords += (name,)
        else:
            item = who.items[name]
            additions += ((-item.by if item.aids == attribute else 0, name),)
    if danger:
        additions += ((danger, "danger"),)
    if who.trauma:
        additions += ((TRAUMA, "trauma"),)
    for amount, reason in table.bonuses():
        additions += ((-amount, reason),)
    faces = table.roll(20, keyword_dice(rules, keywords) if keywords else 1)
    margin = score - (face := min(faces))
    for amount, _ in additions:
        margin -= amount
    outcome = judge(rules, face, margin)
    table.report(
        Tested,
        who.name,
        attribute,
        score,
        faces,
        keywords,
        additions,
        margin,
        outcome,
        aim,
        against,
    )
    return None if outcome == "failure" else margin


@game.command(
    "rising.test",
    "{who} rolls|tests [under] {attribute} [using {using}] [to {purpose}]",
    examples=("ash rolls savvy", 'ash rolls athletics using nimble to "climb the mast"'),
    dice=True,
    seat="who",
    each="who",
    title="Roll",
    rank="first",
)
class Attempt(Command):
    """Try something dangerous or hard. Name the keywords, gear, magic and helpers that apply."""

    who: Who
    attribute: Attribute
    using: Using = ()
    purpose: str | None = None

    def run(self, table: Table) -> None:
        who = standing(table.state, self.who)
        roll_under(table, who, self.attribute, self.using, 0, "act", self.purpose)


@game.hook
def help_gives(state: State, helper: str) -> int:
    """House: help takes 1 off the roll, as gear does."""
    if helper in state.obstacles:
        raise Refused(f"{helper} is an obstacle, and helps nobody.")
    if helper in state.characters:
        standing(state, helper)
    return 1
