// The story. Only the beats near the reader are in the document, so any length scrolls smoothly.

import { drawBeat } from "./beats.js";
import { $, all, fill, h, isShown, within } from "./dom.js";
import { filtered, go, isAtPresent, placeIn } from "./moving.js";
import { drawSheet } from "./sheets.js";
import { PAGE, state, update, watch } from "./state.js";

const SPAN = 30;
const NEAR_PIXELS = 400;

/** What is in the document: a span of the beats shown, and where this script last scrolled it. */
const drawn = { from: 0, to: 0, whole: true, top: 0 };

const elementOf = (at) => all($("told"), `[data-at="${at}"]`).at(0);
const pixelsBelow = () =>
  $("scroll").scrollHeight - $("scroll").scrollTop - $("scroll").clientHeight;

/** Whoever has scrolled to the bottom is at the present. */
export const isAtBottom = () => isShown($("scroll")) && drawn.whole && pixelsBelow() < 8;

function visible() {
  const { top, bottom } = $("scroll").getBoundingClientRect();
  return all($("told"), ".beat").filter((element) => {
    const box = element.getBoundingClientRect();
    return box.bottom > top + 24 && box.top < bottom - 24;
  });
}

function mark() {
  $("told").querySelector("[aria-current]")?.removeAttribute("aria-current");
  elementOf(state.at)?.setAttribute("aria-current", "step");
}

/** The sheets that a beat changed or, if none, those that it names. */
function drawPeek() {
  const { feed, peek } = state;
  $("peek")?.remove();
  const beat = peek && feed.beats[feed.find(peek)];
  if (!beat) return;
  const names = beat.changes.length ? beat.changes.map(([who]) => who) : beat.who;
  const sheets = [...new Set(names)].flatMap((name) => feed.sheet(name, beat.at) ?? []);
  const drawings = sheets.map((sheet) => drawSheet(sheet, beat));
  if (sheets.length) elementOf(beat.at)?.after(h("li", { id: "peek" }, drawings));
}

/** @param {Source} source */
function drawEarlier(source) {
  const button = h("button", "Show the earlier story");
  button.onclick = () => {
    button.textContent = "Fetching it…";
    source.whole().catch(() => (button.textContent = "It could not be fetched. Try again"));
  };
  return h("li.empty", button);
}

/** @param {Source} source */
export function startStory(source) {
  function draw(from, to) {
    const { beats } = filtered();
    Object.assign(drawn, {
      from: Math.max(0, from),
      to: Math.min(beats.length, to),
      whole: to >= beats.length,
    });
    const empty = state.feed.present
      ? "Nothing in the story matches."
      : "Nothing has happened yet.";
    fill(
      $("told"),
      !drawn.from && state.feed.skipped > 0 && drawEarlier(source),
      beats.slice(drawn.from, drawn.to).map(drawBeat),
      !beats.length && h("li.empty", empty),
    );
    mark();
    drawPeek();
  }

  /** Draw afresh around what the reader is looking at, which stays where it is. */
  function redraw() {
    const [anchor] = visible();
    const top = anchor?.getBoundingClientRect().top;
    const at = anchor ? state.feed.find(Number(anchor.dataset.seq)) : state.at;
    const place = placeIn(filtered().beats, at);
    draw(place - SPAN, place + 2 * SPAN);
    const again = anchor && elementOf(at);
    if (again) $("scroll").scrollTop += again.getBoundingClientRect().top - top;
    drawn.top = $("scroll").scrollTop;
  }

  function bring() {
    const { beats } = filtered();
    const place = Math.max(0, placeIn(beats, state.at));
    const lacksEnd = place === beats.length - 1 && !drawn.whole;
    if (place < drawn.from || place >= drawn.to || lacksEnd) draw(place - SPAN, place + SPAN);
    elementOf(beats[place]?.at)?.scrollIntoView(state.aim ?? {});
    if (state.aim?.block === "end") $("scroll").scrollTop = $("scroll").scrollHeight;
    drawn.top = $("scroll").scrollTop;
  }

  /** The sheets keep up with a reader who scrolls their beat out of sight. */
  function follow() {
    const { beats } = filtered();
    const seen = visible().map((element) => Number(element.dataset.at));
    const at = beats[placeIn(beats, state.at)]?.at;
    if (isAtBottom()) go(beats.at(-1)?.at ?? 0);
    else if (at < seen[0]) go(seen[0]);
    else if (at > seen[seen.length - 1]) go(seen[seen.length - 1]);
  }

  watch(["feed", "length", "search", "character"], redraw);
  watch(["at"], mark);
  watch(["aim"], bring);
  watch(["peek"], drawPeek);

  $("scroll").onscroll = () => {
    if (!isShown($("scroll"))) return;
    const { scrollTop } = $("scroll");
    if (Math.abs(scrollTop - drawn.top) > 1) follow();
    drawn.top = scrollTop;
    const lacking = scrollTop < NEAR_PIXELS ? drawn.from > 0 : false;
    if (lacking || (pixelsBelow() < NEAR_PIXELS && !drawn.whole)) redraw();
  };

  // The scene, the keyboard and the table's answers all take room from the story.
  new ResizeObserver(() => PAGE.live && isAtPresent() && go(state.at, "end")).observe($("scroll"));

  $("told").onclick = (event) => {
    const beat = within(event, ".beat");
    if (!beat || within(event, "a, button")) return;
    const seq = Number(beat.dataset.seq);
    const top = beat.getBoundingClientRect().top;
    go(Number(beat.dataset.at));
    if (isShown($("side"))) return;
    update({ peek: state.peek === seq ? 0 : seq });
    $("scroll").scrollTop += beat.getBoundingClientRect().top - top;
    ($("peek")?.querySelector(".changed") ?? $("peek")?.querySelector("header"))?.scrollIntoView({
      block: "nearest",
    });
    drawn.top = $("scroll").scrollTop;
  };

  addEventListener("beforeprint", () => draw(0, Infinity));
  addEventListener("afterprint", redraw);
}
