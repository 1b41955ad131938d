// What forms remember: the choices of a roll that was made, and the words of a form that was left.

import { PAGE } from "./state.js";
import { store, stored } from "./storage.js";

const HABITS = `legendlog/${PAGE.campaign}/${PAGE.seat}/habits`;

/** For each move, what it last rolled with. @type {Record<string, Record<string, string[]>>} */
const habits = stored("sessionStorage", HABITS) ?? {};
/** @type {Map<string, Draft>} */
const shelf = new Map();

/** Hob's attack and Nob's are two moves. @param {Move} move */
const keyOf = ({ wire, tapped = {}, written = {}, proposal, proposing }) =>
  JSON.stringify([wire, tapped, written, proposal, Boolean(proposing)]);

/** @param {Move} move */
export const habitsOf = (move) => habits[keyOf(move)] ?? {};

/** Whether these very keys came from memory, and not from a tap. @param {Move} move */
export const isHabit = (move, keys) => Object.values(habitsOf(move)).includes(keys);

/**
 * A target, a weapon and dice are kept. Tags, advantage, secrecy and physical dice belong to one roll.
 * @param {Draft} draft
 */
export function keepHabits({ move, fields, tapped, written, preview }) {
  if (!preview.rolls) return;
  const lasting = fields.filter(
    ({ name, kind, rare }) => kind === "one" && !rare && name[0] !== "+",
  );
  const keysOf = ({ name, control }) =>
    control === "dice" && written[name] ? [written[name]] : (tapped[name] ?? []);
  const chosen = lasting.map((field) => [field.name, keysOf(field)]);
  habits[keyOf(move)] = Object.fromEntries(chosen.filter(([, keys]) => keys.length));
  store("sessionStorage", HABITS, habits);
}

/** @param {Draft} draft */
export function shelve(draft) {
  const { move, written, line } = draft;
  const typed = Object.entries(written).some(
    ([name, text]) => text && text !== move.written?.[name],
  );
  if (typed || (!move.wire && line.trim() !== PAGE.seat)) shelf.set(keyOf(move), draft);
}

/** @param {Move} move */
export function unshelve(move) {
  const draft = shelf.get(keyOf(move));
  shelf.delete(keyOf(move));
  return draft;
}
