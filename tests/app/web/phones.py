"""What the tests of witnessing phones share."""

from playwright.sync_api import expect


def assert_honest(page, stirred):
    each = "1 roll, and it" if stirred == 1 else f"{stirred} rolls, and each"
    words = f"stirred {each} is in the log as asked" if stirred else "has stirred no rolls yet"
    expect(page.locator("#stirred")).to_have_text(f"This phone {words}.")
    expect(page.locator(".alarm, #alarm-phone")).to_have_text([])


def changing_the_answer(**values):
    def cheat(live, patch):
        live.campaign.writer.witness = lambda question: live.ask(question)._replace(**values)

    return cheat
