"""A game: its state, events, commands and sheets, and the hooks that it cares to fill."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy, deepcopy
from pathlib import Path
from types import ModuleType
from typing import Any, Generic, cast

from attrs import evolve

from legendlog.engine.declaring import steps
from legendlog.engine.declaring.bots import Metric, Simulator
from legendlog.engine.declaring.checks import check_game
from legendlog.engine.declaring.command import Command
from legendlog.engine.declaring.editions import Choice, Editions
from legendlog.engine.declaring.part import GamePart, T
from legendlog.engine.declaring.rulebook import COMMON, Rulebook
from legendlog.engine.declaring.steps import F
from legendlog.engine.declaring.table import Table
from legendlog.engine.inputs.names import suggestion
from legendlog.events.errors import GameError
from legendlog.projections.projector import Projector, nobody
from legendlog.projections.state import S, Settings

DECLARED: dict[str, "Game[Any]"] = {}
"""The games that this process has imported, by name."""

_SHOWING = {"scene": "scene", "waiting": "awaited", "names": "other_names", "screen": "screen"}


class Hooks(Generic[S]):
    """What a game may add with `@game.hook`, as a function of the same name less `self`.

    There are also `scene(state) -> Sheet`, `waiting(state) -> Waiting`, `names(state)` for what
    has no sheet but can be secret, such as a scene's title, and `screen(state)` for the dict of
    figures that can be hidden.
    """

    def setup(self) -> Iterable[Command]:
        """What a new campaign starts with, such as the bundled world. It rolls no dice."""
        return ()

    def session_ends(self, table: Table[S]) -> None:
        """Records what the end of a session changes. It rolls no dice and refuses nothing."""

    def left(self, table: Table[S], who: str) -> None:
        """Records what follows once a character is in `state.common.away`. It may refuse."""

    def returned(self, table: Table[S], who: str) -> None:
        """The same, once they are back."""

    def help_gives(self, state: S, helper: str) -> int:
        """What one character's help adds to another's roll. It may refuse."""
        return 1

    def unsettled(self, state: S) -> bool:
        """A roll still waits on someone's choice, so its audit goes on into the next command."""
        return False

    def physical_dice(self, state: S) -> None:
        """May refuse a new line's physical dice. Verification never calls it."""

    def numbers(self, state: S, who: str) -> dict[str, int] | None:
        """The named numbers that may stand in that character's dice expressions."""
        return None

    def named_dice(self, state: S, who: str) -> Mapping[str, str]:
        """The named dice that may stand there too, which may themselves name those numbers."""
        return {}

    def own_words(self, state: S) -> Iterable[str]:
        """The game's own words that no template holds, such as its skills.

        One of them becomes a new tag or thing only if it is typed in quotes.
        """
        return ()

    def check_counted(self, state: Any, thing: str) -> None:
        """May refuse the unquoted name of a new counted thing. `own_words` is usually enough."""

    def adopt(self, path: Path) -> Command | None:
        """The command that brings in another tool's file. None for a file of any other kind."""
        return None

    def left_out(self, path: Path) -> Sequence[str]:
        """A few words for each thing in another tool's file that `adopt` does not bring in."""
        return ()

    def newcomers(self, names: Sequence[str]) -> Iterable[Command]:
        """The commands that make characters of the speakers in another tool's history."""
        return ()

    def takes_turns(self, state: S, who: str) -> bool:
        """With `TURNS`: whether someone in the order gets their turn, or is passed over."""
        return True

    def turn_begins(self, table: Table[S], who: str) -> None:
        """Records what starts a turn. A hidden foe's arrival can have it called twice in one."""

    def turn_ends(self, table: Table[S], who: str) -> None:
        """Records what happens at the end of a turn."""

    def fight_ends(self, table: Table[S]) -> bool:
        """Records what `end fight` changes, and says whether it changed anything."""
        return False

    def time_is_up(self, table: Table[S], who: str, label: str) -> None:
        """Records the loss of a timed thing, in an event that calls `state.stop_timers`."""
        raise GameError("A game that times things needs the hook `time_is_up`.")


_HOOKS = [name for name in vars(Hooks) if not name.startswith("_")]


class Game(Rulebook[S]):
    """A game's declarations. Its decorators add events, commands, sheets, hooks and metrics."""

    def __init__(
        self,
        name: str,
        title: str,
        state: type[S],
        settings: type = Settings,
        *,
        opening: Sequence[str] = (),
        has_rules: bool = True,
        extends: "Game[S] | None" = None,
    ) -> None:
        """`opening` is some lines that set a typical scene, for simulations and tests.

        A game without `has_rules` only keeps the books, and cannot be simulated.
        """
        check_game(name, state, settings)
        super().__init__(name, extends or COMMON)
        self.title, self.state, self.settings, self.base = title, state, settings, extends
        self.opening, self.has_rules = tuple(opening), has_rules
        self.module = sys.modules[(settings if extends else state).__module__]
        self.hooks: Hooks[S] = copy(extends.hooks) if extends else Hooks()
        self.editions: Editions = deepcopy(extends.editions) if extends else Editions(settings)
        self.editions.settings = settings
        self.metrics: list[tuple[Metric, Callable[[S], float | None]]] = []
        self.simulator: Simulator[S, Any] | None = None
        """A game with bots of its own sets this. Any other is played by the default bots."""
        shown = extends.projector if extends else Projector(state, settings)
        self.projector: Projector[S] = evolve(
            shown, settings=settings, folds=self.folds, shelves=self.shelves
        )
        self._taken: dict[type, Any] = {**extends._taken} if extends else {}
        self.own = cast(Callable[[T], T], self._taken.__getitem__)
        """Given an event or a command of a part that the game has taken: its own class for that."""
        DECLARED[name] = self

    def __repr__(self) -> str:
        return f"<Game {self.name}>"

    def extend(self, name: str, title: str, settings: type) -> "Game[S]":
        """A game that is this one, but for what is then declared on it."""
        if settings is self.settings or not issubclass(settings, self.settings):
            raise GameError(f"{name} needs settings of its own: a subclass of {self.name}'s.")
        return Game(
            name,
            title,
            self.state,
            settings,
            opening=self.opening,
            has_rules=self.has_rules,
            extends=self,
        )

    def take(self, part: GamePart, *, screened: bool = False, dice: bool = True) -> None:
        """Declare a part's events and commands, and fill its hooks.

        With `screened`, its events are about hidden figures. Without `dice`, none of the game's
        hooks rolls, so that lines such as `next` take no dice.
        """
        for base, wire, lines, options in part.declared:
            about = {"__module__": self.module.__name__, "__doc__": base.__doc__}
            declare: Any = self.command if issubclass(base, Command) else self.event
            changes: dict[str, object] = {"screen": "changes", "part": None} if screened else {}
            if issubclass(base, Command):
                changes = {} if dice else {"dice": False}
            cls = type(base.__name__, (base,), about)
            cls = declare(f"{self.name}.{wire}", *lines, **options | changes)(cls)
            self._taken[base] = self._taken[cls] = cls
            setattr(self.module, base.__name__, cls)
        for function in part.hooks:
            self.hook(function)

    def replaces(self, step: Callable[..., Any]) -> Callable[[F], F]:
        """Replace a named step. The function gets the usual step, and then its arguments."""

        def add(replacement: F) -> F:
            steps.replace(step, self.settings, replacement)
            return replacement

        return add

    def hook(self, function: F) -> F:
        """Fill the hook that the function is named after. `Hooks` lists them."""
        name = function.__name__
        if name in _SHOWING:
            setattr(self.projector, _SHOWING[name], function)
        elif name in _HOOKS:
            setattr(self.hooks, name, function)
        else:
            raise GameError(f"There is no hook {name}.{suggestion(name, [*_SHOWING, *_HOOKS])}")
        return function

    def revision(self, number: int, about: str, **settings: object) -> None:
        """Declare a fix to the rules, which read `rules.revision`. It never changes once played.

        `settings` are what a campaign gets on moving to it, unless it has set them itself.
        """
        if self.base:
            raise GameError(
                f"{self.name} takes its revisions from {self.base.name}. Add a setting."
            )
        if number != self.editions.latest + 1:
            raise GameError(f"The next revision of {self.name} is {self.editions.latest + 1}.")
        evolve(self.settings(), **settings)
        self.editions.revisions[number] = Choice(about, settings)

    def preset(self, name: str, about: str, **settings: object) -> None:
        """Name some house rules, which any release may change. New campaigns get `default`."""
        self.editions.presets[name] = Choice(about, settings)

    def metric(self, about: str, *, share: bool = False) -> Callable[[F], F]:
        """For the default bots: measure a run's final state. A `share` is true or false."""

        def add(measure: F) -> F:
            metric = Metric(measure.__name__, about, "proportion" if share else "mean")
            self.metrics.append((metric, measure))
            return measure

        return add

    def chapters(self, *modules: ModuleType) -> None:
        """Put the commands of a game of several files in the order of those files."""
        places = {module.__name__: n for n, module in enumerate(modules)}
        self._arrange(lambda cls: (cls.spec.common, places.get(cls.__module__, len(places))))

    @property
    def folder(self) -> Path | None:
        """Where a package keeps `demo.txt`, `style.css`, `scenarios`, `parties` and `prepared`."""
        package = self.module.__package__
        if package and package != "legendlog.games" and self.module.__file__:
            return Path(self.module.__file__).parent
        return self.base.folder if self.base else None

    def names(self, state: S) -> list[str]:
        """Every name that is in use, for `refuse_taken` and `numbered`."""
        return [*self.projector.names(state)]

    @property
    def says_who_is_next(self) -> bool:
        return self.projector.awaited is not nobody

    @property
    def family(self) -> list[str]:
        """Its name, and those of the games that it extends."""
        return [self.name, *(self.base.family if self.base else ())]

    def file(self, name: str) -> Path | None:
        return self.folder / name if self.folder and (self.folder / name).exists() else None

    def loader(self, what: str) -> type[Command] | None:
        return next((cls for cls in self.commands.values() if cls.spec.loads == what), None)
