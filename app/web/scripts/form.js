// The form of the move that is being filled in.

import { notice } from "./alarms.js";
import { startBack } from "./back.js";
import { drawModifiers, drawOdds } from "./dice.js";
import { $, capital, fill, h, linesOf, unbroken, within } from "./dom.js";
import { canPress, change, close, gone, press, remedy, send } from "./draft.js";
import { drawFields } from "./fields.js";
import { returnToMenu, scrollToTop } from "./menu.js";
import { drawReveal } from "./popup.js";
import { PAGE, state, watch } from "./state.js";
import { NOT_KNOWN_YET } from "./table.js";

/** The move whose form is in the document. @type {Move | undefined} */
let drawn;

/** @param {Draft} draft */
function drawFrame({ move, line }) {
  const oninput = ({ target }) => change({ line: target.value }, true);
  const showRare = () => $("move").toggleAttribute("data-more", true);
  $("move").removeAttribute("data-more");
  fill(
    $("move"),
    h(
      "header",
      h("h2", { id: "heading", tabindex: -1 }),
      h("button", { type: "button", onclick: close }, "Back"),
    ),
    h("div", { id: "present" }),
    h(
      "fieldset",
      { id: "fields" },
      !move.wire &&
        (move.proposal
          ? h("p", h("code", line))
          : h("input", { "aria-label": "Your line", value: line, autocapitalize: "off", oninput })),
    ),
    h("div", { id: "prepares" }),
    h("button", { id: "more", type: "button", onclick: showRare }),
    h(
      "p.small",
      { id: "about" },
      move.about.replace(/[^.]$/, "$&."),
      " ",
      h("span", { id: "help" }),
    ),
    h(
      "div",
      { id: "commit" },
      h("div", { id: "reveal" }),
      h("div", { id: "forecast", role: "status" }),
      h("button.primary", { id: "do" }),
    ),
  );
  $("heading").focus({ preventScroll: true });
}

/** What the seat's sheet now says of a setting that the move is named for. @param {Move} move */
function presentSettings(move) {
  const { feed } = state;
  const sections = feed.sheet(PAGE.seat, feed.beats.length - 1)?.sections ?? [];
  return sections
    .flatMap((section) => (section.style === "history" ? [] : section.rows))
    .filter(
      ({ label, value }) =>
        typeof value === "string" &&
        ` ${move.title} `.toLowerCase().includes(` ${label.toLowerCase()} `),
    )
    .map(({ value }) => `At present: ${value}.`);
}

/** @param {{ words: string, basis?: number }} failure */
function explained({ words, basis = Infinity }) {
  const { feed } = state;
  const since = feed.beats.slice(feed.find(basis)).filter((beat) => beat.seq > basis);
  const actors = since.map((beat) => feed.line(beat.seq).data?.args?.who);
  const rival = actors.find((who) => who !== PAGE.seat && feed.seats.has(who));
  if (rival) return `${rival} went first. ${words}`;
  return since.length ? `Something else happened first. ${words}` : words;
}

/** @param {Draft} draft */
function problemOf(draft) {
  if (state.sending) return state.sending.doubtful && NOT_KNOWN_YET;
  if (draft.failure) return explained(draft.failure);
  const [lost] = draft.fields.flatMap((field) => gone(draft, field));
  return lost
    ? `${lost} can no longer be chosen. Tap it away, or tap another.`
    : draft.preview.problem;
}

/** Why the button is off, since the field may be out of sight. @param {Draft} draft */
function drawNeeded({ fields, preview }) {
  const empty = preview.line
    ? []
    : fields.filter(({ required, picked }) => required && !picked.length);
  const labels = empty.map(({ label }) => capital(label)).join(", ");
  return labels && h("p.small", { id: "needed" }, `Still to fill in: ${labels}`);
}

/** @param {Draft} draft */
function verbOf({ move, preview }) {
  if (move.proposing) return "Ask the referee";
  if (PAGE.gm && move.proposal) return "Accept";
  if (preview.reveals?.length) return "Publish these words";
  if (preview.prepares?.length) return "Prepare";
  if (preview.rolls) return "Roll";
  if (!move.wire) return "Send";
  return preview.title || move.title;
}

/** A title that names a choice gives way once that choice is changed. @param {Draft} draft */
function titleOf({ move, tapped, preview }) {
  const same = Object.entries(move.tapped ?? {}).every(
    ([name, keys]) => `${keys}` === `${tapped[name] ?? ""}`,
  );
  return same || move.proposal ? move.title : preview.title || move.title;
}

/** @param {KeyboardEvent} event */
function pressEnter(event) {
  if (event.key !== "Enter" || event.isComposing || !within(event, "input:not([type=file])"))
    return;
  event.preventDefault();
  if (!state.draft?.preview.reveals?.length) press();
}

/** What can be done about words that hold a secret name. @param {Draft} draft */
function drawSecretChoice({ fields, tapped }) {
  const hide = () => {
    change({ tapped: { ...tapped, "+secret": ["yes"] } });
    press();
  };
  return h(
    "div.chips",
    fields.some(({ name }) => name === "+secret") &&
      h("button.option", { type: "button", onclick: hide }, "Keep it secret"),
    h("button.option", { type: "button", onclick: () => send(true) }, "Publish it"),
  );
}

/** A one-line box would join the lines, and so publish a secret one as part of another. */
function refuseLines(event) {
  const text = (event.clipboardData ?? event.dataTransfer)?.getData("text/plain") ?? "";
  if (linesOf(text).length < 2 || !within(event, "input:not([type=file])")) return;
  event.preventDefault();
  notice("unsent", "That is several lines, and this box takes one. Paste them one at a time.");
}

/** @param {Preview} preview */
const drawRemedies = ({ remedies = [], remedy_titles: titles = [] }) =>
  remedies.map((line, n) =>
    h("button.option", { type: "button", onclick: () => remedy(line) }, titles[n] ?? capital(line)),
  );

/** @param {string[]} sentences */
const drawParagraph = ([first, ...rest]) =>
  h(
    "section",
    h("h3", first.replaceAll("`", "")),
    rest.map((sentence) => h("p", sentence)),
  );

function drawForm() {
  const { sending } = state;
  const draft = state.draft?.hurried === "hidden" && !sending?.doubtful ? null : state.draft;
  $("moves").inert = Boolean(state.draft);
  $("move").hidden = !draft;
  $("moves").hidden = Boolean(draft);
  document.body.toggleAttribute("data-drafting", Boolean(draft));
  if (draft?.move !== drawn) {
    drawn = draft?.move;
    if (draft) drawFrame(draft);
    else fill($("move"));
    if (draft) scrollToTop();
    else returnToMenu();
  }
  if (!draft) return;
  const { move, preview } = draft;
  $("heading").textContent = unbroken(titleOf(draft));
  if (move.wire) drawFields(draft);
  $("fields").disabled = Boolean(sending);
  if (preview.help) $("help").textContent = preview.help;
  const rare = draft.fields.filter((field) => field.rare).map(({ label }) => label);
  $("more").textContent = `More: ${rare.slice(0, 2).join(", ")}${rare.length > 2 ? "…" : ""}`;
  const remarks = preview.remarks?.map((words) => h("p", words));
  fill($("present"), Boolean(PAGE.seat) && presentSettings(move), !preview.rolls && remarks);
  const paragraphs = [...(preview.prepares ?? []), preview.describes ?? []];
  fill($("prepares"), paragraphs.filter((each) => each.length).map(drawParagraph));
  fill($("reveal"), drawReveal(preview.reveals));
  const problem = problemOf(draft);
  const sound = draft.fields.every((field) => !gone(draft, field).length);
  $("forecast").ariaBusy = String(!draft.ready && !problem);
  fill(
    $("forecast"),
    problem ? h("p.problem", problem) : drawNeeded(draft),
    draft.failure?.namesSecret && drawSecretChoice(draft),
    !sending && Boolean(preview.remedies?.length) && h("div.chips", drawRemedies(preview)),
    preview.rolls && Boolean(remarks?.length) && h("div.remarks", remarks),
    sound && Boolean(preview.modifiers?.length) && drawModifiers(preview.modifiers),
    sound && Boolean(preview.odds?.length) && drawOdds(preview.odds),
  );
  $("do").disabled = !canPress(draft);
  $("do").textContent = sending || draft.hurried ? "Sending…" : verbOf(draft);
}

export function startForm() {
  startBack();
  watch(["draft", "sending", "length"], drawForm);
  // The focus moves only once a tap is over, or the form would shift between the press and the tap.
  $("move").onmousedown = (event) =>
    void (within(event, "button, summary") && event.preventDefault());
  $("move").addEventListener(
    "click",
    (event) => within(event, "button, summary")?.focus({ preventScroll: true }),
    true,
  );
  $("move").onkeydown = pressEnter;
  $("move").onpaste = $("move").ondrop = refuseLines;
  $("move").onsubmit = (event) => {
    event.preventDefault();
    press();
  };
}
