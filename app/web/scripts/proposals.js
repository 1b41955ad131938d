// What seats and newcomers have put to the referee, and the answers.

import { notice } from "./alarms.js";
import { $, fill, h } from "./dom.js";
import { open } from "./draft.js";
import { alarm, PAGE, state, update, watch } from "./state.js";
import { ask, deliver, NOT_KNOWN_YET, propose, randomHex } from "./table.js";

const ANSWERS = {
  waiting: "Waiting for the referee",
  accepted: "The referee accepted",
  changed: "The referee accepted it with changes",
  declined: "The referee declined",
  "to roll": "The referee agreed to this roll",
};
const ENDED = "The link to this seat has ended. If the character is still yours, ask the referee.";

const complain = (error) => notice("proposal", error.message);

/** @param {Proposal} proposal */
const change = ({ number, who, move }) =>
  move && open({ ...move, title: `Change ${who || "a newcomer"}'s proposal`, proposal: number });

/** If it is refused, its form says why and offers what would help. @param {Proposal} proposal */
async function accept(proposal) {
  const { number, move } = proposal;
  if (state.sending) return;
  const play = { request: randomHex(), seen: state.length, proposal: number };
  update({ sending: { request: play.request, doubtful: false } });
  const outcome = await deliver(play, () => notice("proposal", NOT_KNOWN_YET));
  update({ sending: null });
  if (outcome.is === "played") alarm("proposal");
  else if (outcome.is === "refused" && move) change(proposal);
  else notice("proposal", outcome.words);
}

/** @param {Proposal} proposal */
function drawQuestion(proposal) {
  const { number, line, who, move } = proposal;
  return h(
    "article.proposal",
    h("p", h("b", who ? `${who} proposes` : "A newcomer asks to join"), h("code", line)),
    h("button.primary", { onclick: () => accept(proposal) }, "Accept"),
    move && h("button", { onclick: () => change(proposal) }, "Change"),
    h("button", { onclick: () => ask("decline", { number }).catch(complain) }, "Decline"),
  );
}

/** A line, with the words that the `other` lacks in a `tag`. */
function drawDifference(line, other, tag) {
  const spare = other.split(/([\s,/]+)/);
  const mark = (word, n) => {
    const at = spare.indexOf(word);
    if (at >= 0) spare.splice(at, 1);
    return at >= 0 || n % 2 ? word : h(tag, word);
  };
  return h("code", line.split(/([\s,/]+)/).map(mark));
}

/** @param {Proposal} proposal */
function drawAsked({ line, made, status }) {
  if (!made) {
    const unseen = status === "changed" && h("small", "The change is the referee's secret.");
    return [h("code", line), unseen];
  }
  return [
    h("small", "You asked for"),
    drawDifference(line, made, "del"),
    h("small", "The referee made it"),
    drawDifference(made, line, "ins"),
  ];
}

/** By its token alone, since the table may be reached at more than one address. */
export const seatAt = (link) => `../${link.split("/").at(-2)}/`;

/** @param {Proposal} proposal */
function drawAnswer(proposal) {
  const { number, line, made, link, who, ended, status = "waiting" } = proposal;
  const about = ANSWERS["to roll"];
  const roll = () => open({ wire: "", title: "Roll", about, line: made || line, proposal: number });
  const drop = () => propose({ drop: number }).catch(complain);
  const open_ = status === "waiting" || status === "to roll";
  const dismissal = link ? "Forget it on this browser" : open_ ? "Withdraw" : "Noted";
  return h(
    "article.proposal",
    { "data-status": status },
    h("p", h("b", ended ? ENDED : ANSWERS[status]), drawAsked(proposal)),
    status === "to roll" && h("button.primary", { onclick: roll }, "Roll"),
    link && h("a", { href: seatAt(link) }, `Go to ${who}'s seat`),
    h("button", { onclick: drop }, dismissal),
  );
}

export function startProposals() {
  watch(["proposals"], () => {
    const focused = $("proposals").contains(document.activeElement);
    fill($("proposals"), state.proposals.map(PAGE.gm ? drawQuestion : drawAnswer));
    // The keyboard goes to no other proposal's button, where a second press would answer that one.
    if (focused) $("menu").focus({ preventScroll: true });
    const news = state.proposals.filter(({ status }) => status !== "waiting");
    $("due")?.replaceChildren(news.length ? String(news.length) : "");
  });
}
