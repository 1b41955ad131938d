"""The page's own checks, against logs that were changed after it was written."""

import json
import re
from importlib.resources import files

import attrs
import pytest
from playwright.sync_api import expect

from legendlog import Campaign
from legendlog.engine.dice.witnessing import Answer
from legendlog.web import write_page
from tests import forgeries
from tests.app.web.tales import FIGHT
from tests.app.web.taps import close_audit
from tests.forgeries import branch, edit, first, in_turn, opened, other_face, promised
from tests.replays.test_receipts import PASTED, slips
from tests.test_fixtures import EXPECTED, EXPORTS, unpacked

LOG = re.compile('(?s)(?<=id="data-log">).*?(?=</script>)')
LURKER = "secret obstacle Lurker monster 3 harms savvy"


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    """The text of a page on which every die can be checked, and the receipt of its last event."""
    folder = tmp_path_factory.mktemp("proof")
    with forgeries.honest(folder / "tale.legend") as campaign:
        write_page(campaign, folder / "page.html")
        return (folder / "page.html").read_text(), campaign.receipt()


@pytest.fixture
def forge(honest, visit, tmp_path):
    """Opens the Verify tab after `change` has edited the log. It also gives the result."""

    def open_(change=lambda lines: None, **options):
        lines = [json.loads(text) for text in LOG.search(honest[0])[0].split("\n")]
        result = change(lines)
        log = "\n".join(map(json.dumps, lines)).replace("<", "\\u003c")
        (tmp_path / "forged.html").write_text(LOG.sub(lambda _: log, honest[0]))
        page = visit((tmp_path / "forged.html").as_uri() + "#story", **options)
        page.click("#tabs [data-view=verify]")
        return page, result

    return open_


def rechain(lines):
    lines[:] = forgeries.finished(lines)


def test_an_honest_page_passes_and_gives_its_log(forge, honest, cli, tmp_path):
    page, _ = forge()
    page.fill("#receipt", f"Session closed. Receipt {honest[1].upper()}.")
    page.click("#receipts button")
    expect(page.locator("[data-check=Receipts]")).to_have_attribute("data-status", "passed")
    expect(page.locator("#verdict")).to_have_class("passed")
    # 3d20, 40d300 and a d100000, 2d6, and the d12 that was revealed.
    expect(page.locator("[data-check=Dice]")).to_contain_text("47 dice recomputed")
    expect(page.locator("[data-check=Dice]")).to_have_attribute("data-status", "passed")
    expect(page.locator("#verdict h2")).to_contain_text(
        "Everything checks out, with 1 secret still"
    )
    with page.expect_download() as download:
        page.click("#download")
    download.value.save_as(tmp_path / "log.jsonl")
    assert cli("verify", "log.jsonl", "--receipt", honest[1]).status == 0


@pytest.mark.long
def test_a_changed_face_is_the_one_shown_and_breaks_the_chain(forge):
    page, (seq, lines) = forge(lambda lines: (other_face(lines), lines))
    expect(page.locator("#verdict h2")).to_contain_text(f"fails its checks at event {seq}:")
    expect(page.locator("[data-check=Chain]")).to_have_attribute("data-status", "failed")
    shown = page.locator(f"#told .die[data-draw='{seq}']").first.get_attribute("aria-label")
    assert shown == f"d20: {lines[seq - 1]['data']['dice'][0][1]}"


@pytest.mark.long
def test_a_missing_line_is_named(forge):
    page, _ = forge(lambda lines: lines.pop(6))
    expect(page.locator("#verdict h2")).to_contain_text("fails its checks at event 7:")


def capitals(lines):
    closed = first(lines, "session.closed")["data"]
    closed["seed"] = closed["seed"].upper()


@pytest.fixture
def both(forge, tmp_path):
    """What the page and Python make of a log that was changed, and its chain redone."""

    def check(change):
        page, (seq, _, lines) = forge(lambda lines: (change(lines), rechain(lines), lines))
        (tmp_path / "forged.jsonl").write_text("".join(f"{json.dumps(n)}\n" for n in lines))
        with Campaign.open(tmp_path / "forged.jsonl") as campaign:
            return page, campaign.verify(), seq

    return check


@pytest.mark.long
@pytest.mark.parametrize("name", forgeries.SHARED)
def test_the_page_names_the_same_first_bad_event_as_python(forge, name):
    check, change, words = forgeries.SHARED[name]
    page, (seq, _) = forge(lambda lines: (change(lines), rechain(lines)))
    finding = page.locator(f"[data-check={check.title()}]")
    expect(finding).to_contain_text(re.compile(f"Event {seq}: .*{words}"))
    expect(page.locator("#verdict")).to_have_class("failed")


@pytest.mark.long
@pytest.mark.parametrize("change", [capitals, lambda n: opened(n, promised(n), chosen=True)])
def test_both_allow_a_seed_in_capitals_or_a_chosen_seed_again(both, change):
    page, python, _ = both(change)
    assert python.dice.first_bad is None
    expect(page.locator("#verdict")).to_have_class("passed")


@pytest.mark.long
@pytest.mark.parametrize("change", [branch, in_turn(opened, branch)])
def test_both_say_that_a_branch_is_no_record_of_play(both, change):
    page, python, seq = both(lambda n: (change(n), opened(n, "12" * 32, "34" * 32, True))[0])
    assert (python.simulated_from, python.dice.first_bad) == (seq, None)
    expect(page.locator("#verdict.partly h2")).to_contain_text(f"no record of play: from #{seq} ")


@pytest.mark.long
def test_dice_that_cannot_be_read_fail(forge):
    page, (seq, _) = forge(lambda lines: (edit("dice.rolled", dice=7)(lines), rechain(lines)))
    expect(page.locator("[data-check=Dice]")).to_contain_text(f"Event {seq}: it cannot be read")


@pytest.mark.long
def test_only_a_receipt_exposes_a_log_that_was_cut_or_rewritten(forge, honest):
    def rewrite(lines):
        lines[-1]["time"] = "1999-01-01T00:00:00Z"
        rechain(lines)

    def cut(lines):
        del lines[-2:]

    for change, words in ((rewrite, "does not match the receipt"), (cut, "stops at")):
        page, _ = forge(change)
        expect(page.locator("[data-check=Chain]")).to_have_attribute("data-status", "passed")
        page.fill("#receipt", honest[1])
        page.click("#receipts button")
        expect(page.locator("#verdict.failed")).to_contain_text(words)


@pytest.mark.long
def test_receipts_are_read_as_python_reads_them(forge, honest):
    page, _ = forge()
    seq, digits = honest[1].split(":")

    def give(text):
        page.fill("#receipt", text)
        page.click("#receipts button")

    for text in PASTED:
        give(text.format(seq=seq, digits=digits))
        expect(page.locator("#verdict")).to_have_class("passed")
        expect(page.locator("[data-check=Receipts]")).to_have_attribute("data-status", "passed")
    for typed in slips(honest[1], (0, 30)):
        give(typed)
        expect(page.locator("#verdict h2")).to_have_text("That receipt looks mistyped")
        expect(page.locator("#verdict code").last).to_have_text(honest[1])
        expect(page.locator("#alarm-verify")).to_have_count(0)


@pytest.mark.long
def test_it_verifies_without_webcrypto(forge):
    page, _ = forge(script="delete Crypto.prototype.subtle")
    expect(page.locator("#verdict")).to_have_class("passed")
    expect(page.locator("[data-check=Dice]")).to_contain_text("47 dice recomputed")


AGAINST_WEBCRYPTO = """async (source) => {
  const { sha256, hmac } = await import(URL.createObjectURL(
    new Blob([source], { type: "text/javascript" })));
  const bytes = (length) => new Uint8Array(length).map((_, n) => n * n + 31 * length);
  const agree = async (ours, theirs) => String(ours) === String(new Uint8Array(await theirs));
  const results = [];
  for (const length of [...Array(260).keys(), 1_000_003]) {
    const [text, key] = [bytes(length), bytes(1 + (length % 131))];
    const how = { name: "HMAC", hash: "SHA-256" };
    const imported = await crypto.subtle.importKey("raw", key, how, false, ["sign"]);
    results.push(await agree(sha256(text), crypto.subtle.digest("SHA-256", text)));
    results.push(await agree(hmac(key, text), crypto.subtle.sign("HMAC", imported, text)));
  }
  return results;
}"""


def test_our_hashing_agrees_with_webcrypto(visit, tmp_path):
    (tmp_path / "blank.html").write_text("<!doctype html>")
    source = (files("legendlog.web") / "scripts" / "sha256.js").read_text()
    source = source.replace("export ", "") + "export { sha256, hmac };"
    page = visit((tmp_path / "blank.html").as_uri() + "#story")
    assert page.evaluate(AGAINST_WEBCRYPTO, source) == [True] * 522


@pytest.mark.long
def test_the_sheets_before_an_amendment_lack_what_it_took_back(found, visit, tmp_path):
    harms = "troll harms bryn rolled 5", "amend troll harms bryn in savvy"
    write_page(found(*FIGHT, *harms, "amend troll harms bryn in weird"), tmp_path / "page.html")
    page, shown = visit((tmp_path / "page.html").as_uri() + "#story"), []
    for roll in page.locator("#told button.dice").all():
        roll.click()
        shown.append(page.locator("#audit .sheet[data-name=Bryn]").text_content())
        close_audit(page)
    assert shown == [shown[0]] * 3


@pytest.mark.long
@pytest.mark.parametrize(("folder", "name"), EXPORTS)
def test_the_page_passes_every_stored_campaign_as_python_does(visit, folder, name, tmp_path):
    (tmp_path / "stored.jsonl").write_bytes(unpacked(folder, name))
    with Campaign.open(tmp_path / "stored.jsonl") as campaign:
        write_page(campaign, tmp_path / "page.html")
        python = campaign.verify()
    page = visit((tmp_path / "page.html").as_uri() + "#story")
    page.click("#tabs [data-view=verify]")
    checked = EXPECTED[folder]["campaigns"][name]["checked"]["export"]["dice"]
    expect(page.locator("[data-check=Dice] p").first).to_contain_text(f"{checked:,} di")
    expect(page.locator("[data-check=Chain]")).to_have_attribute("data-status", "passed")
    assert notable(page) == as_listed(python)


def notable(page):
    """By kind: the count, and the events."""
    texts = page.locator("[data-notable]").evaluate_all(
        "(all) => all.map((each) => [each.dataset.notable, each.textContent.replaceAll(',', '')])"
    )
    return {kind: [int(n) for n in re.findall(r"\d+", text)] for kind, text in texts}


def as_listed(verified):
    counts, events = attrs.asdict(verified.notable), attrs.asdict(verified.notable_events)
    return {kind: [count, *events[kind]] for kind, count in counts.items() if count}


def test_verify_lists_what_is_worth_a_look(found, show):
    campaign = found(*FIGHT, "note No dice.", "undo", "secret obstacle Lurker monster 3")
    # A roll goes by the line after its command and its dice.
    undone = campaign.play("ash rolls savvy").seq + 2
    for line in ("stir salt", "undo", "secret roll d6", "undo"):
        campaign.play(line)
    amended = campaign.play("roll 2d6").seq + 2
    campaign.play("amend roll 2d6+1")
    ruling = campaign.play(f'ruling {undone} "misread": set ash athletics 8').seq
    page = show(campaign, "#verify")
    expect(page.locator("#notable")).to_be_visible()
    opened = next(line.seq for line in campaign.events() if line.event.wire == "session.opened")
    assert (
        notable(page)
        == as_listed(campaign.verify())
        == {
            "undone_rolls": [1, undone],
            "amended_rolls": [1, amended],
            "rulings": [1, ruling],
            "chosen_seeds": [1, opened],
        }
    )
    page.click("[data-notable=undone_rolls] a")
    expect(page.locator(".retracted[aria-current=step]")).to_contain_text("Ash rolls savvy")


@pytest.mark.long
@pytest.mark.parametrize(
    ("lines", "sentence"),
    [
        (["secret note Hush."], "Everything checks out, with 1 secret still sealed."),
        ([LURKER, "lurker harms bryn rolled 6"], "1 thing is worth"),
        ([LURKER, "lurker harms bryn", "undo"], "Everything checks"),
        (["roll d6 rolled 3"], "All that can be checked is right."),
    ],
)
def test_the_verdict_is_the_sentence_that_python_gives(found, show, lines, sentence):
    players = found("session start", *FIGHT[1:], "roll d20")
    with Campaign.open(players.source.name, gm=True) as referee:
        for line in (*lines, "session end"):
            referee.play(line)
    python, page = players.verify(), show(players, "#verify")
    assert sentence in python.summary
    expect(page.locator("#verdict h2")).to_have_text(python.summary)
    assert notable(page) == as_listed(python)


@pytest.mark.long
def test_the_page_recomputes_both_streams_after_a_phones_stirs(found, show):
    campaign = found("session start", *FIGHT[1:], "secret roll 2d20")
    campaign.writer.witness = lambda asked: Answer("Ash", "ab" * 8, f"{asked.seq:032x}")
    for line in ("roll 3d20", "secret roll 4d20"):
        campaign.play(line)
    shown = campaign.play("secret roll 5d20").seq
    for line in (f"reveal {shown}", "ash rolls savvy", "stir Соль!", "session end"):
        campaign.play(line)
    campaign.play("reveal seed 1 anyway")
    python, page = campaign.verify(), show(campaign, "#verify")
    expect(page.locator("#verdict.passed h2")).to_have_text(python.summary)
    expect(page.locator("[data-check=Dice]")).to_contain_text("9 dice recomputed")


@pytest.mark.long
def test_a_page_that_fails_vouches_for_no_roll_and_keeps_its_banner_clear(forge):
    page, seq = forge(other_face, phone=True)
    link = f"{page.url.partition('#')[0]}#audit/{seq}"
    page.goto("about:blank")
    page.goto(link)
    expect(page.locator("#audit .assurance")).to_contain_text("cannot be trusted")
    expect(page.locator("#audit")).not_to_contain_text("could have known")
    banner, dialog = (page.locator(each).bounding_box() for each in ("#alarm-verify", "#audit"))
    assert banner["y"] + banner["height"] <= dialog["y"]
    page.click("#audit .assurance button")
    expect(page.locator("#verdict.failed")).to_be_visible()
