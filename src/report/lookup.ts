/** Looks things up in a study's results, and puts them into words. */

import { NO_ESTIMATE } from "../analysis/statistics/interval.ts";
import type { ConditionResult, Results } from "../analysis/types.ts";
import { unique } from "../kernel/collections.ts";
import { playerText } from "../kernel/format.ts";
import type { Estimate, Metric, Tags } from "../kernel/metrics.ts";

export { NO_ESTIMATE };

export interface NamedMetric extends Metric {
  readonly name: string;
}

export function metricOf({ worlds }: Results, world: string, name: string): NamedMetric {
  return { label: name, description: "", type: "mean", ...worlds[world]?.metrics[name], name };
}

export function estimateOf(condition: ConditionResult, metric: string, player?: string): Estimate {
  return (player === undefined ? condition.metrics : condition.players[player])?.[metric] ?? NO_ESTIMATE;
}

export function isMeasured(condition: ConditionResult, metric: string, player?: string): boolean {
  return estimateOf(condition, metric, player).mean !== null;
}

/** The metrics of which at least one of these conditions, all of one world, has a figure. */
export function measuredMetrics(results: Results, conditions: readonly ConditionResult[]): NamedMetric[] {
  const world = conditions[0]?.world ?? "";
  return Object.keys(results.worlds[world]?.metrics ?? {})
    .filter((metric) => conditions.some((condition) => isMeasured(condition, metric)))
    .map((metric) => metricOf(results, world, metric));
}

export function modelOf({ cast }: ConditionResult, player: string): string {
  return cast[player]?.model ?? "unknown";
}

export function nameWithModel(condition: ConditionResult, player: string): string {
  return playerText(player, modelOf(condition, player));
}

/** For one seat, of which a fork's changes to the player's other seats are not true. */
export function occupantName(condition: ConditionResult, player: string): string {
  return playerText(player, condition.cast[player]?.unchanged ?? modelOf(condition, player));
}

/** "4 × a" and "1 × b". */
export function seatCounts(seats: readonly string[], nameOf = (player: string) => player): string[] {
  return unique(seats).map((player) => `${seats.filter((each) => each === player).length} × ${nameOf(player)}`);
}

/** "4 × a (openai/gpt-5.2), 1 × b (strategy/grudger)". */
export function lineUp(condition: ConditionResult): string {
  const { seats, branch } = condition;
  const seated = seatCounts(seats, (player) => occupantName(condition, player));
  const replaced = Object.entries(branch?.seats ?? {}).map(
    ([seat, player]) => `${nameWithModel(condition, player)} in seat ${seat} from round ${branch?.round}`,
  );
  return [...seated, ...replaced].join(", ");
}

/** Gives a condition's line-up where the conditions differ in it. Otherwise the page's heading has said it. */
export function lineUpAmong(conditions: readonly ConditionResult[]): (one: ConditionResult) => string | undefined {
  const named = conditions.some(({ factors }) => "seats" in factors) || unique(conditions.map(lineUp)).length > 1;
  return (condition) => (named ? lineUp(condition) : undefined);
}

/** "20", or "3 to 20". */
export function spanText(numbers: readonly number[]): string {
  const sorted = unique(numbers).sort((a, b) => a - b);
  return unique([sorted[0] ?? 0, sorted.at(-1) ?? 0]).join(" to ");
}

export function tagsText(condition: ConditionResult, tags: Tags = {}): string {
  const shown = (value: string | number) =>
    typeof value === "string" && Object.hasOwn(condition.cast, value) ? nameWithModel(condition, value) : value;
  return Object.entries(tags)
    .map(([key, value]) => `${key} ${shown(value)}`)
    .join(", ");
}
