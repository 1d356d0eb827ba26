import { getOrInsert } from "../../../kernel/collections.ts";
import { digest } from "../../../kernel/json.ts";
import { isBackground, type Section } from "../../../kernel/sections.ts";

/** Bounds the memory, where calls are answered far faster than prefixes expire. */
const MOST_REMEMBERED = 50_000;

/** A write costs a quarter more and a read saves nine tenths, so a chance of 0.28 breaks even. This leaves a margin. */
const LIKELY = 0.5;

/** A trial must have this many times the usual absence left, or a prefix may not be back before it ends. */
const ROOM = 1.5;

/** Of the prefixes that end in one section of one kind of question, how many there were, and how many came again. */
interface Tally {
  seen: number;
  returned: number;
  /** The rounds that those took to come again, added up. */
  roundsAway: number;
}

/** What is known of the start of a prompt, up to the end of one block. */
export class Prefix {
  /** The calls that begin with it and have yet to choose their marks. */
  waiting = 0;
  /** Settles when the call that is putting it into the cache ends. */
  writing: Promise<void> | undefined;
  cachedUntil = Number.NEGATIVE_INFINITY;
  /** Whether a call with it has ended since it was last seen. Calls that go together count as one sight. */
  answered = false;
  #returns = 0;
  #firstRound: number | undefined;

  /** @param bytes Its length, with the schema and the system text. */
  constructor(
    readonly bytes: number,
    readonly section: string,
    public seenAt: number,
    private readonly tally: Tally,
  ) {
    tally.seen++;
  }

  /** Whether it keeps coming back, as the rules do, or others of its section came back, as a growing log's do. */
  willReturn(roundsLeft: number): boolean {
    const { seen, returned, roundsAway } = this.tally;
    const isLikely = this.#returns >= 2 || returned >= LIKELY * seen;
    return isLikely && roundsLeft >= Math.max(1, Math.floor((ROOM * roundsAway) / returned));
  }

  see(now: number, round: number): void {
    this.seenAt = now;
    this.#firstRound ??= round;
    if (this.answered && ++this.#returns === 1) {
      this.tally.returned++;
      this.tally.roundsAway += Math.max(0, round - this.#firstRound);
    }
    this.answered = false;
  }
}

/** The prefixes of the prompts that one player was lately sent. */
export class Prefixes {
  #recent = new Map<string, Prefix>();
  #earlier = new Map<string, Prefix>();
  readonly #tallies = new Map<string, Tally>();

  constructor(private readonly lifetimeMs: number) {}

  /**
   * One for each block before the question, the shortest first.
   * @param scope All but the blocks that two prompts must have in common to share a prefix.
   */
  of(blocks: readonly Section[], start: { scope: string; kind: string; bytes: number }, now: number): Prefix[] {
    if (this.#recent.size > MOST_REMEMBERED) [this.#earlier, this.#recent] = [this.#recent, new Map()];
    let { scope: key, bytes } = start;
    const question = blocks.findIndex((block) => !isBackground(block));
    return blocks.slice(0, question).map(({ name, text }) => {
      key = digest(key, text);
      bytes += Buffer.byteLength(text);
      const known = this.#recent.get(key) ?? this.#earlier.get(key);
      const isAlive = known !== undefined && now - known.seenAt < this.lifetimeMs;
      const prefix = isAlive ? known : new Prefix(bytes, name, now, this.#tally(`${start.kind}\n${name}`));
      this.#recent.set(key, prefix);
      return prefix;
    });
  }

  #tally(key: string): Tally {
    return getOrInsert(this.#tallies, key, () => ({ seen: 0, returned: 0, roundsAway: 0 }));
  }
}
