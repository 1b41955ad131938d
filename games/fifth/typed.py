"""A creature as typed in one line: `hp 33/33, ac 15, longsword +5 1d8+3 slashing`."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple, get_args
from unicodedata import normalize

from attrs import asdict, define, evolve, field

from legendlog.games.fifth import spells
from legendlog.games.fifth.blocks import (
    ABILITIES,
    Action,
    Block,
    DamageType,
    Dice,
    Strike,
    Trait,
)
from legendlog.games.fifth.typed_items import (
    FIGURES,
    HARM,
    LONGEST_NAME,
    first_match,
    typed_action,
    typed_dice,
    typed_trait,
)
from legendlog.kit import Refused, plain, same, structure, suggestion

_MOST_ITEMS = 200
_LONGEST_LINE = 20_000
_MULTIATTACK = "Multiattack"
_XP = dict(
    zip(
        ("0", "1/8", "1/4", "1/2", *map(str, range(1, 31))),
        (10, 25, 50, 100, 200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400,
         10000, 11500, 13000, 15000, 18000, 20000, 22000, 25000, 33000, 41000, 50000, 62000,
         75000, 90000, 105000, 120000, 135000, 155000),
        strict=True,
    )
)  # fmt: skip
_DEFENCES = {"res": "resistance", "imm": "immunity", "vul": "vulnerability"}

_ITEM = re.compile(r'(?:"[^"]*"|[^,;\n])+')
_MARKS = str.maketrans("“”„−–", '"""--')


class _Caster(NamedTuple):
    dc: int
    attack: int
    modifier: int
    level: int | None


def _usual_caster(block: Block) -> _Caster:
    """The casting figures that follow from a block's level or challenge, and its best ability."""
    rank = block.level or (int(Fraction(block.challenge)) if block.challenge in _XP else 1)
    modifier = max(block.modifier(ability) for ability in ABILITIES[3:])
    attack = 2 + (max(rank, 1) - 1) // 4 + modifier
    return _Caster(8 + attack, attack, modifier, block.level)


def _casting_shown(block: Block) -> dict[str, int]:
    """The casting figures that a block's spells show."""
    cast = [action for action in block.actions if action.spell]
    return {
        name: figure
        for action in reversed(cast)
        for name, figure in (
            ("dc", action.save.dc if action.save else None),
            ("attack", action.to_hit),
            ("modifier", spells.modifier_in(action)),
        )
        if figure is not None
    }


def _caster(block: Block, figures: dict[str, int]) -> _Caster:
    """A caster with these figures. A DC and an attack bonus are 8 apart unless both are given."""
    usual = _usual_caster(block)
    modifier = figures.get("modifier", usual.modifier)
    dc = figures.get("dc", 8 + figures.get("attack", usual.attack - usual.modifier + modifier))
    return _Caster(dc, figures.get("attack", dc - 8), modifier, block.level)


def _multiattack(block: Block, count: int) -> Action:
    """So many attacks, each with any weapon that takes an action."""
    weapons = (a for a in block.actions if a.to_hit is not None and not (a.spell or a.limit))
    among = tuple(weapon.name for weapon in weapons if weapon.takes == "action")
    return Action(_MULTIATTACK, routines=((Strike(count, among),),))


@define
class _Draft:
    """A block while its items are read, with what they say that is not a field of it."""

    block: Block
    present_hp: int | None = None
    attacks: int | None = None
    casting: dict[str, int] = field(factory=dict)
    new_spells: list[str] = field(factory=list)
    said: set[str] = field(factory=set)

    def change(self, where: str, **fields: object) -> None:
        self.block = structure(asdict(self.block, recurse=False) | fields, Block, where)

    def say(self, label: str, where: str) -> None:
        if plain(label) in self.said:
            raise Refused(f"{where} repeats an earlier item. Give each just once.")
        self.said.add(plain(label))

    def put(self, kind: str, thing: Action | Trait) -> None:
        """Add an action or a trait, in the place and the spelling of any that has its name."""
        old = getattr(self.block, kind)
        name = same(thing.name, (each.name for each in old))
        new = [evolve(thing, name=each.name) if each.name == name else each for each in old]
        self.change(thing.name, **{kind: new if name else [*old, thing]})

    def remove(self, name: str, where: str) -> None:
        block, name = self.block, plain(name.strip('"'))
        self.block = evolve(
            block,
            actions=tuple(each for each in block.actions if plain(each.name) != name),
            traits=tuple(each for each in block.traits if plain(each.name) != name),
            defences=tuple(each for each in block.defences if each.type != name),
            immune_to=tuple(each for each in block.immune_to if each != name),
            knacks=tuple(each for each in block.knacks if each != name),
        )
        if self.block == block:
            close = suggestion(name, [each.name for each in block.actions])
            raise Refused(f"{where}: there is no {name:.60} to remove.{close}")

    def read(self, item: str, where: str) -> None:
        if quoted := re.fullmatch(r'"([^"]*)"', item):
            trait = typed_trait(quoted[1], where)
            self.say(f"trait {trait.name}", where)
            self.put("traits", trait)
        elif found := first_match(FIGURES, item, "$"):
            kind, words, _ = found
            several = kind in ("score", "saves", "skills", "casting", "knacks")
            if kind not in ("defences", "no"):
                self.say(f"{kind} {words[0]}" if several else kind, where)
            self.read_figure(kind, words, where)
        else:
            action = typed_action(item, where)
            self.say(f"action {action.name}", where)
            self.put("actions", action)
            self.new_spells += [plain(action.name)] if action.spell else []

    def read_figure(self, kind: str, words: list[str], where: str) -> None:
        block = self.block
        match kind, words:
            case "hp", [present, most]:
                self.change(where, hp=most)
                self.present_hp = int(present) if present else None
                if int(present or 0) > int(most):
                    raise Refused(f"{where}: the present hit points come first, as in hp 20/33.")
            case "challenge", [rating]:
                if rating not in _XP:
                    raise Refused(f"{where}: a challenge is 1/8, 1/4, 1/2, or from 0 to 30.")
                xp = block.xp if "xp" in self.said else _XP[rating]
                self.change(where, challenge=rating, xp=xp)
            case "hit_dice", [dice]:
                self.change(where, hit_dice=typed_dice(dice))
            case "score", [ability, number]:
                score = max(1, 10 + 2 * int(number)) if number[0] in "+-" else number
                if int(number) < -5:
                    raise Refused(f"{where}: no modifier is lower than -5.")
                scores = dict(zip(map(str, ABILITIES), block.scores, strict=True))
                self.change(where, scores=list({**scores, ability: score}.values()))
            case (("saves" | "skills"), [name, bonus]):
                self.change(where, **{kind: [*{**dict(getattr(block, kind)), name: bonus}.items()]})
            case "slots", [slots, short]:
                self.change(where, slots=slots.split("/"), slots_refill=short or "long rest")
            case "casting", [name, number]:
                self.casting[name] = int(number)
            case "attacks", [before, after]:
                strike = {"count": before or after, "among": ()}
                self.attacks = structure(strike, Strike, where).count
            case "defences", [verb, harms]:
                for harm in re.findall(rf"\b(?:{HARM})\b", harms):
                    self.defend(_DEFENCES[verb], harm, where)
            case "knacks", [knack]:
                self.change(where, knacks=list(dict.fromkeys((*block.knacks, knack))))
            case "death_saves", [no]:
                self.change(where, death_saves=not no)
            case "no", [_, name]:
                self.remove(name, where)
            case _:
                self.change(where, **{kind: words[0]})

    def defend(self, kind: str, harm: str, where: str) -> None:
        if harm in get_args(DamageType):
            others = [each for each in self.block.defences if each.type != harm]
            self.change(where, defences=[*others, {"type": harm, "kind": kind}])
        elif kind == "immunity":
            self.change(where, immune_to=list(dict.fromkeys((*self.block.immune_to, harm))))
        else:
            raise Refused(f"{where}: {harm} is a condition, so write: immune to {harm}.")

    def settle_hit_dice(self, base: Block) -> None:
        """Keep a character's hit dice in step with its level."""
        level, dice = self.block.level, self.block.hit_dice or Dice(sides=8)
        if level and level != base.level and "hit_dice" not in self.said:
            self.block = evolve(self.block, hit_dice=Dice(level, dice.sides))

    def settle_attacks(self, base: Block) -> None:
        """Make the multiattack, and keep one that was made so in step with the weapons."""
        for action in base.actions:
            count = action.routines[0][0].count if action.routines and action.routines[0] else 0
            if action in self.block.actions and action == _multiattack(base, count):
                self.attacks = self.attacks or count
        if self.attacks == 1:
            others = tuple(each for each in self.block.actions if each.name != _MULTIATTACK)
            self.block = evolve(self.block, actions=others)
        elif self.attacks:
            multiattack = _multiattack(self.block, self.attacks)
            if not multiattack.routines[0][0].among:
                raise Refused(f"{self.attacks} attacks need a weapon, as in: mace +4 1d6+2.")
            self.put("actions", multiattack)
        gone = {each.name for each in base.actions} - {each.name for each in self.block.actions}
        for action in self.block.actions:
            used = {name for way in action.routines for strike in way for name in strike.among}
            for name in sorted(used & gone):
                raise Refused(f"{action.name} uses {name}. To remove both, add: no {action.name}.")

    def settle_spells(self, base: Block) -> None:
        """Give the spells their figures. Those not typed move with the level and the abilities."""
        block, shown = self.block, _casting_shown(base)
        before, was, now = _caster(base, shown), _usual_caster(base), _usual_caster(block)
        moved = {name: n + getattr(now, name) - getattr(was, name) for name, n in shown.items()}
        after = _caster(block, moved | self.casting)
        if self.casting and not any(action.spell for action in block.actions):
            raise Refused("A spell DC, attack or modifier needs a spell beside it, such as bless.")
        for action in block.actions:
            new = plain(action.name) in self.new_spells
            if not action.spell or not (new or self.casting or after != before):
                continue
            level = action.spell.level
            if new and level and not action.limit and not any(block.slots[level - 1 :]):
                raise Refused(
                    f"{action.name} is a spell of level {level}, and there is no slot for it. "
                    f"Add slots, as in slots 4/3/2, or write {action.name} 1/day. "
                    "To keep it as text, put it in quotes."
                )
            cast = asdict(spells.recast(action, *after))
            self.put("actions", structure(cast, Action, action.name))


def read_items(items: Iterable[tuple[str, str]], base: Block | None) -> tuple[Block, int | None]:
    """As `read_typed`, for items that are already apart. Each comes with its name in a refusal."""
    start = base or Block(hp=1, ac=1)
    draft = _Draft(start)
    for n, (item, where) in enumerate(items):
        if n >= _MOST_ITEMS or len(item) > _LONGEST_LINE:
            raise Refused(f"The most is {_MOST_ITEMS} items, of {_LONGEST_LINE:,} characters.")
        words = normalize("NFKC", item).translate(_MARKS).split()
        draft.read(" ".join(words).removesuffix("."), where)
    if base is None and (missing := [key for key in ("hp", "ac") if key not in draft.said]):
        raise Refused(f"A creature needs its {' and '.join(missing)}, as in: hp 33, ac 15.")
    draft.settle_hit_dice(start)
    draft.settle_attacks(start)
    draft.settle_spells(start)
    return draft.block, draft.present_hp


def read_typed(text: str, base: Block | None = None) -> tuple[Block, int | None]:
    """The block that a line gives, and the present hit points if it has them, as in `hp 20/33`.

    With a `base`, only what the line says is changed, and what follows from that.
    """
    text = text.translate(_MARKS)
    if text.count('"') % 2:
        raise Refused('A quotation mark is not closed. Text goes between two: "Darkvision".')
    items = filter(None, (item.strip() for item in _ITEM.findall(text)))
    return read_items(((item, f"“{item:.60}”") for item in items), base)


def split_name(text: str) -> tuple[str, str]:
    """A creature's name, and its items. They start after a colon or a comma, or at a figure."""
    first = re.split('[,;"“]', text)[0]
    name, colon, _ = first.partition(":")
    figures = {kind: pattern for kind, pattern in FIGURES.items() if kind != "no"}
    for word in re.finditer(r"\S+", name[: 2 * LONGEST_NAME]):
        found = first_match(figures, first[word.start() :], r"(?!\S)")
        if found and (not colon or word.start() + found[2] > len(name)):
            name = name[: word.start()]
            break
    if not name.strip():
        raise Refused("Start with a name, as in: Pip hp 33, ac 15.")
    if name == first and re.search(r"\s(?:[-+−]\d|\d*d\d|\d+\s+\S)", name.strip()):
        raise Refused("Put a colon after the name, as in: Old Tom: club +2 1d4, hp 9, ac 12.")
    return name.strip(), text[len(name) :].lstrip(":,; ").rstrip()
