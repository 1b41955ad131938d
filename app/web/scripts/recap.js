// The Recap tab: what stands at the end of each session.

import { eventLink } from "./beats.js";
import { $, fill, h } from "./dom.js";
import { PAGE, state, watch } from "./state.js";

function drawPoint({ lead, text, tone, seq }) {
  return h(
    "li",
    { "data-tone": tone },
    lead && [h("b", lead), ": "],
    text,
    seq && [" ", eventLink(seq)],
  );
}

function drawSession(recap, open, actions) {
  return h(
    "details.recap",
    { open, "data-session": recap.session },
    h("summary", h("h2", recap.title)),
    recap.facts && h("p.lead", recap.facts),
    actions(recap.session),
    recap.parts.map(({ title, points }) =>
      h("section", title && h("h3", title), h("ul", points.map(drawPoint))),
    ),
    !recap.parts.length && h("p", "There is nothing to tell yet."),
    recap.receipt && h("p.lead", "Receipt ", h("code", recap.receipt)),
  );
}

/**
 * The latest session leads, and is open. One that is only being prepared does not count as that.
 * @param {() => Promise<any[]>} load
 * @param {(session: number) => any} actions What to put above a session's recap.
 */
export function startRecap(load, actions = () => null) {
  let drawn = "";
  let loading = Promise.resolve();

  async function draw() {
    if (state.view !== "recap") return;
    try {
      const recaps = await load();
      if (drawn === JSON.stringify(recaps)) return;
      drawn = JSON.stringify(recaps);
      const latest = recaps.findLast((recap) => recap.facts) ?? recaps.at(-1);
      const told = recaps.filter((recap) => recap === latest || recap.facts || recap.parts.length);
      fill(
        $("recaps"),
        told.reverse().map((recap) => drawSession(recap, recap === latest, actions)),
        !told.length && h("p.lead", "There is nothing to tell yet."),
      );
    } catch (error) {
      drawn = "";
      fill($("recaps"), h("p.problem", error.message));
    }
  }

  // It reads the whole log, so a live page asks when the tab is opened, and not at every roll.
  watch(["view"], () => {
    if (PAGE.live && !drawn) fill($("recaps"), h("p.lead", "Reading the log…"));
    loading = loading.then(draw);
  });
}
