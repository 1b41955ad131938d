"""No screen of the players' shows a foe's figures before the fight ends, or ever its text."""

import re
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from legendlog import Campaign, Refused
from legendlog.cli.serve import plain_answer
from legendlog.table import ProposalForms, Seat, menu
from legendlog.web.discord.messages import messages
from tests.app.web.tales import WARDEN

FIGHT = (
    "party from lanterns-5",
    "session start seed weir",
    WARDEN,
    "bring in 2 weir wardens",
    "order tavi, wardens, marlo",
    "marlo attacks weir warden 2 anyway rolled 20 1 1",
    "tavi casts fireball at wardens",
    "weir warden takes 8 cold damage",
    "undo",
    "weir warden 2 takes 6 fire damage",
    "weir warden attacks marlo",
)
ENDING = ("wardens take 9000 damage", "end fight")
# What is left of 5939 hit points is over 5800. A hash may hold any digits, but not as a word.
FIGURES = re.compile(
    r"\b5[89]\d\d\b(?!\d*[+.Z])(?<!\.\d{4})|\bac\W{1,12}23\b|millrace", re.IGNORECASE
)
TEXT = re.compile("sluice|miller", re.IGNORECASE)
FOE = "Weir Warden"


@pytest.fixture
def campaign(found):
    return found(*FIGHT, game="fifth")


def terminal(cli, file, *gm):
    for words in (["log"], ["replay"], ["sheet"], ["audit"], ["verify"], ["about", FOE]):
        for json in ([], ["--json"]):
            ran = cli(words[0], file, *words[1:], *json, *gm)
            assert ran.status == 0, ran
            yield ran.out


def files(cli, folder, file):
    for name, how in {"a.html": ["--html"], "a.md": ["--full", "--markdown"]}.items():
        assert cli("replay", file, *how, name).status == 0
        yield re.sub(r"(?s)<style.*?</style>|base64,[^\"]*", "", (folder / name).read_text("utf-8"))


def answers(campaign):
    lines = "look", "sheet", f"history {FOE}", f"about {FOE}", "audit", "prepared", "prepared weir"
    for line in (*lines, f"odds hesper attacks {FOE}", f"odds {FOE} attacks marlo anyway"):
        try:
            yield plain_answer(campaign, campaign.parse(line).query)
        except Refused as refusal:
            yield str(refusal)
    for start in (f"{FOE} uses ", f"{FOE} attacks marlo with ", f"{FOE} spends ", f"{FOE} holds "):
        yield str(campaign.complete(start))
    for line in (f"{FOE} uses x", f"{FOE} attacks marlo with x", f"set {FOE} hp to 9999"):
        with pytest.raises(Refused) as refusal:
            campaign.play(line)
        yield str(refusal.value)


def forms(campaign):
    asking = ProposalForms(campaign)
    for topic in ("", "ask", f"about/{FOE}", f"row/{FOE}\nlooks", f"row/{FOE}\nhp"):
        yield str(menu(asking, topic, "Hesper"))
    for own in (asking, Seat(campaign, "Hesper")):
        for wire in asking.commands:
            for who in ("Hesper", FOE):
                with suppress(Refused):
                    picks = {"who": [who], "target": [FOE if who != FOE else "Marlo"]}
                    yield str(own.form(wire, picks))


def served(campaign, serve, http):
    link = serve(campaign)
    for title in ("Viewers", "Marlo"):
        for path in ("news?now", "recaps", "luck"):
            yield http.get(link(title) + path).raise_for_status().text
    for line in campaign.events():
        if line.event.wire == "dice.rolled":
            yield http.get(link("Marlo") + f"audit?seq={line.seq}").raise_for_status().text


@pytest.mark.parametrize("over", [False, True])
def test_no_screen_tells_too_much(campaign, cli, tmp_path, serve, http, over):
    for line in ENDING * over:
        campaign.play(line)
    file = campaign.source.name
    shown = [*terminal(cli, file), *files(cli, tmp_path, file), *served(campaign, serve, http)]
    shown += map(str, messages(campaign, [*campaign.events()], rolls=True))
    shown += [*answers(campaign), *forms(campaign)]
    assert [found for each in shown for found in TEXT.findall(each)] == []
    figures = [
        each[max(0, m.start() - 80) : m.end()] for each in shown for m in FIGURES.finditer(each)
    ]
    assert bool(figures) if over else figures == []
    assert FIGURES.search("".join(terminal(cli, file, "--gm")))


def test_hidden_figures_make_no_noise(campaign, cli):
    # The pasted block is the one secret that the players are told of.
    assert cli("replay", campaign.source.name).out.count("something secret") == 1
    for line in ENDING:
        campaign.play(line)
    out = cli("replay", campaign.source.name).out
    assert re.findall(r"Revealed from #\d+: (.*)", out) == [
        "Weir Warden starts with 5939 hp and AC 23.",
        "Weir Warden 2 starts with 5939 hp and AC 23.",
    ]


def test_the_recap_tells_the_fight(campaign, cli, tmp_path):
    for line in ENDING:
        campaign.play(line)
    cli("replay", campaign.source.name, "--markdown", "a.md")
    recap = (tmp_path / "a.md").read_text("utf-8")
    assert "A critical hit by Marlo on Weir Warden 2." in recap
    assert "Weir Warden dies. The same goes for 1 more." in recap
    assert "Won against Weir Warden ×2" in recap and "Revealed" not in recap
    # Two foes of 700 each are shared among four.
    assert "xp 0 → 350" in recap


@pytest.mark.long
def test_the_page_verifies_the_players_copy_before_and_after_the_reveal(campaign, show):
    for lines in ((), ENDING, ("session end",)):
        for line in lines:
            campaign.play(line)
        page = show(campaign, "#verify")
        expect(page.locator("#verdict:is(.passed, .partly)")).to_be_visible()
        expect(page.locator("#verdict")).to_contain_text(campaign.verify().summary)
        expect(page.locator("[data-check=Chain]")).to_have_attribute("data-status", "passed")
        expect(page.locator("[data-status=failed]")).to_have_count(0)
    dice = Campaign(campaign.source).verify().dice.checked
    expect(page.locator("[data-check=Dice]")).to_contain_text(f"{dice} dice recomputed")
