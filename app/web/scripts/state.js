// The page's state, and its one owner. Others read `state`, call `update`, and `watch` what they draw.

import { FeedStore } from "./feed.js";

const { dataset } = document.body;

/** What the page is, which never changes. */
export const PAGE = {
  title: dataset.title ?? "",
  /** The hash of the campaign's first event. */
  campaign: dataset.campaign ?? "",
  seat: dataset.seat ?? "",
  gm: "gm" in dataset,
  live: "live" in dataset,
  /** It is the referee's or a seat's, and so makes moves. */
  plays: "live" in dataset && Boolean("gm" in dataset || dataset.seat),
  /** What each of the game's events does to hidden figures, if anything. */
  screened: JSON.parse(dataset.screened ?? "{}"),
  home: dataset.view ?? "story",
};

const current = {
  feed: new FeedStore(),
  /** How many lines `feed` reaches. The store grows in place, so this is what to watch. */
  length: 0,
  /** What this page's own checks last found. @type {any} */
  checked: null,
  /** The banners, by name. @type {Record<string, Alarm | undefined>} */
  alarms: {},

  view: PAGE.home,
  /** The position of the beat that the reader is at. */
  at: 0,
  /** A new one scrolls the story to that beat. @type {{ block: ScrollLogicalPosition } | null} */
  aim: null,
  /** On a narrow screen, the first event of the beat whose sheets are open under it. */
  peek: 0,
  /** The event whose audit is open. */
  audit: 0,
  search: "",
  character: "",
  playing: false,

  /** @type {"Connecting" | "Live" | "Reconnecting" | "Closed"} */
  connection: "Connecting",
  /** The table's name for this run of itself, and for this telling of the story. */
  run: "",
  epoch: "",

  /** Which menu is open, the latest that came, and how long the log was when that was asked for. */
  topic: "",
  /** @type {{ topic: string, groups: Group[] } | null} */
  menu: null,
  listed: 0,
  /** The name that was last tapped in the scene. Its sheet comes first. */
  subject: "",
  /** How many moves this page has made. */
  made: 0,
  /** @type {Proposal[]} */
  proposals: [],
  /** A newcomer's name for themselves. */
  ticket: "",
  /** @type {Home} */
  home: { folder: "", campaigns: [], games: [] },
  /** @type {Draft | null} */
  draft: null,
  /** The move that is under way. @type {{ request: string, doubtful: boolean } | null} */
  sending: null,
  /** The receipts that this browser has kept. @type {Kept} */
  kept: { latest: "", older: [] },
  /** What the seat's character is known by, whatever its name. */
  origin: "",
  /** For the referee, the seats whose phones are awake. @type {string[]} */
  witnesses: [],

  /** The referee's lines that await their turn. @type {{ line: string, seen: number }[]} */
  queue: [],
  /** What the table last said to the referee. */
  answer: { words: "", problem: false },
  /** The last event that the referee has had on the screen. */
  seen: 0,
};

/** @typedef {keyof typeof current} Key */

/** @type {Readonly<typeof current>} */
export const state = current;

/** @type {Set<{ keys: Key[], react: () => unknown }>} */
const watchers = new Set();
const due = new Set();
let reacting = false;

/**
 * Watchers run one at a time, in the order in which they began, even if one updates in its turn.
 * @param {Partial<typeof current>} patch
 */
export function update(patch) {
  const changed = Object.keys(patch).filter((key) => patch[key] !== current[key]);
  Object.assign(current, patch);
  for (const watcher of watchers) {
    if (watcher.keys.some((key) => changed.includes(key))) due.add(watcher);
  }
  if (reacting) return;
  reacting = true;
  for (const watcher of due) {
    due.delete(watcher);
    try {
      watcher.react();
    } catch (error) {
      reportError(error);
    }
  }
  reacting = false;
}

/**
 * Run `react` now, and whenever one of `keys` changes.
 * @param {Key[]} keys @param {() => unknown} react
 */
export function watch(keys, react) {
  watchers.add({ keys, react });
  react();
}

/** @param {Key[]} keys @param {() => unknown} holds @returns {Promise<void>} */
export function until(keys, holds) {
  return new Promise((resume) => {
    const watcher = { keys, react: () => holds() && watchers.delete(watcher) && resume() };
    watchers.add(watcher);
    watcher.react();
  });
}

/** Raise a banner across the page, or without one take it down. @param {Alarm} [banner] */
export function alarm(name, banner) {
  if (banner?.words !== current.alarms[name]?.words) {
    update({ alarms: { ...current.alarms, [name]: banner } });
  }
}
