// Buttons that write a field's text: amounts, tiers, a foe's limits and dice. Its box still works.

import { h, signed } from "./dom.js";

/** @typedef {(field: Field, text: string, write: (text: string) => void) => unknown} Control */

const NUMBERS_SHOWN = 12;
const SIDES = [4, 6, 8, 10, 12, 20, 100];

const key = (label, onclick, pressed, name = label) =>
  h(
    "button.option",
    { type: "button", "data-label": name, "aria-pressed": pressed?.toString(), onclick },
    label,
  );

/** The first few numbers of a field's range, from 1 if it reaches that far. @param {Field} field */
function numbersOf({ low, high }) {
  const first = high < 1 ? low : Math.max(low, 1);
  return Array.from({ length: Math.min(NUMBERS_SHOWN, high - first + 1) }, (_, n) => first + n);
}

/** @type {Control} */
function amount(field, text, write) {
  const step = (by) => () =>
    write(String(Math.max(field.low, Math.min(field.high, (Number(text) || 0) + by))));
  const number = (n) => key(String(n), () => write(text === `${n}` ? "" : `${n}`), text === `${n}`);
  return [
    (field.required || field.usual) && h("div.pad", numbersOf(field).map(number)),
    h("div.stepper", key("−", step(-1), undefined, "less"), key("+", step(1), undefined, "more")),
  ];
}

/** Each entry is a name and then its number, as in "wounded 2". @type {Control} */
function tiers(field, text, write) {
  const many = field.kind === "many";
  const entries = (many ? text.split(",") : [text])
    .map((entry) => /^(.*?)(?:[- ](\d+))?$/s.exec(entry.trim())?.slice(1) ?? [])
    .filter(([name]) => name);
  const save = (list) => write(list.map((entry) => entry.join(" ").trim()).join(", "));
  const toggle = (name) => {
    const others = entries.filter(([own]) => own !== name);
    const [first] = numbersOf(field);
    save(others.length < entries.length ? others : [...(many ? others : []), [name, first]]);
  };
  const isIn = (name) => entries.some(([own]) => own === name);
  const drawEntry = (/** @type {string[]} */ [name, tier], place) => {
    const number = (n) => {
      const off = tier === `${n}` && field.control === "tiers";
      const set = () => save(entries.map((old, i) => (i === place ? [name, off ? "" : n] : old)));
      return key(String(n), set, tier === `${n}`, `${name} ${n}`);
    };
    const label = field.control === "tiers" && !many ? "Tier" : name;
    return h(
      "div.pad",
      { role: "group", "aria-label": name },
      h("span", label),
      numbersOf(field).map(number),
    );
  };
  return [
    h(
      "div.chips",
      field.names.map((name) => key(name, () => toggle(name), isIn(name))),
    ),
    entries.map(drawEntry),
  ];
}

/** The text is a sum and then perhaps an edge, as in "d20 + strength adv". @type {Control} */
function dice(field, text, write) {
  const [, edge = ""] = field.edges.find(([, word]) => text.endsWith(` ${word}`)) ?? [];
  const sum = text.slice(0, text.length - edge.length).trim();
  const terms = sum ? sum.replace(/ - (\d+)$/, " + -$1").split(" + ") : [];
  const save = (list, word = edge) =>
    write(`${list.join(" + ").replaceAll("+ -", "- ")} ${word}`.trim());
  const constant = /^-?\d+$/.test(terms.at(-1) ?? "") ? terms.slice(-1) : [];
  const rest = terms.slice(0, terms.length - constant.length);
  const addDie = (sides) => () => {
    const place = rest.findIndex((term) => RegExp(`^\\d*d${sides}$`).test(term));
    const more = (term) => `${(Number.parseInt(term, 10) || 1) + 1}d${sides}`;
    const named = rest.filter((term) => field.figures.some(([name]) => name === term));
    const dice = rest.filter((term) => !named.includes(term));
    if (place < 0) save([...dice, `d${sides}`, ...named, ...constant]);
    else save(terms.map((term, n) => (n === place ? more(term) : term)));
  };
  const add = (by) => () => save([...rest, Number(constant[0] ?? 0) + by].filter(Boolean));
  const figure = ([name, value]) => {
    const others = rest.filter((term) => term !== name);
    const on = others.length < rest.length;
    const toggle = () => save([...others, ...(on ? [] : [name]), ...constant]);
    return key(`${name} ${signed(value)}`, toggle, on, name);
  };
  const lean = ([label, word]) =>
    key(label, () => save(terms, word === edge ? "" : word), word === edge);
  return [
    h(
      "div.pad",
      SIDES.map((sides) => key(`d${sides}`, addDie(sides))),
    ),
    h(
      "div.chips",
      field.figures.map(figure),
      key("+1", add(1)),
      key("−1", add(-1)),
      field.edges.map(lean),
      key("Clear", () => write("")),
    ),
  ];
}

/** @type {Record<string, Control | undefined>} */
export const CONTROLS = { amount, tiers, limits: tiers, dice };
