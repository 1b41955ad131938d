// The Verify tab: it runs the checks of chain.js and seeds.js, and says what they found and left.

import { eventLink } from "./beats.js";
import { brokenReceipt, checkChain, meantReceipt, readReceipts, unreadReceipt } from "./chain.js";
import { $, counted, download, fill, h, present } from "./dom.js";
import { notable } from "./hindsight.js";
import { showView } from "./moving.js";
import { DiceCheck } from "./seeds.js";
import { alarm, PAGE, state, update, watch } from "./state.js";

/** Counts runs, so that a slow one never replaces a later one. */
let begun = 0;
/** A long log takes seconds to check, so runs take turns, and one that is outdated is dropped. @type {Promise<any>} */
let checking = Promise.resolve();

async function check() {
  const { feed, length, checked } = state;
  if (checked?.feed === feed && checked.length === length) return checked;
  const chain = length
    ? await checkChain(feed.lines, length)
    : { seq: 1, problem: "the log is missing" };
  const dice = await new DiceCheck().run(feed, length);
  return { feed, length, chain, dice, notable: notable(feed, length) };
}

/** Where the story and the log part ways. A page of one session tells only some of its `events`. */
function untold(feed, events = 0) {
  const [held, told] = [feed.lines.length, Math.max(events, feed.present?.last ?? 0)];
  if (held < told) {
    return {
      seq: held + 1,
      problem: `this page was made from ${told} events, but its log stops at ${held}`,
    };
  }
  // The two lines of a phone's stir are all that the story may leave out.
  const follows = ({ last }, next) =>
    next.seq === last + 1 ||
    (next.seq === last + 3 &&
      feed.line(last + 2).type === "dice.stirred" &&
      feed.line(last + 2).data?.witness);
  const gap = feed.beats.slice(0, -1).find((beat, n) => !follows(beat, feed.beats[n + 1]));
  return gap && { seq: gap.last + 1, problem: "the story does not tell it in its place" };
}

function announce(status, title, ...words) {
  $("verdict").className = status;
  $("seal").className = status;
  fill($("verdict"), h("h2", title), h("p", words));
}

function refuse(title, ...words) {
  fill($("findings"));
  announce("unchecked", title, words);
}

function drawFinding(
  name,
  damage,
  checked,
  words,
  gaps = /** @type {string[]} */ ([]),
  lacking = gaps.length > 0,
) {
  const status = damage ? "failed" : !lacking ? "passed" : checked ? "partly checked" : "unchecked";
  return h(
    "article.card.finding",
    { "data-check": name, "data-status": status },
    h("header", h("h3", name), h("span.badge", status)),
    h("p", damage ? `Event ${damage.seq}: ${damage.problem}.` : words),
    gaps.map((gap) => h("p.small", `Not checked: ${gap}.`)),
  );
}

function drawFindings({ length, chain, dice }, story, receipts, broken) {
  const gaps = [...dice.unchecked].map(([why, n]) => `${counted(n, "die", "dice")} ${why}`);
  const reach = Math.max(...receipts.map(([seq]) => seq));
  return [
    drawFinding(
      "Chain",
      chain,
      length,
      `${counted(length, "event")} in a whole chain, each sealed by the hash of all before it.`,
    ),
    drawFinding(
      "Dice",
      dice.damage,
      dice.checked,
      `${counted(dice.checked, "die", "dice")} recomputed from the seeds that the sessions committed to.`,
      gaps,
    ),
    receipts.length
      ? drawFinding(
          "Receipts",
          broken,
          receipts.length,
          `The log matches ${counted(receipts.length, "receipt")}, up to event ${reach}.`,
        )
      : drawFinding(
          "Receipts",
          null,
          0,
          "None was given. Without one, a log that was cut short or rewritten whole would pass.",
          [],
          true,
        ),
    story && drawFinding("Story", story, 0, ""),
  ];
}

/** Each kind that the log has: its name, its events, and its words. @returns {any[][]} */
function worthALook({ dice, notable: { undone, amended, rulings, chosen, effects } }) {
  const { hidden } = dice.placing;
  const used = counted(
    hidden.reduce((sum, [, n]) => sum + n, 0),
    "open die",
    "open dice",
  );
  return [
    ["undone_rolls", undone, `${counted(undone.length, "roll")} undone`],
    ["amended_rolls", amended, `${counted(amended.length, "roll")} amended`],
    ["rulings", rulings, counted(rulings.length, "ruling")],
    [
      "hidden_dice",
      hidden.map(([seq]) => seq),
      `${used} used up by secret commands, which can steer later rolls`,
    ],
    ["chosen_seeds", chosen, `${counted(chosen.length, "seed")} chosen by name, and so knowable`],
    ["secret_effects", effects, `${counted(effects.length, "change")} made by secret commands`],
  ].filter(([, seqs]) => seqs.length);
}

function drawNotable(checked) {
  const [{ feed }, kinds] = [checked, worthALook(checked)];
  // A page of one session checks the whole log, and can lead only to its own events.
  const cited = (seq, n) => [
    n > 0 && ", ",
    feed.tells(seq) ? eventLink(seq, `#${seq}`) : `#${seq}`,
  ];
  const item = (/** @type {any[]} */ [kind, seqs, words]) =>
    h("p", { "data-notable": kind }, `${words}: `, seqs.map(cited));
  return (
    kinds.length > 0 &&
    h("article.card", { id: "notable" }, h("h3", "Allowed, but worth a look"), kinds.map(item))
  );
}

function announceVerdict(checked, bad) {
  const { feed, length, dice, notable } = checked;
  const why = /** @type {Alarm["action"]} */ (["See why", () => showView("verify")]);
  alarm("verify", bad && { words: `This log fails its checks at event ${bad.seq}.`, action: why });
  const simulated =
    dice.simulatedFrom &&
    `This is no record of play: from #${dice.simulatedFrom} it is a simulated run`;
  alarm("simulated", simulated ? { words: `${simulated}.` } : undefined);
  if (bad) {
    const link = feed.tells(bad.seq) && eventLink(bad.seq, "Go to it");
    return announce(
      "failed",
      `This log fails its checks at event ${bad.seq}: ${bad.problem}.`,
      simulated && `${simulated}. `,
      link,
    );
  }
  // The sentence is that of `Verification.summary`.
  const whole = !dice.unchecked.size && !notable.effects.length;
  const sealed = notable.sealed.length;
  const looks = worthALook(checked).reduce((sum, [, seqs]) => sum + seqs.length, 0);
  const found = present([
    whole ? "Everything checks out" : "All that can be checked is right",
    sealed > 0 && `with ${counted(sealed, "secret")} still sealed`,
    looks > 0 && `and ${counted(looks, "thing is", "things are")} worth a look`,
  ]);
  announce(
    whole && !simulated ? "passed" : "partly",
    `${simulated || found.join(", ")}.`,
    "This page checks the chain and the dice, but not the rules. ",
    dice.unchecked.size > 0 &&
      (dice.checked ? "Some dice could not be checked. " : "No die could be checked. "),
    "Keep this receipt for next time: ",
    h("code", feed.receipt(length)),
  );
}

/** @param {Source} source */
async function verify(source) {
  const turn = ++begun;
  announce("", "Checking…", "Recomputing the chain and the dice in this browser.");
  try {
    await source.whole();
  } catch (error) {
    return announce("unchecked", "Not checked yet", error.message);
  }
  checking = checking.catch(() => {}).then(() => turn === begun && check());
  const checked = await checking;
  if (turn !== begun) return;
  update({ checked });
  const typed = $("receipt").value.trim();
  const given = readReceipts(typed);
  const meant = given.map((receipt) => meantReceipt(checked.feed.lines, receipt));
  const receipts = [...meant, ...source.receipts()];
  const broken = brokenReceipt(checked.feed.lines, receipts);
  const story = untold(checked.feed, source.events);
  const [bad] = [checked.chain, checked.dice.damage, broken, story]
    .filter(Boolean)
    .sort((a, b) => a.seq - b.seq);
  fill($("findings"), drawFindings(checked, story, receipts, broken), drawNotable(checked));
  announceVerdict(checked, bad);
  if (bad) return;
  const slip = given.findIndex((receipt, n) => receipt !== meant[n]);
  const unread = unreadReceipt(typed);
  if (slip >= 0) {
    refuse(
      "That receipt looks mistyped",
      h("code", given[slip].join(":")),
      "The log's own is",
      h("code", meant[slip].join(":")),
      "Compare the two, and give it again.",
    );
  } else if (unread) {
    refuse(
      "That is not a receipt",
      h("code", unread.slice(0, 80)),
      "One is an event number, a colon, and 32 digits and letters from a to f.",
    );
  }
}

/** @param {Source} source */
async function downloadLog(source) {
  await source.whole();
  download(`${PAGE.title}.jsonl`, `${state.feed.texts.join("\n")}\n`, "application/jsonl");
}

/** A replay checks itself as it opens, and a live page while this tab is open. @param {Source} source */
export function startVerify(source) {
  if (PAGE.live) {
    watch(
      ["view", "epoch", "length"],
      () => state.view === "verify" && state.epoch && verify(source),
    );
    watch(["epoch", "length"], () => $("seal").classList.remove("passed", "partly"));
  } else verify(source);
  $("receipts").onsubmit = (event) => {
    event.preventDefault();
    verify(source).then(() => $("verdict").scrollIntoView({ block: "nearest" }));
  };
  $("download").onclick = () =>
    downloadLog(source).catch((error) => announce("unchecked", "Not downloaded", error.message));
}
