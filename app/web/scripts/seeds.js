// The dice, recomputed from their seeds. docs/log-and-dice.md gives the algorithm.

import { BATCH, canonical, hex, isDigest, unhex, utf8, wasSecret } from "./chain.js";
import { pause } from "./dom.js";
import { hmac, sha256 } from "./sha256.js";

const MOST_SIDES = 1_000_000;

function eightBytes(number) {
  const bytes = new Uint8Array(8);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(number));
  return bytes;
}

const widthOf = (sides) => (sides <= 256 ? 1 : sides <= 65_536 ? 2 : 3);

class Stream {
  offset = 0;
  index = -1;
  block = new Uint8Array();

  constructor(seed) {
    this.firstKey = hmac(seed, utf8("legendlog/dice/1"));
    this.key = this.firstKey;
  }

  stir(text) {
    this.key = hmac(this.firstKey, new Uint8Array([2, ...utf8(text)]));
    [this.offset, this.index] = [0, -1];
  }

  stirTheOldWay(text) {
    this.key = hmac(this.key, new Uint8Array([1, ...eightBytes(this.offset), ...utf8(text)]));
    [this.offset, this.index] = [0, -1];
  }

  byte() {
    const index = Math.floor(this.offset / 32);
    if (index !== this.index) {
      this.block = hmac(this.key, Uint8Array.of(0, ...eightBytes(index)));
      this.index = index;
    }
    return this.block[this.offset++ % 32];
  }

  die(sides) {
    const bytes = widthOf(sides);
    const limit = 256 ** bytes - (256 ** bytes % sides);
    // Fewer than half of all values are past the limit, so this ends.
    for (;;) {
      let value = 0;
      for (let n = 0; n < bytes; n++) value = value * 256 + this.byte();
      if (value < limit) return (value % sides) + 1;
    }
  }
}

const ONE_ALPHABET =
  /^(?:[0-\u017f]+|[0-9\u0370-\u03ff]+|[0-9\u0400-\u052f]+|[0-9\u0180-\u036f\u0530-\u{10ffff}]+)$/u;

/** Whether text may stand in a stir, as in stirring.py. */
function isPlain(text) {
  const lower = [...text.normalize("NFKD")].map((each) => each.toUpperCase().toLowerCase());
  const letters = lower.join("").replace(/[^\p{L}\p{N}]|\u115f|\u1160/gu, "");
  return text === letters.normalize("NFKD") && ONE_ALPHABET.test(text);
}

/** What a witnessed stir holds of the command after it. */
export const digestOf = ({ events, ...fixed }) => hex(sha256(utf8(canonical(fixed))));

class Wrong extends Error {}

const SEALED = Symbol("a sealed command");
const OPEN_COMMANDS = ["stir", "session.start", "reveal", "reveal_seed", "branch"];
const DICELESS = [...OPEN_COMMANDS, "note", "undo", "rule"];
/** Events that are never secret, and the commands that may cause each. */
const CAUSES = new Map([
  ["dice.stirred", ["stir"]],
  ["secret_seed.revealed", ["reveal_seed"]],
  ["session.opened", ["session.start", "import", "branch", null]],
  ["session.closed", ["session.end", "import", SEALED, null]],
]);

/** Whether each line that bears on the dice is where the writer puts it, as in placing.py. */
class Placing {
  /** The command that the latest line is under, as the players saw it at the time. @type {any} */
  cause = null;
  /** Each draw from the open stream under a sealed command: its event, and how many dice. @type {number[][]} */
  hidden = [];
  #first = 0;
  #last = 0;
  #amending = false;
  #retracted = [];

  follow(seq, line) {
    const { type, data } = line;
    const sealed = wasSecret(line);
    if (type === "command.issued" && !sealed) {
      [this.cause, this.#first, this.#last] = [data.command, seq, seq + data.events];
      this.#amending = false;
    } else if (seq > this.#last && this.cause !== SEALED) {
      [this.cause, this.#amending] = [sealed ? SEALED : null, false];
    }
    const opens = type === "command.issued" && OPEN_COMMANDS.includes(data.command);
    if (sealed && (opens || CAUSES.has(type)))
      throw new Wrong("it was logged in secret, which stirs, sessions and reveals never are");
    const astray = type === "dice.stirred" && seq !== this.#first + 1;
    if (astray || CAUSES.get(type)?.includes(this.cause) === false)
      throw new Wrong("it does not follow the open command that alone can cause it");
    if (type === "session.opened") this.#retracted = [];
    if (type === "command.retracted") this.#amending = this.#retracted.push(data) > 0;
    if (type === "dice.rolled") this.#roll(seq, data, sealed);
  }

  #roll(seq, { source, dice, of }, sealed) {
    const importing = this.cause === "import" || (sealed && source === "imported");
    if (!this.cause || DICELESS.includes(this.cause) || importing !== (source === "imported"))
      throw new Wrong("no command that rolls such dice caused it");
    if (source === "seeded" && this.cause === SEALED) this.hidden.push([seq, dice.length]);
    const amended = ({ first, last }) => first <= of && of <= last;
    if (source === "reused" && !(this.#amending && this.#retracted.findLast(amended)))
      throw new Wrong(`it reuses event ${of} without amending it`);
  }
}

const OUTSIDE = "it is outside any session with a committed seed";
const RECOMPUTED = { status: "passed", words: "This page recomputed these faces from the seed." };
const isSeed = (text) => isDigest(text?.toLowerCase?.());
const commitmentOf = (seed) => (isSeed(seed) ? hex(sha256(unhex(seed))) : null);

/** Follows a log line by line, as replays/verification/dice.py does, up to the first wrong one. */
export class DiceCheck {
  checked = 0;
  /** How many dice were left unchecked, by reason. */
  unchecked = new Map();
  /** By event number: what this page found of that line's dice. */
  accounts = new Map();
  /** Where the log becomes a simulated run. */
  simulatedFrom = null;
  /** @type {{ seq: number, problem: string } | null} */
  damage = null;
  #seeds = new Map();
  #sessions = [];
  #promises = new Set();
  /** @type {any} */
  #open = null;
  #streams = {};
  /** By source: how far the stream has come at least, which takes no seed to tell. */
  #least = {};
  #maySkip = false;
  /** The texts of this session's stirs. */
  #said = new Set();
  /** The digest of the command that must come next, if a phone has just stirred. */
  #witnessed = null;
  #branched = false;
  placing = new Placing();

  async run(log, length) {
    this.log = log;
    for (const line of log.lines.slice(0, length)) {
      const seed =
        ["session.closed", "secret_seed.revealed"].includes(line?.type) && line.data?.seed;
      if (isSeed(seed)) this.#seeds.set(commitmentOf(seed), unhex(seed));
    }
    for (let seq = 1; seq <= length && !this.damage; seq++) {
      if (seq % BATCH === 0) await pause(0);
      try {
        this.#follow(seq, log.line(seq));
        this.placing.follow(seq, log.line(seq));
      } catch (error) {
        this.damage = {
          seq,
          problem: error instanceof Wrong ? error.message : "it cannot be read",
        };
        this.accounts.set(seq, {
          status: "failed",
          words: `This page finds that ${this.damage.problem}.`,
        });
      }
    }
    return this;
  }

  #follow(seq, { type, v, data }) {
    if (this.#witnessed !== null && type !== undefined) {
      if (type !== "command.issued" || digestOf(data) !== this.#witnessed)
        throw new Wrong("it is not the command that the stir before it was asked for");
    }
    this.#witnessed = null;
    if (type === undefined) {
      this.#maySkip = true;
    } else if (type === "dice.rolled") {
      this.accounts.set(seq, this.#roll(seq, data));
    } else if (type === "campaign.created" && data.origin) {
      this.simulatedFrom = seq;
    } else if (type === "command.issued" && data.command === "branch") {
      this.#branched = true;
      this.simulatedFrom ??= seq;
      [this.#open, this.#streams] = [null, {}];
    } else if (type === "dice.stirred") {
      this.#stirred(v, data);
    } else if (type === "session.opened") {
      this.#opened(data);
    } else if (type === "session.closed") {
      if (!this.#open) throw new Wrong("it closes a session that is not open");
      const promised = this.#open.commitment ?? null;
      if (promised !== null && commitmentOf(data.seed) !== promised) {
        throw new Wrong("its seed is not the one that the session committed to");
      }
      if (promised !== null) this.#reach("seeded", data.offset);
      [this.#open, this.#streams] = [null, {}];
    } else if (type === "secret_seed.revealed") {
      const promised = this.#sessions[data.session - 1]?.secret_commitment;
      if (!promised || commitmentOf(data.seed) !== promised) {
        throw new Wrong(`that is not the secret seed that session ${data.session} promised`);
      }
      if (this.#open && data.session === this.#sessions.length)
        throw new Wrong("it gives away the secret seed of a session that is still open");
    }
  }

  #stirred(version, { text, offset, witness = null, phone = null, command = null }) {
    if (typeof text !== "string" || ![1, 2].includes(version)) throw new Wrong("it cannot be read");
    if (!this.#open?.commitment) throw new Wrong(OUTSIDE);
    const stream = this.#reach("seeded", offset);
    this.#least.seeded = 0;
    if (version === 1) return stream?.stirTheOldWay(text);
    if (!isPlain(text))
      throw new Wrong("its text is not in the plain form, and so could have been chosen");
    if (this.#said.has(text))
      throw new Wrong("its text has stirred this session before, so its dice were known");
    if (new Set([witness, phone, command].map((part) => part === null)).size > 1)
      throw new Wrong("it lacks one of a witness, a phone and a command");
    this.#said.add(text);
    [this.#witnessed, this.#maySkip, this.#least.secret] = [command, false, 0];
    for (const each of Object.values(this.#streams)) each.stir(text);
  }

  #opened(session) {
    const { commitment, secret_commitment: secret, chosen } = session;
    if (this.#open)
      throw new Wrong("the session before it was never closed, so its seed stays hidden");
    if (this.#branched && commitment && !chosen)
      throw new Wrong("a simulated run goes on as if it were real play");
    const used = [!chosen && commitment, secret].some((each) => each && this.#promises.has(each));
    if (commitment && (used || commitment === secret))
      throw new Wrong("it commits to a seed that was used before, so its dice were known");
    this.#open = session;
    this.#sessions.push(session);
    this.#said.clear();
    [this.#maySkip, this.#least] = [false, { seeded: 0, secret: 0 }];
    for (const [name, promised] of Object.entries({ seeded: commitment, secret })) {
      this.#promises.add(promised);
      if (this.#seeds.has(promised)) this.#streams[name] = new Stream(this.#seeds.get(promised));
    }
  }

  #reach(name, offset) {
    const stream = this.#streams[name];
    const reached = stream?.offset ?? this.#least[name];
    const exact = stream ? !(name === "secret" && this.#maySkip) : name === "seeded" && !reached;
    const forward = Number.isSafeInteger(offset) && offset > reached;
    if (offset !== reached && (exact || !forward)) {
      const slip = forward ? "a roll is missing" : "dice were used twice";
      throw new Wrong(
        `it is at byte ${offset} of the stream, and the rolls before it reach byte ${reached}, so ${slip}`,
      );
    }
    if (stream) stream.offset = offset;
    return stream;
  }

  #skip(dice, why) {
    this.unchecked.set(why, (this.unchecked.get(why) ?? 0) + dice.length);
    return { status: "unchecked", words: `This page could not check dice ${why}.` };
  }

  #roll(seq, { source, dice, offset, of }) {
    for (const [sides, face] of dice) {
      const possible =
        Number.isInteger(sides) && Number.isInteger(face) && face >= 1 && face <= sides;
      if (!possible || (sides > MOST_SIDES && source !== "imported"))
        throw new Wrong(`a d${sides} cannot show ${face}`);
    }
    if (source !== "imported" && !this.#open?.commitment) throw new Wrong(OUTSIDE);
    if (source === "imported" && (!this.#open || this.#open.commitment))
      throw new Wrong("imported dice belong in an imported session");
    if (source === "physical") return this.#skip(dice, "rolled by hand and typed in");
    if (source === "imported") return this.#skip(dice, "imported from another tool");
    if (source === "reused") return this.#reused(seq, dice, of);
    if (source !== "seeded" && source !== "secret")
      throw new Wrong("its dice have no known source");
    if ((source === "secret") !== wasSecret(this.log.line(seq))) {
      throw new Wrong("secret lines must use the secret seed, and open ones may not");
    }
    const stream = this.#reach(source, offset);
    this.#least[source] = dice.reduce((at, [sides]) => at + widthOf(sides), offset);
    const seed = `${source === "secret" ? "secret seed" : "seed"} of session ${this.#sessions.length}`;
    if (!stream) return this.#skip(dice, `from the ${seed}, which is not revealed yet`);
    if (source === "secret") this.#maySkip = false;
    for (const [sides, face] of dice) {
      const due = stream.die(sides);
      if (face !== due) throw new Wrong(`a d${sides} shows ${face} where the seed gives ${due}`);
    }
    this.checked += dice.length;
    return RECOMPUTED;
  }

  #reused(seq, dice, of) {
    if (!this.accounts.has(of)) {
      if (this.log.revealed.has(seq))
        return this.#skip(dice, "reused from a roll that is still secret");
      throw new Wrong(`it reuses event ${of}, which is not an earlier roll`);
    }
    if (!canonical(this.log.line(of).data.dice).includes(canonical(dice).slice(1, -1))) {
      throw new Wrong(`its dice are not those of event ${of}, which it reuses`);
    }
    return this.accounts.get(of);
  }
}
