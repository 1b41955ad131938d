// A seat's own moves: those that the rules allow it now.

import { startMenu } from "./menu.js";
import { state } from "./state.js";

const TYPED_LINE = { wire: "", title: "Type a line", about: "Any line of your own character's" };
const ASK = { wire: "", title: "Ask the referee", about: "Propose something", topic: "ask" };

/** A seat that is out of play can only ask. @param {Group[]} groups @returns {Group[]} */
function withAsking(topic, groups) {
  if (topic) return groups;
  const moves = groups.some((group) => group.moves.length) ? [ASK, TYPED_LINE] : [ASK];
  const tucked = groups.filter(({ style }) => style === "tucked");
  const inSight = groups.filter((group) => !tucked.includes(group));
  return [...inSight, { title: "", style: "chips", moves, advice: "" }, ...tucked];
}

export const startSeat = () => startMenu(() => state.epoch, withAsking);
