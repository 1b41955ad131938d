// The fields of a move's form.

import { notice } from "./alarms.js";
import { CONTROLS } from "./controls.js";
import { $, all, capital, fill, h, present } from "./dom.js";
import { change, chosen, gone } from "./draft.js";
import { drawSecret } from "./sheets.js";
import { state } from "./state.js";
import { upload } from "./table.js";

const LONG_LIST = 8;

const isHidden = (name) => state.feed.sheet(name, state.feed.beats.length - 1)?.veil === true;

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
  const advice =
    field.kind === "many" ? "with commas between" : field.options.length > 0 && "or type another";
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
    h("div.chips"),
    field.typed &&
      h("input", {
        type: field.typed,
        "aria-label": field.label,
        placeholder: capital(present([field.hint, advice]).join(", ")),
        value: written,
        autocomplete: "off",
        oninput,
      }),
    field.control && h("div.control"),
  );
}

/**
 * A chip for each label. Where a label has several options, such as signs, taps go round them.
 * @param {Draft} draft @param {Field} field
 */
function drawOptions(draft, field, input) {
  const keys = chosen(draft, field);
  const groups = new Map();
  for (const [key, label, mark] of field.options)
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
  return [lost, chips];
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
    }
    // Typing draws a form again at each letter, and most of its chips stay as they are.
    const hidden = field.options.map(([, label]) => isHidden(label));
    const text = draft.written[field.name] ?? "";
    const offered = field.control && [text, field.names, field.figures, field.low, field.high];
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
