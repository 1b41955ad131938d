"use strict";
// A seat's controls. The server says which moves and options the rules allow; this only draws them.

const TYPED_LINE = {
  wire: "",
  title: "Type a line",
  about: "Any line of your own, as at the referee's prompt",
};
const LONG_LIST = 8;
const RECENT_BEATS = 2;

const wordsOf = (text) => ` ${text.replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;

const seat = {
  move: null,
  /** By field: the options that are tapped, and the text that is typed. */
  tapped: {},
  written: {},
  preview: null,
  /** Counts previews, so that a slow answer never replaces a later one. */
  asked: 0,
  /** The request that is on its way. Sending it again cannot roll again. */
  sending: null,

  async update() {
    const last = tale.beats.at(-1);
    const told = tale.beats
      .slice(-4 * RECENT_BEATS)
      .filter((beat) => tale.line(beat.last).type !== "dice.stirred");
    fill($("latest"), told.slice(-RECENT_BEATS).map(drawBeat));
    $("turn").textContent = last ? waitingFor(last) : "";
    $("turn").classList.toggle("yours", wordsOf(last?.waiting ?? "").includes(wordsOf(SEAT)));
    const known = tale.lines.length;
    const moves = await ask("moves");
    if (known !== tale.lines.length) return;
    const button = (move) =>
      h(
        `button.${move.leads ? "leads" : "other"}`,
        { "data-wire": move.wire, title: move.about, onclick: () => this.open(move) },
        h("b", move.title),
        move.leads && h("small", move.about),
      );
    fill(
      $("moves"),
      h("div.large", moves.filter((move) => move.leads).map(button)),
      h("div.chips", [...moves.filter((move) => !move.leads), TYPED_LINE].map(button)),
    );
    if (this.move && !this.sending) await this.consult();
  },

  open(move) {
    Object.assign(this, { move, tapped: {}, written: {}, preview: null, sending: null });
    this.asked++;
    $("move").hidden = !move;
    $("moves").hidden = Boolean(move);
    if (!move) return $("side").scrollTo(0, 0);
    const line = h("input", {
      "aria-label": "Your line",
      value: `${SEAT} `,
      autocapitalize: "off",
      oninput: () => this.consult(),
    });
    fill(
      $("move"),
      h(
        "header",
        h("h2", { tabindex: -1 }, move.title),
        h("button", { type: "button", onclick: () => this.open(null) }, "Back"),
      ),
      h("p.small", `${move.about}.`),
      h("div", { id: "fields" }, !move.wire && line),
      h(
        "div",
        { id: "commit" },
        h("div", { id: "forecast" }),
        h("button.primary", { id: "do", disabled: true }, "…"),
      ),
    );
    $("move").querySelector("h2").focus({ preventScroll: true });
    this.consult().then(() => $($("turn").textContent ? "turn" : "move").scrollIntoView());
  },

  async consult() {
    const asked = ++this.asked;
    $("do").disabled = true;
    const names = Object.keys({ ...this.tapped, ...this.written });
    const picks = names.map((field) => ({
      field,
      keys: [...(this.tapped[field] ?? []), this.written[field] ?? ""],
    }));
    const draft = this.move.wire
      ? { wire: this.move.wire, picks }
      : { line: $("fields").firstChild.value };
    const preview = await ask("preview", draft).catch((error) => ({ problem: error.message }));
    if (asked !== this.asked) return;
    this.preview = preview;
    if (this.move.wire && preview.fields) this.drawFields(preview.fields);
    fill(
      $("forecast"),
      preview.problem && h("p.problem", preview.problem),
      preview.modifiers?.length > 0 && drawModifiers(preview.modifiers),
      preview.odds?.length > 0 && drawOdds(preview.odds),
    );
    Object.assign($("do"), {
      disabled: !preview.line,
      textContent: preview.rolls ? "Roll" : this.move.wire ? this.move.title : "Send",
    });
  },

  /** Each field keeps its element, so that typing and the keyboard's place outlast a preview. */
  drawFields(fields) {
    const box = $("fields");
    const focused = document.activeElement.closest("#fields button")?.dataset.label;
    const focusedField = document.activeElement.closest(".field");
    for (const old of [...box.children])
      if (!fields.some(({ name }) => name === old.dataset.field)) old.remove();
    const firstLong = fields.find((field) => field.options.length > LONG_LIST);
    fields.forEach((field, n) => {
      this.tapped[field.name] = field.picked.filter((key) =>
        field.options.some(([own]) => own === key),
      );
      if (box.children[n]?.dataset.field !== field.name) {
        const tucked = !field.required && field.options.length > LONG_LIST && field !== firstLong;
        box.insertBefore(this.drawField(field, tucked), box.children[n] ?? null);
      }
      fill(box.children[n].querySelector(".chips"), this.drawOptions(field));
    });
    [...(focusedField?.querySelectorAll("button") ?? [])]
      .find((chip) => chip.dataset.label === focused)
      ?.focus({ preventScroll: true });
  },

  drawField(field, tucked) {
    const write = ({ target }) => {
      this.written[field.name] = target.value.trim();
      if (field.kind !== "many") this.tapped[field.name] = [];
      this.consult();
    };
    const hint =
      field.kind === "many" ? "With commas between" : field.options.length ? "Or type another" : "";
    const title = [capital(field.label), !field.required && h("small", " optional")];
    return h(
      tucked ? "details.field" : "div.field",
      {
        "data-field": field.name,
        "data-kind": field.kind,
        role: "group",
        "aria-label": field.label,
      },
      h(tucked ? "summary" : "h4", title),
      h("div.chips"),
      field.typed &&
        h("input", {
          type: field.typed,
          "aria-label": field.label,
          placeholder: hint,
          autocomplete: "off",
          oninput: write,
        }),
    );
  },

  /** A chip for each label. Where a label has several options, such as signs, taps go round them. */
  drawOptions(field) {
    const groups = new Map();
    for (const [key, label, mark] of field.options)
      groups.set(label, [...(groups.get(label) ?? []), { key, mark }]);
    return [...groups].map(([label, options]) => {
      const place = () => options.findIndex(({ key }) => this.tapped[field.name].includes(key));
      const tap = () => {
        const next = options[place() + 1];
        const others =
          field.kind === "many"
            ? this.tapped[field.name].filter((key) => !options.some((own) => own.key === key))
            : [];
        this.tapped[field.name] = next ? [...others, next.key] : others;
        const input = $("fields").querySelector(`[data-field="${field.name}"] input`);
        if (input && field.kind !== "many") input.value = this.written[field.name] = "";
        this.consult();
      };
      const marks = (place() < 0 ? options : [options[place()]]).map(({ mark }) => mark).join("");
      const shown = marks.length > 1 && /^[+-]+$/.test(marks) ? "±" : marks.replace("-", "−");
      return h(
        "button.option",
        {
          type: "button",
          "aria-pressed": String(place() >= 0),
          "data-label": label,
          "data-mark": marks,
          onclick: tap,
        },
        shown && h("b", shown),
        field.kind === "flag" ? capital(field.label) : label,
      );
    });
  },

  async commit() {
    if ($("do").disabled) return;
    $("do").disabled = true;
    this.asked++;
    const { line, rolls } = this.preview;
    if (this.sending?.line !== line)
      this.sending = { line, request: randomHex(), stir: rolls && evidence.stir(this.preview) };
    const { request, stir } = this.sending;
    try {
      await insist("play", { request, line, stir: stir ? stir.text : "" });
      this.open(null);
    } catch (error) {
      fill($("forecast"), h("p.problem", error.message));
      Object.assign($("do"), { disabled: false, textContent: "Try again" });
      if (error.status) {
        if (stir) stir.refusal = error.message;
        this.sending = null;
        evidence.review();
      }
    }
  },
};

if (SEAT) {
  $("move").onsubmit = (event) => {
    event.preventDefault();
    seat.commit();
  };
}
