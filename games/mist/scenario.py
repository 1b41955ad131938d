"""What a simulated campaign assumes, and what it measures."""

from typing import Annotated

from attrs import frozen

from legendlog.games.mist.cards import HeroCard
from legendlog.games.mist.terms import Settings
from legendlog.kit import Chance, Metric, Range, Scenario, count


@frozen
class Narrator:
    sessions: Annotated[int, Range(1, 1_000)] = 12
    scenes: Annotated[int, Range(1, 100)] = 3
    rounds: Annotated[int, Range(1, 100)] = 2
    tag_chance: Chance = 0.15
    weakness_chance: Chance = 0.08
    story_chance: Chance = 0.25
    threat_chance: Chance = 0.4
    ignore_chance: Chance = 0.3
    detailed_chance: Chance = 0.33
    narration_chance: Chance = 0.5
    milestone_chance: Chance = 0.2
    abandon_chance: Chance = 0.03
    milestones: Annotated[int, Range(1, 100)] = 3
    burn_chance: Chance = 0.1
    reaction_chance: Chance = 0.5
    might_chance: Chance = 0.05
    foe_chance: Chance = 0.5
    status_chance: Chance = 0.5
    help_chance: Chance = 0.0
    successes: Annotated[int, Range(1, 100)] = 4
    failures: Annotated[int, Range(1, 100)] = 4
    most_rounds: Annotated[int, Range(1, 1_000)] = 30
    patience: Annotated[int, Range(1, 1_000)] = 5


@frozen(kw_only=True)
class Saga(Scenario):
    rules: Settings = Settings()
    narrator: Narrator = Narrator()
    hero: tuple[HeroCard, ...] = ()
    """By default, the wayfarers."""


METRICS = (
    Metric("won", "the heroes overcome every foe at hand", "proportion"),
    Metric("lost", "the foes at hand prevail", "proportion"),
    Metric("rounds", "rounds until that is decided", cut_short=True),
    Metric("any_overcome", "some hero is overcome", "proportion"),
    Metric("heroes_overcome", "times that a hero is overcome", cut_short=True),
    Metric("foes_overcome", "enemies and challenges that are overcome", cut_short=True),
    Metric("success", "share of actions that succeed outright"),
    Metric("mixed", "share of actions that succeed on 7 to 9"),
    Metric("failure", "share of actions that fail"),
    Metric("consequences", "Consequences a scene"),
    Metric("any_quest", "some Quest is fulfilled", "proportion"),
    Metric("sessions_to_quest", "sessions to the first fulfilled Quest, where there is one"),
    Metric("quests", "Quests fulfilled"),
    Metric("themes_changed", "themes that change, after a fulfilled or an abandoned Quest"),
    Metric("power_first", "mean Power in the first session"),
    Metric("power_last", "mean Power in the last session"),
    Metric("power_growth", "how far mean Power rises from the first session to the last"),
    Metric("power_tags", "power tags that a hero has at the end"),
    Metric("gave_up", "the heroes give up, though they could fight on", "proportion"),
    Metric("beaten", "the heroes are beaten", "proportion"),
)


def assumptions(saga: Saga) -> list[str]:
    n, on = saga.narrator, saga.rules.on
    lasts, grows = n.sessions * n.scenes > 1, n.milestone_chance or n.abandon_chance
    harm = (
        "a status of tier 1 to 3"
        if on("statuses")
        else "a story tag until the scene ends, one at a time"
    )
    growth = (
        "The third Milestone fulfils a Quest, and the third Abandon gives it up. A full Improve "
        "track adds a power tag."
        if on("tracks")
        else "A Milestone adds a power tag, or half the time strengthens one. It takes "
        f"{count(n.milestones, 'Milestone')} to fulfil a Quest, and one Abandon to give it up."
    )
    applying = {
        "Foes that are already there are faced first, one by one, until it is decided. The heroes "
        "spend their Power on a foe's nearest limit. They lose if all are overcome, or give up "
        f"after {count(n.patience, 'failure')} against one foe. A foe without limits takes "
        f"{count(n.successes, 'success', 'successes')}, and prevails after "
        f"{count(n.failures, 'failure')}.": True,
        f"A campaign is {count(n.sessions, 'session')} of {count(n.scenes, 'scene')}.": lasts,
        f"Of scenes without such foes, {n.detailed_chance:.0%} are a challenge, played the same "
        "way.": n.detailed_chance,
        f"Every hero acts once a round. A scene with no foe has {count(n.rounds, 'round')}.": True,
        f"In each roll, each power tag applies {n.tag_chance:.0%} of the time, each weakness "
        f"{n.weakness_chance:.0%}, each status {n.status_chance:.0%}, each tag of the foe "
        f"{n.foe_chance:.0%}, and each other tag {n.story_chance:.0%}.": True,
        "Unless the Narrator has said whom it favours, a foe's tag or status favours the foe, but "
        "for one that counts toward a limit. A hero's status hinders, a Backpack helps, and a "
        "place's tag goes either way.": True,
        f"A round without a Threat raises one {n.threat_chance:.0%} of the time. A hero ignores it "
        f"{n.ignore_chance:.0%} of the time, and otherwise addresses it. Each foe at hand "
        "raises its own, and one that outlasts a round strikes a hero.": True,
        "Consequences are dealt at once, drawn evenly from the foe's list if the view has one. "
        f"Otherwise {n.narration_chance:.0%} are narration, and the rest {harm}.": True,
        f"After a scene, each hero marks a Milestone {n.milestone_chance:.0%} of the time and an "
        f"Abandon {n.abandon_chance:.0%}, each in a theme drawn evenly. {growth}": grows,
        "An evolving theme replaces its oldest power tag. An abandoned one has two left.": grows,
        f"A companion helps with {n.help_chance:.0%} of actions.": n.help_chance and on("helping"),
        f"A roll with a power tag burns it {n.burn_chance:.0%} of the time.": on("burning"),
        f"Might gives 3, either way, in {n.might_chance:.0%} of rolls.": on("might"),
        f"Heroes react to {n.reaction_chance:.0%} of Consequences that are tags.": on("reactions"),
        "Other Power lowers the hero's statuses, then buys a tag for the scene.": on("spending"),
        "A Fellowship without tags is given one.": on("fellowship"),
        "The heroes camp after each session, and rest.": on("camping") and lasts,
        "An overcome hero sits out the scene, and that status then falls by 2.": on("statuses"),
    }
    return [sentence for sentence, applies in applying.items() if applies]
