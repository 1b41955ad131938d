"""How a game's rules change: revisions, which are for ever, and presets, which are not."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from attrs import define, evolve, field

from legendlog.engine.inputs.assigning import dotted, with_rule, with_values
from legendlog.engine.inputs.names import pick
from legendlog.engine.inputs.structuring import key_of
from legendlog.events.errors import Refused

PRESET = "preset"
REVISION = "revision"


class Choice(NamedTuple):
    about: str
    settings: Mapping[str, object]


@define
class Editions:
    settings: type
    revisions: dict[int, Choice] = field(factory=dict)
    presets: dict[str, Choice] = field(factory=dict)
    """Named sets of house rules. Every new campaign starts from the one named `default`."""

    @property
    def latest(self) -> int:
        return max(self.revisions, default=1)

    def newer(self, rules: Any) -> list[str]:
        """What each revision that a campaign lacks would change."""
        return [
            f"Revision {n}: {found.about}"
            for n, found in sorted(self.revisions.items())
            if n > rules.revision
        ]

    def preset(self, typed: object) -> Mapping[str, object]:
        names = {key_of(name): name for name in self.presets}
        name = names.get(key_of(str(typed))) or pick(str(typed), self.presets, PRESET)
        return self.presets[name].settings

    def changed(self, rules: Any, key: str, value: object) -> Any:
        """The settings with one house rule changed.

        Moving to a newer revision also changes the settings that it names, unless the campaign has
        set them itself.
        """
        changed = with_rule(rules, key, value)
        if not rules.revision <= changed.revision <= self.latest:
            raise Refused(
                f"The revision can be from {rules.revision}, as now, to {self.latest}. "
                "It never goes back, and a later one needs a newer release of the game."
            )
        unset = self.settings()
        for number in range(2, changed.revision + 1):
            for name, fixed in self.revisions[number].settings.items():
                if number > rules.revision and getattr(changed, name) == getattr(unset, name):
                    changed = evolve(changed, **{name: fixed})
                unset = evolve(unset, **{name: fixed})
        return changed

    def starting(self, chosen: Mapping[str, object], where: object = "House rules") -> Any:
        """The settings of a new campaign or a scenario, with the user's house rules.

        `preset = "none"` leaves out the default preset, as does an earlier revision.
        """
        special = {key_of(key): value for key, value in chosen.items()}
        rules = self.changed(self.settings(), REVISION, special.get(REVISION, self.latest))
        named = key_of(str(special.get(PRESET, "")))
        layers = [self.preset(special[PRESET])] if named not in ("", "none") else []
        if "default" in self.presets and rules.revision == self.latest and named != "none":
            layers.insert(0, self.presets["default"].settings)
        own = {key: value for key, value in chosen.items() if key_of(key) not in (PRESET, REVISION)}
        for layer in filter(None, (*layers, own)):
            rules = with_values(rules, dotted(layer), where)
        return rules
