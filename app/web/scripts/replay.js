"use strict";
// Starting the replay page, whose data is all in the file.

const embedded = (key) => $(`data-${key}`).textContent;
const embeddedLines = (key) => embedded(key).split("\n").filter(Boolean);

const source = {
  audit: (seq) => tale.audit(seq),
  luck: () => JSON.parse(embedded("luck")),
};

tale.add(
  embeddedLines("log"),
  embeddedLines("beats").map((text) => JSON.parse(text)),
);
tale.addAudits(JSON.parse(embedded("audits")));
story.index();
story.filter();
story.draw(0, PAGE);
player.view("story");
if (!player.follow()) {
  // The first beats only set the table, so the page opens where play does, or there are characters.
  const seated = tale.beats
    .slice(0, PAGE / 3)
    .filter((beat) => tale.sheets(beat.at).some((sheet) => sheet.seat));
  const opening = seated.find((beat) => beat.story.some(([seq]) => opensSession(seq)));
  player.go((opening ?? seated[0])?.at ?? 0, opening ? "start" : "nearest");
}
verifier.show();
