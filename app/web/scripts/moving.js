// Moving through the story, and which of its beats the search and the filter let through.

import { cite, opensSession } from "./beats.js";
import { folded } from "./dom.js";
import { lastUpTo } from "./feed.js";
import { alarm, state, update } from "./state.js";

const searchable = new WeakMap();
/** @type {{ key: unknown[], beats: Beat[], found: number | null }} */
let latest = { key: [], beats: [], found: null };

/** The event that a search names, as in `#42`. */
export const numberIn = (search) => Number(/^#(\d+)$/.exec(search.trim())?.[1] ?? Number.NaN);

/** @param {Beat} beat */
function wordsOf(beat) {
  if (!searchable.has(beat)) {
    searchable.set(beat, folded([beat.typed, ...beat.story.map(([, text]) => text)].join(" ")));
  }
  return searchable.get(beat);
}

/** The beats that are shown, and how many were `found` if any were looked for. */
export function filtered() {
  const { feed, length, search, character } = state;
  const key = [feed, length, search, character];
  if (key.some((part, n) => part !== latest.key[n])) {
    const words = /^#\d*$/.test(search.trim()) ? [] : folded(search).split(/\s+/).filter(Boolean);
    const matches = (beat) =>
      (!character || beat.who.includes(character)) &&
      words.every((word) => wordsOf(beat).includes(word));
    const heads = (beat) => !words.length && beat.story.some(([seq]) => opensSession(seq));
    const beats = feed.beats.filter((beat) => matches(beat) || heads(beat));
    latest = { key, beats, found: character || words.length ? beats.filter(matches).length : null };
  }
  return latest;
}

/** Where a beat stands among `beats`, or else the one before it. */
export const placeIn = (beats, at) => lastUpTo(beats, at, (beat) => beat.at);
export const isAtPresent = () => state.at >= state.feed.beats.length - 1;

/** With `block`, the story scrolls to put the beat there. @param {ScrollLogicalPosition} [block] */
export function go(at, block) {
  alarm("link");
  const last = state.feed.beats.length - 1;
  update({ at: Math.max(0, Math.min(last, at)), aim: block ? { block } : state.aim });
}

export function goToPresent() {
  update({ search: "", character: "" });
  go(Infinity, "end");
}

/** To the next beat or the previous. A search counts only where it is seen. False at either end. */
export function step(by) {
  const beats = state.view === "sheets" ? state.feed.beats : filtered().beats;
  const next = beats[by > 0 ? placeIn(beats, state.at) + 1 : placeIn(beats, state.at - 1)];
  if (next) go(next.at, "nearest");
  return Boolean(next);
}

/** @param {{ search?: string, character?: string }} patch */
export function filter(patch) {
  update(patch);
  const { beats } = filtered();
  const hidden = beats.length > 0 && beats[placeIn(beats, state.at)]?.at !== state.at;
  go(hidden ? beats[0].at : state.at, "center");
}

export function showView(view) {
  update({ view });
  if (view === "play") goToPresent();
  else if (view === "story") go(state.at, isAtPresent() ? "end" : "center");
}

/** False, with a word to the reader, if the page lacks the event. @param {Source} source */
export async function goToEvent(source, seq, view = "story") {
  if (seq <= state.feed.skipped) await source.whole().catch(() => {});
  const { feed } = state;
  if (!feed.tells(seq)) {
    const told = feed.present
      ? ` Its story runs from ${cite(feed.beats[0].seq)} to ${cite(feed.present.last)}.`
      : "";
    alarm("link", { words: `This page has no event ${seq}.${told}`, mild: true });
    return false;
  }
  const [at, { beats }] = [feed.find(seq), filtered()];
  if (beats[placeIn(beats, at)]?.at !== at) {
    update({ character: "", search: numberIn(state.search) ? state.search : "" });
  }
  update({ view });
  go(at, "center");
  return true;
}
