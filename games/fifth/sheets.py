"""The sheets and the scene."""

from collections.abc import Iterator

from legendlog import kit
from legendlog.games.fifth.attacks import armor_class
from legendlog.games.fifth.blocks import ABILITIES, Block
from legendlog.games.fifth.conditions import CONDITIONS, EXHAUSTION
from legendlog.games.fifth.describing import action_words, effect_does
from legendlog.games.fifth.state import OUT, Creature, Figures, State, game
from legendlog.kit import Row, Section, Sheet, listed, sections


def _health(state: State, who: Creature, figures: Figures | None) -> Iterator[Row]:
    if figures:
        yield Row("hp", figures.hp, figures.most_hp, mark="" if figures.hp else "bad")
        if figures.temp:
            yield Row("temp hp", figures.temp, mark="good")
        if figures.drained:
            yield Row("drained", figures.drained, note="until a long rest", mark="bad")
        yield Row("ac", armor_class(state, who))
    if who.side == "foe" and who.life == "up":
        yield Row("looks", who.look)


def _conditions(state: State, who: Creature) -> Iterator[Row]:
    for label, held in who.effects.items():
        effect = held.effect
        save = f"a DC {held.save[1]} {held.save[0].title()} save ends it" if held.save else ""
        if held.worse:
            save += f", and a failure leaves {who.name} {listed(e.name for e in held.worse)}"
        notes = (
            effect_does(effect),
            "for one attack" * effect.once,
            kit.time_left(state, who.name, label),
            effect.during and f"while {effect.during}",
            "damage ends it" * effect.damage_ends,
            save,
        )
        note = "; ".join(filter(None, notes))
        yield Row(label, note=note, mark="bad" if effect.name in CONDITIONS else "")
    if who.exhaustion:
        yield Row(EXHAUSTION, who.exhaustion, mark="bad")
    if who.concentration:
        yield Row("concentrating", who.concentration[0])


def _numbers(block: Block) -> Iterator[Row]:
    if block.level or block.challenge:
        yield Row("level", block.level) if block.level else Row("challenge", block.challenge)
    for ability in ABILITIES:
        note = f"save {block.save(ability):+}" if ability in dict(block.saves) else ""
        yield Row(ability, f"{block.modifier(ability):+}", note=note)


def _defences(block: Block) -> Iterator[Row]:
    for kind in ("resistance", "immunity", "vulnerability"):
        own = [d for d in block.defences if d.kind == kind]
        names = [f"{'nonmagical ' * each.unless_magical}{each.type}" for each in own]
        if names := [*names, *(block.immune_to if kind == "immunity" else ())]:
            yield Row(kind, note=listed(names))
    if block.regeneration:
        yield Row("regeneration", block.regeneration.amount)
    yield from kit.rows(block.knacks)


def _figures(figures: Figures) -> tuple[Section, ...]:
    block, uses = figures.block, tuple(each.row(label) for label, each in figures.counters.items())
    actions = (
        Row(
            each.name, note=action_words(each), mark="spent" if each.name in figures.holding else ""
        )
        for each in block.actions
    )
    return (
        Section("Uses", uses, "bars", bookkeeping=True),
        Section("Actions", tuple(actions)),
        Section("Figures", tuple(_numbers(block))),
        Section("Skills", tuple(Row(name, f"{bonus:+}") for name, bonus in block.skills)),
        Section("Traits", tuple(_defences(block))),
    )


@game.sheets(lambda state: state.creatures)
def creature(state: State, who: Creature) -> Sheet:
    figures, out = state.figures.get(who.name), who.life in OUT
    tally = Row("successes", who.successes, 3), Row("failures", who.failures, 3)
    parts = sections(
        Section("Health", tuple(_health(state, who, figures)), "bars"),
        Section("Death saves", tally if who.life == "dying" else (), "bars", bookkeeping=True),
        Section("Conditions", () if out else tuple(_conditions(state, who)), "tags"),
        *(_figures(figures) if figures else ()),
        Section("Experience", (Row("xp", who.xp),) if who.side == "character" else ()),
        Section("Kept as text", tuple(Row(t.name, note=t.text) for t in who.text)),
    )
    status, seat = "" if who.life == "up" else who.life, who.side == "character"
    ally, down = who.side == "ally", who.life != "up"
    return Sheet(who.name, who.side, status, parts, seat, out and seat, down=down, ally=ally)


def _at_a_glance(state: State, who: Creature) -> Row:
    """Whoever has a creature's figures sees those, and the others see how it looks."""
    if who.life in OUT:
        return Row(who.name, note=who.life, mark="spent")
    if figures := state.figures.get(who.name):
        temp = [f"{figures.temp} temp hp"] * bool(figures.temp)
        health = [f"hp {figures.hp}/{figures.most_hp}", f"AC {armor_class(state, who)}", *temp]
    else:
        health = [who.look]
    saves = [f"{who.successes} saved, {who.failures} failed"] * (who.life == "dying")
    effects = dict.fromkeys(held.effect.name for held in who.effects.values())
    notes = *[who.life] * (who.life != "up"), *saves, *health, *effects
    return Row(who.name, note=", ".join(notes), mark="bad" if who.side == "foe" else "")


@game.hook
def scene(state: State) -> Sheet:
    rows = [(who.side == "foe", _at_a_glance(state, who)) for who in state.creatures.values()]
    parts = sections(
        kit.turn_order(state),
        Section("Foes", tuple(row for foe, row in rows if foe), "tags"),
        Section("Party", tuple(row for foe, row in rows if not foe), "tags"),
    )
    return Sheet("The fight" if state.order else "The table", "scene", "", parts)
