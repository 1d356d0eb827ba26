import { NO_ESTIMATE } from "../../analysis/statistics/interval.ts";
import { unique } from "../../kernel/collections.ts";
import { at } from "../../kernel/numbers.ts";
import { differenceText, type Metrics } from "../compose.ts";
import type { LabCell, LabTable } from "../lab-report.ts";
import type { Assessment, FactorResult, Reason } from "./result.ts";

const GROUNDS: Record<Reason, string> = {
  reversed: "a finding reverses",
  "beyond-margin": "beyond the margin",
  "may-be-chance": "beyond it, perhaps by chance",
  "missing-answers": "answers are missing",
  "not-measured": "no figure on one side",
  "may-reverse": "may reverse",
  copies: "a copied game changed",
  "few-trials": "too few trials",
  "crosses-margin": "spans the margin",
  "within-margin": "within the margin",
};

const COLUMNS = ["factor", "verdict", "why", "level", "movement", "margin"];

function cellsOf(
  { name, metric, verdict, reason, level, movement, margin }: FactorResult,
  metrics: Metrics,
): LabCell[] {
  const type = metrics[metric]?.type ?? "mean";
  return [
    name,
    { verdict },
    GROUNDS[reason],
    level,
    { estimate: movement, type, difference: true },
    differenceText(margin, type),
  ];
}

/** @param placed Whether the study has several conditions to tell apart. */
export function metricsTable({ factors }: Assessment, metrics: Metrics, placed: boolean): LabTable {
  return {
    title: "How far each factor moves each metric",
    note:
      "A rate that goes from 60% to 64% has a movement of 4 points. The margin is how far it may move and still hold. " +
      "Each row shows the movement that decides its verdict, with its 95% interval.",
    columns: ["metric", ...COLUMNS, ...(placed ? ["condition"] : [])],
    numeric: [6],
    rows: factors.map((result) => [
      metrics[result.metric]?.label ?? result.metric,
      ...cellsOf(result, metrics),
      ...(placed ? [result.of.conditions.join("; ")] : []),
    ]),
  };
}

export function findingsTable({ findings }: Assessment, metrics: Metrics): LabTable {
  return {
    title: "How far each factor moves each finding",
    note: "A finding about a difference is judged by that difference, which has the margins of both its figures.",
    key: findings.map(({ answer }) => answer.text),
    background: findings.every(({ verdict }) => verdict === "holds"),
    columns: ["finding", ...COLUMNS],
    numeric: [6],
    rows: findings.flatMap(({ factors }, index) =>
      factors.map((result) => [String(index + 1), ...cellsOf(result, metrics)]),
    ),
  };
}

/** @param label The one condition to show. The page charts them all. */
export function variantsTable({ factors, variants }: Assessment, metrics: Metrics, label: string): LabTable {
  const own = at(variants, 0).conditions;
  const place = own.findIndex((condition) => condition.label === label);
  const shown = unique(factors.map(({ metric }) => metric));
  return {
    title: `Each variant's figures${own.length > 1 ? `, in "${label}"` : ""}`,
    columns: ["variant", ...shown.map((metric) => metrics[metric]?.label ?? metric)],
    sources: { conditions: variants.map(({ conditions }) => at(conditions, place).id) },
    background: true,
    rows: variants.map(({ name, conditions }) => [
      name,
      ...shown.map((metric) => ({
        estimate: at(conditions, place).metrics[metric] ?? NO_ESTIMATE,
        type: metrics[metric]?.type ?? "mean",
      })),
    ]),
  };
}
