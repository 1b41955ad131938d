"""Challenges from the game's Foundry systems, for the Narrator's preparation."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from legendlog.games.mist.actors import (
    Found,
    Gathering,
    Node,
    as_notes,
    cut_to,
    engine_tags,
    v2_effects,
    v2_tag,
)
from legendlog.games.mist.cards import Conceal, Status
from legendlog.games.mist.entrances import AddEnemy
from legendlog.games.mist.foundry_markup import as_consequence, as_words, brackets, from_litmv2
from legendlog.games.mist.terms import BOXES, Limit
from legendlog.games.mist.threats import ThreatCard
from legendlog.kit import Command, listed, plain, prepared, same

_ON_A_CARD = 50


class _Bound(NamedTuple):
    """A limit or, at tier 0, an immunity."""

    name: str
    tier: int
    id: str = ""
    hidden: bool = False


class _Challenge(NamedTuple):
    tags: list[Found]
    limits: list[_Bound]
    threats: list[ThreatCard]
    notes: list[str]


def _tier(value: Node) -> int:
    """A blank, a dash, 0 or less is an immunity. No status has more than six boxes."""
    found = re.match(r"\s*([0-9]{1,9})", str(value.value))
    return min(BOXES, int(found[1])) if found else 0


def _threat(name: str, about: str, consequences: Iterable[str]) -> Iterator[ThreatCard]:
    texts = tuple(cut_to(as_consequence(each), 2_000) for each in consequences if each)
    name, about = as_words(name), as_words(about)
    if name or about or texts:
        title = cut_to(name or about or "Other Consequences", 120)
        about = cut_to(about, 1_800) if about != title else ""
        for start in range(0, len(texts) or 1, _ON_A_CARD):
            yield ThreatCard(title, texts[start : start + _ON_A_CARD], about)


def _labelled(label: str, *texts: str) -> list[str]:
    return [f"{label}: {text}" for text in texts if text]


def _titled(entry: Node, name: str = "name", text: str = "description") -> str:
    return ": ".join(filter(None, (entry[name].whole, entry[text].whole)))


def _mist_engine(actor: Node) -> _Challenge:
    system = actor["system"]
    tags = [*engine_tags(system["floatingTagsAndStatuses"])]
    newer = [tag["name"].text for tag in system["floatingTagsAndStatuses"]]
    tags += [tag for tag in engine_tags(system["tags_and_statuses"]) if not same(tag.name, newer)]
    roles = system["roles"]
    notes = [
        f"Rating {system['difficulty'].marks(100)}.",
        *_labelled(
            "Roles", roles.text if isinstance(roles.value, str) else listed(r.text for r in roles)
        ),
        system["shortDescription"].whole,
        system["biography"].whole,
        *_labelled(
            "Might", *(_titled(each, "level", "aspect") for each in system["mightyAspects"])
        ),
        *_labelled("Feature", *(_titled(each) for each in system["specialFeatures"])),
        *_labelled("Secret", *(_titled(each) for each in system["secrets"])),
        *(
            f"At the limit {_titled(n, 'name', 'consequence')}"
            for n in system["limits"]
            if n["consequence"].whole
        ),
    ]
    threats = [
        card
        for each in system["threatsAndConsequences"]
        for card in _threat(
            each["name"].text, each["description"].whole, (c.whole for c in each["list"])
        )
    ]
    limits = [_Bound(each["name"].text, _tier(each["value"])) for each in system["limits"]]
    return _Challenge([tag._replace(helps=None) for tag in tags], limits, threats, notes)


def _add_written(found: _Challenge, text: str, effects: list[Node]) -> None:
    """litmv2 also keeps tags as text, which only the Narrator sees. So where any of a challenge's
    effects is hidden, what is written and has none stays hidden too."""
    names = [effect["name"].text for effect in effects]
    hidden = any(v2_tag(effect["name"], effect["system"]).hidden for effect in effects)
    for each in brackets(from_litmv2(text)):
        if each.kind == "limit":
            if not same(each.name, [limit.name for limit in found.limits]):
                found.limits.append(_Bound(each.name, each.tier or BOXES, hidden=hidden))
            continue
        weak = each.kind == "weakness"
        if each.kind == "words" or (weak and hidden):
            found.notes.append(f"{'Weakness' if weak else 'Among its tags'}: {each}")
        if each.kind != "words" and not same(each.name, names):
            boxes = (each.tier,) * bool(each.tier)
            found.tags.append(Found(each.name, False, each.single_use, hidden, weak, boxes))


def _v2_threat(name: Node, entry: Node) -> Iterator[ThreatCard]:
    consequences = (from_litmv2(each.whole) for each in entry["consequences"])
    return _threat(name.text, from_litmv2(entry["threat"].whole), consequences)


def _litmv2(actor: Node) -> _Challenge:
    addons = actor.of_type("items", "addon")
    found = _Challenge([*v2_effects(actor, "story_tag", "status_tag", "status_card")], [], [], [])
    rating = actor["system"]["rating"].marks(5) + sum(
        a["system"]["ratingBonus"].marks(5) for a in addons
    )
    found.notes.extend(
        [f"Rating {min(5, rating)}.", *_labelled("Kind", actor["system"]["category"].text)]
    )
    for item in actor.of_type("items", "vignette", "threat"):
        found.threats.extend(_v2_threat(item["name"], item["system"]))
    for system in (each["system"] for each in (actor, *addons)):
        for n in system["limits"]:
            hidden = n["hidden"].on or n["isHidden"].on
            found.limits.append(_Bound(n["label"].text, _tier(n["max"]), n["id"].text, hidden))
            found.notes.extend(_labelled(f"At the limit {n['label'].text}", n["outcome"].whole))
        _add_written(found, system["tags"].text, [*actor["effects"]])
        for each in system["threats"]:
            found.threats.extend(_v2_threat(each["name"], each))
        found.notes.append(system["description"].whole)
        found.notes.extend(_labelled("Features", system["specialFeatures"].whole))
        found.notes.extend(
            _labelled("Might", *(_titled(each, "level") for each in system["might"]))
        )
    return found._replace(notes=[*map(from_litmv2, found.notes)])


def _merged(limits: list[_Bound]) -> list[_Bound]:
    """Of two with one name, the higher stands."""
    found: dict[str, _Bound] = {}
    for limit in (limit._replace(name=cut_to(limit.name, 115)) for limit in limits if limit.name):
        first = found.setdefault(plain(limit.name), limit)
        found[plain(limit.name)] = first._replace(tier=max(first.tier, limit.tier))
    return list(found.values())


def read_challenge(actor: Node, path: Path) -> Command:
    found = (_mist_engine if actor["type"].text == "litm-npc" else _litmv2)(actor)
    name, notes, limits = actor["name"].text, found.notes, _merged(found.limits)
    if actor["system"]["concealName"].on:
        notes.insert(0, f"Its real name: {name}")
        name = actor["system"]["alias"].text or f"Unknown challenge {crc32(name.encode()) % 1000}"
    name = cut_to(name, 55)
    named = {n.id: n._replace(name=cut_to(n.name, 115)) for n in found.limits if n.id and n.name}
    tags = Gathering(path).take(sorted(found.tags, key=lambda tag: tag.hidden))

    def marks(hidden: bool) -> tuple[tuple[str, ...], tuple[Status, ...]]:
        chosen = [tag for tag in tags if tag.hidden == hidden and not tag.scratched]
        toward = {key: n.name for key, n in named.items() if hidden or not n.hidden}
        statuses = (Status(t.name, t.boxes, None, toward.get(t.limit)) for t in chosen if t.boxes)
        return tuple(tag.name for tag in chosen if not tag.boxes), tuple(statuses)

    seen, statuses = marks(hidden=False)
    weaknesses = tuple(tag.name for tag in tags if tag.helps and tag.name in seen)
    notes += _labelled("Immune to", *(n.name for n in limits if n.hidden and not n.tier))
    notes += _labelled("Scratched", *(tag.name for tag in tags if tag.scratched))
    entrance = AddEnemy(
        name,
        tuple(tag for tag in seen if tag not in weaknesses),
        tuple(f"{n.name}-{n.tier}" for n in limits if n.tier and not n.hidden),
        tuple(n.name for n in limits if not (n.tier or n.hidden)) or None,
        weaknesses or None,
        statuses or None,
    )
    unseen = tuple(Limit(n.name, n.tier) for n in limits if n.tier and n.hidden)
    private = Conceal(
        name,
        *marks(hidden=True),
        unseen,
        tuple(found.threats),
        tuple(as_notes(*map(as_words, notes))),
    )
    return prepared(name, entrance, private)
