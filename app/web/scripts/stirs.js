"use strict";
// A seat's own evidence: the stirs that this browser sent, and its receipts.

const MOST_KEPT = 300;
const ANSWER_MILLISECONDS = 8000;

const randomHex = () => hex(crypto.getRandomValues(new Uint8Array(16)));

const evidence = {
  /** Each is {text, line, issued, sent}, and then may gain {refusal, receipt, noted}. */
  stirs: [],
  /** For the latest event that this browser has seen. */
  latest: "",
  key: "",

  /** Where storage is off, the evidence lasts as long as the page. */
  stored() {
    try {
      return JSON.parse(localStorage.getItem(this.key));
    } catch {
      return null;
    }
  },

  save() {
    const own = new Set(this.stirs.map(({ text }) => text));
    const otherTabs = this.stored()?.stirs.filter(({ text }) => !own.has(text)) ?? [];
    const stirs = [...otherTabs, ...this.stirs].sort((a, b) => a.sent - b.sent).slice(-MOST_KEPT);
    try {
      localStorage.setItem(this.key, JSON.stringify({ stirs, latest: this.latest }));
    } catch {
      // As for `stored`.
    }
  },

  forgetReceipts() {
    if (!confirm("Do this only if you know why the log changed, such as a restored backup."))
      return;
    for (const stir of this.stirs) delete stir.receipt;
    this.latest = "";
    this.review();
  },

  /** A fresh stir for a move. It is on record before it leaves the browser. */
  stir({ line, issued }) {
    const stir = { text: randomHex(), line, issued, sent: Date.now() };
    this.stirs.push(stir);
    this.save();
    setTimeout(() => this.review(), ANSWER_MILLISECONDS + 100);
    return stir;
  },

  receipts() {
    return readReceipts([...this.stirs.map((stir) => stir.receipt), this.latest].join(" ; "));
  },

  /** What became of a stir, as [status, words]. `seq` is where the log has it. */
  judge(stir, seq) {
    if (!seq) {
      if (stir.refusal)
        return ["failed", `was turned down after the table had your stir: ${stir.refusal}`];
      if (Date.now() - stir.sent < ANSWER_MILLISECONDS) return ["unchecked", "is on its way."];
      return ["failed", "went unanswered: your stir is not in the log."];
    }
    const { type, data } = tale.line(seq + 1);
    if (isWithheld(tale.lines[seq]))
      return ["unchecked", "touched a secret, so your stir may not have set its dice."];
    const beat = tale.beats[tale.find(seq + 1)];
    const own =
      type === "command.issued" && canonical([data.command, data.args]) === canonical(stir.issued);
    const [first] = own ? tale.draws(beat).map((draw) => tale.line(draw).data) : [];
    if (first?.source !== "seeded" || first.offset !== 0)
      return ["failed", `does not stand directly after your stir, #${seq}.`];
    stir.receipt ??= tale.receipt(beat.last);
    const undone = tale.retracted.has(seq + 1) ? " It was later taken back." : "";
    return ["passed", `stands directly after your stir, #${seq}.${undone}`];
  },

  review() {
    if (!this.key) {
      this.key = `legendlog/${tale.lines[0].hash}/${SEAT}`;
      Object.assign(this, this.stored());
    }
    const places = new Map();
    tale.lines.forEach((line, n) => {
      if (line?.type === "dice.stirred" && !places.has(line.data.text))
        places.set(line.data.text, n + 1);
    });
    const judged = this.stirs.map((stir) => [stir, ...this.judge(stir, places.get(stir.text))]);
    const broken = brokenReceipt(tale.lines, this.receipts());
    if (!broken) this.latest = tale.receipt();
    this.save();
    const [stir, , words] =
      judged.findLast(([each, status]) => status === "failed" && !each.noted) ?? [];
    const note = () => {
      stir.noted = true;
      this.review();
    };
    alarm(
      "stir",
      stir && [`Your roll “${stir.line}” ${words} `, h("button", { onclick: note }, "Noted")],
    );
    alarm(
      "receipt",
      broken && [
        `This log is not the one that this browser saw before. Event ${broken.seq}: ${broken.problem}. `,
        h("button", { onclick: () => this.forgetReceipts() }, "Forget my receipts"),
      ],
    );
    fill(
      $("kept"),
      h("h2", "Kept by this browser"),
      h("p", "Its latest receipt is ", h("code", this.latest)),
      judged
        .reverse()
        .map(([each, status, said]) =>
          h(`p.own.${status}`, `“${each.line}” ${said} `, each.receipt && h("code", each.receipt)),
        ),
    );
  },
};

verifier.kept = () => evidence.receipts();
