"""The manual and the kit agree on what a game's author can import."""

import re

from legendlog import kit
from tests.test_docs import ROOT

MANUAL = "".join(
    (ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("writing-a-game.md", "kit.md")
)


def test_every_name_in_the_kit_is_in_the_manual():
    imports = re.findall(r"from legendlog\.kit import (.*)", MANUAL)
    imported = {name for line in imports for name in line.split(", ")}
    shown = re.findall(r"(?:\bkit\.| `(?!kit\.))(\w+)", MANUAL)
    assert set(kit.__all__) - imported - set(shown) == set()


def test_every_name_that_the_manual_takes_from_the_kit_is_there():
    reference = MANUAL.partition("\n## Reference\n")[2]
    first_cells = "".join(re.findall(r"(?m)^\|(.*?)\|", reference))
    listed = set(re.findall(r" `(\w+)", first_cells)) - {"str"}
    prefixed = set(re.findall(r"\bkit\.(?!md\b)(\w+)", MANUAL))
    assert listed and (listed | prefixed) - set(kit.__all__) == set()
