/** From the charts that a world describes to drawings. */

import type { ConditionResult, Curve, Results } from "../../analysis/types.ts";
import { unique } from "../../kernel/collections.ts";
import { capitalised } from "../../kernel/format.ts";
import type { Metric } from "../../kernel/metrics.ts";
import type { Chart, ChartMenu, IntervalChart, LineChart, StackChart } from "../../kernel/page/charts.ts";
import { metricOf } from "../lookup.ts";
import type { Drawing } from "./drawing.ts";
import { byLabel, rowsOf } from "./figures.ts";
import { drawIntervals } from "./intervals.ts";
import { drawLines } from "./lines.ts";
import { drawStacks } from "./stacks.ts";

export interface Setting {
  readonly results: Results;
  /** The chart's own. */
  readonly conditions: readonly ConditionResult[];
  /** By the condition's id. */
  readonly curves: ReadonlyMap<string, readonly Curve[]>;
  /** Set for the charts of one condition. */
  readonly detail?: boolean;
}

/** Those that a chart names, or else all that the world was given. */
export function conditionsOf(chart: Exclude<Chart, ChartMenu>, all: readonly ConditionResult[]) {
  const labels = "conditions" in chart ? chart.conditions : undefined;
  const known = byLabel(all);
  return labels?.flatMap((label) => known.get(label) ?? []) ?? all;
}

/** Fills in what a chart of metrics and rows leaves unsaid. Undefined if it has no figure to show. */
export function drawFigures(
  chart: IntervalChart | LineChart | StackChart,
  { results, conditions, curves, detail }: Setting,
): Drawing | undefined {
  const about = (metric = "") => metricOf(results, conditions[0]?.world ?? "", metric);
  const metrics = chart.metrics
    .map((given) => (typeof given === "string" ? { metric: given } : given))
    .map((given) => ({ label: about(given.metric).label, ...given }));
  const { label, description } = about(metrics[0]?.metric);
  const scale: Metric["type"] = metrics.every(({ metric }) => about(metric).type === "rate") ? "rate" : "mean";
  const rows = rowsOf(chart.rows ?? (detail ? "players" : "conditions"), conditions);
  const by = chart.type === "lines" ? (chart.across ?? "round") : rows.some(({ player }) => player) && "player";
  const isOneMetric = metrics.every(({ metric }) => metric === metrics[0]?.metric);
  const filled = {
    ...{ metrics, scale, rows },
    // A row that gives its own figures may pool any of the chart's conditions.
    conditions: rows.some(({ estimates }) => estimates) ? conditions : unique(rows.map(({ condition }) => condition)),
    axis: chart.axis ?? capitalised(chart.type === "stacks" ? "share" : isOneMetric ? label : scale),
    title: chart.title ?? capitalised(by ? `${label}, by ${by}` : label),
    note: chart.note ?? (metrics.length === 1 ? description : undefined),
  };
  if (chart.type === "lines") return drawLines({ ...chart, ...filled, curves, named: !detail });
  return chart.type === "stacks" ? drawStacks({ ...chart, ...filled }) : drawIntervals({ ...chart, ...filled });
}
