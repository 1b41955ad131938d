// What the Play tabs of a seat and of the referee share: what just happened, forms and proposals.

import { drawBeat } from "./beats.js";
import { $, fill, within } from "./dom.js";
import { startDrafts } from "./draft.js";
import { startForm } from "./form.js";
import { returnToMenu, showTopic } from "./menu.js";
import { goToPresent } from "./moving.js";
import { startProposals } from "./proposals.js";
import { PAGE, state, update, watch } from "./state.js";

/** A roll stays in sight for one more command, since another player's may come straight after it. */
function drawLatest() {
  const { feed } = state;
  const stays = (beat) => beat === feed.present || feed.draws(beat).length > 0;
  fill($("latest"), feed.beats.slice(-2).filter(stays).reverse().map(drawBeat));
  $("closed").hidden = !feed.present?.closed;
}

/** A name in the scene, or a row of any sheet, opens its moves. */
function tapThing(event) {
  const thing = within(event, "[data-opens]");
  if (!thing) return;
  const { opens, combatant } = thing.dataset;
  if (combatant) {
    update({ subject: combatant });
    $("sheets").scrollTo(0, 0);
  }
  showTopic(opens);
}

function showResult() {
  goToPresent();
  returnToMenu();
  if (PAGE.seat || state.feed.present?.awaited.length === 1) update({ subject: "" });
}

export function startPlaying() {
  addEventListener("click", tapThing);
  watch(["made"], () => state.made && showResult());
  watch(["feed", "length"], drawLatest);
  watch(["connection"], () => {
    $("play").hidden = state.connection === "Closed";
  });
  startDrafts();
  startForm();
  startProposals();
}
