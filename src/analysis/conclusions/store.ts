/** Draws the conclusions of a user's world while its code is at hand, and keeps them in the run. */

import type { World } from "../../kernel/world.ts";
import type { Supplied } from "../../players/spec.ts";
import type { Store } from "../../store/store.ts";
import { originalOf } from "../../study/built-in-world.ts";
import { resolveWorld } from "../../study/resolve-world.ts";
import { isBuiltIn, type StudyRecord, type WorldRef, worldKey } from "../../study/study.ts";
import { atVersion } from "../../study/world-version.ts";
import { summarise } from "../studies.ts";
import type { ConditionSummary } from "../summary.ts";
import { WorldStudy } from "../world-study.ts";
import { concludeStudy, concludeTrial, type TrialConclusions, wholeTrial } from "./draw.ts";
import { type Guard, guardOf, shapes } from "./guard.ts";
import { columnsKey, type Key, studyKey, trialKey } from "./keys.ts";
import { describeCharts } from "./page.ts";
import type { StoredConclusions } from "./read.ts";

const TRIALS_IN_A_COMMIT = 50;

/**
 * Makes them all anew, for the finished trials of one of the run's studies. It runs the user's code.
 * @param worldOf Gives the code of a world that is not built in, or undefined if that is not at hand.
 */
export async function storeConclusions(
  store: Store,
  name: string,
  worldOf: (ref: WorldRef) => World | undefined | Promise<World | undefined>,
): Promise<void> {
  const record = (await store.studies()).find((study) => study.name === name);
  if (!record) return;
  const conditions = record.conditions.filter(({ world }) => !isBuiltIn(world));
  for (const study of WorldStudy.allOf(record, await summarise(store, conditions, [record]))) {
    const world = await worldOf(study.world);
    if (world) await storeStudy(store, atVersion(world, study.world.version), study);
  }
}

/** Plays a study, and then stores its conclusions, also for the trials that finished before a pause or a Ctrl-C. */
export async function withConclusions<Result>(
  store: Store,
  study: StudyRecord & { readonly supplied?: Supplied },
  play: () => Promise<Result>,
): Promise<Result> {
  // Loaded first, as a module may be edited during a long run.
  const worlds = new Map<string, World>();
  for (const { world } of study.conditions) {
    if (!isBuiltIn(world) && !worlds.has(codeOf(world)))
      worlds.set(codeOf(world), await resolveWorld(world, study.supplied));
  }
  if (worlds.size === 0) return play();
  // If play is refused, the run may still hold an earlier study, whose code is not this.
  const conclude = () => storeConclusions(store, study.name, (ref) => worlds.get(codeOf(ref)));
  const result = await play().catch(async (error: unknown) => {
    // What stopped the run, such as a full disk, may stop this too, and is the error to tell of.
    await conclude().catch(() => {});
    throw error;
  });
  await conclude();
  return result;
}

function codeOf(ref: WorldRef): string {
  return ref.module?.hash ?? ref.supplied ?? worldKey(ref);
}

async function storeStudy(store: Store, world: World, study: WorldStudy): Promise<void> {
  const key = studyKey(study);
  const faults = new Map<string, string>();
  const guard = guardOf(faults);
  // The original's transcripts are made on reading, and keeping them too would double the run's size.
  const page = world.page === (await originalOf(study.world, study.metrics))?.page ? undefined : world.page;
  for (const condition of study.played) await storeTrials(store, { ...world, page }, condition, guard);
  const { verdicts, findings } = concludeStudy(world, study, guard);
  const charts = describeCharts(world, study, verdicts, guard);
  const conclusions: StoredConclusions = { verdicts, findings, charts, faults: Object.fromEntries(faults) };
  await store.derived.put(...key, conclusions);
}

async function storeTrials(store: Store, world: World, { condition, trials }: ConditionSummary, guard: Guard) {
  const { id } = condition;
  let columns = guard("moves", () => world.moves && (world.moves.columns ?? null), shapes.columns);
  const sound = columns ? world : { ...world, moves: undefined };
  const needsEvents = sound.moves || sound.page;
  for (let start = 0; start < trials.length; start += TRIALS_IN_A_COMMIT) {
    const made: [Key, TrialConclusions][] = [];
    for (const trial of trials.slice(start, start + TRIALS_IN_A_COMMIT)) {
      const played = wholeTrial(condition, trial.trial, trial.seats, needsEvents ? await store.events(trial) : []);
      made.push([trialKey(id, trial), concludeTrial(sound, played, guard)]);
    }
    if (made.some(([, { moves }]) => !moves)) columns = undefined;
    await Promise.all(made.map(([key, conclusions]) => store.derived.put(...key, conclusions)));
  }
  await store.derived.put(...columnsKey(id, trials), columns ?? null);
}
