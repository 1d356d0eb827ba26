import { setImmediate as nextTurn } from "node:timers/promises";
import { mapValues, recordOf } from "../kernel/collections.ts";
import { InputError, unknownName } from "../kernel/errors.ts";
import type { Metric } from "../kernel/metrics.ts";
import { at } from "../kernel/numbers.ts";
import type { StoredTrial } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import { builtInWorld, originalOf } from "../study/built-in-world.ts";
import { type Condition, type StudyRecord, type WorldRef, worldKey } from "../study/study.ts";
import { type LabelSource, labelSetsOf } from "./labels/label-sets.ts";
import { labelMetricsIn, withLabels } from "./labels/metrics.ts";
import type { Intervals } from "./statistics/scale.ts";
import { ConditionSummary } from "./summary.ts";

/** The study of that name. Without a name, the main study, or else the first. */
export function chooseStudy(studies: readonly StudyRecord[], name?: string): StudyRecord {
  const study = studies.find((each) => each.name === (name ?? "main")) ?? (name === undefined ? studies[0] : undefined);
  if (study) return study;
  if (name === undefined) throw new InputError("This run holds no study yet.");
  const names = studies.map((each) => each.name);
  throw new InputError(unknownName("study", name, names));
}

/** An edited condition often keeps its label, so the earlier one needs another. */
export function relabelled(earlier: Condition): Condition {
  return { ...earlier, label: `${earlier.label} (earlier ${earlier.id.slice(0, 6)})` };
}

/** Reads each condition's finished trials, with their labels. */
export async function summarise(
  store: LabelSource,
  conditions: readonly Condition[],
  studies: readonly StudyRecord[],
  intervals?: Intervals,
): Promise<ConditionSummary[]> {
  const sets = await labelSetsOf(store);
  const read: { condition: Condition; trials: StoredTrial[]; metrics: Record<string, Metric> }[] = [];
  for (const condition of conditions) {
    // A large run takes seconds to read, and a server must go on serving the page meanwhile.
    await nextTurn();
    const trials = await store.trials(condition.id);
    read.push({
      condition,
      trials: await withLabels(sets, trials),
      metrics: await metricsOf(condition, studies, trials),
    });
  }
  const labelled = labelMetricsIn(
    sets,
    read.flatMap(({ trials }) => trials),
  );
  return read.map(
    ({ condition, trials, metrics }) => new ConditionSummary(condition, trials, { ...metrics, ...labelled }, intervals),
  );
}

/** One condition, whether a study has it or once had it. */
export async function readSummary(
  store: LabelSource & Pick<Store, "earlierConditions">,
  studies: readonly StudyRecord[],
  id: string,
): Promise<ConditionSummary> {
  const condition = conditionIn(studies, id) ?? (await store.earlierConditions()).find((one) => one.id === id);
  if (!condition) throw new InputError(`This run has no condition with the id ${JSON.stringify(id)}.`);
  return at(await summarise(store, [condition], studies), 0);
}

export function conditionIn(studies: readonly StudyRecord[], id: string): Condition | undefined {
  for (const { conditions } of studies) for (const condition of conditions) if (condition.id === id) return condition;
  return undefined;
}

/** The stored definitions. If the study has since moved to another world, the names in the trials are all there is. */
export async function metricsOf(
  { world }: Condition,
  studies: readonly StudyRecord[],
  trials: readonly StoredTrial[],
): Promise<Readonly<Record<string, Metric>>> {
  const key = worldKey(world);
  const known =
    studies.find(({ metrics }) => Object.hasOwn(metrics, key))?.metrics[key] ?? (await builtInWorld(world))?.metrics;
  const description = "Its definition is no longer stored.";
  if (known) return withRanges(known, world);
  return recordOf(
    trials.flatMap(({ series }) => series.map(({ metric }) => metric)),
    (label) => ({ label, description, type: "mean" }),
  );
}

/** Format 1 stored no ranges. A built-in world, or one made from it, takes them from today's definitions. */
async function withRanges(stored: Readonly<Record<string, Metric>>, world: WorldRef) {
  const original = world.offers ? undefined : await originalOf({ ...world, variant: undefined }, stored);
  return mapValues(stored, (metric, key) => {
    const range = metric.range ?? original?.metrics[key]?.range;
    return range ? { ...metric, range } : metric;
  });
}
