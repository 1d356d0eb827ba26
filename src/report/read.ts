/** Reads each of the page's resources from a run. */

import { STUDY_PREFIX } from "../analysis/conclusions/keys.ts";
import type { WorldCharts } from "../analysis/conclusions/page.ts";
import { curvesOf } from "../analysis/condition-result.ts";
import { effectsIn } from "../analysis/effects/effects.ts";
import { exhibitsOf } from "../analysis/exhibits/exhibits.ts";
import type { Exhibits } from "../analysis/exhibits/types.ts";
import { pivotData } from "../analysis/pivot/data.ts";
import type { PivotData } from "../analysis/pivot/types.ts";
import { type ResultsOptions, readResultsWithCharts } from "../analysis/results.ts";
import { chooseStudy, readSummary, summarise } from "../analysis/studies.ts";
import type { ConditionSummary } from "../analysis/summary.ts";
import type { Effect, Results } from "../analysis/types.ts";
import { WorldStudy } from "../analysis/world-study.ts";
import { groupBy, recordOf } from "../kernel/collections.ts";
import { digest } from "../kernel/json.ts";
import { isLabReport } from "../labs/lab-report.ts";
import type { StoredTrial, TrialKey } from "../store/records.ts";
import { missingIn } from "../store/status/missing.ts";
import type { Store } from "../store/store.ts";
import { roundsWithCalls } from "../store/trial-log.ts";
import * as generic from "./generic.ts";
import type { ConditionData, RunIndex, StudyCharts, StudyData, TrialFigures } from "./resources.ts";
import { hasLeft, isFinished, trialCounts } from "./status.ts";

export async function readIndex(store: Store): Promise<RunIndex> {
  const studies = await store.studies();
  const finished = await store.finishedTrials();
  const progress = [(await store.startedTrials()).length, finished.length];
  // A user's world's conclusions are stored only after its last trial has ended.
  const concluded = await store.derived.revision(STUDY_PREFIX);
  const batches = await store.batches.awaited();
  const trials = trialCounts(studies, finished);
  const [beats, now] = [await store.heartbeats.all(), await store.database.now()];
  // The results count the calls of unfinished trials too, and should have the last of them once play is over.
  const departures = beats.filter((beat) => hasLeft(beat, now)).map(({ at }) => at);
  return {
    ...(!isFinished(trials, beats) && { unfinished: trials }),
    ...(batches.length > 0 && { batches }),
    studies: studies.map(({ name, title, conditions }) => ({
      name,
      title,
      conditions: conditions.map(({ id }) => id),
    })),
    revision: digest(JSON.stringify([studies, progress, departures, concluded, [...(await store.documents())]])),
  };
}

/** By default without its effects, which the first screen does not show and should not wait for. */
export async function readStudy(store: Store, name: string, options: ResultsOptions = {}): Promise<StudyData> {
  const { results, worlds } = await readResultsWithCharts(store, { effects: false, ...options, study: name });
  const document = (await store.documents()).get(name);
  return {
    results,
    ...(isLabReport(document) && { lab: document }),
    hasExhibits: Boolean(chooseStudy(await store.studies(), name).exhibits?.length),
    transcripts: transcriptsOf(results, await store.startedTrials()),
    charts: recordOf(Object.keys(results.worlds), (world) => chartsOf(results, world, worlds.get(world)?.charts())),
  };
}

export async function readSummaries(store: Store, name: string): Promise<ConditionSummary[]> {
  const studies = await store.studies();
  const study = chooseStudy(studies, name);
  return summarise(store, study.conditions, [study, ...studies]);
}

export async function readSums(store: Store, name: string): Promise<PivotData> {
  return pivotData(await readSummaries(store, name));
}

export async function readEffects(store: Store, name: string, summaries?: ConditionSummary[]): Promise<Effect[]> {
  const study = chooseStudy(await store.studies(), name);
  const worlds = WorldStudy.allOf(study, summaries ?? (await readSummaries(store, name)));
  return worlds.flatMap((world) => effectsIn(world, true));
}

export async function readExhibits(store: Store, { results }: StudyData, sums: PivotData): Promise<Exhibits> {
  const { exhibits = [] } = chooseStudy(await store.studies(), results.study.name);
  return exhibitsOf(exhibits, sums, new Map(results.conditions.map(({ label, verdicts }) => [label, verdicts])));
}

function chartsOf({ worlds, conditions }: Results, key: string, described: WorldCharts = {}): StudyCharts {
  const world = worlds[key] ?? { metrics: {} };
  // A world knows nothing of labels, so their charts are always the generic ones.
  const labels = { metrics: Object.fromEntries(Object.entries(world.metrics).filter(([, { labelled }]) => labelled)) };
  const own = conditions.filter((condition) => condition.world === key);
  return {
    overview: described.overview?.concat(generic.overview(labels)) ?? generic.overview(world),
    featured: described.featured,
    details: Object.fromEntries(
      own.map((one) => [
        one.id,
        described.details?.[one.id]?.concat(generic.detail(labels, one)) ?? generic.detail(world, one),
      ]),
    ),
  };
}

export function transcriptsOf({ conditions }: Results, trials: readonly TrialKey[]): StudyData["transcripts"] {
  const byCondition = groupBy(trials, ({ condition }) => condition);
  return recordOf(
    conditions.map(({ id }) => id),
    (id) => byCondition.get(id)?.map(({ trial }) => trial) ?? [],
  );
}

export async function readCondition(store: Store, id: string): Promise<ConditionData> {
  return conditionData(await readSummary(store, await store.studies(), id));
}

export function conditionData(summary: ConditionSummary): ConditionData {
  return { curves: curvesOf(summary), trials: summary.trials.map(figuresOf) };
}

/** Undefined if nothing of the trial is stored. */
export async function readEvents(store: Store, { condition, trial }: TrialKey) {
  const key = { condition, trial };
  const callRounds = [...(await store.database.read((db) => roundsWithCalls(db, key)))];
  const events = await store.events(key);
  return events.length + callRounds.length > 0 ? { events, callRounds } : undefined;
}

function figuresOf(stored: StoredTrial): TrialFigures {
  const { trial, seats, series } = stored;
  return {
    trial,
    seats,
    missing: missingIn(stored),
    figures: series.flatMap(({ metric, player, tags, numerator, denominator }) =>
      tags || denominator === 0 ? [] : { metric, player, value: numerator / denominator },
    ),
  };
}
