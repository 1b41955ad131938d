// The party's chance of winning, drawn along the scrubber of a page that was written with it.

import { $, fill, h, svg } from "./dom.js";
import { lastUpTo } from "./feed.js";
import { go } from "./moving.js";
import { state, watch } from "./state.js";

/** The share of the curve's height that 0% to 100% leaves free at each end. */
const MARGIN = 0.08;

const height = (chance) => 100 * (1 - MARGIN - (1 - 2 * MARGIN) * chance);
const across = (at) => (100 * at) / (state.feed.beats.length - 1 || 1);

function drawCurve({ points, result }) {
  const along = (key) => points.map((point) => `${across(point.at)},${height(point[key])}`);
  const floor = [points.at(-1), points[0]].map(({ at }) => `${across(at)},${height(0)}`);
  return svg(
    "g",
    { class: result.replace(" ", "-") },
    svg("polygon", { points: [...along("mean"), ...floor].join(" ") }),
    svg("polyline", { points: along("mean").join(" ") }),
  );
}

const placed = ({ at, mean }) => `left:${across(at)}%;top:${height(mean)}%`;

function drawDots({ points }) {
  const shown = points.filter((point) => point.turn || points.length === 1);
  return shown.map((point) => h("i", { style: placed(point) }));
}

function describe(trouble, point) {
  const ended = point === trouble.points.at(-1) && point.at === state.at;
  return [
    h("b", point.words),
    !point.decided && " to win",
    point.turn && point.at === state.at && [" · ", h("em", `Turning point: ${point.turn}`)],
    h("span", ` · ${trouble.name}`, ended && `. ${trouble.answer}`),
  ];
}

export function startChances() {
  const text = $("data-chances")?.textContent;
  if (!text) return;
  const { troubles, method } = JSON.parse(text);
  const moments = troubles.flatMap((trouble) =>
    trouble.points.map((point) => ({ trouble, point })),
  );
  for (const { point } of moments) point.at = state.feed.find(point.seq);
  const turns = moments.map(({ point }) => point).filter((point) => point.turn);

  const [words, now] = [h("output", { id: "chance" }), h("b")];
  const how = h("div", { id: "method", popover: "" }, method);
  const chart = h(
    "div",
    { id: "curve", "aria-hidden": "true" },
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("line", { x1: 0, x2: 100, y1: height(0.5), y2: height(0.5) }),
      troubles.map(drawCurve),
    ),
    troubles.map(drawDots),
    now,
  );
  chart.onclick = ({ clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    const at = Math.round(((clientX - left) / width) * (state.feed.beats.length - 1));
    go(at, "center");
  };
  const nextTurn = () => go((turns.find(({ at }) => at > state.at) ?? turns[0]).at, "center");
  $("scrubber").parentElement?.prepend(chart);
  document.body.append(how);
  $("transport").prepend(
    h(
      "p",
      { id: "chances" },
      words,
      method && h("button", { popovertarget: "method" }, "Estimated by bots: how?"),
      turns.length > 0 && h("button", { onclick: nextTurn }, "Next turning point"),
    ),
  );

  watch(["at"], () => {
    const { trouble, point } = moments[lastUpTo(moments, state.at, ({ point }) => point.at)] ?? {};
    const last = trouble?.points.at(-1);
    const within = point && (state.at <= last.at || trouble.result === "undecided");
    now.hidden = !within;
    if (within) now.setAttribute("style", placed({ at: state.at, mean: point.mean }));
    fill(words, within ? describe(trouble, point) : h("span", "No fight or obstacle is at hand."));
  });
}
