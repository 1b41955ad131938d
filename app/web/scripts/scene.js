// The scene at a glance: who must act, what threatens, and a row for each combatant, in order.

import { $, fill, h, keepingFocus, width } from "./dom.js";
import { SCENE } from "./feed.js";
import { drawRow, drawSecret, isVeiled, topicOf } from "./sheets.js";
import { PAGE, state, watch } from "./state.js";

const MOST_GAUGES = 3;

/** A `good` gauge, such as fame, is a reward and tells nothing of the fight. @param {Sheet} sheet */
const gaugesOf = (sheet) =>
  sheet.sections
    .filter((section) => section.style === "bars")
    .flatMap((section) => section.rows)
    .filter((row) => row.most && row.mark !== "good")
    .slice(0, MOST_GAUGES);

/** @param {Sheet} sheet @param {Row} row */
function drawGauge(sheet, row) {
  const { label, value, most, mark } = row;
  const topic = topicOf(sheet.key, row);
  return h(
    "li",
    h(
      `${topic ? "button" : "div"}.gauge.${mark}`,
      { title: label, "data-opens": topic },
      h("span", label),
      h("b", `${value}/${most}`),
      h("span.bar", h("i", { style: width(Number(value) / Number(most)) })),
    ),
  );
}

/** @param {Sheet} sheet @param {Row | undefined} place Its row in the scene's order. @param {Row[]} tags */
function drawCombatant(sheet, place, listed, tags, next) {
  const inPlay = tags.filter((tag) => !tag.most && tag.mark !== "spent").map((tag) => tag.label);
  const notes = [...listed, sheet.status, ...inPlay].filter(Boolean);
  const gauges = gaugesOf(sheet);
  const said = (note) => gauges.some(({ label }) => note.startsWith(`${label} `));
  return h(
    `li.combatant.${sheet.seat ? "seated" : ""}.${gauges.length ? "gauged" : ""}`,
    {
      "data-combatant": sheet.name,
      "data-status": sheet.status,
      "aria-current": next && "true",
      "data-opens": PAGE.plays && `about/${sheet.key}`,
    },
    h(
      "div.who",
      place?.value != null && h("span.order", place.value),
      PAGE.plays ? h("button", h("b", sheet.name)) : h("b", sheet.name),
      sheet.veil === true && drawSecret(),
      h("small", [...new Set(notes)].filter((note) => !said(note)).join(", ") || sheet.kind),
    ),
    h(
      "ul.gauges",
      gauges.map((row) => drawGauge(sheet, row)),
    ),
  );
}

/** No game is named here: the order is the scene's plain list of combatants, and trouble is `bad`. */
function drawScene() {
  const { feed } = state;
  const beat = PAGE.live ? feed.present : feed.beats[state.at];
  const scene = beat && feed.sheet(SCENE, beat.at);
  $("scene").hidden = !scene;
  if (!scene) return;
  const sheets = new Map(feed.sheets(beat.at).map((sheet) => [sheet.key, sheet]));
  sheets.delete(SCENE);
  const lists = scene.sections.filter(
    ({ rows }) => rows.length && rows.every(({ label }) => sheets.has(label)),
  );
  const isOrder = ({ style, rows }) => style === "facts" && rows.some(({ mark }) => mark !== "bad");
  const order = new Map(lists.find(isOrder)?.rows.map((row) => [row.label, row]));
  const troubles = scene.sections.filter(
    (section) =>
      !lists.includes(section) &&
      !sheets.has(section.title) &&
      section.rows.some(({ mark }) => mark === "bad"),
  );
  const marked = (name, row) =>
    isVeiled(scene, name, row) && sheets.get(name)?.veil !== true
      ? { ...row, label: `${row.label} (secret)` }
      : row;
  const tagsOf = (name) =>
    scene.sections.find(({ title }) => title === name)?.rows.map((row) => marked(name, row)) ?? [];
  const noted = lists.filter((list) => list === lists.find(isOrder) || list.style === "tags");
  const notesOf = (name) =>
    noted.flatMap(({ rows }) => rows.find(({ label }) => label === name)?.note.split(", ") ?? []);
  const isNext = (name) => order.get(name)?.mark === "good" || beat.awaited.includes(name);
  // A long list scrolls, so where there is no order of play the foes come first.
  const others = [...sheets.values()].sort((a, b) => Number(a.seat) - Number(b.seat));
  const names = new Set([...order.keys(), ...others.map(({ key }) => key)]);

  fill($("setting"), scene.name, scene.status && h("span", ` · ${scene.status}`));
  const yours = beat.awaited.includes(PAGE.seat);
  fill($("turn"), yours && h("b", "Your turn. "), beat.waiting);
  $("turn").classList.toggle("yours", yours);
  fill(
    $("troubles"),
    troubles.map(({ title, rows }) =>
      h(
        "section",
        h("h3", title),
        h(
          "ul",
          rows.map((row) =>
            drawRow(row, { secret: isVeiled(scene, title, row), topic: topicOf(SCENE, row) }),
          ),
        ),
      ),
    ),
  );
  fill(
    $("combatants"),
    [...names].map((name) =>
      drawCombatant(
        /** @type {Sheet} */ (sheets.get(name)),
        order.get(name),
        notesOf(name),
        tagsOf(name),
        isNext(name),
      ),
    ),
  );
  keepNextInSight();
}

/** Only the list moves, and only as far as it must. */
function keepNextInSight() {
  const row = $("combatants").querySelector("[aria-current]");
  if (!row) return;
  const [box, list] = [row, $("combatants")].map((each) => each.getBoundingClientRect());
  const past = (from, to) => Math.min(0, box[from] - list[from]) || Math.max(0, box[to] - list[to]);
  $("combatants").scrollBy(past("left", "right"), past("top", "bottom"));
}

export function startScene() {
  watch(PAGE.live ? ["feed", "length"] : ["feed", "at"], () => keepingFocus($("scene"), drawScene));
  new ResizeObserver(keepNextInSight).observe($("combatants"));
}
