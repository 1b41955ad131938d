"""The circumstances that a part of an action can depend on, and when each of them holds."""

from legendlog.games.fifth.blocks import Action, When
from legendlog.games.fifth.conditions import INCAPACITATED, PINNED, doses, grapples, having
from legendlog.games.fifth.health import look_of
from legendlog.games.fifth.state import Creature, State


def circumstances(state: State, who: Creature, target: Creature) -> set[When]:
    """Those that hold now between two creatures. A charge and advantage come from the line.

    A foe's wounds are judged by its look, which the players know. A grapple that the referee gave
    by hand counts as anyone's.
    """
    look = target.look if target.side == "foe" else look_of(state.figures_of(target.name))
    by_hand = any(target.effects[label].by_hand for label in doses(target, "grappled"))
    holds: dict[When, object] = {
        "while bloodied": look_of(state.figures_of(who.name)) == "bloodied",
        "against a hurt target": look != "unhurt",
        "against a bloodied target": look == "bloodied",
        "against a prone target": "prone" in target.effects,
        "against a target in its grapple": by_hand or who.name in grapples(state, target.name),
        "against a grappled, restrained or incapacitated target": having(
            target, PINNED | INCAPACITATED
        ),
    }
    return {when for when in holds if holds[when]}


def suits(state: State, who: Creature, action: Action, target: Creature) -> bool:
    """Whether a target is as an action needs it to be."""
    return not action.needs or action.needs in circumstances(state, who, target)
