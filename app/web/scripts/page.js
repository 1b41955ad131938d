// What the replay page and the live page share: the tabs, the banners and the sheets.

import { startAlarms } from "./alarms.js";
import { startAudit } from "./audit.js";
import { $, all, fill, h, isShown, keepingFocus } from "./dom.js";
import { SCENE } from "./feed.js";
import { startLuck } from "./luck.js";
import { showView } from "./moving.js";
import { startScene } from "./scene.js";
import { drawSheet } from "./sheets.js";
import { PAGE, state, watch } from "./state.js";
import { startStory } from "./story.js";
import { startTools } from "./tools.js";
import { startTransport } from "./transport.js";
import { startVerify } from "./verify.js";

function drawView() {
  document.body.dataset.view = state.view;
  for (const tab of all($("tabs"), "button")) {
    if (tab.dataset.view === state.view) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
  }
}

/** The reader's own sheet leads, or whoever must act. Beside the story come those that it names. */
function drawSheets(beat = state.feed.beats.at(state.at)) {
  const beside = state.view === "story";
  const acting = state.view === "play" && beat?.awaited.length === 1 && beat.awaited[0];
  const first = state.character || state.subject || PAGE.seat || acting;
  const rank = ({ key, seat }) =>
    [
      first && key === first,
      beside && beat?.who.includes(key),
      seat,
      key !== SCENE,
      true,
    ].findIndex(Boolean);
  const sheets = beat ? state.feed.sheets(beat.at).sort((a, b) => rank(a) - rank(b)) : [];
  fill(
    $("sheets"),
    sheets.map((sheet) => drawSheet(sheet, beat)),
  );
  fill(
    $("moment"),
    beat && [
      h("b", { "data-last": beat.last }, `After event ${state.feed.numberOf(beat)}`),
      h("span.echo", beat.story.map(([, text]) => text).join(" ")),
    ],
  );
  if (beside && isShown($("side"))) {
    $("side").scrollTop = 0;
    $("sheets").querySelector(".changed")?.scrollIntoView({ block: "nearest" });
  }
}

/** @param {Source} source */
export function startPage(source) {
  watch(["view"], drawView);
  startAlarms();
  startScene();
  watch(["feed", "length", "at", "view", "character", "subject"], () =>
    keepingFocus($("sheets"), drawSheets),
  );
  startTools(source);
  startStory(source);
  startTransport();
  startAudit(source);
  startLuck(source);
  startVerify(source);
  for (const tab of all($("tabs"), "button")) tab.onclick = () => showView(tab.dataset.view);
  addEventListener("beforeprint", () => state.view === "story" && drawSheets(state.feed.present));
  addEventListener("afterprint", () => drawSheets());
}
