import { isBatched } from "../../players/batch/offers.ts";
import type { BatchedCall } from "../../store/batches/batches.ts";
import type { BatchRecord } from "../../store/batches/record.ts";
import type { Store } from "../../store/store.ts";
import type { Condition, Study } from "../../study/study.ts";
import type { Backlog, Job } from "../schedule.ts";

/** What some jobs have to do with batches, as the run stood when they began. */
export interface BatchWork {
  readonly records: readonly BatchRecord[];
  /** The calls of these jobs that are in batches already. */
  readonly pending: readonly BatchedCall[];
  /** How many calls in batches belong to other trials. */
  readonly others: number;
  /** Whether a condition asks for batches, or has answers waiting in one. */
  concerns(condition: Condition): boolean;
  /** Whether an earlier process had begun the job, which must then go on with the rest. */
  isUnderWay(job: Job): boolean;
}

export function asksForBatches({ players }: Condition): boolean {
  return Object.values(players).some(isBatched);
}

export async function batchWorkOf(jobs: Backlog, store: Store): Promise<BatchWork> {
  const calls = await store.batches.calls();
  const pending = calls.filter((call) => jobs.has(call));
  const waiting = new Set(pending.map(({ condition }) => condition));
  const concerns = (condition: Condition) => waiting.has(condition.id) || asksForBatches(condition);
  const isAny = jobs.conditions.some(concerns);
  const lastBegun = new Map<string, number>();
  for (const { condition, trial } of isAny ? [...(await store.startedTrials()), ...pending] : []) {
    lastBegun.set(condition, Math.max(trial, lastBegun.get(condition) ?? 0));
  }
  return {
    records: isAny ? await store.batches.records() : [],
    pending,
    others: calls.length - pending.length,
    concerns,
    isUnderWay: ({ condition, trial }) => concerns(condition) && trial <= (lastBegun.get(condition.id) ?? 0),
  };
}

/**
 * How many trials the money covers at the top of the plan's range. An ordinary run measures one trial's first round
 * before it starts more, which by batch would take hours.
 */
export async function trialsCovered(study: Study, store: Store, availableUsd: number): Promise<number> {
  const { planStudy } = await import("../plan.ts");
  const { costUsd, trials } = await planStudy(study, { store });
  return costUsd ? Math.floor(((trials.planned - trials.done) * availableUsd) / costUsd.high) || 0 : 0;
}
