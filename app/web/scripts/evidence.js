// What a seat is told of the rolls that its phone stirred: the Verify tab's words, and the alarms.

import { linked } from "./beats.js";
import { $, counted, download, figure, fill, h } from "./dom.js";
import { addReceipts } from "./receipts.js";
import { isFleeting, load, saved, withRecord } from "./record.js";
import { alarm, PAGE, state, watch } from "./state.js";
import { judge } from "./stirs.js";

/** @typedef {ReturnType<typeof judge>} Found */

const MOST_FAULTS_LISTED = 20;
const LARGEST_FILE = 2_000_000;

const be = (n) => (n === 1 ? "is" : "are");
const were = (n) => (n === 1 ? "was" : "were");
const accusation = ({ seq, words }) => `The stir at #${seq} ${words}.`;

/** @param {Found} found */
function sentence({ stirred, faults, earlier }) {
  const rolls = `This phone stirred ${counted(stirred, "roll")}${earlier ? " lately" : ""}`;
  if (faults.length) {
    const wrong = `${counted(faults.length, "stir")} in the log ${be(faults.length)}`;
    return `${rolls}, and ${wrong} not what it was asked or what it sent.`;
  }
  if (!stirred) return `This phone has stirred no rolls ${earlier ? "lately" : "yet"}.`;
  return `${rolls}, and ${stirred === 1 ? "it" : "each"} is in the log as asked.`;
}

/** What else there is to know, none of which accuses. @param {Found} found @param {PhoneRecord} record */
function remarks({ secret, undone, unlogged, earlier, elsewhere }, { forgotten }) {
  return [
    unlogged &&
      `${counted(unlogged, "answer")} of this phone's ${were(unlogged)} never logged. A bad connection loses a few. Many, on a good one, could mean that the table throws away rolls that it dislikes.`,
    undone && `Of its rolls, ${figure(undone)} ${were(undone)} later taken back.`,
    secret &&
      `Of its rolls, ${figure(secret)} ${be(secret)} still secret. A reveal is checked too.`,
    earlier &&
      `Its ${counted(earlier, "answer")} in the earlier story ${be(earlier)} not checked yet.`,
    elsewhere &&
      `Your other phones or browsers stirred ${counted(elsewhere, "roll")} that this record cannot check.`,
    forgotten && `It has let go of its oldest ${counted(forgotten, "answer")}.`,
    isFleeting() && "This browser cannot store the record, so save it before you close the page.",
  ].filter(Boolean);
}

/** @param {Found} found @param {PhoneRecord} record */
function raiseAlarms({ faults, strangers }, { noted }) {
  const fault = faults.findLast(({ text }) => !noted.includes(text));
  const note = (record) => ({ ...record, noted: [...record.noted, fault?.text] });
  alarm("stir", fault && { words: accusation(fault), action: ["Noted", () => review(note)] });
  const [stranger] = strangers;
  const own = (record) => ({ ...record, others: { ...record.others, [stranger.phone]: null } });
  alarm(
    "phone",
    stranger && {
      words: `Did you use another phone or browser? The stir at #${stranger.seq} is in your name, and did not come from this one. If you did not, someone else has your link, or the table made it up.`,
      mild: true,
      action: ["That was me", () => review(own)],
    },
  );
}

const verdict = h("div");

/** Another tab may have answered, so the record is read after the lines that it is held against. */
async function review(change) {
  const { feed, length } = state;
  const record = await withRecord(change);
  const found = judge(feed, length, record, PAGE.seat);
  const status = found.faults.length ? "failed" : found.stirred ? "passed" : "unchecked";
  raiseAlarms(found, record);
  fill(
    verdict,
    h(`p.own.${status}`, { id: "stirred" }, sentence(found)),
    found.faults.slice(-MOST_FAULTS_LISTED).map((each) => h("p.problem", linked(accusation(each)))),
    remarks(found, record).map((words) => h("p", words)),
  );
}

/** @param {File} file */
async function loadFile(file) {
  addReceipts(await load(file.size > LARGEST_FILE ? "" : await file.text()));
  await review();
  return "That record has been added to this phone's.";
}

function drawSaving() {
  const said = h("p", { id: "loaded", role: "status" });
  const save = async () =>
    download(`${PAGE.title} - ${PAGE.seat}'s phone.json`, await saved(), "application/json");
  const onchange = async ({ target }) => {
    const [file] = target.files;
    if (file) said.textContent = await loadFile(file).catch((error) => error.message);
    target.value = "";
  };
  const chooser = h("input", {
    type: "file",
    accept: ".json,application/json",
    hidden: "",
    onchange,
  });
  return [
    h("p", "A browser may forget this record. Safari does so after a week without a visit."),
    h(
      "div.chips",
      h("button", { onclick: save }, "Save the record"),
      h("button", { onclick: () => chooser.click() }, "Load a saved record"),
      chooser,
    ),
    said,
  ];
}

export function startEvidence() {
  $("kept").firstElementChild?.after(verdict);
  $("kept").append(...drawSaving());
  // An answer that is never logged changes no line, so opening the tab looks again.
  watch(["feed", "length", "view"], () => review());
}
