import { setTimeout as sleep } from "node:timers/promises";
import { InputError, messageOf } from "../../kernel/errors.ts";
import { sum } from "../../kernel/numbers.ts";
import { isPostgres, labelOf } from "../../store/backend.ts";
import { runExists } from "../../store/open.ts";
import type { TrialKey } from "../../store/records.ts";
import type { Store } from "../../store/store.ts";
import { plannedConditions } from "../../store/studies.ts";
import { type Condition, permissionsFor } from "../../study/study.ts";
import { asksForBatches } from "../batches/work.ts";
import { checkPrices } from "../budget.ts";
import type { Halt } from "../halt.ts";
import type { RunOptions } from "../options.ts";
import type { ProgressMeter } from "../progress.ts";
import { type Runner, withRunner } from "../runner.ts";
import { Backlog } from "../schedule.ts";
import type { Cast } from "../setup.ts";
import { supervise } from "../supervise.ts";
import { POLL_MS } from "./membership.ts";
import { openRoster } from "./roster.ts";
import { TrialTaker } from "./take-trials.ts";
import { type Disposal, TrialQueue } from "./trial-queue.ts";

export interface WorkerOptions extends RunOptions {
  /** Whether the modules that a study names may run here. */
  readonly allowCode?: boolean;
  /** Whether to wait for more when the queue is empty. */
  readonly stay?: boolean;
}

/** Plays trials that a run on PostgreSQL has queued, with this machine's keys and models, until none is left. */
export async function work(url: string, options: WorkerOptions = {}): Promise<void> {
  if (!isPostgres(url)) throw new InputError(`A worker needs a postgres:// URL, and ${labelOf(url)} is not one.`);
  if (!(await runExists(url))) options.onNotice?.(`Waiting for a run to start on ${labelOf(url)}.`);
  while (!(await runExists(url))) {
    options.signal?.throwIfAborted();
    await sleep(POLL_MS);
  }
  const join = async (runner: Runner) => {
    const { store } = runner;
    await openRoster(store);
    const meter = await runner.meter(await store.usage());
    runner.heartbeat.isIdle = true;
    await supervise(runner, meter, (halt) => workOn(url, runner, options, halt, meter));
  };
  await withRunner(url, options, join, "join");
}

async function workOn(url: string, runner: Runner, options: WorkerOptions, halt: Halt, meter: ProgressMeter) {
  const { store, missingAnswers, heartbeat } = runner;
  const { allowCode, stay, onNotice } = options;
  const refusals = new Map<string, unknown>();

  const castOf = async (key: TrialKey): Promise<Cast | Disposal> => {
    if (refusals.has(key.condition)) return "put-off";
    const condition = plannedConditions(await store.studies()).get(key.condition);
    if (!condition || key.trial > condition.trials) return "remove";
    const { budgetUsd } = await store.spending();
    try {
      await refuseBatched(condition, store);
      const code = permissionsFor(condition).find(({ needs }) => needs === "code");
      if (code && !allowCode) throw new InputError(`The study would ${code.act}. If you trust it, add --allow-code.`);
      if (budgetUsd !== null) await checkPrices(condition);
      heartbeat.willPlay(condition);
      return await runner.cast(condition);
    } catch (error) {
      if (!refusals.has(condition.id)) onNotice?.(`Leaving "${condition.label}" to other workers. ${messageOf(error)}`);
      refusals.set(condition.id, error);
      return "put-off";
    }
  };

  const queue = new TrialQueue(url);
  const taker = new TrialTaker(queue, { store, halt, meter, options, missingAnswers }, castOf);
  let planned = new Map<string, Condition>();
  try {
    while (!halt.halt.aborted) {
      await sleep(POLL_MS);
      const before = planned;
      // A trial that is taken during this reading may belong to a newer study than it shows.
      const taken = taker.trials;
      planned = plannedConditions(await store.studies());
      taker.withdraw(taken.filter(({ condition, trial }) => trial > (planned.get(condition)?.trials ?? 0)));
      if ([...before.keys()].some((id) => !planned.has(id))) taker.forgetCosts();

      const conditions = [...planned.values()];
      const left = Backlog.of(conditions, await store.finishedTrials());
      const trials = sum(conditions.map((condition) => condition.trials));
      meter.setTrials(trials, trials - left.size);

      // The run command plays such a study itself, and queues nothing.
      const batched = left.conditions.find(asksForBatches);
      if (batched && !stay && (await queue.size()) === 0) await refuseBatched(batched, store);

      const causes = left.conditions.map(({ id }) => refusals.get(id));
      const refusal = causes.includes(undefined) ? undefined : causes[0];
      taker.declines(refusal);
      heartbeat.isIdle = left.size === 0 || refusal !== undefined || batched !== undefined;
      if (stay || conditions.length === 0) continue;
      if (refusal) throw refusal;
      if (left.size === 0) break;
    }
  } finally {
    await taker.stop();
    await queue.close();
  }
}

async function refuseBatched(condition: Condition, store: Store): Promise<void> {
  if (!asksForBatches(condition) && !(await store.batches.holdsCallsOf(condition.id))) return;
  throw new InputError(`The calls of "${condition.label}" go by batch, which only the run command sends and collects.`);
}
