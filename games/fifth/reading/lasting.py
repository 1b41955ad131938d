"""The clauses that put something on a target, and those that say when it ends."""

from typing import Any

from attrs import evolve

from legendlog.games.fifth.blocks import Action, Damage, Dice, Effect, Until
from legendlog.games.fifth.reading.clauses import (
    SUBJECT,
    Found,
    changed,
    clause,
    effects_of,
    outcome,
)
from legendlog.games.fifth.reading.terms import (
    CONDITION,
    COUNT,
    DAMAGES,
    FEET,
    ITS,
    TARGET,
    USER,
    N,
    damage_in,
    pattern,
)

UNTIL = (
    "until the (?P<edge>start|end) of "
    f"(?P<whose>{ITS}|the target's|the creature's|{USER}'s) next turn"
)
GRAPPLE_ENDS = "until (?:the|this) grapple ends"
_BEFORE = UNTIL.replace("until", "(?:until|before)")
_LASTING = (
    f"(?: {UNTIL}| for (?P<time>{N}) (?P<unit>round|minute|hour)s?| (?P<held>{GRAPPLE_ENDS}))?"
)
_ROUNDS = {"round": 1, "minute": 10, "hour": 600}
_CONDITIONS = f"(?!exhaustion)(?P<names>{CONDITION}(?:(?:,? and |, ){CONDITION}){{0,3}})"
_HAS = f"(?:has the |(?:is|be|becomes?|falls?) )?(?:knocked )?{_CONDITIONS}(?: conditions?)?"
_EACH_TURN = "at the end of each of its turns"
_ENDING = ", ending the (?:effect|condition|poison)(?: on itself)? on a success"
_BURNING = Effect("burning", harms=(Damage(Dice(1, 4), "fire"),))


def until_in(found: Found) -> Until | None:
    if not found["edge"]:
        return None
    theirs = pattern("its|their|the target's|the creature's").fullmatch(found["whose"])
    if found["edge"].lower() == "start":
        return "start of turn" if theirs else "start of user's turn"
    return "end of turn" if theirs else "end of user's turn"


def has_an_end(effect: Effect) -> bool:
    return bool(effect.until or effect.rounds or effect.save_ends or effect.during)


def _with_effects(action: Action, *effects: Effect) -> Action:
    return changed(action, effects=(*effects_of(action), *effects))


def _timed(action: Action, found: Found, *names: str, **does: Any) -> Action | None:
    """The action with effects that last as `_LASTING` says."""
    rounds = int(found["time"]) * _ROUNDS[found["unit"].lower()] if found["time"] else None
    # What outlasts the count of rounds outlasts any fight, and so stays until a rest.
    effect = Effect("", until_in(found), rounds if rounds and rounds <= 1_000 else None, **does)
    if found["held"]:
        if all(each.name != "grappled" for each in effects_of(action)):
            return None
        effect = evolve(effect, during="grappled")
    return _with_effects(action, *(evolve(effect, name=name) for name in names))


@outcome(
    rf"{SUBJECT}{_HAS}(?: \(escape dc (?P<escape>{N})\))?"
    rf"(?: from (?:one of {COUNT}|all {COUNT}|both(?: of {USER}'s front)?) [a-z]+)?"
    rf"(?P<instead>,? instead of the {CONDITION} condition(?:,(?= for))?)?{_LASTING}"
)
def _conditions(action: Action, found: Found) -> Action | None:
    if found["instead"] and not (action.save and action.save.first):
        return None
    names = pattern(CONDITION).findall(found["names"].lower())
    if "grappled" not in names:
        return None if found["escape"] else _timed(action, found, *names)
    escape = int(found["escape"]) if found["escape"] else None
    grappling = _timed(action, found, "grappled", escape=escape)
    others = (Effect(n, during=None if n == "prone" else "grappled") for n in names)
    return grappling and _with_effects(grappling, *(e for e in others if e.name != "grappled"))


@outcome(f"{TARGET} gains 1 exhaustion level")
def _exhaustion(action: Action, found: Found) -> Action | None:
    return _with_effects(action, Effect("exhaustion"))


@outcome("it starts burning")
def _burning(action: Action, found: Found) -> Action | None:
    return _with_effects(action, _BURNING)


@outcome(f"{SUBJECT}has disadvantage on attack rolls{_LASTING}")
def _hampered(action: Action, found: Found) -> Action | None:
    return _timed(action, found, "hampered", own_attacks="disadvantage")


@outcome(f"{SUBJECT}has disadvantage on the next attack roll it makes {_BEFORE}")
def _hampered_once(action: Action, found: Found) -> Action | None:
    effect = Effect("hampered", until_in(found), once=True, own_attacks="disadvantage")
    return _with_effects(action, effect)


@outcome(f"the next attack roll made against the target {_BEFORE} has advantage")
def _exposed(action: Action, found: Found) -> Action | None:
    effect = Effect("exposed", until_in(found), once=True, attacks_on_it="advantage")
    return _with_effects(action, effect)


@outcome(f"{SUBJECT}takes a (?P<ac>-{N}) penalty to ac{_LASTING}")
def _weakened(action: Action, found: Found) -> Action | None:
    return _timed(action, found, "weakened", ac=int(found["ac"]))


@outcome(f"{SUBJECT}can't regain hit points{_LASTING}")
def _unable_to_heal(action: Action, found: Found) -> Action | None:
    return _timed(action, found, "unable to heal", stops="healing")


@outcome(f"{SUBJECT}can't take reactions{_LASTING}")
def _unable_to_react(action: Action, found: Found) -> Action | None:
    return _timed(action, found, "unable to react", stops="reactions")


@outcome(f"{SUBJECT}can take either an action or a bonus action on its turn, not both{_LASTING}")
def _sluggish(action: Action, found: Found) -> Action | None:
    return _timed(action, found, "sluggish", stops="taking both an action and a bonus action")


@outcome(
    f"(?:its|the target's) speed (?:is (?P<now>halved|0)|(?:decreases|is reduced) by "
    f"(?=(?P<less>{N})){FEET}){_LASTING}"
)
def _slowed(action: Action, found: Found) -> Action | None:
    return _timed(action, found, "slowed", speed=found["now"] or f"-{found['less']} feet")


@outcome(
    f"{SUBJECT}takes (?P<damage>{DAMAGES}) at the start of each of (?:(?P<own>its)|{USER}'s) turns"
)
def _harmed_each_turn(action: Action, found: Found) -> Action | None:
    """Only a grapple keeps track of the user, for harm that comes on the user's turn."""
    if not (found["own"] or any(each.name == "grappled" for each in effects_of(action))):
        return None
    effect = Effect("suffering", harms=damage_in(found["damage"]))
    return _with_effects(action, evolve(effect, on_grapplers_turn=not found["own"]))


@clause(f"this effect lasts {UNTIL}$")
def _lasts(action: Action, found: Found) -> Action | None:
    if not effects_of(action) or any(map(has_an_end, effects_of(action))):
        return None
    timed = (evolve(each, until=until_in(found)) for each in effects_of(action))
    return changed(action, effects=tuple(timed))


@clause(
    f"this effect ends for the target if it takes damage or a creature within {FEET} of it takes "
    "an action to wake it$"
)
def _until_woken(action: Action, found: Found) -> Action | None:
    """The referee ends it by hand for one who is shaken awake."""
    if [each.name for each in effects_of(action)] != ["unconscious"]:
        return None
    return changed(action, effects=(evolve(effects_of(action)[0], damage_ends=True),))


@clause(
    f"(?:{_EACH_TURN}, )?{SUBJECT}(?:can repeat|repeats) the sav(?:e|ing throw)(?: {_EACH_TURN})?"
    f"{_ENDING}$",
    stands_alone=True,
)
def _repeated(action: Action, found: Found) -> Action | None:
    if not (action.save and action.save.effects and _EACH_TURN in found[0].lower()):
        return None
    effects = (
        evolve(each, save_ends=each.name != "prone" and not each.during)
        for each in action.save.effects
    )
    return changed(action, effects=tuple(effects))


@clause(
    rf"(?:(?:at which point|when) it repeats the save|{SUBJECT}repeats the save at the end of its "
    rf"next turn if it is still {CONDITION}{_ENDING})\. second failure:"
)
def _second_failure(action: Action, found: Found) -> Action | None:
    """What was read so far becomes the first stage, and what follows is the second."""
    if not action.save or action.save.first or len(action.save.effects) != 1:
        return None
    return changed(action, first=evolve(action.save.effects[0], save_ends=True), effects=())


@clause("after 1 minute, it succeeds automatically")
def _at_most_a_minute(action: Action, found: Found) -> Action | None:
    effects = tuple(evolve(e, rounds=10) if e.save_ends else e for e in effects_of(action))
    return changed(action, effects=effects) if any(e.save_ends for e in effects) else None
