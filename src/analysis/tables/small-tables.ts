/** The tables that a summary shows if it has the room. */

import { groupBy } from "../../kernel/collections.ts";
import { at, range } from "../../kernel/numbers.ts";
import { headlineMetrics } from "../metric-choice.ts";
import type { Results } from "../types.ts";
import { metricsNamed, type Selection } from "./cells.ts";
import { byPlayer, conditionTable } from "./condition-tables.ts";
import { type Block, section } from "./document.ts";
import { contrastTable } from "./effect-tables.ts";
import { fitsAcross } from "./terminal.ts";

export interface SmallTable {
  /** What to call it if it is left out. */
  readonly name: string;
  /** The ways to show it, the fullest first. */
  readonly forms: readonly Block[][];
}

/** More conditions than this would never fit, and are not worth laying out to see that. */
const MOST_CONDITIONS = 30;

/** The most telling first. */
export function smallTables(results: Results, width: number): SmallTable[] {
  const worlds = groupBy(results.conditions, ({ world }) => world);
  if (worlds.size > 1 || results.conditions.length > MOST_CONDITIONS) {
    return [{ name: "each condition's figures", forms: [] }];
  }
  const { conditions } = results;
  const defined = Object.values(results.worlds)[0]?.metrics ?? {};
  const metrics = metricsNamed(headlineMetrics(defined), defined);
  const withFewerMetrics = (name: string, tableOf: (selection: Selection) => Block[]): SmallTable[] => {
    const forms = range(metrics.length)
      .map((dropped) => tableOf({ conditions, metrics: metrics.slice(0, metrics.length - dropped), full: true }))
      .filter((blocks) => blocks.length > 0);
    const isUnparted = (block: Block) => block.type !== "table" || fitsAcross(block, width);
    return forms.length > 0 ? [{ name, forms: forms.filter((blocks) => blocks.every(isUnparted)) }] : [];
  };
  return [
    ...withFewerMetrics("figures by player", byPlayer),
    ...withFewerMetrics("figures by condition", (selection) => section("By condition", conditionTable(selection))),
  ];
}

/** Each question has a line of its own above its figures, which would leave it little room beside them. */
export function narrowContrasts(results: Results): Block[] {
  return contrastTable(results).map((block) => {
    if (block.type !== "table") return block;
    const rows = block.rows.flatMap((row) => ("caption" in row ? [row] : [{ caption: at(row, 0) }, row.slice(1)]));
    return { ...block, columns: block.columns.slice(1), rows };
  });
}
