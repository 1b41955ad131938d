// One command of the story, drawn.

import { drawDice } from "./dice.js";
import { h, present } from "./dom.js";
import { PAGE, state, update } from "./state.js";

const MOST_DICE_SHOWN = 12;

export const cite = (seq) => `#${state.feed.numberAt(seq)}`;
export const eventLink = (seq, words = cite(seq)) => h("a", { href: cite(seq) }, words);
export const opensSession = (seq) => state.feed.line(seq).type === "session.opened";

export function sessionTitle(beat, seq) {
  const title = state.feed.line(seq).data?.title;
  return `Session ${beat.session}${title ? `: ${title}` : ""}`;
}

function drawOpening(beat, seq) {
  const { time, data = {} } = state.feed.line(seq);
  const day = new Date(time).toLocaleDateString(undefined, { dateStyle: "long" });
  const number = data.title && `Session ${beat.session}`;
  return h(
    "div.opening",
    // An imported session's lines carry the day of the import, and not of play.
    h("p.eyebrow", present([number, data.commitment && day]).join(" · ")),
    h("h2", data.title ?? `Session ${beat.session}`),
    h(
      "p.small",
      data.commitment
        ? ["Receipt ", h("code", state.feed.receipt(seq))]
        : "Imported from another tool",
      data.chosen && h("span", "Its seed was chosen, so its dice could be known ahead."),
    ),
  );
}

/** An older table's stir of random digits is cut short, and an imported roll leaves its time to the audit. */
function shortened(text, type, data) {
  if (type === "dice.stirred") return text.replace(/(“[0-9a-f]{6})[0-9a-f]{26}”/, "$1…”");
  return type === "roll.imported" ? text.replace(`(imported, ${data?.when}`, "(imported") : text;
}

/**
 * Words in which each event's number is a link. The first event, or range of events, is shown as its
 * beat's number. A later one may be in someone's own words, which stay as they are.
 */
export function linked(text) {
  const link = (part, n) => eventLink(Number.parseInt(part.slice(1), 10), n > 1 ? part : undefined);
  return text.split(/(#\d+(?: to #\d+)?)\b/).map((part, n) => (n % 2 ? link(part, n) : part));
}

/** @param {Beat} beat @param {Entry} entry */
function drawEntry(beat, [seq, text, tone]) {
  if (opensSession(seq)) return drawOpening(beat, seq);
  const { feed } = state;
  const revealed = feed.revealed.get(seq);
  const struck = feed.retracted.has(seq) ? "struck" : "";
  const marks = [
    feed.isSecret(seq) && h("span.badge.secret", "secret"),
    revealed && h("span.badge", eventLink(revealed, `revealed at ${cite(revealed)}`)),
  ];
  if (tone === "heading") return h(`h3.entry.${struck}`, h("span", text.replace(/\.$/, "")), marks);
  const { type = "withheld", data } = feed.line(seq);
  const cites = data?.ruling || type === "command.retracted" || type === "secret.revealed";
  const words = cites ? linked(text) : shortened(text, type, data);
  return h(`p.entry.${tone}.${struck}`, { "data-type": type }, h("span", words), marks);
}

function drawChanges(changes, struck) {
  const names = [...new Set(changes.map(([who]) => who))];
  return h(
    `p.changes.${struck ? "struck" : ""}`,
    names.map((name) =>
      h(
        "span.change",
        h("b", name),
        " ",
        changes
          .filter(([who]) => who === name)
          .map((change) => change[3].replace(/^- /, "− "))
          .join(", "),
      ),
    ),
  );
}

/**
 * Withheld commands in a row share a beat, so each of its entries may have its own fate.
 * @param {Beat} beat
 */
export function drawBeat(beat) {
  const { feed } = state;
  const draws = feed.draws(beat);
  const fates = beat.story.map(([seq]) => feed.retracted.get(seq));
  const undone = [...new Set(fates)].filter(Boolean);
  const open = beat.story.filter(
    ([seq]) => feed.line(seq).type && feed.line(seq).type !== "command.retracted",
  );
  const unchanged = open.length > 0 && open.every(([seq]) => feed.retracted.has(seq));
  const whole = fates.every(Boolean);
  const amends = feed.line(beat.seq).data?.amends;
  const number = feed.numberOf(beat);
  const audit = () => update({ audit: draws[0] });
  return h(
    `li.beat.${whole ? "retracted" : ""}.${beat.story[0][2] === "heading" ? "heading" : ""}`,
    { "data-at": beat.at, "data-seq": beat.seq },
    h(
      "a.number",
      {
        href: `#${number}`,
        title: beat.typed,
        "aria-label": `Link to event ${number}`,
      },
      number,
    ),
    h(
      "div.words",
      draws.length > 0 &&
        h(
          "button.dice",
          { title: "Audit this roll", onclick: audit },
          drawDice(draws, MOST_DICE_SHOWN),
        ),
      beat.story.map((entry) => drawEntry(beat, entry)),
      beat.changes.length > 0 && drawChanges(beat.changes, unchanged),
      amends && h("p.amended", "Amends ", eventLink(amends)),
      undone.map((by) =>
        h("p.amended", whole ? "Taken back at " : "Partly taken back at ", eventLink(by)),
      ),
    ),
    PAGE.live &&
      PAGE.gm &&
      h(
        "button.actions",
        {
          "data-entry": `${beat.seq}/${beat.last}/${number}`,
          title: "Undo, amend, reveal or rule",
          "aria-label": `Undo, amend, reveal or rule on event ${number}`,
        },
        "⋯",
      ),
  );
}
