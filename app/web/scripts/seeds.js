"use strict";
// The dice, recomputed from their seeds. docs/log-and-dice.md gives the algorithm.

const MOST_SIDES = 1_000_000;

function eightBytes(number) {
  const bytes = new Uint8Array(8);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(number));
  return bytes;
}

async function hmac(key, message) {
  const imported = await crypto.subtle.importKey(
    "raw",
    key,
    { name: "HMAC", hash: "SHA-256" },
    false,
    ["sign"],
  );
  return new Uint8Array(await crypto.subtle.sign("HMAC", imported, message));
}

class Stream {
  static async of(seed) {
    return Object.assign(new Stream(), {
      key: await hmac(seed, utf8("legendlog/dice/1")),
      offset: 0,
      index: -1,
    });
  }

  async stir(text) {
    this.key = await hmac(this.key, new Uint8Array([1, ...eightBytes(this.offset), ...utf8(text)]));
    [this.offset, this.index] = [0, -1];
  }

  async byte() {
    const index = Math.floor(this.offset / 32);
    if (index !== this.index) {
      [this.block, this.index] = [
        await hmac(this.key, Uint8Array.of(0, ...eightBytes(index))),
        index,
      ];
    }
    return this.block[this.offset++ % 32];
  }

  async die(sides) {
    const bytes = sides <= 256 ? 1 : sides <= 65_536 ? 2 : 3;
    const limit = 256 ** bytes - (256 ** bytes % sides);
    // Fewer than half of all values are past the limit, so this ends.
    for (;;) {
      let value = 0;
      for (let n = 0; n < bytes; n++) value = value * 256 + (await this.byte());
      if (value < limit) return (value % sides) + 1;
    }
  }
}

class Wrong extends Error {}

const RECOMPUTED = { status: "passed", words: "This page recomputed these faces from the seed." };
const isSeed = (text) => isDigest(text?.toLowerCase?.());
const commitmentOf = async (seed) => (isSeed(seed) ? hex(await sha256(unhex(seed))) : null);

/** Follows a log line by line, as replays/verification/dice.py does, up to the first wrong one. */
class DiceCheck {
  checked = 0;
  /** How many dice were left unchecked, by reason. */
  unchecked = new Map();
  /** By event number: what this page found of that line's dice. */
  accounts = new Map();
  withheld = 0;
  /** Where the log leaves a real campaign and goes on as a simulated run. */
  simulatedFrom = null;
  damage = null;
  #seeds = new Map();
  #sessions = [];
  #promises = new Set();
  #open = null;
  #streams = {};
  #maySkip = false;

  async run(log, length) {
    this.log = log;
    for (const line of log.lines.slice(0, length)) {
      const seed =
        ["session.closed", "secret_seed.revealed"].includes(line?.type) && line.data?.seed;
      if (isSeed(seed)) this.#seeds.set(await commitmentOf(seed), unhex(seed));
    }
    for (let seq = 1; seq <= length && !this.damage; seq++) {
      if (seq % BATCH === 0) await pause(0);
      try {
        await this.#follow(seq, log.line(seq));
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

  async #follow(seq, { type, data }) {
    if (type === undefined) {
      this.withheld++;
      this.#maySkip = true;
    } else if (type === "dice.rolled") {
      this.accounts.set(seq, await this.#roll(seq, data));
    } else if (type === "command.issued" && data.command === "branch") {
      this.simulatedFrom ??= seq;
      [this.#open, this.#streams] = [null, {}];
    } else if (type === "dice.stirred") {
      await this.#reach("seeded", data.offset)?.stir(data.text);
    } else if (type === "session.opened") {
      await this.#opened(data);
    } else if (type === "session.closed") {
      if (!this.#open) throw new Wrong("it closes a session that is not open");
      const promised = this.#open.commitment ?? null;
      if (promised !== null && (await commitmentOf(data.seed)) !== promised) {
        throw new Wrong("its seed is not the one that the session committed to");
      }
      this.#reach("seeded", data.offset);
      [this.#open, this.#streams] = [null, {}];
    } else if (type === "secret_seed.revealed") {
      const promised = this.#sessions[data.session - 1]?.secret_commitment;
      if (!promised || (await commitmentOf(data.seed)) !== promised) {
        throw new Wrong(`that is not the secret seed that session ${data.session} promised`);
      }
    }
  }

  async #opened(session) {
    const { commitment, secret_commitment: secret, chosen } = session;
    if (this.#open)
      throw new Wrong("the session before it was never closed, so its seed stays hidden");
    if (this.simulatedFrom && commitment && !chosen)
      throw new Wrong("a simulated run goes on as if it were real play");
    const used = [!chosen && commitment, secret].some((each) => each && this.#promises.has(each));
    if (commitment && (used || commitment === secret))
      throw new Wrong("it commits to a seed that was used before, so its dice were known");
    this.#sessions.push((this.#open = session));
    this.#maySkip = false;
    for (const [name, promised] of Object.entries({ seeded: commitment, secret })) {
      this.#promises.add(promised);
      if (this.#seeds.has(promised))
        this.#streams[name] = await Stream.of(this.#seeds.get(promised));
    }
  }

  #reach(name, offset) {
    const stream = this.#streams[name];
    if (stream && offset !== stream.offset) {
      const forward = Number.isSafeInteger(offset) && offset > stream.offset;
      if (!(forward && name === "secret" && this.#maySkip)) {
        const slip = forward ? "a roll is missing" : "dice were used twice";
        throw new Wrong(
          `it is at byte ${offset} of the stream, and the rolls before it reach byte ${stream.offset}, so ${slip}`,
        );
      }
      stream.offset = offset;
    }
    return stream;
  }

  #skip(dice, why) {
    this.unchecked.set(why, (this.unchecked.get(why) ?? 0) + dice.length);
    return { status: "unchecked", words: `This page could not check dice ${why}.` };
  }

  async #roll(seq, { source, dice, offset, of }) {
    for (const [sides, face] of dice) {
      const possible =
        Number.isInteger(sides) && Number.isInteger(face) && face >= 1 && face <= sides;
      if (!possible || (sides > MOST_SIDES && source !== "imported"))
        throw new Wrong(`a d${sides} cannot show ${face}`);
    }
    if (source === "physical") return this.#skip(dice, "rolled by hand and typed in");
    if (source === "imported") return this.#skip(dice, "imported from another tool");
    if (source === "reused") return this.#reused(seq, dice, of);
    if (source !== "seeded" && source !== "secret")
      throw new Wrong("its dice have no known source");
    if (!this.#open?.commitment) throw new Wrong("it is outside any session with a committed seed");
    if ((source === "secret") !== wasSecret(this.log.line(seq))) {
      throw new Wrong("secret lines must use the secret seed, and open ones may not");
    }
    const stream = this.#reach(source, offset);
    const seed = `${source === "secret" ? "secret seed" : "seed"} of session ${this.#sessions.length}`;
    if (!stream) return this.#skip(dice, `from the ${seed}, which is not revealed yet`);
    if (source === "secret") this.#maySkip = false;
    for (const [sides, face] of dice) {
      const due = await stream.die(sides);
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
