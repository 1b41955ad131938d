// Talking to the table, over a connection that may fail at any moment.

import { hex } from "./chain.js";
import { pause } from "./dom.js";
import { lifted } from "./finger.js";
import { state, until, update } from "./state.js";

export const PATIENCE_MILLISECONDS = 30_000;
export const RETRY_MILLISECONDS = 1000;
const NEWS_MILLISECONDS = 10_000;
/** The table puts this header on its answers. A tunnel or a proxy may answer too, without it. */
const OWN_WORD = "Legendlog-Table";
export const NOT_KNOWN_YET = "Whether it arrived is not known yet. Asking the table…";

export const randomHex = () => hex(crypto.getRandomValues(new Uint8Array(16)));

/** An answer that may redraw the page waits until no tap is under way. @type {typeof askAtOnce} */
export const ask = (...request) => askAtOnce(...request).finally(lifted);

/**
 * An error has a `status` if the table answered, and none if it could not be reached.
 * @param {string} path @param {any} body @param {AbortSignal | null} signal
 */
export async function askAtOnce(
  path,
  body = undefined,
  signal = AbortSignal.timeout(PATIENCE_MILLISECONDS),
) {
  const post = body && {
    method: "POST",
    body: body instanceof File ? body : JSON.stringify(body),
    headers: {
      "Content-Type": body instanceof File ? "application/octet-stream" : "application/json",
    },
  };
  let response;
  let text;
  try {
    response = await fetch(path, { ...post, signal });
    text = await response.text();
    if (response.ok && response.headers.has(OWN_WORD)) return JSON.parse(text);
  } catch {
    throw new Error("The table cannot be reached.");
  }
  const { status, headers } = response;
  if (headers.has(OWN_WORD)) throw Object.assign(new Error(text), { status });
  throw new Error(`The table did not answer. What came in its place had the code ${status}.`);
}

/** It gives the file's path on the table's computer. @param {File} file */
export const upload = (path, file, name = file.name, into = "") =>
  ask(`${path}?${new URLSearchParams({ name, into })}`, file, null);

/** @param {Proposal[]} proposals */
export function takeProposals(proposals) {
  if (JSON.stringify(proposals) !== JSON.stringify(state.proposals)) update({ proposals });
}

/** The last proposal that got no answer. It may have arrived, so a second try keeps its name. */
let unanswered = { words: "", request: "" };

/** Put a move to the referee or `drop` a proposal, or only hear the answers. */
export async function propose({ request = "", ...what }) {
  const words = JSON.stringify(what);
  if (request && words !== unanswered.words) unanswered = { words, request };
  const named = { ...what, request: request && unanswered.request, ticket: state.ticket };
  const proposals = await ask("proposals", named);
  if (request) unanswered = { words: "", request: "" };
  takeProposals(proposals);
}

/** @type {Outcome} */
const UNSENT = { is: "unsent", words: "That was not sent, and nothing happened." };

/**
 * What became of a request that got no answer. Unless it has been run, it never will be.
 * `run` and `length` are the state's, as it was sent.
 * @returns {Promise<Outcome>}
 */
export async function settle({ request, run, length }) {
  for (;;) {
    try {
      const found = await ask("withdraw", { request });
      if (found.played) return { is: "played", ...(await shown(found.played)) };
      if (found.run === run || found.last === length) return UNSENT;
      return {
        is: "unknown",
        words: "The table restarted. See in the story whether that arrived.",
      };
    } catch (error) {
      if (error.status) return { is: "unknown", words: "The table closed before it could answer." };
      await pause(RETRY_MILLISECONDS);
    }
  }
}

/** Whoever sent a line goes on from a screen that shows it, unless news is not getting through. */
async function shown(played) {
  const settled = () => state.length >= played.last || state.connection !== "Live";
  await Promise.race([until(["length", "connection"], settled), pause(NEWS_MILLISECONDS)]);
  return played;
}

/**
 * Send a line once. `onDoubt` hears if no answer comes, and the table has to be asked.
 * @returns {Promise<Outcome>}
 */
export async function deliver(play, onDoubt) {
  const sent = { request: play.request, run: state.run, length: state.length };
  const offline = !navigator.onLine;
  try {
    return { is: "played", ...(await shown(await ask("play", play))) };
  } catch (error) {
    if (error.status) return { is: "refused", words: error.message };
    if (offline && !navigator.onLine) return UNSENT;
    onDoubt();
    return settle(sent);
  }
}
