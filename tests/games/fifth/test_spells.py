"""The bundled spells have the rulebook's figures, and take on their caster's."""

import pytest

from legendlog.games.fifth.blocks import Action, Damage, Dice, Effect, Save, Spell
from legendlog.games.fifth.spells import names, spell


def cast(name, level=5):
    return spell(name, dc=15, to_hit=7, modifier=4, caster_level=level)


def test_a_fireball_is_a_save_for_half_in_an_area():
    save = Save("dex", 15, (Damage(Dice(8, 6), "fire"),), half=True)
    assert cast("FIREBALL") == Action(
        "Fireball", magical=True, save=save, aim="area", spell=Spell(3, more_dice=1)
    )


def test_an_unknown_spell_is_none():
    assert cast("wish") is None


@pytest.mark.parametrize(
    ("level", "dice"), [(0, 1), (1, 1), (4, 1), (5, 2), (10, 2), (11, 3), (16, 3), (17, 4), (30, 4)]
)
def test_cantrips_grow_with_their_caster(level, dice):
    assert cast("fire bolt", level).damage == (Damage(Dice(dice, 10), "fire"),)
    assert cast("sacred flame", level).save == Save("dex", 15, (Damage(Dice(dice, 8), "radiant"),))
    blast = cast("eldritch blast", level)
    assert (blast.times, blast.to_hit, blast.damage[0].dice) == (dice, 7, Dice(1, 10))


def test_only_some_spells_add_the_modifier():
    assert cast("cure wounds").heals == Dice(2, 8, 4)
    assert cast("spiritual weapon").damage == (Damage(Dice(1, 8, 4), "force"),)
    assert cast("magic missile").damage == (Damage(Dice(1, 4, 1), "force"),)
    assert cast("heal").heals == Dice(bonus=70)


def test_higher_slots_add_dice_or_targets():
    assert cast("healing word").spell == Spell(1, more_dice=2)
    assert cast("scorching ray").spell == Spell(2, more_targets=1)
    assert cast("bless").spell == Spell(1, concentration=True, more_targets=1)


def test_an_effect_comes_with_the_failed_save_and_lasts_the_duration():
    held = cast("hold person")
    assert held.save == Save("wis", 15, effects=(Effect("paralyzed", rounds=10, save_ends=True),))
    assert not held.effects
    assert cast("bane").save.effects[0].attacks == Dice(-1, 4)


@pytest.mark.parametrize("name", names())
def test_every_spell_is_played_and_magical(name):
    action = cast(name)
    assert action.is_played and action.magical and action.spell
    assert action.to_hit in (None, 7)
    assert not action.save or (action.save.dc == 15 and (action.save.damage or action.save.effects))
    assert action.name == name
