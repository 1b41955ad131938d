"""Makes games/fifth/data/monsters.txt, and says how many of its monsters are played whole.

    python scripts/srd_monsters.py FOLDER

FOLDER holds monsters-A-Z.md and animals.md, which are SRD 5.2.1 in the Markdown of
downfallx/dnd-5e-srd-markdown. Only names and figures are taken from them.
"""

import json
import re
import sys
from pathlib import Path

import cattrs
from attrs import evolve

from legendlog.games.fifth.blocks import Action, Block, Trait
from legendlog.games.fifth.reading import read_blocks

DATA = Path(__file__).parents[1] / "games/fifth/data/monsters.txt"
SOURCES = ("monsters-A-Z.md", "animals.md")
CREDIT = """\
# This work includes material from the System Reference Document 5.2.1 ("SRD 5.2.1") by Wizards of
# the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the
# Creative Commons Attribution 4.0 International License, available at
# https://creativecommons.org/licenses/by/4.0/legalcode.
# Changes: only names and figures are kept, as data for a 5E compatible game.
# scripts/srd_monsters.py makes this file. Each line is a name, a tab and a stat block in JSON.
"""
ELSEWHERE = "See the SRD."
FIGURES = ("Type", "Speed", "Senses", "Languages", "Gear", "Hit Points")


def action_without_prose(action: Action) -> Action:
    """A spell's text is our own, and a list of spells is cut down to their names."""
    if not action.text or action.spell:
        return action
    if re.match(r"At Will:|\d/Day|Other spells:", action.text):
        return evolve(action, text=re.sub(r" \([^()]*\)", "", action.text))
    return evolve(action, text=ELSEWHERE)


def trait_without_prose(trait: Trait) -> Trait:
    is_list = trait.name in FIGURES and not re.search(r"(?i)\b(but|understands|only)\b", trait.text)
    return trait if is_list else evolve(trait, text=ELSEWHERE)


def without_prose(block: Block) -> Block:
    actions = tuple(map(action_without_prose, block.actions))
    return evolve(block, actions=actions, traits=tuple(map(trait_without_prose, block.traits)))


def scanned_attacks(markdown: str) -> dict[str, list[tuple[str, int, list[str]]]]:
    """Each monster's attacks, by a plain scan that shares nothing with the reader.

    An attack is its name, its bonus, and each damage in the first sentence after “Hit:”. Damage
    after “or” or before “if” depends on something, and is left out.
    """
    attacks: dict[str, list[tuple[str, int, list[str]]]] = {}
    _, *parts = re.split(r"(?m)^#+ (.+)\n\n(?=_.*\n\n\*\*AC)", markdown)
    for name, body in zip(parts[::2], parts[1::2], strict=True):
        attacks[name] = []
        for paragraph in body.replace("−", "-").split("\n\n"):
            found = re.match(
                r"(?s)\*\*_(.+?)[.(].*?Attack Roll:_ ([+-]\d+).*?Hit:_([^.]*)", paragraph
            )
            if found:
                damage = re.findall(r"(or )?\b(\d+)(?: \((.*?)\))? (\w+ )?damage( if)?", found[3])
                parts = [
                    f"{dice.replace(' ', '') or number} {kind.strip().lower()}"
                    for other, number, dice, kind, condition in damage
                    if not other and not condition
                ]
                attacks[name].append((found[1].strip(), int(found[2]), parts))
    return attacks


def has_attacks_right(block: Block, scanned: list[tuple[str, int, list[str]]]) -> bool:
    """Whether its attacks are those of the scan, and any multiattack is played."""
    played = [
        (
            action.name,
            action.to_hit,
            [f"{d.dice} {d.type}" for d in action.damage if d.counts(())],
        )
        for action in block.actions
        if action.to_hit is not None and not action.spell
    ]
    multiattacks = (action for action in block.actions if action.name == "Multiattack")
    return played == scanned and all(action.routines for action in multiattacks)


def main(folder: Path) -> None:
    blocks: dict[str, Block] = {}
    scanned = {}
    for source in SOURCES:
        markdown = (folder / source).read_text("utf-8")
        blocks |= {entry.name: entry.block for entry in read_blocks(markdown, source)}
        scanned |= scanned_attacks(markdown)
    as_data = cattrs.Converter(omit_if_default=True).unstructure
    lines = (
        f"{name}\t{json.dumps(as_data(without_prose(block)), separators=(',', ':'))}\n"
        for name, block in sorted(blocks.items())
    )
    DATA.write_text(CREDIT + "".join(lines), "utf-8")
    wrong = [name for name in scanned if not has_attacks_right(blocks[name], scanned[name])]
    texts = [[action for action in block.actions if action.text] for block in blocks.values()]
    counts = {
        "have their attacks right": len(scanned) - len(wrong),
        "have every action played whole": sum(not actions for actions in texts),
        "have that, apart from bonus actions, reactions and legendary actions": sum(
            all(action.takes != "action" for action in actions) for actions in texts
        ),
        "have all that takes an action played, whole or in its main part": sum(
            all(action.is_played for action in block.actions if action.takes == "action")
            for block in blocks.values()
        ),
        "have no text at all, among their traits either": sum(
            not actions and not any(trait.in_fights for trait in block.traits)
            for actions, block in zip(texts, blocks.values(), strict=True)
        ),
    }
    print(f"Of {len(blocks)} monsters:")
    for words, number in counts.items():
        print(f"  {number} ({number / len(blocks):.1%}) {words}")
    print(f"Attacks that differ from the scan: {', '.join(wrong) or 'none'}.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
