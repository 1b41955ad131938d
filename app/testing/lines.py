"""Random lines that fit a game's templates, with names that mostly exist."""

from random import Random
from typing import Any

from legendlog.engine.declaring import shapes
from legendlog.engine.declaring.command import LogCommand, Query
from legendlog.engine.declaring.game import Game
from legendlog.engine.playing.choices import file_field
from legendlog.engine.syntax.resolving import candidates
from legendlog.engine.syntax.tokens import quote

MARK = "xq"
"""It starts each word that is used only once, so that a leak can be seen."""
_WORDS = ["Zoë", "old oak", "O'Hare", "[red]x", "with", "a, b", "wolf", "moss", "ember", "hurt-2"]
_PREFIXES = [""] * 14 + ["secret "] * 3 + ["amend "] * 2 + ['ruling 1 "a slip": ']


class LineWriter:
    def __init__(self, game: Game[Any], random: Random) -> None:
        self._game, self._random = game, random
        playable = [
            cls
            for cls in game.commands.values()
            if cls.spec.lines and not (issubclass(cls, Query | LogCommand) or file_field(cls))
        ]
        own = [cls for cls in playable if not cls.spec.common]
        lively = [cls for cls in own if cls.spec.dice or cls.spec.enters]
        common = [cls for cls in playable if cls.spec.common and cls.spec.wire != "rule"]
        self._groups = [own, own, own, lively or own, lively or own, common]
        self._marked = False

    def line(self, state: Any) -> str:
        random = self._random
        cls = random.choice(random.choice(self._groups))
        prefixes = _PREFIXES + ["secret ", "secret ", "prepare "] * 3 * bool(cls.spec.enters)
        prefix = _PREFIXES[-1] if cls.spec.ruling else random.choice(prefixes)
        self._marked = prefix in ("secret ", "prepare ")
        several = cls.spec.each if random.random() < 0.15 else None
        line = prefix + self._fill(state, random.choice(shapes.templates(cls, several)), {})
        if cls.spec.dice and random.random() < 0.1:
            helper = quote(random.choice(self._game.projector.sheet_names(state) or ["nobody"]))
            line += random.choice(
                [" bonus 2 for luck", " penalty 1 for rain", f" helped by {helper}"]
            )
        return line

    def _fill(self, state: Any, template: shapes.Template, names: dict[str, str]) -> str:
        pieces = []
        for element in template:
            match element:
                case shapes.Word(spellings):
                    pieces.append(self._random.choice(spellings))
                case shapes.Options(parts):
                    chosen = [part for part in parts if self._random.random() < 0.35]
                    pieces += [self._fill(state, part, names) for part in chosen]
                case shapes.Slot(field, shape):
                    pieces.append(self._value(state, field, shape, names))
        return " ".join(filter(None, pieces))

    def _value(self, state: Any, field: str, shape: shapes.Shape, names: dict[str, str]) -> str:
        random = self._random
        match shape:
            case shapes.Number(bounds):
                low = max(bounds.low, min(-2, bounds.high))
                return str(random.randint(low, min(bounds.high, low + random.choice([3, 12]))))
            case shapes.Choice(values):
                return random.choice(values)
            case shapes.Many(item):
                items = (
                    self._value(state, field, item, names) for _ in range(random.randint(1, 2))
                )
                return ", ".join(items)
            case shapes.Record(cls):
                return self._fill(state, shapes.templates(cls)[0], dict(names))
            case shapes.Text(rest=rest) if rest and rest.dice:
                return random.choice(["2d6+1", "d20 vs 11", "2x 3d6!"])
            case shapes.Text(tiered=tiered) if tiered and tiered.required and not self._marked:
                return f"{random.choice(['hurt', 'wet'])} {random.randint(1, tiered.most)}"
            case shapes.Text(ref=ref):
                known = []
                if ref and (not ref.of or names.get(ref.of)) and not (ref.new and self._marked):
                    known = list(candidates(self._game, state, ref, names.get(ref.of, "")))
                names[field] = random.choice(known) if known else ""
                fresh = MARK + "".join(random.choices("bcdfghjklm", k=6))
                return quote(names[field] or (fresh if self._marked else random.choice(_WORDS)))
        return ""
