import { groupBy } from "../kernel/collections.ts";
import { InputError } from "../kernel/errors.ts";
import { probedIdentity } from "../kernel/lab/probe-world.ts";
import type { World } from "../kernel/world.ts";
import { runExists, withStore } from "../store/open.ts";
import { type TrialKey, trialName } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import { conditionId } from "../study/condition-id.ts";
import { type LoadOptions, loadStudy, type StudyInput } from "../study/load.ts";
import { resolveWorld } from "../study/resolve-world.ts";
import type { Condition, Study } from "../study/study.ts";
import { versionsOf } from "../study/world-version.ts";
import type { RunOptions } from "./options.ts";
import { Replay, readsAsStored, same, Unanswered } from "./replay.ts";
import { asIn, askingAgents, hasServedVersions, identified } from "./served-versions.ts";

type Notify = (message: string) => void;

/**
 * Loads a study to be played into a run, where what the run already holds decides which version of its world plays.
 * @param options.offline Takes the agents' own versions from the run, in place of asking for them.
 */
export async function loadStudyFor(
  location: string,
  source: string | StudyInput,
  options: LoadOptions & RunOptions & { readonly offline?: boolean } = {},
): Promise<Study> {
  const loaded = await loadStudy(source, options, (world) => versionFor(location, world, options.onNotice));
  const needsStored = options.offline && loaded.conditions.some(hasServedVersions);
  const stored = needsStored ? await ifBegun(location, (store) => store.studies()) : undefined;
  const study = await identified(loaded, options.offline ? asIn(stored ?? []) : askingAgents(options));
  if (study.conditions.every(({ world }) => world.supplied === undefined)) return study;
  return (await ifBegun(location, (store) => withRevisions(study, store))) ?? study;
}

/** A run goes on under the version that it was begun under, so that nothing is paid for twice. */
export async function versionFor(location: string, world: World, notify?: Notify): Promise<number> {
  if (!world.earlierVersions) return world.version;
  const studies = await ifBegun(location, (store) => store.studies());
  const refs = (studies ?? []).flatMap(({ conditions }) =>
    conditions.map(({ world }) => probedIdentity(world) ?? world),
  );
  const begun = refs.find(({ name, variant }) => name === world.name && variant === world.variant)?.version;
  if (begun === undefined || begun === world.version || !versionsOf(world).includes(begun)) return world.version;
  notify?.(
    `This run was begun under version ${begun} of "${world.name}", and goes on under it. To play version ` +
      `${world.version} from the start, use a new run, or put "worldVersion: ${world.version}" in the study.`,
  );
  return begun;
}

/** Whatever keeps a run from being read is reported when it is opened to be played. */
async function ifBegun<T>(location: string, read: (store: Store) => Promise<T>): Promise<T | undefined> {
  if (!(await runExists(location))) return undefined;
  return withStore(location, "read", read).catch((error: unknown) =>
    error instanceof InputError ? undefined : Promise.reject(error),
  );
}

/**
 * A supplied world's source does not show what it closes over. So each condition takes the first revision whose stored
 * trials, if it has any, this world still plays as they were played.
 */
async function withRevisions(study: Study, store: Store): Promise<Study> {
  const started = groupBy(await store.startedTrials(), ({ condition }) => condition);
  const finished = new Set((await store.finishedTrials()).map(trialName));
  const stillPlays = async (condition: Condition, world: World, key: TrialKey) => {
    if (!(await readsAsStored(store, condition, world, key.trial))) return false;
    const replay = new Replay(store, condition, key.trial);
    const [played, events] = [await replay.play(world), await store.events(key)];
    if (finished.has(trialName(key))) return !(played instanceof Error) && same(played.events, events);
    const stopped = played instanceof Error && !(played instanceof Unanswered);
    return !stopped && same(replay.events.slice(0, events.length), events);
  };
  const revised = async (condition: Condition, world: World): Promise<Condition> => {
    for (const key of started.get(condition.id) ?? []) {
      if (await stillPlays(condition, world, key)) continue;
      const next = { ...condition, world: { ...condition.world, revision: (condition.world.revision ?? 0) + 1 } };
      return revised({ ...next, id: conditionId(next) }, world);
    }
    return condition;
  };
  const conditions: Condition[] = [];
  for (const condition of study.conditions) {
    conditions.push(await revised(condition, await resolveWorld(condition.world, study.supplied)));
  }
  return { ...study, conditions };
}
