"""What skilled play did, in words that are the same in the terminal and on a page."""

from collections.abc import Iterator, Sequence

from legendlog.api.simulation.results import Results
from legendlog.api.simulation.words import change, figures, percent, stated, subject
from legendlog.engine.inputs.assigning import written
from legendlog.engine.simulation.default import Improvised
from legendlog.engine.simulation.priorities import PARTY, read_rule
from legendlog.engine.simulation.results import Skilled, SkilledPlay, label
from legendlog.projections.wording import count, listed


def whose(results: Results, play: SkilledPlay) -> str:
    """The variant that was played, or nothing if there is only one."""
    if results.round_robin:
        return f"{play.settings['first']} against {play.settings['second']}"
    return label(play.settings)


def _gain(results: Results, metric: str, play: SkilledPlay) -> str:
    usual, skilled, gain = play.usual[metric], play.metrics[metric], play.differences[metric]
    what = subject(results, metric)
    if not play.learned:
        tried = count(play.learning_runs, "run")
        return f"{what}: {stated(usual)}. In {tried} it learned nothing better than usual play."
    both = f"{what}: {stated(usual)} with usual play, and {stated(skilled)} with skilled play."
    if gain.verdict == "too few runs":
        return f"{both} Those are too few runs to say which is better."
    if gain.verdict == "real" and ((gain.mean or 0) > 0) == play.highest:
        return both
    return f"{both} So it learned nothing that is clearly better."


def _winner(results: Results, skilled: Skilled) -> str:
    assert skilled.winner is not None
    if table := skilled.round_robin:
        assert results.round_robin
        top, before = table.entries[0], results.round_robin.entries[0].name
        name, figure = top.name, f"wins {percent(top.overall.won)} of its fights"
        among, kind = len(table.entries), "entries"
    else:
        assert results.best
        play = next(each for each in skilled.variants if each.settings == skilled.winner)
        name, before = label(play.settings), label(results.best.settings)
        figure = f"gives {results.best.metric} {stated(play.metrics[results.best.metric])}"
        among, kind = results.best.among, "variants"
    trained = len(skilled.variants)
    some = f" Only the {trained} leading {kind} of {among:,} learned." * (trained < among)
    if skilled.changes_winner:
        return f"Skilled play changes the winner: {name} then {figure}, and beats {before}.{some}"
    if name == before:
        return f"Skilled play does not change who leads: {name} then {figure}.{some}"
    return (
        f"Skilled play may change the winner: {name} then {figure}, "
        f"which is too close to tell from {before}.{some}"
    )


def skilled_answer(results: Results, skilled: Skilled) -> str:
    """With several variants, it follows the answer about usual play."""
    if not (skilled.variants[1:] or results.asked):
        return _gain(results, skilled.metric, skilled)
    if not any(play.learned for play in skilled.variants):
        return "Skilled play changes nothing, since it learned nothing better than usual play."
    if skilled.winner is not None:
        return _winner(results, skilled)
    means = (
        f"{figures(play.metrics[skilled.metric])[0]} with {whose(results, play)}"
        for play in skilled.variants
    )
    return f"With skilled play, {skilled.metric} is {'; '.join(means)}."


def against(results: Results) -> str:
    """Whom the party played against."""
    variant = results.played[0]
    if results.question.tactics.referee:
        habits = "followed your own policy"
    elif isinstance(variant.scenario, Improvised):
        habits = "moved at random"
    else:
        habits = "kept to the bots' usual habits"
    lines = dict.fromkeys(line for each in results.played for line in each.scenario.priorities)
    theirs = [f"“{line}”" for line in lines if read_rule(variant.game, line).whose != PARTY]
    first = f", after the scenario's {listed(theirs)}" * bool(theirs)
    return f"Any foes {habits}{first}."


def table(results: Results, skilled: Skilled, names: Sequence[str]) -> list[list[str]]:
    """A row of headings, then a row for each metric or, if there are several, each variant."""

    def row(name: str, play: SkilledPlay, metric: str) -> list[str]:
        usual, difference = play.usual[metric], play.differences[metric]
        means = figures(usual)[0], figures(play.metrics[metric])[0]
        if difference.verdict == "identical":
            return [name, *means, "", "", difference.verdict]
        return [name, *means, *change(difference, usual), difference.verdict]

    headings = ["usual", "skilled", "change", "95% interval", ""]
    if not skilled.variants[1:]:
        return [["", *headings], *(row(name, skilled, name) for name in names)]
    rows = (row(whose(results, play), play, skilled.metric) for play in skilled.variants)
    return [[skilled.metric, *headings], *rows]


def lessons(results: Results, skilled: Skilled) -> Iterator[tuple[str, SkilledPlay]]:
    """Each different list of priorities, with words such as " with fame=10" for whose it is."""
    alike: dict[tuple[str, ...], list[SkilledPlay]] = {}
    for play in skilled.variants:
        alike.setdefault(play.priorities if play.learned else (), []).append(play)
    for plays in alike.values():
        names = "; ".join(whose(results, play) for play in plays)
        yield f" with {names}" * bool(names), plays[0]


def to_paste(play: SkilledPlay) -> str:
    """The priorities as the TOML of a scenario."""
    lines = (f"    {written(line, nested=True)}," for line in play.priorities)
    return "\n".join(["priorities = [", *lines, "]"])


def notes(results: Results, skilled: Skilled) -> Iterator[str]:
    lessons = count(sum(play.learning_runs for play in skilled.variants), "other run")
    yield (
        f"The party played for the {'highest' if skilled.highest else 'lowest'} {skilled.metric}, "
        f"and learned on {lessons}. {skilled.against} Better play may exist, on either side."
    )
    if skilled.round_robin and any(play.learned for play in skilled.variants):
        yield "In the skilled round robin, an entry follows what it learned on either side."
    if unfinished := sum(play.unfinished for play in skilled.variants):
        yield f"Skilled play left {count(unfinished, 'run')} unfinished. Such a run counts as lost."
    if results.goals:
        yield "The goals are checked against usual play."
