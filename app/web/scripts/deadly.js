// "How deadly is this?": the simulator, run from the present moment.

import { $, capital, counted, figure, fill, h, pause } from "./dom.js";
import { popUp } from "./popup.js";
import { alarm, state } from "./state.js";
import { ask } from "./table.js";

const TITLE = "How deadly is this?";
const LOOK_MILLISECONDS = 300;
const LEARNING_MILLISECONDS = 1000;
const FIGURES_IN_SIGHT = 6;

/** Counts the questions, since a new one ends the last. */
let asked = 0;

const drawFigures = (metrics) =>
  h(
    "table.figures",
    h("tr", h("td"), h("th", "Average"), h("th", "95% sure")),
    metrics.map(([about, mean, interval]) =>
      h("tr", h("td", capital(about)), h("th", mean), h("td", interval)),
    ),
  );

function drawPlayedWell({ learning, well, tactics = [] }) {
  if (learning) return h("p.small", "Played well: the bots are trying other tactics…");
  return [
    well && h(tactics.length > 0 ? "p.assurance" : "p.small", well),
    tactics.length > 1 &&
      h(
        "details",
        h("summary", "All the tactics, in order"),
        tactics.map((tactic) => h("p.small", capital(tactic))),
      ),
  ];
}

function drawForecast({ at, done, answer, briefing, metrics, habits, assumptions }, playedWell) {
  const more = metrics.slice(FIGURES_IN_SIGHT);
  return [
    h("p.assurance", answer),
    playedWell,
    drawFigures(metrics.slice(0, FIGURES_IN_SIGHT)),
    briefing.map((sentence) => h("p", sentence)),
    more.length > 0 && h("details", h("summary", "More figures"), drawFigures(more)),
    h(
      "p.small",
      `From event ${state.feed.numberAt(at)}, bots played on ${counted(done, "time")}, hidden foes included, with dice of their own. Your players may do better or worse.`,
    ),
    habits.length > 0
      ? h(
          "details",
          h("summary", "Habits taken from your table"),
          habits.map((sentence) => h("p.small", sentence)),
        )
      : h("p.small", "The log has too few rolls yet for the bots to play as you usually play."),
    h(
      "details",
      h("summary", "How the bots play"),
      assumptions.map((sentence) => h("p.small", sentence)),
    ),
  ];
}

/** The foes that it names join the forecast alone. Nothing goes into the log. */
function drawAdding(added) {
  const input = /** @type {HTMLInputElement} */ (
    h("input", { id: "with-foes", value: added, placeholder: "2 ogres, Old Mabb" })
  );
  const onsubmit = (event) => {
    event.preventDefault();
    askHowDeadly(input.value);
  };
  const label = h("label", "What if these foes came in too?", input);
  return h("form.across", { onsubmit }, label, h("button", "Ask again"));
}

/** If its dialog is closed meanwhile, the answer comes as a banner. */
export async function askHowDeadly(added = "") {
  const turn = ++asked;
  const bar = h("progress", { "aria-label": "Runs so far" });
  const count = h("p.small", "Starting…");
  const body = popUp(TITLE, bar, count, h("p.small", "You can close this and play on."));
  const look = (start) => ask("deadly", start).catch((error) => ({ problem: error.message }));
  alarm("deadly");
  let news = await look({ line: added });
  while (!news.answer && !news.problem && turn === asked) {
    if (news.done) {
      Object.assign(bar, { max: news.runs, value: news.done });
      count.textContent = `${figure(news.done)} of ${figure(news.runs)} runs`;
    }
    await pause(LOOK_MILLISECONDS);
    news = await look(null);
    if (!("at" in news)) news.problem ??= "The table restarted. Ask again.";
  }
  if (turn !== asked) return;
  const playedWell = h("div", { id: "played-well", "aria-live": "polite" }, drawPlayedWell(news));
  const told = news.problem ? [h("p.problem", news.problem)] : drawForecast(news, playedWell);
  const drawn = [...told, drawAdding(added)];
  const show = () => {
    alarm("deadly");
    popUp(TITLE, drawn);
  };
  const announce = (words) => alarm("deadly", { words, mild: true, action: ["Show", show] });
  if ($("popup").open && body.isConnected) fill(body, drawn);
  else announce(news.problem ?? news.answer);
  if (!news.learning) return;

  const { at } = news;
  while (news.learning && turn === asked) {
    await pause(LEARNING_MILLISECONDS);
    news = await look(null);
  }
  if (turn !== asked) return;
  fill(playedWell, news.at === at && drawPlayedWell(news));
  const inSight = $("popup").open && playedWell.isConnected;
  if (news.at === at && news.tactics && !inSight) announce(news.well);
}
