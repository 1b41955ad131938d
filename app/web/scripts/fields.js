// The fields of a move's form.

import { notice } from "./alarms.js";
import { CONTROLS } from "./controls.js";
import { $, all, capital, fill, folded, h, present } from "./dom.js";
import { change, chosen, gone } from "./draft.js";
import { drawSecret } from "./sheets.js";
import { state } from "./state.js";
import { upload } from "./table.js";

const LONG_LIST = 8;
/** A list that is longer than this is searched. */
const MOST_CHIPS = 60;
const MOST_FOUND = 24;

const sheetOf = (name) => state.feed.sheet(name, state.feed.beats.length - 1);
export const isHidden = (name) => sheetOf(name)?.veil === true;
/** @param {Field} field */
const isSearched = ({ kind, options }) => kind === "one" && options.length > MOST_CHIPS;

/** @param {Field} field */
function choose(field, keys, text, typing = false) {
  const { tapped, written } = /** @type {Draft} */ (state.draft);
  const patch = {
    tapped: { ...tapped, [field.name]: keys },
    written: { ...written, [field.name]: text },
  };
  change(patch, typing);
}

/** Text takes the place of a single choice, and adds to several. @param {Field} field */
function write(field, text, typing = false) {
  const kept = field.kind === "many" ? state.draft?.tapped[field.name] : [];
  choose(field, kept ?? [], text, typing);
}

/** @param {Field} field @param {File} file */
async function attach(field, file) {
  const { move } = /** @type {Draft} */ (state.draft);
  try {
    const path = await upload("upload", file);
    if (state.draft?.move === move) choose(field, [], path);
  } catch (error) {
    notice("unsent", `${file.name} was not sent. ${error.message}`);
  }
}

/** @param {Draft} draft @param {Field} field */
function drawField(draft, field, tucked) {
  const oninput = ({ target }) =>
    target.files
      ? target.files[0] && attach(field, target.files[0])
      : write(field, target.value.trim(), true);
  const other = isSearched(field) ? `search all ${field.options.length}` : "or type another";
  const advice = field.kind === "many" ? "with commas between" : field.options.length > 0 && other;
  const placeholder = capital(present([field.hint, advice]).join(", "));
  const box = { "aria-label": field.label, placeholder, autocomplete: "off", oninput };
  const written = draft.written[field.name];
  const used = written || draft.tapped[field.name]?.length;
  return h(
    `${tucked && !used ? "details" : "div"}.field.${field.rare && !used ? "rare" : ""}`,
    {
      "data-field": field.name,
      "data-kind": field.kind,
      "data-control": field.control || null,
      role: "group",
      "aria-label": field.label,
    },
    h(
      tucked && !used ? "summary" : "h4",
      { "aria-level": !(tucked && !used) && 3 },
      capital(field.label),
      !field.required && !field.usual && h("small", " optional"),
    ),
    isSearched(field) && h("input", { ...box, type: "search", value: written }),
    h("div.chips"),
    field.typed === "lines"
      ? h("textarea", { ...box, rows: 6, spellcheck: "false" }, written)
      : field.typed &&
          !isSearched(field) &&
          h("input", { ...box, type: field.typed, value: written }),
    field.control && h("div.control"),
  );
}

/** What is chosen, and then what the search finds. @param {Field} field */
function found(field, keys, text) {
  const words = folded(text).split(/\s+/);
  const fits = (label) => words.every((word) => folded(label).includes(word));
  const shown = field.options.filter(([key, label]) =>
    keys.length ? keys.includes(key) : fits(label),
  );
  return shown.slice(0, text ? MOST_FOUND : LONG_LIST);
}

/**
 * Chips that choose all of one kind, or all of one name. They leave out a hidden one, which would
 * make the whole move secret.
 * @param {Field} field @param {(keys: string[]) => void} set
 */
function drawGroups(field, keys, set) {
  const known = field.options.filter(([, label]) => sheetOf(label) && !isHidden(label));
  const groups = new Map();
  for (const nameOf of [(label) => sheetOf(label)?.kind, (label) => label.replace(/ \d+$/, "")]) {
    for (const name of new Set(known.map(([, label]) => nameOf(label)))) {
      const members = known.filter(([, label]) => nameOf(label) === name).map(([key]) => key);
      if (members.length > 2 && !groups.has(`${members}`))
        groups.set(`${members}`, [name, members]);
    }
  }
  return [...groups.values()].map(([name, members]) => {
    const on = members.every((key) => keys.includes(key));
    const others = keys.filter((key) => !members.includes(key));
    const onclick = () => set(on ? others : [...others, ...members]);
    const label = `Every ${name}`;
    return h(
      "button.option.every",
      { type: "button", "aria-pressed": String(on), "data-label": label, onclick },
      label,
    );
  });
}

/**
 * A chip for each label. Where a label has several options, such as signs, taps go round them.
 * @param {Draft} draft @param {Field} field
 */
function drawOptions(draft, field, input) {
  const keys = chosen(draft, field);
  const groups = new Map();
  const text = draft.written[field.name] ?? "";
  for (const [key, label, mark] of isSearched(field) ? found(field, keys, text) : field.options)
    groups.set(label, [...(groups.get(label) ?? []), { key, mark }]);
  const replace = (old, next) => {
    const many = field.kind === "many";
    if (input && !many) input.value = "";
    const others = many ? keys.filter((key) => !old.includes(key)) : [];
    choose(field, next ? [...others, next] : others, input?.value.trim() ?? "");
  };
  const chips = [...groups].map(([label, options]) => {
    const place = options.findIndex(({ key }) => keys.includes(key));
    const marks = (place < 0 ? options : [options[place]]).map(({ mark }) => mark).join("");
    const shown = marks.length > 1 && /^[+-]+$/.test(marks) ? "±" : marks.replace("-", "−");
    // A choice that is needed is changed by tapping another, and never taken away.
    const stays = field.required && field.kind === "one";
    const next = options[stays ? (place + 1) % options.length : place + 1];
    const onclick = () =>
      replace(
        options.map(({ key }) => key),
        next?.key,
      );
    return h(
      "button.option",
      {
        type: "button",
        "aria-pressed": String(place >= 0),
        "data-label": label,
        "data-mark": marks,
        onclick,
      },
      shown && h("b", shown),
      field.kind === "flag" ? capital(field.label) : label,
      isHidden(label) && drawSecret(),
    );
  });
  const lost = gone(draft, field).map((key) =>
    h(
      "button.option.gone",
      { type: "button", onclick: () => replace([key]) },
      h("s", field.kind === "flag" ? field.label : key),
      " ✕",
    ),
  );
  const every = field.kind === "many" && drawGroups(field, keys, (now) => choose(field, now, text));
  return [lost, every, chips];
}

/** Each field keeps its element, so that typing and the keyboard's place outlast a preview. @param {Draft} draft */
export function drawFields(draft) {
  const { fields } = draft;
  const focused = document.activeElement?.closest("#fields button")?.getAttribute("data-label");
  const focusedField = document.activeElement?.closest(".field");
  for (const old of all($("fields"), ".field")) {
    if (!fields.some(({ name }) => name === old.dataset.field)) old.remove();
  }
  const isLong = ({ options }) =>
    options.length > LONG_LIST && options.some(([key]) => key.length > 2);
  const firstLong = fields.find(isLong);
  fields.forEach((field, n) => {
    let element = all($("fields"), ".field").at(n);
    if (element?.dataset.field !== field.name) {
      const tucked = !field.required && isLong(field) && field !== firstLong;
      element = $("fields").insertBefore(drawField(draft, field, tucked), element ?? null);
      if (!n && !field.picked.length) all(element, "[type=search], textarea")[0]?.focus();
    }
    // Typing draws a form again at each letter, and most of its chips stay as they are.
    const hidden = field.options.map(([, label]) => isHidden(label));
    const text = draft.written[field.name] ?? "";
    const offered = (field.control || isSearched(field)) && [
      text,
      field.names,
      field.figures,
      field.low,
      field.high,
    ];
    const shows = JSON.stringify([field.options, hidden, chosen(draft, field), offered]);
    if (element.dataset.shows === shows) return;
    element.dataset.shows = shows;
    const input = element.querySelector("input");
    fill(element.querySelector(".chips"), drawOptions(draft, field, input));
    const control = CONTROLS[field.control];
    if (!control || !input) return;
    if (input.value.trim() !== text) input.value = text;
    fill(
      element.querySelector(".control"),
      control(field, text, (words) => write(field, words)),
    );
  });
  if (focusedField)
    all(focusedField, "button")
      .find((chip) => chip.dataset.label === focused)
      ?.focus({ preventScroll: true });
}
