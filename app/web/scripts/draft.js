// Filling in a move and sending it. The table says what the rules allow; form.js draws it.

import { notice } from "./alarms.js";
import { h } from "./dom.js";
import { habitsOf, isHabit, keepHabits, shelve, unshelve } from "./memory.js";
import { popUp } from "./popup.js";
import { alarm, PAGE, state, update, watch } from "./state.js";
import { store, stored } from "./storage.js";
import { ask, deliver, propose, RETRY_MILLISECONDS, randomHex, settle } from "./table.js";

const UNDER_WAY = `legendlog/${PAGE.campaign}/${PAGE.seat}/under way`;

const TYPING_MILLISECONDS = 200;

/** Counts the reasons to ask for a preview again: each tap, each letter and each piece of news. */
let changes = 0;
/** The move whose preview is on its way. It asks for no other meanwhile. @type {Move | null} */
let awaited = null;
let timer = 0;

/** @param {Partial<Draft>} patch */
const edit = (patch) => state.draft && update({ draft: { ...state.draft, ...patch } });

/** @param {Field} field */
const offers = (field, key) => field.options.some(([own]) => own === key);

/** What is chosen, by a tap or else by default. @param {Draft} draft @param {Field} field */
export const chosen = (draft, field) =>
  draft.tapped[field.name] ?? field.picked.filter((key) => offers(field, key));

/** Choices that the rules no longer allow. Only a tap replaces them. @param {Draft} draft */
export const gone = (draft, field) =>
  (draft.tapped[field.name] ?? []).filter((key) => !offers(field, key));

/** Its button works ahead of the latest preview, and the move then waits for that. @param {Draft} draft */
export const canPress = (draft) =>
  Boolean(draft.preview.line && !state.sending) &&
  draft.fields.every((field) => !gone(draft, field).length);

/** A move that happens on its tap shows its form only if the table objects. @param {Move} move */
export function open(move) {
  if (state.draft && !state.sending) shelve(state.draft);
  const kept = move.now ? undefined : unshelve(move);
  const { tapped = {}, written = {}, line = `${PAGE.seat} ` } = kept ?? move;
  const blank = { fields: [], preview: {}, ready: false, basis: 0, seen: state.listed };
  const habits = move.now || kept ? {} : habitsOf(move);
  const hurried = move.now ? "hidden" : undefined;
  update({ draft: { ...blank, move, tapped, written, line, habits, hurried } });
  consult();
}

/** What was typed is there again when the same move is next opened. */
export function close() {
  if (state.draft && !state.sending) shelve(state.draft);
  update({ draft: null });
}

/** The table hears of `typing` once it pauses. @param {Partial<Draft>} patch */
export function change(patch, typing = false) {
  edit({ ...patch, ready: false, failure: undefined, hurried: undefined });
  consult(typing ? TYPING_MILLISECONDS : 0);
}

/** Send the form, once the table has seen its last tap or letter. */
export function press() {
  if (state.draft?.ready) return send();
  edit({ hurried: "pressed" });
  consult();
}

/** The table's fields, with what it filled in, and with any that has lost all its options. */
function merged(/** @type {Draft} */ draft, /** @type {Field[]} */ offered) {
  const fields = [...offered];
  draft.fields.forEach((old, n) => {
    if (draft.tapped[old.name]?.length && !offered.some(({ name }) => name === old.name)) {
      fields.splice(n, 0, { ...old, options: [], picked: [] });
    }
  });
  const tapped = { ...draft.tapped };
  for (const field of offered) {
    if (tapped[field.name]?.length || draft.written[field.name]) continue;
    // A foe that stood alone is as good as tapped, and the next to stand alone is not.
    if (field.required) tapped[field.name] = field.picked;
    else delete tapped[field.name];
  }
  return { fields, tapped };
}

/** A form as the table takes it: the command's wire name and its fields. @param {Draft} draft */
function sent({ move, tapped, written, line }) {
  const { wire, proposal } = move;
  const keys = (field) => [field, [...(tapped[field] ?? []), written[field] ?? ""]];
  const fields = Object.fromEntries(Object.keys({ ...tapped, ...written }).map(keys));
  return wire ? { wire, fields, proposal } : { line, proposal };
}

/** Choose again what was chosen last time, for as long as the rules allow it. @param {Draft} draft */
function followHabits({ move, tapped, written, habits, fields }) {
  const [keys, texts, left] = [{ ...tapped }, { ...written }, { ...habits }];
  for (const field of fields) {
    const { name } = field;
    const [habit, own] = [habits[name], tapped[name]];
    if (own && isHabit(move, own) && !offers(field, own[0])) delete keys[name];
    else if (habit && (offers(field, habit[0]) || field.control === "dice")) {
      delete left[name];
      if (own?.length || written[name]) continue;
      if (offers(field, habit[0])) keys[name] = habit;
      else texts[name] = habit[0];
    }
  }
  const same = fields.every(
    ({ name }) => keys[name] === tapped[name] && texts[name] === written[name],
  );
  edit({ tapped: keys, written: texts, habits: left, ready: same });
  return !same;
}

function consult(wait = 0) {
  changes += 1;
  clearTimeout(timer);
  timer = wait && setTimeout(consult, wait);
  if (!wait && state.draft && awaited !== state.draft.move) fetchPreview(state.draft);
}

/** @param {Draft} draft */
async function fetchPreview(draft) {
  const [turn, basis, { move }] = [changes, state.length, draft];
  awaited = move;
  const request = { ...sent(draft), proposing: move.proposing };
  const answer = await ask("preview", request).catch((error) => error);
  if (awaited === move) awaited = null;
  if (!state.draft || state.draft.move !== move) return;
  if (turn !== changes && !timer) consult();
  // A preview of earlier choices is dropped.
  if (JSON.stringify(sent(state.draft)) !== JSON.stringify(sent(draft))) return;
  if (answer instanceof Error) {
    edit({ preview: { problem: answer.message }, ready: false, hurried: undefined });
    if (!("status" in answer)) consult(RETRY_MILLISECONDS);
  } else take(state.draft, answer, basis);
}

/** @param {Draft} draft @param {Preview} preview */
function take(draft, preview, basis) {
  const { fields = [], problem, reveals } = preview;
  const now = { ...draft, ...(problem && !fields.length ? {} : merged(draft, fields)), preview };
  edit({ ...now, basis });
  if (followHabits(now)) return consult();
  // A reveal waits for its button, so that its words are read first.
  if (draft.hurried && canPress(now) && !reveals?.length) send();
  else edit({ hurried: undefined });
}

/** A proposal changes nothing, so it does no harm to send it again. @returns {Promise<Outcome>} */
function putToReferee(form) {
  return propose(form).then(
    () => ({ is: "played", seq: null, last: null, answer: "" }),
    (error) => ({ is: error.status ? "refused" : "unsent", words: error.message }),
  );
}

/** With `publish`, the referee means the players to read a secret name in the form. */
export async function send(publish = false) {
  const { draft } = state;
  if (!draft?.ready || !canPress(draft)) return;
  const { move, preview, basis, seen } = draft;
  const request = randomHex();
  alarm("unsent");
  update({ sending: { request, doubtful: false } });
  edit({ failure: undefined });
  const form = { ...sent(draft), request };
  const promised = PAGE.gm
    ? { seen, publish, shown: preview.line, confirmed: preview.reveals }
    : { issued: preview.issued };
  const doubt = () =>
    state.sending?.request === request && update({ sending: { request, doubtful: true } });
  const { run, length } = state;
  if (!move.proposing) store("sessionStorage", UNDER_WAY, { request, run, length });
  const outcome = await (move.proposing
    ? putToReferee(form)
    : deliver({ ...form, ...promised }, doubt));
  store("sessionStorage", UNDER_WAY, null);
  update({ sending: null });
  const done = outcome.is === "played" && !outcome.names_secret && !outcome.reveals?.length;
  if (!done) edit({ hurried: undefined });
  if (outcome.is === "played" && outcome.names_secret) {
    edit({ failure: { words: outcome.names_secret, namesSecret: true } });
  } else if (outcome.is === "played" && outcome.reveals?.length) {
    edit({ failure: { words: "That now reveals something else. Read it again." } });
    consult();
  } else if (outcome.is === "played") {
    keepHabits(draft);
    if (state.draft?.move === move) update({ draft: null, topic: "", made: state.made + 1 });
    if (outcome.answer) popUp(preview.title ?? move.title, h("pre", outcome.answer));
  } else if (outcome.is === "unknown" || state.draft?.move !== move) {
    // It may yet show in the story, so its form is not left ready to go again.
    if (state.draft?.move === move) update({ draft: null });
    notice("unsent", `“${preview.line}”: ${outcome.words}`);
  } else {
    // The form says what an undo would take back, so the referee has now been told.
    edit({
      seen: state.length,
      failure: { words: outcome.words, basis: outcome.is === "refused" ? basis : undefined },
    });
    if (outcome.is === "refused") consult();
  }
}

/** Run a line that the form's problem advises. The form stays, and is tried again. */
export async function remedy(line) {
  const play = { request: randomHex(), line, seen: state.length };
  update({ sending: { request: play.request, doubtful: false } });
  const outcome = await deliver(play, () =>
    update({ sending: { request: play.request, doubtful: true } }),
  );
  update({ sending: null });
  if (outcome.is !== "played") edit({ failure: { words: outcome.words } });
}

/** After a reload in mid-move, no other is sent until the table has said what became of it. */
async function settleLeftover() {
  const sent = stored("sessionStorage", UNDER_WAY);
  if (!sent) return;
  update({ sending: { request: sent.request, doubtful: true } });
  const outcome = await settle(sent);
  store("sessionStorage", UNDER_WAY, null);
  update({ sending: null });
  if (outcome.is !== "played") notice("unsent", `Your last move: ${outcome.words}`);
}

export function startDrafts() {
  settleLeftover();
  watch(["feed", "length", "connection"], () => state.connection === "Live" && consult());
}
