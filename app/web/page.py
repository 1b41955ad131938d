"""The page: one file that holds its own styles, scripts and data."""

import re
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from legendlog.api.campaign import Campaign
from legendlog.api.plain import to_json
from legendlog.events.errors import BadInput
from legendlog.events.log import is_url
from legendlog.replays.audit import audits
from legendlog.replays.outputs import MARK, Story, writing
from legendlog.replays.recap import outline, recaps
from legendlog.web.feed import Feed
from legendlog.web.reports import ledger, luck
from legendlog.web.titles import title_in

if TYPE_CHECKING:
    from legendlog.api.chances import Chances

_HERE = Path(__file__).parent
_STYLES = "page", "story", "sheets", "scene", "panels", "recap"
_IMPORT = re.compile(r'^(import |.*\bfrom )"\./(\w+)\.js";$', re.MULTILINE)


def title_of(campaign: Campaign) -> str:
    name = campaign.source.name
    return title_in(name.rpartition("campaign=")[2] if is_url(name) else Path(name).stem)


def whose_copy(campaign: Campaign) -> str:
    return "the referee's copy, with secrets" if campaign.gm else "the players' copy"


def _asset(path: str) -> str:
    return (_HERE / path).read_text("utf-8")


def _import_map(entry: str) -> str:
    """A module and all that it imports, as `data:` addresses, which have no relative paths."""
    imports, wanted = {}, [entry]
    while wanted:
        if (name := wanted.pop()) not in imports:
            source = _asset(f"scripts/{name}.js")
            wanted += [found[2] for found in _IMPORT.finditer(source)]
            encoded = b64encode(_IMPORT.sub(r'\1"\2";', source).encode()).decode()
            imports[name] = f"data:text/javascript;charset=utf-8;base64,{encoded}"
    return to_json({"imports": imports}, indent=True)


def _render(
    template: str, entry: str, campaign: Campaign | None, data: Mapping[str, str], **more: object
) -> str:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    live, game = entry != "replay", campaign and campaign.reader.game
    names = (
        *_STYLES,
        *("table", "desk", "home") * live,
        *("chances",) * ("chances" in data),
        "print",
    )
    styles = [_asset(f"styles/{name}.css") for name in names]
    if game and (own := game.file("style.css")):
        styles.insert(_STYLES.index("panels"), own.read_text("utf-8"))
    title = campaign and title_of(campaign)
    environment = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    return environment.get_template(template).render(
        title=title,
        game=game,
        live=live,
        styles=styles,
        entry=entry,
        import_map=_import_map(entry),
        # Imports inherit a nonce, where a hash would need every `data:` script allowed. No text in
        # the page can hold this one, which depends on all of it.
        nonce=sha256(to_json([title, more, *data.values()]).encode()).hexdigest(),
        first_hash=campaign and next(campaign.events()).hash,
        # JSON has `<` only within strings, where this escape means the same and ends no element.
        data={key: text.replace("<", "\\u003c") for key, text in data.items()},
        **more,
    )


def render(
    campaign: Campaign,
    data: Mapping[str, str],
    live: bool = False,
    seat: str = "",
    home: bool = False,
) -> str:
    """`data` is JSON or JSON Lines, by the id under which the scripts find it.

    With `home`, the page leads back to the referee's campaigns.
    """
    events = campaign.reader.game.events.items()
    return _render(
        "page.html",
        "live" if live else "replay",
        campaign,
        data,
        mark=f"{MARK}: {whose_copy(campaign)}.",
        gm=campaign.gm,
        seat=seat,
        screened=to_json({wire: cls.traits.screen for wire, cls in events if cls.traits.screen}),
        home=home,
    )


def render_invitation(campaign: Campaign) -> str:
    return _render("invitation.html", "invitation", campaign, {})


def render_home() -> str:
    return _render("home.html", "home", None, {})


def write_page(
    campaign: Campaign,
    path: str | Path,
    session: int | None = None,
    chances: "Chances | None" = None,
) -> None:
    """Write the replay page: the players' copy, unless the campaign was opened with `gm`.

    With `session` the story is that session's. The log stays whole, so that it can be verified.
    """
    history = campaign.reader
    with writing(
        Path(path), Story("page", campaign.source, campaign.gm, session), campaign.gm
    ) as file:
        feed = Feed(history, session)
        feed.advance()
        if session is not None and not feed.beats:
            raise BadInput(
                f"There is no session {session}. The log reaches session {feed.sessions}."
            )
        audited = list(audits(history))
        told = (
            audit
            for audit in audited
            if session is None or any(beat.session == session for beat in audit.beats)
        )
        data = {
            "log": "\n".join(feed.lines),
            "events": str(len(feed.lines)),
            "beats": "\n".join(feed.beats),
            "audits": to_json(ledger(told)),
            "recaps": to_json([*map(outline, recaps(history, session, audited))]),
            "luck": to_json(luck(history, audited)),
        }
        if chances:
            from legendlog.web.chances import drawn

            data["chances"] = drawn(chances)
        file.write(render(campaign, data))
