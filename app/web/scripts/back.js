// The browser's Back closes a form, and then its menu. Each has an entry in the history to use up.

import { close } from "./draft.js";
import { state, update, watch } from "./state.js";

const hasForm = () => Boolean(state.draft) && state.draft?.hurried !== "hidden";
const layers = () => Number(Boolean(state.topic)) + Number(hasForm());

/** Entries are never taken out of the history, which cannot be done at once, but used again. */
export function startBack() {
  let depth = history.state?.depth ?? 0;

  watch(["topic", "draft"], () => {
    while (depth < layers()) {
      history.replaceState({ ...history.state, depth }, "");
      history.pushState({ depth: ++depth }, "");
    }
  });

  addEventListener("popstate", () => {
    // A link within the page makes an entry with no depth, and closes nothing.
    const back = history.state?.depth < depth;
    depth = history.state?.depth ?? 0;
    if (back && hasForm()) close();
    else if (back) update({ topic: "" });
  });
}
