"use strict";
// The referee's command line, and the links to hand out.

const MOST_COMPLETIONS = 14;

const commandLine = {
  past: [],
  recalled: 0,
  sending: null,
  busy: false,

  async run() {
    const line = $("line").value;
    if (this.busy || !line.trim()) return;
    if (this.sending?.line !== line) this.sending = { line, request: randomHex() };
    this.busy = true;
    try {
      const { answer = "" } = await insist("play", this.sending);
      this.recalled = this.past.push(line);
      this.sending = null;
      this.say(answer, false);
      if ($("line").value === line) this.type("");
      player.go(Infinity, "end");
    } catch (error) {
      this.say(error.message, true);
    } finally {
      this.busy = false;
    }
  },

  say(words, problem) {
    $("answer").textContent = words;
    $("answer").className = problem ? "problem" : "";
  },

  type(line) {
    $("line").value = line;
    $("line").focus();
    this.complete();
  },

  async complete() {
    const line = $("line").value;
    const offers = line ? await ask("complete", { line }).catch(() => []) : [];
    if (line !== $("line").value) return;
    fill(
      $("completions"),
      offers.slice(0, MOST_COMPLETIONS).map(([text, replaces]) =>
        h(
          "button.option",
          {
            type: "button",
            onclick: () => this.type(`${line.slice(0, line.length - replaces)}${text} `),
          },
          text,
        ),
      ),
    );
  },

  press(event) {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const only = event.key === "Tab" && !event.shiftKey && $("completions").children.length === 1;
    if (by || only) event.preventDefault();
    if (only) $("completions").firstChild.click();
    if (event.key === "Escape") this.say("", false);
    if (by) {
      this.recalled = Math.max(0, Math.min(this.past.length, this.recalled + by));
      this.type(this.past[this.recalled] ?? "");
    }
  },
};

function drawPass({ role, seat, title, url, qr }) {
  const replace = () =>
    confirm(`The present link for ${title} will stop working.`) && showLinks({ role, seat });
  const about = { referee: "secrets: keep it", viewers: "watch only", seat: "player" }[role];
  // A code opens only on request, so that nobody scans another's from across the table.
  return h(
    "article.card.pass",
    { "data-holder": title },
    h("header", h("h3", title), h(`span.badge.${role === "referee" ? "secret" : ""}`, about)),
    h(
      "details",
      { name: "pass" },
      h("summary", "Show the code and link"),
      h("img", { src: qr, alt: `QR code for ${title}` }),
      h("input", {
        readonly: true,
        value: url,
        "aria-label": `Link for ${title}`,
        onfocus: ({ target }) => target.select(),
      }),
    ),
    h("button", { onclick: replace }, "Replace link"),
  );
}

async function showLinks(replacing) {
  try {
    const links = await ask("links", replacing);
    if (replacing?.role === "referee")
      return location.replace(`../${links[0].url.split("/").at(-2)}/`);
    fill($("passes"), [...links.slice(2), links[1], links[0]].map(drawPass));
  } catch (error) {
    fill($("passes"), h("p.alarm", error.message));
  }
}

if ($("prompt")) {
  player.openers.links = () => showLinks();
  $("line").oninput = () => commandLine.complete();
  $("line").onkeydown = (event) => commandLine.press(event);
  $("prompt").onsubmit = (event) => {
    event.preventDefault();
    commandLine.run();
  };
}
