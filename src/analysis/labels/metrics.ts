/** Labels as metrics. They are worked out on reading, and are no part of a world's own scoring. */

import type { Metric, Observation } from "../../kernel/metrics.ts";
import { isYesOrNo } from "../../kernel/rubric.ts";
import { sumObservations } from "../../kernel/series.ts";
import type { StoredTrial, TrialKey } from "../../store/records.ts";
import { type LabelSet, labellerOf, titleOf } from "./label-sets.ts";

/** A metric for each label. Where the labels are yes and no, the share of yes says it all. */
function countedLabels({ name, rubric }: LabelSet): { metric: string; label: string }[] {
  if (isYesOrNo(rubric.labels)) return [{ metric: name, label: "yes" }];
  return rubric.labels.map((label) => ({ metric: `${name}.${label}`, label }));
}

export function metricsOfSet(set: LabelSet): Record<string, Metric> {
  const { question, name } = set.rubric;
  return Object.fromEntries(
    countedLabels(set).map(({ metric, label }) => [
      metric,
      {
        label: titleOf(set, metric === set.name ? undefined : label),
        description: `Of the passages that ${labellerOf(set)} labelled, the share labelled "${label}" ${question ? `on the question: ${question}` : `under "${name}".`}`,
        type: "rate",
        labelled: set.mark,
      },
    ]),
  );
}

/** One for each passage, and each metric of its set. A missing label is 0 of 0, and so moves no figure. */
export async function observeLabels(sets: readonly LabelSet[], trial: TrialKey): Promise<Observation[]> {
  const observations: Observation[] = [];
  for (const set of sets) {
    const found = await set.of(trial);
    if (!found?.done) continue;
    for (const { metric, label: counted } of countedLabels(set)) {
      for (const { label, seat, round } of found.labels) {
        const [numerator, denominator] = [Number(label === counted), Number(label !== undefined)];
        observations.push({ metric, numerator, denominator, seat, round });
      }
    }
  }
  return observations;
}

/** The trials, with their labels' sums beside the world's own. */
export async function withLabels(sets: readonly LabelSet[], trials: StoredTrial[]): Promise<StoredTrial[]> {
  if (sets.length === 0) return trials;
  const labelled: StoredTrial[] = [];
  for (const trial of trials) {
    const series = sumObservations(await observeLabels(sets, trial), trial.seats);
    labelled.push({ ...trial, series: [...trial.series, ...series] });
  }
  return labelled;
}

/** The metrics of those sets that have done any of these trials. */
export function labelMetricsIn(sets: readonly LabelSet[], trials: readonly StoredTrial[]): Record<string, Metric> {
  const isObserved = ([name]: [string, Metric]) =>
    trials.some(({ series }) => series.some(({ metric }) => metric === name));
  return Object.fromEntries(sets.flatMap((set) => Object.entries(metricsOfSet(set))).filter(isObserved));
}
