"""The answers to "How deadly is this?". This is the program that `Forecaster` starts.

It reads one question, and prints a line of JSON whenever it has news.
"""

import json
import os
import sys
from collections.abc import Iterator
from time import monotonic
from typing import Any

from attrs import evolve

from legendlog.api.campaign import Campaign
from legendlog.api.simulation import simulate, words
from legendlog.api.simulation.answers import answer
from legendlog.api.simulation.question import bringing_in
from legendlog.api.simulation.results import Interrupted, Results
from legendlog.engine.declaring.bots import Trouble
from legendlog.engine.simulation.default import simulator_of
from legendlog.engine.simulation.learning import with_priorities
from legendlog.engine.simulation.running import Lab, run_variants
from legendlog.engine.simulation.skill import Trainer
from legendlog.events.errors import LegendlogError, Refused
from legendlog.projections.copying import copy_of

News = dict[str, object]

_STEP = 10
_TRIAL = range(1, 401)
"""The runs on which learned tactics are judged. They were learned on others."""
_LEARNING_RUNS = 2_000
"""Fewer than `simulate --skilled` may take, since a table does not wait for long."""
_LEARNING_SECONDS = 300
_SAFE = 0.98
"""A party that wins this often has no need of better play."""


def _tell(news: News) -> None:
    print(json.dumps(news), flush=True)


def _lead(results: Results, trouble: Trouble[Any] | None) -> str:
    def share(name: str) -> float:
        each = results.metrics[name]
        return sum(times for value, times in each.counts if value > 0) / (each.n or 1)

    whose, said = (
        "As you usually play" if results.habits else "With the default bots",
        answer(results),
    )
    sentences = [f"{whose}: {said[:1].lower()}{said[1:]}"]
    if trouble and trouble.gave_up and (gave_up := share(trouble.gave_up)):
        beaten = max(0, 1 - share(trouble.won) - gave_up - results.unfinished)
        others = f"in {words.percent(beaten)}" if beaten > 1e-9 else "in none"
        sentences.append(
            f"The bots give up in {words.percent(gave_up)} of runs, and are beaten {others}."
        )
    for name, cost in trouble.toll.items() if trouble else ():
        if share(name):
            least = "at least " * results.metrics[name].cut_off
            sentences.append(f"In {least}{words.percent(share(name))} of runs, {cost}.")
        elif results.metrics[name].n:
            sentences.append(f"There was no run in which {cost}.")
    return " ".join(sentences)


def usual(
    campaign: Campaign, location: str, at: int, runs: int, seconds: float, add: str = ""
) -> tuple[News, Results]:
    """The answer from bots with the table's own habits, from as many runs as there is time for."""
    trouble, state = simulator_of(campaign.reader.game).trouble, campaign.state(at)
    # Foes may have come in, and so have a name, before the fight with them begins.
    if trouble and not (
        add or trouble.at_hand(state) or trouble.name(state) or any(trouble.foes(state))
    ):
        raise Refused("Nothing stands against the party now. Bring in a foe, and ask again.")
    deadline = monotonic() + seconds

    def progress(done: int, _: int) -> None:
        if done % _STEP == 0:
            _tell({"done": done})
            if monotonic() > deadline:
                raise KeyboardInterrupt

    try:
        # With a seed, asking twice at one moment gives one answer.
        results = simulate(
            campaign=location,
            at=at,
            gm=True,
            runs=runs,
            seed="deadly",
            first=bringing_in(add),
            workers=1,
            progress=progress,
        )
    except Interrupted as stopped:
        results = stopped.results
    leading = [trouble.won, *trouble.toll] if trouble else []
    metrics = {name: results.metrics[name] for name in leading} | results.metrics
    return {
        "answer": _lead(results, trouble),
        "done": results.runs,
        "metrics": [
            (each.about, *words.figures(each))
            for name, each in metrics.items()
            if each.counts[1:] or (each.n and name in leading[:1])
        ],
        "briefing": results.variants[0].briefing,
        "habits": [*map(str, results.habits)],
        "assumptions": results.variants[0].assumptions,
    }, results


def played_well(lab: Lab, results: Results, won: str, learning_runs: int = _LEARNING_RUNS) -> News:
    """What a few learned tactics make of the party's chance, and which of them does the most."""
    variant = evolve(results.played[0], forgiving=True)
    (play,) = Trainer(lab, won, learning_runs, _TRIAL, results.variants).train(results.played)
    if not (play.learned and (play.differences[won].low or 0) > 0):
        return {"well": "Played well: the bots found no tactic that clearly does better."}
    mean, interval = words.figures(play.metrics[won])
    told = f"Played well, the party wins {mean} of the time (95% sure: {interval})."
    if play.learned[1:]:
        singly = [with_priorities(variant, [rule]) for rule in play.learned]
        chances = [
            each.estimate(won).mean or 0 for each in run_variants(lab, singly, _TRIAL, {})[0]
        ]
        chance, rule = max(zip(chances, play.learned, strict=True))
        told += (
            f" The tactic that does most is “{rule}”, which alone gives {words.percent(chance)}."
        )
    else:
        told += f" The tactic that makes the difference is “{play.learned[0]}”."
    return {"well": told, "tactics": play.learned}


class _Stopped(Exception):
    """The learning is no longer worth going on with. The message says why."""


class _Watch:
    """A progress callback that stops the work once the game has moved on, or time is up."""

    def __init__(self, campaign: Campaign, at: int) -> None:
        self._campaign, self._state = campaign, copy_of(campaign.state(at))
        self._next, self._deadline = 0.0, monotonic() + _LEARNING_SECONDS

    def __call__(self, done: int, most: int) -> None:
        if (now := monotonic()) < self._next:
            return
        self._next = now + 1
        # This fails, and so ends the process, if the table that asked is gone.
        _tell({})
        if self._campaign.state() != self._state:
            raise _Stopped("Play moved on before the bots had tried other tactics. Ask again.")
        if now > self._deadline:
            raise _Stopped("This fight is too long for the bots to try other tactics in time.")


def answers(location: str, at: int, runs: int, seconds: float, add: str = "") -> Iterator[News]:
    """First the answer for usual play and then, if the game says what winning is, for good play."""
    with Campaign.open(location, gm=True) as campaign:
        news, results = usual(campaign, location, at, runs, seconds, add)
        trouble = simulator_of(campaign.reader.game).trouble
        chance = results.metrics[trouble.won].mean if trouble else None
        yield news | {"learning": chance is not None and chance < _SAFE}
        if trouble and chance is not None and chance < _SAFE:
            lab = Lab(1, None, _Watch(campaign, at))
            try:
                yield played_well(lab, results, trouble.won) | {"learning": False}
            except LegendlogError as error:
                yield {"well": f"The bots could not try other tactics. {error}", "learning": False}
            except _Stopped as why:
                yield {"well": str(why), "learning": False}


if __name__ == "__main__":
    try:
        for news in answers(*json.loads(sys.stdin.readline())):
            _tell(news)
            if sys.platform != "win32":
                # Nobody is waiting for what is left, so the table's own work goes first.
                os.nice(10)
    except LegendlogError as error:
        _tell({"problem": str(error)})
