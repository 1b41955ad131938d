"use strict";
// Moving through the story: the scrubber, the keys, play and pause, links and tabs.

const BEAT_MILLISECONDS = 1400;
const SEAT = document.body.dataset.seat;

const player = {
  at: 0,
  timer: 0,
  /** What opening a tab does. */
  openers: {
    story: () => player.go(player.at, "center"),
    sheets: () => player.go(player.at),
    luck: showLuck,
    verify: () => verifier.show(),
  },

  /** Show the sheets at a beat. With `block`, the story scrolls to put it there. */
  go(at, block) {
    const last = Math.max(0, tale.beats.length - 1);
    this.at = Math.max(0, Math.min(last, at));
    const beat = tale.beats[this.at];
    showSheets(beat, $("character").value || SEAT);
    if (block) story.bring(this.at, block);
    else story.mark(this.at);
    const place = beat ? `Session ${beat.session} · #${beat.seq}` : "";
    Object.assign($("scrubber"), { max: last, value: this.at, ariaValueText: place });
    $("scrubber").style.setProperty("--done", `${(100 * this.at) / (last || 1)}%`);
    fill($("place"), beat && [h("span", `Session ${beat.session}`), h("b", `#${beat.seq}`)]);
    if ($("now")) $("now").hidden = this.at === last;
  },

  /** To the next or the previous of the beats that are shown. False at either end. */
  step(by) {
    const next = story.shown[by > 0 ? story.place(this.at) + 1 : story.place(this.at - 1)];
    if (next) this.go(next.at, "nearest");
    return Boolean(next);
  },

  play(playing = !this.timer) {
    clearInterval(this.timer);
    if (playing && !this.step(1)) this.go(story.shown[0]?.at ?? 0, "start");
    this.timer = playing
      ? setInterval(() => this.step(1) || this.play(false), BEAT_MILLISECONDS)
      : 0;
    $("run").ariaLabel = playing ? "Pause" : "Play";
  },

  view(name) {
    document.body.dataset.view = name;
    for (const tab of $("tabs").children)
      tab.ariaCurrent = tab.dataset.view === name ? "page" : null;
    this.openers[name]?.();
  },

  refilter() {
    story.filter();
    story.draw(0, 0);
    const hidden = story.shown.length && story.shown[story.place(this.at)]?.at !== this.at;
    this.go(hidden ? story.shown[0].at : this.at, "center");
  },

  /** Go to the event that the address names, if it names one. */
  follow(address = location.hash) {
    const seq = /^#(\d+)$/.exec(address)?.[1];
    if (!seq) return false;
    const at = tale.find(Number(seq));
    if (story.shown[story.place(at)]?.at !== at) {
      $("search").value = $("character").value = "";
      this.refilter();
    }
    this.at = at;
    this.view("story");
    this.go(at, "center");
    return true;
  },
};

const KEYS = {
  ArrowLeft: () => player.step(-1),
  ArrowRight: () => player.step(1),
  k: () => player.step(-1),
  j: () => player.step(1),
  Home: () => player.go(0, "start"),
  End: () => player.go(Infinity, "end"),
  " ": () => player.play(),
  "/": () => $("search").focus(),
  a: () => story.element(player.at)?.querySelector(".dice")?.click(),
};

addEventListener("keydown", (event) => {
  const { target, key } = event;
  const taken =
    target.closest("input:not([type=range]), select, textarea, dialog, .panel") ||
    (key === " " && target.closest("button, summary"));
  if (
    taken ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    !KEYS[key] ||
    !$("transport").offsetParent
  )
    return;
  event.preventDefault();
  KEYS[key]();
});

// The sheets keep up with a reader who scrolls the present beat out of sight.
$("scroll").onscroll = () => {
  if (!$("scroll").offsetParent) return;
  const seen = story.visible().map((element) => Number(element.dataset.at));
  const present = story.shown[story.place(player.at)]?.at;
  if (seen.length && (present < seen[0] || present > seen.at(-1)))
    player.go(present < seen[0] ? seen[0] : seen.at(-1));
  story.extend();
};

$("told").onclick = ({ target }) => {
  const beat = target.closest(".beat");
  if (beat) player.go(Number(beat.dataset.at));
};

// A link to the address that is already showing fires no `hashchange`.
addEventListener(
  "click",
  ({ target }) => target.closest("a")?.hash === location.hash && player.follow(),
);
addEventListener("hashchange", () => player.follow());
addEventListener("beforeprint", () => {
  story.draw(0, Infinity);
  if (document.body.dataset.view === "story") showSheets(tale.beats.at(-1));
});
addEventListener("afterprint", () => player.refilter());

for (const tab of $("tabs").children) tab.onclick = () => player.view(tab.dataset.view);
$("scrubber").oninput = ({ target }) => player.go(Number(target.value), "center");
$("back").onclick = () => player.step(-1);
$("on").onclick = () => player.step(1);
$("run").onclick = () => player.play();
$("character").onchange = () => player.refilter();
$("search").oninput = ({ target }) => {
  player.refilter();
  player.follow(target.value.trim());
};
$("search").onkeydown = ({ key, shiftKey }) => {
  if (key === "Enter") player.step(shiftKey ? -1 : 1);
};
$("contents").onchange = ({ target }) => {
  if (target.value) player.go(Number(target.value), "start");
  target.value = "";
};
