"use strict";
// The story. Only the beats near the reader are in the document, so any length scrolls smoothly.

const PAGE = 30;
const MOST_DICE_SHOWN = 12;

const eventLink = (seq, words = `#${seq}`) => h("a", { href: `#${seq}` }, words);
const opensSession = (seq) => tale.line(seq).type === "session.opened";

function sessionTitle(beat, seq) {
  const title = tale.line(seq).data?.title;
  return `Session ${beat.session}${title ? `: ${title}` : ""}`;
}

function drawOpening(beat, seq) {
  const { time, data = {} } = tale.line(seq);
  const day = new Date(time).toLocaleDateString(undefined, { dateStyle: "long" });
  const number = data.title && `Session ${beat.session}`;
  return h(
    "div.opening",
    // An imported session's lines carry the day of the import, and not of play.
    h("p.eyebrow", present([number, data.commitment && day]).join(" · ")),
    h("h2", data.title ?? `Session ${beat.session}`),
    h(
      "p.small",
      data.commitment ? ["Receipt ", h("code", tale.receipt(seq))] : "Imported from another tool",
      data.chosen && h("span", "Its seed was chosen, so its dice could be known ahead."),
    ),
  );
}

/** A browser's stir is cut short, and an imported roll leaves its time to the audit. */
function shortened(text, type, data) {
  if (type === "dice.stirred") return text.replace(/(“[0-9a-f]{6})[0-9a-f]{26}”/, "$1…”");
  return type === "roll.imported" ? text.replace(`(imported, ${data?.when}`, "(imported") : text;
}

function drawEntry(beat, [seq, text, tone]) {
  if (opensSession(seq)) return drawOpening(beat, seq);
  const revealed = tale.revealed.get(seq);
  const marks = [
    tale.isSecret(seq) && h("span.badge.secret", "secret"),
    revealed && h("span.badge", eventLink(revealed, `revealed at #${revealed}`)),
  ];
  if (tone === "heading") return h("h3.entry", h("span", text.replace(/\.$/, "")), marks);
  const { type = "withheld", data } = tale.line(seq);
  return h(`p.entry.${tone}`, { "data-type": type }, h("span", shortened(text, type, data)), marks);
}

function drawChanges(changes) {
  const names = [...new Set(changes.map(([who]) => who))];
  return h(
    "p.changes",
    names.map((name) =>
      h(
        "span.change",
        h("b", name),
        " ",
        changes
          .filter(([who]) => who === name)
          .map((change) => change[3].replace(/^- /, "− "))
          .join(", "),
      ),
    ),
  );
}

function drawBeat(beat) {
  const draws = tale.draws(beat);
  const retracted = tale.retracted.get(beat.seq);
  const amends = tale.line(beat.seq).data?.amends;
  const heading = beat.story[0][2] === "heading";
  return h(
    `li.beat.${retracted ? "retracted" : ""}.${heading ? "heading" : ""}`,
    { "data-at": beat.at, "data-seq": beat.seq },
    h(
      "a.number",
      { href: `#${beat.seq}`, title: beat.typed, "aria-label": `Link to event ${beat.seq}` },
      beat.seq,
    ),
    h(
      "div.words",
      draws.length > 0 &&
        h(
          "button.dice",
          { title: "Audit this roll", onclick: () => openAudit(draws[0]) },
          drawDice(draws, MOST_DICE_SHOWN),
        ),
      beat.story.map((entry) => drawEntry(beat, entry)),
      beat.changes.length > 0 && drawChanges(beat.changes),
      amends && h("p.amended", "Amends ", eventLink(amends)),
      retracted && h("p.amended", "Taken back at ", eventLink(retracted)),
    ),
  );
}

const story = {
  /** The beats that pass the search and the filter, and the span of them that is drawn. */
  shown: [],
  from: 0,
  to: 0,

  filter() {
    const typed = $("search").value.trim();
    const words = /^#\d+$/.test(typed) ? [] : folded(typed).split(/\s+/).filter(Boolean);
    const who = $("character").value;
    const holds = (beat, word) =>
      (beat.folded ??= folded(
        [beat.typed, ...beat.story.map(([, text]) => text)].join(" "),
      )).includes(word);
    this.shown = tale.beats.filter(
      (beat) => (!who || beat.who.includes(who)) && words.every((word) => holds(beat, word)),
    );
    $("found").value = who || words.length ? `${figure(this.shown.length)} found` : "";
  },

  /** Where a beat stands among those shown, or else the one before it. */
  place(at) {
    return lastUpTo(this.shown, at, (beat) => beat.at);
  },

  element: (at) => $("told").querySelector(`[data-at="${at}"]`),

  draw(from, to) {
    [this.from, this.to] = [Math.max(0, from), Math.min(this.shown.length, to)];
    const empty = tale.beats.length ? "Nothing in the story matches." : "Nothing has happened yet.";
    fill(
      $("told"),
      this.shown.slice(this.from, this.to).map(drawBeat),
      !this.shown.length && h("li.empty", empty),
    );
    this.mark(player.at);
  },

  /** Draw a span while what the reader is looking at stays where it is. */
  redraw(from = this.from, to = this.to) {
    const [anchor] = this.visible();
    const top = anchor?.getBoundingClientRect().top;
    this.draw(from, to);
    const again = anchor && this.element(anchor.dataset.at);
    if (again) $("scroll").scrollTop += again.getBoundingClientRect().top - top;
  },

  visible() {
    const { top, bottom } = $("scroll").getBoundingClientRect();
    return [...$("told").querySelectorAll(".beat")].filter((element) => {
      const box = element.getBoundingClientRect();
      return box.bottom > top + 24 && box.top < bottom - 24;
    });
  },

  mark(at) {
    $("told").querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.element(at)?.setAttribute("aria-current", "step");
  },

  bring(at, block) {
    const place = Math.max(0, this.place(at));
    if (place < this.from || place >= this.to) this.draw(place - PAGE, place + PAGE);
    this.element(this.shown[place]?.at)?.scrollIntoView({ block });
    this.mark(at);
  },

  extend() {
    const { scrollTop, scrollHeight, clientHeight } = $("scroll");
    const [from, to] = [this.from - PAGE, this.to + PAGE];
    if (scrollTop < 400 && this.from > 0) {
      this.redraw(from, Math.min(this.to, from + 4 * PAGE));
    } else if (scrollHeight - scrollTop - clientHeight < 400 && this.to < this.shown.length) {
      this.redraw(Math.max(this.from, to - 4 * PAGE), to);
    }
  },

  /** The menus of characters and of scenes, and the scrubber's marks. */
  index() {
    const chosen = $("character").value;
    fill(
      $("character"),
      new Option("Everyone", ""),
      [...new Set([...tale.seats, ...tale.visitors])].map(
        (name) => new Option(name, name, false, name === chosen),
      ),
    );
    const headings = tale.beats
      .filter((beat) => !tale.retracted.has(beat.seq))
      .flatMap((beat) =>
        beat.story
          .filter(([, , tone]) => tone === "heading")
          .map(([seq, text]) => ({ beat, seq, text })),
      );
    fill(
      $("contents"),
      new Option("Go to…", ""),
      headings.map(
        ({ beat, seq, text }) =>
          new Option(
            opensSession(seq) ? sessionTitle(beat, seq) : `\u2003${text.replace(/\.$/, "")}`,
            beat.at,
          ),
      ),
    );
    const lefts = headings
      .filter(({ seq }) => opensSession(seq))
      .map(({ beat }) => Math.round((100 * beat.at) / (tale.beats.length - 1 || 1)));
    fill(
      $("ticks"),
      [...new Set(lefts)].map((left) => h("i", { style: `left:${left}%` })),
    );
  },
};
