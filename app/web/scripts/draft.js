// Filling in a move and sending it. The table says what the rules allow; form.js draws it.

import { notice } from "./alarms.js";
import { h } from "./dom.js";
import { popUp } from "./popup.js";
import { alarm, PAGE, state, update, watch } from "./state.js";
import { store, stored } from "./storage.js";
import { ask, deliver, propose, RETRY_MILLISECONDS, randomHex, settle } from "./table.js";

const UNDER_WAY = `legendlog/${PAGE.campaign}/${PAGE.seat}/under way`;

/** Counts previews, so that a slow answer never replaces a later one. */
let asked = 0;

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

/** @param {Draft} draft */
export const canSend = (draft) =>
  Boolean(draft.ready && draft.preview.line && !state.sending) &&
  draft.fields.every((field) => !gone(draft, field).length);

/** @param {Move | null} move */
export function open(move) {
  const { tapped = {}, written = {}, line = `${PAGE.seat} ` } = move ?? {};
  const blank = { fields: [], preview: {}, ready: false, basis: 0, seen: state.listed };
  update({ draft: move && { ...blank, move, tapped, written, line } });
  consult();
}

/** @param {Partial<Draft>} patch */
export function change(patch) {
  edit({ ...patch, ready: false, failure: undefined });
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

async function consult() {
  const [turn, basis] = [++asked, state.length];
  if (!state.draft) return;
  try {
    const { proposing } = state.draft.move;
    const preview = await ask("preview", { ...sent(state.draft), proposing });
    if (turn !== asked || !state.draft) return;
    const barred = preview.problem && !preview.fields.length;
    edit({ preview, basis, ready: true, ...(barred ? {} : merged(state.draft, preview.fields)) });
  } catch (error) {
    if (turn !== asked) return;
    edit({ preview: { problem: error.message }, ready: false });
    if (!error.status) setTimeout(() => turn === asked && consult(), RETRY_MILLISECONDS);
  }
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
  if (!state.draft || !canSend(state.draft)) return;
  const { move, preview, basis, seen } = state.draft;
  const request = randomHex();
  alarm("unsent");
  update({ sending: { request, doubtful: false } });
  edit({ failure: undefined });
  const form = { ...sent(state.draft), request };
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
  if (outcome.is === "played" && outcome.names_secret) {
    edit({ failure: { words: outcome.names_secret, namesSecret: true } });
  } else if (outcome.is === "played" && outcome.reveals?.length) {
    edit({ failure: { words: "That now reveals something else. Read it again." } });
    consult();
  } else if (outcome.is === "played") {
    if (state.draft?.move === move) update({ draft: null, topic: "" });
    if (outcome.answer) popUp(preview.line, h("pre", outcome.answer));
  } else if (outcome.is === "unknown" || state.draft?.move !== move) {
    // It may yet show in the story, so its form is not left ready to go again.
    if (state.draft?.move === move) open(null);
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
