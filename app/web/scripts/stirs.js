// Holding a phone's record against the log. Only what stands in the log can accuse the table.

import { hex, isDigest, isWithheld, unhex, wasSecret } from "./chain.js";
import { folded } from "./dom.js";
import { STIR_AFTER_HEAD } from "./record.js";
import { digestOf } from "./seeds.js";
import { sha256 } from "./sha256.js";

/** @typedef {import("./feed.js").FeedStore} Feed */

/** A name with a space or an invisible character added still reads as that name. */
const letters = (name = "") => folded(String(name)).replace(/[\p{Z}\p{C}\p{P}]/gu, "");

/** Whether the fresh dice of the command at `seq` are the first that its stir gave. */
function drawsFromTheStart(/** @type {Feed} */ feed, seq) {
  const last = Math.min(feed.lines.length, seq + feed.line(seq).data.events);
  const lines = Array.from({ length: last - seq }, (_, n) => feed.line(seq + 1 + n));
  const from = (source) => (line) => line.type === "dice.rolled" && line.data?.source === source;
  // The open stream and the secret one each start again.
  const firsts = [
    lines.find(from("seeded")),
    lines.find((line) => isWithheld(line) || from("secret")(line)),
  ].filter(Boolean);
  return firsts.length > 0 && firsts.every((line) => isWithheld(line) || line.data.offset === 0);
}

/**
 * How the stir at `seq` differs from what the phone was asked, if it does.
 * @param {Feed} feed @param {Answered} asked
 */
function faultOf(feed, seq, asked) {
  const [opening, { data: stir }, roll] = [-1, 0, 1].map((n) => feed.line(seq + n));
  const head = seq - STIR_AFTER_HEAD;
  const sameHead = head <= feed.skipped || feed.lines[head - 1]?.hash === asked.hash;
  if (head !== asked.seq || !sameHead || opening.data?.command !== "stir")
    return "does not stand where this phone was asked for it, so something was slipped in or changed";
  if (stir.phone !== asked.phone) return "came from this phone, but is not logged as this phone's";
  const sealed = Number(wasSecret(feed.lines[seq]));
  const digest =
    isDigest(stir.command) && hex(sha256(Uint8Array.of(sealed, ...unhex(stir.command))));
  if (digest !== asked.digest) return "is for another roll than this phone was asked about";
  if (isWithheld(roll)) return "";
  if (roll.type !== "command.issued" || digestOf(roll.data ?? {}) !== stir.command)
    return "is not followed by the roll that this phone was asked about";
  return drawsFromTheStart(feed, seq + 1) ? "" : "is not followed by the first dice that it gave";
}

/** Hashing is slow, and a verdict holds as long as its feed does. @type {WeakMap<Feed, Map<number, string>>} */
const verdicts = new WeakMap();

function rememberedFaultOf(feed, seq, asked) {
  const known = verdicts.get(feed) ?? new Map();
  if (!known.has(seq)) verdicts.set(feed, known.set(seq, faultOf(feed, seq, asked)));
  return known.get(seq);
}

/**
 * Whether the record would hold any answer that a `phone` gave for the stir at `seq`.
 * @param {Feed} feed @param {PhoneRecord} record
 */
function vouchesFor(feed, record, phone, seq) {
  if (seq <= record.wholeAfter) return false;
  if (phone === record.phone) return true;
  const { after = 0, receipt = "" } = record.others[phone] ?? {};
  const until = Number.parseInt(receipt, 10);
  return after < seq && seq <= until && feed.receipt(until) === receipt;
}

/**
 * What the first `length` lines of the log made of a record, which was read after they came.
 * @param {Feed} feed @param {PhoneRecord} record @param {string} seat
 */
export function judge(feed, length, record, seat) {
  const answers = new Map(record.answers.map((each) => [each.text, each]));
  const absent = new Map(answers);
  const found = {
    /** The rolls that it stirred, and how many of those are still secret, or were taken back. */
    stirred: 0,
    secret: 0,
    undone: 0,
    /** @type {{ seq: number, text: string, words: string }[]} */
    faults: [],
    /** Stirs in the seat's name, from ids that the player has not owned to. @type {{ seq: number, phone: string }[]} */
    strangers: [],
    /** Stirs from the player's other ids, which this record cannot check. */
    elsewhere: 0,
  };
  for (const seq of feed.stirs.filter((each) => each <= length)) {
    const { text, phone = "", witness } = feed.line(seq).data ?? {};
    const asked = answers.get(text);
    if (asked) {
      const words = rememberedFaultOf(feed, seq, asked);
      if (words) found.faults.push({ seq, text, words });
      found.stirred += Number(absent.delete(text));
      found.secret += Number(isWithheld(feed.line(seq + 1)));
      found.undone += Number(feed.retracted.has(seq + 1));
    } else if (vouchesFor(feed, record, phone, seq)) {
      found.faults.push({ seq, text, words: "is logged as this phone's, which never sent it" });
    } else if (phone !== record.phone && Object.hasOwn(record.others, phone)) {
      found.elsewhere += 1;
    } else if (
      phone !== record.phone &&
      seq > record.began &&
      letters(witness) === letters(feed.nameAt(seat, seq))
    ) {
      found.strangers.push({ seq, phone });
    }
  }
  const earlier = [...absent.values()].filter(({ seq }) => seq < feed.skipped).length;
  return { ...found, earlier, unlogged: absent.size - earlier };
}
