"""Random play, held to the kit's contract."""

import pytest

from tests.machine import playtest

OPENING = (
    "party from lanterns-5",
    "bring in 2 goblin warriors",
    "bring in troll",
    "roll initiative",
)
MONSTERS = (
    *("ogre", "mage", "giant spider", "young red dragon", "zombie", "knight", "boar"),
    *("cockatrice", "fire elemental", "vampire spawn", "water elemental", "pit fiend"),
)


def sound(state):
    for name, who in state.creatures.items():
        figures = state.figures[name]
        assert 0 <= figures.hp <= figures.most_hp and figures.temp >= 0
        assert who.life != "up" or figures.hp, name
        assert who.life not in ("dying", "stable") or not figures.hp, name
        assert who.life == "up" or not who.concentration, name
        assert all(0 <= each.value <= each.most for each in figures.counters.values())
    for tie in state.ties:
        assert tie.label in state.creatures[tie.who].effects and tie.by in state.creatures
    assert all(timer.label in state.creatures[timer.who].effects for timer in state.timers)


def likely(state, random):
    who, other = (f'"{random.choice([*state.creatures, "nobody"])}"' for _ in range(2))
    monster = random.choice(MONSTERS)
    spell = random.choice(["bless", "hold person", "healing word"])
    return random.choice(
        [
            *["next"] * 4,
            f"{who} {random.choice(['attacks', 'charges'])} {other} anyway",
            f"{who} uses whelm on {other} anyway",
            f"{who} takes {random.randint(1, 40)} fire damage",
            f"oswin casts {spell} on {other} anyway",
            f"tavi casts fireball at {who}, {other} anyway",
            f"{random.choice(['', '', 'secret '])}bring in {monster}",
            f"{random.choice(['', 'secret ', 'prepare ', 'amend '])}foe Imp hp 9, ac 9, jab +3 1d4",
            f"{who} has ac {random.randint(8, 20)}",
            f"reveal {who}",
            random.choice(["roll initiative", "roll initiative", "end fight", "long rest"]),
        ]
    )


@pytest.mark.parametrize("rules", [{}, {"edition": "2014", "foe_figures": "shown"}])
def test_random_play_keeps_the_contract(rules):
    playtest("fifth", opening=OPENING, rules=rules, check=sound, likely=likely)
