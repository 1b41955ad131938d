from playwright.sync_api import expect

from legendlog import chances
from legendlog.web import write_page


def test_the_curve_follows_the_scrubber_and_leads_to_its_turning_points(found, visit, tmp_path):
    campaign = found(
        "session start",
        "character Ash 12/9/6 keywords nimble, cook",
        'obstacle "<b>Hex" weirdness 10',
        'ash overcomes "<b>Hex" with savvy rolled 1',
        "session end",
    )
    weighed = chances(campaign, runs=100, workers=1)
    write_page(campaign, tmp_path / "page.html", chances=weighed)
    page = visit((tmp_path / "page.html").as_uri() + "#story", phone=True)
    expect(page.locator("#chance")).to_have_text("No fight or obstacle is at hand.")
    page.get_by_text("Next turning point").click()
    expect(page.locator("#chance")).to_contain_text("Won · Turning point")
    dot, scrubber = (page.locator(each).bounding_box() for each in ("#curve b", "#scrubber"))
    share = int(page.input_value("#scrubber")) / int(page.get_attribute("#scrubber", "max"))
    thumb = scrubber["x"] + 9 + share * (scrubber["width"] - 18)
    assert abs(dot["x"] + dot["width"] / 2 - thumb) < 2
    page.click("#back")
    expect(page.locator("#chance")).to_have_text(f"{weighed.points[0].mean:.0%} to win · <b>Hex")


def test_a_page_has_no_curve_unless_it_is_asked_for(found, show):
    expect(show(found("session start")).locator("#curve")).to_have_count(0)


def test_a_phone_shows_the_whole_answer_and_that_bots_made_it(found, visit, tmp_path):
    name = "The Drowned Bellringer of the Marsh"
    campaign = found(
        "session start",
        "character Ash 12/9/6 keywords nimble, cook",
        f'obstacle "{name}" weirdness 10',
        f'ash overcomes "{name}" with savvy rolled 1',
    )
    weighed = chances(campaign, runs=100, workers=1)
    write_page(campaign, tmp_path / "page.html", chances=weighed)
    page = visit((tmp_path / "page.html").as_uri() + "#story", phone=True)
    page.get_by_text("Next turning point").click()
    expect(page.locator("#chance")).to_contain_text(weighed.troubles[0].answer)
    assert page.locator("#chance").evaluate("(it) => it.scrollHeight <= it.clientHeight")
    expect(page.locator("#chance")).to_be_in_viewport(ratio=1)
    page.locator("#chances").get_by_text("Estimated by bots").click()
    expect(page.get_by_text("People play otherwise")).to_be_in_viewport()
