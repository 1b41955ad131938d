// The scrubber, the keys, and play and pause.

import { $, fill, h, isShown, within } from "./dom.js";
import { filtered, go, goToPresent, isAtPresent, showView, step } from "./moving.js";
import { PAGE, state, update, watch } from "./state.js";

const BEAT_MILLISECONDS = 1400;

const togglePlaying = () => update({ playing: !state.playing });

const KEYS = {
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
  k: () => step(-1),
  j: () => step(1),
  Home: () => go(0, "start"),
  End: () => go(Infinity, "end"),
  " ": togglePlaying,
  "/": () => {
    if (!isShown($("search"))) showView("story");
    $("search").focus();
  },
  a: () =>
    update({
      audit: state.feed.present ? (state.feed.draws(state.feed.beats[state.at])[0] ?? 0) : 0,
    }),
};

/** @param {KeyboardEvent} event */
function press(event) {
  const taken =
    within(event, "input:not([type=range]), select, textarea, dialog, .panel") ||
    (event.key === " " && within(event, "button, summary"));
  const held = event.ctrlKey || event.metaKey || event.altKey;
  if (taken || held || !KEYS[event.key] || !isShown($("transport"))) return;
  event.preventDefault();
  KEYS[event.key]();
}

function drawPlace() {
  const { feed, at } = state;
  const [beat, last] = [feed.beats[at], Math.max(0, feed.beats.length - 1)];
  const number = beat && `#${feed.numberOf(beat)}`;
  const place = beat ? `Session ${beat.session} · ${number}` : "";
  Object.assign($("scrubber"), { max: last, value: at, ariaValueText: place });
  $("scrubber").style.setProperty("--done", `${(100 * at) / (last || 1)}%`);
  fill($("place"), beat && [h("span", `Session ${beat.session}`), h("b", number)]);
  if (PAGE.live) $("now").hidden = isAtPresent();
}

export function startTransport() {
  let timer = 0;
  watch(["feed", "length", "at"], drawPlace);
  watch(["playing"], () => {
    clearInterval(timer);
    $("run").setAttribute("aria-label", state.playing ? "Pause" : "Play");
    if (!state.playing) return;
    if (!step(1)) go(state.view === "sheets" ? 0 : (filtered().beats[0]?.at ?? 0), "start");
    timer = setInterval(() => step(1) || update({ playing: false }), BEAT_MILLISECONDS);
  });
  addEventListener("keydown", press);
  $("scrubber").oninput = () => go(Number($("scrubber").value), "center");
  $("back").onclick = () => void step(-1);
  $("on").onclick = () => void step(1);
  $("run").onclick = togglePlaying;
  if (PAGE.live) $("now").onclick = goToPresent;
}
