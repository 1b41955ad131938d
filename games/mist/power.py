"""From invoked tags to Power, and from Power and the dice to an outcome."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

from attrs import evolve

from legendlog.games.mist.fields import able, require
from legendlog.games.mist.reach import Invocable, Poolable, labelled, reached
from legendlog.games.mist.state import Feature, State, Tag
from legendlog.games.mist.terms import Counted, Outcome, Settings, Sign
from legendlog.kit import Part, Refused, Shown, phrase, step

SUCCESS = 10
MIXED = 7
BURNED = 3
STRONG = 2

_ALWAYS = {"+": ("power", "story"), "-": ("weakness", "story")}
"""The kinds of tag that any campaign allows with each sign."""

Modifiers = tuple[tuple[int, Part], ...]


@phrase("{sign} {tag}")
class Invoked:
    sign: Sign
    tag: Invocable


@step
def judge(rules: Settings, dice: int, power: int) -> Outcome:
    """What the sum of the two dice comes to, at that Power."""
    if dice in (2, 12) and rules.on("doubles"):
        return "success" if dice == 12 else "failure"
    total = dice + power
    return "success" if total >= SUCCESS else "mixed" if total >= MIXED else "failure"


@phrase("{sign} {tag}")
class Pooled:
    """A tag of any of those who act together."""

    sign: Sign
    tag: Poolable


def _is_natural(state: State, known: Mapping[str, Any], invoked: Invoked | Pooled) -> bool:
    """Whether a tag has the sign that it usually does. What is bad for a foe helps the heroes."""
    who = known.get("who")
    holder, tag = reached(state, who, invoked.tag) if who else labelled(state, invoked.tag)
    helps = tag.kind not in ("weakness", "status")
    if isinstance(holder, Feature):
        helps = tag.helps if tag.helps is not None else helps == (holder.kind == "place")
    return helps == (invoked.sign == "+")


_IN_A_FORM = Shown("tags", "first", likely=_is_natural)
InvokedTags = Annotated[tuple[Invoked, ...], _IN_A_FORM]
PooledTags = Annotated[tuple[Pooled, ...], _IN_A_FORM]


def left_out(state: State, heroes: Iterable[str], labels: Iterable[str]) -> Iterator[str]:
    """A sentence for each status of those who roll that is not among their tags."""
    given = {*labels}
    for who in heroes if state.rules.on("statuses") else ():
        for tag in state.heroes[who].tags.values():
            if tag.boxes and given.isdisjoint((tag.name, f"{tag.name} ({who})")):
                yield f"{who}'s {tag} is not counted in this roll."


@step
def worth(rules: Settings, tag: Tag, burned: bool) -> int:
    """What a tag adds to Power, or takes from it."""
    if burned:
        return BURNED
    if tag.boxes:
        return tag.tier
    return STRONG if tag.strong and rules.strengthen == "bonus" else 1


def _check(state: State, tag: Tag, sign: Sign, burned: bool, allowed: bool) -> None:
    kind = tag.kind
    if tag.scratched:
        raise Refused(f"“{tag}” is scratched, and counts for nothing until it is recovered.")
    if burned and (kind not in ("power", "story") or sign == "-"):
        raise Refused(f"“{tag}” cannot be burned: only a power or story tag that helps can.")
    if allowed and (kind != "weakness" or sign == "-"):
        raise Refused(f"`allowing` lets a weakness help, and {sign}{tag} is no such thing.")
    if kind == "power" and sign == "-":
        raise Refused(f"“{tag}” is a power tag, so it can only help: +{tag}")
    if kind == "weakness" and sign == "+" and not allowed:
        unless = f", unless the Narrator adds: allowing {tag}" * state.rules.on("allowing")
        raise Refused(f"“{tag}” is a weakness, so it can only hinder: -{tag}{unless}")
    if kind == "status":
        require(state, "statuses", f"statuses such as {tag}")
    elif kind == "relationship":
        require(state, "relationships", "relationship tags")
    elif kind == "fellowship":
        require(state, "fellowship", "Fellowship tags")
        if sign == "-" and state.rules.revision > 1:
            raise Refused(
                f"“{tag}” is a power tag of the Fellowship, so it can only help. One that hinders "
                "comes from: fellowship gains weakness TAG"
            )


def check_help(state: State, helper: str, tag: Tag, sign: Sign, burned: bool) -> None:
    require(state, "helping", "helping")
    able(state, helper)
    if tag.kind not in ("power", "relationship") or sign == "-":
        raise Refused(f"{helper} can help only with a power or relationship tag, and with a +.")
    if burned:
        raise Refused(f"“{tag}” cannot be burned: {helper} is only helping.")


def count_tags(
    state: State,
    heroes: tuple[str, ...],
    invoked: Iterable[Invoked | Pooled],
    burning: str | None = None,
    allowing: str | None = None,
) -> tuple[Counted, ...]:
    """What each tag adds to the Power of those who roll. Any other hero's tag is their help."""
    signs: dict[str, Sign] = {}
    for each in invoked:
        if each.tag in signs:
            raise Refused(f"“{each.tag}” is there twice, and a tag counts once in a roll.")
        signs[each.tag] = each.sign
    if burning:
        require(state, "burning", "burning tags")
        signs.setdefault(burning, "+")
    if allowing:
        require(state, "allowing", "weaknesses that help")
        signs.setdefault(allowing, "+")
    counted, rules, own = [], state.rules, state.heroes[heroes[0]]
    shared = tiered = False
    for label, sign in signs.items():
        holder, tag = (own, own.tags[label]) if label in own.tags else labelled(state, label)
        name, burned, kind = holder.name, label == burning, tag.kind
        if tag.scratched or burned or allowing or kind not in _ALWAYS[sign]:
            _check(state, tag, sign, burned, label == allowing)
        amount = worth(rules, tag, burned)
        if holder is not own and name in state.heroes:
            shared = True
            if name not in heroes:
                check_help(state, name, tag, sign, burned)
                amount = 1
        tier = tag.tier if tag.boxes else None
        tiered |= kind == "status"
        amount = amount if sign == "+" else -amount
        counted.append(Counted(tag.name, sign, amount, kind, name, tag.theme, tier, burned))
    if shared or heroes[1:]:
        _refuse_a_second_tag(state, heroes, counted)
    return _highest_only(counted) if tiered else tuple(counted)


def _refuse_a_second_tag(state: State, heroes: tuple[str, ...], counted: list[Counted]) -> None:
    """From a helper, or from any of those who act together."""
    givers = [tag.holder for tag in counted if tag.sign == "+" and not tag.tier]
    for name in state.heroes:
        if givers.count(name) > 1 and (name,) != heroes:
            raise Refused(f"{name} can add only one tag to this roll.")


def _highest_only(counted: list[Counted]) -> tuple[Counted, ...]:
    """Only the highest status on each side counts."""
    ranked = sorted((tag for tag in counted if tag.tier), key=lambda tag: -abs(tag.amount))
    highest = {tag.sign: tag for tag in reversed(ranked)}
    return tuple(t if not t.tier or t == highest[t.sign] else evolve(t, amount=0) for t in counted)
