import { unique } from "../../kernel/collections.ts";
import { count, partsOf } from "../../kernel/format.ts";
import type { Estimate, Metric, Tags } from "../../kernel/metrics.ts";
import type { AnswerCount, ConditionResult, WorldHeading } from "../types.ts";

/** What the tables of one world show. */
export interface Selection {
  readonly conditions: readonly ConditionResult[];
  readonly metrics: readonly (Metric & { readonly name: string })[];
  /** Whether long tables are given whole. */
  readonly full: boolean;
}

/** Those of the names that a world defines. */
export function metricsNamed(names: readonly string[], defined: WorldHeading["metrics"]): Selection["metrics"] {
  return unique(names).flatMap((name) => (defined[name] ? { ...defined[name], name } : []));
}

/** "96.7% [94.1, 99.0]", with its n if that is not `trials`. */
export function estimateCell(estimate: Estimate | undefined, type: Metric["type"], trials: number, unit = "%"): string {
  if (!estimate || estimate.mean === null) return "–";
  const { mean, bounds } = partsOf(estimate, type);
  const interval = bounds ? ` [${bounds.join(", ")}]` : "";
  return `${mean}${type === "rate" ? unit : ""}${interval}${estimate.n === trials ? "" : ` n=${estimate.n}`}`;
}

export function missingCell({ asked, missing }: AnswerCount = { asked: 0, missing: 0 }): string {
  return missing === 0 ? "0" : `${count(missing)}/${count(asked)}`;
}

export function tagsText(tags: Tags = {}): string {
  return Object.entries(tags)
    .map(([name, value]) => `${name}=${value}`)
    .join(", ");
}
