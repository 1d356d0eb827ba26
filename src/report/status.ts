/** Works out what a run is doing, from its processes' heartbeats and from what it holds. */

import { hostname } from "node:os";
import { sql } from "kysely";
import { digest } from "../kernel/json.ts";
import { sum } from "../kernel/numbers.ts";
import type { TrialKey } from "../store/records.ts";
import { type Heartbeat, SILENCE_MS } from "../store/status/heartbeats.ts";
import { type Counted, MissingCount } from "../store/status/missing.ts";
import { capOf, type Progress, totalsOf } from "../store/status/progress.ts";
import type { Store } from "../store/store.ts";
import { plannedConditions } from "../store/studies.ts";
import type { StudyRecord } from "../study/study.ts";
import type { RunState, RunStatus, TrialCounts } from "./resources.ts";

/** Two heartbeats are missed before a process's id is believed, since a container may have our name and ids of its own. */
const MISSED_MS = 2_500;

/** The trials that the run's studies plan. One that two studies share counts once. */
export function trialCounts(studies: readonly StudyRecord[], finished: readonly TrialKey[]): TrialCounts {
  const planned = plannedConditions(studies);
  return {
    trialsDone: finished.filter(({ condition, trial }) => trial <= (planned.get(condition)?.trials ?? 0)).length,
    trialsPlanned: sum([...planned.values()].map(({ trials }) => trials)),
  };
}

/** A lab may have played every trial that it has planned so far, and still have more to do. */
export function isFinished({ trialsDone, trialsPlanned }: TrialCounts, beats: readonly Heartbeat[]): boolean {
  return trialsPlanned > 0 && trialsDone === trialsPlanned && beats.every(({ study = "main" }) => study === "main");
}

type Holdings = Pick<RunStatus, "progress" | "missing">;

/** While a process plays, its heartbeat is all that is read. A run at rest is counted once, and again if it changes. */
export class StatusReader {
  #counted: { readonly stamp: string; readonly holdings: Holdings } | undefined;

  /** @param analysed Conditions that are analysed anyway, so that a large run's trials are not unpacked twice. */
  constructor(private readonly analysed = async (_store: Store): Promise<readonly Counted[]> => []) {}

  async read(store: Store): Promise<RunStatus> {
    const beats = await store.heartbeats.all();
    const now = await store.database.now();
    const present = beats.filter((beat) => !beat.isIdle && !hasLeft(beat, now));
    // Workers count the whole run's calls and trials too, but only the leader knows which study is in play.
    const speaker = present.find(({ study }) => study !== undefined) ?? present[0];
    if (speaker) {
      const { progress, missing, study } = speaker;
      return { ...stateInPlay(speaker, present, now), study, progress, missing };
    }
    const holdings = await this.#holdings(store);
    const last = beats.find(({ isIdle }) => !isIdle);
    return { ...stateAtRest(holdings.progress, last, beats), ...holdings };
  }

  async #holdings(store: Store): Promise<Holdings> {
    const [studies, spending, batches] = [await store.studies(), await store.spending(), await store.batches.awaited()];
    const stamp = digest(JSON.stringify([studies, spending, batches, await rowCounts(store)]));
    if (this.#counted?.stamp === stamp) return this.#counted.holdings;
    const missing = new MissingCount(await this.analysed(store));
    await store.database.snapshot((db) => missing.read(db));
    const progress: Progress = {
      ...trialCounts(studies, await store.finishedTrials()),
      ...totalsOf(await store.usage()),
      ...capOf(spending),
      ...(batches.length > 0 && { batches }),
      missingAnswers: missing.total,
      secondsLeft: null,
    };
    this.#counted = { stamp, holdings: { progress, missing: missing.byCondition } };
    return this.#counted.holdings;
  }
}

function stateInPlay(speaker: Heartbeat, present: readonly Heartbeat[], now: number): RunState {
  const heard = present.filter(({ at }) => now - at <= SILENCE_MS);
  if (heard.length === 0) return { state: "waiting", cause: "silence", since: speaker.at };
  const going = heard.filter(({ progress }) => !progress.awaitedCalls);
  if (going.length === 0) return { state: "waiting", cause: "calls-in-flight" };
  const wait = going.find(({ progress }) => progress.waiting)?.progress.waiting;
  return wait ? { state: "waiting", ...wait } : { state: "playing" };
}

function stateAtRest(progress: Progress, last: Heartbeat | undefined, beats: readonly Heartbeat[]): RunState {
  if (isFinished(progress, beats)) return { state: "finished" };
  const { ending, command, at: since } = last ?? {};
  const { cause, message } = ending ?? { cause: last && ("died" as const) };
  const isStop = cause === undefined || cause === "died" || cause === "interrupted" || cause === "early";
  if (!isStop && cause !== "error") return { state: "paused", cause, message, command, since };
  if (isStop && progress.batches) return { state: "waiting", cause: "collection", command, since };
  if (cause === undefined) return { state: "unfinished" };
  // The command of a pilot would play no more.
  return { state: "stopped", cause, message, command: cause === "early" ? undefined : command, since };
}

/** On this machine the system says whether a process is there, so one that is only busy is not taken for dead. */
export function hasLeft({ at, host, pid, ending }: Heartbeat, now: number): boolean {
  if (ending) return true;
  if (host !== hostname()) return now - at > SILENCE_MS;
  return now - at > MISSED_MS && !exists(pid);
}

function exists(pid: number): boolean {
  try {
    // Signal 0 is never delivered.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Every call that is stored changes one of these. */
function rowCounts({ database }: Store): Promise<unknown> {
  return database.read((db) =>
    db
      .selectNoFrom(
        (["journal", "rounds", "trials"] as const).map((table) =>
          db.selectFrom(table).select(sql`count(*)`.as("rows")).as(table),
        ),
      )
      .execute(),
  );
}
