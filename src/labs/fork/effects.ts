import { headlineMetrics } from "../../analysis/metric-choice.ts";
import { pairedDifference, type TrialSample } from "../../analysis/statistics/difference.ts";
import { judgeFamily } from "../../analysis/statistics/family.ts";
import { estimate } from "../../analysis/statistics/interval.ts";
import type { ComparisonOutcome } from "../../analysis/types.ts";
import { unique } from "../../kernel/collections.ts";
import type { Estimate } from "../../kernel/metrics.ts";
import { at, sum } from "../../kernel/numbers.ts";
import type { World } from "../../kernel/world.ts";
import type { StoredTrial } from "../../store/records.ts";
import type { Store } from "../../store/store.ts";

/** One metric over the whole trial, in the parent and in both branches. */
export interface Effect {
  readonly metric: string;
  /** Absent for the whole table. */
  readonly seat?: number;
  readonly recorded: number | null;
  readonly unchanged: Estimate;
  readonly changed: Estimate;
  /** Changed minus unchanged, paired by replicate. */
  readonly effect: Estimate;
  /** Judged together with the other headline metrics, or with the other lesser ones. */
  readonly outcome: ComparisonOutcome;
}

type Sides = Readonly<Record<"recorded" | "unchanged" | "changed", readonly StoredTrial[]>>;
type Figure = Pick<Effect, "metric" | "seat">;

/** Every metric that was observed, for the table and for the seats that the fork touches. Headline metrics lead. */
export async function effectsOf(store: Store, { metrics }: World, trials: Sides, seats: readonly number[]) {
  const figures = [undefined, ...unique(seats)].flatMap((seat) =>
    Object.keys(metrics).flatMap((metric): Figure[] =>
      metrics[metric]?.splitOnly ? [] : [{ metric, ...(seat !== undefined && { seat }) }],
    ),
  );
  const recorded = await samplesOf(store, trials.recorded, figures);
  const unchanged = await samplesOf(store, trials.unchanged, figures);
  const changed = await samplesOf(store, trials.changed, figures);
  const compared = figures
    .map((figure, index) => {
      const scale = metrics[figure.metric] ?? "mean";
      return {
        ...figure,
        recorded: estimate(at(recorded, index), scale).mean,
        unchanged: estimate(at(unchanged, index), scale),
        changed: estimate(at(changed, index), scale),
        difference: pairedDifference(at(changed, index), at(unchanged, index), scale),
      };
    })
    .filter(({ unchanged, changed }) => unchanged.mean !== null || changed.mean !== null);
  return [true, false].flatMap((headline): Effect[] => {
    const family = compared.filter(({ metric }) => headlineMetrics(metrics).includes(metric) === headline);
    const judged = judgeFamily(family.map(({ difference }) => difference));
    return family.map(({ difference, ...figure }, index) => ({
      ...figure,
      effect: difference.estimate,
      outcome: at(judged, index).outcome,
    }));
  });
}

/** For each figure, a sample from each trial. */
async function samplesOf(store: Store, trials: readonly StoredTrial[], figures: readonly Figure[]) {
  const samples = figures.map((): TrialSample[] => []);
  for (const stored of trials) {
    const { trial, fingerprint } = stored;
    const observations = await store.observations(stored);
    for (const [index, { metric, seat }] of figures.entries()) {
      const own = observations.filter((each) => each.metric === metric && (seat === undefined || each.seat === seat));
      const total = (part: "numerator" | "denominator") => sum(own.map((each) => each[part]));
      at(samples, index).push({ trial, fingerprint, numerator: total("numerator"), denominator: total("denominator") });
    }
  }
  return samples;
}
