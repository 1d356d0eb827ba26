import { unique } from "../kernel/collections.ts";
import type { Setting } from "../study/design/cells.ts";

/** Those that have two values among the conditions, or that only some of them have. */
export function differingFactors(conditions: readonly Pick<Setting, "factors">[]): string[] {
  return unique(conditions.flatMap(({ factors }) => Object.keys(factors))).filter((name) =>
    conditions.some(({ factors }) => factors[name] !== conditions[0]?.factors[name]),
  );
}
