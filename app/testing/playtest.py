"""The conformance test: it plays any game at random, and holds it to the kit's contract."""

import os
import traceback
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest import mock

from attrs import frozen

from legendlog.api.campaign import Campaign
from legendlog.engine.common import Reveal
from legendlog.engine.declaring.command import Order
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.registry import game_named
from legendlog.engine.dice import live
from legendlog.engine.parts.turns import BeginTurn
from legendlog.engine.playing.choices import Choices
from legendlog.engine.playing.dry_run import DryRun
from legendlog.engine.playing.hidden import NamesASecret
from legendlog.engine.playing.refusing import Drift
from legendlog.engine.syntax.formatting import format_command
from legendlog.engine.syntax.tokens import quote
from legendlog.events.common import CommandIssued
from legendlog.events.errors import Refused
from legendlog.projections.timeline import Beat
from legendlog.testing import contract, secrecy
from legendlog.testing.lines import LineWriter

_TRIES = 30
_LINES_A_STEP = 4


@frozen
class _Plan:
    game: Game[Any]
    opening: Sequence[str]
    rules: Mapping[str, object] | None
    check: Callable[[Any], None] | None
    step: Callable[[Any, Beat, Any], None] | None
    likely: Callable[[Any, Random], str] | None


class _Playtest:
    def __init__(self, plan: _Plan, folder: Path, draws: mock.Mock) -> None:
        self._plan, self._game, self._folder, self._draws = plan, plan.game, folder, draws
        self._path = folder / "playtest.legend"
        self.campaign = Campaign.create(self._path, plan.game.name, plan.rules, gm=True)
        self._players = Campaign(self.campaign.source)
        self._oracle = secrecy.Oracle(self.campaign)
        self._told: list[Beat] = []
        self.script: list[tuple[str, str | None]] = []
        """Each line that was played, with the seat that gave it."""

    def attempt(self, line: str, seat: str | None = None) -> Beat | None:
        campaign, plan = self.campaign, self._plan
        before, head, draws = campaign.state(), campaign.head, self._draws.call_count
        self.script.append((line, seat))
        try:
            beat = campaign.play(line, seat=seat)
        except Refused as refusal:
            assert not isinstance(refusal, Drift), f"views differ: {refusal}"
            assert not seat, f"a move that was offered to {seat} is refused: {refusal}"
            assert (campaign.projection().state, campaign.head) == (before, head)
            if self._draws.call_count > draws and not line.startswith(("bring", "another", "a ")):
                assert not self._from_the_rules(refusal), f"a rule refused after rolling: {refusal}"
            self.script.pop()
            return None
        projection = campaign.projection()
        contract.only_events_change_the_state(projection)
        contract.can_be_typed_again(self._game, beat)
        secrecy.views_agree(projection)
        self._oracle.follow(line, beat)
        if plan.check:
            plan.check(projection.state)
        if plan.step:
            plan.step(before, beat, projection.state)
        return beat

    def _from_the_rules(self, refusal: Refused) -> bool:
        frames = [frame for frame, _ in traceback.walk_tb(refusal.__traceback__)]
        in_a_rule = any(
            frame.f_code.co_name == "run"
            and type(frame.f_locals.get("self")) in self._game.commands.values()
            for frame in frames
        )
        return in_a_rule and type(refusal) is Refused

    def play(self, random: Random) -> None:
        writer, accepted = LineWriter(self._game, random), 0
        for _ in range(_TRIES):
            state, likely = self.campaign.projection().state, self._plan.likely
            line = likely(state, random) if likely and random.random() < 0.4 else writer.line(state)
            if (accepted := accepted + bool(self.attempt(line))) == _LINES_A_STEP:
                break

    def take_a_seat(self, random: Random) -> None:
        for _ in range(3):
            seen = self.campaign.writer.projection(gm=False)
            waiting = self._game.projector.waiting_for(seen.state)
            seats = [sheet.name for sheet in self._game.projector.sheets(seen.state) if sheet.seat]
            moves = [cls for cls in self._game.commands.values() if cls.spec.seat]
            if not seats:
                return
            seat = random.choice([name for name in waiting.who if name in seats] or seats)
            cls = random.choice(moves + [cls for cls in moves if cls in waiting.moves] * len(moves))
            trial = DryRun(self._game, seen.state, bool(seen.session))
            if command := Choices(trial, cls, seat).at_random(random):
                self.attempt(format_command(self._game, Order(command)), seat)

    def keep_house(self, random: Random) -> None:
        projection, last = self.campaign.projection(), self.campaign.head.seq
        hidden = sorted(self._oracle.secret_now)
        hidden = random.sample(hidden, min(4, len(hidden)))
        noted = [*projection.state.common.notes][-1:]
        choices = [
            ["undo"],
            ["undo", "undo", "undo"],
            ["stir salt", "roll 3d6!"],
            ["secret roll d20", "amend roll 2d20kh1"],
            ["secret note a", "undo", "roll d6 rolled 4"],
            ["session end", "session start"],
            [f"reveal {random.randint(max(1, last - 40), last)}" for _ in range(4)],
            *([f"reveal {quote(name)}"] for name in hidden),
            *([f"reveal note on {quote(name)}"] for name in noted),
            *([f"bring in {quote(name)}"] for name in [*projection.state.common.prepared][:3]),
        ]
        for line in random.choice(choices):
            self.attempt(line)

    def undo_restores(self, random: Random) -> None:
        before, writer = self.campaign.state(), LineWriter(self._game, random)
        for _ in range(_TRIES):
            line = writer.line(before)
            if not line.startswith(("amend", "undo")) and (beat := self.attempt(line)):
                logged = [e.command for e in beat.events if isinstance(e, CommandIssued)]
                # A reveal stays, and the start of a hidden turn goes with the line before it.
                kinds = (self._game.commands[wire] for wire in logged)
                for _ in range(sum(not issubclass(kind, Reveal | BeginTurn) for kind in kinds)):
                    self.attempt("undo")
                assert "undo" in logged or self.campaign.state() == before, "undo left a change"
                return

    def run(self, seeds: Sequence[int]) -> None:
        for line in ("session start", *self._plan.opening):
            self.script.append((line, None))
            self._oracle.follow(line, self.campaign.play(line))
        steps = [self.play] * 4 + [self.take_a_seat] * 2 + [self.keep_house] * 2
        for seed in seeds:
            random, head = Random(seed), self.campaign.head
            with self.campaign.batch():
                random.choice([*steps, self.undo_restores])(random)
            self._told += self._players.since(head)
            if random.random() < 0.15:
                contract.reopens_the_same(self.campaign, self._path)
        self.attempt("session end")
        contract.reopens_the_same(self.campaign, self._path)
        contract.tells_the_same_story(self.campaign, self._players, self._told)
        contract.verifies(self.campaign, self._players, self._folder)

    def looks_the_same_with_other_secrets(self) -> None:
        """Play the same lines again with other words for all that stayed secret."""
        words, path = self._oracle.other_words(), self._folder / "twin.legend"
        with Campaign.create(path, self._game.name, self._plan.rules, gm=True) as twin:
            with twin.batch():
                for line, seat in self.script:
                    try:
                        twin.play(other := secrecy.with_other_words(line, words), seat=seat)
                    except Refused as refusal:
                        # The rules may forbid a name, and the referee is asked about loose words.
                        assert other != line or isinstance(refusal, NamesASecret), (
                            f"“{line}” is refused if the secrets are {words}: {refusal}"
                        )
                        break
            views = map(secrecy.as_the_players_see, (self.campaign, twin))
            for seq, (one, other_one) in enumerate(zip(*views, strict=False), 2):
                assert one == other_one, f"#{seq} is {other_one} if the secrets are {words}"


def _playtest(plan: _Plan, dice: int, seeds: Sequence[int]) -> None:
    spy = mock.patch.object(live.LiveDice, "draw", autospec=True, side_effect=live.LiveDice.draw)
    seeds_of_dice = Random(dice)
    seeded = mock.patch.object(live, "os", mock.Mock(os, urandom=seeds_of_dice.randbytes))
    with TemporaryDirectory() as folder, seeded, spy as draws:
        playtest = _Playtest(plan, Path(folder), draws)
        try:
            playtest.run(seeds)
            seeds_of_dice.seed(dice)
            playtest.looks_the_same_with_other_secrets()
        except Exception as error:
            error.add_note("\n  ".join(["The lines so far:", *(n for n, _ in playtest.script)]))
            raise
        finally:
            playtest.campaign.close()


def conformance(
    game: str | Game[Any],
    *,
    opening: Sequence[str] | None = None,
    rules: Mapping[str, object] | None = None,
    check: Callable[[Any], None] | None = None,
    step: Callable[[Any, Beat, Any], None] | None = None,
    likely: Callable[[Any, Random], str] | None = None,
    examples: int = 5,
    steps: int = 20,
    shrink: bool = True,
) -> None:
    """Play `examples` campaigns of about `steps` bursts of random lines, the same ones each time.

    A failure is an `AssertionError` with the lines that led to it, made as few as can be if it may
    `shrink`. `opening` sets the stage, in place of the game's own. `check(state)` and
    `step(before, beat, after)` may assert more after each line, and `likely(state, random)` may
    write a line that moves play on.
    """
    from hypothesis import HealthCheck, Phase, given, settings, strategies

    game = game_named(game) if isinstance(game, str) else game
    plan = _Plan(game, game.opening if opening is None else opening, rules, check, step, likely)
    contract.examples_fit_their_lines(game)

    # Only booleans are drawn: Hypothesis's numbers vary with the modules that are loaded.
    def bits(count: int) -> strategies.SearchStrategy[tuple[bool, ...]]:
        return strategies.tuples(*[strategies.booleans()] * count)

    @given(bits(16), bits(2 * steps))
    @settings(
        max_examples=examples + 1,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate, *[Phase.shrink] * shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    def played(number: tuple[bool, ...], taken: tuple[bool, ...]) -> None:
        dice = sum(bit << place for place, bit in enumerate(number))
        _playtest(plan, dice, [(n << 16) + dice for n, step in enumerate(taken) if step])

    played()
