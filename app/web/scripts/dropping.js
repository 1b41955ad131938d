// A backup or another tool's file, dropped on the page of campaigns: the verdict on its dice, and its import.

import { $, fill, h } from "./dom.js";
import { drawFaces, drawFortune, drawVerdict } from "./luck.js";
import { state } from "./state.js";
import { ask, upload } from "./table.js";

const MOST_PEOPLE = 12;
const MOST_SIDES = 1_000_000;

export const addressOf = (file) => `campaigns/${encodeURIComponent(file)}/`;

const control = (tag, attributes, ...children) =>
  /** @type {HTMLInputElement} */ (h(tag, attributes, children));

/** `copy` is given for a backup or an export: its game, and a name that is free. */
function drawImport(dropped, refresh, copy) {
  const { campaigns, games } = state.home;
  const sound = campaigns.filter(({ problem }) => !problem);
  const into = control(
    "select",
    { name: "file" },
    new Option("A new campaign", ""),
    sound.map(({ title, file }) => new Option(title, file)),
  );
  const title = control("input", {
    name: "title",
    value: copy?.title ?? dropped.name.replace(/\.\w+$/, ""),
  });
  const game = control(
    "select",
    { name: "game" },
    new Option("Whichever suits the file", ""),
    games.map((each) => new Option(each.title, each.name)),
  );
  const fresh = [h("label", "Name ", title), ...(copy ? [] : [h("label", "Game ", game)])];
  into.onchange = () => {
    for (const label of fresh) label.hidden = Boolean(into.value);
  };
  const said = h("div", { id: "imported" });
  async function send(options) {
    const where = { file: into.value, title: title.value, game: game.value };
    fill(said, h("p", "Importing…"));
    const found = await tried("import", { ...dropped, ...where, options });
    if (found.problem) {
      const unanswered = found.questions.filter(({ name }) => !(name in dropped.options));
      return fill(
        said,
        h("p.problem", found.problem),
        drawQuestions(unanswered, options, send, "Import"),
      );
    }
    fill(
      said,
      h("p", found.words, " ", h("a", { href: addressOf(found.file) }, "Open the campaign")),
    );
    refresh();
  }
  const onsubmit = (event) => {
    event.preventDefault();
    send(dropped.options);
  };
  return [
    h("h2", copy ? `Restore this campaign of ${copy.game}` : "Keep it in a campaign"),
    h(
      "form.across",
      { onsubmit },
      h("label", "Into ", into),
      fresh,
      h("button.primary", copy ? "Restore" : "Import"),
    ),
    said,
  ];
}

/** What the file leaves in doubt. `again` gets the `options` with the answers. */
function drawQuestions(questions, options, again, verb) {
  const controls = questions.map(({ name, answers }) =>
    answers.length
      ? control(
          "select",
          { name },
          new Option("Choose…", ""),
          answers.map(([value, words]) => new Option(words, value, false, value === options[name])),
        )
      : control("input", { name, type: "number", min: 2, max: MOST_SIDES, value: options[name] }),
  );
  const onsubmit = (event) => {
    event.preventDefault();
    const answered = { ...options };
    for (const { name, type, value } of controls) {
      if (value) answered[name] = type === "number" ? Number(value) : value;
      else delete answered[name];
    }
    again(answered);
  };
  const labels = questions.map(({ label }, n) => h("label", `${label} `, controls[n]));
  return labels.length > 0 && h("form.across.questions", { onsubmit }, labels, h("button", verb));
}

const tried = (path, body) =>
  ask(path, body, null).catch(({ message }) => ({ problem: message, questions: [] }));

async function judge(dropped, refresh) {
  fill($("judgement"), h("p.lead", `Reading ${dropped.name}…`));
  const found = await tried("verdict", dropped);
  const again = (options) => judge({ ...dropped, options }, refresh);
  const questions = drawQuestions(found.questions, dropped.options, again, "Read it");
  if (found.problem) {
    // A character's file has no dice to judge, and can be imported all the same.
    fill($("judgement"), h("p.problem", found.problem), questions || drawImport(dropped, refresh));
  } else {
    fill(
      $("judgement"),
      found.copy && drawImport(dropped, refresh, found.copy),
      drawVerdict(found),
      h("p.small", found.read.join(" ")),
      questions,
      !found.copy && drawImport(dropped, refresh),
      found.dice.length > 0 && h("h2", "The dice"),
      h(
        "div.cards",
        found.dice.map(drawFaces),
        found.people.slice(0, MOST_PEOPLE).map(drawFortune),
      ),
    );
  }
  $("judgement").scrollIntoView({ block: "start" });
}

/** Since version 11, Foundry keeps its chat in a folder. @param {File[]} files */
async function uploadFolder(name, files) {
  let into = "";
  for (const file of files) {
    const path = await upload("drop", file, `${name}/${file.name}`, into);
    into = path.replace(/[\\/][^\\/]+$/, "");
  }
  return into;
}

/** @param {FileSystemDirectoryEntry} folder @returns {Promise<File[]>} */
async function filesOf(folder) {
  const [reader, files] = [folder.createReader(), /** @type {Promise<File>[]} */ ([])];
  for (;;) {
    const entries = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (!entries.length) return Promise.all(files);
    for (const entry of entries.filter(({ isFile }) => isFile)) {
      files.push(new Promise((done, fail) => entry.file(done, fail)));
    }
  }
}

/** @param {() => unknown} refresh Fetches the campaigns again. */
export function startDropping(refresh) {
  /** @param {File[]} files Several are taken for the files of one folder. */
  async function take(files, folder = files.length > 1 ? "messages" : "") {
    const name = folder || files[0]?.name;
    if (!files.length) return fill($("judgement"), name && h("p.problem", `${name} is empty.`));
    fill($("judgement"), h("p.lead", `Sending ${name}…`));
    try {
      const path = await (folder ? uploadFolder(folder, files) : upload("drop", files[0]));
      await judge({ path, name, options: {} }, refresh);
    } catch (error) {
      fill($("judgement"), h("p.problem", error.message));
    }
  }
  $("dropped").onchange = () => {
    take([...($("dropped").files ?? [])]);
    // Or choosing the same file again, once it is corrected, would be no change.
    $("dropped").value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    const entry = /** @type {any} */ (event.dataTransfer?.items[0]?.webkitGetAsEntry());
    if (entry?.isDirectory) take(await filesOf(entry), entry.name);
    else take([...(event.dataTransfer?.files ?? [])]);
  });
}
