// The address follows the reader, and the reader the address: #42, #sheets/42, #audit/42, #luck.

import { rollAt } from "./audit.js";
import { $, within } from "./dom.js";
import { goToEvent, goToPresent, isAtPresent, showView } from "./moving.js";
import { PAGE, state, update, watch } from "./state.js";

/** Safari refuses more than a few changes of address a second. */
const REST_MILLISECONDS = 150;

function placeAddress() {
  const { view, feed, at } = state;
  const placed = (view === "story" || view === "sheets") && !(PAGE.live && isAtPresent());
  const seq = placed && feed.beats[at] && feed.numberOf(feed.beats[at]);
  if (seq) return view === "story" ? `#${seq}` : `#sheets/${seq}`;
  return view === PAGE.home ? "" : `#${view}`;
}

const urlOf = (address) => location.href.split("#")[0] + address;

/** @param {Source} source */
async function follow(source) {
  const [, word, digits] = /^#(?:([a-z]+)\/?)?(\d*)$/.exec(location.hash) ?? [];
  if (state.audit && word !== "audit") {
    update({ audit: 0 });
    if (location.hash === placeAddress()) return;
  }
  if (digits) {
    const found = await goToEvent(source, Number(digits), word === "sheets" ? word : "story");
    if (found && word === "audit") update({ audit: Number(digits) });
  } else if (word ? $("tabs").querySelector(`[data-view="${word}"]`) : PAGE.live) {
    if (PAGE.live) goToPresent();
    showView(word ?? PAGE.home);
  }
}

/** @param {Source} source */
export function startAddress(source) {
  let [timer, begun, leaving] = [0, false, false];

  function write() {
    clearTimeout(timer);
    if (!leaving)
      history.replaceState({ ...history.state, audit: false }, "", urlOf(placeAddress()));
  }

  watch(["view", "at"], () => {
    clearTimeout(timer);
    if (begun) timer = setTimeout(() => state.audit || write(), REST_MILLISECONDS);
  });
  // An audit has an entry of its own in the history, so that Back closes it.
  watch(["audit"], () => {
    if (!begun || leaving || Boolean(state.audit) === Boolean(history.state?.audit)) return;
    if (state.audit) {
      write();
      history.pushState({ audit: true }, "", urlOf(`#audit/${rollAt(state.audit)}`));
    } else {
      leaving = true;
      history.back();
    }
  });
  begun = true;

  addEventListener("hashchange", () => {
    clearTimeout(timer);
    if (!leaving) return follow(source);
    leaving = false;
    write();
    if (state.audit) history.pushState({ audit: true }, "", urlOf(`#audit/${rollAt(state.audit)}`));
  });
  // A link to the address that is already showing fires no `hashchange`.
  addEventListener("click", (event) => {
    if (within(event, "a")?.getAttribute("href") === location.hash) follow(source);
  });
  follow(source);
}
