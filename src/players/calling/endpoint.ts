import { durationText } from "../../kernel/duration.ts";
import type { CallContext } from "../../kernel/player.ts";
import { type Caller, describeFailure, pause, stderrOf } from "./caller.ts";
import { Channel, type Reply } from "./channel.ts";
import { type Clock, sleep } from "./clock.ts";
import { type Comparable, Comparison } from "./comparison.ts";
import type { Failure } from "./failure.ts";
import { Health } from "./health.ts";
import type { Slots } from "./pacer.ts";
import { Patience } from "./patience.ts";

/** Bounds the failures of one call while the endpoint is up. */
const MOST_FAULTS = 20;
const BACKOFF_MS = { first: 100, longest: 5000, longestForPage: 1000 };
const NOTICE_EVERY_MS = { up: 5000, down: 60_000 };

/** One question for one player, which may take several requests. */
interface Call<T> extends Comparable<T> {
  /** Eases a choice of ours that the server refused, and says whether it did. */
  fallBack?(refusal: Failure): boolean;
}

/** A failure here is the question's missing answer. The replies to any control requests were paid for too. */
type CallResult<T> = Reply<T> & { readonly controls: readonly T[] };

interface EndpointLimits {
  readonly slots: Slots;
  readonly patienceMs?: number;
  readonly mostInFlight?: number;
}

/** One host, key and model. Every call to a model or agent is tried again here, and nowhere else. */
export class Endpoint {
  readonly #clock: Clock;
  readonly #health: Health;
  readonly #patience: Patience;
  readonly #channel: Channel;
  readonly #comparison: Comparison;
  #noticed = { at: Number.NEGATIVE_INFINITY, down: false };

  constructor(clock: Clock, { slots, patienceMs, mostInFlight }: EndpointLimits) {
    this.#clock = clock;
    this.#health = new Health(clock);
    this.#patience = new Patience(this.#health, patienceMs);
    this.#channel = new Channel(clock, this.#health, this.#patience, slots, mostInFlight);
    this.#comparison = new Comparison(clock, this.#health, this.#channel);
  }

  get hasAnswered(): boolean {
    return this.#health.hasAnswered;
  }

  async send<T>(call: Call<T>, context: CallContext): Promise<CallResult<T>> {
    const { caller } = call;
    const { controls, isPromptAtFault } = this.#comparison.follow(call, context);
    for (let tries = 1, faults = 0; ; tries++) {
      const reply: Reply<T> = await this.#channel.send(call, context, tries === 1 ? "first" : "retry");
      if ("result" in reply || reply.failure.kind === "too-large") return { controls, ...reply };
      const { failure } = reply;
      const { kind } = failure;
      const stop = this.#patience.stopFor(failure, caller, this.#channel.awaitsEarlierReply);
      if (stop) throw stop;

      if (kind === "refused" && call.fallBack?.(failure)) continue;
      if (kind === "refused" || kind === "gateway") {
        if (await isPromptAtFault(kind, failure)) return { controls, ...reply };
      } else if (kind !== "rate-limit" && !this.#health.isDown) {
        const { blame = 1, remedy = caller.outageRemedy } = failure.details;
        faults += blame;
        if (faults >= (caller.mostTries ?? MOST_FAULTS))
          throw pause("outage", failure, caller, `It keeps failing. ${remedy}`);
      }
      await this.#backOff(failure, caller, tries, context);
    }
  }

  /** In an outage the pacer spaces the probes, so a call waits only as long as it was told. */
  #backOff(failure: Failure, caller: Caller, tries: number, context: CallContext): Promise<void> {
    const down = this.#health.isDown;
    const waitMs = Math.max(failure.details.waitMs ?? 0, down ? 0 : backoffMs(tries, failure, this.#clock.jitter()));
    const now = this.#clock.now();
    const isNews = down && !this.#noticed.down;
    if (isNews || now - this.#noticed.at >= NOTICE_EVERY_MS[down ? "down" : "up"]) {
      this.#noticed = { at: now, down };
      const plan = down
        ? `Trying one request at a time, for up to ${durationText(this.#patience.leftMs)}.`
        : `Trying again in ${durationText(waitMs)}.`;
      context.notify(`${describeFailure(failure, caller)} ${plan}${stderrOf(failure, caller)}`);
    }
    return sleep(this.#clock, waitMs, context.halt);
  }
}

/** The jitter keeps calls that failed together from returning together. It has no bearing on any result. */
function backoffMs(tries: number, { kind }: Failure, jitter: number): number {
  // A page that is no outage is no sign of load either.
  const longest = kind === "gateway" ? BACKOFF_MS.longestForPage : BACKOFF_MS.longest;
  return Math.min(longest, BACKOFF_MS.first * 2 ** (tries - 1)) * (0.5 + jitter / 2);
}
