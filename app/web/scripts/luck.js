// The tab of luck and charts. The statistics are Python's; the lines trace the sheets' gauges.

import { cite } from "./beats.js";
import { drawColumns } from "./dice.js";
import { $, capital, counted, fill, h, svg } from "./dom.js";
import { state, watch } from "./state.js";

const PLOT = { wide: 400, high: 120 };
const MOST_CHARTS = 12;
const HUES = [18, 205, 145, 280, 42, 335, 180, 245, 90, 0];

export function drawFortune({ who, words, luck }) {
  const known = luck.luckier_than !== null;
  return h(
    "article.card.fortune",
    h(
      "header",
      h("h3", who),
      h(`span.badge.${luck.verdict.startsWith("unusually") ? "warn" : ""}`, luck.verdict),
    ),
    h(
      `div.meter.${known ? "" : "unsure"}`,
      h("i", { style: `left:${100 * (known ? luck.luckier_than : luck.score)}%` }),
    ),
    h("div.ends", h("span", "cursed"), h("span", "par"), h("span", "blessed")),
    h("p.small", capital(words)),
  );
}

export function drawFaces({ die, words, bars }) {
  const columns = bars.map(({ low, high, count, expected }) => {
    const name = low === high ? `${low}` : `${low}–${high}`;
    return {
      name: `${low}`,
      value: count,
      par: expected,
      title: `${name}: ${counted(count, "time")}`,
    };
  });
  return h(
    "article.card",
    h("h3", die),
    drawColumns(columns, `How often each face of the ${die} came up`),
    h("p.small", capital(words)),
  );
}

/** By chart and then by character: [beat position, value or null] wherever it may have changed. */
function traces(names) {
  const spotlight = (name) =>
    state.feed.beats.filter((beat) => beat.who.includes(name)).map((beat, n) => [beat.at, n + 1]);
  const charts = new Map([
    ["Turns in the spotlight", new Map(names.map((name) => [name, spotlight(name)]))],
  ]);
  for (const name of names) {
    const own = new Map();
    for (const [at, sheet] of state.feed.versions.get(name) ?? []) {
      const values = new Map();
      for (const section of sheet?.sections ?? []) {
        const { style } = section;
        for (const { label, value, most } of style === "bars" || style === "card"
          ? section.rows
          : []) {
          const key = style === "card" ? `${label}, over all cards` : label;
          if (typeof value === "number" && most) values.set(key, (values.get(key) ?? 0) + value);
        }
      }
      for (const key of values.keys()) if (!own.has(key)) own.set(key, []);
      for (const [key, points] of own) points.push([at, values.get(key) ?? null]);
    }
    for (const [key, points] of own)
      charts.set(key, (charts.get(key) ?? new Map()).set(name, points));
  }
  const moves = (points) => new Set(points.map(([, value]) => value ?? points[0][1])).size > 1;
  return [...charts].filter(([, lines]) => [...lines.values()].some(moves)).slice(0, MOST_CHARTS);
}

function drawTrace([title, lines], colours) {
  const values = [...lines.values()].flatMap((points) => points.map(([, value]) => value ?? 0));
  const [low, high] = [
    values.reduce((a, b) => Math.min(a, b), 0),
    values.reduce((a, b) => Math.max(a, b), 1),
  ];
  const x = (at) => ((PLOT.wide * at) / state.feed.beats.length).toFixed(1);
  const y = (value) => (PLOT.high * (1 - (value - low) / (high - low))).toFixed(1);
  const path = (points) =>
    points
      .map(([at, value], n) => {
        const end = x(points[n + 1]?.[0] ?? state.feed.beats.length);
        if (value === null) return "";
        return `${n && points[n - 1][1] !== null ? "V" : `M${x(at)} `}${y(value)}H${end}`;
      })
      .join("");
  return h(
    "article.card",
    h("h3", title),
    h(
      "div.plot",
      h("div.scale", h("span", high), h("span", low)),
      svg(
        "svg",
        {
          viewBox: `0 0 ${PLOT.wide} ${PLOT.high}`,
          preserveAspectRatio: "none",
          role: "img",
          "aria-label": `${title}, over the story`,
        },
        [...lines].map(([name, points]) =>
          svg("path", { d: path(points), style: colours.get(name) }, svg("title", {}, name)),
        ),
      ),
    ),
    h(
      "div.ends",
      h("span", cite(state.feed.beats[0].seq)),
      h("span", cite(state.feed.present?.last)),
    ),
  );
}

export function drawVerdict({ headline, notable }) {
  return h(
    "section.finding-of-dice",
    h("h2", "Are the dice fair?"),
    h("p", { id: "fairness" }, headline),
    notable.map((words) => h("p", words)),
  );
}

function drawLuck({ headline, notable, people, dice }) {
  const { seats } = state.feed;
  const names = [...seats].slice(-HUES.length);
  const colours = new Map(
    names.map((name, n) => [name, `--hue:${HUES[n]};--apart:${n - names.length / 2}`]),
  );
  const charts = traces(names);
  const leads = ({ who }) => seats.has(who) || !seats.size;
  const others = people.filter((person) => !leads(person));
  return [
    drawVerdict({ headline, notable }),
    h("h2", "Who has been lucky"),
    h(
      "p.lead",
      people.length
        ? "Each roll of the campaign, set against its own exact odds."
        : "Luck is judged on the game's own rolls, whose odds are known. There are none yet.",
    ),
    h("div.cards", people.filter(leads).map(drawFortune)),
    others.length > 0 &&
      h(
        "details",
        h("summary", `Everyone else (${others.length})`),
        h("div.cards", others.map(drawFortune)),
      ),
    dice.length > 0 && [
      h("h2", "The dice"),
      h("p.lead", "How often each face came up. The line marks what a fair die gives."),
      h("div.cards", dice.map(drawFaces)),
    ],
    charts.length > 0 && [
      h("h2", "How the story went"),
      h(
        "p.chips",
        names.map((name) => h("span.key", { style: colours.get(name) }, name)),
      ),
      h(
        "div.cards",
        charts.map((chart) => drawTrace(chart, colours)),
      ),
    ],
  ];
}

/** @param {Source} source */
export function startLuck(source) {
  watch(["view"], async () => {
    if (state.view !== "luck") return;
    if (!$("fortunes").children.length) fill($("fortunes"), h("p.lead", "Working it out…"));
    try {
      await source.whole();
      fill($("fortunes"), drawLuck(await source.luck()));
    } catch (error) {
      fill($("fortunes"), h("p.problem", error.message));
    }
  });
}
