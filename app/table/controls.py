"""The control that helps to write a field, from the marks on its type."""

from attrs import evolve

from legendlog.engine.declaring.shapes import Number, Record, Text, item_of, shapes
from legendlog.engine.playing.choices import Choices, Values
from legendlog.table.records import Field

_EDGES = ("Advantage", "adv"), ("Disadvantage", "dis")


def _figures(choices: Choices, known: Values) -> dict[str, int]:
    """The numbers of whoever rolls, which a dice expression may name."""
    who = known.get(choices.cls.spec.seat or "who")
    return (choices.game.hooks.numbers(choices.state, str(who)) if who else None) or {}


def with_control(field: Field, choices: Choices, known: Values) -> Field:
    """A field that can be typed in, with its control if it has one."""
    match item_of(choices.fields[field.name]):
        case Number(bounds) if field.kind == "one":
            return evolve(field, control="amount", low=bounds.low, high=bounds.high)
        case Text(pasted=pasted) if pasted:
            return evolve(field, typed="lines")
        case Text(tiered=tiered) if tiered:
            names = tuple(dict.fromkeys(tiered.known(choices.state)))
            tiers = evolve(field, control="tiers", low=1, high=tiered.most, names=names)
            return evolve(tiers, control="limits") if tiered.required else tiers if names else field
        case Text(rest=rest) if rest and rest.dice:
            figures, edges = tuple(_figures(choices, known).items()), _EDGES if rest.edges else ()
            hint = field.hint or "such as 2d6+1"
            return evolve(field, control="dice", figures=figures, edges=edges, hint=hint)
        case Record(cls, None):
            match [*shapes(cls).values()]:
                case [Text() as name, Number(bounds)]:
                    names = tuple(option.label for option in choices.options(name, known))
                    low = max(1, bounds.low)
                    return evolve(field, control="limits", low=low, high=bounds.high, names=names)
        case Record():
            return evolve(field, typed="file")
    return field
