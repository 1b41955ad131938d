// The referee's typed lines. Each leaves the box at once, and they run one at a time, in order.

import { $, fill, h, isShown, linesOf } from "./dom.js";
import { open } from "./draft.js";
import { showTopic } from "./menu.js";
import { filtered, goToPresent, isAtPresent } from "./moving.js";
import { confirmReveal } from "./popup.js";
import { state, update, watch } from "./state.js";
import { ask, deliver, NOT_KNOWN_YET, randomHex } from "./table.js";

const MOST_COMPLETIONS = 14;
const MOST_ROWS = 6;

/** The box's own memory: its past lines, which is recalled, and what was seen as this one began. */
const box = { past: /** @type {string[]} */ ([]), recalled: 0, seen: Infinity };
/** The last event of each command that was run from here, by its first. */
const own = new Map();

const say = (words, problem = false) => update({ answer: { words, problem } });

/** The referee knows of their own lines, even those that are not drawn yet. */
function known(seen) {
  let last = seen;
  while (own.has(last + 1)) last = own.get(last + 1);
  return last;
}

/** A line that fails stops those behind it, which may have counted on it. */
function stop(words) {
  const lines = state.queue.map(({ line }) => line);
  update({ queue: [] });
  const restored = !$("line").value;
  const named =
    restored && lines.length === 1 ? "" : `\nNot run (↑ brings each back):\n${lines.join("\n")}`;
  say(`${words}${named}`, true);
  if (!restored) return;
  // Selected, so that a line typed meanwhile replaces them and is never joined on.
  type(lines.join("\n"));
  $("line").select();
}

async function runQueue() {
  let confirmed = [];
  while (state.queue.length) {
    const [{ line, seen }] = state.queue;
    const play = { request: randomHex(), line, seen: known(seen), confirmed };
    const outcome = await deliver(play, () => say(NOT_KNOWN_YET, true));
    goToPresent();
    if (outcome.is !== "played") return stop(outcome.words);
    confirmed = outcome.reveals ?? [];
    if (confirmed.length) {
      if (await confirmReveal(line, confirmed)) continue;
      return stop("Nothing was revealed.");
    }
    if (outcome.seq) own.set(outcome.seq, outcome.last);
    update({ queue: state.queue.slice(1) });
    say(outcome.answer);
  }
}

function submit() {
  const lines = linesOf($("line").value);
  const [seen, idle] = [Math.min(box.seen, state.seen), !state.queue.length];
  box.recalled = box.past.push(...lines);
  type("");
  update({ queue: [...state.queue, ...lines.map((line) => ({ line, seen }))] });
  if (idle) runQueue();
}

function type(text) {
  $("line").value = text;
  $("line").focus();
  box.seen = Infinity;
  complete();
}

async function complete() {
  const text = $("line").value;
  const lines = text.split("\n");
  $("line").rows = Math.min(MOST_ROWS, lines.length);
  const line = lines.at(-1);
  const offers = line ? await ask("complete", { line }).catch(() => []) : [];
  if (text !== $("line").value) return;
  const chip = ([offer, replaces]) =>
    h(
      "button.option",
      { type: "button", onclick: () => type(`${text.slice(0, text.length - replaces)}${offer} `) },
      offer,
    );
  fill($("completions"), offers.slice(0, MOST_COMPLETIONS).map(chip));
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, shiftKey, isComposing } = event;
  const by = !$("line").value.includes("\n") && { ArrowUp: -1, ArrowDown: 1 }[key];
  const only = key === "Tab" && !shiftKey && $("completions").children.length === 1;
  const enter = key === "Enter" && !shiftKey && !isComposing;
  if (by || only || enter) event.preventDefault();
  if (enter) submit();
  if (only) $("completions").querySelector("button")?.click();
  if (key === "Escape") say("");
  if (by) {
    box.recalled = Math.max(0, Math.min(box.past.length, box.recalled + by));
    type(box.past[box.recalled] ?? "");
  }
}

/** Lines that make one text, such as a stat block, go to the form that reads them. */
async function offerForm(line) {
  const move = await ask("pasted", { line }).catch(() => null);
  if (!move) return;
  type("");
  showTopic("");
  open(move);
}

/** Pasted lines, and a pasted secret, start on a line of their own. @param {ClipboardEvent} event */
function paste({ clipboardData }) {
  const text = clipboardData?.getData("text/plain") ?? "";
  const { value, selectionStart, selectionEnd } = $("line");
  if (linesOf(text).length > 1) offerForm(text);
  const whole = linesOf(text).length > 1 || /^\s*(secret|prepare)/i.test(text);
  if (whole && /\S[^\n]*$/.test(value.slice(0, selectionStart))) {
    $("line").setRangeText("\n", selectionStart, selectionEnd, "end");
  }
}

export function startPrompt() {
  watch(["length", "at", "view", "audit", "search", "character"], () => {
    const inSight =
      isAtPresent() && isShown($("scroll")) && !state.audit && filtered().found === null;
    if (inSight) update({ seen: state.length });
  });
  watch(["answer"], () => {
    $("answer").textContent = state.answer.words;
    $("answer").className = state.answer.problem ? "problem" : "";
  });
  watch(["queue"], () =>
    fill(
      $("queue"),
      state.queue.map(({ line }) => h("li", line)),
    ),
  );
  $("line").oninput = () => {
    // What arrives while a line is being typed has hardly been read.
    box.seen = $("line").value ? Math.min(box.seen, state.seen) : Infinity;
    complete();
  };
  $("line").onkeydown = press;
  $("line").onpaste = paste;
  $("prompt").onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
}
