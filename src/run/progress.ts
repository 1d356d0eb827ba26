import { sum } from "../kernel/numbers.ts";
import { terminal } from "../players/human/terminal.ts";
import type { BatchRecord } from "../store/batches/record.ts";
import type { Spending } from "../store/ledger.ts";
import type { Usage } from "../store/records.ts";
import type { MissingCount } from "../store/status/missing.ts";
import { capOf, type Progress, totalsOf, type Wait } from "../store/status/progress.ts";

export type { Progress };

/** While answers come more often than this, a failed request holds nothing up. */
const STALLED_MS = 2_000;

/** Counts trials, calls and money, and projects them from the work done since it started. */
export class ProgressMeter {
  /** Set while the trials are left to workers, and none is playing. */
  lacksWorkers = false;
  batches: { readonly running: readonly BatchRecord[] } | undefined;
  #started = performance.now();
  /** For each trial in play, the share of its rounds that have ended. */
  readonly #shares = new Map<object, number>();
  /** Work, in trials, that cost this process no time. */
  #headStart = 0;
  #planned = 0;
  #done = 0;
  #calls = 0;
  #spentUsd: number | null = 0;
  #cap: ReturnType<typeof capOf> = {};
  /** The calls that are being tried again, the latest to fail last. */
  readonly #retries = new Map<Promise<void>, Wait>();
  #lastMoved = { at: performance.now(), calls: 0 };

  constructor(readonly missing: MissingCount) {}

  /** Takes the store's own count of trials, which includes other workers'. */
  setTrials(planned: number, done: number): void {
    if (planned !== this.#planned) {
      this.#started = performance.now();
      this.#headStart = done;
    }
    this.#planned = planned;
    this.#done = done;
  }

  setUsage(usage: readonly Usage[]): void {
    ({ calls: this.#calls, spentUsd: this.#spentUsd } = totalsOf(usage));
  }

  setSpending(spending: Spending): void {
    this.#cap = capOf(spending);
  }

  called(costUsd: number | null): void {
    this.#calls++;
    this.#spentUsd = costUsd === null || this.#spentUsd === null ? null : this.#spentUsd + costUsd;
  }

  /** @param ended Resolves when the call is stored, or given up. */
  retrying(wait: Wait, ended: Promise<void>): void {
    if (!this.#retries.delete(ended)) void ended.then(() => this.#retries.delete(ended));
    this.#retries.set(ended, wait);
  }

  /** @param replayed Whether the trial got this far on stored answers, which says nothing of the speed. */
  advanced(trial: object, share: number, replayed: boolean): void {
    if (replayed) this.#headStart += share - (this.#shares.get(trial) ?? 0);
    this.#shares.set(trial, share);
  }

  finished(trial: object): void {
    this.#shares.delete(trial);
    this.#done++;
  }

  read(): Progress {
    const done = this.#done + sum(this.#shares.values());
    const pace = (done - this.#headStart) / ((performance.now() - this.#started) / 1000);
    const batches = this.batches?.running ?? [];
    const waiting = this.#waiting(batches);
    return {
      trialsDone: this.#done,
      trialsPlanned: this.#planned,
      calls: this.#calls,
      missingAnswers: this.missing.total,
      spentUsd: this.#spentUsd,
      ...this.#cap,
      ...(batches.length > 0 && { batches }),
      ...(waiting && { waiting }),
      secondsLeft: pace > 1e-6 ? Math.max(0, this.#planned - done) / pace : null,
    };
  }

  #waiting(batches: readonly BatchRecord[]): Wait | undefined {
    const now = performance.now();
    if (this.#calls !== this.#lastMoved.calls) this.#lastMoved = { at: now, calls: this.#calls };
    if (terminal.isTaken) return { cause: "person" };
    if (this.lacksWorkers) return { cause: "workers" };
    if (now - this.#lastMoved.at < STALLED_MS) return undefined;
    return [...this.#retries.values()].at(-1) ?? (batches.length > 0 ? { cause: "batch" } : undefined);
  }
}
