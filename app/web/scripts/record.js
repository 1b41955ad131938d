// A phone's record of what it was asked and answered. A stir under its id that the record lacks is
// evidence, so the id and the answers are stored as one: neither can outlast the other.

import { isDigest } from "./chain.js";
import { state } from "./state.js";
import { randomHex } from "./table.js";

const MOST_KEPT = 2000;
const FORMAT = "legendlog phone record 1";
/** An answer is logged as the second line after the head that it was asked at. */
export const STIR_AFTER_HEAD = 2;

const newId = () => randomHex().slice(0, 16);
const isHex = (text, digits) =>
  typeof text === "string" && RegExp(`^[0-9a-f]{${digits}}$`).test(text);

/** @returns {PhoneRecord} */
const blank = () => ({
  phone: newId(),
  began: state.length,
  answers: [],
  forgotten: 0,
  wholeAfter: 0,
  others: {},
  noted: [],
});

/** @type {Promise<IDBDatabase> | undefined} */
let database;
/** The record as it was last read or changed. @type {PhoneRecord | undefined} */
let latest;
let inMemory = false;

/** Whether the record will be gone when the page closes. */
export const isFleeting = () => inMemory;

/** @returns {Promise<IDBDatabase>} */
const open = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open("legendlog");
    request.onupgradeneeded = () => request.result.createObjectStore("records");
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Unlike localStorage, this makes tabs take turns, and is on the disk when it says so. */
async function transact(change) {
  database ??= open();
  const transaction = (await database).transaction("records", "readwrite", {
    durability: "strict",
  });
  const records = transaction.objectStore("records");
  const reading = records.get(state.origin);
  return new Promise((resolve, reject) => {
    reading.onsuccess = () => {
      const record = change(reading.result ?? blank());
      transaction.oncomplete = () => resolve(record);
      try {
        if (record !== reading.result) records.put(record, state.origin);
      } catch (error) {
        reject(error);
      }
    };
    transaction.onabort = () => reject(transaction.error);
  });
}

/** Where storage is off or full, the page goes on under an id that no stored record has. */
function leaveStorage() {
  if (inMemory) return;
  inMemory = true;
  if (latest)
    latest = { ...latest, phone: newId(), others: { ...latest.others, [latest.phone]: null } };
}

/**
 * The record as it now stands, with what other tabs have added, and after any `change`.
 * @param {(record: PhoneRecord) => PhoneRecord} change @returns {Promise<PhoneRecord>}
 */
export async function withRecord(change = (record) => record) {
  // A browser may close the database while the page sleeps, so it is opened once more.
  const again = () => {
    database = undefined;
    return transact(change);
  };
  const stored = inMemory ? null : await transact(change).catch(again).catch(leaveStorage);
  if (!stored) latest = change(latest ?? blank());
  else if (!inMemory) latest = stored;
  return stored ?? latest;
}

/** @param {PhoneRecord} record @returns {PhoneRecord} */
function trimmed(record) {
  const gone = record.answers.slice(0, -MOST_KEPT);
  return {
    ...record,
    answers: record.answers.slice(-MOST_KEPT),
    forgotten: record.forgotten + gone.length,
    wholeAfter: Math.max(record.wholeAfter, ...gone.map(({ seq }) => seq + STIR_AFTER_HEAD)),
  };
}

/** Fresh random bytes for a question. They are on record when this resolves. */
export async function answerTo({ seq, hash, digest }) {
  const text = randomHex();
  const { phone } = await withRecord((record) => {
    const answer = { seq, hash, digest, text, phone: record.phone };
    return trimmed({ ...record, answers: [...record.answers, answer] });
  });
  return { phone, digest, text };
}

/** The record as the text of a file. It has no link in it, and tells nothing of rolls to come. */
export async function saved() {
  const [{ origin, kept }, receipt] = [state, state.feed.receipt()];
  const receipts = [...kept.older, kept.latest];
  return JSON.stringify({ format: FORMAT, origin, receipt, receipts, ...(await withRecord()) });
}

const isAnswer = ({ seq, hash, digest, phone, text }) =>
  Number.isInteger(seq) &&
  isDigest(hash) &&
  isDigest(digest) &&
  isHex(phone, 16) &&
  isHex(text, 32);

function readSaved(text) {
  try {
    const file = JSON.parse(text);
    const sound =
      file.format === FORMAT &&
      isHex(file.phone, 16) &&
      [file.began, file.forgotten, file.wholeAfter].every(Number.isInteger) &&
      file.answers.every(isAnswer) &&
      [file.receipt, ...file.receipts, ...file.noted].every((each) => typeof each === "string") &&
      Object.keys(file.others).every((id) => isHex(id, 16));
    return sound ? file : null;
  } catch {
    return null;
  }
}

/**
 * Add a saved record to this one, and give its receipts. Its id is not taken up again, since it may
 * have answered more after it was saved.
 */
export async function load(text) {
  const file = readSaved(text);
  if (!file) throw new Error("That file is not a phone's saved record, or it is damaged.");
  if (file.origin !== state.origin)
    throw new Error("That record is of another character, or of another campaign.");
  await withRecord((record) => {
    const held = file.answers.filter(({ seq }) => seq + STIR_AFTER_HEAD > record.wholeAfter);
    const byText = new Map([...held, ...record.answers].map((each) => [each.text, each]));
    const span = { after: file.wholeAfter, receipt: file.receipt };
    return trimmed({
      ...record,
      began: Math.min(record.began, file.began),
      answers: [...byText.values()].sort((a, b) => a.seq - b.seq),
      forgotten: Math.max(record.forgotten, file.forgotten),
      others: { ...file.others, ...record.others, [file.phone]: span },
      noted: [...new Set([...record.noted, ...file.noted])],
    });
  });
  return file.receipts;
}
