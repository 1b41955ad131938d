// What the page knows: the lines of the log, and the beats that Python made of them.

import { sheetOf } from "./differences.js";

export const SCENE = "";

/** The last position in a sorted list whose key is at most `value`, or -1. */
export function lastUpTo(list, value, key) {
  let low = 0;
  for (let high = list.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (key(list[middle]) <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** A roll goes by the line after its dice, which is the one that the story shows. */
export function rollNumber(draws) {
  let seq = draws[0];
  while (draws.includes(seq)) seq++;
  return seq;
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

export class FeedStore {
  /** The lines and beats as they came. @type {string[]} */
  texts = [];
  /** @type {any[]} */
  frames = [];
  /** @type {Beat[]} */
  beats = [];
  /** By event number: the event that revealed it, and the event that took it back. */
  revealed = new Map();
  retracted = new Map();
  /** The event numbers of the stirs. @type {number[]} */
  stirs = [];
  /** Each change of name, and each undoing of one. @type {{ seq: number, who: string, name: string }[]} */
  renames = [];
  /** By name: the beat's position and the sheet, at each change. @type {Map<string, [number, Sheet | null][]>} */
  versions = new Map();
  seats = new Set();
  /** Whose rolls were imported. They may have no sheet. */
  visitors = new Set();
  /** Dice that did not count, as "event number,position". */
  dropped = new Set();

  /** A live page starts without the first `skipped` lines of a long log. */
  constructor(skipped = 0) {
    this.skipped = skipped;
    /** The verifier checks these, and every die is drawn from them. */
    this.lines = new Array(skipped);
  }

  add(texts, frames) {
    for (const text of texts) this.#addLine(text);
    for (const frame of frames) this.#addBeat(frame);
    return this;
  }

  #addLine(text) {
    const line = parsed(text);
    this.texts.push(text);
    const seq = this.lines.push(line);
    const secret = line?.type === "secret.revealed" && line.data?.line;
    if (secret && !this.revealed.has(secret.seq)) {
      this.revealed.set(secret.seq, seq);
      this.#note(secret, Math.min(seq, secret.seq));
    }
    this.#note(line, seq);
  }

  #note(line, seq) {
    const data = line?.data;
    if (line?.type === "roll.imported" && data?.who) {
      this.visitors.add(data.who);
    } else if (line?.type === "dice.stirred") {
      this.stirs.push(seq);
    } else if (line?.type === "name.changed") {
      this.renames.push({ seq, who: data?.who, name: data?.name });
    } else if (line?.type === "command.retracted") {
      const undone = this.renames.filter(
        (each) =>
          data?.first <= each.seq &&
          each.seq <= data.last &&
          this.line(each.seq).type === "name.changed",
      );
      for (const { who, name } of undone.reverse())
        this.renames.push({ seq, who: name, name: who });
      for (let n = Math.max(1, data?.first); n <= Math.min(seq, data?.last); n++) {
        this.retracted.set(n, seq);
      }
    }
  }

  #addBeat(frame) {
    const { sheets = [], veils = [], dropped = [], afresh, ...told } = frame;
    this.frames.push(frame);
    for (const die of dropped) this.dropped.add(String(die));
    const at = this.beats.length;
    this.beats.push({ who: [], changes: [], waiting: "", awaited: [], ...told, at });
    if (afresh) for (const versions of this.versions.values()) versions.push([at, null]);
    for (const [key, difference] of sheets) {
      const versions = this.versions.get(key) ?? [];
      const sheet = difference && sheetOf(key, difference, versions.at(-1)?.[1]);
      if (sheet) sheet.veil = versions.at(-1)?.[1]?.veil;
      versions.push([at, sheet]);
      this.versions.set(key, versions);
      if (sheet?.seat) this.seats.add(key);
    }
    for (const [key, veil] of veils) {
      const sheet = this.sheet(key, at);
      if (sheet) this.versions.get(key)?.push([at, { ...sheet, veil }]);
    }
  }

  get present() {
    return this.beats.at(-1);
  }

  /** A line as it now reads: one that was revealed stands in its own place. */
  line(seq) {
    const by = this.revealed.get(seq);
    return (by ? this.lines[by - 1].data.line : this.lines[seq - 1]) ?? {};
  }

  /** What someone who now has a name was called at an earlier event. */
  nameAt(now, seq) {
    const since = this.renames.filter((each) => each.seq > seq);
    return since.reduceRight((later, { who, name }) => (later === name ? who : later), now);
  }

  isSecret(seq) {
    return "salt" in Object(this.line(seq)) && !this.revealed.has(seq);
  }

  receipt(seq = this.lines.length) {
    return `${seq}:${String(this.lines[seq - 1]?.hash).slice(0, 32)}`;
  }

  /** A phone's stir has no beat, so its two lines count as the first of its roll. */
  #toldAt(seq) {
    const stir = [seq, seq + 1].find((n) => this.line(n).type === "dice.stirred");
    return stir && this.line(stir).data?.witness ? stir + 1 : seq;
  }

  /** The position of the beat that holds an event, or else of the nearest before it. */
  find(seq) {
    return Math.max(
      0,
      lastUpTo(this.beats, this.#toldAt(seq), (beat) => beat.seq),
    );
  }

  tells(seq) {
    const beat = this.beats[this.find(seq)];
    return beat?.seq <= this.#toldAt(seq) && seq <= beat.last;
  }

  /** The numbers of a beat's `dice.rolled` lines. @param {Beat} beat */
  draws(beat) {
    const seqs = Array.from({ length: beat.last - beat.seq + 1 }, (_, n) => beat.seq + n);
    return seqs.filter((seq) => this.line(seq).type === "dice.rolled");
  }

  /** The one number that a beat is shown with, as `Beat.number` in Python. @param {Beat} beat */
  numberOf(beat) {
    const draws = this.draws(beat);
    return draws.length ? Math.min(beat.last, rollNumber(draws)) : beat.story[0][0];
  }

  /** The number of the beat that holds an event. A stir keeps its own, since a phone's has no beat. */
  numberAt(seq) {
    const held = this.tells(seq) && this.line(seq).type !== "dice.stirred";
    return held ? this.numberOf(this.beats[this.find(seq)]) : seq;
  }

  /** @returns {Sheet | null | undefined} */
  sheet(key, at) {
    const versions = this.versions.get(key) ?? [];
    return versions[lastUpTo(versions, at, ([from]) => from)]?.[1];
  }

  hasChanged(key, at) {
    const changes = (place) => this.beats[place].changes.some(([who]) => who === key);
    return this.versions
      .get(key)
      ?.slice(1)
      .some(([from]) => from <= at && changes(from));
  }

  /** What each beat up to `at` changed on a sheet. @returns {Row[]} */
  history(key, at) {
    const places = new Set(this.versions.get(key)?.map(([from]) => from));
    return [...places].flatMap((place) => {
      const { session, typed, changes } = this.beats[place];
      const value = changes.flatMap(([who, , , words]) => (who === key ? words : [])).join(", ");
      const label = `Session ${session}, #${this.numberOf(this.beats[place])}`;
      return place <= at && value ? { label, value, most: null, note: typed ?? "", mark: "" } : [];
    });
  }

  sheets(at) {
    return [...this.versions.keys()].flatMap((key) => this.sheet(key, at) ?? []);
  }
}
