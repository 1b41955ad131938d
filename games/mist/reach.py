"""The tags that a roll can reach, and how a line names them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

from attrs import evolve

from legendlog.games.mist.marks import because
from legendlog.games.mist.state import Holder, State, Tag
from legendlog.kit import Quoted, Ref, Refused, matches, pick, plain, without_article


def within_reach(state: State, who: str) -> Iterator[tuple[str, Holder, Tag]]:
    """Each tag that a hero could invoke, under a name that says whose it is."""
    hero = state.heroes[who]
    for tag in hero.tags.values():
        yield tag.name, hero, tag
    for holder in (state.fellowship, *state.stage.values()):
        for tag in holder.tags.values():
            yield f"{tag.name} ({holder.name})", holder, tag


def reached(state: State, who: str, label: str) -> tuple[Holder, Tag]:
    hero = state.heroes[who]
    if own := hero.tags.get(label):
        return hero, own
    return labelled(state, label)


def labelled(state: State, label: str) -> tuple[Holder, Tag]:
    for holder in (*state.stage.values(), state.fellowship, *state.heroes.values()):
        name = label.removesuffix(f" ({holder.name})")
        if name != label and name in holder.tags:
            return holder, holder.tags[name]
    raise KeyError(label)


def labels(state: State, who: str) -> Iterator[str]:
    return (label for label, _, _ in within_reach(state, who))


def _everyones(state: State, _: str) -> list[str]:
    holders = *state.heroes.values(), state.fellowship, *state.stage.values()
    return [f"{name} ({holder.name})" for holder in holders for name in holder.tags]


def _of_a_companion(state: State, who: str, typed: str) -> str | None:
    """Another hero's tag counts only if the line names them: `bram shoulders`, `cold on bram`."""
    if typed in _everyones(state, who) and not typed.endswith(f" ({who})"):
        return typed
    if matches(typed, labels(state, who), fragment=True):
        return None
    if len(own := matches(without_article(typed), labels(state, who), fragment=True)) == 1:
        return own[0]
    for hero in state.heroes.values():
        name = "|".join(re.escape(n) for n in (plain(hero.name), plain(hero.name).split()[0]))
        either = rf"(?:{name})(?:'s|:)? (.+)|(.+?) (?:on |of |from |\()(?:{name})\)?"
        if found := re.fullmatch(either, plain(typed)):
            tag = pick(found[1] or found[2], hero.tags, "tag", hero.name, fragment=True)
            return tag if hero.name == who else f"{tag} ({hero.name})"
    return None


def _out_of_reach(state: State, who: str, typed: str) -> str | None:
    gone = state.heroes[who].gone
    if len(found := matches(typed, gone, fragment=True)) == 1:
        what, why = gone[found[0]]
        return because(f"{who} {what}", why)
    for other in state.heroes.values():
        if len(found := matches(typed, other.tags, fragment=True)) == 1:
            return (
                f"{who} has no tag “{typed}”: “{found[0]}” is {other.name}'s. For that one, put "
                f"the name first: {other.name} {typed}"
            )
    return None


def _tags_meant(state: State, who: str, typed: str) -> list[Tag]:
    """The tags within reach that these words could name after a sign."""
    known = [*labels(state, who)]
    found = matches(typed, known, fragment=True)
    found = found or matches(without_article(typed), known, fragment=True)
    return [reached(state, who, label)[1] for label in found]


def refuse_a_tag_as_purpose(
    state: State, heroes: Iterable[str], purpose: str, signed: Iterable[str]
) -> None:
    """Refuse an unquoted purpose that is just a tag, which would count for nothing in the roll.

    So is a clear part of one, unless that tag is among those that were `signed`.
    """
    if not purpose or isinstance(purpose, Quoted):
        return
    counted = {label.partition(" (")[0] for label in signed}
    for who in heroes:
        for tag in (found := _tags_meant(state, who, purpose)):
            clear = len(found) == 1 and tag.name not in counted
            if clear or plain(purpose) == plain(tag.name):
                sign = "-" if tag.kind == "weakness" else "+"
                raise Refused(
                    f"“{tag.name}” is a tag, and counts only with its sign: {sign}{tag.name}. "
                    f"If “{purpose}” is what the roll is for, put it in quotes."
                )


def _suits(tag: Tag, earlier: Mapping[str, Any]) -> bool:
    return tag.kind != ("power" if earlier.get("sign") == "-" else "weakness") and not tag.scratched


_REACH = Ref("tag", labels, "who", fragment=True, missing=_out_of_reach, beyond=_of_a_companion)

Reachable = Annotated[str, _REACH]
Invocable = Annotated[
    str, evolve(_REACH, suits=lambda state, e, tag: _suits(reached(state, e["who"], tag)[1], e))
]


def _of_kind(rule: str, *kinds: str) -> Ref:
    """A tag within reach. Only these kinds are offered, and only while the rule is on."""

    def suits(state: State, earlier: Mapping[str, Any], label: str) -> bool:
        tag = reached(state, earlier["who"], label)[1]
        return state.rules.on(rule) and tag.kind in kinds and not tag.scratched

    return evolve(_REACH, suits=suits)


Burnable = Annotated[str, _of_kind("burning", "power", "story")]
Allowable = Annotated[str, _of_kind("allowing", "weakness")]
Poolable = Annotated[
    str,
    Ref("tag", _everyones, fragment=True, suits=lambda s, e, tag: _suits(labelled(s, tag)[1], e)),
]
