"""One list of forgeries, for Python's verifier and the page's.

Each changes the players' copy of `honest`, and gives the event at fault. `finished` then redoes the
chain, as a careful forger would.
"""

import hmac
import json
from hashlib import sha256
from itertools import count

from legendlog import Campaign
from tests import logs
from tests.app.web.tales import FIGHT, MARKUP

SEED, SECRET = b"\1" * 32, b"\2" * 32


def honest(path):
    """A closed session, of which every die can be checked."""
    campaign = Campaign.create(path, "rising")
    for line in (*FIGHT, "roll 3d20", "stir Café 🎲", "roll 40d300 + d100000", "roll 2d6"):
        campaign.play(line)
    for line in ("amend roll 2d6+1", f"note {MARKUP} \u2028 \\ ☃", "secret roll d20"):
        campaign.play(line)
    secret = campaign.play("secret roll d12").seq
    for line in (f"reveal {secret}", "session end", "reveal seed 1 anyway"):
        campaign.play(line)
    return campaign


def finished(lines, gm=False):
    """A reveal may name its line by number. The players' copy withholds every secret line."""
    previous = "00" * 32
    for line in lines:
        if line.get("type") == "secret.revealed" and type(seq := line["data"]["line"]) is int:
            line["data"]["line"] = dict(lines[seq - 1])
        line["hash"] = previous = logs.hash_of(previous, line)
    return [line if gm or "salt" not in line else withheld(line) for line in lines]


def withheld(line):
    body = {key: value for key, value in line.items() if key != "hash"}
    text = json.dumps(body, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return {"seq": line["seq"], "sealed": sha256(text.encode()).hexdigest(), "hash": line["hash"]}


def d20(seed, *stirs):
    """The first d20 after some stirs at byte 0, and the bytes it takes, by the manual's steps."""
    key = hmac.digest(seed, b"legendlog/dice/1", "sha256")
    for text in stirs:
        key = hmac.digest(key, b"\1" + bytes(8) + text.encode(), "sha256")
    block = hmac.digest(key, bytes(9), "sha256")
    return next((byte % 20 + 1, used) for used, byte in enumerate(block, 1) if byte < 240)


def first(lines, kind, **data):
    return next(n for n in lines if n.get("type") == kind and data.items() <= n["data"].items())


def append(lines, kind, sealed=False, **data):
    line = {"seq": len(lines) + 1, "type": kind, "v": 1, "time": lines[0]["time"], "data": data}
    lines.append(line | ({"salt": "5a" * 16} if sealed else {}))
    return line["seq"]


def issue(lines, command, events, sealed=False, **args):
    return append(lines, "command.issued", sealed, command=command, args=args, events=events)


def opened(lines, commitment="ab" * 32, secret="cd" * 32, chosen=False):
    issue(lines, "session.start", 1)
    promises = {"commitment": commitment, "secret_commitment": secret}
    return append(lines, "session.opened", **promises, chosen=chosen)


def live(lines):
    return opened(lines, sha256(SEED).hexdigest(), sha256(SECRET).hexdigest())


def closed(lines, offset=0, sealed=False):
    issue(lines, "session.end", 1, sealed)
    return append(lines, "session.closed", sealed, seed=SEED.hex(), offset=offset)


def stir(lines, text="salt", sealed=False, command_sealed=False):
    issue(lines, "stir", 1, command_sealed, text=text)
    return append(lines, "dice.stirred", sealed, text=text, offset=0)


def new_stir(lines, text="salt", **more):
    issue(lines, "stir", 1, text=text)
    append(lines, "dice.stirred", text=text, offset=0, **more)
    lines[-1]["v"] = 2
    return len(lines)


def witnessed(lines, expression="d20"):
    fixed = {"args": {"expression": expression}, "command": "roll"}
    digest = sha256(json.dumps(fixed, separators=(",", ":")).encode()).hexdigest()
    return new_stir(lines, witness="Ash", phone="ab" * 8, command=digest)


def roll(lines, face=20, offset=0):
    issue(lines, "roll", 2, expression="d20")
    seq = append(lines, "dice.rolled", source="seeded", dice=[[20, face]], offset=offset)
    total = {"expression": "d20", "working": f"1d20 ({face})", "total": face}
    append(lines, "roll.totalled", who=None, **total)
    return seq


def reveal(lines, *seqs, sealed=False):
    issue(lines, "reveal", len(seqs), what=str(seqs[0]))
    for seq in seqs:
        append(lines, "secret.revealed", sealed, line=seq)
    return len(lines)


def promised(lines, which="commitment"):
    return first(lines, "session.opened")["data"][which]


def branch(lines):
    return issue(lines, "branch", 0)


def in_turn(*changes):
    """The last change is the one at fault."""
    return lambda lines: [change(lines) for change in changes][-1]


def revealed(change):
    """What `change` logs in secret is then revealed."""

    def forge(lines):
        start, seq = len(lines), change(lines)
        reveal(lines, *(line["seq"] for line in lines[start:] if "salt" in line))
        return seq

    return forge


def under(command, kind, sealed=False, **data):
    """One open event, under a command that may be sealed."""
    return in_turn(lambda n: issue(n, command, 1, sealed), lambda n: append(n, kind, **data))


def edit(kind, **values):
    def change(lines):
        line = first(lines, kind)
        line["data"] |= values
        return line["seq"]

    return change


def other_face(lines, source="seeded"):
    line = first(lines, "dice.rolled", source=source)
    die = line["data"]["dice"][0]
    die[1] = die[1] % die[0] + 1
    return line["seq"]


def other_stir(lines):
    return edit("dice.stirred", text="tea")(lines) + 2


def ground_stir(lines):
    """After a player's stir, a sealed one that was chosen to give a 20."""
    text = next(str(n) for n in count() if d20(SEED, "salt", str(n))[0] == 20)
    in_turn(live, stir)(lines)
    seq = stir(lines, text, sealed=True, command_sealed=True) - 1
    roll(lines)
    reveal(lines, seq, seq + 1)
    closed(lines, d20(SEED, "salt", text)[1])
    return seq


def two_stirs_as_one(lines):
    issue(lines, "stir", 2, text="salt")
    return [append(lines, "dice.stirred", text=text, offset=0) for text in ("salt", "7")][-1]


def old_dice_again(lines):
    original = roll(lines)
    return under("roll", "dice.rolled", True, source="reused", dice=[[20, 20]], of=original)(lines)


def other_secret(lines):
    line = first(lines, "secret.revealed")
    line["data"]["line"]["time"] = "1999-01-01T00:00:00Z"
    return line["seq"]


def secret_note(lines):
    issue(lines, "note", 1, True, text="x")
    return append(lines, "note.made", True, text="x")


def revealed_twice(lines):
    seq = secret_note(lines)
    reveal(lines, seq - 1, seq)
    return reveal(lines, seq)


def revealed_in_secret(lines):
    return reveal(lines, reveal(lines, secret_note(lines), sealed=True))


A_DIE = {"source": "seeded", "dice": [[20, 3]], "offset": 0}
A_SESSION = {"commitment": "ab" * 32, "secret_commitment": "cd" * 32}
IN_SECRET, ASTRAY, UNCAUSED = "logged in secret", "open command that alone", "no command that rolls"

DICE = {
    "a face": (other_face, "where the seed gives"),
    "a stir's words": (other_stir, "where the seed gives"),
    "a reused face": (lambda n: other_face(n, "reused"), "which it reuses"),
    "a gap": (edit("dice.rolled", offset=5), "a roll is missing"),
    "open secret dice": (edit("dice.rolled", source="secret"), "open ones may not"),
    "an impossible face": (edit("dice.rolled", dice=[[6, 7]]), "cannot show 7"),
    "reusing no roll": (edit("dice.rolled", source="reused", of=2), "it reuses event 2"),
    "a stir that rewinds": (edit("dice.stirred", offset=0), "dice were used twice"),
    "another seed": (edit("session.closed", seed="ab" * 32), "not the one that the session"),
    "a gap at the close": (edit("session.closed", offset=9_999), "a roll is missing"),
    "another secret seed": (edit("secret_seed.revealed", seed="ab" * 32), "not the secret seed"),
    "closing twice": (closed, "is not open"),
    "dice between sessions": (roll, "outside any"),
    "a stir between sessions": (stir, "outside any"),
    "physical dice between sessions": (
        under("roll", "dice.rolled", source="physical", dice=[[6, 6]]),
        "outside any",
    ),
    "imported dice in play": (
        in_turn(live, under("import", "dice.rolled", source="imported", dice=[[6, 6]])),
        "belong in an imported session",
    ),
    "a seed left hidden": (in_turn(opened, opened), "never closed"),
    "an old seed": (lambda n: opened(n, promised(n)), "used before"),
    "an old secret seed": (lambda n: opened(n, promised(n, "secret_commitment")), "used before"),
    "a known secret seed": (lambda n: opened(n, secret=promised(n), chosen=True), "used before"),
    "one seed for both": (lambda n: opened(n, secret="ab" * 32), "used before"),
    "play after a branch": (in_turn(branch, opened), "as if it were real play"),
    "a branch to hide a seed": (
        in_turn(opened, branch, lambda n: opened(n, "12" * 32, "34" * 32)),
        "real play",
    ),
    "a ground stir": (ground_stir, IN_SECRET),
    "a sealed stir under an open command": (
        revealed(in_turn(live, lambda n: stir(n, sealed=True))),
        IN_SECRET,
    ),
    "a stir under a sealed command": (in_turn(live, lambda n: stir(n, "7", False, True)), ASTRAY),
    "a stir under a note": (
        in_turn(live, under("note", "dice.stirred", text="7", offset=0)),
        ASTRAY,
    ),
    "a stir in capitals": (in_turn(live, lambda n: new_stir(n, "Salt")), "plain form"),
    "a stir with a space": (in_turn(live, lambda n: new_stir(n, "sea salt")), "plain form"),
    "an invisible letter": (in_turn(live, lambda n: new_stir(n, "sa\u200blt")), "plain form"),
    "a look-alike letter": (in_turn(live, lambda n: new_stir(n, "s\u0430lt")), "plain form"),
    "the same stir twice": (in_turn(live, new_stir, new_stir), "stirred this session before"),
    "half a witness": (in_turn(live, lambda n: new_stir(n, witness="Ash")), "lacks one of"),
    "another roll than was witnessed": (
        in_turn(live, lambda n: witnessed(n, "d100"), lambda n: roll(n) - 1),
        "not the command",
    ),
    "a note slipped in after a witness": (
        in_turn(live, witnessed, lambda n: issue(n, "note", 0, text="So.")),
        "not the command",
    ),
    "two stirs as one": (in_turn(live, two_stirs_as_one), ASTRAY),
    "a sealed close": (revealed(in_turn(live, lambda n: closed(n, sealed=True))), IN_SECRET),
    "a sealed branch": (revealed(in_turn(live, lambda n: issue(n, "branch", 0, True))), IN_SECRET),
    "a session under a sealed command": (
        under("note", "session.opened", True, **A_SESSION),
        ASTRAY,
    ),
    "a secret seed in mid-session": (
        in_turn(live, under("reveal_seed", "secret_seed.revealed", session=2, seed=SECRET.hex())),
        "still open",
    ),
    "dice under no command": (in_turn(live, lambda n: append(n, "dice.rolled", **A_DIE)), UNCAUSED),
    "dice under a note": (in_turn(live, under("note", "dice.rolled", **A_DIE)), UNCAUSED),
    "old dice without an amendment": (in_turn(live, old_dice_again), "without amending it"),
    "a gap after a stir, seed unseen": (in_turn(live, stir, lambda n: roll(n, 20, 3)), "missing"),
    "the same dice twice, seed unseen": (in_turn(live, roll, roll), "used twice"),
}

CHAIN = {
    "a false reveal": (other_secret, "what it reveals"),
    "a second reveal": (revealed_twice, "reveals nothing new"),
    "a reveal in secret": (revealed_in_secret, "never secret"),
}

SHARED = {
    name: (check, *forgery)
    for check, forgeries in (("chain", CHAIN), ("dice", DICE))
    for name, forgery in forgeries.items()
}
"""By name: the check that must fail, the change, and words of the problem."""
