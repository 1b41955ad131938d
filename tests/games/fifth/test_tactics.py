"""What a bot chooses for one creature, in a state that is set up by hand."""

from random import Random
from types import SimpleNamespace

import pytest

from legendlog.games.fifth import Attack, Band, Drink, Fighter, StandUp, Tactics, Use
from legendlog.testing import Given
from tests.games.fifth.tables import BRUTE, MIRA, PIP, monster

RATS = [f"foe Rat{n} hp 30, ac 12, bite +4 1d6+2 piercing" for n in "ABCD"]
ROGUE = "character Sly hp 20, ac 14, knife +5 1d4+3 piercing, sneak attack 3d6 once a turn"


def fighter(name, *lines, later=0, **tactics):
    state = Given("fifth", *lines).state
    party, foes = Band(state, Tactics(**tactics), "character"), Band(state, Tactics("first"), "foe")
    party.fights_after = later
    who = state.creatures[name]
    bands = (foes, party) if who.side == "foe" else (party, foes)
    return Fighter(SimpleNamespace(state=state, choices=Random(1)), who, *bands)


def choice(*arguments, **options):
    return next(fighter(*arguments, **options).turn([]), None)


def test_the_fallen_are_healed_first():
    lines = PIP, MIRA, *RATS, "pip takes 30 damage"
    assert choice("Mira", *lines) == Use("Mira", "Cure Wounds", ("Pip",))
    assert choice("Mira", *lines, heal=False).action == "Fireball"


def test_one_with_no_spell_feeds_a_potion_to_the_dying():
    lines = PIP, MIRA, BRUTE, "pip gains a potion", "mira takes 20 damage"
    assert choice("Pip", *lines) == Drink("Pip", "Mira")


def test_one_who_was_brought_back_stands_up():
    assert choice("Pip", PIP, BRUTE, "pip takes 30 damage", "pip heals 3") == StandUp("Pip")


@pytest.mark.parametrize("area", [2, 4])
def test_an_area_catches_the_stated_number(area):
    chosen = choice("Mira", PIP, MIRA, *RATS, area=area)
    assert (chosen.action, len(chosen.targets)) == ("Fireball", area)


def test_no_slot_is_spent_on_a_fight_that_is_all_but_won():
    assert choice("Mira", PIP, MIRA, "foe Rat hp 4, ac 10").action == "Fire Bolt"


def test_slots_are_kept_for_the_later_fights_of_a_day():
    """With 9 slots and two fights to come, 6 are kept."""
    for spent, action in ((2, "Fireball"), (3, "Fire Bolt")):
        mira = fighter("Mira", PIP, MIRA, *RATS, later=2)
        counters = mira._state.counters("Mira")
        counters["level 1 slots"] = counters["level 1 slots"].moved(-spent)
        assert next(mira.turn([])).action == action


def test_fire_is_not_thrown_at_what_is_immune_to_it():
    imp = monster("Imp", "Damage Immunities fire\nActions\nSting. Melee Weapon Attack: +5 to hit, "
                  "reach 5 ft., one target. Hit: 5 (1d4 + 3) piercing damage.", hp=90)  # fmt: skip
    assert choice("Mira", PIP, MIRA, imp).action == "Magic Missile"


def test_concentration_is_kept():
    caster = "character Io hp 20, ac 12, level 3, slots 4, spell dc 13, spell attack +5, bless"
    assert choice("Io", PIP, caster, *RATS).action == "Bless"
    assert choice("Io", PIP, caster, *RATS, "io casts bless on io") is None


def test_sneak_attack_and_pack_tactics_need_an_ally_who_stands():
    assert choice("Sly", ROGUE, PIP, BRUTE).extras == "Sneak Attack"
    assert choice("Sly", ROGUE, PIP, BRUTE, "pip takes 30 damage").extras is None
    assert choice("Wolf", PIP, "bring in 2 wolves").advantage
    assert not choice("Wolf", PIP, "bring in wolf").advantage


def test_a_breath_is_used_while_it_is_charged():
    lines = PIP, MIRA, "bring in young red dragon"
    assert choice("Young Red Dragon", *lines).action == "Fire Breath"
    spent = "young red dragon spends fire breath"
    assert choice("Young Red Dragon", *lines, spent).action == "Rend"


def test_a_fallen_troll_is_finished_with_fire():
    lines = PIP, MIRA, "bring in troll", BRUTE, "troll takes 200 slashing damage"
    assert choice("Mira", *lines) == Attack("Mira", "Troll", "Fire Bolt")
    assert choice("Pip", *lines).target == "Brute"


def test_the_party_goes_by_looks_and_not_by_hidden_hit_points():
    lines = PIP, "foe Rat hp 2, ac 10", BRUTE, "brute takes 31 damage"
    assert choice("Pip", *lines).target == "Brute"
