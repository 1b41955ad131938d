// What a log allows, but is worth a look, as replays/verification/hindsight.py finds it.

import { rollNumber } from "./feed.js";
import { PAGE } from "./state.js";

/** The open lines of a secret command that tell nothing of what it did. */
const TELL_NOTHING = [
  "command.sealed",
  "command.retracted",
  "referee.awaited",
  "dice.rolled",
  "session.closed",
];

/** The event numbers of each command. A withheld one reaches to its `command.sealed`, if any. */
function* commands(log, length) {
  let [group, room] = [/** @type {number[]} */ ([]), 0];
  for (let seq = 1; seq <= length; seq++) {
    const { type, data } = log.line(seq);
    if (group.length && (room <= 0 || type === "command.issued")) yield group.splice(0);
    if (group.length) room--;
    else room = type === "command.issued" ? data?.events : type ? 0 : Infinity;
    group.push(seq);
    if (type === "command.sealed" && room === Infinity) {
      if (data?.first > group[0] && data.first <= seq) yield group.splice(0, data.first - group[0]);
      room = 0;
    }
  }
  if (group.length) yield group;
}

/**
 * By kind, the event numbers. `sealed` has the commands that are still withheld.
 * @param {import("./feed.js").FeedStore} log
 */
export function notable(log, length) {
  /** @type {Record<"undone" | "amended" | "rulings" | "chosen" | "effects" | "sealed", number[]>} */
  const found = { undone: [], amended: [], rulings: [], chosen: [], effects: [], sealed: [] };
  /** The commands that rolled, and stand. */
  const rolls = [];

  function settle(issued, retracted, draws) {
    const sources = draws.map((draw) => log.line(draw).data?.source);
    const drawn = rolls.at(-1)?.drawn;
    if (retracted?.first <= drawn && drawn <= retracted.last) {
      const amended = issued ? issued.amends : sources.includes("reused");
      (amended ? found.amended : found.undone).push(rolls.pop().seq);
    }
    if (sources.some((source) => source !== "imported"))
      rolls.push({ seq: rollNumber(draws), drawn: draws.at(-1) });
  }

  for (const group of commands(log, length)) {
    const head = log.line(group[0]);
    const issued = head.type === "command.issued" && head.data;
    if (issued?.ruling) found.rulings.push(group[0]);
    let [retracted, draws] = [null, /** @type {number[]} */ ([])];
    for (const seq of group) {
      const { type, data } = log.line(seq);
      if (type === "dice.rolled") draws.push(seq);
      if (type === "session.opened" && data?.chosen) found.chosen.push(seq);
      if (type !== "command.retracted") continue;
      // To the players, several sealed commands in a row can look like one.
      if (draws.length || retracted) {
        settle(issued, retracted, draws);
        draws = [];
      }
      retracted = data;
      const undone = (effect) => data?.first <= effect && effect <= data.last;
      while (undone(found.effects.at(-1))) found.effects.pop();
    }
    settle(issued, retracted, draws);
    if (head.type) continue;
    found.sealed.push(group[0]);
    // A referee may bring in any foe, so that tells of nothing which the rules could check.
    const entered = group
      .map((seq) => log.line(seq))
      .filter(({ type = "" }) => PAGE.screened[type] === "enters");
    const arrives = (type, data) =>
      PAGE.screened[type] && entered.some((line) => line.data?.who === data?.who);
    const tells = ({ type, data }) => type && !TELL_NOTHING.includes(type) && !arrives(type, data);
    found.effects.push(...group.filter((seq) => tells(log.line(seq))).slice(0, 1));
  }
  return found;
}
