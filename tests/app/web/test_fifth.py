"""An evening of the fifth edition, by tapping."""

import pytest
from playwright.sync_api import expect

from legendlog import Campaign
from tests.app.web.tales import WARDEN, WEIR
from tests.app.web.taps import catch_up, choose, do, run, waited, write

PASTE = """(box, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def name(who):
    return f"[data-combatant='{who}'] .who button"


def hp(who):
    return f"[data-combatant='{who}'] .gauge >> nth=0"


@pytest.fixture
def evening(table):
    campaign, sit = table(*WEIR[:2], game="fifth")

    def taps(page, *buttons):
        """Each is a selector, or a button's words. Together they log something, which is given."""
        before = campaign.head
        catch_up(page, campaign)
        for each in buttons:
            words = page.get_by_text(each, exact=True)
            button = page.locator("#play button:visible", has=words).or_(
                page.locator(f"#play button[data-label='{each}']")
            )
            (page.locator(each) if each[0] in "#[" else button.first).click()
        waited(page, lambda: campaign.head != before, buttons)
        expect(page.locator("#moves:not([inert])")).to_be_visible()
        return " ".join(map(str, campaign.since(before)))

    return campaign, sit, taps


@pytest.mark.long
def test_a_newcomer_types_a_character_and_sees_how_it_was_read(table):
    _, sit = table(game="fifth")
    referee, page = sit("Referee"), sit("Invitation")
    choose(page, "Make a character")
    write(page, who="Wren", has="hp 17, ac 16, mace +4 1d6+2")
    expect(page.locator("#prepares")).to_contain_text("+4 to hit, 1d6+2")
    do(page)
    choose(referee, "Change")
    do(referee, has="hp 15, ac 16")
    page.get_by_text("Go to Wren's seat").click()
    expect(page.locator("[data-name=Wren] [data-label=hp]")).to_contain_text("15/15")


@pytest.mark.long
def test_an_evening(evening):
    campaign, sit, taps = evening
    referee, tavi, marlo = sit("Referee"), sit("Tavi"), sit("Marlo")
    sheets = Campaign(campaign.source, gm=True)

    referee.locator("#line").evaluate(PASTE, WARDEN)
    expect(referee.locator("#prepares")).to_contain_text("Hook: +6 to hit, 2d8+4 slashing")
    taps(referee, "#do")
    assert "Weir Warden appears." in taps(referee, "Bring in Weir Warden", "#do")
    for search, chips in (("gob", ("Goblin Warrior", "5")), ("ogre", ("Ogre", "yes"))):
        referee.click("[data-wire='fifth.summon']")
        expect(referee.locator("#fields [type=search]")).to_be_focused()
        referee.keyboard.type(search)
        taps(referee, *chips, "#do")
    expect(referee.locator("[data-combatant=Ogre]")).to_contain_text("AC 11hp68/68")
    expect(tavi.locator("[data-combatant='Weir Warden']")).to_have_text("Weir Wardenunhurt")
    expect(tavi.locator("[data-combatant=Ogre]")).to_have_count(0)

    assert taps(referee, "Initiative for the foes").count("rolls initiative") == 6
    assert "Tavi rolls initiative" in taps(tavi, "Roll initiative")
    # The rest of the evening needs a known order.
    run(referee, "order marlo, weir warden, tavi, ogre, goblins, hesper, oswin")
    assert "Marlo attacks Weir Warden" in taps(marlo, "Attack", "Weir Warden", "#do")
    taps(marlo, "End turn")
    assert "with advantage" in taps(referee, "advantage", "Hesper")
    taps(referee, "End turn")
    told = taps(tavi, "Cast or use", "Fireball", "Every foe", "#do")
    assert told.count("Dexterity save") == 6 and "Ogre" not in told
    taps(tavi, "End turn")
    expect(tavi.locator("#turn")).to_have_text("The table is waiting for the referee.")
    assert "Ogre appears." in taps(referee, name("Ogre"), "Reveal", "#do")

    taps(referee, hp("Ogre"), "cold", "14")
    taps(referee, "Undo", "#do")
    assert "Ogre is dealt 9 fire damage" in taps(referee, hp("Ogre"), "fire", "9")
    assert sheets.sheet("Ogre").sections[0].rows[0].shown == "59/68"
    assert "Marlo is poisoned" in taps(referee, name("Marlo"), "Add a condition", "poisoned")
    expect(tavi.locator("[data-combatant=Marlo]")).to_contain_text("poisoned")

    for line in ("tavi takes 32 damage", "order tavi, marlo, ogre"):
        run(referee, line)
    while "Tavi" not in campaign.waiting():
        taps(referee, "Next turn")
    assert "Tavi rolls a death save" in taps(tavi, "Death save")
    taps(referee, hp("Tavi"), "[data-title=Heal] .amount >> nth=4")
    for foe in sheets.sheets():
        if foe.kind == "foe" and not foe.down:
            run(referee, f'"{foe.name}" surrenders')
    assert "Ogre starts with 68 hp" in taps(referee, "End the fight", "#do")
    assert "Tavi takes a short rest." in taps(referee, "Rest", "short", "#do")
    assert "Tavi heals" in taps(tavi, "[data-name=Tavi] [data-label='hit dice']", "2")
    run(referee, "session end")
    assert campaign.verify().ok and sheets.verify().ok
