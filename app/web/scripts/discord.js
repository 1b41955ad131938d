// The referee's Discord channel. The table keeps the address, and never sends it back.

import { $, counted, download, fill, h } from "./dom.js";
import { alarm, PAGE } from "./state.js";
import { ask } from "./table.js";

const LOOK_MILLISECONDS = 3000;

let status = { connected: false, rolls: false, waiting: 0, problem: "" };
let timer = 0;
const [panel, progress] = [h("div"), h("p", { role: "status" })];

/** It gives the words of a refusal, if there is one. */
async function change(wanted) {
  let refusal = "";
  try {
    take(await ask("discord", wanted, null));
  } catch (error) {
    refusal = error.message;
  }
  clearTimeout(timer);
  if (status.connected) timer = setTimeout(change, LOOK_MILLISECONDS);
  return refusal;
}

function take(now) {
  const before = status;
  status = now;
  if (now.problem !== before.problem) {
    const noted = () => {
      alarm("discord");
      change({ noted: true });
    };
    if (now.problem) alarm("discord", { words: now.problem, mild: true, action: ["Noted", noted] });
    else alarm("discord");
  }
  if (now.connected !== before.connected) drawPanel();
  const words = now.waiting ? `${counted(now.waiting, "message")} to be posted.` : "";
  if (progress.textContent !== words) progress.textContent = words;
}

function drawConnecting() {
  const box = /** @type {HTMLInputElement} */ (
    h("input", { type: "password", autocomplete: "off", required: true })
  );
  const problem = h("p.problem", { role: "status" });
  const onsubmit = async (event) => {
    event.preventDefault();
    problem.textContent = await change({ address: box.value });
  };
  return h(
    "form",
    { onsubmit },
    h(
      "p.lead",
      "A channel can be sent each session's receipts, and its recap when you ask. In the channel's settings, choose Integrations, Webhooks, New Webhook and Copy Webhook URL.",
    ),
    h("div.chips", h("label", "Webhook address ", box), h("button.primary", "Connect")),
    problem,
  );
}

function drawConnected() {
  const problem = h("p.problem", { role: "status" });
  const send = async (wanted) => (problem.textContent = await change(wanted));
  const rolls = h("input", {
    type: "checkbox",
    checked: status.rolls,
    onchange: ({ target }) => send({ rolls: target.checked }),
  });
  return [
    h("p.lead", "Connected. A receipt is posted whenever a session opens or closes."),
    h(
      "div.chips",
      h("label", rolls, " Post each open roll too"),
      h("button", { onclick: () => send({ disconnect: true }) }, "Disconnect"),
    ),
    progress,
    problem,
  ];
}

const drawPanel = () => fill(panel, status.connected ? drawConnected() : drawConnecting());

/** The referee's buttons above a session's recap. */
export function drawRecapButtons(session) {
  const said = h("span", { role: "status" });
  const button = (title, work) => {
    const onclick = async ({ target }) => {
      target.disabled = true;
      said.textContent = await work().catch((error) => error.message);
      target.disabled = false;
    };
    return h("button", { onclick }, title);
  };
  const post = async () => (await change({ recap: session })) || "It is on its way to Discord.";
  const save = async () => {
    const name = `${PAGE.title}, session ${session}.md`;
    download(name, await ask(`recap?session=${session}`, null, null), "text/markdown");
    return `${name} is in your downloads.`;
  };
  return h("div.chips", button("Post to Discord", post), button("Download", save), said);
}

export function startDiscord() {
  $("links").append(h("section", { id: "discord" }, h("h2", "Discord"), panel));
  drawPanel();
  change();
}
