import { setImmediate as nextTurn } from "node:timers/promises";
import type { Call } from "../../kernel/journal.ts";
import { sum } from "../../kernel/numbers.ts";
import { MAX_TRIES } from "../../kernel/obtain.ts";
import type { TrialSummary } from "../../kernel/trial.ts";
import type { Recorded } from "../../kernel/world.ts";
import { unpack } from "../pack.ts";
import { type TrialKey, trialName } from "../records.ts";
import { rowsWith } from "../rows.ts";
import type { Db } from "../tables.ts";
import { unfinishedRounds } from "../usage.ts";

/** How many answers are missing in each condition that lacks any, by its id. */
export type MissingByCondition = Readonly<Record<string, number>>;

/** Whether a call is the last try at a question that got no answer. */
export function leavesMissing({ reading, attempt }: Call): boolean {
  return !("answer" in reading) && (reading.final === true || attempt === MAX_TRIES);
}

export function missingIn({ answers }: TrialSummary): number {
  return sum(answers.flatMap(({ missing }) => Object.values(missing)));
}

/** Some finished trials of one condition, and the answers that they lack in all. */
export interface Counted {
  readonly id: string;
  readonly trials: { readonly finished: readonly number[] };
  readonly answers: { readonly missing: number };
}

/** Counts a run's missing answers, those of unfinished trials too. A finished trial is read only once. */
export class MissingCount {
  readonly #finished = new Set<string>();
  readonly #ofFinished = new Map<string, number>();
  #inPlay = new Map<string, { readonly condition: string; readonly missing: number }>();

  /** @param counted What need not be read at all. */
  constructor(counted: readonly Counted[] = []) {
    for (const { id: condition, trials, answers } of counted) {
      for (const trial of trials.finished) this.#finished.add(trialName({ condition, trial }));
      if (answers.missing > 0) this.#ofFinished.set(condition, answers.missing);
    }
  }

  get byCondition(): MissingByCondition {
    const counts = new Map(this.#ofFinished);
    for (const { condition, missing } of this.#inPlay.values()) increase(counts, condition, missing);
    return Object.fromEntries(counts);
  }

  get total(): number {
    return sum(Object.values(this.byCondition));
  }

  add(key: TrialKey, more = 1): void {
    const { missing = 0 } = this.#inPlay.get(trialName(key)) ?? {};
    if (more > 0) this.#inPlay.set(trialName(key), { condition: key.condition, missing: missing + more });
  }

  /** A trial's own tally also has what a branch took over from its parent. */
  finished(key: TrialKey, summary: TrialSummary): void {
    const name = trialName(key);
    this.#inPlay.delete(name);
    if (this.#finished.has(name)) return;
    this.#finished.add(name);
    increase(this.#ofFinished, key.condition, missingIn(summary));
  }

  /** Catches up with the store. Give it a snapshot, in which no call is found both in the journal and in its round. */
  async read(db: Db): Promise<void> {
    // Strategies miss no answer, and their trials may be millions.
    const called = await db.selectFrom("trials").select(["condition", "trial"]).where("usage", "!=", "[]").execute();
    for (const key of called.filter((each) => !this.#finished.has(trialName(each)))) {
      const { summary } = await rowsWith(db, "trials", key).select("summary").executeTakeFirstOrThrow();
      this.finished(key, unpack(summary));
      // Under `view`, the page must go on being served meanwhile.
      await nextTurn();
    }
    const rounds = await unfinishedRounds(db).select(["condition", "trial", "events"]).execute();
    const unanswered = await db
      .selectFrom("journal")
      .select(["condition", "trial", "record"])
      .where("record", "like", '%"cause":%')
      .execute();
    this.#inPlay = new Map();
    for (const row of rounds) {
      this.add(row, unpack<Recorded[]>(row.events).filter(({ type }) => type === "missing").length);
    }
    for (const row of unanswered) if (leavesMissing(unpack(row.record))) this.add(row);
  }
}

function increase(counts: Map<string, number>, key: string, by: number): void {
  if (by > 0) counts.set(key, (counts.get(key) ?? 0) + by);
}
