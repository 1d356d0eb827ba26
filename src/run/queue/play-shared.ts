import { setTimeout as sleep } from "node:timers/promises";
import { unique } from "../../kernel/collections.ts";
import { InputError, Paused } from "../../kernel/errors.ts";
import { lines } from "../../kernel/wording.ts";
import type { StudyContext } from "../play-here.ts";
import { type Backlog, trialName } from "../schedule.ts";
import { POLL_MS } from "./membership.ts";
import { forgetDeparted, openRoster, type RosterEntry, readRoster } from "./roster.ts";
import { TrialTaker } from "./take-trials.ts";
import { TrialQueue } from "./trial-queue.ts";

/** Workers that are started together join within this time, and the first to stop must not speak for them all. */
const JOINING_MS = 3_000;

/** About so many trials are queued at a time. Each condition has its share, so one that no worker can play blocks no other. */
const MOST_QUEUED = 20_000;

/** Queues the jobs for any worker, plays them too unless told not to, and waits until the store has them all. */
export async function playShared(url: string, jobs: Backlog, context: StudyContext): Promise<void> {
  const { store, halt, meter, casts, options } = context;
  const { allowMissing, queueOnly, onNotice } = options;
  const queue = new TrialQueue(url);
  const { trialsPlanned, trialsDone } = meter.read();
  const share = Math.ceil(MOST_QUEUED / jobs.conditions.length);
  const nextOf = (backlog: Backlog) =>
    Array.from(backlog.nextOfEach(share), ({ condition, trial }) => ({ condition: condition.id, trial, allowMissing }));
  let left = jobs;
  let taker: TrialTaker | undefined;
  let attendedAt = performance.now();
  try {
    await openRoster(store);
    await forgetDeparted(store);
    const first = nextOf(left);
    await queue.replace(first);
    const wanted = new Set(first.map(trialName));
    if (!queueOnly) {
      taker = new TrialTaker(queue, context, async (key) =>
        wanted.has(trialName(key)) ? (casts.get(key.condition) ?? "remove") : "remove",
      );
    }
    while (left.size > 0 && !halt.halt.aborted) {
      await sleep(POLL_MS);
      // The store is looked at last: a trial that has left the queue is by then in it, unless its job was lost.
      const workers = await store.database.read(readRoster);
      const queued = await queue.size();
      left = jobs.without(await store.finishedTrials());
      meter.setTrials(trialsPlanned, trialsDone + jobs.size - left.size);
      const due = nextOf(left).filter((key) => queued === 0 || !wanted.has(trialName(key)));
      for (const key of due) wanted.add(trialName(key));
      await queue.add(due).catch(() => {});

      if (taker || left.size === 0 || workers.some(({ alive, stoppage }) => alive && !stoppage)) {
        attendedAt = performance.now();
        meter.lacksWorkers = false;
      } else if (performance.now() - attendedAt > JOINING_MS) {
        const causes = unique(
          workers.flatMap(({ host, stoppage }) => (stoppage ? `On ${host}: ${stoppage.message}` : [])),
        );
        throwIfStopped(workers, lines("Every worker has stopped.", ...causes));
        if (!meter.lacksWorkers)
          onNotice?.(lines(`No worker is playing. Start one with: cheaptalk worker ${store.label}`, ...causes));
        meter.lacksWorkers = true;
      }
    }
  } catch (error) {
    halt.fail(error);
  } finally {
    await taker?.stop();
    await queue.close();
  }
}

/** Ends the run as one process would have ended. If the workers only declined, or were interrupted or killed, another may come. */
function throwIfStopped(workers: readonly RosterEntry[], message: string): void {
  const reasons = workers.flatMap(({ stoppage }) => stoppage?.reason ?? []);
  const pause = reasons.find((reason) => reason !== "bad-input" && reason !== "declined");
  if (pause) throw new Paused(pause, message);
  if (reasons.includes("bad-input")) throw new InputError(message);
}
