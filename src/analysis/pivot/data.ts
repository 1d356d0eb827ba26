import type { Series } from "../../kernel/series.ts";
import { repeatedSeeds, trialOffset } from "../../study/design/seeds.ts";
import { settingText } from "../../study/labels.ts";
import { worldKey } from "../../study/study.ts";
import type { ConditionSummary } from "../summary.ts";
import { describePlayers } from "./players.ts";
import type { PivotCondition, PivotData, SeriesColumn } from "./types.ts";

export function pivotData(summaries: readonly ConditionSummary[]): PivotData {
  const players = describePlayers(summaries);
  const seeds = repeatedSeeds(summaries);
  const scales = summaries.flatMap((one) => Object.keys(one.metrics).map((metric) => [metric, one.scaleOf(metric)]));
  return {
    metrics: Object.fromEntries(summaries.flatMap(({ metrics }) => Object.entries(metrics))),
    scales: Object.fromEntries(scales),
    conditions: summaries.map((summary) => {
      const { label, factors, seats, world, branch } = summary.condition;
      const params = branch?.params ?? summary.params;
      const { asked, missing } = summary.answers;
      return {
        ...{ label, world: worldKey(world), factors, seats, answers: { asked, missing } },
        params: Object.fromEntries(Object.entries(params).map(([name, value]) => [name, settingText(value)])),
        players: players.get(summary) ?? {},
        trials: trialsOf(summary, trialOffset(summary, seeds)),
        ...(seeds.length > 0 && { seed: summary.condition.seed }),
        columns: columnsOf(summary),
      };
    }),
  };
}

/** A fingerprint only tells copies apart, and a number does that in less of a report's room than a hash. */
function trialsOf({ trials }: ConditionSummary, offset: number): PivotCondition["trials"] {
  const numbers = new Map(trials.map(({ fingerprint, trial }) => [fingerprint, String(trial + offset)]));
  return trials.map(({ trial, fingerprint }) => ({
    trial: trial + offset,
    fingerprint: numbers.get(fingerprint) ?? fingerprint,
  }));
}

function columnsOf({ trials, columns }: ConditionSummary): SeriesColumn[] {
  const sumsOf = ({ metric: _metric, player: _player, tags: _tags, ...sums }: Series) => sums;
  return columns.map(({ byTrial, ...column }) => ({
    ...column,
    byTrial: trials.map((_, index) => (byTrial[index] ? sumsOf(byTrial[index]) : null)),
  }));
}
