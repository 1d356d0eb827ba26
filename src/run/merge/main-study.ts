/** Makes one study of the runs' main studies. */

import { groupBy, highest } from "../../kernel/collections.ts";
import { InputError } from "../../kernel/errors.ts";
import { canonical } from "../../kernel/json.ts";
import { at } from "../../kernel/numbers.ts";
import { readContrasts } from "../../study/contrasts.ts";
import { baselineChoices } from "../../study/merge.ts";
import { type Condition, codeOf, type PlannedContrast, type StudyRecord, worldKey } from "../../study/study.ts";
import { Tree } from "../../study/tree.ts";
import { type Held, toldApart, withEveryFactor } from "./factors.ts";

export interface RunStudy {
  /** The location of the run that holds it. */
  readonly run: string;
  readonly study: StudyRecord;
}

/** The first study has the last word on the title, the baseline and whatever else a study has one of. */
export function poolStudies(studies: readonly RunStudy[], notify: (message: string) => void): StudyRecord {
  const all = studies.flatMap(({ run, study }) => study.conditions.map((condition) => ({ run, condition })));
  refuseMixedVersions(all);
  const distinct = [...groupBy(withEveryFactor(all), ({ condition }) => condition.id).values()].map(asOne);
  const conditions = toldApart(distinct, notify);
  const records = studies.map(({ study }) => study);
  const { contrasts, setAside } = poolContrasts(records, conditions);
  const published = records.flatMap((study) => study.published);
  const { baseline, contrastsSetAside: _earlier, ...rest }: StudyRecord = Object.assign({}, ...records.toReversed());
  const keepsBaseline = baseline !== undefined && baselineChoices(conditions).has(baseline);
  if (baseline !== undefined && !keepsBaseline)
    notify(`The baseline "${baseline}" names no condition now, and was dropped.`);
  return {
    ...rest,
    ...(keepsBaseline && { baseline }),
    conditions,
    ...(contrasts.length > 0 && { contrasts }),
    ...(setAside.length > 0 && { contrastsSetAside: setAside }),
    published: firstOfEach(published, canonical),
    metrics: Object.assign({}, ...records.toReversed().map(({ metrics }) => metrics)),
  };
}

function refuseMixedVersions(all: readonly Held[]): void {
  for (const [world, held] of groupBy(all, ({ condition }) => worldKey(condition.world))) {
    const first = at(held, 0);
    const other = held.find(
      ({ run, condition }) => run !== first.run && codeOf(condition.world) !== codeOf(first.condition.world),
    );
    if (!other) continue;
    const [one, two] = [first, other].map(({ condition }) => condition.world.version);
    const played =
      one === two
        ? `${first.run} and ${other.run} played different code`
        : `${first.run} played version ${one}, and ${other.run} version ${two},`;
    throw new InputError(`Nothing was merged: ${played} of the world "${world}". The two never mix in one study.`);
  }
}

/** A condition that several runs have takes its fullest label, and the most trials that any of them planned. */
function asOne(copies: readonly Held[]): Held {
  const { run, condition } = highest(copies, (copy) => Object.keys(copy.condition.factors).length) as Held;
  return { run, condition: { ...condition, trials: Math.max(...copies.map((copy) => copy.condition.trials)) } };
}

/** Every run's, with those that a run had set aside and that the pooled conditions can answer. */
function poolContrasts(studies: readonly StudyRecord[], conditions: readonly Condition[]) {
  const planned: PlannedContrast[] = [];
  const setAside: unknown[] = [];
  for (const { contrasts = [], contrastsSetAside = [], metrics } of studies) {
    const read = readContrasts(
      Tree.of({ source: { name: "run", folder: "" } }, contrastsSetAside),
      conditions.filter(({ world }) => Object.hasOwn(metrics, worldKey(world))),
      Object.assign({}, ...Object.values(metrics)),
    );
    planned.push(...contrasts, ...read.contrasts);
    setAside.push(...read.idle.map(({ place }) => place.plain()));
  }
  return {
    contrasts: firstOfEach(planned, ({ metric, steps, where }) => canonical([metric, steps, where])),
    setAside: firstOfEach(setAside, canonical),
  };
}

function firstOfEach<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return [...groupBy(items, keyOf).values()].map((same) => at(same, 0));
}
