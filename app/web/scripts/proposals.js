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

const complain = (error) => notice("proposal", error.message);

/** @param {Proposal} proposal */
async function accept({ number }) {
  if (state.sending) return;
  const play = { request: randomHex(), seen: state.length, proposal: number };
  update({ sending: { request: play.request, doubtful: false } });
  const outcome = await deliver(play, () => notice("proposal", NOT_KNOWN_YET));
  update({ sending: null });
  if (outcome.is === "played") alarm("proposal");
  else notice("proposal", outcome.words);
}

/** @param {Proposal} proposal */
function drawQuestion(proposal) {
  const { number, line, who, move } = proposal;
  const change = () =>
    move && open({ ...move, title: `Change ${who || "a newcomer"}'s proposal`, proposal: number });
  return h(
    "article.proposal",
    h("p", h("b", who ? `${who} proposes` : "A newcomer asks to join"), h("code", line)),
    h("button.primary", { onclick: () => accept(proposal) }, "Accept"),
    move && h("button", { onclick: change }, "Change"),
    h("button", { onclick: () => ask("decline", { number }).catch(complain) }, "Decline"),
  );
}

/** @param {Proposal} proposal */
function drawAnswer({ number, line, status = "waiting" }) {
  const roll = () =>
    open({ wire: "", title: "Roll", about: ANSWERS["to roll"], line, proposal: number });
  const drop = () => propose({ drop: number }).catch(complain);
  const open_ = status === "waiting" || status === "to roll";
  return h(
    "article.proposal",
    { "data-status": status },
    h("p", h("b", ANSWERS[status]), h("code", line)),
    status === "to roll" && h("button.primary", { onclick: roll }, "Roll"),
    h("button", { onclick: drop }, open_ ? "Withdraw" : "Noted"),
  );
}

export function startProposals() {
  watch(["proposals"], () => {
    fill($("proposals"), state.proposals.map(PAGE.gm ? drawQuestion : drawAnswer));
    const news = state.proposals.filter(({ status }) => status !== "waiting");
    $("due")?.replaceChildren(news.length ? String(news.length) : "");
  });
}
