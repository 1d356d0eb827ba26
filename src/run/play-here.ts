import { isCalled } from "../players/kinds/index.ts";
import { admissible, WorkloadMeter } from "./admission.ts";
import { Lane } from "./lane.ts";
import { playJob, type RunContext, type TrialWatcher } from "./play-job.ts";
import type { Backlog, Job } from "./schedule.ts";
import type { Cast } from "./setup.ts";

export interface StudyContext extends RunContext {
  /** By condition id. */
  readonly casts: ReadonlyMap<string, Cast>;
  /** What the budget had left at the start. Absent when the run has no cap. */
  readonly availableUsd?: number;
  /** How many trials the budget is known to cover, before any is measured. */
  readonly covered?: number;
}

/** Plays the jobs in this process. Resolves when none is in play: all are done, or the run has halted. */
export function playHere(jobs: Backlog, context: StudyContext): Promise<void> {
  const { halt, meter, budget, availableUsd, covered = 0, batches } = context;
  const lanes = Lane.of(jobs, context.options.concurrency, batches?.work.concerns);
  // The budget admitted such a trial before, and a batch may hold its answers.
  const isUnderWay = (job: Job) => batches?.work.isUnderWay(job) ?? false;
  const places = new Map(jobs.conditions.map((condition, index) => [condition, index]));
  const placeOf = ({ condition }: Job) => places.get(condition) ?? 0;
  const workload = new WorkloadMeter();
  let playing = 0;
  let started = 0;

  const isAffordable = () => {
    if (!budget || availableUsd === undefined || started < covered) return true;
    const load = workload.read();
    return admissible([load], availableUsd - load.paidUsd - budget.forfeitedUsd) > 0;
  };

  const order = (a: Job, b: Job) =>
    Number(isUnderWay(b)) - Number(isUnderWay(a)) || a.trial - b.trial || placeOf(a) - placeOf(b);
  const earliest = () => {
    const ready = lanes.flatMap((lane) => {
      const job = lane.peek();
      return job ? { lane, job } : [];
    });
    return ready.sort((a, b) => order(a.job, b.job))[0];
  };

  return new Promise((resolve) => {
    const fill = () => {
      while (!halt.halt.aborted) {
        const next = earliest();
        if (!next || !(isUnderWay(next.job) || isAffordable())) break;
        void play(next.job, next.lane);
      }
      if (playing === 0) resolve();
    };

    const watch = (job: Job, lane: Lane): TrialWatcher => {
      let replayed = Object.values(job.condition.players).some(isCalled);
      return {
        called({ costUsd, latencyMs }, waitedMs) {
          replayed = false;
          meter.called(costUsd);
          workload.called(job, costUsd ?? 0);
          lane.concurrency.called(waitedMs, latencyMs);
          if (lane.peek()) fill();
        },
        advanced(share) {
          meter.advanced(job, share, replayed);
          workload.advanced(job, share);
        },
      };
    };

    const play = async (job: Job, lane: Lane) => {
      playing++;
      started++;
      lane.start();
      workload.started(job);
      await playJob(context.casts.get(job.condition.id) as Cast, job.trial, context, watch(job, lane)).then(
        () => meter.finished(job),
        (error: unknown) => halt.fail(error),
      );
      workload.ended(job);
      playing--;
      lane.playing--;
      fill();
    };

    fill();
  });
}
