"""A small table whose figures make each rule easy to work out by hand."""

from legendlog.games.fifth import Enter
from legendlog.games.fifth.reading import read_blocks
from legendlog.testing import Given

PIP = "character Pip hp 30, ac 15, level 3, dex 14, con 14, sword +5 1d8+3 slashing, stealth +6"
MIRA = (
    "character Mira hp 20, ac 12, level 5, int 16, slots 4/3/2, spell dc 14, spell attack +6, "
    "fireball, bless, hold person, cure wounds, magic missile, scorching ray, fire bolt"
)
BRUTE = "foe Brute hp 60, ac 15, xp 300, club +4 1d6+2 bludgeoning, sling +4 1d4 ranged"


def given(*lines, **rules):
    return Given("fifth", PIP, MIRA, BRUTE, *lines, **rules)


def monster(name, body, hp=50):
    """A foe with AC 12, all abilities at 10, and the rest of its stat block as given."""
    top = f"{name}\nMedium beast\nArmor Class 12\nHit Points {hp}\nSpeed 30 ft.\n"
    scores = "STR DEX CON INT WIS CHA\n" + "10 (+0) " * 6 + "\nChallenge 1 (200 XP)\n"
    (entry,) = read_blocks(top + scores + body, name)
    return Enter(name, entry.block)


def hp(table, who):
    return table.state.figures[who].hp


def left(table, who, label):
    return table.state.figures[who].counters[label].value


def has(table, who):
    return {held.effect.name for held in table.state.creatures[who].effects.values()}


def life(table, who):
    return table.state.creatures[who].life
