import { getOrInsert, groupBy, highest } from "../kernel/collections.ts";
import { Paused } from "../kernel/errors.ts";
import type { Call, CallHeader } from "../kernel/journal.ts";
import { canonical } from "../kernel/json.ts";
import type { MissingCause } from "../kernel/question.ts";
import { isBatched } from "../players/batch/offers.ts";
import { describePlayer, isModel } from "../players/kinds/index.ts";
import type { PlayerSpec } from "../players/spec.ts";
import { leavesMissing } from "../store/status/missing.ts";
import type { Condition } from "../study/study.ts";
import type { RunOptions } from "./options.ts";
import { Waiters } from "./waiters.ts";

/** The first sample is small, to find a wrong setting cheaply. Later ones are large, so that a bad patch stops nothing. */
const FIRST_SAMPLE = 30;
const LATER_SAMPLE = 200;
const NEARLY_ALL = 0.9;

/**
 * Questions put to one player, one after another. They are sampled as they are asked and not as they end: a missing
 * answer takes three tries, so even a sound player's end in a cluster.
 */
class Sample {
  asked = 0;
  answered = 0;
  readonly missing: MissingCause[] = [];

  constructor(readonly size: number) {}

  get passed(): boolean {
    return this.answered > this.size - NEARLY_ALL * this.size;
  }

  get failed(): boolean {
    return !this.passed && this.missing.length >= NEARLY_ALL * this.size;
  }
}

/** One player's record. Until its first sample has passed, it is asked nothing more. */
class PlayerRecord {
  readonly first = new Sample(FIRST_SAMPLE);
  #latest = new Sample(LATER_SAMPLE);
  readonly #waiters = new Waiters();

  /** @param isBatched If so its first calls go one at a time anyway, and the rest must all reach their batch. */
  async join(stop: AbortSignal, isBatched: boolean): Promise<Sample> {
    while (!isBatched && !this.first.passed && this.first.asked === FIRST_SAMPLE) {
      stop.throwIfAborted();
      await this.#waiters.wait(stop);
    }
    if (this.#latest.asked === LATER_SAMPLE) this.#latest = new Sample(LATER_SAMPLE);
    const sample = this.first.passed || this.first.asked === FIRST_SAMPLE ? this.#latest : this.first;
    sample.asked++;
    return sample;
  }

  answered(sample: Sample): void {
    sample.answered++;
    if (sample.passed) this.#waiters.wakeAll();
  }

  abandoned(sample: Sample): void {
    sample.asked--;
    this.#waiters.wakeAll();
  }
}

/** Pauses a run in which nearly all of a player's answers are missing, before it has paid for many. */
export class MissingAnswers {
  readonly #records = new Map<string, PlayerRecord>();

  /** Follows one trial's calls. */
  watch({ players }: Condition, allowed: RunOptions["allowMissing"]) {
    if (allowed === true) return undefined;
    const excused = allowed || [];
    const records = new Map(Object.entries(players).map(([name, spec]) => [name, this.#recordOf(name, spec)]));
    const open = new Map<string, { record: PlayerRecord; sample: Sample }>();
    return {
      /** Resolves when the call may be made. */
      async asking(header: CallHeader, stop: AbortSignal): Promise<void> {
        const record = records.get(header.player);
        if (!record || header.attempt > 1) return;
        const sample = await record.join(stop, isBatched(players[header.player] as PlayerSpec));
        open.set(questionOf(header), { record, sample });
      },
      /** A stored answer shows as well as a new one that the player can answer. */
      replayed({ player, reading }: Call): void {
        const record = records.get(player);
        if ("answer" in reading) record?.answered(record.first);
      },
      /** Gives the pause, if this call is one missing answer too many. */
      called(call: Call): Paused | undefined {
        const { player, reading } = call;
        const question = open.get(questionOf(call));
        if (!question || !("answer" in reading || leavesMissing(call))) return undefined;
        open.delete(questionOf(call));
        const { record, sample } = question;
        if ("answer" in reading || excused.includes(reading.cause)) record.answered(sample);
        else sample.missing.push(reading.cause);
        return sample.failed ? pause(player, players[player] as PlayerSpec, sample) : undefined;
      },
      end(): void {
        for (const { record, sample } of open.values()) record.abandoned(sample);
      },
    };
  }

  /** A player is the same under another brief, such as a red team writes, but not under another setting. */
  #recordOf(name: string, { system: _system, goal: _goal, ...settings }: PlayerSpec): PlayerRecord {
    return getOrInsert(this.#records, canonical([name, settings]), () => new PlayerRecord());
  }
}

function questionOf({ round, kind, seat }: CallHeader): string {
  return `${round}/${kind}/${seat}`;
}

function pause(name: string, spec: PlayerSpec, { missing, size }: Sample): Paused {
  const byCause = [...groupBy(missing, (cause) => cause)];
  const [cause] = highest(byCause, ([, cases]) => cases.length) as [MissingCause, unknown];
  return new Paused(
    "missing-answers",
    `Player "${name}" (${describePlayer(spec)}) gave no usable answer to ${missing.length} of ${size} questions in a row. ` +
      `${remedyFor(cause, spec)} To go on regardless, add --allow-missing.`,
  );
}

function remedyFor(cause: MissingCause, spec: PlayerSpec): string {
  const replies = '"cheaptalk export RUN --table calls" shows each reply and its fault';
  if (!isModel(spec)) return `Its answers do not fit the questions: ${replies}.`;
  switch (cause) {
    case "cut-off":
      return `Its replies are cut off. Raise its maxTokens${spec.maxTokens ? ` from ${spec.maxTokens}` : ""}, or lower its reasoning.`;
    case "prompt-too-long":
      return "The prompts do not fit its context window. Raise its contextSize or its server's limit, lower its maxTokens, or play fewer seats or rounds.";
    case "unreadable":
      return `Its replies cannot be read: ${replies}. Change its system text or its model.`;
    case "refused":
      return "It refuses to answer. Change its system text, its prompts or its model.";
    case "filtered":
      return "A content filter blocks its prompts or replies. Relax the filter at the provider, or change its prompts or its model.";
  }
}
