"use strict";
// Sheets, as projections/sheet.py describes them. Only the styles know one game from another.

const MOST_BOXES = 15;

function drawGauge({ value, most }) {
  if (typeof value !== "number" || !most) return null;
  if (most > MOST_BOXES) return h("span.bar", h("i", { style: width(value / most) }));
  return h("span.boxes", Array.from({ length: most }, (_, n) => h(n < value ? "i.full" : "i")));
}

function drawRow(row, section, changed) {
  const shown = `${row.value ?? ""}${row.most === null ? "" : `/${row.most}`}`;
  const gauge = drawGauge(row);
  const kind = gauge ? "gauged" : shown ? "valued" : "bare";
  return h(`li.row.${kind}.${row.mark}.${changed ? "changed" : ""}`, { title: changed },
    h("span.label", row.label),
    gauge,
    shown && h("span.value", shown),
    row.note && h("small.aside", row.note));
}

function drawSection(section, changes) {
  const change = (row) => changes.find(([, title, label]) => title === section.title && label === row.label)?.[3];
  const body = (rows) => [
    section.note && h("p.motto", section.note),
    h("ul", rows.map((row) => drawRow(row, section, change(row)))),
  ];
  if (section.style === "history") {
    const unfold = ({ target }) => target.children.length === 1 && target.append(...present(body(wholeRows(section))));
    return h("details.part.history", { ontoggle: unfold }, h("summary", section.title));
  }
  const alone = section.rows.length === 1 && section.rows[0].label === section.title;
  return h(`section.part.${section.style}.${alone ? "alone" : ""}`, { "data-title": section.title },
    h("h4", section.title),
    body(section.rows));
}

function drawSheet(sheet, allChanges = []) {
  const changes = allChanges.filter(([who]) => who === sheet.key);
  const status = changes.find(([, section]) => !section)?.[3];
  const role = sheet.key === SCENE ? "scene" : sheet.seat ? "seat" : "other";
  const lost = changes.filter(([, title, label]) =>
    title && !sheet.sections.some((part) => part.title === title && part.rows.some((row) => row.label === label)));
  return h(`article.sheet.${role}.${changes.length ? "touched" : ""}`,
    { "data-name": sheet.name, "data-kind": sheet.kind, "data-status": sheet.status },
    h("header",
      h("h3", sheet.name),
      h("span.kind", sheet.kind),
      sheet.status && h(`span.status.${status ? "changed" : ""}`, { title: status }, sheet.status)),
    h("div.parts", sheet.sections.map((section) => drawSection(section, changes))),
    lost.length > 0 && h("p.lost", "Just gone: ", lost.map(([, , label]) => label).join(", ")));
}

/** The sheets as a beat left them. `first` names the one that leads. */
function showSheets(beat, first) {
  const rank = (sheet) => (first && sheet.key === first ? 0 : sheet.seat ? 1 : sheet.key === SCENE ? 3 : 2);
  const sheets = beat ? tale.sheets(beat.at).sort((a, b) => rank(a) - rank(b)) : [];
  fill($("sheets"), sheets.map((sheet) => drawSheet(sheet, beat.changes)));
  fill($("moment"), beat && [
    h("b", `After event ${beat.last}`),
    h("span.echo", beat.story.map(([, text]) => text).join(" ")),
    beat.waiting && h("span.waiting", beat.waiting),
  ]);
}
