import { InputError, unknownName } from "../kernel/errors.ts";
import type { PivotSpec } from "../kernel/pivot-spec.ts";
import type { Store } from "../store/store.ts";
import { worldKey } from "../study/study.ts";
import { readStudyConclusions } from "./conclusions/read.ts";
import { curvesOf, describeCondition } from "./condition-result.ts";
import { effectsIn, plannedContrasts } from "./effects/effects.ts";
import { exhibitsOf } from "./exhibits/exhibits.ts";
import { findingsFor } from "./findings/findings.ts";
import { intervalWarnings } from "./interval-warnings.ts";
import type { LabelSource } from "./labels/label-sets.ts";
import { readLabelResults } from "./labels/results.ts";
import { chooseBaseline } from "./pairs.ts";
import { pivotData } from "./pivot/data.ts";
import { pivotOf } from "./pivot/pivot.ts";
import { Places } from "./places.ts";
import { publishedBeside } from "./published.ts";
import { requestChanges } from "./request-changes.ts";
import { INTERVALS, type Intervals } from "./statistics/scale.ts";
import { chooseStudy, readSummary, relabelled, summarise } from "./studies.ts";
import type { ConditionResult, Curve, Results } from "./types.ts";
import { runUsage } from "./usage.ts";
import { type Analysed, warningsFor } from "./warnings.ts";
import { WorldStudy } from "./world-study.ts";

export type ResultsSource = LabelSource &
  Pick<Store, "studies" | "earlierConditions" | "trials" | "usage" | "spending" | "derived" | "calls">;

export interface ResultsOptions {
  /** The study's name. By default `main`, or else the run's first. */
  readonly study?: string;
  /** Also list stored conditions that belong to no current study. */
  readonly all?: boolean;
  /** Give each condition its curves by round. */
  readonly curves?: boolean;
  /** Metrics to compare even in a study so large that only the headline metrics are. */
  readonly compare?: readonly string[] | "all";
  /** Adds `pivot` to the results. */
  readonly pivot?: PivotSpec;
  /** Adds `declared`: the tables and figures that the study declares. */
  readonly exhibits?: boolean;
  /** The effects on every metric that is compared, or on none. By default, on the headline ones and those of `compare`. */
  readonly effects?: boolean;
  /** What to compare with, in place of the study's `baseline`. */
  readonly baseline?: string;
  /** `strict` intervals and tests hold at any n. A figure that has no bounds then has neither. */
  readonly intervals?: Intervals;
}

/** The results of one study. They depend on the finished trials alone, and not on when or in what order those ended. */
export async function readResults(store: ResultsSource, options: ResultsOptions = {}): Promise<Results> {
  return (await readResultsWithCharts(store, options)).results;
}

/** With each world's part of the study and the charts that it describes, by the keys of `results.worlds`. */
export async function readResultsWithCharts(store: ResultsSource, options: ResultsOptions) {
  const studies = await store.studies();
  const study = chooseStudy(studies, options.study);
  const { intervals = "default" } = options;
  if (!INTERVALS.includes(intervals))
    throw new InputError(unknownName("kind of intervals", String(intervals), INTERVALS));
  const baseline = options.baseline === undefined ? study.baseline : chooseBaseline(study.conditions, options.baseline);
  const earlier = await store.earlierConditions();
  const current = await summarise(store, study.conditions, [study, ...studies], intervals);
  const former = options.all ? await summarise(store, earlier.map(relabelled), [study, ...studies], intervals) : [];

  const worlds = await Promise.all(
    WorldStudy.allOf(study, current, baseline).map(async (each) => ({
      study: each,
      ...(await readStudyConclusions(store, each)),
    })),
  );
  const verdicts = new Map(worlds.flatMap((each) => Object.entries(each.verdicts)));
  const analysed = current.map((summary): Analysed => {
    const published = publishedBeside(summary, study);
    return {
      summary,
      result: { ...describeCondition(summary), verdicts: verdicts.get(summary.label) ?? [], published },
    };
  });
  const wanted = (metric: string) => options.compare === "all" || (options.compare?.includes(metric) ?? false);
  const comparisons = worlds.flatMap(({ study }) =>
    study.metricsToCompare(wanted).flatMap((one) => study.compare(one)),
  );
  const effects = worlds.flatMap(({ study }) => effectsIn(study, options.effects, wanted));
  const labelling = await readLabelResults(store, current);
  const places = new Places(current);
  const warnings = [
    ...labelling.warnings,
    ...worlds.flatMap((each) => each.warnings),
    ...(await requestChanges(
      store,
      analysed.map(({ summary }) => summary),
    )),
    ...(await warningsFor(analysed, comparisons, places)),
    ...intervalWarnings(current, wanted, places),
  ];
  const listed = ({ result, summary }: Analysed): ConditionResult =>
    options.curves ? { ...result, curves: curvesOf(summary) } : result;

  const { name, title, description } = study;
  const results: Results = {
    study: { name, title, ...(description && { description }), ...(baseline !== undefined && { baseline }) },
    intervals,
    otherStudies: studies.flatMap((other) => (other === study ? [] : other.name)),
    earlierConditions: earlier.length,
    findings: findingsFor(
      worlds,
      analysed.map(({ result }) => result),
      warnings,
    ).concat(labelling.findings),
    warnings,
    worlds: Object.fromEntries(
      [...former, ...current].map(({ condition: { world }, metrics }) => [
        worldKey(world),
        { name: world.name, metrics },
      ]),
    ),
    conditions: [
      ...analysed.map(listed),
      ...former.map((summary) =>
        listed({ summary, result: { ...describeCondition(summary), earlier: true, verdicts: [], published: [] } }),
      ),
    ],
    contrasts: worlds.flatMap((each) => plannedContrasts(each.study)),
    effects,
    comparisons,
    ...(options.pivot && { pivot: pivotOf(pivotData(current), options.pivot) }),
    ...(options.exhibits && { declared: exhibitsOf(study.exhibits ?? [], pivotData(current), verdicts) }),
    ...(labelling.labels && { labels: labelling.labels }),
    usage: runUsage(await store.usage(), await store.spending()),
  };
  return { results, worlds: new Map(worlds.map((each) => [worldKey(each.study.world), each])) };
}

/** One condition's curves by round: for the table, by player and by tags. */
export async function readCurves(store: ResultsSource, conditionId: string): Promise<Curve[]> {
  return curvesOf(await readSummary(store, await store.studies(), conditionId));
}
