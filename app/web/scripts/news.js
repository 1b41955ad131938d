// Following the table. The page always asks for what comes after all that it has, so none is lost.

import { notice } from "./alarms.js";
import { pause } from "./dom.js";
import { FeedStore } from "./feed.js";
import { isAtPresent } from "./moving.js";
import { alarm, PAGE, state, update } from "./state.js";
import { isAtBottom } from "./story.js";
import { ask, PATIENCE_MILLISECONDS, RETRY_MILLISECONDS, takeProposals } from "./table.js";

/** How much of the table's present feed this page has. The earlier story is no part of it. */
let has = { beats: 0, lines: 0 };
/** The table counts the changes to its proposals and its witnesses. */
let heard = 0;
let waiting = new AbortController();
/** @type {Promise<void> | null} */
let fetchingEarlier = null;

/** Show what `grow` gives. A reader at the present stays there, and any other where they are. */
function show(grow, following, patch = {}) {
  const reading = state.feed.beats[state.at]?.seq;
  const feed = grow();
  const at = following ? Math.max(0, feed.beats.length - 1) : feed.find(reading);
  update({
    ...patch,
    feed,
    length: feed.lines.length,
    at,
    aim: following ? { block: "end" } : state.aim,
  });
}

function take(news) {
  const { run, epoch, skipped, lines, beats, trouble, asked, proposals, origin } = news;
  // The character has a new name, and a page is made for one name.
  if (news.seat !== PAGE.seat) return location.reload();
  const kept = ({ number }) => proposals.some((each) => each.number === number);
  const open = state.proposals.filter(({ status }) => status === "waiting" || status === "to roll");
  if (PAGE.seat && run !== state.run && !open.every(kept))
    notice("proposal", "The table restarted, so ask the referee again.");
  heard = asked;
  takeProposals(proposals);
  update({ witnesses: news.witnesses });
  alarm("table", trouble ? { words: trouble } : undefined);
  if (epoch === state.epoch && !lines.length) return;
  // A reveal changes earlier beats, so the table starts a new epoch and sends it all again.
  const afresh = epoch !== state.epoch;
  if (afresh) has = { beats: 0, lines: 0 };
  has = { beats: has.beats + beats.length, lines: has.lines + lines.length };
  const grow = () => (afresh ? new FeedStore(skipped) : state.feed).add(lines, beats);
  show(grow, isAtPresent() || isAtBottom(), { run, epoch, origin });
}

async function fetchEarlier() {
  while (state.feed.skipped) {
    const { epoch, lines, beats } = await ask("earlier", null, null);
    const { texts, frames } = state.feed;
    if (epoch === state.epoch)
      show(() => new FeedStore().add(lines, beats).add(texts, frames), isAtPresent());
    else await pause(RETRY_MILLISECONDS);
  }
}

/** Resolves once the page holds the log from its first event. */
export function whole() {
  fetchingEarlier ??= fetchEarlier().finally(() => {
    fetchingEarlier = null;
  });
  return fetchingEarlier;
}

/** A page that is out of sight lets go of its connection, since a browser has few to share. */
export async function listen() {
  // After a sleep the old connection may be dead without knowing it.
  document.addEventListener("visibilitychange", () => waiting.abort());
  for (const change of ["online", "offline"]) addEventListener(change, () => waiting.abort());
  for (;;) {
    waiting = new AbortController();
    const { signal } = waiting;
    const timer = setTimeout(() => waiting.abort(), PATIENCE_MILLISECONDS * (state.epoch ? 1 : 10));
    const query = `epoch=${state.epoch}&beats=${has.beats}&lines=${has.lines}&asked=${heard}`;
    try {
      if (document.hidden) await new Promise((resume) => signal.addEventListener("abort", resume));
      else {
        take(await ask(`news?${query}${state.connection === "Live" ? "" : "&now"}`, null, signal));
        update({ connection: "Live" });
      }
    } catch (error) {
      if (error.status === 404) {
        alarm("table", { words: error.message, mild: true });
        return update({ connection: "Closed" });
      }
      update({ connection: "Reconnecting" });
      if (!signal.aborted) await pause(RETRY_MILLISECONDS);
    } finally {
      clearTimeout(timer);
    }
  }
}
