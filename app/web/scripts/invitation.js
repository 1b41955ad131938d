// Starting a newcomer's page: make a character, wait for the referee, and take the seat.

import { notice, startAlarms } from "./alarms.js";
import { $, pause } from "./dom.js";
import { startForm } from "./form.js";
import { startMenu } from "./menu.js";
import { seatAt, startProposals } from "./proposals.js";
import { PAGE, state, update, watch } from "./state.js";
import { store, stored } from "./storage.js";
import { propose, RETRY_MILLISECONDS, randomHex } from "./table.js";

/** It outlasts a reload, so that whoever comes back to the invitation finds their seat. */
function ticket() {
  const key = `legendlog/${PAGE.campaign}/ticket`;
  try {
    localStorage[key] ??= randomHex();
    return localStorage[key];
  } catch {
    return randomHex();
  }
}

const TAKEN = `legendlog/${PAGE.campaign}/seat taken`;

/**
 * A new seat is taken at once, unless the referee changed something. Later visits only offer it,
 * since the player may want another character, or have lent the phone to somebody who does.
 */
async function awaitSeat() {
  for (;;) {
    const before = state.proposals.at(-1);
    try {
      await propose({});
    } catch (error) {
      if (error.status === 404) return notice("table", error.message);
    }
    const now = state.proposals.at(-1);
    if (now?.link && now.status === "accepted" && now.number > stored("localStorage", TAKEN)) {
      store("localStorage", TAKEN, now.number);
      return location.replace(seatAt(now.link));
    }
    const lost = before?.status === "waiting" && (now?.number ?? 0) < before.number;
    if (lost && !state.draft) {
      notice(
        "table",
        `The referee no longer has this, so send it again if you want it: ${before.line}`,
      );
    }
    await pause(RETRY_MILLISECONDS);
  }
}

/** @param {boolean} seated */
function offer(seated) {
  document.body.toggleAttribute("data-seated", seated);
  $("another").hidden = !seated;
  $("welcome").hidden = seated;
}

update({ ticket: ticket() });
startAlarms();
startMenu(() => true);
startForm();
startProposals();
watch(["proposals"], () => offer(Boolean(state.proposals.at(-1)?.link)));
$("another").onclick = () => offer(false);
awaitSeat();
