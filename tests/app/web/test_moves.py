"""The commonest moves, with their taps counted. Nothing here types."""

import pytest
from playwright.sync_api import expect

from tests.app.web.tales import BRIDGE, DELVE, FIGHT, MARSH
from tests.app.web.taps import SHORT_LAPTOP, SMALL_PHONE, catch_up, resize, rolls, told

pytestmark = pytest.mark.long


def name(who):
    return f"[data-combatant='{who}'] .who button"


def gauge(who, label):
    return f"[data-combatant='{who}'] .gauge[title='{label}']"


def row(who, label):
    return f"#sheets [data-name='{who}'] [data-label='{label}'] button"


def move(title, group=""):
    within = f".group[data-title*='{group}']" if group else ".group"
    return f"#menu {within} button:has(> b:text-is('{title}'))"


def option(label):
    return f"#fields [data-label='{label}']"


def taps(page, campaign, *buttons):
    """Taps each, and gives the story of the move. Only a sheet's row may need scrolling to."""
    before = campaign.head.seq
    for button in buttons:
        if not button.startswith("#sheets"):
            expect(page.locator(button).first).to_be_in_viewport(ratio=0.9)
        page.locator(button).first.click()
    expect(page.locator("#moment b")).not_to_have_attribute("data-last", str(before))
    expect(page.locator("#moves")).not_to_have_attribute("inert", "")
    catch_up(page, campaign)
    return told(campaign)


def value(campaign, who, label):
    rows = (each for part in campaign.sheet(who).sections for each in part.rows)
    return next(each.value for each in rows if each.label == label)


@pytest.fixture(params=[SMALL_PHONE, SHORT_LAPTOP], ids=["phone", "laptop"])
def sized(request, table):
    def start(*lines, **options):
        campaign, sit = table(*lines, **options)

        def sit_sized(title):
            resize(page := sit(title), request.param)
            return page

        return campaign, sit_sized

    return start


def test_a_foes_attack_damage_healing_and_a_roll_in_rising_legends(sized):
    campaign, sit = sized(*FIGHT)
    page = sit("Referee")
    taps(page, campaign, gauge("Ash", "Savvy"), move("2", "Damage"))
    assert value(campaign, "Ash", "Savvy") == 9 - 2
    taps(page, campaign, gauge("Ash", "Savvy"), move("1", "Heal"))
    assert value(campaign, "Ash", "Savvy") == 9 - 2 + 1
    story = taps(page, campaign, name("Troll"), move("Attack"), move("Bryn", "Attack"))
    assert "Troll" in story and "Bryn" in story and rolls(campaign)
    story = taps(sit("Ash"), campaign, row("Ash", "Weird"), move("Roll"), "#do")
    assert "Ash rolls weird" in story


def test_a_lamashtu_foes_turn_and_a_reaction(sized):
    campaign, sit = sized(*BRIDGE, "ash always takes it", "ash never spends grit", game="lamashtu")
    page = sit("Referee")
    assert "Hob attacks Ash" in taps(page, campaign, move("Ash", "Hob: Attack"))
    assert "Hob is done" in taps(page, campaign, move("End turn"))

    campaign.play("nob attacks ilse rolled 6 6 5")
    ilse = sit("Ilse")
    expect(ilse.locator("#turn")).to_contain_text("Your turn.")
    assert "Ilse" in taps(ilse, campaign, move("Dodge"))
    assert "dodge" in told(campaign).lower()


def test_a_wound_healing_and_a_weapon_in_lamashtu(sized):
    campaign, sit = sized(*BRIDGE[:-1], "everyone never spends grit", game="lamashtu")
    page = sit("Referee")
    assert "Moderate wound" in taps(page, campaign, gauge("Hob", "Wounds"), move("moderate"))
    taps(page, campaign, gauge("Hob", "Wounds"), move("1", "Heal"))
    assert value(campaign, "Hob", "Wounds") == 2 - 1
    page = sit("Ash")
    story = taps(page, campaign, row("Ash", "Dagger"), move("Nob"))
    assert "Ash attacks Nob with Dagger" in story


def test_a_foes_listed_consequence_in_the_mist(sized):
    campaign, sit = sized(*MARSH, "oriel acts rolled 1 2", game="mist", rules={"rules": "full"})
    listed = "#sheets [data-name='Grey eel'] button:has-text('bitten-3')"
    assert "bitten-3" in taps(sit("Referee"), campaign, listed, move("Oriel"))


def test_damage_healing_and_a_roll_with_a_figure_in_freeform(sized):
    campaign, sit = sized(*DELVE, game="freeform")
    page, mira = sit("Referee"), sit("Mira")
    taps(page, campaign, gauge("Goblin", "hp"), move("5", "Damage"))
    taps(page, campaign, name("Goblin"), move("Heal or gain"), move("3", "Heal"))
    assert value(campaign, "Goblin", "hp") == 7 - 5 + 3
    catch_up(mira, campaign)
    story = taps(mira, campaign, row("Mira", "wits"), move("Advantage"))
    assert "2d20" in story and "3 [wits]" in story


def test_a_mist_roll_with_two_tags(sized):
    campaign, sit = sized(*MARSH, game="mist", rules={"rules": "full"})
    page = sit("Oriel")
    tags = option("steady hands"), option("never leaves anyone behind")
    story = taps(page, campaign, move("Act"), option("Grey eel"), *tags, "#do")
    assert "Power 2" in story


def test_a_double_tap_ends_one_turn_and_the_form_is_a_tap_away(table):
    _, sit = table(*DELVE, game="freeform")
    page = sit("Referee")
    page.get_by_label("End turn, with details").click()
    expect(page.locator("[data-field='+secret']")).to_be_visible()
    page.click("#move header button")
    page.locator(move("End turn")).click()
    expect(page.locator("#turn")).to_contain_text("Goblin to act")
    expect(page.locator(move("End turn"))).to_contain_text("Goblin")
    page.locator(move("End turn")).dispatch_event("click", {"detail": 2})
    assert page.get_attribute("#moves", "inert") is None
    expect(page.locator("#turn")).to_contain_text("Goblin to act")


def test_a_move_on_a_tap_shows_its_form_if_the_table_objects(table):
    campaign, sit = table(*DELVE, "session end", game="freeform")
    page = sit("Mira")
    page.click(row("Mira", "wits"))
    page.locator(move("d20")).click()
    expect(page.locator("#forecast .problem")).to_be_visible()
    campaign.play("session start")
    expect(page.locator("#do")).to_have_text("Roll")
    assert rolls(campaign) == 0


def test_a_repeated_roll_remembers_its_choices_but_not_what_it_used(table):
    campaign, sit = table(*FIGHT)
    page = sit("Ash")
    taps(page, campaign, move("Roll"), option("weird"), option("nimble"), "#do")
    page.reload()
    catch_up(page, campaign)
    page.click(move("Roll"))
    expect(page.locator("#fields [aria-pressed=true]")).to_have_text(["weird"])
    assert "Ash rolls weird" in taps(page, campaign, "#do")


def test_a_remembered_foe_that_has_gone_is_forgotten(table):
    campaign, sit = table(*FIGHT, "obstacle Rat monster 9", "obstacle Bat monster 9")
    page = sit("Ash")
    taps(page, campaign, move("Overcome"), option("Rat"), option("weird"), "#do")
    for line in ("undo", "rat leaves"):
        campaign.play(line)
    catch_up(page, campaign)
    page.click(move("Overcome"))
    expect(page.locator("#fields [aria-pressed=true]")).to_have_text(["weird"])
    expect(page.locator("#fields .gone")).to_have_count(0)
