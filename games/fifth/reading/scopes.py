"""Words that open a sentence and govern all the rest of it, such as “While Poisoned,”."""

from typing import Any

from attrs import evolve

from legendlog.games.fifth.blocks import USERS_TURN, Action
from legendlog.games.fifth.reading.clauses import FITTING, Found, changed, clause, effects_of
from legendlog.games.fifth.reading.lasting import GRAPPLE_ENDS, UNTIL, until_in
from legendlog.games.fifth.reading.terms import CHARGE, CONDITION, pattern

_SCOPE = (
    f"(?:(?P<charge>if {FITTING} and {CHARGE})|(?P<grappled>{GRAPPLE_ENDS})"
    f"|until this poison ends|while (?P<during>{CONDITION})(?: in this way)?"
    f"|{UNTIL}),"
)


def _scope_in(found: Found) -> dict[str, Any]:
    """The fields that the words give to each effect that follows."""
    if found["charge"]:
        return {"only": "after a charge"}
    if found["edge"]:
        return {"until": until_in(found)}
    during = found["during"] or ("grappled" if found["grappled"] else "poisoned")
    return {"during": during.lower()}


@clause(_SCOPE)
def _opens_a_scope(action: Action, found: Found) -> Action | None:
    scope, before = _scope_in(found), found.string[: found.start()]
    if before and not before.endswith(". "):
        return None
    if "only" in scope:
        return action if action.to_hit is not None and not action.save else None
    has_it = any(each.name == scope.get("during") for each in effects_of(action))
    return action if has_it or "until" in scope else None


def _fits_a_second_failure(before: Action, after: Action) -> bool:
    """That comes in the target's own turn, and can bring only effects that do not need the user."""
    needs_user = (e.until in USERS_TURN or e.name == "grappled" for e in effects_of(after))
    return changed(after, effects=effects_of(before)) == before and not any(needs_user)


def in_scope(before: Action, after: Action, found: Found) -> Action | None:
    """What a clause makes of an action, given the words that opened its sentence.

    It is None if the clause does something that cannot be made to depend on those words.
    """
    if before.save and before.save.first and not _fits_a_second_failure(before, after):
        return None
    opening = pattern(_SCOPE).match(found.string[: found.start()].rpartition(". ")[2])
    if not opening:
        return after
    scope, old, new = _scope_in(opening), before.save or before, after.save or after
    damage, effects = new.damage[len(old.damage) :], new.effects[len(old.effects) :]
    does_more = changed(after, damage=old.damage, effects=old.effects) != before
    if does_more or (damage and "only" not in scope):
        return None
    return changed(
        after,
        damage=(*old.damage, *(evolve(each, **scope) for each in damage)),
        effects=(*old.effects, *(evolve(each, **scope) for each in effects)),
    )
