"""Answers to the lines that only look."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from legendlog.api.campaign import Campaign
from legendlog.engine import common
from legendlog.engine.common.preparation import command_of
from legendlog.engine.declaring.command import Query
from legendlog.engine.inputs.names import pick
from legendlog.engine.syntax.help import Topic, settings, topics
from legendlog.events.errors import Refused
from legendlog.projections.wording import count
from legendlog.terminal.checks import audit_view, forecast_view
from legendlog.terminal.memory import known_view
from legendlog.terminal.screen import grid, line
from legendlog.terminal.sheets import sheet_panel


def _overview(title: str, every: list[Topic]) -> Iterator[RenderableType]:
    for heading, common_lines in ((title, False), ("Every game", True)):
        yield Text(heading, "bold")
        for topic in every:
            if topic.common == common_lines:
                yield Text(f"  {topic.examples[0] if topic.examples else topic.lines[0]}")
    yield Text("`help WORD` explains a line, as in `help secret`. Tab completes.", "dim")


def _details(found: list[Topic]) -> Iterator[RenderableType]:
    for topic in found:
        yield from (Text(usage, "bold") for usage in topic.lines)
        yield Text(f"  {topic.about}")
        yield from (Text(f"  > {example}", "cyan") for example in topic.examples)


def _editions(campaign: Campaign) -> Iterator[RenderableType]:
    for name, preset in campaign.reader.game.editions.presets.items():
        yield line(f"`rule preset = {name}`: {preset.about}")
    yield from map(line, campaign.upgrades())
    if campaign.upgrades():
        yield line("`upgrade` moves this campaign to those rules, from here on.", "bold")


def _prepared(campaign: Campaign, typed: str | None) -> Iterator[RenderableType]:
    if not campaign.gm:
        raise Refused("Preparation is the referee's. To see it: legendlog play --gm")
    prepared = campaign.prepared()
    if not prepared:
        yield Text("Nothing is prepared. See `help prepare`.")
    for name in [pick(typed, prepared, "prepared thing")] if typed else prepared:
        first, *more = prepared[name]
        yield line(name, "bold")
        rest = more if typed or not more else [f"and {count(len(more), 'more part')}"]
        steps = campaign.projection().state.common.prepared[name]
        words = command_of(campaign.reader.game, steps[0]).in_words() or [first]
        yield from (line(f"  {each}") for each in (*(words if typed else words[:1]), *rest))


def paragraphs(found: list[list[str]]) -> Iterator[RenderableType]:
    """What is being prepared. Each paragraph's first line is its heading."""
    for first, *rest in found:
        yield line(first, "bold")
        yield from (line(f"  {each}") for each in rest)


def answer(campaign: Campaign, query: Query) -> list[RenderableType]:
    game = campaign.reader.game
    match query:
        case common.Help(None):
            return list(_overview(game.title, topics(game)))
        case common.Help(topic):
            return list(_details(topics(game, topic)))
        case common.ShowSheet(None):
            return [*map(sheet_panel, campaign.sheets())] or [Text("There are no sheets yet.")]
        case common.ShowSheet(str(who)):
            return [sheet_panel(campaign.sheet(who))]
        case common.ShowHistory(who):
            return [sheet_panel(campaign.history(who), history=True)]
        case common.About(who):
            return list(known_view(campaign.about(who)))
        case common.Look():
            return [sheet_panel(campaign.scene()), line(campaign.waiting())]
        case common.Odds(typed):
            return list(forecast_view(campaign.odds(typed)))
        case common.ShowAudit(seq):
            return list(audit_view(campaign.audit(seq)))
        case common.HowDeadly():
            raise Refused(
                "Ask at the prompt, with the referee's button, or with `legendlog simulate`."
            )
        case common.ShowReceipt():
            return [Text(f"Receipt {campaign.receipt()}")]
        case common.ShowRules():
            table = grid("bold", "cyan", "")
            for setting in settings(campaign.projection().state.rules):
                table.add_row(line(setting.key), line(setting.value), line(setting.about))
            return [table, *_editions(campaign)]
        case common.ShowPrepared(who):
            return list(_prepared(campaign, who))
    return []
