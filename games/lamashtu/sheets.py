"""A creature's sheet. It shows the figures that the parts in force make use of."""

from collections.abc import Iterator

from legendlog.games.lamashtu import figures
from legendlog.games.lamashtu.lore import AREAS, ATTRIBUTES, SEVERITIES, Armor, Weapon
from legendlog.games.lamashtu.settings import Settings
from legendlog.games.lamashtu.state import Creature, State, game
from legendlog.kit import Row, Section, Sheet, count, listed, sections


def wounds_row(rules: Settings, who: Creature, label: str = "Wounds") -> Row:
    dying, dead = figures.limits(rules, who)
    note = f"dying at {dying}" if dying < dead else ""
    if (points := figures.carried(rules, who)) < who.points:
        note += f"{'; ' * bool(note)}{who.points} under earlier rules"
    return Row(label, points, max(dead, points), note, "bad")


def _condition(state: State, who: Creature) -> Iterator[Row]:
    rules = state.rules
    yield wounds_row(rules, who)
    tired = f"tired: {who.stamina * rules.tiredness} on rolls" if who.stamina < 0 else ""
    most = max(who.stamina, figures.most_stamina(rules, who.stats))
    yield Row("Stamina", who.stamina, most, tired)
    if buffer := figures.most_buffer(rules, who):
        yield Row("Buffer", figures.buffer(rules, who), buffer)
    if rules.parts.defence == "clash":
        poise = figures.poise(rules, who)
        yield Row("Poise", poise, figures.most_poise(rules), "" if poise else "guard broken")
    if who.armor:
        yield Row("Durability", who.durability, who.armor.durability, who.armor.name)


def _figures(state: State, who: Creature) -> Iterator[Row]:
    stats = who.stats
    yield Row("Evasion", figures.evasion(state.rules, who))
    if (pools := figures.pools(state.rules, who)) > 1:
        yield Row("Wound pool", f"{min(pools, who.points // state.rules.threshold + 1)} of {pools}")
    yield Row("Initiative", who.initiative)
    yield Row("Action Points", who.footing.action_points)
    extras = ("Size", stats.size), ("Tough", stats.tough), ("Spellcasting", stats.spellcasting)
    yield from (Row(label, value) for label, value in extras if value)
    if stats.weak:
        yield Row("Weak to", listed(stats.weak))


def _progress(state: State, who: Creature, skill: str) -> str:
    insights = who.insights.get(skill)
    return f"{insights}/{figures.rank_cost(state.lore, who, skill)} Insights" if insights else ""


def _areas(state: State, who: Creature) -> Iterator[Section]:
    known = [skill for skill in who.ranks | who.insights if skill not in ATTRIBUTES]
    areas = {s: state.lore.skills[s].area if s in state.lore.skills else "other" for s in known}
    for area in (*AREAS, "other"):
        own = [skill for skill in known if areas[skill] == area]
        rows = [Row(s, figures.rank(who, s), note=_progress(state, who, s)) for s in own]
        free = next((n for its, n in who.free_insights.items() if its == area), 0)
        rows += [Row("Free Insights", free, mark="good")] if free else []
        level = f"level {sum(figures.rank(who, skill) for skill in own)}"
        yield Section(area.capitalize(), tuple(rows), "tags", level if rows else "")


def _describe_weapon(rules: Settings, weapon: Weapon) -> str:
    facts: list[str] = [weapon.weight, weapon.subtype or weapon.type]
    if rules.parts.severity != "weight":
        by_margin = rules.parts.severity == "margin"
        facts.append(f"Damage {weapon.damage}" if by_margin else f"d{weapon.die}")
    if rules.parts.armor == "coverage":
        facts.append(f"Sunder {weapon.sunder}")
    facts += [f"AP {weapon.piercing}"] * bool(weapon.piercing)
    facts += [f"Hardness {weapon.hardness}"] * bool(weapon.hardness)
    return ", ".join(facts + ["ranged"] * weapon.ranged)


def _describe_armor(rules: Settings, armor: Armor) -> str:
    facts: list[str] = [armor.weight]
    if rules.parts.armor == "coverage":
        facts += ["{}↓{}↑".format(*armor.reach), f"Hardness {armor.hardness}"]
    elif rules.parts.armor in ("score", "durability"):
        facts.append(f"score {armor.stops}")
    facts += [f"Evasion {armor.evasion:+}"] if armor.evasion else []
    return ", ".join([*facts, f"resists {listed(armor.resists) or 'nothing'}"])


def _gear(rules: Settings, who: Creature) -> Iterator[Row]:
    for name, weapon in who.weapons.items():
        note = ("in hand; " if name == who.held else "") + _describe_weapon(rules, weapon)
        yield Row(name, note=note, mark="spent" if name in who.footing.dropped else "")
    if who.armor:
        note = _describe_armor(rules, who.armor)
        yield Row(who.armor.name, note=note, mark="" if who.durability else "spent")


def _spells(who: Creature) -> Iterator[Row]:
    prepared = who.footing.prepared
    for name, spell in who.spells.items():
        note = f"{spell.rounds} rounds, {count(spell.charges, 'charge')}, {spell.stamina} Stamina"
        if prepared and prepared.spell == name:
            note = f"ready from round {prepared.ready}"
            yield Row(name, count(prepared.charges, "charge"), note=note, mark="good")
        else:
            yield Row(name, note=note)


def _hurts(who: Creature) -> Iterator[Row]:
    for severity in SEVERITIES:
        if taken := who.wounds.count(severity):
            yield Row(f"{severity.capitalize()} wounds", taken, mark="bad")
    if who.poison:
        yield Row("Poison", who.poison, note="off the dying threshold", mark="bad")
    if who.dying and who.dying_rounds:
        yield Row("Rounds dying", who.dying_rounds, mark="bad")
    yield from (Row(injury, mark="bad") for injury in who.injuries)


@game.sheets(lambda state: state.creatures)
def _sheet(state: State, who: Creature) -> Sheet:
    footing = who.footing
    attributes = (
        Row(a.capitalize(), figures.rank(who, a), note=_progress(state, who, a)) for a in ATTRIBUTES
    )
    bearing = ("stance", footing.stance), ("guard", footing.guard)
    orders = ("Reaction", who.reaction), ("Grit", who.grit)
    parts = sections(
        Section("Condition", tuple(_condition(state, who)), "bars"),
        Section("Hurts", tuple(_hurts(who)), "tags"),
        Section("Bearing", tuple(Row(it.name, note=what) for what, it in bearing if it), "tags"),
        Section("Attributes", tuple(attributes), "tags"),
        Section("Figures", tuple(_figures(state, who)), "tags"),
        *_areas(state, who),
        Section("Gear", tuple(_gear(state.rules, who))),
        Section("Spells", tuple(_spells(who))),
        Section("Standing orders", tuple(Row(*order) for order in orders), "tags"),
    )
    kind = who.stats.kind or "regular"
    kind_shown = {"party": "ally", "foes": "foe"}[who.side] if kind == "regular" else kind
    status = footing.out or who.status
    ended, down, ally = who.status == "dead", status != "standing", who.side == "party"
    return Sheet(who.name, kind_shown, status, parts, who.played, ended, down=down, ally=ally)
