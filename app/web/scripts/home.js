// Starting the referee's page of campaigns.

import { notice, startAlarms } from "./alarms.js";
import { $, capital, fill, h } from "./dom.js";
import { addressOf, startDropping } from "./dropping.js";
import { alarm, state, update, watch } from "./state.js";
import { ask, RETRY_MILLISECONDS } from "./table.js";

/** @param {Home["campaigns"][number]} campaign */
function drawCampaign({ file, title, about, problem }) {
  return h(
    "article.card.campaign",
    h("h3", { "aria-level": 2 }, problem ? title : h("a", { href: addressOf(file) }, title)),
    h(problem ? "p.problem" : "p.small", problem ?? about),
  );
}

const presets = () => state.home.games.find(({ name }) => name === $("game").value)?.presets ?? {};

/** A preset that is named `default` is where every campaign starts, so it needs no choosing. */
function drawPresets() {
  const { default: usual = "The game as it comes.", ...others } = presets();
  const draw = (value, title, about) =>
    h(
      "label",
      h("input", { type: "radio", name: "preset", value, checked: !value }),
      h("b", title),
      h("small", about),
    );
  fill(
    $("presets"),
    h("legend", "Rules"),
    draw("", "The usual rules", usual),
    Object.entries(others).map(([name, about]) =>
      draw(name, capital(name.replace(/[_-]/g, " ")), about),
    ),
  );
  $("presets").hidden = !Object.keys(others).length;
}

function drawHome() {
  const { folder, campaigns, games } = state.home;
  if (!folder) return;
  $("folder").textContent = campaigns.length
    ? `In ${folder}`
    : `There are none in ${folder} yet. Start one below.`;
  fill($("campaigns"), campaigns.map(drawCampaign));
  if ($("game").options.length) return;
  fill(
    $("game"),
    games.map(({ name, title }) => new Option(title, name)),
  );
  drawPresets();
}

async function refresh() {
  try {
    update({ home: await ask("campaigns") });
    alarm("table");
  } catch (error) {
    notice("table", error.message);
    if (!error.status) setTimeout(refresh, RETRY_MILLISECONDS);
  }
}

$("game").onchange = drawPresets;
$("founding").onsubmit = async (event) => {
  event.preventDefault();
  const preset = new FormData(/** @type {HTMLFormElement} */ ($("founding"))).get("preset") ?? "";
  const wanted = { title: $("title").value, game: $("game").value, preset };
  try {
    location.assign(addressOf(await ask("campaigns", wanted)));
  } catch (error) {
    $("refusal").textContent = error.message;
  }
};

startAlarms();
watch(["home"], drawHome);
startDropping(refresh);
addEventListener("pageshow", refresh);
