// Starting the replay page, whose data is all in the file.

import { startAddress } from "./address.js";
import { opensSession } from "./beats.js";
import { startChances } from "./chances.js";
import { auditsOf } from "./differences.js";
import { $ } from "./dom.js";
import { FeedStore, lastUpTo } from "./feed.js";
import { go, showView } from "./moving.js";
import { startPage } from "./page.js";
import { startRecap } from "./recap.js";
import { update } from "./state.js";

const SETTING_UP_BEATS = 10;

const embedded = (key) => $(`data-${key}`).textContent ?? "";
const embeddedLines = (key) => embedded(key).split("\n").filter(Boolean);

const frames = embeddedLines("beats").map((text) => JSON.parse(text));
const feed = new FeedStore().add(embeddedLines("log"), frames);
const audits = auditsOf(JSON.parse(embedded("audits")));

/** @type {Source} */
const source = {
  audit(seq) {
    const audit = audits[lastUpTo(audits, seq, (each) => each.first)];
    return audit?.last >= seq ? audit : undefined;
  },
  luck: () => JSON.parse(embedded("luck")),
  whole: async () => {},
  receipts: () => [],
  events: Number(embedded("events")),
};

update({ feed, length: feed.lines.length });
startPage(source);
startChances();
startRecap(async () => JSON.parse(embedded("recaps")));
// The first beats only set the table, so the page opens where play does, or there are characters.
const seated = feed.beats
  .slice(0, SETTING_UP_BEATS)
  .filter((beat) => feed.sheets(beat.at).some((sheet) => sheet.seat));
const opening = seated.find((beat) => beat.story.some(([seq]) => opensSession(seq)));
go((opening ?? seated[0])?.at ?? 0, opening ? "start" : "nearest");
// A link to an event means the story, even if the page lacks that event.
if (/^#\d/.test(location.hash)) showView("story");
startAddress(source);
