// The referee's Play tab: the menus, what opens them, and the buttons for the whole campaign.

import { notice } from "./alarms.js";
import { askHowDeadly } from "./deadly.js";
import { $, counted, download, within } from "./dom.js";
import { showTopic, startMenu } from "./menu.js";
import { PAGE, state, watch } from "./state.js";
import { ask } from "./table.js";

/** A button that waits for its work, and then says how it went. */
function chore(id, work) {
  const button = /** @type {HTMLButtonElement} */ ($(id));
  button.onclick = async () => {
    button.disabled = true;
    notice("chore", await work().catch((error) => error.message));
    button.disabled = false;
  };
}

const saving = (path, ending, type) => async () => {
  const name = `${PAGE.title}.${ending}`;
  download(name, await ask(path, null, null), type);
  return `${name} is in your downloads. It is the players' copy, and holds no secrets.`;
};

async function backUp() {
  const { path, events } = await ask("backup", {}, null);
  return `Backed up ${counted(events, "event")}, secrets included, to ${path}`;
}

function drawWitnesses() {
  const names = new Intl.ListFormat("en-GB").format(state.witnesses);
  const words = names
    ? `Witnessing the dice: ${names}.`
    : "No player's phone is awake to witness the dice, so rolls could be known ahead.";
  // Words that are set again would be read out again.
  if ($("witnesses").textContent !== words) $("witnesses").textContent = words;
  $("witnesses").className = `own ${names ? "passed" : "unchecked"}`;
}

export function startReferee() {
  watch(["witnesses"], drawWitnesses);
  startMenu(() => state.epoch);
  for (const story of [$("told"), $("latest")]) {
    story.addEventListener("click", (event) => {
      const button = within(event, "[data-entry]");
      if (button) showTopic(`entry/${button.dataset.entry}`);
    });
  }
  $("deadly")?.addEventListener("click", () => askHowDeadly());
  $("rules").onclick = () => showTopic("rules");
  chore("replay", saving("replay", "html", "text/html"));
  chore("backup", backUp);
}
