// A seat's page stirs the table's rolls, with no tap. Each answer also asks for the next question.

import { pause } from "./dom.js";
import { answerTo, withRecord } from "./record.js";
import { askAtOnce, RETRY_MILLISECONDS } from "./table.js";

/** The table holds a request for ten seconds. */
const PATIENCE_MILLISECONDS = 15_000;

/** A page that is out of sight hangs up, so that no roll waits for a phone that is going to sleep. */
export async function witness() {
  let waiting = new AbortController();
  document.addEventListener("visibilitychange", () => waiting.abort());
  for (const change of ["online", "offline"]) addEventListener(change, () => waiting.abort());
  for (let question = null; ; ) {
    const sent = question ? await answerTo(question) : { phone: (await withRecord()).phone };
    waiting = new AbortController();
    const { signal } = waiting;
    const asleep = document.hidden && !question;
    const timer = setTimeout(() => waiting.abort(), PATIENCE_MILLISECONDS);
    question = null;
    try {
      if (asleep) await new Promise((resume) => signal.addEventListener("abort", resume));
      else question = await askAtOnce("witness", sent, signal);
    } catch (error) {
      if (error.status === 404) return;
      if (!signal.aborted) await pause(RETRY_MILLISECONDS);
    } finally {
      clearTimeout(timer);
    }
  }
}
