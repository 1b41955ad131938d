"""Campaigns that the tests of the pages share."""

FIGHT = (
    "session start seed ford",
    "character Ash 9/12/6 keywords nimble, deserter supplies rope",
    "character Bryn 12/6/9 keywords smuggler, stubborn supplies lantern",
    'adventure "The toll"',
    "obstacle Troll monster 9 harms athletics",
)
BRIDGE = (
    "party from wardens",
    "session start seed ford",
    "foe bandit as Hob",
    "foe bandit as Nob",
    "encounter",
    "next",
    "next",
)
"""Legacy of Lamashtu, at Hob's turn."""
MARSH = (
    "party from wayfarers",
    "prepare from marsh",
    "session start seed ford",
    'scene "The ford" with swollen river, failing light',
    "bring in grey eel",
)
DELVE = (
    "party from delvers",
    "rolls from two-dice",
    "session start seed ford",
    "foe Goblin hp 7/7, ac 15",
    "order mira, goblin",
)
SECRETS = (
    "secret obstacle Lurker monster 3",
    "secret note The ferryman is the thief.",
    "secret roll d1000000",
)
SECRET_WORDS = "Lurker", "ferryman is", "1000000"
MARKUP = "</script><img src=x onerror=alert(1)><!--"


def assert_no_secrets(text, campaign):
    """Neither the words of `SECRETS` nor a seed that the log has not revealed."""
    closed = {getattr(line.event, "seed", None) for line in campaign.events()}
    seeds = set(campaign.source.seeds().values()) - closed
    assert seeds
    assert [secret for secret in (*SECRET_WORDS, *seeds) if secret in text] == []


WEIR = (
    "party from lanterns-5",
    "session start seed weir",
    "bring in 2 goblin warriors",
    "bring in ogre",
    "order marlo, ogre, tavi, goblins, hesper, oswin",
)
WARDEN = """Weir Warden
Large construct, unaligned
Armor Class 23 (natural armor)
Hit Points 5939
Speed 20 ft.
STR DEX CON INT WIS CHA
18 (+4) 8 (-1) 18 (+4) 10 (+0) 12 (+1) 6 (-2)
Damage Resistances cold
Challenge 3 (700 XP)
Sluice Heart. The warden stops for ever if the miller's
daughter speaks its name.
Actions
Hook. Melee Weapon Attack: +6 to hit, reach 10 ft., one
target. Hit: 13 (2d8 + 4) slashing damage.
Millrace (Recharge 5-6). Each creature in a 30-foot cone must make a DC 14 Strength
saving throw, taking 14 (4d6) bludgeoning damage on a failed save, or half as much
damage on a successful one.
"""
