import { setImmediate as nextTurn } from "node:timers/promises";
import type { CallContext, CallRequest } from "../../../kernel/player.ts";
import { schemaText } from "../../../kernel/schema.ts";
import type { Reply } from "../../calling/channel.ts";
import { type Clock, sleep } from "../../calling/clock.ts";
import type { ModelSpec } from "../../spec.ts";
import { cacheKey, type Generated } from "../providers/adapter.ts";
import { hostedBy } from "../providers.ts";
import { billedTokens, type CountedTokens } from "../tokens.ts";
import { lineBlocks, type Marks, mayBeCached, preambleBytes } from "./blocks.ts";
import { type Prefix, Prefixes } from "./prefixes.ts";
import { type CacheRules, cacheRulesOf } from "./rules.ts";

/** Waiting for a write doubles a step's time, so it must bring this share of the prompt into the cache. */
const WORTH_WAITING = 0.25;
/** Tokens are only estimated, and no call should wait for a prefix that proves too short. */
const SAFELY_LONG = 1.1;
const LONGEST_WAIT_MS = 60_000;
const BYTES_PER_TOKEN = { usual: 4, most: 5 };

/** One call's use of the cache. */
interface CacheUse {
  readonly marks: Marks;
  /** @param billed Absent if the call got no answer. */
  end(billed?: CountedTokens): void;
}

/** Makes a call with the marks that will pay, after any other call that is writing what it could read. */
export type UseCache = <Result extends Reply<Generated>>(
  request: CallRequest,
  context: CallContext,
  send: (marks: Marks) => Promise<Result>,
) => Promise<Result>;

export function promptCache(spec: ModelSpec, clock: Clock): UseCache {
  const rules = cacheRulesOf(spec);
  const cache = rules && new PromptCache(spec, rules, clock);
  return async (request, context, send) => {
    if (!cache || !mayBeCached(spec, request, rules)) return send([]);
    const { marks, end } = await cache.use(request, context);
    let billed: CountedTokens | undefined;
    try {
      const reply = await send(marks);
      if ("result" in reply) billed = billedTokens(reply.result);
      return reply;
    } finally {
      end(billed);
    }
  };
}

/** Follows what a provider has cached of one player's prompts, so that of the calls which share a prefix, one writes it. */
class PromptCache {
  readonly #prefixes: Prefixes;
  #bytesPerToken = BYTES_PER_TOKEN.usual;
  /** Set when the provider did not cache as expected, and until it does. Meanwhile no call waits. */
  #inDoubt = false;

  constructor(
    private readonly spec: ModelSpec,
    private readonly rules: CacheRules,
    private readonly clock: Clock,
  ) {
    this.#prefixes = new Prefixes(rules.lifetimeMs);
  }

  async use(request: CallRequest, { halt, roundsLeft = Number.POSITIVE_INFINITY }: CallContext): Promise<CacheUse> {
    const prefixes = this.#prefixesOf(request);
    const isNew = request.attempt === 1;
    for (const prefix of prefixes) {
      if (isNew) prefix.see(this.clock.now(), request.question.round);
      prefix.waiting++;
    }
    // The other calls of the step arrive meanwhile.
    await nextTurn();
    for (const prefix of prefixes) prefix.waiting--;

    const bytes = preambleBytes(this.spec, request) + Buffer.byteLength(request.question.prompt);
    const isWorthWaiting = (prefix: Prefix, cached?: Prefix) =>
      !this.#inDoubt &&
      this.#reaches(prefix, SAFELY_LONG) &&
      prefix.bytes - (cached?.bytes ?? 0) >= WORTH_WAITING * bytes;
    const longestCached = () => prefixes.findLast(({ cachedUntil }) => cachedUntil > this.clock.now());
    const coming = prefixes.findLast(({ writing }) => writing);
    const awaited = coming && isWorthWaiting(coming, longestCached()) ? coming.writing : undefined;
    if (awaited) await sleep(this.clock, LONGEST_WAIT_MS, halt, awaited);

    const read = longestCached();
    const covered = prefixes.findLastIndex((prefix) => prefix === read || prefix.writing);
    const unwritten = prefixes.slice(covered + 1).filter((prefix) => this.#reaches(prefix));
    const willBeRead = (prefix: Prefix) =>
      (!awaited && prefix.waiting > 0 && isWorthWaiting(prefix, read)) || (isNew && prefix.willReturn(roundsLeft));
    const isMarked = this.rules.mode === "marked";
    const written = isMarked ? breakpoints(unwritten.filter(willBeRead), prefixes) : unwritten;
    const used = read ? [read, ...written] : written;
    const finish = this.#begin(written, isMarked ? used : prefixes.filter((prefix) => this.#reaches(prefix)));
    return {
      marks: isMarked ? used.map((prefix) => prefixes.indexOf(prefix)) : [],
      end: (billed) => {
        finish(billed !== undefined);
        if (!billed) return;
        for (const prefix of prefixes) prefix.answered = true;
        this.#bytesPerToken = Math.min(BYTES_PER_TOKEN.most, bytes / billed.inputTokens);
        if (billed.cachedTokens + billed.cacheWriteTokens > 0) this.#inDoubt = false;
        else if (read || (isMarked && written.length > 0)) this.#inDoubt = true;
      },
    };
  }

  /** Tells other calls what this one is writing. A prefix's lifetime counts from the start of the call that used it. */
  #begin(written: readonly Prefix[], kept: readonly Prefix[]): (answered: boolean) => void {
    const until = this.clock.now() + this.rules.lifetimeMs;
    let release = () => {};
    const writing = new Promise<void>((resolve) => {
      release = resolve;
    });
    for (const prefix of written) prefix.writing = writing;
    return (answered) => {
      for (const prefix of written) prefix.writing = undefined;
      if (answered) for (const prefix of kept) prefix.cachedUntil = Math.max(prefix.cachedUntil, until);
      release();
    };
  }

  #prefixesOf(request: CallRequest): Prefix[] {
    const { schema, kind } = request.question;
    const key = hostedBy(this.spec)?.name === "openai" ? cacheKey(this.spec, request) : "";
    const start = { scope: key + schemaText(schema), kind, bytes: preambleBytes(this.spec, request) };
    return this.#prefixes.of(lineBlocks(request), start, this.clock.now());
  }

  #reaches({ bytes }: Prefix, margin = 1): boolean {
    return bytes / this.#bytesPerToken >= margin * this.rules.minimumTokens;
  }
}

/**
 * Of the prefixes worth writing, those after which other prompts may part from this one. A request has four marks, and
 * one is for reading: the other three go to the most widely shared and the two longest.
 */
function breakpoints(wanted: readonly Prefix[], all: readonly Prefix[]): Prefix[] {
  const ends = wanted.filter((prefix, index) => {
    const next = all[all.indexOf(prefix) + 1];
    return !next || next !== wanted[index + 1] || next.section !== prefix.section || next.waiting < prefix.waiting;
  });
  return ends.filter((_, index) => index === 0 || index >= ends.length - 2);
}
