"""Named variants, each of which changes several keys at once."""

import re
from collections.abc import Mapping

from legendlog.engine.inputs.assigning import assignment, dotted, written
from legendlog.engine.inputs.structuring import key_of
from legendlog.engine.syntax.resolving import check_text
from legendlog.events.errors import BadInput

KEY = "variant"
"""The scenario key that chooses a named variant, as in `--set variant=Archer`."""
_CHANGE = re.compile(r'(?:"[^"]*"|[^;])+')

Named = Mapping[str, Mapping[str, object]]


def checked(variants: object, where: str) -> dict[str, dict[str, object]]:
    """Check named variants, and return the changes of each one by dotted key."""
    if not isinstance(variants, Mapping):
        raise BadInput(f"{where}: each variant is a table with a name, such as [variants.Archer].")
    for name, changes in variants.items():
        check_text("variant's name", str(name), 60)
        if not key_of(str(name)) or ":" in str(name):
            raise BadInput(f"{where}: a variant needs a name without a colon, not “{name}”.")
        if not isinstance(changes, Mapping):
            raise BadInput(f"{where}: the variant {name} must be a table of keys to change.")
    return {str(name): dotted(changes) for name, changes in variants.items()}


def refuse_twins(names: list[str]) -> None:
    keys = [*map(key_of, names)]
    for name in (name for name in names if keys.count(key_of(name)) > 1):
        raise BadInput(f"Two variants are named {name}.")


def parsed(lines: list[str]) -> dict[str, dict[str, str]]:
    """Read named variants from lines such as `Archer: weapons=Bow; armor=Leather`."""
    parts = [line.partition(":") for line in lines]
    for name in (name for name, _, _ in parts if "=" in name):
        raise BadInput(f'“{name}” needs a name first: --variant "NAME: KEY=VALUE; KEY=VALUE"')
    refuse_twins([name.strip() for name, _, _ in parts])
    return {
        name.strip(): dict(assignment(each) for each in _CHANGE.findall(changes) if each.strip())
        for name, _, changes in parts
    }


def typed(name: str, changes: Mapping[str, object]) -> str:
    quoted = {key for key, value in changes.items() if ";" in re.sub(r'"[^"]*"', "", str(value))}
    pairs = (f"{key}={written(value, key in quoted)}" for key, value in changes.items())
    return f"{name}: {'; '.join(pairs)}"
