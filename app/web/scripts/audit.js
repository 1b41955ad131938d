// The audit of one roll, in a dialog.

import { eventLink, linked } from "./beats.js";
import { drawDice, drawModifiers, drawOdds } from "./dice.js";
import { $, capital, fill, h } from "./dom.js";
import { rollNumber } from "./feed.js";
import { showView } from "./moving.js";
import { drawSheet } from "./sheets.js";
import { PAGE, state, update, watch } from "./state.js";

/** Whether a red banner says that the log is not what it claims to be. Two are about other things. */
const isFailing = () =>
  Object.entries(state.alarms).some(
    ([name, banner]) => banner && !banner.mild && name !== "simulated" && name !== "table",
  );

/** The number of the roll that an event is part of or reveals, or else the event's own. */
export function rollAt(seq) {
  const { feed } = state;
  if (!feed.tells(seq)) return seq;
  const beat = feed.beats[feed.find(seq)];
  const own = feed.draws(beat);
  const lines = feed.lines.slice(beat.seq - 1, beat.last);
  const revealed = lines
    .map((line) => line?.type === "secret.revealed" && line.data?.line)
    .filter((line) => line?.type === "dice.rolled");
  if (revealed.length) return rollNumber(revealed.map((line) => line.seq));
  const from = own.findLast((draw) => draw <= seq) ?? own[0];
  return from ? Math.min(beat.last, rollNumber(own.filter((draw) => draw >= from))) : seq;
}

/** Python's verdict is shown only once this page has found nothing wrong itself. */
function drawSummary({ assurance, summary }) {
  if (isFailing()) {
    const why = () => {
      update({ audit: 0 });
      showView("verify");
    };
    return h(
      "p.assurance",
      { "data-assurance": "failed" },
      "This log fails its checks, so this roll cannot be trusted. ",
      h("button", { onclick: why }, "See why"),
    );
  }
  if (!PAGE.live && !state.checked) return h("p.assurance", "Checking the log first…");
  return h("p.assurance", { "data-assurance": assurance }, linked(summary));
}

function drawRoll(roll, summary) {
  const fact = (title, ...body) => [h("dt", title), h("dd", body)];
  const checks = roll.draws.map((seq) => state.checked?.dice.accounts.get(seq)).filter(Boolean);
  return h(
    "section.roll",
    h("h3", `${roll.who ?? "The table"}: ${roll.purpose} `, h("small", `#${roll.seq}`)),
    summary,
    h(
      "div.throw",
      h("div.dice", drawDice(roll.draws)),
      roll.outcome && h("strong", capital(roll.outcome)),
    ),
    h(
      "dl",
      roll.modifiers.length > 0 && fact("Modifiers", drawModifiers(roll.modifiers)),
      roll.odds.length > 0 && fact("Odds before", drawOdds(roll.odds, roll.outcome)),
      roll.working.length > 0 &&
        fact(
          "Working",
          roll.working.map((step) => h("p", step)),
        ),
      roll.rule && fact("Rule", roll.rule),
      roll.provenance.length > 0 &&
        fact(
          "Dice",
          roll.provenance.map((account) => h("p", account)),
          [...new Set(checks)].map(({ status, words }) => h(`p.own.${status}`, words)),
        ),
    ),
  );
}

/** The roll that was asked about leads, with its verdict. The rest of its exchange follows. */
function drawAudit(audit, seq) {
  const { feed } = state;
  const [first, last] = [feed.find(audit.first), feed.find(audit.last)];
  const before = audit.sheets
    .map((sheet) => (typeof sheet === "string" ? feed.sheet(sheet, first - 1) : sheet))
    .filter(Boolean);
  const places = Array.from({ length: last - first + 1 }, (_, n) => first + n);
  const rollsAt = (at) => audit.rolls.filter((roll) => feed.find(roll.seq) === at);
  const diced = (at) => rollsAt(at).find((roll) => roll.draws.length);
  const verdictAt = (at) => ({ ...audit, ...diced(at) });
  const asked = feed.find(seq);
  const order = diced(asked) ? [asked, ...places.filter((at) => at !== asked)] : places;
  const drawCommand = (at, n) => [
    n === 1 && diced(asked) && h("h2", "In the same exchange"),
    feed.beats[at].typed && h("p.typed", h("code", feed.beats[at].typed)),
    rollsAt(at).map((roll) => {
      const differs = roll === diced(at) && verdictAt(at).summary !== verdictAt(asked).summary;
      return drawRoll(roll, differs && !isFailing() && drawSummary(verdictAt(at)));
    }),
  ];
  return [
    drawSummary(verdictAt(asked)),
    audit.problems.map((problem) => h("p.alarm", problem)),
    order.flatMap(drawCommand),
    audit.remarks.map((remark) => h("p.small", linked(remark))),
    before.length > 0 &&
      h(
        "details",
        h("summary", "The sheets just beforehand"),
        h(
          "div.cards",
          before.map((sheet) => drawSheet(sheet)),
        ),
      ),
  ];
}

/** The dialog and its backdrop stay below any red banner. */
function keepClear() {
  const below = $("alarms").querySelector(".alarm")
    ? $("alarms").getBoundingClientRect().bottom
    : 0;
  $("audit").style.setProperty("--clear", `${below}px`);
}

/** @param {Source} source */
async function show(source) {
  if (!state.audit) return $("audit").close();
  const seq = rollAt(state.audit);
  const body = h("div.body", h("p.small", "Working it out…"));
  const close = h("button", { autofocus: true, onclick: () => update({ audit: 0 }) }, "Close");
  fill($("audit"), h("header", h("h2", "Audit of ", eventLink(seq)), close), body);
  keepClear();
  if (!$("audit").open) $("audit").showModal();
  try {
    const audit = await source.audit(seq);
    fill(body, audit ? drawAudit(audit, seq) : h("p", "This page holds no audit of that event."));
  } catch (error) {
    fill(body, h("p.problem", error.message));
  }
}

/** @param {Source} source */
export function startAudit(source) {
  watch(["audit", "checked", "alarms"], () => show(source));
  addEventListener("resize", keepClear);
  $("audit").onclose = () => $("audit").open || update({ audit: 0 });
  $("audit").onclick = ({ target }) => {
    if (target === $("audit")) update({ audit: 0 });
  };
}
