// The receipts that a browser keeps by itself, which show if the log that it saw is rewritten.

import { brokenReceipt, readReceipts } from "./chain.js";
import { $, fill, h } from "./dom.js";
import { alarm, PAGE, state, update, watch } from "./state.js";
import { store, stored } from "./storage.js";

const MOST_KEPT = 300;
const KEY = `legendlog/${PAGE.campaign}/`;

const isSkipped = (receipt) => Number.parseInt(receipt, 10) <= state.feed.skipped;

/** Those that the page can check, with as much of the log as it has. */
export function keptReceipts() {
  const { latest, older } = state.kept;
  return [latest, ...older]
    .filter((each) => !isSkipped(each))
    .flatMap((each) => readReceipts(each));
}

/** Take in the receipts of a saved record. @param {string[]} receipts */
export function addReceipts(receipts) {
  const older = [...new Set([...state.kept.older, ...receipts])].slice(-MOST_KEPT);
  update({ kept: { ...state.kept, older } });
}

function forget() {
  if (confirm("Do this only if you know why the log changed, such as a restored backup."))
    update({ kept: { latest: "", older: [] } });
}

/** A later receipt vouches for all that it follows, so an older one is kept only until checked. */
function review() {
  const { feed, kept } = state;
  const broken = brokenReceipt(feed.lines, keptReceipts()) ?? undefined;
  alarm(
    "receipt",
    broken && {
      words: `This log is not the one that this browser saw before. Event ${broken.seq}: ${broken.problem}.`,
      action: ["Forget my receipts", forget],
    },
  );
  if (broken || kept.latest === feed.receipt()) return;
  const older = [...kept.older, kept.latest].filter(isSkipped).slice(-MOST_KEPT);
  update({ kept: { latest: feed.receipt(), older } });
}

/** They are read before the log is asked for, so none can be from a later moment. */
export function startReceipts() {
  // Release 0.2.0 kept a seat's under its name.
  const found = stored("localStorage", KEY + PAGE.seat) ?? {};
  const { latest = "", older = [] } = stored("localStorage", `${KEY}receipts/`) ?? found;
  const shown = h("code");
  fill($("kept"), h("h2", "Kept by this browser"), h("p", "Its latest receipt is ", shown));
  update({ kept: { latest, older } });
  watch(["kept"], () => {
    store("localStorage", `${KEY}receipts/`, state.kept);
    shown.textContent = state.kept.latest;
  });
  watch(["feed", "length", "kept"], () => state.epoch && review());
}
