// The menus that lead to the referee's forms, to a seat's proposals, and to a newcomer's character.

import { notice } from "./alarms.js";
import { drawBeat } from "./beats.js";
import { $, all, fill, folded, h, keepingFocus, present, unbroken } from "./dom.js";
import { close, open } from "./draft.js";
import { isHidden } from "./fields.js";
import { showView } from "./moving.js";
import { drawSecret } from "./sheets.js";
import { state, update, watch } from "./state.js";
import { ask, RETRY_MILLISECONDS } from "./table.js";

const LONG_MENU = 24;
const HEADINGS = {
  all: "Every move",
  prepare: "Preparation",
  amend: "Amend the latest command",
  ask: "Ask the referee",
  rules: "House rules",
};
const BUTTONS = { large: "leads", chips: "other", amounts: "amount" };

/** What the page adds to the menus that the table sends. @type {(topic: string, groups: Group[]) => Group[]} */
let complete = (_, groups) => groups;

/** Counts requests, so that a slow answer never replaces a later one. */
let asked = 0;

/**
 * `about/NAME`, `row/NAME<newline>LABEL`, `entry/FIRST/LAST/NUMBER`, `ruling/EVENT`, a key of `HEADINGS`, or
 * none for the first.
 */
export function showTopic(topic) {
  if (topic === "links") return showView(topic);
  if (!state.sending) close();
  update({ topic });
  if (state.view !== "play") showView("play");
  returnToMenu();
}

/** The keyboard follows, unless the referee has gone on to type a line. */
export function returnToMenu() {
  scrollToTop();
  if (!document.activeElement?.closest("#prompt")) $("menu").focus({ preventScroll: true });
}

/** Which of the two scrolls depends on the width of the screen. */
export function scrollToTop() {
  for (const id of ["side", "play"]) $(id).scrollTo(0, 0);
}

async function fetchMenu() {
  const [turn, { topic, length }] = [++asked, state];
  try {
    const groups = await ask(`menu?topic=${encodeURIComponent(topic)}`);
    if (turn !== asked) return;
    const [only, ...others] = groups.flatMap((group) => group.moves);
    const justTapped = topic.startsWith("row/") && state.menu?.topic !== topic && !state.draft;
    if (justTapped && only && !(only.topic || only.now || others.length)) {
      update({ topic: "", listed: length });
      return open(only);
    }
    // A menu that is redrawn loses the keyboard's place.
    const same = JSON.stringify({ topic, groups }) === JSON.stringify(state.menu);
    update({ listed: length, ...(same ? {} : { menu: { topic, groups } }) });
  } catch (error) {
    if (error.status === 409) notice("menu", error.message);
    if (!error.status) setTimeout(() => turn === asked && fetchMenu(), RETRY_MILLISECONDS);
  }
}

/** The names that a move's form starts with, where nothing else on the screen gives them. @param {Move} move */
function namesIn({ tapped = {}, title }) {
  const named = (key) => state.feed.sheet(key, state.feed.beats.length - 1) && !title.includes(key);
  return state.topic ? "" : Object.values(tapped).flat().filter(named).join(", ");
}

/** What is chosen beside each row of amounts, by its title. @type {Map<string, Record<string, string[]>>} */
const toggled = new Map();

/** @param {Group} group */
function drawToggles({ title, toggles = [] }) {
  const chosen = toggled.get(title) ?? {};
  const chips = toggles.map(([field, key, words]) => {
    const on = chosen[field]?.[0] === key;
    const onclick = () => {
      toggled.set(title, { ...chosen, [field]: on ? [] : [key] });
      drawMenu();
      all($("menu"), ".toggles button")
        .find((chip) => chip.dataset.label === words)
        ?.focus({ preventScroll: true });
    };
    return h("button.option", { "aria-pressed": String(on), "data-label": words, onclick }, words);
  });
  return chips.length > 0 && h("div.chips.toggles", chips);
}

/** @param {Move} move @param {Group} group */
function drawMove(move, { style, title }) {
  const tapped = { ...move.tapped, ...toggled.get(title) };
  const whole = style === "amounts" ? { ...move, title, tapped } : move;
  const onclick = ({ detail }) => {
    if (move.topic) showTopic(move.topic);
    // The second half of a double tap would land on whatever the menu has become.
    else if (!(move.now && detail > 1)) open(whole);
  };
  const bare = style === "chips" || style === "amounts";
  const button = h(
    `button.${BUTTONS[style] ?? "listed"}`,
    {
      "data-wire": move.topic ? null : move.wire,
      "data-topic": move.topic || null,
      title: move.about,
      onclick,
    },
    h("b", unbroken(move.title)),
    isHidden(move.title) && drawSecret(),
    !bare && h("small", (style === "large" && namesIn(move)) || move.about),
  );
  const details = h(
    "button.details",
    {
      title: "With details",
      "aria-label": `${move.title}, with details`,
      onclick: () => open({ ...move, now: false }),
    },
    "⋯",
  );
  return h("div.offer", button, move.now && style !== "amounts" && details);
}

/** @param {Group} group */
function drawGroup(group) {
  const { title, style, moves, advice } = group;
  const tucked = style === "tucked";
  return h(
    tucked ? "details.group" : "section.group",
    { "data-title": title },
    title && h(tucked ? "summary" : "h4", { "aria-level": !tucked && 2 }, title),
    advice && h("p.advice", advice),
    drawToggles(group),
    h(
      `div.${tucked ? "rows" : style}`,
      moves.map((move) => drawMove(move, group)),
    ),
  );
}

/** It is kept, with its words, when news redraws the menu. */
const finder = /** @type {HTMLInputElement} */ (
  h("input", { id: "find", type: "search", autocomplete: "off" })
);

function narrow() {
  const words = folded(finder.value).split(/\s+/).filter(Boolean);
  for (const offer of all($("menu"), "#find ~ .group .offer")) {
    const text = folded(offer.textContent ?? "");
    offer.hidden = !words.every((word) => text.includes(word));
  }
  for (const group of all($("menu"), "details.group"))
    group.toggleAttribute("open", words.length > 0);
}

function drawHeading(topic) {
  const [kind, ...rest] = topic.split("/");
  const seq = (kind === "entry" || kind === "ruling") && Number(rest.at(-1));
  const [name, part] = rest.join("/").split("\n");
  const thing = present([name, kind === "row" && part]).join(": ");
  const title = HEADINGS[kind] ?? (seq ? `Event ${seq}` : thing);
  const beat = seq && state.feed.beats[state.feed.find(seq)];
  return [
    h(
      "header",
      h("h2", kind === "ruling" ? `A ruling on event ${seq}` : title),
      h("button", { onclick: () => showTopic("") }, "Back"),
    ),
    beat && h("ol", drawBeat(beat)),
  ];
}

/** The search stands above what it narrows: the moves that are tucked away, or all of a long menu. */
function drawMenu() {
  const { topic, menu } = state;
  document.body.toggleAttribute("data-choosing", Boolean(topic));
  $("menu").dataset.kind = topic.split("/")[0];
  const groups = menu?.topic === topic ? complete(topic, menu.groups) : [];
  const rows = groups.flatMap((group) => (group.style === "rows" ? group.moves : []));
  const from = rows.length > LONG_MENU ? 0 : groups.findIndex(({ style }) => style === "tucked");
  finder.placeholder = finder.ariaLabel = topic === "rules" ? "Find a rule" : "Find a move";
  fill(
    $("menu"),
    topic && drawHeading(topic),
    groups.map((group, n) => [n === from && finder, drawGroup(group)]),
    from >= 0 && h("p.small", { id: "unfound" }, "Nothing else matches."),
  );
  narrow();
}

/** @param {() => unknown} wanted Whether there is a menu to fetch now. */
export function startMenu(wanted, additions = complete) {
  complete = additions;
  finder.oninput = narrow;
  watch(["topic", "made"], () => {
    finder.value = "";
    toggled.clear();
  });
  watch(["epoch", "length", "topic"], () => wanted() && fetchMenu());
  watch(["topic", "menu", "made"], () => keepingFocus($("menu"), drawMenu));
}
