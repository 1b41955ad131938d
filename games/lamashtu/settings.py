"""The editions, the parts that they are made of, and every number that the rules use."""

from functools import cached_property
from typing import Annotated, Literal

from attrs import evolve, fields, frozen

from legendlog import kit
from legendlog.kit import About, Range, Shown

Edition = Literal["2024-09", "2025-01", "2025-02", "2025-04", "2025-05", "dice-pool"]
AttackPart = Literal["3d6", "pool"]
SeverityPart = Literal["damage", "weight", "margin"]
WoundsPart = Literal["threshold", "track", "pools"]
GritPart = Literal["save", "stamina", "none"]
ArmorPart = Literal["score", "class", "durability", "coverage", "none"]
ActionsPart = Literal["pool", "typed"]
StrikesPart = Literal["single", "weighted", "second"]
DefencePart = Literal["basic", "clash", "none"]

Amount = Annotated[int, Range(0, 100)]
Positive = Annotated[int, Range(1, 100)]
Few = Annotated[int, Range(0, 10)]
Some = Annotated[int, Range(1, 20)]


@frozen
class Parts:
    attack: AttackPart
    severity: SeverityPart
    wounds: WoundsPart
    grit: GritPart
    armor: ArmorPart
    actions: ActionsPart
    strikes: StrikesPart
    defence: DefencePart


_JANUARY = Parts("3d6", "weight", "track", "stamina", "class", "pool", "weighted", "basic")
_APRIL = Parts("3d6", "margin", "pools", "stamina", "coverage", "pool", "second", "clash")

EDITIONS: dict[Edition, Parts] = {
    "2024-09": Parts("3d6", "damage", "threshold", "save", "score", "pool", "single", "basic"),
    "2025-01": _JANUARY,
    "2025-02": evolve(_JANUARY, wounds="pools", armor="durability"),
    "2025-04": _APRIL,
    "2025-05": evolve(_APRIL, actions="typed"),
    "dice-pool": evolve(_APRIL, actions="typed", attack="pool"),
}
DESCRIPTIONS: dict[Edition, str] = {
    "2024-09": "Damage dice against a wound threshold. Grit is a save, and armor is a score.",
    "2025-01": "A weapon's weight decides a wound, on one track. Grit costs Stamina.",
    "2025-02": "The January edition, with wound pools and armor that wears out.",
    "2025-04": "An attack's margin decides a wound. It adds Coverage, Clashes and Poise.",
    "2025-05": "The default. The April edition, with one Action of each of three kinds.",
    "dice-pool": "The May edition, with a pool of dice in place of 3d6.",
}


@frozen
class Bands:
    dice: Annotated[Some, About("How many dice are rolled for severity."), Shown("number of dice")]
    minor: Annotated[Amount, About("The highest result that is Minor."), Shown("highest Minor")]
    moderate: Annotated[Amount, About("The highest that is Moderate."), Shown("highest Moderate")]
    major: Annotated[
        Amount | None, About("The highest that is Major, if any is worse."), Shown("highest Major")
    ] = None


@frozen
class Weight(Bands):
    halves: Annotated[
        Some,
        About("Half-Actions that a weighted strike takes."),
        Shown("half-Actions for a strike"),
    ] = 2


@frozen
class Points:
    minor: Annotated[Positive, About("Points for a Minor wound.")] = 1
    moderate: Annotated[Positive | None, About("Unset: 3 if wounds is threshold, else 2.")] = None
    major: Annotated[Positive, About("Points for a Major wound.")] = 5
    critical: Annotated[Positive, About("Points for a Critical (once Lethal) wound.")] = 10


@frozen
class Pools:
    hero: Annotated[Some, About("Wound pools of a hero.")] = 2
    regular: Annotated[
        Some, About("Wound pools of an ordinary foe or ally."), Shown("ordinary foe or ally")
    ] = 1
    non_combatant: Annotated[
        Some, About("Wound pools of a non-combatant."), Shown("non-combatant")
    ] = 1
    boss: Annotated[Some, About("Wound pools of a boss.")] = 3


@frozen
class Comforts:
    wretched: Annotated[Amount, About("Stamina from a rest in wretched Comfort.")] = 0
    poor: Annotated[Amount, About("In poor Comfort.")] = 1
    fair: Annotated[Amount, About("In fair Comfort.")] = 3
    good: Annotated[Amount, About("In good Comfort.")] = 5


@frozen(slots=False)
class Settings(kit.Settings):
    edition: Annotated[
        Edition,
        About("Chooses each of the eight parts that is unset."),
        Shown("edition of the rules"),
    ] = "2025-05"
    attack: Annotated[AttackPart | None, About("3d6 or pool."), Shown("attack dice")] = None
    severity: Annotated[
        SeverityPart | None,
        About("damage dice, weight dice or margin."),
        Shown("what decides a wound's severity"),
    ] = None
    wounds: Annotated[
        WoundsPart | None, About("threshold, track or pools."), Shown("how wounds add up")
    ] = None
    grit: Annotated[GritPart | None, About("save, stamina or none."), Shown("what Grit takes")] = (
        None
    )
    armor: Annotated[
        ArmorPart | None,
        About("score, class, durability, coverage or none."),
        Shown("how armor protects"),
    ] = None
    actions: Annotated[
        ActionsPart | None, About("pool, or typed: one of each kind."), Shown("kinds of Action")
    ] = None
    strikes: Annotated[
        StrikesPart | None, About("single, weighted or second."), Shown("strikes in a turn")
    ] = None
    defence: Annotated[
        DefencePart | None,
        About("basic (Dodge, Block), clash or none."),
        Shown("reactions to an attack"),
    ] = None

    evasion: Annotated[
        Amount, About("Evasion, before Agility and Size."), Shown("base Evasion")
    ] = 10
    pool_dice: Annotated[Some, About("Dice in a pool, before skill."), Shown("dice in a pool")] = 3
    pool_base: Annotated[
        Amount, About("A pool's total with no successes."), Shown("a pool's base total")
    ] = 5
    pool_step: Annotated[
        Some,
        About("What each success adds to a pool's total."),
        Shown("worth of a success in a pool"),
    ] = 3
    difficulty: Annotated[
        Positive, About("Of a check that names none, and of study."), Shown("usual difficulty")
    ] = 11
    degree: Annotated[
        Some,
        About("The margin for each further degree of a check."),
        Shown("margin for a degree of success"),
    ] = 4
    called_shot: Annotated[
        Amount, About("The penalty on a called shot."), Shown("penalty on a called shot")
    ] = 4
    called_levels: Annotated[
        Few,
        About("Levels that a called shot adds to weight dice."),
        Shown("severity of a called shot"),
    ] = 1
    second_strike: Annotated[
        Amount,
        About("The penalty on a light weapon's second strike."),
        Shown("penalty on a second strike"),
    ] = 2
    heavy_strike: Annotated[
        Literal["one", "two"],
        About("Actions of a pool for a heavy strike, if strikes is second."),
        Shown("Actions for a heavy strike"),
    ] = "one"

    damage: Annotated[Bands, Shown("damage dice")] = Bands(2, 6, 12, 18)
    strength_step: Annotated[
        Some,
        About("Strength for each further damage die."),
        Shown("Strength for another damage die"),
    ] = 3
    light: Annotated[Weight, Shown("light weapons")] = Weight(1, 4, 6, None, 1)
    medium: Annotated[Weight, Shown("medium weapons")] = Weight(3, 10, 13, None, 2)
    heavy: Annotated[Weight, Shown("heavy weapons")] = Weight(5, 15, 19, None, 4)
    very_heavy: Annotated[Weight, Shown("very heavy weapons")] = Weight(7, 20, 24, None, 4)
    colossal: Annotated[Weight, Shown("colossal weapons")] = Weight(9, 8, 29, None, 4)

    points: Annotated[Points, Shown("wound points")] = Points()
    pools: Annotated[Pools, Shown("wound pools")] = Pools()
    threshold: Annotated[
        Positive, About("The dying threshold, and the size of a pool."), Shown("dying threshold")
    ] = 10
    dying_points: Annotated[
        Positive, About("Points from dying to death."), Shown("points from dying to death")
    ] = 5
    death_multiple: Annotated[
        Some,
        About("If wounds is threshold: death, in thresholds."),
        Shown("thresholds until death"),
    ] = 2
    overflow: Annotated[
        bool | None,
        About("Any wound can pass the threshold. Unset: yes, unless wounds is track."),
        Shown("wounds that pass the threshold"),
    ] = None
    early_limit: Annotated[
        int,
        Range(1, 4),
        About("The worst level before the last pool."),
        Shown("worst wound before the last pool"),
    ] = 2
    minion_points: Annotated[
        Positive, About("Points that kill a minion."), Shown("points that kill a minion")
    ] = 1
    tough: Annotated[
        Amount, About("What each rank of Tough adds to the threshold."), Shown("worth of Tough")
    ] = 2
    save: Annotated[Positive, About("What a save must reach."), Shown("difficulty of a save")] = 11
    dying_penalty: Annotated[
        Few, About("On staying conscious, for each round of dying."), Shown("penalty while dying")
    ] = 1
    dying_actions: Annotated[
        Few, About("Actions a round for the dying."), Shown("Actions while dying")
    ] = 1
    healing: Annotated[
        Amount, About("Wound points that a day's rest heals."), Shown("healing from a day's rest")
    ] = 1

    stamina: Annotated[
        Amount, About("Stamina, unless a creature has its own figure."), Shown("usual Stamina")
    ] = 5
    boss_stamina: Annotated[Amount, About("The same for a boss."), Shown("a boss's Stamina")] = 10
    grit_cost: Annotated[
        Some, About("Stamina for each level of severity."), Shown("cost of Grit")
    ] = 1
    tiredness: Annotated[
        Few, About("The penalty on rolls for each point below 0."), Shown("penalty when tired")
    ] = 1
    exhaustion: Annotated[
        Amount, About("How far below 0 Stamina can go."), Shown("lowest Stamina")
    ] = 10
    encounter_stamina: Annotated[
        Few,
        About("What an encounter costs each of the party."),
        Shown("Stamina that a fight costs"),
    ] = 1
    comfort: Annotated[Comforts, Shown("Stamina from a rest")] = Comforts()
    buffer_after: Annotated[
        Few, About("Ranks of Spellcasting that give no buffer."), Shown("ranks that give no buffer")
    ] = 1
    buffer: Annotated[
        Few, About("Buffer for each further rank."), Shown("buffer for each rank")
    ] = 2

    coverage: Annotated[
        Amount, About("How far above Evasion Coverage is centred."), Shown("centre of Coverage")
    ] = 8
    coverage_from: Annotated[
        Literal["effective", "true"],
        About("effective Evasion counts the stance; true does not."),
        Shown("Evasion that Coverage uses"),
    ] = "effective"
    class_levels: Annotated[
        Few,
        About("Levels that armor stops, if armor is class."),
        Shown("levels that an armor class stops"),
    ] = 1
    weakness: Annotated[
        Few,
        About("Strength or margin added against a weakness."),
        Shown("bonus against a weakness"),
    ] = 1
    corrosion: Annotated[
        Amount,
        About("Durability that a corrosive hit eats."),
        Shown("Durability lost to corrosion"),
    ] = 2
    poison: Annotated[
        Few, About("What poison takes off the threshold each turn."), Shown("poison each turn")
    ] = 1
    poison_most: Annotated[
        Amount, About("The most that it takes in all."), Shown("most poison")
    ] = 3

    action_pool: Annotated[
        Some, About("Actions a round, if actions is pool."), Shown("Actions in a round")
    ] = 3
    offensive: Annotated[
        Few, About("Offensive Actions a turn, if actions is typed."), Shown("Offensive Actions")
    ] = 1
    defensive: Annotated[Few, About("Defensive Actions a turn."), Shown("Defensive Actions")] = 1
    general: Annotated[Few, About("General Actions a turn."), Shown("General Actions")] = 1
    reactions: Annotated[
        Few | None, About("The most between turns. Unset: no limit."), Shown("most reactions")
    ] = None
    action_points: Annotated[
        Few, About("Action Points at the end of each turn."), Shown("Action Points each turn")
    ] = 1
    focus: Annotated[
        Few,
        About("Action Points for an Action spent focusing."),
        Shown("Action Points for focusing"),
    ] = 1
    poise: Annotated[
        Some, About("Poise at the start of an encounter."), Shown("starting Poise")
    ] = 3
    poise_most: Annotated[
        Some | None, About("The most Poise. Unset: what it starts at."), Shown("most Poise")
    ] = None
    recovery: Annotated[
        Few, About("Poise that a General Action restores."), Shown("Poise that an Action restores")
    ] = 1
    clash_neutral: Annotated[
        Few,
        About("A Clash this close to the attack is neutral."),
        Shown("margin of a neutral Clash"),
    ] = 1
    clash_poise: Annotated[
        Few,
        About("Poise that a Clash's winner gains and loser loses."),
        Shown("Poise at stake in a Clash"),
    ] = 1
    failed_clash: Annotated[
        Literal["stops", "lands"],
        About("stops: every Clash stops the damage. lands: a lost one."),
        Shown("what a lost Clash does"),
    ] = "stops"
    unarmed_clash: Annotated[
        bool, About("One who holds no weapon may Clash."), Shown("Clashing without a weapon")
    ] = True
    near_miss: Annotated[
        Few,
        About("A miss by less than this costs the target 1 Poise."),
        Shown("margin of a near miss"),
    ] = 0

    @cached_property
    def parts(self) -> Parts:
        """The edition's parts, with any that are set singly in their place."""
        chosen = {part.name: getattr(self, part.name) for part in fields(Parts)}
        return evolve(EDITIONS[self.edition], **{k: v for k, v in chosen.items() if v})
