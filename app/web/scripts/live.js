// Starting a live page: the referee's, a seat's or the viewers'.

import { startAddress } from "./address.js";
import { auditsOf } from "./differences.js";
import { drawRecapButtons, startDiscord } from "./discord.js";
import { $ } from "./dom.js";
import { startEvidence } from "./evidence.js";
import { startLinks } from "./links.js";
import { listen, whole } from "./news.js";
import { startPage } from "./page.js";
import { startPlaying } from "./playing.js";
import { startPrompt } from "./prompt.js";
import { startRecap } from "./recap.js";
import { keptReceipts, startReceipts } from "./receipts.js";
import { startReferee } from "./referee.js";
import { startSeat } from "./seat.js";
import { PAGE, state, until, watch } from "./state.js";
import { ask } from "./table.js";
import { witness } from "./witness.js";

/** @type {Source} */
const source = {
  audit: async (seq) => auditsOf(await ask(`audit?seq=${seq}`, null, null))[0],
  luck: () => ask("luck", null, null),
  whole,
  receipts: keptReceipts,
};

startPage(source);
watch(["connection"], () => {
  $("connection").textContent = state.connection;
  $("connection").className = `badge ${state.connection === "Live" ? "on" : "off"}`;
});
startReceipts();
startRecap(() => ask("recaps", null, null), PAGE.gm ? drawRecapButtons : undefined);
if (PAGE.plays) startPlaying();
if (PAGE.seat) {
  startSeat();
  until(["origin"], () => state.origin).then(() => {
    startEvidence();
    witness();
  });
}
if (PAGE.gm) {
  startReferee();
  startPrompt();
  startLinks();
  startDiscord();
}
listen();
until(["epoch"], () => state.epoch).then(() => startAddress(source));
