"""What people do on the pages, and what tests ask of a campaign afterwards."""

import re
import socket
from threading import Event

from playwright.sync_api import expect

PHONE, SIDEWAYS, LAPTOP = (390, 844), (667, 320), (1366, 768)
SMALL_PHONE, SHORT_LAPTOP = (360, 640), (1366, 650)


def tap(page, *labels):
    for label in labels:
        page.click(f'#fields [data-label="{label}"]')
        expect(page.locator(f'#fields [data-label="{label}"][aria-pressed=true]')).to_be_visible()


def run(page, line):
    page.fill("#line", line)
    page.press("#line", "Enter")
    expect(page.locator("#queue li")).to_have_count(0)


def rolls(campaign):
    return sum(line.event.wire == "dice.rolled" for line in campaign.events())


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    until(page, f"innerWidth == {size[0]} && innerHeight == {size[1]}")


def until(page, condition):
    """Playwright's own `wait_for_function` needs `eval`, which the pages forbid."""
    waited(page, lambda: page.evaluate(condition), condition)


def waited(page, find, what):
    for _ in range(3_000):
        if found := find():
            return found
        page.wait_for_timeout(10)
    raise AssertionError(f"Waited in vain for {what}.")


def catch_up(page, campaign):
    expect(page.locator("#moment b")).to_have_attribute("data-last", str(campaign.head.seq))


def close_audit(page):
    """The page then goes back in its history, which would cut short any other navigation."""
    page.keyboard.press("Escape")
    expect(page).not_to_have_url(re.compile("#audit"))


def hold(page, path, method="POST"):
    """Keeps the page's next request for `path` waiting. The function gives it, once it is made.

    This and `cut` leave their routes in place, since removing one can strand a request.
    """
    held = []

    def keep(route):
        if held or route.request.method != method:
            route.fallback()
        else:
            held.append(route)

    page.route(f"**/{path}", keep)
    return lambda: waited(page, lambda: held, f"a request for {path}")[0]


def cut(page, path):
    """Fails the page's requests for `path`, until the function is called."""
    mended = Event()
    page.route(f"**/{path}", lambda route: route.fallback() if mended.is_set() else route.abort())
    return mended.set


def free_port():
    """A connection is left lingering on it, so for a minute the system gives it to nobody else."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        with socket.create_connection(listener.getsockname()):
            listener.accept()[0].close()
        return listener.getsockname()[1]


def choose(page, *titles):
    """Through the menus of the Play tab, with the search for what is tucked away."""
    for title in titles:
        button = page.locator("#moves :is(button, a)", has=page.get_by_text(title, exact=True))
        reach(page, button.or_(page.locator("#chores").get_by_text(title, exact=True)).first)


def start(page, wire):
    """Opens the form of a move, even one that could happen on its tap."""
    reach(page, page.locator(f"#menu .offer:has([data-wire='{wire}']) button").last)


def reach(page, button):
    button.wait_for(state="attached")
    if button.evaluate("(button) => Boolean(button.closest('details:not([open])'))"):
        page.fill("#find", button.evaluate("(b) => b.parentNode.querySelector('b').textContent"))
    button.click()


def act_for(page, name, title):
    page.click(f"[data-combatant='{name}'] .who button")
    expect(page.locator("#menu h2")).to_have_text(name)
    choose(page, title)


def pick(page, field, *labels):
    for label in labels:
        chip = page.locator(f'[data-field="{field}"] [data-label="{label}"]')
        chip.click()
        expect(chip).to_have_attribute("aria-pressed", "true")


def write(page, **texts):
    """A field's name that starts with _ is one of those with +."""
    for field, text in texts.items():
        box = page.locator(f'[data-field="{re.sub("^_", "+", field)}"] input')
        box.wait_for(state="attached")
        if not box.is_visible():
            page.click("#more")
        box.fill(str(text))


def do(page, **texts):
    write(page, **texts)
    page.click("#do")
    expect(page.locator("#move")).to_be_hidden()


def told(campaign):
    return str(list(campaign.timeline())[-1])


_BROKEN_WORDS = """() => {
  const broken = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    if (text.parentElement.closest("script, style, code, .unseen, .who small")) continue;
    for (const word of text.data.matchAll(/\\p{L}{2,}/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const tops = new Set([...range.getClientRects()].map((box) => Math.round(box.top)));
      if (tops.size > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""


def broken_words(page):
    """The words that a line ends in the middle of."""
    return page.evaluate(_BROKEN_WORDS)
