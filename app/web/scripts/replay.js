"use strict";
// Starting the replay page, whose data is all in the file.

const embedded = (key) => $(`data-${key}`).textContent;
const embeddedLines = (key) => embedded(key).split("\n").filter(Boolean);

const source = {
  audit: (seq) => tale.audit(seq),
  luck: () => JSON.parse(embedded("luck")),
};

tale.add(embeddedLines("log"), embeddedLines("beats").map((text) => JSON.parse(text)));
tale.addAudits(JSON.parse(embedded("audits")));
story.index();
story.filter();
story.draw(0, PAGE);
player.view("story");
if (!player.follow()) {
  // The first beats only set the table, so the page opens where there are characters to show.
  const start = tale.beats.slice(0, PAGE / 4).find((beat) => tale.sheets(beat.at).some((sheet) => sheet.seat));
  player.go(start?.at ?? 0, "nearest");
}
verifier.show();
