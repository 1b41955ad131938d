"""How close a real fight or obstacle was. docs/chances.md is the guide."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import pairwise
from math import hypot

from attrs import evolve

from legendlog.api.campaign import Campaign
from legendlog.api.chances import words
from legendlog.api.chances.estimating import Estimator, Progress
from legendlog.api.chances.results import Chances, Curve, Point, Result, Swing
from legendlog.api.simulation import processes
from legendlog.engine.playing.reader import LogReader
from legendlog.engine.simulation.default import simulator_of
from legendlog.engine.simulation.habits import Fit
from legendlog.engine.simulation.troubles import Episode, Walk
from legendlog.events.errors import BadInput, Refused
from legendlog.events.log import Location, open_source

__all__ = ["Chances", "Curve", "Point", "Swing", "chances", "worth"]

DEFAULT_RUNS = 400
RUNS_FOR_A_ROLL = 2_000
MOST_MOMENTS = 5_000
_TURNING_POINTS = 3
_LEAST_TURN = 0.05


def _unwatched(done: int, most: int) -> None:
    pass


@contextmanager
def _reading(campaign: Campaign | Location, gm: bool) -> Iterator[LogReader]:
    if isinstance(campaign, Campaign):
        yield LogReader.of(campaign.source, gm or campaign.gm)
    else:
        with closing(open_source(campaign)) as source:
            yield LogReader.of(source, gm)


def _points(episode: Episode, estimates: Mapping[int, Point]) -> Iterator[Point]:
    """A moment that was not weighed keeps the last estimate, and its interval takes in the next."""
    weighed = [estimates[moment.seq] for moment in episode.moments if moment.seq in estimates]
    passed, result = 0, float(bool(episode.won))
    for moment in episode.moments:
        if moment.seq in estimates:
            passed += 1
            yield estimates[moment.seq]
        elif moment.fork:
            last, coming = weighed[passed - 1 : passed + 1]
            low, high = min(last.low, coming.low), max(last.high, coming.high)
            yield Point(
                moment.seq, last.mean, low, high, moment.text, 0, last.gave_up, moment.number
            )
        else:
            yield Point(moment.seq, result, result, result, moment.text, number=moment.number)


def _swing(before: Point, after: Point) -> Swing:
    """The change between two estimates, with Newcombe's interval for a difference of shares."""
    change = after.mean - before.mean
    low = change - hypot(after.mean - after.low, before.high - before.mean)
    high = change + hypot(after.high - after.mean, before.mean - before.low)
    figures = before.mean, after.mean, change, low, high
    return Swing(after.seq, after.text, *figures, after.decided, (before, after), after.number)


def _curve(
    episode: Episode, session: int | None, estimates: Mapping[int, Point], fit: Fit | None
) -> Curve:
    moments, points = episode.moments, [*_points(episode, estimates)]
    swings = [
        swing
        for moment, pair in zip(moments[1:], pairwise(points), strict=True)
        if moment.rolled and pair[0].runs
        if (swing := _swing(*pair)).clear and abs(swing.change) >= _LEAST_TURN
    ]
    swings.sort(key=lambda swing: -abs(swing.change))
    if session is not None and moments[0].session != session:
        moments, points = moments[1:], points[1:]
    results: dict[bool | None, Result] = {True: "won", False: "lost", None: "broken off"}
    result = results[episode.won] if episode.over else "undecided"
    return Curve(
        episode.name or "The trouble at hand",
        moments[0].session,
        result,
        tuple(points),
        tuple(swings[:_TURNING_POINTS]),
        words.answer(result, points),
        fit.habits if fit else (),
    )


def _episodes(reader: LogReader, session: int | None) -> Iterator[Episode]:
    """The troubles of one session, or of all.

    A trouble that began in an earlier session keeps its last moment there, so that the next roll
    has something to be measured from.
    """
    walk, count = Walk(reader, session), 0
    for episode in walk:
        earlier = sum(moment.session < (session or 0) for moment in episode.moments)
        if episode.moments[earlier:]:
            if (count := count + len(episode.moments) - earlier) > MOST_MOMENTS:
                raise BadInput(
                    f"That is over {MOST_MOMENTS:,} moments, the most that are weighed at once. "
                    "Choose one session with --session."
                )
            yield evolve(episode, moments=episode.moments[max(0, earlier - 1) :])
    if session is not None and not 1 <= session <= walk.sessions:
        raise BadInput(f"There is no session {session}. The log reaches session {walk.sessions}.")


def chances(
    campaign: Campaign | Location,
    *,
    session: int | None = None,
    gm: bool = False,
    runs: int = DEFAULT_RUNS,
    seed: str | int = "chances",
    set: Mapping[str, object] | None = None,
    fit: bool = True,
    workers: int | None = None,
    progress: Progress = _unwatched,
) -> Chances:
    """Estimate the party's chance of winning at each moment of its fights and obstacles.

    The arguments are the options of `legendlog chances`. Secrets count if `gm` is true, or if
    `campaign` is an open `Campaign` with the referee's view.
    """
    with _reading(campaign, gm) as reader:
        estimator = Estimator(reader, runs, seed, set or {}, processes(workers), progress, fit)
        every = [*_episodes(reader, session)]
    episodes = [episode for episode in every if not episode.hidden]
    estimates, curves, assumed = estimator.points(episodes), [], []
    for episode in episodes:
        first = episode.moments[0].fork
        if fitted := estimator.fit(episode, first) if first else None:
            assumed = simulator_of(reader.game).assumptions(fitted.scenario)
        curves.append(_curve(episode, session, estimates, fitted))
    hidden = tuple(episode.name for episode in every if episode.hidden)
    return Chances(tuple(curves), runs, tuple(assumed), hidden)


def worth(
    campaign: Campaign | Location,
    seq: int | None = None,
    *,
    gm: bool = False,
    runs: int = RUNS_FOR_A_ROLL,
    seed: str | int = "chances",
    set: Mapping[str, object] | None = None,
    fit: bool = True,
    workers: int | None = None,
    progress: Progress = _unwatched,
) -> Swing | None:
    """Estimate how much one roll changed the party's chance of winning.

    The roll is the one that event `seq` is part of, or else the latest, even if it was undone
    later. The result is None if it was made outside a fight or an obstacle.
    """
    with _reading(campaign, gm) as reader:
        estimator = Estimator(reader, runs, seed, set or {}, processes(workers), progress, fit)
        audit = Campaign(reader.source, reader.gm).audit(seq)
        for episode in Walk(reader, until=audit.last):
            before = [moment for moment in episode.moments if moment.seq < audit.first]
            if before and (during := episode.moments[len(before) :]):
                if episode.hidden:
                    raise Refused(words.hidden([episode.name]))
                ends = evolve(episode, moments=[before[-1], during[-1]])
                swing = _swing(*_points(ends, estimator.points([ends])))
                text = " ".join(moment.text for moment in during)
                return evolve(swing, seq=audit.first, text=text, number=during[0].number)
    return None
