import type { Call, Journal } from "../kernel/journal.ts";
import { sum } from "../kernel/numbers.ts";
import { playTrial } from "../kernel/trial.ts";
import { leavesMissing } from "../store/status/missing.ts";
import type { WaitCause } from "../store/status/progress.ts";
import type { Store } from "../store/store.ts";
import { scoringStamp } from "../study/scoring-stamp.ts";
import type { Batches } from "./batches/batches.ts";
import { blame } from "./blame.ts";
import { type Budget, NO_RESERVATION } from "./budget.ts";
import type { Halt } from "./halt.ts";
import type { MissingAnswers } from "./missing-answers.ts";
import type { RunOptions } from "./options.ts";
import type { ProgressMeter } from "./progress.ts";
import { type Cast, setupOf } from "./setup.ts";

/** Hears how one trial is going. */
export interface TrialWatcher {
  /** @param waitedMs How long the call waited for its turn. */
  called(call: Call, waitedMs: number): void;
  /** @param share The share of the trial's rounds that have ended. */
  advanced(share: number): void;
}

/** What every trial of a run is played with. */
export interface RunContext {
  readonly store: Store;
  readonly halt: Halt;
  readonly meter: ProgressMeter;
  /** Fires with the run's halt, and also if this one trial is abandoned. */
  readonly stop?: AbortSignal;
  /** Absent when the run has no cap. */
  readonly budget?: Budget;
  /** Absent when no trial has to do with batches. */
  readonly batches?: Batches;
  readonly missingAnswers: MissingAnswers;
  readonly options: RunOptions;
}

/** This process leaves a trial, and the run goes on. */
export class Abandoned extends Error {}

/** Plays one trial into the store, going on from whatever is stored of it. */
export async function playJob(cast: Cast, trial: number, context: RunContext, watcher?: TrialWatcher): Promise<void> {
  const { store, budget, halt, meter, stop = halt.halt } = context;
  const { allowMissing, onNotice } = context.options;
  const batched = context.batches?.join(cast, trial);
  const key = { condition: cast.condition.id, trial };
  const log = store.log(key, batched !== undefined);
  const missing = context.missingAnswers.watch(cast.condition, allowMissing);
  let lastRound: number | undefined;
  const journal: Journal = {
    async find(header) {
      const call = await log.find(header);
      if (call) missing?.replayed(call);
      return call;
    },
    async record(header, make) {
      await missing?.asking(header, stop);
      stop.throwIfAborted();
      const reservation = budget?.reservation(stop) ?? NO_RESERVATION;
      let commit: (() => void) | undefined;
      const committed = new Promise<void>((resolve) => {
        commit = resolve;
      });
      let call: Call | undefined;
      let standing: Call | undefined;
      halt.openCalls++;
      try {
        const started = performance.now();
        const meanCostUsd = budget && (() => meanCost(store, header.player));
        const { reserve } = reservation;
        const roundsLeft = lastRound && lastRound - header.round;
        const exchange = await make({
          halt: stop,
          abort: halt.abort,
          notify(message: string, cause: WaitCause = "retry") {
            meter.retrying({ cause, message }, committed);
            onNotice?.(message);
          },
          committed,
          reserve,
          meanCostUsd,
          roundsLeft,
        });
        // Spelled out, as a leading spread of the header makes every call's record slow to build and to store.
        const { round, kind, seat, attempt, player, question } = header;
        call = { round, kind, seat, attempt, player, question, ...exchange };
        const waitedMs = performance.now() - started - call.latencyMs;
        standing = await log.write(call, reservation.open(), batched?.collect(header));
        const pause = missing?.called(call);
        if (pause) halt.fail(pause);
        if (call.adoptedFrom === undefined) watcher?.called(call, waitedMs);
        // Another worker answered first, so it is playing this trial too. To go on would pay for every call twice.
        if (standing !== call) throw new Abandoned();
        if (leavesMissing(call)) meter.missing.add(key);
        return call;
      } catch (error) {
        if (!standing && (call || halt.abort.aborted)) halt.lostCalls++;
        if (!(error instanceof Abandoned)) halt.fail(error);
        throw error;
      } finally {
        halt.openCalls--;
        reservation.close(standing !== undefined);
        commit?.();
      }
    },
    async closeRound(round, events, total) {
      lastRound = total;
      await log.closeRound(round, events);
      watcher?.advanced(round / total);
    },
  };

  try {
    if (batched) await batched.turnToStart();
    const outcome = await playTrial(setupOf(batched?.cast ?? cast, trial, journal, store));
    await log.finish(outcome, scoringStamp(cast.world, cast.condition.world));
    meter.missing.finished(key, outcome);
  } catch (error) {
    if (stop.aborted) throw stop.reason;
    throw error instanceof Abandoned ? error : blame(error, cast.condition.world);
  } finally {
    missing?.end();
    batched?.leave();
  }
}

async function meanCost(store: Store, player: string): Promise<number> {
  const paid = (await store.usage()).filter((usage) => usage.player === player && !usage.adopted);
  return sum(paid.map(({ costUsd }) => costUsd)) / (sum(paid.map(({ calls }) => calls)) || 1);
}
