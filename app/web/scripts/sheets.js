// Sheets, as projections/sheet.py describes them. Only the styles know one game from another.

import { h, width } from "./dom.js";
import { SCENE } from "./feed.js";
import { PAGE, state } from "./state.js";

const MOST_BOXES = 25;

function drawGauge({ value, most }) {
  if (typeof value !== "number" || !most) return null;
  if (most > MOST_BOXES) return h("span.bar", h("i", { style: width(value / most) }));
  return h(
    "span.boxes",
    Array.from({ length: most }, (_, n) => h(n < value ? "i.full" : "i")),
  );
}

export const drawSecret = () => h("span.badge.secret", "secret");

/** @param {Sheet} sheet @param {string} title Its section's. @param {Row} row */
export const isVeiled = ({ veil }, title, row) =>
  Array.isArray(veil) && veil.some(([own, label]) => own === title && label === row.label);

/** The menu of a row, on a page that makes moves. @param {string} owner Its sheet's key. @param {Row} row */
export const topicOf = (owner, row) => (PAGE.plays ? `row/${owner}\n${row.label}` : null);

/** @param {Row} row @param {{ changed?: string, secret?: boolean, topic?: string | null }} how */
export function drawRow(row, { changed, secret, topic }) {
  const shown = `${row.value ?? ""}${row.most === null ? "" : `/${row.most}`}`;
  const gauge = drawGauge(row);
  const kind = gauge ? "gauged" : shown ? "valued" : "bare";
  return h(
    `li.row.${kind}.${row.mark}.${changed ? "changed" : ""}`,
    { title: changed, "data-label": row.label, "data-opens": topic },
    h(topic ? "button.label" : "span.label", row.label),
    secret && drawSecret(),
    gauge,
    shown && h("span.value", shown),
    row.note && h("small.aside", row.note),
  );
}

/** The scene lists some rows under the name of the sheet that they belong to. */
const ownerOf = (sheet, { title }) =>
  sheet.key === SCENE && state.feed.sheet(title, state.feed.beats.length - 1) ? title : sheet.key;

/** @param {Sheet} sheet @param {Section} section @param {Change[]} changes */
function drawSection(sheet, section, changes) {
  const change = (row) =>
    changes.find(([, title, label]) => title === section.title && label === row.label)?.[3];
  const veiled = (row) => isVeiled(sheet, section.title, row);
  const wholly = section.rows.length > 1 && section.rows.every(veiled);
  const alone = section.rows.length === 1 && section.rows[0].label === section.title;
  return h(
    `section.part.${section.style}.${alone ? "alone" : ""}`,
    { "data-title": section.title },
    h("h4", { "aria-level": 3 }, section.title, wholly && [" ", drawSecret()]),
    section.note && h("p.motto", section.note),
    h(
      "ul",
      section.rows.map((row) =>
        drawRow(row, {
          changed: change(row),
          secret: !wholly && veiled(row),
          topic: section.style === "history" ? null : topicOf(ownerOf(sheet, section), row),
        }),
      ),
    ),
  );
}

/** Histories are long, so they are put together only when opened. */
function drawHistories(sheet, own, at) {
  const unfold = () => {
    const rows = state.feed.history(sheet.key, at);
    const sections = [...own, { title: "Every change", style: "history", note: "", rows }];
    details.append(
      ...sections.map((part) => (part.rows.length ? drawSection(sheet, part, []) : "")),
    );
  };
  const details = h("details.part", h("summary", "History"));
  details.addEventListener("toggle", unfold, { once: true });
  return details;
}

/** @param {Sheet} sheet @param {Beat} [beat] The one that left it so. */
export function drawSheet(sheet, beat) {
  const changes = (beat?.changes ?? []).filter(([who]) => who === sheet.key);
  const status = changes.find(([, section]) => !section)?.[3];
  const role = sheet.key === SCENE ? "scene" : sheet.seat ? "seat" : "other";
  const histories = sheet.sections.filter((section) => section.style === "history");
  const past = beat && role !== "scene" && state.feed.hasChanged(sheet.key, beat.at);
  const lost = changes.filter(
    ([, title, label]) =>
      title &&
      !sheet.sections.some(
        (part) => part.title === title && part.rows.some((row) => row.label === label),
      ),
  );
  return h(
    `article.sheet.${role}.${changes.length ? "touched" : ""}.${sheet.veil === true ? "secret" : ""}`,
    { "data-name": sheet.name, "data-kind": sheet.kind, "data-status": sheet.status },
    h(
      "header",
      h(
        "h3",
        { "aria-level": 2 },
        PAGE.plays && role !== "scene"
          ? h("button", { "data-opens": `about/${sheet.key}` }, sheet.name)
          : sheet.name,
      ),
      h("span.kind", sheet.kind),
      sheet.veil === true && drawSecret(),
      sheet.status && h(`span.status.${status ? "changed" : ""}`, { title: status }, sheet.status),
    ),
    h(
      "div.parts",
      sheet.sections
        .filter((section) => section.style !== "history")
        .map((section) => drawSection(sheet, section, changes)),
      (past || histories.length > 0) && drawHistories(sheet, histories, beat?.at ?? -1),
    ),
    lost.length > 0 && h("p.lost", "Just gone: ", lost.map(([, , label]) => label).join(", ")),
  );
}
