// What the Play tabs of a seat and of the referee share: what just happened, forms and proposals.

import { drawBeat } from "./beats.js";
import { $, fill } from "./dom.js";
import { startDrafts } from "./draft.js";
import { startForm } from "./form.js";
import { startProposals } from "./proposals.js";
import { state, watch } from "./state.js";

const RECENT_BEATS = 2;

function drawLatest() {
  const { feed } = state;
  fill($("latest"), feed.beats.slice(-RECENT_BEATS).map(drawBeat));
  $("closed").hidden = !feed.present?.closed;
}

export function startPlaying() {
  watch(["feed", "length"], drawLatest);
  watch(["connection"], () => {
    $("play").hidden = state.connection === "Closed";
  });
  startDrafts();
  startForm();
  startProposals();
}
