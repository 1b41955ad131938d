"""Actions and stat blocks in words."""

import pytest
from attrs import evolve, fields_dict

from legendlog.games.fifth.blocks import (
    Action,
    Block,
    Damage,
    Defence,
    Dice,
    Effect,
    Entry,
    Limit,
    Move,
    Save,
    Spell,
    Strike,
    Trait,
)
from legendlog.games.fifth.describing import action_words, effect_words, summary

POISON = Save("con", 13, effects=(Effect("poisoned", until="end of turn"),))
CLAW = Action("Claw", to_hit=5, damage=(Damage(Dice(1, 8, 3), "slashing"),), save=POISON)
CLAW_WORDS = "+5 to hit, 1d8+3 slashing; DC 13 Con or poisoned until the end of its next turn"
OTHER_ACTION = {
    "takes": "reaction",
    "to_hit": 0,
    "ranged": True,
    "magical": True,
    "damage": (),
    "effects": (Effect("prone"),),
    "save": evolve(POISON, half=True),
    "heals": Dice(1, 4),
    "temp_hp": Dice(1, 4),
    "guard": "melee armor",
    "guard_ac": 2,
    "routines": ((Strike(2, ("Bite",)),),),
    "aim": "area",
    "targets": 2,
    "times": 2,
    "cost": 2,
    "limit": Limit(),
    "spell": Spell(),
    "advantage": "while bloodied",
    "needs": "against a prone target",
    "push": Move("is pushed", 10),
    "move": Move("flies"),
    "drains": ("slashing",),
    "feeds": True,
    "text": "It also howls.",
}
OTHER_EFFECT = {
    "until": "start of turn",
    "rounds": 3,
    "save_ends": True,
    "once": True,
    "attacks": Dice(1, 4),
    "saves": Dice(1, 4),
    "ac": 2,
    "damage": Damage(Dice(1, 4)),
    "own_attacks": "advantage",
    "attacks_on_it": "advantage",
    "resists": ("fire",),
    "stops": "healing",
    "speed": "halved",
    "harms": (Damage(Dice(1, 6)),),
    "on_grapplers_turn": True,
    "during": "poisoned",
    "damage_ends": True,
    "escape": 12,
    "only": "after a charge",
}


def test_an_attack_with_a_rider():
    assert action_words(CLAW) == CLAW_WORDS


def test_an_effect_shows_its_signs():
    bane = Effect("Bane", rounds=10, attacks=Dice(-1, 4), saves=Dice(1, 4))
    assert effect_words(bane) == "Bane (-1d4 to attacks, +1d4 to saves) for 10 rounds"


@pytest.mark.parametrize("field", sorted(fields_dict(Action).keys() - {"name"}))
def test_every_field_of_an_action_shows(field):
    usual = evolve(CLAW, guard="armor")
    assert action_words(evolve(usual, **{field: OTHER_ACTION[field]})) != action_words(usual)


@pytest.mark.parametrize("field", sorted(fields_dict(Effect).keys() - {"name"}))
def test_every_field_of_an_effect_shows(field):
    usual = Effect("Hex", harms=(Damage(Dice(1, 4)),))
    assert effect_words(evolve(usual, **{field: OTHER_EFFECT[field]})) != effect_words(usual)


def test_a_summary_parts_what_is_played_from_what_is_text():
    block = Block(
        22,
        12,
        actions=(evolve(CLAW, text="It drags."), Action("Howl", text="It howls.")),
        defences=(Defence("fire", "resistance"), Defence("slashing", "immunity", True)),
        challenge="1",
        xp=200,
        traits=(Trait("Stench"),),
    )
    assert summary(Entry("Lurker", block)) == [
        "Lurker: hp 22, AC 12, CR 1, 200 XP",
        "Str 10, Dex 10, Con 10, Int 10, Wis 10, Cha 10",
        "Also played: resists fire; immune to nonmagical slashing",
        f"Claw: {CLAW_WORDS} (partly text)",
        "Kept as text: Stench, Howl, part of Claw",
    ]
