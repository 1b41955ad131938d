// The chain, recomputed. docs/log-and-dice.md gives the algorithm.

import { pause } from "./dom.js";
import { sha256 } from "./sha256.js";

/** Between batches of this many lines, the page is left to draw and to answer. */
export const BATCH = 250;
const DIGEST = /^[0-9a-f]{64}$/;

export const utf8 = (text) => new TextEncoder().encode(text);
export const hex = (bytes) =>
  bytes.reduce((text, byte) => text + byte.toString(16).padStart(2, "0"), "");
export const unhex = (text) =>
  new Uint8Array(text.length / 2).map((_, n) => parseInt(text.slice(2 * n, 2 * n + 2), 16));
export const isDigest = (text) => typeof text === "string" && DIGEST.test(text);

/** RFC 8785, for the values that a log holds. */
export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  return `{${Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)
    .join(",")}}`;
}

export const isWithheld = (line) => isDigest(line?.sealed) && Object.keys(line).length === 3;
export const wasSecret = (line) => isWithheld(line) || "salt" in Object(line);
const sealOf = ({ hash, ...rest }) =>
  isWithheld({ hash, ...rest }) ? unhex(rest.sealed) : sha256(utf8(canonical(rest)));

/** What is wrong with a line that follows sound ones. `revealed` gains what it reveals. */
function faultOf(lines, seq, revealed) {
  const line = lines[seq - 1];
  if (!isDigest(line?.hash) || !(isWithheld(line) || typeof line.type === "string"))
    return "it cannot be read";
  if (line.seq !== seq) return `event ${line.seq} stands in its place`;
  const previous = seq > 1 ? lines[seq - 2].hash : "00".repeat(32);
  const sealed = sealOf(line);
  const digest = wasSecret(line) ? sha256(Uint8Array.of(1, ...sealed)) : sealed;
  if (hex(sha256(Uint8Array.of(...unhex(previous), ...digest))) !== line.hash) {
    return "it does not match its hash, so one of them was changed";
  }
  if (line.type !== "secret.revealed") return null;
  const claim = line.data?.line;
  const original = claim?.seq < seq && lines[claim.seq - 1];
  const same =
    wasSecret(original) &&
    wasSecret(claim) &&
    claim.hash === original.hash &&
    hex(sealOf(claim)) === hex(sealOf(original));
  if (!same) return "what it reveals is not what was logged at the time";
  if (wasSecret(line) || claim.type === "secret.revealed") return "a reveal is never secret";
  if (isWithheld(claim) || revealed.has(claim.seq)) return "it reveals nothing new";
  revealed.add(claim.seq);
  return null;
}

const RECEIPT = /([0-9]{1,15})[\s:-]+([0-9a-z]{24,32})[0-9a-z]*/g;
/** What is left of a receipt that lost its number or many of its digits. */
const SCRAP = /[0-9]:[0-9a-f]{4}|[0-9a-f]{16}/;
const visible = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}/gu, "");

/** Every receipt in some text, as [event number, leading digits of its hash], as in chain.py. */
export function readReceipts(text) {
  return [...visible(text).matchAll(RECEIPT)]
    .filter(([, seq, digits]) => Number(seq) > 0 && !/[g-z].*[g-z]/.test(digits))
    .map(([, seq, digits]) => [Number(seq), digits]);
}

/** The first word that was meant as a receipt and is none, or all of a text that holds none. */
export function unreadReceipt(text) {
  const rest = visible(text).replace(RECEIPT, (like) => (readReceipts(like).length ? " " : like));
  const scrap = rest.split(/\s+/).find((word) => SCRAP.test(word));
  return scrap ?? (readReceipts(text).length ? "" : text);
}

const runsOf = (digits) => [...digits.slice(3)].map((_, at) => digits.slice(at, at + 4));

/** The log's own receipt, if `typed` is a slip for it in its digits or its number. Else `typed`. */
export function meantReceipt(lines, typed) {
  const [seq, digits] = typed;
  const own = (line) => String(line?.hash).slice(0, 32);
  if (own(lines[seq - 1]).startsWith(digits)) return typed;
  const runs = [...new Set(runsOf(digits))];
  const shared = (line) => runs.filter((run) => own(line).includes(run)).length;
  const at = lines.findIndex((line) => 3 * shared(line) >= 2 * (digits.length - 3));
  return at < 0 ? typed : [at + 1, own(lines[at])];
}

/** The first receipt that the log does not honour. This takes no hashing. */
export function brokenReceipt(lines, receipts) {
  for (const [seq, digits] of [...receipts].sort(([a], [b]) => a - b)) {
    if (seq > lines.length) {
      return {
        seq: lines.length + 1,
        problem: `a receipt is for event ${seq}, but this log stops at ${lines.length}`,
      };
    }
    if (!String(lines[seq - 1]?.hash).startsWith(digits)) {
      return {
        seq,
        problem:
          "it does not match the receipt, so this event or an earlier one was rewritten, or the receipt is another campaign's",
      };
    }
  }
  return null;
}

export async function checkChain(lines, length) {
  const revealed = new Set();
  for (let seq = 1; seq <= length; seq++) {
    if (seq % BATCH === 1) await pause(0);
    const problem = faultOf(lines, seq, revealed);
    if (problem) return { seq, problem };
  }
  return null;
}
