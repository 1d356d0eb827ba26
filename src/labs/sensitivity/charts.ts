import { intervalWithin, rangeOf } from "../../analysis/statistics/scale.ts";
import { unique } from "../../kernel/collections.ts";
import { at } from "../../kernel/numbers.ts";
import type { Chart } from "../../kernel/page/charts.ts";
import type { StudyRecord } from "../../study/study.ts";
import type { Metrics } from "../compose.ts";
import { AS_WRITTEN } from "./design.ts";
import type { Assessment } from "./result.ts";

/**
 * For each metric, every variant's estimate on one chart. A menu chooses among the study's conditions.
 * @param featured The label of the condition to open with.
 */
export function variantCharts(
  study: StudyRecord,
  { factors, variants }: Assessment,
  metrics: Metrics,
  featured?: string,
): Chart[] {
  const labels = new Map(study.conditions.map(({ id, label }) => [id, label]));
  const own = at(variants, 0).conditions;
  const bandOf = (metric: string, place: number) => {
    const { label, metrics: estimates } = at(own, place);
    const movements = factors.flatMap((result) => (result.metric === metric ? result.movements : []));
    const [centre, margin] = [
      estimates[metric]?.mean,
      movements.find(({ of }) => of.conditions.includes(label))?.margin,
    ];
    if (typeof centre !== "number" || margin === undefined) return undefined;
    const { low, high } = intervalWithin(centre, margin, rangeOf(metrics[metric] ?? "mean"));
    return [low, high] as const;
  };
  const chartOf = (metric: string, place: number): Chart => {
    const band = bandOf(metric, place);
    const rows = variants.map(({ name, factor = AS_WRITTEN, conditions }) => ({
      ...{ condition: labels.get(at(conditions, place).id), title: name, note: "" },
      ...{ group: factor, band },
    }));
    const conditions = unique(rows.flatMap(({ condition }) => condition ?? []));
    return { type: "intervals", metrics: [metric], conditions, rows, band: "the margin", wide: true };
  };
  const judged = unique(factors.map(({ metric }) => metric));
  const options = own
    .map(({ label }, place) => ({ label, charts: judged.map((metric) => chartOf(metric, place)) }))
    .sort((a, b) => Number(b.label === featured) - Number(a.label === featured));
  return [{ type: "menu", label: "Condition", options }];
}
