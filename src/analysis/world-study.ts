import { getOrInsert, groupBy } from "../kernel/collections.ts";
import type { Metric } from "../kernel/metrics.ts";
import { at } from "../kernel/numbers.ts";
import { type StudyRecord, type WorldRef, worldKey } from "../study/study.ts";
import { minus } from "./addends.ts";
import { headlineMetrics } from "./metric-choice.ts";
import { isFragile } from "./missing.ts";
import { type Pair, pairsOf } from "./pairs.ts";
import { shortPlayerNames } from "./pivot/players.ts";
import { judgeFamily } from "./statistics/family.ts";
import type { ConditionSummary } from "./summary.ts";
import type { Comparison, Effect } from "./types.ts";

/** With more pairs than this, comparing every metric would fill megabytes that few would read. */
const MOST_PAIRS = 200;

/** A study's conditions in one world, and the comparisons between them. */
export class WorldStudy {
  readonly world: WorldRef;
  readonly metrics: Readonly<Record<string, Metric>>;
  /** The conditions that have a finished trial. */
  readonly played: readonly ConditionSummary[];
  readonly #shortNames: ReadonlyMap<string, string>;
  readonly #pairs: readonly Pair<ConditionSummary>[];
  readonly #families = new Map<string, readonly Comparison[]>();

  /** One for each of the study's worlds. */
  static allOf(study: StudyRecord, summaries: readonly ConditionSummary[], baseline = study.baseline): WorldStudy[] {
    const byWorld = groupBy(summaries, ({ condition }) => worldKey(condition.world));
    return [...byWorld.values()].map((some) => new WorldStudy(study, some, baseline));
  }

  private constructor(
    readonly record: StudyRecord,
    readonly conditions: readonly ConditionSummary[],
    /** The study's own, unless the reader chose another. */
    readonly baseline: string | undefined,
  ) {
    this.world = at(conditions, 0).condition.world;
    this.metrics = at(conditions, 0).metrics;
    this.played = conditions.filter(({ trials }) => trials.length > 0);
    this.#pairs = pairsOf(conditions, baseline);
    this.#shortNames = shortPlayerNames(conditions);
  }

  /** What an effect's tables call the varied players that it speaks of. */
  namesIn({ steps, where = {} }: Pick<Effect, "steps" | "where">): Pick<Effect, "shortNames"> {
    const values = [...steps.flatMap(({ level, against }) => [level, against]), ...Object.values(where)];
    const names = [...this.#shortNames].filter(([value, name]) => value !== name && values.includes(value));
    return names.length > 0 ? { shortNames: Object.fromEntries(names) } : {};
  }

  /** @param wanted Metrics to compare however large the study is. */
  metricsToCompare(wanted: (metric: string) => boolean): string[] {
    return Object.keys(this.metrics).filter(
      (metric) => !this.metrics[metric]?.splitOnly && (this.comparesUnasked(metric) || wanted(metric)),
    );
  }

  comparesUnasked(metric: string): boolean {
    return this.#pairs.length <= MOST_PAIRS || headlineMetrics(this.metrics).includes(metric);
  }

  /** Each metric is a family of its own, so asking for more changes none of the rest. */
  compare(metric: string): readonly Comparison[] {
    return getOrInsert(this.#families, metric, () => compare(this.#pairs, metric));
  }
}

function compare(pairs: readonly Pair<ConditionSummary>[], metric: string): Comparison[] {
  const family = pairs
    .map((pair) => ({ ...pair, difference: pair.condition.difference(pair.against, metric) }))
    .filter(({ difference }) => difference.estimate.mean !== null);
  return judgeFamily(family.map(({ difference }) => difference)).map((judgement, index) => {
    const { condition, against, factor } = at(family, index);
    const fragile = isFragile(minus({ summary: condition }, { summary: against }), metric, judgement);
    return {
      ...{ metric, condition: condition.label, against: against.label },
      ...(factor !== undefined && { factor }),
      ...judgement,
      ...(fragile && { fragile }),
      ...(!condition.sharesScale(against, metric) && { differentScales: true }),
    };
  });
}
