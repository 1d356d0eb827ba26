import { groupBy } from "../kernel/collections.ts";
import { InputError, messageOf } from "../kernel/errors.ts";
import { Damaged } from "../store/damaged.ts";
import type { StoredTrial } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import { conditionId } from "../study/condition-id.ts";
import { stampOf } from "../study/scoring-stamp.ts";
import { type Condition, isSuperseded } from "../study/study.ts";
import { type CodeOptions, type PresentWorld, presentWorld } from "./score.ts";
import { type Fault, recordFaults, WHOLE_RUN } from "./verify-records.ts";
import { checkWithoutCode, replayFinished, replayUnfinished } from "./verify-trial.ts";

export interface Verification {
  /** The finished trials that were played again. A judge's work is replayed too, and is not counted here. */
  readonly trials: number;
  readonly faults: readonly Fault[];
  /**
   * Finished trials that the study no longer has, whose world has since been edited. Their records agree with each other,
   * and the code that could play them again is gone. Absent if there are none.
   */
  readonly superseded?: number;
}

const EDITED = "The world has been edited since. Run the study again: only questions that changed are paid for.";
const MISSHAPEN = "One of its records was edited, and lacks a part.";
const STALE = 'It was scored by other code than the world\'s present one. Run "cheaptalk score", which makes no call.';

/** Checks a run's records, plays every trial again from its stored answers, and compares all that follows. Makes no call. */
export async function verifyStore(store: Store, options: CodeOptions = {}): Promise<Verification> {
  const { database } = store;
  await database.checkPages();
  const faults = await database
    .snapshot((db) => recordFaults(db, database.format))
    .catch((error: unknown): Fault[] => [
      { condition: WHOLE_RUN, ...(error instanceof TypeError ? { problem: MISSHAPEN } : problemOf(error)) },
    ]);
  try {
    const replayed = await replayAll(store, options);
    return { ...replayed, faults: [...faults, ...replayed.faults] };
  } catch (error) {
    // An edited record may have any shape, and the edit is then the finding.
    if (faults.length === 0 || error instanceof InputError) throw error;
    return { trials: 0, faults };
  }
}

async function replayAll(store: Store, options: CodeOptions): Promise<Verification> {
  const studies = await store.studies();
  const current = studies.flatMap(({ conditions }) => conditions);
  const batches = new Set(await store.judgeConditions());
  const others = [...(await store.earlierConditions()), ...batches];
  const conditions = new Map([...current, ...others].map((one) => [one.id, one]));
  const started = groupBy(await store.startedTrials(), ({ condition }) => condition);
  const faults: Fault[] = [];
  let [trials, superseded] = [0, 0];

  for (const condition of conditions.values()) {
    const check = async (trial: number, checking: Promise<string | undefined>) => {
      const found = await checking.then((problem) => problem !== undefined && { problem }, problemOf);
      if (found) faults.push({ condition: condition.label, trial, ...found });
    };
    if (conditionId(condition) !== condition.id) {
      faults.push({ condition: condition.label, problem: "Its parameters or players are not those that were played." });
      continue;
    }
    const present = isSuperseded(condition, studies) ? undefined : await presentWorld(condition.world, options);
    const finished = await store.trials(condition.id).catch((error: unknown) => {
      faults.push({ condition: condition.label, trial: undefined, ...problemOf(error) });
    });
    if (!finished) continue;
    if (!present) {
      superseded += finished.length;
      for (const stored of finished) await check(stored.trial, checkWithoutCode(store, condition, stored));
      continue;
    }
    if (!batches.has(condition)) trials += finished.length;
    const isCurrent = current.includes(condition);
    for (const stored of finished)
      await check(stored.trial, checkFinished(store, condition, present, stored, isCurrent));
    const done = new Set(finished.map(({ trial }) => trial));
    for (const key of started.get(condition.id) ?? []) {
      if (!done.has(key.trial)) await check(key.trial, replayUnfinished(store, condition, present.world, key));
    }
  }
  return { trials, faults, ...(superseded > 0 && { superseded }) };
}

function problemOf(error: unknown): Pick<Fault, "problem" | "damaged"> {
  return { problem: messageOf(error), ...(error instanceof Damaged && { damaged: true }) };
}

/** @param isCurrent Whether a study has the condition. Only then is it scored again when its world's scoring changes. */
async function checkFinished(
  store: Store,
  condition: Condition,
  present: PresentWorld,
  stored: StoredTrial,
  isCurrent: boolean,
) {
  const { play, scores, calls } = await replayFinished(store, condition, present.world, stored);
  if (play !== undefined) return present.edited ? `${play} ${EDITED}` : play;
  if (scores === undefined || stampOf(stored, condition.world) === present.stamp) return scores ?? calls;
  return isCurrent ? STALE : checkWithoutCode(store, condition, stored);
}
